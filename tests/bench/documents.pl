:- module(bench_documents,
          [ write_feed/1,               % +Items
            write_large_feed/1,         % +Bytes
            write_page/2,               % +Bytes, +Pages
            write_site_page/2           % +Number, +Pages
          ]).
:- encoding(utf8).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(random)).

/*  Seeded feeds and pages, written to the current output. As in real ones,
    HTML comes both escaped and in CDATA, and some text is not ASCII. Every
    text holds a serial number, so that no two make the same atom.
*/

write_feed(Items) :-
    channel(forall(between(1, Items, _), item(1))).

write_large_feed(Bytes) :-
    channel(until_size(Bytes, item(5))).

until_size(Bytes, Goal) :-
    current_output(Out),
    repeat,
    call(Goal),
    byte_count(Out, Count),
    Count >= Bytes,
    !.

channel(Items) :-
    format('<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/"
     xmlns:content="http://purl.org/rss/1.0/modules/content/">
<channel>
  <title>~@</title>
  <link>http://site.test/</link>
  <description>~@</description>
~@</channel>
</rss>~n', [sentence, sentence, Items]).

item(Paragraphs) :-
    serial(Serial),
    Time is 1_700_000_000 + Serial * 61,
    stamp_date_time(Time, Date, 'UTC'),
    format_time(atom(Published), '%a, %d %b %Y %T +0000', Date, posix),
    format('  <item>
    <title>~@</title>
    <link>http://site.test/posts/~d?from=feed&amp;v=2</link>
    <guid isPermaLink="false">site.test:~d</guid>
    <pubDate>~w</pubDate>
    <dc:creator>The news desk</dc:creator>
    <category>fishing</category>
    <description>&lt;p&gt;~@ ~@&lt;/p&gt;</description>
    <content:encoded><![CDATA[~@]]></content:encoded>
  </item>~n',
           [ sentence, Serial, Serial, Published, sentence, sentence,
             forall(between(1, Paragraphs, _), paragraph(1000))
           ]).

write_page(Bytes, Pages) :-
    page(until_size(Bytes, section(Pages))).

%   About 20 KB and 50 links. One leads to the next page, so all are reached.

write_site_page(Number, Pages) :-
    Next is (Number + 1) mod Pages,
    page(( format('<a href="~d.html">Next</a>~n', [Next]),
           forall(between(1, 7, _), section(Pages))
         )).

page(Body) :-
    format('<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>~@</title></head>
<body>~n~@</body></html>~n', [sentence, Body]).

section(Pages) :-
    format('<div class="section wide"><h2>~@</h2>~n~@</div>~n',
           [sentence, forall(between(1, 7, _), paragraph(Pages))]).

paragraph(Pages) :-
    Last is Pages - 1,
    random_between(0, Last, Page),
    format('<p>~@ ~@ <a href="/site/~d.html">~@</a> <em>~@</em> ~@</p>~n',
           [sentence, sentence, Page, sentence, sentence, sentence]).

sentence :-
    serial(Serial),
    random_between(1, 2000, Choice),
    sentence(Choice, Text),
    format('~w ~d.', [Text, Serial]).

serial(Serial) :-
    flag(bench_serial, Serial, Serial + 1).

:- table sentence/2.

sentence(Choice, Text) :-
    random_between(7, 15, Length),
    length(Words, Length),
    maplist(word, Words),
    (   Choice mod 16 =:= 0
    ->  First = 'It’s'
    ;   First = 'Then'
    ),
    atomic_list_concat([First|Words], ' ', Text).

word(Word) :-
    random_member(Word,
                  [ the, of, and, a, to, in, net, tide, harbour, boat, catch,
                    morning, weather, north, cod, market, crew, engine, deep,
                    water, was, with, from, season, quota, light, winch, ice
                  ]).
