:- module(trawl_xml_settings,
          [ xml_settings/3,             % +Wanted, -Settings, +Options
            settings_texts/2,           % +Settings, -Type
            recovery/2                  % +Options, -Recovery
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [must_be/2, domain_error/2]).
:- use_module(library(option), [option/3]).
:- use_module('../limits', [limit/3]).

/** <module> The options of the XML readers, checked and laid out for C
*/

%!  xml_settings(+Wanted:term, -Settings:compound, +Options:list) is det.
%
%   Wanted is `document` or elements(Names).

xml_settings(Wanted, Settings, Options) :-
    Settings = settings(Selection, Dialect, Space, Text, Value, Keep, Bulk,
                        limits(Nesting, Attributes, Expansion, Names, Size)),
    must_be(list, Options),
    selection(Wanted, Selection, Size, Options),
    choice(dialect(Dialect), [xml, xmlns], Options),
    choice(space(Space), [preserve, strict, sgml, default, remove], Options),
    choice(cdata(Text), [atom, string], Options),
    choice(attribute_value(Value), [atom, string], Options),
    option(keep(Keep), Options, []),
    option(bulk(Bulk), Options, []-[]),
    limit(max_nesting, Options, Nesting),
    limit(max_attributes, Options, Attributes),
    limit(max_expansion, Options, Expansion),
    limit(max_names, Options, Names).

% The first of the choices is the default.
choice(Option, Choices, Options) :-
    Choices = [Default|_],
    option(Option, Options, Default),
    arg(1, Option, Chosen),
    must_be(atom, Chosen),
    (   memberchk(Chosen, Choices)
    ->  true
    ;   domain_error(oneof(Choices), Chosen)
    ).

% The size of a whole document is checked as it is read.
selection(document, document, inf, _).
selection(elements(Names), Patterns, Size, Options) :-
    (   is_list(Names)
    ->  maplist(pattern, Names, Patterns)
    ;   maplist(pattern, [Names], Patterns)
    ),
    limit(max_size, Options, Size).

pattern(Name, Space:Local) :-
    (   compound(Name),
        Name = Space:Local
    ->  true
    ;   Space:Local = '':Name
    ),
    must_be(atom, Local).

%!  settings_texts(+Settings:compound, -Type:oneof([atom,string])) is det.

settings_texts(settings(_, _, _, Type, _, _, _, _), Type).

%!  recovery(+Options:list, -Recovery:term) is det.
%
%   Recovery is `strict`, or repair(Whole).

recovery(Options, Recovery) :-
    choice(recover(Recover), [false, true], Options),
    option(whole(Whole), Options, []),
    must_be(list(atom), Whole),
    (   Recover == true
    ->  Recovery = repair(Whole)
    ;   Recovery = strict
    ).
