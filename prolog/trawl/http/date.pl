:- module(trawl_http_date,
          [ http_date/2                 % +Text, -Time
          ]).
:- use_module('../foreign', []).

/** <module> The dates in headers
*/

%!  http_date(+Text:text, -Time:integer) is semidet.
%
%   Text is a date in one of the three forms of RFC 9110.

http_date(Text, Time) :-
    http_date_(Text, Time).
