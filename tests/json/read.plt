:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl/json)).

reads('{"a": [1, 2.5, true, null], "b": {}}',
      json{a: [1, 2.5, true, null], b: json{}}).
reads('{"a": 1, "b": 2, "a": 3}',   json{a: 3, b: 2}).
reads('{"7": 1, "007": 2, "0x7": 3, "99999999999999999999": 4}',
      json{7: 1, '007': 2, '0x7': 3, '99999999999999999999': 4}).
reads('"\\ud83d\\ude00 \\ud83d"',   "😀 \uFFFD").
reads('["a\nb",]\n',                ["a\nb"]).
reads('12',                         12).

refuses('',             cut_short).
refuses('{"a": [{}, ',  cut_short).
refuses('{}\n{}',       line(2)).
refuses('<html>',       line(1)).

:- begin_tests(json).

test(value, [forall(reads(Text, Expected)), Value == Expected]) :-
    json_value(Text, Value, []).
test(not_json, [forall(refuses(Text, Where)), error(bad_json(Where))]) :-
    json_value(Text, _, []).
test(values_in_a_row, Values == [json{a: 1}, [2], json{}]) :-
    json_values('{"a": 1},\n[2]{}};;', Values, []).
test(nesting, error(limit_error(max_nesting, 2))) :-
    json_values('[[]] [[[]]]', _, [max_nesting(2)]).

:- end_tests(json).
