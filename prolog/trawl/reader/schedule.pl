:- module(trawl_reader_schedule,
          [ is_due/3,                   % +Store, +Record, +Options
            feed_ttl/2                  % +Feed, -Seconds
          ]).
:- use_module(library(dcg/basics), [digits//1]).
:- use_module(library(error), [must_be/2]).
:- use_module('../feed/extensions', [extension_text/3]).
:- use_module('../messages', [naming_source/2]).
:- use_module('../rules/call', [rule_call/2, given_rule/3]).
:- use_module(record, [record_feed/3]).

/** <module> When an update asks for a feed again
*/

%!  is_due(+Store:term, +Record:dict, +Options:list) is semidet.
%
%   A little early counts as due, or else an hourly feed would miss every
%   other run of an hourly job.

is_due(_, Record, _) :-
    ( Record.archived == 0 ; Record.failures > 0 ),
    !.
is_due(Store, Record, Options) :-
    once(interval(Store, Record, Seconds, Options)),
    get_time(Now),
    Age is Now - Record.succeeded,
    \+ ( Age >= 0, Age < max(Seconds*0.95, Seconds - 300) ).

interval(Store, Record, Seconds, Options) :-
    given_rule(Options, interval(_, _), Module),
    record_feed(Store, Record, Feed),
    naming_source(Record.url, ruled_interval(Module, Feed, Seconds)).
interval(_, Record, Seconds, _) :-
    ( Said = Record.ttl ; Said = Record.max_age ),
    Said \== null,
    Seconds is min(Said, 86_400).
interval(_, _, 0, _).

ruled_interval(Module, Feed, Seconds) :-
    rule_call(Module, interval(Feed, Value)),
    catch(( Seconds is Value, must_be(between(0.0, inf), Seconds) ),
          error(Formal, _),
          throw(error(rule_error(interval/2, error(Formal, _)), _))).

%!  feed_ttl(+Feed:dict, -Seconds:term) is det.
%
%   Seconds is how long Feed says that it stays the same, or `null`.

feed_ttl(Feed, Seconds) :-
    (   said_ttl(Feed, Said)
    ->  Seconds is min(Said, 31_536_000)
    ;   Seconds = null
    ).

said_ttl(Feed, Seconds) :-
    count(Feed, rss:ttl, Minutes),
    Seconds is Minutes*60.
said_ttl(Feed, Seconds) :-
    extension_text(Feed, sy:updatePeriod, Text),
    downcase_atom(Text, Period),
    period(Period, Length),
    ( count(Feed, sy:updateFrequency, Times) -> true ; Times = 1 ),
    Seconds is Length // Times.

count(Feed, Element, Count) :-
    extension_text(Feed, Element, Text),
    string_codes(Text, Codes),
    phrase(digits(Codes), Codes),
    number_codes(Count, Codes),
    Count > 0.

period(hourly,  3_600).
period(daily,   86_400).
period(weekly,  604_800).
period(monthly, 2_592_000).
period(yearly,  31_536_000).
