:- module(trawl_feed_enclosures,
          [ enclosure/3,                % +Element, +Base, -Enclosures
            duration/3,                 % +Element, +Base, -Durations
            merged_enclosures/2         % +Found, -Enclosures
          ]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(elements, [split_name/3, text/2]).
:- use_module('../prose', [plain_keyword/2]).
:- use_module(quantities, [byte_count/2, seconds/2]).
:- use_module(values, [web_address/3]).
:- set_prolog_flag(optimise, true).

/** <module> Files that come with an item
*/

%      Attribute or member  Key
detail(url,                 url).
detail(href,                url).
detail(resource,            url).
detail(type,                type).
detail(mime_type,           type).
detail(length,              length).
detail(filesize,            length).
detail(size_in_bytes,       length).
detail(duration,            duration).
detail(duration_in_seconds, duration).

%!  enclosure(+Element:element, +Base:base, -Enclosures:list) is semidet.

enclosure(element(_, Attributes, Nodes), Base, [Enclosure]) :-
    Enclosure = enclosure{url: URL, type: Type, length: Size, duration: Time},
    details(Attributes, Base, Enclosure),
    details(Nodes, Base, Enclosure),
    nonvar(URL),
    ( var(Type) -> Type = '' ; true ),
    ( var(Size) -> Size = null ; true ),
    ( var(Time) -> Time = null ; true ).

details([], _, _).
details([Part|Parts], Base, Enclosure) :-
    (   (   Part = (Name=Text)
        ->  true
        ;   Part = element(Name, _, _),
            text(Part, Text)
        ),
        (   detail(Name, Key)
        ->  true
        ;   split_name(Name, _, Local),
            detail(Local, Key)
        ),
        detail_value(Key, Text, Base, Value),
        get_dict(Key, Enclosure, Value)
    ->  true
    ;   true
    ),
    details(Parts, Base, Enclosure).

detail_value(url, Text, Base, URL) :-
    web_address(Text, Base, URL).
detail_value(type, Text, _, Type) :-
    plain_keyword(Text, Type).
detail_value(length, Text, _, Bytes) :-
    byte_count(Text, Bytes).
detail_value(duration, Text, _, Seconds) :-
    seconds(Text, Seconds).

%!  duration(+Element:element, +Base:base, -Durations:list) is semidet.
%
%   A duration that stands apart from the enclosure that it describes.

duration(Element, _, [duration(Seconds)]) :-
    text(Element, Text),
    seconds(Text, Seconds).

%!  merged_enclosures(+Found:list, -Enclosures:list) is det.
%
%   A file that is named twice is one enclosure, with all that is known of
%   it. A lone duration is that of the first file that is no image.

merged_enclosures([File], Enclosures) :-
    is_dict(File),
    !,
    Enclosures = [File].
merged_enclosures([File, duration(Seconds)], Enclosures) :-      % an episode
    is_dict(File),
    !,
    timed([File], Seconds, Enclosures).
merged_enclosures(Found, Enclosures) :-
    files(Found, 0, Files, Seconds),
    keysort(Files, ByURL),
    distinct(ByURL, Placed),
    keysort(Placed, InOrder),
    pairs_values(InOrder, Distinct),
    (   var(Seconds)
    ->  Enclosures = Distinct
    ;   timed(Distinct, Seconds, Enclosures)
    ).

files([], _, [], _).
files([Found|More], Place, Files0, Seconds) :-
    (   Found = duration(Given)
    ->  ( var(Seconds) -> Seconds = Given ; true ),
        Files = Files0
    ;   get_dict(url, Found, URL),
        Files0 = [URL-(Place-Found)|Files]
    ),
    Next is Place + 1,
    files(More, Next, Files, Seconds).

distinct([], []).
distinct([URL-(Place-File)|Files0], Placed) :-
    (   Files0 = [URL-(_-Again)|Files]
    ->  completed(File, Again, Both),
        distinct([URL-(Place-Both)|Files], Placed)
    ;   Placed = [Place-File|More],
        distinct(Files0, More)
    ).

completed(enclosure{url: URL, type: Type1, length: Size1, duration: Time1},
          enclosure{url: URL, type: Type2, length: Size2, duration: Time2},
          enclosure{url: URL, type: Type,  length: Size,  duration: Time}) :-
    ( Type1 == ''   -> Type = Type2 ; Type = Type1 ),
    ( Size1 == null -> Size = Size2 ; Size = Size1 ),
    ( Time1 == null -> Time = Time2 ; Time = Time1 ).

timed([], _, []).
timed([File0|Files0], Seconds, [File|Files]) :-
    File0 = enclosure{url: URL, type: Type, length: _, duration: _},
    (   sub_atom(Type, 0, _, _, 'image/')
    ->  File = File0,
        timed(Files0, Seconds, Files)
    ;   completed(File0,
                  enclosure{url: URL, type: '', length: null,
                            duration: Seconds},
                  File),
        Files = Files0
    ).
