:- module(trawl_http_proxy,
          [ proxies/2,                  % +Options, -Proxies
            proxy_for/4                 % +Proxies, +URL, -Proxy, -Host
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(uri), [uri_encoded/3]).
:- use_module('../options', [option_value/3]).
:- use_module('../url/parts', [url_part/3]).

/** <module> Which proxy a URL goes through

libcurl could read the environment itself, but it would not say whether it
had used a proxy, and the rule on private addresses has to know.
*/

%!  proxies(+Options:list, -Proxies:term) is det.
%
%   Proxies is what Options say, or else the environment: `none`, or
%   proxies(ForHTTP, ForHTTPS, Exempt).

proxies(Options, proxies(Proxy, Proxy, [])) :-
    given_proxy(Options, Given),
    \+ option_value(bypass_proxy, Options, true),
    !,
    proxy_url(Given, URL),
    with_login(URL, Options, Proxy).
proxies(Options, proxies(ForHTTP, ForHTTPS, Exempt)) :-
    % Not HTTP_PROXY, which the client of a CGI program can set.
    setting([http_proxy, all_proxy, 'ALL_PROXY'], Plain),
    setting([https_proxy, 'HTTPS_PROXY', all_proxy, 'ALL_PROXY'], Secure),
    Plain-Secure \== ''-'',
    \+ option_value(bypass_proxy, Options, true),
    !,
    with_login(Plain, Options, ForHTTP),
    with_login(Secure, Options, ForHTTPS),
    setting([no_proxy, 'NO_PROXY'], List),
    string_lower(List, Lower),
    split_string(Lower, ", ", ". ", Exempt).
proxies(_, none).

given_proxy(Options, Proxy) :-
    option_value(proxy, Options, Proxy).
given_proxy(Options, Host:Port) :-
    memberchk(proxy(Host, Port), Options).

proxy_url(Host:Port, URL) :-
    !,
    format(atom(URL), 'http://~w:~w', [Host, Port]).
proxy_url(Text, URL) :-
    must_be(text, Text),
    atom_string(URL, Text).

setting(Names, Value) :-
    member(Name, Names),
    getenv(Name, Value),
    Value \== '',
    !.
setting(_, '').

with_login(URL, Options, Proxy) :-
    URL \== '',
    option_value(proxy_authorization, Options, Login),
    !,
    userinfo(Login, Userinfo),
    (   atomic_list_concat([Scheme, Place], '://', URL)
    ->  atomic_list_concat([Scheme, '://', Userinfo, @, Place], Proxy)
    ;   atomic_list_concat([Userinfo, @, URL], Proxy)
    ).
with_login(URL, _, URL).

userinfo(basic(User, Password), Userinfo) :-
    !,
    maplist(escaped, [User, Password], Parts),
    atomic_list_concat(Parts, :, Userinfo).
userinfo(Login, _) :-
    functor(Login, Name, Arity),
    domain_error(proxy_authorization, Name/Arity).

escaped(Text, Escaped) :-
    uri_encoded(segment, Text, Partly),
    atomic_list_concat(Parts, @, Partly),
    atomic_list_concat(Parts, '%40', Escaped).

%!  proxy_for(+Proxies:term, +URL:atom, -Proxy:atom, -Host:atom) is det.
%
%   URL, whose host is Host, goes through Proxy. Both are '' if it does not.

proxy_for(proxies(ForHTTP, ForHTTPS, Exempt), URL, Proxy, Host) :-
    url_part(host, URL, Host),
    \+ ( member(Pattern, Exempt), exempts(Pattern, Host) ),
    !,
    (   url_part(scheme, URL, https)
    ->  Proxy = ForHTTPS
    ;   Proxy = ForHTTP
    ).
proxy_for(_, _, '', '').

exempts("*", _).
exempts(Pattern, Host) :-
    split_string(Host, "", "[].", [Name]),
    split_string(Pattern, "", "[]*.", [Domain]),
    (   Name == Domain
    ;   string_concat(".", Domain, Suffix),
        string_concat(_, Suffix, Name)
    ).
exempts(Pattern, Host) :-
    split_string(Pattern, "/", "", [Network, Length]),
    number_string(Bits, Length),
    between(0, 32, Bits),
    maplist(ipv4_number, [Network, Host], [First, Address]),
    (First xor Address) >> (32 - Bits) =:= 0.

ipv4_number(Text, Number) :-
    split_string(Text, ".", "", Parts),
    Parts = [_, _, _, _],
    foldl(add_octet, Parts, 0, Number).

add_octet(Part, Number0, Number) :-
    number_string(Octet, Part),
    integer(Octet),
    Number is Number0 << 8 + Octet.
