:- module(trawl_form_controls,
          [ form_tree/3,                % +UTF8, -DOM, +Options
            page_forms/2,               % +DOM, -Forms
            form_number/2               % +Element, -Number
          ]).
:- use_module(library(apply), [convlist/3, foldl/5]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [append/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../dom/elements',
              [ live_element/2, attribute/3, has_attribute/2,
                keyword_attribute/3
              ]).
:- use_module('../foreign', []).
:- use_module('../options', [option_value/3]).

/** <module> The forms of a page, and the controls that each owns

    form(Element, Controls)
    control{index, kind, name, element, disabled, direction}

`index` counts a page's controls in document order, and `kind` is one of
control_kind/2.
*/

%!  form_tree(+UTF8:string, -DOM:list, +Options:list) is det.
%
%   DOM is as from html_read/3, with the parser's notes for form_number/2.

form_tree(UTF8, DOM, Options) :-
    option_value(max_copies, Options, MaxCopies),
    numbered_forms_(UTF8, MaxCopies, DOM).

%!  form_number(+Element:element, -Number:atom) is semidet.
%
%   Element is the form of that Number, or came while that form was open. It
%   need not be inside: a form that starts between a table's rows stays empty.

form_number(Element, Number) :-
    attribute(Element, 'form number', Number).

%!  page_forms(+DOM:list, -Forms:list) is det.

page_forms(DOM, Forms) :-
    phrase(controls(DOM, place{form: none, disabled: false, direction: ltr}),
           Found),
    foldl(indexed, Found, Controls, 1, _),
    numbers_by_id(DOM, Ids),
    convlist(owned(Ids), Controls, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, Owned),
    findall(Attributes, live_element(DOM, element(form, Attributes, _)), Heads),
    convlist(form(Owned), Heads, Forms).

indexed(Ancestor-Control0, Ancestor-Control, Index, Next) :-
    put_dict(index, Control0, Index, Control),
    Next is Index + 1.

form(Owned, Attributes, form(Element, Controls)) :-
    Element = element(form, Attributes, []),
    form_number(Element, Number),
    ( get_assoc(Number, Owned, Own) -> Controls = Own ; Controls = [] ).


                 /*******************************
                 *          FORM OWNER          *
                 *******************************/

owned(Ids, Ancestor-Control, Owner-Control) :-
    get_dict(element, Control, Element),
    (   attribute(Element, form, Id)
    ->  get_assoc(Id, Ids, Owner)
    ;   form_number(Element, Number)
    ->  Owner = Number
    ;   Owner = Ancestor
    ).

% An id means the first element that has it, which may be no form.
numbers_by_id(DOM, Ids) :-
    findall(Id-Number,
            ( live_element(DOM, Element),
              attribute(Element, id, Id),
              Id \== '',
              ( is_form(Element, Own) -> Number = Own ; Number = none )
            ),
            Pairs),
    sort(1, @<, Pairs, Firsts),
    list_to_assoc(Firsts, Ids).

is_form(Element, Number) :-
    Element = element(form, _, _),
    form_number(Element, Number).


                 /*******************************
                 *           CONTROLS           *
                 *******************************/

%   Form-Control for each control, where Form is the number of its ancestor.

controls([], _) --> [].
controls([Item|Items], Place) -->
    item(Item, Place),
    controls(Items, Place).

item(Element, Outer) -->
    { Element = element(Name, _, _),
      \+ memberchk(Name, [template, datalist])
    },
    !,
    { place(Element, Outer, Place) },
    control(Element, Place),
    children(Element, Place).
item(_, _) -->
    [].

place(Element, Place0, Place) :-
    findall(Key-Value, inherited(Element, Key, Value), Pairs),
    put_dict(Pairs, Place0, Place).

inherited(Element, form, Number) :-
    is_form(Element, Number).
inherited(Element, direction, Direction) :-
    keyword_attribute(Element, dir, Direction),
    memberchk(Direction, [ltr, rtl]).

% A disabled fieldset disables all but its first legend.
children(Element, Place) -->
    { Element = element(fieldset, _, Children),
      has_attribute(Element, disabled)
    },
    !,
    { put_dict(disabled, Place, true, Disabled) },
    (   { Legend = element(legend, _, _),
          append(Before, [Legend|After], Children)
        }
    ->  controls(Before, Disabled),
        item(Legend, Place),
        controls(After, Disabled)
    ;   controls(Children, Disabled)
    ).
children(element(_, _, Children), Place) -->
    controls(Children, Place).

control(Element, Place) -->
    { control_kind(Element, Kind) },
    !,
    { place{form: Form, disabled: InDisabled, direction: Direction} :< Place,
      ( attribute(Element, name, Name) -> true ; Name = '' ),
      (   has_attribute(Element, disabled)
      ->  Disabled = true
      ;   Disabled = InDisabled
      )
    },
    [ Form-control{kind: Kind, name: Name, element: Element,
                   disabled: Disabled, direction: Direction}
    ].
control(_, _) -->
    [].

%   control_kind(+Element, -Kind) is semidet.
%
%   Fails for what is never sent, such as a reset button.

control_kind(Element, Kind) :-
    Element = element(Name, _, _),
    ( keyword_attribute(Element, type, Type) -> true ; Type = '' ),
    once(kind(Name, Type, Kind)),
    Kind \== inert.

kind(input,    checkbox, checkbox).
kind(input,    radio,    radio).
kind(input,    file,     file).
kind(input,    submit,   submit).
kind(input,    image,    image).
kind(input,    reset,    inert).
kind(input,    button,   inert).
kind(input,    _,        text).
kind(button,   reset,    inert).
kind(button,   button,   inert).
kind(button,   _,        submit).
kind(select,   _,        select).
kind(textarea, _,        text).
