:- module(trawl_dom_microdata,
          [ microdata_items/3           % +Content, -Items, -Warnings
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [list_to_set/2, member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(elements,
              [ attribute/3, attribute_word/3, has_attribute/2,
                live_candidates/3
              ]).
:- use_module(messages, []).
:- use_module(text, [element_text/2]).

/** <module> Microdata, in the shape of JSON-LD

After https://html.spec.whatwg.org/multipage/microdata.html. An item is a dict
of its properties, with `@type`, `@context` and `@id`, so that one rule can
read a page that has either form.
*/

%!  microdata_items(+Content:list, -Items:list(dict), -Warnings:list) is det.

microdata_items(Content, Items, Warnings) :-
    live_candidates(Content, [key(_, itemscope, _)], []),
    !,
    Items = [],
    Warnings = [].
microdata_items(Content, Items, Warnings) :-
    phrase(scopes(Content, outside), Scopes),
    findall(Id-true,
            ( member(_-Scope, Scopes), attribute_word(Scope, itemref, Id) ),
            Wanted),
    targets(Wanted, Content, Targets),
    max_referred(Most),
    Page = page(Targets, Most),
    foldl(top_item(Page), Scopes, Items, []),
    (   Page = page(_, Left), Left < 0
    ->  Warnings = [too_many_itemrefs(Most)]
    ;   Warnings = []
    ).

%   References can multiply a page's properties without end, so only this
%   many elements are visited by way of them.

max_referred(100_000).

%   Place-Element for each item, where Place is `inside` another or `outside`.

scopes([], _) --> [].
scopes([Item|Items], Place) -->
    (   { live_children(Item, Children) }
    ->  (   { has_attribute(Item, itemscope) }
        ->  [Place-Item], scopes(Children, inside)
        ;   scopes(Children, Place)
        )
    ;   []
    ),
    scopes(Items, Place).

live_children(element(Name, _, Children), Children) :-
    Name \== template.

%   The first element of each id that an `itemref` names.

targets(Wanted, Content, Targets) :-
    first_of_each(Wanted, Ids),
    ( Wanted == [] -> Pairs = [] ; phrase(identified(Content, Ids), Pairs) ),
    first_of_each(Pairs, Targets).

first_of_each(Pairs, Assoc) :-
    sort(1, @<, Pairs, Firsts),
    list_to_assoc(Firsts, Assoc).

identified([], _) --> [].
identified([Item|Items], Ids) -->
    ( { has_id_in(Ids, Item, Id) } -> [Id-Item] ; [] ),
    ( { live_children(Item, Children) } -> identified(Children, Ids) ; [] ),
    identified(Items, Ids).

has_id_in(Ids, Element, Id) :-
    attribute(Element, id, Id),
    get_assoc(Id, Ids, _).

% An item that is the property of no other is given too, not lost.
top_item(Page, Place-Element) -->
    (   { has_attribute(Element, itemprop),
          ( Place == inside ; Page = page(Ids, _), has_id_in(Ids, Element, _) )
        }
    ->  []
    ;   { item(Element, Page, [], Item) },
        [Item]
    ).

%   Path has the ids of the references that led here, which may form a cycle.

item(Element, Page, Path, Item) :-
    Element = element(_, _, Children),
    findall(Id, attribute_word(Element, itemref, Id), Written),
    list_to_set(Written, Ids),
    phrase(( identity(Element),
             properties(Children, Page, Path),
             foldl(referred(Page, Path), Ids)
           ), Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(one_or_many, Groups, Members),
    dict_pairs(Item, json, Members).

one_or_many(Name-Values, Name-Value) :-
    ( Values = [Only] -> Value = Only ; Value = Values ).

identity(Element) -->
    { findall(Type, attribute_word(Element, itemtype, Type), Types) },
    types(Types),
    ( { trimmed(Element, itemid, Id) } -> ['@id'-Id] ; [] ).

% https://schema.org/Book is a Book in the context https://schema.org.
types([Type|Types]) -->
    { file_directory_name(Type, Directory),
      sub_atom(Directory, _, _, _, '://'),
      atom_string(Directory, Context)
    },
    !,
    ['@context'-Context],
    foldl(type(Context), [Type|Types]).
types(Types) -->
    foldl(type(""), Types).

type(Context, URL) -->
    {   string_concat(Context, "/", Prefix),
        string_concat(Prefix, Name, URL)
    ->  true
    ;   atom_string(URL, Name)
    },
    ['@type'-Name].

referred(Page, Path, Id) -->
    (   { Page = page(Targets, _),
          get_assoc(Id, Targets, Element),
          may_visit(Page, [Id]),
          \+ memberchk(Id, Path)
        }
    ->  properties([Element], Page, [Id|Path])
    ;   []
    ).

may_visit(_, []) :-
    !.
may_visit(Page, _) :-
    Page = page(_, Left0),
    Left is Left0 - 1,
    nb_setarg(2, Page, Left),
    Left >= 0.

properties([Item|Items], Page, Path) -->
    { may_visit(Page, Path) },
    !,
    (   { live_children(Item, Children) }
    ->  property(Item, Page, Path),
        (   { has_attribute(Item, itemscope) }
        ->  []
        ;   properties(Children, Page, Path)
        )
    ;   []
    ),
    properties(Items, Page, Path).
properties(_, _, _) -->
    [].

property(Element, Page, Path) -->
    (   { setof(Name, attribute_word(Element, itemprop, Name), Names) }
    ->  { value(Element, Page, Path, Value) },
        foldl(pair(Value), Names)
    ;   []
    ).

pair(Value, Name) -->
    [Name-Value].

% `content` on any element is not in the standard, but search engines read it.
value(Element, Page, Path, Value) :-
    Element = element(Name, _, _),
    (   has_attribute(Element, itemscope)
    ->  item(Element, Page, Path, Value)
    ;   ( value_attribute(Name, Attribute) ; Attribute = content ),
        trimmed(Element, Attribute, Text)
    ->  Value = Text
    ;   value_attribute(Name, _), Name \== time
    ->  Value = ""
    ;   element_text(Element, Value)
    ).

trimmed(Element, Name, Text) :-
    attribute(Element, Name, Value),
    split_string(Value, "", " \t\n\r\f", [Text]).

value_attribute(a,      href).
value_attribute(area,   href).
value_attribute(link,   href).
value_attribute(audio,  src).
value_attribute(embed,  src).
value_attribute(iframe, src).
value_attribute(img,    src).
value_attribute(source, src).
value_attribute(track,  src).
value_attribute(video,  src).
value_attribute(object, data).
value_attribute(data,   value).
value_attribute(meter,  value).
value_attribute(time,   datetime).
