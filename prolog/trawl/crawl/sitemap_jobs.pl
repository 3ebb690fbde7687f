:- module(trawl_crawl_sitemap_jobs,
          [ first_sitemaps/3,           % +Job, +Robots, -Changes
            read_sitemap/5              % +Page, +Peer, +Crawl, -Changes, -Error
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../http/status', [status_error/3]).
:- use_module('../url', [url_resolve/3]).
:- use_module('../url/parts', [http_url/3]).
:- use_module(admission, [judge_links/4, apply_verdicts/3]).
:- use_module(jobs, [url_key/2, new_job/5]).
:- use_module(scope, [in_scope/2, url_site/2]).
:- use_module(sitemap, [sitemap_entries/3]).

/** <module> Sitemaps in a crawl

A sitemap is a job like any other, so it waits its host's turn and survives a
restart. The pages that it lists are links at depth 1.
*/

%!  first_sitemaps(+Job:dict, +Robots:dict, -Changes:list) is det.
%
%   Changes queue the sitemaps that robots.txt names, or else the usual one.
%   Robots is the entry of robots_cache.pl for the origin of Job.

first_sitemaps(Job, Robots, Changes) :-
    job{url: Origin, peer: Peer} :< Job,
    (   robots{sitemaps: Named, peer: Server} :< Robots,
        Named \== []
    ->  url_resolve('/robots.txt', Origin, From),
        findall(Change,
                ( member(Reference, Named),
                  http_url(Reference, From, URL),
                  queue_sitemap(URL, From, Server, Change)
                ),
                Changes)
    ;   url_resolve('/sitemap.xml', Origin, URL),
        queue_sitemap(URL, '', Peer, Change),
        Changes = [Change]
    ).

queue_sitemap(URL, From, Peer, queue(Job, back)) :-
    url_key(URL, Key),
    new_job(sitemap, Key, URL, _{referrer: From, peer: Peer}, Job).

%!  read_sitemap(+Page:dict, +Peer:term, +Crawl:dict, -Changes:list,
%!               -Error:any) is det.
%
%   Queue the pages that it lists. Changes queue the sitemaps that it lists.
%   Error is `null`, or why it cannot be read, which is a warning unless the
%   sitemap was only a guess.

read_sitemap(Page, Peer, Crawl, Changes, Error) :-
    Here = Page.put(crawl, Crawl),
    catch(( entries(Page, Entries),
            findall(link(URL, a, [], ""), member(page(URL, _), Entries), Links),
            judge_links(Here, Links, 1, Verdicts),
            Error = null
          ),
          error(Formal, Context),
          ( ignore(Context = source(Page.final_url)),
            Error = error(Formal, Context),
            complain(Page, Error),
            Entries = [],
            Verdicts = []
          )),
    apply_verdicts(Verdicts, Here,
                   _{depth: 1, referrer: Page.final_url, peer: Peer}),
    findall(Change,
            ( member(sitemap(URL, _), Entries),
              belongs(URL, Page, Crawl),
              queue_sitemap(URL, Page.final_url, Peer, Change)
            ),
            Changes).

entries(Page, Entries) :-
    page{final_url: URL, status: Status, error: Error, body: Body} :< Page,
    (   Error \== null
    ->  throw(Error)
    ;   status_error(URL, Status, Refusal)
    ->  throw(Refusal)
    ;   sitemap_entries(response{url: URL, headers: [], body: Body}, Entries,
                        [warnings(_)])
    ).

complain(Page, Error) :-
    (   Page.from == '',
        Error \= error(rule_error(_, _), _)
    ->  print_message(informational, trawl(no_sitemap(Page.url)))
    ;   print_message(warning, trawl(passed_over(Error)))
    ).

belongs(URL, Index, Crawl) :-
    (   in_scope(Crawl.scope, URL)
    ->  true
    ;   url_site(URL, Site),
        url_site(Index.final_url, Site)
    ).
