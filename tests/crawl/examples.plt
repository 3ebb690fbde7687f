:- use_module(library(plunit)).
:- use_module(support(nginx)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).

%   Lines is what an example prints for the sample site, less the site's URL.

example(Name, Start, Lines) :-
    project_file('examples/site', Site),
    with_nginx(Site, Base, printed(Name, Base, Start, Lines)).

printed(Name, Base, Start, Lines) :-
    atom_concat(Base, Start, Seed),
    output(Name, Base, [Seed], Lines).

output(Name, Base, Arguments, Lines) :-
    format(atom(Relative), 'examples/~w.pl', [Name]),
    project_file(Relative, Program),
    swipl([Program|Arguments], Run, []),
    assertion(Run = run(0, _, "")),
    arg(2, Run, Output),
    atomic_list_concat(Parts, Base, Output),
    atomics_to_string(Parts, Local),
    lines(Local, Lines).

:- begin_tests(crawl_examples).

test(spider) :-
    example(spider, /, Lines),
    assertion(Lines = ["/", "  -> /", "  -> /shop/"|_]),
    assertion(memberchk("            /shop/page-3.html", Lines)).

test(orphans, Lines == ["/offers.html"]) :-
    example(orphans, /, Lines).

test(shortest_path,
     Lines == ["/about.html", "/shop/", "/shop/page-2.html"]) :-
    project_file('examples/site', Site),
    with_nginx(Site, Base,
               ( maplist(server_url(Base), ['/about.html', '/shop/page-2.html'],
                         Ends),
                 output(shortest_path, Base, Ends, Lines)
               )).

test(changes, Days == [["new /", "new /a", "new /b"],
                       ["changed /", "gone /b", "new /c"], []]) :-
    with_folder(Folder, with_server([], Base,
      ( directory_file_path(Folder, 'site.warc.gz', File),
        findall(Sorted,
                ( member(Page, [ "<a href=a></a><a href=b></a>",
                                 "<a href=a></a><a href=c></a>",
                                 "<a href=a></a><a href=c></a>"
                               ]),
                  server_routes(Base, ['/'-html(Page), _-html("")]),
                  output(changes, Base, [Base, File], Lines),
                  msort(Lines, Sorted)
                ),
                Days)
      ))).

test(changes_after_a_bad_day, Lines == []) :-
    with_folder(Folder, with_server([], Base,
      ( directory_file_path(Folder, 'site.warc.gz', File),
        findall(Said,
                ( member(Home, [html("<a href=a>"), status(403),
                                html("<a href=a>")]),
                  server_routes(Base, ['/'-Home, _-html("")]),
                  output(changes, Base, [Base, File], Said)
                ),
                [_, _, Lines])
      ))).

test(shop, Count-Last == 6-"Folding anchor                   43.20") :-
    example(shop, '/shop/', Lines),
    length(Lines, Count),
    last(Lines, Last).

test(find_feeds,
     Lines == ["/feeds/news.rss", "/feeds/blog.atom", "/feeds/podcast.rss"]) :-
    example(find_feeds, /, Lines).

:- end_tests(crawl_examples).
