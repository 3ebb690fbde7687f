:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl), except([site_url/3])).
:- use_module(support(paths)).
:- use_module(support(polling)).
:- use_module(support(programs)).
:- use_module(support(servers)).

listing:page_item(Page, _{title: Anchor, link: Link}) :-
    thread_self(main),
    page_dom(Page, DOM),
    dom_select(DOM, "li a", Anchor),
    Anchor = element(_, [href=Link], _).

:- dynamic given:page_item/2.

listing(Names, html(HTML)) :-
    findall(Entry,
            ( member(Name, Names),
              format(string(Entry), "<li><a href=~w>~w</a>", [Name, Name])
            ),
            Entries),
    atomics_to_string(["<!DOCTYPE html><title>Notices</title><ul>"|Entries],
                      HTML).

serve_page(Site, Names) :-
    listing(Names, Reply),
    serve(Site, ['/feed'-Reply]).

%   The feed of a rule that gives Answers.

given_feed(Answers, Feed) :-
    retractall(given:page_item(_, _)),
    forall(member(Answer, Answers), assertz(given:page_item(_, Answer))),
    feed_read(string("<html><base href=/town/><title>Café</title>"), Feed,
              [rules(given), base_url('https://quay.test/list')]).

reads(title, '  a\n <b>', "a <b>").
reads(title, 12, "12").
reads(title, element(h2, [], [a, element(b, [], [b])]), "ab").
reads(id, 7, '7').
reads(link, "a b", 'https://quay.test/town/a%20b').
reads(link, 'javascript:go()', '').
reads(image, '/i.png', 'https://quay.test/i.png').
reads(published, "5 March 2024", 1709596800).
reads(published, 1709596800, 1709596800).
reads(updated, null, null).
reads(authors, "Jo Lee", [author{name: 'Jo Lee', email: '', url: ''}]).
reads(authors, [_{name: "Jo", url: jo}],
      [author{name: 'Jo', email: '', url: 'https://quay.test/town/jo'}]).
reads(categories, "Sea", ['Sea']).
reads(categories, [a, "b", a], [a, b]).
reads(content, "<a href=x onclick=go()>y</a><script>go()</script>",
      "<a href=\"https://quay.test/town/x\">y</a>").
reads(summary, [element(p, [], ['1 <b> 2'])], "<p>1 &lt;b&gt; 2</p>").
reads(enclosures, 'a.mp3', [enclosure{url: 'https://quay.test/town/a.mp3',
                                      type: '', length: null, duration: null}]).
reads(enclosures, [_{url: '/a', type: 'audio/ogg', length: 5000}],
      [enclosure{url: 'https://quay.test/a', type: 'audio/ogg', length: 5000,
                 duration: null}]).
reads(tags, sea, [sea]).
reads(extensions, [element(price, [], ["3"])], [element(price, [], ["3"])]).

refused(_{titel: a},                "the key titel, but those of an item are").
refused(title(a),                   "title(a), which is not a dict").
refused(_{title: _},                "the key title no value").
refused(_{link: f(x)},              "f(x), which cannot be an item's link").
refused(_{authors: _{nom: a}},      "cannot be an item's authors").
refused(_{title: "", link: ''},     "finds no items in an HTML page titled").

:- begin_tests(page_item).

test(the_feed, Head == html-'https://quay.test/list'-"Café"-2) :-
    given_feed([_{title: a}, _{title: b}, _{title: a}], Feed),
    _{format: Format, link: Link, title: Title, items: Items} :< Feed,
    length(Items, Count),
    Head = Format-Link-Title-Count.

test(values, [forall(reads(Key, Given, Expected)), Value == Expected]) :-
    put_dict(Key, _{title: t, link: '/far/away'}, Given, Answer),
    given_feed([Answer], Feed),
    get_dict(items, Feed, [Item]),
    get_dict(Key, Item, Value).

test(a_date_that_is_none, Warnings == ["cannot read the date \"soon\""]) :-
    given_feed([_{title: a, published: soon}], Feed),
    get_dict(warnings, Feed, Warnings).

test(refused, forall(refused(Answer, Words))) :-
    catch(( given_feed([Answer], _), fail ), Error, true),
    trawl_messages:message_text(Error, Text),
    contains(Text, Words),
    contains(Text, "https://quay.test/list").

test(a_feed_is_still_a_feed, Formats == [rss, html]) :-
    listing([a], Page),
    with_site(Site,
              ( serve(Site, ['/feed'-feed([a]), '/page'-Page]),
                maplist(site_url(Site), ['/feed', '/page'], URLs),
                feed_read_all(URLs, Results, [rules(listing), fields([link])]),
                site_url(Site, '/a', Link)
              )),
    findall(Format, ( member(_-ok(Feed), Results),
                      get_dict(format, Feed, Format)
                    ),
            Formats),
    Results = [_, _-ok(Scraped)],
    get_dict(items, Scraped, [item{link: Link}]).

test(news, [First, Second] == [[a, b], [c]]) :-
    with_site(Site, ( serve_page(Site, [a, b]),
                      news(Site, First, [rules(listing)]),
                      serve_page(Site, [c, a, b]),
                      news(Site, Second, [rules(listing)])
                    )).

% Were its ETag kept, the next poll would get a 304 and call the feed sound.
test(a_redesign, Health-Failures == failing-2) :-
    listing([], Empty),
    with_site(Site,
              ( serve_page(Site, [a]),
                update(Site, [rules(listing)]),
                serve(Site, ['/feed'-headers(['ETag'-'"2"'], Empty)]),
                update(Site, [rules(listing)]),
                poll(Site, failed(error(no_page_items(_, _), _)),
                     [rules(listing)]),
                last_headers(Site, Headers),
                status(Site, Status)
              )),
    \+ memberchk(if_none_match-_, Headers),
    _{health: Health, failures: Failures} :< Status.

test(add_falls_back_on_a_named_feed, Added == Feed) :-
    with_site(Site,
              ( serve(Site, [ '/'-html("<link rel=alternate href=/rss \c
                                        type=application/rss+xml>"),
                              '/rss'-feed([a])
                            ]),
                maplist(site_url(Site), [/, '/rss'], [Page, Feed]),
                site_file(Site, 'feeds.txt', File),
                feed_subscribe(File, Page, added(Added), [rules(listing)])
              )).

test(commands) :-
    with_site(Site,
              ( serve_page(Site, [herring]),
                site_url(Site, '/feed', URL),
                site_file(Site, 'rules.pl', File),
                write_file(File, "page_item(Page, _{title: Text, link: URL, \c
                                                    summary: Page.title}) :- \c
                                    member(link(URL,a,_,Text), Page.links)."),
                site_trawl(Site, [add, URL], run(1, _, _)),
                site_trawl(Site, [add, URL, '--rules', File], run(0, _, "")),
                site_trawl(Site, [update, '--rules', File], run(0, "", "")),
                forall(( member(Format, [text, json, prolog, csv, atom, html]),
                         Command = [read, '--format', Format]
                       ; Command = [new]
                       ),
                       ( append(Command, ['--rules', File], Arguments),
                         site_trawl(Site, Arguments, run(0, Output, "")),
                         contains(Output, "herring")
                       ))
              )).

:- end_tests(page_item).
