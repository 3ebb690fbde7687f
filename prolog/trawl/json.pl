:- module(trawl_json,
          [ json_value/3,               % +Text, -Value, +Options
            json_values/3,              % +Text, -Values, +Options
            json_term/4                 % +UTF8, -Term, -Warnings, +Options
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(http/json), [json_read/3]).
:- use_module(library(lists), [reverse/2]).
:- use_module(library(option), [option/3]).
:- use_module(bytes, [utf8_string/2]).
:- use_module(options, [option_value/3]).
:- use_module(json/messages, []).
:- set_prolog_flag(optimise, true).

/** <module> Reading JSON that comes from the web

library(http/json) does the parsing, in its classic form, which allows a
repeated key, a raw line break in a string and a last comma. This adds what it
lacks: the limit `max_nesting`, the whole items of a text that is cut short,
and emoji. What is not JSON throws bad_json(Where).
*/

%!  json_value(+Text:text, -Value:term, +Options:list) is det.
%
%   Value is all of Text, in the form of json_read_dict/2, with dicts tagged
%   `json`. Of a repeated key the last value stands, as in a browser.

json_value(Text, Value, Options) :-
    parsing(Text, In, ( next_term(In, Term, []), must_end(In) ), Options),
    term_value(Term, Value).

%!  json_values(+Text:text, -Values:list, +Options:list) is det.
%
%   As json_value/3, for any number of values in a row. A comma or a
%   semicolon may follow each, or a closing bracket too many.

json_values(Text, Values, Options) :-
    parsing(Text, In, terms(In, Terms), Options),
    maplist(term_value, Terms, Values).

%!  json_term(+UTF8:string, -Term:term, -Warnings:list,
%!            +Options:list) is det.
%
%   Term is the first value in UTF8, in the form of json_read/2, which keeps
%   the order of keys. Unless Options has recover(false), an object that is
%   cut short in a list of objects is read as far as the last whole one.

json_term(UTF8, Term, Warnings, Options) :-
    option_value(max_nesting, Options, Limit),
    reading(UTF8, Bytes, ending(Bytes, [], 0/Limit, none, Ending)),
    (   Ending = cut_short(Length),
        integer(Length),
        option(recover(true), Options, true)
    ->  sub_string(UTF8, 0, Length, _, Start),
        string_concat(Start, "]}", Whole),
        Warnings = [json_cut_short]
    ;   Whole = UTF8,
        Warnings = []
    ),
    utf8_string(Whole, Written),
    without_surrogates(Written, Text),
    reading(Text, In, next_term(In, Term, [])).

parsing(Written, In, Goal, Options) :-
    option_value(max_nesting, Options, Limit),
    reading(Written, Brackets, check_nesting(Brackets, Limit)),
    without_surrogates(Written, Text),
    reading(Text, In, Goal).

reading(Text, In, Goal) :-
    setup_call_cleanup(open_string(Text, In), once(Goal), close(In)).

terms(In, Terms) :-
    skip_any(In, ` \t\r\n,;}]`),
    next_term(In, Term, [end_of_file(end)]),
    (   Term == end
    ->  Terms = []
    ;   Terms = [Term|Rest],
        terms(In, Rest)
    ).

next_term(In, Term, Options) :-
    catch(json_read(In, Term, [value_string_as(string)|Options]),
          error(syntax_error(_), _),
          not_json(In)).

must_end(In) :-
    skip_any(In, ` \t\r\n`),
    ( at_end_of_stream(In) -> true ; not_json(In) ).

skip_any(In, Codes) :-
    (   peek_code(In, Code),
        memberchk(Code, Codes)
    ->  get_code(In, _),
        skip_any(In, Codes)
    ;   true
    ).

not_json(In) :-
    line_count(In, Line),
    (   at_end_of_stream(In)
    ->  throw(error(bad_json(cut_short), _))
    ;   throw(error(bad_json(line(Line)), _))
    ).


                 /*******************************
                 *             DICTS            *
                 *******************************/

term_value(json(Members), Value) :-
    !,
    maplist(member_pair, Members, Pairs),
    reverse(Pairs, LastFirst),
    sort(1, @<, LastFirst, Distinct),
    dict_pairs(Value, json, Distinct).
term_value([Term|Terms], Value) :-
    !,
    maplist(term_value, [Term|Terms], Value).
term_value(@(Constant), Value) :-
    !,
    Value = Constant.
term_value(Value, Value).

member_pair(Name=Term, Key-Value) :-
    dict_key(Name, Key),
    term_value(Term, Value).

% "7" is the key 7, so that Dict.7 finds it, but "007" keeps its spelling.
dict_key(Name, Key) :-
    (   atom_length(Name, Length),
        Length =< 16,
        atom_number(Name, Integer),
        integer(Integer),
        atom_concat(Integer, '', Name)
    ->  Key = Integer
    ;   Key = Name
    ).


                 /*******************************
                 *           BRACKETS           *
                 *******************************/

check_nesting(In, Limit) :-
    ending(In, [], 0/Limit, none, Ending),
    ( Ending == whole -> check_nesting(In, Limit) ; true ).

%   ending(+In, +Open, +Depth/Limit, +Last, -Ending)
%
%   Ending is `whole` or cut_short(Last). Last is the offset after the latest
%   object that closed in an array of the outermost object: an item. Open
%   holds the open brackets.

ending(In, Open, Depth/Limit, Last, Ending) :-
    read_string(In, "\"[]{}", "", Code, _),
    (   Code == -1
    ->  Ending = cut_short(Last)
    ;   Code == 0'"
    ->  skip_string(In),
        ending(In, Open, Depth/Limit, Last, Ending)
    ;   ( Code == 0'[ ; Code == 0'{ )
    ->  deeper(Depth, Limit, Deeper),
        ending(In, [Code|Open], Deeper/Limit, Last, Ending)
    ;   Open = [_|Outer],
        Outer \== []
    ->  ( Open == `{[{` -> character_count(In, Latest) ; Latest = Last ),
        Shallower is Depth - 1,
        ending(In, Outer, Shallower/Limit, Latest, Ending)
    ;   Ending = whole
    ).

deeper(Depth, Limit, Deeper) :-
    Deeper is Depth + 1,
    (   Deeper =< Limit
    ->  true
    ;   throw(error(limit_error(max_nesting, Limit), _))
    ).

skip_string(In) :-
    read_string(In, "\"\\", "", Code, _),
    (   Code == 0'\\
    ->  get_code(In, _),
        skip_string(In)
    ;   true
    ).


                 /*******************************
                 *          SURROGATES          *
                 *******************************/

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
