:- module(trawl_feed_outline,
          [ xml_outline/2,              % +DOM, -Outline
            nests_items/1,              % +Outline
            unnested/2                  % +Outline0, -Outline
          ]).
:- use_module(library(apply), [foldl/4, partition/4]).
:- use_module(library(lists), [append/3, member/2, select/3]).
:- use_module('../foreign', []).
:- use_module(base, [xml_base/2]).
:- use_module(elements, [child/3, descendant/2, split_name/3]).
:- use_module(table, [namespace_vocabulary/2]).

/** <module> Where the feed and its items are in an XML document
*/

%!  xml_outline(+DOM:list, -Outline:term) is semidet.
%
%   Outline is outline(Format, Head, Items). Head describes the feed; it and
%   each of Items is part(Vocabulary, Element, Bases), where Bases has
%   Attributes-_Base for each element that sets xml:base for it, the
%   innermost first. Fails if DOM is no feed.

xml_outline(DOM, outline(Format, Head, Items)) :-
    (   Root = element(_, _, _),
        member(Root, DOM),
        root(Root, Format)
    ->  Nodes = DOM
    ;   descendant(DOM, Root),
        wrapped_root(Root, Format)
    ->  Nodes = [Root]
    ),
    Root = element(Name, _, _),
    split_name(Name, Home, _),
    items(Nodes, Home, [], Rest, Items, []),
    (   Emptied = element(Name, _, _),
        memberchk(Emptied, Rest)
    ->  true
    ;   Emptied = element(Name, [], [])         % an entry on its own
    ),
    head(Format, Emptied, Head).

root(Element, Format) :-
    Element = element(Name, _, _),
    split_name(Name, Namespace, Local),
    root(Local, Namespace, Element, Format).

root(rss,     _,         _,       rss).
root(feed,    _,         _,       atom).
root(rdf,     _,         RDF,     rdf)  :- has_rss(RDF).
root(channel, _,         Channel, rss)  :- child(Channel, title, _).
root(entry,   Namespace, _,       atom) :- is_atom(Namespace).

% Some servers put a page or an envelope around the feed.
wrapped_root(Element, Format) :-
    Element = element(Name, _, _),
    split_name(Name, Namespace, Local),
    wrapped_root(Local, Namespace, Element, Format).

wrapped_root(rss,  _,         RSS, rss)  :- has_rss(RSS).
wrapped_root(rdf,  _,         RDF, rdf)  :- has_rss(RDF).
wrapped_root(feed, Namespace, _,   atom) :- is_atom(Namespace).

has_rss(Element) :-
    ( child(Element, channel, _) ; child(Element, item, _) ).

is_atom(Namespace) :-
    namespace_vocabulary(Namespace, atom).

head(Format, Root, part(Vocabulary, Head, Bases)) :-
    ( Format == atom -> Vocabulary = atom ; Vocabulary = rss ),
    Root = element(_, Outer, Siblings),
    within(Outer, [], Bases0),
    (   select(element(Name, Inner, Children), Siblings, Others),
        split_name(Name, _, channel)
    ->  within(Inner, Bases0, Bases),
        append(Inner, Outer, Attributes),
        append(Children, Others, Nodes),        % RDF has the image beside it
        Head = element(Name, Attributes, Nodes)
    ;   Head = Root,
        Bases = Bases0
    ).

within(Attributes, Bases0, Bases) :-
    (   Attributes \== [],
        xml_base(Attributes, _)
    ->  Bases = [Attributes-_|Bases0]
    ;   Bases = Bases0
    ).

%   items(+Nodes, +Home, +Bases, -Rest)//
%
%   The items at any depth: inside the channel, beside it, or in a second one.
%   Rest is Nodes without them. Home is the namespace of the channel.

items([], _, _, []) --> [].
items([Node|Nodes], Home, Bases0, Rest0) -->
    (   { Node = element(item, [], _) }         % the usual one, at once
    ->  { Rest = Rest0 },
        [part(rss, Node, Bases0)]
    ;   { Node = element(Name, Attributes, Children) }
    ->  (   { item_name(Name, Home, Vocabulary) }
        ->  { within(Attributes, Bases0, Bases), Rest = Rest0 },
            [part(Vocabulary, Node, Bases)]
        ;   { Children = [Text], string(Text) ; Children == [] }
        ->  { Rest0 = [Node|Rest] }
        ;   { within(Attributes, Bases0, Bases),
              Rest0 = [element(Name, Attributes, Others)|Rest],
              ( split_name(Name, Inner, channel) -> true ; Inner = Home )
            },
            items(Children, Inner, Bases, Others)
        )
    ;   { Rest0 = [Node|Rest] }
    ),
    items(Nodes, Home, Bases0, Rest).

item_name(Home:entry, Home, atom).
item_name(Name, Home, Vocabulary) :-
    split_name(Name, Namespace, Local),
    item_element(Local, Vocabulary),
    (   Namespace == Home
    ;   Namespace == ''
    ;   namespace_vocabulary(Namespace, Vocabulary)
    ).

item_element(item,  rss).
item_element(entry, atom).

%!  nests_items(+Outline:term) is semidet.
%
%   One of the items has a child of its own name.

nests_items(outline(_, _, Items)) :-
    nests_(Items).

%!  unnested(+Outline0:term, -Outline:term) is det.
%
%   An item inside another, as when an end tag is misplaced, follows it in
%   Outline. A child of that name with no elements in it is no item.

unnested(outline(Format, Head, Items0), outline(Format, Head, Items)) :-
    foldl(with_inner_items, Items0, Items, []).

with_inner_items(part(Vocabulary, element(Name, Attributes, Nodes), Bases)) -->
    { partition(is_item(Name), Nodes, Inner, Own) },
    [part(Vocabulary, element(Name, Attributes, Own), Bases)],
    foldl(inner_item(Vocabulary, Bases), Inner).

is_item(Name, element(Name, _, Nodes)) :-
    memberchk(element(_, _, _), Nodes).

inner_item(Vocabulary, Bases0, Item) -->
    { Item = element(_, Attributes, _),
      within(Attributes, Bases0, Bases)
    },
    with_inner_items(part(Vocabulary, Item, Bases)).
