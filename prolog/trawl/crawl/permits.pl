:- module(trawl_crawl_permits,
          [ job_permit/4,               % +Job, +Known, +Crawl, -Permit
            learn_permit/6,             % +Inquiry, +Sign, +Result, +Crawl, ...
            permits_delay/2             % +Known, -Seconds
          ]).
:- use_module(library(apply), [exclude/3, foldl/4]).
:- use_module('../source', [source_text/3]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(jobs, [job_url/2, job_peer/2]).
:- use_module(pace, [worth_retrying/3, heeded_wait/2]).
:- use_module(reading, [open_body/2]).
:- use_module(robots, [robots_parse/3]).
:- set_prolog_flag(optimise, true).

/** <module> Fetching robots.txt, as RFC 9309 says

What is Known of a host is a list of Origin-Permit. A permit is one of

  - granted(Robots, Peer, Expiry), where Peer served the file
  - withheld(Error, Expiry), as the server could not be asked
  - an inquiry(Origin, URL, Peer, Hops, Tries), whose URL is to be fetched
*/

%!  job_permit(+Job:job, +Known:list, +Crawl:dict, -Permit:term) is det.

job_permit(Job, Known, Crawl, Permit) :-
    (   Crawl.robots == true,
        job_url(Job, URL)
    ->  url_part(origin, URL, Origin),
        (   memberchk(Origin-Held, Known),
            current(Held)
        ->  Permit = Held
        ;   atom_concat(Origin, '/robots.txt', Robots),
            job_peer(Job, Peer),
            Permit = inquiry(Origin, Robots, Peer, 0, 0)
        )
    ;   unrestricted(Permit)
    ).

current(granted(_, _, Expiry))  :- get_time(Now), Now < Expiry.
current(withheld(_, Expiry))    :- get_time(Now), Now < Expiry.
current(inquiry(_, _, _, _, _)).

unrestricted(Permit) :-
    granted(robots([], 0, []), public, Permit).

granted(Robots, Peer, granted(Robots, Peer, Expiry)) :-
    get_time(Now),
    Expiry is Now + 24 * 3600.

withheld(Error, withheld(Error, Expiry)) :-
    get_time(Now),
    Expiry is Now + 60.

%!  learn_permit(+Inquiry:term, +Sign:term, +Result:term, +Crawl:dict,
%!               +Known0:list, -Known:list) is det.
%
%   While a server cannot be asked, what it said before still stands.

learn_permit(Inquiry, Sign, Result, Crawl, Known0, Known) :-
    arg(1, Inquiry, Origin),
    exclude(for_origin(Origin), Known0, Others),
    once(permit(Inquiry, Sign, Result, Crawl, Permit)),
    (   memberchk(Origin-granted(Robots, Peer, Expired), Known0),
        Permit \= granted(_, _, _)
    ->  (   Permit = withheld(_, Expiry)
        ->  Known = [Origin-granted(Robots, Peer, Expiry)|Others]
        ;   Known = [ Origin-Permit, Origin-granted(Robots, Peer, Expired)
                    | Others
                    ]
        )
    ;   Known = [Origin-Permit|Others]
    ).

for_origin(Origin, Origin-_).

permit(inquiry(Origin, URL, Peer, Hops, Tries), Sign, _, Crawl,
       inquiry(Origin, URL, Peer, Hops, More)) :-
    worth_retrying(Sign, Tries, Crawl),
    More is Tries + 1.
permit(inquiry(Origin, _, _, Hops, _), _, redirect(_, Target, Peer), _,
       inquiry(Origin, Target, Peer, More, 0)) :-
    Hops < 5,
    url_part(origin, Target, _),
    More is Hops + 1.
permit(_, _, got(Read, _, Peer), Crawl, Permit) :-
    open_body(Read, Page),
    catch(page_permit(Page, Peer, Crawl, Permit),
          error(Formal, _),
          withheld(Formal, Permit)).
permit(_, _, _, _, Permit) :-
    unrestricted(Permit).

page_permit(Page, _, _, Permit) :-
    Page.error = error(Formal, _),
    withheld(Formal, Permit).
page_permit(Page, _, _, Permit) :-
    ( Page.status >= 500 ; Page.status =:= 429 ),
    withheld(robots_status(Page.status), Permit).
page_permit(Page, Peer, Crawl, Permit) :-
    Page.status < 300,
    source_text(bytes(Page.body), Text, [warnings(_), max_size(2_000_000)]),
    robots_parse(Text, Crawl.agent, Robots),
    granted(Robots, Peer, Permit).

%!  permits_delay(+Known:list, -Seconds:number) is det.
%
%   Seconds is the longest `Crawl-delay` of a host's origins.

permits_delay(Known, Seconds) :-
    foldl(longer_delay, Known, 0, Seconds).

longer_delay(_-Permit, Seconds0, Seconds) :-
    (   Permit = granted(robots(_, Delay, _), _, _)
    ->  heeded_wait(Delay, Heeded),
        Seconds is max(Seconds0, Heeded)
    ;   Seconds = Seconds0
    ).
