:- module(trawl_html_charset,
          [ html_declared/2             % +Bytes, -Label
          ]).
:- use_module('../foreign', []).
:- use_module('../xml/encoding', [xml_encoding/2]).

/** <module> The encoding that a page names for itself
*/

%!  html_declared(+Bytes:string, -Label:text) is nondet.
%
%   Label is what a `<meta>` in Bytes says, however late it stands. A
%   browser passes over a label that it does not know, so each comes in turn,
%   and last that of an XML declaration.

html_declared(Bytes, Label) :-
    meta_label(Bytes, 0, Label).
html_declared(Bytes, Label) :-
    sub_string(Bytes, 0, _, _, "<?xml"),
    xml_encoding(Bytes, Label).

meta_label(Bytes, Offset, Label) :-
    next_charset_(Bytes, Offset, Start, Length, Next),
    (   sub_string(Bytes, Start, Length, _, Label)
    ;   meta_label(Bytes, Next, Label)
    ).
