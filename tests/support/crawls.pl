:- module(test_crawls,
          [ anchors/3,                  % +References, +Request, -Reply
            pages/3,                    % +Seeds, :Options, -Pages
            pages/4,                    % +Seeds, :Options, -Pages, -Skips
            asked/3,                    % :Routes, :Options, -Targets
            asked/4,                    % :Routes, :Options, -Targets, -Skips
            fetched/2,                  % +Base, -Targets
            page_targets/2,             % +Pages, -Targets
            error_says/2,               % +Page, +Part
            with_rules/2,               % +Text, -Option
            short_tally/2,              % +Frontier, -Tally
            eventually/1                % :Goal
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(trawl)).
:- use_module(library(trawl/crawl/frontier)).
:- use_module(library(trawl/messages)).
:- use_module(library(trawl/url/parts)).
:- use_module(paths).
:- use_module(programs).
:- use_module(servers).

:- meta_predicate
    asked(:, +, -),
    asked(:, +, -, -),
    eventually(0).

:- thread_local skipped/2.

%   The reply call(anchors(References)) is a page of links.

anchors(References, _Request, html(Text)) :-
    findall(Anchor,
            ( member(Reference, References),
              format(string(Anchor), "<a href=\"~w\">link</a>", [Reference])
            ),
            Anchors),
    atomics_to_string(Anchors, Text).

%   Pages is in the order of arrival. Skips has URL-Reason, sorted.

pages(Seeds, Options, Pages) :-
    findall(Page, crawl(Seeds, Page, Options), Pages).

pages(Seeds, Options, Pages, Skips) :-
    pages(Seeds, [on_skip(note_skip)|Options], Pages),
    findall(URL-Reason, retract(skipped(URL, Reason)), Told),
    msort(Told, Skips).

note_skip(URL, Reason) :-
    assertz(skipped(URL, Reason)).

%   Crawl a server with these Routes from its root. Skips has Target-Reason.

asked(Routes, Options, Targets) :-
    asked(Routes, Options, Targets, _).

asked(Routes, Options, Targets, Skips) :-
    with_server(Routes, Base, ( pages(Base, Options, _, Told),
                                fetched(Base, Targets)
                              )),
    maplist(local_skip(Base), Told, Skips).

local_skip(Base, URL-Reason, Target-Reason) :-
    ( atom_concat(Base, Local, URL) -> Target = Local ; Target = URL ).

%   What a server was asked for, but robots.txt, sorted and with any repeats.

fetched(Base, Targets) :-
    server_targets(Base, All),
    exclude(==('/robots.txt'), All, Some),
    msort(Some, Targets).

page_targets(Pages, Targets) :-
    findall(Target, ( member(Page, Pages), url_part(target, Page.url, Target) ),
            All),
    msort(All, Targets).

error_says(Page, Part) :-
    message_text(Page.error, Text),
    contains(Text, Part).

with_rules(Text, rules(Module)) :-
    with_folder(Folder, ( atom_concat(Folder, '/rules.pl', File),
                          write_file(File, Text),
                          rules_load(File, Module)
                        )).

short_tally(Frontier, tally(Pages, Queued, Refusals)) :-
    frontier_tally(Frontier, Tally),
    tally{pages: Pages, queued: Queued, refusals: Refusals} :< Tally.

eventually(Goal) :-
    between(1, 2000, _),
    (   call(Goal)
    ->  !
    ;   sleep(0.01),
        fail
    ).
