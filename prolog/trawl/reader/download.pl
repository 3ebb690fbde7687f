:- module(trawl_reader_download,
          [ download_result/4           % +Store, +Source, -Result, +Options
          ]).
:- use_module(library(filesex), [directory_file_path/3, make_directory_path/1]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../bytes', [printable_line/2]).
:- use_module('../feed/item', [item_episode/2, item_time/2, media_extension/2]).
:- use_module('../feed/sniff', [page_opening/1]).
:- use_module('../http', [url_download/3]).
:- use_module('../messages', [naming_source/2]).
:- use_module('../options', [option_value/3, without_options/3]).
:- use_module('../source/place', [media_type/3]).
:- use_module('../store', [store_run/3, store_row/4, store_transaction/2]).
:- use_module('../url/parts', [url_part/3, url_extension/2]).
:- use_module(address, [source_key/2, source_url/2]).
:- use_module(messages, []).
:- use_module(query, [query_item/5]).
:- use_module(record, [find_record/3, whole_time/1]).

/** <module> Saving episodes

A file's name is stored before its download starts, so that the next run takes
up the same file, and never takes it for one of the user's own.
*/

%!  download_result(+Store:term, +Source:source, -Result:term,
%!                  +Options:list) is nondet.
%
%   Result is ok(File) or failed(Error), for each of the newest episodes of
%   Source that has not been saved before.

download_result(Store, Source, Result, Options) :-
    source_key(Source, Key),
    find_record(Store, Key, Record),
    append(Options, [limit(1)], Limited),
    without_options([select, feeds], Limited, Filters),
    findall(Feed-Item,
            query_item(Store, ["feed = ? AND episode NOT NULL"-[Record.id]],
                       Feed, Item, Filters),
            Newest),
    member(Feed-Item, Newest),
    \+ store_row(Store, "SELECT 1 FROM download
                         WHERE number = ? AND finished NOT NULL",
                 [Item.number], _),
    catch(( save(Store, Source, Feed, Item, File, Options), Result = ok(File) ),
          error(Formal, Context),
          Result = failed(error(Formal, Context))).

save(Store, Source, Feed, Item, File, Options) :-
    item_episode(Item, Episode),
    option_value(directory, Options, Directory),
    show_name(Feed, Show),
    directory_file_path(Directory, Show, Folder),
    make_directory_path(Folder),
    store_transaction(Store, claim_file(Store, Folder, Item, Episode, File)),
    (   exists_file(File)               % a kill came just after it was saved
    ->  true
    ;   request_options(Source, Options, Request),
        naming_source(File, url_download(Episode.url, File, Request))
    ),
    naming_source(File, refuse_page(File)),
    whole_time(Now),
    store_run(Store, "UPDATE download SET finished = ? WHERE number = ?",
              [Now, Item.number]).

% A login page comes as a success too, and the episode must not count as saved.
refuse_page(File) :-
    setup_call_cleanup(open(File, read, In, [type(binary)]),
                       read_string(In, 256, Start),
                       close(In)),
    (   page_opening(Start),
        split_string(Start, "", " \t\r\n\xEF\\xBB\\xBF\", [Text]),
        sub_string(Text, 0, _, _, "<")
    ->  delete_file(File),
        throw(error(not_an_episode, _))
    ;   true
    ).

% Credentials are for the origin of the feed, and a file has none.
request_options(Source, Options, Request) :-
    without_options([document, parallel], Options, Own),
    source_url(Source, URL),
    (   url_part(origin, URL, _)
    ->  Request = [via(URL)|Own]
    ;   without_options([request:request_header, request:authorization], Own,
                        Request)
    ).

claim_file(Store, Folder, Item, Episode, File) :-
    episode_name(Item, Stem),
    extension(Episode, Extension),
    between(1, inf, Try),
    ( Try == 1 -> Suffix = '' ; atom_concat(-, Try, Suffix) ),
    atomic_list_concat([Folder, /, Stem, Suffix, '.', Extension], File),
    absolute_file_name(File, Path),
    (   store_row(Store, "SELECT number FROM download WHERE file = ?", [Path],
                  [Owner])
    ->  Owner == Item.number
    ;   \+ access_file(File, exist),
        store_run(Store, "REPLACE INTO download (number, file) VALUES (?, ?)",
                  [Item.number, Path])
    ).

show_name(Feed, Name) :-
    (   member(Text, [Feed.name, Feed.title])
    ;   url_part(host, Feed.url, Text)
    ;   Text = "Show"
    ),
    file_part(Text, Name),
    Name \== '',
    !.

episode_name(Item, Name) :-
    ( item_time(Item, Time) -> true ; get_time(Time) ),
    stamp_date_time(Time, Date, 'UTC'),
    format_time(atom(Day), '%F', Date),
    file_part(Item.title, Title),
    ( Title == '' -> Rest = episode ; Rest = Title ),
    atomic_list_concat([Day, Rest], -, Name).

% Only the endings of media: a feed must not choose `.desktop` or `.sh`.
extension(Episode, Extension) :-
    (   url_extension(Episode.url, Extension),
        media_extension(Extension, _)
    ;   media_type(Episode.type, Type, _),
        media_extension(Extension, Type)
    ;   Extension = bin
    ),
    !.

%   file_part(+Text, -Part) is det.
%
%   Part is one harmless step of a path, on the memory card of a player too.

file_part(Text, Part) :-
    printable_line(Text, Line),
    split_string(Line, "/\\:*?\"<>|\u202A\u202B\u202D\u202E", "", Pieces),
    atomic_list_concat(Pieces, ' ', Joined),
    normalize_space(codes(Codes), Joined),
    within_bytes(Codes, 180, Short),
    split_string(Short, "", " .-~", [Trimmed]),
    atom_string(Part, Trimmed).

within_bytes([Code|Codes], Room0, [Code|Kept]) :-
    string_bytes([Code], Bytes, utf8),
    length(Bytes, Size),
    Room is Room0 - Size,
    Room >= 0,
    !,
    within_bytes(Codes, Room, Kept).
within_bytes(_, _, []).
