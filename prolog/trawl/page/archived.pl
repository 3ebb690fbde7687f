:- module(trawl_page_archived,
          [ archived_page/4             % +Reply, +URL, +Settings, -Page
          ]).
:- use_module('../http/status', [redirect_location/3]).
:- use_module('../secrets', [url_without_userinfo/2]).
:- use_module('../url', [url_resolve/3]).
:- use_module(reading, [reply_page/6, scan_page/5, with_links/3]).

/** <module> From a reply in an archive to a page
*/

%!  archived_page(+Reply:compound, +URL:atom, +Settings:dict,
%!                -Page:dict) is det.
%
%   Reply is as reader_reply/3 gives it. As in a crawl, the only link of a
%   redirect is its target.

archived_page(reply(Status, Headers, Body, Fault), URL, Settings, Page) :-
    reply_page(URL, Status, Headers, Body, Settings, Unread),
    scan_page(Unread, Body, Settings, Scanned, Packed),
    (   redirect_location(Status, Headers, Location)
    ->  redirect_links(Location, URL, Links),
        Page = Scanned.put(links, Links)
    ;   (   Settings.links == true
        ->  with_links(Scanned, Packed, Linked)
        ;   Linked = Scanned
        ),
        (   Fault == none
        ->  Page = Linked
        ;   Page = Linked.put(error, error(Fault, source(URL)))
        )
    ).

redirect_links(Location, URL, [link(Target, a, [], "")]) :-
    url_resolve(Location, URL, Full),
    !,
    url_without_userinfo(Full, Target).
redirect_links(_, _, []).
