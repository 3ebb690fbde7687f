:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl)).
:- use_module(library(trawl/crawl/robots)).

%   case(Lines, Allowed, Disallowed), for the agent `bot`.

case("", [/, '/a'], []).
case("User-agent: *\nDisallow:", [/], []).
case("User-agent: *\nDisallow: /", ['/robots.txt'], [/, '/a?b']).
case("Disallow: /a\nUser-agent: bot\nDisallow: /b", ['/a'], ['/b']).
case("User-agent: *\nDisallow: /a\nUser-agent: BOT/2.1\nDisallow: /b",
     ['/a'], ['/b']).
case("User-agent: bot\nDisallow: /a\nUser-agent: x\nDisallow: /b\n\c
      User-agent: bot\n\nSitemap: /s\nUser-agent: y\nDisallow: /c",
     ['/b'], ['/a', '/c']).
case("User-agent: robot\nUser-agent: bot-news\nDisallow: /", [/], []).
case("User-agent: *\nDisallow: /\nUser-agent: bot", [/], []).
case("\uFEFFuser-agent : *\r\nDISALLOW:/a # why\rDisallow /b",
     ['/A'], ['/a', '/b']).
case("User-agent: *\nDisallow: /a\nAllow: /a/b\nDisallow: /a/b/c",
     ['/a/b'], ['/a', '/a/b/c']).
case("User-agent: *\nDisallow: /a\nAllow: /a", ['/a'], []).
case("User-agent: *\nDisallow: /*.gif$\nDisallow: /x*y*z\nDisallow: /e$",
     ['/a.gif?1', '/xzy', '/ee'], ['/a.gif.gif', '/x1y2z3', '/e']).
case("User-agent: *\nDisallow: /ab*b$", ['/ab'], ['/abb']).
case("User-agent: *\nDisallow: /é\nDisallow: /%7Ea\nDisallow: /b/c\n\c
      Disallow: /%2A\nDisallow: /p q",
     ['/b%2Fc', '/x'], ['/%c3%a9', '/é', '/~a', '/*', '/p%20q']).

delay(Text, Seconds) :-
    string_concat("User-agent: *\nCrawl-delay: ", Text, Robots),
    robots_parse(Robots, bot, Parsed),
    get_dict(delay, Parsed, Seconds).

:- begin_tests(robots).

test(allowed, forall(( case(Text, Paths, _), member(Path, Paths) ))) :-
    robots_allowed(Text, bot, Path).

test(disallowed,
     [forall(( case(Text, _, Paths), member(Path, Paths) )), fail]) :-
    atom_concat('https://a.test', Path, URL),
    robots_allowed(Text, "Bot/1.0 (test)", URL).

test(crawl_delay, Delays == [5.0, 0.5, 0, 0, 0]) :-
    maplist(delay, ["5", ".5", "soon", "-1", "1e400"], Delays).

test(stars_do_not_backtrack) :-
    findall("*a", between(1, 50, _), Stars),
    atomics_to_string(["User-agent: *\nDisallow: /"|Stars], Start),
    string_concat(Start, "*b", Text),
    format(atom(Path), '/~`at~2000|', []),
    call_with_inference_limit(robots_allowed(Text, bot, Path), 20_000, Result),
    assertion(Result \== inference_limit_exceeded).

:- end_tests(robots).
