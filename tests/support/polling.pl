:- module(test_polling,
          [ with_site/2,                % -Site, :Goal
            site_url/3,                 % +Site, +Target, -URL
            site_file/3,                % +Site, +Name, -File
            serve/2,                    % +Site, +Routes
            asked/2,                    % +Site, -Targets
            last_headers/2,             % +Site, -Headers
            rss/2,                      % +Items, -XML
            poll/3,                     % +Site, -Result, +Options
            peek/3,                     % +Site, -Titles, +Options
            news/2,                     % +Site, -Titles
            news/3,                     % +Site, -Titles, +Options
            update/2,                   % +Site, +Options
            stored/3,                   % +Site, +Options, -Titles
            site_state/2,               % +Site, -Option
            status/2,                   % +Site, -Status
            sql/3,                      % +Site, +SQL, -Rows
            list_feeds/2,               % +Site, +Targets
            site_trawl/3,               % +Site, +Arguments, -Run
            shown_titles/2              % +Output, -Titles
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(option)).
:- use_module(library(trawl/feed)).
:- use_module(library(trawl/reader)).
:- use_module(library(trawl/store)).
:- use_module(paths).
:- use_module(programs).
:- use_module(servers).

/*  A Site is a server, and a folder for feeds.txt and feeds.db. Polls ask for
    its /feed, or for the option source(URL).

    Routes are as in servers.pl, with two more replies: feed(Items), and
    tagged(ETag, Items), which answers 304 to whoever knows the tag. An item
    is a list of Element-Text and enclosure(URL, Type), or a name that is its
    id, title and link. channel(XML) among them is written as it is.
*/

:- meta_predicate with_site(-, 0).

with_site(site(Base, Folder), Goal) :-
    with_folder(Folder, with_server([], Base, Goal)).

site_url(site(Base, _), Target, URL) :-
    server_url(Base, Target, URL).

site_file(site(_, Folder), Name, File) :-
    atomic_list_concat([Folder, Name], /, File).

serve(site(Base, _), Routes) :-
    maplist(route, Routes, Plain),
    server_routes(Base, Plain).

route(Target-Reply, Target-Plain) :-
    reply(Reply, Plain).

reply(feed(Items), xml(XML)) :-
    !,
    rss(Items, XML).
reply(tagged(Tag, Items), call(by_tag(Tag, Items))) :-
    !.
reply(headers(Headers, Reply), headers(Headers, Plain)) :-
    !,
    reply(Reply, Plain).
reply(after(Seconds, Reply), after(Seconds, Plain)) :-
    !,
    reply(Reply, Plain).
reply(Reply, Reply).

by_tag(Tag, Items, Request, Reply) :-
    format(atom(ETag), '"~w"', [Tag]),
    (   memberchk(if_none_match-ETag, Request.headers)
    ->  Reply = status(304)
    ;   reply(headers(['ETag'-ETag], feed(Items)), Reply)
    ).

asked(site(Base, _), Targets) :-
    server_targets(Base, Targets).

last_headers(site(Base, _), Headers) :-
    server_requests(Base, Requests),
    last(Requests, Request),
    Headers = Request.headers.

rss(Items, XML) :-
    with_output_to(string(XML),
                   ( write('<rss version="2.0"><channel><title>Desk</title>'),
                     maplist(write_item, Items),
                     write('</channel></rss>')
                   )).

write_item(channel(XML)) :-
    !,
    write(XML).
write_item(Name) :-
    atomic(Name),
    !,
    atom_concat('http://a.test/', Name, Link),
    write_item([guid-Link, title-Name, link-Link]).
write_item(Elements) :-
    write('<item>'),
    maplist(write_element, Elements),
    write('</item>').

write_element(enclosure(URL, Type)) :-
    format('<enclosure url="~w" type="~w"/>', [URL, Type]).
write_element(Name-Text) :-
    format('<~w>~w</~w>', [Name, Text, Name]).

site_state(Site, state(File)) :-
    site_file(Site, 'feeds.db', File).

poll(Site, Result, Options) :-
    site_url(Site, '/feed', Usual),
    option(source(Source), Options, Usual),
    site_state(Site, State),
    feed_poll([Source], [Source-Result], [State, retries(0)|Options]).

%   The titles of the unseen items: peek/3 leaves them so, and news/3 does not.

peek(Site, Titles, Options) :-
    unseen(Site, _, Titles, Options).

news(Site, Titles) :-
    news(Site, Titles, []).

news(Site, Titles, Options) :-
    unseen(Site, Feed, Titles, Options),
    site_state(Site, State),
    feed_mark_seen(Feed, Feed.items, [State]).

unseen(Site, Feed, Titles, Options) :-
    poll(Site, Result, Options),
    ( Result = failed(Error) -> throw(Error) ; Result = ok(Feed) ),
    feed_channel(Feed, channel(_, Strings)),
    maplist(atom_string, Found, Strings),
    Titles = Found.

update(Site, Options) :-
    site_url(Site, '/feed', Usual),
    option(source(Source), Options, Usual),
    site_state(Site, State),
    feed_update([Source], [State, retries(0)|Options]).

stored(Site, Options, Titles) :-
    site_state(Site, State),
    findall(Title,
            ( stored_item(_, Item, [State|Options]),
              get_dict(title, Item, String),
              atom_string(Title, String)
            ),
            Titles).

status(Site, Status) :-
    site_url(Site, '/feed', URL),
    site_state(Site, State),
    feed_status([URL], [Status], [State]).

sql(Site, SQL, Rows) :-
    site_state(Site, state(File)),
    with_store(File, format("feed state", 0x74726664, 2, []), Store,
               store_rows(Store, SQL, [], Rows), []).

list_feeds(Site, Targets) :-
    maplist(site_url(Site), Targets, URLs),
    atomic_list_concat(URLs, '\n', Text),
    site_file(Site, 'feeds.txt', File),
    write_file(File, Text).

site_trawl(site(_, Folder), Arguments, Run) :-
    trawl(Arguments, Run, [cwd(Folder)]).

shown_titles(Output, Titles) :-
    lines(Output, Lines),
    findall(Title, ( member(Line, Lines), atom_concat('\t', Title, Line) ),
            Titles).
