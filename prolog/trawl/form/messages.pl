:- module(trawl_form_messages,
          [ form_fault/1                % +Fault
          ]).
:- use_module(library(lists), [append/3]).

/** <module> What trawl says about forms

No message holds a value that the caller gave.
*/

%!  form_fault(+Fault:term) is det.
%
%   @error form_error(Fault)

form_fault(Fault) :-
    throw(error(form_error(Fault), _)).

:- multifile prolog:error_message//1.

prolog:error_message(form_error(Fault)) -->
    fault(Fault).

fault(no_form) -->
    [ 'it has no form' ].
fault(no_form(Selector)) -->
    [ 'no form matches "~w"'-[Selector] ].
fault(no_field(Name, [])) -->
    !,
    [ 'the form has no field ~q, nor any other'-[Name] ].
fault(no_field(Name, Names)) -->
    [ 'the form has no field ~q; it has '-[Name] ], some(Names).
fault(no_choice(Name, [])) -->
    !,
    [ 'the field ~q offers no value'-[Name] ].
fault(no_choice(Name, Values)) -->
    [ 'the field ~q does not offer that value; it offers '-[Name] ],
    some(Values).
fault(too_many_values(Name)) -->
    [ 'the field ~q does not take that many values'-[Name] ].
fault(takes_a_file(Name)) -->
    [ 'the field ~q takes file(Path)'-[Name] ].
fault(takes_no_file(Name)) -->
    [ 'the field ~q does not take a file'-[Name] ].
fault(unreadable_file(Name, Cause)) -->
    [ 'the file for the field ~q cannot be read: ~w'-[Name, Cause] ].
fault(bad_value(Name)) -->
    [ 'the value for the field ~q is not text, a number, file(Path), \c
       file(Path, Type) or a list of them'-[Name] ].
fault(not_fields) -->
    [ 'a form\'s fields are a list of Name=Value' ].
fault(no_button) -->
    [ 'none of the form\'s submit buttons matches the option button' ].
fault(two_buttons) -->
    [ 'the fields name more than one submit button' ].
fault(dialog) -->
    [ 'the form only closes a dialog, and sends nothing' ].
fault(no_base) -->
    [ 'the form\'s action is relative, and the page has no http(s) URL; \c
       the option base_url gives it one' ].
fault(bad_action(Action)) -->
    [ 'the form\'s action is not an http(s) URL: ~q'-[Action] ].
fault(insecure(Origin)) -->
    [ 'the page is https, but its form would send a password unencrypted \c
       to ~w'-[Origin] ].

some(Items) -->
    { length(First, 40), append(First, [_|_], Items) },
    !,
    listed(First), [ ', ...' ].
some(Items) -->
    listed(Items).

listed([Item]) --> !, [ '~q'-[Item] ].
listed([Item|Items]) --> [ '~q, '-[Item] ], listed(Items).
