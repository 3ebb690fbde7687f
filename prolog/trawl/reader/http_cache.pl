:- module(trawl_reader_http_cache,
          [ reason_not_to_ask/2,        % +Record, -Reason
            conditions/2,               % +Record, -RequestOptions
            same_location/2,            % +Record, +Response
            success_update/3,           % +Record, +Response, -Update
            max_age/2,                  % +Response, -Seconds
            failure_update/2            % +Response, -Update
          ]).
:- use_module(library(dcg/basics), [digits//1]).
:- use_module(library(lists), [member/2]).
:- use_module('../http/date', [http_date/2]).
:- use_module('../http/retry', [retry_after/3]).
:- use_module('../secrets', [url_without_userinfo/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(evidence, [digest/2]).
:- use_module(record, [whole_time/1]).

/** <module> What to remember of a response, for the next request

A Record is a feed's row in the state file, and an Update is Column-Value.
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
%   ever, so once a week ask unconditionally.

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

%!  same_location(+Record:dict, +Response:dict) is semidet.
%
%   Response comes from where the feed last came from. From anywhere else,
%   "unchanged" speaks of another document.

same_location(Record, Response) :-
    location(Response, Record.served).

% The query is left out, as it may hold a signature that is new each time.
location(Response, Digest) :-
    url_part(origin, Response.url, Origin),
    url_part(path, Response.url, Path),
    digest([Origin, Path], Digest).

%!  success_update(+Record:dict, +Response:dict, -Update:pair) is multi.
%
%   What to remember of a Response that held the feed.

success_update(_, _, fetched-Now) :-
    whole_time(Now).
success_update(_, Response, max_age-Seconds) :-
    max_age(Response, Seconds).
success_update(_, Response, served-Digest) :-
    location(Response, Digest).
success_update(_, Response, Column-Value) :-
    validator(Column, Header, _),
    (   memberchk(Header-Given, Response.headers),
        is_printable_ascii(Given),
        \+ from_the_future(Response)
    ->  Value = Given
    ;   Value = null
    ).
success_update(Record, Response, moved-Moved) :-
    permanent_target(Response.redirects, Record.moved, Target),
    url_without_userinfo(Target, Address),
    ( Address == Record.url -> Moved = null ; Moved = Address ).

is_printable_ascii(Value) :-
    atom_codes(Value, [First|Rest]),
    forall(member(Code, [First|Rest]), between(0x20, 0x7E, Code)).

% Whatever changed would still be older, so the server would never say so.
from_the_future(Response) :-
    memberchk(last_modified-Text, Response.headers),
    http_date(Text, Time),
    whole_time(Now),
    Time > Now + 60.

permanent_target([Status-Next|Redirects], _, Target) :-
    permanent(Status),
    !,
    permanent_target(Redirects, Next, Target).
permanent_target(_, Target, Target).

permanent(301).
permanent(308).

%!  max_age(+Response:dict, -Seconds:term) is det.
%
%   Seconds is how much longer Cache-Control calls Response fresh, or `null`.

max_age(Response, Seconds) :-
    findall(Directive, cache_directive(Response, Directive), Directives),
    (   \+ memberchk(["no-cache"], Directives),
        \+ memberchk(["no-store"], Directives),
        memberchk(["max-age", Text], Directives),
        seconds(Text, Lifetime)
    ->  (   memberchk(age-Given, Response.headers), seconds(Given, Age)
        ->  Seconds is max(0, Lifetime - Age)
        ;   Seconds = Lifetime
        )
    ;   Seconds = null
    ).

cache_directive(Response, Directive) :-
    member(cache_control-Value, Response.headers),
    string_lower(Value, Lower),
    split_string(Lower, ",", " \t", Parts),
    member(Part, Parts),
    split_string(Part, "=", " \"", Directive).

% As RFC 9111 has it, any more than 2^31 is that.
seconds(Text, Seconds) :-
    atom_codes(Text, Codes),
    phrase(digits([First|Rest]), Codes),
    number_codes(Number, [First|Rest]),
    Seconds is min(Number, 1<<31).

%!  failure_update(+Response:dict, -Update:pair) is nondet.
%
%   What to remember of a Response that held no feed.

failure_update(Response, gone-Now) :-
    Response.status == 410,
    forall(member(Status-_, Response.redirects), permanent(Status)),
    whole_time(Now).
failure_update(Response, retry-Until) :-
    retry_after(Response.status, Response.headers, Seconds),
    Seconds > 0,
    get_time(Now),
    Until is ceiling(Now + Seconds).
