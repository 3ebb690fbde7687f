:- module(trawl_cli_since,
          [ past_time/2                 % +Text, -Time
          ]).
:- use_module(library(dcg/basics), [digits//1, whites//0]).
:- use_module(library(lists), [member/2]).
:- use_module('../date', [feed_date/2]).

/** <module> A moment in the past, as people name it
*/

%!  past_time(+Text:text, -Time:number) is semidet.
%
%   Text is an age (`36h`, `2 weeks ago`), `today`, `yesterday`, or a date as
%   in a feed.

past_time(Text, Time) :-
    downcase_atom(Text, Lower),
    atom_codes(Lower, Codes),
    get_time(Now),
    (   phrase(moment(Now, Moment), Codes)
    ->  Time = Moment
    ;   feed_date(Text, Time)
    ).

moment(Now, Time) --> "today", { midnight(Now, 0, Time) }.
moment(Now, Time) --> "yesterday", { midnight(Now, 1, Time) }.
moment(Now, Time) -->
    digits([D|Ds]), whites, unit(Seconds), ( " ago" ; [] ),
    { number_codes(Count, [D|Ds]),
      Time is Now - Count*Seconds
    }.

unit(Seconds) -->
    { unit(Names, Seconds), member(Name, Names), atom_codes(Name, Codes) },
    Codes,
    ( "s" ; [] ).

unit([s, sec, second], 1).
unit([m, min, minute], 60).
unit([h, hr, hour],    3_600).
unit([d, day],         86_400).
unit([w, week],        604_800).
unit([month],          2_592_000).
unit([y, year],        31_536_000).

midnight(Now, DaysAgo, Time) :-
    stamp_date_time(Now, date(Year, Month, Today, _, _, _, _, _, _), local),
    Day is Today - DaysAgo,
    date_time_stamp(date(Year, Month, Day, 0, 0, 0, _, _, _), Time).
