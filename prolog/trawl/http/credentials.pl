:- module(trawl_http_credentials,
          [ url_credentials/2,          % +URLs, -Credentials
            fields_for_origin/4,        % +Origin, +Credentials, +Request, ...
            public_field/1              % +Field
          ]).
:- use_module(library(apply), [foldl/4, include/3, maplist/3]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(dcg/basics), [xdigit//1]).
:- use_module(library(lists), [append/3]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(fields, [basic_field/2]).

/** <module> Where credentials are sent

A password, `authorization` and custom headers are given for the URLs that
the caller names: one for a fetch, and the seeds for a crawl. They go to the
origins of those URLs, and nowhere else. The headers of a request's `target`,
such as a form's Referer, go to that one origin, whoever the rest are for.
*/

%!  url_credentials(+URLs:list(atom), -Credentials:assoc) is det.
%
%   Credentials maps the origin of each of URLs to a list, which has the
%   field that sends its user and password if any of them has one.

url_credentials(URLs, Credentials) :-
    empty_assoc(Empty),
    foldl(add_origin, URLs, Empty, Credentials).

add_origin(URL, Credentials0, Credentials) :-
    url_part(origin, URL, Origin),
    (   login_field(URL, Field)
    ->  put_assoc(Origin, Credentials0, [Field], Credentials)
    ;   get_assoc(Origin, Credentials0, _)
    ->  Credentials = Credentials0
    ;   put_assoc(Origin, Credentials0, [], Credentials)
    ).

%!  fields_for_origin(+Origin:atom, +Credentials:assoc, +Request:dict,
%!                    -Fields:list) is det.
%
%   Fields is what Request may send to Origin.

fields_for_origin(Origin, Credentials, Request, Fields) :-
    request{fields: All, target: Target} :< Request,
    allowed_fields(Origin, Credentials, All, Allowed),
    ( Target = Origin-Own -> append(Allowed, Own, Fields) ; Fields = Allowed ).

allowed_fields(Origin, Credentials, All, Fields) :-
    (   stands_for(Origin, Named),
        get_assoc(Named, Credentials, Login)
    ->  (   memberchk(field(authorization, _, _), All)
        ->  Fields = All
        ;   append(All, Login, Fields)
        )
    ;   include(public_field, All, Fields)
    ).

% A site may move itself from http to https.
stands_for(Origin, Origin).
stands_for(Secure, Plain) :-
    atom_concat('https://', Host, Secure),
    atom_concat('http://', Host, Plain),
    url_part(port, Plain, 80).

%!  public_field(+Field:term) is semidet.
%
%   Field may go to any origin: it only says what is wanted or sent.

public_field(field(Key, _, _)) :-
    public_header(Key).

public_header(accept).
public_header('accept-encoding').
public_header('accept-language').
public_header('cache-control').
public_header('content-encoding').
public_header('content-type').
public_header('if-modified-since').
public_header('if-none-match').
public_header('if-range').
public_header(range).
public_header('user-agent').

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
    "%", xdigit(High), xdigit(Low),
    !,
    { Byte is High << 4 + Low },
    unescaped(Bytes).
unescaped([Byte|Bytes]) --> [Byte], !, unescaped(Bytes).
unescaped([]) --> [].
