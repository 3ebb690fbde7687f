:- module(trawl_article_traits,
          [ markup_cue/2,               % +Box, ?Cue
            is_whole_page/1,            % +Box
            says/2,                     % +Box, ?Cue
            opens_with/2,               % +Box, -Heading
            introduces/2,               % +Box, +List
            is_data_cell/1,             % +Box
            size_below/2,               % +Box, +Size
            link_share/2,               % +Box, -Share
            is_prose/1,                 % +Paragraph
            is_remark/1,                % +Paragraph
            is_plain_text/1,            % +Box
            is_gibberish/1,             % +Box
            is_picture/1,               % +Box
            is_mostly_links/1,          % +Box
            is_part_of_list_or_table/1, % +Box
            just_after/3,               % +Body, +Page, -Box
            asks_for_input/1,           % +Box
            is_password_field/1,        % +Box
            wraps/2,                    % +Box, +Cue
            is_named_after_heading/1    % +Box
          ]).
:- use_module(library(lists), [last/2, member/2]).
:- use_module(box).
:- use_module(cues, [text_cues/3]).
:- use_module(words, [folded/2]).
:- set_prolog_flag(optimise, true).

/** <module> What can be said of a box, from its measures
*/

%!  markup_cue(+Box:box, -Cue:atom) is nondet.
%
%   The markup of Box suggests Cue, or that of an inline box that fills it.
%   The classes of `<html>` and `<body>` tell of the whole page instead.

markup_cue(Box, Cue) :-
    \+ is_whole_page(Box),
    (   cue(Box, Cue)
    ;   box_attribute(Box, hidden, _),
        Cue = hidden
    ;   box_kind(Box, paragraph),
        \+ box_name(Box, pre),
        size_below(Box, 200),
        filler(Box, Inline),
        cue(Inline, Cue),
        \+ cue(Box, Cue)
    ).

filler(Box, Inline) :-
    box_size(Box, Size),
    child(Box, Child),
    box_size(Child, Own),
    Own > 0.7*Size,
    !,
    ( Inline = Child ; filler(Child, Inline) ).

%!  is_whole_page(+Box:box) is semidet.

is_whole_page(Box) :-
    box_name(Box, Name),
    ( Name == body -> true ; Name == html ).

%!  says(+Box:box, -Cue:atom) is nondet.
%
%   Box is a short paragraph with a phrase that suggests Cue.

says(Box, Cue) :-
    box_kind(Box, paragraph),
    size_below(Box, 200),
    \+ cue(Box, code),
    \+ is_part_of_list_or_table(Box),
    box_text(Box, Text),
    text_cues(line, Text, Cues),
    member(Cue, Cues),
    \+ is_meant_otherwise(Cue, Box, Text).

% "Sign up for an account first." and "Image formats" are an author's words.
is_meant_otherwise(Cue, Box, Text) :-
    Cue \== rights,
    box_links(Box, 0),
    (   \+ size_below(Box, 30),
        sub_string(Text, _, 1, 0, ".")
    ;   memberchk(Cue, [credit, filing]),
        split_string(Text, ":/0123456789", "", [_])
    ),
    !.

%!  opens_with(+Box:box, -Heading:box) is semidet.

opens_with(Box, Heading) :-
    box_kind(Box, container),
    holds(Box, heading),
    once(( child(Box, Heading), \+ size_below(Heading, 1) )),
    cue(Heading, heading).

%!  introduces(+Box:box, +List:box) is semidet.
%
%   Box is only the label of List, a list of links that follows it.

introduces(Box, List) :-
    box_name(List, ul),
    is_mostly_links(List),
    box_kind(Box, paragraph),
    size_below(Box, 50),
    box_stops(Box, 0),
    \+ holds(Box, picture).

%!  is_data_cell(+Box:box) is semidet.

is_data_cell(Box) :-
    box_name(Box, Name),
    memberchk(Name, [td, th]),
    box_kind(Box, paragraph),
    box_links(Box, Links),
    Links < 3.

%!  size_below(+Box:box, +Limit:nonneg) is semidet.

size_below(Box, Limit) :-
    box_size(Box, Size),
    Size < Limit.

%!  link_share(+Box:box, -Share:number) is det.

link_share(Box, Share) :-
    box_size(Box, Size),
    box_linked(Box, Linked),
    Share is Linked / max(Size, 1).

%!  is_prose(+Paragraph:box) is semidet.
%
%   Paragraph is long, or has the punctuation of a sentence.

is_prose(Box) :-
    box_size(Box, Size),
    box_linked(Box, Linked),
    box_stops(Box, Stops),
    Linked < 0.6*Size,
    Size - Linked + 20*min(Stops, 2) >= 80,
    \+ cue(Box, heading).

%!  is_remark(+Paragraph:box) is semidet.
%
%   Paragraph is an entry in a list, which makes a sentence of a link.

is_remark(Box) :-
    box_name(Box, li),
    box_links(Box, 1),
    box_children(Box, Children),
    last(Children, End),
    string(End),
    sub_string(End, Before, 1, 0, "."),
    Before > 3.

%!  is_plain_text(+Box:box) is semidet.
%
%   Box has sentences, and few links.

is_plain_text(Box) :-
    \+ size_below(Box, 80),
    link_share(Box, Share),
    Share < 0.25,
    box_stops(Box, Stops),
    Stops > 0.

%!  is_gibberish(+Box:box) is semidet.
%
%   Box is data for a script: long, with neither spaces nor stops.

is_gibberish(Box) :-
    box_stops(Box, 0),
    box_size(Box, Size),
    Size > 300,
    box_start(Box, Start),
    box_end(Box, End),
    abs(End - Start - Size) < Size/100.

%!  is_picture(+Box:box) is semidet.
%
%   Box shows a picture, and no more text than a caption.

is_picture(Box) :-
    holds(Box, picture),
    ( size_below(Box, 1) -> true ; wraps(Box, caption) ).

%!  is_mostly_links(+Box:box) is semidet.

is_mostly_links(Box) :-
    link_share(Box, Share),
    Share > 0.55.

%!  is_part_of_list_or_table(+Box:box) is semidet.

is_part_of_list_or_table(Box) :-
    box_name(Box, Name),
    memberchk(Name, [li, dt, dd, thead, tbody, tfoot, tr, td, th]).

%!  just_after(+Body:box, +Page:dict, -Box:box) is nondet.
%
%   Box is in Body or starts soon after it, and is in no menu or footer.

just_after(Body, Page, Box) :-
    box_start(Body, From),
    box_end(Body, End),
    To is End + 100,
    starts_within(Page.root, From, To, Box).

starts_within(Box, From, To, Found) :-
    overlaps(Box, From, To),
    \+ ( markup_cue(Box, Cue),
         memberchk(Cue, [aside, comments, footer, navigation, related]),
         box_start(Box, Start),
         Start > From
       ),
    (   box_start(Box, Start),
        Start >= From,
        Found = Box
    ;   child(Box, Child),
        starts_within(Child, From, To, Found)
    ).

%!  asks_for_input(+Box:box) is semidet.
%
%   Tick boxes with no button are a list, such as a recipe's ingredients.

asks_for_input(Box) :-
    marked(Box, field, Field),
    \+ box_attribute(Field, type, "hidden"),
    ( box_attribute(Field, type, "checkbox") -> holds(Box, control) ; true ),
    !.

%!  is_password_field(+Box:box) is semidet.

is_password_field(Box) :-
    box_attribute(Box, type, "password").

%!  wraps(+Box:box, +Cue:atom) is semidet.
%
%   Nearly all the text of Box is in one inner box that has Cue.

wraps(Box, Cue) :-
    holds(Box, Cue),
    box_size(Box, Size),
    child(Box, Child),
    box_size(Child, Own),
    Own > 0.9*Size,
    !,
    ( cue(Child, Cue) -> true ; wraps(Child, Cue) ).

%!  is_named_after_heading(+Box:box) is semidet.
%
%   Box is or starts with a heading, and its id is made from those words.

is_named_after_heading(Box) :-
    box_attribute(Box, id, Id),
    ( cue(Box, heading) -> Heading = Box ; once(child(Box, Heading)) ),
    cue(Heading, heading),
    box_text(Heading, Text),
    folded(Text, Folded),
    folded(Id, Folded).
