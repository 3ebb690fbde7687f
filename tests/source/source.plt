:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(uri)).
:- use_module(library(zlib)).
:- use_module(library(trawl/bytes)).
:- use_module(library(trawl/messages)).
:- use_module(library(trawl/source)).
:- use_module(library(trawl/source/place)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).

with_file(Bytes, File, Goal) :-
    with_folder(Folder,
                ( atom_concat(Folder, '/a file.txt', File),
                  write_bytes(File, Bytes),
                  Goal
                )).

gzip(Bytes, Packed) :-
    with_file("", File,
              ( setup_call_cleanup(gzopen(File, write, Out, [type(binary)]),
                                   format(Out, "~s", [Bytes]),
                                   close(Out)),
                read_file_to_string(File, Packed, [type(binary)])
              )).

served(ContentType, Bytes,
       response{url: 'http://a.test/', status: 200, body: Bytes,
                headers: [content_type-ContentType]}).

declares(Label, _, Label).

decoded(Source, Label, Options, Text) :-
    source_document(Source, declares(Label), Document, Options),
    utf8_string(Document.utf8, Text).

streamed(Source, Text) :-
    findall(Part, source_chunk(Source, declares(none), utf8(Part), []), Parts),
    atomics_to_string(Parts, UTF8),
    utf8_string(UTF8, Text).

complaint(Goal, Text) :-
    catch(Goal, error(Formal, Context), true),
    nonvar(Formal),
    message_text(error(Formal, Context), Text).

:- begin_tests(places).

test(every_kind, Texts == ["é", "é", "é", "é", "é", "é", "é"]) :-
    with_file("\xC3\\xA9\", File,
              ( uri_file_name(URL, File),
                atom_string(File, String),
                open(File, read, In),
                findall(Text,
                        ( member(Source, [ File, String, URL, file(File),
                                           stream(In), bytes("\xC3\\xA9\"),
                                           string("é") ]),
                          source_text(Source, Text, [])
                        ),
                        Texts),
                close(In)
              )).

test(stream_whose_mark_was_taken_by_open, Text == "é") :-
    with_file("\xFF\\xFE\\xE9\\x0\", File,
              setup_call_cleanup(open(File, read, In),
                                 source_text(stream(In), Text, []),
                                 close(In))).

test(stream_by_itself,
     [ forall(( member(Bytes, ["", "some text"]),
                member(Option, [eof_action(error), buffer(false)])
              )),
       Text == Bytes
     ]) :-
    with_file(Bytes, File,
              setup_call_cleanup(open(File, read, In, [bom(false), Option]),
                                 source_text(In, Text, []),
                                 close(In))).

test(output_stream, error(permission_error(input, stream, user_output))) :-
    source_text(stream(user_output), _, []).

test(file_url, [ forall(member(URL, [ 'file:///a%20b', 'FILE:///a%20b',
                                      'file:/a%20b', 'file://localhost/a%20b'
                                    ])),
                 Place == file('/a b')
               ]) :-
    source_place(URL, Place).

test(file_url_with_a_host) :-
    complaint(source_text('file://feeds/news.rss', _, []), Text),
    contains(Text, "write file:///PATH").

test(gzipped_twice, Whole-Streamed == "text"-"text") :-
    gzip("text", Once),
    gzip(Once, Twice),
    source_text(bytes(Twice), Whole, []),
    with_file(Twice, File, streamed(File, Streamed)).

test(gzip_cut_short) :-
    gzip("some text that is long enough to cut", Packed),
    sub_string(Packed, 0, _, 12, Cut),
    complaint(source_text(bytes(Cut), _, []), Text),
    contains(Text, "<bytes>: zlib").

test(size_counts_after_unpacking, error(limit_error(max_size, 1000))) :-
    format(string(Blank), "~t~2000|", []),
    gzip(Blank, Packed),
    source_text(bytes(Packed), _, [max_size(1000)]).

test(missing_file, Text == "no/such.xml: No such file or directory") :-
    complaint(source_text('no/such.xml', _, []), Text).

test(folder, Text == "/: Is a directory") :-
    complaint(source_text(/, _, []), Text).

test(other_scheme) :-
    complaint(source_text('ftp://a.test/f', _, []), Text),
    contains(Text, "ftp://a.test/f: only http, https and file").

test(a_file_url_is_no_web_url, fail) :-
    source_place('file:///a', url(_)).

test(a_url_with_one_slash, Place == url('http:/a.test/')) :-
    source_place('http:/a.test/', Place).

test(wide_bytes, error(type_error(bytes, _))) :-
    source_text(bytes("Ж"), _, []).

test(base_url, URL == 'http://b.test/') :-
    source_content(string(""), Content, [base_url("http://b.test/")]),
    get_dict(url, Content, URL).

:- end_tests(places).

:- begin_tests(encodings).

test(header_beats_declaration, Text == "Привет") :-
    served('text/xml; Charset="windows-1251"',
           "\xCF\\xF0\\xE8\\xE2\\xE5\\xF2\", Source),
    decoded(Source, 'iso-8859-1', [], Text).

test(charset_in_a_second_header, Whole-Streamed == "Ж"-"Ж") :-
    Reply = reply(200, [ 'Content-Type'-'text/xml',
                         'Content-Type'-'text/xml; charset=koi8-r'
                       ], "\xF6\"),
    with_server([_-Reply], URL,
                ( source_text(URL, Whole, []), streamed(URL, Streamed) )).

test(mark_beats_header, Text == "é") :-
    served('text/xml; charset=koi8-r', "\xEF\\xBB\\xBF\\xC3\\xA9\", Source),
    decoded(Source, none, [], Text).

test(option_beats_header, Text == "é") :-
    served('text/xml; charset=koi8-r', "\xE9\", Source),
    decoded(Source, none, [encoding(latin1)], Text).

test(unknown_header_is_passed_over, Text == "é") :-
    served('text/xml; charset=nonesuch', "\xE9\", Source),
    decoded(Source, latin1, [], Text).

test(unknown_option, error(domain_error(encoding, nonesuch))) :-
    decoded(bytes(""), none, [encoding(nonesuch)], _).

test(wide_declaration_in_ascii,
     [forall(member(Label, ['utf-16', 'utf-32', 'UCS-4'])), Text == "text"]) :-
    decoded(bytes("text"), Label, [], Text).

test(text_is_not_decoded, Text == "é") :-
    decoded(string("é"), 'koi8-r', [encoding('koi8-r')], Text).

test(label, [forall(label(Label, Bytes, Expected)), Text == Expected]) :-
    decoded(bytes(Bytes), Label, [], Text).

label('ISO-8859-1',   "\x93\a\x94\",    "“a”").
label(gb2312,         "\x87\\xF8\",     "國").
label(shift_jis,      "\x87\\x40\\\",   "①\\").
label('IBM855',       "\xA0\",          "а").
label('windows-1255', "\xE5\\xCC\",     "\u05D5\u05BC").
label('latin-1',      "\x80\\xE9\",     "€é").
label(windows_1251,   "\xC6\",          "Ж").
label('x-cp1251',     "\xC6\",          "Ж").
label(macroman,       "\x8E\",          "é").
label('euc-jp',       "\xFC\\xE2\",     "髙").
label('iso-2022-jp',  "\e$B-!$\"\e(B",  "①あ").
label(big5,           "\xA3\\xE1\",     "€").
label('win-1251',     "\xFF\",          "я").
label(big5,           "\x9D\\xEF\",     "嘅").
label(gbk,            "\x80\",          "€").
label(gbk,            "\x95\2\x82\6",   "\U00020000").
label('euc-kr',       "\x81\A",         "갂").
label('utf-16',       "<a/>",           "<a/>").
label('latin1//IGNORE', "\xE9\",        "\uFFFD").

test(bad_bytes, Text-Count == "a\uFFFDb\uFFFD\uFFFD\uFFFD"-1) :-
    source_text(bytes("a\xE9\b\xED\\xA0\\xF0\\x9F\"), Text, [warnings(Said)]),
    length(Said, Count),
    Said = [Warning],
    contains(Warning, "not UTF-8").

test(utf16_stays_in_step, Text == "\uFFFDa") :-
    source_text(bytes("\xFF\\xFE\\x0\\xDC\a\x0\"), Text, [warnings(_)]).

test(characters_across_chunks, true(Text == Long)) :-
    length(Parts, 50_000),
    maplist(=("€a😀"), Parts),
    atomics_to_string([">"|Parts], Long),
    text_utf8(Long, Bytes),
    with_file(Bytes, File, streamed(File, Text)).

test(printable, Line == "a b[31mé") :-
    printable_line("a\nb\e[31m\x9B\é", Line).

:- end_tests(encodings).
