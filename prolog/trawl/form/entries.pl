:- module(trawl_form_entries,
          [ submitter/3,                % +Filled, +Wanted, -Submitter
            entry_list/4                % +Filled, +Submitter, +Encoding, -List
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module('../dom/elements', [attribute/3, keyword_attribute/3]).
:- use_module('../dom/tokens', [ascii_lower/2]).
:- use_module(defaults, [choices/2]).
:- use_module(messages, [form_fault/1]).

/** <module> What a form sends

After "constructing the entry list" in
https://html.spec.whatwg.org/multipage/form-control-infrastructure.html.
*/

%!  submitter(+Filled:list(pair), +Wanted:term, -Submitter:term) is det.
%
%   Submitter is the control that is pressed, or `none`. Wanted is `default`,
%   `none` or among(Elements).

submitter(_, none, none).
submitter(Filled, among(Elements), Submitter) :-
    (   button(Filled, Button, _),
        get_dict(element, Button, Element),
        memberchk(Element, Elements)
    ->  Submitter = Button
    ;   form_fault(no_button)
    ).
submitter(Filled, default, Submitter) :-
    findall(Button, button(Filled, Button, [_]), Given),
    (   Given = [Only]
    ->  Submitter = Only
    ;   Given \== []
    ->  form_fault(two_buttons)
    ;   once(button(Filled, First, _)),
        get_dict(disabled, First, false)
    ->  Submitter = First
    ;   Submitter = none
    ).

button(Filled, Control, Values) :-
    member(Control-Values, Filled),
    get_dict(kind, Control, Kind),
    memberchk(Kind, [submit, image]).

%!  entry_list(+Filled:list(pair), +Submitter:term, +Encoding:atom,
%!             -Entries:list(pair)) is det.
%
%   Entries are Name-Value, in document order.

entry_list(Filled, Submitter, Encoding, Entries) :-
    foldl(entries(Submitter, Encoding), Filled, Entries, []).

entries(Submitter, Encoding, Control-Values) -->
    { control{kind: Kind, name: Name, element: Element} :< Control },
    (   { memberchk(Kind, [submit, image]) }
    ->  ( { Control == Submitter } -> pressed(Kind, Name, Control) ; [] )
    ;   { Name == '' ; Values == [] }
    ->  []
    ;   { ascii_lower(Name, '_charset_'),
          keyword_attribute(Element, type, hidden)
        }
    ->  [Name-Encoding]
    ;   foldl(entry(Name), Values),
        direction(Kind, Control)
    ).

entry(Name, Value) -->
    [Name-Value].

pressed(image, '', _) -->
    !,
    [x-"0", y-"0"].
pressed(image, Name, _) -->
    !,
    { atom_concat(Name, '.x', X), atom_concat(Name, '.y', Y) },
    [X-"0", Y-"0"].
pressed(submit, '', _) -->
    !.
pressed(submit, Name, Control) -->
    { choices(Control, [Value-_]) },
    [Name-Value].

direction(text, Control) -->
    { control{element: Element, direction: Direction} :< Control,
      attribute(Element, dirname, Name),
      Name \== ''
    },
    !,
    [Name-Direction].
direction(_, _) -->
    [].
