:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(random)).
:- use_module(library(uri)).
:- use_module(library(yall)).
:- use_module(library(trawl/reader)).
:- use_module(library(trawl/reader/lines)).
:- use_module(library(trawl/cli/since)).
:- use_module(support(paths)).
:- use_module(support(programs)).

listed(Text, URLs) :-
    feed_list(string(Text), URLs, [warnings([])]).

subscriptions(Text, Triples) :-
    feed_subscriptions(string(Text), Subscriptions, []),
    maplist(triple, Subscriptions, Triples).

triple(subscription{url: URL, name: Name, folders: Folders},
       subscription(URL, Name, Folders)).

saved("http://a.test/feed\nhttps://b.test/rss\n").
saved("http://a.test/feed\r\nhttps://b.test/rss").
saved("http://a.test/feed\rhttps://b.test/rss\r").
saved("\n# News\n\n  http://a.test/feed \t\n #x\nhttps://b.test/rss # b\n\n").
saved("http://a.test/feed A name\nhttps://b.test/rss\t\"B\" tag\n").
saved("HTTP://A.TEST:80/feed\nb.test/rss\nhttp://a.test/feed\n").
saved("feed://a.test/feed\nfeed:https://b.test/rss\n").
saved("<http://a.test/feed>\n\"https://b.test/rss\"\n").
saved("- http://a.test/feed\n* https://b.test/rss\n").
saved("http://a.test/feed\u00A0\n\uFEFFhttps://b.test/rss\u200B\n").
saved("[News]\nhttp://a.test/feed\n[News][Far] # x\nhttps://b.test/rss\n").

opml(Body, OPML) :-
    format(string(OPML), "<opml><head/><body>~s</body></opml>", [Body]).

random_name(Name) :-
    random_between(1, 6, Length),
    length(Codes, Length),
    maplist([Code]>>random_member(Code, `a #"\\[]:/é`), Codes),
    string_codes(Name, Codes).

:- begin_tests(list).

test(as_people_save_it,
     [ forall(saved(Text)),
       URLs == ['http://a.test/feed', 'https://b.test/rss']
     ]) :-
    listed(Text, URLs).

test(with_a_byte_order_mark,
     [ forall(( member(Encoding, [utf8, utf16le, utf16be]),
                ( Text = "# é\r\nhttp://a.test/é\r\n"
                ; opml("<outline xmlUrl='http://a.test/é'/>", Text)
                )
              )),
       URLs == ['http://a.test/%C3%A9']
     ]) :-
    string_concat("\uFEFF", Text, Marked),
    string_bytes(Marked, Codes, Encoding),
    string_codes(Bytes, Codes),
    feed_list(bytes(Bytes), URLs).

test(no_scheme, [ forall(member(Text-URL,
                                [ "a.test"-'https://a.test/',
                                  "a.test/f.xml"-'https://a.test/f.xml',
                                  "bücher.test"-'https://xn--bcher-kva.test/',
                                  "a.test:8080/f"-'http://a.test:8080/f',
                                  "localhost/f"-'http://localhost/f',
                                  "127.0.0.1:81/f"-'http://127.0.0.1:81/f'
                                ])),
                  URLs == [URL]
                ]) :-
    listed(Text, URLs).

test(a_bad_line_is_named_and_the_rest_are_read,
     [ forall(member(Line, [ "My feeds", "missing.xml", "ftp://a.test/f", "1.",
                             "http://", "/no/such/file", "me@a.test", "12",
                             "htp://me:secret@a.test/", "../gone/feed",
                             "http://me:secret word@a.test/",
                             "http://c.test/ http://d.test/"
                           ])),
       URLs == ['http://a.test/', 'http://b.test/']
     ]) :-
    atomics_to_string(["http://a.test/\n\n", Line, "\nhttp://b.test/"], Text),
    feed_list(string(Text), URLs, [warnings([Warning])]),
    contains(Warning, "line 3"),
    \+ contains(Warning, "secret").

test(files_are_beside_the_list, Files == [File, File2]) :-
    with_folder(Folder,
                ( maplist(atom_concat(Folder),
                          ['/feeds.txt', '/a.test', '/my feed.xml'],
                          [List, File, File2]),
                  write_file(File, ""),
                  write_file(File2, ""),
                  write_file(List, "a.test A name\nmy feed.xml\n./a.test\n"),
                  feed_list(List, URLs)
                )),
    maplist(uri_file_name, URLs, Files).

test(no_list, [ forall(member(Text-What, [ "{\\rtf1\\ansi"-rich_text,
                                           "h\0\t\0\t\0\p\0\"-binary,
                                           "<rss><channel/></rss>"-markup
                                         ])),
                error(not_a_list(What))
              ]) :-
    listed(Text, _).

test(names_and_folders,
     Found == [ subscription('http://a.test/', 'The #1 blog', []),
                subscription('http://b.test/', 'B # b', ['A/B', 'C]']),
                subscription('http://c.test/', '', [])
              ]) :-
    subscriptions("http://a.test/ The #1 blog # so it says\n[A/B] [C\\]]\n\c
                   http://b.test/ \"B # b\"\n[]\nhttp://c.test/ #off\n", Found).

test(any_name_reads_back) :-
    set_random(seed(6)),
    forall(between(1, 500, _),
           ( random_name(Name),
             forall(member(Meaning, [ feed("http://a.test/", Name),
                                      folder([Name, Name])
                                    ]),
                    ( meaning_line(Meaning, Line),
                      assertion(line_meaning(Line, Meaning))
                    ))
           )).

test(opml, Found == [ subscription('http://a.test/', 'A', []),
                      subscription('http://b.test/', 'B', ['F', 'G']),
                      subscription('http://c.test/', '', ['F'])
                    ]) :-
    opml("<outline text='A' title='a' xmlUrl=' http://a.test '/>\c
          <outline text='F'><outline title='G'>\c
            <outline text='' title='B' XMLURL='feed://b.test/'/></outline>\c
            <outline type='rss' url='http://c.test/'/>\c
            <outline type='link' text='No feed' url='http://d.test/'/>\c
          </outline>", OPML),
    subscriptions(OPML, Found).

test(ill_formed_opml, URLs == [ 'http://a.test/f?a=1&b=2', 'http://b.test/',
                                'http://c.test/'
                              ]) :-
    opml("<outline text=\"Q&A\" xmlUrl=\"http://a.test/f?a=1&b=2\"/>\n\c
          <outline description=\"The \"best\" <a href=\"x\">blog</a>\" \c
                   xmlUrl=\"http://b.test/\"/>\n\c
          <outline xmlUrl=\"http://c.test/\"/>", OPML),
    feed_list(string(OPML), URLs, [warnings([_|_])]).

test(a_bad_line_is_named_without_its_password,
     forall(member(Line-Cause,
                   [ "What? me:secret@a.test/x"-"What? a.test/x",
                     "News: http://me:secret@a.test/"-"must come first",
                     "a.test/1 http://me:secret@a.test/2"-"two URLs"
                   ]))) :-
    feed_list(string(Line), [], [warnings([Warning])]),
    contains(Warning, Cause),
    \+ contains(Warning, "secret").

test(the_crawler_has_no_say_in_the_message) :-
    swipl([ '-g', 'use_module(library(trawl/crawl)), \c
                   use_module(library(trawl/reader)), \c
                   feed_list(string("ftp://me:secret@h/"), [])',
            '-t', halt
          ],
          run(_, "", Errors), []),
    contains(Errors, "line 1 is left out"),
    \+ contains(Errors, "secret").

test(opml_names_no_file, URLs == []) :-
    project_file('pack.pl', File),
    format(string(Body), "<outline xmlUrl='file://~w'/><outline xmlUrl='~w'/>",
           [File, File]),
    opml(Body, OPML),
    feed_list(string(OPML), URLs, [warnings([_, _])]).

test(ages, forall(member(Text-Age, [ '36h'-129600, '2 Weeks ago'-1209600,
                                     '90m'-5400, '1 month'-2592000
                                   ]))) :-
    past_time(Text, Time),
    get_time(Now),
    abs(Now - Age - Time) < 60.

test(yesterday) :-
    past_time(today, Today),
    past_time(yesterday, Yesterday),
    get_time(Now),
    assertion(( Today =< Now, Now - Today < 90000 )),
    abs(Today - Yesterday - 86400) =< 3600.

:- end_tests(list).
