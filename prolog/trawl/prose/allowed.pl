:- module(trawl_prose_allowed,
          [ allowed_element/1,          % ?Element
            allowed_attribute/3,        % ?Element, ?Attribute, ?Kind
            allowed_scheme/2,           % ?Kind, ?Scheme
            hidden_element/1,           % ?Element
            lazy_attribute/3,           % ?Element, ?Attribute, ?Target
            lazy_hint/1,                % ?Part
            embed_source/2,             % ?Element, ?Attribute
            math_element/1,             % ?Element
            math_attribute/1            % ?Attribute
          ]).
:- use_module(library(lists), [member/2]).

/** <module> What safe content may hold

Nothing here can run a script, send a form, restyle the page around it or
clash with that page's ids and classes.
*/

%!  allowed_element(?Element:atom) is nondet.
%
%   Any other element loses its tags, and keeps its content.

allowed_element(Element) :-
    elements(_, Elements),
    member(Element, Elements).

elements(sections, [article, aside, footer, header, hgroup, section]).
elements(headings, [h1, h2, h3, h4, h5, h6]).
elements(blocks,   [address, blockquote, center, details, div, figcaption,
                    figure, hr, p, pre, summary]).
elements(lists,    [dd, dl, dt, li, ol, ul]).
elements(tables,   [caption, col, colgroup, table, tbody, td, tfoot, th, thead,
                    tr]).
elements(phrases,  [a, abbr, acronym, bdi, bdo, br, cite, code, del, dfn, em,
                    ins, kbd, mark, q, rp, rt, ruby, samp, span, strong, time,
                    var, wbr]).
elements(type,     [b, big, i, s, small, strike, sub, sup, tt, u]).
elements(media,    [audio, img, picture, source, track, video]).

%!  hidden_element(?Element:atom) is nondet.
%
%   The content of Element is not prose, and goes with it.

hidden_element(Element) :-
    member(Element, [ script, style, template, title, svg,
                      iframe, noembed, noframes, datalist, select, textarea,
                      annotation, 'annotation-xml'
                    ]).

%!  allowed_attribute(?Element:atom, ?Attribute:atom, ?Kind:atom) is nondet.
%
%   Kind is `text`; `link`, a URL that the reader may follow; `source`, one
%   that a browser loads unasked; or `srcset`, several of those.

allowed_attribute(Element, Attribute, Kind) :-
    allowed_element(Element),
    attribute(Element, Attribute, Kind).

attribute(_,          dir,      text).
attribute(_,          lang,     text).
attribute(_,          title,    text).
attribute(a,          href,     link).
attribute(audio,      controls, text).
attribute(audio,      src,      source).
attribute(blockquote, cite,     link).
attribute(col,        span,     text).
attribute(colgroup,   span,     text).
attribute(del,        datetime, text).
attribute(details,    open,     text).
attribute(img,        alt,      text).
attribute(img,        height,   text).
attribute(img,        sizes,    text).
attribute(img,        src,      source).
attribute(img,        srcset,   srcset).
attribute(img,        width,    text).
attribute(ins,        datetime, text).
attribute(li,         value,    text).
attribute(ol,         reversed, text).
attribute(ol,         start,    text).
attribute(ol,         type,     text).
attribute(q,          cite,     link).
attribute(source,     media,    text).
attribute(source,     sizes,    text).
attribute(source,     src,      source).
attribute(source,     srcset,   srcset).
attribute(source,     type,     text).
attribute(td,         colspan,  text).
attribute(td,         rowspan,  text).
attribute(th,         colspan,  text).
attribute(th,         rowspan,  text).
attribute(th,         scope,    text).
attribute(time,       datetime, text).
attribute(track,      kind,     text).
attribute(track,      label,    text).
attribute(track,      src,      source).
attribute(track,      srclang,  text).
attribute(video,      controls, text).
attribute(video,      height,   text).
attribute(video,      poster,   source).
attribute(video,      src,      source).
attribute(video,      width,    text).

%!  allowed_scheme(?Kind:atom, ?Scheme:atom) is nondet.
%
%   An attribute whose URL has any other scheme is left out.

allowed_scheme(source, http).
allowed_scheme(source, https).
allowed_scheme(link,   http).
allowed_scheme(link,   https).
allowed_scheme(link,   mailto).
allowed_scheme(link,   tel).

%!  lazy_attribute(?Element:atom, ?Attribute:atom, ?Target:atom) is nondet.
%
%   A page's script would copy Attribute to Target, which until then holds a
%   placeholder. No script runs here, so the first that has a URL is copied.

lazy_attribute(Element, Attribute, Target) :-
    lazy_attributes(Target, Attributes),
    attribute(Element, Target, _),
    member(Attribute, Attributes).

lazy_attributes(src,    [ 'data-src', 'data-lazy-src', 'data-original',
                          'data-original-src', 'data-orig-src', 'data-lazy',
                          'data-lazyload', 'data-lazy-load', 'data-actualsrc',
                          'data-cfsrc', 'data-echo', 'data-img-url',
                          'data-hi-res-src', 'data-full-src', 'data-ezsrc',
                          'data-delayed-url', 'nitro-lazy-src', 'lazy-src',
                          'data-orig-file'
                        ]).
lazy_attributes(srcset, [ 'data-srcset', 'data-lazy-srcset',
                          'data-original-set', 'nitro-lazy-srcset'
                        ]).
lazy_attributes(poster, [ 'data-poster' ]).

%!  lazy_hint(?Part:atom) is nondet.
%
%   Each script has names of its own. So where `src` is missing, or is only a
%   `data:` or `about:` URL, the first `data-` attribute that has a URL, and
%   Part in its name, stands in for it.

lazy_hint(Part) :-
    member(Part, [src, url, img, image, file]).

%!  embed_source(?Element:atom, ?Attribute:atom) is nondet.
%
%   Element is replaced by a link to the first such Attribute that has a URL.

embed_source(iframe, Attribute) :- lazy_attribute(img, Attribute, src).
embed_source(iframe, src).
embed_source(embed,  src).
embed_source(object, data).

%!  math_element(?Element:atom) is nondet.
%!  math_attribute(?Attribute:atom) is nondet.
%
%   MathML's presentation elements, and the attributes that any of them may
%   have. Inside them, HTML loses its tags.

math_element(Element) :-
    member(Element, [ math, menclose, merror, mfenced, mfrac, mi, mlabeledtr,
                      mmultiscripts, mn, mo, mover, mpadded, mphantom,
                      mprescripts, mroot, mrow, ms, mspace, msqrt, mstyle, msub,
                      msubsup, msup, mtable, mtd, mtext, mtr, munder,
                      munderover, none, semantics
                    ]).

math_attribute(Attribute) :-
    member(Attribute, [ accent, accentunder, alttext, close, columnalign,
                        columnspan, dir, display, displaystyle, fence, form,
                        largeop, linethickness, mathvariant, movablelimits,
                        notation, open, rowspan, separator, separators,
                        stretchy, symmetric
                      ]).
