:- module(trawl_reader_poll,
          [ poll_result/5,      % +Store, +Sources, -Source, -Result, :Options
            mark_seen/2         % +FeedItemsPairs, +Options
          ]).
:- use_module(library(apply), [convlist/3, maplist/2, maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/2, append/3, max_member/2, member/2]).
:- use_module('../feed/item', [item_time/2]).
:- use_module('../feed/results', [pipeline_result/6, all_fields/2]).
:- use_module('../messages', [message_text/2]).
:- use_module('../options', [option_value/3]).
:- use_module('../source', [source_name/2]).
:- use_module('../store', [store_transaction/2]).
:- use_module('../store/terms', [term_text/2, text_term/2]).
:- use_module(address, [source_address/2]).
:- use_module(messages, []).
:- use_module(request, [first_step/4, next_step/4]).
:- use_module(seen,
              [note_items/4, unseen_items/3, mark_items/4, mark_copies/4]).
:- use_module(state,
              [ with_state/3, own_record/3, update_record/3, tidy_state/2,
                whole_time/1
              ]).

/** <module> Polling: from sources to their unseen items

What a feed lists and what its server said are stored in one transaction, so
whenever a run ends, the next knows every item that it will not be sent again.
No lock is held while a server or the caller is waited for.
*/

:- meta_predicate poll_result(+, +, -, -, :).

%!  poll_result(+Store:term, +Sources:list, -Source:source, -Result:term,
%!              :Options:list) is nondet.
%
%   The results of feed_poll/3, each as soon as those before it are done.

poll_result(Store, Sources, Source, Result, Module:Given) :-
    must_be(list, Sources),
    all_fields(Given, Options),         % identity may rest on any key
    whole_time(Start),
    store_transaction(Store, maplist(job(Store, Options), Sources, Jobs)),
    (   pipeline_result(Jobs, next_step(Options), store_outcome(Store, Options),
                        Source, Result, Module:Options)
    ;   tidy_state(Store, Start),
        fail
    ).

job(Store, Options, Source, (Source-Record)-Step) :-
    (   source_address(Source, Address)
    ->  own_record(Store, Address, Record),
        whole_time(Now),
        update_record(Store, Record, [polled-Now])
    ;   Record = none
    ),
    first_step(Source, Record, Options, Step).

store_outcome(Store, Options, Source-Record, Outcome, Source-Result) :-
    ( Outcome = ok(Reply) ; Outcome = failed(E), Reply = error(E, []) ),
    !,
    store_transaction(Store,
                      store(Reply, Store, Source, Record, Results, Options)),
    member(Result, Results).

%   store(+Reply, +Store, +Source, +Record, -Results, +Options) is det.

store(feed(Read, Updates), Store, _, Known, [ok(Feed)], Options) :-
    (   Known == none
    ->  feed_address(Read, Address),
        own_record(Store, Address, Record),
        Head = Read.put(items, [])
    ;   Record = Known,
        Head = Read.put([url-Known.url, items-[]])
    ),
    term_text(Head, Text),
    newest(Read.items, Newest),
    success(Success),
    append([[head-Text], Success, Newest, Updates], Changes),
    update_record(Store, Record, Changes),
    note_items(Store, Record.id, Read.items, Unseen),
    with_unseen(Store, Record, Head, Unseen, Feed, Options).
store(not_modified, Store, _, Record, [ok(Feed)], Options) :-
    success(Changes),
    update_record(Store, Record, Changes),
    stored_feed(Store, Record, Feed, Options).
store(error(Error, Updates), Store, Source, Record, Results, Options) :-
    (   Record == none
    ->  Results = [failed(Error)]
    ;   failure(Source, Record, Error, Failure),
        append(Failure, Updates, Changes),
        update_record(Store, Record, Changes),
        failed_results(Store, Record, Error, Results, Options)
    ).
store(not_asked(Reason), Store, Source, Record, Results, Options) :-
    source_name(Source, Name),
    failed_results(Store, Record, error(not_asked(Reason), source(Name)),
                   Results, Options).

success([polled-Now, succeeded-Now, failures-0, gone-null, retry-null]) :-
    whole_time(Now).

failure(Source, Record, Error, [failed-Now, error-Cause, failures-Count]) :-
    whole_time(Now),
    Count is Record.failures + 1,
    message_text(Error, Text),
    source_name(Source, Name),
    string_concat(Name, ": ", Prefix),
    ( string_concat(Prefix, Rest, Text) -> Cause = Rest ; Cause = Text ).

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

failed_results(Store, Record, Error, Results, Options) :-
    (   option_value(leftovers, Options, true),
        Record.head \== null,
        stored_feed(Store, Record, Feed, Options),
        Feed.items \== []
    ->  Results = [ok(Feed), failed(Error)]
    ;   Results = [failed(Error)]
    ).

stored_feed(Store, Record, Feed, Options) :-
    text_term(Record.head, Head),
    unseen_items(Store, Record.id, Unseen),
    with_unseen(Store, Record, Head, Unseen, Feed, Options).

with_unseen(Store, Record, Head, Unseen, Feed, Options) :-
    (   option_value(duplicates, Options, false)
    ->  mark_copies(Store, Record.id, Unseen, Items)
    ;   Items = Unseen
    ),
    Feed = Head.put(items, Items).

%!  mark_seen(+Pairs:list(pair), +Options:list) is det.
%
%   Mark the Items of each Feed-Items.

mark_seen(Pairs, Options) :-
    (   memberchk(_-[_|_], Pairs)
    ->  once(with_state(Store,
                        store_transaction(Store, maplist(mark(Store), Pairs)),
                        [brief(true)|Options]))
    ;   true
    ).

mark(Store, Feed-Items) :-
    feed_address(Feed, Address),
    own_record(Store, Address, Record),
    mark_items(Store, Record.id, Feed.items, Items).

% A feed that came from a stream is known by what it says of itself.
feed_address(Feed, Address) :-
    (   Feed.url == ''
    ->  format(atom(Address), '<~w> ~w', [Feed.link, Feed.title])
    ;   Address = Feed.url
    ).
