:- use_module(library(plunit)).
:- use_module(library(time)).
:- use_module(library(trawl/xml)).
:- use_module(support(bulk)).

% The time limit is far above what any of these takes, unless it is quadratic.
read_parts(Parts, DOM, Options) :-
    bulk_text(Parts, Text),
    call_with_time_limit(60, xml_read(string(Text), DOM, Options)).

multiplying(Declarations) :-
    findall(Declaration,
            ( between(1, 12, N),
              Inner is N - 1,
              format(string(One), "&e~d;", [Inner]),
              bulk_text(["<!ENTITY e", N, " '", 10*One, "'>"], Declaration)
            ),
            All),
    atomics_to_string(All, Declarations).

over(max_nesting, [2049*"<a>"]).
over(max_nesting, ["<!DOCTYPE a [<!ENTITY e '", 100*"<a>", 100*"</a>", "'>]>",
                   2000*"<a>", "&e;"]).
over(max_attributes, ["<a", 4097*" a~d=''", "/>"]).
over(max_attributes, ["<a", 400_000*" a~d='>'", "/>"]).
over(max_attributes, ["<!DOCTYPE a [<!ENTITY e '&#60;a", 200_000*" a~d=\"\"",
                      "/>'>]><a>&e;</a>"]).
over(max_attributes, ["<!DOCTYPE a [<!ATTLIST a", 5000*" a~d CDATA ''",
                      ">]><a/>"]).
over(max_expansion, ["<!DOCTYPE a [<!ENTITY e '", 10_000*"0123456789", "'>]>",
                     "<a>", 10_000*"&e;", "</a>"]).
over(max_expansion, ["<!DOCTYPE a [<!ATTLIST b c CDATA '", 10_000*"0123456789",
                     "'>]><a>", 10_000*"<b/>", "</a>"]).
over(max_expansion, ["<!DOCTYPE a [<!ATTLIST a b (", 100_000*"e~d|",
                     "e) #IMPLIED>]><a/>"]).
over(max_names, ["<a>", 2000*"<e~d/>", "</a>"]).

:- begin_tests(xml_limits).

test(over, [forall(over(Limit, Parts)), error(limit_error(Limit, _))]) :-
    (   Limit == max_names
    ->  Options = [max_names(1000)]
    ;   Options = []
    ),
    read_parts(Parts, _, [recover(true)|Options]).

test(entities_within_entities,
     [ forall(member(Use, ["<a>&e12;</a>", "<a b='&e12;'/>"])),
       error(limit_error(max_expansion, _))
     ]) :-
    multiplying(Declarations),
    read_parts(["<!DOCTYPE a [<!ENTITY e0 'ha'>", Declarations, "]>", Use], _,
               [max_expansion(1_000_000)]).

test(at_the_limits, Count == 4096) :-
    read_parts(["<a", 4096*" a~d=''", ">", 2047*"<a>", 2048*"</a>"],
               [element(a, Attributes, _)], []),
    length(Attributes, Count).

test(lifted, Name == a) :-
    read_parts([100_000*"<a>", 100_000*"</a>"], [element(Name, _, _)],
               [max_nesting(inf)]).

test(size, error(limit_error(max_size, 10))) :-
    xml_read(string("<a>too long</a>"), _, [max_size(10)]).

test(long_markup,
     [ forall(member(Open-Close, [ "<a><![CDATA["-"]]></a>", "<a b='"-"'/>",
                                   "<a>"-"</a>" ])),
       Length == 12_000_000
     ]) :-
    bulk_text([100*"0123456 > "], Block),
    read_parts([Open, 12_000*Block, Close], [Root], [cdata(string)]),
    once(( Root = element(a, [b=Text], []) ; Root = element(a, [], [Text]) )),
    string_length(Text, Length).

test(repair_is_linear,
     [ forall(member(Part, [ "<!--", "<?p ", "<![CDATA[", "<b c=\"", "<br></x>",
                             "<b c=\"\"\" ", "<!DOCTYPE [\"", "&", "<e~d>x" ])),
       Name == a
     ]) :-
    read_parts(["<a>", 100_000*Part, "</a>"], [element(Name, _, _)],
               [recover(true), warnings(_), max_nesting(inf)]).

test(stack_overflow, Formal = resource_error(_)) :-
    bulk_text(["<a>", 100_000*"<b c='d'/>", "</a>"], Text),
    thread_create(xml_read(string(Text), _, []), Thread,
                  [stack_limit(6_000_000)]),
    thread_join(Thread, exception(error(Formal, _))).

test(atoms_are_not_kept, true(After - Before < 2000)) :-
    atom_count(Before),
    \+ \+ read_parts(["<a>", 10_000*"<e~d/>", 10_000*"<b c='v~d'/>",
                      10_000*"<b>text number ~d, a long one</b>", "</a>"], _,
                     []),
    atom_count(After).

atom_count(Count) :-
    set_prolog_gc_thread(false),
    garbage_collect,
    garbage_collect_atoms,
    statistics(atoms, Count).

:- end_tests(xml_limits).
