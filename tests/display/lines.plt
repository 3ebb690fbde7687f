:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl/display/csv)).
:- use_module(library(trawl/display/json)).
:- use_module(library(trawl/display/pieces)).
:- use_module(library(trawl/display/prolog)).
:- use_module(library(trawl/options)).
:- use_module(support(paths)).

line(Goal, Line) :-
    with_output_to(string(Output), Goal),
    string_concat(Line, "\n", Output).

written(Encoding, Goal, Text-Position) :-
    with_folder(Folder,
                ( atom_concat(Folder, '/out', File),
                  open(File, write, Out, [encoding(Encoding)]),
                  setup_call_cleanup(tell(Out),
                                     ( Goal,
                                       stream_property(Out, position(Position))
                                     ),
                                     told),
                  read_file_to_string(File, Text, [encoding(utf8)])
                )).

json(_{a: [1, -2.5, true, null, x, "y", []], b: _{}},
     '{"a":[1,-2.5,true,null,"x","y",[]],"b":{}}').
json(item{id: null, tags: [true], published: 86400, updated: null},
     '{"id":"null","published":"1970-01-02T00:00:00Z","tags":["true"],\c
      "updated":null}').
json([text([null]), time(0), time(null)],
     '[["null"],"1970-01-01T00:00:00Z",null]').
json("\"\\\n\e\u007F\u009B\u2028é😀",
     '"\\"\\\\\\n\\u001b\\u007f\\u009b\\u2028é😀"').
json(element(u:a, [b=true, u:c=d], [null]),
     '{"namespace":"u","name":"a","attributes":{"b":"true","u:c":"d"},\c
      "children":["null"]}').
json([1.0Inf, 1.5NaN, 1r4, _, f('A'), element(1, 2, 3)],
     '[null,null,0.25,null,"f(\'A\')","element(1,2,3)"]').

csv([a, "b c", -1, 2.5, null, time(0), [x, null]],
    "a,b c,-1,2.5,,1970-01-01T00:00:00Z,\"x, null\"").
csv(["say \"a\"", "a\r\nb", "a;=1", "\e[2J"],
    "\"say \"\"a\"\"\",\"a\nb\",\"a;=1\",[2J").
csv(["=1", '+1', "-1", "@a", "\t=1", "\e=1", ['=1'], "a=1"],
    "'=1,'+1,'-1,'@a,' =1,'=1,'=1,a=1").

nested(0, text) :- !.
nested(Depth, element(a, [], [Inner])) :-
    Less is Depth - 1,
    nested(Less, Inner).

:- begin_tests(lines).

test(json, [forall(json(Value, Expected)), Atom == Expected]) :-
    line(json_line(Value), Line),
    atom_string(Atom, Line).
test(json_in_ascii, Text == "\"\\u00e9\\ud83d\\ude00\"\n") :-
    written(iso_latin_1, json_line("é😀"), Text-_).
test(pieces_cross_the_buffer_as_plain_writes_do, Ours == Theirs) :-
    findall(Piece,
            ( between(1, 3000, N), member(Piece, ["é…", N, '\n', "x"]) ),
            Pieces),
    written(utf8, emit(Pieces), Ours),
    written(utf8, maplist(write, Pieces), Theirs).
test(csv, [forall(csv(Cells, Expected)), Line == Expected]) :-
    line(csv_line(Cells), Line).
test(term_reads_back, Read =@= Term) :-
    Term = feed{a: "\e\u009B\n", b: ['$VAR'(1), - 1, -1, (a:-b), _{c: 'D'}]},
    line(term_line(Term), Line),
    string_codes(Line, Codes),
    assertion(forall(member(Code, Codes), between(0x20, 0x7E, Code))),
    term_string(Read, Line).
test(deepest_tree_reads_back, Read == Tree) :-
    option_value(max_nesting, [], Depth),
    nested(Depth, Tree),
    line(term_line(Tree), Line),
    term_string(Read, Line).
test(a_stream_reads_back_as_an_atom) :-
    open_null_stream(Stream),
    close(Stream),
    line(term_line(f(Stream)), Line),
    term_string(f(Name), Line),
    atom(Name).

:- end_tests(lines).
