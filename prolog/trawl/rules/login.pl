:- module(trawl_rules_login,
          [ log_in/1,                   % +Options
            with_login/3                % +Options0, -Options, :Goal
          ]).
:- use_module(library(apply), [include/3]).
:- use_module('../http/archives', [replays/1]).
:- use_module('../http/client', [with_client/3, with_defaults/3]).
:- use_module('../http/cookies', [jar_has_cookies/1]).
:- use_module('../options', [option_value/3]).
:- use_module('../secrets', [without_queries/2]).
:- use_module(call, [given_rule/3]).
:- use_module(furthest, [new_trace/1, traced_call/3, furthest/2]).
:- use_module(messages, []).
:- use_module(secrets, [without_variables/3]).

/** <module> The rule login/1
*/

:- meta_predicate with_login(+, -, 0).

%!  with_login(+Options0:list, -Options:list, :Goal:callable) is nondet.
%
%   Call Goal, for which Options has a client that has logged in.

with_login(Options0, Options, Goal) :-
    with_client(Options0, Options, ( log_in(Options), Goal )).

%!  log_in(+Options:list) is det.
%
%   Call any login/1 with the client in Options. A replay needs no login.
%   It is a warning if the client then has no cookie.
%
%   @error login_error(Cause) if the rule fails or throws.

log_in(Options) :-
    given_rule(Options, login(_), Module),
    \+ replays(Options),
    !,
    option_value(client, Options, Client),
    include(is_for_login, Options, Defaults),
    new_trace(Trace),
    (   catch(with_defaults(Client, Defaults,
                            traced_call(Module, login(Client), Trace)),
              error(rule_error(Rule, Ball), _),
              thrown(Module, Rule, Ball))
    ->  (   jar_has_cookies(Client)
        ->  true
        ;   print_message(warning, trawl(no_session))
        )
    ;   furthest(Trace, reached(_, Place, Goal)),
        functor(Goal, Name, Arity, _),  % its arguments may be secret
        not_logged_in(failed(Place, Name/Arity))
    ).
log_in(_).

thrown(Module, Rule, Ball) :-
    without_variables(Module, Ball, Masked),
    without_queries(Masked, Safe),
    not_logged_in(error(rule_error(Rule, Safe), _)).

not_logged_in(Cause) :-
    throw(error(login_error(Cause), _)).

% Headers and passwords are not among these, as they are for the seeds' origins.
is_for_login(Option) :-
    ( Option = (Name = _) -> true ; functor(Option, Name, _) ),
    memberchk(Name, [ user_agent, cacert_file, timeout, retries, proxy,
                      proxy_authorization, bypass_proxy, private_addresses
                    ]).
