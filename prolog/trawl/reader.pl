:- module(trawl_reader,
          [ feed_update/2,              % +Sources, :Options
            stored_item/3,              % -Feed, -Item, +Options
            item_mark/3,                % +Which, +Mark, +Options
            feed_download/3,            % +Sources, -Result, +Options
            feed_prune/3,               % +Before, -Count, +Options
            feed_poll/3,                % +Sources, -Results, :Options
            feed_poll_result/4,         % +Sources, -Source, -Result, :Options
            feed_mark_seen/2,           % +Feeds, +Options
            feed_mark_seen/3,           % +Feed, +Items, +Options
            feed_filter/3,              % +Feeds0, -Feeds, +Options
            feed_status/3               % +Sources, -Statuses, +Options
          ]).
:- reexport(reader/subscriptions).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [meta_options/3]).
:- use_module(feed/filter, [with_filter/3, filter_feed/3]).
:- use_module(feed/names, [source_names/2]).
:- use_module(feed/results, [all_fields/2]).
:- use_module(http/client, [with_client/3]).
:- use_module(options, [option_value/3, refuse_options/3]).
:- use_module(reader/download, [download_result/4]).
:- use_module(reader/marks, [mark_items/3, unmarked_only/3, prune_items/3]).
:- use_module(reader/poll, [poll_result/5, mark_feed_seen/2]).
:- use_module(reader/query, [query_item/5, query_number/3]).
:- use_module(reader/state, [with_state/3, with_existing_state/3]).
:- use_module(reader/status, [source_status/4]).
:- use_module(reader/update, [update_feeds/4]).
:- use_module(store, [store_transaction/2]).

/** <module> A feed reader: subscriptions, and every item that they have had

```
?- feed_list('feeds.txt', URLs), feed_update(URLs, []).
?- stored_item(Feed, Item, [search("ferry"), read(false)]).
```

All that is stored is in one file, which the option state(File) names:
`feeds.db` by default. Any of these predicates may throw store_error(Cause),
if it is damaged, is of a later version or cannot be written.
*/

:- meta_predicate
    feed_update(+, :),
    feed_poll(+, -, :),
    feed_poll_result(+, -, -, :).

:- takes_options(feed_update/2, [ request, document, parallel, source,
                                  xml_limits, feeds, rules, reader, poll:force,
                                  update, full_text
                                ]).
:- takes_options(stored_item/3, [ reader, select, stored, filter, rules,
                                  feeds:subscriptions
                                ]).
:- takes_options(feed_download/3, [ request, reader, stored, filter, rules,
                                    download
                                  ]).
:- takes_options(feed_poll/3, [request, document, parallel, source, xml_limits,
                               feed, feeds, rules, filter, reader, poll,
                               full_text]).
:- takes_options(feed_filter/3, [filter]).
:- takes_options(feed_status/3, [reader, feeds:subscriptions]).
:- takes_options(feed_prune/3, [reader]).
:- predicate_options(item_mark/3, 3, [pass_to(stored_item/3, 3)]).
:- predicate_options(feed_poll_result/4, 4, [pass_to(feed_poll/3, 3)]).
:- predicate_options(feed_mark_seen/2, 2, [pass_to(feed_poll/3, 3)]).
:- predicate_options(feed_mark_seen/3, 3, [pass_to(feed_poll/3, 3)]).

%!  feed_update(+Sources:list, :Options:list) is det.
%
%   Store what is new in those of Sources that are due, as unread. A feed is
%   due after the time that the rule interval/2 gives, or else its `ttl`, its
%   `sy:updatePeriod` or its Cache-Control, up to a day; or else always.
%
%   A feed that has failed for a day is reported by print_message/2, once a
%   day. Options are those of feed_poll/3 but for the filters, and:
%
%     - failures(-Errors)
%       Give the errors to report, rather than print them.

feed_update(Sources, Given) :-
    poll_options(feed_update/2, Given, Options),
    once(with_state(Store, update_feeds(Store, Sources, Errors, Options),
                    Options)),
    (   option_value(failures, Options, Asked)
    ->  Asked = Errors
    ;   maplist(print_message(warning), Errors)
    ).

% Items are stored whole.
poll_options(Predicate, Module:Given, Options) :-
    refuse_options(Predicate, [reply], Given),
    meta_options(==(on_progress), Module:Given, Qualified),
    all_fields(Qualified, Options).

%!  stored_item(-Feed:dict, -Item:dict, +Options:list) is nondet.
%
%   Item is a stored item, the newest first, with the further keys `number`,
%   `read` and `starred`. Feed is its feed, with no items. Options are
%   rules(Module), subscriptions(List), those of feed_filter/3, and:
%
%     - search(+Text)
%       With each word of Text, and each phrase in double quotes, in any case
%       and with or without accents.
%     - read(+Boolean), starred(+Boolean), number(+Number)
%     - feed(+Text)
%       Of the feed whose URL, name or title is Text, or else holds it.
%     - folder(+Name)
%       Of a feed in that folder, which may be a path: `Home/Food`.
%     - limit(+Count)
%       No more than Count, of all feeds together.
%
%   @error not_listed(Kind, Text) if there is no such feed or folder.

stored_item(Feed, Item, Options) :-
    with_existing_state(Store, query_item(Store, [], Feed, Item, Options),
                        Options).

%!  item_mark(+Which:term, +Mark:atom, +Options:list) is det.
%
%   Mark is `read`, `unread`, `star` or `unstar`. Which is an item's number, a
%   list of them, or `all` that stored_item/3 gives for Options.
%
%   @error no_item(Number) if there is no such item. Then none is marked.

item_mark(Which, Mark, Options) :-
    must_be(oneof([read, unread, star, unstar]), Mark),
    (   Which == all
    ->  unmarked_only(Mark, Options, Query),
        findall(N, with_existing_state(S, query_number(S, N, Query), Options),
                Numbers)
    ;   ( is_list(Which) -> Numbers = Which ; Numbers = [Which] ),
        must_be(list(nonneg), Numbers)
    ),
    (   Numbers = [First|_],
        \+ with_existing_state(Store, mark_items(Store, Numbers, Mark), Options)
    ->  throw(error(no_item(First), _))
    ;   true
    ).

%!  feed_download(+Sources:list, -Result:term, +Options:list) is nondet.
%
%   Save the newest stored episodes of each source as `Show/date-title.ext`,
%   but for those that were saved before. Result is ok(File) or failed(Error),
%   for each. Options are those of url_download/3 and stored_item/3, and:
%
%     - directory(+Folder)
%       Where the shows' folders are; the current one by default.
%     - limit(+Count)
%       How many episodes of each source count as its newest; 1 by default.

feed_download(Sources, Result, Options) :-
    must_be(list, Sources),
    with_client(Options, Shared,
                with_existing_state(Store,
                                    ( member(Source, Sources),
                                      download_result(Store, Source, Found,
                                                      Shared)
                                    ),
                                    Options)),
    Result = Found.

%!  feed_prune(+Before:number, -Count:nonneg, +Options:list) is det.
%
%   Drop the text of the Count items from before that time that are read and
%   not starred. Their titles and links stay, and they do not become new again.

feed_prune(Before, Count, Options) :-
    must_be(number, Before),
    (   with_existing_state(Store, prune_items(Store, Before, Pruned), Options)
    ->  Count = Pruned
    ;   Count = 0
    ).

%!  feed_poll(+Sources:list, -Results:list(pair), :Options:list) is det.
%
%   As feed_read_all/3, but what is new is stored, and each feed holds only its
%   unread items, with all their keys. They come again on every poll until they
%   are given to feed_mark_seen/3, even if the feed has dropped them.
%
%   Requests are conditional, and go straight to where a feed has moved for
%   good. A feed whose server has said 410, or Retry-After, is not asked: it
%   fails with not_asked(gone(Since)) or not_asked(wait(Until)). Options are
%   those of feed_result/4, and:
%
%     - force(true)
%       Ask for every feed, whole, whatever its server has said.
%     - duplicates(false)
%       Also leave out an item whose link, title and files were read in
%       another feed.
%     - leftovers(true)
%       If a feed fails while it has unseen items, give those too, in an
%       ok(Feed) of their own before the failure.
%     - skip_empty(true)
%       Give no result for a feed that has nothing unread, which is faster.

feed_poll(Sources, Results, Options) :-
    findall(Source-Result, feed_poll_result(Sources, Source, Result, Options),
            Results).

%!  feed_poll_result(+Sources:list, -Source:source, -Result:term,
%!                   :Options:list) is nondet.
%
%   The results of feed_poll/3, each as soon as those before it are done.

feed_poll_result(Sources, Source, Result, Given) :-
    poll_options(feed_poll_result/4, Given, Options),
    with_state(Store, poll_result(Store, Sources, Source, Result, Options),
               Options).

%!  feed_mark_seen(+Feed:dict, +Items:list(dict), +Options:list) is det.
%!  feed_mark_seen(+Feeds:list(dict), +Options:list) is det.
%
%   Items of Feed, or all items of Feeds, have been dealt with: mark them read.
%   Call it after the work, so that a crash repeats an item rather than loses
%   it.

feed_mark_seen(Feed, Items, Options) :-
    must_be(dict, Feed),
    must_be(list(dict), Items),
    mark_seen([Feed-Items], Options).

feed_mark_seen(Feeds, Options) :-
    must_be(list(dict), Feeds),
    maplist(feed_with_items, Feeds, Pairs),
    mark_seen(Pairs, Options).

feed_with_items(Feed, Feed-Items) :-
    Items = Feed.items.

mark_seen(Pairs, Options) :-
    (   memberchk(_-[_|_], Pairs)
    ->  Mark = maplist(mark_feed_seen(Store), Pairs),
        once(with_state(Store, store_transaction(Store, Mark), Options))
    ;   true
    ).

%!  feed_filter(+Feeds0:list(dict), -Feeds:list(dict), +Options:list) is det.
%
%   Feeds is Feeds0 with only the items that all of Options allow:
%
%     - since(+Time)
%       Not older than Time. An item with no date stays.
%     - tag(+Tag)
%       Given Tag by the rule tag/3.
%     - match(+Text)
%       With Text in its item_text/2, in any case.
%     - duplicates(false)
%       Without the link, title and files of an item kept in an earlier feed.
%     - sort(+Order)
%       Each feed has its `newest` or its `oldest` items first.
%     - limit(+Count)
%       The first Count of those that are left, in each feed.
%
%   Of several tags or texts, any one will do.

feed_filter(Feeds0, Feeds, Options) :-
    must_be(list(dict), Feeds0),
    with_filter(Options, Filter, maplist(filter_feed(Filter), Feeds0, Kept)),
    Feeds = Kept.

%!  feed_status(+Sources:list, -Statuses:list(dict), +Options:list) is det.
%
%   What the polls so far say of each source; nothing is fetched.
%
%   ```
%   status{url, title, health, last_success, last_failure, error, failures,
%          retry_at, moved_to, newest_title, newest_time, unseen, name}
%   ```
%
%   `health` is `unread`, `ok`, `failing`, `waiting` or `gone`. `error` is the
%   cause of the last failure, and `failures` counts those in a row.

feed_status(Sources, Statuses, Options) :-
    must_be(list, Sources),
    source_names(Options, Names),
    Look = maplist(source_status(Store, Names), Sources, Found),
    (   with_existing_state(Store, Look, Options)
    ->  true
    ;   Store = none,
        call(Look)
    ),
    Statuses = Found.
