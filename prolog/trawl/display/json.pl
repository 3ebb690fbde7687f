:- module(trawl_display_json,
          [ json_line/1,                % +Value
            json_text/2                 % +Value, -Text
          ]).
:- use_module('../groups', [batch/3]).
:- use_module(pieces, [emit/1, each//3, iso_time/2]).

/** <module> JSON, one value a line */

%!  json_line(+Value:any) is det.
%
%   Write Value, most often a dict, as one line of JSON.
%
%   The atoms `null`, `true` and `false` are JSON's own, and a number is a
%   number, unless the key says otherwise (see kind/3) or the value is
%   wrapped as text(Value) or time(Seconds). An element/3 becomes an object,
%   and any other compound a string.

json_line(Value) :-
    emit(( value(any, Value), ['\n'] )).

%!  json_text(+Value:any, -Text:string) is det.

json_text(Value, Text) :-
    with_output_to(string(Text), emit(value(any, Value))).

%   kind(?Tag, ?Key, ?Kind)
%
%   What a key of trawl's own dicts holds, where its value cannot tell.

kind(feed,      language,   text).
kind(feed,      categories, text).
kind(feed,      name,       text).
kind(feed,      folders,    text).
kind(status,    name,       text).
kind(item,      feed_name,  text).
kind(feed,      url,        text).
kind(feed,      updated,    time).
kind(item,      id,         text).
kind(item,      categories, text).
kind(item,      tags,       text).
kind(item,      published,  time).
kind(item,      updated,    time).
kind(article,   language,   text).
kind(article,   published,  time).
kind(author,    name,       text).
kind(author,    email,      text).
kind(enclosure, type,       text).
kind(page,      type,       text).
kind(link,      rel,        text).

value(_, Value) --> { string(Value) }, !, quoted(Value).
value(_, Value) --> { var(Value) }, !, [null].
value(Kind, List) -->
    { is_list(List) },
    !,
    ['['], members(Kind, List), [']'].
value(_, Dict) -->
    { is_dict(Dict) },
    !,
    { dict_pairs(Dict, Tag, Pairs) },
    object(Tag, Pairs).
value(Kind, Value) --> { atomic(Value) }, !, scalar(Kind, Value).
value(_, Term) --> compound(Term).

% The pieces of a long list take many times the room of its text.
members(Kind, List) -->
    (   { length(List, Length), Length > 10_000 }
    ->  { findall(Text,
                  ( batch(10_000, List, Batch),
                    with_output_to(string(Text), emit(members(Kind, Batch)))
                  ),
                  Texts)
        },
        each(piece, ',', Texts)
    ;   each(value(Kind), ',', List)
    ).

piece(Text) --> [Text].

scalar(time, Seconds) -->
    { number(Seconds) },
    !,
    { iso_time(Seconds, Text) },
    quoted(Text).
scalar(Kind, Value) -->
    (   { Kind \== text, literal(Value, Literal) }
    ->  [Literal]
    ;   quoted(Value)
    ).

literal(null, null).
literal(true, true).
literal(false, false).
literal(Integer, Integer) :-
    integer(Integer).
literal(Number, Literal) :-
    number(Number),
    (   abs(Number) < inf
    ->  Literal is float(Number)
    ;   Literal = null
    ).

compound(text(Value)) --> !, value(text, Value).
compound(time(Value)) --> !, value(time, Value).
compound(element(Name, Attributes, Children)) -->
    { is_list(Attributes) },
    !,
    ['{'], name(Name),
    ['"attributes":{'], each(attribute, ',', Attributes), ['},'],
    key(children), value(text, Children), ['}'].
compound(Term) -->
    { format(string(Text), "~q", [Term]) },
    quoted(Text).

name(URI:Local) --> !, key(namespace), quoted(URI), [','], name(Local).
name(Name) --> key(name), quoted(Name), [','].

attribute(Name=Value) --> key(Name), value(text, Value).

object(Tag, Pairs) --> ['{'], each(pair(Tag), ',', Pairs), ['}'].

pair(Tag, Key-Value) -->
    { atom(Tag), kind(Tag, Key, Kind) -> true ; Kind = any },
    key(Key),
    value(Kind, Value).

key(URI:Local) --> !, ['"', json(URI), :, json(Local), '":'].
key(Key) --> ['"', json(Key), '":'].

quoted(Value) -->
    {   ( string(Value) ; atom(Value) )
    ->  Text = Value
    ;   format(string(Text), "~w", [Value])
    },
    ['"', json(Text), '"'].
