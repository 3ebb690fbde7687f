:- module(trawl_rules_messages, []).
:- use_module(library(apply), [maplist/2]).
:- use_module('../messages', [message_text/2]).
:- use_module(places, [place_line/3]).
:- use_module(spelling, [edit_distance/3]).

/** <module> What trawl says about users' rules
*/

:- multifile
    prolog:message//1,
    prolog:error_message//1.

prolog:message(trawl(doubtful_rules(File, Doubt))) -->
    prolog:message_location(source(File)),
    flaw(Doubt).

prolog:message(trawl(no_records(Place, Goal, Count, Pages, Hint))) -->
    [ 'scrape/2 gave no record: ' ],
    failed(Place, Goal),
    (   { Pages =:= 1 }
    ->  [ ' on the only page' ], hint(Hint, 'it has')
    ;   [ ' on ~D of ~D pages'-[Count, Pages] ], hint(Hint, 'they have')
    ).
prolog:message(trawl(no_record(URL, Place, Goal, Hint))) -->
    prolog:message_location(source(URL)),
    [ 'no record: ' ], failed(Place, Goal), hint(Hint, 'it has').
prolog:message(trawl(no_session)) -->
    [ 'the rule login/1 left its client with no cookie; each of its requests \c
       needs the option client(Client)' ].

prolog:error_message(login_error(Cause)) -->
    [ 'no page was fetched, as ' ],
    (   { Cause = failed(Place, Predicate) }
    ->  [ 'the rule login/1 failed' ],
        (   { place_line(Place, File, Line) }
        ->  [ ' at ~q (~w:~d)'-[Predicate, File, Line] ]
        ;   []
        )
    ;   prolog:translate_message(Cause)
    ).
prolog:error_message(bad_rules(Flaw)) -->
    flaw(Flaw).
prolog:error_message(rule_error(Rule, Ball)) -->
    [ 'the rule ~q '-[Rule] ],
    thrown(Ball).
prolog:error_message(existence_error(rules_module, Module)) -->
    [ 'there is no module ~q; rules_load/2 makes one from a file'-[Module] ].

flaw(fault(Line, Text)) -->
    [ 'line ~d: ~w'-[Line, Text] ].
flaw(fault(Text)) -->
    [ '~w'-[Text] ].
flaw(wrong_arity(Found, Right)) -->
    [ 'it defines ~q, but the rule is ~q'-[Found, Right] ].
flaw(misspelt(Line, Found, Right)) -->
    [ 'line ~d: ~q is never called; did you mean the rule ~q?'-
      [Line, Found, Right] ].
flaw(no_rules) -->
    [ 'it defines none of the rules hide/2, tag/3, interval/2, full_text/1, \c
       page_item/2, follow/2, skip/3, visit/2, visit/3, check/2, scrape/2 and \c
       login/1' ].

failed(Place, Goal) -->
    ( { place_line(Place, File, Line) } -> [ '~w:~d: '-[File, Line] ] ; [] ),
    { copy_term_nat(Goal, Copy),
      term_variables(Copy, Variables),
      maplist(=('$VAR'('_')), Variables)
    },
    (   { compound(Copy), compound_name_arguments(Copy, '.', [_, Call, _]) }
    ->  [ '_.' ], goal(Call)
    ;   goal(Copy)
    ),
    ( { Copy = findall(_, _, _) } -> [ ' found nothing' ] ; [ ' failed' ] ).

goal(Goal) -->
    [ '~W'-[Goal, [ quoted(true), numbervars(true), spacing(next_argument),
                    module(trawl)
                  ]] ].

hint(none, _) --> [].
hint(elsewhere, _) -->
    [ '; the selector matches, but not inside what it was given' ].
hint(misspelt(Name), Have) -->
    [ '; ~w '-[Have] ], name(Name).
hint(lacks(Wanted, Nearest), Have) -->
    [ '; ~w no '-[Have] ], name(Wanted),
    ( { Nearest == none } -> [] ; [ ', and the nearest is ' ], name(Nearest) ).

name(class(Name))     --> [ '.~w'-[Name] ].
name(id(Name))        --> [ '#~w'-[Name] ].
name(attribute(Name)) --> [ '[~w]'-[Name] ].
name(element(Name))   --> [ '<~w>'-[Name] ].

thrown(error(unstorable_data(Why), _)) -->
    !,
    { unstorable(Why, Text) },
    [ 'gave data that cannot be stored: ~s'-[Text] ].
thrown(error(existence_error(procedure, _:Called), _)) -->
    !,
    [ 'calls ~q, which is not defined'-[Called] ].
thrown(error(existence_error(key, Key, Dict), _)) -->
    !,
    [ 'asks for the key ~q, which is not there'-[Key] ],
    (   { is_dict(Dict), get_dict(Near, Dict, _), edit_distance(Key, Near, 1) }
    ->  [ '; ~q is'-[Near] ]
    ;   []
    ).
thrown(error(type_error(_, _), Context)) -->
    { subsumes_term(context(system:dict_create/3, _), Context) },
    !,
    [ 'takes a list for a dict; member/2 gives what is in a list' ].
thrown(error(Formal, Context)) -->
    !,
    { message_text(error(Formal, Context), Whole), abridged(Whole, Text) },
    [ 'raised an error: ~s'-[Text] ].
thrown(Ball) -->
    [ 'threw ~W'-[Ball, [quoted(true), max_depth(8)]] ].

% An error may quote a whole page. What went wrong is said around that.
abridged(Whole, Text) :-
    (   string_length(Whole, Length),
        Length > 1000
    ->  sub_string(Whole, 0, 200, _, Start),
        sub_string(Whole, _, 100, 0, End),
        atomics_to_string([Start, " ... ", End], Text)
    ;   Text = Whole
    ).

unstorable(unbound, "it has a variable in it").
unstorable(cyclic,  "it is cyclic").
unstorable(blob,    "it has a stream, a client or the like in it").
