:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(apply)).
:- use_module(library(filesex)).
:- use_module(library(lists)).
:- use_module(library(readutil)).
:- use_module(support(paths)).
:- use_module(support(polling)).
:- use_module(support(programs)).

episode(N, Title, [guid-N, title-Title, pubDate-Date, Enclosure]) :-
    atom_concat('2024-03-0', N, Date),
    format(atom(URL), '/~d.mp3?from=feed', [N]),
    Enclosure = enclosure(URL, 'audio/mpeg').

with_show(Items, Site, Goal) :-
    with_site(Site, ( serve(Site, ['/feed'-feed(Items), _-text("sound")]),
                      list_feeds(Site, ['/feed']),
                      Goal
                    )).

download(Site, Flags, Files) :-
    site_trawl(Site, [download|Flags], Run),
    assertion(Run = run(0, _, "")),
    arg(2, Run, Output),
    lines(Output, Files).

:- begin_tests(download).

test(the_newest_each_once,
     Runs == [["Desk/2024-03-03-C.mp3"], [], ["to/Desk/2024-03-02-B.mp3"]]) :-
    maplist(episode, [1, 3, 2], ['A', 'C', 'B'], Items),
    Runs = [First, Second, Third],
    with_show(Items, Site,
              ( download(Site, [], First),
                site_file(Site, 'Desk/2024-03-03-C.mp3', File),
                read_file_to_string(File, "sound", []),
                delete_file(File),
                download(Site, [], Second),
                download(Site, ['--limit=2', '--directory=to'], Third)
              )).

test(a_cover_is_no_episode, Files == ["Desk/2024-03-01-A.m4a"]) :-
    Cover = enclosure('/cover', 'image/jpeg'),
    with_show([ [title-'B', pubDate-'2024-03-02', Cover,
                 enclosure('/b.JPG', 'audio/mpeg')],
                [title-'A', pubDate-'2024-03-01', Cover,
                 enclosure('/get.sh', 'Audio/X-M4A; codecs=mp4a')]
              ],
              Site, download(Site, [], Files)).

test(a_name_stays_in_its_folder,
     [ forall(member(Name/Title/Expected,
                     [ '..'/'../../x'/"Desk/2024-03-01-x.mp3",
                       '/tmp/a'/'a\\b: c?'/"tmp a/2024-03-01-a b c.mp3",
                       '.ssh'/'...'/"ssh/2024-03-01-episode.mp3",
                       '~'/'é'/"Desk/2024-03-01-é.mp3"
                     ])),
       Files == [Expected]
     ]) :-
    episode(1, Title, Item),
    with_show([Item], Site,
              ( site_url(Site, '/feed', URL),
                site_file(Site, 'feeds.txt', List),
                format(string(Line), "~w ~w", [URL, Name]),
                write_file(List, Line),
                download(Site, [], Files)
              )).

test(a_long_title_fits) :-
    format(atom(Title), '~*c', [400, 0x6771]),
    episode(1, Title, Item),
    with_show([Item], Site, download(Site, [], [_])).

test(no_file_is_overwritten,
     Own-Files == "own"-[ "Desk/2024-03-01-A-2.mp3", "Desk/2024-03-01-A-3.mp3"
                        ]) :-
    episode(1, 'A', [_|One]),
    with_show([[guid-1|One], [guid-2|One]], Site,
              ( site_file(Site, 'Desk', Folder),
                make_directory(Folder),
                atom_concat(Folder, '/2024-03-01-A.mp3', File),
                write_file(File, "own"),
                download(Site, ['--limit=2'], Files),
                read_file_to_string(File, Own, [])
              )).

test(a_failure_is_tried_again,
     [ forall(member(Routes-Cause,
                     [ []-"404",
                       [_-text("\n<!DOCTYPE HTML><p>Log in")]-"a web page"
                     ])),
       Files == ["Desk/2024-03-01-A.mp3"]
     ]) :-
    episode(1, 'A', Item),
    with_show([Item], Site,
              ( serve(Site, ['/feed'-feed([Item])|Routes]),
                site_trawl(Site, [download], run(1, "", Errors)),
                serve(Site, ['/feed'-feed([Item]), _-text("sound")]),
                download(Site, [], Files)
              )),
    contains(Errors, Cause).

test(a_show_that_was_never_read_is_reported) :-
    with_site(Site, ( list_feeds(Site, ['/feed']),
                      site_trawl(Site, [download], run(1, "", Errors))
                    )),
    contains(Errors, "/feed: the server answered 404").

test(a_password_goes_only_to_the_feeds_origin,
     [ forall(member(Where-Expected, [home-true, abroad-false])),
       Sent == Expected
     ]) :-
    with_site(Home, with_site(Abroad,
        ( ( Where == home -> There = Home ; There = Abroad ),
          site_url(There, '/1.mp3', File),
          serve(Abroad, [_-text("sound")]),
          serve(Home, ['/feed'-feed([[enclosure(File, '')]]), _-text("sound")]),
          site_url(Home, '/feed', Plain),
          atom_concat('http://', Rest, Plain),
          atom_concat('http://me:secret@', Rest, Source),
          download(Home, [Source], [_]),
          last_headers(There, Headers)
        ))),
    ( memberchk(authorization-_, Headers) -> Sent = true ; Sent = false ).

:- end_tests(download).
