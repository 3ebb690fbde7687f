:- module(trawl_article_evidence,
          [ balance/3,                  % +Box, +Page, -Balance
            trust/3,                    % +Box, +Balance, -Factor
            worth/2,                    % +Paragraph, -Worth
            odds/3,                     % +Box, +Page, -Odds
            is_article/3                % +Body, +Score, +Page
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module(box).
:- use_module(declared, [declared/3]).
:- use_module(teasers).
:- use_module(traits).
:- set_prolog_flag(optimise, true).

/** <module> What tells an article from the rest of its page

There are four questions. Does a box belong in an article? How much article
is there in a paragraph? Of the boxes that hold much, which is the one? And
is that an article at all? body.pl asks them, and traits.pl and teasers.pl
define the words used here.
*/

%!  balance(+Box:box, +Page:dict, -Balance:number) is det.
%
%   Balance is the weight of all the evidence on Box. Below zero, Box is
%   boilerplate; at -8 and below, so is all that it holds.

balance(Box, Page, Balance) :-
    aggregate_all(sum(Weight),
                  ( evidence(Evidence, Box, Page), weight(Evidence, Weight) ),
                  Balance).

% What its tag, role, class or id suggests, by markup.pl
weight(marked(comments),   -12).
weight(marked(offscreen),   -9).
weight(marked(dialog),      -7).
weight(marked(footer),      -5).
weight(marked(aside),       -5).
weight(marked(related),     -5).
weight(marked(biography),   -5).
weight(marked(navigation),  -4).
weight(marked(sharing),     -4).
weight(marked(promotion),   -4).
weight(marked(tags),        -4).
weight(marked(byline),      -4).
weight(marked(date),        -3).
weight(marked(meta),        -3).
weight(marked(control),     -3).
weight(marked(fallback),    -3).
weight(marked(form),        -3).
weight(marked(hidden),      -2).
weight(marked(gallery),     -2).
weight(marked(header),      -1).
weight(marked(heading),      1).
weight(marked(main),         1).
weight(marked(lead),         2).
weight(marked(caption),      3).
weight(marked(body),         3).
weight(marked(ingredients),  4).
weight(marked(footnote),     5).

% The same, for names that mean little unless it has a link
weight(linked(teaser),      -1).
weight(linked(widget),      -1).

% What it says, or its heading does, by phrases.pl
weight(says(referral),      -4).
weight(says(comments),      -4).
weight(says(appeal),        -4).
weight(says(filing),        -2).
weight(says(rights),        -2).
weight(says(credit),        -1).
weight(headed(referral),    -5).
weight(headed(comments),    -9).

% Where it is, and what it holds
weight(above_headline,      -3).
weight(teasers,            -40).
weight(gibberish,           -8).
weight(teaser,              -3).
weight(site_links,          -3).
weight(little_form,         -3).
weight(plain_text(80),       1).
weight(plain_text(500),      1).
weight(plain_text(1200),     2).
weight(holds_body,           3).
weight(holds_headline,      20).
weight(picture,              2).
weight(quotation,            4).
weight(code,                 5).
weight(data_table,           4).
weight(data_cell,           12).
weight(named_after_heading,  5).

evidence(marked(Cue), Box, _) :-
    markup_cue(Box, Cue).
evidence(linked(Cue), Box, _) :-
    cue(Box, Cue),
    \+ box_links(Box, 0).
evidence(says(Cue), Box, _) :-
    says(Box, Cue).
evidence(headed(Cue), Box, _) :-
    opens_with(Box, Heading),
    says(Heading, Cue).
evidence(above_headline, Box, Page) :-
    precedes(Box, Page.headline),
    \+ is_picture(Box).
evidence(teasers, Box, Page) :-
    lists_teasers(Box, Page),
    \+ cue(Box, body),
    \+ ( contains(Box, Page.headline),
         ( declared(article, Page, _) ; opens_with_story(Page) )
       ).
evidence(teaser, Box, Page) :-
    is_teaser(Box, Page),
    \+ contains(Box, Page.headline).
evidence(site_links, Box, Page) :-
    is_mostly_links(Box),
    \+ is_whole_page(Box),
    \+ is_part_of_list_or_table(Box),
    leads_within_site(Box, Page).
evidence(gibberish, Box, _) :-
    is_gibberish(Box).
evidence(little_form, Box, _) :-
    size_below(Box, 400),
    asks_for_input(Box).
evidence(plain_text(Size), Box, _) :-
    is_plain_text(Box),
    weight(plain_text(Size), _),
    \+ size_below(Box, Size).
evidence(holds_body, Box, _) :-
    holds(Box, body),
    \+ size_below(Box, 500).
evidence(holds_headline, Box, Page) :-
    \+ size_below(Box, 200),
    box_kind(Box, container),
    contains(Box, Page.headline).
evidence(quotation, Box, _) :-          % such as a post on a social network
    wraps(Box, quotation).
evidence(picture, Box, _) :-
    is_picture(Box).
evidence(code, Box, _) :-
    ( cue(Box, code) -> true ; wraps(Box, code) ).
evidence(data_table, Box, _) :-
    holds(Box, head_cell),
    ( cue(Box, table) -> true ; wraps(Box, table) ).
evidence(data_cell, Box, _) :-          % without it, the columns would shift
    is_data_cell(Box).
evidence(named_after_heading, Box, _) :-        % <h2 id=related-work>
    is_named_after_heading(Box).

%!  trust(+Box:box, +Balance:number, -Factor:number) is det.
%
%   Factor multiplies the worth of what lies inside Box, which is boilerplate.
%   That an article has long menus around it says nothing against it.

trust(Box, Balance, Factor) :-
    ( is_mostly_links(Box) -> weight(site_links, Excused) ; Excused = 0 ),
    Factor is 0.75**max(0, Excused - Balance).

%!  worth(+Paragraph:box, -Worth:number) is det.
%
%   Prose counts in full, scraps of text for less, and bare links against.

worth(Box, Worth) :-
    box_size(Box, Size),
    box_linked(Box, Linked),
    (   is_prose(Box)
    ->  Worth is Size - Linked
    ;   is_remark(Box)
    ->  Worth is 0.5*Size
    ;   Worth is 0.5*(Size - Linked) - 0.3*Linked
    ).

%!  odds(+Box:box, +Page:dict, -Odds:number) is det.
%
%   Odds multiplies the worth of Box, in the choice of the body.

odds(Box, Page, Odds) :-
    aggregate_all(sum(log(Factor)),
                  ( sign(Sign, Box, Page), factor(Sign, Factor) ),
                  Sum),
    Odds is exp(Sum).

factor(marked(body),      1.4).
factor(joins_bodies,      1.4).
factor(marked(article),   1.1).
factor(under_headline,    1.1).
factor(beyond(1500),      0.5).
factor(beyond(5000),      0.5).

sign(marked(Cue), Box, _) :-
    markup_cue(Box, Cue).
sign(joins_bodies, Box, _) :-           % an article that adverts divide
    holds(Box, body),
    \+ cue(Box, body),
    aggregate_all(count, ( child(Box, Part), is_body_part(Part) ), Count),
    Count >= 2.
sign(under_headline, Box, Page) :-
    gap(Page.headline, Box, Gap),
    Gap < 400.
sign(beyond(Distance), Box, Page) :-
    gap(Page.headline, Box, Gap),
    factor(beyond(Distance), _),
    Gap > Distance.

is_body_part(Box) :-
    is_plain_text(Box),
    ( cue(Box, body) -> true ; wraps(Box, body) ).

%!  is_article(+Body:box, +Score:number, +Page:dict) is semidet.
%
%   The best box of an index or a login form is still no article.

is_article(Body, Score, Page) :-
    aggregate_all(sum(Weight),
                  ( reason(Why, Body, Score, Page), support(Why, Weight) ),
                  Support),
    Support >= 2.

support(marked,             2).
support(declared,           2).
support(scores(_),          1).
support(plain_text,         1).
support(under_headline,     1).
support(story,              2).
support(open_graph,         1).
support(long_headline,      1).
support(fills_page,         1).
support(lost_among_links,  -1).
support(introduces_links,  -2).
support(asks_for_password, -3).

reason(marked, Body, _, _) :-
    once(( cue(Body, body) ; holds(Body, body) ; cue(Body, article) )).
reason(declared, _, _, Page) :-
    once(declared(article, Page, _)).
reason(scores(Level), _, Score, _) :-
    member(Level, [40, 150, 700, 1500]),
    Score >= Level.
reason(plain_text, Body, _, _) :-
    \+ size_below(Body, 600),
    is_plain_text(Body).
reason(under_headline, Body, _, Page) :-
    sign(under_headline, Body, Page).
reason(story, Body, _, Page) :-
    sign(under_headline, Body, Page),
    \+ is_mostly_links(Body),
    opens_with_story(Page).
reason(open_graph, _, _, Page) :-
    once(declared(meta('og:type'), Page, "article")).
reason(long_headline, _, _, Page) :-    % that of an index is a word or two
    box_size(Page.headline, Size),
    Size > 25.
reason(fills_page, Body, _, Page) :-
    box_size(Body, Size),
    size_below(Page.root, 1.5*Size),
    \+ is_mostly_links(Body).
reason(lost_among_links, _, Score, Page) :-
    box_linked(Page.root, Linked),
    Linked > 8*Score.
reason(introduces_links, Body, Score, Page) :-
    Score < 400,
    once(( just_after(Body, Page, Box),
           \+ size_below(Box, Score),
           (   is_mostly_links(Box), leads_within_site(Box, Page)
           ;   lists_teasers(Box, Page)
           )
         )).
reason(asks_for_password, Body, Score, Page) :-
    Score < 700,
    once(( just_after(Body, Page, Box), is_password_field(Box) )).
