:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(apply)).
:- use_module(library(filesex)).
:- use_module(library(lists)).
:- use_module(library(readutil)).
:- use_module(library(thread)).
:- use_module(library(trawl/reader)).
:- use_module(library(trawl/reader/list)).
:- use_module(support(paths)).
:- use_module(support(polling)).
:- use_module(support(programs)).

%   A list that held the bytes Before holds After, once Goal has changed File.

edited(Before, File, Goal, After) :-
    with_folder(Folder, ( atom_concat(Folder, '/feeds.txt', File),
                          (   Before == none
                          ->  true
                          ;   write_bytes(File, Before)
                          ),
                          Goal,
                          read_file_to_string(File, After, [type(binary)]),
                          directory_files(Folder, [_, _, _])
                        )).

add(File, URL, Options) :-
    feed_subscribe(File, URL, added(_), [force(true)|Options]).

subscribed(Routes, Target, Line) :-
    with_site(Site, ( serve(Site, Routes),
                      site_url(Site, Target, URL),
                      edited(none, F, feed_subscribe(F, URL, _, []), Text),
                      site_url(Site, '', Base)
                    )),
    string_concat(Base, Line, Text).

folders_cost(Count, Inferences) :-
    with_output_to(string(Body),
                   forall(between(1, Count, N),
                          format("<outline text='F~d'><outline \c
                                  xmlUrl='http://a.test/~d'/></outline>",
                                 [N, N]))),
    format(string(OPML), "<opml><body>~s</body></opml>", [Body]),
    statistics(inferences, Before),
    edited(none, File, ( feed_import(File, string(OPML), _, []),
                         with_output_to(string(_), feed_export(File, []))
                       ), _),
    statistics(inferences, After),
    Inferences is After - Before.

:- begin_tests(edit).

test(add_keeps_every_byte,
     [ forall(member(Before-Added,
                     [ ""-"http://n.test/\n",
                       "# caf\xE9\\n  a.test  A\nodd"-"\nhttp://n.test/\n",
                       "\xEF\\xBB\\xBF\a.test\r\n# end\r\n"-"http://n.test/\r\n"
                     ])),
       After == Expected
     ]) :-
    string_concat(Before, Added, Expected),
    edited(Before, File, add(File, 'http://n.test', []), After).

test(utf_16_becomes_utf_8,
     After == "\xEF\\xBB\\xBF\#\xC3\\xA9\\nhttp://n.test/\n") :-
    edited("\xFF\\xFE\#\0\\xE9\\0\\n\0\", File, add(File, 'http://n.test', []),
           After).

test(add_finds_the_folder,
     After == "# top\nhttps://t.test/\n\n[A]\na.test\nhttps://b.test/  B\n\n\c
               [C]\nc.test\n\n[A][D]\nhttps://d.test/\n") :-
    edited("# top\n[A]\na.test\n\n[C]\nc.test\n", File,
           ( add(File, 'b.test', [folder(['A']), name('B')]),
             add(File, 'd.test', [folder(['A', 'D'])]),
             add(File, 't.test', [])
           ),
           After).

test(add_twice, Outcome-After == listed('http://a.test/')-"HTTP://a.test") :-
    edited("HTTP://a.test", File,
           feed_subscribe(File, 'http://a.test/', Outcome, [force(true)]),
           After).

test(force_adds_no_nonsense, error(existence_error(source_sink, _))) :-
    edited(none, File, add(File, 'no such thing', []), _).

test(a_name_cannot_add_a_line, After == "http://a.test/  a b.test\n") :-
    edited(none, File, add(File, 'http://a.test/', [name("a\nb.test")]), After).

test(remove, [ forall(member(Typed, [ 'http://me@a.test/f', 'me:pw@a.test/f',
                                      'HTTPS://me:other@a.test/f'
                                    ])),
               After == "# one\r\nb.test\r\n"
             ]) :-
    edited("# one\r\nhttp://me:pw@a.test/f A\r\nb.test\r\nhttp://me@a.test/f",
           File, feed_unsubscribe(File, Typed), After).

test(remove_prefers_the_same_scheme, After == "https://a.test/\n") :-
    edited("http://a.test/\nhttps://a.test/\n", File,
           feed_unsubscribe(File, 'http://a.test'), After).

test(remove_a_file_that_is_gone, After == "") :-
    edited("old.xml\n", File, feed_unsubscribe(File, 'old.xml'), After).

test(remove_what_is_not_there, After == "a.test") :-
    edited("a.test", File, \+ feed_unsubscribe(File, 'b.test'), After).

test(opml_is_not_edited, error(not_editable)) :-
    edited("<opml/>", File, add(File, 'a.test', []), _).

test(mode_and_link_are_kept, Mode-URLs == "640\n"-['https://a.test/']) :-
    with_folder(Folder,
                ( atom_concat(Folder, '/real', Real),
                  atom_concat(Folder, '/link', Link),
                  write_file(Real, ""),
                  chmod(Real, 0o640),
                  link_file(Real, Link, symbolic),
                  add(Link, 'a.test', []),
                  feed_list(Real, URLs),
                  run_program(path(stat), ['-c', '%a', Real],
                              run(0, Mode, _), [])
                )).

test(edits_at_once_are_all_kept, Count == 24) :-
    edited(none, File,
           concurrent_forall(between(1, 24, N),
                             ( atom_concat('a.test/', N, URL),
                               add(File, URL, [])
                             ),
                             [threads(6)]),
           After),
    lines(After, Lines),
    length(Lines, Count).

test(a_feed_is_added_with_its_title, Line == "/f  Desk\n") :-
    subscribed(['/f'-feed([a])], '/f', Line).

test(a_site_names_its_feed, Line == "/good  Desk\n") :-
    Page = "<link rel=alternate type=application/rss+xml href=/dead>\c
            <link rel=alternate type=application/rss+xml href=/good>",
    subscribed(['/p'-html(Page), '/good'-feed([a])], '/p', Line).

test(a_site_has_its_feed_in_a_usual_place, Line == "/atom.xml  Desk\n") :-
    subscribed(['/'-html("<p>Hello"), '/atom.xml'-feed([a])], '/', Line).

test(a_page_has_its_feed_in_a_usual_place,
     [ forall(member(Page-Feed, [ '/blog'-'/blog/feed', '/blog/'-'/feed',
                                  '/blog/a.html'-'/blog/index.xml'
                                ])),
       Line == Expected
     ]) :-
    string_concat(Feed, "  Desk\n", Expected),
    subscribed([Page-html("<p>Hello"), Feed-feed([a])], Page, Line).

test(a_header_names_the_feed, Line == "/f,1  Desk\n") :-
    Link = '</s.css>; rel=preload, </f,1>; title="a, b; c"; REL=alternate; \c
            type="application/atom+xml"',
    subscribed(['/p'-headers(['Link'-Link], html("<p>")), '/f,1'-feed([a])],
               '/p', Line).

test(comments_come_last,
     [ forall(member(Target-Title, [ '/comments/feed'-'',
                                     '/f2'-'Tea: Comments Feed'
                                   ])),
       Line == "/f  Desk\n"
     ]) :-
    format(string(Page), "<link rel=feed href=~w title='~w'>\c
                          <link rel=feed href=/f>", [Target, Title]),
    subscribed(['/p'-html(Page), Target-feed([b]), '/f'-feed([a])], '/p', Line).

test(import_from_newsboat,
     After == "http://c.test/\n\n[tech]\nhttp://a.test/f  My \"Name\"\n\c
               http://b.test/\n\n[long reads]\nhttp://b.test/\n") :-
    URLs = "# mine\r\nhttp://c.test/\r\n\c
            http://a.test/f tech \"~My \\\"Name\\\"\"\r\n\c
            \"query:Unread:unread = \\\"yes\\\"\"\r\n\c
            http://b.test/\ttech \"long reads\" ! # why\r\n",
    edited(none, File,
           feed_import(File, string(URLs), [_, _, _], [warnings([Warning])]),
           After),
    contains(Warning, "line 4").

test(a_file_named_urls_is_newsboats, Folders == [tech]) :-
    with_folder(Folder, ( atom_concat(Folder, '/urls', File),
                          write_file(File, "http://a.test/f tech\n"),
                          feed_subscriptions(File, [Subscription], [])
                        )),
    Folders = Subscription.folders.

test(many_folders_take_linear_time, true(Large < 4*Small)) :-
    maplist(folders_cost, [300, 900], [Small, Large]).

test(a_site_has_no_feed, error(not_a_feed(_, []))) :-
    subscribed(['/'-html("<p>Hello")], '/', _).

test(import_and_export, Back == Subscriptions) :-
    OPML = "<opml><body>\c
              <outline text='A &amp; \"B\" # &lt;é>' \c
                       xmlUrl='http://u:p@a.test/'/>\c
              <outline xmlUrl='http://n.test/?a=1&amp;b=2'/>\c
              <outline text='F/]'>\c
                <outline text='B' xmlUrl='http://b.test/'/>\c
                <outline text='G'><outline text='B' xmlUrl='http://b.test/'/>\c
                </outline>\c
              </outline></body></opml>",
    list_subscriptions(string(OPML), Subscriptions, [], []),
    edited(none, File,
           ( feed_import(File, string(OPML), [_, _, _], []),
             feed_import(File, string(OPML), [], []),
             with_output_to(string(Export), feed_export(File, []))
           ),
           _),
    list_subscriptions(string(Export), Back, [], []).

:- end_tests(edit).
