:- use_module(library(plunit)).
:- use_module(library(readutil)).
:- use_module(library(time)).
:- use_module(library(trawl/http)).
:- use_module(support(nginx)).
:- use_module(support(paths)).
:- use_module(support(servers)).
:- use_module(support(transfers)).

%   The first half of "abcdef", and then the connection is lost.

half(Header, raw([Head, "abc"])) :-
    format(string(Head), "HTTP/1.1 200 OK\r\nContent-Length: 6\r\n~w\r\n\r\n",
           [Header]).

tagged(Reply) :-
    half('ETag: "1"', Reply).

rest(reply(206, ['Content-Range'-'bytes 3-5/6'], "def")).

in_folder(File, Goal, Contents) :-
    with_folder(Folder,
                ( atom_concat(Folder, '/f', File),
                  Goal,
                  findall(Name-Text, file_in(Folder, Name, Text), Found)
                )),
    msort(Found, Contents).

file_in(Folder, Name, Text) :-
    directory_member(Folder, Path, []),
    file_base_name(Path, Name),
    read_file_to_string(Path, Text, [type(binary)]).

interrupted(URL, File) :-
    thrown(url_download(URL, File, [retries(0)]),
           error(transfer_error(cut_short, _), _)),
    \+ exists_file(File).

%   Download twice, the first time in vain. Ranges is what was asked for.

twice(Replies, Ranges, Contents) :-
    with_server([_-in_turn(Replies)], Base,
                ( in_folder(File, ( interrupted(Base, File),
                                    url_download(Base, File, [retries(0)])
                                  ), Contents),
                  sent_headers(Base, range, Ranges)
                )).

stopped_and_resumed(URL, File) :-
    thrown(call_with_time_limit(2, url_download(URL, File, [])),
           time_limit_exceeded),
    url_download(URL, File, []).

:- begin_tests(url_download).

test(whole, Contents-Status == [f-"a\xFF\"]-200) :-
    with_server(['/'-redirect(x), _-reply(200, ['ETag'-'"1"'], "a\xFF\")], Base,
                in_folder(File, url_download(Base, File, [status_code(Status)]),
                          Contents)).

test(a_failure_changes_nothing, Contents == [f-"old"]) :-
    with_server([], Base,
                in_folder(File,
                          ( write_file(File, "old"),
                            thrown(url_download(Base, File, [status_code(_)]),
                                   error(existence_error(url, Base), _))
                          ), Contents)).

test(resumes, [ forall(member(Header-Version,
                              [ 'ETag: "1"'-'"1"',
                                'ETag: W/"1"\r\nLast-Modified: then'-then
                              ])),
                Contents-Conditions == [f-"abcdef"]-[none, Version]
              ]) :-
    half(Header, Half),
    rest(Rest),
    with_server([_-in_turn([Half, Rest])], Base,
                ( in_folder(File, url_download(Base, File, []), Contents),
                  sent_headers(Base, range, [none, bytes(3, end)]),
                  sent_headers(Base, if_range, Conditions)
                )).

test(resumes_in_a_later_call, Contents == [f-"abcdef"]) :-
    tagged(Half),
    rest(Rest),
    twice([Half, Rest], [none, bytes(3, end)], Contents).

test(a_new_version_starts_again, Contents == [f-"x"]) :-
    tagged(Half),
    twice([Half, text("x")], [none, bytes(3, end)], Contents).

test(no_version_starts_again, Contents == [f-"x"]) :-
    half('ETag: W/"1"', Half),
    twice([Half, text("x")], [none, none], Contents).

test(a_wrong_answer_starts_again,
     [ forall(member(Wrong,
           [ status(416),
             reply(206, ['Content-Range'-'bytes 2-5/6'], "cdef"),
             reply(206, ['Content-Range'-'bytes 3-4/6'], "de"),
             reply(206, ['Content-Range'-'bytes 3-5/6', 'ETag'-'"2"'], "DEF")
           ])),
       Contents == [f-"x"]
     ]) :-
    tagged(Half),
    twice([Half, Wrong, text("x")], [none, bytes(3, end), none], Contents).

test(another_url_starts_again, Contents-Ranges == [f-"x"]-[none, none]) :-
    tagged(Half),
    with_server(['/'-Half, _-text("x")], Base,
                ( server_url(Base, '/other', Other),
                  in_folder(File, ( interrupted(Base, File),
                                    url_download(Other, File, [])
                                  ), Contents),
                  sent_headers(Base, range, Ranges)
                )).

test(a_part_that_was_not_asked_for, error(transfer_error(cut_short, _))) :-
    rest(Rest),
    with_server([_-Rest], Base,
                in_folder(File, url_download(Base, File, [retries(0)]), _)).

test(a_range, Contents == [f-"def"]) :-
    rest(Rest),
    with_server([_-Rest], Base,
                in_folder(File,
                          url_download(Base, File, [range(bytes(3, end))]),
                          Contents)).

test(onto_a_folder, error(permission_error(overwrite, directory, _))) :-
    with_folder(Folder, url_download('http://127.0.0.1:1/', Folder, [])).

test(after_a_time_limit, Contents-Log = [f-Text]-[_, entry(_, _, 206, _)]) :-
    repeated(300_000, x, Text),
    in_folder(Original,
        ( write_file(Original, Text),
          file_directory_name(Original, Root),
          with_nginx(Root, Base,
              ( server_url(Base, '/f', URL),
                in_folder(File, stopped_and_resumed(URL, File), Contents),
                eventually(( nginx_log(Base, Log), Log = [_, _] ))
              ),
              [config("if ($http_range = '') { set $limit_rate 20k; }")])
        ), _).

:- end_tests(url_download).
