:- module(trawl_crawl_frontier,
          [ frontier_open/2,            % -Frontier, +Options
            frontier_close/1,           % +Frontier
            shared_place/1,             % +Place
            frontier_look_up/3,         % +Frontier, +Keys, -Statuses
            frontier_lease/3,           % +Frontier, -Host, -Memo
            frontier_take/4,            % +Frontier, +Host, +Most, -Jobs
            frontier_update/2,          % +Frontier, +Changes
            frontier_flush/1,           % +Frontier
            frontier_outlook/2,         % +Frontier, -Outlook
            frontier_news/2,            % +Frontier, -Facts
            frontier_count/3,           % +Frontier, +Counter, -Count
            frontier_tally/2            % +Frontier, -Tally
          ]).
:- use_module(library(error), [must_be/2]).
:- use_module('../options', [option_value/3]).
:- use_module(frontier/memory, []).
:- use_module(frontier/redis, []).
:- use_module(frontier/sqlite, []).

/** <module> What a crawl has seen, and what it has yet to do

All that a crawl knows of its URLs and hosts is here, so whoever keeps a
frontier on disk can resume the crawl, and whoever shares one shares the
work. A frontier only stores and schedules: it knows nothing of URLs.

The unit of work is job(Key, Host, Depth, Task). Key, an atom, names the job
in the seen set; Host, an atom, names its queue. Task is the crawler's
business, like a host's Memo and a Fact: each is a ground term that survives
being written and read.

    new -> queued -> taken -> finished, or set aside
     |       ^ ^       |          |            |
     v       | +-------+ put back |            |
    refused -+ +------------------+ lowered    |
               +-------------------------------+ requeued

A worker leases a host, takes its jobs, finishes them and releases the host.
A host has one holder at a time, which is how politeness holds among many
workers. When a lease ends in any other way (the frontier is closed, the
worker dies), its taken jobs return to the front of the queue.

A frontier is Module:State. Module defines each predicate below under its
name less `frontier_`, with State first; but connect(+Place, +MaxPages,
-State, +Options) and disconnect(+State) stand for open and close. Only the
thread that opened a frontier uses it.
*/

%!  frontier_open(-Frontier:frontier, +Options:list) is det.
%
%   Takes state(Place), a file or a `redis://` URL; max_pages(Count), where
%   Count may be `inf`; and each before_commit(Goal), which is called before
%   any job is stored as finished.

frontier_open(Module:State, Options) :-
    option_value(max_pages, Options, MaxPages),
    (   option_value(crawl:state, Options, Place)
    ->  backend(Place, Module)
    ;   Module = trawl_crawl_frontier_memory
    ),
    Module:connect(Place, MaxPages, State, Options).

backend(Place, Module) :-
    must_be(text, Place),
    (   shared_place(Place)
    ->  Module = trawl_crawl_frontier_redis
    ;   ( sub_atom(Place, _, _, _, '://') ; sub_atom(Place, 0, _, _, 'redis:') )
    ->  % Not named, as there is no telling which part is a password.
        throw(error(redis_fault(bad_url), source('redis://...')))
    ;   Module = trawl_crawl_frontier_sqlite
    ).

%!  shared_place(+Place:text) is semidet.
%
%   Several workers may have the frontier at Place open at once.

shared_place(Place) :-
    sub_atom_icasechk(Place, 0, 'redis://').

%!  frontier_close(+Frontier:frontier) is det.
%
%   Flush, and end this worker's leases.

frontier_close(Module:State) :-
    Module:disconnect(State).

%!  frontier_look_up(+Frontier:frontier, +Keys:list(atom),
%!                   -Statuses:list) is det.
%
%   The status of a key is `new`, `refused`, or known(Depth) for a job that
%   is queued, taken or finished.

frontier_look_up(Module:State, Keys, Statuses) :-
    Module:look_up(State, Keys, Statuses).

%!  frontier_lease(+Frontier:frontier, -Host:atom, -Memo:term) is semidet.
%
%   Lease a host that has jobs queued, no holder, and no rest to finish. Hosts
%   get their turns in order. Memo is what was last stored with Host, or [].
%   Fails, too, when max_pages allows no job to be taken. It is asked after
%   almost every page, so it should fail cheaply.

frontier_lease(Module:State, Host, Memo) :-
    Module:lease(State, Host, Memo).

%!  frontier_take(+Frontier:frontier, +Host:atom, +Most:positive_integer,
%!                -Jobs:list) is det.
%
%   Take up to Most jobs from the front of a leased Host's queue, each with
%   the least depth known for it. Over all workers, the jobs taken and those
%   finished as a `page` never exceed max_pages. Jobs is [] if the lease has
%   been lost.

frontier_take(Module:State, Host, Most, Jobs) :-
    Module:take(State, Host, Most, Jobs).

%!  frontier_update(+Frontier:frontier, +Changes:list) is det.
%
%   Make Changes, in order, and all or none. Any worker may ask for these:
%
%     - queue(Job, End)
%       If its key is new or was refused, queue Job at the `front` or `back`.
%       If the key is known at a greater depth, lower that.
%     - refuse(Key, Reason)
%       If Key is new, record that it was refused. Reason is an atom.
%     - note(Fact)
%       Add Fact to the list that frontier_news/2 reads.
%     - count(Counter)
%       Add one to Counter, an atom.
%     - requeue
%       Queue the jobs that have been set aside, which are pages no longer.
%
%   These are for the holder of the host's lease, and are ignored from a
%   worker that has lost it:
%
%     - finish(Job, Outcome, DepthUpdate)
%       Job, as it was taken, is over. Outcome is `page` (it counts towards
%       max_pages), `spent`, or refused(Reason), which only the tally tells
%       from `spent`. Or else the job is set aside, as a page that `failed`
%       or as one that is `postponed`. DepthUpdate is `none` or a task: if the
%       job's depth is ever lowered, or has been since it was taken, it is
%       queued again with that task, which passes the new depth on to its links.
%     - put_back(Job)
%       Return a taken job, whose task may have changed, to the front.
%     - rest(Host, Seconds, Memo)
%       No one is to lease Host for Seconds from now. Store Memo with it.
%     - release(Host)
%       End the lease. No job of Host is still taken.
%
%   This worker's later calls see the changes at once. They may be held back
%   from the disk and from other workers until frontier_flush/1, but only in
%   whole updates, in order, and with no more than pages_in_a_batch/1
%   `page`s among them.

frontier_update(Module:State, Changes) :-
    Module:update(State, Changes).

%!  frontier_flush(+Frontier:frontier) is det.
%
%   Make all changes survive a kill. The crawler asks for this before it
%   waits for long, and after a rest.

frontier_flush(Module:State) :-
    Module:flush(State).

%!  frontier_outlook(+Frontier:frontier, -Outlook:term) is det.
%
%   Outlook is `finished` if no worker holds a lease, and either nothing is
%   queued or max_pages is reached. Otherwise it is wait(Seconds): a lease
%   that has just failed is worth trying again after Seconds, which is `inf`
%   if only this worker's own updates can change the answer. It is long only
%   if every host with work is resting.

frontier_outlook(Module:State, Outlook) :-
    Module:outlook(State, Outlook).

%!  frontier_news(+Frontier:frontier, -Facts:list) is det.
%
%   Facts is what any worker has noted, up to this worker's latest lease at
%   least, and this one has not been given since it opened the frontier. The
%   crawler asks after each lease.

frontier_news(Module:State, Facts) :-
    Module:news(State, Facts).

%!  frontier_count(+Frontier:frontier, +Counter:atom, -Count:nonneg) is det.
%
%   It is asked for each new URL that has a query. Other workers' part of
%   Count may be a second or so old.

frontier_count(Module:State, Counter, Count) :-
    Module:count(State, Counter, Count).

%!  frontier_tally(+Frontier:frontier, -Tally:dict) is det.
%
%   Tally counts the `pages`, and the jobs that are `queued` (or taken),
%   `failed` and `postponed`, for the whole crawl. Its `refusals` are the
%   ordered Reason-Count pairs, none of them 0, of the keys that stand refused.
%   A progress line asks several times a second.

frontier_tally(Module:State, Tally) :-
    Module:tally(State, Tally).
