/*  Rules that explain themselves.
*/
:- use_module(library(plunit)).
:- use_module(library(trawl)).
:- use_module(library(trawl/rules/call)).
:- use_module(library(trawl/rules/furthest)).
:- use_module(library(trawl/rules/scraper)).
:- use_module(library(trawl/rules/spelling)).
:- use_module(support(crawls)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).

shop([ (/)-call(anchors([a, b])),
       _-html("<div class='item sale' id=top data-sku=1><p class=sku>7</div>
               <b class=product-price>2</b>")
     ]).

%   Lines is what trawl says of a crawl of the shop, less its URL.

said(Rules, Flags, Output, Lines) :-
    shop(Routes),
    with_server(Routes, Base,
      with_folder(Folder,
                  ( atom_concat(Folder, '/shop.pl', File),
                    write_file(File, Rules),
                    trawl([crawl, Base, '--rules', 'shop.pl'|Flags],
                          run(_, Output, Errors), [cwd(Folder)])
                  ))),
    atomic_list_concat(Parts, Base, Errors),
    atomics_to_string(Parts, Local),
    lines(Local, Lines).

explained("dom_text(D, \".skuu\", X)",
          "3: dom_text(_, \".skuu\", _) failed on 3 of 3 pages; \c
           they have .sku").
explained("dom_select(D, \".item\", E),\n dom_text(E, \"p.SKU\", X)",
          "4: dom_text(_, \"p.SKU\", _) failed on 2 of 3 pages; \c
           they have .sku").
explained("dom_select(D, \"div\", E), dom_text(E, \".top\", X)",
          "they have #top").
explained("dom_select(D, \"div\", _), dom_text(D, \".price\", X)",
          "they have .product-price").
explained("dom_select(D, \"div\", _), dom_text(D, \".skirt\", X)",
          "they have no .skirt, and the nearest is .sku").
explained("dom_select(D, \"div\", E), dom_text(E, \"b\", X)",
          "the selector matches, but not inside what it was given").
explained("dom_select(D, \"div\", E), dom_attribute(E, \"*\", 'data-ksu', X)",
          "they have [data-sku]").
explained("dom_select(D, \"div\", E), xpath(E, //p(@class=sk), X)",
          "they have .sku").
explained("D = X,\n ( P.depth > 5 -> true\n ; sub_atom(P.url, _, _, _, z) )",
          "5: sub_atom(_, _, _, _, z) failed on 3 of 3 pages").
explained("part(D, \".itm\", X).\npart(D, S, X) :-\n once(dom_text(D, S, X))",
          "5: dom_text(_, \".itm\", _) failed").
explained("findall(T, dom_text(D, \".itm\", T), X),\n X \\== []",
          "3: findall(_, dom_text(_, \".itm\", _), _) found nothing on 3 of 3 \c
           pages; they have .item").
explained("findall(T, dom_text(D, \"i\", T), _),\n dom_text(D, \"sku\", X)",
          "4: dom_text(_, \"sku\", _) failed on 3 of 3 pages; they have .sku").
explained("dom_text(D, \"dvi > p\", X)", "they have <div>").
explained("D = X, P.data = section(_)", "3: null=section(_) failed").

% Each has a cut, a choice or a declaration that an interpreter might mistake.
program("scrape(_, X) :- member(X, [1, 2]), !. scrape(_, 3).").
program("scrape(_, X) :- a(X). scrape(_, 4). a(1) :- !. a(2).").
program("scrape(_, X) :- ( member(X, [1, 2]), ! ; X = 3 ). scrape(_, 4).").
program("scrape(_, X) :- ( true -> member(X, [1, 2]), ! ; X = 3 ).
         scrape(_, 4).").
program("scrape(_, X) :- member(X, [1, 2]), ( ! -> true ). scrape(_, 4).").
program("scrape(_, X) :- member(X, [1, 2]), once((!, true)).").
program("scrape(_, X) :- ( member(X, [1, 2]) *-> true ; X = 3 ).").
program("scrape(_, X) :- member(X, [1, 2]), G = !, G, once((G ; true)).").
program("scrape(_, X) :- member(X, [1, 2]), lists:(true, !). scrape(_, 3).").
program("scrape(_, X) :- catch(a(X), b, X = 2). a(1). a(_) :- throw(b).").
program("scrape(_, X) :- a(f(X)). a(Y) :- Y = f(Z), b(Y), Z = 1. b(f(_)).").
program("scrape(_, X) :- a(_, X). a(1, X) => X = 1. a(_, X) => X = 2.").
program("scrape(_, X) :- findall(Y, member(Y, [1, 2]), L), member(X, L), !.").
program(":- table a/1. scrape(_, X) :- a(X). a(X) :- a(X). a(1). a(1).").
program("scrape(_, X) :- phrase(a(X), `ab`, _). a(X) --> [X] ; [_], a(X).").
program("scrape(_, X) :- a(3, X). a(0, z) :- !.
         a(N, s(X)) :- M is N-1, a(M, X).").

inferences(Goal, Count) :-
    statistics(inferences, Before),
    once(Goal),
    statistics(inferences, After),
    Count is After - Before.

:- begin_tests(explain).

test(the_furthest_goal, forall(explained(Goals, Part))) :-
    format(string(Rules), "scrape(P, X) :-\n page_dom(P, D),\n ~s.", [Goals]),
    said(Rules, [], "", [Summary, Line]),
    assertion(contains(Summary, "0 failed, 0 records")),
    assertion(contains(Line, "trawl: scrape/2 gave no record: shop.pl:")),
    assertion(contains(Line, Part)).

test(no_secret_is_shown, forall(member(Flags, [[], ['--explain']]))) :-
    setup_call_cleanup(
        setenv('SHOP_KEY', sesame),
        said("scrape(_, _) :- ( getenv('SHOP_KEY', K) -> true ; K = none ),
                  string_concat(\"k=\", K, Query), Query == K.",
             Flags, _, Lines),
        unsetenv('SHOP_KEY')),
    last(Lines, Last),
    assertion(contains(Last, "\"k=$SHOP_KEY\"=='$SHOP_KEY' failed")),
    assertion(\+ ( member(Line, Lines), contains(Line, sesame) )).

test(a_large_culprit_is_abridged) :-
    said("scrape(_, X) :- numlist(1, 9999, L), dom_table(L, X).", [], _,
         [Line|_]),
    assertion(( string_length(Line, Length), Length < 400 )),
    assertion(( contains(Line, "expected"), contains(Line, "finds one") )).

test(a_list_taken_for_a_dict) :-
    said("scrape(_, X) :- L = [_{a: 1}], X = L.a.", [], _, [Line|_]),
    assertion(contains(Line, "scrape/2 takes a list for a dict")).

test(a_head_that_does_not_fit) :-
    said("scrape(page(_), 1).", [], _, [_, Line]),
    assertion(contains(Line, "scrape(_, _) failed on 3 of 3 pages")).

test(nothing_is_said_of_a_rule_that_works, Output == "7\n7\n") :-
    said("scrape(P, X) :- page_dom(P, D), dom_text(D, \".sku\", X).", [],
         Output, [Summary]),
    assertion(contains(Summary, "2 records")).

test(the_records_of_a_page_that_fails_are_not_counted, Output == "") :-
    said("scrape(_, 1). visit(_, _) :- throw(oops).", [], Output, [_, Summary]),
    assertion(contains(Summary, "1 failed, 0 records")).

test(each_page_on_request,
     Line == "trawl: /: no record: shop.pl:1: dom_text(_, \".sku\", _) \c
              failed; it has no .sku") :-
    said("scrape(P, X) :- page_dom(P, D), dom_text(D, \".sku\", X).",
         ['--explain'], _, [Line, _]).

test(an_effect_is_not_repeated,
     [forall(member(Flags, [[], ['--explain']])), Output == "xxx"]) :-
    said("scrape(_, _) :- write(x), fail.", Flags, Output, _).

test(the_library_warns_too) :-
    shop(Routes),
    with_server(Routes, Base,
      ( format(atom(Goal), "use_module(library(trawl)),
                 assertz((scrape(P, X) :- page_dom(P, D),
                                          dom_text(D, '.ksu', X))),
                 \\+ crawl_scrape('~w/a', _, [rules(user)])", [Base]),
        swipl(['-g', Goal, '-t', halt], run(0, _, Errors), [])
      )),
    assertion(contains(Errors, "failed on the only page; it has .sku")).

test(tracing_changes_no_answer, [forall(program(Text)), Traced == Called]) :-
    with_rules(Text, rules(Module)),
    findall(X, rule_call(Module, scrape(page, X)), Called),
    assertion(Called \== []),
    new_trace(Trace),
    findall(X, traced_call(Module, scrape(page, X), Trace), Traced).

test(a_rule_that_has_worked_is_simply_called) :-
    with_rules("scrape(_, X) :- a(X), a(X), a(X). a(1).", rules(Module)),
    new_scraper(Module, [], Scraper),
    page_records(Scraper, page, _),
    inferences(page_records(Scraper, page, _), Count),
    inferences(findall(X, rule_call(Module, scrape(page, X)), _), Least),
    assertion(Count < Least + 10).

test(few_pages_are_kept, Late =:= Early) :-
    with_rules("scrape(_, _) :- fail.", rules(Module)),
    page_read(string("<p>A page"), Page, []),
    new_scraper(Module, [], Scraper),
    forall(between(1, 5, _), page_records(Scraper, Page, [])),
    term_size(Scraper, Early),
    forall(between(1, 100, _), page_records(Scraper, Page, [])),
    term_size(Scraper, Late).

test(a_misspelt_rule,
     forall(member(Text-Line,
       [ "scrape(_, 1).\nfolow(_, _)."-
         "trawl: shop.pl: line 2: folow/2 is never called; did you mean the \c
          rule follow/2?",
         "vsiit(_, _, _)."-
         "trawl: shop.pl: line 1: vsiit/3 is never called; did you mean the \c
          rule visit/3?"
       ]))) :-
    said(Text, [], _, [First|_]),
    assertion(First == Line).

test(a_helper_may_have_such_a_name,
     forall(member(Text,
                   [ "scrape(_, X) :- maplist(tags, [1], X). tags(_, a).",
                     "visit(P, U) :- visit(P, U, _, _). visit(_, a, _, _).",
                     "login. :- login. scrape(_, 1)."
                   ]))) :-
    said(Text, [], _, [Summary]),
    assertion(contains(Summary, "3 pages")).

test(edit_distance, Distances == [0, 1, 1, 1, 3, 2]) :-
    maplist(edit_distance, [tag, tag, tag, tag, kitten, ''],
            [tag, tga, tags, bag, sitting, ab], Distances).

test(json_needs_no_import, Output == "1\n1\n1\n") :-
    said("scrape(_, D.a) :- atom_json_dict('{\"a\": 1}', D, []).", [], Output,
         _).

:- end_tests(explain).
