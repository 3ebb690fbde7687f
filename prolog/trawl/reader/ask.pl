:- module(trawl_reader_ask,
          [ poll_job/4,                 % +Source, +Record, +Options, -Job
            poll_answer/4,              % +Options, +Key, +Input, -Answer
            settled_answer/4            % +Result, +Key, -Answer, +Options
          ]).
:- use_module(library(option), [option/2]).
:- use_module('../feed/read', [input_feed/4]).
:- use_module('../http/batch', [fetch_jobs/4]).
:- use_module(manners,
              [ reason_not_to_ask/2, conditions/2, served_there/2,
                feed_lesson/3, refusal_lesson/2
              ]).

/** <module> Asking for one feed, and judging the reply

Replies are judged on the workers of batch_result/5, which know the state only
by the feed's Record. That is `none` for a source that has no address.
*/

%!  poll_job(+Source:source, +Record:term, +Options:list, -Job:compound) is det.

poll_job(Source, none, _, job(asked(Source, none, []), Source, [])) :-
    !.
poll_job(Source, Record, Options, Job) :-
    (   option(force(true), Options)
    ->  request(Source, Record, [], Job)
    ;   reason_not_to_ask(Record, Reason)
    ->  Job = job(asked(Source, Record, []), not_asked(Reason), [])
    ;   conditions(Record, Conditions),
        request(Source, Record, Conditions, Job)
    ).

request(Source, Record, Conditions, job(Key, URL, Options)) :-
    Key = asked(Source, Record, Conditions),
    (   Record.moved == null
    ->  URL = Source,
        Options = Conditions
    ;   URL = Record.moved,
        Options = [via(Source)|Conditions]
    ).

%!  poll_answer(+Options:list, +Key:compound, +Input:term,
%!              -Answer:compound) is det.
%
%   Answer is fresh(Feed, Changes), `unchanged`, refused(Error, Changes) or
%   not_asked(Reason). Changes are for the feed's record.

poll_answer(_, _, not_asked(Reason), Answer) :-
    !,
    Answer = not_asked(Reason).
poll_answer(Options, asked(Source, Record, Conditions), Response, Answer) :-
    is_dict(Response),
    get_dict(redirects, Response, _),
    Record \== none,
    !,
    (   Response.status == 304,
        Conditions \== []
    ->  unchanged(Source, Record, Response, Answer, Options)
    ;   judged(Source, Record, Response, Answer, Options)
    ).
poll_answer(Options, asked(Source, _, _), Input, fresh(Feed, [])) :-
    input_feed(Source, Input, Feed, Options).

unchanged(Source, Record, Response, Answer, Options) :-
    (   served_there(Record, Response)
    ->  Answer = unchanged
    ;   ask_outright(Source, Record, Answer, Options)
    ).

%!  settled_answer(+Result:compound, +Key:compound, -Answer:compound,
%!                 +Options:list) is det.
%
%   Answer is what to make of the Result of a job. A move that was called
%   permanent is sometimes undone, so if the feed is not where it went, its
%   listed address gets a second request.

settled_answer(failed(Error), Key, Answer, Options) :-
    settled_answer(ok(refused(Error, [])), Key, Answer, Options).
settled_answer(ok(First), asked(Source, Record, _), Answer, Options) :-
    (   First = refused(Error, []),
        Record \== none,
        Record.moved \== null,
        not_there(Pattern),
        subsumes_term(Pattern, Error),
        ask_outright(Source, Record.put(moved, null), Second, Options),
        Second = fresh(_, _)
    ->  Answer = Second
    ;   Answer = First
    ).

not_there(error(not_a_feed(_, _), _)).
not_there(error(existence_error(url, _), context(_, status(404, _)))).
not_there(error(permission_error(url, _), _)).
not_there(error(permission_error(connect, private_address, _), _)).
not_there(error(transfer_error(unknown_host, _), _)).

ask_outright(Source, Record, Answer, Options) :-
    request(Source, Record, [], job(_, URL, Own)),
    once(fetch_jobs([job(again, URL, Own)], _, Result, Options)),
    (   Result = ok(Response, Redirects)
    ->  judged(Source, Record, Response.put(redirects, Redirects), Answer,
               Options)
    ;   Result = failed(Error),
        Answer = refused(Error, [])
    ).

judged(Source, Record, Response, Answer, Options) :-
    catch(input_feed(Source, Response, Feed, Options),
          error(Formal, Context),
          true),
    (   nonvar(Feed)
    ->  findall(Change, feed_lesson(Record, Response, Change), Changes),
        Answer = fresh(Feed, Changes)
    ;   findall(Change, refusal_lesson(Response, Change), Changes),
        Answer = refused(error(Formal, Context), Changes)
    ).
