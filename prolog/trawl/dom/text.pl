:- module(trawl_dom_text,
          [ content_text/2,             % +Content, -String
            element_text/2,             % +Element, -String
            text_words/2                % +Text, -Words
          ]).
:- use_module('../foreign', []).
:- use_module(vocabulary, [html_layout/2]).

/** <module> The text of a tree, as one would read it

C walks the tree and collapses white space. It asks layouts/3 what each name
means.
*/

%!  content_text(+Content:list, -String:string) is det.

content_text(Content, String) :-
    content_text_(Content, String).

%!  element_text(+Element:element, -String:string) is det.
%
%   Whoever asks for the text of a script or a template wants what is in it.

element_text(element(Name, Attributes, Children), String) :-
    (   html_layout(Name, Layout),
        shown_as(Layout, Shown)
    ->  true
    ;   Shown = Name
    ),
    content_text([element(Shown, Attributes, Children)], String).

shown_as(raw,    pre).
shown_as(hidden, div).

%   layouts(+Name, -Usual, -InForeign) is det.
%
%   How an element is laid out: as a rule, and within SVG or MathML. HTML has
%   no element of the layout `xml`. Such a one is inline if it has text of its
%   own. Otherwise it is data, and each of its fields gets a line.

:- public layouts/3.

layouts(Name, Usual, InForeign) :-
    ( usual_layout(Name, Layout) -> Usual = Layout ; Usual = xml ),
    ( foreign_layout(Name, Other) -> InForeign = Other ; InForeign = Usual ).

usual_layout(tr,   row).
usual_layout(_:tr, row).
usual_layout(Name, Layout) :-
    html_layout(Name, Known),
    ( Known == raw -> Layout = hidden ; Layout = Known ).

foreign_layout(annotation, hidden).
foreign_layout(desc,       hidden).
foreign_layout(metadata,   hidden).
foreign_layout(title,      hidden).
foreign_layout(text,       block).

%!  text_words(+Text:text, -Words:list(string)) is det.
%
%   Words is what lies between the ASCII white space of Text.

text_words(Text, Words) :-
    split_string(Text, " \t\n\r\f", " \t\n\r\f", Parts),
    ( Parts == [""] -> Words = [] ; Words = Parts ).
