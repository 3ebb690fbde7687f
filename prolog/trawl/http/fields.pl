:- module(trawl_http_fields,
          [ request_fields/3,           % +Options, +BodyFields, -Fields
            target_fields/2,            % +Options, -Target
            basic_field/2               % +Bytes, -Field
          ]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(base64), [base64/2]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../bytes', [text_utf8/2]).
:- use_module('../options', [option_value/3]).
:- use_module('../version', [trawl_version/1]).

/** <module> The headers of a request

Each is field(Key, Name, Value), where Key is Name in lower case.
*/

%!  request_fields(+Options:list, +BodyFields:list(pair), -Fields:list) is det.
%
%   Fields has each request_header/1 option, and then whichever of trawl's
%   own headers those do not replace.

request_fields(Options, BodyFields, Fields) :-
    option_value(request_header, Options, Headers),
    maplist(custom_field, Headers, Custom),
    findall(Field, own_field(Options, BodyFields, Field), Own0),
    exclude(replaced(Custom), Own0, Own),
    append(Custom, Own, Fields).

%!  target_fields(+Options:list, -Target:pair) is det.
%
%   Target is Origin-Fields, from the option target_headers(Origin, Headers).

target_fields(Options, Origin-Fields) :-
    (   memberchk(target_headers(Origin, Headers), Options)
    ->  maplist(custom_field, Headers, Fields)
    ;   Origin = none, Fields = []
    ).

custom_field(Header, Field) :-
    (   Header = (Name = Value)
    ->  checked_field(Name, Value, Field)
    ;   domain_error('Name=Value', request_header)
    ).

replaced(Custom, field(Key, _, _)) :-
    memberchk(field(Key, _, _), Custom).

own_field(Options, _, Field) :-
    (   option_value(user_agent, Options, Agent)
    ->  checked_field('User-Agent', Agent, Field)
    ;   trawl_version(Version),
        atom_concat('trawl/', Version, Agent),
        Field = field('user-agent', 'User-Agent', Agent)
    ).
own_field(Options, _, field('accept-encoding', 'Accept-Encoding', Codings)) :-
    (   counts_bytes(Option),
        memberchk(Option, Options)
    ->  Codings = identity
    ;   Codings = 'gzip, deflate, br'
    ).
own_field(Options, _, field(range, 'Range', Value)) :-
    option_value(range, Options, Range),
    range_value(Range, Value).
own_field(Options, _, Field) :-
    option_value(authorization, Options, Authorization),
    authorization_field(Authorization, Field).
own_field(_, BodyFields, Field) :-
    member(Name-Value, BodyFields),
    checked_field(Name, Value, Field).

% These would count the bytes of the compressed form.
counts_bytes(range(_)).
counts_bytes(size(_)).
counts_bytes(header(content_length, _)).
counts_bytes(method(head)).

range_value(bytes(From, To), Value) :-
    !,
    must_be(nonneg, From),
    (   To == end
    ->  format(atom(Value), 'bytes=~d-', [From])
    ;   must_be(nonneg, To),
        format(atom(Value), 'bytes=~d-~d', [From, To])
    ).
range_value(Range, _) :-
    domain_error(range, Range).

authorization_field(basic(User, Password), Field) :-
    !,
    format(string(Login), '~w:~w', [User, Password]),
    text_utf8(Login, Bytes),
    basic_field(Bytes, Field).
authorization_field(bearer(Token), Field) :-
    !,
    format(atom(Value), 'Bearer ~w', [Token]),
    checked_field('Authorization', Value, Field).
authorization_field(Authorization, _) :-
    functor(Authorization, Name, Arity),
    domain_error(authorization, Name/Arity).

%!  basic_field(+Bytes:string, -Field:term) is det.
%
%   Field sends Bytes, which are `user:password`.

basic_field(Bytes, field(authorization, 'Authorization', Value)) :-
    base64(Bytes, Encoded),
    atom_concat('Basic ', Encoded, Value).

%   A line break would let a value add headers of its own. The error does
%   not quote the value, which may be a secret.

checked_field(Written, Given, field(Key, Name, Value)) :-
    must_be(atomic, Written),
    atom_string(Name, Written),
    must_be(nonvar, Given),
    format(atom(Value), '~w', [Given]),
    downcase_atom(Name, Key),
    (   \+ token(Key)
    ->  domain_error(header_name, Name)
    ;   member(Break, ['\n', '\r', '\0\']),
        sub_atom(Value, _, _, _, Break)
    ->  throw(error(line_break_in_header(Name), _))
    ;   true
    ).

token(Key) :-
    Key \== '',
    \+ sub_atom(Key, _, _, _, '\0\'),
    split_string(Key, "",
                 "abcdefghijklmnopqrstuvwxyz0123456789-_!#$%&'*+.^`|~", [""]).
