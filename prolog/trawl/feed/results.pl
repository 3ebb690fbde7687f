:- module(trawl_feed_results,
          [ pipeline_result/5,  % :Reads, +Archive, -Source, -Result, +Options
            read_result/4,      % +Sources, -Source, -Result, +Options
            one_feed/3,         % +Source, -Feed, +Options
            all_fields/2        % +Options0, -Options
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module('../http/client', [with_client/3]).
:- use_module('../http/document', [url_read/3]).
:- use_module('../options', [option_value/3, without_options/3]).
:- use_module('../source', [source_content/3]).
:- use_module('../source/place', [source_place/2]).
:- use_module(batch, [batch_result/5]).
:- use_module(filter, [with_filter/3, filter_feed/3, filter_reads_items/1]).
:- use_module(full_text,
              [may_want_full_text/1, wants_full_text/2, full_text_result/5]).
:- use_module(keys, [asked_keys/2, with_keys/3]).
:- use_module(names, [source_names/2, source_listing/3]).
:- use_module(read, [input_feed/4]).
:- use_module(rules, [has_feed_rules/1, apply_rules/3]).
:- use_module(scraped, [has_page_rule/1, scraped_feed/3]).

/** <module> The feed pipeline: fetch, read, apply the rules, and filter
*/

:- meta_predicate
    pipeline_result(3, +, -, -, +),
    stage(2, +, -).

%!  pipeline_result(:Reads:callable, +Archive:term, -Source:source,
%!                  -Result:term, +Options:list) is nondet.
%
%   Each answer of call(Reads, Source, Read, Options), once its feed has its
%   name and has passed the rules and the filters. Archive is as for
%   full_text_result/5.

pipeline_result(Reads, Archive, Source, Result, Options) :-
    ( inspects_items(Options) -> Finish = finish ; Finish = only_limit ),
    (   may_want_full_text(Options)
    ->  with_client(Options, Shared,
                    filled_result(Reads, Archive, Source, Finished, Shared))
    ;   with_filter(Options, Filter,
                    ( named_result(Reads, Source, Read, Options),
                      stage(call(Finish, Filter, Options), Read, Finished)
                    ))
    ),
    Result = Finished.

named_result(Reads, Source, Result, Options) :-
    source_names(Options, Names),
    call(Reads, Source, Read, Options),
    (   Read = ok(Feed),
        source_listing(Names, Source, Listing)
    ->  Result = ok(Feed.put(_{name: Listing.name, folders: Listing.folders}))
    ;   Result = Read
    ).

% A failure passes through each stage, and an error becomes one.
stage(_, failed(Error), failed(Error)) :-
    !.
stage(Goal, Result0, Result) :-
    catch(call(Goal, Result0, Result), error(Formal, Context),
          Result = failed(error(Formal, Context))).

finish(Filter, Options, Result, ok(Feed)) :-
    (   Result = ok(Read)
    ->  apply_rules(Read, Ruled, Options)
    ;   Result = ruled(Ruled)
    ),
    filter_feed(Filter, Ruled, Filtered),
    only_fields(Filtered, Feed, Options).

only_limit(Filter, _, ok(Read), ok(Feed)) :-
    filter_feed(Filter, Read, Feed).

%   All feeds are read before any link is, so that one batch at a time has the
%   hosts' limits to keep. Rules and filters go first, to spare the links of
%   what they leave out, and again last, to see the full text.

filled_result(Reads, Archive, Source, Result, Options) :-
    teaser_filters(Options, Early),
    findall(Each-Chosen,
            with_filter(Early, First,
                        ( named_result(Reads, Each, Read, Options),
                          stage(choose(First, Options), Read, Chosen)
                        )),
            Pairs),
    with_filter(Options, Last,
                ( full_text_result(Pairs, Archive, Source, Filled, Options),
                  stage(finish(Last, Options), Filled, Result)
                )).

% Which items match, and so which come first, only their full text can tell.
teaser_filters(Options, Early) :-
    (   option_value(match, Options, [_|_])
    ->  without_options([filter:match, filter:limit], Options, Early)
    ;   Early = Options
    ).

choose(Filter, Options, ok(Read), Chosen) :-
    apply_rules(Read, Ruled, Options),
    filter_feed(Filter, Ruled, Feed),
    (   wants_full_text(Read, Options)
    ->  Chosen = teasers(Feed)
    ;   Chosen = ruled(Feed)
    ).

%!  read_result(+Sources:list, -Source:source, -Result:term,
%!              +Options:list) is nondet.
%
%   The pipeline for feeds as they are now.

read_result(Sources, Source, Result, Options) :-
    must_be(list, Sources),
    pipeline_result(as_read(Sources), none, Source, Result, Options).

as_read(Sources, Source, Result, Options) :-
    reading_options(Options, Reading),
    maplist(read_job, Sources, Jobs),
    batch_result(Jobs, read_feed(Reading), Source, Outcome, Options),
    stage(scraped(Options), Outcome, Result).

read_job(Source, Source-fetch(Source, [], Source)).

scraped(Options, ok(Read), ok(Feed)) :-
    scraped_feed(Read, Feed, Options).

% Few keys make a fast read; the rare feed that needs more is read twice. On
% real feeds that takes a third less time than reading those keys of every feed.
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
    must_be(list, Options),
    (   may_want_full_text(Options)
    ->  once(with_client(Options, Shared, filled_feed(Source, Whole, Shared)))
    ;   unruled_feed(Source, Read, Options),
        apply_rules(Read, Whole, Options)
    ),
    only_fields(Whole, Feed, Options).

filled_feed(Source, Feed, Options) :-
    unruled_feed(Source, Read, Options),
    apply_rules(Read, Ruled, Options),
    (   wants_full_text(Read, Options)
    ->  full_text_result([Source-teasers(Ruled)], none, _, ok(Filled),
                         Options),
        apply_rules(Filled, Feed, Options)
    ;   Feed = Ruled
    ).

% A page has the headers of its response.
unruled_feed(Source, Feed, Options) :-
    reading_options([text_only(true)|Options], Reading),
    (   has_page_rule(Options),
        source_place(Source, url(URL))
    ->  url_read(URL, Input, Reading)
    ;   Input = Source
    ),
    input_feed(Source, Input, Read, Reading),
    scraped_feed(Read, Feed, Options).

% A rule or a filter may look at any key, whichever of them the caller wants.
reading_options(Options, Reading) :-
    must_be(list, Options),
    ignore(asked_keys(Options, _)),
    (   inspects_items(Options)
    ->  all_fields(Options, Reading)
    ;   Reading = Options
    ).

inspects_items(Options) :-
    (   has_feed_rules(Options)
    ;   has_page_rule(Options)
    ;   filter_reads_items(Options)
    ;   may_want_full_text(Options)
    ),
    !.

%!  all_fields(+Options0:list, -Options:list) is det.

all_fields(Options0, Options) :-
    without_options([feed:fields, feeds:untitled_fields], Options0, Options).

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
