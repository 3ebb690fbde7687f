:- module(trawl_crawl_user_rules,
          [ defined_rules/2,            % +Options, -Rules
            has_rule/2,                 % +Crawl, +Name
            user_skips/3,               % +Page, +Link, -Reason
            user_follows/2,             % +Page, +Link
            user_checks/2,              % +Page, +Link
            user_visits/3               % +Page, -URL, -Data
          ]).
:- use_module(library(error), [is_of_type/2, type_error/2]).
:- use_module('../rules/call',
              [rules_option/2, rule_defined/2, rule_call/2, as_rule/2]).
:- use_module('../url', [url_resolve/3]).
:- use_module(data, [storable_data/2]).

/** <module> The user's part of the policy

Each Page has the key `crawl`, which the user's rules are not shown.
*/

%!  defined_rules(+Options:list, -Rules:dict) is det.
%
%   Rules maps the name of each crawl rule that is defined to its module.

defined_rules(Options, Rules) :-
    findall(Name-Module,
            ( rules_option(Options, Module),
              crawl_rule(Name, Head),
              rule_defined(Module, Head)
            ),
            Found),
    sort(Found, Pairs),
    dict_pairs(Rules, rules, Pairs).

crawl_rule(follow, follow(_, _)).
crawl_rule(skip,   skip(_, _, _)).
crawl_rule(visit,  visit(_, _)).
crawl_rule(visit,  visit(_, _, _)).
crawl_rule(check,  check(_, _)).
crawl_rule(scrape, scrape(_, _)).
crawl_rule(login,  login(_)).

%!  has_rule(+Crawl:dict, +Name:atom) is semidet.

has_rule(Crawl, Name) :-
    get_dict(rules, Crawl, Rules),
    get_dict(Name, Rules, _).

%   rule(+Name, +Page, -Module, -Shown) is semidet.

rule(Name, Page, Module, Shown) :-
    get_dict(crawl, Page, Crawl),
    get_dict(rules, Crawl, Rules),
    get_dict(Name, Rules, Module),
    del_dict(crawl, Page, _, Shown).

%!  user_skips(+Page:dict, +Link:link, -Reason:term) is semidet.

user_skips(Page, Link, Reason) :-
    rule(skip, Page, Module, Shown),
    once(rule_call(Module, skip(Shown, Link, Reason))),
    ignore(( var(Reason), Reason = skip )).

%!  user_follows(+Page:dict, +Link:link) is semidet.
%
%   There is no follow/2, or it allows Link. The target of a redirect is held
%   to the rule only if the rule would allow the URL that redirects, since
%   otherwise it judges by something that a redirect does not have, such as
%   an anchor's text.

user_follows(Page, Link) :-
    Link \= link(_, visit, _, _),
    rule(follow, Page, Module, Shown),
    !,
    (   rule_call(Module, follow(Shown, Link))
    ->  true
    ;   Page.status >= 300,
        (   Page.from == ''
        ->  true
        ;   \+ rule_call(Module, follow(Shown, link(Page.final_url, a, [], "")))
        )
    ).
user_follows(_, _).

%!  user_checks(+Page:dict, +Link:link) is semidet.

user_checks(Page, Link) :-
    rule(check, Page, Module, Shown),
    once(rule_call(Module, check(Shown, Link))).

%!  user_visits(+Page:dict, -URL:atom, -Data:term) is nondet.
%
%   URL is an answer of visit/2, whose Data is `null`, or of visit/3. It is
%   resolved against the page.
%
%   @error rule_error(visit/_, _) for what is no URL, or cannot be stored.

user_visits(Page, URL, Data) :-
    rule(visit, Page, Module, Shown),
    (   Head = visit(Shown, Reference),
        Given = null
    ;   Head = visit(Shown, Reference, Given)
    ),
    rule_defined(Module, Head),
    rule_call(Module, Head),
    as_rule(Head, ( resolved(Reference, Page, URL),
                    storable_data(Given, Data)
                  )).

resolved(Reference, Page, URL) :-
    (   is_of_type(text, Reference),
        url_resolve(Reference, Page.base, Resolved)
    ->  URL = Resolved
    ;   type_error(url, Reference)
    ).
