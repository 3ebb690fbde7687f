:- module(trawl_crawl_changes,
          [ with_change/4,              % +Job, +Crawl, +Page0, -Page
            queue_gone/1,               % +Crawl
            gone_page/3                 % +Job, +Crawl, -Page
          ]).
:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../archive/index', [index_url/2, index_note/3, index_noted/3]).
:- use_module('../archive/reader', [stored_reply/3]).
:- use_module('../http/replay', [last_answer/3]).
:- use_module('../http/retry', [transient/1]).
:- use_module('../http/status', [redirect_location/3]).
:- use_module('../page/archived', [archived_page/4]).
:- use_module('../page/reading', [blank_page/3, page_format/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(data, [visits_counter/2]).
:- use_module(frontier,
              [frontier_look_up/3, frontier_count/3, frontier_tally/2]).
:- use_module(jobs, [url_key/2]).
:- use_module(stored, [store_changes/2]).

/** <module> What has changed since the previous crawl

Crawl.previous is the index of its archives, or `none`. The transfer layer
notes there which URLs were `asked` for, and which were `not_modified`.
*/

%!  with_change(+Job:dict, +Crawl:dict, +Page0:dict, -Page:dict) is det.
%
%   Page says whether it is `new`, `changed` or the `same`.

with_change(Job, Crawl, Page0, Page) :-
    get_dict(previous, Crawl, Index),
    (   Index == none
    ->  Page = Page0
    ;   once(change(Page0, Job, Index, Change)),
        put_dict(change, Page0, Change, Page),
        note_failure(Page, Index)
    ).

change(Page, _, Index, same) :-
    Page.error == null,
    url_part(canonical, Page.final_url, Key),
    index_noted(Index, Key, not_modified).
change(Page, Job, Index, same) :-
    page{error: null, final_url: URL, status: Status, body: Body} :< Page,
    last_answer(Index, URL, answer(_, Status, _, Stored)),
    string_length(Body, Size),
    stored_reply(Stored, Size, Before),
    is_same(Page, Job, Before).
change(Page, _, Index, changed) :-
    member(URL, [Page.final_url, Page.url]),
    last_answer(Index, URL, _).
change(_, _, _, new).

is_same(Page, Job, reply(Status, Headers, Body, Fault)) :-
    (   redirect_location(Status, Headers, Location)
    ->  memberchk(location-Location, Page.headers)
    ;   is_unread(Page, Job)
    ->  include(describes_body, Headers, Before),
        include(describes_body, Page.headers, Now),
        msort(Before, Sorted),
        msort(Now, Sorted)
    ;   Fault == none,
        Body == Page.body
    ).

is_unread(Page, Job) :-
    Page.body == "",
    ( Job.purpose == check ; page_format(Page.type, other) ).

describes_body(Name-_) :-
    memberchk(Name, [content_type, content_length, etag, last_modified]).

note_failure(Page, Index) :-
    (   ( Page.error \== null ; transient(status(Page.status)) ),
        url_part(canonical, Page.final_url, Key)
    ->  index_note(Index, Key, failed)
    ;   true
    ).


                 /*******************************
                 *             GONE             *
                 *******************************/

%!  queue_gone(+Crawl:dict) is semidet.
%
%   Queue a job for each previous page that was not reached, so that it comes
%   once, whatever the kills and workers. Fails if the crawl is unfinished.

queue_gone(Crawl) :-
    get_dict(previous, Crawl, Index),
    Index \== none,
    frontier_tally(Crawl.frontier, Tally),
    Tally.queued + Tally.postponed =:= 0,
    findall(URL, index_noted(Index, URL, failed), Failed),
    note_hidden(Failed, Crawl),
    forall(( index_url(Index, URL), is_gone(URL, Crawl) ),
           ( atom_concat('gone ', URL, Key),
             Job = job{ key: Key, host: gone, depth: 0, purpose: gone,
                        former: URL
                      },
             store_changes(Crawl, [queue(Job, back)])
           )).

% What lies behind a page that failed this time may well be there still.
note_hidden([], _).
note_hidden([URL|URLs], Crawl) :-
    findall(Key,
            ( previous_page(URL, Crawl, Page),
              get_dict(links, Page, Links),
              member(link(Target, _, _, _), Links),
              url_part(canonical, Target, Key),
              \+ is_accounted_for(Key, Crawl),
              index_note(Crawl.previous, Key, hidden)
            ),
            Hidden),
    append(Hidden, URLs, Rest),
    note_hidden(Rest, Crawl).

is_gone(URL, Crawl) :-
    \+ is_accounted_for(URL, Crawl),
    \+ url_part(target, URL, '/robots.txt'),
    last_answer(Crawl.previous, URL, answer(_, Status, _, _)),
    \+ between(300, 399, Status).

% The frontier also knows what earlier runs and other workers have asked for.
is_accounted_for(URL, Crawl) :-
    member(Note, [asked, hidden]),
    index_noted(Crawl.previous, URL, Note).
is_accounted_for(URL, Crawl) :-
    url_key(URL, Key),
    atom_concat('check ', Key, Checked),
    atom_concat('sitemap ', Key, Sitemap),
    frontier_look_up(Crawl.frontier, [URL, Key, Checked, Sitemap], Statuses),
    memberchk(known(_), Statuses).
is_accounted_for(URL, Crawl) :-
    visits_counter(URL, Counter),
    frontier_count(Crawl.frontier, Counter, Count),
    Count > 0.

previous_page(URL, Crawl, Page) :-
    crawl{previous: Index, max_size: MaxSize} :< Crawl,
    Index \== none,
    last_answer(Index, URL, answer(_, _, _, Stored)),
    stored_reply(Stored, MaxSize, Reply),
    archived_page(Reply, URL, Crawl.put(links, true), Page).

%!  gone_page(+Job:dict, +Crawl:dict, -Page:dict) is det.
%
%   Page has the title and type that it had, but nothing that a rule could
%   take for today's.

gone_page(Job, Crawl, Page) :-
    blank_page(Job.former, 0, Blank),
    (   previous_page(Job.former, Crawl, Former)
    ->  Page = Blank.put(_{ change: gone, title: Former.title,
                            type: Former.type
                          })
    ;   Page = Blank.put(change, gone)
    ).
