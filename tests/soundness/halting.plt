:- use_module(library(plunit)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).

%   A site where one page and the start of one feed come, and nothing else.

site([ '/'-html("<a href=a></a><a href=b></a>"),
       '/robots.txt'-status(404),
       '/begun'-raw(["HTTP/1.1 200 OK\r\n\r\n<rss><channel><item/>", stall]),
       _-stall
     ]).

%   work(?Base, ?State, ?Goal): Goal never ends.

work(Base, _, forall(xml_element(Base/begun, item, _, []), true)).
work(Base, _, feed_read_all([Base/begun, Base/a], _, [])).
work(Base, State, feed_poll([Base/begun, Base/a], _, [state(State)])).
work(Base, _, forall(crawl(Base, _, []), true)).
work(Base, State, forall(crawl(Base, _, [state(State)]), true)).
work(Base, State, url_download(Base/begun, State, [])).

%   halting(?Work, ?Goal): Goal halts with status 7 while Work is under way.

halting(Work, ( thread_create(Work, _), sleep(0.5), halt(7) )).
halting(Work, ( thread_self(Main),
                thread_create(( sleep(0.5), thread_signal(Main, halt(7)) ), _),
                Work
              )).

with_urls(Goal0, Goal) :-
    mapsubterms([Base/Path, URL]>>atomic_list_concat([Base, Path], /, URL),
                Goal0, Goal).

% Prolog says so if a thread will not end, and a stall would outlast the limit.
halted(Base, State, Goal0, Run) :-
    site(Routes),
    with_folder(Folder,
                with_server(Routes, Base,
                            ( directory_file_path(Folder, state, State),
                              with_urls(Goal0, Goal),
                              format(atom(Text), '~k', [Goal]),
                              swipl([ '-g', 'use_module(library(trawl))',
                                      '-g', Text, '-t', halt
                                    ], Run, [])
                            ))).

:- begin_tests(halting).

test(during_work,
     [ forall(( work(Base, State, Work), halting(Work, Goal) )),
       Run == run(7, "", "")
     ]) :-
    halted(Base, State, Goal, Run).

test(between_answers,
     [ forall(member(Answer, [ xml_element(Base/begun, item, _, []),
                               crawl(Base, _, []),
                               crawl(Base, _, [state(State)])
                             ])),
       Run == run(7, "", "")
     ]) :-
    halted(Base, State, ( Answer, halt(7) ), Run).

:- end_tests(halting).
