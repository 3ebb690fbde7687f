:- module(trawl_page_links,
          [ leads_to_page/1,    % +Tag
            pack_html/4,        % +Text, +Settings, -Facts, -Packed
            pack_css/4,         % +UTF8, +URL, +Settings, -Packed
            pack_text/2,        % +UTF8, -Packed
            pack_refresh/3,     % +Header, +URL, -Packed
            unpack_links/2      % +Packed, -Links
          ]).
:- use_module('../foreign', []).

/** <module> A page's links, before they are terms

Nearly all the links on a page lead where a crawl has been. So they travel
packed in a string of bytes ("" has none), and become terms only if wanted.
*/

%!  leads_to_page(+Tag:atom) is semidet.
%
%   The links that a crawl may follow. The rest, such as images, are parts of
%   a page. A URL that visit/2 asks for has the tag `visit`.

leads_to_page(Tag) :-
    page_tags(Tags),
    memberchk(Tag, Tags).

page_tags([a, area, frame, iframe, meta, visit]).

%!  pack_html(+Text:term, +Settings:dict, -Facts:term, -Packed:string) is det.
%
%   Text is page(UTF8, URL, Encoding), with the encoding that it came in.
%   Facts is html(Title, Base, Robots, Anchors), where Robots is what the
%   <meta>s for robots and for Settings.agent say. These settings ask for more
%   than the links that lead to pages, without their text:
%
%     | `links`   | All that html_links/3 gives |
%     | `styles`  | Those, and the other assets: in CSS, SVG and buttons |
%     | `anchors` | Anchors is not `none` but Ids-Invalid: see scan_page/5 |
%
%   @error limit_error(max_link_growth, Settings.max_link_growth)

pack_html(Text, Settings, html(Title, Base, Robots, Anchors), Packed) :-
    _{ agent: Agent, links: InFull, styles: Styles, anchors: HasAnchors,
       max_link_growth: MaxGrowth
     } :< Settings,
    (   InFull == false, Styles == false
    ->  page_tags(Tags)
    ;   Tags = all
    ),
    ( HasAnchors == true -> true ; Anchors = none ),
    pack_html_(Text, Agent, Tags, Styles, MaxGrowth, html(Title, Base, Robots),
               Anchors, Packed).

%!  pack_css(+UTF8:string, +URL:atom, +Settings:dict, -Packed:string) is det.
%
%   The URLs in the style sheet at URL, with the tag `style`. That of an
%   `@import` has the rel `import`.

pack_css(UTF8, URL, Settings, Packed) :-
    pack_css_(page(UTF8, URL, 'UTF-8'), Settings.max_link_growth, Packed).

%!  pack_text(+UTF8:string, -Packed:string) is det.
%
%   The URLs in plain text, as if each were an anchor.

pack_text(UTF8, Packed) :-
    pack_text_(UTF8, Packed).

%!  pack_refresh(+Header:atom, +URL:atom, -Packed:string) is det.
%
%   The link in a `Refresh` header of the page at URL, as if it were a <meta>.

pack_refresh(Header, URL, Packed) :-
    pack_refresh_(Header, URL, Packed).

%!  unpack_links(+Packed:string, -Links:list(link)) is det.

unpack_links(Packed, Links) :-
    unpack_links_(Packed, Links).
