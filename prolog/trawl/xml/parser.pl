:- module(trawl_xml_parser,
          [ parse_document/5,   % +Recovery, +Settings, +UTF8, -Terms, -Warnings
            parser_kind/2,      % +Settings, -Kind
            parse_chunks/5,     % +Kind, +Settings, :Next, -Terms, -Warnings
            with_parser/3,      % +Settings, -Parser, :Goal
            parsed_element/4,   % +Parser, +UTF8, +IsLast, -Element
            parser_warnings/2   % +Parser, -Warnings
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../foreign', [handle_close/1]).
:- use_module('../stack_reserve', [with_stack_reserve/3]).
:- use_module(settings, [reads_document/1, settings_texts/2]).

/** <module> From UTF-8 to terms, strictly or after a repair
*/

:- meta_predicate
    with_parser(+, -, 0),
    parse_chunks(+, +, 1, -, -).

%!  with_parser(+Settings:compound, -Parser:blob, :Goal:callable) is nondet.

with_parser(Settings, Parser, Goal) :-
    setup_call_cleanup(xml_open_(Settings, Parser), Goal, handle_close(Parser)).

%!  parse_document(+Recovery:term, +Settings:compound, +UTF8:string,
%!                 -Terms:list, -Warnings:list) is det.
%
%   Recovery is `strict` or repair(Whole). Text that no repair can save is
%   blamed for its first fault.

parse_document(Recovery, Settings, UTF8, Terms, Warnings) :-
    string_length(UTF8, Size),
    settings_texts(Settings, Texts),
    with_stack_reserve(Size, Texts,
                       text_outcome(Recovery, Settings, UTF8, Outcome)),
    (   Outcome = parsed(Terms, Warnings)
    ->  true
    ;   repaired(Recovery, Settings, UTF8, Terms, Warnings)
    ->  true
    ;   refuse(Outcome)
    ).

text_outcome(Recovery, Settings, UTF8, Outcome) :-
    parser_kind(Settings, Kind),
    outcome(Kind, Recovery, Settings, UTF8, Outcome),
    !.

%!  parser_kind(+Settings:compound, -Kind:oneof([simple,general])) is multi.
%
%   The parsers to try, in turn. Most documents need only the fast path of
%   c/xml/simple.h, which takes a quarter off the time for the titles of real
%   feeds. libxml2 reads the others, and says what is wrong with them.

parser_kind(Settings, simple) :-
    reads_document(Settings).
parser_kind(_, general).

%!  parse_chunks(+Kind:atom, +Settings:compound, :Next:callable, -Terms:list,
%!               -Warnings:list) is semidet.
%
%   As parse_document/5, for the text that call(Next, UTF8) gives, a part at
%   each call until it fails. Fails if that Kind of parser cannot read it.

parse_chunks(Kind, Settings, Next, Terms, Warnings) :-
    outcome(Kind, strict, Settings, Next, Outcome),
    Outcome = parsed(Terms, Warnings).

outcome(simple, Recovery, Settings, Text, parsed(Terms, Mended)) :-
    setup_call_cleanup(xml_open_simple_(Settings, Parser),
                       ( xml_push_(Parser, Text, true, Terms),
                         \+ xml_fault_(Parser, _),
                         parser_warnings(Parser, Mended)
                       ),
                       handle_close(Parser)),
    ( Recovery == strict -> Mended == [] ; true ).
outcome(general, _, Settings, Text, Outcome) :-
    with_parser(Settings, Parser, outcome(Parser, Text, Outcome)).

% Nesting past the limit may be only elements that were never closed.
outcome(Parser, Text, Outcome) :-
    xml_push_(Parser, Text, true, Terms),
    (   catch(xml_fault_(Parser, Fault),
              error(limit_error(max_nesting, Limit), _),
              Fault = too_deep(Limit))
    ->  Outcome = Fault
    ;   parser_warnings(Parser, Warnings),
        Outcome = parsed(Terms, Warnings)
    ).

repaired(repair(Whole), Settings, UTF8, Terms, Warnings) :-
    xml_repair_(Settings, Whole, UTF8, Sound, Mended),
    text_outcome(strict, Settings, Sound, Outcome),
    Outcome = parsed(Terms, Undeclared),
    append(Mended, Undeclared, Warnings).

refuse(too_deep(Limit)) :-
    throw(error(limit_error(max_nesting, Limit), _)).
refuse(fault(Kind, Detail, Line, Column)) :-
    (   Detail == ''
    ->  Cause = Kind
    ;   Cause =.. [Kind, Detail]
    ),
    throw(error(syntax_error(xml(Cause, Line, Column)), _)).

%!  parsed_element(+Parser:blob, +UTF8:string, +IsLast:boolean,
%!                 -Element:compound) is nondet.
%
%   Element is a selected element that ends in UTF8, the next part of the
%   text. A fault is thrown after the elements that precede it.

parsed_element(Parser, UTF8, IsLast, Element) :-
    xml_push_(Parser, UTF8, IsLast, Elements),
    (   member(Element, Elements)
    ;   xml_fault_(Parser, Fault),
        refuse(Fault)
    ).

%!  parser_warnings(+Parser:blob, -Warnings:list) is det.

parser_warnings(Parser, Warnings) :-
    xml_warnings_(Parser, Warnings).
