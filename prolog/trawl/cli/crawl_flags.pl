:- module(trawl_cli_crawl_flags,
          [ crawl_options/2,            % +Flags, -Options
            with_seeds/4                % +Operands, +Options, -Seeds, :Goal
          ]).
:- use_module(library(option), [option/2]).
:- use_module(crawl_messages, []).
:- use_module(operands, [load_rules_option/2]).
:- use_module(report, [complain/1]).
:- use_module(seeds, [seeds/3]).

/** <module> What the commands that crawl have in common
*/

:- meta_predicate with_seeds(+, +, -, 0).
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

%!  with_seeds(+Operands:list(atom), +Options:list, -Seeds:list(atom),
%!             :Goal:callable) is semidet.
%
%   Call Goal, which crawls from Seeds. One that is no URL is wrong usage.

with_seeds(Operands, Options, Seeds, Goal) :-
    seeds(Operands, Options, Seeds),
    catch(Goal,
          error(domain_error(http_url, Seed), Context),
          throw(usage(error(domain_error(http_url, Seed), Context)))).
