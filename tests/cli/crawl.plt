:- use_module(library(plunit)).
:- use_module(library(csv)).
:- use_module(library(http/json)).
:- use_module(library(process)).
:- use_module(support(crawls)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(redis)).
:- use_module(support(servers)).

site([ '/'-html("<title>=Home\e[2J</title><a href=a rel=me>A</a>
                 <a href=x.zip></a><a href=mailto:a@b.test></a>"),
       '/a'-html("<title>A</title><b>1</b><b>-2+3</b><a href=/></a>
                  <a href=x.zip></a>")
     ]).

%   Run has S in place of the server's URL.

crawled(Flags, Run) :-
    site(Routes),
    crawled(Routes, Flags, Run).

crawled(Routes, Flags, run(Status, Output, Errors)) :-
    with_server(Routes, Base,
                trawl([crawl, Base|Flags], run(Status, Out, Err))),
    maplist(localised(Base), [Out, Err], [Output, Errors]).

localised(Base, Text, Lines) :-
    atomic_list_concat(Parts, Base, Text),
    atomic_list_concat(Parts, 'S', Local),
    lines(Local, Lines).

ruled(Rules, Flags, Run) :-
    with_folder(Folder, ( atom_concat(Folder, '/rules.pl', File),
                          write_file(File, Rules),
                          crawled(['--rules', File|Flags], Run)
                        )).

with_state_flags(memory, [], Goal) :-
    call(Goal).
with_state_flags(sqlite, ['--state', File], Goal) :-
    with_folder(Folder, ( atom_concat(Folder, '/crawl.db', File), Goal )).
with_state_flags(redis, ['--state', URL], Goal) :-
    with_redis(URL, Goal).

bold("scrape(Page, _{url: Page.url, text: Text}) :-
          page_dom(Page, DOM), xpath(DOM, //b(text), Text).").

:- begin_tests(crawl_command).

test(text, Output == ["200\tS/\t=Home[2J", "200\tS/a\tA"]) :-
    crawled([], run(0, Output, [Summary])),
    assertion(contains(Summary, "2 pages in")),
    assertion(contains(Summary, "0 failed; skipped: 1 extension, 1 scheme")).

test(explain, Skips == [ "trawl: skipped S/x.zip: extension",
                         "trawl: skipped mailto:a@b.test: scheme" ]) :-
    crawled(['--explain'], run(0, _, Errors)),
    once(append(Skips, [_Summary], Errors)).

test(explain_names_a_trap) :-
    crawled([_-call(anchors(['x/']))], ['--explain'], run(0, _, [Skip, _])),
    assertion(Skip == "trawl: skipped S/x/x/x/x/: repeating_path").

test(json, Keys == [ base, change, data, depth, error, final_url, from, links,
                     robots, status, title, type, url, warnings ]) :-
    crawled(['--format', json], run(0, [Line, _], _)),
    atom_json_dict(Line, Page, []),
    assertion(Page.links = [_{url: "S/a", tag: "a", rel: ["me"], text: "A"}|_]),
    dict_keys(Page, Keys).

test(prolog, Title == "A") :-
    crawled(['--format', prolog], run(0, [_, Line], _)),
    term_string(Page, Line),
    assertion(is_dict(Page, page)),
    get_dict(title, Page, Title).

test(csv, Output == [ "url,final_url,status,type,depth,from,title,error",
                      "S/,S/,200,text/html,0,,'=Home[2J,",
                      "S/a,S/a,200,text/html,1,S/,A," ]) :-
    crawled(['--format', csv], run(0, Output, _)).

test(dot, Edges == ["  n0 -> n1;", "  n1 -> n0;"]) :-
    crawled(['--format', dot], run(0, Output, _)),
    assertion(append(["digraph site {"|_], ["}"], Output)),
    include([Line]>>contains(Line, " -> "), Output, Edges).

test(dot_with_assets, Edges == ["  n0 -> n1;", "  n1 -> n2;", "  n2 -> n3;"]) :-
    crawled([ '/'-html("<a href=a></a>"),
              '/a'-html("<link rel=index href=/><link rel=stylesheet href=b>"),
              '/b'-typed('text/css', "a{b:url(c)}"), '/c'-typed('image/png', "")
            ], ['--format', dot, '--assets'], run(0, Output, _)),
    include([Line]>>contains(Line, " -> "), Output, Edges).

test(scrape, [ forall(member(Format-Expected,
                 [ text-["1\tS/a", "-2+3\tS/a"],
                   csv-["text,url", "1,S/a", "'-2+3,S/a"],
                   json-[ "{\"text\":\"1\",\"url\":\"S/a\"}",
                          "{\"text\":\"-2+3\",\"url\":\"S/a\"}" ]
                 ])),
               Output == Expected
             ]) :-
    bold(Rules),
    ruled(Rules, ['--format', Format], run(0, Output, _)).

test(dict_in_a_record_is_json,
     [ forall(member(Format-Expected,
         [ text-["[{\"n\":1},2]\t{\"name\":\"x\"}"],
           csv-["all,by", "\"[{\"\"n\"\":1},2]\",\"{\"\"name\"\":\"\"x\"\"}\""]
         ])),
       Output == Expected
     ]) :-
    ruled("scrape(_, _{all: [_{n: 1}, 2], by: _{name: x}}).",
          ['--format', Format, '--max-pages', '1'], run(0, Output, _)).

test(dicts_and_variables_in_a_cell,
     [ forall(member(Format-Expected,
         [ text-["f({\"n\":1})\t"], csv-["\"f({\"\"n\"\":1})\","] ])),
       Output == Expected
     ]) :-
    ruled("scrape(_, [f(_{n: 1}), _]).",
          ['--format', Format, '--max-pages', '1'], run(0, Output, _)).

test(libraries_at_hand, Output == ["3", "3"]) :-
    ruled(":- use_module(library(trawl)).
           :- use_module(library(dcg/basics)).
           scrape(_, Sum) :- phrase(integer(N), `2`), numlist(1, N, Ns),
                             aggregate_all(sum(X), member(X, Ns), Sum),
                             base64(a, _), maplist([Y]>>(Y > 0), Ns).",
          [], run(0, Output, _)).

test(a_rule_throws, First == "trawl: S/: the rule scrape/2 threw oops") :-
    ruled("scrape(_, _) :- throw(oops).", [], run(1, [], [First, _])).

test(rules_that_do_not_load) :-
    ruled("follow(_).", [], run(2, [], [Error])),
    assertion(contains(Error, "follow/1")).

test(a_broken_link, First == "trawl: S/x: the server answered 404 Not Found \c
                              (linked from S/)") :-
    crawled(['/'-call(anchors([x]))], [], run(1, [_, _], [First, _])).

test(limits, Output == ["200\tS/"]) :-
    crawled(['/'-call(anchors([a, b]))], ['--max-pages', 1, '--ignore-robots'],
            run(0, Output, [Summary])),
    assertion(contains(Summary, "2 still queued")).

test(too_long_a_delay, forall(member(Delay, ["3600", "999999999.5"]))) :-
    string_concat("User-agent: *\nCrawl-delay: ", Delay, Robots),
    crawled(['/robots.txt'-text(Robots)], [], run(1, [], [_, Why, Summary])),
    assertion(contains(Why, "max_wait is 600")),
    assertion(contains(Summary, "1 still queued")).

test(too_long_a_retry_after,
     [ forall(member(Kind, [memory, sqlite, redis])),
       Output == ["200\tS/", "429\tS/a"]
     ]) :-
    format(atom(Wait), "~`9t~400|", []),
    Routes = ['/'-call(anchors([a, b])),
              '/a'-reply(429, ['Retry-After'-Wait], "")],
    with_state_flags(Kind, Flags,
                     crawled(Routes, ['--host-concurrency', 1|Flags],
                             run(1, Output, Errors))),
    last(Errors, Summary),
    assertion(contains(Summary, "1 still queued")).

test(output_is_taken_up,
     Output == [ "url,final_url,status,type,depth,from,title,error",
                 "S/,S/,200,text/html,0,,'=Home[2J,",
                 "S/a,",
                 "S/a,S/a,200,text/html,1,S/,A," ]) :-
    site(Routes),
    project_file('build/trawl', Trawl),
    Script = 'crawl() { "$0" crawl --state db --format csv "$@" >> out; }
              crawl "$1" --max-pages 1; printf %s/a, "$1" >> out
              crawl "$1"; cat out',
    with_server(Routes, Base,
      with_folder(Folder, run_program(path(sh), ['-c', Script, Trawl, Base],
                                      run(0, Out, _), [cwd(Folder)]))),
    localised(Base, Out, Output).

test(not_a_url) :-
    trawl([crawl, 'ftp://a.test/'], run(2, "", Errors)),
    assertion(contains(Errors, "not a valid http or https URL")).

% The test runner's threads block the signal, and a child inherits that.
test(ctrl_c_gives_the_summary, Status == exit(130)) :-
    project_file('build/trawl', Trawl),
    with_server(['/'-call(anchors([a])), '/a'-stall], Base,
      ( process_create(path(env), ['--default-signal=INT', Trawl, crawl, Base],
                       [stdout(pipe(Out)), stderr(pipe(Err)), process(Id)]),
        read_line_to_string(Out, _),
        process_kill(Id, int),
        read_string(Err, _, Errors),
        process_wait(Id, Status),
        close(Out),
        close(Err)
      )),
    assertion(contains(Errors, "1 page in")).

:- end_tests(crawl_command).
