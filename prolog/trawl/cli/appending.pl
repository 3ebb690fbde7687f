:- module(trawl_cli_appending,
          [ take_up_output/1            % -FirstLine
          ]).
:- use_module(library(readutil), [read_line_to_string/2]).

/** <module> Adding to the output of an earlier run, as `>>` does
*/

%!  take_up_output(-FirstLine:string) is semidet.
%
%   Standard output is a file that has FirstLine already. If a kill has left
%   its last line half written, end that line, so that it spoils no other.

take_up_output(FirstLine) :-
    File = '/dev/stdout',
    exists_file(File),
    access_file(File, read),
    \+ size_file(File, 0),
    setup_call_cleanup(open(File, read, In, [encoding(utf8)]),
                       ends(In, FirstLine, LastByte),
                       close(In)),
    ( LastByte == 0'\n -> true ; nl ).

ends(In, FirstLine, LastByte) :-
    read_line_to_string(In, FirstLine),
    set_stream(In, type(binary)),
    seek(In, -1, eof, _),
    get_byte(In, LastByte).
