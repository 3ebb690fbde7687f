:- module(trawl_source_messages, []).

/** <module> What trawl says about sources and their encodings
*/

:- multifile
    prolog:message//1,
    prolog:error_message//1.

prolog:message(trawl(undecodable(Count, Encoding, Claimant))) -->
    [ 'bytes that are not ~w, '-[Encoding] ],
    claimant(Claimant),
    [ ', became U+FFFD in ' ],
    places(Count).

claimant(option)          --> [ 'as the encoding option says' ].
claimant(byte_order_mark) --> [ 'as its byte order mark says' ].
claimant(header)          --> [ 'as its Content-Type header says' ].
claimant(declaration)     --> [ 'as it declares' ].
claimant(default)         --> [ 'the default, as it names no known encoding' ].

places(1)     --> !, [ '1 place' ].
places(Count) --> [ '~d places'-[Count] ].

prolog:error_message(unreadable(Cause)) -->
    [ '~w'-[Cause] ].
prolog:error_message(unsupported_scheme(file)) -->
    !,
    [ 'a file URL can name only this machine: write file:///PATH' ].
prolog:error_message(unsupported_scheme(Scheme)) -->
    [ 'only http, https and file URLs can be read, not ~w'-[Scheme] ].
