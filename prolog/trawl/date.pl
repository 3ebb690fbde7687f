:- module(trawl_date,
          [ feed_date/2                 % +Text, -Seconds
          ]).
:- use_module(date/calendar, [unix_time/4]).
:- use_module(date/loose, [loose_date/2]).
:- use_module(date/names, [english_month//1, zone/2]).
:- set_prolog_flag(optimise, true).

/** <module> Dates in feeds

Nearly every feed writes its dates as RFC 3339 or RFC 822 asks, and those
two are read here, straight from the characters. Whatever else people write
goes to the more patient grammar of date/loose.pl.
*/

%!  feed_date(+Text:text, -Seconds:integer) is semidet.
%
%   Seconds is the Unix time that Text names. No zone means UTC, no time
%   means midnight, and a month or a year means its start. Fails if Text names
%   no day that exists, or could name two, as `03/04/2024` does.

feed_date(Text, Seconds) :-
    string_codes(Text, Codes),
    (   standard(Date, Time, Offset, Codes, [])
    ->  unix_time(Date, Time, Offset, Seconds)
    ;   loose_date(Codes, Loose)
    ->  Seconds = Loose
    ;   time_element(Text, Exact),
        feed_date(Exact, Seconds)
    ).

% Drupal puts <time datetime="...">the date in words</time> in a pubDate.
time_element(Text, Exact) :-
    split_string(Text, "\"", " \n", ["<time datetime=", Exact|_]).

% 2024-03-05T21:15:00.250+01:00
standard(date(Year, Month, Day), Time, Offset) -->
    year(Year), "-", two(Month), "-", two(Day),
    "T", time(Time), fraction, offset(Offset).
% Tue, 05 Mar 2024 21:15:00 +0100
standard(date(Year, Month, Day), Time, Offset) -->
    [_, _, _], ", ", day(Day), " ", english_month(Month), " ", year(Year),
    " ", time(Time), " ", offset(Offset).

year(Year) --> two(Century), two(Rest), { Year is Century*100 + Rest }.

day(Day) --> two(Day).
day(Day) --> digit(Day).

time(time(Hour, Minute, Second)) -->
    two(Hour), ":", two(Minute), ":", two(Second).

fraction --> ( "." | "," ), !, digits.
fraction --> [].

offset(0) --> "Z".
offset(Minutes) --> "+", span(Minutes).
offset(Minutes) --> "-", span(West), { Minutes is -West }.
offset(0) --> "GMT".
offset(Minutes) -->
    [A, B, C],
    { atom_codes(Upper, [A, B, C]),
      downcase_atom(Upper, Name),
      zone(Name, Minutes)
    }.

span(Minutes) -->
    two(H), ( ":" -> [] ; [] ), two(M),
    { M < 60, Minutes is H*60 + M }.

digits --> digit(_), ( digits -> [] ; [] ).

digit(Value) --> [A], { A >= 0'0, A =< 0'9, Value is A - 0'0 }.

two(Value) -->
    [A, B],
    { A >= 0'0, A =< 0'9, B >= 0'0, B =< 0'9,
      Value is (A - 0'0)*10 + B - 0'0
    }.
