:- module(trawl_feed_enclosures,
          [ enclosure/3,                % +Element, +Base, -Enclosures
            duration/3,                 % +Element, +Base, -Durations
            merged_enclosures/2         % +Found, -Enclosures
          ]).
:- use_module(library(apply), [foldl/4, foldl/5, maplist/3, partition/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module(elements, [split_name/3]).
:- use_module(values, [line/3, url/3]).

/** <module> Files that come with an item
*/

%      Attribute or member  Key       Read as
detail(url,                 url,      url).
detail(href,                url,      url).
detail(resource,            url,      url).
detail(type,                type,     media_type).
detail(mime_type,           type,     media_type).
detail(length,              length,   size).
detail(filesize,            length,   size).
detail(size_in_bytes,       length,   size).
detail(duration,            duration, seconds).
detail(duration_in_seconds, duration, seconds).

%!  enclosure(+Element:element, +Base:atom, -Enclosures:list) is semidet.

enclosure(element(_, Attributes, Nodes), Base, [Enclosure]) :-
    Blank = enclosure{url: '', type: '', length: null, duration: null},
    foldl(with_detail(Base), Nodes, Blank, Enclosure0),
    foldl(with_detail(Base), Attributes, Enclosure0, Enclosure),
    \+ get_dict(url, Enclosure, '').

with_detail(Base, Part, Enclosure0, Enclosure) :-
    (   part_element(Part, Name, Element),
        split_name(Name, _, Local),
        detail(Local, Key, Reader),
        call(Reader, Element, Base, Value)
    ->  put_dict(Key, Enclosure0, Value, Enclosure)
    ;   Enclosure = Enclosure0
    ).

part_element(Name=Value,           Name, element(Name, [], [Value])).
part_element(element(Name, As, Ns), Name, element(Name, As, Ns)).

media_type(Element, Base, Type) :-
    line(Element, Base, Line),
    downcase_atom(Line, Type).

% 1024, or 1,024.
size(Element, Base, Bytes) :-
    line(Element, Base, Line),
    split_string(Line, ", ", "", Groups),
    atomics_to_string(Groups, Digits),
    whole_part(Digits, Bytes, Fraction),
    memberchk(Fraction, ["", "0"]).

% 3725, 62:05 or 1:02:05, perhaps with a fraction.
seconds(Element, Base, Seconds) :-
    line(Element, Base, Line),
    split_string(Line, ":", " ", Places),
    length(Places, Count),
    Count =< 3,
    foldl(sexagesimal, Places, 0, Seconds).

sexagesimal(Place, Seconds0, Seconds) :-
    whole_part(Place, Number, _),
    Seconds is Seconds0 * 60 + Number.

whole_part(Decimal, Number, Fraction) :-
    split_string(Decimal, ".", "", [Whole|Rest]),
    ( Rest == [] -> Fraction = "" ; Rest = [Fraction] ),
    digits(Whole),
    digits(Fraction),
    string_length(Whole, Length),
    between(1, 18, Length),
    number_string(Number, Whole).

digits(Text) :-
    split_string(Text, "", "0123456789", [""]).

%!  duration(+Element:element, +Base:atom, -Durations:list) is semidet.
%
%   A duration that stands apart from the enclosure that it describes.

duration(Element, Base, [duration(Seconds)]) :-
    seconds(Element, Base, Seconds).

%!  merged_enclosures(+Found:list, -Enclosures:list) is det.
%
%   A file that is named twice is one enclosure, with all that is known of
%   it. A lone duration is that of the first file that can be played.

merged_enclosures(Found, Enclosures) :-
    partition(is_dict, Found, Named, Durations),
    distinct_files(Named, Distinct),
    (   Durations = [duration(Seconds)|_]
    ->  timed(Distinct, Seconds, Enclosures)
    ;   Enclosures = Distinct
    ).

distinct_files([Only], [Only]) :-
    !.
distinct_files(Named, Distinct) :-
    foldl(keyed_by_url, Named, Keyed, 0, _),
    keysort(Keyed, ByURL),
    group_pairs_by_key(ByURL, Groups),
    maplist(one_file, Groups, Placed),
    keysort(Placed, InOrder),
    pairs_values(InOrder, Distinct).

keyed_by_url(Enclosure, URL-(Place-Enclosure), Place, Next) :-
    get_dict(url, Enclosure, URL),
    Next is Place + 1.

one_file(_-[Place-First|Others], Place-Enclosure) :-
    foldl(completed, Others, First, Enclosure).

completed(_-Other, Enclosure0, Enclosure) :-
    findall(Key-Value,
            ( member(Key-Missing, [type-'', length-null, duration-null]),
              get_dict(Key, Enclosure0, Missing),
              get_dict(Key, Other, Value)
            ),
            Learned),
    put_dict(Learned, Enclosure0, Enclosure).

timed([], _, []).
timed([Enclosure0|Enclosures0], Seconds, [Enclosure|Enclosures]) :-
    enclosure{type: Type, duration: Duration} :< Enclosure0,
    (   sub_atom(Type, 0, _, _, 'image/')
    ->  Enclosure = Enclosure0,
        timed(Enclosures0, Seconds, Enclosures)
    ;   Enclosures = Enclosures0,
        (   Duration == null
        ->  put_dict(duration, Enclosure0, Seconds, Enclosure)
        ;   Enclosure = Enclosure0
        )
    ).
