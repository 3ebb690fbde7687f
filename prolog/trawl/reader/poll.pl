:- module(trawl_reader_poll,
          [ poll_result/5,      % +Store, +Sources, -Source, -Result, +Options
            poll_records/4,     % +Store, +Sources, -Pairs, +Options
            poll_feeds/5,       % +Store, +Pairs, -Pair, -Ending, +Options
            mark_feed_seen/2    % +Store, +FeedItemsPair
          ]).
:- use_module(library(apply), [convlist/3, maplist/2, maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists),
              [append/2, last/2, max_member/2, member/2, selectchk/3]).
:- use_module('../feed/batch', [batch_result/5]).
:- use_module('../feed/item', [item_time/2]).
:- use_module('../feed/names', [source_names/2, source_listing/3]).
:- use_module('../feed/results', [pipeline_result/5]).
:- use_module('../feed/scraped', [scraped_feed/3]).
:- use_module('../messages', [message_text/2]).
:- use_module('../options', [option_value/3]).
:- use_module('../source', [source_name/2]).
:- use_module('../store', [store_rows/4, store_row/4, store_transaction/2]).
:- use_module(address, [source_address/2, source_key/2, feed_key/2]).
:- use_module(archive,
              [ archive_items/4, mark_seen/5, mark_duplicates/2, unread_items/3
              ]).
:- use_module(full_text, [full_text_archive/2]).
:- use_module(messages, []).
:- use_module(migration, [seen_before/6]).
:- use_module(record,
              [ own_record/3, record_by_id/3, update_record/3, record_feed/3,
                head_updates/2, folders_column/2, whole_time/1
              ]).
:- use_module(request, [first_step/4, next_step/4]).
:- use_module(schedule, [feed_ttl/2]).

/** <module> Polling: from sources to their unread items

What a feed lists and what its server said are stored in one transaction, so
whenever a run ends, the next knows every item that it will not be sent again.
No lock is held while a server or the caller is waited for.
*/

%!  poll_result(+Store:term, +Sources:list, -Source:source, -Result:term,
%!              +Options:list) is nondet.
%
%   The results of feed_poll/3, each as soon as those before it are done.

poll_result(Store, Sources, Source, Result, Options) :-
    poll_records(Store, Sources, Pairs, Options),
    full_text_archive(Store, Archive),
    pipeline_result(unread_result(Store, Pairs), Archive, Source, Result,
                    Options).

%!  poll_records(+Store:term, +Sources:list, -Pairs:list(pair),
%!               +Options:list) is det.
%
%   Pairs has Source-Record for each source, where Record is `none` if it has
%   no address. The records take their names from subscriptions(List).

poll_records(Store, Sources, Pairs, Options) :-
    must_be(list, Sources),
    source_names(Options, Names),
    store_transaction(Store,
                      maplist(with_record(Store, Names), Sources, Pairs)).

with_record(Store, Names, Source, Source-Record) :-
    (   source_key(Source, Key)
    ->  own_record(Store, Key, Found),
        named_record(Store, Names, Source, Found, Record)
    ;   Record = none
    ).

named_record(Store, Names, Source, Record0, Record) :-
    (   source_listing(Names, Source, Listing),
        folders_column(Listing.folders, Folders),
        Listing.name-Folders \== Record0.name-Record0.folders
    ->  maplist(atom_string, [Listing.name, Folders], [NameText, FoldersText]),
        update_record(Store, Record0, [name-NameText, folders-FoldersText]),
        Record = Record0.put(_{name: Listing.name, folders: Folders})
    ;   Record = Record0
    ).

unread_result(Store, Pairs, Source, Result, Options) :-
    poll_feeds(Store, Pairs, Source-Record, Ending, Options),
    (   Ending == ok
    ->  unread_feed(Store, Source, Record, Feed, Options),
        Result = ok(Feed)
    ;   Record \== none,
        option_value(leftovers, Options, true),
        unread_feed(Store, Source, Record, Feed, Options),
        get_dict(items, Feed, [_|_])
    ->  member(Result, [ok(Feed), Ending])
    ;   Result = Ending
    ).

unread_feed(Store, Source, Record, Feed, Options) :-
    unread_items(Store, Record, Unread),
    \+ ( Unread == [], option_value(skip_empty, Options, true) ),
    (   Unread \== [],
        option_value(duplicates, Options, false),
        mark_duplicates(Store, Record)
    ->  unread_items(Store, Record, Items)
    ;   Items = Unread
    ),
    record_feed(Store, Record, Head),
    ( source_address(Source, URL) -> true ; URL = Head.url ),
    Feed = Head.put(_{url: URL, items: Items}).

%!  poll_feeds(+Store:term, +Pairs:list(pair), -Pair:pair, -Ending:term,
%!             +Options:list) is nondet.
%
%   Ask for each Source-Record of Pairs, and store what comes. Pair has what
%   the record has become, and Ending is `ok` or failed(Error).

poll_feeds(Store, Pairs, Source-Record, Ending, Options) :-
    maplist(poll_job(Options), Pairs, Jobs),
    batch_result(Jobs, next_step(Options), Source-Known, Outcome, Options),
    catch(reply(Outcome, Reply, Options), error(Formal, Context),
          Reply = error(error(Formal, Context), [])),
    store_transaction(Store,
                      store(Reply, Store, Source, Known, Record, Ending)).

poll_job(Options, Source-Record, (Source-Record)-Step) :-
    first_step(Source, Record, Options, Step).

reply(failed(Error), error(Error, []), _).
reply(ok(Given), Reply, Options) :-
    (   Given = feeds([Read], Updates)
    ->  scraped_feed(Read, Feed, Options),
        Reply = feeds([Feed], Updates)
    ;   Reply = Given
    ).

store(feeds(Feeds, Updates0), Store, _, Known, Record, ok) :-
    last(Feeds, Feed),
    (   Known == none
    ->  feed_key(Feed, Key),
        own_record(Store, Key, Before)
    ;   record_by_id(Store, Known.id, Before)
    ),
    (   selectchk(unchanged, Updates0, Updates)
    ->  Unchanged = true
    ;   Unchanged-Updates = false-Updates0
    ),
    forall(( member(Each, Feeds), get_dict(items, Each, Items) ),
           archive_items(Store, Before, Items,
                         seen_before(Store, Before, Unchanged, Items))),
    head_updates(Feed, Head),
    newest(Feed.items, Newest),
    feed_ttl(Feed, TTL),
    success(Success),
    updated(Store, Before.put(archived, 1),
            [[ttl-TTL], Head, Newest, Success, Updates], Record).
store(not_modified(Updates), Store, _, Known, Record, ok) :-
    success(Success),
    updated(Store, Known, [Success, Updates], Record).
store(error(Error, Updates), Store, Source, Known, Record, failed(Error)) :-
    (   Known == none
    ->  Record = none
    ;   failure(Source, Known, Error, Failure),
        updated(Store, Known, [Failure, Updates], Record)
    ).
store(not_asked(Reason), _, Source, Record, Record, failed(Error)) :-
    source_name(Source, Name),
    Error = error(not_asked(Reason), source(Name)).

updated(Store, Record0, Lists, Record) :-
    append(Lists, Updates),
    update_record(Store, Record0, Updates),
    Record = Record0.put(Updates).

success([ succeeded-Now, failures-0, failing_since-null, reported-null,
          gone-null, retry-null
        ]) :-
    whole_time(Now).

failure(Source, Record, Error,
        [failed-Now, failing_since-Since, error-Cause, failures-Count]) :-
    whole_time(Now),
    ( Record.failures == 0 -> Since = Now ; Since = Record.failing_since ),
    Count is Record.failures + 1,
    message_text(Error, Text),
    source_name(Source, Name),
    message_text(trawl(about(Name, '')), Prefix),
    ( string_concat(Prefix, Rest, Text) -> true ; Rest = Text ),
    normalize_space(string(Cause), Rest).

newest([], []).
newest([First|Rest], [newest_title-Title, newest_time-Time]) :-
    convlist(dated_title, [First|Rest], Dated),
    (   max_member(Time-Title, Dated)
    ->  true
    ;   Time-Title = null-First.title
    ).

dated_title(Item, Time-Title) :-
    item_time(Item, Time),
    Title = Item.title.

%!  mark_feed_seen(+Store:term, +Pair:pair) is det.
%
%   Mark the Items of Feed-Items, within a transaction. The URL of Feed holds
%   no token, so where several have one, it may be the feed of any of them.

mark_feed_seen(Store, Feed-Items) :-
    feed_key(Feed, URL-Account),
    store_rows(Store, "SELECT id FROM feed WHERE url = ?1
                       AND ?2 IN (0, account)", [URL, Account], Rows),
    (   Rows == []
    ->  own_record(Store, URL-Account, Record),
        (   store_row(Store, "SELECT head FROM feed WHERE id = ?", [Record.id],
                      [null])
        ->  head_updates(Feed, Head),
            update_record(Store, Record, Head)
        ;   true
        ),
        mark_seen(Store, Record, Feed.items, Items, add)
    ;   ( Rows = [_] -> Unknown = add ; Unknown = ignore ),
        Neighbours = Feed.items,
        forall(( member([Id], Rows), record_by_id(Store, Id, Record) ),
               mark_seen(Store, Record, Neighbours, Items, Unknown))
    ).
