:- module(trawl_cli_messages, []).
:- use_module('../source', [source_name/2]).
:- use_module(flags, [flag_spelling/2]).
:- use_module(help, [synopsis/2]).

/** <module> What trawl says about a wrong command line
*/

:- multifile prolog:message//1.

prolog:message(trawl(no_such_command(Word))) -->
    { source_name(Word, Name) },
    [ '"~w" is not a command'-[Name] ],
    (   { sub_atom(Word, _, _, _, '.') ; sub_atom(Word, _, _, _, /) }
    ->  [ '; to read a feed: trawl read ~w'-[Name] ]
    ;   [ '; see trawl --help' ]
    ).
prolog:message(trawl(wrong_operands(Command))) -->
    { synopsis(Command, Synopsis) },
    [ 'usage: trawl ~w [OPTION...]'-[Synopsis] ].
prolog:message(trawl(bad_base_url(Name))) -->
    [ '--base-url takes a whole URL, such as https://example.org/, \c
       not "~w"'-[Name] ].
prolog:message(trawl(needs_file(Flag))) -->
    [ '--~w takes the name of a file, not "-"'-[Flag] ].
prolog:message(trawl(bad_time(Flag, Text))) -->
    [ '--~w takes a date (2024-03-05), an age (36h, 7d, 2w), today or \c
       yesterday, not "~w"'-[Flag, Text] ].
prolog:message(trawl(bad_flag(Command, Fault))) -->
    flag_fault(Fault),
    [ '; see trawl ~w --help'-[Command] ].

flag_fault(unknown_option(_:Flag)) -->
    !,
    [ 'there is no option ' ], flag(Flag).
flag_fault(missing_value(Flag, _)) -->
    !,
    flag(Flag), [ ' needs a value' ].
flag_fault(value_type(Flag, Type, Value)) -->
    !,
    flag(Flag), [ ' takes ' ], type(Type), [ ', not "~w"'-[Value] ].
flag_fault(repeated(Flag)) -->
    !,
    flag(Flag), [ ' is given twice, and takes only one value' ].
flag_fault(not_a_header) -->                    % which may hold a secret
    !,
    [ '--header takes a name, a colon and a value, on one line' ].
flag_fault(Fault) -->
    prolog:translate_message(error(opt_error(Fault), _)).

flag(Letter) -->
    { atom_length(Letter, 1) },
    !,
    [ '-~w'-[Letter] ].
flag(Flag) -->
    { atomic_list_concat([Name|_], =, Flag),
      flag_spelling(Name, Spelling)
    },
    [ '~w'-[Spelling] ].

type(oneof(Values)) -->
    !,
    { atomic_list_concat(Values, ', ', Text) },
    [ 'one of ~w'-[Text] ].
type((Type|_))          --> !, type(Type).
type(natural)           --> !, [ 'a whole number above 0' ].
type(nonneg)            --> !, [ 'a whole number' ].
type(between(Low, inf)) --> !, [ 'a number from ~w'-[Low] ].
type(between(Low, Top)) --> !, [ 'a number from ~w to ~0f'-[Low, Top] ].
type(label)             --> !, [ 'the name of an encoding, such as utf-8' ].
type(file(_))           --> !, [ 'a file that it can read' ].
type(Type)              --> [ 'a ~w'-[Type] ].
