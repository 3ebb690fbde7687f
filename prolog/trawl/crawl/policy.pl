:- module(trawl_crawl_policy,
          [ skip/3,                     % +Page, +Link, -Reason
            lasting/1                   % ?Reason
          ]).
:- use_module(assets, [wanted_asset/2]).
:- use_module(extensions, [binary_file/1]).
:- use_module(logout, [has_session/1, logs_out/2]).
:- use_module(scope, [in_scope/2]).
:- use_module(traps, [too_long/2, repeats_a_step/2, one_query_too_many/2]).
:- use_module(user_rules, [has_rule/2, user_skips/3, user_follows/2]).
:- set_prolog_flag(optimise, true).

/** <module> Which links a crawl follows

A link is followed unless there is a reason to skip it. The clauses of
skip/3 are those that a user might write, and the first to succeed gives the
reason that is reported. Here, a page also has the key `crawl`, which holds
the settings, and a URL that visit/2 asks for has the tag `visit`.

Two more reasons are not here: `session_id`, for a URL that has been queued
but for that (sessions.pl), and `robots`, which is known only when the host's
turn comes (robots.pl).
*/

%!  skip(+Page:dict, +Link:link, -Reason:term) is nondet.

skip(Page, Link, rule(Reason)) :-
    user_skips(Page, Link, Reason).
skip(_, link(URL, _, _, _), scheme) :-
    \+ sub_atom(URL, 0, _, _, 'http://'),
    \+ sub_atom(URL, 0, _, _, 'https://').
skip(Page, link(URL, _, _, _), scope) :-
    \+ in_scope(Page.crawl.scope, URL).
skip(Page, Link, logout) :-
    has_session(Page),
    logs_out(Page, Link).
skip(Page, Link, extension) :-
    Link = link(URL, Tag, _, _),
    Tag \== visit,
    binary_file(URL),
    Page.crawl.assets == false,
    \+ wanted_asset(Page, Link).
skip(_, link(URL, _, _, _), email_protection) :-
    sub_atom_icasechk(URL, _, '/cdn-cgi/l/email-protection').   % Cloudflare's
skip(Page, link(URL, _, _, _), encoding) :-
    Page.warnings \== [],
    ( Mark = '%EF%BF%BD' ; Mark = '%26%2365533%3B' ),           % U+FFFD
    sub_atom(URL, _, _, _, Mark).
skip(Page, link(URL, _, _, _), long_url) :-
    too_long(URL, Page.crawl.max_link_length).
skip(Page, link(URL, _, _, _), repeating_path) :-
    repeats_a_step(URL, Page.crawl.max_repeats).
skip(Page, link(URL, _, _, _), query_variants) :-
    one_query_too_many(Page, URL).
skip(Page, Link, nofollow) :-
    memberchk(nofollow, Page.robots),
    Link \= link(_, visit, _, _),
    % A check asks for the link anyway, and a staging site says so on each page.
    ( get_dict(check_links, Page.crawl, true) -> has_session(Page) ; true ),
    \+ wanted_asset(Page, Link).
skip(Page, Link, follow) :-
    has_rule(Page.crawl, follow),
    \+ wanted_asset(Page, Link),
    \+ user_follows(Page, Link).
skip(Page, Link, depth) :-
    Page.depth >= Page.crawl.max_depth,
    Page.status < 300,                  % a redirect leads no deeper
    \+ wanted_asset(Page, Link).        % and a page's parts come with it

%!  lasting(?Reason:atom) is nondet.
%
%   Reason holds whichever page names the URL, so it need not be asked again.

lasting(scheme).
lasting(scope).
lasting(logout).
lasting(email_protection).
lasting(long_url).
lasting(repeating_path).
lasting(extension).
