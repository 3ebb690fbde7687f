:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(http/json)).
:- use_module(library(trawl)).
:- use_module(support(crawls)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).
:- use_module(sites).

%   Problems has Kind-URL-On for each.

problems(Routes, Options, Problems) :-
    with_loaded(Routes, [check_links(true)|Options], Base, Site,
                findall(Kind-URL-On,
                        ( site_problem(Site, Problem),
                          _{problem: Kind, url: URL, on: On} :< Problem
                        ),
                        All)),
    without_base(Base, All, Problems).

%   The site is one page, which links to Targets on a server with Routes.

outside(Routes, Targets, Options, Problems, Requests) :-
    with_server(Routes, Other,
                ( maplist(server_url(Other), Targets, URLs),
                  problems(['/'-call(anchors(URLs))], Options, All),
                  server_requests(Other, Requests)
                )),
    without_base(Other, All, Problems).

%   What the command prints, less the site's URL.

checked(Routes, Flags, Status, Lines, Errors) :-
    with_server(Routes, Base,
                trawl([check, Base|Flags], run(Status, Output, Errors))),
    atomic_list_concat(Parts, Base, Output),
    atomics_to_string(Parts, Local),
    lines(Local, Lines).

broken([ '/'-call(anchors([a, gone, 'a#no', 'http://[', cut])),
         '/a'-call(anchors([old])), '/old'-redirect('/gone'),
         '/cut'-reply(200, ['Content-Encoding'-gzip], "not gzip")
       ]).

:- begin_tests(site_problems).

test(each_once_with_every_page,
     Problems == [status-'/~gone'-['/', '/a', '/b']]) :-
    problems([ '/'-call(anchors([a, b, '~gone', '~gone#x'])),
               '/a'-call(anchors(['%7Egone'])), '/b'-call(anchors([old])),
               '/old'-redirect('/%7egone')
             ], [], Problems).

test(parts, Problems == [ status-'/2x.png'-['/'], status-'/a.js'-['/'],
                          status-'/a.pdf'-['/'], status-'/b.png'-['/b.css'],
                          status-'/feed'-['/'], status-'/inline'-['/']
                        ]) :-
    problems([ '/'-html("<link rel=stylesheet href=a><script src=a.js></script>
                         <link rel=alternate href=feed><a href=a.pdf></a>
                         <link rel=preconnect href=hint><a href=mailto:a></a>
                         <img srcset='2x.png 2x' style=a:url(inline)>"),
               '/a'-typed('text/css', "@import 'b.css';"),
               '/b.css'-typed('text/css', "a{b:url(b.png)}")
             ], [], Problems).

test(seed, Problems == [status-'/'-[]]) :-
    problems([], [], Problems).

test(sitemap, Problems == [status-'/gone'-['/sitemap.xml']]) :-
    problems([ '/'-html(""),
               '/sitemap.xml'-xml("<urlset><url><loc>/gone</loc></url>
                                   </urlset>")
             ], [sitemaps(true)], Problems).

test(fragments, Problems == [ fragment-'/a#%FF%'-['/'], fragment-'/a#ID'-['/'],
                              fragment-'/a#field'-['/'],
                              fragment-'/a#no:~:text=a'-['/']
                            ]) :-
    problems([ '/'-call(anchors([ 'a#', 'a#top', 'a#ToP', 'a#%74op', 'a#id',
                                  'a#name', 'a#é', 'a#%c3%a9', 'a#a b', 'a#a+b',
                                  'a#x%41', 'a#:~:text=a', 'a#id:~:text=a',
                                  'a#ID', 'a#field', 'a#no:~:text=a', 'a#%FF%'
                                ])),
               '/a'-html("<p id=id><a name=name></a><p id=é><p id='a b'>
                          <p id=a+b><p id=x%41><input name=field>")
             ], [], Problems).

test(fragments_through_redirects,
     Problems == [fragment-'/page#lost'-['/'], fragment-'/page#no'-['/']]) :-
    problems([ '/'-call(anchors([ 'keeps#id', 'keeps#no', 'sets#any',
                                  'clears#any', 'breaks#id'
                                ])),
               '/keeps'-redirect('/page'), '/sets'-redirect('/keeps#id'),
               '/clears'-redirect('/page#'), '/breaks'-redirect('/page#lost'),
               '/page'-html("<p id=id>")
             ], [], Problems).

test(anchors_that_were_not_read, Problems == [status-'/gone'-['/']]) :-
    problems([ '/'-call(anchors(['a.pdf#page=2', 'text#a', 'gone#a', near])),
               '/a.pdf'-typed('application/pdf', ""), '/text'-text(""),
               '/near'-call(anchors(['far#a'])), '/far'-html("")
             ], [max_depth(1)], Problems).

test(invalid, Problems == [ invalid-'http://a b/'-['/'],
                            invalid-'http://a:b:c/'-['/', '/a']
                          ]) :-
    problems([ '/'-call(anchors([a, 'http://a:b:c/', 'http://me:pw@a b/'])),
               '/a'-html("<img src=http://a:b:c/>")
             ], [], Problems).

test(redirect_loop, [forall(member(Links, [[a], [a, b]])), On == ['/']]) :-
    problems([ '/'-call(anchors(Links)), '/a'-redirect('/b'),
               '/b'-redirect('/a')
             ], [], [error-_-On]).

test(a_redirect_that_leads_nowhere,
     Problems == [status-'/a'-['/'], error-'/b'-['/']]) :-
    problems([ '/'-call(anchors([a, b, c])), '/a'-status(301),
               '/b'-redirect('http://['), '/c'-redirect('mailto:a@b.test')
             ], [], Problems).

test(outside, Problems-Methods == [status-'/gone'-['/']]-[get]) :-
    outside(['/a'-html("<a href=further>")], ['/a#any', '/gone'], [], Problems,
            Requests),
    assertion(length(Requests, 3)),
    maplist(get_dict(method), Requests, All),
    sort(All, Methods).

test(not_broken,
     [ forall(member(Routes,
                     [ ['/a'-status(429)], [_-status(429)],
                       ['/robots.txt'-text("User-agent: *\nDisallow: /")]
                     ])),
       Problems == []
     ]) :-
    outside(Routes, ['/a'], [max_wait(0.3), retries(0)], Problems, _).

test(an_outside_host_that_stops_answering,
     [ forall(member(Status-Expected, [429-[], 503-['/b', '/c']])),
       URLs == Expected
     ]) :-
    outside([ '/robots.txt'-status(404),
              '/a'-in_turn([html(""), status(Status)]), _-status(Status)
            ],
            ['/a', '/b', '/c'], [max_wait(1), host_concurrency(1)], Problems,
            _),
    findall(URL, member(_-URL-_, Problems), URLs).

test(dead_host, Problems == [error-'/a'-['/'], error-'/b'-['/']]) :-
    free_port(Port),
    format(atom(Dead), 'http://127.0.0.1:~d', [Port]),
    maplist(server_url(Dead), ['/a', '/b'], URLs),
    problems(['/'-call(anchors(URLs))], [retries(0)], All),
    without_base(Dead, All, Problems).

test(nothing_offsite, Problems-Asked == []-[]) :-
    with_server([], Other,
      ( format(string(HTML), "<a href=~w><a href=a><img src=b>", [Other]),
        problems(['/'-html(HTML), '/a'-redirect(Other), '/b'-redirect(Other)],
                 [offsite(false)], Problems),
        server_targets(Other, Asked)
      )).

test(past_nofollow_unless_logged_in,
     [ forall(member(Options-Expected, [ []-[status-'/gone'-['/a']],
                                         [request_header('Cookie'='id=1')]-[]
                                       ])),
       Problems == Expected
     ]) :-
    problems([ '/'-headers(['X-Robots-Tag'-none], html("<a href=a>")),
               '/a'-call(anchors([gone]))
             ], Options, Problems).

test(no_logging_out, Asked == ['/']) :-
    asked(['/'-html("<a href=logout>Log out</a>")],
          [check_links(true), request_header('Cookie'='id=1')], Asked).

test(plain_text_only_mentions, Asked == ['/linked']) :-
    with_server([], Other,
      ( format(string(Text), "~w/mentioned ~w/linked", [Other, Other]),
        server_url(Other, '/linked', URL),
        problems([ '/'-call(anchors([a, b])), '/a'-text(Text),
                   '/b'-call(anchors([c])), '/c'-call(anchors([URL]))
                 ], [], _),
        fetched(Other, Asked)
      )).

:- end_tests(site_problems).

:- begin_tests(check_command).

test(sound, Lines == []) :-
    checked(['/'-html("<a href=#>")], [], 0, Lines, Errors),
    contains(Errors, "0 problems in 1 URL").

test(text, Rest == [ "    on /", "404 /gone", "    on /", "    on /a, as /old",
                     "invalid http://[", "    on /"
                   ]) :-
    broken(Routes),
    checked(Routes, [], 1, ["fragment /a#no", "    on /", Error|Rest], _),
    string_concat("error /cut: ", _, Error).

test(json, Rows == [ ["/a#no", "fragment", 200, ["/"]],
                     ["/cut", "error", 200, ["/"]],
                     ["/gone", "status", 404, ["/", "/a"]],
                     ["http://[", "invalid", 0, ["/"]]
                   ]) :-
    broken(Routes),
    checked(Routes, ['--format', json], 1, Lines, Errors),
    findall([URL, Kind, Status, On],
            ( member(Line, Lines),
              atom_json_dict(Line, Object, []),
              Object = _{url: URL, problem: Kind, status: Status, on: On}
            ),
            Rows),
    contains(Errors, "/cut: ").

test(csv, Rows == ["url,problem,status,on", "/,status,404,"]) :-
    checked([], ['--format', csv], 1, Lines, _),
    maplist([Line, Row]>>split_string(Line, "", "\r", [Row]), Lines, Rows).

test(prolog, Kinds == [fragment, error, status, invalid]) :-
    broken(Routes),
    checked(Routes, ['--format', prolog], 1, Lines, _),
    maplist(term_string, Problems, Lines),
    maplist(get_dict(problem), Problems, Kinds).

test(text_from_a_page_stays_text) :-
    checked(['/'-call(anchors(['http://a \e[31m/']))], [], 1, [Line, _], _),
    \+ contains(Line, "\e").

test(offsite, forall(member(Flags-Status, [[]-1, ['--offsite', false]-0]))) :-
    with_server([], Other,
                checked(['/'-call(anchors([Other]))], Flags, Status, _, _)).

test(replay, Again == Output) :-
    broken(Routes),
    with_folder(Folder,
      ( directory_file_path(Folder, 'a.warc.gz', File),
        Line = ['--format', json],
        with_server(Routes, Base,
                    trawl([check, Base, '--warc', File|Line],
                          run(1, Output, _))),
        trawl([check, Base, '--replay', File|Line], run(1, Again, _))
      )).

test(a_check_that_is_cut_short_fails, Lines == []) :-
    checked([ '/'-call(anchors([a])),
              '/robots.txt'-text("User-agent: *\nCrawl-delay: 3600")
            ], [], 1, Lines, Errors),
    contains(Errors, "not checked").

test(a_seed_that_was_not_read_fails,
     [ forall(member(Seed, [ redirect('/private'), redirect('mailto:a@b.test'),
                             headers(['Retry-After'-3600], status(429))
                           ])),
       Lines == []
     ]) :-
    checked(['/'-Seed, '/robots.txt'-text("User-agent: *\nDisallow: /private")],
            [], 1, Lines, Errors),
    contains(Errors, "none of its links").

test(a_site_that_forbids_robots_fails, Lines == []) :-
    checked(['/robots.txt'-text("User-agent: *\nDisallow: /")],
            [], 1, Lines, Errors),
    contains(Errors, "--ignore-robots").

test(a_429_is_only_counted, Lines == []) :-
    checked([ '/'-call(anchors([a])),
              '/a'-headers(['Retry-After'-3600], status(429))
            ], [], 0, Lines, Errors),
    contains(Errors, "1 not checked").

test(wrong_usage, forall(member(Operands, [[], ['ftp://a.test/']]))) :-
    trawl([check|Operands], run(2, "", _)).

:- end_tests(check_command).
