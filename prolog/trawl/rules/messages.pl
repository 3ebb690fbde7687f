:- module(trawl_rules_messages, []).
:- use_module('../messages', [message_text/2]).

/** <module> What trawl says about users' rules
*/

:- multifile
    prolog:message//1,
    prolog:error_message//1.

prolog:message(trawl(doubtful_rules(File, Doubt))) -->
    prolog:message_location(source(File)),
    flaw(Doubt).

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
flaw(no_rules) -->
    [ 'it defines none of the rules hide/2, tag/3, follow/2, skip/3, \c
       visit/2, check/2 and scrape/2' ].

thrown(error(existence_error(procedure, _:Called), _)) -->
    !,
    [ 'calls ~q, which is not defined'-[Called] ].
thrown(error(existence_error(key, Key, _), _)) -->
    !,
    [ 'asks for the key ~q, which is not there'-[Key] ].
thrown(error(Formal, Context)) -->
    !,
    { message_text(error(Formal, Context), Text) },
    [ 'raised an error: ~s'-[Text] ].
thrown(Ball) -->
    [ 'threw ~W'-[Ball, [quoted(true), max_depth(8)]] ].
