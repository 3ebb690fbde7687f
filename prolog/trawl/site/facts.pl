:- module(trawl_site_facts,
          [ new_site/1,         % -Site
            site_id/2,          % +Site, -Id
            forget_site/1,      % +Id
            add_page/2,         % +Id, +Page
            add_redirect/3,     % +Id, +URL, +Target
            follow_redirects/1, % +Id
            page_url/3,         % +Id, +Given, -URL
            page/4,             % ?Id, ?URL, ?Status, ?Error
            link/5,             % ?Id, ?From, ?To, ?Fragment, ?Link
            anchor/3,           % ?Id, ?URL, ?Anchor
            has_anchors/2,      % ?Id, ?URL
            invalid/3,          % ?Id, ?From, ?Text
            referrer/3          % ?Id, ?URL, ?From
          ]).
:- use_module(library(error),
              [must_be/2, type_error/2, existence_error/2]).
:- use_module(library(lists), [list_to_set/2, member/2]).
:- use_module('../crawl/jobs', [url_key/2]).
:- use_module('../secrets', [text_without_secrets/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(messages, []).

/** <module> What is kept of a site

Facts, which Prolog indexes as they are queried. The first argument of each is
the number of its site, and a URL is a key of url_key/2.
*/

%!  page(?Id:integer, ?URL:atom, ?Status:nonneg, ?Error:any) is nondet.
%!  anchor(?Id:integer, ?URL:atom, ?Anchor:atom) is nondet.
%!  has_anchors(?Id:integer, ?URL:atom) is nondet.
%!  invalid(?Id:integer, ?From:atom, ?Text:atom) is nondet.
%!  referrer(?Id:integer, ?URL:atom, ?From:atom) is nondet.
%
%   A page has_anchors if they were all read, though there may be none. Its
%   referrer is the page or sitemap that first named it.

:- dynamic
    is_open/1, page/4, anchor/3, has_anchors/2, invalid/3, referrer/3,
    link/8,             % Id, From, To, Fragment, and the parts of a link/4
    redirect/3,         % Id, URL, Target, with any fragment: while loading
    moved/4.            % Id, URL, End, Named: see redirects_end/5
:- volatile
    is_open/1, page/4, anchor/3, has_anchors/2, invalid/3, referrer/3, link/8,
    redirect/3, moved/4.

%!  link(?Id:integer, ?From:atom, ?To:atom, ?Fragment:atom,
%!       ?Link:link) is nondet.
%
%   Fragment is what a browser looks for on arriving at To, or ''.

link(Id, From, To, Fragment, link(URL, Tag, Rel, Text)) :-
    link(Id, From, To, Fragment, URL, Tag, Rel, Text).

%!  new_site(-Site:site) is det.
%!  site_id(+Site:site, -Id:integer) is det.
%!  forget_site(+Id:integer) is det.

new_site(site(Id)) :-
    flag(trawl_site, Id, Id + 1),
    assertz(is_open(Id)).

site_id(Site, Id) :-
    (   ground(Site), Site = site(Number)
    ->  ( is_open(Number) -> Id = Number ; existence_error(site, Site) )
    ;   must_be(ground, Site),
        type_error(site, Site)
    ).

forget_site(Id) :-
    retractall(is_open(Id)),
    retractall(page(Id, _, _, _)),
    retractall(anchor(Id, _, _)),
    retractall(has_anchors(Id, _)),
    retractall(invalid(Id, _, _)),
    retractall(referrer(Id, _, _)),
    retractall(link(Id, _, _, _, _, _, _, _)),
    retractall(redirect(Id, _, _)),
    retractall(moved(Id, _, _, _)).

%!  page_url(+Id:integer, +Given:text, -URL:atom) is det.
%
%   URL is the one under which the site knows Given.

page_url(Id, Given, URL) :-
    (   atom(Given), page(Id, Given, _, _)
    ->  URL = Given
    ;   must_be(text, Given),
        atom_string(Written, Given),
        url_key(Written, Key),
        ( moved(Id, Key, End, _) -> URL = End ; URL = Key )
    ).


                 /*******************************
                 *             PAGES            *
                 *******************************/

%!  add_page(+Id:integer, +Page:dict) is det.
%
%   A URL may come twice, as when it is checked and later followed. Then the
%   answer that was read counts.

add_page(Id, Page) :-
    page{final_url: Final, status: Status, error: Error, from: From} :< Page,
    url_key(Final, URL),
    (   ( Page.change == gone ; is_redirect(Id, URL, Page) ; is_read(Id, URL) )
    ->  true
    ;   retractall(page(Id, URL, _, _)),
        assertz(page(Id, URL, Status, Error)),
        ( From == '' -> true ; add_referrer(Id, URL, From) ),
        ( Status < 300, Error == null -> add_content(Id, URL, Page) ; true )
    ).

is_redirect(Id, URL, Page) :-
    between(300, 399, Page.status),
    Page.error == null,
    redirect(Id, URL, _).

is_read(Id, URL) :-
    ( has_anchors(Id, URL) ; link(Id, URL, _, _, _) ).

add_referrer(Id, URL, From) :-
    url_key(From, Key),
    assertz(referrer(Id, URL, Key)).

add_content(Id, URL, Page) :-
    each_once(Link, Page.links, add_link(Id, URL, Link)),
    (   page{anchors: Anchors, invalid: Texts} :< Page
    ->  assertz(has_anchors(Id, URL)),
        each_once(Anchor, Anchors, assertz(anchor(Id, URL, Anchor))),
        each_once(Text, Texts, add_invalid(Id, URL, Text))
    ;   true
    ).

:- meta_predicate each_once(?, +, 0).

each_once(Element, List, Goal) :-
    list_to_set(List, Set),
    forall(member(Element, Set), Goal).

% A data: URL leads nowhere, and may be as large as a body.
add_link(Id, From, link(URL, Tag, Rel, Text)) :-
    (   sub_atom(URL, 0, _, _, 'data:')
    ->  true
    ;   url_key(URL, To),
        fragment(URL, '', Fragment),
        assertz(link(Id, From, To, Fragment, URL, Tag, Rel, Text))
    ).

fragment(URL, Default, Fragment) :-
    ( url_part(fragment, URL, Own) -> Fragment = Own ; Fragment = Default ).

add_invalid(Id, From, Written) :-
    text_without_secrets(Written, Safe),
    atom_string(Text, Safe),
    assertz(invalid(Id, From, Text)).


                 /*******************************
                 *           REDIRECTS          *
                 *******************************/

%!  add_redirect(+Id:integer, +URL:atom, +Target:atom) is det.

add_redirect(Id, URL, Target) :-
    url_key(URL, Key),
    retractall(redirect(Id, Key, _)),
    assertz(redirect(Id, Key, Target)).

%!  follow_redirects(+Id:integer) is det.
%
%   Make each link to a URL that redirects lead to where that ends. A URL that
%   has also given a page, say once a cookie was set, is that page.

follow_redirects(Id) :-
    forall(page(Id, URL, _, _), retractall(redirect(Id, URL, _))),
    forall(redirect(Id, URL, _), redirects_end(Id, URL, [], _, _)),
    forall(moved(Id, URL, End, Named), move_links(Id, URL, End, Named)).

%   redirects_end(+Id, +URL, +Way, -End, -Named) is det.
%
%   Way has the URLs that led here, and Named is the last target from here on
%   that has a fragment, or ''. Each hop is taken only once.

redirects_end(Id, URL, Way, End, Named) :-
    (   retract(redirect(Id, URL, Target))
    ->  url_key(Target, Next),
        redirects_end(Id, Next, [URL|Way], End, Later),
        (   Later == '', url_part(fragment, Target, _)
        ->  Named = Target
        ;   Named = Later
        ),
        ( End == URL -> true ; assertz(moved(Id, URL, End, Named)) )
    ;   moved(Id, URL, End, Named)
    ->  true
    ;   End-Named = URL-'',
        (   memberchk(URL, Way)
        ->  assertz(page(Id, URL, 0, error(redirect_loop, source(URL))))
        ;   true
        )
    ).

% The fragment of a redirect takes the place of the link's own.
move_links(Id, Old, End, Named) :-
    forall(retract(link(Id, From, Old, Own, URL, Tag, Rel, Text)),
           ( fragment(Named, Own, Fragment),
             assertz(link(Id, From, End, Fragment, URL, Tag, Rel, Text))
           )).
