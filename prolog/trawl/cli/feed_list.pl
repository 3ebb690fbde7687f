:- module(trawl_cli_feed_list,
          [ list_file/2,        % +Options, -File
            state_option/2,     % +Options, -Option
            feed_sources/4,     % +Operands, +Options, -Sources, -Status
            own_list/3,         % +Options, -Subscriptions, -Status
            read_list/4         % +Operand, +Options, -Subscriptions, -Status
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module('../messages', [message_text/2]).
:- use_module('../url/typed', [web_url/2]).
:- use_module('../reader/list', [list_subscriptions/4, subscription_urls/2]).
:- use_module('../source', [source_name/2]).
:- use_module(feed_messages, []).
:- use_module(operands, [operand_source/2]).
:- use_module(report, [complain/1]).

/** <module> Which list and which state file a command line means
*/

%!  list_file(+Options:list, -File:atom) is det.

list_file(Options, File) :-
    option(feeds(File), Options, 'feeds.txt').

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
    own_list(Options, Subscriptions, Status),
    subscription_urls(Subscriptions, Sources),
    (   Sources-Status == []-0
    ->  list_file(Options, File),
        complain(trawl(empty_list(File)))
    ;   true
    ).
feed_sources([Operand|Operands], _, Sources, 0) :-
    maplist(operand_source, [Operand|Operands], Sources).

%!  own_list(+Options:list, -Subscriptions:list, -Status:integer) is det.

own_list(Options, Subscriptions, Status) :-
    list_file(Options, File),
    catch(read_list(File, Options, Subscriptions, Status),
          error(existence_error(source_sink, _), _),
          throw(trawl(no_list(File)))).

%!  read_list(+Operand:atom, +Options:list, -Subscriptions:list,
%!            -Status:integer) is det.
%
%   Complain of what is wrong with the list. Status is 1 if that cost a feed.

read_list(Operand, Options, Subscriptions, Status) :-
    ( Operand == (-) -> operand_source(Operand, Source) ; Source = Operand ),
    list_subscriptions(Source, Subscriptions, Warnings, Options),
    source_name(Source, Name),
    forall(member(Warning, Warnings),
           ( message_text(trawl(Warning), Text),
             complain(trawl(about(Name, Text)))
           )),
    ( memberchk(skipped(_, _), Warnings) -> Status = 1 ; Status = 0 ).
