:- module(trawl_http_archives,
          [ archives_open/3,            % +Options0, -Options, -Opened
            archives_close/1,           % +Opened
            with_archives/3,            % +Options0, -Options, :Goal
            archives/2,                 % +Options, -Archives
            replays/1                   % +Options
          ]).
:- use_module(library(apply), [exclude/3, maplist/2]).
:- use_module(library(lists), [append/3]).
:- use_module(library(option), [option/2, option/3]).
:- use_module('../archive/index', [index_open/2, index_close/1]).
:- use_module('../archive/writer', [writer_open/3, writer_close/1]).
:- use_module('../options', [option_value/3]).

/** <module> The archives that options name

The options warc(File) and replay(File) are opened once, by the outermost call
or client that is given them. What it passes on has warc_writer(Writer) and
replay_index(Index) in their place.
*/

:- meta_predicate with_archives(+, -, 0).

%!  archives_open(+Options0:list, -Options:list, -Opened:list) is det.

archives_open(Options0, Options, Opened) :-
    option_value(replay, Options0, Files),
    (   Files == []
    ->  Indexed = []
    ;   index_open(Files, Index),
        Indexed = [replay_index(Index)]
    ),
    (   option_value(warc, Options0, File)
    ->  catch(writer_open(File, false, Writer), Error,
              ( archives_close(Indexed), throw(Error) )),
        Opened = [warc_writer(Writer)|Indexed]
    ;   Opened = Indexed
    ),
    (   Opened == []
    ->  Options = Options0
    ;   exclude(names_archive, Options0, Rest),
        append(Opened, Rest, Options)
    ).

names_archive(Option) :-
    ( option(warc(_), [Option]) ; option(replay(_), [Option]) ).

%!  archives_close(+Opened:list) is det.

archives_close(Opened) :-
    forall(option(replay_index(Index), Opened), index_close(Index)),
    forall(option(warc_writer(Writer), Opened), writer_close(Writer)).

%!  with_archives(+Options0:list, -Options:list, :Goal:callable) is nondet.
%
%   Call Goal, whose requests share their archives if they take Options.

with_archives(Options0, Options, Goal) :-
    % Not in a setup goal, which would hold off Ctrl-C while an index is made.
    archives_open(Options0, Options, Opened),
    call_cleanup(Goal, archives_close(Opened)).

%!  archives(+Options:list, -Archives:any) is det.
%
%   Archives is `none`, or a dict of the `writer`, the index to `replay` and
%   that of the `previous` crawl, any of which may be `none`.

archives(Options, Archives) :-
    option(warc_writer(Writer), Options, none),
    option(replay_index(Replay), Options, none),
    option(previous_index(Previous), Options, none),
    (   maplist(==(none), [Writer, Replay, Previous])
    ->  Archives = none
    ;   Archives = archives{writer: Writer, replay: Replay, previous: Previous}
    ).

%!  replays(+Options:list) is semidet.
%
%   Requests with these Options are answered from an archive.

replays(Options) :-
    once(( option(replay_index(_), Options) ; option(replay(_), Options) )).
