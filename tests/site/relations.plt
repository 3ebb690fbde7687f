:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl)).
:- use_module(support(crawls)).
:- use_module(support(paths)).
:- use_module(support(servers)).
:- use_module(sites).

%   Answers is each Template for which Goal holds of the site, sorted.

answers(Routes, Options, Site, Template, Goal, Answers) :-
    with_loaded(Routes, Options, Base, Site, findall(Template, Goal, All)),
    without_base(Base, All, Local),
    msort(Local, Answers).

chain([ '/'-call(anchors([a, 'b#x', '%63', 'mailto:a@b.test'])),
        '/a'-redirect('/b'), '/b'-redirect('/c'),
        '/c'-html("<p id=x><a href=/ rel=up>Home</a>")
      ]).

:- begin_tests(site_relations).

test(pages, Pages == ['/'-200, '/c'-200]) :-
    chain(Routes),
    answers(Routes, [], Site, URL-Status, site_page(Site, URL, Status), Pages).

test(links, Links == [ '/'-'/c'-link('/%63', a, [], "link"),
                       '/'-'/c'-link('/a', a, [], "link"),
                       '/'-'/c'-link('/b#x', a, [], "link"),
                       '/'-'mailto:a@b.test'-
                           link('mailto:a@b.test', a, [], "link"),
                       '/c'-'/'-link('/', a, [up], "Home")
                     ]) :-
    chain(Routes),
    answers(Routes, [], Site, From-To-Link, site_link(Site, From, To, Link),
            Links).

test(a_hop_that_is_linked_later, Ends == ['/c']) :-
    answers([ '/'-call(anchors([a])), '/a'-redirect('/b'), '/b'-redirect('/c'),
              '/c'-html("<a href=b rel=late>")
            ],
            [], Site, To, site_link(Site, _, To, link(_, _, [late], _)), Ends).

test(a_redirect_back_to_a_page, Pages == ['/'-200, '/a'-200]) :-
    answers([ '/'-call(anchors([a])), '/b'-redirect('/a'),
              '/a'-in_turn([redirect('/b'), html("")])
            ],
            [], Site, URL-Status, site_page(Site, URL, Status), Pages).

test(session_ids, Links == ['/a'-200, '/a'-200]) :-
    answers([ '/'-call(anchors(['a?PHPSESSID=1', 'a?PHPSESSID=2'])),
              '/a'-html("")
            ],
            [], Site, To-Status,
            ( site_link(Site, _, To, _), site_page(Site, To, Status) ), Links).

test(any_spelling_may_be_given) :-
    chain(Routes),
    with_loaded(Routes, [], Base, Site,
      ( maplist(server_url(Base), ['/a#y', '/c'], [Old, New]),
        atom_string(Old, String),
        site_url(Site, String, New),
        site_page(Site, Old, 200),
        site_link(Site, Base, Old, _),
        site_anchor(Site, Old, x)
      )).

test(anchors, Ids == ['a&b', c, d, s, t, é]) :-
    answers(['/'-html("<p id='a&amp;b'><a name=c id=d></a><p id=c><p id=é>
                       <p id=''><input name=no><!-- <p id=no> -->
                       <script>'<p id=no>'</script><svg><g id=s /><a name=no />
                       </svg><template id=t><p id=no></template>")],
            [], Site, Id, site_anchor(Site, _, Id), Ids).

test(left_out, Links == ['/'-'/gone']) :-
    answers([ '/'-html("<a href=gone></a><a href=gone></a><img src=data:,a>"),
              '/gone'-reply(404, [], "<a href=x>")
            ],
            [], Site, From-To, site_link(Site, From, To, _), Links).

test(checked_and_then_followed, Pages == ['/b'-200-x]) :-
    answers([ '/'-html("<link rel=next href=b><a href=a></a>"),
              '/a'-call(anchors([b])), '/b'-html("<p id=x>")
            ],
            [check_links(true)], Site, URL-Status-Id,
            ( site_page(Site, URL, Status), site_anchor(Site, URL, Id) ),
            Pages).

test(replay, Again == Links) :-
    chain(Routes),
    with_folder(Folder,
      ( directory_file_path(Folder, 'a.warc', File),
        with_loaded(Routes, [warc(File)], Base, Live,
                    setof(F-T-L, site_link(Live, F, T, L), Links)),
        site_load(Base, Site, [replay(File)])
      )),
    setof(F-T-L, site_link(Site, F, T, L), Again),
    site_close(Site).

test(sites_are_apart, Count == 1) :-
    chain(Routes),
    with_loaded(Routes, [], _, _,
                with_loaded(['/'-html("")], [], _, Site,
                            findall(URL, site_page(Site, URL, _), URLs))),
    length(URLs, Count).

test(another_thread) :-
    chain(Routes),
    with_loaded(Routes, [], _, Site,
                ( thread_create(site_anchor(Site, _, x), Thread),
                  thread_join(Thread, true)
                )).

test(closed, [ forall(member(Goal, [ site_page(Site, _, _),
                                     site_link(Site, _, _, _),
                                     site_anchor(Site, _, _),
                                     site_problem(Site, _), site_close(Site)
                                   ])),
               error(existence_error(site, _))
             ]) :-
    with_loaded([], [], _, Site, true),
    call(Goal).

test(no_site, error(type_error(site, a))) :-
    site_page(a, _, _).

test(state, error(unsupported_option(state, site_load/3))) :-
    site_load([], _, [state('crawl.db')]).

test(nothing_is_left_of_a_load_that_throws, fail) :-
    chain(Routes),
    catch(with_loaded(Routes, [on_skip([_, _]>>throw(stop))], _, _, true), stop,
          true),
    (   trawl_site_facts:is_open(_)
    ;   trawl_site_facts:page(_, _, _, _)
    ;   trawl_site_facts:link(_, _, _, _, _)
    ).

% An index leaves no choice point after the only match.
test(indexed, forall(member(Which, [from, to, link, anchor, page]))) :-
    numlist(1, 60, Numbers),
    findall(Target-html(HTML),
            ( member(N, Numbers),
              atom_concat(/, N, Target),
              format(string(HTML), "<a id=i~d href=~d.png>", [N, N])
            ),
            Routes),
    with_loaded(['/'-call(anchors(Numbers))|Routes], [], Base, Site,
      ( maplist(server_url(Base), ['/7', '/7.png'], [Page, Image]),
        memberchk(Which-Goal,
                  [ from-site_link(Site, Page, _, _),
                    to-site_link(Site, _, Image, _),
                    link-site_link(Site, _, _, link(Image, _, _, _)),
                    anchor-site_anchor(Site, _, i7),
                    page-site_page(Site, Page, _)
                  ]),
        call_cleanup(Goal, Done = true),
        assertion(Done == true)
      )).

:- end_tests(site_relations).
