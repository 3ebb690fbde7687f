:- module(trawl_crawl_fetching,
          [ fetching_open/4,    % +Seeds, +Settings, -Fetching, +Options
            fetching_close/1,   % +Fetching
            fetch_jobs/2,       % +Crawl, +Jobs
            reopen_host/2,      % +Crawl, +Name
            open_event/2,       % +Event0, -Event
            next_events/3       % +Crawl, +Timeout, -Events
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2]).
:- use_module('../http/credentials', [url_credentials/2]).
:- use_module('../http/fetcher',
              [ fetcher_open/3, fetcher_close/1, fetcher_submit/2,
                fetcher_reopen/2
              ]).
:- use_module('../http/request', [http_request/2]).
:- use_module('../http/transfer', [transfer_at/4]).
:- use_module('../options', [without_options/3]).
:- use_module('../page/reading', [blank_page/3, reply_page/6, scan_page/5]).
:- use_module('../parcel', [parcel_bytes/2, parcel_take/2, parcel_close/1]).
:- use_module('../secrets', [url_without_userinfo/2]).
:- use_module('../stack_reserve', [keep_stack_reserve/0]).
:- use_module('../url', [url_resolve/3]).
:- use_module(jobs, [is_seed/1]).
:- use_module(pace, [outcome_health/3]).

/** <module> The threads that fetch and read a crawl's pages

    jobs --> fetcher --> scanner --> events

The fetcher keeps the connections busy, and the scanner decodes what it brings
and finds its links, while the caller's thread runs the rules. The crawl steers
the fetcher: redirects and retries come back here, to go through the policy and
the frontier, and a host that is overloaded is sent nothing more until it is
reopened.

Each job is answered by one event, Job-unsent or Job-Answer. An answer is a
dict:

  | `step`   | `done`, redirect(Target) or retry(Seconds) |
  | `page`   | Its body may be a parcel, until open_event/2 |
  | `links`  | Those of the page, packed |
  | `peer`   | The kind of address that answered |
  | `health` | Of its host: see pace.pl |
*/

%!  fetching_open(+Seeds:list(atom), +Settings:dict, -Fetching:dict,
%!                +Options:list) is det.
%
%   Seeds still have their passwords, which are never stored in a frontier.

fetching_open(Seeds, Settings, Fetching, Options) :-
    url_credentials(Seeds, Credentials),
    findall(Kind-Request, request(Kind, Settings, Options, Request), Pairs),
    dict_pairs(Requests, requests, Pairs),
    Steering = (trawl_crawl_fetching:prepare(Requests, Credentials))-
               (trawl_crawl_fetching:steer(Settings.replays)),
    message_queue_create(Answers),
    message_queue_create(Events),
    fetcher_open(thread_send_message(Answers), Fetcher,
                 [steering(Steering)|Options]),
    thread_create(read_answers(Answers, Settings, Events), Scanner, []),
    Fetching = fetching{ fetcher: Fetcher, answers: Answers, scanner: Scanner,
                         events: Events
                       }.

%!  fetching_close(+Fetching:dict) is det.

fetching_close(Fetching) :-
    fetching{ fetcher: Fetcher, answers: Answers, scanner: Scanner,
              events: Events
            } :< Fetching,
    fetcher_close(Fetcher),
    thread_send_message(Answers, stop),
    thread_join(Scanner, _),
    discard_events(Events),
    message_queue_destroy(Answers),
    message_queue_destroy(Events).

% Atom garbage collection does not know how large a parcel is.
discard_events(Queue) :-
    (   thread_peek_message(Queue, events(_))
    ->  thread_get_message(Queue, events(Events)),
        maplist(open_event, Events, _),
        discard_events(Queue)
    ;   true
    ).

%!  fetch_jobs(+Crawl:dict, +Jobs:list(dict)) is det.
%
%   Each job also has the `slow_threshold` of its host, and a `deadline`
%   after which it is not to be sent.

fetch_jobs(Crawl, Jobs) :-
    get_dict(fetching, Crawl, Fetching),
    get_dict(fetcher, Fetching, Fetcher),
    fetcher_submit(Fetcher, Jobs).

%!  reopen_host(+Crawl:dict, +Name:atom) is det.

reopen_host(Crawl, Name) :-
    fetcher_reopen(Crawl.fetching.fetcher, Name).

%!  open_event(+Event0:pair, -Event:pair) is det.
%
%   The page of Event has its body as bytes. That frees it for the fetcher's
%   memory budget, so each event is opened once, as its turn comes.

open_event(Job-Answer0, Job-Answer) :-
    (   is_dict(Answer0),
        get_dict(page, Answer0, Page),
        get_dict(body, Page, Parcel),
        \+ string(Parcel)
    ->  parcel_take(Parcel, Bytes),
        Answer = Answer0.put(page, Page.put(body, Bytes))
    ;   Answer = Answer0
    ).

%!  next_events(+Crawl:dict, +Timeout:number, -Events:list(pair)) is semidet.
%
%   Fails if nothing happens for Timeout seconds, or for a tenth of one.

next_events(Crawl, Timeout, Events) :-
    Limit is min(Timeout, 0.1),
    thread_get_message(Crawl.fetching.events, Message, [timeout(Limit)]),
    ( Message = thrown(Ball) -> throw(Ball) ; Message = events(Events) ).


                 /*******************************
                 *     IN THE FETCHER'S THREAD  *
                 *******************************/

% A method, a body or a range is for the seeds alone.
request(Kind, Settings, Given, Request) :-
    asks(Kind, Settings, Own),
    (   Kind == seed
    ->  Options = Given
    ;   without_options([request:method, request:post, request:range], Given,
                        Options)
    ),
    (   Settings.headers == true
    ->  Headers = []
    ;   Headers = [reply_headers([content_type, link, refresh, x_robots_tag])]
    ),
    append([Own, Headers, [max_retry_wait(Settings.max_wait)], Options], All),
    http_request(All, Request).

asks(seed,    Settings, Options) :- bodies(Settings.assets, Options).
asks(page,    Settings, Options) :- bodies(Settings.assets, Options).
asks(check,   _, [body_types([none])]).
asks(probe,   _, Options) :- bodies(false, Options).    % a body may break off
asks(sitemap, _, []).
asks(robots,  _, [ max_size(512_000), truncate(true), redirect(true),
                   max_redirect(5)
                 ]).

bodies(true,  []).
bodies(false, [body_types(Types)]) :- text_types(Types).

text_types([ 'text/', 'application/xhtml', 'application/xml',
             'application/json', '+json', 'application/rss',
             'application/atom', 'application/rdf', 'application/feed'
           ]).

:- public prepare/5, steer/5.

prepare(Requests, Credentials, Job, Job, Transfer) :-
    job{ purpose: Purpose, url: URL, host: Host, peer: Peer,
         redirected: Redirected, retries: Retries, deadline: Deadline
       } :< Job,
    ( is_seed(Job) -> Kind = seed ; Kind = Purpose ),
    get_dict(Kind, Requests, Request),
    transfer_at(URL, Request, Credentials, New),
    length(Redirected, Hops),
    put_dict(_{ host: Host, from: Peer, hops: Hops, retries: Retries,
                deadline: Deadline
              }, New, Transfer).

% An archive needs no rest, whatever the server once said.
steer(Replays, Job, Outcome, Step, Action) :-
    (   Replays == true
    ->  Health = ok(0)
    ;   get_dict(slow_threshold, Job, SlowThreshold),
        outcome_health(Outcome, SlowThreshold, Health)
    ),
    once(crawl_step(Step, Next)),
    Fetched = fetched(Outcome, Next, Health),
    (   Health = ok(_)
    ->  Action = answer(Fetched)
    ;   Action = answer_and_close(Fetched)
    ).

% A redirect to another scheme is for the policy to refuse. One to what is no
% URL at all is an error.
crawl_step(ok(_, _), done).
crawl_step(redirect(Next), redirect(Target)) :-
    url_without_userinfo(Next.url, Target).
crawl_step(retry(Wait, _), retry(Seconds)) :-
    arg(1, Wait, Seconds).
crawl_step(failed(error(permission_error(redirect, http, Target), _)),
           redirect(Target)) :-
    url_resolve(Target, '', _).
crawl_step(failed(Error), failed(Error)).


                 /*******************************
                 *     IN THE SCANNER'S THREAD  *
                 *******************************/

read_answers(Answers, Settings, Events) :-
    keep_stack_reserve,
    repeat,
    next_answers(Answers, Events, Message),
    (   Message == stop
    ->  !
    ;   catch(events(Message, Settings, Read), error(Formal, Context),
              Read = thrown(error(Formal, Context))),
        thread_send_message(Events, Read),
        fail
    ).

% While a thread's signals are held, as in a directive, SWI-Prolog 9.0 may never
% let its wait time out. So the caller's thread is also told of a silence.
next_answers(Answers, Events, Message) :-
    (   thread_get_message(Answers, Message, [timeout(0.1)])
    ->  true
    ;   \+ thread_peek_message(Events, _),
        thread_send_message(Events, silence),
        fail
    ).

events(thrown(Ball), _, thrown(Ball)).
events(answers(Answers), Settings, events(Events)) :-
    maplist(event(Settings), Answers, Events).

event(_, Job-unsent, Job-unsent) :-
    !.
event(Settings, Job-fetched(Outcome, Next, Health), Job-Answer) :-
    outcome_page(Outcome, Job, Settings, Read, Links, Peer),
    (   Next = failed(Error)
    ->  Step = done,
        put_dict(error, Read, Error, Page)
    ;   Step-Page = Next-Read
    ),
    Answer = answer{ step: Step, page: Page, links: Links, peer: Peer,
                     health: Health
                   }.

outcome_page(failed(Formal, Status, _), Job, _, Page, "", public) :-
    blank_page(Job.url, Status, Blank),
    Page = Blank.put(error, error(Formal, source(Job.url))).
outcome_page(reply(Status, Headers, Parcel, Peer, _), Job, Settings, Page,
             Links, Peer) :-
    job{url: URL, purpose: Purpose} :< Job,
    (   ( Purpose \== page ; get_dict(body, Settings, true) )
    ->  Body = Parcel
    ;   Body = ""
    ),
    reply_page(URL, Status, Headers, Body, Settings, Unread),
    (   Purpose == page
    ->  parcel_bytes(Parcel, Bytes),
        ( Body == Parcel -> true ; parcel_close(Parcel) ),
        scan_page(Unread, Bytes, Settings, Page, Links)
    ;   Page-Links = Unread-""
    ).
