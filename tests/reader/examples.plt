:- use_module(library(plunit)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(readutil)).
:- use_module(support(paths)).
:- use_module(support(polling)).
:- use_module(support(programs)).

example(Site, Relative, Arguments, Lines, Errors) :-
    project_file(Relative, Program),
    site_file(Site, '', Folder),
    swipl([Program|Arguments], run(0, Output, Errors), [cwd(Folder)]),
    lines(Output, Lines).

downloaded(Site, Contents, Errors) :-
    site_url(Site, '/feed', URL),
    example(Site, 'examples/podcasts.pl', [URL], Names, Errors),
    maplist(content(Site), Names, Contents).

content(Site, Name, Content) :-
    site_file(Site, Name, File),
    read_file_to_string(File, Content, []).

alerted(Site, Items, Lines) :-
    serve(Site, ['/feed'-feed(Items)]),
    example(Site, 'examples/alert.pl', ['FERRY', 'feeds.txt'], Lines, "").

:- begin_tests(reader_examples).

test(a_failed_download_is_retried, Runs == [["two"], ["one"], []]) :-
    Runs = [First, Second, Third],
    Show = "<rss><channel>\c
            <item><guid>1</guid><enclosure url='/1/audio.mp3'/></item>\c
            <item><guid>2</guid><enclosure url='/2/audio.mp3?a=b'/></item>\c
            </channel></rss>",
    with_site(Site,
              ( serve(Site,
                      [ '/feed'-in_turn([reply(200, ['ETag'-x], Show),
                                         status(304)]),
                        '/1/audio.mp3'-in_turn([status(404), text("one")]),
                        '/2/audio.mp3'-text("two")
                      ]),
                downloaded(Site, First, Errors),
                contains(Errors, "404"),
                downloaded(Site, Second, ""),
                downloaded(Site, Third, "")
              )).

test(an_alert_comes_once,
     First-Second == ["Desk: Ferry", "    http://a.test/Ferry"]-[]) :-
    with_site(Site, ( list_feeds(Site, ['/feed']),
                      alerted(Site, ['Ferry', bus], First),
                      alerted(Site, [train, 'Ferry', bus], Second)
                    )).

:- end_tests(reader_examples).
