:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl/version)).
:- use_module(support(paths)).
:- use_module(support(programs)).

:- begin_tests(command_line).

test(version, Run == run(0, Line, "")) :-
    trawl_version(Version),
    format(string(Line), "trawl ~w~n", [Version]),
    trawl(['--version'], Run).

test(help, forall(member(Arguments-Part,
                         [ ['--help']-"crawl [URL...]",
                           [help]-"Exit status",
                           [crawl, x, '-h']-"--max-depth N",
                           [help, read]-"text (the default), json"
                         ]))) :-
    trawl(Arguments, run(0, Output, "")),
    contains(Output, Part).

test(wrong_usage,
     forall(member(Arguments-Part,
                   [ [raed]-"\"raed\" is not a command",
                     ['a.xml']-"trawl read a.xml",
                     ['--fomrat', json]-"no option --fomrat",
                     ['--format', yaml]-"--format takes one of text, json",
                     ['--timeout=soon']-"--timeout takes a number",
                     ['--timeout']-"--timeout needs a value",
                     ['--limit=1', '--limit=2']-"--limit is given twice",
                     ['--long', '--no-long']-"--long is given twice",
                     ['--header', 'Bearer x']-"--header takes a name",
                     ['--header', ': x']-"--header takes a name",
                     ['--header', 'A: 1\nB: 2']-"--header takes a name",
                     [new, '--output', -]-"--output takes the name of a file",
                     [list, '--state', -]-"--state takes the name of a file",
                     [links]-"usage: trawl links SOURCE"
                   ]))) :-
    trawl(Arguments, run(2, "", Errors)),
    lines(Errors, [Line]),
    contains(Line, Part).

test(no_locale_and_no_temporary_folder) :-
    trawl([read, 'café.xml'], run(1, "", Errors),
          [environment(['LC_ALL'='C', 'TMP'='/no/such', 'TEMP'='/no/such'])]),
    lines(Errors, ["trawl: café.xml: No such file or directory"]).

test(argument_in_another_encoding,
     Run == run(2, "", "trawl: argument 2 is not UTF-8\n")) :-
    project_file('build/trawl', Trawl),
    run_program(path(sh), ['-c', '"$0" read "$(printf "\\351")"', Trawl], Run,
                []).

:- end_tests(command_line).
