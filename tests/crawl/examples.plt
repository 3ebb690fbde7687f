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
    format(atom(Relative), 'examples/~w.pl', [Name]),
    project_file(Relative, Program),
    atom_concat(Base, Start, Seed),
    swipl([Program, Seed], Run, []),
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

test(broken_links,
     Lines == ["404 /tides.html", "    on /", "    on /docs/mooring.html"]) :-
    example(broken_links, /, Lines).

test(broken_link_behind_a_redirect,
     Lines == ["404 /a", "    on /", "404 /b", "    on /"]) :-
    with_server(['/'-html("<a href=a></a><a href=b></a>"),
                 '/a'-redirect('/gone'), '/b'-redirect('/gone')], Base,
                printed(broken_links, Base, /, Lines)).

test(shop, Count-Last == 6-"Folding anchor                   43.20") :-
    example(shop, '/shop/', Lines),
    length(Lines, Count),
    last(Lines, Last).

test(find_feeds,
     Lines == ["/feeds/news.rss", "/feeds/blog.atom", "/feeds/podcast.rss"]) :-
    example(find_feeds, /, Lines).

:- end_tests(crawl_examples).
