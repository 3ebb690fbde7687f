:- module(trawl_feed_read,
          [ source_feed/3,              % +Source, -Feed, +Options
            input_feed/4                % +Source, +Input, -Feed, +Options
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/3, list_to_set/2, member/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module('../http/status', [status_error/3]).
:- use_module('../messages', [deliver_warnings/3, naming_source/2]).
:- use_module('../source', [source_content/3, source_document/4]).
:- use_module('../source/place', [source_name/2, source_place/2]).
:- use_module('../url', [url_resolve/3]).
:- use_module('../xml', [xml_read/3]).
:- use_module('../xml/encoding', [xml_encoding/2]).
:- use_module(json, [json_feed/3, json_outline/3]).
:- use_module(keys, [asked_keys/2, blank/2, blank/3, with_keys/3]).
:- use_module(messages, []).
:- use_module(outline, [xml_outline/3]).
:- use_module(record, [record//3]).
:- use_module(sniff, [document_syntax/2, not_a_feed/3]).
:- use_module(table, [item_elements/2]).
:- use_module(values, [web_url/1]).

/** <module> From a source to a feed{}

Decode, tell the syntax, parse, find the outline, and fill in the records.
Users' rules come afterwards: see rules.pl.
*/

%!  source_feed(+Source:source, -Feed:dict, +Options:list) is det.
%
%   As feed_read/3, but for the option rules(Module).

source_feed(Source, Feed, Options) :-
    input_feed(Source, Source, Feed, Options).

%!  input_feed(+Source:source, +Input:source, -Feed:dict,
%!             +Options:list) is det.
%
%   As source_feed/3, where Input is what has been fetched from Source. A
%   `response` that reports no success is an error.

input_feed(Source, Input, Feed, Options) :-
    must_be(list, Options),
    ( asked_keys(Options, Keys) -> true ; Keys = all ),
    source_name(Source, Name),
    must_have_succeeded(Input, Name),
    naming_source(Name,
                  ( source_content(Input, Content0, Options),
                    put_dict(name, Content0, Name, Content),
                    content_feed(Content, Keys, Feed0, Options)
                  )),
    own_url(Source, Content, URL, Options),
    put_dict(url, Feed0, URL, Feed).

must_have_succeeded(Input, Name) :-
    (   is_dict(Input, response),
        get_dict(status, Input, Status),
        status_error(Name, Status, Error)
    ->  throw(Error)
    ;   true
    ).

% A feed goes by the URL that was asked for, wherever that led.
own_url(Source, Content, URL, Options) :-
    (   \+ option(base_url(_), Options),
        source_place(Source, url(_)),
        url_resolve(Content.name, '', Asked)
    ->  URL = Asked
    ;   URL = Content.url
    ).

content_feed(Content, Keys, Feed, Options) :-
    source_document(Content, xml_encoding, Document, Options),
    document_syntax(Document, Syntax),
    (   parsed(Syntax, Document, Keys, DOM, Repairs, Options),
        based_outline(Syntax, DOM, Document.url, Outline)
    ->  phrase(feed(Outline, Keys, Feed0), Doubts),
        worded(Doubts, Worded),
        append(Repairs, Worded, Warnings),
        put_dict(warnings, Feed0, Warnings, Feed)
    ;   not_a_feed(Content, Document, Options)
    ).

worded(Warnings, Texts) :-
    list_to_set(Warnings, Distinct),
    deliver_warnings('', Distinct, [warnings(Texts)]).

parsed(json, Document, _, DOM, Warnings, Options) :-
    json_feed(Document.utf8, DOM, Options),
    worded(Document.warnings, Warnings).
parsed(xml, Document, Keys, DOM, Warnings, Options) :-
    option(recover(Recover), Options, true),
    skipping(Keys, Options, Rest),
    catch(xml_read(Document, DOM,
                   [ dialect(xmlns), cdata(string), attribute_value(atom),
                     space(preserve), recover(Recover), whole([item, entry]),
                     warnings(Warnings)
                   | Rest
                   ]),
          error(syntax_error(xml(no_root, _, _)), _),
          fail).

% The parser makes no term of what cannot fill the keys that are asked for.
skipping(Keys, Options0, Options) :-
    (   needs_every_child(Keys)
    ->  Options = Options0
    ;   findall(Local,
                ( member(Key, Keys),
                  item_elements(Key, Locals),
                  member(Local, Locals)
                ),
                Kept),
        Options = [keep([item-Kept, entry-Kept])|Options0]
    ).

needs_every_child(Keys) :-
    ( Keys == all -> true ; memberchk(extensions, Keys) ).

%   A feed that was saved to a file may still say where it came from, and its
%   relative links are relative to that.

based_outline(Syntax, DOM, URL, Outline) :-
    outline(Syntax, DOM, URL, Outline0),
    (   \+ web_url(URL),
        Outline0 = outline(_, Head, _),
        phrase(record(Head, feed{url: ''}, feed{url: Self}), _),
        Self \== ''
    ->  outline(Syntax, DOM, Self, Outline)
    ;   Outline = Outline0
    ).

outline(xml,  DOM, Base, Outline) :- xml_outline(DOM, Base, Outline).
outline(json, DOM, Base, Outline) :- json_outline(DOM, Base, Outline).

feed(outline(Format, Head, Parts), Keys, Feed) -->
    { blank(feed, Blank) },
    record(Head, Blank, Feed0),
    items(Keys, Parts, Items0),
    { inherited(Format, Feed0.authors, Items0, Items),
      put_dict([format-Format, items-Items], Feed0, Feed)
    }.

% What is left over for `extensions` depends on all the other keys.
items(Keys, Parts, Items) -->
    (   { Keys == all }
    ->  { blank(item, Blank) },
        records(Parts, Blank, Items)
    ;   { needs_every_child(Keys) }
    ->  items(all, Parts, Whole),
        { maplist(with_keys(Keys), Whole, Items) }
    ;   { blank(item, Keys, Blank) },
        records(Parts, Blank, Items)
    ).

records([], _, []) --> [].
records([Part|Parts], Blank, [Item|Items]) -->
    record(Part, Blank, Item),
    records(Parts, Blank, Items).

% Atom and JSON Feed say that an item with no author has those of its feed.
inherited(Format, Authors, Items0, Items) :-
    (   memberchk(Format, [atom, json]),
        Authors \== []
    ->  maplist(with_authors(Authors), Items0, Items)
    ;   Items = Items0
    ).

with_authors(Authors, Item0, Item) :-
    (   get_dict(authors, Item0, [])
    ->  put_dict(authors, Item0, Authors, Item)
    ;   Item = Item0
    ).
