:- module(trawl_crawl_archives,
          [ with_archiving_client/3     % +Options0, -Options, :Goal
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2, select_option/3]).
:- use_module('../archive/index', [index_open/2, index_close/1]).
:- use_module('../archive/writer',
              [writer_open/3, writer_close/1]).
:- use_module('../http/client', [with_client/3]).
:- use_module('../options', [option_value/3]).
:- use_module(frontier,
              [ frontier_open/2, frontier_close/1, frontier_tally/2,
                shared_place/1
              ]).

/** <module> The archives of a crawl

A crawl that has a state and an archive keeps them in step. A page's records
reach the disk before the state says that it is done, so a crawl that goes on
after a kill needs only to append.
*/

:- meta_predicate
    with_archiving_client(+, -, 0),
    with_previous(+, -, 0),
    with_writer(+, -, 0).

%!  with_archiving_client(+Options0:list, -Options:list,
%!                        :Goal:callable) is nondet.
%
%   As with_client/3, and Options also has previous_index(Index) for any
%   previous(File).

with_archiving_client(Options0, Options, Goal) :-
    with_previous(Options0, Options1,
      with_writer(Options1, Options2,
        with_client(Options2, Options3,
                    ( syncing(Options3, Options), Goal )))).

% A page is compared by its body, or else by its headers.
with_previous(Options0, Options, Goal) :-
    option_value(previous, Options0, Files),
    (   Files == []
    ->  Options = Options0,
        call(Goal)
    ;   index_open(Files, Index),
        Options = [previous_index(Index), body(true), headers(true)|Options0],
        call_cleanup(Goal, index_close(Index))
    ).

with_writer(Options0, Options, Goal) :-
    (   option_value(crawl:state, Options0, Place),
        option_value(warc, Options0, File)
    ->  ( has_begun(Options0) -> Resume = true ; Resume = false ),
        own_writer(Place, File, Resume, Writer),
        select_option(warc(_), Options0, Rest),
        Options = [warc_writer(Writer)|Rest],
        call_cleanup(Goal, writer_close(Writer))
    ;   Options = Options0,
        call(Goal)
    ).

has_begun(Options) :-
    frontier_open(Frontier, Options),
    call_cleanup(frontier_tally(Frontier, Tally), frontier_close(Frontier)),
    \+ tally{pages: 0, queued: 0, failed: 0, postponed: 0, refusals: []}
           :< Tally.

% Workers that share a machine may all be given the same name.
own_writer(Place, File, Resume, Writer) :-
    shared_place(Place),
    !,
    between(1, inf, Number),
    numbered(File, Number, Name),
    catch(writer_open(Name, Resume, Writer),
          error(archive_exists(in_use), _),
          fail),
    !.
own_writer(_, File, Resume, Writer) :-
    writer_open(File, Resume, Writer).

numbered(File, 1, File) :-
    !.
numbered(File, Number, Name) :-
    once(( member(End, ['.warc.gz', '.warc', '.gz', '']),
           atom_concat(Stem, End, File)
         )),
    atomic_list_concat([Stem, -, Number, End], Name).

syncing(Options0, Options) :-
    (   option(warc_writer(Writer), Options0)
    ->  Sync = trawl_archive_writer:writer_sync(Writer),
        Options = [before_commit(Sync)|Options0]
    ;   Options = Options0
    ).
