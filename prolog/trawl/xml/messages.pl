:- module(trawl_xml_messages, []).

/** <module> What trawl says about ill-formed XML and its repair
*/

:- multifile
    prolog:message//1,
    prolog:error_message//1.

prolog:error_message(syntax_error(xml(Cause, Line, Column))) -->
    [ 'line ~d, column ~d: '-[Line, Column] ],
    cause(Cause).

cause(empty) -->
    [ 'the document is empty' ].
cause(no_root) -->
    [ 'not XML: there is text where the root element should start' ].
cause(cut_short) -->
    [ 'the XML is cut short: it ends before its root element' ].
cause(cut_short(Element)) -->
    [ 'the XML is cut short: it ends inside <~w>'-[Element] ].
cause(after_root) -->
    [ 'ill-formed XML: there is more after the end of the root element' ].
cause(bare_ampersand) -->
    [ 'ill-formed XML: an & starts no reference (write &amp;)' ].
cause(undefined_entity(Name)) -->
    [ 'the entity &~w; is undefined, or external and so not read'-[Name] ].
cause(ill_formed(Words)) -->
    [ 'ill-formed XML: ~w'-[Words] ].

prolog:message(trawl(xml_mended(Kind, Count, Line))) -->
    { mend(Kind, Words) },
    [ '~s '-[Words] ],
    places(Count, Line).

places(1, Line) -->
    !,
    [ '(line ~d)'-[Line] ].
places(Count, Line) -->
    [ '(~d times, first on line ~d)'-[Count, Line] ].

mend(cut_short,          "the XML is cut short: read as far as it goes").
mend(before_start,       "skipped what comes before the XML starts").
mend(after_root,         "skipped what comes after the root element").
mend(declaration,        "skipped a bad or misplaced XML declaration").
mend(doctype,            "skipped a bad or misplaced doctype").
mend(character,          "removed a control character that XML forbids").
mend(reference,          "mended a bad character reference").
mend(ampersand,          "read a bare & as text").
mend(less_than,          "read a bare < as text").
mend(html_entity,        "read an undeclared entity as in HTML").
mend(unknown_entity,     "kept an unknown entity as text").
mend(cdata_end,          "read a stray ]]> as text").
mend(open_cdata,         "closed an unclosed CDATA section").
mend(comment,            "skipped a bad comment or processing instruction").
mend(open_element,       "closed an unclosed element").
mend(stray_end_tag,      "skipped an end tag that closes nothing").
mend(tag,                "mended a mistyped tag").
mend(quotes,             "mended the quotes of an attribute").
mend(repeated_attribute, "kept the first value of a repeated attribute").
mend(undeclared_prefix,  "took an undeclared prefix for its own namespace").
