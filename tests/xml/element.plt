:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(time)).
:- use_module(library(trawl/xml)).
:- use_module(support(servers)).

elements(Text, Names, Elements, Options) :-
    findall(Element, xml_element(string(Text), Names, Element, Options),
            Elements).

%   Answers are the children of each element, and last any error.

answers(Source, Answers, Options) :-
    findall(Answer,
            catch(xml_element(Source, i, element(_, _, Answer), Options),
                  error(Answer, _), true),
            Answers).

response_head("HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n").

:- begin_tests(xml_element).

test(outermost, Elements == [element(i, [], [x, Inner]), element(j, [], [])]) :-
    Inner = element(i, [n='1'], []),
    elements("<?p?><a>t<b><i>x<i n='1'/></i></b><?p?><j/></a>", [i, j],
             Elements, []).

test(root, Elements == [element(a, [], [])]) :-
    elements("<a/>", a, Elements, []).

test(names,
     [ forall(member(Dialect-Pattern-Expected,
                     [ xml-'p:i'-['p:i'], xml-i-[i, i], xmlns-(u:i)-[u:i, u:i],
                       xmlns-i-[i], xmlns-(_:i)-[u:i, i, u:i] ])),
       Names == Expected
     ]) :-
    findall(Name,
            xml_element(string("<a xmlns:p='u'><p:i/><i/><i xmlns='u'/></a>"),
                        Pattern, element(Name, _, _), [dialect(Dialect)]),
            Names).

test(unbound_name, error(instantiation_error)) :-
    elements("<a/>", _, _, []).

test(inherits_space, Answers == [[' x '], [x]]) :-
    answers(string("<a><b xml:space='preserve'><i> x </i></b><i> x </i></a>"),
            Answers, [space(remove)]).

test(answers_before_a_fault,
     Answers = [[a], [b], syntax_error(xml(cut_short(i), 1, _))]) :-
    answers(string("<r><i>a</i><i>b</i><i>c"), Answers, []).

test(recover, Answers == [['Q&A'], [b]]) :-
    answers(string("<r><i>Q&A</i><i>b</i><i>c"), Answers,
            [recover(true), whole([i]), warnings(_)]).

test(size_of_each, Answers == [[a], [b], limit_error(max_size, 30)]) :-
    answers(string("<r>text outside the elements is of no account at all\c
                    <i>a</i><i>b</i><i>much more than thirty bytes</i></r>"),
            Answers, [max_size(30)]).

test(expansion_of_each,
     Answers == [[x], [x], [x], [x], limit_error(max_expansion, 40)]) :-
    answers(string("<!DOCTYPE r [<!ENTITY e 'x'>]><r><i>&e;</i><i>&e;</i>\c
                    <i>&e;</i><i>&e;</i><i>&e;&e;&e;&e;</i></r>"),
            Answers, [max_expansion(40)]).

test(across_chunks, Numbers == Expected) :-
    numlist(1, 20_000, Expected),
    with_output_to(string(Text),
                   ( write("<r>"),
                     forall(member(N, Expected),
                            format("<i><n>~d</n>é<![CDATA[’]]></i>\n", [N])),
                     write("</r>")
                   )),
    findall(N, ( xml_element(string(Text), i, Element, []),
                 Element = element(i, [], [element(n, [], [Digits]), 'é’']),
                 atom_number(Digits, N)
               ),
            Numbers).

test(before_the_body_ends, Element == element(i, [], [first])) :-
    response_head(Head),
    with_server(['/'-raw([Head, "<r><i>first</i>", stall])], Base,
                call_with_time_limit(20, xml_element(Base, i, Element, []))).

test(declared_encoding, Answers == [['да']]) :-
    answers(bytes("<?xml version='1.0' encoding='koi8-r'?><i>\xC4\\xC1\</i>"),
            Answers, []).

:- end_tests(xml_element).
