:- module(trawl_feed_results,
          [ pipeline_result/6,  % +Jobs, :Work, :Accept, -Source, -Result, :Opts
            read_result/4,      % +Sources, -Source, -Result, :Options
            one_feed/3,         % +Source, -Feed, +Options
            all_fields/2        % +Options0, -Options
          ]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module('../options', [option_value/3]).
:- use_module('../source', [source_content/3]).
:- use_module(batch, [batch_result/5]).
:- use_module(filter, [with_filter/3, filter_feed/3, filter_reads_items/1]).
:- use_module(keys, [asked_keys/2, with_keys/3]).
:- use_module(names, [source_names/2, source_listing/3]).
:- use_module(read, [source_feed/3, input_feed/4]).
:- use_module(rules, [has_feed_rules/1, apply_rules/3]).

/** <module> The feed pipeline: fetch, read, apply the rules, and filter
*/

:- meta_predicate
    pipeline_result(+, 3, 3, -, -, :),
    read_result(+, -, -, :).

%!  pipeline_result(+Jobs:list(pair), :Work:callable, :Accept:callable,
%!                  -Source:source, -Result:term, :Options:list) is nondet.
%
%   Jobs and Work are as for batch_result/5. The rest runs in the caller's
%   thread: call(Accept, Key, Outcome, Source-Read) gives the results of each
%   job, whose feeds then get their names and pass the rules and the filters.

pipeline_result(Jobs, Work, Accept, Source, Result, Module:Options) :-
    ( inspects_items(Options) -> Inspect = true ; Inspect = false ),
    source_names(Options, Names),
    with_filter(Options, Filter,
                ( batch_result(Jobs, Work, Key, Outcome, Module:Options),
                  call(Accept, Key, Outcome, Source-Nameless),
                  named(Nameless, Names, Source, Read),
                  catch(finish(Read, Inspect, Filter, Finished, Options),
                        error(Formal, Context),
                        Finished = failed(error(Formal, Context)))
                )),
    Result = Finished.

named(Result0, Names, Source, Result) :-
    (   Result0 = ok(Feed),
        source_listing(Names, Source, Listing)
    ->  Result = ok(Feed.put(_{name: Listing.name, folders: Listing.folders}))
    ;   Result = Result0
    ).

finish(failed(Error), _, _, failed(Error), _).
finish(ok(Read), Inspect, Filter, ok(Feed), Options) :-
    (   Inspect == true
    ->  apply_rules(Read, Ruled, Options),
        filter_feed(Filter, Ruled, Filtered),
        only_fields(Filtered, Feed, Options)
    ;   filter_feed(Filter, Read, Feed)
    ).

%!  read_result(+Sources:list, -Source:source, -Result:term,
%!              :Options:list) is nondet.
%
%   The pipeline for feeds as they are now.

read_result(Sources, Source, Result, Module:Options) :-
    must_be(list, Sources),
    reading_options(Options, Reading),
    maplist(read_job, Sources, Jobs),
    pipeline_result(Jobs, read_feed(Reading), as_read, Source, Result,
                    Module:Options).

read_job(Source, Source-fetch(Source, [], Source)).

as_read(Source, Outcome, Source-Outcome).

% Few keys make a fast read; the rare feed that needs more is read twice.
read_feed(_, _, failed(Error), failed(Error)) :-
    !.
read_feed(Options, Source, ok(Fetched), ok(Feed)) :-
    (   \+ is_dict(Fetched),
        option_value(untitled_fields, Options, _)
    ->  source_content(Source, Input, Options)
    ;   Input = Fetched
    ),
    input_feed(Source, Input, First, Options),
    (   untitled_keys(First, Keys, Options),
        \+ has_only(Keys, First)
    ->  input_feed(Source, Input, Feed, [fields(Keys)|Options])
    ;   Feed = First
    ).

%!  one_feed(+Source:source, -Feed:dict, +Options:list) is det.

one_feed(Source, Feed, Options) :-
    reading_options(Options, Reading),
    source_feed(Source, Read, [text_only(true)|Reading]),
    apply_rules(Read, Ruled, Options),
    only_fields(Ruled, Feed, Options).

% A rule or a filter may look at any key, whichever of them the caller wants.
reading_options(Options, Reading) :-
    must_be(list, Options),
    ignore(asked_keys(Options, _)),
    (   inspects_items(Options)
    ->  all_fields(Options, Reading)
    ;   Reading = Options
    ).

inspects_items(Options) :-
    ( has_feed_rules(Options) ; filter_reads_items(Options) ),
    !.

%!  all_fields(+Options0:list, -Options:list) is det.

all_fields(Options0, Options) :-
    exclude(limits_fields, Options0, Options).

limits_fields(Option) :-
    ( Option = (Name=_) -> true ; functor(Option, Name, _) ),
    memberchk(Name, [fields, untitled_fields]).

only_fields(Feed0, Feed, Options) :-
    (   ( untitled_keys(Feed0, Keys, Options) -> true
        ; asked_keys(Options, Keys)
        ),
        \+ has_only(Keys, Feed0)
    ->  maplist(with_keys(Keys), Feed0.items, Items),
        Feed = Feed0.put(items, Items)
    ;   Feed = Feed0
    ).

untitled_keys(Feed, Keys, Options) :-
    member(Item, Feed.items),
    get_dict(title, Item, ""),
    !,
    option_value(untitled_fields, Options, Fields),
    asked_keys([fields(Fields)], Keys).

has_only(Keys, Feed) :-
    \+ ( Feed.items = [Item|_],
         findall(Key, get_dict(Key, Item, _), Found),
         \+ sort(Found, Keys)
       ).
