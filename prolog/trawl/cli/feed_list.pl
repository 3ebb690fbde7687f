:- module(trawl_cli_feed_list,
          [ list_file/2,        % +Options, -File
            state_option/2,     % +Options, -Option
            feed_sources/4,     % +Operands, +Options, -Sources, -Status
            with_list/4         % +Options, -List, :Goal, -Status
          ]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(option), [option/2]).
:- use_module('../options', [option_value/3]).
:- use_module('../reader', [feed_list/3]).
:- use_module('../url/typed', [web_url/2]).
:- use_module(feed_messages, []).
:- use_module(operands, [operand_source/2]).
:- use_module(report, [complain/1]).

/** <module> Which list and which state file a command line means
*/

:- meta_predicate with_list(+, -, 1, -).

%!  list_file(+Options:list, -File:atom) is det.

list_file(Options, File) :-
    option_value(feeds, Options, File).

%!  state_option(+Options:list, -Option:compound) is det.

state_option(Options, state(File)) :-
    list_file(Options, List),
    file_directory_name(List, Folder),
    (   option(state(Given), Options)
    ->  File = Given
    ;   ( Folder == '.' ; web_url(List, _) )
    ->  File = 'feeds.db'
    ;   atom_concat(Folder, '/feeds.db', File)
    ).

%!  feed_sources(+Operands:list(atom), +Options:list, -Sources:list,
%!               -Status:integer) is det.
%
%   Sources is Operands, or else the feeds of the list.

feed_sources([], Options, Sources, Status) :-
    with_list(Options, List, feed_list(List, Sources), Status),
    (   Sources-Status == []-0
    ->  list_file(Options, File),
        complain(trawl(empty_list(File)))
    ;   true
    ).
feed_sources([Operand|Operands], _, Sources, 0) :-
    maplist(operand_source, [Operand|Operands], Sources).

%!  with_list(+Options:list, -List:source, :Goal:callable,
%!            -Status:integer) is det.
%
%   Call Goal with the options for reading the user's List. Status is 1 if a
%   line of it was left out. --encoding is about the feeds, not the list.

with_list(Options, List, Goal, Status) :-
    list_file(Options, File),
    ( File == (-) -> operand_source(File, List) ; List = File ),
    exclude(subsumes_term(encoding(_)), Options, Own),
    catch(call(Goal, [skipped(Count)|Own]),
          error(existence_error(source_sink, _), _),
          throw(trawl(no_list(File)))),
    Status is min(Count, 1).
