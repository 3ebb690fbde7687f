:- module(trawl_date,
          [ feed_date/2                 % +Text, -Seconds
          ]).
:- use_module(date/loose, [loose_date/2]).
:- use_module(date/names, [zone/2]).
:- use_module(foreign, []).
:- set_prolog_flag(optimise, true).

/** <module> Dates in feeds

Nearly every feed writes its dates as RFC 3339 or RFC 822 asks, and those
two are taken apart by C. Whatever else people write goes to the slower and
more generous grammar of date/loose.pl.
*/

%!  feed_date(+Text:text, -Seconds:integer) is semidet.
%
%   Seconds is the Unix time that Text names. No zone means UTC, no time
%   means midnight, and a month or a year means its start. Fails if Text names
%   no day that exists, or could name two, as `03/04/2024` does.

feed_date(Text, Seconds) :-
    (   standard_date_(Text, Clock, Zone),
        ( integer(Zone) -> Offset = Zone ; zone(Zone, Offset) )
    ->  integer(Clock),
        Seconds is Clock - Offset*60
    ;   string_codes(Text, Codes),
        loose_date(Codes, Loose)
    ->  Seconds = Loose
    ;   time_element(Text, Exact),
        feed_date(Exact, Seconds)
    ).

% Drupal puts <time datetime="...">the date in words</time> in a pubDate.
time_element(Text, Exact) :-
    split_string(Text, "\"", " \n", ["<time datetime=", Exact|_]).
