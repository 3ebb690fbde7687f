:- module(trawl_feed_results, [feed_result/4]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(batch, [batch_result/5]).
:- use_module(read, [input_feed/4]).
:- use_module(rules, [reading_options/2, ruled_feed/3]).

/** <module> Many feeds, one after another
*/

:- meta_predicate feed_result(+, -, -, :).

%!  feed_result(+Sources:list, -Source:source, -Result:term,
%!              :Options:list) is nondet.
%
%   The results of feed_read_all/3, each as soon as those before it are done.
%   Rules run in the caller's thread, feed by feed in the order given. Takes
%   the option on_progress(:Report) of batch_result/5.

feed_result(Sources, Source, Result, Module:Options) :-
    must_be(list, Sources),
    reading_options(Options, Reading),
    maplist(job, Sources, Jobs),
    batch_result(Jobs, fetched_feed(Reading), Source, Read, Module:Options),
    ruled_result(Read, Result, Options).

job(Source, job(Source, Source, [])).

fetched_feed(Options, Source, Input, Feed) :-
    input_feed(Source, Input, Feed, Options).

ruled_result(failed(Error), failed(Error), _).
ruled_result(ok(Feed0), Result, Options) :-
    catch(( ruled_feed(Feed0, Feed, Options), Ruled = ok(Feed) ),
          error(Formal, Context),
          Ruled = failed(error(Formal, Context))),
    Result = Ruled.
