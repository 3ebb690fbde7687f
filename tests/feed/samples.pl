:- module(feed_samples,
          [ sample/2,                   % +Name, -File
            rss/2,                      % +Parts, -XML
            atom_feed/2,                % +Parts, -XML
            read_text/2,                % +Text, -Feed
            read_text/3,                % +Text, -Feed, +Options
            rss_item/2,                 % +Parts, -Item
            atom_entry/2,               % +Parts, -Item
            column/3,                   % +Key, +Feed, -Values
            refusal/2                   % :Goal, -Text
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(trawl/feed)).
:- use_module(library(trawl/messages)).
:- use_module(support(paths)).

/*  Small feeds for the tests. Parts is text, or a nested list of texts.
*/

:- meta_predicate refusal(0, -).

sample(Name, File) :-
    atom_concat('examples/feeds/', Name, Relative),
    project_file(Relative, File).

joined(Parts, Text) :-
    flatten(Parts, Texts),
    atomics_to_string(Texts, Text).

rss(Parts, XML) :-
    prefixes(Prefixes),
    joined(["<rss version='2.0'", Prefixes, "><channel>", Parts,
            "</channel></rss>"], XML).

atom_feed(Parts, XML) :-
    prefixes(Prefixes),
    joined(["<feed xmlns='http://www.w3.org/2005/Atom'", Prefixes, ">", Parts,
            "</feed>"], XML).

prefixes([ " xmlns:atom='http://www.w3.org/2005/Atom'",
           " xmlns:content='http://purl.org/rss/1.0/modules/content/'",
           " xmlns:dc='http://purl.org/dc/elements/1.1/'",
           " xmlns:itunes='http://www.itunes.com/dtds/podcast-1.0.dtd'",
           " xmlns:media='http://search.yahoo.com/mrss/'",
           " xmlns:x='urn:x'"
         ]).

read_text(Text, Feed) :-
    read_text(Text, Feed, []).

read_text(Parts, Feed, Options) :-
    joined([Parts], Text),
    feed_read(string(Text), Feed,
              [base_url('http://a.test/feeds/main')|Options]).

rss_item(Parts, Item) :-
    rss(["<item>", Parts, "</item>"], XML),
    read_text(XML, Feed),
    get_dict(items, Feed, [Item]).

atom_entry(Parts, Item) :-
    atom_feed(["<entry>", Parts, "</entry>"], XML),
    read_text(XML, Feed),
    get_dict(items, Feed, [Item]).

column(Key, Feed, Values) :-
    get_dict(items, Feed, Items),
    maplist(get_dict(Key), Items, Values).

refusal(Goal, Text) :-
    catch(Goal, error(Formal, Context), true),
    nonvar(Formal),
    message_text(error(Formal, Context), Text).
