:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl/bytes)).
:- use_module(library(trawl/xml/parser)).
:- use_module(library(trawl/xml/settings)).

% Terms are what that Kind of parser makes of Text, given a Step at a time.
parsed(Kind, Text, Step, Terms, Options) :-
    xml_settings(document, Settings, Options),
    parse_chunks(Kind, Settings, next_part(rest(Text), Step), Terms, _).

next_part(Rest, Step, UTF8) :-
    Rest = rest(Text),
    Text \== "",
    string_length(Text, Length),
    Size is min(Step, Length),
    sub_string(Text, 0, Size, After, Part),
    sub_string(Text, Size, After, 0, Later),
    nb_setarg(1, Rest, Later),
    text_utf8(Part, UTF8).

simple("<?xml version='1.0' encoding=\"utf-8\" standalone='no' ?>\n<a/>\n").
simple("<?xml-stylesheet href='a'?><!-- b --><a>c<!---->d<?e?></a><?f  g ?>").
simple("<a b = 'c\r\n\td&#10;&lt;>' e=\"'\">\c
        &amp;&#xE9;&#128512;é\r\n\r]]</a >").
simple("<a><![CDATA[<b>\r\n\r]]]]><![CDATA[]]>&gt; <b> <![CDATA[ ]]></b></a>").
simple("<a p:b='1' xmlns:p='u' xmlns='v' xml:lang='en' b='2'>\c
        <p:c xmlns:p='w'/><p:c/><d xmlns=''><e/></d><e/></a>").
simple("<a>\n <b>c<d e='f'>g</d></b>\n <d xml:space='preserve'> </d>\n</a>").

other("<!DOCTYPE a><a/>").           other("<é/>").
other("<p:a/>").                     other("<a xmlns:p=''/>").
other("<a b='1' b='2'/>").           other("<a b='1'c='2'/>").
other("<a b='<'/>").                 other("<a>&nbsp;</a>").
other("<a>&#0;</a>").                other("<a>\x1\</a>").
other("<a>\xFFFE\</a>").             other("<a>]]></a>").
other("<a><!-- -- --></a>").         other("<a></ab>").
other("<a/><a/>").                   other("<a/>b").
other("<a>").                        other(" <?xml version='1.0'?><a/>").
other("<?xml version='2'?><a/>").    other("<a?>").

:- begin_tests(simple_xml).

test(it_reads_as_libxml2_does,
     [ forall(( simple(Text),
                member(Step, [1, 5, 1000]),
                member(Options, [ [], [dialect(xmlns), space(sgml)],
                                  [keep([a-[d]])]
                                ])
              )),
       Fast == General
     ]) :-
    parsed(simple, Text, Step, Fast, Options),
    parsed(general, Text, 1000, General, Options).

test(it_leaves_the_rest_to_libxml2,
     [forall(( other(Text), member(Step, [1, 1000]) )), fail]) :-
    parsed(simple, Text, Step, _, []).

test(it_mends_a_late_declaration_as_the_repair_does, Fast == Repaired) :-
    xml_settings(document, Settings, []),
    findall(Terms-Warnings,
            ( member(Doctype, ["", "<!DOCTYPE a>"]),
              atomics_to_string(["\n \n<?xml version='1.0'?>", Doctype, "<a/>"],
                                Text),
              parse_document(repair([]), Settings, Text, Terms, Warnings)
            ),
            [Fast, Repaired]).

:- end_tests(simple_xml).
