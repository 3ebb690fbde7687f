:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(time)).
:- use_module(library(zlib)).
:- use_module(library(trawl/feed)).
:- use_module(library(trawl/xml)).
:- use_module(support(paths)).

%   File is a feed of over a megabyte, with these bytes after its items.

with_large(Extra, File, Goal) :-
    with_output_to(string(Bytes),
                   ( write("<rss><channel>"),
                     forall(between(1, 20_000, N),
                            format("<item><title>\xC3\\xA9\ ~d</title>\c
                                    <link>page/~d</link></item>\n", [N, N])),
                     format("~s</channel></rss>", [Extra])
                   )),
    with_folder(Folder,
                ( atom_concat(Folder, '/feed.xml', File),
                  write_bytes(File, Bytes),
                  Goal
                )).

bytes_of(File, bytes(Bytes)) :-
    read_file_to_string(File, Bytes, [type(binary)]).

read_for_ever(File) :-
    repeat,
    xml_read(File, _, []),
    fail.

% They pack to between one and two megabytes.
write_digits(Out) :-
    set_random(seed(1)),
    write(Out, "<a>"),
    forall(between(1, 200_000, _), ( N is random(10**15), write(Out, N) )),
    write(Out, "</a>").

:- begin_tests(xml_large_files).

test(as_from_memory,
     [forall(member(Extra, ["", "\xFF\", "&"])), Same == true]) :-
    with_large(Extra, File,
               ( xml_read(File, DOM, [recover(true), warnings(Warnings)]),
                 bytes_of(File, Bytes),
                 xml_read(Bytes, Held, [recover(true), warnings(Said)])
               )),
    (   DOM-Warnings == Held-Said
    ->  Same = true
    ;   Same = false
    ).

test(ill_formed, error(syntax_error(xml(bare_ampersand, 20_001, _)))) :-
    with_large("& ;", File, xml_read(File, _, [])).

test(size, error(limit_error(max_size, 1_000_000))) :-
    with_large("", File, xml_read(File, _, [max_size(1_000_000)])).

test(unpacked_size, error(limit_error(max_size, 2_000_000))) :-
    with_folder(Folder,
                ( atom_concat(Folder, '/a.gz', File),
                  setup_call_cleanup(gzopen(File, write, Out),
                                     write_digits(Out), close(Out)),
                  xml_read(File, _, [max_size(2_000_000)])
                )).

test(time_limit, Ball == time_limit_exceeded) :-
    with_large("", File,
               catch(call_with_time_limit(0.2, read_for_ever(File)), Ball,
                     true)).

test(feed, Title-Link == "é 20000"-'http://a.test/page/20000') :-
    with_large("", File,
               feed_read(File, Feed,
                         [fields([title, link]), base_url('http://a.test/')])),
    get_dict(items, Feed, Items),
    last(Items, Last),
    item{title: Title, link: Link} :< Last.

:- end_tests(xml_large_files).
