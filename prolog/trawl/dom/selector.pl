:- module(trawl_dom_selector,
          [ selector_test/2             % +Selector, -Test
          ]).
:- use_module(library(error), [must_be/2]).
:- use_module(messages, []).
:- use_module(tokens,
              [ blanks//0, blank//0, identifier//1, keyword//1, quoted//1,
                series//1, required//1, expected//1, refused//1,
                ascii_lower/2
              ]).
:- use_module(vocabulary, [caseless_attribute/1]).

/** <module> The grammar of CSS selectors

It follows https://www.w3.org/TR/selectors-4/#grammar, and turns a selector
into a test on one element, which match.pl applies. The only variables in a
test are the places where match.pl keeps its answers.
*/

%!  selector_test(+Selector:text, -Test:term) is det.
%
%   @error syntax_error(selector(Fault))

selector_test(Selector, Test) :-
    must_be(text, Selector),
    text_to_string(Selector, String),
    string_codes(String, Codes),
    catch(selector(Test, Codes, _),
          selector_fault(Fault, Rest),
          syntax_error(Fault, String, Rest)).

syntax_error(Fault, String, Rest) :-
    string_length(String, Length),
    length(Rest, Left),
    Offset is Length - Left,
    throw(error(syntax_error(selector(Fault)), string(String, Offset))).

selector(Test) -->
    list(complex, Test),
    (   \+ [_]
    ->  []
    ;   expected(end)
    ).

list(Form, Test) -->
    blanks, item(Form, First), blanks,
    (   ","
    ->  list(Form, Rest),
        { Test = or(First, Rest) }
    ;   { Test = First }
    ).

item(complex, Test)  --> compound(First), complex(First, Test).
item(relative, Test) --> leading_combinator(Sign), relative(Sign, Test).


                 /*******************************
                 *          COMBINATORS         *
                 *******************************/

%   combinator(?Sign, ?Back, ?Forth, ?Reach)
%
%   The steps from the right side of Sign to its left, those from left to
%   right, and how many may be taken.

combinator(0'\s, parent,   child, many).
combinator(0'>,  parent,   child, one).
combinator(0'~,  previous, next,  many).
combinator(0'+,  previous, next,  one).

%   `a > b` is about the b, and looks back from it.

complex(Left, Test) -->
    combinator(Sign),
    !,
    compound(Right),
    { combinator(Sign, Back, _, Reach) },
    complex(and(Right, related(Back, Reach, Left, _)), Test).
complex(Test, Test) --> [].

%   `:has(> a > b)` is about what stands before it, and looks ahead.

relative(Sign, related(Forth, Reach, Test, _)) -->
    { combinator(Sign, _, Forth, Reach) },
    compound(First),
    (   combinator(Next)
    ->  relative(Next, Rest),
        { Test = and(First, Rest) }
    ;   { Test = First }
    ).

combinator(Sign) --> blanks, sign(Sign), !.
combinator(0'\s) --> blank, blanks, \+ ",", \+ ")", \+ \+ [_].

leading_combinator(Sign) --> sign(Sign), !.
leading_combinator(0'\s) --> [].

sign(Sign) --> [Sign], { combinator(Sign, _, _, _) }, blanks.


                 /*******************************
                 *           COMPOUNDS          *
                 *******************************/

compound(Test) -->
    (   ( type(First) ; qualifier(First) )
    ->  qualifiers(First, Test)
    ;   expected(selector)
    ).

qualifiers(First, and(First, Rest)) -->
    qualifier(Second),
    !,
    qualifiers(Second, Rest).
qualifiers(Test, Test) --> [].

type(Test) -->
    qualified_name(Prefix, Local),
    { folded(Local, Lower),
      html_variant(name(Prefix, Local), name(Prefix, Lower), Test)
    }.

%   Prefix is prefix(Name, Table), `any`, `none` or `unstated`; Local is
%   local(Name) or `any`.

qualified_name(Prefix, Local) -->
    prefix(Prefix), "|", \+ "=",
    !,
    (   local(Local)
    ->  []
    ;   expected(name)
    ).
qualified_name(Prefix, Local) -->
    local(Written),
    { escaped_prefix(Written, Prefix, Local) }.

prefix(prefix(Name, _)) --> identifier(Name).
prefix(any)             --> "*".
prefix(none)            --> [].

local(local(Name)) --> identifier(Name).
local(any)         --> "*".

% dc\:creator is dc|creator.
escaped_prefix(local(Name), prefix(Prefix, _), local(Local)) :-
    atomic_list_concat([Prefix, Local], :, Name),
    !.
escaped_prefix(Local, unstated, Local).

folded(any, any).
folded(local(Name), local(Lower)) :-
    ascii_lower(Name, Lower).

html_variant(Test, Test, Test) :-
    !.
html_variant(Exact, Loose, or(Exact, and(Loose, InHTML))) :-
    InHTML = or(html_root(Known), related(parent, many, html_root(Known), _)).

qualifier(attribute(unstated, id, equals(Id))) -->
    "#", required_name(Id).
qualifier(attribute(unstated, class, word(Class))) -->
    ".", required_name(Class).
qualifier(Test) -->
    "[", blanks, attribute(Test), blanks, required(0']).
qualifier(Test) -->
    ":", pseudo_class(Test).

required_name(Name) -->
    (   identifier(Name)
    ->  []
    ;   expected(name)
    ).


                 /*******************************
                 *          ATTRIBUTES          *
                 *******************************/

attribute(Test) -->
    (   qualified_name(Prefix, local(Name))
    ->  { ascii_lower(Name, Lower) }
    ;   expected(name)
    ),
    blanks,
    comparison(Lower, Exact, Loose),
    { html_variant(attribute(Prefix, Name, Exact),
                   attribute(Prefix, Lower, Loose), Test)
    }.

%   How the value is compared in XML, and how in HTML.

comparison(Attribute, Exact, Loose) -->
    operator(Operator),
    !,
    blanks, value(Value), blanks,
    { Cased =.. [Operator, Value],
      ascii_lower(Value, Lower),
      Folded =.. [Operator, Lower]
    },
    case(Attribute, Cased, caseless(Folded), Exact, Loose).
comparison(_, present, present) --> [].

operator(equals)   --> "=".
operator(word)     --> "~=".
operator(subtag)   --> "|=".
operator(starts)   --> "^=".
operator(ends)     --> "$=".
operator(contains) --> "*=".

value(Value) -->
    (   ( quoted(Value) ; identifier(Value) )
    ->  []
    ;   expected(value)
    ).

case(_, _, Caseless, Caseless, Caseless) --> keyword(i), !.
case(_, Cased, _, Cased, Cased)          --> keyword(s), !.
case(Name, Cased, Caseless, Cased, Loose) -->
    { caseless_attribute(Name) -> Loose = Caseless ; Loose = Cased }.


                 /*******************************
                 *        PSEUDO-CLASSES        *
                 *******************************/

pseudo_class(Test) -->
    keyword(Name), "(",
    arguments(Name, Test),
    !,
    blanks, required(0')).
pseudo_class(Test) -->
    keyword(Name), \+ "(",
    { plain_pseudo_class(Name, Test) },
    !.
pseudo_class(_) -->
    refused(pseudo_class).

arguments(is, Test)                 --> list(complex, Test).
arguments(where, Test)              --> list(complex, Test).
arguments(not, not(Test))           --> list(complex, Test).
arguments(has, Test)                --> list(relative, Test).
arguments('nth-child', Test)        --> nth_child(next, Test).
arguments('nth-last-child', Test)   --> nth_child(previous, Test).
arguments('nth-of-type', Test)      --> nth_of_type(next, Test).
arguments('nth-last-of-type', Test) --> nth_of_type(previous, Test).

nth_of_type(Way, nth(Way, type, Series, _)) -->
    series(Series).

nth_child(Way, Test) -->
    series(Series),
    (   blanks, keyword(of)
    ->  list(complex, Among),
        { Test = and(Among, nth(Way, matching(Among), Series, _)) }
    ;   { Test = nth(Way, all, Series, _) }
    ).

plain_pseudo_class(root,            no(parent)).
plain_pseudo_class(scope,           no(parent)).
plain_pseudo_class(empty,           empty).
plain_pseudo_class('first-child',   no(previous)).
plain_pseudo_class('last-child',    no(next)).
plain_pseudo_class('only-child',    and(no(previous), no(next))).
plain_pseudo_class('first-of-type', nth(next, type, 0*n+1, _)).
plain_pseudo_class('last-of-type',  nth(previous, type, 0*n+1, _)).
plain_pseudo_class(Name, Test) :-
    shorthand(Name, Selector),
    selector_test(Selector, Test).

shorthand('only-of-type', ":first-of-type:last-of-type").
shorthand('any-link',     "a[href], area[href]").
shorthand(link,           ":any-link").
shorthand(checked,        "input[checked], option[selected]").
