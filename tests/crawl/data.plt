/*  visit/3, and the data that it sends along.
*/
:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(process)).
:- use_module(library(readutil)).
:- use_module(library(trawl)).
:- use_module(library(trawl/url/parts)).
:- use_module(support(crawls)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(redis)).
:- use_module(support(servers)).

with_state(memory, [], Goal) :-
    call(Goal).
with_state(sqlite, [state(File)], Goal) :-
    with_folder(Folder, ( atom_concat(Folder, '/crawl.db', File), Goal )).
with_state(redis, [state(URL)], Goal) :-
    with_redis(URL, Goal).

%   Found has FinalTarget-Data for each page but the root that was a success.

found(Base, Options, Found) :-
    findall(Target-Data,
            ( crawl(Base, Page, Options),
              page{status: 200, error: null, final_url: URL, data: Data}
                  :< Page,
              url_part(target, URL, Target),
              Target \== (/)
            ),
            All),
    msort(All, Found).

%   Rules that give each Reference-Data of Visits for the root.

visiting(Visits, Rules) :-
    format(string(Text),
           "visit(P, U, D) :- P.depth == 0, member(U-D, ~k).", [Visits]),
    with_rules(Text, Rules).

crawl_with(Rules, Arguments, Folder, Run) :-
    atom_concat(Folder, '/rules.pl', File),
    write_file(File, Rules),
    trawl([crawl, '--rules', File|Arguments], Run, [cwd(Folder)]).

awkward(t('it''s', "a \"b\"\n\0\", 'é😀', [], '[]', 0.1, -(1), '$VAR'(1),
          d{b: [x], a: 12345678901234567890123})).

:- begin_tests(crawl_data).

test(each_url_and_data_once,
     [ forall(member(Kind, [memory, sqlite, redis])),
       Found == ['/a'-1, '/a'-null, '/a'-Data, '/b'-null]
     ]) :-
    awkward(Data),
    visiting([a-1, 'a#x'-1, a-Data, a-Data, a-null, b-null], Rules),
    with_server([(/)-call(anchors([a])), _-html("")], Base,
                with_state(Kind, State, found(Base, [Rules|State], Found))).

test(a_later_link_is_followed_too, Found == ['/a'-null, '/a'-x]) :-
    visiting([a-x], Rules),
    with_server([(/)-html(""), '/a'-call(anchors([a]))], Base,
                found(Base, [Rules], Found)).

test(through_redirects_and_retries,
     [ forall(member(Kind, [memory, sqlite, redis])),
       Found == ['/end'-1, '/end'-2, '/end'-null, '/flaky'-3]
     ]) :-
    visiting([a-1, a-2, b-2, flaky-3], Rules),
    with_server([ (/)-call(anchors([end])), '/a'-redirect(b),
                  '/b'-redirect(end), '/end'-html(""),
                  '/flaky'-in_turn([status(503), html("")])
                ], Base,
                with_state(Kind, State, found(Base, [Rules|State], Found))).

test(through_a_resume,
     [ forall(member(Kind, [sqlite, redis])),
       First-Second == []-['/a'-Data, '/b'-2]
     ]) :-
    awkward(Data),
    visiting([a-Data, b-2], Rules),
    with_server([_-html("")], Base,
      with_state(Kind, State,
                 ( found(Base, [Rules, max_pages(1)|State], First),
                   found(Base, [Rules|State], Second)
                 ))).

test(through_being_set_aside,
     [forall(member(Kind, [sqlite, redis])), First-Second == []-['/a'-x]]) :-
    with_rules("visit(P, a, x) :- ( P.depth == 0 -> true ; throw(no) ).", Bad),
    visiting([], Mended),
    with_server([_-html("")], Base,
      with_state(Kind, State, ( found(Base, [Bad|State], First),
                                found(Base, [Mended|State], Second)
                              ))).

% /hub is first reached at the limit, and then by a slow but shorter path.
test(through_a_shorter_path,
     [forall(member(Kind, [memory, sqlite, redis])), Data == [x]]) :-
    with_rules("visit(P, leaf, x) :- P.title == \"hub\".", Rules),
    with_server([ (/)-call(anchors([a, slow])), '/a'-call(anchors([b])),
                  '/b'-call(anchors([hub])), '/hub'-html("<title>hub</title>"),
                  '/slow'-after(0.4, call(anchors([hub]))), '/leaf'-html("")
                ], Base,
                with_state(Kind, State,
                           found(Base, [Rules, max_depth(3)|State], Found))),
    findall(Each, member('/leaf'-Each, Found), Data).

test(a_resumed_crawl_does_not_take_it_for_gone, Changes == [same]) :-
    visiting([a-1, b-2], Rules),
    with_server([_-html("")], Base,
      with_folder(Folder,
        ( atom_concat(Folder, '/old.warc', Old),
          atom_concat(Folder, '/crawl.db', File),
          pages(Base, [Rules, warc(Old)], _),
          Options = [Rules, previous(Old), state(File)],
          pages(Base, [max_pages(2)|Options], _),
          pages(Base, Options, Pages)
        ))),
    maplist(get_dict(change), Pages, Changes).

test(a_dict_needs_no_tag, Found == ['/a'-data{title: "T"}]) :-
    with_rules("visit(P, a, _{title: P.title}) :- P.depth == 0.", Rules),
    with_server([_-html("<title>T</title>")], Base,
                found(Base, [Rules], Found)).

% A process writes a dict's keys in the order that it first met them.
test(a_dict_is_the_same_in_every_run, Asked == [/, '/a', '/b']) :-
    Rule = "visit(_, a, _{zyx: 1, zyw: 2}).",
    string_concat("met(zyw, zyx).\n", Rule, Other),
    with_server([(/)-call(anchors([b])), _-html("")], Base,
      with_folder(Folder,
        ( Arguments = [Base, '--state', 'crawl.db'],
          crawl_with(Rule, ['--max-pages', 1|Arguments], Folder, _),
          crawl_with(Other, Arguments, Folder, _),
          fetched(Base, Asked)
        ))).

test(what_cannot_be_stored,
     forall(member(Goal-Why, [ "D = f(_)"-"a variable", "D = f(D)"-"cyclic",
                               "stream_property(D, file_no(1))"-"a stream"
                             ]))) :-
    format(string(Text), "visit(_, a, D) :- ~s.", [Goal]),
    with_rules(Text, Rules),
    with_server([_-html("")], Base, pages(Base, [Rules], [Page])),
    assertion(error_says(Page, "visit/3 gave data that cannot be stored")),
    assertion(error_says(Page, Why)).

test(the_command_prints_it,
     forall(member(Format-Part,
                   [ json-"\"data\":{\"n\":\"é\"}", prolog-"data{n:\"é\"}",
                     csv-",error,data\n", csv-",\"{\"\"n\"\":\"\"é\"\"}\"\n"
                   ]))) :-
    with_server([_-html("")], Base,
      with_folder(Folder,
                  crawl_with("visit(_, a, _{n: \"é\"}).",
                             [Base, '--format', Format], Folder, Run))),
    assertion(( Run = run(0, Output, _), contains(Output, Part) )).

test(a_resumed_csv_keeps_its_columns,
     Lines == ["7,'@a,b,\"c,d\"", "1,2,3,4", "5,6,,8"]) :-
    with_server([_-html("")], Base,
      with_folder(Folder,
        ( directory_file_path(Folder, 'r.pl', Rules),
          write_file(Rules,
                     "visit(_, a).
                      scrape(P, R) :- P.depth == 0
                                   -> R = _{7: 1, '@a': 2, b: 3, 'c,d': 4}
                                   ;  R = _{7: 5, '@a': 6, 'c,d': 8}."),
          directory_file_path(Folder, 'out.csv', File),
          project_file('build/trawl', Trawl),
          forall(member(Most, ['1', '2']),
                 setup_call_cleanup(
                     open(File, append, Out),
                     process_create(Trawl,
                                    [ crawl, Base, '--rules', Rules, '--state',
                                      db, '--format', csv, '--max-pages', Most
                                    ],
                                    [ cwd(Folder), stdout(stream(Out)),
                                      stderr(null)
                                    ]),
                     close(Out))),
          read_file_to_string(File, Text, [])
        ))),
    lines(Text, Lines).

test(pages_of_an_api,
     [ forall(member(Type, ['application/json', 'application/vnd.api+json'])),
       Records == [1, 2, 3]
     ]) :-
    with_rules("visit(P, U) :- member(link(U, link, [next], _), P.links).
                scrape(P, I.id) :- page_json(P, Items), member(I, Items).",
               Rules),
    with_server([ '/i?p=2'-typed(Type, "[{\"id\": 3}]"),
                  '/i'-headers(['Link'-'<?p=9>; rel=last, <?p=2>; rel=next'],
                               typed(Type, "[{\"id\": 1}, {\"id\": 2}]"))
                ], Base,
                ( server_url(Base, '/i', Seed),
                  findall(Id, crawl_scrape(Seed, Id, [Rules]), Records)
                )).

test(url_key, Keys == ['http://a.test/~me?x=1']) :-
    setof(Key,
          URL^( member(URL, [ 'HTTP://A.test:80/%7Eme?x=1#top',
                              "http://me:pw@a.test/b/../~me?x=1&PHPSESSID=2"
                            ]),
                url_key(URL, Key)
              ),
          Keys).
test(url_key_of_a_path, error(domain_error(url, 'a/b'))) :-
    url_key('a/b', _).
test(url_key_of_nothing, error(instantiation_error)) :-
    url_key(_, _).

:- end_tests(crawl_data).
