:- module(trawl_feed_names,
          [ source_names/2,             % +Options, -Names
            source_listing/3            % +Names, +Source, -Subscription
          ]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(pairs), [map_list_to_pairs/3]).
:- use_module('../options', [option_value/3]).

/** <module> The names and folders that the option subscriptions(List) gives
*/

%!  source_names(+Options:list, -Names:assoc) is det.

source_names(Options, Names) :-
    option_value(subscriptions, Options, Subscriptions),
    map_list_to_pairs(get_dict(url), Subscriptions, Pairs),
    sort(1, @<, Pairs, Firsts),
    ord_list_to_assoc(Firsts, Names).

%!  source_listing(+Names:assoc, +Source:source, -Subscription:dict) is semidet.
%
%   Subscription is the first that lists Source.

source_listing(Names, Source, Subscription) :-
    ( string(Source) -> atom_string(URL, Source) ; URL = Source ),
    get_assoc(URL, Names, Subscription).
