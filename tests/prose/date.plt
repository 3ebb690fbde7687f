:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(random)).
:- use_module(library(trawl/date)).

iso(Text, ISO) :-
    feed_date(Text, Seconds),
    must_be(integer, Seconds),
    stamp_date_time(Seconds, Date, 'UTC'),
    format_time(string(ISO), '%F %T', Date).

% Ways to write a quarter past nine in the evening of 5 March 2024, UTC.
evening("Tue, 05 Mar 2024 21:15:00 GMT").
evening("<time datetime=\"2024-03-05T21:15:00Z\" class=\"d\">Tue</time>\n").
evening("Tue, 5 Mar 2024 16:15:00 -0500").
evening("Tue,  5 Mar 2024 13:15:00 PST ").
evening("Wed, 06 Mar 2024 02:45:00 +05:30").
evening("Wed, 06 Mar 2024 08:15:00 AEDT").
evening("Fri, 05 Mar 2024 21:15:00 Z").
evening("Tue, Mar 5 2024 09:15:00 PM").
evening("5 Mar 24 16:15 EST").
evening("Tue, 05 Mar 2024 23:15:00 GMT+2").
evening("Tue, 05 Mar 2024 21:15:00 +0000 (UTC)").
evening("Tue, 05 Mar 2024 21:15:00 0000").
evening("Wed, 06 Mar 2024 02:45:00 +0530 IST").
evening("Wed, 06 Mar 2024 02:45:00 +530").
evening("Tue,05 MAR 2024 21:15:00GMT").
evening("Tues, 05 March 2024 22:15 (CET)").
evening("Tuesday, 05-Mar-24 21:15:00 GMT").
evening("Tue Mar  5 21:15:00 2024").
evening("Tue Mar 05 22:15:00 +0100 2024").
evening("Tue Mar 05 2024 22:15:00 GMT+0100 (Central European Standard Time)").
evening("March 5th, 2024 at 4:15 p.m. EST").
evening("Posted on the 5th of March 2024 - 9:15pm").
evening("Mar 5, 2024, 9:15\u202FPM").
evening("Tue, 05 Mar 2024 21:15:00 PM").
evening("10:15 PM CET on 5 March 2024").
evening("21:15, Tuesday 5 March 2024").
evening("Tue, 03/05/2024 - 21:15").
evening("Tue, 05/03/2024 - 21:15").
evening("2024-03-05T21:15:00Z").
evening("2024-03-05T22:15:00.999999+01:00").
evening("2024-03-05T22:15:00+0100").
evening("2024-03-05T22:15+01").
evening("2024-03-05T21:15:00,123Z").
evening("Tue, 05 03 2024 21:15:00 00:00").
evening("Tue, 05 Mar 2024 21:15:00 Etc/GMT").
evening("Tue, 05 Mar 2024 16:15:00 Eastern Standard Time").
evening("2024-03-05t21:15:00z").
evening("2024-03-05T21:15:00").
evening("2024-03-05T16:15:00\u221205:00").
evening("2024-03-05T22:15:00+01:00[Europe/Paris]").
evening("2024-03-05 21:15:00").
evening("\n  2024-03-05 22:15:00.123 +0100 CET\n").
evening("2024/3/5 21:15").
evening("20240305T211500Z").
evening("20240305211500").
evening("1709673300").
evening("1709673300000").
evening("05.03.2024 22.15 Uhr MEZ").
evening("Di, 05 Mär 2024 22:15:00 +0100").
evening("Dienstag, 5. März 2024 um 21:15").
evening("mar., 05 mars 2024 22:15:00 +0100").
evening("mardi 5 mars 2024 à 21h15").
evening("Mar, 05 Mar 2024 22:15:00 +0100").
evening("terça-feira, 5 de março de 2024 às 18:15 BRT").
evening("di, 05 mrt 2024 22:15:00 +0100").
evening("wtorek, 5 marca 2024 r. 21:15").
evening("5. maaliskuuta 2024 klo 21.15").
evening("2024. március 5. 21:15").
evening("Ср, 06 Мар 2024 00:15:00 +0300").
evening("Τρι, 05 Μαρ 2024 23:15:00 +0200").
evening("5 Μάρ 2024 21:15 GMT").
evening("Tuesday, March 5, 2024 - 13:15 PST").
evening("5 Mar 2024 16:15 ET").
evening("March 5, 2024 1:15 PM Pacific Time").
evening("2024年3月6日 6時15分 JST").
evening("水, 06 3月 2024 06:15:00 +0900").

reads("2024-03-05",                      "2024-03-05 00:00:00").
reads("2024-03-05+01:00",                "2024-03-04 23:00:00").
reads("2021-06",                         "2021-06-01 00:00:00").
reads("2021",                            "2021-01-01 00:00:00").
reads("June 2021",                       "2021-06-01 00:00:00").
reads("5 марта 2024 г.",                 "2024-03-05 00:00:00").
reads("5 Mar 2024 EST",                  "2024-03-05 05:00:00").
reads("10 Mar 2024 01:59 CT",            "2024-03-10 07:59:00").
reads("10 Mar 2024 03:00 CT",            "2024-03-10 08:00:00").
reads("3 Nov 2024 02:00 MT",             "2024-11-03 09:00:00").
reads("20 Mar 2005 12:00 PT",            "2005-03-20 20:00:00").
reads("5 March 2024",                    "2024-03-05 00:00:00").
reads("5 Mar 2024 - 10:15",              "2024-03-05 10:15:00").
reads("13/04/2024",                      "2024-04-13 00:00:00").
reads("4/13/2024 12:05 AM",              "2024-04-13 00:05:00").
reads("04/04/2024 12:05 PM",             "2024-04-04 12:05:00").
reads("1 Jan 99 9 pm",                   "1999-01-01 21:00:00").
reads("29 Feb 2000",                     "2000-02-29 00:00:00").
reads("2024-03-05T24:00:00Z",            "2024-03-06 00:00:00").
reads("2016-12-31T23:59:60Z",            "2017-01-01 00:00:00").
reads("1969-07-20T20:17:40Z",            "1969-07-20 20:17:40").
reads("Seg, 24 Set 2018 19:42:40 -0300", "2018-09-24 22:42:40").
reads("mar, 05 nov 2024 10:00:00 +0000", "2024-11-05 10:00:00").
reads("1er juil. 2024",                  "2024-07-01 00:00:00").
reads("5 Červen 2024",                   "2024-06-05 00:00:00").
reads("5 marraskuuta 2024",              "2024-11-05 00:00:00").

no_date("").
no_date("soon").
no_date("31 Feb 2024").
no_date("29 Feb 1900").
no_date("2023-02-29T00:00:00Z").
no_date("2024-13-01T00:00:00Z").
no_date("2024-03-05T25:00:00Z").
no_date("2024-03-05T21:60:00Z").
no_date("2024-03-05T21:15:00+99:00").
no_date("03/04/2024").
no_date("03-04-2024 10:00").
no_date("03 04 2024").
no_date("03/04/05").
no_date("05/20 7:03 am").
no_date("3600").
no_date("2024-13").
no_date("4 Mar 2021 09:00 AT").
no_date("4 Mar 2021 09:00 A").
no_date("4 Mar 2021 AT").
no_date("09:00 AT 4 Mar 2021").
no_date("2021-03-04-05").
no_date("5 jui 2024").
no_date("Mar 5 21:15").
no_date("5 Mar 2024 15:00 AM").
no_date("Tue, 05 Mar 2024 21:15:00 IST").
no_date("Tue, 05 Mar 2024 21:15:00 XYZ").
no_date("0000-00-00 00:00:00").
no_date("Mon, 01 Jan 0001 00:00:00 +0000").
no_date("Wed, 30 Nov -0001 00:00:00 +0000").
no_date("5 Mar 2024 to 7 Mar 2024").

:- begin_tests(feed_date).

test(evening, [forall(evening(Text)), ISO == "2024-03-05 21:15:00"]) :-
    iso(Text, ISO).
test(reads, [forall(reads(Text, Expected)), ISO == Expected]) :-
    iso(Text, ISO).
test(no_date, [forall(no_date(Text)), fail]) :-
    feed_date(Text, _).
test(takes_an_atom, Seconds == 86400) :-
    feed_date('1970-01-02T00:00:00Z', Seconds).
test(a_bound_answer_does_not_settle_a_doubt, fail) :-
    feed_date("03/04/2024", 1709510400).
test(reads_what_format_time_writes) :-
    set_random(seed(1)),
    forall(( between(1, 500, _),
             random_between(-2_000_000_000, 8_000_000_000, Seconds),
             random_between(-48, 48, Quarters),
             member(Format, [ '%a, %d %b %Y %T %z', '%FT%T%:z',
                              '%A %B %e %Y %I:%M:%S %p %z'
                            ])
           ),
           ( West is Quarters*900,
             stamp_date_time(Seconds, Date, West),
             format_time(string(Text), Format, Date, posix),
             assertion(feed_date(Text, Seconds))
           )).
test(no_text_costs_much, forall(member(Part, ["a ", "a-", "(", "1."]))) :-
    length(Parts, 42),
    maplist(=(Part), Parts),
    atomics_to_string(Parts, Text),
    call_with_inference_limit(\+ feed_date(Text, _), 100_000, Result),
    Result \== inference_limit_exceeded.

:- end_tests(feed_date).
