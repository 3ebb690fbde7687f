:- module(trawl_dom_metadata,
          [ content_metadata/3          % +Content, -Metadata, -Warnings
          ]).
:- use_module(library(apply), [include/3, partition/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../url', [url_resolve/3]).
:- use_module(elements,
              [ live_candidates/3, attribute/3, attribute_word/3,
                has_attribute/2, base_url/3
              ]).
:- use_module(json_ld, [is_json_ld/1, json_ld_nodes/3]).
:- use_module(microdata, [microdata_items/3]).
:- use_module(tokens, [ascii_lower/2]).

/** <module> What a page says about itself
*/

%!  content_metadata(+Content:list, -Metadata:dict, -Warnings:list) is det.
%
%   As dom_metadata/2. Warnings are the terms of trawl/1 messages.

content_metadata(Content, Metadata, Warnings) :-
    findall(key(Name, _, _), member(Name, [base, link, meta, script]), Keys),
    live_candidates(Content, Keys, Elements),
    include(is_json_ld, Elements, Scripts),
    json_ld_nodes(Scripts, Nodes, Unread),
    microdata_items(Content, Items, Unfollowed),
    append(Unread, Unfollowed, Warnings),
    findall(Pair, meta(Elements, Pair), Pairs),
    partition(is_open_graph, Pairs, OpenGraph, Meta),
    canonical(Elements, Canonical),
    Metadata = metadata{json_ld: Nodes, microdata: Items, meta: Meta,
                        open_graph: OpenGraph, canonical: Canonical}.

meta(Elements, Name-Value) :-
    Element = element(meta, _, _),
    member(Element, Elements),
    attribute(Element, content, Content),
    split_string(Content, "", " \t\n\r\f", [Value]),
    setof(Each, meta_name(Element, Each), Names),
    member(Name, Names).

% Pages mix up `name` and `property`, so both serve for any name.
meta_name(Element, Name) :-
    (   attribute_word(Element, property, Written)
    ;   member(Attribute, [name, 'http-equiv']),
        attribute(Element, Attribute, Text),
        normalize_space(atom(Written), Text),
        Written \== ''
    ),
    ascii_lower(Written, Name).
meta_name(Element, Name) :-
    \+ ( member(Attribute, [property, name, 'http-equiv']),
         has_attribute(Element, Attribute)
       ),
    attribute_word(Element, itemprop, Written),
    ascii_lower(Written, Name).

is_open_graph(Name-_) :-
    atomic_list_concat([Prefix, _|_], :, Name),
    memberchk(Prefix, [og, article, book, music, product, profile, video]).

canonical(Elements, URL) :-
    Link = element(link, _, _),
    member(Link, Elements),
    attribute_word(Link, rel, Word),
    ascii_lower(Word, canonical),
    attribute(Link, href, Reference),
    !,
    base_url(Elements, '', Base),
    (   url_resolve(Reference, Base, Resolved)
    ->  URL = Resolved
    ;   normalize_space(atom(URL), Reference)
    ).
canonical(_, '').
