:- module(trawl_reader,
          [ feed_list/2,                % +File, -URLs
            feed_list/3,                % +File, -URLs, +Options
            feed_subscriptions/3,       % +File, -Subscriptions, +Options
            feed_poll/3,                % +Sources, -Results, :Options
            feed_poll_result/4,         % +Sources, -Source, -Result, :Options
            feed_mark_seen/2,           % +Feeds, +Options
            feed_mark_seen/3,           % +Feed, +Items, +Options
            feed_filter/3,              % +Feeds0, -Feeds, +Options
            feed_status/3,              % +Sources, -Statuses, +Options
            feed_subscribe/4,           % +File, +Source, -Outcome, +Options
            feed_unsubscribe/2,         % +File, +Source
            feed_import/4,              % +File, +Source, -URLs, +Options
            feed_export/2               % +File, +Options
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_subtract/3]).
:- use_module(feed/filter, [with_filter/3, filter_feed/3]).
:- use_module(messages, [deliver_warnings/3]).
:- use_module(options, [option_value/3]).
:- use_module(reader/edit, [add_subscriptions/3, remove_subscriptions/3]).
:- use_module(reader/find, [find_feed/4]).
:- use_module(reader/list, [list_subscriptions/4, subscription_urls/2]).
:- use_module(reader/opml, [write_opml/1]).
:- use_module(reader/poll, [poll_result/5, mark_seen/2]).
:- use_module(reader/state, [with_state/3]).
:- use_module(reader/status, [source_status/3]).
:- use_module(source, [source_name/2]).
:- use_module(url/typed, [typed_source/2, web_url/2]).

/** <module> A feed reader: subscriptions, and what is new in them

```
show_news :-
    feed_list('feeds.txt', URLs),
    feed_poll(URLs, Results, [state('feeds.db')]),
    forall(member(_-ok(Feed), Results),
           ( feed_display([Feed], []),
             flush_output,
             feed_mark_seen(Feed, Feed.items, [state('feeds.db')])
           )).
```
*/

:- meta_predicate
    feed_poll(+, -, :),
    feed_poll_result(+, -, -, :).

:- takes_options(feed_list/3, [request, document, source, list]).
:- takes_options(feed_poll/3, [request, document, parallel, source, xml_limits,
                               feed, feeds, rules, filter, reader, poll]).
:- takes_options(feed_filter/3, [filter]).
:- takes_options(feed_status/3, [reader]).
:- takes_options(feed_subscribe/4, [request, document, source, subscribe]).
:- takes_options(feed_import/4, [request, document, source, list, import]).
:- predicate_options(feed_subscriptions/3, 3, [pass_to(feed_list/3, 3)]).
:- predicate_options(feed_export/2, 2, [pass_to(feed_list/3, 3)]).
:- predicate_options(feed_poll_result/4, 4, [pass_to(feed_poll/3, 3)]).
:- predicate_options(feed_mark_seen/2, 2, [pass_to(feed_poll/3, 3)]).
:- predicate_options(feed_mark_seen/3, 3, [pass_to(feed_poll/3, 3)]).

%!  feed_list(+File:source, -URLs:list(atom)) is det.
%!  feed_list(+File:source, -URLs:list(atom), +Options:list) is det.
%
%   URLs are the feeds that File lists, in order and without repeats, as
%   url_resolve/3 writes them. File is OPML, or text with one feed a line:
%
%   ```
%   # Comments, names and [folders] are optional.
%   https://example.org/feeds/news.rss  Harbour News
%   example.org/feeds/blog.atom
%   saved/journal.rdf
%   ```
%
%   A file is looked for beside the list, and comes as a `file:` URL. A line
%   that names no feed gets a warning with its number, which is printed unless
%   the option warnings(-Strings) asks for it. skipped(-Count) counts them.
%
%   @error not_a_list(What) if File is neither kind of list.

feed_list(File, URLs) :-
    feed_list(File, URLs, []).

feed_list(File, URLs, Options) :-
    feed_subscriptions(File, Subscriptions, Options),
    subscription_urls(Subscriptions, URLs).

%!  feed_subscriptions(+File:source, -Subscriptions:list(dict),
%!                     +Options:list) is det.
%
%   As feed_list/3, with a subscription{url, name, folders} for each entry.

feed_subscriptions(File, Subscriptions, Options) :-
    list_subscriptions(File, Subscriptions, Warnings, Options),
    source_name(File, Name),
    deliver_warnings(Name, Warnings, Options),
    aggregate_all(count, member(left_out(_, _), Warnings), Count),
    ( option_value(skipped, Options, Asked) -> Asked = Count ; true ).

%!  feed_poll(+Sources:list, -Results:list(pair), :Options:list) is det.
%
%   As feed_read_all/3, but each feed holds only the items that have not been
%   given to feed_mark_seen/3, with all their keys. They come again on every
%   poll until then, even if the server says that nothing has changed, and for
%   30 days after the feed has dropped them.
%
%   Requests are conditional, and go straight to where a feed has moved for
%   good. A feed whose server has said 410, or Retry-After, is not asked: it
%   fails with not_asked(gone(Since)) or not_asked(wait(Until)). Options are
%   those of feed_result/4, and:
%
%     - state(+File)
%       The state file, which is made if need be; `feeds.db` by default.
%     - force(true)
%       Ask for every feed, whole, whatever its server has said.
%     - duplicates(false)
%       Also leave out an item whose link and title were marked seen in
%       another feed.
%     - leftovers(true)
%       If a feed fails while it has unseen items, give those too, in an
%       ok(Feed) of their own before the failure.
%
%   @error store_error(Cause) if the state file is damaged, is of a later
%   version or cannot be written.

feed_poll(Sources, Results, Options) :-
    findall(Source-Result, feed_poll_result(Sources, Source, Result, Options),
            Results).

%!  feed_poll_result(+Sources:list, -Source:source, -Result:term,
%!                   :Options:list) is nondet.
%
%   The results of feed_poll/3, each as soon as those before it are done.

feed_poll_result(Sources, Source, Result, Module:Options) :-
    with_state(Store,
               poll_result(Store, Sources, Source, Result, Module:Options),
               Options).

%!  feed_mark_seen(+Feed:dict, +Items:list(dict), +Options:list) is det.
%!  feed_mark_seen(+Feeds:list(dict), +Options:list) is det.
%
%   Items of Feed, or all items of Feeds, have been dealt with, and feed_poll/3
%   is not to give them again. Call it after the work, so that a crash repeats
%   an item rather than loses it. Takes the option state(File).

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
%       Without the link and title of an item kept in an earlier feed.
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
%   What the polls so far say of each source; nothing is fetched. Takes the
%   option state(File).
%
%   ```
%   status{url, title, health, last_success, last_failure, error, failures,
%          retry_at, moved_to, newest_title, newest_time, unseen}
%   ```
%
%   `health` is `unread`, `ok`, `failing`, `waiting` or `gone`. `error` is the
%   cause of the last failure, and `failures` counts those in a row.

feed_status(Sources, Statuses, Options) :-
    must_be(list, Sources),
    option_value(reader:state, Options, File),
    Look = maplist(source_status(Store), Sources, Found),
    (   exists_file(File)
    ->  once(with_state(Store, Look, Options))
    ;   Store = none,
        call(Look)
    ),
    Statuses = Found.

%!  feed_subscribe(+File:text, +Source:text, -Outcome:compound,
%!                 +Options:list) is det.
%
%   Add a feed to the feeds.txt File, which is made if need be. Source is the
%   feed, or a page that names it. Outcome is added(URL), or listed(URL) if
%   File had it. File is replaced atomically, and its other lines stay as they
%   are. Options are those of feed_read/3, and:
%
%     - name(+Name)
%       The name to write after the URL, in place of the feed's title.
%     - folder(+Names)
%       The folder to put it in, from the outermost in.
%     - force(true)
%       Take a URL for a feed without fetching it.
%
%   @error as feed_read/3, if no feed is found.

feed_subscribe(File, Typed, Outcome, Options) :-
    typed_source(Typed, Source),
    (   option_value(subscribe:force, Options, true),
        web_url(Source, URL)
    ->  Title = ""
    ;   find_feed(Source, URL, Title, Options)
    ),
    ( option_value(subscribe:name, Options, Text) -> true ; Text = Title ),
    option_value(subscribe:folder, Options, Texts),
    maplist(atom_string, [Name|Folders], [Text|Texts]),
    add_subscriptions(File,
                      [subscription{url: URL, name: Name, folders: Folders}],
                      Added),
    ( Added == [] -> Outcome = listed(URL) ; Outcome = added(URL) ).

%!  feed_unsubscribe(+File:text, +Source:text) is semidet.
%
%   Take the feed Source out of the feeds.txt File, or fail if it is not
%   there. Its password and its scheme may be left out.

feed_unsubscribe(File, Source) :-
    remove_subscriptions(File, Source, [_|_]).

%!  feed_import(+File:text, +Source:source, -URLs:list(atom),
%!              +Options:list) is det.
%
%   Add the feeds of another list, such as OPML, to the feeds.txt File, with
%   their names and folders. URLs are those that File did not have. Options
%   are as for feed_list/3, and listed(-URLs) for those that it had.

feed_import(File, Source, URLs, Options) :-
    feed_subscriptions(Source, Subscriptions, Options),
    add_subscriptions(File, Subscriptions, Added),
    subscription_urls(Added, URLs),
    (   option_value(listed, Options, Listed)
    ->  subscription_urls(Subscriptions, All),
        maplist(sort, [All, URLs], [AllSet, AddedSet]),
        ord_subtract(AllSet, AddedSet, Listed)
    ;   true
    ).

%!  feed_export(+File:source, +Options:list) is det.
%
%   Write the list in File to the current output as OPML, with its names, its
%   folders and any passwords. Options are as for feed_list/3.

feed_export(File, Options) :-
    feed_subscriptions(File, Subscriptions, Options),
    write_opml(Subscriptions).
