:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(csv)).
:- use_module(library(http/json)).
:- use_module(library(xpath)).
:- use_module(library(trawl/display)).
:- use_module(library(trawl/display/formats)).
:- use_module(library(trawl/display/items)).
:- use_module(library(trawl/display/wrap)).
:- use_module(library(trawl/feed)).
:- use_module(library(trawl/feed/keys), [whole_item/2]).
:- use_module(library(trawl/html)).
:- use_module(support(paths)).
:- use_module(support(programs)).

feed(Title, Partial, feed{title: Title, url: 'http://a.test/f?key=secret',
                          link: 'http://a.test/', language: en, authors: [],
                          updated: null, items: Items}) :-
    maplist(whole_item, Partial, Items).

news(Feed) :-
    feed("News",
         [ _{id: '1', title: "Old & <new>", link: 'http://a.test/1',
             published: 1709640000, summary: "<p>One <b>two</b> three</p>",
             tags: [boats]},
           _{id: '1', summary: "No title, <i>only</i> text"}
         ], Feed).

radio(Feed) :-
    feed("Radio 東京",
         [ _{id: 'tag:a.test,2024:2', title: "=Episode", updated: 1718452800,
             content: "<img src=\"http://a.test/i.png\">",
             authors: [author{name: 'The desk', email: '', url: ''}],
             enclosures: [enclosure{url: 'http://a.test/2.mp3', length: 2000000,
                                    type: 'audio/mpeg', duration: 600}]}
         ], Feed).

% No reader gives this, but a program might make it.
hostile(Feed) :-
    Text = "\e]0;x\a\u009B\uFFFF</title><script>\"",
    atom_string(Atom, Text),
    feed(Text,
         [ _{id: Atom, title: Text, link: 'javascript:x\e\\', tags: [Atom],
             summary: Text, content: "<img src=x onerror=x><script>",
             authors: [author{name: Atom, email: Atom, url: Atom}],
             enclosures: [enclosure{url: 'javascript:x', type: 'audio/x',
                                    length: null, duration: null}]}
         ], Feed).

one_item(Item, Feed) :-
    feed("One", [Item], Feed).

discussed(Feed) :-
    one_item(_{title: "T", image: 'http://a.test/i?a&b',
               comments: 'http://a.test/c'}, Feed).

shown(Makers, Options, Output) :-
    maplist(call, Makers, Feeds),
    with_output_to(string(Output), feed_display(Feeds, Options)).

page(Makers, DOM) :-
    shown(Makers, [format(html)], Output),
    html_read(string(Output), DOM, []).

format_options([long(true)]).
format_options([format(Format)]) :-
    member(Format, [text, json, prolog, csv, atom, html]).

feedparser(Atom, Expression, Value) :-
    format(atom(Script),
           "import feedparser, json, sys~n\c
            d = feedparser.parse(sys.stdin.buffer.read())~n\c
            print(json.dumps(~s))", [Expression]),
    run_program('/usr/bin/python3', ['-c', Script], run(0, Output, _),
                [input(Atom)]),
    atom_json_dict(Output, Value, []).

%   What a program that shows one feed writes to a real terminal.

on_terminal(Environment, Output) :-
    project_file('prolog/trawl/display.pl', File),
    Goal = "feed_display(_{title:a, items:[_{title:b, link:'http://c/'}]}, [])",
    run_program('/usr/bin/python3',
                [ '-c', 'import pty, sys; pty.spawn(sys.argv[1:])',
                  swipl, '-f', none, '-g', Goal, '-t', halt, File
                ],
                run(0, Output, _), [environment(Environment)]).

:- begin_tests(feed_display).

test(results, Output-Errors == "*** a ***\n\tb\n\n"-["Warning: x: gone"]) :-
    swipl([ '-g', "use_module(library(trawl))",
            '-g', "feed_display([x-failed(trawl(about(x, gone))), \c
                                 y-ok(_{title:a, items:[_{title:b}]})], [])",
            '-t', halt
          ], run(0, Output, Text), []),
    lines(Text, Errors).
test(unknown_format, error(domain_error(display_format, pdf))) :-
    feed_display([], [format(pdf)]).
test(not_a_feed, error(type_error(feed, 'feeds.txt'))) :-
    feed_display(['feeds.txt'], []).
test(items_may_lack_keys, forall(format_options(Options))) :-
    Feed = feed{title: "", url: '', items: [item{}, item{title: "Only"}]},
    shown([=(Feed)], Options, Output),
    contains(Output, "Only").
test(no_control_characters, forall(format_options(Options))) :-
    shown([hostile], Options, Output),
    split_string(Output, "\e\a\u009B", "", [_]).
test(the_keys_suffice, forall(format_options(Options))) :-
    radio(Feed),
    with_output_to(string(_), display_style(Options, Style)),
    (   display_fields(Style, [fields(Keys)|_])
    ->  [Item] = Feed.items,
        findall(Key-Value, ( member(Key, Keys), get_dict(Key, Item, Value) ),
                Pairs),
        dict_pairs(Less, item, Pairs),
        shown([=(Feed)], Options, Output),
        shown([=(Feed.put(items, [Less]))], Options, Output)
    ;   memberchk(Style, [json, prolog])
    ).
test(only_an_untitled_item_needs_its_text) :-
    display_style([hyperlinks(false)], Style),
    display_fields(Style, [fields([title]), untitled_fields(Keys)]),
    subset([summary, content], Keys).
test(json, Dates == ["2024-03-05T12:00:00Z", null]) :-
    shown([news, radio], [format(json)], Output),
    lines(Output, [First, _]),
    atom_json_dict(First, Feed, []),
    maplist(get_dict(published), Feed.items, Dates).
test(prolog, Read == Feed) :-
    radio(Feed),
    shown([radio], [format(prolog)], Output),
    term_string(Read, Output).
test(csv, Row == row('Radio 東京', '\'=Episode', '', '', '2024-06-15T12:00:00Z',
                     'The desk', '', '', 'http://a.test/2.mp3',
                     'tag:a.test,2024:2', '')) :-
    shown([news, radio], [format(csv)], Output),
    string_codes(Output, Codes),
    phrase(csv([Header, _, _, Row]), Codes),
    arg(2, Header, title).

:- end_tests(feed_display).

:- begin_tests(text).

test(plain, Output == "*** News ***\n\tOld & <new>\n\tNo title, only text\n\n\c
                       *** Radio 東京 ***\n\t=Episode\n\n") :-
    shown([news, radio], [], Output).
test(long, Lines == ["\t  http://a.test/1", "\t  tags: boats", "\t  One two",
                     "\t  three", ""]) :-
    shown([news], [long(true), width(20)], Output),
    lines(Output, [_, "\tOld & <new>", Date|Rest]),
    contains(Date, "2024-03-0"),
    length(Lines, 5),
    prefix(Lines, Rest).
test(image_and_comments,
     Lines == [ "\t  image: http://a.test/i?a&b",
                "\t  comments: http://a.test/c", ""
              ]) :-
    shown([discussed], [long(true)], Output),
    lines(Output, [_, _|Lines]).
test(wrapped_by_columns,
     Lines == [Accented, "\t  東京東京東\u3099", "\t  京", ""]) :-
    Accented = "\t  e\u0301te\u0301 de\u0301ja\u0300 a\u0300",
    Summary = "e\u0301te\u0301 de\u0301ja\u0300 a\u0300 東京東京東\u3099京",
    shown([one_item(_{title: "T", summary: Summary})], [long(true), width(20)],
          Output),
    lines(Output, [_, _|Lines]).
test(terminal) :-
    on_terminal(['TERM'=xterm, 'NO_COLOR'=''], Output),
    contains(Output, "\e[1;36m*** a ***\e[0m"),
    contains(Output, "\t\e]8;;http://c/\e\\b\e]8;;\e\\").
test(no_color) :-
    on_terminal(['TERM'=xterm, 'NO_COLOR'=1], Output),
    \+ contains(Output, "\e[1"),
    contains(Output, "\e]8;;http://c/").
test(dumb_terminal, Output == "*** a ***\r\n\tb\r\n\r\n") :-
    on_terminal(['TERM'=dumb], Output).
test(wrapped, Lines == ["a bb", "toolongaword", "東京都", "庁 x"]) :-
    wrapped("a bb toolongaword 東京都庁 x", 6, Lines).
test(shortened, Shorts == ["one two", "one two…", "abcdefghi…"]) :-
    maplist([Line, Short]>>shortened(Line, 10, Short),
            ["one two", "one two three", "abcdefghijkl"], Shorts).

:- end_tests(text).

:- begin_tests(atom).

test(feedparser_reads_it,
     Read == [ false, "atom10", "Mine", 4,
               [ ["=Episode", "The desk", "2024-06-15T12:00:00Z"],
                 ["Old & <new>", "News", "2024-03-05T12:00:00Z"],
                 ["", "News", "2024-06-15T12:00:00Z"]
               ],
               "tag:a.test,2024:2", "http://a.test/2.mp3"
             ]) :-
    shown([news, radio, hostile], [format(atom), title("Mine")], Atom),
    feedparser(Atom,
               "[bool(d.bozo), d.version, d.feed.title, \c
                 len({e.id for e in d.entries}), \c
                 [[e.title, e.author, e.updated] for e in d.entries[:3]], \c
                 d.entries[0].id, d.entries[0].enclosures[0].href]",
               Read).
test(empty, Read == [false, 0]) :-
    shown([], [format(atom)], Atom),
    feedparser(Atom, "[bool(d.bozo), len(d.entries)]", Read).
test(keeps_the_feeds_url_private, forall(member(Format, [atom, html]))) :-
    feed("", [_{title: "a"}], Feed),
    shown([=(Feed)], [format(Format)], Output),
    \+ contains(Output, "secret").

test(id_outlasts_an_edit,
     [ forall(member(Title, ["Tea", "Tea, revised"])),
       Id == 'urn:trawl:4b833eb212545fb8d8b46441f01f2dd0e71524ef'
     ]) :-
    shown([one_item(_{id: '42', title: Title})], [format(atom)], Atom),
    load_xml(string(Atom), DOM, []),
    xpath_chk(DOM, //entry/id(text), Id).
test(image_and_comments_read_back,
     Image-Comments == 'http://a.test/i?a&b'-'http://a.test/c') :-
    shown([discussed], [format(atom)], Atom),
    feed_item(string(Atom), Item, []),
    item{image: Image, comments: Comments} :< Item.

:- end_tests(atom).

:- begin_tests(page).

test(newest_first_by_day,
     Days == [['=Episode'], ['Old & <new>'], ['No title, only text']]) :-
    page([news, radio], DOM),
    findall(Titles,
            ( xpath(DOM, //section, Day),
              findall(Title, xpath(Day, //h3(normalize_space), Title), Titles)
            ),
            Days).
test(lists_the_feeds, Names == ['All items', 'News', 'Radio 東京']) :-
    page([news, radio], DOM),
    findall(Name, xpath(DOM, //nav//bdi(text), Name), Names).
test(player, URL == 'http://a.test/2.mp3') :-
    page([radio], DOM),
    xpath_chk(DOM, //audio(@preload=none, @src), URL).
test(images_wait_to_be_seen, Loading == lazy) :-
    page([radio], DOM),
    xpath_chk(DOM, //details//img(@loading), Loading).
test(so_do_recordings, Attributes == [ controls='', preload=none,
                                       'data-poster'='http://a.test/p'
                                     ]) :-
    feed("a", [_{content: "<video poster=http://a.test/p></video>"}], Feed),
    page([=(Feed)], DOM),
    xpath_chk(DOM, //video, element(_, Attributes, _)).
test(no_script) :-
    page([hostile], DOM),
    \+ xpath(DOM, //script, _),
    \+ xpath(DOM, //(*(@onerror)), _),
    \+ ( member(Path, [//(*(@href)), //(*(@src))]),
         xpath(DOM, Path, URL),
         contains(URL, javascript)
       ),
    xpath_chk(DOM, //meta(@'http-equiv'='Content-Security-Policy', @content),
              Policy),
    contains(Policy, "script-src 'none'").
test(image_and_comments,
     Image-Link == 'http://a.test/i?a&b'-'http://a.test/c') :-
    page([discussed], DOM),
    xpath_chk(DOM, //details//img(@src), Image),
    xpath_chk(DOM, //a(text='Comments', @href), Link).

:- end_tests(page).
