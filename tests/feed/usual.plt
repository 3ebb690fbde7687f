:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl/feed)).

% C takes the usual case of a value, but only from an element that holds one
% text. An instruction after it leaves the same text to its reader.
value(Name, Text, Key, Value) :-
    format(string(XML),
           "<rss><channel><item><~w>~w</~w></item></channel></rss>",
           [Name, Text, Name]),
    feed_read(string(XML), Feed, []),
    get_dict(items, Feed, [Item]),
    get_dict(Key, Item, Value).

case(guid,    id,        "a b",                          'a b').
case(guid,    id,        " a \n é ",                     'a é').
case(guid,    id,        " ",                            '').
case(title,   title,     "Tea &amp; cake",               "Tea & cake").
case(title,   title,     "Tea  &amp;amp; cake",          "Tea & cake").
case(title,   title,     "\n",                           "").
case(link,    link,      " HTTP://A.test/é ",  'http://a.test/%C3%A9').
case(link,    link,      "http://a.test/?a&amp;amp;b",   'http://a.test/?a&b').
case(link,    link,      "mailto:a@b.test",              '').
case(pubDate, published, "Tue,  5 Mar 2024 21:15 GMT",   1709673300).
case(pubDate, published, "5 Mar 2024 16:15:00 EST",      1709673300).
case(pubDate, published, "2024-03-05T22:15:00+01:00",    1709673300).
case(pubDate, published, "2024-02-29",                   1709164800).
case(pubDate, published, "2023-02-29",                   null).

:- begin_tests(usual_cases).

test(both_ways, [forall(case(Name, Key, Text, Value)), Both == Value-Value]) :-
    value(Name, Text, Key, Fast),
    string_concat(Text, "<?p?>", Divided),
    (   Name == title                   % whose reader takes nodes for markup
    ->  Slow = Fast
    ;   value(Name, Divided, Key, Slow)
    ),
    Both = Fast-Slow.

:- end_tests(usual_cases).
