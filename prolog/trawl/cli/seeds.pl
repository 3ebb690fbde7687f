:- module(trawl_cli_seeds,
          [ with_seeds/4                % +Operands, +Options, -Seeds, :Goal
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/3]).
:- use_module('../bytes', [with_newlines/2]).
:- use_module('../options', [option_value/3]).
:- use_module('../source', [source_name/2, source_text/3]).
:- use_module('../url/typed', [completed_url/2, typed_url/2, is_file/1]).
:- use_module(crawl_messages, []).
:- use_module(operands, [operand_source/2]).

/** <module> Where a crawl starts: its operands, and --seeds FILE
*/

:- meta_predicate with_seeds(+, +, -, 0).

%!  with_seeds(+Operands:list(atom), +Options:list, -Seeds:list(atom),
%!             :Goal:callable) is semidet.
%
%   Call Goal, which crawls from Seeds.
%
%   @throws usage(Message) if there are none, or one is no URL.

with_seeds(Operands, Options, Seeds, Goal) :-
    maplist(operand_seed, Operands, Given),
    (   option_value(seeds, Options, File)
    ->  listed_seeds(File, Listed)
    ;   Listed = []
    ),
    append(Given, Listed, Seeds),
    ( Seeds == [] -> throw(usage(trawl(no_seeds))) ; true ),
    Error = error(domain_error(http_url, _), _),
    catch(Goal, Error, throw(usage(Error))).

operand_seed(Operand, Seed) :-
    (   is_file(Operand)
    ->  throw(usage(trawl(seed_is_a_file(Operand))))
    ;   completed_url(Operand, URL)
    ->  Seed = URL
    ;   Seed = Operand
    ).

listed_seeds(File, Seeds) :-
    (   File == (-)
    ->  operand_source(File, Source)
    ;   sub_atom(File, _, _, _, '://')
    ->  throw(usage(trawl(seeds_is_a_url)))
    ;   Source = file(File)
    ),
    source_name(Source, Name),
    source_text(Source, Text, [warnings(_)]),
    with_newlines(Text, Plain),
    split_string(Plain, "\n", "", Lines),
    foldl(line_seed(Name), Lines, 1-Seeds, _-[]).

% A spreadsheet may quote a URL, or add empty columns after it.
line_seed(Name, Line, Number-Seeds, Next-Rest) :-
    Next is Number + 1,
    split_string(Line, "", " \t\u00A0\u200B\uFEFF\",;", [Written]),
    (   ( Written == "" ; string_concat("#", _, Written) )
    ->  Seeds = Rest
    ;   split_string(Written, "\t\uFFFD\0\", "", [_]),
        \+ sub_string(Written, _, _, _, " http"),
        typed_url(Written, URL)
    ->  Seeds = [URL|Rest]
    ;   throw(usage(trawl(bad_seed(Name, Number))))
    ).
