:- module(trawl_feed_scraped,
          [ has_page_rule/1,            % +Options
            page_in_place/5,            % +Input, +Content, +Error, -Feed, +Opts
            scraped_feed/3              % +Feed0, -Feed, +Options
          ]).
:- use_module(library(apply),
              [exclude/3, foldl/4, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, list_to_set/2]).
:- use_module('../dom/text', [content_text/2]).
:- use_module('../messages', [warning_texts/2]).
:- use_module('../page/links', [unpack_links/2]).
:- use_module('../page/reading', [page_settings/2, reply_page/6, scan_page/5]).
:- use_module('../prose', [nodes_html/2]).
:- use_module('../rules/call', [rule_call/2, rules_option/2, given_rule/3]).
:- use_module(assemble, [outline_feed/5]).
:- use_module(keys, [blank/2, item_keys/1, key/4]).
:- use_module(messages, []).
:- use_module(rules, [naming_feed/2]).

/** <module> A feed made of a page, by the rule page_item/2

Whichever thread finds a page in place of a feed leaves it in an empty feed,
and the caller's thread asks the rule. Each answer is given the shape of an
element, so that it is read as the items of any feed are.
*/

%!  has_page_rule(+Options:list) is semidet.

has_page_rule(Options) :-
    given_rule(Options, page_item(_, _), _).

%!  page_in_place(+Input:source, +Content:dict, +Error:compound, -Feed:dict,
%!                +Options:list) is det.
%
%   Content came from Input, and Error says that it is no feed. Feed has it as
%   a page, for scraped_feed/3. If no rule could use it, Error is thrown.

page_in_place(Input, Content, Error, Feed, Options) :-
    (   Error = error(not_a_feed(What, Feeds), _),
        What \= binary(_),
        has_page_rule(Options)
    ->  content_page(Input, Content, Page, Options),
        blank(feed, Blank),
        Feed = Blank.put(unread, unread(Page, What, Feeds))
    ;   throw(Error)
    ).

content_page(Input, Content, Page, Options) :-
    content{url: URL, type: Type, charset: Charset, bytes: Bytes} :< Content,
    (   is_dict(Input, response)
    ->  _{status: Status, headers: Headers} :< Input
    ;   Status-Headers = 200-[]
    ),
    page_settings([links(true)|Options], Settings),
    reply_page(URL, Status, Headers, Bytes, Settings, Reply),
    once(label(Charset, Reply.charset, Label)),
    scan_page(Reply.put(_{type: Type, charset: Label}), Bytes, Settings,
              Scanned, Packed),
    ( Scanned.error == null -> true ; throw(Scanned.error) ),
    unpack_links(Packed, Links),
    Page = Scanned.put(links, Links).

label(decoded,     _,     'utf-8').
label(label(Text), '',    Label) :- atom_string(Label, Text).
label(_,           Label, Label).

%!  scraped_feed(+Feed0:dict, -Feed:dict, +Options:list) is det.
%
%   If Feed0 holds a page, Feed has the items that the rule finds in it. Any
%   other feed stays as it is.
%
%   @error no_page_items(What, Feeds), as for not_a_feed, if it finds none.
%   @error bad_page_item(Flaw)

scraped_feed(Feed0, Feed, Options) :-
    (   get_dict(unread, Feed0, Unread)
    ->  rules_option(Options, Module),
        naming_feed(Feed0, page_feed(Unread, Feed0.url, Module, Feed))
    ;   Feed = Feed0
    ).

page_feed(unread(Page0, What, Feeds), URL, Module, Feed) :-
    Page = Page0.put(url, URL),
    findall(Answer, rule_call(Module, page_item(Page, Answer)), Answers),
    maplist(item_part(Page.base), Answers, Parts),
    part(Page.base, [ element(title, [], [Page.title]),
                      element(link, [], [Page.final_url])
                    ], Head),
    item_keys(Keys),
    outline_feed(outline(html, Head, Parts), Page.final_url, Keys, Read, Found),
    maplist(with_tags, Answers, Read.items, Tagged),
    exclude(is_empty, Tagged, Filled),
    list_to_set(Filled, Items),
    ( Items == [] -> throw(error(no_page_items(What, Feeds), _)) ; true ),
    warning_texts(Found, Texts),
    append(Page.warnings, Texts, Warnings),
    Feed = Read.put(_{url: URL, items: Items, warnings: Warnings}).

with_tags(Answer, Item0, Item) :-
    (   get_dict(tags, Answer, Given)
    ->  ( is_list(Given) -> Tags = Given ; Tags = [Given] ),
        Item = Item0.put(tags, Tags)
    ;   Item = Item0
    ).

is_empty(Item) :-
    _{title: "", link: '', summary: "", content: "", enclosures: [], image: ''}
        :< Item.


                 /*******************************
                 *      ANSWERS AS ELEMENTS     *
                 *******************************/

% What a rule takes from a page is relative to it, not to the item's link.
part(Base, Nodes, part(html, element(item, [], Nodes), [[xml:base=Base]-_])).

item_part(Base, Answer, Part) :-
    ( is_dict(Answer) -> true ; flaw(no_dict(Answer)) ),
    dict_pairs(Answer, _, Pairs),
    foldl(key_nodes, Pairs, Nodes, []),
    part(Base, Nodes, Part).

key_nodes(Key-Value, Nodes, Tail) :-
    ( key(item, Key, _, _) -> true ; flaw(unknown_key(Key)) ),
    (   has_value(Value),
        phrase(nodes(Key, Value), Nodes, Tail)
    ->  true
    ;   flaw(bad_value(Key, Value))
    ).

% The tag of a dict may be left open.
has_value(Value) :-
    nonvar(Value),
    (   is_dict(Value)
    ->  forall(get_dict(_, Value, Part), atomic(Part))
    ;   is_list(Value)
    ->  maplist(has_value, Value)
    ;   ground(Value)
    ).

flaw(Flaw) :-
    throw(error(bad_page_item(Flaw), _)).

nodes(Key, Value) -->
    { Key == tags ; Value == null ; Value == [] },
    !.
nodes(Key, Value) -->
    { is_list(Value), key(item, Key, [], _) },
    !,
    foldl(nodes(Key), Value).
nodes(Key, Value) -->
    { once(key_element(Key, Value, Element)) },
    [Element].

key_element(extensions, Element, Element) :-
    Element = element(_, _, _).
key_element(Key, Seconds, element(Key, [seconds=Seconds], [])) :-
    number(Seconds),
    memberchk(Key, [published, updated]).
key_element(Key, Dict, element(Key, [], Nodes)) :-
    is_dict(Dict),
    dict_pairs(Dict, _, Pairs),
    foldl(detail_nodes(Key), Pairs, Nodes, []),
    memberchk(Key, [authors, enclosures]).
key_element(enclosures, URL, element(enclosures, [url=Reference], [])) :-
    value_text(URL, Text),
    atom_string(Reference, Text).
key_element(Key, Value, element(Key, [], [HTML])) :-
    memberchk(Key, [summary, content]),
    tree(Value, Nodes),
    nodes_html(Nodes, HTML).
key_element(Key, Value, element(Key, [], [Text])) :-
    Key \== extensions,
    value_text(Value, Text).

detail_nodes(Key, Name-Value) -->
    { detail(Key, Name) },
    (   { Value == null }
    ->  []
    ;   { atom_string(Value, Text) },
        [element(Name, [], [Text])]
    ).

detail(authors, Name)    :- memberchk(Name, [name, email, url]).
detail(enclosures, Name) :- memberchk(Name, [url, type, length, duration]).

value_text(Value, Text) :-
    (   atomic(Value)
    ->  atom_string(Value, Text)
    ;   tree(Value, Nodes),
        content_text(Nodes, Text)
    ).

tree(Value, Nodes) :-
    ( is_list(Value) -> Nodes = Value ; Nodes = [Value], compound(Value) ),
    maplist(is_node, Nodes).

is_node(Node) :-
    (   Node = element(_, Attributes, Nodes)
    ->  is_list(Attributes),
        is_list(Nodes),
        maplist(is_node, Nodes)
    ;   ( atom(Node) ; string(Node) )
    ->  true
    ).
