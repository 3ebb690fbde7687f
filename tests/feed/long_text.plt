:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl)).

/*  Long text that is not ASCII reaches the rules undecoded.
*/

long(Text) :-
    length(Words, 100),
    maplist(=("it’s"), Words),
    atomics_to_string(Words, Text).

item(Template, Item) :-
    long(Text),
    atomic_list_concat(Parts, 'TEXT', Template),
    atomic_list_concat(Parts, Text, Source),
    once(feed_item(string(Source), Item, [])).

:- begin_tests(long_text).

test(in_every_place,
     [ forall(member(Key-Template,
         [ summary-'<rss><item><description>TEXT</description></item></rss>',
           content-'<rss><item><content:encoded><![CDATA[<script>x</script>\c
                    TEXT]]></content:encoded></item></rss>',
           summary-'<rss><item><media:description>TEXT</media:description>\c
                    </item></rss>',
           summary-'<feed><entry><summary>TEXT</summary></entry></feed>',
           content-'<feed><entry><content type="html">TEXT</content></entry>\c
                    </feed>'
         ])),
       Got == Text
     ]) :-
    long(Text),
    item(Template, Item),
    get_dict(Key, Item, Got).

test(extensions_are_decoded,
     Extensions == [ element(u:summary, [], [Text]),
                     element(u:a, [], [element(item, [], [Inner])])
                   ]) :-
    long(Text),
    Inner = element(summary, [], [Text]),
    item('<rss xmlns:x="u"><item><x:summary>TEXT</x:summary>\c
          <x:a><item><summary>TEXT</summary></item></x:a></item></rss>', Item),
    get_dict(extensions, Item, Extensions).

:- end_tests(long_text).
