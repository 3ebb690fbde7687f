:- module(trawl_reader_filter,
          [ with_filter/3,              % +Options, -Filter, :Goal
            sifted_result/4,            % +Result0, +Filter, -Result, +Options
            filtered_feed/3,            % +Filter, +Feed0, -Feed
            selects/1                   % +Options
          ]).
:- use_module(library(apply), [include/3, maplist/2]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module('../feed', [item_text/2, item_time/2]).
:- use_module('../feed/rules', [ruled_feed/3]).
:- use_module(identity, [item_story/2]).

/** <module> Leaving items out

The options are those of feed_filter/3. A filter serves a series of feeds,
since it remembers what it has let through.
*/

:- meta_predicate with_filter(+, -, 0).

%   passes(+Item, +Test) is semidet.

passes(Item, Test) :-
    test(Test, Item).

test(since(Start), Item) :-
    \+ ( item_time(Item, Time), Time < Start ).
test(tag(Wanted), Item) :-
    member(Tag, Item.tags),
    format(string(Wanted), "~w", [Tag]),
    !.
test(match(Words), Item) :-
    item_text(Item, Text),
    folded(Text, Folded),
    once(sub_string(Folded, _, _, _, Words)).

folded(Text, Folded) :-
    normalize_space(string(Line), Text),
    string_lower(Line, Folded).

asked_test(Options, since(Time)) :-
    option(since(Time), Options),
    must_be(number, Time).
asked_test(Options, tag(Name)) :-
    option(tag(Tag), Options),
    format(string(Name), "~w", [Tag]).
asked_test(Options, match(Words)) :-
    option(match(Text), Options),
    folded(Text, Words).

%!  selects(+Options:list) is semidet.
%
%   Options judge items by what is in them.

selects(Options) :-
    ( asked_test(Options, _) ; option(duplicates(false), Options) ),
    !.

%!  with_filter(+Options:list, -Filter:term, :Goal:callable) is nondet.

with_filter(Options, filter(Tests, Limit, Given), Goal) :-
    findall(Test, asked_test(Options, Test), Tests),
    ( option(limit(Limit), Options) -> must_be(nonneg, Limit) ; Limit = inf ),
    option(duplicates(Duplicates), Options, true),
    must_be(boolean, Duplicates),
    (   Duplicates == true
    ->  Given = unheeded,
        call(Goal)
    ;   setup_call_cleanup(trie_new(Given), Goal, trie_destroy(Given))
    ).

%!  sifted_result(+Result0:compound, +Filter:term, -Result:compound,
%!                +Options:list) is det.
%
%   Result is Result0 after the option rules(Module), and then Filter.

sifted_result(failed(Error), _, failed(Error), _).
sifted_result(ok(Unseen), Filter, Result, Options) :-
    catch(ruled_feed(Unseen, Ruled, Options), error(Formal, Context), true),
    (   nonvar(Ruled)
    ->  filtered_feed(Filter, Ruled, Feed),
        Result = ok(Feed)
    ;   Result = failed(error(Formal, Context))
    ).

%!  filtered_feed(+Filter:term, +Feed0:dict, -Feed:dict) is det.

filtered_feed(filter([], inf, unheeded), Feed0, Feed) :-
    !,
    Feed = Feed0.
filtered_feed(filter(Tests, Limit, Given), Feed0, Feed) :-
    include(wanted(Tests, Given), Feed0.items, Wanted),
    at_most(Wanted, Limit, 0, Items),
    forall(( member(Item, Items), story(Given, Item, Story) ),
           trie_update(Given, Story, true)),
    Feed = Feed0.put(items, Items).

wanted(Tests, Given, Item) :-
    maplist(passes(Item), Tests),
    \+ ( story(Given, Item, Story), trie_lookup(Given, Story, _) ).

story(Given, Item, Story) :-
    Given \== unheeded,
    item_story(Item, Story).

at_most([Item|Items0], Limit, Count, [Item|Items]) :-
    Count < Limit,
    !,
    Next is Count + 1,
    at_most(Items0, Limit, Next, Items).
at_most(_, _, _, []).
