:- module(trawl_reader_full_text,
          [ full_text_archive/2,        % +Store, -Archive
            store_full_text/4           % +Store, +Pairs, -Errors, +Options
          ]).
:- use_module(library(apply), [convlist/3, maplist/2, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../feed/full_text', [full_text_result/5, wants_full_text/2]).
:- use_module('../feed/rules', [apply_rules/3]).
:- use_module('../source', [source_name/2]).
:- use_module('../store', [store_rows/4, store_transaction/2]).
:- use_module(address, [feed_key/2, source_key/2]).
:- use_module(item_row, [load_item/3, store_article/3]).
:- use_module(record, [find_record/3, record_feed/3]).

/** <module> Full text for stored items

The link of an item is fetched while it is unread, and once: it then has a row
in `full_text`, whatever came of it. A run that ends sooner leaves it to the
next.
*/

%!  full_text_archive(+Store:term, -Archive:compound) is det.
%
%   Archive is as full_text_result/5 takes it.

full_text_archive(Store, archive(trawl_reader_full_text:teasers(Store),
                                 trawl_reader_full_text:keep(Store))).

:- public teasers/4, keep/2.

teasers(Store, Source, Feed, Teasers) :-
    ( source_key(Source, Key) -> true ; feed_key(Feed, Key) ),
    find_record(Store, Key, Record),
    stored_teasers(Store, Record, "", Teasers).

stored_teasers(Store, Record, Condition, Teasers) :-
    string_concat("SELECT number FROM item
                   WHERE feed = ?1 AND read = 0 AND pruned = 0 AND link <> ''
                     AND number NOT IN (SELECT number FROM full_text) ",
                  Condition, SQL),
    store_rows(Store, SQL, [Record.id], Rows),
    maplist(teaser(Store), Rows, Teasers).

teaser(Store, [Number], teaser(Number, Item)) :-
    load_item(Store, Number, Item).

keep(_, []) :-
    !.
keep(Store, Fetched) :-
    store_transaction(Store, maplist(keep_one(Store), Fetched)).

keep_one(Store, Number-Content) :-
    store_article(Store, Number, Content).

%!  store_full_text(+Store:term, +Pairs:list(pair), -Errors:list,
%!                  +Options:list) is det.
%
%   Fill the items that the feed of each Source-Record lists, unless the rules
%   hide them. Errors are those of the rules. Warnings are printed.

store_full_text(Store, Pairs, Errors, Options) :-
    convlist(wanted(Store, Options), Pairs, Wanted),
    findall(Error, member(_-failed(Error), Wanted), Errors),
    full_text_archive(Store, Archive),
    forall(( full_text_result(Wanted, Archive, Source, ok(Feed), Options),
             get_dict(warnings, Feed, Warnings),
             member(Text, Warnings),
             source_name(Source, Name)
           ),
           print_message(warning, trawl(about(Name, Text)))).

wanted(Store, Options, Source-Record, Source-Result) :-
    stored_teasers(Store, Record,
                   "AND number IN (SELECT value FROM feed, json_each(listed)
                                   WHERE feed.id = ?1)",
                   Teasers),
    Teasers \== [],
    maplist(arg(2), Teasers, Items),
    record_feed(Store, Record, Head),
    Listed = Head.put(_{items: Items, warnings: []}),
    catch(( wants_full_text(Listed, Options),
            apply_rules(Listed, Feed, Options),
            Result = teasers(Feed)
          ),
          error(Formal, Context),
          Result = failed(error(Formal, Context))).
