:- module(trawl_reader_manners,
          [ reason_not_to_ask/2,        % +Record, -Reason
            conditions/2,               % +Record, -RequestOptions
            served_there/2,             % +Record, +Response
            feed_lesson/3,              % +Record, +Response, -Change
            refusal_lesson/2            % +Response, -Change
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../date', [feed_date/2]).
:- use_module('../http/status', [retry_after/2]).
:- use_module('../secrets', [url_without_secret/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(identity, [digest/2]).
:- use_module(state, [whole_time/1]).

/** <module> Good manners: what to learn from a server, and how to ask again

A Record is a feed's row in the state file, and a Change is Column-Value.
*/

week(604_800).

%!  reason_not_to_ask(+Record:dict, -Reason:compound) is semidet.

reason_not_to_ask(Record, gone(Since)) :-
    Since = Record.gone,
    Since \== null,
    !.
reason_not_to_ask(Record, wait(Until)) :-
    Until = Record.retry,
    Until \== null,
    whole_time(Now),
    Now < Until.

%!  conditions(+Record:dict, -RequestOptions:list) is det.
%
%   Ask only for a feed that has changed. Some servers say "unchanged" for
%   ever, so once a week ask outright.

conditions(Record, Options) :-
    findall(request_header(Header), condition(Record, Header), Options).

condition(Record, Name=Value) :-
    Record.fetched \== null,
    whole_time(Now),
    week(Week),
    abs(Now - Record.fetched) < Week,
    validator(Column, _, Name),
    Value = Record.Column,
    Value \== null.

validator(etag,     etag,          'If-None-Match').
validator(modified, last_modified, 'If-Modified-Since').

%!  served_there(+Record:dict, +Response:dict) is semidet.
%
%   Response comes from where the feed last came from. From anywhere else,
%   "unchanged" speaks of another document.

served_there(Record, Response) :-
    location(Response, Record.served).

% The query is left out, as it may hold a signature that is new each time.
location(Response, Digest) :-
    url_part(origin, Response.url, Origin),
    url_part(path, Response.url, Path),
    digest([Origin, Path], Digest).

%!  feed_lesson(+Record:dict, +Response:dict, -Change:pair) is multi.
%
%   What to remember of a Response that held the feed.

feed_lesson(_, _, fetched-Now) :-
    whole_time(Now).
feed_lesson(_, Response, served-Digest) :-
    location(Response, Digest).
feed_lesson(_, Response, Column-Value) :-
    validator(Column, Header, _),
    (   memberchk(Header-Given, Response.headers),
        fit_to_send(Given),
        \+ from_the_future(Response)
    ->  Value = Given
    ;   Value = null
    ).
feed_lesson(Record, Response, moved-Moved) :-
    lasting_target(Response.redirects, Record.moved, Target),
    url_without_secret(Target, Address),
    ( Address == Record.url -> Moved = null ; Moved = Address ).

fit_to_send(Value) :-
    atom_codes(Value, [First|Rest]),
    forall(member(Code, [First|Rest]), between(0x20, 0x7E, Code)).

% Whatever changed would still be older, so the server would never say so.
from_the_future(Response) :-
    memberchk(last_modified-Text, Response.headers),
    feed_date(Text, Time),
    whole_time(Now),
    Time > Now + 60.

lasting_target([Status-Next|Redirects], _, Target) :-
    permanent(Status),
    !,
    lasting_target(Redirects, Next, Target).
lasting_target(_, Target, Target).

permanent(301).
permanent(308).

%!  refusal_lesson(+Response:dict, -Change:pair) is nondet.
%
%   What to remember of a Response that held no feed.

refusal_lesson(Response, gone-Now) :-
    Response.status == 410,
    forall(member(Status-_, Response.redirects), permanent(Status)),
    whole_time(Now).
refusal_lesson(Response, retry-Until) :-
    memberchk(Response.status, [403, 429, 503]),
    retry_after(Response.headers, Seconds),
    Seconds > 0,
    get_time(Now),
    week(Week),
    Until is ceiling(Now + min(Seconds, Week)).
