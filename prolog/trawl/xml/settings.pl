:- module(trawl_xml_settings,
          [ xml_settings/3,             % +Wanted, -Settings, +Options
            shaped_settings/3,          % +Shape, -Settings, +Options
            reads_document/1,           % +Settings
            settings_texts/2,           % +Settings, -Type
            recovery/2                  % +Options, -Recovery
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module('../options', [option_value/3]).

/** <module> The options of the XML readers, checked and laid out for C
*/

%!  xml_settings(+Wanted:term, -Settings:compound, +Options:list) is det.
%
%   Wanted is `document` or elements(Names).

xml_settings(Wanted, Settings, Options) :-
    must_be(list, Options),
    selection(Wanted, Selection, Size, Options),
    option_value(dialect, Options, Dialect),
    option_value(space, Options, Space),
    option_value(cdata, Options, Text),
    option_value(attribute_value, Options, Value),
    option_value(keep, Options, Keep),
    option_value(bulk, Options, Bulk),
    limits(Options, Size, Limits),
    Settings = settings(Selection, Dialect, Space, Text, Value, Keep, Bulk,
                        Limits).

%!  shaped_settings(+Shape:compound, -Settings:compound, +Options:list) is det.
%
%   Settings are for a whole document, and only their limits come from Options.
%   Shape is shape(Dialect, Space, CData, AttributeValue, Keep, Bulk).

shaped_settings(shape(Dialect, Space, Text, Value, Keep, Bulk),
                settings(document, Dialect, Space, Text, Value, Keep, Bulk,
                         Limits),
                Options) :-
    limits(Options, inf, Limits).

limits(Options, Size, limits(Nesting, Attributes, Expansion, Names, Size)) :-
    option_value(max_nesting, Options, Nesting),
    option_value(max_attributes, Options, Attributes),
    option_value(max_expansion, Options, Expansion),
    option_value(max_names, Options, Names).

% The size of a whole document is checked as it is read.
selection(document, document, inf, _).
selection(elements(Names), Patterns, Size, Options) :-
    (   is_list(Names)
    ->  maplist(pattern, Names, Patterns)
    ;   maplist(pattern, [Names], Patterns)
    ),
    option_value(max_size, Options, Size).

pattern(Name, Space:Local) :-
    (   compound(Name),
        Name = Space:Local
    ->  true
    ;   Space:Local = '':Name
    ),
    must_be(atom, Local).

%!  reads_document(+Settings:compound) is semidet.

reads_document(settings(document, _, _, _, _, _, _, _)).

%!  settings_texts(+Settings:compound, -Type:oneof([atom,string])) is det.

settings_texts(settings(_, _, _, Type, _, _, _, _), Type).

%!  recovery(+Options:list, -Recovery:term) is det.
%
%   Recovery is `strict`, or repair(Whole).

recovery(Options, Recovery) :-
    option_value(whole, Options, Whole),
    (   option_value(xml:recover, Options, true)
    ->  Recovery = repair(Whole)
    ;   Recovery = strict
    ).
