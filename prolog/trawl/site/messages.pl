:- module(trawl_site_messages, []).

/** <module> What trawl says about a site
*/

:- multifile prolog:error_message//1.

prolog:error_message(redirect_loop) -->
    [ 'its redirects go round in a loop' ].
