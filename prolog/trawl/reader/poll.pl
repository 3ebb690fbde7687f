:- module(trawl_reader_poll,
          [ poll_result/5,      % +Store, +Sources, -Source, -Result, :Options
            mark_seen/3         % +Store, +Feed, +Items
          ]).
:- use_module(library(apply), [convlist/3, maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/3, max_member/2, member/2]).
:- use_module(library(option), [option/2]).
:- use_module('../feed', [item_time/2]).
:- use_module('../feed/batch', [batch_result/5]).
:- use_module('../feed/rules', [reading_options/2, without_fields/2]).
:- use_module('../messages', [message_text/2]).
:- use_module('../source', [source_name/2]).
:- use_module('../store', [store_transaction/2]).
:- use_module(address, [source_address/2]).
:- use_module(ask, [poll_job/4, poll_answer/4, settled_answer/4]).
:- use_module(filter, [with_filter/3, sifted_result/4]).
:- use_module(messages, []).
:- use_module(seen,
              [note_items/4, unseen_items/3, mark_items/4, mark_copies/4]).
:- use_module(state,
              [ own_record/3, update_record/3, stored_term/2, tidy_state/2,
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
    without_fields(Given, Options),     % identity may rest on any key
    reading_options(Options, _),
    whole_time(Start),
    with_filter(Options, Filter,
                (   unseen_result(Store, Sources, Source, Unseen,
                                  Module:Options),
                    sifted_result(Unseen, Filter, Result, Options)
                ;   tidy_state(Store, Start),
                    fail
                )).

unseen_result(Store, Sources, Source, Result, Module:Options) :-
    store_transaction(Store, maplist(job(Store, Options), Sources, Jobs)),
    batch_result(Jobs, poll_answer(Options), Key, Outcome, Module:Options),
    settled_answer(Outcome, Key, Answer, Options),
    Key = asked(Source, Record, _),
    store_transaction(Store,
                      recorded(Answer, Store, Source, Record, Results,
                               Options)),
    member(Result, Results).

job(Store, Options, Source, Job) :-
    (   source_address(Source, Address)
    ->  own_record(Store, Address, Record),
        whole_time(Now),
        update_record(Store, Record, [polled-Now])
    ;   Record = none
    ),
    poll_job(Source, Record, Options, Job).

%   recorded(+Answer, +Store, +Source, +Record, -Results, +Options) is det.

recorded(fresh(Read, Lessons), Store, _, Known, [ok(Feed)], Options) :-
    (   Known == none
    ->  feed_address(Read, Address),
        own_record(Store, Address, Record),
        Head = Read.put(items, [])
    ;   Record = Known,
        Head = Read.put([url-Known.url, items-[]])
    ),
    stored_term(Head, Text),
    newest(Read.items, Newest),
    success(Success),
    append(Newest, Lessons, Learnt),
    append([head-Text|Success], Learnt, Changes),
    update_record(Store, Record, Changes),
    note_items(Store, Record.id, Read.items, Unseen),
    with_unseen(Store, Record, Head, Unseen, Feed, Options).
recorded(unchanged, Store, _, Record, [ok(Feed)], Options) :-
    success(Changes),
    update_record(Store, Record, Changes),
    stored_feed(Store, Record, Feed, Options).
recorded(refused(Error, Lessons), Store, Source, Record, Results, Options) :-
    (   Record == none
    ->  Results = [failed(Error)]
    ;   failure(Source, Record, Error, Failure),
        append(Failure, Lessons, Changes),
        update_record(Store, Record, Changes),
        failed_results(Store, Record, Error, Results, Options)
    ).
recorded(not_asked(Reason), Store, Source, Record, Results, Options) :-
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
    (   option(leftovers(true), Options),
        Record.head \== null,
        stored_feed(Store, Record, Feed, Options),
        Feed.items \== []
    ->  Results = [ok(Feed), failed(Error)]
    ;   Results = [failed(Error)]
    ).

stored_feed(Store, Record, Feed, Options) :-
    stored_term(Head, Record.head),
    unseen_items(Store, Record.id, Unseen),
    with_unseen(Store, Record, Head, Unseen, Feed, Options).

with_unseen(Store, Record, Head, Unseen, Feed, Options) :-
    (   option(duplicates(false), Options)
    ->  mark_copies(Store, Record.id, Unseen, Items)
    ;   Items = Unseen
    ),
    Feed = Head.put(items, Items).

%!  mark_seen(+Store:term, +Feed:dict, +Items:list(dict)) is det.

mark_seen(Store, Feed, Items) :-
    feed_address(Feed, Address),
    store_transaction(Store,
                      ( own_record(Store, Address, Record),
                        get_dict(id, Record, Id),
                        mark_items(Store, Id, Feed.items, Items)
                      )).

% A feed that came from a stream is known by what it says of itself.
feed_address(Feed, Address) :-
    (   Feed.url == ''
    ->  format(atom(Address), '<~w> ~w', [Feed.link, Feed.title])
    ;   Address = Feed.url
    ).
