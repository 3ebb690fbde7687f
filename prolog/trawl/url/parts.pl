:- module(trawl_url_parts,
          [ url_part/3,                 % +Part, +URL, -Value
            url_extension/2,            % +URL, -Extension
            http_url/3,                 % +Reference, +Base, -URL
            url_without_scheme/2        % +Text, -Rest
          ]).
:- use_module('../foreign', []).
:- use_module('../url', [url_resolve/3]).

/** <module> The parts of a URL
*/

%!  url_part(+Part:atom, +URL:text, -Value:atomic) is semidet.
%
%   Value is that Part of URL, as url_resolve/3 writes it. Fails if URL is
%   not one, or has no such part. For
%   `https://me:pw@www.example.org/%7ea?b=1#c`:
%
%     | `scheme`           | `https` |
%     | `user`, `password` | `me`, `pw`, with their escapes |
%     | `host`             | `www.example.org`; IPv6 is in brackets |
%     | `port`             | 443; for http(s) only |
%     | `path`             | `/%7ea` |
%     | `query`            | `b=1` |
%     | `fragment`         | `c` |
%     | `target`           | `/%7ea?b=1`, which a request asks for |
%     | `origin`           | `https://www.example.org`; for http(s) only |
%     | `domain`           | `example.org`, the registrable one, or the host |
%     | `without_fragment` | `https://me:pw@www.example.org/%7ea?b=1` |
%     | `canonical`        | `https://www.example.org/~a?b=1`: a key, not sent |

url_part(Part, URL, Value) :-
    part_number(Part, Number),
    url_part_(URL, Number, Value).

part_number(scheme,            0).
part_number(user,              1).
part_number(password,          2).
part_number(host,              3).
part_number(port,              4).
part_number(path,              5).
part_number(query,             6).
part_number(fragment,          7).
part_number(target,            8).
part_number(origin,            9).
part_number(domain,           10).
part_number(without_fragment, 11).
part_number(canonical,        12).

%!  url_extension(+URL:text, -Extension:atom) is semidet.
%
%   Extension is that of its path, in lower case, or ''.

url_extension(URL, Extension) :-
    url_part(path, URL, Path),
    file_name_extension(_, Written, Path),
    downcase_atom(Written, Extension).

%!  http_url(+Reference:text, +Base:text, -URL:atom) is semidet.
%
%   As url_resolve/3, if URL is http(s).

http_url(Reference, Base, URL) :-
    url_resolve(Reference, Base, URL),
    url_part(origin, URL, _).

%!  url_without_scheme(+Text:text, -Rest:atom) is det.
%
%   Rest is the same whether Text starts with `http:` or `https:`.

url_without_scheme(Text, Rest) :-
    (   ( atom_concat('https:', Bare, Text) ; atom_concat('http:', Bare, Text) )
    ->  Rest = Bare
    ;   atom_string(Whole, Text),
        Rest = Whole
    ).
