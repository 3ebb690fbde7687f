:- module(trawl_feed_json,
          [ json_feed/3,                % +UTF8, -Nodes, +Options
            json_outline/3              % +Nodes, +Base, -Outline
          ]).
:- use_module(library(apply), [foldl/4, maplist/3, partition/4]).
:- use_module(library(http/json), [json_read/3]).
:- use_module('../bytes', [utf8_string/2]).
:- use_module('../limits', [limit/3]).

/** <module> JSON Feed, as elements

A JSON document is given the shape of an XML one, so that the same engine
and the same readers serve both: a member is a child element, and a member
that holds an array is that element repeated.
*/

%!  json_feed(+UTF8:string, -Nodes:list, +Options:list) is semidet.
%
%   Nodes are the members of a JSON Feed. Fails for other JSON.
%
%   @error bad_json(Where) if UTF8 is not JSON.

json_feed(UTF8, Nodes, Options) :-
    json_term(UTF8, json(Members)),
    is_feed(Members),
    limit(max_nesting, Options, Limit),
    phrase(members(Members, 1/Limit), Nodes).

is_feed(Members) :-
    (   memberchk(version=Version, Members),
        atomic(Version),
        sub_atom_icasechk(Version, _, jsonfeed)
    ->  true
    ;   memberchk(title=_, Members),
        memberchk(items=Items, Members),
        is_list(Items)
    ).

%!  json_outline(+Nodes:list, +Base:atom, -Outline:term) is det.
%
%   As xml_outline/3.

json_outline(Nodes, Base, outline(json, Head, Items)) :-
    partition(is_item, Nodes, Elements, Others),
    Head = part(json, element(feed, [], Others), Base),
    maplist(item_part(Base), Elements, Items).

is_item(element(items, _, Nodes)) :-
    \+ ( Nodes = [Text], string(Text) ).

item_part(Base, Element, part(json, Element, Base)).

members([], _) --> [].
members([Name=Value|Members], Depth) -->
    member_nodes(Value, Name, Depth),
    members(Members, Depth).

member_nodes(@(null), _, _) -->
    !.
member_nodes(json(Members), Name, Depth0) -->
    !,
    { deeper(Depth0, Depth),
      phrase(members(Members, Depth), Nodes)
    },
    [element(Name, [], Nodes)].
member_nodes(Values, Name, Depth0) -->
    { is_list(Values) },
    !,
    { deeper(Depth0, Depth) },
    foldl(array_member(Name, Depth), Values).
member_nodes(Value, Name, _) -->
    { ( Value = @(Truth) -> atom_string(Truth, Text)
      ; atom_string(Value, Text)
      )
    },
    [element(Name, [], [Text])].

array_member(Name, Depth, Value) -->
    member_nodes(Value, Name, Depth).

deeper(Depth0/Limit, Depth/Limit) :-
    Depth is Depth0 + 1,
    (   Depth =< Limit
    ->  true
    ;   throw(error(limit_error(max_nesting, Limit), _))
    ).

json_term(UTF8, Term) :-
    utf8_string(UTF8, Written),
    without_surrogates(Written, Text),
    setup_call_cleanup(
        open_string(Text, In),
        catch(json_read(In, Term, [value_string_as(string)]),
              error(syntax_error(_), _),
              not_json(In)),
        close(In)).

not_json(In) :-
    line_count(In, Line),
    (   at_end_of_stream(In)
    ->  throw(error(bad_json(cut_short), _))
    ;   throw(error(bad_json(line(Line)), _))
    ).

%   library(http/json) leaves the escape of an emoji, \ud83d\ude00, as two
%   halves, or in later versions refuses half of one. So a pair is replaced by
%   its character beforehand, and a lone half by U+FFFD.

without_surrogates(Written, Text) :-
    (   ( sub_string(Written, _, _, _, "\\ud")
        ; sub_string(Written, _, _, _, "\\uD")
        )
    ->  split_string(Written, "\\", "", [First|Escapes]),
        phrase(mended(Escapes), Parts),
        atomics_to_string([First|Parts], Text)
    ;   Text = Written
    ).

% Each of the strings is what follows a backslash.
mended([]) -->
    [].
mended(["", Text|Escapes]) -->
    !,
    ["\\\\", Text],
    mended(Escapes).
mended([First, Second|Escapes]) -->
    { half(First, 0xD800, High, ""),
      half(Second, 0xDC00, Low, Text)
    },
    !,
    { Code is 0x10000 + High << 10 + Low,
      string_codes(Character, [Code])
    },
    [Character, Text],
    mended(Escapes).
mended([Escape|Escapes]) -->
    (   { half(Escape, 0xD800, _, Text) ; half(Escape, 0xDC00, _, Text) }
    ->  ["\uFFFD", Text]
    ;   ["\\", Escape]
    ),
    mended(Escapes).

half(Escape, Start, Bits, Text) :-
    sub_string(Escape, 0, _, _, "u"),
    sub_string(Escape, 1, 4, After, Hex),
    string_codes(Hex, Digits),
    foldl(hex_digit, Digits, 0, Unit),
    Bits is Unit - Start,
    between(0, 0x3FF, Bits),
    sub_string(Escape, _, After, 0, Text).

hex_digit(Digit, Number0, Number) :-
    code_type(Digit, xdigit(Weight)),
    Number is Number0 * 16 + Weight.
