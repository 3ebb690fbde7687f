/*  Crawls that earlier releases stored have to go on in this one.
*/
:- use_module(library(plunit)).
:- use_module(library(readutil)).
:- use_module(library(redis)).
:- use_module(library(trawl/crawl/frontier)).
:- use_module(library(trawl/store)).
:- use_module(support(crawls)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(redis)).
:- use_module(support(servers)).

replace(Old-New, Text0, Text) :-
    atomic_list_concat(Parts, Old, Text0),
    atomic_list_concat(Parts, New, Text).

%   Commands is the lines of a stored crawl, for these two servers.

commands(Name, Base, OtherBase, Commands) :-
    atom_concat('tests/data/crawl/', Name, Relative),
    project_file(Relative, File),
    read_file_to_string(File, Form, []),
    maplist(atom_concat('http://'), [Host, Other], [Base, OtherBase]),
    foldl(replace, ['$HOST'-Host, '$OTHER'-Other], Form, Text),
    lines(Text, Lines),
    exclude([Line]>>string_concat("--", _, Line), Lines, Commands).

with_stored(Name, Commands, File, Goal) :-
    file_name_extension(_, sql, Name),
    !,
    with_folder(Folder,
      ( atom_concat(Folder, '/crawl.db', File),
        with_store(File, format("crawl state", 0x74726372, 1, Commands), _,
                   true, []),
        Goal
      )).
with_stored(_, Commands, URL, Goal) :-
    with_redis(URL,
      ( uri_components(URL, uri_components(_, Authority, _, _, _)),
        uri_authority_components(Authority, uri_authority(_, _, Host, Port)),
        setup_call_cleanup(redis_connect(Host:Port, Redis, []),
                           maplist(send(Redis), Commands),
                           redis_disconnect(Redis)),
        Goal
      )).

send(Redis, Line) :-
    atomic_list_concat(Escaped, ' ', Line),
    maplist(replace('\\n'-'\n'), Escaped, Words),
    Command =.. Words,
    redis(Redis, Command).

tally(Place, Tally) :-
    frontier_open(Frontier, [state(Place)]),
    call_cleanup(short_tally(Frontier, Tally), frontier_close(Frontier)).

:- begin_tests(old_state).

% The memo spares robots.txt and forbids /no.html, the counter refuses /search,
% the fact lets the other server in, and the sequel of /deep leads to /leaf.
test(goes_on, forall(member(Name, ['version-1.sql', 'version-1.redis']))) :-
    with_server([_-html("")], Other,
      ( atom_concat(Other, '/x', Abroad),
        Links = [deep, 'no.html', 'search?q=1', Abroad],
        with_server(['/taken'-call(anchors(Links)), _-html("")], Base,
          ( commands(Name, Base, Other, Commands),
            with_stored(Name, Commands, Place,
                        ( pages(Base, [state(Place), max_depth(3)], Pages),
                          tally(Place, Tally)
                        )),
            server_targets(Base, Targets)
          ))
      )),
    page_targets(Pages, Delivered),
    assertion(Delivered == ['/leaf', '/old', '/taken', '/x']),
    assertion(msort(Targets, ['/leaf', '/new', '/taken'])),
    assertion(Tally == tally(6, 0, [query_variants-1, robots-1])).

% The second run also shows that what format 2 adds is there.
test(as_released, forall(member(Name, ['stopped-1.sql', 'stopped-1.redis']))) :-
    with_server(['/robots.txt'-text("User-agent: *\nDisallow: /no"),
                 '/old'-redirect(new), '/b'-in_turn([status(500), html("")]),
                 _-html("")], Base,
      ( commands(Name, Base, Base, Commands),
        Options = [state(Place), max_depth(2), retries(0)],
        with_stored(Name, Commands, Place, ( pages(Base, Options, First),
                                             pages(Base, Options, Second),
                                             tally(Place, Tally)
                                           ))
      )),
    assertion(page_targets(First, ['/b', '/c?q=1', '/old'])),
    assertion(page_targets(Second, ['/b'])),
    assertion(Tally == tally(5, 0, [extension-1, robots-1])).

:- end_tests(old_state).
