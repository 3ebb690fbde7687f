:- use_module(library(plunit)).
:- use_module(library(trawl), except([site_url/3])).
:- use_module(support(paths)).
:- use_module(support(polling)).
:- use_module(support(programs)).
:- use_module(support(servers)).
:- use_module('../article/pages').

teased:full_text(Feed) :- get_dict(title, Feed, "Desk").
teased:hide(_, Item) :- get_dict(title, Item, "b").

fussy:full_text(_).
fussy:hide(_, Item) :- item_text(Item, Text), contains(Text, "two dogs").

other:full_text(Feed) :- get_dict(title, Feed, "Another").

broken:full_text(_) :- throw(oops).

article(html(HTML)) :-
    quay_page("<title>Ferry</title>",
              "<article><h1>Ferry</h1>STORY<img src=boat.jpg onload=x()>\c
               </article>", HTML).

teaser(Name, [guid-Name, title-Name, link-Link, description-'A teaser']) :-
    atom_concat(/, Name, Link).

%   /feed lists Names, whose links are articles unless Routes say otherwise.

serve_feed(Site, Names, Routes) :-
    maplist(teaser, Names, Items),
    article(Article),
    append(Routes, ['/feed'-feed(Items), _-Article], All),
    serve(Site, All).

read_site(Site, Feed, Options) :-
    site_url(Site, '/feed', URL),
    feed_read(URL, Feed, [retries(0)|Options]).

read_all(Site, Targets, Feeds, Options) :-
    maplist(site_url(Site), Targets, URLs),
    feed_read_all(URLs, Results, [retries(0)|Options]),
    findall(Feed, member(_-ok(Feed), Results), Feeds).

%   The titles of the items that have the story.

full(Feed, Titles) :-
    findall(Title,
            ( member(Item, Feed.items),
              get_dict(content, Item, Content),
              contains(Content, "two dogs"),
              get_dict(title, Item, String),
              atom_string(Title, String)
            ),
            Titles).

links_asked(Site, Links) :-
    asked(Site, Targets),
    exclude([Target]>>sub_atom(Target, 0, _, _, '/feed'), Targets, Found),
    msort(Found, Links).

header_sent(Base, Target, Name) :-
    server_requests(Base, Requests),
    member(Request, Requests),
    _{target: Target, headers: Headers} :< Request,
    memberchk(Name-_, Headers),
    !.

:- begin_tests(full_text).

test(content_is_the_safe_article, Summary == "A teaser") :-
    with_site(Site, ( serve_feed(Site, [a], []),
                      read_site(Site, Feed, [full_text(true)]),
                      site_url(Site, '/boat.jpg', Picture)
                    )),
    _{items: [Item], warnings: []} :< Feed,
    _{summary: Summary, content: Content} :< Item,
    forall(member(Part, ["two dogs", Picture]), contains(Content, Part)),
    forall(member(Part, ["onload", "Sport"]), \+ contains(Content, Part)).

test(who_asks, [ forall(member(Options-Expected,
                               [ []-[], [rules(other)]-[],
                                 [rules(teased)]-['/a'],
                                 [rules(teased), full_text(false)]-[],
                                 [rules(other), full_text(true)]-['/a', '/b']
                               ])),
                 Links == Expected
               ]) :-
    with_site(Site, ( serve_feed(Site, [a, b], []),
                      read_site(Site, _, Options),
                      links_asked(Site, Links)
                    )).

test(a_teaser_stays, [ forall(member(Reply-Cause,
                                     [ status(404)-"404",
                                       html("<a href=/>Home</a>")-"no article",
                                       typed('audio/mpeg', "ID3\0\")-"/b: ",
                                       raw([])-"/b: "
                                     ])),
                       Full-Text == [a]-"b\nA teaser"
                     ]) :-
    with_site(Site, ( serve_feed(Site, [a, b], ['/b'-Reply]),
                      read_all(Site, ['/feed'], [Feed], [full_text(true)])
                    )),
    full(Feed, Full),
    _{items: [_, Item], warnings: [Warning]} :< Feed,
    item_text(Item, Text),
    contains(Warning, Cause).

test(a_feed_that_says_more_is_believed, Full == []) :-
    format(atom(Long), '~`xt~1000|', []),
    article(Article),
    with_site(Site,
              ( serve(Site, [ '/feed'-feed([[link-'/a', description-Long]]),
                              _-Article
                            ]),
                read_site(Site, Feed, [full_text(true)])
              )),
    full(Feed, Full).

test(a_shared_link, Links-Full == ['/a', '/b']-[[a, b], [c]]) :-
    with_site(Site,
              ( serve_feed(Site, [a, b],
                           ['/feed2'-feed([[title-c, link-'/a#top']])]),
                read_all(Site, ['/feed', '/feed2'], Feeds, [full_text(true)]),
                links_asked(Site, Links)
              )),
    maplist(full, Feeds, Full).

test(filters, [ forall(member(Options-Expected,
                              [ [limit(1)]-(['/a']-[a]),
                                [rules(teased), limit(2)]-(['/a', '/c']-[a, c]),
                                [match(dog), limit(1)]-(['/a', '/b', '/c']-[a]),
                                [rules(fussy), limit(1)]-(['/a']-[])
                              ])),
                Links-Full == Expected
              ]) :-
    with_site(Site,
              ( serve_feed(Site, [a, b, c], []),
                read_all(Site, ['/feed'], [Feed], [full_text(true)|Options]),
                links_asked(Site, Links)
              )),
    full(Feed, Full).

test(few_fields, Keys == [content, title]) :-
    with_site(Site, ( serve_feed(Site, [a], []),
                      read_all(Site, ['/feed'], [Feed],
                               [full_text(true), fields([title, content])])
                    )),
    full(Feed, [a]),
    get_dict(items, Feed, [Item]),
    dict_pairs(Item, _, Pairs),
    pairs_keys(Pairs, Keys).

test(a_rule_that_throws, Formal == rule_error(full_text/1, oops)) :-
    with_site(Site, ( serve_feed(Site, [a], []),
                      poll(Site, failed(error(Formal, _)), [rules(broken)])
                    )).

% With one at a time, no request can start before the last is answered.
test(the_hosts_limit) :-
    article(Article),
    with_site(Site,
              ( Site = site(Base, _),
                teaser(a, A), teaser(b, B), teaser(c, C),
                serve(Site, [ '/feed'-feed([A, B]),
                              '/feed2'-after(0.1, feed([C])),
                              _-after(0.1, Article)
                            ]),
                read_all(Site, ['/feed', '/feed2'], [_, _],
                         [full_text(true), host_concurrency(1)]),
                server_requests(Base, [_|Requests])
              )),
    maplist(get_dict(time), Requests, [T1, T2, T3, T4]),
    forall(member(From-To, [T1-T2, T2-T3, T3-T4]), To - From > 0.09).

test(credentials_stay_with_the_feed, Sent == [true, true, false]) :-
    article(Article),
    with_server([_-Article], Other,
        with_site(Site,
            ( Site = site(Base, _),
              teaser(a, A),
              serve(Site, [ '/feed'-headers(['Set-Cookie'-'id=1'],
                                            feed([A, [link-Other]])),
                            _-Article
                          ]),
              read_site(Site, _, [ full_text(true),
                                   authorization(basic(me, secret))
                                 ]),
              server_targets(Other, [_]),
              findall(Is, ( member(At-Name, [ Base-cookie, Base-authorization,
                                              Other-authorization
                                            ]),
                            ( At == Base -> Target = '/a' ; Target = (/) ),
                            (   header_sent(At, Target, Name)
                            ->  Is = true
                            ;   Is = false
                            )
                          ),
                      Sent)
            ))).

test(a_saved_feed_sends_no_credentials, Full == [a]) :-
    article(Article),
    with_server([_-Article], Base,
                ( rss([[title-a, link-Base]], XML),
                  feed_read(string(XML), Feed,
                            [full_text(true), authorization(basic(me, pw))]),
                  \+ header_sent(Base, _, authorization)
                )),
    full(Feed, Full).

% A proxy on loopback plays the public host.
test(a_public_feed_reaches_no_private_address, Targets == [Public]) :-
    Public = 'http://a.test/feed',
    with_server([], Proxy,
                ( rss([[title-a, link-Proxy]], XML),
                  server_routes(Proxy, [_-xml(XML)]),
                  feed_read(Public, Feed, [full_text(true), proxy(Proxy)]),
                  server_targets(Proxy, Targets)
                )),
    get_dict(warnings, Feed, [Warning]),
    contains(Warning, "private").

test(recorded_and_replayed, Links-Full == ['/a']-[a]) :-
    with_site(Site,
              ( serve_feed(Site, [a], []),
                site_file(Site, 'all.warc.gz', File),
                read_all(Site, ['/feed'], _, [full_text(true), warc(File)]),
                read_site(Site, Feed, [full_text(true), replay(File)]),
                links_asked(Site, Links)
              )),
    full(Feed, Full).

:- end_tests(full_text).

:- begin_tests(stored_full_text).

test(fetched_once_and_searchable, Links-Found == ['/a', '/b', '/c']-[c, a]) :-
    with_site(Site,
              ( serve_feed(Site, [a, b], ['/b'-status(404)]),
                poll(Site, ok(_), [full_text(true)]),
                serve_feed(Site, [c, a, b], []),
                update(Site, [full_text(true)]),
                poll(Site, ok(Feed), [full_text(true)]),
                links_asked(Site, Links),
                stored(Site, [search(dogs)], Found)
              )),
    full(Feed, [c, a]).

test(an_edit_keeps_it, Links-Found-News == ['/a']-[later]-[]) :-
    with_site(Site,
              ( serve_feed(Site, [a], []),
                news(Site, [a], [full_text(true)]),
                serve(Site, ['/feed'-feed([[ guid-a, title-later, link-'/a',
                                             description-'Another teaser'
                                           ]])]),
                news(Site, News, [full_text(true)]),
                links_asked(Site, Links),
                stored(Site, [search("dogs another")], Found)
              )).

test(an_item_with_little_but_its_text_is_seen, News-Stored == []-['']) :-
    article(Article),
    with_site(Site,
              ( serve(Site, [ '/feed'-feed([[link-'/a', description-'Hello']]),
                              _-Article
                            ]),
                news(Site, [_], [full_text(true)]),
                news(Site, News, [full_text(true)]),
                stored(Site, [], Stored)
              )).

test(what_is_left_out_waits, First-Second == ['/a']-['/a', '/b']) :-
    with_site(Site,
              ( serve_feed(Site, [a, b, c], []),
                news(Site, [a], [full_text(true), limit(1)]),
                links_asked(Site, First),
                poll(Site, ok(Feed), [full_text(true), limit(1)]),
                links_asked(Site, Second)
              )),
    full(Feed, [b]).

test(nor_what_is_seen_or_hidden, Links == ['/c']) :-
    with_site(Site,
              ( serve_feed(Site, [a], []),
                news(Site, [a]),
                serve_feed(Site, [c, b, a], []),
                update(Site, [rules(teased)]),
                links_asked(Site, Links)
              )).

test(commands, Links == ['/a', '/b']) :-
    with_site(Site,
              ( serve_feed(Site, [a, b], ['/b'-status(404)]),
                list_feeds(Site, ['/feed']),
                site_trawl(Site, [update, '--full-text'], run(0, "", Warning)),
                site_trawl(Site, [update, '--full-text'], run(0, "", "")),
                site_trawl(Site, [new, '--full-text', '--format', html],
                           run(0, Page, "")),
                site_trawl(Site, [new, '--full-text'], run(0, "", "")),
                links_asked(Site, Links)
              )),
    lines(Warning, [_]),
    contains(Warning, "no full text"),
    contains(Page, "two dogs").

:- end_tests(stored_full_text).
