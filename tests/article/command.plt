:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(http/json)).
:- use_module(library(trawl)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).
:- use_module(pages).

page(HTML) :-
    quay_page("<title>Ferry &lt;1&gt;</title>\c
               <meta name=date content=2024-03-05>\c
               <meta name=author content='Zoë Lee'>",
              "<div>STORY<p>See the <a href=times>new times</a> here.</div>",
              HTML).

printed(Format, Lines) :-
    page(HTML),
    trawl([article, -, '--base-url', 'https://quay.test/', '--format', Format],
          Run, [input(HTML)]),
    assertion(Run = run(0, _, "")),
    Run = run(_, Output, _),
    split_string(Output, "\n", "", Lines).

routes(['/old'-redirect('/town/ferry'), '/town/ferry'-html(HTML),
        '/menu'-html("<a href=/old>Ferry</a>")
       ]) :-
    page(HTML).

:- begin_tests(article_command).

test(text, Lines = ["Ferry <1>", "", First, _, _, Last, ""]) :-
    prose(1, First),
    Last = "See the new times here.",
    printed(text, Lines).

test(markdown, Lines = ["# Ferry \\<1>", "", "Zoë Lee, 2024-03-05", "", First,
                        "", _, "", _, "", Last, ""]) :-
    prose(1, First),
    Last = "See the [new times](https://quay.test/times) here.",
    printed(markdown, Lines).

test(html, Texts == ["Ferry <1>", "Ferry <1>", "new times"]) :-
    printed(html, Lines),
    atomics_to_string(Lines, HTML),
    html_read(string(HTML), DOM, []),
    findall(Text, dom_text(DOM, "title, article h1, article a", Text), Texts).

test(json, Published-Name == "2024-03-05T00:00:00Z"-"Zoë Lee") :-
    printed(json, [Line, ""]),
    atom_json_dict(Line, JSON, []),
    _{published: Published, authors: [Author]} :< JSON,
    get_dict(name, Author, Name).

test(prolog, Article == Expected) :-
    printed(prolog, [Line, ""]),
    term_string(Article, Line),
    page(HTML),
    article_read(string(HTML), Expected, [base_url('https://quay.test/')]).

test(several_sources, Status-Count == 1-2) :-
    routes(Routes),
    with_server(Routes, Base,
                ( maplist(server_url(Base), ['/old', '/gone', '/menu', '/old'],
                          URLs),
                  trawl([article|URLs], run(Status, Output, Errors))
                )),
    aggregate_all(count, sub_string(Output, _, _, _, "Ferry <1>"), Count),
    lines(Errors, [Gone, Menu]),
    assertion(contains(Gone, "404")),
    assertion(contains(Menu, "/menu: no article")).

test(archive, [forall(member(Name, ['a.warc.gz', 'a.warc', 'a.data'])),
               URLs == [Final]]) :-
    routes(Routes),
    with_folder(Folder,
                ( directory_file_path(Folder, Name, File),
                  with_server(Routes, Base,
                              ( server_url(Base, '/menu', Seed),
                                trawl([crawl, Seed, '--warc', File], _)
                              )),
                  trawl([article, File, '--format', prolog], run(0, Output, ""))
                )),
    server_url(Base, '/town/ferry', Final),
    lines(Output, Lines),
    maplist(term_string, Articles, Lines),
    maplist(get_dict(url), Articles, URLs).

test(bad_base_url, Status == 2) :-
    trawl([article, -, '--base-url', nowhere], run(Status, "", _)).

test(tree_as_markdown, Output == "- a\n- b\n") :-
    trawl([tree, -, '--format', markdown, '--select', ul], run(0, Output, ""),
          [input("<p>c<ul><li>a<li>b</ul>")]).

test(response, URL == Final) :-
    routes(Routes),
    with_server(Routes, Base,
                ( server_url(Base, '/old', Old),
                  server_url(Base, '/town/ferry', Final),
                  once(url_fetch([Old], _, ok(Response), []))
                )),
    page_article(Response, Article),
    _{url: URL, title: "Ferry <1>"} :< Article.

test(crawled_page, Titles == ["Ferry <1>"]) :-
    routes(Routes),
    with_server(Routes, Base,
                ( server_url(Base, '/town/ferry', Seed),
                  findall(Title,
                          ( crawl(Seed, Page, [max_depth(0)]),
                            page_article(Page, Article),
                            get_dict(title, Article, Title)
                          ),
                          Titles)
                )).

:- end_tests(article_command).
