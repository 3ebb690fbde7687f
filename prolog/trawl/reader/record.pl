:- module(trawl_reader_record,
          [ find_record/3,      % +Store, +Key, -Record
            own_record/3,       % +Store, +Key, -Record
            record_by_id/3,     % +Store, +Id, -Record
            update_record/3,    % +Store, +Record, +Updates
            record_feed/3,      % +Store, +Record, -Feed
            head_updates/2,     % +Feed, -Updates
            folders_column/2,   % ?Folders, ?Column
            whole_time/1        % -Seconds
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../feed/keys', [blank/2]).
:- use_module('../store', [store_run/3, store_row/4]).
:- use_module('../store/terms', [term_text/2, text_term/2]).

/** <module> What the state file says of each feed

A record is a row of the table `feed`, as a dict, without the long columns
that few polls need. Its Key is URL-Account, as source_key/2 gives it.
*/

% `archived` is 1 once a poll has stored the items that the feed lists.
term_expansion(columns(Columns), selection([archived|Columns], SQL)) :-
    atomic_list_concat(Columns, ', ', Names),
    atomics_to_string(["SELECT listed NOT NULL, ", Names, " FROM feed WHERE "],
                      SQL).

columns([ id, url, account, name, folders, title, newest_title, newest_time,
          succeeded, failed, error, failures, failing_since, reported, gone,
          retry, moved, former, etag, modified, fetched, served, ttl, max_age
        ]).

select_record(Store, Condition, Values, Record) :-
    selection(Keys, Select),
    string_concat(Select, Condition, SQL),
    store_row(Store, SQL, Values, Row),
    pairs_keys_values(Pairs, Keys, Row),
    dict_pairs(Record, record, Pairs).

%!  find_record(+Store:term, +Key:pair, -Record:dict) is semidet.
%
%   A feed that has moved is found at both of its addresses.

find_record(Store, URL-Account, Record) :-
    member(Condition,
           [ "url = ? AND account = ?",
             "moved = ?1 OR former = ?1 ORDER BY account = ?2 DESC LIMIT 1"
           ]),
    select_record(Store, Condition, [URL, Account], Found),
    !,
    Record = Found.

%!  record_by_id(+Store:term, +Id:integer, -Record:dict) is semidet.

record_by_id(Store, Id, Record) :-
    select_record(Store, "id = ?", [Id], Record).

%!  own_record(+Store:term, +Key:pair, -Record:dict) is det.
%
%   As find_record/3, within a transaction. A feed that has no record gets
%   one, and one that is asked for where it moved takes that address.

own_record(Store, URL-Account, Record) :-
    (   find_record(Store, URL-Account, Found)
    ->  (   Found.moved == URL
        ->  Updates = [url-URL, account-Account, former-Found.url, moved-null],
            update_record(Store, Found, Updates),
            Record = Found.put(Updates)
        ;   Record = Found
        )
    ;   store_run(Store, "INSERT INTO feed (url, account) VALUES (?, ?)",
                  [URL, Account]),
        find_record(Store, URL-Account, Record)
    ).

%!  update_record(+Store:term, +Record:dict, +Updates:list(pair)) is det.
%
%   Updates is a list of Column-Value.

update_record(Store, Record, Updates) :-
    pairs_keys_values(Updates, Columns, Values),
    atomic_list_concat(Columns, ' = ?, ', Assignments),
    atomics_to_string(["UPDATE feed SET ", Assignments, " = ? WHERE id = ?"],
                      SQL),
    append(Values, [Record.id], Arguments),
    store_run(Store, SQL, Arguments).

%!  record_feed(+Store:term, +Record:dict, -Feed:dict) is det.
%
%   Feed is what the feed last said of itself, with no items, and with every
%   key whichever release stored it.

record_feed(Store, Record, Feed) :-
    blank(feed, Blank),
    store_row(Store, "SELECT head FROM feed WHERE id = ?", [Record.id], [Text]),
    ( Text == null -> Head = Blank ; text_term(Text, Head) ),
    folders_column(Folders, Record.folders),
    ( sub_atom(Record.url, 0, _, _, <) -> URL = '' ; URL = Record.url ),
    Feed = Blank.put(Head).put(_{url: URL, name: Record.name,
                                 folders: Folders}).

%!  head_updates(+Feed:dict, -Updates:list(pair)) is det.
%
%   Updates store all of Feed but its items and its URL.

head_updates(Feed, [title-Title, head-Head]) :-
    Title = Feed.title,
    term_text(Feed.put(_{url: '', items: []}), Head).

%!  folders_column(?Folders:list(atom), ?Column:atom) is det.

folders_column(Folders, Column) :-
    (   ( Folders == [] ; Column == '' )
    ->  Folders-Column = []-''
    ;   atomic_list_concat(Folders, '\n', Column)
    ).

%!  whole_time(-Seconds:integer) is det.

whole_time(Seconds) :-
    get_time(Now),
    Seconds is floor(Now).
