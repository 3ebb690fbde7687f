:- encoding(utf8).
:- module(trawl_date_loose,
          [ loose_date/2                % +Codes, -Seconds
          ]).
:- use_module(calendar, [unix_time/4, falls_on/2, american_summer/2]).
:- use_module(names,
              [ month_name/2, weekday_name/2, zone/2, american_zone/4,
                connective/1, date_suffix/1, time_suffix/1
              ]).
:- use_module(tokens, [tokens//1]).
:- set_prolog_flag(optimise, true).

/** <module> Dates as people write them

The grammar is generous, and finds every way to read a text. The text is a
date if all of them come to the same moment.
*/

%!  loose_date(+Codes:codes, -Seconds:integer) is semidet.

loose_date(Codes, Seconds) :-
    length(Codes, Length),
    Length =< 128,
    phrase(tokens(Tokens), Codes),
    findall(Moment, phrase(moment(Moment), Tokens), Moments),
    sort(Moments, [Seconds]).

moment(Seconds) -->
    lead_in(Weekday),
    date_and_time(Weekday, Date, Time, Zone),
    optional('.'),
    { zone_offset(Zone, Date, Time, Offset),
      unix_time(Date, Time, Offset, Seconds)
    }.
moment(Seconds) -->
    period(Date),
    { unix_time(Date, time(0, 0, 0), 0, Seconds) }.
moment(Seconds) -->                     % 1709673300
    [n(Seconds, 10)].
moment(Seconds) -->                     % 1709673300000
    [n(Milliseconds, 13)],
    { Seconds is Milliseconds // 1000 }.

%   "Tuesday", "segunda-feira", "Posted on". Only English tells the day.

lead_in(Weekday) --> weekday(Weekday), !, gap.
lead_in(Weekday) --> ( [w(_)] | [-] | ['.'] | [:] ), lead_in(Weekday).
lead_in(_) --> [].

weekday(Weekday) --> [w(Word)], { weekday_name(Word, Weekday) }.

date_and_time(Weekday, Date, Time, Zone) -->
    date(Weekday, Date), gap, time_of_day(Time), zone(Zone).
date_and_time(Weekday, Date, time(0, 0, 0), Zone) -->
    date(Weekday, Date), date_suffixes, zone_of_day(Zone).
date_and_time(Weekday, Date, Time, Zone) -->    % 21:15 CET, 5 March 2024
    time(Time), zone(Zone), \+ [w(at)], gap, ( weekday(Weekday) | [] ),
    date(Weekday, Date).
date_and_time(_, date(Year, Month, Day), Time, Zone) -->
    month(Month), day(Day),                     % Mar 5 21:15:00 CET 2024
    time(Time), zone(Zone), full_year(Year).
date_and_time(_, date(Year, Month, Day), Time, Zone) -->
    [n(Digits, 14)],                            % 20240305211500
    { divmod(Digits, 1_000_000, YMD, HMS),
      pairs(YMD, Year, Month, Day),
      packed_time(HMS, Time)
    },
    zone(Zone).


                 /*******************************
                 *             DAYS             *
                 *******************************/

date(_, date(Year, Month, Day)) -->             % 5th of March 2024
    day(Day), gap, month(Month), gap, year(Year).
date(_, date(Year, Month, Day)) -->             % March 5, 2024
    month(Month), gap, day(Day), gap, year(Year).
date(_, date(Year, Month, Day)) -->             % 2024-03-05, 2024年3月5日
    full_year(Year), gap, ( month(Month) ; small(Month) ), gap, day(Day).
date(_, date(Year, Month, Day)) -->             % 20240305
    [n(Digits, 8)],
    { pairs(Digits, Year, Month, Day) }.
date(_, date(Year, Month, Day)) -->             % 5.3.2024
    small(Day), ['.'], small(Month), ['.'], full_year(Year).
date(Weekday, Date) -->                         % 13/03/2024, Tue 03/05/2024
    small(A), divider(Mark), small(B), divider(Mark), full_year(Year),
    { ( Date = date(Year, A, B) ; Date = date(Year, B, A) ),
      ( A =< 12, B =< 12, A =\= B -> falls_on(Date, Weekday) ; true )
    }.

%   A month or a year stands for its first day. Other numbers of four digits
%   are more likely not to be years.

period(date(Year, Month, 1)) -->
    (   full_year(Year), { Month = 1 }          % 2021
    |   full_year(Year), ( [-] | [/] ), small(Month)
    |   full_year(Year), gap, month(Month)      % 2021年6月
    |   month(Month), gap, full_year(Year)      % June 2021
    ),
    { between(1800, 2199, Year) }.

divider(/) --> [/].
divider(-) --> [-].
divider(space) --> [].

day(Day) --> small(Day).

month(Month) --> [w(Word)], { month_name(Word, Month) }.
month(Month) --> small(Month), ( [w('月')] ; [w('월')] ).

year(Year) --> full_year(Year).
year(Year) -->                                  % as RFC 5322 has it
    [n(YY, 2)],
    { YY < 50 -> Year is 2000 + YY ; Year is 1900 + YY }.

full_year(Year) --> [n(Year, 4)].


                 /*******************************
                 *             TIMES            *
                 *******************************/

time_of_day(Time) --> time(Time).
time_of_day(Time) --> [w(t)], ( time(Time) ; packed(Time) ).

time(time(Hour, Minute, Second)) -->
    small(Shown), past_hour(Minute, Second), time_suffixes, half(Shown, Hour).
time(time(Hour, 0, 0)) -->                      % 9 PM
    small(Shown), meridiem(Shown, Hour).

past_hour(Minute, Second) --> time_mark, small(Minute), seconds(Second).

seconds(Second) --> time_mark, small(Second), fraction.
seconds(0) --> [].

time_mark --> [:] | ['.'] | [w(h)] | [w('時')] | [w('时')] | [w('分')].

fraction --> ( ['.'] | [:] ), [n(_, _)].
fraction --> [].

packed(Time) --> [n(HMS, 6)], fraction, { packed_time(HMS, Time) }.
packed(Time) --> [n(HM, 4)], { HMS is HM*100, packed_time(HMS, Time) }.

packed_time(HMS, time(Hour, Minute, Second)) :-
    pairs(HMS, Hour, Minute, Second).

half(Shown, Hour) --> meridiem(Shown, Hour).
half(Hour, Hour) --> [].

meridiem(Shown, Hour) --> am, { Shown =< 12, Hour is Shown mod 12 }.
meridiem(Shown, Hour) --> pm, { Shown < 24, Hour is Shown mod 12 + 12 }.

am --> [w(am)] | [w(a), '.', w(m)], optional('.').
pm --> [w(pm)] | [w(p), '.', w(m)], optional('.').


                 /*******************************
                 *             ZONES            *
                 *******************************/

%   A zone is an offset in minutes, or seasonal(Winter) for one that keeps
%   America's summer time. Beside a number, a name adds nothing, and need not
%   be known.

zone(0) --> [].
zone(Zone) --> named_zone(Zone), remark.
zone(Offset) --> zone_word, offset(Offset), zone_word, remark.
zone(0) --> [n(0, 4)] | [n(0, 2), :, n(0, 2)].  % +0000, less its sign
zone(Zone) --> ['('], zone(Zone), [')'].

% With no time before it, -05 could as well be an hour, and "- 13:15 PST" is.
zone_of_day(0) --> [].
zone_of_day(Zone) --> optional(w(t)), named_zone(Zone).
zone_of_day(Offset) --> \+ ( [-], small(_), \+ [:] ), offset(Offset).

named_zone(Offset) -->
    ( [] | [w(etc), /] ), [w(Name)], { zone(Name, Offset) }.
named_zone(seasonal(Winter)) -->                % ET, Eastern Time
    ( [w(Name)] | [w(Region)], optional(w(time)) ),
    { american_zone(Name, Region, Winter, _) }.
named_zone(Offset) -->
    [w(Region), w(Season), w(time)],
    { american_zone(_, Region, Winter, Summer),
      memberchk(Season-Offset, [standard-Winter, daylight-Summer])
    }.

zone_offset(Zone, Date, Time, Offset) :-
    (   Zone = seasonal(Winter)
    ->  (   american_summer(Date, Time)
        ->  Offset is Winter + 60
        ;   Offset = Winter
        )
    ;   Offset = Zone
    ).

zone_word --> [].
zone_word --> [w(Word)], { Word \== am, Word \== pm }.

offset(Minutes) --> [+], span(Minutes).
offset(Minutes) --> [-], span(West), { Minutes is -West }.

span(Minutes) --> hours_minutes(H, M), { M < 60, Minutes is H*60 + M }.

hours_minutes(H, 0) --> small(H).
hours_minutes(H, M) --> small(H), [:, n(M, 2)].
hours_minutes(H, M) -->
    [n(HM, Width)],
    { between(3, 4, Width), divmod(HM, 100, H, M) }.

remark --> [].
remark --> ['('], anything, [')'].              % (Central European Time)
remark --> ['['], anything, [']'].              % [Europe/Paris]


                 /*******************************
                 *          SMALL PARTS         *
                 *******************************/

small(Number) --> [n(Number, Width)], { Width =< 2 }.

%   What stands between the parts: marks, and words such as "of" and "um".

gap --> [Token], { separator(Token) }, gap.
gap --> [].

separator(-).
separator(/).
separator('.').
separator('|').
separator(@).
separator(w(Word)) :- connective(Word).
separator(w(Word)) :- date_suffix(Word).

% A word at the end may be a zone, such as AT, so few are passed over there.
date_suffixes --> ( ['.'] | [w(Word)], { date_suffix(Word) } ), date_suffixes.
date_suffixes --> [].

time_suffixes --> [w(Word)], { time_suffix(Word) }, time_suffixes.
time_suffixes --> [].

optional(Token) --> [Token] | [].

anything --> [] | [_], anything.

pairs(Digits, High, Middle, Low) :-
    divmod(Digits, 100, Rest, Low),
    divmod(Rest, 100, High, Middle).
