:- module(trawl_reader_edit,
          [ add_subscriptions/3,        % +File, +Subscriptions, -Added
            remove_subscriptions/3      % +File, +Text, -Removed
          ]).
:- use_module(library(apply), [exclude/3, maplist/3, partition/4]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(lists), [append/2, append/3, member/2, reverse/2]).
:- use_module(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- use_module('../bytes', [read_bytes/3, text_utf8/2]).
:- use_module('../foreign', []).
:- use_module('../limits', [limit/3]).
:- use_module('../messages', [naming_source/2]).
:- use_module('../source', [source_content/3, source_name/2]).
:- use_module('../secrets', [url_without_userinfo/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module('../url/typed', [typed_url/2]).
:- use_module(address, [source_url/2, schemeless/2]).
:- use_module(lines, [text_lines/2, line_meaning/2, meaning_line/2]).
:- use_module(list, [list_document/3, list_entries/3]).

/** <module> Changing feeds.txt, and nothing else in it

A list is edited as Entry-Bytes pairs, one for each line, so a line that
stays keeps every byte.
*/

%!  add_subscriptions(+File:atom, +Subscriptions:list, -Added:list) is det.
%
%   Put each subscription that File lacks at the end of its folder.

add_subscriptions(File, Subscriptions, Added) :-
    edit(File, add(Subscriptions, New)),
    Added = New.

%!  remove_subscriptions(+File:atom, +Text:atom, -Removed:list) is det.
%
%   Removed is the entries of the lines that named the feed Text.

remove_subscriptions(File, Text, Removed) :-
    edit(File, remove(Text, Old)),
    Removed = Old.

% If someone else changes the file meanwhile, start again from theirs.
edit(File, Change) :-
    file_bytes(File, Before),
    list_lines(File, Before, Mark, Lines0),
    line_break(Before, Break),
    copy_term(Change, Attempt),
    change(Attempt, Break, Lines0, Lines),
    pairs_values(Lines, Parts),
    atomics_to_string([Mark|Parts], After),
    source_name(File, Name),
    (   ( Lines == Lines0
        ; naming_source(Name, replace_file_(File, Before, After))
        )
    ->  Change = Attempt
    ;   sleep(0.01),
        edit(File, Change)
    ).

file_bytes(File, Bytes) :-
    (   exists_file(File)
    ->  limit(max_size, [], MaxSize),
        setup_call_cleanup(open(File, read, In, [type(binary)]),
                           read_bytes(In, MaxSize, Bytes),
                           close(In))
    ;   Bytes = ""
    ).

list_lines(File, Bytes, Mark, Lines) :-
    source_content(bytes(Bytes), Content, []),
    list_document(Content.put(name, File), Kind, Document),
    (   Kind == text, Content.bytes == Bytes
    ->  true
    ;   throw(error(not_editable, source(File)))
    ),
    file_directory_name(File, Folder),
    list_entries(Document, folder(Folder), Entries),
    marked(Bytes, Document, Mark, Text),
    text_lines(Text, Parts),
    pairs_keys_values(Lines, Entries, Parts).

% UTF-16 is saved as UTF-8, with the byte order mark that its editor expects.
marked(Bytes, Document, Mark, Text) :-
    (   member(Found, ["\xEF\\xBB\\xBF\", "\xFF\\xFE\", "\xFE\\xFF\"]),
        sub_string(Bytes, 0, _, _, Found)
    ->  Mark = "\xEF\\xBB\\xBF\",
        Text = Document.utf8
    ;   Mark = "",
        Text = Bytes
    ).

line_break(Bytes, Break) :-
    (   sub_string(Bytes, _, _, _, "\r")
    ->  ( sub_string(Bytes, _, _, _, "\n") -> Break = "\r\n" ; Break = "\r" )
    ;   Break = "\n"
    ).

change(add(Subscriptions, Added), Break, Lines0, Lines) :-
    findall(Address-listed,
            ( member(subscription(URL, _, _)-_, Lines0),
              account(URL, Address)
            ),
            Pairs),
    sort(Pairs, Sorted),
    ord_list_to_assoc(Sorted, Listed),
    exclude(listed(Listed), Subscriptions, Added),
    add_by_folder(Added, Break, Lines0, Lines).
change(remove(Text, Removed), _, Lines0, Lines) :-
    (   member(Likeness, [=, alike]),
        partition(names(Likeness, Text), Lines0, Old, Lines),
        Old \== []
    ->  pairs_keys_values(Old, Removed, _)
    ;   Lines = Lines0,
        Removed = []
    ).

listed(Listed, subscription(URL, _, _)) :-
    account(URL, Address),
    get_assoc(Address, Listed, _).

names(Likeness, Text, subscription(URL, _, _)-_) :-
    ( typed_url(Text, Source) ; Source = Text ),
    catch(source_url(Source, Typed), error(_, _), fail),
    account(Typed, Address),
    account(URL, Listed),
    call(Likeness, Address, Listed),
    !.
names(_, Text, skipped(_, no_source(Line))-_) :-
    atom_string(Text, Written),
    ( Line == Written -> true ; line_meaning(Line, feed(Written, _)) ).

% Two users or tokens at one URL are two feeds, whatever their passwords.
account(URL, User-Bare) :-
    ( url_part(user, URL, User) -> true ; User = '' ),
    url_without_userinfo(URL, Bare).

alike(User-URL1, User-URL2) :-
    schemeless(URL1, Rest),
    schemeless(URL2, Rest).

add_by_folder([], _, Lines, Lines).
add_by_folder([First|Rest], Break, Lines0, Lines) :-
    First = subscription(_, _, Folders),
    partition(in_folder(Folders), [First|Rest], Here, Elsewhere),
    maplist(new_line(Break), Here, New),
    opening(Folders, Break, Lines0, Before0, Heading, After),
    last_line_ended(Before0, Break, Before),
    append([Before, Heading, New, After], Lines1),
    add_by_folder(Elsewhere, Break, Lines1, Lines).

in_folder(Folders, subscription(_, _, Folders)).

%   opening(+Folders, +Break, +Lines, -Before, -Heading, -After) is det.
%
%   New feeds of Folders go between Before and After, under Heading.

opening([], _, Lines, Lines, [], []) :-
    \+ memberchk(folder(_)-_, Lines),
    !.
opening(Folders, _, Lines, Before, [], After) :-
    reverse(Lines, Reversed),
    append(Later, [Entry-Bytes|Earlier], Reversed),
    ( in_folder(Folders, Entry) ; Entry = folder(Folders) ),
    !,
    reverse([Entry-Bytes|Earlier], Before),
    reverse(Later, After).
opening([], Break, Lines, Before, [], [nothing-Break, Heading|After]) :-
    Heading = folder(_)-_,
    append(Before, [Heading|After], Lines),
    !.
opening(Folders, Break, Lines, Lines, Heading, []) :-
    new_line(Break, folder(Folders), Line),
    ( Lines == [] -> Heading = [Line] ; Heading = [nothing-Break, Line] ).

new_line(Break, Entry, Entry-Bytes) :-
    ( Entry = subscription(URL, Name, _) -> Meaning = feed(URL, Name)
    ; Meaning = Entry
    ),
    meaning_line(Meaning, Line),
    text_utf8(Line, UTF8),
    string_concat(UTF8, Break, Bytes).

last_line_ended(Lines0, Break, Lines) :-
    (   append(Earlier, [Entry-Open], Lines0),
        \+ ( member(End, ["\n", "\r"]), sub_string(Open, _, 1, 0, End) )
    ->  string_concat(Open, Break, Ended),
        append(Earlier, [Entry-Ended], Lines)
    ;   Lines = Lines0
    ).
