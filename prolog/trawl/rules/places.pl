:- module(trawl_rules_places,
          [ goal_place/4,               % +Clause, +Body, +Goal, -Place
            place_line/3                % +Place, -File, -Line
          ]).
:- use_module(library(lists), [nth1/3]).
:- use_module(library(solution_sequences), [call_nth/2]).
:- use_module('../bytes', [with_newlines/2]).
:- use_module('../source', [source_text/3]).

/** <module> Where a goal stands in its file

Prolog knows the line of a clause, but not those of its goals, and dict
notation adds goals that were never written. So a goal is known as the first,
second or later call of its predicate in its clause, and that one is looked for
in the file when there is something to say about it.
*/

%!  goal_place(+Clause:any, +Body:callable, +Goal:callable, -Place:term) is det.
%
%   Goal is a part of Body, which is that of Clause, or else Clause is `none`.

goal_place(Clause, Body, Goal, Place) :-
    functor(Goal, Name, Arity),
    (   Clause \== none,
        call_nth(call_in(Body, _, Name/Arity, Call, _), Nth),
        same_term(Call, Goal)
    ->  Place = place(Clause, Name/Arity, Nth)
    ;   Place = unknown
    ).

%   call_in(+Body, ?Layout, +Predicate, -Call, -Offset) is nondet.
%
%   Layout is as the option subterm_positions gives it, if it is known.

call_in(Body, Layout, Predicate, Call, Offset) :-
    nonvar(Layout),
    Layout = parentheses_term_position(_, _, Inner),
    !,
    call_in(Body, Inner, Predicate, Call, Offset).
call_in(Body, Layout, Name/Arity, Call, Offset) :-
    callable(Body),
    (   control(Body, Parts)
    ->  Layout = term_position(_, _, _, _, Layouts),
        nth1(Index, Parts, Part),
        nth1(Index, Layouts, Inner),
        call_in(Part, Inner, Name/Arity, Call, Offset)
    ;   functor(Body, Name, Arity),
        Call = Body,
        ( var(Layout) -> true ; arg(1, Layout, Offset) )
    ).

control((A, B),    [A, B]).
control((A ; B),   [A, B]).
control((A -> B),  [A, B]).
control((A *-> B), [A, B]).
control(once(A),   [A]).
control(Module:A,  [Module, A]).

%!  place_line(+Place:term, -File:atom, -Line:integer) is semidet.
%
%   Line is that of the clause, if the goal cannot be found in it.

place_line(place(Clause, Predicate, Nth), File, Line) :-
    clause_property(Clause, file(Id)),
    clause_property(Clause, line_count(First)),
    source_path(Id, Path),
    (   catch(goal_line(Path, First, Clause, Predicate, Nth, Found),
              error(_, _), fail)
    ->  Line = Found
    ;   Line = First
    ),
    working_directory(Here, Here),
    ( atom_concat(Here, Relative, Path) -> File = Relative ; File = Path ).

% rules_load/2 tells each loading of a file from the others by a suffix.
source_path(Id, Path) :-
    (   sub_atom(Id, Length, _, _, '#trawl_user_rules_')
    ->  sub_atom(Id, 0, Length, _, Path)
    ;   Path = Id
    ).

goal_line(Path, First, Clause, Predicate, Nth, Line) :-
    exists_file(Path),
    source_text(file(Path), Saved, [warnings(_)]),
    with_newlines(Saved, Text),
    clause_property(Clause, module(Module)),
    setup_call_cleanup(
        open_string(Text, In),
        ( forall(between(2, First, _), skip(In, 0'\n)),
          read_term(In, (_ :- Body),
                    [module(Module), subterm_positions(Layout)])
        ),
        close(In)),
    Layout = term_position(_, _, _, _, [_, BodyLayout]),
    call_nth(call_in(Body, BodyLayout, Predicate, _, Offset), Nth),
    sub_string(Text, 0, Offset, _, Before),
    split_string(Before, "\n", "", Lines),
    length(Lines, Line).
