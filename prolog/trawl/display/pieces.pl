:- module(trawl_display_pieces,
          [ emit/1,                     % :Grammar
            each//2,                    % :Grammar, +List
            each//3,                    % :Grammar, +Separator, +List
            iso_time/2                  % +Seconds, -Text
          ]).
:- use_module('../foreign', []).

/** <module> Output as a list of pieces

Each format is a grammar that describes a list of pieces. C escapes and
writes the whole list at once. A piece is atomic, and written as it is, or
text from outside, wrapped in the name of the place where it is going:

  - line(Text)
    On one line of a terminal.
  - csv(Text)
    In a field of CSV, which has quotes if it needs them.
  - json(Text)
    Between the quotes of a JSON string.
  - xml(Text)
    In XML or HTML, as content or between an attribute's double quotes.
  - markup(HTML)
    HTML that is known to be safe.

None of these lets a control character through, but for the line feeds of CSV
and the line feeds and tabs of the last two. On a stream that is not UTF-8, the
last three write ASCII.
*/

:- meta_predicate
    emit(//),
    each(3, +, ?, ?),
    each(3, +, +, ?, ?).

%!  emit(:Grammar:callable) is det.
%
%   Write the pieces that Grammar describes to the current output.

emit(Grammar) :-
    phrase(Grammar, Pieces),
    current_output(Out),
    write_pieces_(Out, Pieces).

%!  each(:Grammar:callable, +List:list)// is det.
%!  each(:Grammar:callable, +Separator:atomic, +List:list)// is det.
%
%   Grammar for every member of List, with Separator between them.

each(Grammar, List) -->
    members(List, Grammar).

each(Grammar, Separator, List) -->
    (   { List = [First|Rest] }
    ->  call(Grammar, First),
        separated(Rest, Separator, Grammar)
    ;   []
    ).

members([], _) --> [].
members([X|Xs], Grammar) --> call(Grammar, X), members(Xs, Grammar).

separated([], _, _) --> [].
separated([X|Xs], Separator, Grammar) -->
    [Separator], call(Grammar, X), separated(Xs, Separator, Grammar).

%!  iso_time(+Seconds:number, -Text:string) is det.
%
%   Text is a Unix time in ISO 8601, as in "2024-03-05T21:15:00Z".

iso_time(Seconds, Text) :-
    stamp_date_time(Seconds, Date, 'UTC'),
    format_time(string(Text), '%FT%TZ', Date).
