:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(time)).
:- use_module(library(trawl)).
:- use_module(library(trawl/messages)).
:- use_module(library(trawl/rules/call)).
:- use_module(support(paths)).
:- use_module(support(programs)).

with_rules_file(Bytes, File, Goal) :-
    with_folder(Folder,
                ( atom_concat(Folder, '/my rules.pl', File),
                  write_bytes(File, Bytes),
                  Goal
                )).

loaded(Bytes, Module) :-
    with_rules_file(Bytes, File, rules_load(File, Module)).

complaint(Goal, Text) :-
    catch(Goal, error(Formal, Context), true),
    nonvar(Formal),
    message_text(error(Formal, Context), Text).

tags(Bytes, Item, Tags) :-
    loaded(Bytes, Module),
    findall(Tag, rule_call(Module, tag(feed, Item, Tag)), Tags).

flawed("hide(_, _).\nhide(_, :- .\n", "my rules.pl: line 2: Syntax error").
flawed("hide(_, _).\rhide(_, :- .\r", "my rules.pl: line 2: Syntax error").
flawed("hide(_, _)", "line 1: Syntax error").
flawed(":- fail.\nhide(_, _).\n", "line 1: Goal (directive) failed").
flawed(":- use_module(library(nil)).\nhide(_, _).\n", "library(nil)").
flawed("hide(_, _).\nhide(_).\n", "defines hide/1, but the rule is hide/2").
flawed("skip(_, _).\n", "defines skip/2, but the rule is skip/3").
flawed("helper(1).\n", "defines none of the rules").
flawed("", "defines none of the rules").
flawed("tag(_, _, 'caf\xE9\').\n", "not UTF-8").

saved("tag(_, _, 'caf\xC3\\xA9\').\n").
saved("\xEF\\xBB\\xBF\tag(_, _, 'caf\xC3\\xA9\').").
saved("% a note\r\ntag(_, _,\r\n    'caf\xC3\\xA9\').\r\n").
saved("hide(_, _).\r% a note\rtag(_, _, 'caf\xC3\\xA9\').\r").
saved(":- encoding(utf8).\ntag(_, _, 'caf\xC3\\xA9\').\n").
saved(":- module(mine, [tag/3]).\ntag(_, _, 'caf\xC3\\xA9\') :- _ = //a.\n").
saved(":- use_module(library(trawl)).\ntag(_, _, 'caf\xC3\\xA9\').\n").

:- begin_tests(rules).

test(flaw_is_named, forall(flawed(Bytes, Cause))) :-
    complaint(loaded(Bytes, _), Text),
    assertion(contains(Text, Cause)).

test(as_people_save_it, [forall(saved(Bytes)), Tags == ['café']]) :-
    tags(Bytes, item, Tags).

test(missing_file, Text == "/no/such.pl: No such file or directory") :-
    complaint(rules_load('/no/such.pl', _), Text).

test(libraries_at_hand, Tags == [3]) :-
    tags("tag(_, DOM, N) :- aggregate_all(count, xpath(DOM, //b, _), N).",
         [element(a, [], [element(b, [], []), element(b, [], []),
                          element(b, [], [])])], Tags).

test(dict_notation_in_the_answer, Tags == [audio, video]) :-
    tags("tag(_, Item, E.type) :- member(E, Item.enclosures).",
         _{enclosures: [_{type: audio}, _{type: video}]}, Tags).

test(dict_notation_in_a_library_goal, Tags == [3]) :-
    tags("tag(_, Es, N) :- aggregate_all(sum(S), (member(E, Es), S = E.n), N).",
         [_{n: 1}, _{n: 2}], Tags).

test(rules_may_interleave, Tags == [a, b]) :-
    tags("tag(_, _, a).\nhide(_, _).\ntag(_, _, b).\n", item, Tags).

test(own_helper_beats_the_library, Tags == [mine]) :-
    tags("tag(_, _, T) :- rules_load(_, T).\nrules_load(_, mine).\n", _, Tags).

test(loading_twice_keeps_both, Tags == [old, new]) :-
    with_rules_file("tag(_, _, old).", File,
                    ( rules_load(File, First),
                      write_file(File, "tag(_, _, new)."),
                      rules_load(File, Second)
                    )),
    findall(Tag, ( member(Module, [First, Second]),
                   rule_call(Module, tag(_, _, Tag))
                 ), Tags).

test(includes_its_neighbour, Tag == near) :-
    with_rules_file(":- include(more).", File,
                    ( file_directory_name(File, Folder),
                      atom_concat(Folder, '/more.pl', More),
                      write_file(More, "tag(_, _, near)."),
                      rules_load(File, Module)
                    )),
    rule_call(Module, tag(_, _, Tag)).

test(nothing_is_inherited_from_user,
     [ setup(assertz(user:hide(_, _))), cleanup(abolish(user:hide/2)),
       Names == [tag]
     ]) :-
    loaded("tag(_, _, a).", Module),
    findall(Name, ( rule_defined(Module, Head), functor(Head, Name, _) ),
            Names),
    assertion(rule_defined(user, hide(_, _))).

test(a_throw_names_the_rule,
     forall(member(Body-Cause,
                   [ "throw(oops)"-"the rule tag/3 threw oops",
                     "nil(1)"-"the rule tag/3 calls nil/1, which is not",
                     "_ = _{}.titel"-"the rule tag/3 asks for the key titel",
                     "_ = _{url: 1}.uri"-"which is not there; url is",
                     "atom_length(_, _)"-"the rule tag/3 raised an error"
                   ]))) :-
    format(string(Bytes), "tag(_, _, a) :- ~s.", [Body]),
    complaint(tags(Bytes, item, _), Text),
    assertion(contains(Text, Cause)).

test(a_time_limit_passes, Name == time_limit_exceeded) :-
    loaded("hide(_, _) :- repeat, fail.", Module),
    catch(call_with_time_limit(0.05, rule_call(Module, hide(_, _))), Ball,
          functor(Ball, Name, _)).

test(a_file_is_no_module, error(existence_error(rules_module, 'a.pl'))) :-
    rules_option([rules('a.pl')], _).

:- end_tests(rules).
