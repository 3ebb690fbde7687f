:- module(trawl_feed_base,
          [ feed_base/2,                % +URL, -Base
            base_with_link/4,           % +Record, +Link, +Base0, -Base
            xml_base/2,                 % +Attributes, -Reference
            rebased/3,                  % +Attributes, +Base0, -Base
            resolved/3,                 % +Reference, +Base, -URL
            safe_content/3              % +HTML, +Base, -Safe
          ]).
:- use_module('../prose', [safe_html/5, same_page_reference/1]).
:- use_module('../url', [url_resolve/3]).
:- use_module('../url/parts', [url_part/3]).
:- set_prolog_flag(optimise, true).

/** <module> What the links in a feed are relative to

The URL of a feed can hold a private key, and a reference such as `#note`,
`?page=2` or the empty one would copy it. So a base is

    base(Origin, URL, Page)

where those references are resolved against Page, which is never made from the
feed's path or query, and all others against URL. Origin is `xml` under an
xml:base; else item(Home) in an item that has a link, where Home is the feed's
link; else `feed`.
*/

%!  feed_base(+URL:atom, -Base:base) is det.
%
%   Base is in force in the feed at URL, until its link is known.

feed_base(URL, base(feed, Usable, '')) :-
    usable(URL, Usable).

% Every relative link repeats its base, so with an absurdly long one a small
% feed could fill the memory.
usable(URL, Usable) :-
    atom_length(URL, Length),
    ( Length =< 4096 -> Usable = URL ; Usable = '' ).

%!  base_with_link(+Record:atom, +Link:atom, +Base0:base,
%!                 -Base:base) is det.
%
%   Base is in force in a `feed` or an `item` whose own page is Link.

base_with_link(Record, Link, base(Origin, URL, Page), Base) :-
    usable(Link, Usable),
    (   Origin \== xml
    ->  ( Record == item -> Inner = item(Page) ; Inner = feed ),
        Base = base(Inner, URL, Usable)
    ;   Page == ''
    ->  Base = base(xml, URL, Usable)
    ;   Base = base(xml, URL, Page)
    ).

%!  xml_base(+Attributes:list, -Reference:atom) is semidet.

xml_base([Name=Value|Attributes], Reference) :-
    (   Name = xml:base
    ->  Reference = Value
    ;   xml_base(Attributes, Reference)
    ).

%!  rebased(+Attributes:list, +Base0:base, -Base:base) is det.
%
%   Base is in force inside an element with these Attributes.

rebased(Attributes, Base0, Base) :-
    (   xml_base(Attributes, Reference),
        \+ same_page_reference(Reference),
        Base0 = base(_, URL0, Page0),
        url_resolve(Reference, URL0, Resolved)
    ->  usable(Resolved, URL),
        (   ( Page0 == URL0 ; owes_no_path(Reference, URL0, Resolved) )
        ->  Base = base(xml, URL, URL)
        ;   Base = base(xml, URL, '')
        )
    ;   Base = Base0
    ).

owes_no_path(Reference, URL, Resolved) :-
    ( url_resolve(/, URL, Root) -> true ; Root = '' ),
    url_resolve(Reference, Root, Resolved).

%!  resolved(+Reference:text, +Base:base, -URL:atom) is semidet.

resolved(Reference, base(_, Base, Page), URL) :-
    (   same_page_reference(Reference)
    ->  url_resolve(Reference, Page, URL)
    ;   url_resolve(Reference, Base, URL)
    ).

%!  safe_content(+HTML:text, +Base:base, -Safe:string) is det.
%
%   As safe_html/3. Content was written for its item's page, so that is what
%   it is relative to, unless an xml:base says otherwise.

safe_content(HTML, base(Origin, URL, Page), Safe) :-
    (   Origin = item(Home)
    ->  ( links_away(Home, Page) -> Site = Home ; Site = '' ),
        safe_html(HTML, Page, Page, Site, Safe)
    ;   safe_html(HTML, URL, Page, '', Safe)
    ).

% The item of a link blog points to someone else's page, and that of a proxied
% feed to a click counter. Its `/pictures/a.png` is still on the feed's site.
links_away(Home, Page) :-
    \+ sub_atom(Page, 0, _, _, Home),
    url_part(domain, Home, Own),
    \+ url_part(domain, Page, Own).
