:- use_module(library(plunit)).
:- use_module(library(trawl)).
:- use_module(support(crawls)).
:- use_module(support(servers)).

%   The default policy, and a user's rules.

%   Each page of one path leads to the next two values of a parameter.

numbered(Name, Last, Request, Reply) :-
    (   atomic_list_concat([_, Digits], =, Request.target)
    ->  atom_number(Digits, N)
    ;   N = 0
    ),
    findall(Link, ( between(1, 2, Step),
                    Next is 2*N + Step,
                    Next =< Last,
                    format(atom(Link), '?~w=~d', [Name, Next])
                  ), Links),
    anchors(Links, Request, Reply).

%   /slow answers only once the longer path has been walked to its end.

last_of_all(Base, Target, Links, Request, Reply) :-
    eventually(( server_targets(Base, Targets), memberchk(Target, Targets) )),
    sleep(0.1),
    anchors(Links, Request, Reply).

detour(Routes, Awaited, Links, Options, Targets) :-
    with_server(['/slow'-call(last_of_all(Base, Awaited, Links))|Routes], Base,
                ( pages(Base, Options, _), fetched(Base, Targets) )).

scoped(Scope, Seed, Here-There) :-
    with_server([], T,
      ( with_server([_-call(anchors(['/docs/a', '/docs-old/', '/b', T]))], S,
                    ( server_url(S, Seed, URL),
                      pages(URL, [scope(Scope)], _),
                      fetched(S, Here)
                    )),
        fetched(T, There)
      )).

:- begin_tests(policy).

test(scope, [ forall(member(Scope-Seed-Expected,
                     [ host-'/b'-(['/b', '/docs-old/', '/docs/a']-[]),
                       domain-'/b'-(['/b', '/docs-old/', '/docs/a']-[/]),
                       any-'/b'-(['/b', '/docs-old/', '/docs/a']-[/]),
                       prefix-'/docs/'-(['/docs/', '/docs/a']-[]),
                       prefix-'/docs'-(['/docs', '/docs/a']-[]),
                       prefix-'/docs/i.html'-(['/docs/a', '/docs/i.html']-[])
                     ])),
              Got == Expected
            ]) :-
    scoped(Scope, Seed, Got).

test(each_refusal_is_told_once,
     Skips == ['/a.zip'-extension, 'mailto:a@b.test'-scheme]) :-
    Links = [a, 'a.zip', 'a.zip#1', 'mailto:a@b.test'],
    asked([_-call(anchors(Links))], [], _, Skips).

test(extension_in_the_wrong_place,
     Targets-Skips == ['/', '/about.css-tricks/', '/view?f=a.png']-
                      ['/A.PNG'-extension]) :-
    Links = ['/about.css-tricks/', '/view?f=a.png', '/A.PNG'],
    asked(['/'-call(anchors(Links))], [], Targets, Skips).

test(nofollow, [ forall(member(Headers-Meta-Expected,
                   [ []-"noindex, NOFOLLOW"-[/],
                     []-"none"-[/],
                     []-"noindex"-[/, '/a'],
                     ['X-Robots-Tag'-'noindex, nofollow']-""-[/],
                     ['X-Robots-Tag'-'Trawl: nofollow']-""-[/],
                     ['X-Robots-Tag'-'other: noindex, nofollow']-""-[/, '/a'],
                     [ 'X-Robots-Tag'-'other: noindex',
                       'X-Robots-Tag'-'max-snippet: 9, none' ]-""-[/]
                   ])),
                 Targets == Expected
               ]) :-
    format(string(Text), "<meta name=robots content='~s'><a href=a>", [Meta]),
    asked(['/'-headers(Headers, html(Text))], [], Targets).

test(refused_then_admitted, Targets == ['/', '/a', '/b', '/c', '/x']) :-
    asked(['/'-call(anchors([a, b])),
           '/a'-html("<meta name=robots content=nofollow><a href=x>"),
           '/b'-call(anchors([c])), '/c'-call(anchors([x]))],
          [host_concurrency(1)], Targets).

test(long_url, Reason == long_url) :-
    format(atom(Long), '~`xt~3000|', []),
    asked(['/'-call(anchors([Long]))], [], [/], [_-Reason]).

test(path_without_end, Skips == ['/t/x/x/x/x/'-repeating_path]) :-
    asked(['/'-call(anchors(['t/'])), '/robots.txt'-status(404),
           _-call(anchors(['x/']))], [], _, Skips).

test(dates_are_no_repeats, Skips == []) :-
    asked(['/'-call(anchors(['/2001/01/01/', '/a/b/a/b/']))], [], _, Skips).

test(endless_queries_end, [Reasons == [query_variants]]) :-
    asked(['/'-call(numbered(month, inf))], [max_variants(500)], Targets,
          Skips),
    length(Targets, Count),
    assertion(between(20, 23, Count)),
    pairs_values(Skips, All),
    sort(All, Reasons).

test(a_shop_has_room, Count-Skips == 201-[]) :-
    asked(['/'-call(numbered(id, 200))], [max_variants(500)], Targets, Skips),
    length(Targets, Count).

test(max_depth, Targets-Skips == ['/', '/a']-['/b'-depth]) :-
    asked(['/'-call(anchors([a])), '/a'-call(anchors([b, /]))],
          [max_depth(1)], Targets, Skips).

test(depth_is_the_shortest_path,
     Targets == ['/', '/a', '/b', '/slow', '/x', '/y']) :-
    detour(['/'-call(anchors([slow, a])), '/a'-call(anchors([b])),
            '/b'-call(anchors([x])), '/x'-call(anchors([y])),
            '/y'-call(anchors([z]))],
           '/x', [x], [max_depth(3)], Targets).

test(a_shorter_path_is_passed_on, Last == ['/y', '/z']) :-
    detour(['/'-call(anchors([slow, a])), '/a'-call(anchors([b])),
            '/b'-call(anchors([v])), '/v'-redirect(w),
            '/w'-call(anchors([x])), '/x'-call(anchors([y])),
            '/y'-call(anchors([z])), '/z'-call(anchors([zz]))],
           '/y', [v], [max_depth(5)], Targets),
    append(['/', '/a', '/b', '/slow', '/v', '/w', '/x'], Last, Targets).

:- end_tests(policy).

:- begin_tests(crawl_rules).

test(follow_narrows, Targets-Skips == ['/', '/docs/a', '/docs/a/']-
                                      ['/b'-follow, '/docs/a.zip'-extension]) :-
    with_rules("follow(_, link(U, a, _, _)) :- sub_atom(U, _, _, _, '/docs/').",
               Rules),
    asked(['/'-call(anchors(['docs/a', b, 'docs/a.zip'])),
           '/docs/a'-redirect('a/'), '/docs/a/'-redirect('/b')],
          [Rules], Targets, Skips).

test(follow_never_widens, There == []) :-
    with_rules("follow(_, _).", Rules),
    with_server([], T, ( asked(['/'-call(anchors([T]))], [Rules], _),
                         server_targets(T, There)
                       )).

test(follow_by_text, Targets == ['/', '/a', '/b']) :-
    with_rules("follow(_, link(_, _, _, \"Next\")).", Rules),
    asked(['/'-html("<a href=a>2</a><a href=x>9</a><a href=a>Next</a>"),
           '/a'-redirect(b)], [Rules], Targets).

test(skip_beats_all,
     Targets-Skips == ['/', '/r']-['/x1'-no, '/x2'-no, '/x3'-no]) :-
    with_rules("skip(_, link(U, _, _, _), no) :- sub_atom(U, _, _, _, '/x').
                follow(_, _).  check(_, _).  visit(_, x2).", Rules),
    asked(['/'-call(anchors([x1, r])), '/r'-redirect(x3)], [Rules], Targets,
          Skips).

test(visit, Targets-There == ['/', '/?page=2']-[]) :-
    with_server([], T,
      ( format(string(Text), "visit(_, \"?page=2\"). visit(_, ~q).
                              follow(_, _) :- fail.", [T]),
        with_rules(Text, Rules),
        asked(['/'-call(anchors([a]))], [Rules], Targets),
        server_targets(T, There)
      )).

test(check_goes_no_further,
     Statuses-There == [200, 200, 200, 404]-['/moved', '/x']) :-
    with_rules("check(_, _).", Rules),
    with_server(['/moved'-redirect(x), '/x'-call(anchors([y]))], T,
      ( format(string(Text), "<a href=~w/moved></a><img src=i.png><a href=a>
                              <link rel=next href=a><a href=mailto:a@b.test>",
               [T]),
        with_server(['/'-html(Text), '/a'-html(Text)], S,
                    pages(S, [Rules], Pages)),
        fetched(T, There)
      )),
    maplist(get_dict(status), Pages, All),
    msort(All, Statuses).

test(checked_then_followed, Targets == ['/', '/a', '/b', '/b', '/c']) :-
    with_rules("check(_, _).", Rules),
    asked(['/'-html("<link href=b><a href=a>"), '/a'-call(anchors([b])),
           '/b'-call(anchors([c]))], [Rules], Targets).

test(rules_run_only_for_new_urls, Calls == 2) :-
    with_rules("follow(_, _) :- flag(follow_calls, N, N + 1).", Rules),
    flag(follow_calls, _, 0),
    asked([_-call(anchors([/, a, b, a]))], [Rules], _),
    flag(follow_calls, Calls, 0).

test(a_throw_fails_its_page_alone,
     [ forall(member(Rule-Name,
         [ "follow(_, link(U, _, _, _)) :- sub_atom(U, _, _, 0, y) -> throw(x)
            ; true."-"follow/2",
           "visit(Page, _) :- Page.title == \"A\"."-"visit/2"
         ])),
       Targets == ['/', '/a', '/b', '/z']
     ]) :-
    with_rules(Rule, Rules),
    with_server(['/'-call(anchors([a, b])), '/b'-call(anchors([z])),
                 '/a'-html("<title>A</title><a href=x></a><a href=y></a>")],
                Base, ( pages(Base, [Rules], Pages), fetched(Base, Targets) )),
    exclude([Page]>>get_dict(error, Page, null), Pages, [Failed]),
    assertion(error_says(Failed, Name)).

test(scrape, Texts == ["1", "2", "3"]) :-
    with_rules("scrape(Page, _{url: Page.url, text: Text}) :-
                    page_dom(Page, DOM), dom_select(DOM, b, B),
                    dom_text(B, Text).", Rules),
    with_server(['/'-html("<b>1</b><b>2</b><a href=a>"), '/a'-html("<b>3</b>")],
                Base,
                findall(Text,
                        crawl_scrape(Base, _{url: _, text: Text}, [Rules]),
                        Texts)).

test(a_redirect_is_not_scraped, Titles == ["", "C"]) :-
    with_rules("scrape(Page, Page.title).", Rules),
    with_server(['/'-call(anchors([a, b])), '/a'-redirect('/c'),
                 '/b'-redirect('/c'), '/c'-html("<title>C</title>")], Base,
                findall(Title, crawl_scrape(Base, Title, [Rules]), Titles)).

test(scrape_needs_its_rule, error(existence_error(rule, scrape/2))) :-
    crawl_scrape([], _, []).

:- end_tests(crawl_rules).
