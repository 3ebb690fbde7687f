:- module(trawl_cli_help,
          [ print_help/1,               % +Topic
            synopsis/2,                 % +Command, -Text
            flag_synopsis/2             % +Flag, -Text
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(commands, [command/4, command_flag/2]).

/** <module> What --help prints
*/

%!  print_help(+Topic:atom) is det.
%
%   Topic is a command, or `trawl` for all of them.

print_help(trawl) :-
    !,
    format("trawl reads feeds, parses pages and crawls sites.~n~n\c
            Usage: trawl [COMMAND] [OPTION...]~n~n"),
    forall(command(Command, _, Summary, _),
           ( synopsis(Command, Synopsis), row(Synopsis, Summary) )),
    format("~nWith no command, trawl reads the feeds listed in feeds.txt.~n\c
            A SOURCE is a URL, a file, or - for standard input.~n~n"),
    row('COMMAND --help', "Show the options of a command"),
    row('--version', "Show the version"),
    format("~nExit status: 0 all went well, 1 a source failed, \c
            2 wrong usage.~n").
print_help(Command) :-
    once(command(Command, _, Summary, _)),
    synopsis(Command, Synopsis),
    format("Usage: trawl ~w [OPTION...]~n~n~s.~n~n", [Synopsis, Summary]),
    forall(command_flag(Command, Flag),
           ( flag_synopsis(Flag, Text), row(Text, Flag.help) )).

row(Left, Right) :-
    format("  ~w ~t~26|~s~n", [Left, Right]).

%!  synopsis(+Command:atom, -Text:atom) is det.

synopsis(Command, Text) :-
    once(command(Command, Operands, _, _)),
    maplist(operand_word, Operands, Words),
    atomic_list_concat([Command|Words], ' ', Text).

operand_word(one(Word), Word).
operand_word(some(Word), Text) :- format(atom(Text), '~w...', [Word]).
operand_word(any(Word), Text)  :- format(atom(Text), '[~w...]', [Word]).

%!  flag_synopsis(+Flag:dict, -Text:atom) is det.

flag_synopsis(Flag, Text) :-
    (   Flag.value == ''
    ->  Text = Flag.spelling
    ;   atomic_list_concat([Flag.spelling, Flag.value], ' ', Text)
    ).
