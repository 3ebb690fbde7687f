:- module(trawl_crawl,
          [ crawl/3,                    % +Seeds, -Page, :Options
            crawl_scrape/3,             % +Seeds, -Record, :Options
            crawl_scrape/4,             % +Seeds, -Page, -Records, :Options
            url_key/2,                  % +URL, -Key
            robots_allowed/3,           % +RobotsText, +Agent, +URL
            sitemap_url/4               % +Source, -URL, -Modified, +Options
          ]).
:- use_module(library(error), [must_be/2, domain_error/2, existence_error/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [meta_options/3]).
:- use_module(crawl/engine, [crawl_page/3]).
:- use_module(crawl/jobs, [url_key/2 as seen_key]).
:- use_module(crawl/robots, [robots_parse/3, robots_permit/2]).
:- use_module(crawl/setup, [with_crawl/4]).
:- use_module(crawl/sitemap, [sitemap_page/4]).
:- use_module(http/client, [with_client/3]).
:- use_module(options, [refuse_options/3]).
:- use_module(rules/call, [given_rule/3]).
:- use_module(secrets, [url_without_secret/2, url_without_userinfo/2]).
:- use_module(url, [url_resolve/3]).

/** <module> Crawling

A crawl is a nondeterministic predicate, and its policy is a few clauses. The
default ones are in crawl/policy.pl; rules_load/2 tells of a user's.
*/

:- meta_predicate
    crawl(+, -, :),
    crawl_scrape(+, -, :),
    crawl_scrape(+, -, -, :).

:- takes_options(crawl/3, [ crawl, rules, links, source:encoding, request,
                            document, parallel
                          ]).
:- predicate_options(crawl_scrape/3, 3, [pass_to(crawl/3, 3)]).
:- predicate_options(crawl_scrape/4, 4, [pass_to(crawl/3, 3)]).
:- predicate_options(sitemap_url/4, 4, [pass_to(trawl_xml:xml_read/3, 3)]).

%!  crawl(+Seeds:any, -Page:dict, :Options:list) is nondet.
%
%   Page is each page that can be reached from Seeds, a URL or a list of
%   them, as it arrives. Transfers go on while the caller works, but only a
%   bounded way ahead, and a cut ends them.
%
%   ```
%   ?- crawl('https://example.org/', Page, [max_depth(2)]),
%      Page.status =:= 404.
%   ```
%
%   A page is a dict with these keys:
%
%     | `url`       | What was asked for |
%     | `final_url` | Where its redirects led |
%     | `base`      | What its links are resolved against |
%     | `status`    | The HTTP status, or 0 if none came |
%     | `type`      | The media type, or '' |
%     | `headers`   | As in a response of url_fetch/4 |
%     | `depth`     | Links from a seed |
%     | `from`      | The page that first named it, or '' for a seed |
%     | `title`     | A string |
%     | `links`     | As from html_links/3 |
%     | `robots`    | What it asks of robots, such as [noindex] |
%     | `error`     | `null`, unless the transfer or a rule failed |
%     | `warnings`  | Strings, about bytes that did not decode |
%     | `change`    | `null`, unless there is a previous(File) |
%     | `data`      | What visit/3 gave for it, or `null` |
%     | `body`, `charset` | For page_body/2 and page_dom/2 |
%
%   A redirect whose target is refused, or was queued before, is a page of
%   its own, with the target as its only link.
%
%   Options, besides those of url_open/3 that shape a request:
%
%     - rules(+Module)
%       Apply its login/1, follow/2, skip/3, visit/2, visit/3 and check/2.
%     - scope(+Scope)
%       Stay on the seeds' `host` (the default), their registrable `domain`
%       or under their folder (`prefix`), or go to `any` host.
%     - max_depth(+Links), max_pages(+Count)
%       No limit by default. Depth counts the shortest path.
%     - delay(+Seconds)
%       Ask a host for one page at a time, and wait this long after each.
%     - max_wait(+Seconds)
%       Give up, with a warning, on a host that is down for longer than this
%       (600), or asks for a longer wait. Its pages stay queued.
%     - concurrency(+Count), host_concurrency(+Count)
%       Transfers at once, in all (64) and to one host (4).
%     - sitemaps(+Bool)
%       Also queue what the sitemaps of the seeds' hosts list.
%     - assets(+Bool)
%       Also fetch images, styles and the URLs in them, scripts and linked
%       files, within the scope. Each comes as a page, with its body.
%     - check_links(+Bool), offsite(+Bool)
%       Ask for the status of every link that is not followed, as the rule
%       check/2 can; but with offsite(false), of none outside the scope.
%     - robots(+Bool)
%       If `false`, do not ask for robots.txt: for a site of your own.
%     - state(+Place)
%       Keep the crawl in this SQLite file, so that it can be resumed; or at
%       this `redis://` URL, where workers share the one of their name(Name).
%       Each run asks again for the pages that failed for a transient cause.
%     - before_commit(:Goal)
%       Call Goal before pages are stored as done, to sync what came of them.
%     - on_skip(:Goal)
%       Call call(Goal, URL, Reason) once for each URL that is refused.
%     - on_redirect(:Goal)
%       Call call(Goal, URL, Target) for each hop of a redirect.
%     - max_link_length(+Bytes), max_repeats(+Count), max_variants(+Count)
%       Loosen the rules against traps (2,048, 3 and 250,000).
%     - on_summary(:Goal)
%       Call call(Goal, Stage, Summary) at the `start`, at the `end`, and with
%       `progress` ten times a second. Summary has this run's `pages`, how
%       many `failed`, its `records` (`null` unless it scrapes), its `seconds`
%       and whether it `gave_up` on a host; and for all runs the `total` pages,
%       those `queued`, those that are `to_retry`, and Reason-Count for the
%       links `skipped`.
%     - links(+Bool), body(+Bool), headers(+Bool)
%       If `false`, and there are no rules, that key may be left empty, which
%       is faster.
%
%   The options `method`, `post` and `range` are for the seeds alone.
%
%   @error domain_error(http_url, Seed) for a seed that is not http(s).
%   @error login_error(Cause) if login/1 fails or throws.

crawl(Seeds, Page, Options) :-
    crawled(Seeds, false, Page, _, Options).

crawled(Seeds, Scraping, Page, Records, QualifiedOptions) :-
    meta_options(is_meta, QualifiedOptions, Options),
    refuse_options(crawl/3, [reply:status_code, reply:final_url, reply:header,
                             reply:size, request:via, source:base_url],
                   Options),
    with_crawl(Seeds, Crawl, crawl_page(Crawl, Page, Records),
               [scraping(Scraping)|Options]).

is_meta(on_skip).
is_meta(on_redirect).
is_meta(on_summary).
is_meta(before_commit).

%!  crawl_scrape(+Seeds:any, -Record:any, :Options:list) is nondet.
%
%   Record is each answer of the rule scrape/2 for each page of crawl/3 that
%   is not a redirect. A page with an error is reported as a warning.
%   So is the furthest goal that the rule reached, if no page gave a record;
%   with explain(true), for each page that gives none.
%
%   ```
%   ?- rules_load('shop.pl', Rules),
%      crawl_scrape('https://example.org/shop/', Record, [rules(Rules)]).
%   ```
%
%   @error existence_error(rule, scrape/2) if there is no such rule.

crawl_scrape(Seeds, Record, Options) :-
    crawl_scrape(Seeds, Page, Records, Options),
    (   Page.error == null
    ->  true
    ;   print_message(warning, trawl(passed_over(Page.error)))
    ),
    member(Record, Records).

%!  crawl_scrape(+Seeds:any, -Page:dict, -Records:list,
%!               :Options:list) is nondet.
%
%   Page is each page of crawl/3, and Records all that scrape/2 gives for it.

crawl_scrape(Seeds, Page, Records, Module:Options) :-
    (   given_rule(Options, scrape(_, _), _)
    ->  crawled(Seeds, true, Page, Records, Module:Options)
    ;   existence_error(rule, scrape/2)
    ).

%!  url_key(+URL:text, -Key:atom) is det.
%
%   Key is the form under which a crawl takes two URLs for one: it has no
%   fragment, session id or password, and its escapes are uniform.
%
%   ```
%   ?- url_key('HTTP://Example.org:80/%7Eme#top', Key).
%   Key = 'http://example.org/~me'.
%   ```
%
%   @error domain_error(url, URL) if it is not absolute.

url_key(URL, Key) :-
    must_be(text, URL),
    (   url_resolve(URL, '', Full)
    ->  url_without_userinfo(Full, Public),
        seen_key(Public, Found),
        Key = Found
    ;   url_without_secret(URL, Name),
        domain_error(url, Name)
    ).

%!  robots_allowed(+RobotsText:text, +Agent:text, +URL:text) is semidet.
%
%   A robots.txt that reads RobotsText lets Agent fetch URL, by RFC 9309.
%   URL may be just a path, and Agent a whole User-Agent header.
%
%   ```
%   ?- robots_allowed("User-agent: *\nDisallow: /cart", trawl, '/shop/').
%   true.
%   ```

robots_allowed(RobotsText, Agent, URL) :-
    must_be(text, RobotsText),
    must_be(text, Agent),
    (   url_resolve(URL, 'http://localhost/', Absolute)
    ->  robots_parse(RobotsText, Agent, Robots),
        robots_permit(Robots.rules, Absolute)
    ;   domain_error(url, URL)
    ).

%!  sitemap_url(+Source:source, -URL:atom, -Modified:any,
%!              +Options:list) is nondet.
%
%   URL is each page that the sitemap in Source lists, and Modified its time,
%   or `null`. A sitemap is XML, plain text or a feed, gzipped or not. Those
%   of an index are fetched as they are needed, each once; one that cannot be
%   read is a warning. Options are those of xml_read/3.
%
%   ```
%   ?- sitemap_url('https://example.org/sitemap.xml', URL, Modified, []).
%   ```
%
%   @error not_a_sitemap(What) if Source holds something else.

sitemap_url(Source, URL, Modified, Given) :-
    with_client(Given, Options, sitemap_page(Source, URL, Modified, Options)).
