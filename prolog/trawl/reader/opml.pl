:- module(trawl_reader_opml,
          [ opml_entries/3,             % +Content, -Entries, -Warnings
            write_opml/1                % +Subscriptions
          ]).
:- use_module(library(apply), [maplist/2, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../bytes', [printable_line/2]).
:- use_module('../prose', [text_attribute/2]).
:- use_module('../secrets', [url_without_secret/2]).
:- use_module('../xml', [xml_read/3]).
:- use_module('../url/typed', [typed_url/2]).

/** <module> OPML, in which feed readers trade their lists
*/

%!  opml_entries(+Content:dict, -Entries:list, -Warnings:list) is det.
%
%   Each of Entries is a subscription or skipped(outline(Name), Why).

opml_entries(Content, Entries, Warnings) :-
    xml_read(Content, DOM, [recover(true), warnings(Repairs)]),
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
    ;   Name == ""
    ->  entry(Children, Folders, Entry)
    ;   append(Folders, [Name], Within),
        entry(Children, Within, Entry)
    ).

% OPML comes from elsewhere, so it may not name a file.
subscription(Address, Name, Folders, Entry) :-
    (   typed_url(Address, URL)
    ->  ( url_without_secret(URL, Safe), atom_string(Safe, Name)
        ->  Entry = subscription(URL, "", Folders)
        ;   Entry = subscription(URL, Name, Folders)
        )
    ;   Entry = skipped(outline(Name), not_web(Address))
    ).

outline_name(Attributes, Name) :-
    (   ( attribute(text, Attributes, Text)
        ; attribute(title, Attributes, Text)
        )
    ->  Name = Text
    ;   Name = ""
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
    outlines(Subscriptions, 4),
    format('  </body>~n</opml>~n').

outlines([], _).
outlines([subscription(URL, Given, Folders)|Rest], Indent) :-
    (   Folders = [Folder|_]
    ->  partition(in_folder(Folder), [subscription(URL, Given, Folders)|Rest],
                  Inside, Others),
        folder_outline(Folder, Inside, Indent)
    ;   ( Given == "" -> url_without_secret(URL, Name) ; Name = Given ),
        outline(Indent, [type=rss, text=Name, title=Name, xmlUrl=URL], '/>'),
        Others = Rest
    ),
    outlines(Others, Indent).

in_folder(Folder, subscription(_, _, [Folder|_])).

folder_outline(Folder, Subscriptions, Indent) :-
    outline(Indent, [text=Folder, title=Folder], '>'),
    maplist(step_in, Subscriptions, Inside),
    Deeper is Indent + 2,
    outlines(Inside, Deeper),
    format('~*c</outline>~n', [Indent, 0' ]).

step_in(subscription(URL, Name, [_|Folders]), subscription(URL, Name, Folders)).

outline(Indent, Attributes, End) :-
    format('~*c<outline', [Indent, 0' ]),
    maplist(write_attribute, Attributes),
    format('~w~n', [End]).

write_attribute(Name=Value) :-
    printable_line(Value, Printable),
    text_attribute(Printable, Quoted),
    format(' ~w="~w"', [Name, Quoted]).
