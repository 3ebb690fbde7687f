/*  page_read/3, page_json/2 and trawl scrape.
*/
:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl)).
:- use_module(library(trawl/messages)).
:- use_module(library(trawl/page/header_links)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).

scrape(Rules, Arguments, Folder, Run) :-
    atom_concat(Folder, '/rules.pl', File),
    write_file(File, Rules),
    atom_concat(Folder, '/saved.html', Saved),
    write_file(Saved, "<title>Café</title><a href=next>Next</a>"),
    trawl([scrape, '--rules', 'rules.pl'|Arguments], Run,
          [cwd(Folder), input("<title>Piped</title>")]).

:- begin_tests(page_read).

test(as_a_crawl_gives_it,
     [forall(member(Target, ['/moved', '/none'])), Read == Crawled]) :-
    with_server([ '/moved'-redirect(a),
                  '/a'-headers(['Link'-'<b>; rel=next', 'X-Robots-Tag'-none],
                               html("<title>é</title><a href=c>C</a>"))
                ], Base,
                ( server_url(Base, Target, URL),
                  page_read(URL, Read, []),
                  once(crawl(URL, Crawled, []))
                )).

test(any_source,
     [ forall(( Bytes = "<meta charset=latin1><title>\xE9\</title>",
                gzip_bytes(Bytes, Packed),
                member(Source, [ bytes(Bytes), bytes(Packed),
                                 string("<meta charset=latin1><title>é</title>")
                               ])
              )),
       Title-Text == "é"-"é"
     ]) :-
    page_read(Source, Page, []),
    get_dict(title, Page, Title),
    page_dom(Page, DOM),
    once(dom_text(DOM, "title", Text)).

test(the_type_of_a_saved_page,
     Types == ['text/html', 'application/json', 'application/xml']) :-
    findall(Type, ( member(Text, ["<p>", " [1]", "<?xml version='1.0'?><A/>"]),
                    page_read(string(Text), Page, []),
                    get_dict(type, Page, Type)
                  ),
            Types).

test(json, Name == "😀") :-
    page_read(bytes("\xEF\\xBB\\xBF\{\"a\": [\"\\ud83d\\ude00\"]}"), Page, []),
    page_json(Page, JSON),
    get_dict(a, JSON, [Name]).

test(what_is_not_json,
     Text == "http://a.test/: its JSON is ill-formed in line 1") :-
    page_read(string("<p>"), Page, [base_url('http://a.test')]),
    catch(page_json(Page, _), Error, message_text(Error, Text)).

test(link_headers, Links == [ link('http://a.test/a,b', link, [next, last], ""),
                              link('http://a.test/c', link, [], ""),
                              link('http://b.test/', link, [prev], "")
                            ]) :-
    header_links([ link-'<a,b>;title="x, \\"; <y>" ; REL = "Next last",<c>, no',
                   link-'<http://me:pw@b.test>; rel=prev; rel=up', other-'<d>'
                 ], 'http://a.test/', Links).

test(the_toplevel_shows_a_few_lines) :-
    length(Anchors, 2000),
    maplist(=("<a href=x>y</a>"), Anchors),
    atomics_to_string(Anchors, HTML),
    with_server([_-html(HTML)], Base,
      ( format(string(Queries),
               "use_module(library(trawl)).~npage_read(~q, P, []).~n\c
                url_fetch([~q], _, R, []).~n", [Base, Base]),
        swipl(['-q'], run(_, Output, Errors), [input(Queries)])
      )),
    string_concat(Output, Errors, Shown),
    assertion(( string_length(Shown, Length), Length < 800 )),
    assertion(contains(Shown, "links:<2,000 links>")),
    assertion(contains(Shown, "ok(response{body:<30,000 bytes>")).

:- end_tests(page_read).

:- begin_tests(scrape_command).

test(every_kind_of_source,
     Run == run(0, "title\nCafé\nPiped\nWeb\nWeb\nWeb\n", "")) :-
    with_server([(/)-redirect(a), '/a'-html("<title>Web</title>")], Base,
      with_folder(Folder,
        ( forall(member(Name, ['a.warc.gz', unnamed]),
                 trawl([crawl, Base, '--warc', Name], _, [cwd(Folder)])),
          scrape("scrape(P, _{title: P.title}).",
                 [ 'saved.html', -, Base, 'a.warc.gz', unnamed, '--format', csv
                 ], Folder, Run)
        ))).

test(base_url, Run == run(0, "\"http://a.test/b/next\"\n", "")) :-
    with_folder(Folder,
                scrape("scrape(P, U) :- P.links = [link(U, _, _, _)].",
                       [ 'saved.html', '--base-url', 'http://a.test/b/',
                         '--format', json
                       ], Folder, Run)).

test(a_failure_stops_nothing, Status-Output == 1-"404\n200\n") :-
    with_server([], Base,
      with_folder(Folder,
                  scrape("scrape(P, _) :- P.title == \"Piped\", throw(oops).
                          scrape(P, P.status).",
                         ['none.html', -, Base, 'saved.html'], Folder,
                         run(Status, Output, Errors)))),
    lines(Errors, [Missing, Thrown, NotFound]),
    assertion(contains(Missing, "none.html: No such file")),
    assertion(contains(Thrown, "standard input: the rule scrape/2 threw oops")),
    assertion(contains(NotFound, "404")).

test(it_explains,
     Errors == "trawl: scrape/2 gave no record: rules.pl:1: \c
                \"Café\"==x failed on the only page\n") :-
    with_folder(Folder, scrape("scrape(P, 1) :- P.title == x.", ['saved.html'],
                               Folder, run(0, "", Errors))).

test(it_needs_the_rule, Status == 2) :-
    with_folder(Folder, scrape("follow(_, _).", ['saved.html'], Folder,
                               run(Status, _, Errors))),
    assertion(contains(Errors, "scrape/2")).

:- end_tests(scrape_command).
