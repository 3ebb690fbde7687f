:- module(trawl_http_post,
          [ post_body/3                 % +Data, -Fields, -Bytes
          ]).
:- use_module(library(apply), [convlist/3]).
% On demand, as these take longer to load than all of trawl.
:- autoload(library(http/http_header), [http_post_data/3]).
:- autoload(library(http/json), [atom_json_dict/3, atom_json_term/3]).
:- autoload(library(memfile),
            [ new_memory_file/1, free_memory_file/1, open_memory_file/4,
              memory_file_to_string/3
            ]).

/** <module> The body of a request
*/

%!  post_body(+Data:term, -Fields:list(pair), -Bytes:string) is det.
%
%   Bytes is Data as http_post_data/3 sends it, and Fields has the
%   Name-Value headers that describe it.

post_body(Data, Fields, Bytes) :-
    plain_data(Data, Plain),
    setup_call_cleanup(new_memory_file(File),
                       posted(Plain, File, Message),
                       free_memory_file(File)),
    once(sub_string(Message, HeadLength, _, Length, "\r\n\r\n")),
    sub_string(Message, 0, HeadLength, _, Head),
    sub_string(Message, _, Length, 0, Bytes),
    split_string(Head, "\n", "\r", Lines),
    convlist(body_field, Lines, Fields).

% http_post_data/3 knows json/1 only where library(http/http_json) is loaded.
plain_data(Data, string('application/json', Text)) :-
    subsumes_term(json(_), Data),
    !,
    Data = json(Term),
    (   subsumes_term(json(_), Term)
    ->  atom_json_term(Text, Term, [as(string), width(0)])
    ;   atom_json_dict(Text, Term, [as(string), width(0)])
    ).
plain_data(Data, Data).

posted(Data, File, Message) :-
    setup_call_cleanup(open_memory_file(File, write, Out, [encoding(octet)]),
                       once(http_post_data(Data, Out, [])),
                       close(Out)),
    memory_file_to_string(File, Message, octet).

body_field(Line, Name-Value) :-
    once(sub_atom(Line, Before, _, After, ': ')),
    sub_atom(Line, 0, Before, _, Name),
    Name \== 'Content-Length',
    sub_atom(Line, _, After, 0, Value).
