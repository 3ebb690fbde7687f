:- module(trawl_article_lead,
          [ lead/3                      % +Page, +First, -Lead
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(box).
:- use_module(declared, [declared/3]).
:- use_module(traits,
              [is_mostly_links/1, is_plain_text/1, says/2, size_below/2]).
:- use_module(words, [folded/2]).
:- set_prolog_flag(optimise, true).

/** <module> The paragraph that introduces an article

It often stands with the headline, outside the box that holds the rest.
*/

%!  lead(+Page:dict, +First:box, -Lead:box) is semidet.
%
%   Lead lies between the headline and First, the body's first prose. Its
%   markup says what it is, the page's description repeats it, or it is a
%   sentence right under the headline.

lead(Page, First, Lead) :-
    box_end(Page.headline, From),
    box_start(First, Start),
    To is min(Start, From + 1000),
    between_boxes(Page.root, From, To, unmarked, Lead, Mark),
    \+ size_below(Lead, 60),
    \+ is_mostly_links(Lead),
    \+ says(Lead, _),
    box_text(Lead, Text),
    once(( Mark == marked
         ; describes(Page, Text)
         ; is_subtitle(Lead, Page)
         )),
    \+ in_body(Page.body, First, Text),
    !.

between_boxes(Box, From, To, Mark0, Paragraph, Mark) :-
    overlaps(Box, From, To),
    box_start(Box, Start),
    box_end(Box, End),
    (   ( Start < From ; End > To )
    ->  Mark1 = Mark0
    ;   cue(Box, lead)
    ->  Mark1 = marked
    ;   \+ ( cue(Box, Cue), is_no_lead(Cue) ),
        ( cue(Box, teaser) -> Mark1 = marked ; Mark1 = Mark0 )
    ),
    (   box_kind(Box, container)
    ->  child(Box, Child),
        between_boxes(Child, From, To, Mark1, Paragraph, Mark)
    ;   Start >= From,
        Paragraph-Mark = Box-Mark1
    ).

is_no_lead(Cue) :-
    memberchk(Cue, [ aside, biography, byline, comments, dialog, fallback,
                     figure, navigation, offscreen, promotion, related, sharing
                   ]).

is_subtitle(Box, Page) :-
    gap(Page.headline, Box, Gap),
    Gap < 10,
    is_plain_text(Box).

describes(Page, Text) :-
    member(Name, [description, 'og:description']),
    declared(meta(Name), Page, Description),
    opens(Description, Text).

in_body(Body, First, Text) :-
    box_end(First, End),
    paragraph(Body, Paragraph),
    box_start(Paragraph, Start),
    (   Start > End + 500
    ->  !,
        fail
    ;   box_text(Paragraph, Other),
        opens(Text, Other)
    ).

% The first words of Text are somewhere in Other.
opens(Text, Other) :-
    folded(Text, Folded),
    ( sub_string(Folded, 0, 40, _, Opening) -> true ; Opening = Folded ),
    folded(Other, Whole),
    once(sub_string(Whole, _, _, _, Opening)).
