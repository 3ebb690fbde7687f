:- module(trawl_reader_identity,
          [ identify/2                  % +News, +Olds
          ]).
:- use_module(library(apply),
              [exclude/3, foldl/4, include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(pairs),
              [group_pairs_by_key/2, map_list_to_pairs/3, pairs_values/2]).

/** <module> What makes an item the same item tomorrow

New is the evidence of an item that a feed lists now, and Old that of a stored
item of the same feed: see item_evidence/3. `listed` is true if the feed had
it last time, and of every New. In doubt, an item is new.
*/

%   same_item(?Keys, +New, +Old, +Rivals) is nondet.
%
%   New is Old, given that they are equal in all of Keys. Rivals are the items,
%   new or old, that are equal in those too. Earlier clauses go first.

% An edit, unless the feed gives that id to others too.
same_item([id], New, Old, []) :-
    has(id, New),
    \+ replaced(New, Old).
% Only the id or the link's query is fresh, and no twin has kept its own.
same_item([page, title, date, text, files, urls], New, Old, Rivals) :-
    has_any([title, text, files], New),
    ( has(date, New) ; still_listed(Old, Rivals) ),
    \+ ( member(Rival, Rivals), is_unchanged(Rival) ).
% With no id to go by: an edit, of the same date.
same_item([link, title, date], New, Old, []) :-
    has(date, New),
    has_any([link, title], New),
    \+ differ(id, New, Old).
% The date alone is fresh.
same_item([link, title, text, files, urls], New, Old, Rivals) :-
    has_any([link, title, text, files], New),
    still_listed(Old, Rivals),
    \+ differ(id, New, Old).
% An edit, where there are no dates to compare.
same_item([link, title], New, Old, []) :-
    has(link, New),
    has(title, New),
    \+ ( member(Key, [id, date, files]), differ(Key, New, Old) ).
% It has little but its words, and those are as they were.
same_item([link, title, date, text, files], New, Old, []) :-
    has(text, New),
    \+ differ(id, New, Old).

% Nothing but the id is left of Old.
replaced(New, Old) :-
    Keys = [title, link, date, text],
    \+ ( member(Key, Keys), agree(Key, New, Old) ),
    findall(Key, ( member(Key, Keys), differ(Key, New, Old) ), [_, _|_]).
% On another date it says something else, and leads somewhere else.
replaced(New, Old) :-
    differ(date, New, Old),
    ( differ(title, New, Old) ; differ(text, New, Old) ),
    ( differ(link, New, Old) ; differ(files, New, Old) ).

still_listed(Old, Rivals) :-
    Old.listed == true,
    \+ ( member(Rival, Rivals), get_dict(listed, Rival, true) ).

is_unchanged(Item) :-
    Item.get(taken) == unchanged.

has(Key, Item) :-
    Item.Key \== null.

has_any(Keys, Item) :-
    member(Key, Keys),
    has(Key, Item).

agree(Key, New, Old) :-
    has(Key, New),
    New.Key == Old.Key.

differ(Key, New, Old) :-
    has(Key, New),
    has(Key, Old),
    New.Key \== Old.Key.

%!  identify(+News:list(dict), +Olds:list(dict)) is det.
%
%   Pair News with Olds, each at most once. The `number` of a New is bound to
%   that of its Old, whose `taken` is bound to `edited`. An Old that is taken
%   from the start, as `unchanged`, is only a rival. The latest Olds should come
%   first.

identify(News, Olds) :-
    rule_keys(Rules),
    maplist(apply_rule(News, Olds), Rules).

term_expansion(rule_keys, rule_keys(Rules)) :-
    findall(Keys, clause(same_item(Keys, _, _, _), _), Rules).

rule_keys.

apply_rule(News, Olds, Keys) :-
    include(is_unpaired, News, Unpaired),
    (   Unpaired == []
    ->  true
    ;   append(Unpaired, Olds, All),
        map_list_to_pairs(values(Keys), All, Pairs),
        keysort(Pairs, Sorted),
        group_pairs_by_key(Sorted, Grouped),
        pairs_values(Grouped, Groups),
        maplist(pair_up(Keys), Groups)
    ).

values(Keys, Item, Values) :-
    maplist(value(Item), Keys, Values).

value(Item, Key, Value) :-
    get_dict(Key, Item, Value).

is_unpaired(New) :-
    var(New.number).

is_free(Old) :-
    get_dict(taken, Old, Taken),
    var(Taken).

% With several of either, each has a rival. One New then stands for all but the
% unchanged, or every pair would search the whole group.
pair_up(Keys, Group) :-
    include(is_unpaired, Group, News),
    include(is_free, Group, Olds),
    (   News = [New], Olds = [Old|_]
    ->  exclude(same_term(New), Group, Others),
        exclude(same_term(Old), Others, Rivals)
    ;   Group = [First|_],
        include(is_unchanged, Group, Unchanged),
        Rivals = [First|Unchanged]
    ),
    foldl(pair(Keys, Rivals), News, Olds, _).

pair(_, _, _, [], []) :-
    !.
pair(Keys, Rivals, New, [Old|Olds], Olds) :-
    (   same_item(Keys, New, Old, Rivals)
    ->  New.number = Old.number,
        Old.taken = edited
    ;   true
    ).
