:- module(trawl_cli_operands,
          [ operand_source/2,           % +Operand, -Source
            load_rules_option/2         % +Flags, -Options
          ]).
:- use_module(library(option), [select_option/3]).
:- use_module('../rules', [rules_load/2]).
:- use_module('../url/typed', [typed_source/2]).

/** <module> From the words of a command line to what the library takes
*/

%!  operand_source(+Operand:atom, -Source:source) is det.

operand_source(Operand, Source) :-
    (   Operand == (-)
    ->  Source = stream(user_input)
    ;   typed_source(Operand, Source)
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
