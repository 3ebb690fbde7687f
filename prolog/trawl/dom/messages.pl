:- module(trawl_dom_messages, []).

/** <module> What trawl says about selectors, tables and metadata
*/

:- multifile
    prolog:message//1,
    prolog:error_message//1.

prolog:message(trawl(bad_json_ld(Number, Fault))) -->
    [ 'left out JSON-LD block ~d: '-[Number] ],
    prolog:error_message(Fault).
prolog:message(trawl(too_many_itemrefs(Most))) -->
    [ 'left out some microdata: itemref leads to over ~D elements'-[Most] ].

prolog:error_message(table_too_wide(Columns)) -->
    [ 'a table spans more than ~D columns, too many for its rows and cells'-
      [Columns]
    ].
prolog:error_message(syntax_error(selector(Fault))) -->
    [ 'bad CSS selector: ' ],
    fault(Fault),
    [ ':' ].

fault(pseudo_class)   --> [ 'no such pseudo-class is supported' ].
fault(expected(What)) --> [ 'expected ' ], expectation(What).

expectation(selector)    --> [ 'a name, *, #id, .class, [name] or :name' ].
expectation(end)         --> [ 'a combinator, a comma or the end' ].
expectation(name)        --> [ 'a name that does not start with a digit' ].
expectation(value)       --> [ 'a name or a value in quotes' ].
expectation(series)      --> [ 'odd, even or a formula such as 2n+1' ].
expectation(number)      --> [ 'a number' ].
expectation(comment_end) --> [ '*/' ].
expectation(code(Code))  --> [ 'a closing ~c'-[Code] ].
