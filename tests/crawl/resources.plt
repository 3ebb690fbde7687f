/*  A crawl on a machine that is short of something, or whose parts misbehave.
*/
:- use_module(library(http/json)).
:- use_module(library(plunit)).
:- use_module(library(redis)).
:- use_module(library(time)).
:- use_module(library(trawl)).
:- use_module(library(trawl/messages)).
:- use_module(support(crawls)).
:- use_module(support(outages)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(redis)).
:- use_module(support(servers)).
:- use_module(support(transfers), [thrown/2]).

%   Run Script in an empty folder, with the command as $0 and these Arguments.

script(Script, Arguments, Run, Options) :-
    project_file('build/trawl', Trawl),
    with_folder(Folder, run_program(path(sh), ['-c', Script, Trawl|Arguments],
                                    Run, [cwd(Folder)|Options])).

%   Seeds are Count names for the server at Base, given the faulty system.

named_seeds(Base, Name, Count, Seeds) :-
    atom_concat('http://127.0.0.1', Port, Base),
    findall(Seed,
            ( between(1, Count, N),
              format(atom(Seed), 'http://~w~d.test~w/', [Name, N, Port])
            ),
            Seeds).

redis_command(URL, Command) :-
    uri_components(URL, uri_components(_, Authority, _, _, _)),
    uri_authority_components(Authority, uri_authority(_, _, Host, Port)),
    setup_call_cleanup(redis_connect(Host:Port, Redis, []),
                       redis(Redis, Command),
                       redis_disconnect(Redis)).

promote(URL) :-
    sleep(1),
    redis_command(URL, replicaof(no, one)).

has_ipv6 :-
    exists_file('/proc/net/if_inet6'),
    read_file_to_string('/proc/net/if_inet6', Text, []),
    contains(Text, "00000000000000000000000000000001").

%   A page of 30 MB whose title, at its very end, is its target.

large_page(Request, Reply) :-
    format(string(Page), "<p>~`at~*|</p><title>~w</title>",
           [30_000_000, Request.target]),
    (   sub_atom(Request.target, _, _, _, gzip)
    ->  gzip_bytes(Page, Packed),
        Reply = reply(200, ['Content-Type'-'text/html',
                            'Content-Encoding'-gzip], Packed)
    ;   Reply = reply(200, ['Content-Type'-'text/html'], Page)
    ).

:- begin_tests(resources).

test(bodies_beyond_the_memory_budget_arrive_whole, Titles == Targets) :-
    Targets = ["/1", "/2", "/3", "/gzip1", "/gzip2"],
    with_server([_-call(large_page)], Base,
      ( maplist(server_url(Base), Targets, Seeds),
        findall(Title,
                ( crawl(Seeds, Page, [host_concurrency(5), robots(false)]),
                  get_dict(title, Page, Title)
                ),
                Found)
      )),
    msort(Found, Titles).

test(a_page_of_many_links, Counts == [25_000, 25_000]) :-
    findall(URL, ( between(1, 25_000, N), atom_concat('/p', N, URL) ), Links),
    with_server(['/'-call(anchors(Links))], Base,
                script('"$0" crawl "$1" --max-pages 1 --format json', [Base],
                       run(_, Output, Errors), [])),
    atom_json_dict(Output, Page, []),
    length(Page.links, Listed),
    ( contains(Errors, "25,000") -> Queued = 25_000 ; Queued = Errors ),
    Counts = [Listed, Queued].

test(more_hosts_than_one_multi_handle_takes, Count == 1100) :-
    with_server([_-html("")], Base,
      with_faulty_system(Environment,
        ( named_seeds(Base, host, 1100, Seeds),
          script('exec "$0" crawl --ignore-robots "$@"', Seeds,
                 run(0, Output, _), [environment(Environment)])
        ))),
    lines(Output, Lines),
    length(Lines, Count).

test(it_goes_on_while_a_signal_is_held, Targets == [/, '/a']) :-
    thread_self(Me),
    with_server(['/'-call(anchors([a]))], Base,
      sig_atomic(( thread_create(thread_signal(Me, true), Signaller),
                   thread_join(Signaller),
                   pages(Base, [delay(0.2)], Pages)
                 ))),
    page_targets(Pages, Targets).

test(few_descriptors, [forall(member(Command, [crawl, read])), Exit == 0]) :-
    Feed = "<rss><channel><title>T</title></channel></rss>",
    with_server([_-after(0.05, xml(Feed))], Base,
      with_faulty_system(Environment,
        ( named_seeds(Base, host, 200, Seeds),
          script('ulimit -n 128; exec "$0" "$@"', [Command|Seeds],
                 run(Exit, _, Errors), [environment(Environment)])
        ))),
    assertion(\+ contains(Errors, "connect")).

test(a_limit_on_the_size_of_files, Exit == 1) :-
    numlist(1, 3000, Links),
    with_server([_-call(anchors(Links))], Base,
                script('ulimit -f 200; timeout -s KILL 60 "$0" crawl "$1" \c
                        --state db >/dev/null', [Base], run(Exit, _, Errors),
                       [])),
    assertion(contains(Errors, "trawl: db: ")).

test(look_ups_that_stall_hold_up_nothing, Output == "200") :-
    with_server([_-html("")], Base,
      with_faulty_system(Environment,
        ( named_seeds(Base, stall, 30, Stalled),
          named_seeds(Base, host, 1, Healthy),
          append(Stalled, Healthy, Seeds),
          format(atom(Goal),
                 'use_module(library(trawl)), once(crawl(~q, P, [])), \c
                  get_dict(status, P, S), write(S)', [Seeds]),
          call_with_time_limit(25, swipl(['-g', Goal, '-t', halt],
                                         run(0, Output, _),
                                         [environment(Environment)]))
        ))).

test(output_is_synced_before_pages_are_done,
     [forall(member(Kind, [sqlite, redis])), Synced == true]) :-
    with_server([_-html("")], Base,
      with_faulty_system(Environment,
        with_redis(URL,
          ( ( Kind == redis -> State = URL ; State = db ),
            script('"$0" crawl "$1" --state "$2" >out', [Base, State],
                   run(0, _, Errors), [environment(Environment)])
          )))),
    ( contains(Errors, "sync 1\n") -> Synced = true ; Synced = false ).

test(pages_are_not_done_if_that_fails,
     [forall(member(Kind, [sqlite, redis])), Count == 1]) :-
    with_server([_-html("")], Base,
      with_folder(Folder,
        with_redis(URL,
          ( atom_concat(Folder, '/db', File),
            ( Kind == redis -> Place = URL ; Place = File ),
            thrown(pages(Base, [state(Place), before_commit(throw(full))], _),
                   full),
            pages(Base, [state(Place)], Pages)
          )))),
    length(Pages, Count).

test(a_download_is_synced_before_it_is_renamed, Calls == ["sync", "rename"]) :-
    with_server([_-text("a")], Base,
      with_faulty_system(Environment,
        with_folder(Folder,
          ( format(atom(Goal), 'use_module(library(trawl/http)), \c
                                url_download(~q, f, [])', [Base]),
            swipl(['-g', Goal, '-t', halt], run(0, _, Errors),
                  [environment(Environment), cwd(Folder)])
          )))),
    lines(Errors, Lines),
    maplist([Line, Call]>>split_string(Line, " ", "", [Call|_]), Lines, Calls).

test(a_host_and_a_reason_named_null, Targets == [/, '/a']) :-
    with_rules("skip(_, link('http://null/b', _, _, _), null).", Rules),
    with_server([_-call(anchors([a, b]))], Proxy,
      with_folder(Folder,
        ( atom_concat(Folder, '/db', File),
          Options = [proxy(Proxy), state(File), Rules],
          pages('http://null/', [max_pages(1)|Options], First),
          pages('http://null/', Options, Rest)
        ))),
    append(First, Rest, Pages),
    page_targets(Pages, Targets).

test(a_redis_that_evicts) :-
    with_redis(URL,
               thrown(pages('http://127.0.0.1:1/', [state(URL)], _), Error),
               ['--maxmemory-policy', 'allkeys-lru']),
    message_text(Error, Text),
    assertion(contains(Text, "maxmemory-policy is allkeys-lru")).

test(a_redis_that_is_read_only_for_a_time, Count == 3) :-
    free_port(Nobody),
    with_server(['/'-call(anchors([a, b]))], Base,
      with_redis(URL,
        aggregate_all(count,
                      ( crawl(Base, Page, [state(URL)]),
                        (   get_dict(depth, Page, 0)
                        ->  redis_command(URL, replicaof('127.0.0.1', Nobody)),
                            thread_create(promote(URL), _, [detached(true)])
                        ;   true
                        )
                      ),
                      Count))).

test(a_redis_on_ipv6, [condition(has_ipv6), Count == 1]) :-
    with_server([], Base,
      with_redis(URL,
        ( atom_concat('redis://127.0.0.1', Rest, URL),
          redis_command(URL, config(set, bind, '127.0.0.1 ::1')),
          atom_concat('redis://[::1]', Rest, Place),
          pages(Base, [state(Place)], Pages)
        ))),
    length(Pages, Count).

:- end_tests(resources).
