:- module(trawl_form_sanitize,
          [ input_value/2               % +Element, -Value
          ]).
:- use_module(library(dcg/basics),
              [digit//1, digits//1, integer//1, xdigit//1]).
:- use_module(library(dcg/high_order), [sequence//2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../dom/elements',
              [attribute/3, has_attribute/2, keyword_attribute/3]).

/** <module> The value of an input, as its type leaves it

This is the HTML standard's "value sanitization". A value that does not fit
the type is dropped, and a colour or a range always has one.
*/

%!  input_value(+Element:element, -Value:string) is det.

input_value(Element, Value) :-
    ( keyword_attribute(Element, type, Type) -> true ; Type = text ),
    ( attribute(Element, value, Atom) -> true ; Atom = '' ),
    atom_string(Atom, Written),
    once(sanitized(Type, Element, Written, Value)).

sanitized(hidden, _, Value, Value).
sanitized(color, _, Written, Value) :-
    (   fits(colour, Written)
    ->  string_lower(Written, Value)
    ;   Value = "#000000"
    ).
sanitized(range, Element, _, Value) :-
    range_value(Element, Number),
    ( integer(Number) -> Shown = Number ; Shown is float(Number) ),
    number_string(Shown, Value).
sanitized('datetime-local', _, Written, Value) :-
    (   fits(date_and_time, Written)
    ->  split_string(Written, "T ", "", [Date, Time]),
        shortest_time(Time, Short),
        atomics_to_string([Date, "T", Short], Value)
    ;   Value = ""
    ).
sanitized(email, Element, Written, Value) :-
    has_attribute(Element, multiple),
    split_string(Written, ",", " \t\n\r\f", Addresses),
    atomic_list_concat(Addresses, ',', Joined),
    atom_string(Joined, Value).
sanitized(Type, _, Written, Value) :-
    syntax(Type, Grammar),
    ( fits(Grammar, Written) -> Value = Written ; Value = "" ).
sanitized(Type, _, Written, Value) :-
    split_string(Written, "\r\n", "", Lines),
    atomics_to_string(Lines, Line),
    (   memberchk(Type, [url, email])
    ->  split_string(Line, "", " \t\f", [Value])
    ;   Value = Line
    ).

shortest_time(Time, Short) :-
    (   ( sub_string(Time, _, _, _, "."), member(End, ["0", "."])
        ; string_length(Time, 8), End = ":00"
        ),
        string_concat(Start, End, Time)
    ->  shortest_time(Start, Short)
    ;   Short = Time
    ).

syntax(number, decimal(_)).
syntax(date,   date).
syntax(month,  month(_, _)).
syntax(week,   week).
syntax(time,   time).

fits(Grammar, Text) :-
    string_length(Text, Length),
    Length =< 400,
    string_codes(Text, Codes),
    once(phrase(Grammar, Codes)).

:- public colour//0, decimal//1, week//0, date_and_time//0.

colour --> "#", { length(Digits, 6) }, sequence(xdigit, Digits).

date_and_time --> date, ( "T" ; " " ), time.

% A day that its month lacks comes back from a time stamp as another.
date -->
    month(Year, Month), "-", two_digits(1, 31, Day),
    { InCycle is 2000 + Year mod 400,
      date_time_stamp(date(InCycle, Month, Day, 0, 0, 0, 0, -, -), Stamp),
      stamp_date_time(Stamp, date(_, Month, _, _, _, _, _, _, _), 0)
    }.

month(Year, Month) --> year(Year), "-", two_digits(1, 12, Month).

week --> year(_), "-W", two_digits(1, 53, _).

year(Year) -->
    digits(Digits),
    { Digits = [_, _, _, _|_], number_codes(Year, Digits), Year > 0 }.

time --> two_digits(0, 23, _), ":", two_digits(0, 59, _), seconds.

seconds --> [].
seconds --> ":", two_digits(0, 59, _), ( [] ; ".", digit(_), digits(_) ).

two_digits(Least, Most, Number) -->
    digit(Tens), digit(Ones),
    { number_codes(Number, [Tens, Ones]), between(Least, Most, Number) }.

% A rational, so that steps of 0.1 add up.
decimal(Number) -->
    ( "-" -> { Sign = -1 } ; { Sign = 1 } ),
    digits(Whole),
    ( ".", digits(Fraction), { Fraction \== [] } -> [] ; { Fraction = [] } ),
    ( ( "e" ; "E" ) -> integer(Exponent) ; { Exponent = 0 } ),
    { append(Whole, Fraction, Digits),
      Digits \== [],
      length(Whole, Magnitude),
      abs(Exponent + Magnitude) =< 308,
      number_codes(Mantissa, Digits),
      length(Fraction, Places),
      Power is Exponent - Places,
      Number is Sign * Mantissa * 10^max(0, Power) rdiv 10^max(0, -Power)
    }.

%   The value, or else the middle, moved into the range and to the nearest
%   step. Steps count from `min`, or else from the value.

range_value(Element, Number) :-
    decimal_attribute(Element, min, 0, Min),
    decimal_attribute(Element, max, 100, Stated),
    Max is max(Min, Stated),
    decimal_attribute(Element, value, (Min + Max) rdiv 2, Value),
    Within is max(Min, min(Max, Value)),
    (   keyword_attribute(Element, step, any)
    ->  Number = Within
    ;   decimal_attribute(Element, step, 1, Given),
        ( Given > 0 -> Step = Given ; Step = 1 ),
        decimal_attribute(Element, value, 0, Start),
        decimal_attribute(Element, min, Start, Base),
        Nearest is Base + Step * floor((Within - Base) rdiv Step + 1r2),
        (   member(Shift, [0, -1, 1]),
            Number is Nearest + Shift * Step,
            Min =< Number, Number =< Max
        ->  true
        ;   Number = Within
        )
    ).

decimal_attribute(Element, Name, Default, Number) :-
    (   attribute(Element, Name, Text),
        fits(decimal(Written), Text)
    ->  Number = Written
    ;   Number is Default
    ).
