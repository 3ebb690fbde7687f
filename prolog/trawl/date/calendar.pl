:- module(trawl_date_calendar,
          [ unix_time/4,                % +Date, +Time, +Offset, -Seconds
            falls_on/2,                 % +Date, ?Weekday
            american_summer/2           % +Date, +Time
          ]).
:- use_module('../foreign', []).

/** <module> The Gregorian calendar

Unlike date_time_stamp/2, this refuses a day or a time that does not exist.
*/

%!  unix_time(+Date:compound, +Time:compound, +Offset:integer,
%!            -Seconds:integer) is semidet.
%
%   Seconds is the moment when clocks that are Offset minutes ahead of UTC
%   show time(Hour, Minute, Second) on date(Year, Month, Day).

unix_time(date(Year, Month, Day), time(Hour, Minute, Second), Offset,
          Seconds) :-
    unix_time_(Year, Month, Day, Hour, Minute, Second, Offset, Seconds).

%!  falls_on(+Date:compound, ?Weekday:between(1,7)) is semidet.
%
%   Weekday counts from Monday.

falls_on(Date, Weekday) :-
    unix_time(Date, time(0, 0, 0), 0, Seconds),
    Weekday is (Seconds // 86_400 + 3) mod 7 + 1.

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
