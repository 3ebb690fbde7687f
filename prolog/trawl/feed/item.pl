:- module(trawl_feed_item,
          [ item_text/2,                % +Item, -Text
            item_time/2                 % +Item, -Time
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module('../prose', [html_text/2]).

/** <module> An item's text and time
*/

%!  item_text(+Item:dict, -Text:string) is det.
%
%   Text is the title, summary and content of Item as plain text, a line
%   each, to search in. A summary that the content repeats is left out.
%
%   ```
%   tag(_Feed, Item, fishing) :-
%       item_text(Item, Text), sub_atom_icasechk(Text, _, herring).
%   ```

item_text(Item, Text) :-
    must_be(dict, Item),
    html_text(Item.get(summary, ""), Summary),
    html_text(Item.get(content, ""), Content),
    (   sub_string(Content, 0, _, _, Summary)
    ->  Body = [Content]
    ;   Body = [Summary, Content]
    ),
    exclude(==(""), [Item.get(title, "")|Body], Lines),
    atomic_list_concat(Lines, '\n', Joined),
    atom_string(Joined, Text).

%!  item_time(+Item:dict, -Time:number) is semidet.
%
%   Time is when Item was published, or else updated. Fails if neither is
%   known.

item_time(Item, Time) :-
    must_be(dict, Item),
    once(( member(Key, [published, updated]),
           get_dict(Key, Item, Known),
           Known \== null
         )),
    Time = Known.
