:- module(trawl_reader_edit,
          [ add_subscriptions/3,        % +File, +Subscriptions, -Added
            remove_subscriptions/3      % +File, +Text, -Removed
          ]).
:- use_module(library(apply), [exclude/3, maplist/3, partition/4]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(lists),
              [append/2, append/3, member/2, nth0/3, nth1/3, reverse/2]).
:- use_module(library(pairs),
              [map_list_to_pairs/3, pairs_keys_values/3, pairs_values/2]).
:- use_module('../bytes', [read_bytes/3, text_utf8/2]).
:- use_module('../foreign', []).
:- use_module('../groups', [groups_in_order/2]).
:- use_module('../options', [option_value/3]).
:- use_module('../messages', [naming_source/2]).
:- use_module('../source', [source_content/3, source_name/2]).
:- use_module('../url/parts', [url_without_scheme/2]).
:- use_module('../url/typed', [typed_url/2]).
:- use_module(address, [address_key/2, source_key/2]).
:- use_module(lines, [text_lines/2, line_meaning/2, meaning_line/2]).
:- use_module(list, [list_document/4, list_entries/3]).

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
    ->  option_value(max_size, [], MaxSize),
        setup_call_cleanup(open(File, read, In, [type(binary)]),
                           read_bytes(In, MaxSize, Bytes),
                           close(In))
    ;   Bytes = ""
    ).

list_lines(File, Bytes, Mark, Lines) :-
    source_content(bytes(Bytes), Content, []),
    list_document(Content.put(name, File), Kind, Document, []),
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
            ( member(Entry-_, Lines0), entry_address(Entry, Address) ),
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

entry_address(Entry, Address) :-
    is_dict(Entry),
    address_key(Entry.url, Address).

listed(Listed, Subscription) :-
    entry_address(Subscription, Address),
    get_assoc(Address, Listed, _).

names(Likeness, Text, Entry-_) :-
    entry_address(Entry, Listed),
    ( typed_url(Text, Source) ; Source = Text ),
    source_key(Source, Address),
    call(Likeness, Address, Listed),
    !.
names(_, Text, left_out(_, no_source(Line))-_) :-
    atom_string(Text, Written),
    ( Line == Written -> true ; line_meaning(Line, feed(Written, _)) ).

% Two users or tokens at one URL are two feeds, whatever their passwords.
alike(URL1-Account, URL2-Account) :-
    url_without_scheme(URL1, Rest),
    url_without_scheme(URL2, Rest).

%   Each run of lines gets a number, and sorting puts the new among the old.

add_by_folder(Added, Break, Lines0, Lines) :-
    findall(Folders-N,
            ( nth1(N, Lines0, Entry-_), entry_folders(Entry, Folders) ),
            Places),
    reverse(Places, LastFirst),
    sort(1, @<, LastFirst, Lasts),
    ord_list_to_assoc(Lasts, Ends),
    map_list_to_pairs(get_dict(folders), Added, Pairs),
    groups_in_order(Pairs, Groups),
    length(Lines0, Count),
    maplist(insertion(Lines0, Count, Ends, Break), Groups, New),
    (   member(After-_, New), After >= Count
    ->  last_line_ended(Lines0, Break, Ended)
    ;   Ended = Lines0
    ),
    findall(N-[Line], nth1(N, Ended, Line), Old),
    append(Old, New, Runs),
    keysort(Runs, Sorted),
    pairs_values(Sorted, InOrder),
    append(InOrder, All),
    ( Count-All = 0-[nothing-_|Rest] -> Lines = Rest ; Lines = All ).

entry_folders(folder(Folders), Folders) :- !.
entry_folders(Entry, Folders) :- is_dict(Entry), Folders = Entry.folders.

% The new lines of a folder go after the line with the number After.
insertion(Lines, Count, Ends, Break, Folders-Feeds, After-New) :-
    (   Folders == [], \+ memberchk(folder(_)-_, Lines)
    ->  After-Entries = Count-Feeds
    ;   get_assoc(Folders, Ends, After)
    ->  Entries = Feeds
    ;   Folders == []
    ->  once(nth0(After, Lines, folder(_)-_)),
        append(Feeds, [nothing], Entries)
    ;   After is Count + 1,
        Entries = [nothing, folder(Folders)|Feeds]
    ),
    maplist(new_line(Break), Entries, New).

new_line(Break, Entry, Entry-Bytes) :-
    (   is_dict(Entry)
    ->  Meaning = feed(Entry.url, Entry.name)
    ;   Meaning = Entry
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
