/*  Writes the man page from the command's own tables:

        swipl -p library=prolog tools/write_manual.pl -- FILE
*/
:- use_module(library(main), [main/0]).
:- use_module(library(trawl/cli/commands), [command/4, command_flag/2]).
:- use_module(library(trawl/cli/help), [synopsis/2, flag_synopsis/2]).
:- use_module(library(trawl/version), [trawl_version/1]).
:- initialization(main, main).

main([File]) :-
    setup_call_cleanup(tell(File), manual, told).

manual :-
    trawl_version(Version),
    format(".TH TRAWL 1 \"\" \"trawl ~w\"~n", [Version]),
    section('NAME'),
    text("trawl - read feeds, parse pages and crawl sites"),
    section('SYNOPSIS'),
    text("trawl [COMMAND] [OPTION...]"),
    section('DESCRIPTION'),
    text("With no command, trawl reads the feeds listed in feeds.txt. A \c
          SOURCE is a URL, a file, or - for standard input. Results go to \c
          standard output; errors, warnings and progress to standard error."),
    section('COMMANDS'),
    forall(command(Command, _, Summary, _), describe(Command, Summary)),
    forall(entries(Title, Entries),
           ( section(Title),
             forall(member(Term-Meaning, Entries), entry(Term, Meaning))
           )).

describe(Command, Summary) :-
    synopsis(Command, Synopsis),
    format(".SS trawl ~w~n", [Synopsis]),
    text(Summary),
    forall(command_flag(Command, Flag),
           ( flag_synopsis(Flag, Term), entry(Term, Flag.help) )).

entries('FILES',
        [ 'feeds.txt' - "The subscriptions: a URL a line, then a name if \c
                         you like. A line that starts with # is a comment.",
          'feeds.db' - "The stored items, beside the list.",
          '$XDG_CONFIG_HOME/trawl/feeds.txt' -
              "The list, where the current folder has none. A rules.pl beside \c
               it is loaded, and the items are in $XDG_DATA_HOME/trawl."
        ]).
entries('ENVIRONMENT',
        [ 'NO_COLOR' - "If set, output to a terminal has no colour.",
          'PAGER' - "What trawl show writes to, on a terminal.",
          'http_proxy, https_proxy, no_proxy' - "As for curl(1)."
        ]).
entries('EXIT STATUS',
        [ '0' - "All went well.",
          '1' - "A source failed. The others are still shown.",
          '2' - "Wrong usage, or a rules file that does not load.",
          '130' - "Stopped by Ctrl-C."
        ]).

section(Title) :-
    format(".SH ~w~n", [Title]).

entry(Term, Meaning) :-
    format(".TP~n.B "),
    text(Term),
    text(Meaning).

text(Text) :-
    split_string(Text, "-", "", Parts),
    atomic_list_concat(Parts, '\\-', Escaped),
    format("~w~n", [Escaped]).
