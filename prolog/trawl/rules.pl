:- module(trawl_rules,
          [ rules_load/2                % +File, -Module
          ]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(gensym), [gensym/2]).
:- use_module(library(lists), [member/2]).
:- use_module(bytes, [with_newlines/2]).
:- use_module(messages, [naming_source/2, message_text/2]).
:- use_module(rules/call, [rule_defined/2]).
:- use_module(rules/libraries, []).
:- use_module(rules/messages, []).
:- use_module(rules/names, [wrong_arity/4, misspelt_rule/5]).
:- use_module(rules/syntax, [take_directives/2]).
:- use_module(source, [source_text/3]).

/** <module> Users' rules

Policy is ordinary Prolog. The feed readers and the crawler take the option
rules(Module), and look there for these:

  | hide(+Feed, +Item)           | Leave the item out                     |
  | tag(+Feed, +Item, -Tag)      | Give the item a tag                    |
  | follow(+Page, +Link)         | Follow only these links                |
  | skip(+Page, +Link, -Reason)  | Never fetch this                       |
  | visit(+Page, -URL)           | Fetch this too                         |
  | visit(+Page, -URL, -Data)    | The same, with Data for that page      |
  | check(+Page, +Link)          | Ask only for this link's status        |
  | scrape(+Page, -Record)       | Collect this                           |
  | login(+Client)               | Log in before a crawl                  |
*/

%!  rules_load(+File:text, -Module:atom) is det.
%
%   Load the rules in File into a new Module, which sees library(trawl) and
%   SWI-Prolog's libraries. Loading a file again gives another module, and
%   leaves the first as it was.
%
%   ```
%   ?- rules_load('shop.pl', Rules),
%      crawl_scrape('https://example.org/shop/', Record, [rules(Rules)]).
%   ```
%
%   @error bad_rules(Why) if File does not load cleanly, defines no rule, or
%   defines one at the wrong arity.

rules_load(File, Module) :-
    must_be(text, File),
    atom_string(Name, File),
    source_text(file(Name), Saved, [warnings(Undecoded)]),
    with_newlines(Saved, Text),         % or a comment would run on past a CR
    new_module(New),
    naming_source(Name,
                  ( forall(member(Why, Undecoded), refuse(fault(Why))),
                    load_cleanly(Name, Text, New, Directives),
                    check_names(Name, New, Directives)
                  )),
    Module = New.

refuse(Why) :-
    throw(error(bad_rules(Why), _)).

% Inherited rather than imported, so that a file may use any name for itself.
new_module(Module) :-
    provide_libraries,
    gensym(trawl_user_rules_, Module),
    set_module(Module:base(trawl)),
    add_import_module(Module, trawl_rules_syntax, end),
    add_import_module(Module, trawl_rules_libraries, end).

provide_libraries :-
    (   module_property(trawl, file(_))
    ->  true
    ;   module_property(trawl_rules, file(Here)),
        absolute_file_name('../trawl.pl', Library, [relative_to(Here)]),
        use_module(Library, [])
    ),
    (   current_prolog_flag(saved_program, true)
    ->  set_prolog_flag(autoload, true)
    ;   true
    ).

check_names(File, Module, Directives) :-
    forall(misspelt_rule(Module, Directives, Found, Line, Right),
           print_message(warning,
                         trawl(doubtful_rules(File,
                                              misspelt(Line, Found, Right))))),
    forall(wrong_arity(Module, Directives, Found, Right),
           refuse(wrong_arity(Found, Right))),
    ( rule_defined(Module, _) -> true ; refuse(no_rules) ).


                 /*******************************
                 *            LOADING           *
                 *******************************/

:- thread_local heard/2.                % Module, Remark

%   Prolog prints what is wrong with a file and goes on, so we listen.

load_cleanly(Name, Text, Module, Directives) :-
    absolute_file_name(Name, Path),
    atomic_list_concat([Path, Module], #, Id),
    setup_call_cleanup(
        ( open_string(Text, In),
          asserta(( user:thread_message_hook(Message, Kind, _) :-
                        trawl_rules:hear(Kind, Message, Module)
                  ), Hook)
        ),
        catch(load_files(Module:Id, [stream(In), module(Module), silent(true)]),
              error(Formal, Context),
              hear(error, error(Formal, Context), Module)),
        ( erase(Hook),
          close(In)
        )),
    take_directives(Module, Directives),
    findall(Remark, retract(heard(Module, Remark)), Remarks),
    forall(member(error-Fault, Remarks), refuse(Fault)),
    forall(member(warning-Doubt, Remarks),
           print_message(warning, trawl(doubtful_rules(Name, Doubt)))).

hear(Kind, Message, Module) :-
    memberchk(Kind, [error, warning]),
    gravity(Message, Kind, Gravity),
    remark(Message, Remark),
    assertz(heard(Module, Gravity-Remark)).

gravity(Message, _, none) :-
    functor(Message, discontiguous, _),
    !.
gravity(goal_failed(_, _), _, error) :- !.
gravity(error(_, _),       _, error) :- !.
gravity(_,                 Kind, Kind).

remark(error(syntax_error(What), Place), fault(Line, Text)) :-
    nonvar(Place),
    ( Place = stream(_, Line, _, _) ; Place = file(_, Line, _, _) ),
    !,
    message_text(error(syntax_error(What), _), Text).
remark(Message, Remark) :-
    message_text(Message, Text),
    (   source_location(_, Line)
    ->  Remark = fault(Line, Text)
    ;   Remark = fault(Text)
    ).
