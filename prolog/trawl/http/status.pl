:- module(trawl_http_status,
          [ status_error/3,             % +URL, +Status, -Error
            redirect_target/4,          % +Status, +Headers, +URL, -Target
            retry_after/2               % +Headers, -Seconds
          ]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [nth1/3]).
:- use_module('../url', [url_resolve/3]).
:- use_module('../secrets', [url_without_secret/2]).
:- use_module(messages, []).

/** <module> What a status means
*/

%!  status_error(+URL:text, +Status:integer, -Error:term) is semidet.
%
%   Error is what url_open/3 throws for Status, in the shape that
%   http_open/3 gives it. Fails for a success.

status_error(URL, Status, error(Formal, Context)) :-
    \+ between(200, 299, Status),
    url_without_secret(URL, Name),
    (   memberchk(Status, [401, 403, 405, 407])
    ->  Formal = permission_error(url, Name)
    ;   Formal = existence_error(url, Name)
    ),
    status_phrase(Status, Phrase),
    Context = context(url_open/3, status(Status, Phrase)).

%   The standard's names: HTTP/2 sends none, and a server's may say anything.

status_phrase(Status, Phrase) :-
    ( named(Status, Known) -> Phrase = Known ; Phrase = '' ).

named(300, 'Multiple Choices').
named(301, 'Moved Permanently').
named(302, 'Found').
named(303, 'See Other').
named(304, 'Not Modified').
named(307, 'Temporary Redirect').
named(308, 'Permanent Redirect').
named(400, 'Bad Request').
named(401, 'Unauthorized').
named(402, 'Payment Required').
named(403, 'Forbidden').
named(404, 'Not Found').
named(405, 'Method Not Allowed').
named(406, 'Not Acceptable').
named(407, 'Proxy Authentication Required').
named(408, 'Request Timeout').
named(409, 'Conflict').
named(410, 'Gone').
named(412, 'Precondition Failed').
named(413, 'Content Too Large').
named(414, 'URI Too Long').
named(415, 'Unsupported Media Type').
named(416, 'Range Not Satisfiable').
named(422, 'Unprocessable Content').
named(429, 'Too Many Requests').
named(451, 'Unavailable For Legal Reasons').
named(500, 'Internal Server Error').
named(501, 'Not Implemented').
named(502, 'Bad Gateway').
named(503, 'Service Unavailable').
named(504, 'Gateway Timeout').

%!  redirect_target(+Status:integer, +Headers:list(pair), +URL:atom,
%!                  -Target:atom) is semidet.
%
%   The reply for URL redirects to Target, which may have any scheme. Where
%   its Location is no URL at all, Target is that text.

redirect_target(Status, Headers, URL, Target) :-
    redirects(Status),
    memberchk(location-Location, Headers),
    Location \== '',
    (   url_resolve(Location, URL, Resolved)
    ->  Target = Resolved
    ;   Target = Location
    ).

redirects(301).
redirects(302).
redirects(303).
redirects(307).
redirects(308).

%!  retry_after(+Headers:list(pair), -Seconds:nonneg) is semidet.
%
%   The server asks for no request within Seconds. A date is measured from
%   the server's own Date, since its clock may be wrong.

retry_after(Headers, Seconds) :-
    memberchk(retry_after-Value, Headers),
    (   natural(Value, Delay)
    ->  Seconds = Delay
    ;   http_time(Value, Time),
        server_time(Headers, Now),
        Seconds is max(0, ceiling(Time - Now))
    ).

server_time(Headers, Now) :-
    memberchk(date-Date, Headers),
    http_time(Date, Now),
    !.
server_time(_, Now) :-
    get_time(Now).

http_time(Text, Time) :-
    split_string(Text, " ,-:", "", Parts),
    exclude(==(""), Parts, [_Weekday|Words]),
    once(date_words(Words, MonthName, Digits)),
    once(nth1(Month, [ "Jan", "Feb", "Mar", "Apr", "May", "Jun",
                       "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"
                     ], MonthName)),
    maplist(date_number, Digits, [Written, Day, H, M, S]),
    full_year(Written, Year),
    date_time_stamp(date(Year, Month, Day, H, M, S, 0, -, -), Time).

% The two forms that end in a zone, and that of asctime(3).
date_words([Day, Month, Year, H, M, S, _Zone], Month, [Year, Day, H, M, S]).
date_words([Month, Day, H, M, S, Year], Month, [Year, Day, H, M, S]).

date_number(Text, Number) :-
    natural(Text, Number),
    Number < 10_000.

full_year(Year, Full) :- Year < 70, !, Full is 2000 + Year.
full_year(Year, Full) :- Year < 100, !, Full is 1900 + Year.
full_year(Year, Year).

% At most a few thousand years, so that sums and times made of it stay sane.
natural(Text, Number) :-
    split_string(Text, "", "0123456789", [""]),
    atom_number(Text, Written),
    Number is min(Written, 99_999_999_999).
