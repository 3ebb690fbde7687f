:- module(trawl_cli_crawl_messages, []).

/** <module> What trawl crawl and trawl check say
*/

:- multifile prolog:message//1.

prolog:message(trawl(no_seeds)) -->
    [ 'there is nothing to crawl: give a URL, or --seeds FILE' ].
prolog:message(trawl(seed_is_a_file(File))) -->
    [ '~w is a file, not a URL; if it lists URLs, give it to --seeds'-[File] ].
prolog:message(trawl(seeds_is_a_url)) -->
    [ '--seeds takes a file that lists URLs; give a URL without it' ].
prolog:message(trawl(bad_seed(File, Number))) -->
    [ '~w: line ~d is not one http or https URL'-[File, Number] ].
prolog:message(trawl(link_skipped(URL, Reason))) -->
    [ 'skipped ~w: ~w'-[URL, Reason] ].
prolog:message(trawl(crawl_finished_before(Pages))) -->
    [ 'this crawl is already finished, after ' ], pages(Pages),
    [ '; give it a new --state to start again' ].
prolog:message(trawl(crawl_progress(Summary))) -->
    { summary{pages: Pages, queued: Queued, failed: Failed, seconds: Seconds}
          :< Summary,
      Rate is Pages / Seconds
    },
    [ '~D done, ~D queued, ~D failed, ~1f pages/s'-
      [Pages, Queued, Failed, Rate] ],
    records(Summary).
prolog:message(trawl(crawl_summary(Summary, Resumable))) -->
    { summary{ pages: Pages, failed: Failed, seconds: Seconds, total: Total,
               queued: Queued, to_retry: ToRetry, skipped: Skipped
             } :< Summary
    },
    pages(Pages), [ ' in ~1f s'-[Seconds] ],
    ( { Total > Pages } -> [ ' (~D in all)'-[Total] ] ; [] ),
    [ ', ~D failed'-[Failed] ],
    records(Summary),
    ( { Queued > 0 } -> [ ', ~D still queued'-[Queued] ] ; [] ),
    (   { Resumable == true, ToRetry > 0 }
    ->  [ ', ~D left for the next run to retry'-[ToRetry] ]
    ;   []
    ),
    reasons(Skipped, '; skipped: ').
prolog:message(trawl(seed_unread(Seed, Why))) -->
    [ '~w: this page was not read, so none of its links was checked'-[Seed] ],
    (   { Why == robots }
    ->  [ '; if robots.txt forbids it and the site is yours, give \c
           --ignore-robots' ]
    ;   []
    ).
prolog:message(trawl(check_summary(Problems, Left, Summary))) -->
    { summary{pages: Asked, seconds: Seconds, skipped: Skipped} :< Summary },
    counted(Problems, problem), [ ' in ' ], counted(Asked, 'URL'),
    [ ', in ~1f s'-[Seconds] ],
    ( { Left > 0 } -> [ '; ~D not checked'-[Left] ] ; [] ),
    reasons(Skipped, '; skipped: ').

records(Summary) -->
    { get_dict(records, Summary, Count) },
    ( { Count == null } -> [] ; [ ', ' ], counted(Count, record) ).

pages(Count) --> counted(Count, page).

counted(1, Noun)     --> !, [ '1 ~w'-[Noun] ].
counted(Count, Noun) --> [ '~D ~ws'-[Count, Noun] ].

reasons([], _) --> [].
reasons([Reason-Count|Reasons], Before) -->
    [ '~w~D ~w'-[Before, Count, Reason] ],
    reasons(Reasons, ', ').
