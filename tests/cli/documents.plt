:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(http/json)).
:- use_module(library(uri)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).

page("<title>Shop</title><p class=x>Tea <a href='tea?a=1&amp;b#top' \c
      rel='next me'>é</a><img src=//cdn.test/i.png>").

feed("<rss><pubDate>now</pubDate></rss>").

%   The command on standard input, which goes well and says nothing else.

piped(Arguments, Input, Lines) :-
    trawl(Arguments, Run, [input(Input)]),
    assertion(Run = run(0, _, "")),
    Run = run(_, Output, _),
    lines(Output, Lines).

page_links(Format, Lines) :-
    page(Page),
    piped([links, -, '--base-url', 'http://a.test/d/', '--format', Format],
          Page, Lines).

page_tree(Flags, Lines) :-
    page(Page),
    piped([tree, -|Flags], Page, Lines).

on_file(Command, Name, Text, Flags, Folder, Run) :-
    with_folder(Folder,
                ( directory_file_path(Folder, Name, File),
                  write_file(File, Text),
                  trawl([Command, File|Flags], Run)
                )).

repeated(Count, Text, Whole) :-
    findall(Text, between(1, Count, _), Texts),
    atomics_to_string(Texts, Whole).

plain_within(Limit, Page, Outcome) :-
    atom_concat('--stack-limit=', Limit, Flag),
    swipl([ Flag, '-g', 'use_module(library(trawl/cli)), trawl_main', '--',
            tree, -, '--format', plain
          ], Run, [input(Page)]),
    (   Run = run(0, Output, ""),
        lines(Output, Lines),
        sort(Lines, ["a\t\tb"])
    ->  Outcome = whole
    ;   Run = run(1, _, Errors),
        lines(Errors, [Line]),
        contains(Line, "standard input: it does not fit on Prolog's stacks")
    ->  Outcome = too_large
    ;   Outcome = Run
    ).

:- begin_tests(trawl_links).

test(text, Lines == ["http://a.test/d/tea?a=1&b#top",
                     "http://cdn.test/i.png"]) :-
    page_links(text, Lines).
test(json, Pairs == [ rel-["next", "me"], tag-"a", text-"é",
                      url-"http://a.test/d/tea?a=1&b#top"
                    ]) :-
    page_links(json, [Line, _]),
    atom_json_dict(Line, Link, []),
    dict_pairs(Link, _, Pairs).
test(prolog, Link == link('http://cdn.test/i.png', img, [], "")) :-
    page_links(prolog, [_, Line]),
    term_string(Link, Line).
test(csv, Lines == ["url,tag,rel,text", "http://cdn.test/i.png,img,,"]) :-
    page_links(csv, [Header, _, Row]),
    Lines = [Header, Row].
test(after_a_redirect, Run == run(0, Expected, "")) :-
    with_server(['/'-redirect('/d/'), '/d/'-html("<a href=x>")], Base,
                trawl([links, Base], Run)),
    format(string(Expected), "~w/d/x~n", [Base]).
test(no_password, Output == "http://a.test/x\n") :-
    trawl([links, -, '--base-url', 'http://me:secret@a.test/'],
          run(0, Output, ""), [input("<a href=x>")]).
test(file, Run == run(0, Expected, "")) :-
    on_file(links, 'a.html', "<a href=b.html>", [], Folder, Run),
    uri_file_name(URL, Folder),
    format(string(Expected), "~w/b.html~n", [URL]).
test(no_base, Status-Output == 0-"tea?a=1&b#top\n//cdn.test/i.png\n") :-
    page(Page),
    trawl([links, -], run(Status, Output, Errors), [input(Page)]),
    assertion(contains(Errors, "--base-url")).
test(plain_text, Run == run(0, "http://a.test/x\n", "")) :-
    on_file(links, 'notes.txt', "See http://a.test/x.", [], _, Run).
test(a_feed_is_no_page) :-
    feed(Feed),
    on_file(links, 'a.rss', Feed, [], _, run(0, "", Errors)),
    contains(Errors, "trawl read").
test(bad_base, Status == 2) :-
    trawl([links, -, '--base-url', 'a.test'], run(Status, "", Errors)),
    contains(Errors, "whole URL").
test(missing_file, Status == 1) :-
    trawl([links, 'absent.html'], run(Status, "", Errors)),
    contains(Errors, "absent.html").

:- end_tests(trawl_links).

:- begin_tests(trawl_tree).

test(outline, Lines == ["html", "  head", "  body", "    p", "      \"a\""]) :-
    piped([tree, -], "<p>a", Lines).
test(select, Lines == ["title", "  \"Shop\"",
                       "img src=\"//cdn.test/i.png\""]) :-
    page_tree(['--select', 'img, title'], Lines).
test(prolog, Tree == element(title, [], ['Shop'])) :-
    page_tree(['--select', title, '--format', prolog], [Line]),
    term_string(Tree, Line).
test(json, Children == ["Shop"]) :-
    page_tree(['--select', title, '--format', json], [Line]),
    atom_json_dict(Line, Element, []),
    get_dict(children, Element, Children).
test(plain, Lines == ["a[2J\tb"]) :-
    piped([tree, -, '--format', plain], "<table><td>a\e[2J<td>b", Lines).
test(plain_from_a_table_of_38_megabytes, Size =:= 19_000 * (999+2+1001+1)) :-
    repeated(500, "w ", Words),
    atomics_to_string(["<tr><td>", Words, "<td><td>", Words, "x"], Row),
    repeated(19_000, Row, Rows),
    string_concat("<table>", Rows, Table),
    on_file(tree, 'a.html', Table, ['--format', plain], _, run(0, Output, "")),
    string_length(Output, Size).
test(plain_or_one_line, Outcomes == [too_large, whole]) :-
    repeated(20_000, "<tr><td>a<td><td>b", Rows),
    string_concat("<table>", Rows, Table),
    setof(Outcome,
          Limit^( member(Limit, ['4m', '9m', '12m', '64m']),
                  plain_within(Limit, Table, Outcome)
                ),
          Outcomes).
test(one_graph_for_all_that_is_selected, all(Line == ["digraph dom {"])) :-
    page_tree(['--select', 'a, img', '--format', dot], Lines),
    member(Line, Lines),
    contains(Line, "digraph").
test(language_of_a_file,
     [ forall(member(Name-Flags-Expected,
                     [ 'a.XML'-[]-"rss", 'a'-[]-"rss", 'a.html'-[]-"html",
                       'a.html'-['--as', xml]-"rss",
                       'a.xml'-['--as', html]-"html"
                     ])),
       Root == Expected
     ]) :-
    feed(Feed),
    on_file(tree, Name, Feed, Flags, _, run(0, Output, "")),
    lines(Output, [Root|_]).
test(content_type_beats_extension, Root == "html") :-
    feed(Feed),
    with_server(['/a.xml'-html(Feed)], Base,
                ( atom_concat(Base, '/a.xml', URL),
                  trawl([tree, URL], run(0, Output, ""))
                )),
    lines(Output, [Root|_]).
test(ill_formed, Status == 1) :-
    on_file(tree, 'a.xml', "<a>Q&A</a>", [], _, run(Status, "", Errors)),
    contains(Errors, "a.xml").
test(recover, Output == "a\n  \"Q&A\"\n") :-
    on_file(tree, 'a.xml', "<a>Q&A</a>", ['--recover'], _, run(0, Output, _)).
test(bad_selector_before_the_source, Status == 2) :-
    trawl([tree, 'absent.html', '--select', 'p >'], run(Status, "", Errors)),
    contains(Errors, "p > ** here **").

:- end_tests(trawl_tree).
