:- module(trawl_feed,
          [ feed_read/3,                % +Source, -Feed, +Options
            feed_item/3,                % +Source, -Item, +Options
            feed_read_all/3,            % +Sources, -Results, +Options
            feed_result/4,              % +Sources, -Source, -Result, :Options
            feed_channel/2,             % +Feed, -Channel
            feed_discover/3             % +Source, -URLs, +Options
          ]).
:- reexport(feed/item, [item_text/2, item_time/2]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(option), [option/2, meta_options/3]).
:- use_module(feed/discover, [page_feeds/3, posts_first/2, discovery_input/4]).
:- use_module(feed/read, [input_feed/4]).
:- use_module(feed/results, [read_result/4, one_feed/3]).
:- use_module(html, [html_read/3]).
:- use_module(options, [refuse_options/3, without_options/3]).
:- use_module(source, [source_content/3]).

/** <module> Feeds of every format, in one shape

RSS 0.90 to 2.0, RDF, Atom 0.3 and 1.0 and JSON Feed 1.0 and 1.1 all become

```
feed{format, url, title, link, description, language, authors, categories,
     image, updated, items, extensions, warnings, name, folders}
item{id, title, link, published, updated, authors, categories, summary,
     content, enclosures, image, comments, tags, extensions}
author{name, email, url}
enclosure{url, type, length, duration}
```

Every key is there: missing prose is `""`, an atom `''`, a list `[]`, and a
time or number `null`. Titles and the feed's description are one line of plain
text. `summary` and `content` are HTML that is safe to put in a page. Links
are absolute http(s) URLs, and times are Unix seconds.

What each element means is in the tables of feed/vocabulary/.
*/

:- meta_predicate
    feed_read_all(+, -, :),
    feed_result(+, -, -, :).

:- takes_options(feed_read/3, [request, reply, document, source, xml_limits,
                               feed, rules, full_text]).
:- takes_options(feed_result/4, [request, document, parallel, source,
                                 xml_limits, feed, feeds, rules, filter,
                                 full_text]).
:- predicate_options(feed_item/3, 3, [pass_to(feed_read/3, 3)]).
:- predicate_options(feed_read_all/3, 3, [pass_to(feed_result/4, 4)]).
:- predicate_options(feed_discover/3, 3, [pass_to(feed_read/3, 3)]).

%!  feed_read(+Source:source, -Feed:dict, +Options:list) is det.
%
%   Feed is the feed at Source, a URL, a file or another source. What had to
%   be repaired, and each date that could not be read, is in Feed.warnings.
%
%   ```
%   ?- feed_read('https://example.org/feeds/news.rss', Feed, []),
%      forall(member(Item, Feed.items), writeln(Item.title)).
%   ```
%
%   Options are those of url_open/3, base_url(URL), encoding(Label), the
%   limits, and:
%
%     - fields(+Keys)
%       Items have only these keys. The fewer, the faster.
%     - rules(+Module)
%       Apply the hide/2, tag/3, full_text/1 and page_item/2 of Module: see
%       rules_load/2.
%     - full_text(+Boolean)
%       Whether to fill each item's `content` with the article at its link.
%       By default the rule full_text/1 decides.
%     - recover(+Boolean)
%       Whether to repair ill-formed XML, and JSON that is cut short.
%       Default `true`.
%     - warnings(-Strings)
%       Feed.warnings, as the other readers give theirs.
%
%   @error not_a_feed(What, Feeds) if something else comes. Feeds are the
%   URLs of the feeds that it names, if it is a page.
%   @error no_page_items(What, Feeds) instead, if page_item/2 finds no items.
%   @error bad_json(Where) if a JSON Feed is ill-formed.

feed_read(Source, Feed, Options) :-
    refuse_options(feed_read/3, [parallel], Options),
    one_feed(Source, Read, Options),
    (   option(warnings(Warnings), Options)
    ->  Warnings = Read.warnings
    ;   true
    ),
    Feed = Read.

%!  feed_item(+Source:source, -Item:dict, +Options:list) is nondet.
%
%   Item is an item of the feed at Source, in document order. Options are
%   those of feed_read/3.

feed_item(Source, Item, Options) :-
    feed_read(Source, Feed, Options),
    member(Item, Feed.items).

%!  feed_read_all(+Sources:list, -Results:list, :Options:list) is det.
%
%   Fetch Sources in parallel, and read them on every core. Results has
%   Source-ok(Feed) or Source-failed(Error) for each, in the order given: a
%   source that fails never stops the others. Options are those of
%   feed_result/4.

feed_read_all(Sources, Results, Options) :-
    findall(Source-Result, feed_result(Sources, Source, Result, Options),
            Results).

%!  feed_result(+Sources:list, -Source:source, -Result:term,
%!              :Options:list) is nondet.
%
%   The results of feed_read_all/3, each as soon as those before it are done.
%   A cut ends the other transfers. Rules run in the caller's thread. Options
%   are those of feed_read/3, url_fetch/4 and feed_filter/3, and:
%
%     - on_progress(:Goal)
%       Run call(Goal, Done, Total) whenever a source is done.
%     - subscriptions(+List)
%       Give each feed its `name` and `folders`: see feed_subscriptions/3.
%     - untitled_fields(+Keys)
%       Stands in for fields(Keys) in a feed where an item has no title.

feed_result(Sources, Source, Result, Module:Given) :-
    refuse_options(feed_result/4, [reply], Given),
    meta_options(==(on_progress), Module:Given, Options),
    read_result(Sources, Source, Result, Options).

%!  feed_channel(+Feed:dict, -Channel:term) is det.
%
%   Channel is channel(Name, Titles): the title of Feed and those of its
%   items, as strings.

feed_channel(Feed, channel(Name, Titles)) :-
    must_be(dict, Feed),
    maplist(item_title, Feed.items, Titles),
    Name = Feed.title.

item_title(Item, Title) :-
    Title = Item.title.

%!  feed_discover(+Source:source, -URLs:list, +Options:list) is det.
%
%   URLs are the feeds that the page at Source announces, or if it announces
%   none, those of its links that look like feeds; then those of its Link
%   headers. Feeds of comments come last. None of them is fetched. A Source
%   that is itself a feed gives its own URL.

feed_discover(Source, URLs, Options) :-
    discovery_input(Source, Input, InHeaders, Options),
    source_content(Input, Content, Options),
    (   Content.url \== '',
        without_options([rules], Options, Plain),
        catch(input_feed(Content, Content, _, [fields([])|Plain]), error(_, _),
              fail)
    ->  URLs = [Content.url]
    ;   html_read(Content, DOM, Options),
        page_feeds(DOM, Content.url, InPage),
        append(InPage, InHeaders, Both),
        posts_first(Both, URLs)
    ).
