:- module(trawl_page_portray, []).
:- use_module(library(apply), [maplist/3]).

/** <module> How the toplevel, the debugger and print/1 show a page

A page or a response takes a few lines: its body, links and headers are only
counted. writeq/1 writes it whole.
*/

:- multifile user:portray/1.

user:portray(Dict) :-
    is_dict(Dict, Tag),
    ( Tag == page ; Tag == response ),
    _{url: _, status: _, headers: Headers, body: Body} :< Dict,
    is_list(Headers),
    string(Body),
    dict_pairs(Dict, _, Pairs),
    maplist(pair_text, Pairs, Texts),
    atomic_list_concat(Texts, ', ', Text),
    format("~w{~w}", [Tag, Text]).

pair_text(Key-Value, Text) :-
    (   size(Key, Value, Count, Unit),
        Count > 0
    ->  ( Count =:= 1 -> Plural = '' ; Plural = s ),
        format(string(Text), "~q:<~D ~w~w>", [Key, Count, Unit, Plural])
    ;   format(string(Text), "~q:~W",
               [Key, Value, [quoted(true), portray(true), max_depth(8)]])
    ).

size(body, Bytes, Count, byte)    :- string_length(Bytes, Count).
size(links, List, Count, link)    :- is_list(List), length(List, Count).
size(headers, List, Count, header) :- length(List, Count).
