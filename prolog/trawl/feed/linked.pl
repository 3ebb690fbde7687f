:- module(trawl_feed_linked,
          [ linked_articles/3,          % +Requests, :Goal, +Options
            article_at/3                % +Articles, +Link, -Outcome
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(assoc), [del_assoc/4, list_to_assoc/2]).
:- use_module(library(lists), [member/2]).
:- use_module('../article', [page_article/2]).
:- use_module('../http/pool', [public_host/1]).
:- use_module('../http/status', [status_error/3]).
:- use_module('../options', [without_options/3]).
:- use_module('../source/place', [source_name/2, source_place/2]).
:- use_module('../url/parts', [url_part/3, http_url/3]).
:- use_module(batch, [batch_result/5]).
:- use_module(messages, []).

/** <module> The articles that the items of feeds link to

All links make one batch, so that the limits hold for them together, and one
that several feeds have is fetched once.
*/

:- meta_predicate linked_articles(+, 2, +).

%!  linked_articles(+Requests:list, :Goal:callable, +Options:list) is nondet.
%
%   For each links(Key, Source, Links), in order, call(Goal, Key, Articles) once
%   Articles has those Links, which the feed at Source gave. Options are those
%   of the feeds.

linked_articles(Requests, Goal, Options) :-
    referrers(Requests, Referrers),
    foldl(request_jobs, Requests, Referrers-Jobs, _-[]),
    without_options([ request:method, request:post, request:range, reply,
                      feeds:on_progress
                    ], Options, Shared),
    setup_call_cleanup(
        trie_new(Articles),
        ( batch_result(Jobs, read_article, Job, Outcome, Shared),
          arrived(Job, Outcome, Articles, Goal)
        ),
        trie_destroy(Articles)).

arrived(page(URL), Outcome, Articles, _) :-
    trie_insert(Articles, URL, Outcome),
    fail.
arrived(request(Key), _, Articles, Goal) :-
    call(Goal, Key, Articles).

%!  article_at(+Articles:blob, +Link:atom, -Outcome:compound) is semidet.
%
%   Outcome is ok(HTML) or failed(Error). Fails unless Link has been fetched.

article_at(Articles, Link, Outcome) :-
    url_part(without_fragment, Link, URL),
    trie_lookup(Articles, URL, Outcome).

% Results come in order, so a job with nothing to do marks the end of each.
request_jobs(links(Key, _, Links), Left0-Jobs0, Left-Jobs) :-
    foldl(link_job, Links, Left0-Jobs0, Left-[request(Key)-ok(done)|Jobs]).

link_job(Link, Left0-Jobs0, Left-Jobs) :-
    url_part(without_fragment, Link, URL),
    (   del_assoc(URL, Left0, Via, Left)
    ->  Jobs0 = [page(URL)-fetch(URL, [via(Via)], URL)|Jobs]
    ;   Left-Jobs0 = Left0-Jobs
    ).

read_article(_, failed(Error), failed(Error)) :-
    !.
read_article(URL, ok(Response), Outcome) :-
    source_name(URL, Name),
    (   status_error(Name, Response.status, Error)
    ->  Outcome = failed(Error)
    ;   page_article(Response, Article),
        Article.content \== ""
    ->  Outcome = ok(Article.content)
    ;   Outcome = failed(error(no_article_at_link, source(Name)))
    ).

%   Referrers maps each URL to the feed that it is fetched for. Of several,
%   that is the one with the best right to it.

referrers(Requests, Referrers) :-
    findall(URL-(Rank-Via),
            ( member(links(_, Source, Links), Requests),
              referrer(Source, Via),
              member(Link, Links),
              url_part(without_fragment, Link, URL),
              once(rank(Via, URL, Rank))
            ),
            Ranked),
    msort(Ranked, Sorted),
    sort(1, @<, Sorted, Best),
    findall(URL-Via, member(URL-(_-Via), Best), Pairs),
    list_to_assoc(Pairs, Referrers).

rank(Via, URL, 1) :- url_part(origin, Via, Own), url_part(origin, URL, Own).
rank(Via, _,   2) :- url_part(host, Via, Host), \+ public_host(Host).
rank(_,   _,   3).

% A file is on this machine, but shares its origin, and so the caller's
% credentials, with no link: nothing listens on port 0.
referrer(Source, Via) :-
    source_place(Source, Place),
    (   ( Place = url(Text) ; is_dict(Place), get_dict(url, Place, Text) ),
        http_url(Text, '', URL)
    ->  Via = URL
    ;   Via = 'http://localhost:0/'
    ).
