:- module(trawl_xml,
          [ xml_read/3,                 % +Source, -DOM, +Options
            xml_element/4               % +Source, +Names, -Element, +Options
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(messages, [naming_source/2, deliver_warnings/3]).
:- use_module(options, []).
:- use_module(source, [source_chunk/4, source_name/2, refuse_options/4]).
:- use_module(xml/encoding, [xml_encoding/2]).
:- use_module(xml/messages, []).
:- use_module(xml/parser, [with_parser/3, parsed_element/4, parser_warnings/2]).
:- use_module(xml/settings, [xml_settings/3, recovery/2]).
:- use_module(xml/whole, [parse_source/7]).

/** <module> XML as terms

Reads XML into the element(Name, Attributes, Children) terms of
library(sgml), so that xpath/3 and library(sgml_write) work on them.

Entities that a document declares are expanded. No external entity or DTD
is ever loaded; where a document names a DTD, HTML's entities stand in for
what it would declare.
*/

:- takes_options(xml_read/3,
                 [xml, xml_limits, terms, source, document, request, reply]).
:- takes_options(xml_element/4,
                 [xml, xml_limits, terms, source, document, request, reply]).

%!  xml_read(+Source:source, -DOM:list, +Options:list) is det.
%
%   DOM is the document in Source, as load_xml/3 gives it: the root element,
%   among any pi(Text) terms for processing instructions.
%
%   ```
%   ?- xml_read(string("<a href='x'>one <b>two</b></a>"), DOM, []).
%   DOM = [element(a, [href=x], ['one ', element(b, [], [two])])].
%   ```
%
%   Options, besides those of url_open/3 for a URL:
%
%     - dialect(+Dialect)
%       With `xml`, the default, a name is an atom such as 'dc:title'. With
%       `xmlns` it is URI:Local, or Prefix:Local and a warning if the prefix
%       is not declared.
%     - space(+Mode)
%       `preserve`, the default, keeps all white space inside the root. `sgml`
%       drops what only lays out elements, and a newline at either end of
%       an element; `default` also makes each run of white space one space;
%       `remove` also trims each text.
%     - cdata(+Type), attribute_value(+Type)
%       Text and values are of Type `atom`, the default, or `string`.
%     - keep(+Rules)
%       For each Parent-Children in Rules, an element Parent holds only its
%       child elements that are in Children, and no text. These are local
%       names, matched in any case. What is left out is never built.
%     - recover(+Boolean)
%       If `true`, a document that proves ill-formed is repaired.
%     - bulk(+Parents-Children)
%       Two lists of names. A long text that is all that such a child of such
%       a parent holds may come as utf8(Bytes), for a caller that hands it
%       back to C: as a string it would take four bytes a character.
%     - whole(+LocalNames)
%       The repair leaves out such an element if the text ends inside it.
%     - warnings(-Strings)
%       What was repaired or did not decode. Without it they are printed.
%     - encoding(+Label)
%       Overrides the encoding that Source names.
%     - max_size(+Bytes), max_nesting(+Levels), max_attributes(+Count),
%       max_expansion(+Bytes), max_names(+Count)
%       Raise a limit, or lift it with `inf`.
%
%   @error syntax_error(xml(Cause, Line, Column)) if it is ill-formed.
%   @error limit_error(Option, Limit) if it is over a limit.

xml_read(Source, DOM, Options) :-
    refuse_options(Source, xml_read/3, [parallel, html], Options),
    xml_settings(document, Settings, Options),
    read_whole(Source, Settings, DOM, Options).

read_whole(Source, Settings, Terms, Options) :-
    recovery(Options, Recovery),
    parse_source(Source, Recovery, Settings, Name, Read, Warnings, Options),
    deliver_warnings(Name, Warnings, Options),
    Terms = Read.

%!  xml_element(+Source:source, +Names:term, -Element:compound,
%!              +Options:list) is nondet.
%
%   Element is each outermost element in Source with one of Names, as soon as
%   it has arrived, in memory that does not grow with the document. Names is
%   a name as the dialect gives it, or a list of them; under dialect(xmlns),
%   `_:Local` matches in any namespace or none. A cut closes Source.
%
%   ```
%   ?- xml_element('https://example.org/feeds/news.rss', item, Item, []),
%      xpath(Item, title(text), Title).
%   ```
%
%   The options are those of xml_read/3, except that max_size and
%   max_expansion apply to each element. Errors and warnings come after the
%   elements before them. A repair needs all of the text, so with
%   recover(true) Source is read whole first. Only then is max_time taken.

xml_element(Source, Names, Element, Options) :-
    refuse_options(Source, xml_element/4, [parallel, html], Options),
    xml_settings(elements(Names), Settings, Options),
    (   recovery(Options, strict)
    ->  refuse_options(Source, xml_element/4, [document:max_time], Options),
        source_name(Source, Name),
        with_parser(Settings, Parser,
                    naming_source(Name, streamed(Source, Name, Parser, Element,
                                                 Options)))
    ;   read_whole(Source, Settings, Elements, Options),
        member(Element, Elements)
    ).

streamed(Source, Name, Parser, Element, Options) :-
    source_chunk(Source, xml_encoding, Chunk, Options),
    chunk_element(Chunk, Name, Parser, Element, Options).

chunk_element(utf8(UTF8), _, Parser, Element, _) :-
    parsed_element(Parser, UTF8, false, Element).
chunk_element(end(Undecoded), Name, Parser, Element, Options) :-
    (   parsed_element(Parser, "", true, Element)
    ;   parser_warnings(Parser, Undeclared),
        append(Undecoded, Undeclared, Warnings),
        deliver_warnings(Name, Warnings, Options),
        fail
    ).
