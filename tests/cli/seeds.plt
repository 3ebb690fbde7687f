/*  trawl crawl --seeds FILE, with files as people save them.
*/
:- use_module(library(plunit)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).

%   Crawl the seeds in a file made by Format from the server's URL, twice.

crawled(Format, Encoding, Run, Targets) :-
    with_server([_-html("")], Base,
      with_folder(Folder,
        ( atom_concat(Folder, '/seeds', File),
          setup_call_cleanup(open(File, write, Out, [encoding(Encoding)]),
                             format(Out, Format, [Base, Base]),
                             close(Out)),
          project_file('build/trawl', Trawl),
          run_program(Trawl, [crawl, '--ignore-robots', '--seeds', seeds], Run,
                      [cwd(Folder)]),
          server_targets(Base, Asked)
        ))),
    msort(Asked, Targets).

saved_as("~w/a\n~w/b\n", utf8).
saved_as("~w/a\r\n~w/b", utf8).
saved_as("~w/a\r~w/b\r", utf8).
saved_as("\uFEFF~w/a\n~w/b\n", utf8).
saved_as("\uFEFF~w/a\r\n~w/b\r\n", utf16le).
saved_as("# Shops\n\n  ~w/a \n\t~w/b\u00A0\n\n", utf8).
saved_as("\"~w/a\",,\n\"~w/b\";\n,,\n", utf8).

:- begin_tests(seeds).

test(forms_of_a_file,
     [forall(saved_as(Format, Encoding)), Targets == ['/a', '/b']]) :-
    crawled(Format, Encoding, run(0, _, _), Targets).

test(a_line_that_is_no_url,
     [ forall(member(Format, ["~w/a\nOur shops\n~w/b", "\n~w/a ~w/b"])),
       Targets == []
     ]) :-
    crawled(Format, utf8, run(2, _, Errors), Targets),
    assertion(contains(Errors, "seeds: line 2")).

test(a_file_and_a_url_mixed_up,
     forall(member(Arguments-Hint,
                   [ ['README.md']-"give it to --seeds",
                     ['--seeds', 'http://127.0.0.1:1/']-"give a URL without it"
                   ]))) :-
    project_file('.', Root),
    trawl([crawl|Arguments], run(2, _, Errors), [cwd(Root)]),
    assertion(contains(Errors, Hint)).

:- end_tests(seeds).
