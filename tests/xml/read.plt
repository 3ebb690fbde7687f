:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(sgml)).
:- use_module(library(trawl/messages)).
:- use_module(library(trawl/xml)).
:- use_module(support(paths)).
:- use_module(support(servers)).

root(Text, Root) :-
    root(Text, Root, []).

root(Text, Root, Options) :-
    xml_read(string(Text), [Root], Options).

children(Text, Children) :-
    root(Text, element(_, _, Children)).

fault(Text, Cause-Line) :-
    catch(root(Text, _), error(syntax_error(xml(Cause, Line, _)), _), true).

repeated(Count, Part, Text) :-
    length(Parts, Count),
    maplist(=(Part), Parts),
    atomics_to_string(Parts, Text).

sample("<?xml version='1.0'?><?sheet href='x'?><a>one<?p q?>two</a><?end?>").
sample("<a>x<!-- c -->y<![CDATA[<&>]]>&amp;&#233;&#x1F600;é’</a>").
sample("<a z='1' xmlns='u' y='a\n b&#10;' xmlns:p='v' p:k='&amp;&lt;' \c
        xml:lang='en'><p:b xmlns=''><c/></p:b><d xmlns:p='w'><p:b/></d></a>").
sample("<a>\n  x  y\n\n z \t<b> </b> \n <c>\n</c>w\n<d>\n\nq\n\n</d></a>").
sample("<a><p>text</p><p><b>one</b> <b>two</b></p><q><![CDATA[ ]]></q></a>").
sample("<a> <b xml:space='preserve'> k  <c> l </c></b> <d>  m  </d></a>").
sample("<!DOCTYPE a [<!ENTITY e '<b>x</b>y'><!ENTITY f 'v'>\c
        <!ATTLIST a d CDATA 'default'>]><a k='&f;'>&e;&e;&f;</a>").
sample("<!DOCTYPE a [<!ELEMENT a (b*)><!ELEMENT b (#PCDATA)>]>\c
        <a> <b> x </b> </a>").

options([dialect(Dialect), space(Space)]) :-
    member(Dialect, [xml, xmlns]),
    member(Space, [preserve, sgml, default, remove]).
options([cdata(string)]).
options([attribute_value(string)]).

:- begin_tests(xml_terms).

test(as_load_xml, [forall((sample(Text), options(Options))), DOM == Same]) :-
    xml_read(string(Text), DOM, Options),
    setup_call_cleanup(open_string(Text, In),
                       load_xml(stream(In), Same, Options),
                       close(In)).

test(line_ends, Children == ['a\nb\nc\nd\ne\r']) :-
    children("<a>a\r\nb\rc<![CDATA[\r\nd\re]]>&#13;</a>", Children).

test(line_ends_in_long_cdata, Children == [Expected]) :-
    repeated(50_000, "line\r\n\r", Lines),
    repeated(50_000, "line\n\n", Plain),
    atom_string(Expected, Plain),
    atomics_to_string(["<a><![CDATA[", Lines, "]]></a>"], Text),
    children(Text, Children).

test(undeclared_prefix, Root-Warnings == element(p:a, [q:b=c], [])-[Said]) :-
    Said = "took an undeclared prefix for its own namespace \c
            (2 times, first on line 2)",
    root("\n<p:a q:b='c'/>", Root, [dialect(xmlns), warnings(Warnings)]).

test(keep, Items == [element(item, [n='1'], [Title, Date])]) :-
    Title = element('dc:title', [], ['A ', element(b, [], [b])]),
    Date = element(pubDate, [], []),
    root("<c> <x><item/></x><item n='1'>t<dc:title>A <b>b</b></dc:title>\c
          <?p?><text>long</text><pubDate/></item></c>",
         element(c, [], Items), [keep([c-[item], item-[title, pubdate]])]).

test(skipped_is_still_checked, error(syntax_error(_))) :-
    root("<a><b><c></b></a>", _, [keep([a-[]])]).

test(long_document, Count-Last == 40_000-element(i, [n='1'], ['é text'])) :-
    repeated(40_000, "<i n='1'>é text</i>", Items),
    atomics_to_string(["<a>", Items, "</a>"], Text),
    children(Text, Children),
    length(Children, Count),
    last(Children, Last).

% Comparing is quadratic in the uses of a shared term.
test(names_are_not_shared, fail) :-
    root("<a xmlns='u'><b/><b/></a>", Root, [dialect(xmlns)]),
    Root = element(_, _, [element(One, _, _), element(Other, _, _)]),
    same_term(One, Other).

test(wrong_answer, fail) :-
    root("<a/>", element(b, _, _)).

test(bad_option, error(domain_error(_, html))) :-
    root("<a/>", _, [dialect(html)]).

:- end_tests(xml_terms).

encoded("<?xml version='1.0' encoding='iso-8859-1'?><a>\xE9\\x92\</a>", 'é’').
encoded("\n<?xml version='1.0' encoding='koi8-r'?><a>\xC4\\xC1\</a>", 'да').
encoded("<br />\n<b>Warning</b>: in <b>a.php</b><br />\n\c
         <?xml version=\"1.0\" encoding=\"koi8-r\"?><a>\xC4\\xC1\</a>", 'да').
encoded("<?xml version=1.0 encoding=koi8-r?><a>\xC4\\xC1\</a>", 'да').
encoded("<r><![CDATA[<?xml encoding='koi8-r'?>\xC3\\xA9\]]></r>",
        '<?xml encoding=\'koi8-r\'?>é').
encoded("<?xml version='1.0' encoding='utf-16'?><a>\xC3\\xA9\</a>", 'é').
encoded("\xEF\\xBB\\xBF\<?xml version='1.0' encoding='koi8-r'?>\c
         <a>\xC3\\xA9\</a>", 'é').
encoded(Bytes, 'é') :-
    member(Format, ["~c\x0\", "\x0\~c"]),
    with_output_to(string(Bytes),
                   forall(member(Code, `<?xml version='1.0'?><a>é</a>`),
                          format(Format, [Code]))).

:- begin_tests(xml_encodings).

test(encoding, [forall(encoded(Bytes, Expected)), Text == Expected]) :-
    xml_read(bytes(Bytes), [element(_, _, [Text])],
             [recover(true), warnings(_)]).

test(reads_past_a_gap_in_the_code_page, After == b) :-
    xml_read(bytes("<?xml version='1.0' encoding='windows-1252'?>\c
                    <a>\x81\<b/></a>"),
             [element(a, [], [_, element(After, _, _)])], [warnings(_)]).

test(text_is_not_decoded, Children == ['é']) :-
    children("<?xml version='1.0' encoding='koi8-r'?><a>é</a>", Children).

test(nor_taken_for_utf16, error(syntax_error(_))) :-
    root("<\x0\?\x0\p\x0\?\x0\>\x0\<\x0\a\x0\/\x0\>\x0\", _).

:- end_tests(xml_encodings).

faulty("",                          empty-1).
faulty(" \n ",                      empty-_).
faulty("Not found",                 no_root-1).
faulty("x",                         no_root-1).
faulty("<?xml version='1.0'?>\n",   cut_short-2).
faulty("<a>\n<b>text",              cut_short(b)-2).
faulty("<a>\n<b c='d",              cut_short(a)-2).
faulty("<a><b></b",                 cut_short(_)-1).
faulty("<a>&am",                    cut_short(a)-1).
faulty("<a><![CDATA[<p>\n<p>\n<p>", cut_short(a)-3).
faulty("<a><!-- <p> ",              cut_short(a)-1).
faulty("<a/>\njunk",                after_root-2).
faulty("<a/>x",                     after_root-1).
faulty("<a></a>\n\n<b/>",           after_root-3).
faulty("<a>\nQ & A</a>",            bare_ampersand-2).
faulty("<a b='?c=1&d=2'/>",         bare_ampersand-1).
faulty("<a>&nbsp;</a>",             undefined_entity(nbsp)-1).
faulty("<a>\n<b></a>",              ill_formed(_)-2).
faulty("<a>1 < 2</a>",              ill_formed(_)-1).
faulty("<!DOCTYPE a SYSTEM 'a'><a>&mine;</a>", undefined_entity(mine)-1).

:- begin_tests(xml_faults).

test(fault, [forall(faulty(Text, Expected)), Fault = Expected]) :-
    fault(Text, Fault),
    ground(Fault).

test(message, Text == Expected) :-
    with_folder(Folder,
                ( atom_concat(Folder, '/a.xml', File),
                  write_file(File, "<a>\n <title>Néws"),
                  catch(xml_read(File, _, []), Error, message_text(Error, Text))
                )),
    format(string(Expected),
           "~w: line 2, column 13: the XML is cut short: \c
            it ends inside <title>",
           [File]).

test(late_in_a_long_document, Fault == bare_ampersand-100_001) :-
    repeated(100_000, "<i>some text</i>\n", Items),
    atomics_to_string(["<a>", Items, "& ;", Items, "</a>"], Text),
    fault(Text, Fault).

:- end_tests(xml_faults).

external("<!DOCTYPE a [<!ENTITY e SYSTEM '~w/text'>]><a>&e;</a>").
external("<!DOCTYPE a SYSTEM '~w/dtd'><a>&e;</a>").
external("<!DOCTYPE a [<!ENTITY % p SYSTEM '~w/dtd'>%p;]><a>&e;</a>").
external("<!DOCTYPE a [<!ENTITY % p \"<!ENTITY e SYSTEM '~w/text'>\">%p;]>\c
          <a>&e;</a>").

outcomes(Format, Place, Fault-Children) :-
    format(string(Text), Format, [Place]),
    fault(Text, Fault-_),
    root(Text, element(a, _, Children), [recover(true), warnings(_)]).

:- begin_tests(xml_entities).

test(no_file_is_read,
     [forall(external(Format)), Outcome == undefined_entity(e)-['&e;']]) :-
    with_folder(Folder,
                ( atom_concat(Folder, '/text', Text),
                  atom_concat(Folder, '/dtd', DTD),
                  write_file(Text, "outside"),
                  write_file(DTD, "<!ENTITY e 'outside'>"),
                  outcomes(Format, Folder, Outcome)
                )).

test(no_url_is_fetched, Targets == []) :-
    with_server([], Base,
                ( forall(external(Format), outcomes(Format, Base, _)),
                  server_targets(Base, Targets)
                )).

test(html_stands_in_for_a_dtd, Root == element(a, [b='é'], ['é<\xA0\'])) :-
    root("<!DOCTYPE a PUBLIC '-//Netscape Communications//DTD RSS 0.91//EN' \c
          'rss.dtd'><a b='&eacute;'>&eacute;&LT;&nbsp;</a>", Root).

test(and_for_a_set_of_entities, Children == ['é mine']) :-
    children("<!DOCTYPE a [<!ENTITY % lat1 SYSTEM 'lat1.ent'>%lat1;\c
              <!ENTITY e 'mine'>]><a>&eacute; &e;</a>", Children).

test(loop, error(_)) :-
    root("<!DOCTYPE a [<!ENTITY e 'x&f;'><!ENTITY f '&e;'>]><a>&e;</a>", _).

:- end_tests(xml_entities).
