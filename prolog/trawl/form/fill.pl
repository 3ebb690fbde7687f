:- module(trawl_form_fill,
          [ given_fields/2,             % +Fields, -Given
            filled_controls/3           % +Controls, +Given, -Filled
          ]).
:- use_module(library(apply),
              [convlist/3, exclude/3, foldl/4, foldl/5, include/3, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [append/2, append/3, member/2, reverse/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2]).
:- autoload(library(http/mimetype), [file_mime_type/2]).
:- use_module('../bytes', [printable_line/2, read_bytes/3]).
:- use_module('../dom/elements', [has_attribute/2]).
:- use_module(defaults, [choices/2, default_values/2]).
:- use_module(messages, [form_fault/1]).

/** <module> Filling a form in

A value may be a password, so no error here holds one.
*/

%!  given_fields(+Fields:list, -Given:list(pair)) is det.
%
%   Given has Name-Values once for each name in Fields. A value is a string or
%   upload(Name, Type, Bytes).

given_fields(Fields, Given) :-
    ( is_list(Fields) -> true ; form_fault(not_fields) ),
    maplist(given_field, Fields, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(joined, Groups, Given).

joined(Name-Lists, Name-Values) :-
    append(Lists, Values).

given_field(Field, Name-Values) :-
    (   Field = (Written = Value),
        atomic(Written)
    ->  atom_concat(Written, '', Name),
        ( is_list(Value) -> List = Value ; List = [Value] ),
        maplist(given_value(Name), List, Values)
    ;   form_fault(not_fields)
    ).

given_value(Name, Given, Value) :-
    (   atomic(Given)
    ->  atom_string(Given, Value)
    ;   ground(Given),
        file_and_type(Given, Path, Type)
    ->  file_base_name(Path, Base),
        atom_string(Base, FileName),
        file_bytes(Name, Path, Bytes),
        Value = upload(FileName, Type, Bytes)
    ;   form_fault(bad_value(Name))
    ).

file_and_type(file(Path, Type), Path, Type) :-
    atomic(Path),
    atomic(Type),
    printable_line(Type, Line),
    atom_string(Type, Line).
file_and_type(file(Path), Path, Type) :-
    atomic(Path),
    file_mime_type(Path, Main/Sub),
    (   Sub == unknown
    ->  Type = 'application/octet-stream'
    ;   atomic_list_concat([Main, Sub], /, Type)
    ).

file_bytes(Name, Path, Bytes) :-
    catch(setup_call_cleanup(open(Path, read, In, [type(binary)]),
                             read_bytes(In, inf, Bytes),
                             close(In)),
          error(_, context(_, Cause)),
          form_fault(unreadable_file(Name, Cause))).

%!  filled_controls(+Controls:list, +Given:list, -Filled:list(pair)) is det.
%
%   Filled has Control-Values for each of Controls, where a disabled one has no
%   values unless it is given some.

filled_controls(Controls, Given, Filled) :-
    foldl(assigned(Controls), Given, Pairs, []),
    list_to_assoc(Pairs, Assigned),
    last_checked(Controls, Checked),
    maplist(filled(Assigned, Checked), Controls, Filled).

filled(Assigned, Checked, Control, Control-Values) :-
    control{index: Index, name: Name, kind: Kind} :< Control,
    (   get_assoc(Index, Assigned, Own)
    ->  Values = Own
    ;   ( is_disabled(Control)
        ; Kind == radio, \+ get_assoc(Name, Checked, Index)
        )
    ->  Values = []
    ;   default_values(Control, Values)
    ).

is_disabled(Control) :-
    get_dict(disabled, Control, true).

% To check a radio button unchecks the others of its name.
last_checked(Controls, Checked) :-
    findall(Name-Index,
            ( member(Control, Controls),
              control{kind: radio, name: Name, index: Index, element: Element}
                  :< Control,
              has_attribute(Element, checked)
            ),
            Pairs),
    reverse(Pairs, LastFirst),
    sort(1, @<, LastFirst, Lasts),
    list_to_assoc(Lasts, Checked).

%   Index-Values for the controls of one name. Those that offer a value take
%   it first, and the others take what is left, in order. So a checkbox is
%   ticked, and the hidden field of its name keeps saying "no".

assigned(Controls, Name-Given, Pairs, Rest) :-
    named_controls(Controls, Name, Named),
    convlist(offer, Named, Offers),
    exclude(has_choices, Named, Free),
    meant(Offers, Given, Values0),
    foldl(choose, Offers, Chosen, Values0, Values),
    (   \+ two_radios(Offers, Chosen),
        enter(Free, Values, Entered)
    ->  append(Entered, Rest, Later),
        append(Chosen, Later, Pairs)
    ;   misfit(Offers, Free, Given, Name, Fault),
        form_fault(Fault)
    ).

% Disabled ones are filled if there are no others, as a script may enable them.
named_controls(Controls, Name, Named) :-
    include(:<(control{name: Name}), Controls, All),
    exclude(is_disabled, All, Enabled),
    ( Enabled == [] -> Named = All ; Named = Enabled ).

offer(Control, Control-Choices) :-
    choices(Control, Choices).

has_choices(Control) :-
    choices(Control, _).

meant([_-[Only-_]], ["true"], Values) :-
    !,
    Values = [Only].
meant([Control-[Only-_]], ["false"], Values) :-
    get_dict(kind, Control, checkbox),
    Only \== "false",
    !,
    Values = [].
meant(_, Values, Values).

choose(Control-Choices, Index-Chosen, Values0, Values) :-
    get_dict(index, Control, Index),
    take(Control, chosen(Choices), Values0, Chosen, Values).

chosen(Choices, Given, Value) :-
    (   memberchk(Given-_, Choices)
    ->  Value = Given
    ;   memberchk(Value-Given, Choices)
    ).

enter(_, [], []) :-
    !.
enter([Control|Controls], Values0, Pairs) :-
    control{index: Index, kind: Kind} :< Control,
    take(Control, fits(Kind), Values0, Taken, Values),
    ( Taken == [] -> Pairs = Rest ; Pairs = [Index-Taken|Rest] ),
    enter(Controls, Values, Rest).

fits(text, Value, Value) :- string(Value).
fits(file, Value, Value) :- Value = upload(_, _, _).

%   Control takes the first value that it accepts, or all if it has `multiple`.

:- meta_predicate take(+, 2, +, -, -).

take(_, _, [], [], []) :-
    !.
take(Control, Accepts, [Given|Givens], Taken, Left) :-
    (   call(Accepts, Given, Value)
    ->  Taken = [Value|More],
        (   takes_many(Control)
        ->  take(Control, Accepts, Givens, More, Left)
        ;   More = [], Left = Givens
        )
    ;   Left = [Given|Others],
        take(Control, Accepts, Givens, Taken, Others)
    ).

takes_many(Control) :-
    control{kind: Kind, element: Element} :< Control,
    memberchk(Kind, [select, file]),
    has_attribute(Element, multiple).

two_radios(Offers, Chosen) :-
    findall(Index,
            ( member(Index-[_], Chosen),
              member(Control-_, Offers),
              control{index: Index, kind: radio} :< Control
            ),
            [_, _|_]).

misfit(Offers, Free, Given, Name, Fault) :-
    findall(Choice, ( member(_-Own, Offers), member(Choice, Own) ), Choices),
    (   member(Value, Given),
        \+ chosen(Choices, Value, _),
        \+ ( member(Control, Free),
             get_dict(kind, Control, Kind),
             fits(Kind, Value, _)
           )
    ->  (   \+ string(Value)
        ->  Fault = takes_no_file(Name)
        ;   Offers == []
        ->  Fault = takes_a_file(Name)
        ;   pairs_keys(Choices, Values),
            Fault = no_choice(Name, Values)
        )
    ;   Fault = too_many_values(Name)
    ).
