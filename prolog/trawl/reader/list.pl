:- module(trawl_reader_list,
          [ list_subscriptions/4,       % +Source, -Subscriptions, -Warnings, +O
            subscription_urls/2,        % +Subscriptions, -URLs
            list_document/4,            % +Content, -Kind, -Document, +Options
            list_entries/3              % +Document, +Base, -Entries
          ]).
:- use_module(library(apply), [foldl/5, include/3, maplist/3]).
:- use_module(library(lists), [append/3, list_to_set/2, member/2, nth1/3]).
:- use_module(library(uri), [uri_file_name/2]).
:- use_module('../bytes', [utf8_string/2]).
:- use_module('../source', [source_content/3, source_document/4]).
:- use_module('../source/place', [source_place/2]).
:- use_module('../url/typed', [typed_url/2, web_url/2, is_file/1]).
:- use_module(address, [file_url/2]).
:- use_module(lines, [text_lines/2, line_meaning/2]).
:- use_module(messages, []).
:- use_module(newsboat, [is_newsboat_list/2, newsboat_line/4]).
:- use_module(opml, [opml_entries/4]).

/** <module> Lists of subscriptions

A subscription is subscription{url, name, folders}, where `name` may be '' and
`folders` is a list of names, the outermost first.
*/

%!  list_subscriptions(+Source:source, -Subscriptions:list, -Warnings:list,
%!                     +Options:list) is det.
%
%   Read feeds.txt, OPML or newsboat's `urls`. A warning is left_out(Where, Why)
%   if it cost a feed. Options has `importing` if the list is from elsewhere.

list_subscriptions(Source, Subscriptions, Warnings, Options) :-
    source_content(Source, Content, Options),
    list_document(Content, Kind, Document, Options),
    (   Kind == opml
    ->  opml_entries(Content, Entries, Remarks, Options)
    ;   source_place(Source, Place),
        base(Place, Base),
        text_entries(Document, Base, Entries, Options),
        Remarks = Document.warnings
    ),
    include(is_dict, Entries, Subscriptions),
    findall(left_out(At, Why), member(left_out(At, Why), Entries), Skipped),
    append(Remarks, Skipped, Warnings).

% The user's own list is never taken for newsboat's by what is in it.
text_entries(Document, Base, Entries, Options) :-
    utf8_string(Document.utf8, Text),
    text_lines(Text, Lines),
    ( memberchk(importing, Options) -> Sample = Lines ; Sample = [] ),
    (   is_newsboat_list(Document.name, Sample)
    ->  findall(Entry,
                ( nth1(Number, Lines, Line),
                  newsboat_entry(Line, Number, Base, Entry)
                ),
                Entries)
    ;   list_entries(Document, Base, Entries)
    ).

% Each tag is a folder that the feed is in.
newsboat_entry(Line, Number, Base, Entry) :-
    newsboat_line(Line, Address, Name, Tags),
    (   address_url(Base, Address, URL)
    ->  ( Tags == [] -> Names = [] ; member(Tag, Tags), Names = [Tag] ),
        maplist(atom_string, [Atom|Folders], [Name|Names]),
        Entry = subscription{url: URL, name: Atom, folders: Folders}
    ;   Entry = left_out(line(Number), no_source(Address))
    ).

% Where the files that a list names are. One from the web may name none.
base(url(_), none) :-
    !.
base(file(Path), folder(Folder)) :-
    !,
    file_directory_name(Path, Folder).
base(_, folder('.')).

%!  subscription_urls(+Subscriptions:list, -URLs:list(atom)) is det.

subscription_urls(Subscriptions, URLs) :-
    maplist(get_dict(url), Subscriptions, All),
    list_to_set(All, URLs).

%!  list_document(+Content:dict, -Kind:atom, -Document:dict,
%!                +Options:list) is det.
%
%   Kind is `opml` or `text`.

list_document(Content, Kind, Document, Options) :-
    source_document(Content, undeclared, Document, Options),
    (   no_list(Document.utf8, What)
    ->  throw(error(not_a_list(What), source(Content.name)))
    ;   split_string(Document.utf8, "", " \t\r\n", [Text]),
        starts(Text, "<"),
        \+ starts(Text, "<http")
    ->  Kind = opml
    ;   Kind = text
    ).

undeclared(_, _) :-
    fail.

no_list(Text, rich_text) :- starts(Text, "{\\rtf").
no_list(Text, binary)    :- sub_string(Text, _, _, _, "\0\").

starts(Text, Start) :-
    sub_string(Text, 0, _, _, Start).

%!  list_entries(+Document:dict, +Base:term, -Entries:list) is det.
%
%   Entries has one element for each line of a feeds.txt: a subscription,
%   folder(Folders), left_out(line(Number), Why) or `nothing`. Base is
%   folder(Folder) or `none`.

list_entries(Document, Base, Entries) :-
    utf8_string(Document.utf8, Text),
    text_lines(Text, Lines),
    foldl(line_entry(Base), Lines, Entries, at(1, []), _).

line_entry(Base, Line, Entry, at(Number, Folders0), at(Next, Folders)) :-
    Next is Number + 1,
    (   plain_url(Line, URL)
    ->  Entry = subscription{url: URL, name: '', folders: Folders0}
    ;   line_meaning(Line, Meaning),
        entry(Meaning, Line, Base, at(Number, Folders0), Entry)
    ),
    ( Entry = folder(Folders) -> true ; Folders = Folders0 ).

% Most lines are a URL in its final form, and need no grammar.
plain_url(Line, URL) :-
    web_url(Line, URL),
    string_concat(URL, "\n", Line).

entry(nothing, _, _, _, nothing).
entry(folder(Names), _, _, _, folder(Folders)) :-
    maplist(atom_string, Folders, Names).
entry(feed(Address, Name), Line, Base, at(Number, Folders), Entry) :-
    split_string(Line, "", " \t\r\n", [Whole]),
    (   Name \== "",
        local_url(Base, Whole, URL)
    ->  Entry = subscription{url: URL, name: '', folders: Folders}
    ;   second_url(Name, Line)
    ->  ( typed_url(Address, _) -> Why = two_urls ; Why = url_not_first ),
        Entry = left_out(line(Number), Why)
    ;   address_url(Base, Address, URL)
    ->  atom_string(Atom, Name),
        Entry = subscription{url: URL, name: Atom, folders: Folders}
    ;   Entry = left_out(line(Number), no_source(Whole))
    ).

address_url(Base, Address, URL) :-
    (   web_url(Address, URL)
    ;   local_url(Base, Address, URL)
    ;   typed_url(Address, URL)
    ),
    !.

second_url(Name, Line) :-
    web_url(Name, _),
    \+ sub_string(Line, _, _, _, "\"").

local_url(folder(Folder), Address, URL) :-
    local_path(Address, Folder, Path),
    is_file(Path),
    file_url(Path, URL).

local_path(Address, _, Path) :-
    sub_atom_icasechk(Address, 0, 'file:'),
    !,
    uri_file_name(Address, Path).
local_path(Address, _, Path) :-
    string_concat("~/", Rest, Address),
    getenv('HOME', Home),
    !,
    atomic_list_concat([Home, Rest], /, Path).
local_path(Address, Folder, Path) :-
    \+ sub_string(Address, _, _, _, "://"),
    (   starts(Address, "/")
    ->  Path = Address
    ;   atomic_list_concat([Folder, Address], /, Path)
    ).
