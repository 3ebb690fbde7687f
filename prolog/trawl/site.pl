:- module(trawl_site,
          [ site_load/3,                % +Seeds, -Site, :Options
            site_close/1,               % +Site
            site_page/3,                % +Site, ?URL, ?Status
            site_link/4,                % +Site, ?From, ?To, ?Link
            site_anchor/3,              % +Site, ?URL, ?Id
            site_url/3,                 % +Site, +Given, -URL
            site_problem/2              % +Site, -Problem
          ]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(crawl, [crawl/3]).
:- use_module(options, [refuse_options/3]).
:- use_module(site/facts,
              [ new_site/1, site_id/2, forget_site/1, add_page/2,
                add_redirect/3, follow_redirects/1, page_url/3, page/4, link/5,
                anchor/3
              ]).
:- use_module(site/problems, [problems/2]).

/** <module> A site as relations

```
?- site_load('https://example.org/', Site, []),
   site_link(Site, From, To, _),
   site_page(Site, To, 404).
```

Each page has one URL: where its redirects end, with no fragment or session
id, and with its escapes in their normal form. A URL that is given may be any
that leads there. The relations are indexed on whichever arguments are bound,
and may be used from any thread.
*/

:- meta_predicate site_load(+, -, :).

:- predicate_options(site_load/3, 3, [pass_to(trawl_crawl:crawl/3, 3)]).

%!  site_load(+Seeds:any, -Site:site, :Options:list) is det.
%
%   Crawl from Seeds, and keep what is found, but for the bodies, until
%   site_close/1. Options are those of crawl/3, less state(Place): a crawl that
%   is resumed or shared gives only a part of a site.

site_load(Seeds, Site, Module:Options) :-
    must_be(var, Site),
    refuse_options(site_load/3, [crawl:state], Options),
    setup_call_catcher_cleanup(new_site(Site),
                               once(load(Seeds, Site, Module:Options)),
                               Ending,
                               ( Ending == exit -> true ; site_close(Site) )).

load(Seeds, Site, Module:Options) :-
    site_id(Site, Id),
    Own = [ anchors(true), links(true), body(false), headers(false),
            on_redirect(trawl_site:add_redirect(Id))
          | Options
          ],
    forall(crawl(Seeds, Page, Module:Own), add_page(Id, Page)),
    follow_redirects(Id).

%!  site_close(+Site:site) is det.
%
%   Free Site. Any later use of it is an existence error.

site_close(Site) :-
    site_id(Site, Id),
    forget_site(Id).

%!  site_page(+Site:site, ?URL:atom, ?Status:nonneg) is nondet.
%
%   URL was asked for, and answered with Status, or 0 if no answer came.

site_page(Site, URL, Status) :-
    site_id(Site, Id),
    named(Id, URL, Page),
    page(Id, Page, Status, _).

%!  site_link(+Site:site, ?From:atom, ?To:atom, ?Link:link) is nondet.
%
%   The page From has Link, as from html_links/3, which leads to To. That is
%   a URL of site_page/3, if it was asked for.

site_link(Site, From, To, Link) :-
    site_id(Site, Id),
    named(Id, From, Source),
    named(Id, To, Target),
    link(Id, Source, Target, _, Link).

%!  site_anchor(+Site:site, ?URL:atom, ?Id:atom) is nondet.
%
%   The page at URL has an element with this `id`, or an `a` of this `name`.

site_anchor(Site, URL, Anchor) :-
    site_id(Site, Id),
    named(Id, URL, Page),
    anchor(Id, Page, Anchor).

%!  site_url(+Site:site, +Given:text, -URL:atom) is det.
%
%   URL is the one that the relations of Site have for Given.

site_url(Site, Given, URL) :-
    site_id(Site, Id),
    page_url(Id, Given, Own),
    URL = Own.

named(Id, Given, URL) :-
    ( var(Given) -> URL = Given ; page_url(Id, Given, URL) ).

%!  site_problem(+Site:site, -Problem:dict) is nondet.
%
%   Problem is each thing that is broken in Site, once, in the order of their
%   URLs. To find all, load it with check_links(true).
%
%     | `problem` | `status`, `error`, `fragment` or `invalid` |
%     | `url`     | What is missing; for `invalid`, the text that is no URL |
%     | `status`  | Of that page, or 0 |
%     | `error`   | Why it could not be read, or `null` |
%     | `on`      | The pages that have the problem |
%     | `links`   | Page-Link for each link that has it |

site_problem(Site, Problem) :-
    site_id(Site, Id),
    problems(Id, Problems),
    site_id(Site, Id),                  % another thread may have closed it
    member(Problem, Problems).
