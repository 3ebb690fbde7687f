/*  Each layer uses only those before it.
*/
:- use_module(library(plunit)).
:- use_module(library(filesex)).
:- use_module(library(readutil)).
:- use_module(library(trawl), []).
:- use_module(library(trawl/cli), []).
:- use_module(support(paths)).

prolog_layers([ options, foreign, version, bytes, parcel, stack_reserve, groups,
                secrets, messages, store, date, url,
                archive, http, source,
                json, xml, html, prose, dom, form, page,
                article, rules,
                feed, reader,
                crawl, warc, site,
                display, cli
              ]).

c_layers([text, store, url, http, warc, xml, html, crawl, pl, command]).

area(Root, File, Area) :-
    atom_concat(Root, Relative, File),
    atomic_list_concat([First|_], /, Relative),
    file_name_extension(Area, _, First).

in_order(Layers, Used, User) :-
    nth1(Lower, Layers, Used),
    nth1(Higher, Layers, User),
    Lower =< Higher.

prolog_use(File, User, Used) :-
    project_file('prolog/trawl/', Root),
    source_file(Loaded),
    area(Root, Loaded, Used),
    source_file_property(Loaded, load_context(_, File:_, _)),
    area(Root, File, User).

c_use(File, User, Used) :-
    project_file('c/', Root),
    directory_member(Root, File, [recursive(true), extensions([c, h])]),
    area(Root, File, User),
    read_file_to_string(File, Text, []),
    split_string(Text, "\n", "", Lines),
    member(Line, Lines),
    included(Line, Used).

included(Line, pl) :-
    string_concat("#include <SWI-", _, Line).
included(Line, Area) :-
    string_concat("#include \"", Header, Line),
    area('', Header, Area).

:- begin_tests(layers).

test(layers, [forall(member(Layers-Use, [ prolog_layers-prolog_use,
                                          c_layers-c_use
                                        ])),
              Backward == []
             ]) :-
    call(Layers, Order),
    findall(File-User-Used, call(Use, File, User, Used), Uses),
    Uses \== [],
    findall(File-Used,
            ( member(File-User-Used, Uses), \+ in_order(Order, Used, User) ),
            Backward).

test(the_command_uses_the_library_as_any_program_does, Inner == []) :-
    findall(File-Loaded,
            ( member(Area, ['feed/', 'reader/', 'crawl/', 'site/', 'http/']),
              atom_concat('prolog/trawl/', Area, Relative),
              project_file(Relative, Folder),
              source_file(Loaded),
              sub_atom(Loaded, 0, _, _, Folder),
              source_file_property(Loaded, load_context(_, File:_, _)),
              sub_atom(File, _, _, _, '/trawl/cli')
            ),
            Inner).

:- end_tests(layers).
