:- use_module(library(plunit)).
:- use_module(library(trawl/feed)).
:- use_module(library(trawl/feed/keys)).
:- use_module(library(trawl/feed/table)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).
:- use_module(samples).

any_sample(File) :-
    member(Name, [ 'news.rss', 'podcast.rss', 'blog.atom', 'journal.rdf',
                   'kitchen.json'
                 ]),
    sample(Name, File).

news(Feed, Options) :-
    sample('news.rss', File),
    feed_read(File, Feed, Options).

discovered(HTML, URLs) :-
    feed_discover(string(HTML), URLs, [base_url('http://a.test/blog/')]).

:- begin_tests(fields).

test(same_as_in_the_whole_item,
     [ forall(( any_sample(File), key(item, Key, _, _) )),
       Feed == Expected
     ]) :-
    feed_read(File, Whole, []),
    column(Key, Whole, Values),
    findall(Item,
            ( member(Value, Values), dict_pairs(Item, item, [Key-Value]) ),
            Items),
    put_dict(items, Whole, Items, Expected),
    feed_read(File, Feed, [fields([Key])]).

test(fallbacks_are_kept, Items == [item{title: "One"}]) :-
    rss("<item><link>/1</link><media:group><media:title>One</media:title>\c
         </media:group></item>", XML),
    read_text(XML, Feed, [fields([title, title])]),
    get_dict(items, Feed, Items).

test(none, Items == [item{}, item{}, item{}]) :-
    news(Feed, [fields([])]),
    get_dict(items, Feed, Items).

test(unknown, error(domain_error(item_key, body))) :-
    news(_, [fields([body])]).

test(unknown_before_any_fetch, error(domain_error(item_key, body))) :-
    feed_read_all([nowhere], _, [fields([body])]).

:- end_tests(fields).

:- begin_tests(items).

test(in_document_order, all(Id == [chowder, 'soda-bread'])) :-
    sample('kitchen.json', File),
    feed_item(File, Item, []),
    get_dict(id, Item, Id).

test(channel, Channel == channel("Notes on Logic",
                                 [ "Grammars that run backwards",
                                   "A table is a program"
                                 ])) :-
    sample('blog.atom', File),
    feed_read(File, Feed, []),
    feed_channel(Feed, Channel).

test(text, Text == "T\nShort\nLong & full") :-
    item_text(item{title: "T", summary: "Short",
                   content: "<p>Long &amp; <b>full</b></p>"}, Text).

test(text_is_not_repeated, Text == "Long and full") :-
    item_text(item{summary: "Long", content: "<p>Long and full</p>"}, Text).

test(published_first, Time == 1) :-
    item_time(item{published: 1, updated: 2}, Time).

test(else_updated, Time == 2) :-
    item_time(item{published: null, updated: 2}, Time).

test(no_time, fail) :-
    item_time(item{published: null, updated: null}, _).

test(time_is_steadfast, fail) :-
    item_time(item{published: 1, updated: 2}, 2).

:- end_tests(items).

harbour:hide(_, Item) :-
    get_dict(tags, Item, Tags),
    memberchk(advert, Tags).
harbour:tag(_, Item, advert) :-
    get_dict(link, Item, Link),
    sub_atom(Link, _, _, _, oilskins).
harbour:tag(Feed, _, Language) :-
    member(_, [once, twice]),
    get_dict(language, Feed, Language).

fussy:hide(Feed, _) :-
    get_dict(format, Feed, atom),
    throw(no_atom_please).

:- begin_tests(rules).

test(hide_and_tag, Items == [ item{id: 'harbour-news-103', tags: ['en-gb']},
                              item{id: 'harbour-news-101', tags: ['en-gb']}
                            ]) :-
    news(Feed, [rules(harbour), fields([id, tags])]),
    get_dict(items, Feed, Items).

test(a_throw_fails_one_feed, Rule-Count == hide/2-3) :-
    maplist(sample, ['blog.atom', 'news.rss'], Files),
    feed_read_all(Files, [_-failed(error(rule_error(Rule, _), _)), _-ok(Feed)],
                  [rules(fussy)]),
    column(id, Feed, Ids),
    length(Ids, Count).

test(no_such_module, error(existence_error(rules_module, 'rules.pl'))) :-
    feed_read_all([nowhere], _, [rules('rules.pl')]).

:- end_tests(rules).

:- begin_tests(discovery).

test(announced, URLs == [ 'http://a.test/x/rss', 'http://a.test/atom',
                          'http://a.test/x/feed.json', 'http://b.test/f'
                        ]) :-
    discovered("<base href=/x/>
                <link rel=stylesheet href=feed.css>
                <link rel=alternate type=application/rss+xml href=rss>
                <LINK REL='Home Alternate' TYPE=Application/Atom+XML HREF=/atom>
                <link rel=alternate type=application/rss+xml href=rss>
                <link rel=alternate type=application/json href=/api/1>
                <link rel=alternate type=application/json href=feed.json>
                <link rel=alternate hreflang=de href=/de/>
                <link rel=alternate type=application/rss+xml href=file:///etc>
                <link rel=feed href=feed://b.test/f>
                <a href=/other.rss>More</a>", URLs).

test(suggested, URLs == ['http://a.test/blog/feed/', 'http://a.test/a.atom']) :-
    discovered("<a href=feedback>Write</a><a href=feed/>RSS</a>
                <a href=/a.atom>Atom</a>", URLs).

test(none, URLs == []) :-
    discovered("<p>Nothing here", URLs).

test(a_feed_names_itself, URLs == ['http://a.test/blog/']) :-
    discovered("<rss><channel/></rss>", URLs).

test(a_quote_in_a_link_header, URLs == ['http://a.test/f']) :-
    Link = '<http://a.test/f>; title="a \\"b\\"; c"; rel=alternate; \c
            type="application/rss+xml"',
    with_server(['/'-headers(['Link'-Link], html("<p>"))], Base,
                feed_discover(Base, URLs, [])).

:- end_tests(discovery).

:- begin_tests(tables).

test(every_reader_exists, Missing == []) :-
    findall(Reader,
            ( row(_, _, _, _, _, Module:Reader),
              functor(Reader, Name, Given),
              Arity is Given + 3,
              \+ current_predicate(Module:Name/Arity)
            ),
            Missing).

test(the_manual_names_every_element, Missing == []) :-
    project_file('docs/feeds.md', File),
    read_file_to_string(File, Manual, [encoding(utf8)]),
    string_lower(Manual, Lower),
    split_string(Lower, "`:/@", "", Words),
    findall(Local,
            ( row(_, _, Path, _, _, _),
              member(Step, Path),
              ( Step = @(Local) -> true ; Local = Step ),
              atom_string(Local, Word),
              \+ memberchk(Word, Words)
            ),
            Missing).

:- end_tests(tables).

:- begin_tests(aggregator).

test(example, Status-Output == 0-"*** The Galley ***\n\c
                                  \tChowder for a cold watch\n\c
                                  \tSoda bread in a frying pan\n\n") :-
    sample('kitchen.json', Sample),
    read_file_to_string(Sample, JSON, [encoding(utf8)]),
    project_file('examples/aggregator.pl', Program),
    with_server(['/feed'-text(JSON)], Base,
                with_folder(Folder,
                            ( format(string(List), "~w/gone\n~w/feed\n",
                                     [Base, Base]),
                              directory_file_path(Folder, 'feeds.txt', File),
                              write_file(File, List),
                              swipl([Program], run(Status, Output, Errors),
                                    [cwd(Folder)])
                            ))),
    contains(Errors, "/gone").

:- end_tests(aggregator).
