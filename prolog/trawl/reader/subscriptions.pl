:- module(trawl_reader_subscriptions,
          [ feed_list/2,                % +File, -URLs
            feed_list/3,                % +File, -URLs, +Options
            feed_subscriptions/3,       % +File, -Subscriptions, +Options
            feed_subscribe/4,           % +File, +Source, -Outcome, +Options
            feed_unsubscribe/2,         % +File, +Source
            feed_import/4,              % +File, +Source, -URLs, +Options
            feed_export/2               % +File, +Options
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [exclude/3, include/3, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_subtract/3]).
:- use_module('../feed/names', [source_names/2, source_listing/3]).
:- use_module('../http/client', [with_client/3]).
:- use_module('../messages', [deliver_warnings/3]).
:- use_module('../options', [option_value/3]).
:- use_module('../source', [source_name/2]).
:- use_module('../url/typed', [typed_source/2, web_url/2]).
:- use_module(address, [source_key/2]).
:- use_module(edit, [add_subscriptions/3, remove_subscriptions/3]).
:- use_module(find, [find_feed/3]).
:- use_module(list, [list_subscriptions/4, subscription_urls/2]).
:- use_module(opml, [write_opml/1]).
:- use_module(record, [find_record/3]).
:- use_module(selection, [selects_feeds/1, select_feeds/3]).
:- use_module(state, [with_existing_state/3]).

/** <module> Reading and changing a list of feeds
*/

:- takes_options(feed_list/3,
                 [request, document, source, list, select, reader]).
:- takes_options(feed_subscribe/4, [request, document, source, subscribe,
                                    rules]).
:- takes_options(feed_import/4, [request, document, source, list, import]).
:- predicate_options(feed_subscriptions/3, 3, [pass_to(feed_list/3, 3)]).
:- predicate_options(feed_export/2, 2, [pass_to(feed_list/3, 3)]).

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
%   The options feed(Text) and folder(Name) choose among the feeds, as for
%   stored_item/3. Their titles are known if state(File) is given.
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
%   A feed that is chosen comes with all its entries.

feed_subscriptions(File, Subscriptions, Options) :-
    list_subscriptions(File, Listed, Warnings, Options),
    exclude(is_nameless, Listed, Named),
    source_names([subscriptions(Named)], Names),
    maplist(with_name(Names), Listed, All),
    source_name(File, Name),
    deliver_warnings(Name, Warnings, Options),
    aggregate_all(count, member(left_out(_, _), Warnings), Count),
    ( option_value(skipped, Options, Asked) -> Asked = Count ; true ),
    (   option_value(select:feed, Options, [_|_]),
        memberchk(state(_), Options),
        with_existing_state(Store, maplist(with_title(Store), All, Titled),
                            Options)
    ->  true
    ;   Titled = All
    ),
    (   selects_feeds(Options)
    ->  select_feeds(Titled, Selected, Options),
        source_names([subscriptions(Selected)], Chosen),
        include(is_chosen(Chosen), All, Subscriptions)
    ;   Subscriptions = All
    ).

is_nameless(Subscription) :-
    Subscription.name == ''.

% A feed that is in two folders need be named only once.
with_name(Names, Subscription, Named) :-
    (   is_nameless(Subscription),
        source_listing(Names, Subscription.url, Other)
    ->  Named = Subscription.put(name, Other.name)
    ;   Named = Subscription
    ).

is_chosen(Chosen, Subscription) :-
    source_listing(Chosen, Subscription.url, _).

with_title(Store, Subscription, Titled) :-
    (   source_key(Subscription.url, Key),
        find_record(Store, Key, Record)
    ->  Titled = Subscription.put(title, Record.title)
    ;   Titled = Subscription.put(title, '')
    ).

%!  feed_subscribe(+File:text, +Source:text, -Outcome:compound,
%!                 +Options:list) is det.
%
%   Add a feed to the feeds.txt File, which is made if need be. Source is the
%   feed, a page that names it, or one in which page_item/2 finds items.
%   Outcome is added(URL), or listed(URL) if File had it. File is replaced
%   atomically, and its other lines stay as they are. Options
%   are those of feed_read/3, and:
%
%     - name(+Name)
%       The name to write after the URL, in place of the feed's title.
%     - folder(+Names)
%       The folder to put it in, from the outermost in.
%     - force(true)
%       Take a URL for a feed without fetching it.
%     - others(-URLs)
%       The other feeds that the page names.
%
%   @error as feed_read/3, if no feed is found.

feed_subscribe(File, Typed, Outcome, Options) :-
    typed_source(Typed, Source),
    (   option_value(subscribe:force, Options, true),
        web_url(Source, URL)
    ->  Title-Others = ""-[]
    ;   with_client([text_only(true)|Options], Shared,
                    find_feed(Source, Found, Shared)),
        found{url: URL, title: Title, others: Others} :< Found
    ),
    ( option_value(others, Options, Asked) -> Asked = Others ; true ),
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
%   Add the feeds of another list, such as OPML or newsboat's `urls`, to the
%   feeds.txt File, with their names and folders. URLs are those that File did
%   not have. Options are as for feed_list/3, and listed(-URLs) for the others.

feed_import(File, Source, URLs, Options) :-
    feed_subscriptions(Source, Subscriptions, [importing|Options]),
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
