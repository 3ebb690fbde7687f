:- module(trawl_http_status,
          [ redirect_location/3,        % +Status, +Headers, -Location
            status_error/3              % +URL, +Status, -Error
          ]).
:- use_module('../secrets', [url_without_secret/2]).
:- use_module(messages, []).

/** <module> What a status means
*/

%!  redirect_location(+Status:integer, +Headers:list(pair),
%!                    -Location:atom) is semidet.

redirect_location(Status, Headers, Location) :-
    redirect_status(Status),
    memberchk(location-Location, Headers),
    Location \== ''.

redirect_status(301).
redirect_status(302).
redirect_status(303).
redirect_status(307).
redirect_status(308).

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
    ( named(Status, Known) -> Phrase = Known ; Phrase = '' ),
    Context = context(url_open/3, status(Status, Phrase)).

%   The standard's names: HTTP/2 sends none, and a server's may say anything.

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
