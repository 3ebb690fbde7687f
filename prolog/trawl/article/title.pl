:- encoding(utf8).
:- module(trawl_article_title,
          [ headline/2,                 % +Page, -Headline
            declared_titles/2,          % +Page, -Titles
            site_names/2,               % +Page, -Names
            title/2,                    % +Page, -Title
            names_site/2                % +Page, +Text
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [last/2, max_member/2, member/2]).
:- use_module(library(ordsets), [ord_intersection/3]).
:- use_module(box).
:- use_module(declared, [declared/3]).
:- use_module(words, [folded/2, word_set/2]).
:- set_prolog_flag(optimise, true).

/** <module> An article's title

The title that a page declares often has the site's name joined to it, and
the page's first heading is often not the title. Where the two agree, it is.
*/

%   source(?Where): the first that has a title wins.

source(confirmed_headline).
source(meta('og:title')).
source(json_ld(headline)).
source(meta('twitter:title')).
source(microdata(headline)).
source(meta('dc.title')).
source(meta(citation_title)).
source(headline).
source(title).

%!  title(+Page:dict, -Title:string) is det.

title(Page, Title) :-
    (   source(Where),
        title(Where, Page, Line),
        \+ names_site(Page, Line)
    ->  true
    ;   box_text(Page.headline, Line)
    ->  true
    ;   declared(title, Page, Line)
    ->  true
    ;   Line = ""
    ),
    split_string(Line, "\u00AD", "", Syllables),        % soft hyphens
    atomics_to_string(Syllables, Title).

title(headline, Page, Line) :-
    !,
    gap(Page.headline, Page.body, Gap),
    Gap < 1000,
    box_text(Page.headline, Line).
title(confirmed_headline, Page, Line) :-
    !,
    Titles = Page.titles,
    (   kicker_and_title(Page.headline, Titles, Line)
    ;   box_text(Page.headline, Whole),
        ( beside_site(Whole, Page, Line) -> true ; Line = Whole )
    ),
    agreement(Line, Titles, Share),
    Share >= 0.3.
title(Where, Page, Line) :-
    declared_title(Where, Page, Whole),
    without_site(Whole, Page, Line).

% <h1><span>Tunisia</span> A new government</h1>
kicker_and_title(Headline, Titles, Title) :-
    box_text(Headline, Whole),
    once(( inner(Headline, Kicker),
           box_text(Kicker, Start),
           Start \== "",
           string_concat(Start, Rest, Whole),
           Rest \== ""
         )),
    box_name(Kicker, Name),
    memberchk(Name, [span, small, div, p]),
    split_string(Rest, "", " \u00A0:|-–", [Title]),
    string_length(Start, Short),
    string_length(Title, Long),
    Long > 15,
    Long > Short/2,
    word_set(Whole, Words),
    \+ memberchk(Words, Titles).

inner(Box, Inner) :-
    child(Box, Child),
    ( Inner = Child ; inner(Child, Inner) ).

declared_title(Where, Page, Line) :-
    declared(Where, Page, Line),
    string_length(Line, Length),
    Length =< 500.

%!  declared_titles(+Page:dict, -Titles:list) is det.
%
%   Titles has the set of words of each.

declared_titles(Page, Titles) :-
    findall(Title,
            ( source(Where),
              once(declared_title(Where, Page, Line)),
              \+ names_site(Page, Line),
              ( Text = Line ; without_site(Line, Page, Text) ),
              word_set(Text, Title)
            ),
            All),
    sort(All, Titles).

%   Share is 1 if Line has the very words of one of Titles.

agreement(Line, Titles, Share) :-
    word_set(Line, Words),
    aggregate_all(max(Own),
                  (   member(Title, Titles), overlap(Words, Title, Own)
                  ;   Own = 0
                  ),
                  Share).

overlap(Words, Others, Share) :-
    ord_intersection(Words, Others, Common),
    length(Words, A),
    length(Others, B),
    length(Common, C),
    Share is C / max(1, max(A, B)).


                 /*******************************
                 *           HEADLINE           *
                 *******************************/

%!  headline(+Page:dict, -Headline:box) is det.
%
%   Headline is the box that shows the title, or `none`.

headline(Page, Headline) :-
    Titles = Page.titles,
    Root = Page.root,
    findall(Weight-Earlier-Box,
            ( candidate(Root, Box),
              box_text(Box, Line),
              aggregate_all(sum(Own), weight(Box, Line, Titles, Own), Weight),
              Weight > 0,
              \+ names_site(Page, Line),
              \+ links_home(Box),
              box_start(Box, Start),
              Earlier is -Start
            ),
            Candidates),
    ( max_member(_-_-Best, Candidates) -> Headline = Best ; Headline = none ).

candidate(Root, Box) :-
    (   marked(Root, heading, Box)
    ;   marked(Root, title, Box),
        \+ cue(Box, heading),
        \+ holds(Box, heading)
    ),
    box_size(Box, Size),
    between(2, 250, Size).

weight(Box, _, _, Weight) :-
    box_name(Box, Name),
    ( rank(Name, Rank) -> Weight = Rank ; Weight = -4 ).
weight(Box, _, _, -0.5) :-
    \+ box_links(Box, 0).
weight(_, Line, Titles, Weight) :-
    agreement(Line, Titles, Share),
    Weight is 8*min(Share, 0.8).

rank(h1,  1).
rank(h2, -2).
rank(h3, -3).

links_home(Box) :-
    marked(Box, link, Link),
    box_attribute(Link, href, Reference),
    split_string(Reference, "/?", "", Parts),
    ( Parts = ["", ""] ; Parts = [_, "", _] ; Parts = [_, "", _, ""] ),
    !.


                 /*******************************
                 *        THE SITE'S NAME       *
                 *******************************/

%!  names_site(+Page:dict, +Text:text) is semidet.

names_site(Page, Text) :-
    folded(Text, Folded),
    memberchk(Folded, Page.sites).

%!  site_names(+Page:dict, -Names:list(string)) is det.

site_names(Page, Names) :-
    findall(Name,
            ( site_name(Page, Text), folded(Text, Name), Name \== "" ),
            Names).

site_name(Page, Name) :-
    member(Where, [ meta('og:site_name'), meta('application-name'),
                    json_ld(publisher/name)
                  ]),
    once(declared(Where, Page, Name)).
site_name(Page, Name) :-
    (   Name = Page.domain
    ;   split_string(Page.domain, ".", "", [Name|_])
    ).

without_site(Line, Page, Title) :-
    (   beside_site(Line, Page, Title)
    ->  true
    ;   findall(Before-After, parted(Line, Before, After), Partings),
        last(Partings, Before-After)
    ->  string_length(Before, First),
        string_length(After, Second),
        ( First >= Second -> Title = Before ; Title = After )
    ;   Title = Line
    ).

beside_site(Line, Page, Title) :-
    ( parted(Line, Title, Site) ; parted(Line, Site, Title) ),
    names_site(Page, Site).

% The surest sign comes last.
parted(Line, Before, After) :-
    member(Mark, [ " - ", " – ", " — ", " · ", " • ", " › ", " » ", " « ",
                   " :: ", " // ", " | ", "｜"
                 ]),
    sub_string(Line, Start, _, Rest, Mark),
    sub_string(Line, 0, Start, _, Before),
    sub_string(Line, _, Rest, 0, After).
