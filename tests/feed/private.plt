/*  The URL of a feed can hold a key, which no link may repeat.
*/
:- use_module(library(plunit)).
:- use_module(library(random)).
:- use_module(library(trawl/display)).
:- use_module(library(trawl/feed)).
:- use_module(samples).

private_feed(XML, Feed, Options) :-
    feed_read(string(XML), Feed,
              [ base_url('http://s.test/SECRET1/SECRET2.xml?key=SECRET3')
              | Options
              ]).

private_key(Channel, Item, Key, Value) :-
    rss([Channel, "<item>", Item, "</item>"], XML),
    private_feed(XML, Feed, [fields([Key])]),
    column(Key, Feed, [Value]).

%   A random feed, in which every URL is one of these.

reference -->
    one_of([ "", "#", "#x", "?", "?p=1", "?p=1#x", " #x", "&#10;?p", "&#9;",
             "http:", "http:#x", "HTTP:?p", "ht&#9;tp:#x", "/p", "/",
             "http://a.test/p/"
           ]).

one_of(Texts) --> { random_member(Text, Texts) }, [Text].

perhaps(Part) --> ( { maybe(0.6) } -> Part ; [] ).

base -->
    (   { maybe(0.25) }
    ->  [" xml:base='"], ( { maybe } -> reference ; one_of([".", "d/"]) ), ["'"]
    ;   []
    ).

element(Name, Content) --> [<, Name], base, [>], Content, ["</", Name, >].

holding(Name) --> perhaps(element(Name, reference)).

pointing(Start) --> perhaps(( [<, Start, "='"], reference, ["'"], base, [/>] )).

markup -->
    pointing("a href"), pointing("img src"), pointing("img srcset"),
    pointing("img data-src"), pointing("q cite"), pointing("video poster"),
    pointing("embed src").

escaped --> ["<![CDATA["], markup, ["]]>"].

feed(rss) -->
    element(rss, element(channel, ( holding(link), item, item ))).
feed(atom) -->
    element(feed, ( pointing("link href"), holding(logo), entry, entry )).

item -->
    element(item,
            ( holding(link), holding(guid), holding(comments),
              pointing("enclosure url"), pointing("media:thumbnail url"),
              element(description, escaped)
            )).

entry -->
    element(entry,
            ( pointing("link href"), pointing("link rel='enclosure' href"),
              pointing("link rel='replies' type='text/html' href"),
              element(author, holding(uri)),
              element(content, element(div, markup))
            )).

shown(Feed, Format, Output) :-
    with_output_to(string(Output), feed_display(Feed, [format(Format)])).

:- begin_tests(private_feed).

test(content_is_relative_to_its_item,
     Summary == "<a href=\"http://a.test/p/#fn1\">1</a>\c
                 <img src=\"http://a.test/p/c.png\">") :-
    private_key("", "<description>&lt;a href='#fn1'>1&lt;/a>&lt;img src=c.png>\c
                     </description><link>http://a.test/p/</link>",
                summary, Summary).

test(a_link_blog_keeps_its_own_pictures,
     [ forall(member(Home-Link-Root,
                     [ 'http://blog.test/x/'-'http://a.test/p/'-'blog.test',
                       'http://www.a.test/'-'http://b.a.test/p/'-'b.a.test',
                       ''-'http://a.test/p/'-'a.test'
                     ])),
       Summary == Expected
     ]) :-
    format(string(Channel), "<link>~w</link>", [Home]),
    format(string(Item), "<link>~w</link><description>&lt;img src=' /i.png'>\c
                          &lt;img src=c.png></description>", [Link]),
    private_key(Channel, Item, summary, Summary),
    format(string(Expected),
           "<img src=\"http://~w/i.png\"><img src=\"~wc.png\">", [Root, Link]).

test(xml_base_comes_first, Summary == "<a href=\"http://b.test/d#n\">1</a>") :-
    private_key("", "<link>http://a.test/p/</link><description \c
                     xml:base='http://b.test/d'>&lt;a href='#n'>1\c
                     </description>",
                summary, Summary).

test(fragment_as_link,
     [ forall(member(Channel-Expected,
                     [""-'', "<link>http://a.test/log</link>"-
                             'http://a.test/log#x'])),
       Link == Expected
     ]) :-
    private_key(Channel, "<link>#x</link>", link, Link).

test(no_output_has_its_path_or_query, Leaking == []) :-
    set_random(seed(1)),
    findall(XML,
            ( between(1, 200, _),
              member(Syntax, [rss, atom]),
              phrase(feed(Syntax), Parts),
              atomics_to_string(Parts, XML),
              private_feed(XML, Feed, []),
              member(Format, [html, atom]),
              shown(Feed, Format, Output),
              sub_string(Output, _, _, _, "SECRET")
            ),
            Leaking).

:- end_tests(private_feed).
