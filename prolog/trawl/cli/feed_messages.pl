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
prolog:message(trawl(nothing_to_import(Source))) -->
    source(Source), [ ': warning: it lists no feed' ].
prolog:message(trawl(no_home)) -->
    [ '--global needs HOME, or XDG_CONFIG_HOME and XDG_DATA_HOME' ].
prolog:message(trawl(not_together(Flag, Other))) -->
    [ '~w does not go with ~w'-[Flag, Other] ].
prolog:message(trawl(nothing_stored(File))) -->
    [ 'there is no ~w yet; "trawl update" stores items'-[File] ].
prolog:message(trawl(bad_number(Word))) -->
    [ '"~w" is not the number of an item; "trawl list" shows them'-[Word] ].
prolog:message(trawl(bad_mark(Word))) -->
    [ 'the mark is read, unread, star or unstar, not "~w"'-[Word] ].
prolog:message(trawl(mark_what)) -->
    [ 'mark takes the numbers of items, or else --all with any filters' ].
prolog:message(trawl(prune_without_time)) -->
    [ 'prune needs --before WHEN, such as 90d or 2024-01-01' ].
prolog:message(trawl(pruned(1))) -->
    !,
    [ 'The text of 1 item was dropped' ].
prolog:message(trawl(pruned(Count))) -->
    [ 'The text of ~D items was dropped'-[Count] ].
prolog:message(trawl(pager_failed(Command))) -->
    [ 'the pager "~w" failed; set PAGER to another'-[Command] ].
prolog:message(trawl(pipe_untouched)) -->
    [ 'warning: nothing has read the output, so its items stay unread' ].
prolog:message(trawl(other_feed(URL))) -->
    [ 'The page also names ' ], source(URL).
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
