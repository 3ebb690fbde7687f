:- module(trawl_json_messages, []).

/** <module> What trawl says about JSON
*/

:- multifile
    prolog:message//1,
    prolog:error_message//1.

prolog:message(trawl(json_cut_short)) -->
    [ 'the JSON is cut short: read as far as its last whole item' ].

prolog:error_message(bad_json(cut_short)) -->
    [ 'its JSON is cut short' ].
prolog:error_message(bad_json(line(Line))) -->
    [ 'its JSON is ill-formed in line ~d'-[Line] ].
