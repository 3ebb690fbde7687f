:- module(trawl_cli_feed_messages, []).
:- use_module('../source', [source_name/2]).

/** <module> What the commands for feeds say
*/

:- multifile prolog:message//1.

prolog:message(trawl(no_list(File))) -->
    [ 'there is no ~w; write it, with the URL of one feed a line, or start \c
       it with "trawl add URL" or "trawl import OPML"'-[File] ].
prolog:message(trawl(empty_list(File))) -->
    { source_name(File, Name) },
    [ '~w lists no feed; add one with "trawl add URL"'-[Name] ].
prolog:message(trawl(bad_since(Text))) -->
    [ '--since takes a date (2024-03-05), an age (36h, 7d, 2w), today or \c
       yesterday, not "~w"'-[Text] ].
prolog:message(trawl(tag_without_rules)) -->
    [ '--tag needs --rules FILE, with a rule tag/3 that gives the tags' ].
prolog:message(trawl(warnings(Name, First, More))) -->
    [ '~w: warning: ~w'-[Name, First] ],
    (   { length(More, Count), Count > 0 }
    ->  [ ' (and ~d more)'-[Count] ]
    ;   []
    ).
prolog:message(trawl(fetching)) -->
    [ 'Fetching feeds' ].
prolog:message(trawl(fetched(Done, Total))) -->
    [ 'Fetching feeds: ~d of ~d'-[Done, Total] ].
prolog:message(trawl(subscribed(added(URL), File))) -->
    source(URL), [ ' was added to ~w'-[File] ].
prolog:message(trawl(subscribed(listed(URL), File))) -->
    source(URL), [ ' is in ~w already'-[File] ].
prolog:message(trawl(removed(Source, File))) -->
    source(Source), [ ' was removed from ~w'-[File] ].
prolog:message(trawl(not_listed(Source, File))) -->
    source(Source), [ ' is not in ~w'-[File] ].
prolog:message(trawl(imported(Added, Known, File))) -->
    feeds(Added), [ ' added to ~w'-[File] ],
    ( { Known == 0 } -> [] ; [ '; it had ~d already'-[Known] ] ).

source(Source) -->
    { source_name(Source, Name) },
    [ '~w'-[Name] ].

feeds(1)     --> !, [ '1 feed was' ].
feeds(Count) --> [ '~d feeds were'-[Count] ].
