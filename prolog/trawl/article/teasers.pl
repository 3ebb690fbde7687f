:- module(trawl_article_teasers,
          [ leads_within_site/2,        % +Box, +Page
            is_teaser/2,                % +Box, +Page
            lists_teasers/2,            % +Box, +Page
            opens_with_story/1          % +Page
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [sum_list/2]).
:- use_module('../url', [url_resolve/3]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(box).
:- use_module(traits,
              [is_plain_text/1, is_prose/1, link_share/2, size_below/2]).
:- set_prolog_flag(optimise, true).

/** <module> What tells an index from an article

A teaser is a link to another page of the site, with a few lines about it.
*/

%!  leads_within_site(+Box:box, +Page:dict) is semidet.
%
%   The first link in Box is to another page of the site, or there are so
%   many that it is a menu. Links to other sites are an author's sources.

leads_within_site(Box, Page) :-
    box_links(Box, Count),
    box_linked(Box, Linked),
    (   Count >= 3,
        Linked < 15*Count
    ->  true
    ;   first_link(Box, Link),
        box_attribute(Link, href, Reference),
        (   sub_string(Reference, 0, _, _, "#")
        ->  \+ cue(Box, heading)
        ;   url_resolve(Reference, '', URL)
        ->  url_part(domain, URL, Page.domain)
        ;   true
        )
    ).

first_link(Box, Link) :-
    once(( marked(Box, link, Link), \+ size_below(Link, 1) )).

%!  is_teaser(+Box:box, +Page:dict) is semidet.
%
%   Box is a few lines under a heading that leads to another page.

is_teaser(Box, Page) :-
    box_kind(Box, container),
    size_below(Box, 600),
    has_linked_heading(Box, Page).

has_linked_heading(Box, Page) :-
    \+ box_links(Box, 0),
    (   marked(Box, heading, Title),
        is_site_link(Title, Page)
    ;   marked(Box, link, Link),
        holds(Link, heading),
        \+ stays_on_page(Link, Page)
    ),
    !.

is_site_link(Box, Page) :-
    link_share(Box, Share),
    Share > 0.9,
    leads_within_site(Box, Page),
    \+ ( first_link(Box, Link), stays_on_page(Link, Page) ).

% The entries of a live blog, a thread or a manual link to themselves.
stays_on_page(Link, Page) :-
    box_attribute(Link, href, Reference),
    once(sub_string(Reference, Before, _, After, "#")),
    After > 0,
    (   Before == 0
    ->  true
    ;   url_resolve(Reference, Page.url, URL),
        url_part(path, URL, Path),
        url_part(path, Page.url, Path)
    ).

%!  lists_teasers(+Box:box, +Page:dict) is semidet.
%
%   Most of Box is three or more teasers, each in a box or all in a row,
%   and no other part of it could be an article.

lists_teasers(Box, Page) :-
    box_kind(Box, container),
    box_links(Box, Links),
    Links >= 3,
    box_children(Box, [_, _, _|_]),
    aggregate_all(count-sum(Size),
                  ( child(Box, Child), teaser_size(Child, Page, Size) ),
                  Count-Sum),
    Count >= 3,
    size_below(Box, Sum/0.7),
    \+ ( child(Box, Child),
         \+ size_below(Child, 400),
         is_plain_text(Child),
         \+ teaser_size(Child, Page, _),
         box_kind(Child, container)
       ).

teaser_size(Box, Page, Size) :-
    \+ box_links(Box, 0),
    (   cue(Box, heading)
    ->  is_site_link(Box, Page),
        Size = 300                      % with the lines that follow it
    ;   box_kind(Box, container),
        box_size(Box, Size),
        Size < 1000,
        \+ ( Size >= 600, has_paragraphs(Box) ),
        (   has_linked_heading(Box, Page)
        ->  true
        ;   once(( paragraph(Box, Title), \+ size_below(Title, 15) )),
            is_site_link(Title, Page)
        )
    ).

has_paragraphs(Box) :-
    aggregate_all(count, ( paragraph(Box, Inner), is_prose(Inner) ), Count),
    Count >= 2.

%!  opens_with_story(+Page:dict) is semidet.
%
%   Between the headline and the first teaser stands more prose than an index
%   has to introduce itself.

opens_with_story(Page) :-
    box_end(Page.headline, From),
    To is From + 1500,
    findall(Kind,
            ( paragraph_within(Page.root, From, To, Box),
              paragraph_kind(Box, Page, Kind)
            ),
            Kinds),
    phrase(( bylines, prose(Sizes) ), Kinds, _),
    !,
    sum_list(Sizes, Size),
    ( Sizes = [_] -> Size >= 400 ; Size >= 200 ).

paragraph_within(Box, From, To, Paragraph) :-
    overlaps(Box, From, To),
    (   box_kind(Box, container)
    ->  child(Box, Child),
        paragraph_within(Child, From, To, Paragraph)
    ;   Paragraph = Box
    ).

paragraph_kind(Box, Page, Kind) :-
    (   is_prose(Box)
    ->  box_size(Box, Size),
        Kind = prose(Size)
    ;   is_site_link(Box, Page)
    ->  ( cue(Box, heading) -> Kind = teaser ; Kind = link )
    ).

bylines --> [link], bylines | [].

prose([Size|Sizes]) --> [prose(Size)], prose(Sizes).
prose([]) --> [].
