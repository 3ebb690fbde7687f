:- module(trawl_http_archiving,
          [ archiving/4,        % +Archives, +URL, +Request, -Archiving
            conditional/5,      % +Archives, +URL, +Request0, -Request, -Stored
            unchanged/5         % +Archives, +URL, +Request, +Stored, -Archiving
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../archive/index', [index_note/3, stored_header/3]).
:- use_module('../secrets', [url_without_userinfo/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(credentials, [public_field/1]).
:- use_module(replay, [replayed/5, last_answer/3]).

/** <module> What archives have to do with one exchange

Archiving is archiving(Capture, Playback), which only C reads. Capture says how
to record the exchange, and Playback what answers it in place of a server.
Each may be `none`. Archives is as archives/2 gives it.
*/

%!  archiving(+Archives:dict, +URL:atom, +Request:dict,
%!            -Archiving:compound) is det.

archiving(Archives, URL, Request, archiving(Capture, Playback)) :-
    note(Archives, URL, asked),
    capture(Archives, URL, Request, Capture),
    get_dict(replay, Archives, Index),
    request{method: Method, fields: Fields} :< Request,
    (   Index == none
    ->  Playback = none
    ;   replayed(Index, URL, Method, Fields, Stored)
    ->  Playback = Stored
    ;   recorded_url(URL, Name),
        atomic_list_concat([Method, Name], ' ', What),
        Playback = missing(What)
    ).

% For a crawl, which says what has changed.
note(Archives, URL, Note) :-
    get_dict(previous, Archives, Index),
    (   Index == none
    ->  true
    ;   url_part(canonical, URL, Key),
        index_note(Index, Key, Note)
    ).

% Any header but the public ones may be a credential, and any body a login.
capture(Archives, _, _, Capture) :-
    get_dict(writer, Archives, none),
    !,
    Capture = none.
capture(_, URL, Request, capture(Name, Head, WantsBody)) :-
    request{method: Method, fields: Fields, wants_body: WantsBody} :< Request,
    recorded_url(URL, Name),
    url_part(target, URL, Target),
    url_part(origin, URL, Origin),
    atomic_list_concat([_, Host], '://', Origin),
    findall(Part,
            ( member(Field, Fields),
              public_field(Field),
              Field = field(_, Header, Value),
              member(Part, [Header, ': ', Value, '\r\n'])
            ),
            Lines, ['\r\n']),
    atomics_to_string([ Method, ' ', Target, ' HTTP/1.1\r\nHost: ', Host, '\r\n'
                      | Lines
                      ], Head).

recorded_url(URL, Name) :-
    url_part(without_fragment, URL, Whole),
    url_without_userinfo(Whole, Name).

%!  conditional(+Archives:dict, +URL:atom, +Request0:dict, -Request:dict,
%!              -Stored:compound) is semidet.
%
%   Request asks for URL only if it is no longer as Stored, which the previous
%   crawl got.

conditional(Archives, URL, Request0, Request, Stored) :-
    archives{previous: Index, replay: none} :< Archives,
    Index \== none,
    request{method: 'GET', fields: Fields0} :< Request0,
    \+ ( member(field(Key, _, _), Fields0),
         ( Key == range ; sub_atom(Key, 0, _, _, 'if-') )
       ),
    last_answer(Index, URL, answer(_, 200, whole, Stored)),
    findall(field(Key, Name, Value),
            ( validator(Header, Key, Name),
              stored_header(Stored, Header, Value),
              split_string(Value, "\r", "", [Line]),
              Line \== ""
            ),
            Conditions),
    Conditions \== [],
    append(Fields0, Conditions, Fields),
    put_dict(fields, Request0, Fields, Request).

validator(etag,          'if-none-match',     'If-None-Match').
validator(last_modified, 'if-modified-since', 'If-Modified-Since').

%!  unchanged(+Archives:dict, +URL:atom, +Request:dict, +Stored:compound,
%!            -Archiving:compound) is det.
%
%   The server says that Stored is still the answer to Request. It is recorded
%   again, under its own date, so that the new archive needs no other.

unchanged(Archives, URL, Request, Stored, archiving(Capture, Stored)) :-
    note(Archives, URL, not_modified),
    capture(Archives, URL, Request, Capture).
