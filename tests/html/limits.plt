:- use_module(library(plunit)).
:- use_module(library(aggregate)).
:- use_module(library(time)).
:- use_module(library(trawl/html)).
:- use_module(library(trawl/messages)).
:- use_module(support(bulk)).
:- use_module(support(programs)).

page(Parts, string(Html)) :-
    bulk_text(Parts, Html).

content(Parts, Options, DOM) :-
    page(Parts, Page),
    html_read(Page, DOM, [fragment(body)|Options]).

depth(element(_, _, Children), Depth) :-
    !,
    maplist(depth, Children, Depths),
    max_list([0|Depths], Deepest),
    Depth is Deepest + 1.
depth(_, 0).

%   Each invites a search or a copy for every repetition.

awkward(["<p", 200_000*" a~d", ">"]).
awkward([100_000*"<body a~d>"]).
awkward(["<p><button>", 100_000*"<div>", 100_000*"</x>"]).
awkward([100_000*"<span>", 100_000*"<li></li>"]).
awkward([100_000*"<b id=~d>", 100_000*"</i>"]).
awkward([30_000*"<b><div></b>"]).
awkward([50_000*"<table><td>", 50_000*"</table>"]).
awkward([100_000*"<template>"]).
awkward(["<svg>", 100_000*"<g>", 100_000*"</x>"]).
awkward(["<table>", 200_000*"text<tr>"]).
awkward([200_000*"text<!---->"]).
awkward(["<!--", 300_000*"->--!-"]).
awkward(["<script>", 200_000*"<!--<script>"]).
awkward(["<a href=x>", 300_000*"&aaaaaaa"]).
awkward(["<select><selectedcontent></selectedcontent>",
         100_000*"<option selected>~d"]).

:- begin_tests(html_limits).

test(nesting_stops_deepening, Depth-Count == 512-2000) :-
    page([2000*"<div>"], Page),
    html_read(Page, [Html], []),
    depth(Html, Depth),
    aggregate_all(count, sub_term(element(div, _, _), Html), Count).

test(deep_elements_still_close, Last == after) :-
    content(["<div>", 600*"<div>", 600*"</div>", "after"], [],
            [element(div, _, [_, Last])]).

test(nothing_is_lost_in_the_deep, Numbers == Expected) :-
    content([3000*"<table><td><b>~d"], [], DOM),
    findall(N, ( sub_term(element(b, _, [Text|_]), DOM),
                 atom_number(Text, N)
               ), Found),
    msort(Found, Numbers),
    numlist(1, 3000, Expected).

test(awkward_input_ends, forall(awkward(Parts))) :-
    page(Parts, Page),
    call_with_time_limit(30, ( html_read(Page, [element(html, _, _)], []),
                               html_links(Page, _, [])
                             )).

test(first_of_many_attributes_wins, Count-First == 100-(a1=x)) :-
    content(["<p", 100*" a~d=x", 100*" a~d=y", ">"], [],
            [element(p, Attributes, _)]),
    length(Attributes, Count),
    Attributes = [First|_].

test(multiplying_page_is_refused) :-
    catch(content(["<p>", 400*"<b id=~d>", 5000*"<p>x"], [], _), Error, true),
    Error == error(limit_error(max_copies, 1_000_000), source('<string>')),
    message_text(Error, Text),
    contains(Text, "max_copies").

test(heavy_copies_count_for_more, error(limit_error(max_copies, _))) :-
    content(["<p><b", 10_000*" a~d", ">", 10_000*"<p>x"], [], _).

test(limit_is_exact, error(limit_error(max_copies, 2))) :-
    Parts = ["<p><b>", 3*"<p>x"],
    assertion(content(Parts, [max_copies(3)], [_, _, _, _])),
    content(Parts, [max_copies(2)], _).

test(long_base_cannot_multiply, error(limit_error(max_link_growth, _))) :-
    page(["<base href=http://a.test/", 10_000*"~d/", ">", 100_000*"<a href=x>"],
         Page),
    html_links(Page, _, []).

test(long_base_cannot_stall, error(limit_error(max_link_growth, _))) :-
    page(["<base href=http://a.test/", 10_000*"~d", "/>", 10_000*"<a href=..>"],
         Page),
    html_links(Page, _, []).

test(many_false_declarations) :-
    page([50_000*"<meta charset=utf-16>"], string(Page)),
    call_with_time_limit(30, html_links(bytes(Page), [], [])).

test(link_growth_is_exact, error(limit_error(max_link_growth, 13))) :-
    Page = string("<base href=http://a.test/><a href=x>"),
    assertion(html_links(Page, [_], [max_link_growth(14)])),
    html_links(Page, _, [max_link_growth(13)]).

test(stack_overflow_is_an_exception, Formal = resource_error(_)) :-
    page([300_000*"<br>"], Page),
    thread_create(html_read(Page, _, []), Thread, [stack_limit(8_000_000)]),
    thread_join(Thread, exception(error(Formal, _))).

test(atoms_are_not_leaked, true(Growth < 1000)) :-
    page([20_000*"<a href=http://a.test/~d rel=r~d d~d=v~d>t~d</a>"], Page),
    garbage_collect_atoms,
    statistics(atoms, Before),
    \+ \+ ( html_read(Page, _, []), html_links(Page, _, []) ),
    garbage_collect,
    set_prolog_gc_thread(false),
    garbage_collect_atoms,
    statistics(atoms, After),
    Growth is After - Before.

:- end_tests(html_limits).
