:- module(trawl_reader_opml,
          [ opml_entries/4,             % +Content, -Entries, -Warnings, +Opts
            write_opml/1                % +Subscriptions
          ]).
:- use_module(library(apply), [foldl/5, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../bytes', [printable_line/2]).
:- use_module('../prose', [text_attribute/2]).
:- use_module('../groups', [groups_in_order/2]).
:- use_module('../secrets', [url_without_secret/2]).
:- use_module('../xml', [xml_read/3]).
:- use_module('../url/typed', [typed_url/2]).

/** <module> OPML, in which feed readers trade their lists
*/

%!  opml_entries(+Content:dict, -Entries:list, -Warnings:list,
%!               +Options:list) is det.
%
%   Each of Entries is a subscription or left_out(outline(Name), Why).

opml_entries(Content, Entries, Warnings, Options) :-
    xml_read(Content, DOM, [recover(true), warnings(Repairs)|Options]),
    findall(repaired(Repair), member(Repair, Repairs), Warnings),
    (   member(element(Root, _, _), DOM),
        downcase_atom(Root, opml)
    ->  findall(Entry, entry(DOM, [], Entry), Entries)
    ;   throw(error(not_a_list(markup), source(Content.name)))
    ).

entry(Nodes, Folders, Entry) :-
    member(element(_, Attributes, Children), Nodes),
    outline_name(Attributes, Name),
    (   outline_address(Attributes, Address)
    ->  (   subscription(Address, Name, Folders, Entry)
        ;   entry(Children, Folders, Entry)
        )
    ;   Name == ''
    ->  entry(Children, Folders, Entry)
    ;   append(Folders, [Name], Within),
        entry(Children, Within, Entry)
    ).

% OPML comes from elsewhere, so it may not name a file.
subscription(Address, Name, Folders, Entry) :-
    (   typed_url(Address, URL)
    ->  ( url_without_secret(URL, Name) -> Own = '' ; Own = Name ),
        Entry = subscription{url: URL, name: Own, folders: Folders}
    ;   Entry = left_out(outline(Name), not_web(Address))
    ).

outline_name(Attributes, Name) :-
    (   ( attribute(text, Attributes, Text)
        ; attribute(title, Attributes, Text)
        )
    ->  atom_string(Name, Text)
    ;   Name = ''
    ).

outline_address(Attributes, Address) :-
    attribute(xmlurl, Attributes, Address).
outline_address(Attributes, Address) :-
    attribute(type, Attributes, Type),
    downcase_atom(Type, Format),
    memberchk(Format, [rss, atom]),
    attribute(url, Attributes, Address).

attribute(Name, Attributes, Value) :-
    member(Written=Padded, Attributes),
    downcase_atom(Written, Name),
    split_string(Padded, "", " \t\r\n", [Value]),
    Value \== "".

%!  write_opml(+Subscriptions:list) is det.
%
%   Write an OPML 2.0 document to the current output, which takes UTF-8.

write_opml(Subscriptions) :-
    format('<?xml version="1.0" encoding="UTF-8"?>~n\c
            <opml version="2.0">~n  \c
              <head>~n    <title>Subscriptions</title>~n  </head>~n  \c
              <body>~n'),
    maplist(with_path, Subscriptions, Pairs),
    outlines(Pairs, 4),
    format('  </body>~n</opml>~n').

with_path(Subscription, Path-Subscription) :-
    Path = Subscription.folders.

% Each pair has the folders that are yet to be entered, and a subscription.
outlines(Pairs, Indent) :-
    foldl(child, Pairs, Children, 1, _),
    groups_in_order(Children, Groups),
    maplist(write_child(Indent), Groups).

child([]-Subscription, feed(N)-Subscription, N, Next) :-
    !,
    Next is N + 1.
child([Folder|Path]-Subscription, folder(Folder)-(Path-Subscription), N, N).

write_child(Indent, feed(_)-[Subscription]) :-
    !,
    subscription{url: URL, name: Given} :< Subscription,
    ( Given == '' -> url_without_secret(URL, Name) ; Name = Given ),
    outline(Indent, [type=rss, text=Name, title=Name, xmlUrl=URL], '/>').
write_child(Indent, folder(Folder)-Pairs) :-
    outline(Indent, [text=Folder, title=Folder], '>'),
    Deeper is Indent + 2,
    outlines(Pairs, Deeper),
    format('~*c</outline>~n', [Indent, 0' ]).

outline(Indent, Attributes, End) :-
    format('~*c<outline', [Indent, 0' ]),
    maplist(write_attribute, Attributes),
    format('~w~n', [End]).

write_attribute(Name=Value) :-
    printable_line(Value, Printable),
    text_attribute(Printable, Quoted),
    format(' ~w="~w"', [Name, Quoted]).
