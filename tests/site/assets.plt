:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl)).
:- use_module(support(crawls)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).

png(reply(200, ['Content-Type'-'image/png'], "\x89\PNG\x0\")).

%   Names is what a page that is Reply links to through its styles.

style_links(Reply, Names) :-
    with_server(['/'-Reply], Base,
                once(crawl(Base, Page, [assets(true), max_pages(1)]))),
    atom_concat(Base, /, Root),
    findall(Name, ( member(link(URL, style, _, _), Page.links),
                    atom_concat(Root, Name, URL)
                  ),
            Names).

css("a{b:url(a)} c{d:URL( b ),url('c'),url( \"d\" )}", [a, b, c, d]).
css("@import 'a'; @IMPORT/**/url(b) print; @import\"c\";", [a, b, c]).
css("/* url(a) */ b{content:'url(b)'; c:'d'; e:my-url(f) #url(g)}", []).
css("a{b:url(); c:url(''); d:url(#e); f:url(data:,g); h:url(' DATA:,i')}", []).
css("a{b:url(c\\)d); e:\\75rl(\\e9 f); g:url('h\\\ni')}",
    ['c)d', '%C3%A9f', hi]).
css("a{b:url(c d); e:url(f'g); h:url(i)}", [i]).
css("a{b:url('c\n); d:url(e)}", [e]).
css("a{b:image-set('c' 1x, url(d) 2x, 'e' type('f/g')); h:'i'}", [c, d, e]).
css("@namespace a url(b); @supports (c:url(d)){e{f:url(g)}}", [g]).
css("@font-face{src:url(a?#b) format('c'), src('d')}", ['a?#b', d]).
css("@import layer 'a'; b{c:url(d", [d]).

:- begin_tests(assets).

test(style_sheet, [forall(css(CSS, Expected)), Names == Expected]) :-
    style_links(typed('text/css', CSS), Names).

test(style_element, [forall(css(CSS, Expected)), Names == Expected]) :-
    atomics_to_string(["<style>", CSS, "</style>"], HTML),
    style_links(html(HTML), Names).

test(styles_of_a_page, Names == ['d/a&b', 'd/c&amp;d', 'd/e', 'd/g']) :-
    style_links(html("<p style='a:url(&quot;a&amp;b&quot;)'>url(x)
                      <style>a{b:url(c&amp;d)}</style><!--<p style=a:url(x)>-->
                      <svg><style>a{b:<![CDATA[url(e]]>)}</style><style/>url(x)
                      </svg><base href=d/><style>a{b:url(g)}"),
                Names).

test(charset_of_a_sheet, Names == ['%C3%A9']) :-
    style_links(reply(200, ['Content-Type'-'text/css'],
                      "@charset \"iso-8859-1\"; a{b:url(\xE9\)}"),
                Names).

test(only_on_request, Targets-Links == ['/']-[]) :-
    Routes = ['/'-html("<p style=a:url(b)>")],
    asked(Routes, [], Targets),
    with_server(Routes, Base, pages(Base, [], [Page])),
    Links = Page.links.

test(all_kinds, [ forall(member(Options, [[], [links(false), body(false)]])),
                  Targets == [ '/', '/1x.png', '/2x.png', '/a.js', '/a.pdf',
                               '/a.png', '/a.xml', '/css/a.css', '/css/b.css',
                               '/css/font', '/icon', '/inline', '/poster'
                             ]
                ]) :-
    asked([ '/'-html("<link rel=stylesheet href=css/a.css><script src=a.js>
                      </script><link rel='shortcut icon' href=icon>
                      <link rel=search href=a.xml>
                      <link rel=canonical href=no><a href=a.pdf></a>
                      <img src=a.png srcset='1x.png, 2x.png 2x'><a href=a.png>
                      <video poster=poster style=a:url(inline)>"),
            '/css/a.css'-typed('text/css', "@import 'b.css';"),
            '/css/b.css'-typed('text/css', "@import 'a.css'; a{b:url(font)}")
          ],
          [assets(true)|Options], Targets).

test(extensions_in_capitals, Targets == ['/', '/A.XML', '/B.CSS']) :-
    asked(['/'-html("<link rel=search href=A.XML><link href=B.CSS>")],
          [assets(true)], Targets).

test(buttons_and_svg, Targets == ['/', '/a', '/b', '/c', '/d', '/e']) :-
    asked(['/'-html("<input type=IMAGE src=a><input src=no><use href=no>
                     <svg><image href=b xlink:href=no /><use xlink:href=c#i />
                     <use href=d /><script href=e /><g href=no /></svg>
                     <math><image href=no /></math>")],
          [assets(true)], Targets).

test(within_the_policy,
     Targets-Reasons-Away == ['/']-[robots, scope, unwanted]-[]) :-
    with_rules("skip(_, link(_, script, _, _), unwanted).", Rules),
    with_server([], Other,
      ( format(string(HTML), "<img src=~w/a><img src=b><script src=c>",
               [Other]),
        asked([ '/'-html(HTML),
                '/robots.txt'-text("User-agent: *\nDisallow: /b")
              ],
              [assets(true), Rules], Targets, Skips),
        server_targets(Other, Away)
      )),
    pairs_values(Skips, All),
    msort(All, Reasons).

test(parts_come_with_their_page,
     [ forall(member(Head-Limit, [ ""-max_depth(0),
                                   "<meta name=robots content=nofollow>"-none,
                                   ""-follow
                                 ])),
       Targets == ['/', '/a.css', '/b.png', '/c.png']
     ]) :-
    ( Limit == follow -> with_rules("follow(_, _) :- fail.", Option)
    ; Option = Limit
    ),
    string_concat(Head, "<link rel=stylesheet href=a.css><a href=x.pdf>", HTML),
    asked([ '/'-html(HTML), '/a.css'-typed('text/css', "a{b:url(b.png)}"),
            '/b.png'-redirect('/c.png')
          ],
          [assets(true), Option], Targets).

test(bodies_are_read_and_kept, Live-Replayed == Bytes-Bytes) :-
    png(PNG),
    arg(3, PNG, Bytes),
    with_folder(Folder,
      ( directory_file_path(Folder, 'a.warc', File),
        with_server(['/'-html("<img src=a.png>"), '/a.png'-PNG], Base,
                    pages(Base, [assets(true), warc(File)], [_, First])),
        pages(Base, [assets(true), replay(File)], [_, Second])
      )),
    Live = First.body,
    Replayed = Second.body.

test(flag) :-
    png(PNG),
    with_server(['/'-html("<img src=a.png>"), '/a.png'-PNG], Base,
                trawl([crawl, Base, '--assets'], run(0, Output, _))),
    contains(Output, "/a.png").

:- end_tests(assets).
