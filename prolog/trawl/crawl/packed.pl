:- module(trawl_crawl_packed,
          [ pack_html/4,        % +Page, +How, -Facts, -Packed
            pack_text/2,        % +UTF8, -Packed
            unpack_links/2,     % +Packed, -Links
            sieve_open/1,       % -Sieve
            sieve_close/1,      % +Sieve
            sieve_add/2,        % +Sieve, +URL
            sieve_clear/1,      % +Sieve
            sieve_links/3       % +Sieve, +Packed, -Links
          ]).
:- use_module('../foreign', [handle_close/1]).

/** <module> Links that are not terms yet

Nearly all the links on a page lead where the crawl has been. So they travel
packed in a string of bytes ("" has none), and a sieve drops the familiar
ones before they become terms. A sieve is a cache of bounded size: what it
forgets, the frontier still knows.
*/

%!  pack_html(+Page:term, +How:dict, -Facts:term, -Packed:string) is det.
%
%   Page is page(UTF8, URL, Encoding), with the encoding that it came in.
%   Facts is html(Title, Base, Robots), where Robots is what the <meta>s for
%   robots and for How.agent say. Unless How.links is `true`, only the links
%   that lead to pages are packed, and without their text.
%
%   @error limit_error(max_link_growth, How.max_link_growth)

pack_html(Page, How, Facts, Packed) :-
    _{agent: Agent, links: InFull, max_link_growth: MaxGrowth} :< How,
    pack_html_(Page, Agent, InFull, MaxGrowth, Facts, Packed).

%!  pack_text(+UTF8:string, -Packed:string) is det.
%
%   The URLs in plain text, as if each were an anchor.

pack_text(UTF8, Packed) :-
    pack_text_(UTF8, Packed).

%!  unpack_links(+Packed:string, -Links:list(link)) is det.

unpack_links(Packed, Links) :-
    unpack_links_(Packed, Links).

%!  sieve_open(-Sieve:sieve) is det.
%!  sieve_close(+Sieve:sieve) is det.
%!  sieve_add(+Sieve:sieve, +URL:atom) is det.
%!  sieve_clear(+Sieve:sieve) is det.

sieve_open(Sieve)     :- sieve_open_(Sieve).
sieve_close(Sieve)    :- handle_close(Sieve).
sieve_add(Sieve, URL) :- sieve_add_(Sieve, URL).
sieve_clear(Sieve)    :- sieve_clear_(Sieve).

%!  sieve_links(+Sieve:sieve, +Packed:string, -Links:list(link)) is det.
%
%   Links is those whose URLs, but for their fragments, are not in Sieve.

sieve_links(Sieve, Packed, Links) :-
    sieve_links_(Sieve, Packed, Links).
