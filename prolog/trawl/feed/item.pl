:- module(trawl_feed_item,
          [ item_text/2,                % +Item, -Text
            item_time/2,                % +Item, -Time
            item_files/2,               % +Item, -URLs
            item_episode/2,             % +Item, -Enclosure
            media_extension/2           % ?Extension, ?Type
          ]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module('../prose', [html_text/2]).
:- use_module('../url/parts', [url_extension/2]).

/** <module> An item's text, time and files
*/

%!  item_text(+Item:dict, -Text:string) is det.
%
%   Text is the title, summary and content of Item as plain text, a line
%   each, to search in. A summary that the content repeats is left out.
%
%   ```
%   tag(_Feed, Item, fishing) :-
%       item_text(Item, Text), sub_atom_icasechk(Text, _, herring).
%   ```

item_text(Item, Text) :-
    must_be(dict, Item),
    html_text(Item.get(summary, ""), Summary),
    html_text(Item.get(content, ""), Content),
    (   sub_string(Content, 0, _, _, Summary)
    ->  Body = [Content]
    ;   Body = [Summary, Content]
    ),
    exclude(==(""), [Item.get(title, "")|Body], Lines),
    atomic_list_concat(Lines, '\n', Joined),
    atom_string(Joined, Text).

%!  item_time(+Item:dict, -Time:number) is semidet.
%
%   Time is when Item was published, or else updated. Fails if neither is
%   known.

item_time(Item, Time) :-
    must_be(dict, Item),
    once(( member(Key, [published, updated]),
           get_dict(Key, Item, Known),
           Known \== null
         )),
    Time = Known.

%!  item_files(+Item:dict, -URLs:list(atom)) is det.
%
%   URLs are those of the enclosures of Item, but for its pictures.

item_files(Item, URLs) :-
    exclude(is_picture, Item.enclosures, Files),
    maplist(get_dict(url), Files, URLs).

%!  item_episode(+Item:dict, -Enclosure:dict) is semidet.
%
%   Enclosure is the first that is sound or video.

item_episode(Item, Enclosure) :-
    member(Enclosure, Item.enclosures),
    \+ is_picture(Enclosure),
    (   member(Kind, ['audio/', 'video/']),
        sub_atom_icasechk(Enclosure.type, 0, Kind)
    ;   url_extension(Enclosure.url, Extension),
        media_extension(Extension, _)
    ),
    !.

% Some feeds give every enclosure the type of their episodes.
is_picture(Enclosure) :-
    (   sub_atom_icasechk(Enclosure.type, 0, image)
    ;   url_extension(Enclosure.url, Extension),
        memberchk(Extension, [jpg, jpeg, png, gif, webp, avif, svg])
    ),
    !.

%!  media_extension(?Extension:atom, ?Type:atom) is nondet.

media_extension(mp3,  'audio/mpeg').
media_extension(mp3,  'audio/mp3').
media_extension(m4a,  'audio/mp4').
media_extension(m4a,  'audio/x-m4a').
media_extension(m4b,  'audio/x-m4b').
media_extension(aac,  'audio/aac').
media_extension(ogg,  'audio/ogg').
media_extension(oga,  'audio/ogg').
media_extension(opus, 'audio/opus').
media_extension(flac, 'audio/flac').
media_extension(wav,  'audio/wav').
media_extension(mp4,  'video/mp4').
media_extension(m4v,  'video/x-m4v').
media_extension(mov,  'video/quicktime').
media_extension(mkv,  'video/x-matroska').
media_extension(ogv,  'video/ogg').
media_extension(webm, 'video/webm').
