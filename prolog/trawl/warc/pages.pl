:- module(trawl_warc_pages,
          [ with_originals/3,   % +Files, -Originals, :Goal
            record_page/5       % +Type, +Reader, +Originals, +Settings, -Page
          ]).
:- use_module('../archive/index',
              [index_open/3, index_close/1, index_original/4, record_url/2]).
:- use_module('../archive/reader',
              [ reader_field/3, reader_status/2, reader_head/2, reader_reply/3,
                reader_finish/1, stored_reply/3
              ]).
:- use_module('../page/archived', [archived_page/4]).
:- use_module('../secrets', [url_without_userinfo/2]).
:- use_module('../url', [url_resolve/3]).

/** <module> From a record to a page
*/

:- meta_predicate with_originals(+, -, 0).

%!  with_originals(+Files:list, -Originals:compound, :Goal:callable) is nondet.
%
%   Call Goal, in which a revisit finds its payload in Files. They are indexed
%   only when the first revisit is met.

with_originals(Files, Originals, Goal) :-
    Originals = originals(Files, none),
    call_cleanup(Goal, close_originals(Originals)).

close_originals(originals(_, Index)) :-
    ( Index == none -> true ; index_close(Index) ).

originals_index(Originals, Index) :-
    Originals = originals(Files, Known),
    (   Known == none
    ->  index_open(Files, sound_part, Index),
        nb_setarg(2, Originals, Index)
    ;   Index = Known
    ).

%!  record_page(+Type:atom, +Reader:blob, +Originals:compound, +Settings:dict,
%!              -Page:dict) is semidet.
%
%   Fails if the record that Reader is at holds no response from the web.

record_page(Type, Reader, Originals, Settings, Page) :-
    memberchk(Type, [response, resource, revisit]),
    record_url(Reader, Written),
    ( url_resolve(Written, '', Full) -> true ; Full = Written ),
    url_without_userinfo(Full, URL),
    get_dict(max_size, Settings, MaxSize),
    (   Type == revisit
    ->  revisit_reply(Reader, URL, Originals, MaxSize, Reply)
    ;   reader_reply(Reader, MaxSize, Reply)
    ),
    archived_page(Reply, URL, Settings, Page).

% "Not modified" tells of a page, but is none.
revisit_reply(Reader, URL, Originals, MaxSize, Reply) :-
    reader_field(Reader, warc_profile, Profile),
    \+ string_concat(_, "server-not-modified", Profile),
    originals_index(Originals, Index),
    (   index_original(Index, Reader, URL, Place)
    ->  reader_status(Reader, _),
        reader_head(Reader, Head),
        reader_finish(Reader),
        stored_reply(stored(Head, Place), MaxSize, Reply)
    ;   reader_reply(Reader, inf, reply(Status, Headers, _, _)),
        Reply = reply(Status, Headers, "", no_original)
    ).
