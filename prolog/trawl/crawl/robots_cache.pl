:- module(trawl_crawl_robots_cache,
          [ robots_entry/4,             % +Job, +Cache, +Crawl, -Entry
            robots_fetch/3,             % +Entry, +Waiting, -Job
            update_robots/5,            % +Job, +Answer, +Crawl, +Cache0, -Cache
            crawl_delay/2               % +Cache, -Seconds
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [selectchk/3]).
:- use_module('../source', [source_text/3]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(jobs, [retried_job/2]).
:- use_module(robots, [robots_parse/3]).
:- set_prolog_flag(optimise, true).

/** <module> Fetching robots.txt, and keeping it, as RFC 9309 says

A host's cache is a list of Origin-Entry. An entry is a dict:

  | `rules`    | As from robots_parse/3, or `none` if it has never been read |
  | `delay`, `sitemaps` | As from robots_parse/3 |
  | `peer`     | The kind of address that served them |
  | `error`    | Why it could not be read the last time, or `none` |
  | `expiry`   | When to ask again |
  | `fetch`    | The keys of the job that has to fetch it first, or `none` |
*/

%!  robots_entry(+Job:dict, +Cache:list, +Crawl:dict, -Entry:dict) is det.
%
%   Entry is what holds for the URL of Job.

robots_entry(Job, Cache, Crawl, Entry) :-
    get_dict(robots, Crawl, true),
    get_dict(url, Job, URL),
    !,
    url_part(origin, URL, Origin),
    ( memberchk(Origin-Cached, Cache) -> true ; unknown(Cached) ),
    (   get_dict(fetch, Cached, none),
        has_expired(Cached, Crawl)
    ->  atom_concat(Origin, '/robots.txt', File),
        Entry = Cached.put(fetch, _{ purpose: robots, url: File, referrer: '',
                                     peer: Job.peer, redirected: [], retries: 0,
                                     data: null
                                   })
    ;   Entry = Cached
    ).
robots_entry(_, _, _, Entry) :-
    unrestricted(Entry).

% A failure that an earlier run met does not bind this one.
has_expired(Entry, Crawl) :-
    robots{expiry: Expiry, error: Error} :< Entry,
    (   get_time(Now),
        Now >= Expiry
    ;   Error \== none,
        failure_lasts(Seconds),
        Expiry - Seconds < Crawl.start
    ).

failure_lasts(60).

unknown(robots{ rules: none, delay: 0, sitemaps: [], peer: public, error: none,
                expiry: 0, fetch: none
              }).

unrestricted(Entry) :-
    known(robots{rules: [], delay: 0, sitemaps: []}, public, Entry).

known(Robots, Peer, Entry) :-
    get_time(Now),
    Expiry is Now + 24 * 3600,
    put_dict(_{peer: Peer, error: none, expiry: Expiry, fetch: none}, Robots,
             Entry).

%!  robots_fetch(+Entry:dict, +Waiting:dict, -Job:dict) is semidet.
%
%   Job has to be done before the job Waiting.

robots_fetch(Entry, Waiting, Job) :-
    get_dict(fetch, Entry, Keys),
    Keys \== none,
    Job = job{}.put(Keys).put(_{host: Waiting.host, waiting: Waiting}).

%!  update_robots(+Job:dict, +Answer:dict, +Crawl:dict, +Cache0:list,
%!                -Cache:list) is det.

update_robots(Job, Answer, Crawl, Cache0, [Origin-Entry|Others]) :-
    url_part(origin, Job.waiting.url, Origin),
    (   selectchk(Origin-Entry0, Cache0, Others)
    ->  true
    ;   unknown(Entry0),
        Others = Cache0
    ),
    answer{step: Step, page: Page, peer: Peer} :< Answer,
    once(entry(Step, Page, Peer, Job, Crawl, Entry0, Entry)).

%   entry(+Step, +Page, +Peer, +Job, +Crawl, +Entry0, -Entry) is multi.

entry(wait(_), _, _, Job, _, Entry0, Entry) :-
    Entry = Entry0.put(fetch, Job).
entry(retry(_), _, _, Job, _, Entry0, Entry) :-
    retried_job(Job, Again),
    Entry = Entry0.put(fetch, Again).
entry(redirect(Target), _, Peer, Job, _, Entry0, Entry) :-
    url_part(origin, Target, _),
    Next = Job.put(_{ url: Target, peer: Peer, retries: 0,
                      redirected: [Job.url|Job.redirected]
                    }),
    Entry = Entry0.put(fetch, Next).
entry(done, Page, _, _, _, Entry0, Entry) :-
    unreachable(Page, Formal),
    failed(Formal, Entry0, Entry).
entry(done, Page, Peer, _, Crawl, Entry0, Entry) :-
    Page.status < 300,
    catch(( source_text(bytes(Page.body), Text,
                        [warnings(_), max_size(2_000_000)]),
            robots_parse(Text, Crawl.agent, Robots),
            known(Robots, Peer, Entry)
          ),
          error(Formal, _),
          failed(Formal, Entry0, Entry)).
entry(_, _, _, _, _, _, Entry) :-
    unrestricted(Entry).

% RFC 9309 forbids all while a robots.txt is unreachable, but not if it is
% unavailable, as it is when its redirects lead nowhere.
unreachable(Page, Formal) :-
    Page.error = error(Formal, _),
    Formal \= limit_error(max_redirect, _),
    Formal \= permission_error(redirect, _, _),
    Formal \= transfer_error(not_archived, _).  % a replay troubles no server
unreachable(Page, status(Page.status)) :-
    ( Page.status >= 500 ; Page.status =:= 429 ).

% While a server cannot be asked, what it said before still stands.
failed(Formal, Entry0, Entry) :-
    get_time(Now),
    failure_lasts(Seconds),
    Expiry is Now + Seconds,
    Entry = Entry0.put(_{error: Formal, expiry: Expiry, fetch: none}).

%!  crawl_delay(+Cache:list, -Seconds:number) is det.
%
%   Seconds is the longest `Crawl-delay` of a host's origins. It is a day at
%   most, or one wild line would shut a stored crawl for good.

crawl_delay(Cache, Seconds) :-
    foldl(longer_delay, Cache, 0, Seconds).

longer_delay(_-Entry, Seconds0, Seconds) :-
    get_dict(delay, Entry, Delay),
    Seconds is max(Seconds0, min(Delay, 24 * 3600)).
