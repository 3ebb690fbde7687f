:- module(trawl_feed_read,
          [ input_feed/4                % +Source, +Input, -Feed, +Options
          ]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(option), [option/2]).
:- use_module('../http/status', [status_error/3]).
:- use_module('../messages', [naming_source/2, warning_texts/2]).
:- use_module('../options', [option_value/3]).
:- use_module('../source', [content_document/4, source_content/3]).
:- use_module('../source/place', [source_name/2, source_place/2]).
:- use_module('../stack_reserve', [without_gc/2]).
:- use_module('../url', [url_resolve/3]).
:- use_module('../xml/encoding', [xml_encoding/2]).
:- use_module('../xml/large', [large_file/3]).
:- use_module('../xml/settings', [shaped_settings/3]).
:- use_module('../xml/whole', [parse_source/7]).
:- use_module(assemble, [outline_feed/5]).
:- use_module(bulk, [bulk_names/1]).
:- use_module(json, [json_outline/4]).
:- use_module(keys, [asked_keys/2, item_keys/1, needed_keys/2]).
:- use_module(messages, []).
:- use_module(outline, [nests_items/1, unnested/2, xml_outline/2]).
:- use_module(scraped, [page_in_place/5]).
:- use_module(sniff, [document_syntax/2, not_a_feed/3]).
:- use_module(table, [item_elements/2]).

/** <module> From a source to a feed{}

Decode, tell the syntax, parse, find the outline, and assemble the feed.
Users' rules come afterwards: see rules.pl.
*/

%!  input_feed(+Source:source, +Input:source, -Feed:dict,
%!             +Options:list) is det.
%
%   As feed_read/3, where Input is Source or what has been fetched from it. A
%   `response` that reports no success is an error. No rule is asked: where
%   page_item/2 is to be, Feed is for scraped_feed/3.

input_feed(Source, Input, Feed, Options) :-
    must_be(list, Options),
    (   asked_keys(Options, Keys)
    ->  true
    ;   item_keys(Keys)
    ),
    source_name(Source, Name),
    must_have_succeeded(Input, Name),
    naming_source(Name, read_input(Input, Name, Keys, Read, Options)),
    Read = read(Feed0, Final, Warnings),
    own_url(Source, Name, Final, URL, Options),
    put_dict([url-URL, warnings-Warnings], Feed0, Feed).

must_have_succeeded(Input, Name) :-
    (   is_dict(Input, response),
        get_dict(status, Input, Status),
        status_error(Name, Status, Error)
    ->  throw(Error)
    ;   true
    ).

% A feed goes by the URL that was asked for, wherever that led.
own_url(Source, Name, Final, URL, Options) :-
    (   \+ option(base_url(_), Options),
        source_place(Source, url(_)),
        url_resolve(Name, '', Asked)
    ->  URL = Asked
    ;   URL = Final
    ).

%   The bytes of a large file of sound XML are never held whole.

read_input(Input, _, Keys, Read, Options) :-
    large_file(Input, Origin, Options),
    _{url: URL, size: Size} :< Origin,
    catch(without_gc(Size,
                     read_as(xml, Input, URL, Keys, Read,
                             [recover(false)|Options])),
          error(Formal, Context),
          ( repairable(Formal) -> fail ; throw(error(Formal, Context)) )),
    !.
read_input(Input, Name, Keys, Read, Options) :-
    source_content(Input, Unnamed, [text_only(true)|Options]),
    put_dict(name, Unnamed, Name, Content),
    decoded(Content, Document, Syntax, Options),
    document{url: URL, utf8: UTF8} :< Document,
    string_length(UTF8, Size),
    (   without_gc(Size, read_as(Syntax, Document, URL, Keys, Read, Options))
    ->  true
    ;   Error = error(_, _),
        catch(not_a_feed(Content, Document, Options), Error, true),
        page_in_place(Input, Content, Error, Feed, Options),
        Read = read(Feed, URL, [])
    ).

repairable(syntax_error(_)).
repairable(limit_error(max_nesting, _)).

% JSON is Unicode, whatever charset its server adds to every reply.
decoded(Content, Document, Syntax, Options) :-
    content_document(Content, xml_encoding, Claimed, Options),
    document_syntax(Claimed, Syntax),
    (   Syntax == json,
        Content.charset = label(_),
        \+ sub_atom_icasechk(Claimed.encoding, 0, 'utf-')
    ->  content_document(Content.put(charset, none), xml_encoding, Document,
                         Options)
    ;   Document = Claimed
    ).

read_as(Syntax, Input, URL, Keys, read(Feed, URL, Warnings), Options) :-
    outline(Syntax, Input, Keys, Outline, Repairs, Options),
    outline_feed(Outline, URL, Keys, Feed, Unreadable),
    warning_texts(Unreadable, Worded),
    append(Repairs, Worded, Warnings).

%   outline(+Syntax, +Document, +Keys, -Outline, -Warnings, +Options)

outline(json, Document, _, Outline, Warnings, Options) :-
    json_outline(Document.utf8, Outline, Repairs, Options),
    append(Document.warnings, Repairs, Both),
    warning_texts(Both, Warnings).
outline(xml, Document, Keys, Outline, Warnings, Options) :-
    kept(Keys, Keep),
    parsed(Document, Keep, Found, Warnings, Options),
    (   \+ nests_items(Found)
    ->  Outline = Found
    ;   Keep == []
    ->  unnested(Found, Outline)
    ;   % What was skipped tells an inner item from an empty one.
        parsed(Document, [], Whole, _, Options),
        unnested(Whole, Outline)
    ).

parsed(Document, Keep, Outline, Warnings, Options) :-
    (   option_value(feed:recover, Options, true)
    ->  Recovery = repair([item, entry])
    ;   Recovery = strict
    ),
    bulk_names(Bulk),
    shaped_settings(shape(xmlns, preserve, string, atom, Keep, Bulk), Settings,
                    Options),
    catch(parse_source(Document, Recovery, Settings, _, DOM, Mended, Options),
          error(syntax_error(xml(no_root, _, _)), _),
          fail),
    warning_texts(Mended, Warnings),
    xml_outline(DOM, Outline).

% The parser makes no term of what cannot fill the keys that are asked for.
kept(Keys, Keep) :-
    (   memberchk(extensions, Keys)
    ->  Keep = []
    ;   needed_keys(Keys, Needed),
        findall(Local,
                ( member(Key, Needed),
                  item_elements(Key, Locals),
                  member(Local, Locals)
                ),
                Kept),
        Keep = [item-[item|Kept], entry-[entry|Kept]]
    ).
