:- module(trawl_crawl_jobs,
          [ url_key/2,                  % +URL, -Key
            fetch_job/6,        % +Purpose, +Key, +URL, +Depth, +Via, -Job
            sitemaps_job/3,             % +URL, +Peer, -Job
            job_url/2,                  % +Job, -URL
            job_peer/2                  % +Job, -Peer
          ]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(scope, [url_site/2]).

/** <module> What a crawl puts in its frontier

The task of a job is one of these:

  - fetch(URL, Purpose, Via, Tries)
    Purpose is `page`, `check` or `sitemap`. Via is via(From, Peer, Hops): the
    page that named URL ('' for a seed), the kind of address that it came
    from, and the URLs that redirected here, latest first.
  - find_sitemaps(URL, Peer)
    Queue the sitemaps of a seed's origin, once its robots.txt is known.
  - relay(Step, From, Peer, URLs)
    A shorter path has been found to the page From: offer its links again, at
    its depth plus Step.
*/

%!  url_key(+URL:atom, -Key:atom) is det.
%
%   Key stands for URL in the seen set, and is never sent.

url_key(URL, Key) :-
    (   url_part(canonical, URL, Canonical)
    ->  Key = Canonical
    ;   Key = URL
    ).

%!  fetch_job(+Purpose:atom, +Key:atom, +URL:atom, +Depth:nonneg, +Via:term,
%!            -Job:job) is det.
%
%   A URL is fetched once for each Purpose, so that to check a link never
%   keeps it from being followed.

fetch_job(Purpose, Key, URL, Depth, Via,
          job(Name, Host, Depth, fetch(Sent, Purpose, Via, 0))) :-
    (   Purpose == page
    ->  Name = Key
    ;   atomic_list_concat([Purpose, Key], ' ', Name)
    ),
    url_site(URL, Host),
    url_part(without_fragment, URL, Sent).

%!  sitemaps_job(+URL:atom, +Peer:term, -Job:job) is det.

sitemaps_job(URL, Peer, job(Key, Host, 0, find_sitemaps(Origin, Peer))) :-
    url_part(origin, URL, Origin),
    atom_concat('sitemaps ', Origin, Key),
    url_site(URL, Host).

%!  job_url(+Job:job, -URL:atom) is semidet.
%!  job_peer(+Job:job, -Peer:term) is semidet.
%
%   Both fail for a job that needs nothing from its host.

job_url(job(_, _, _, fetch(URL, _, _, _)), URL) :- !.
job_url(job(_, _, _, find_sitemaps(URL, _)), URL).

job_peer(job(_, _, _, fetch(_, _, via(_, Peer, _), _)), Peer) :- !.
job_peer(job(_, _, _, find_sitemaps(_, Peer)), Peer).
