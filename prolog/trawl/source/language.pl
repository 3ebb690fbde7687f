:- module(trawl_source_language,
          [ content_language/2          % +Content, -Language
          ]).
:- use_module('../url/parts', [url_part/3]).

/** <module> Which parser a document needs
*/

%!  content_language(+Content:dict, -Language:atom) is det.
%
%   Language is `html`, `xhtml`, `xml` or `text`, by the media type of
%   Content, or else its extension, or else how it opens.

content_language(Content, Language) :-
    content{type: Type, name: Name, bytes: Bytes} :< Content,
    (   type_language(Type, Known)
    ;   extension(Name, Extension),
        extension_language(Extension, Known)
    ;   opens_as_xml(Bytes),
        Known = xml
    ;   Type == 'text/plain',           % also said of what is not known
        Known = text
    ;   Known = html
    ),
    !,
    Language = Known.

type_language('text/html', html).
type_language('application/xhtml+xml', xhtml).
type_language(Type, xml) :- sub_atom(Type, _, _, 0, '/xml').
type_language(Type, xml) :- sub_atom(Type, _, _, 0, '+xml').

extension(Name, Extension) :-
    ( url_part(path, Name, Path) -> true ; Path = Name ),
    downcase_atom(Path, Lower),
    ( atom_concat(Unpacked, '.gz', Lower) -> true ; Unpacked = Lower ),
    file_name_extension(_, Extension, Unpacked).

extension_language(html,  html).
extension_language(htm,   html).
extension_language(xml,   xml).
extension_language(xhtml, xhtml).
extension_language(rss,   xml).
extension_language(rdf,   xml).
extension_language(atom,  xml).
extension_language(opml,  xml).
extension_language(svg,   xml).
extension_language(txt,   text).
extension_language(md,    text).

%   A page may start with an XML declaration too, and is seldom well-formed.

opens_as_xml(Bytes) :-
    ( sub_string(Bytes, 0, 512, _, Head) -> true ; Head = Bytes ),
    \+ sub_atom_icasechk(Head, _, '<html'),
    xml_opening(Opening),
    sub_string(Head, _, _, _, Opening).

xml_opening("<?xml").
xml_opening("<rss").
xml_opening("<feed").
