:- use_module(library(plunit)).
:- use_module(library(readutil)).
:- use_module(library(sgml)).
:- use_module(library(trawl/bytes)).
:- use_module(library(trawl/source)).
:- use_module(library(trawl/xml)).
:- use_module(library(trawl/xml/encoding)).
:- use_module(support(paths)).

%   Real feeds, where there are some beside the project, and the MIME
%   database for its doctype.

real_file(File) :-
    (   project_file('../shared/corpus/feeds/*', Pattern)
    ;   Pattern = '/usr/share/mime/packages/freedesktop.org.xml'
    ),
    expand_file_name(Pattern, Files),
    member(File, Files),
    exists_file(File).

well_formed(File, Text) :-
    real_file(File),
    source_document(File, xml_encoding, Document, []),
    catch(xml_read(Document, _, [warnings([])]),
          error(syntax_error(_), _), fail),
    utf8_string(Document.utf8, Text).

%   load_xml/3 is given decoded text with XML's line ends, since it mishandles
%   byte order marks and carriage returns, and knows few encodings.

peer_terms(Text, DOM, Options) :-
    foldl(replace, ["\r\n"-"\n", "\r"-"\n"], Text, Plain),
    (   sub_atom(Plain, 0, _, _, '<?xml '),
        once(sub_atom(Plain, _, _, After, '?>'))
    ->  sub_atom(Plain, _, After, 0, Body)
    ;   Body = Plain
    ),
    setup_call_cleanup(open_string(Body, In),
                       load_xml(stream(In), DOM, Options),
                       close(In)).

replace(Old-New, Text0, Text) :-
    atomic_list_concat(Parts, Old, Text0),
    atomic_list_concat(Parts, New, Text).

% load_xml/3 drops even a carriage return that is written as a reference.
differs(File-Options) :-
    well_formed(File, Text),
    \+ sub_string(Text, _, _, _, "&#13;"),
    member(Options, [ [], [dialect(xmlns), cdata(string)],
                      [space(remove), attribute_value(string)] ]),
    xml_read(File, DOM, Options),
    peer_terms(Text, Peer, Options),
    DOM \== Peer.

% A stray byte at the end sends all of a sound document through the repair.
altered(File) :-
    well_formed(File, Text),
    xml_read(string(Text), DOM, []),
    string_concat(Text, "\x1A\", Damaged),
    \+ xml_read(string(Damaged), DOM, [recover(true), warnings([_])]).

streams_otherwise(File) :-
    well_formed(File, _),
    xml_read(File, DOM, []),
    memberchk(element(Name, Attributes, Children), DOM),
    \+ xml_element(File, Name, element(Name, Attributes, Children), []).

:- begin_tests(xml_conformance, [condition(real_file(_))]).

test(as_load_xml, all(Case == [])) :-
    differs(Case).

test(repair_alters_nothing_sound, all(File == [])) :-
    altered(File).

test(streaming_agrees, all(File == [])) :-
    streams_otherwise(File).

:- end_tests(xml_conformance).
