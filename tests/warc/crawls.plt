:- use_module(library(plunit)).
:- use_module(library(process)).
:- use_module(library(trawl)).
:- use_module(support(crawls)).
:- use_module(support(nginx)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(redis)).
:- use_module(support(servers)).
:- use_module(archives).

%   Which page is the first to name another differs from run to run.

gist(Pages, Gist) :-
    findall(Rest, ( member(Page, Pages), del_dict(from, Page, _, Rest) ), All),
    msort(All, Gist).

crawl_gist(Base, Options, Gist) :-
    pages(Base, Options, Pages),
    gist(Pages, Gist).

archived_urls(Files, URLs) :-
    findall(URL, ( member(File, Files),
                   checked_records(File, Records),
                   member(Record, Records),
                   record{type: response, url: URL} :< Record
                 ),
            All),
    sort(All, URLs).

append_bytes(File, Bytes) :-
    setup_call_cleanup(open(File, append, Out, [encoding(octet)]),
                       write(Out, Bytes),
                       close(Out)).

%   A site in which one link leads to each of the pages 1 to Count.

tree_page(Count, Request, Reply) :-
    atom_concat(/, Digits, Request.path),
    ( atom_number(Digits, Number) -> true ; Number = 0 ),
    findall(Child, ( between(1, 3, Branch),
                     Child is 3 * Number + Branch,
                     Child =< Count
                   ),
            Children),
    anchors(Children, Request, Reply).

tree(Count, ['/robots.txt'-status(404), _-call(tree_page(Count))]).

%   The state is beside the archive.

state_of(File, State) :-
    atom_concat(File, '.db', State).

start_crawl(Arguments, Process) :-
    project_file('build/trawl', Trawl),
    process_create(Trawl, [crawl|Arguments],
                   [stdout(null), stderr(null), process(Process)]).

size(File, Size) :-
    ( exists_file(File) -> size_file(File, Size) ; Size = 0 ).

kill_after_growth(Arguments, File) :-
    size(File, Before),
    random_between(1, 15_000, Growth),
    start_crawl(Arguments, Process),
    eventually(( size(File, Size), Size >= Before + Growth )),
    process_kill(Process, kill),
    process_wait(Process, killed(9)).

:- begin_tests(warc_crawls).

test(replay_gives_the_same_pages, Replayed == Live) :-
    project_file('examples/site', Root),
    with_new_file('a.warc.gz', File,
                  ( with_nginx(Root, Base,
                               crawl_gist(Base, [sitemaps(true), warc(File)],
                                          Live),
                               [config("gzip on;")]),
                    crawl_gist(Base, [sitemaps(true), replay(File)], Replayed)
                  )),
    assertion(Live = [_, _, _, _|_]).

test(replay_of_what_wget_wrote, Replayed == Live) :-
    Outside = [cwd(Folder), environment(['LD_PRELOAD'=''])],  % of a sanitizer
    project_file('examples/site', Root),
    with_folder(Folder,
                ( with_nginx(Root, Base,
                             ( trawl([crawl, Base], run(_, Output, _)),
                               run_program(path(wget),
                                           [ '-r', '--no-proxy', '--warc-file',
                                             a, '--compression', gzip, Base
                                           ], _, Outside)
                             ),
                             [config("gzip on;")]),
                  trawl([crawl, Base, '--replay', 'a.warc.gz'],
                        run(_, Again, _), [cwd(Folder)])
                )),
    maplist(lines, [Output, Again], Unsorted),
    maplist(msort, Unsorted, [Live, Replayed]),
    assertion(Live = [_, _, _, _|_]).

% Any of these waits would outlast the test.
test(replay_waits_for_nothing, Statuses == [200, 429, 503]) :-
    Site = 'http://127.0.0.1:1',
    findall(Record,
            ( member(Path-Lines-Body,
                     [ '/robots.txt'-[200]-"User-agent: *\nCrawl-delay: 500\n\c
                                            Disallow: /c",
                       '/'-[200]-"<a href=a></a><a href=b></a><a href=c></a>",
                       '/a'-[429, 'Retry-After: 500']-"",
                       '/b'-[503]-""
                     ]),
              atom_concat(Site, Path, URL),
              response_bytes(URL, Lines, Body, Record)
            ),
            Records),
    once(packed(plain, Records, Bytes)),
    Options = [replay(File), delay(500)],
    with_archive(Bytes, File,
                 call_with_time_limit(30, pages(Site, Options, Pages))),
    maplist(get_dict(status), Pages, Unsorted),
    msort(Unsorted, Statuses).

test(what_a_replay_lacks, Status == 200) :-
    response_bytes('http://127.0.0.1:1/', [200], "<a href=a>", Record),
    with_archive(Record, File,
                 pages('http://127.0.0.1:1/', [replay(File)], [Seed, Lacking])),
    assertion(error_says(Lacking, "it is not in the archive")),
    Status = Seed.status.

test(a_redirect_back_with_a_cookie, Bodies == ["in"]) :-
    with_new_file('a.warc', File,
        ( with_server(['/'-in_turn([ headers(['Set-Cookie'-'a=1'], redirect(/)),
                                     text("in")
                                   ])],
                      Base, pages(Base, [warc(File)], _)),
          pages(Base, [replay(File)], Pages)
        )),
    maplist(get_dict(body), Pages, Bodies).

test(a_body_is_read_for_the_archive_alone, Body-Kept == ""-Size) :-
    Size = 300_000,
    format(string(Bytes), "~`xt~*|", [Size]),
    with_new_file('a.warc', File,
        ( with_server(['/'-typed('application/pdf', Bytes)], Base,
                      pages(Base, [warc(File), robots(false)], [Page])),
          once(warc_page(File, Archived, []))
        )),
    Body = Page.body,
    assertion(Archived.error == null),
    string_length(Archived.body, Kept).

test(a_torn_record_is_cut_off,
     [ forall(( member(Name, ['a.warc', 'a.warc.gz']),
                member(Tail, [start, zeros])
              )),
       Count == 8
     ]) :-
    tree(6, Routes),
    with_server(Routes, Base,
        with_new_file(Name, File,
            ( state_of(File, State),
              Options = [warc(File), state(State)],
              pages(Base, [max_pages(2)|Options], _),
              file_bytes(File, Bytes),
              tail(Tail, Bytes, Torn),
              append_bytes(File, Torn),
              pages(Base, Options, _),
              archived_urls([File], URLs)
            ))),
    length(URLs, Count).

tail(start, Bytes, Torn) :- sub_string(Bytes, 0, 90, _, Torn).
tail(zeros, _, Torn)     :- format(string(Torn), "~*c", [500, 0]).

test(only_a_crawl_that_has_begun_appends,
     [forall(spoiled(How, Expected)), true(Ending-After = Expected-Before)]) :-
    tree(3, Routes),
    with_server(Routes, Base,
        with_new_file('a.warc', File,
            ( state_of(File, State),
              Options = [warc(File), state(State)],
              pages(Base, [max_pages(1)|Options], _),
              spoil(How, File, State),
              file_bytes(File, Before),
              answers_until(_, crawl(Base, _, Options), _, Ending),
              file_bytes(File, After)
            ))).

spoiled(new_state, archive_exists(kept)).
spoiled(junk,      warc_error(no_record, _)).
spoiled(length,    warc_error(wrong_length, 0)).
spoiled(gzipped,   archive_exists(foreign)).

spoil(new_state, _, State) :-
    delete_file(State).
spoil(junk, File, _) :-
    append_bytes(File, "precious").
spoil(length, File, _) :-
    file_bytes(File, Bytes),
    once(sub_string(Bytes, Before, _, After, "Length: ")),
    sub_string(Bytes, 0, Before, _, Start),
    sub_string(Bytes, _, After, 0, End),
    atomics_to_string([Start, "Length: 9999", End], Longer),
    write_bytes(File, Longer).
spoil(gzipped, File, _) :-
    file_bytes(File, Bytes),
    gzip_bytes(Bytes, Packed),
    write_bytes(File, Packed).

% Byte 11 is of the length of the gzip member's extra field.
test(a_member_that_damage_makes_long_is_not_torn,
     true(Ending-After == warc_error(bad_gzip, 0)-Before)) :-
    tree(3, Routes),
    with_server(Routes, Base,
        with_new_file('a.warc.gz', File,
            ( state_of(File, State),
              Options = [warc(File), state(State)],
              pages(Base, [max_pages(1)|Options], _),
              flip_bit(File, 11, 7),
              file_bytes(File, Before),
              answers_until(_, crawl(Base, _, Options), _, Ending),
              file_bytes(File, After)
            ))).

% They are bytes 16 to 23 of a member, and no checksum covers them.
test(wrong_skip_lengths_cost_no_page,
     [ forall(member(Byte-Bit, [16-0, 16-5, 17-2, 17-7, 19-0, 20-0])),
       Replayed == Live
     ]) :-
    tree(3, Routes),
    with_server(Routes, Base,
        with_new_file('a.warc.gz', File,
            ( crawl_gist(Base, [warc(File)], Live),
              flip_bit(File, Byte, Bit),
              crawl_gist(Base, [replay(File)], Replayed)
            ))).

flip_bit(File, Offset, Bit) :-
    file_bytes(File, Bytes),
    string_codes(Bytes, Codes0),
    nth0(Offset, Codes0, Old, Rest),
    New is Old xor (1 << Bit),
    nth0(Offset, Codes, New, Rest),
    string_codes(Flipped, Codes),
    write_bytes(File, Flipped).

test(random_kills, Count == 502) :-
    set_random(seed(17)),
    tree(500, Routes),
    with_server(Routes, Base,
        with_new_file('a.warc.gz', File,
            ( state_of(File, State),
              Arguments = [Base, '--state', State, '--warc', File],
              forall(between(1, 6, _),
                     kill_after_growth(['--delay', '0.002'|Arguments], File)),
              trawl([crawl|Arguments], run(0, _, _)),
              archived_urls([File], URLs)
            ))),
    length(URLs, Count).

% The second worker joins while the first has its file open.
test(each_worker_has_its_own_file, Names == ['a-2.warc.gz', 'a.warc.gz']) :-
    tree(0, Routes),
    with_redis(Redis,
      with_server(Routes, Base,
        with_new_file('a.warc.gz', File,
            ( Options = [warc(File), state(Redis)],
              once(( crawl(Base, _, Options),
                     start_crawl([Base, '--state', Redis, '--warc', File],
                                 Other),
                     file_directory_name(File, Folder),
                     eventually(directory_files(Folder, [_, _, _, _]))
                   )),
              process_wait(Other, exit(0)),
              directory_files(Folder, Entries)
            )))),
    subtract(Entries, ['.', '..'], Unsorted),
    msort(Unsorted, Names).

:- end_tests(warc_crawls).
