:- encoding(utf8).
:- module(trawl_article_published,
          [ published/2,                % +Page, -Seconds
            line_date/2                 % +Line, -Seconds
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../date', [feed_date/2]).
:- use_module(box).
:- use_module(declared, [declared/3]).
:- use_module(nearby, [nearby/4]).
:- set_prolog_flag(optimise, true).

/** <module> When an article was published
*/

%   source(?Where): the first that has a date wins.

source(json_ld(datePublished)).
source(meta('article:published_time')).
source(microdata(datePublished)).
source(meta(Name)) :-
    member(Name, [ datepublished, 'og:published_time', 'article:published',
                   'og:article:published_time', citation_publication_date,
                   citation_date, 'dc.date.issued', 'dcterms.issued', pubdate,
                   publishdate, 'publish-date', publish_date, publication_date
                 ]).
source(json_ld(dateCreated)).
source(shown(head, time)).
source(meta(Name)) :-
    member(Name, [ 'dc.date', 'dcterms.date', 'dcterms.created',
                   'dc.date.created', date
                 ]).
source(shown(head, date)).
source(url).
source(shown(head, line)).
source(any_json_ld(datePublished)).
source(shown(head, opening)).
source(shown(foot, time)).
source(shown(foot, date)).
source(shown(foot, line)).
source(any_json_ld(uploadDate)).
source(json_ld(dateModified)).
source(meta('article:modified_time')).
source(meta('og:updated_time')).
source(shown(page, time)).
source(shown(page, date)).
source(meta('last-modified')).

%!  published(+Page:dict, -Seconds:integer) is det.
%
%   Seconds is `null` if the page gives no date.

published(Page, Seconds) :-
    (   source(Where),
        date(Where, Page, Found),
        Found > 0                       % what software writes for "not set"
    ->  Seconds = Found
    ;   Seconds = null
    ).

date(shown(Place, What), Page, Seconds) :-
    !,
    nearby(Place, What, Page, Box),
    (   member(Name, [datetime, content, title]),
        box_attribute(Box, Name, Text),
        exact_date(Text, Seconds)
    ->  true
    ;   box_text(Box, Whole),
        ( What == opening -> start(Whole, 50, Line) ; Line = Whole ),
        line_date(Line, Seconds)
    ).
date(url, Page, Seconds) :-
    !,
    split_string(Page.url, "/-_", "", Parts),
    append(_, [Year, Month, Day|_], Parts),
    is_year(Year), string_length(Month, 2), string_length(Day, 2),
    atomics_to_string([Year, -, Month, -, Day], Text),
    feed_date(Text, Seconds).
date(Where, Page, Seconds) :-
    declared(Where, Page, Line),
    ( exact_date(Line, Seconds) -> true ; line_date(Line, Seconds) ).

% A year or a month alone is too vague.
exact_date(Text, Seconds) :-
    string_length(Text, Length),
    Length >= 8,
    feed_date(Text, Seconds).

%!  line_date(+Line:string, -Seconds:integer) is semidet.
%
%   Seconds is the first day that Line names, among other words.

line_date(Line, Seconds) :-
    Marks = " \u00A0,:|()[]·•",
    start(Line, 200, Start),
    split_string(Start, Marks, Marks, Words),
    append(Before, [Word|After], Words),
    date_words(Word, Before, After, Parts),
    atomic_list_concat(Parts, ' ', Text),
    feed_date(Text, Found),
    !,
    Seconds = Found.

start(Text, Length, Start) :-
    ( sub_string(Text, 0, Length, _, Start) -> true ; Start = Text ).

%   The words that could be a date, if Word has its year.

date_words(Word, Before, After, Parts) :-
    starts_with_digit(Word),
    split_string(Word, "./-T年月日년", "", Pieces),
    (   Pieces = [A, B, C|_],
        C \== "",
        ( is_year(A) ; is_year(C) )
    ->  (   Parts = [Word]
        ;   is_year(A), Parts = [A, -, B, -, C]
        ;   is_year(C), sub_string(Word, _, _, _, "."),
            Parts = [A, '.', B, '.', C]
        )
    ;   Pieces = [Year|_],
        is_year(Year)
    ->  (   member(Words, [[_, _], [_, _, _, _]]),      % 5 de marzo de 2024
            append(_, Words, Before),
            Words = [First, Second|_],
            once(( is_day(First) ; is_day(Second) )),
            append(Words, [Year], Parts)
        ;   After = [Month, Day|_],
            is_day(Day),
            Parts = [Word, Month, Day]
        )
    ;   split_string(Word, ".", "", [Day, Month, Year]),        % 05.03.24
        string_length(Month, 2),
        string_length(Year, 2),
        string_concat("20", Year, Full),
        Parts = [Day, '.', Month, '.', Full]
    ).

is_year(Text) :-
    string_length(Text, 4),
    number_string(Year, Text),
    Year >= 1900,
    Year < 2100.

is_day(Text) :-
    starts_with_digit(Text),
    \+ is_year(Text).

starts_with_digit(Text) :-
    string_code(1, Text, Code),
    between(0'0, 0'9, Code).
