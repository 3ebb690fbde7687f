:- module(trawl_cli_crawl_flags,
          [ crawl_options/2             % +Flags, -Options
          ]).
:- use_module(library(option), [option/2]).
:- use_module(crawl_messages, []).
:- use_module(operands, [load_rules_option/2]).
:- use_module(report, [complain/1]).

/** <module> What the commands that crawl have in common
*/

:- public explain/2.

%!  crawl_options(+Flags:list, -Options:list) is det.
%
%   Options is what Flags mean to crawl/3.

crawl_options(Flags, Options) :-
    load_rules_option(Flags, Given),
    findall(Option, ( flag_means(Flag, Option), option(Flag, Given) ), Options,
            Given).

flag_means(explain(true),       on_skip(trawl_cli_crawl_flags:explain)).
flag_means(ignore_robots(true), robots(false)).

explain(URL, Reason) :-
    complain(trawl(link_skipped(URL, Reason))).
