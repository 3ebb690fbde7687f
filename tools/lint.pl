/*  Checks one Prolog file, for tools/lint. Every finding is a warning.

    A file of the library is loaded alone and with autoloading off, so that
    it has to import what it calls.
*/
:- module(trawl_lint, [lint/0]).
:- use_module(library(check), [check/0]).
:- use_module(library(lists), [last/2, member/2, nth1/3]).
:- use_module(library(readutil), [read_file_to_string/3]).

% library(prolog_clause) of 9.0.4 counts on autoloading for this.
:- use_module(library(prolog_clause), []).
:- prolog_clause:use_module(library(lists), [nth1/3]).

lint :-
    current_prolog_flag(argv, Arguments),
    last(Arguments, File),
    absolute_file_name(File, Path),
    read_file_to_string(Path, Text, [encoding(utf8)]),
    split_string(Text, "\n", "", Lines),
    forall(layout_fault(Lines, Number, Fault), report(Path:Number, Fault)),
    (   sub_atom(File, 0, _, _, 'prolog/')
    ->  set_prolog_flag(autoload, user),
        load_files(user:Path, []),
        forall(export_fault(Path, Lines, Fault), report(Path, Fault))
    ;   load_files(user:Path, [])
    ),
    check.

report(Place, Fault) :-
    print_message(warning, format("~w: ~w", [Place, Fault])).

layout_fault(Lines, Number, Fault) :-
    nth1(Number, Lines, Line),
    line_fault(Line, Fault).

line_fault(Line, 'longer than 80 characters') :-
    string_length(Line, Length),
    Length > 80.
line_fault(Line, 'ends in a space') :-
    sub_string(Line, _, _, 0, " ").
line_fault(Line, 'holds a tab') :-
    once(sub_string(Line, _, _, _, "\t")).

export_fault(Path, Lines, Name/Arity-'has no PlDoc line with determinism') :-
    module_property(Module, file(Path)),
    module_property(Module, exports(Exports)),
    member(Name/Arity, Exports),
    functor(Head, Name, Arity),
    \+ predicate_property(Module:Head, imported_from(_)),
    \+ documented(Lines, Name/Arity).

documented(Lines, Indicator) :-
    findall(Rest, ( member(Line, Lines), string_concat("%!", Rest, Line) ),
            Parts),
    atomic_list_concat(Parts, '\n', Modes),
    setup_call_cleanup(open_string(Modes, In),
                       declares(In, Indicator),
                       close(In)).

:- op(650, fx, [+, -, ++, --, ?, :, @, !]).
:- op(200, xf, //).

declares(In, Name/Arity) :-
    repeat,
    read_term(In, Mode, [module(trawl_lint)]),
    (   Mode == end_of_file
    ->  !, fail
    ;   Mode = (Head is Determinism),
        memberchk(Determinism, [det, semidet, nondet, multi]),
        typed_head(Head, Name, Arity)
    ->  !
    ).

typed_head(//(Head), Name, Arity) :-
    !,
    typed_head(Head, Name, Visible),
    Arity =:= Visible + 2.
typed_head(Head, Name, Arity) :-
    Head =.. [Name|Arguments],
    length(Arguments, Arity),
    forall(member(Argument, Arguments),
           ( Argument =.. [_, Typed], subsumes_term(_:_, Typed) )).
