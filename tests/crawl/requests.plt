/*  What a crawl sends, and what it keeps to itself.
*/
:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(readutil)).
:- use_module(library(trawl)).
:- use_module(support(crawls)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).

posted(Base, Posted) :-
    server_requests(Base, Requests),
    findall(Target-Body,
            ( member(Request, Requests),
              _{method: Method, target: Target, body: Body} :< Request,
              Method-Body \== get-""
            ),
            Posted).

with_userinfo(Base, Userinfo, Target, URL) :-
    atom_concat('http://', Site, Base),
    atomic_list_concat(['http://', Userinfo, @, Site, Target], URL).

%   All that the command says or stores.

traces(Arguments, Text) :-
    with_folder(Folder,
                ( trawl(Arguments, run(_, Output, Errors), [cwd(Folder)]),
                  findall(Bytes,
                          ( directory_member(Folder, File, []),
                            read_file_to_string(File, Bytes, [type(binary)])
                          ),
                          Stored)
                )),
    atomics_to_string([Output, Errors|Stored], Text).

note_summary(Seen, Stage, Summary) :-
    arg(1, Seen, Earlier),
    nb_setarg(1, Seen, [Stage-Summary|Earlier]).

:- begin_tests(requests).

test(only_a_seed_has_the_body,
     [ forall(member(Reply, [call(anchors([a, Other])), redirect(303, a),
                             redirect(307, a), status(503)])),
       AtS-AtT == [(/)-"pw=x"]-[]
     ]) :-
    with_server([], Other,
      with_server(['/'-Reply, '/a'-call(anchors([b, Other]))], S,
                  ( pages(S, [post(form([pw=x])), scope(any)], _),
                    posted(S, AtS),
                    posted(Other, AtT)
                  ))).

test(a_typed_address_is_read_as_for_a_feed, Status == 0) :-
    with_server(['/'-html("")], Base,
                ( atom_concat('http://', Typed, Base),
                  trawl([crawl, Typed], run(Status, _, _))
                )).

test(no_secret_is_shown_or_stored) :-
    with_server([], Base,
      ( with_userinfo(Base, 'me:sesame', '/linked', Link),
        with_userinfo(Base, 'me:sesame', '/moved', Moved),
        with_userinfo(Base, sesame, /, Token),
        atom_concat('http://', Typed, Link),
        atom_concat('http:/', Typed, Mistyped),
        server_routes(Base, [ '/'-call(anchors([Link, r, 'ftp://me:sesame@h'])),
                              '/r'-redirect(Moved)
                            ]),
        forall(member(Arguments,
                      [ [links, Typed], [links, Base], [links, Token],
                        [links, 'me:sesame@host/x'], [read, Token],
                        [crawl, Mistyped], [crawl, 'http:/me:sesame@[/'],
                        [crawl, Token, '--format', json, '--explain',
                         '--state', db],
                        [crawl, Base, '--max-pages', 1, '--state', db]
                      ]),
               ( traces(Arguments, Text),
                 assertion(Text \== ""),
                 assertion(\+ contains(Text, "sesame"))
               ))
      )).

test(a_page_has_its_headers, Value == b) :-
    with_server(['/'-headers(['X-A'-b], html(""))], Base,
                pages(Base, [], [Page])),
    memberchk(x_a-Value, Page.headers).

test(the_encoding_option, Title-Text == "Да"-"<title>Да") :-
    with_server(['/'-reply(200, ['Content-Type'-'text/html; charset=utf-8'],
                           "<title>\xE4\\xC1\")],
                Base, pages(Base, [encoding('koi8-r')], [Page])),
    Title = Page.title,
    page_body(Page, Text).

test(a_response_is_a_page, Text-Name == "<a>é</a>"-a) :-
    with_server([_-xml("<a>é</a>")], Base,
                url_fetch([Base], _, ok(Response), [])),
    page_body(Response, Text),
    page_dom(Response, [element(Name, _, _)]).

test(a_url_is_no_page, error(type_error(page, _))) :-
    page_dom('http://127.0.0.1:1/', _).

test(summaries, Stages-Counts == [start, end]-[2, 1, 2, 0, [scheme-1]]) :-
    Seen = seen([]),
    with_server(['/'-call(anchors([a, 'tel:1']))], Base,
                forall(crawl(Base, _, [on_summary(note_summary(Seen))]), true)),
    Seen = seen([end-Last|_]),
    Seen = seen(All),
    findall(Stage, ( member(Stage-_, All), Stage \== progress ), Reversed),
    reverse(Reversed, Stages),
    Counts = [Last.pages, Last.failed, Last.total, Last.queued, Last.skipped].

:- end_tests(requests).
