:- module(trawl_xml_encoding,
          [ xml_encoding/2              % +Bytes, -Label
          ]).
:- use_module('../foreign', []).

/** <module> The encoding that XML names for itself
*/

%!  xml_encoding(+Bytes:string, -Label:atom) is semidet.
%
%   The document that starts with Bytes says that it is in Label. Its
%   declaration may follow blank lines or a server's error message.

xml_encoding(Bytes, Label) :-
    (   xml_declared_(Bytes, Declared)
    ->  Label = Declared
    ;   wide_start(Wide, Start),
        sub_string(Bytes, 0, _, _, Start)
    ->  Label = Wide
    ).

% How `<` looks in the encodings whose declaration is not ASCII: see
% appendix F of XML 1.0.
wide_start('utf-32le', "<\x0\\x0\\x0\").
wide_start('utf-32be', "\x0\\x0\\x0\<").
wide_start('utf-16le', "<\x0\").
wide_start('utf-16be', "\x0\<").
