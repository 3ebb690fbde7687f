:- module(trawl_http_fields,
          [ request_fields/3,           % +Options, +BodyFields, -Fields
            login_field/2,              % +URL, -Field
            may_travel/1,               % +Field
            field_lines/2               % +Fields, -Lines
          ]).
:- use_module(library(apply), [convlist/3, exclude/3, foldl/4, maplist/3]).
:- use_module(library(base64), [base64/2]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(option), [option/2]).
:- use_module('../bytes', [text_utf8/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module('../version', [trawl_version/1]).

/** <module> The headers of a request

Each is field(Key, Name, Value), where Key is Name in lower case.
*/

%!  request_fields(+Options:list, +BodyFields:list(pair), -Fields:list) is det.
%
%   Fields has each request_header/1 option, and then whichever of trawl's
%   own headers those do not replace.

request_fields(Options, BodyFields, Fields) :-
    convlist(custom_field, Options, Custom),
    findall(Field, own_field(Options, BodyFields, Field), Own0),
    exclude(replaced(Custom), Own0, Own),
    append(Custom, Own, Fields).

custom_field(request_header(Header), Field) :-
    (   Header = (Name = Value)
    ->  checked_field(Name, Value, Field)
    ;   domain_error('Name=Value', request_header)
    ).

replaced(Custom, field(Key, _, _)) :-
    memberchk(field(Key, _, _), Custom).

own_field(Options, _, Field) :-
    (   option(user_agent(Agent), Options)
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
    option(range(Range), Options),
    range_value(Range, Value).
own_field(Options, _, Field) :-
    option(authorization(Authorization), Options),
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

basic_field(Bytes, field(authorization, 'Authorization', Value)) :-
    base64(Bytes, Encoded),
    atom_concat('Basic ', Encoded, Value).

%   A line break would let a value add headers of its own. The error does
%   not quote the value, which may be a secret.

checked_field(Name, Given, field(Key, Name, Value)) :-
    must_be(atomic, Name),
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

%!  login_field(+URL:atom, -Field:term) is semidet.
%
%   Field sends the user and password in URL.

login_field(URL, Field) :-
    sub_atom_icasechk(URL, _, @),
    maplist(login_part(URL), [user, password], [User, Password]),
    User-Password \== ''-'',
    format(codes(Escaped), '~w:~w', [User, Password]),
    phrase(unescaped(Codes), Escaped),
    string_codes(Bytes, Codes),
    basic_field(Bytes, Field).

login_part(URL, Part, Value) :-
    ( url_part(Part, URL, Value) -> true ; Value = '' ).

unescaped([Byte|Bytes]) -->
    "%", hex(High), hex(Low),
    !,
    { Byte is High << 4 + Low },
    unescaped(Bytes).
unescaped([Byte|Bytes]) --> [Byte], !, unescaped(Bytes).
unescaped([]) --> [].

hex(Weight) --> [Code], { code_type(Code, xdigit(Weight)) }.

%!  may_travel(+Field:term) is semidet.
%
%   Field may follow a redirect to another origin: it only says what is
%   wanted or sent.

may_travel(field(Key, _, _)) :-
    travels(Key).

travels(accept).
travels('accept-encoding').
travels('accept-language').
travels('cache-control').
travels('content-encoding').
travels('content-type').
travels('if-modified-since').
travels('if-none-match').
travels('if-range').
travels(range).
travels('user-agent').

%!  field_lines(+Fields:list, -Lines:atom) is det.
%
%   Lines is Fields for libcurl, each ending in NUL. The last stops it from
%   waiting for leave to send a body.

field_lines(Fields, Lines) :-
    foldl(field_line, Fields, Parts, ['Expect:\0\']),
    atomic_list_concat(Parts, Lines).

field_line(field(_, Name, Value)) -->
    (   { split_string(Value, "", " \t", [""]) }
    ->  [Name, ';\0\']                  % with a colon, libcurl would drop it
    ;   [Name, ': ', Value, '\0\']
    ).
