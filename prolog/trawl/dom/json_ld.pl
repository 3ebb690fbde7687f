:- module(trawl_dom_json_ld,
          [ is_json_ld/1,               % +Element
            json_ld_nodes/3             % +Scripts, -Nodes, -Warnings
          ]).
:- use_module(library(apply), [foldl/4, include/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../json', [json_values/3]).
:- use_module(elements, [keyword_attribute/3]).
:- use_module(messages, []).

/** <module> JSON-LD, as pages have it
*/

%!  is_json_ld(+Element:element) is semidet.

is_json_ld(Element) :-
    Element = element(script, _, _),
    keyword_attribute(Element, type, Type),
    split_string(Type, ";", " \t\n\r\f", ["application/ld+json"|_]).

%!  json_ld_nodes(+Scripts:list, -Nodes:list(dict), -Warnings:list) is det.
%
%   Nodes are the objects in Scripts. A script that is not JSON has a warning.

json_ld_nodes(Scripts, Nodes, Warnings) :-
    blocks(Scripts, 1, Values, Warnings),
    phrase(nodes(json{}, Values), Nodes).

blocks([], _, [], []).
blocks([element(_, _, Children)|Scripts], Number, [Values|Rest], Warnings0) :-
    include(atomic, Children, Texts),
    atomics_to_string(Texts, Written),
    unwrapped(4, Written, Script),
    as_json(Script, Text),
    catch(( json_values(Text, Values, []), Warnings0 = Warnings ),
          error(Fault, Context),
          unreadable(Fault, Context, Number, Values, Warnings0, Warnings)),
    Next is Number + 1,
    blocks(Scripts, Next, Rest, Warnings).

unreadable(Fault, Context, Number, []) -->
    (   { Fault = bad_json(_) ; Fault = limit_error(_, _) }
    ->  [bad_json_ld(Number, Fault)]
    ;   { throw(error(Fault, Context)) }
    ).

%   Templates hide a script from XML parsers and old browsers with markers,
%   and the markers from JavaScript with comments. One pair may hold the other.

unwrapped(Most, Written, Text) :-
    split_string(Written, "", " \t\n\r\f\u00A0\uFEFF", [Trimmed]),
    (   succ(Fewer, Most),
        marker(Marker),
        ( string_concat(Marker, Inner, Trimmed)
        ; string_concat(Inner, Marker, Trimmed)
        )
    ->  unwrapped(Fewer, Inner, Text)
    ;   Text = Trimmed
    ).

marker(Marker) :-
    member(Bare, ["<![CDATA[", "]]>", "<!--", "-->"]),
    member(Form, ["/*~s*/", "/* ~s */", "//~s", "// ~s", "~s"]),
    format(string(Marker), Form, [Bare]).

%   Authors write JavaScript: it has comments, and \' for an apostrophe.

as_json(Script, JSON) :-
    setup_call_cleanup(open_string(Script, In),
                       phrase(code(In), Parts),
                       close(In)),
    atomics_to_string(Parts, JSON).

code(In) -->
    up_to(In, "\"/", Stop),
    (   { Stop == 0'" }
    ->  ['"'], quoted(In)
    ;   { Stop == 0'/ }
    ->  { get_char(In, Kind) }, comment(Kind, In), code(In)
    ;   []
    ).

comment(/, In) --> !, { skip(In, 0'\n) }, ['\n'].
comment(*, In) --> !, { skip_comment(In) }.
comment(_, _)  --> [/].

skip_comment(In) :-
    skip(In, 0'*),
    (   ( at_end_of_stream(In) ; peek_char(In, /), get_char(In, _) )
    ->  true
    ;   skip_comment(In)
    ).

quoted(In) -->
    up_to(In, "\"\\", Stop),
    (   { Stop == 0'" }
    ->  ['"'], code(In)
    ;   { Stop == 0'\\, read_string(In, 1, Char) }
    ->  ( { sub_string("\"\\/bfnrtu", _, _, _, Char) } -> [\] ; [] ),
        [Char], quoted(In)
    ;   []
    ).

up_to(In, Stops, Stop) -->
    { read_string(In, Stops, "", Stop, Text) },
    [Text].

%   Arrays and graphs are opened. A graph's nodes inherit its context, and
%   what holds the graph is a node only if it says something itself.

nodes(Inherited, Values) -->
    { is_list(Values) },
    !,
    foldl(nodes(Inherited), Values).
nodes(Inherited, Object) -->
    { is_dict(Object) },
    !,
    { put_dict(Object, Inherited, Node) },
    (   { del_dict('@graph', Node, Graph, Holder) }
    ->  { context(Holder, Context) },
        node(Holder),
        nodes(Context, Graph)
    ;   node(Node)
    ).
nodes(_, _) -->
    [].

node(Node) -->
    ( { context(Node, Node) } -> [] ; [Node] ).

context(Node, Context) :-
    (   get_dict('@context', Node, Value)
    ->  Context = json{'@context': Value}
    ;   Context = json{}
    ).
