:- module(trawl_crawl_requests,
          [ crawl_requests/3,           % +Seeds, -Requests, +Options
            request_for/4               % +Requests, +Purpose, +URL, -Request
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../http/request',
              [http_request/2, request_login/3, request_abroad/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(reading, [text_types/1]).

/** <module> What is asked of a server

Credentials and custom headers go to the origins of the seeds, and nowhere
else. They are never stored in a frontier.
*/

%!  crawl_requests(+Seeds:list(atom), -Requests:term, +Options:list) is det.
%
%   Seeds still have their passwords.

crawl_requests(Seeds, requests(Homes, Kinds), Options) :-
    findall(Purpose-Own, asks(Purpose, Own), Purposes),
    foldl(add_kind(Options), Purposes, [], Kinds),
    (   has_secrets(Seeds, Kinds)
    ->  empty_assoc(Empty),
        foldl(add_home, Seeds, Empty, Homes)
    ;   Homes = none
    ).

has_secrets(Seeds, _) :-
    member(Seed, Seeds),
    url_part(user, Seed, _).
has_secrets(_, [kind(_, Home, Abroad)|_]) :-
    Home \== Abroad.

asks(page,    [body_types(Types)]) :- text_types(Types).
asks(check,   [body_types([none])]).
asks(sitemap, []).
asks(robots,  [max_size(512_000), truncate(true)]).

add_kind(Options, Purpose-Own, Kinds, [kind(Purpose, Home, Abroad)|Kinds]) :-
    append(Own, Options, All),
    http_request([reply_headers([content_type, date, x_robots_tag])|All], Home),
    request_abroad(Home, Abroad).

% Of the seeds of one origin, one that has a password speaks for all.
add_home(Seed, Homes0, Homes) :-
    url_part(origin, Seed, Origin),
    (   \+ url_part(user, Seed, _),
        get_assoc(Origin, Homes0, _)
    ->  Homes = Homes0
    ;   put_assoc(Origin, Homes0, Seed, Homes)
    ).

%!  request_for(+Requests:term, +Purpose:atom, +URL:atom,
%!              -Request:term) is det.

request_for(requests(Homes, Kinds), Purpose, URL, Request) :-
    memberchk(kind(Purpose, Home, Abroad), Kinds),
    (   Homes \== none,
        url_part(origin, URL, Origin),
        get_assoc(Origin, Homes, Seed)
    ->  request_login(Seed, Home, Request)
    ;   Request = Abroad
    ).
