:- module(trawl_crawl_jobs,
          [ url_key/2,                  % +URL, -Key
            exact_key/2,                % +URL, -Key
            new_job/5,          % +Purpose, +Key, +URL, +Provenance, -Job
            is_seed/1,                  % +Job
            retried_job/2,              % +Job, -Again
            sitemaps_job/3              % +URL, +Peer, -Job
          ]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(scope, [url_site/2]).
:- use_module(sessions, [without_session_id/2]).

/** <module> The units of a crawl's work

A job is a dict:

  | `key`        | Names it in the seen set |
  | `host`       | Names its queue |
  | `purpose`    | See below |
  | `url`        | What to ask for |
  | `depth`      | Links from a seed |
  | `referrer`   | The page that named the URL, or '' for a seed |
  | `peer`       | The kind of address that named it: see pool_start/5 |
  | `redirected` | The URLs that redirected here, latest first |
  | `data`       | What visit/3 gave for its page, or `null` |
  | `retries`    | How often it has been tried again |

The purpose is one of these:

  - `page`, `check` or `sitemap`
    Fetch the URL, and read it so.
  - `robots` or `probe`
    Fetch a robots.txt, or see whether the host is up, for the job `waiting`.
    These are never queued.
  - `find_sitemaps`
    Queue the sitemaps of a seed's origin, once its robots.txt is known.
  - `depth_update`
    A shorter path has been found to the page `referrer`: offer its `urls`
    again, at its depth plus `step`. Those of visit/3 are URL-Data.
  - `gone`
    Tell that the previous crawl's page at the URL `former` was not reached.
*/

%!  url_key(+URL:atom, -Key:atom) is det.
%!  exact_key(+URL:atom, -Key:atom) is det.
%
%   Key stands for URL in the seen set, and is never sent. A session id makes
%   no difference but to the exact key, which is for what a user asks for.

url_key(URL, Key) :-
    exact_key(URL, Exact),
    ( without_session_id(Exact, Plain) -> Key = Plain ; Key = Exact ).

exact_key(URL, Key) :-
    (   url_part(canonical, URL, Canonical)
    ->  Key = Canonical
    ;   Key = URL
    ).

%!  new_job(+Purpose:atom, +Key:atom, +URL:atom, +Provenance:dict,
%!          -Job:dict) is det.
%
%   Provenance has any keys in which Job differs from a seed. A URL is fetched
%   once for each Purpose, so that to check a link never keeps it from being
%   followed.

new_job(Purpose, URLKey, Link, Provenance, Job) :-
    (   Purpose == page
    ->  Key = URLKey
    ;   atomic_list_concat([Purpose, URLKey], ' ', Key)
    ),
    url_site(Link, Host),
    url_part(without_fragment, Link, URL),
    put_dict(Provenance,
             job{ key: Key, host: Host, purpose: Purpose, url: URL, depth: 0,
                  referrer: '', peer: caller, redirected: [], retries: 0,
                  data: null
                },
             Job).

%!  is_seed(+Job:dict) is semidet.

is_seed(Job) :-
    job{purpose: page, referrer: '', redirected: []} :< Job.

%!  retried_job(+Job:dict, -Again:dict) is det.

retried_job(Job, Again) :-
    Retries is Job.retries + 1,
    Again = Job.put(retries, Retries).

%!  sitemaps_job(+URL:atom, +Peer:term, -Job:dict) is det.

sitemaps_job(URL, Peer, Job) :-
    url_part(origin, URL, Origin),
    new_job(sitemaps, Origin, Origin, _{purpose: find_sitemaps, peer: Peer},
            Job).
