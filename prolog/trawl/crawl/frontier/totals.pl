:- module(trawl_crawl_frontier_totals,
          [ add/3,                      % +State, +Field, +Amount
            pages_in_a_batch/1,         % -Count
            allowance/3,                % +State, +Wanted, -Allowed
            count_outcome/2,            % +Outcome, +State
            count_requeue/1,            % +State
            local_tally/3,              % +State, +Refusals, -Tally
            local_outlook/2             % +State, -Outlook
          ]).

/** <module> The running totals of a frontier that has one worker

They change with every page, so they are fields of the state dict itself:
`pages`, `queued`, `taken`, `failed`, `postponed`, `leases`, `max_pages`, and
`alarm`, the time at which a host can next be leased, or `inf`.
*/

%!  add(+State:dict, +Field:atom, +Amount:integer) is det.

add(State, Field, Amount) :-
    get_dict(Field, State, Old),
    New is Old + Amount,
    nb_set_dict(Field, State, New).

%!  pages_in_a_batch(-Count:positive_integer) is det.
%
%   The most pages that a frontier may hold back from its store.

pages_in_a_batch(32).

%!  allowance(+State:dict, +Wanted:nonneg, -Allowed:nonneg) is det.
%
%   Of Wanted more jobs, max_pages lets Allowed be taken.

allowance(State, Wanted, Allowed) :-
    _{max_pages: MaxPages, pages: Pages, taken: Taken} :< State,
    (   MaxPages == inf
    ->  Allowed = Wanted
    ;   Allowed is max(0, min(Wanted, MaxPages - Pages - Taken))
    ).

%!  count_outcome(+Outcome:atom, +State:dict) is det.
%!  count_requeue(+State:dict) is det.

count_outcome(page, State)      :- add(State, pages, 1).
count_outcome(spent, _).
count_outcome(failed, State)    :- add(State, pages, 1), add(State, failed, 1).
count_outcome(postponed, State) :- add(State, postponed, 1).

count_requeue(State) :-
    add(State, pages, -State.failed),
    nb_set_dict(failed, State, 0),
    nb_set_dict(postponed, State, 0).

%!  local_tally(+State:dict, +Refusals:list(pair), -Tally:dict) is det.

local_tally(State, Pairs, Tally) :-
    msort(Pairs, Refusals),
    Tally = tally{ pages: State.pages, queued: State.queued,
                   failed: State.failed, postponed: State.postponed,
                   refusals: Refusals
                 }.

%!  local_outlook(+State:dict, -Outlook:term) is det.

local_outlook(State, Outlook) :-
    _{leases: Leases, queued: Queued, alarm: Alarm} :< State,
    allowance(State, 1, Allowed),
    (   Leases =:= 0,
        min(Queued, Allowed) =:= 0
    ->  Outlook = finished
    ;   ( Allowed =:= 0 ; Alarm == inf )
    ->  Outlook = wait(inf)
    ;   get_time(Now),
        Seconds is max(0, Alarm - Now),
        Outlook = wait(Seconds)
    ).
