:- module(trawl_reader_evidence,
          [ item_fingerprint/2,         % +Item, -Digest
            item_evidence/3,            % +Item, -Evidence, -Body
            digest/2                    % +Texts, -Digest
          ]).
:- use_module(library(apply), [convlist/3, maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2, subtract/3]).
:- use_module('../feed/item', [item_text/2, item_files/2]).
:- use_module('../foreign', []).
:- use_module('../url/parts', [url_without_scheme/2]).

/** <module> What is compared, to tell whether two items are one

Evidence is kept as digests, so that it outlasts pruning, and so that it stays
what the feed said if an item's stored text is later improved.
*/

%!  item_fingerprint(+Item:dict, -Digest:integer) is det.
%
%   Digest changes with anything in Item but its tags and extensions. It is
%   cheap, and lets most items of most polls pass without a closer look.

item_fingerprint(Item, Digest) :-
    _{ id: Id, title: Title, link: Link, published: Published, updated: Updated,
       summary: Summary, content: Content, image: Image, comments: Comments,
       categories: Categories, authors: Authors, enclosures: Enclosures
     } :< Item,
    atomics_to_string([Published, ' ', Updated], Dates),
    maplist(get_dict(name), Authors, Names),
    maplist(get_dict(url), Enclosures, URLs),
    append([ [Id, Title, Link, Dates, Summary, Content, Image, Comments],
             Categories, Names, URLs
           ], Texts),
    digest(Texts, Digest).

%!  item_evidence(+Item:dict, -Evidence:dict, -Body:string) is det.
%
%   Each key of Evidence is `null` if Item has no such thing. `page` is the
%   link less its query and any `;jsessionid`. `text` is of Body, the words
%   without their markup, which changes whenever trawl learns to keep or mend
%   more of it. `urls` is of all else that the item shows or links to.

item_evidence(Item, Evidence, Body) :-
    url_without_scheme(Item.id, Id),
    url_without_scheme(Item.link, Link),
    split_string(Link, "?;", "", [Page|_]),
    item_text(Item.put(title, ""), Body),
    item_files(Item, Files0),
    other_urls(Item, Files0, Targets),
    maplist(url_without_scheme, Files0, Files),
    ( Item.published == null -> Date = Item.updated ; Date = Item.published ),
    maplist(known,
            [[Id], [Link], [Page], [Item.title], [Body], Files, Targets],
            [I, L, P, T, B, F, S]),
    Evidence = evidence{id: I, link: L, page: P, title: T, date: Date, text: B,
                        files: F, urls: S}.

known(Texts, Digest) :-
    (   ( Texts == [] ; Texts = [Text], string_length(Text, 0) )
    ->  Digest = null
    ;   digest(Texts, Digest)
    ).

% In safe HTML, `<` and `>` occur only around tags.
other_urls(Item, Files, Targets) :-
    maplist(get_dict(url), Item.enclosures, URLs),
    subtract(URLs, Files, Enclosed),
    ( Item.content == "" -> HTML = Item.summary ; HTML = Item.content ),
    split_string(HTML, "<", "", [_|Parts]),
    convlist(pointing_tag, Parts, Tags),
    append(Enclosed, Tags, Targets).

% A link with a fragment may repeat the item's own, query and all.
pointing_tag(Part, Tag) :-
    member(Start, ["a href", "img ", "audio ", "video ", "source "]),
    sub_string(Part, 0, _, _, Start),
    !,
    split_string(Part, ">", "", [Tag|_]),
    \+ ( Start == "a href", sub_string(Tag, _, _, _, "#") ).

%!  digest(+Texts:list(text), -Digest:integer) is det.
%
%   Digest has 64 bits, and is the same in every release.

digest(Texts, Digest) :-
    digest_(Texts, Digest).
