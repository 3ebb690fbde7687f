:- module(trawl_dom_vocabulary,
          [ html_layout/2,              % +Name, -Layout
            is_html/1,                  % +Element
            caseless_attribute/1,       % ?Name
            value_atom/2                % +Value, -Atom
          ]).
:- use_module(library(lists), [member/2]).

/** <module> What HTML says about its elements and attributes
*/

% The tables are written as lists, and compiled to indexed facts.
term_expansion(laid_out(Layout, Names), Facts) :-
    findall(layout(Name, Layout), member(Name, Names), Facts).
term_expansion(caseless(Names), Facts) :-
    findall(caseless_attribute(Name), member(Name, Names), Facts).

%!  html_layout(+Name:name, -Layout:atom) is semidet.
%
%   How a browser lays out an element of this Name. Fails if HTML has none.

html_layout(_:Local, Layout) :-
    !,
    layout(Local, Layout).
html_layout(Name, Layout) :-
    (   layout(Name, Known)
    ->  Layout = Known
    ;   sub_atom(Name, _, _, _, -)      % a custom element
    ->  Layout = inline
    ).

laid_out(block,
         [ address, article, aside, blockquote, body, caption, center, dd,
           details, dialog, dir, div, dl, dt, fieldset, figcaption, figure,
           footer, form, frameset, h1, h2, h3, h4, h5, h6, head, header,
           hgroup, hr, html, legend, li, main, menu, nav, ol, optgroup, option,
           p, search, section, summary, table, tbody, tfoot, thead, title, tr,
           ul
         ]).
laid_out(inline,
         [ a, abbr, acronym, area, audio, b, base, bdi, bdo, big, button,
           canvas, cite, code, col, colgroup, data, del, dfn, em, embed, font,
           frame, i, img, input, ins, kbd, label, link, map, mark, marquee,
           meta, meter, nobr, noscript, object, output, param, picture,
           progress, q, rb, rp, rt, rtc, ruby, s, samp, select, slot, small,
           source, span, strike, strong, sub, sup, time, track, tt, u, var,
           video, wbr
         ]).
laid_out(preformatted, [listing, plaintext, pre, textarea, xmp]).
laid_out(cell,         [td, th]).
laid_out(line_break,   [br]).
laid_out(foreign,      [math, svg]).
laid_out(raw,          [iframe, noembed, noframes, script, style]).
laid_out(hidden,       [datalist, template]).

%!  is_html(+Element:element) is semidet.
%
%   A tree does not say which parser made it. It is taken for HTML if it is
%   an `html` element, or if HTML knows all of its elements.

is_html(element(Name, _, Children)) :-
    html_layout(Name, Layout),
    (   ( Name == html ; Layout == foreign )
    ->  true
    ;   \+ ( member(Child, Children),
             Child = element(_, _, _),
             \+ is_html(Child)
           )
    ).

%!  caseless_attribute(?Name:atom) is nondet.
%
%   In HTML, selectors ignore the case of this attribute's value.

caseless([ accept, 'accept-charset', align, alink, axis, bgcolor, charset,
           checked, clear, codetype, color, compact, declare, defer, dir,
           direction, disabled, enctype, face, frame, hreflang, 'http-equiv',
           lang, language, link, media, method, multiple, nohref, noresize,
           noshade, nowrap, readonly, rel, rev, rules, scope, scrolling,
           selected, shape, target, text, type, valign, valuetype, vlink
         ]).

%!  value_atom(+Value:term, -Atom:atom) is det.
%
%   An attribute's Value may be a string too, and library(sgml) gives lists
%   and numbers.

value_atom(Value, Atom) :-
    (   atom(Value)
    ->  Atom = Value
    ;   is_list(Value)
    ->  atomic_list_concat(Value, ' ', Atom)
    ;   atomic_list_concat([Value], Atom)
    ).
