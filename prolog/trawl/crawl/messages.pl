:- module(trawl_crawl_messages, []).
:- use_module('../http/status', [status_error/3]).
:- use_module('../messages', [message_text/2]).

/** <module> What trawl says about a crawl
*/

:- multifile
    prolog:message//1,
    prolog:error_message//1.

prolog:error_message(robots_unread(Cause)) -->
    [ 'not fetched, as its robots.txt could not be read: ' ],
    cause(Cause).
prolog:error_message(only_errors(Cause)) -->
    [ 'not fetched, as its host has answered only with errors: ' ],
    cause(Cause).
prolog:error_message(not_a_sitemap(root(Name))) -->
    [ 'not a sitemap: its root element is <~w>'-[Name] ].
prolog:error_message(not_a_sitemap(text)) -->
    [ 'not a sitemap: it holds neither XML nor a URL' ].
prolog:error_message(existence_error(rule, scrape/2)) -->
    [ 'nothing to collect: the option rules(Module) must give scrape/2' ].

prolog:message(trawl(passed_over(Error))) -->
    { message_text(Error, Text) },
    [ '~s'-[Text] ].
prolog:message(trawl(undecoded_links(URL, Cause))) -->
    prolog:message_location(source(URL)),
    [ 'links are skipped, as ~s; name its encoding with --encoding LABEL, or \c
       the option encoding(Label)'-[Cause] ].
prolog:message(trawl(no_sitemap(URL))) -->
    [ '~w: no sitemap is here, and robots.txt names none'-[URL] ].
prolog:message(trawl(host_waits(Host, Seconds))) -->
    [ '~w: the next request has to wait ~0f s'-[Host, Seconds] ].
prolog:message(trawl(host_down(Host, Cause, Seconds))) -->
    [ '~w is down: '-[Host] ], cause(Cause),
    [ '; waiting for it' ],
    ( { Seconds == inf } -> [] ; [ ', up to ~0f s'-[Seconds] ] ).
prolog:message(trawl(host_given_up(Host, Seconds))) -->
    [ '~w is still down after ~0f s (max_wait); its pages stay queued'-
      [Host, Seconds] ].
prolog:message(trawl(gave_up(Seconds, Most))) -->
    [ 'stopping: the hosts that are left ask for a wait of ~0f s, and \c
       max_wait is ~w'-[Seconds, Most] ].
prolog:message(trawl(bad_status(URL, Status, From))) -->
    { status_error(URL, Status, Error) },
    prolog:message(Error),
    ( { From == '' } -> [] ; [ ' (linked from ~w)'-[From] ] ).

cause(status(Status)) -->
    !,
    [ 'the server answered ~d'-[Status] ].
cause(Formal) -->
    prolog:translate_message(error(Formal, _)).
