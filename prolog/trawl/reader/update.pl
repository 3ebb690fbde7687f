:- module(trawl_reader_update,
          [ update_feeds/4              % +Store, +Sources, -Failures, +Options
          ]).
:- use_module(library(apply), [foldl/4, include/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../feed/full_text', [may_want_full_text/1]).
:- use_module('../http/client', [with_client/3]).
:- use_module('../options', [option_value/3]).
:- use_module(full_text, [store_full_text/4]).
:- use_module(poll, [poll_records/4, poll_feeds/5]).
:- use_module(record, [update_record/3, whole_time/1]).
:- use_module(schedule, [is_due/3]).

/** <module> A poll that only stores

Rules and filters have their say when items are listed.
*/

%!  update_feeds(+Store:term, +Sources:list, -Failures:list,
%!               +Options:list) is det.
%
%   Poll those of Sources that are due. Failures are the errors to report.

update_feeds(Store, Sources, Failures, Options) :-
    poll_records(Store, Sources, Pairs, Options),
    foldl(if_due(Store, Options), Pairs, Due-Errors, []-[]),
    (   may_want_full_text(Options)
    ->  once(with_client(Options, Shared,
                         update_in_full(Store, Due, Lasting, Shared)))
    ;   update_due(Store, Due, _, Lasting, Options)
    ),
    append(Errors, Lasting, Failures).

update_in_full(Store, Due, Failures, Options) :-
    update_due(Store, Due, Sound, Lasting, Options),
    store_full_text(Store, Sound, Errors, Options),
    append(Lasting, Errors, Failures).

% Sound has Source-Record for each feed that answered.
update_due(Store, Due, Sound, Lasting, Options) :-
    findall(Result,
            ( poll_feeds(Store, Due, Source-Record, Ending, Options),
              (   Ending = failed(Error)
              ->  reportable(Record, Error, Store),
                  Result = Ending
              ;   Result = Source-Record
              )
            ),
            Results),
    include(subsumes_term(_-_), Results, Sound),
    findall(Error, member(failed(Error), Results), Lasting).

% A rule that throws is reported, and keeps no feed from being stored.
if_due(Store, Options, Source-Record, Due0-Errors0, Due-Errors) :-
    (   catch(wanted(Store, Record, Options),
              error(rule_error(Rule, Ball), Context), true)
    ->  Due0 = [Source-Record|Due]
    ;   Due0 = Due
    ),
    (   var(Rule)
    ->  Errors0 = Errors
    ;   Errors0 = [error(rule_error(Rule, Ball), Context)|Errors]
    ).

wanted(Store, Record, Options) :-
    (   Record == none
    ;   option_value(poll:force, Options, true)
    ;   is_due(Store, Record, Options)
    ).

%   Cron mails whatever is printed, and most faults pass. So a feed is reported
%   when it has failed for a day, and then daily while it is still asked.

reportable(none, _, _) :-
    !.
reportable(Record, Error, Store) :-
    whole_time(Now),
    Record.failing_since \== null,
    Now - Record.failing_since >= 86_400,
    (   Record.reported == null
    ->  true
    ;   Error \= error(not_asked(_), _),
        Now - Record.reported >= 86_400
    ),
    update_record(Store, Record, [reported-Now]).
