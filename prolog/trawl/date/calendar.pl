:- module(trawl_date_calendar,
          [ unix_time/4,                % +Date, +Time, +Offset, -Seconds
            falls_on/2,                 % +Date, ?Weekday
            american_summer/2           % +Date, +Time
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The Gregorian calendar

Unlike date_time_stamp/2, this refuses a day or a time that does not exist.
*/

%!  unix_time(+Date:compound, +Time:compound, +Offset:integer,
%!            -Seconds:integer) is semidet.
%
%   Seconds is the moment when clocks that are Offset minutes ahead of UTC
%   show time(Hour, Minute, Second) on date(Year, Month, Day).

unix_time(Date, time(Hour, Minute, Second), Offset, Seconds) :-
    day_number(Date, Days),
    Minute < 60,
    Second =< 60,
    Clock is (Hour*60 + Minute)*60 + Second,
    Clock =< 86_400,
    abs(Offset) =< 14*60,
    Seconds is Days*86_400 + Clock - Offset*60.

%!  falls_on(+Date:compound, ?Weekday:between(1,7)) is semidet.
%
%   Weekday counts from Monday.

falls_on(Date, Weekday) :-
    day_number(Date, Days),
    Weekday is (Days + 3) mod 7 + 1.

%!  american_summer(+Date:compound, +Time:compound) is semidet.
%
%   Clocks in the United States that show this are on daylight time.

american_summer(date(Year, Month, Day), time(Hour, _, _)) :-
    once(( summer(Since, Start, End), Year >= Since )),
    changeover(Year, Start, First),
    changeover(Year, End, Last),
    at(Month, Day, Hour) @>= First,
    at(Month, Day, Hour) @< Last.

%   summer(Since, Start, End): each is the first Sunday from that Month-Day.

summer(2007, 3-8,  11-1).
summer(1987, 4-1,  10-25).
summer(1967, 4-24, 10-25).

changeover(Year, Month-Earliest, at(Month, Sunday, 2)) :-
    falls_on(date(Year, Month, Earliest), Weekday),
    Sunday is Earliest + 7 - Weekday.

%   Days since 1970. Programs that have no date to give write year 0 or 1.

day_number(date(Year, Month, Day), Days) :-
    Year >= 1000,
    Day >= 1,
    month(Month, Length, FromMarch),
    (   Day =< Length
    ->  true
    ;   Day =:= 29,
        leap_year(Year)
    ),
    (   Month > 2
    ->  Y = Year
    ;   Y is Year - 1
    ),
    Days is Y*365 + Y//4 - Y//100 + Y//400 + FromMarch + Day - 719_469.

leap_year(Year) :-
    Year mod 4 =:= 0,
    (   Year mod 100 =:= 0
    ->  Year mod 400 =:= 0
    ;   true
    ).

%   month(?Month, ?Length, ?FromMarch)
%
%   Counting days from March puts the leap day last.

month( 3, 31,   0).
month( 4, 30,  31).
month( 5, 31,  61).
month( 6, 30,  92).
month( 7, 31, 122).
month( 8, 31, 153).
month( 9, 30, 184).
month(10, 31, 214).
month(11, 30, 245).
month(12, 31, 275).
month( 1, 31, 306).
month( 2, 28, 337).
