:- module(trawl_form_defaults,
          [ default_values/2,           % +Control, -Values
            choices/2                   % +Control, -Choices
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [last/2, member/2]).
:- use_module('../dom/elements',
              [attribute/3, has_attribute/2, natural_attribute/3]).
:- use_module('../dom/text', [text_words/2]).
:- use_module(sanitize, [input_value/2]).

/** <module> What a control offers, and what it holds until it is changed

A value is a string, or upload(Name, Type, Bytes).
*/

%!  default_values(+Control:dict, -Values:list) is det.
%
%   A button holds none until it is pressed.

default_values(Control, Values) :-
    control{kind: Kind, element: Element} :< Control,
    default(Kind, Element, Values).

default(text, Element, [Value]) :-
    (   Element = element(textarea, _, Texts)
    ->  atomics_to_string(Texts, Value)
    ;   input_value(Element, Value)
    ).
default(file, _, [upload("", 'application/octet-stream', "")]).
default(checkbox, Element, Values) :-
    (   has_attribute(Element, checked)
    ->  own_value(Element, "on", Value),
        Values = [Value]
    ;   Values = []
    ).
default(radio, Element, Values) :-
    default(checkbox, Element, Values).
default(select, Element, Values) :-
    options(Element, Options),
    selected(Element, Options, Selected),
    findall(Value, member(option(Value, _, _, enabled), Selected), Values).
default(submit, _, []).
default(image, _, []).

selected(Select, Options, Selected) :-
    findall(Option,
            ( member(Option, Options), Option = option(_, _, selected, _) ),
            Marked),
    (   has_attribute(Select, multiple)
    ->  Selected = Marked
    ;   last(Marked, Last)
    ->  Selected = [Last]
    ;   \+ ( natural_attribute(Select, size, Size), Size > 1 ),
        First = option(_, _, _, enabled),
        memberchk(First, Options)
    ->  Selected = [First]
    ;   Selected = []
    ).

%!  choices(+Control:dict, -Choices:list(pair)) is semidet.
%
%   Control can hold only these, each as Value-Label. Fails if it takes any.

choices(Control, Choices) :-
    control{kind: Kind, element: Element} :< Control,
    (   Kind == select
    ->  options(Element, Options),
        findall(Value-Label, member(option(Value, Label, _, _), Options),
                Choices)
    ;   unstated_value(Kind, Element, Default)
    ->  own_value(Element, Default, Value),
        Choices = [Value-Value]
    ).

unstated_value(checkbox, _, "on").
unstated_value(radio,    _, "on").
unstated_value(image,    _, "").
unstated_value(submit,   element(button, _, _), "").
unstated_value(submit,   element(input, _, _),  "Submit").     % its label

own_value(Element, Default, Value) :-
    (   attribute(Element, value, Atom)
    ->  atom_string(Atom, Value)
    ;   Value = Default
    ).

%   option(Value, Label, selected or unselected, enabled or disabled)

options(element(_, _, Children), Options) :-
    foldl(option(enabled), Children, Options, []).

option(Inherited, Element) -->
    { Element = element(Name, _, Children),
      \+ memberchk(Name, [template, datalist])
    },
    !,
    {   memberchk(Name, [option, optgroup]),
        has_attribute(Element, disabled)
    ->  State = disabled
    ;   State = Inherited
    },
    (   { Name == option }
    ->  { label(Element, Label),
          own_value(Element, Label, Value),
          (   has_attribute(Element, selected)
          ->  Mark = selected
          ;   Mark = unselected
          )
        },
        [option(Value, Label, Mark, State)]
    ;   foldl(option(State), Children)
    ).
option(_, _) -->
    [].

label(Option, Label) :-
    findall(Text, inner_text(Option, Text), Texts),
    atomics_to_string(Texts, Whole),
    text_words(Whole, Words),
    atomic_list_concat(Words, ' ', Line),
    atom_string(Line, Label).

inner_text(Text, Text) :-
    string(Text).
inner_text(element(Name, _, Children), Text) :-
    Name \== script,
    member(Child, Children),
    inner_text(Child, Text).
