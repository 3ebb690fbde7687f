:- module(trawl_cli_flags,
          [ listed_flag/2,              % +Listed, -Flag
            flag_spelling/2             % +Name, -Spelling
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../options', [option/5]).

/** <module> Options as flags of the command
*/

flag_group(fetching, [ request_header, cookie_file, encoding, timeout,
                       max_size, max_time, user_agent, cacert_file, warc, replay
                     ]).
flag_group(parallel, [concurrency, host_concurrency]).

% Most flags have the name of their option.
flag_name(request_header, header) :- !.
flag_name(cookie_file, cookies) :- !.
flag_name(Option, Option).

%   syntax(?Type, ?ArgvType, ?Value): how an option of Type is typed, as
%   argv_options/3 has it, and the word for its value in help.

syntax(archive,            file,                'FILE').
syntax(between(Low, High), between(Low, High),  'SECONDS').
syntax(boolean,            boolean,             '').
syntax(bytes,              natural,             'BYTES').
syntax(directory,          atom,                'FOLDER').
syntax(file,               file,                'FILE').
syntax(folder,             atom,                'NAME').
syntax(header,             atom,                '\'NAME: VALUE\'').
syntax(input_file,         file(read),          'FILE').
syntax(label,              atom,                'LABEL').
syntax(name,               atom,                'NAME').
syntax(nonneg,             nonneg,              'N').
syntax(place,              atom,                'PLACE').
syntax(positive_integer,   natural,             'N').
syntax(rules,              file,                'FILE').
syntax(seconds,            between(0.0, inf),   'SECONDS').
syntax(selector,           string,              'CSS').
syntax(tag,                atom,                'TAG').
syntax(text,               atom,                'TEXT').
syntax(time,               atom,                'WHEN').
syntax(timeout,            between(0.001, inf), 'SECONDS').
syntax(url,                atom,                'URL').

%!  listed_flag(+Listed:term, -Flag:dict) is nondet.
%
%   Listed is the key of an option, the name of a group of flags, or
%   format(Formats). Flag has its `name`, `spelling` and `help`, the `option`
%   that it gives, the `type` of its value and a word for that `value`, and
%   whether it is `repeatable`.

listed_flag(Listed, Flag) :-
    flag_group(Listed, Keys),
    !,
    member(Key, Keys),
    listed_flag(Key, Flag).
listed_flag(format(Formats), Flag) :-
    !,
    once(option(display, format, _, Default, Help)),
    option_flag(format, oneof(Formats), Default, Help, Flag).
listed_flag(Key, Flag) :-
    ( Key = Group:Option -> true ; Option = Key ),
    once(option(Group, Option, Type, Default, Help)),
    option_flag(Option, Type, Default, Help, Flag).

option_flag(Option, Type, Default, Purpose, Flag) :-
    flag_name(Option, Name),
    flag_spelling(Name, Spelling),
    once(flag_type(Type, Name, ArgvType, Value)),
    once(flag_help(Type, Default, Purpose, Help)),
    ( Type = many(_) -> Repeatable = true ; Repeatable = false ),
    Flag = flag{ name: Name, spelling: Spelling, help: Help, option: Option,
                 type: ArgvType, value: Value, repeatable: Repeatable
               }.

flag_type(limit(Type), Name, (ArgvType|oneof([inf])), Value) :-
    flag_type(Type, Name, ArgvType, Value).
flag_type(many(Type), Name, ArgvType, Value) :-
    flag_type(Type, Name, ArgvType, Value).
flag_type(oneof(Values), Name, oneof(Values), Value) :-
    (   memberchk(Name-Value, [as-'LANGUAGE', sort-'ORDER'])
    ->  true
    ;   upcase_atom(Name, Value)
    ).
flag_type(boolean, offsite, oneof([true, false]), 'BOOLEAN').
flag_type(Type, _, ArgvType, Value) :-
    syntax(Type, ArgvType, Value).

flag_help(oneof(Values), Default, Purpose, Help) :-
    maplist(choice(Default), Values, Choices),
    atomic_list_concat(Choices, ', ', List),
    (   Default == (-)
    ->  format(string(Help), "~s: ~w", [Purpose, List])
    ;   atom_string(List, Help)
    ).
flag_help(many(_), _, Purpose, Help) :-
    string_concat(Purpose, " (repeatable)", Help).
flag_help(_, Default, Help, Help) :-
    memberchk(Default, [-, inf, 0, [], true, false]).
flag_help(limit(bytes), Default, Purpose, Help) :-
    divmod(Default, 0x100000, Megabytes, 0),
    format(string(Help), "~s (~d MB)", [Purpose, Megabytes]).
flag_help(_, Default, Purpose, Help) :-
    format(string(Help), "~s (~w)", [Purpose, Default]).

choice(Default, Value, Choice) :-
    (   Value == Default
    ->  atom_concat(Value, ' (the default)', Choice)
    ;   Choice = Value
    ).

%!  flag_spelling(+Name:atom, -Spelling:atom) is det.

flag_spelling(Name, Spelling) :-
    atomic_list_concat(Words, '_', Name),
    atomic_list_concat([-|Words], -, Spelling).
