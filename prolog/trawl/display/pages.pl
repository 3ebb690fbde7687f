:- module(trawl_display_pages,
          [ page_needs/2,               % ?Format, -Options
            display_open/4,             % +Format, +Keys, +FirstLine, -Display
            display_page/2,             % +Display, +Page
            display_record/2,           % +Display, +Record
            display_close/1,            % +Display
            link_object/2               % +Link, -Object
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, intersection/3, member/2, subtract/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../dom/labels', [dot_label/2]).
:- use_module('../messages', [message_text/2]).
:- use_module('../page/links', [leads_to_page/1]).
:- use_module('../page/reading', [page_format/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(csv, [header_keys/2]).
:- use_module(rows, [write_header/2, write_row/3]).

/** <module> The pages of a crawl, and what is scraped from them

Each is written as it comes, on a line of its own.
*/

%!  page_needs(?Format:atom, -Options:list) is nondet.
%
%   Options ask a crawl for no more than Format shows.

page_needs(text,   [body(false), headers(false), links(false)]).
page_needs(csv,    [body(false), headers(false), links(false)]).
page_needs(json,   [body(false), headers(false)]).
page_needs(prolog, [body(false), headers(false)]).
page_needs(dot,    [body(false), headers(false)]).

%!  display_open(+Format:atom, +Keys:list(atom), +FirstLine:string,
%!               -Display:display) is det.
%!  display_close(+Display:display) is det.
%
%   CSV has a column for each of these Keys of a page, besides the usual ones.
%   FirstLine is that of the output so far, or "". A header is not repeated.

display_open(dot, _, _, dot(Nodes, Edges, count(0))) :-
    !,
    trie_new(Nodes),
    trie_new(Edges),
    format("digraph site {~n  rankdir=LR;~n  node [shape=box];~n").
display_open(Format, Keys, FirstLine,
             rows(Format, Keys, columns(after(FirstLine)))).

% A link is an edge only if it proves to lead to a page of the crawl, or from a
% page to its asset. A <link> that names another page is neither.
display_close(dot(Nodes, Edges, _)) :-
    !,
    findall(From-To,
            ( trie_gen(Edges, edge(From, Key, Wanted)),
              trie_lookup(Nodes, Key, To-Kind),
              memberchk(Wanted, [any, Kind])
            ),
            Found),
    sort(Found, Arrows),
    forall(( member(From-To, Arrows), From \== To ),
           format("  n~d -> n~d;~n", [From, To])),
    format("}~n").
display_close(_).

%!  display_page(+Display:display, +Page:dict) is det.

display_page(rows(Format, More, Columns), Page) :-
    Usual = [url, final_url, status, type, depth, from, title, error|More],
    (   get_dict(change, Page, null)
    ->  Keys = Usual
    ;   append(Usual, [change], Keys)
    ),
    start_table(Format, Columns, Keys),
    write_row(Format, [ columns(Keys), text(page_line), json(page_object),
                        prolog(shown), csv(shown)
                      ], Page).
display_page(dot(Nodes, Edges, Count), Page) :-
    Count = count(Node),
    Next is Node + 1,
    nb_setarg(1, Count, Next),
    (   page_format(Page.type, html), Page.status < 300
    ->  Kind = page
    ;   Kind = file
    ),
    forall(( member(URL, [Page.url, Page.final_url]),
             url_part(canonical, URL, Key)
           ),
           trie_update(Nodes, Key, Node-Kind)),
    forall(( member(link(URL, Tag, _, _), Page.links),
             ( leads_to_page(Tag) -> Wanted = any ; Wanted = file ),
             url_part(canonical, URL, Key)
           ),
           ignore(trie_insert(Edges, edge(Node, Key, Wanted)))),
    subtract([Page.title, Page.final_url], [""], Lines),
    dot_label(Lines, Label),
    ( between(1, 399, Page.status) -> Colour = black ; Colour = red ),
    format("  n~d [label=~w, color=~w];~n", [Node, Label, Colour]).

page_line(Page) -->
    { page{status: Status, url: URL, final_url: Final, title: Title} :< Page },
    { get_dict(change, Page, Change) },
    ( { Change == null } -> [] ; [Change, '\t'] ),
    [Status, '\t', line(URL)],
    ( { Final == URL } -> [] ; [' -> ', line(Final)] ),
    ( { Title == "" } -> [] ; ['\t', line(Title)] ),
    ['\n'].

page_object(Page, Object) :-
    shown(Page, Shown),
    maplist(link_object, Page.links, Links),
    Object = Shown.put(_{links: Links, robots: text(Page.robots)}).

shown(Page, Shown) :-
    select_dict(_{body: _, charset: _, headers: _, error: Error}, Page, Rest),
    ( Error == null -> Said = null ; message_text(Error, Said) ),
    dict_pairs(Rest, _, Pairs),
    dict_pairs(Shown, page, [error-Said|Pairs]).

%!  link_object(+Link:link, -Object:dict) is det.
%
%   Object is Link as JSON shows it.

link_object(link(URL, Tag, Rel, Text),
            link{url: text(URL), tag: Tag, rel: Rel, text: Text}).

%!  display_record(+Display:display, +Record:any) is det.
%
%   Record is an answer of scrape/2. The columns of a CSV file are those of
%   the header that it has, or else the keys of the first dict.

display_record(rows(Format, _, Columns), Record) :-
    (   Format == csv,
        is_dict(Record)
    ->  dict_pairs(Record, _, Pairs),
        pairs_keys(Pairs, Keys),
        (   Columns = columns(after(FirstLine)),
            header_keys(FirstLine, Earlier),
            \+ intersection(Keys, Earlier, [])
        ->  nb_setarg(1, Columns, Earlier-[])
        ;   start_table(csv, Columns, Keys)
        ),
        Columns = columns(Header-_),
        write_row(csv, [columns(Header)], Record),
        warn_of_keys(Columns, Keys)
    ;   write_row(Format, [], Record)
    ).

%   Columns is columns(after(FirstLine)) until the first row, and then
%   columns(Header-Warned), with the keys that were left out.

start_table(Format, Columns, Keys) :-
    (   Columns = columns(after(FirstLine))
    ->  nb_setarg(1, Columns, Keys-[]),
        with_output_to(string(Header), write_header(Format, [columns(Keys)])),
        ( string_concat(FirstLine, "\n", Header) -> true ; write(Header) )
    ;   true
    ).

warn_of_keys(Columns, Keys) :-
    Columns = columns(Header-Warned),
    (   member(Key, Keys),
        \+ memberchk(Key, Header),
        \+ memberchk(Key, Warned)
    ->  print_message(warning, trawl(no_column(Key))),
        nb_setarg(1, Columns, Header-[Key|Warned]),
        warn_of_keys(Columns, Keys)
    ;   true
    ).

:- multifile prolog:message//1.

prolog:message(trawl(no_column(Key))) -->
    [ 'the key ~q is left out: the first record, which gave the CSV its \c
       columns, did not have it'-[Key] ].
