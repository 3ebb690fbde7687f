:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(random)).
:- use_module(library(trawl/xml)).
:- use_module(library(xpath)).

repaired(Text, DOM, Warnings) :-
    xml_read(string(Text), DOM,
             [recover(true), whole([item]), warnings(Warnings)]).

%   means(?Written, ?Meant, ?Said): the repair of Written reads as Meant
%   does, with a warning that holds Said.

% Characters and references
means("<r>a\x8\b\x0\c\xB\d\xFFFF\</r>", "<r>abc d</r>", "control character").
means("<r a='x&#1;'>a&#x8;b&#0;</r>", "<r a='x'>ab</r>", "control character").
means("<r><![CDATA[<b>&amp;\x1B\]]></r>", "<r>&lt;b>&amp;amp;</r>", "control").
means("<r>&#55357;&#56832; &#xD83D;! &#X41; &#99999999999;</r>",
      "<r>&#x1F600; &#xFFFD;! A &#xFFFD;</r>", "character reference").
means("<r><t>Q&A: 1 < 2&nbsp;x</t><l>?a=1&b=2&copy=3</l><t>R&amp;D</t></r>",
      "<r><t>Q&amp;A: 1 &lt; 2&#160;x</t><l>?a=1&amp;b=2&amp;copy=3</l>\c
       <t>R&amp;D</t></r>", "bare & as text (3 times, first on line 1)").
means("<r>I <3 you, a <= b, <jo@a.test>, <http://a.test/></r>",
      "<r>I &lt;3 you, a &lt;= b, &lt;jo@a.test>, &lt;http://a.test/></r>",
      "bare <").
means("<r a='&eacute;&QUOT;'>&rsquo;&LT;</r>", "<r a='é\"'>’&lt;</r>", "HTML").
means("<r>AT&T; &#; &</r>", "<r>AT&amp;T; &amp;#; &amp;</r>", "unknown entity").
means("<r>a[b[0]]> c ]]\x1\></r>", "<r>a[b[0]]&gt; c ]]&gt;</r>", "]]>").

% Around the root
means("\n<?xml version='1.0'?><r/>", "<r/>", "before the XML").
means("\uFEFF\uFEFF\uFEFF<?xml version='1.0'?><r/>", "<r/>", "before the XML").
means("<br />\n<b>Warning</b>: a & b in <b>x.php</b><br />\n\c
       <?xml version='1.0'?><r/>", "<r/>", "before the XML").
means("<font size=1><table><tr><td>Notice<?xml version='1.0'?><r/>", "<r/>",
      "before the XML").
means("<?xml version='1.0'?><b>Notice</b>: x<br><r/>", "<r/>", "before").
means("<!-- made by us --><?xml version='1.0'?><r/>", "<r/>", "before").
means("<r/>\n<script>a<b</script> 0.2 s\x0\", "<r/>", "after the root").
means("<?xml encoding='utf-8' version='1.0'><r/>", "<r/>", "declaration").
means("<?XML version=1.0?><r/>", "<r/>", "declaration").
means("<?xml version='1.0'?><?xml version='1.0'?><r/>", "<r/>", "declaration").
means("<!doctype html><r/>", "<r/>", "doctype").
means("<!DOCTYPE r [<!ENTITY e 'x><r>t</r>", "<r>t</r>", "doctype").
means("<r><!DOCTYPE html><b/></r>", "<r><b/></r>", "doctype").
means("<!DOCTYPE r [<!ENTITY e 'x'>]><r>&e; &</r>", "<r>x &amp;</r>", "bare &").
means("<!DOCTYPE r>[notice]<r/>", "<r/>", "before").
means("<!DOCTYPE r [<!ENTITY e '<b>'>]><r>&e;</r>", "<r>&amp;e;</r>",
      "doctype").

% Nesting
means("<r><d>a<br>b<img src='x'>c<HR></d><e/></r>",
      "<r><d>a<br/>b<img src='x'/>c<HR/></d><e/></r>", "unclosed element").
means("<r><d><p>a<p>b<ul><li><b>c<li>d</ul></d></r>",
      "<r><d><p>a</p><p>b<ul><li><b>c</b></li><li>d</li></ul></p></d></r>",
      "unclosed element").
means("<r><b><i>a</b>b</i></p></r>", "<r><b><i>a</i></b>b</r>",
      "closes nothing").
means("<r><title>Why <dialog> beats <b> and </p></title></r>",
      "<r><title>Why &lt;dialog> beats &lt;b> and &lt;/p></title></r>", "<").
means("<r><d>vector<T>, if a <b and c> d</d></r>",
      "<r><d>vector&lt;T>, if a &lt;b and c> d</d></r>", "bare <").
means("<r><item><t>a</t><item><t>b</t></item></r>",
      "<r><item><t>a</t></item><item><t>b</t></item></r>", "unclosed element").
means("<r><title>a<link>b</link></r>",
      "<r><title>a</title><link>b</link></r>", "unclosed element").
means("<r><d><p>a</p><link>b</link></r>",
      "<r><d><p>a</p></d><link>b</link></r>", "unclosed element").
means("<r><title>a</titel> <l>b<l> <e/></r>",
      "<r><title>a</title> <l>b</l> <e/></r>", "unclosed element").
means("<r><enclosure url='x'><guid>1</guid></r>",
      "<r><enclosure url='x'/><guid>1</guid></r>", "unclosed element").
means("<r><pubDate>a</pubdate><t>b</t <e/></r>",
      "<r><pubDate>a</pubDate><t>b</t> <e/></r>", "mistyped tag").

% Attributes
means("<r a=1 b c=x/y d=><e f=2/><a href=/p/>t</a></r>",
      "<r a='1' b='' c='x/y' d=''><e f='2'/><a href='/p/'>t</a></r>", "quotes").
means("<r a=“x y” b=”z”/>", "<r a='x y' b='z'/>", "quotes").
means("<r a='1'b='2', c='3' / >", "<r a='1' b='2' c='3'/>", "mistyped tag").
means("<r><e a='1'/<e/></r>", "<r><e a='1'/><e/></r>", "mistyped tag").
means("<r a='1' b='2' a='3'/>", "<r a='1' b='2'/>", "repeated attribute").
means("<r t='It's Jo's' u='x'/>", "<r t=\"It's Jo's\" u='x'/>", "quotes").
means("<r t=\"The \"best\" of \"all\"\" u=\"x\"/>",
      "<r t='The \"best\" of \"all\"' u='x'/>", "quotes").
means("<r><o d=\"See <a href=\"x\" id=\"y\">it</a>.\" u=\"1\"/></r>",
      "<r><o d='See &lt;a href=\"x\" id=\"y\">it&lt;/a>.' u='1'/></r>",
      "quotes").
means("<r><o d=\"See <a href=\"x...\" u=\"1\"/><o u=\"2\"/></r>",
      "<r><o d='See &lt;a href=\"x...' u='1'/><o u='2'/></r>", "quotes").
means("<r><o u=\"1/><o u=\"2\"/></r>", "<r><o u='1'/><o u='2'/></r>", "quotes").
means("<r a='1 < 2'/>", "<r a='1 &lt; 2'/>", "bare <").

% Sections and comments
means("<r><d><![CDATA[<p>a</d><e/></r>", "<r><d>&lt;p>a</d><e/></r>", "CDATA").
means("<r><d><![CDATA[a</d><t><![CDATA[b]]></t></r>",
      "<r><d>a</d><t>b</t></r>", "CDATA").
means("<r><d>a<!-- b</d><e/></r>", "<r><d>a&lt;!-- b</d><e/></r>", "bare <").
means("<r><d><!-- a</d><e/><!-- b --></r>", "<r><d>&lt;!-- a</d><e/></r>", "<").
means("<r>a<!-- b -- c --->d<? ?></r>", "<r>ad</r>", "bad comment").

% Cut short
means("<r><item>1</item><item>2</item><item><t>3</t><d>x",
      "<r><item>1</item><item>2</item></r>", "cut short").
means("<r><item>1<item>2<item>3", "<r><item>1</item><item>2</item></r>",
      "cut short").
means("<r><c><item>1</item></c", "<r><c><item>1</item></c></r>", "cut short").
means("<r><o><o><o u='1'/><o u='2", "<r><o><o><o u='1'/></o></o></r>", "short").
means("<r><d><![CDATA[<p>a", "<r><d>&lt;p>a</d></r>", "cut short").
means("<a><b>text", "<a><b>text</b></a>", "cut short").

fragment(Fragment) :-
    random_member(Fragment,
                  [ "<", ">", "&", "\"", "'", "=", "/", " ", "\n", "\x1\", "é",
                    "<d>", "</d>", "<p>", "</p>", "<br>", "<e ", "a=", "/>",
                    "<![CDATA[", "]]>", "<!--", "-->", "<?p ", "?>", "&#", "8;",
                    "&nbsp;", "<?xml ", "<!DOCTYPE r [", "<!ENTITY e 'x'>",
                    "]>", "&e;", "x:", "text" ]).

noise(Noise) :-
    random_between(1, 12, Count),
    length(Fragments, Count),
    maplist(fragment, Fragments),
    atomics_to_string(Fragments, Noise).

:- begin_tests(xml_repair).

test(means, [forall(means(Written, Meant, Said)), DOM == Expected]) :-
    xml_read(string(Meant), Expected, []),
    repaired(Written, DOM, Warnings),
    once(( member(Warning, Warnings), sub_string(Warning, _, _, _, Said) )).

test(only_when_asked,
     [forall(means(Written, _, _)), error(syntax_error(xml(_, _, _)))]) :-
    xml_read(string(Written), _, []).

test(one_warning_a_kind, Warnings == Expected) :-
    Expected = [ "read a bare & as text (2 times, first on line 2)",
                 "read a bare < as text (line 3)" ],
    repaired("<r>\n&\n& < </r>", _, Warnings).

test(nothing_to_repair,
     [ forall(member(Text, ["", "Not found", "{\"html\": \"<p>a</p>\"}"])),
       error(syntax_error(xml(_, 1, _)))
     ]) :-
    repaired(Text, _, _).

% Versions of libxml2 differ on which of these are names.
test(colons_in_a_name,
     [ forall(( member(Name, ["urn:isbn:0451", "T10:00:00Z", "a:b:-", "a:b:.c",
                              "a:b:·", "a:b:c:0", "a:b:", "a::0", "a:0:0",
                              ":a:0"]),
                member(Form, ["<~w>", "<~w/>", "</~w>", "<~w>x</~w>",
                              "<e ~w/>", "<e ~w='1' ~w='2'/>"])
              )),
       Last == element(t, [a='1'], ['R&D'])
     ]) :-
    atomic_list_concat(Parts, '~w', Form),
    atomic_list_concat(Parts, Name, Markup),
    atomics_to_string(["<r><d>", Markup, "</d><t a='1'>R&D</t></r>"], Text),
    repaired(Text, [element(r, [], [element(d, [], _), Last])], _).

% Only some versions of libxml2 take a subset after the doctype's `>`.
test(late_subset,
     [ condition(repaired("<!DOCTYPE r>[]><r/>", _, [])),
       DOM == [element(r, [], ['x &'])]
     ]) :-
    repaired("<!DOCTYPE r>[<!ENTITY e 'x'>]><r>&e; &</r>", DOM, _).

test(cut_anywhere_keeps_the_whole_items) :-
    Item = "<item a='1'><t>R&amp;D</t><!-- > --><d><![CDATA[<p>]]></d></item>",
    atomics_to_string(["<r>", Item, Item, "</r>"], Text),
    xml_read(string(Item), [Expected], []),
    string_length(Item, Size),
    forall(( sub_string(Text, 0, Length, _, Cut), Length >= 3 ),
           ( repaired(Cut, DOM, _),
             findall(Found, xpath(DOM, //item, Found), Items),
             Count is (Length - 3) // Size,
             assertion(length(Items, Count)),
             assertion(maplist(==(Expected), Items))
           )).

test(noise_spares_its_neighbours) :-
    set_random(seed(1)),
    Sound = "<t>R&amp;D &lt; é</t>",
    forall(( between(1, 3000, _), noise(Noise) ),
           ( atomics_to_string(["<r>", Sound, "<n>", Noise, "</n>", Sound,
                                "</r>"], Text),
             repaired(Text, [element(r, [], Children)], _),
             Kept = element(t, [], ['R&D < é']),
             assertion(Text-Children = _-[Kept|_]),
             assertion(ends_with(Text, Children, Kept))
           )).

ends_with(_Text, List, Last) :-
    last(List, Last).

:- end_tests(xml_repair).
