:- module(trawl_cli_operands,
          [ operand_source/2,           % +Operand, -Source
            operand_input/4,            % +Operand, :Read, -Input, +Options
            load_rules_option/2         % +Flags, -Options
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [select_option/3]).
:- use_module('../rules', [rules_load/2]).
:- use_module('../source', [source_content/3, source_name/2]).
:- use_module('../url/typed', [typed_source/2]).

/** <module> From the words of a command line to what the library takes
*/

:- meta_predicate operand_input(+, 3, -, +).

%!  operand_source(+Operand:atom, -Source:source) is det.

operand_source(Operand, Source) :-
    (   Operand == (-)
    ->  Source = stream(user_input)
    ;   typed_source(Operand, Source)
    ).

%!  operand_input(+Operand:atom, :Read:callable, -Input:term,
%!                +Options:list) is det.
%
%   Input is archive(Source) for a WARC file, by its name or its first bytes.
%   Otherwise it is document(Document), from call(Read, Source, Document,
%   Options).

operand_input(Operand, Read, Input, Options) :-
    operand_source(Operand, Source),
    source_name(Source, Name),
    (   member(Ending, ['.warc', '.warc.gz']),
        sub_atom(Name, _, _, 0, Ending)
    ->  Input = archive(Source)
    ;   call(Read, Source, Document, Options),
        source_content(Document, Content, Options),
        (   sub_string(Content.bytes, 0, _, _, "WARC/1.")
        ->  Input = archive(bytes(Content.bytes))
        ;   Input = document(Document)
        )
    ).

%!  load_rules_option(+Flags:list, -Options:list) is det.
%
%   Options is Flags with rules(Module) for rules(File).
%
%   @throws usage(Error) if File does not load.

load_rules_option(Flags, Options) :-
    (   select_option(rules(File), Flags, Others)
    ->  catch(rules_load(File, Module),
              error(Formal, Context),
              throw(usage(error(Formal, Context)))),
        Options = [rules(Module)|Others]
    ;   Options = Flags
    ).
