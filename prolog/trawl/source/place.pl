:- module(trawl_source_place,
          [ source_place/2,             % +Source, -Place
            source_name/2,              % +Source, -Name
            media_type/3                % +ContentType, -Type, -Charset
          ]).
:- use_module(library(error),
              [ must_be/2, type_error/2, instantiation_error/1,
                permission_error/3
              ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(uri), [uri_file_name/2]).
:- use_module('../secrets', [url_without_secret/2]).

/** <module> Where a source is, and what to call it
*/

%!  source_place(+Source:source, -Place:term) is det.
%
%   Place is url(URL), file(Path), stream(S), bytes(String), string(Text) or
%   a dict that holds what has been read already.

source_place(Source, _) :-
    var(Source),
    !,
    instantiation_error(Source).
source_place(Source, Place) :-
    ( atom(Source) ; string(Source) ),
    !,
    atom_string(Name, Source),
    named_place(Name, Named),
    Place = Named.
source_place(In, Place) :-
    blob(In, stream),
    !,
    source_place(stream(In), Place).
source_place(Source, Place) :-
    (   place(Source)
    ->  Place = Source
    ;   type_error(source, Source)
    ).

place(file(Path))   :- must_be(text, Path).
place(stream(In))   :- must_be(stream, In), must_be_input(In).
place(bytes(_)).
place(string(_)).
place(Dict)         :- is_dict(Dict, Tag), atom(Tag), already_read(Tag).

must_be_input(In) :-
    (   stream_pair(In, Input, _),
        nonvar(Input)
    ->  true
    ;   permission_error(input, stream, In)
    ).

already_read(response).
already_read(page).
already_read(content).
already_read(document).

named_place(Name, Place) :-
    sub_atom_icasechk(Name, _, ':/'),
    scheme(Name, Scheme),
    !,
    scheme_place(Scheme, Name, Place).
named_place(Path, file(Path)).

scheme(Name, Scheme) :-
    member(Scheme, [http, https, file]),
    atom_concat(Scheme, ':/', Start),           % a browser needs no more
    sub_atom(Name, 0, _, _, Start).
scheme(Name, Scheme) :-
    once(sub_atom(Name, Length, _, _, '://')),
    sub_atom(Name, 0, Length, _, Written),
    \+ sub_atom(Written, _, _, _, /),
    normalize_space(atom(Trimmed), Written),
    downcase_atom(Trimmed, Scheme).

scheme_place(Scheme, URL, url(URL)) :-
    memberchk(Scheme, [http, https]),
    !.
scheme_place(file, URL, file(Path)) :-
    once(sub_atom(URL, _, _, Length, :)),
    sub_atom(URL, _, Length, 0, Rest),
    atom_concat('file:', Rest, Plain),
    uri_file_name(Plain, Path),
    !.
scheme_place(Scheme, URL, _) :-
    url_without_secret(URL, Name),
    throw(error(unsupported_scheme(Scheme), source(Name))).

%!  source_name(+Source:source, -Name:atom) is det.
%
%   Name stands for Source in messages. It holds no password.

source_name(Source, Name) :-
    (   ( atom(Source) ; string(Source) )
    ->  atom_string(Written, Source),
        url_without_secret(Written, Name)
    ;   place_name(Source, Known)
    ->  Name = Known
    ;   format(atom(Name), '~W', [Source, [quoted(true), max_depth(3)]])
    ).

place_name(In, Name) :-
    blob(In, stream),
    place_name(stream(In), Name).
place_name(url(URL), Name) :-
    url_without_secret(URL, Name).
place_name(file(Path), Name) :-
    atom_string(Name, Path).
place_name(stream(In), Name) :-
    is_stream(In),
    (   stream_property(In, file_no(0))
    ->  Name = 'standard input'
    ;   stream_property(In, file_name(File))
    ->  source_name(File, Name)
    ;   Name = '<stream>'
    ).
place_name(bytes(_), '<bytes>').
place_name(string(_), '<string>').
place_name(Dict, Name) :-
    is_dict(Dict),
    member(Key, [name, final_url, url]),
    get_dict(Key, Dict, Name).

%!  media_type(+ContentType:text, -Type:atom, -Charset:term) is det.
%
%   Take a Content-Type header apart. Type is in lower case; Charset is
%   label(Label) or `none`.

media_type(ContentType, Type, Charset) :-
    split_string(ContentType, ";,", " \t", [Essence|Parameters]),
    downcase_atom(Essence, Type),
    (   member(Parameter, Parameters),
        split_string(Parameter, "=", " \t", [Name, Label]),
        string_lower(Name, "charset")
    ->  Charset = label(Label)
    ;   Charset = none
    ).
