:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(lists)).
:- use_module(library(readutil)).
:- use_module(library(thread)).
:- use_module(library(time)).
:- use_module(library(trawl/messages)).
:- use_module(library(trawl/store)).
:- use_module(library(trawl/store/terms)).
:- use_module(support(paths)).
:- use_module(support(programs)).

notes(Version, format("notebook", 42, Version, ["CREATE TABLE note (value)"])).

with_file(File, Goal) :-
    with_folder(Folder, ( atom_concat(Folder, '/a b.db', File), Goal )).

with_notes(File, Store, Goal, Options) :-
    notes(1, Format),
    with_store(File, Format, Store, Goal, Options).

with_notes(Store, Goal) :-
    with_file(File, with_notes(File, Store, Goal, [])).

note(Store, Value) :-
    store_run(Store, "INSERT INTO note VALUES (?)", [Value]).

noted(Store, Values) :-
    store_rows(Store, "SELECT value FROM note", [], Rows),
    append(Rows, Values).

bytes(File, Bytes) :-
    read_file_to_string(File, Bytes, [type(binary)]).

%   Opening File is refused for Cause, and leaves the folder as it was.

refused(File, Cause) :-
    file_directory_name(File, Folder),
    bytes(File, Before),
    catch(with_notes(File, _, fail, []),
          error(store_error(Cause), source(File)),
          true),
    bytes(File, Before),
    directory_files(Folder, [_, _, _]).

fill(File) :-
    with_notes(File, Store,
               store_transaction(Store,
                                 forall(between(1, 5000, N), note(Store, N))),
               []).

doubled(Store, 1, CreateTables) :-
    store_run(Store, "ALTER TABLE note RENAME TO old", []),
    call(CreateTables),
    store_run(Store, "INSERT INTO note SELECT 2*value FROM old", []).

:- begin_tests(store).

test(values_come_back, Back == Values) :-
    Values = [ 0, -9223372036854775808, 1.5, null, '', 'é€😀', 'a\0\b',
               blob(""), blob("\0\\xFF\")
             ],
    with_notes(S, ( forall(member(V, Values), note(S, V)), noted(S, Back) )).

test(strings_are_text, Back == [text]) :-
    with_notes(S, ( note(S, "text"), noted(S, Back) )).

test(text_that_is_not_utf8, Row == [blob("\xFF\")]) :-
    with_notes(S, store_row(S, "SELECT CAST(x'ff' AS TEXT)", [], Row)).

test(changes, Changes == 2) :-
    with_notes(S, ( note(S, 1), note(S, 2),
                    store_run(S, "DELETE FROM note", [], Changes)
                  )).

test(no_row, fail) :-
    with_notes(S, store_row(S, "SELECT * FROM note", [], _)).

test(wrong_number_of_values,
     [ forall(member(Values, [[], [1, 2]])),
       error(domain_error(sql_parameters, _))
     ]) :-
    with_notes(S, store_row(S, "SELECT ?", Values, _)).

test(use_after_close, error(existence_error(store, _))) :-
    with_notes(S, true),
    note(S, 1).

test(only_success_is_committed, Values == [3]) :-
    with_notes(S,
               ( \+ store_transaction(S, ( note(S, 1), fail )),
                 catch(store_transaction(S, ( note(S, 2), throw(up) )),
                       up, true),
                 store_transaction(S, note(S, 3)),
                 noted(S, Values)
               )).

test(a_full_file_keeps_what_it_had, Values == [1]) :-
    format(string(Large), "~*c", [100000, 0'x]),
    with_notes(S,
               ( note(S, 1),
                 store_run(S, "PRAGMA max_page_count = 3", []),
                 catch(( store_transaction(S, ( note(S, 2), note(S, Large) )),
                         fail
                       ),
                       error(store_error(other(_)), _), true),
                 noted(S, Values)
               )).

test(errors_name_the_file) :-
    catch(with_notes('/no/such/x.db', _, true, []), Error, true),
    message_text(Error, Text),
    contains(Text, "/no/such/x.db: "),
    contains(Text, "No such file").

test(a_new_file_is_private, Mode == "600\n") :-
    with_file(File,
              ( with_notes(File, _, true, []),
                run_program(path(stat), ['-c', '%a', File], run(0, Mode, _), [])
              )).

test(later_version, Cause == later_version(2, 1)) :-
    notes(2, Later),
    with_file(File, ( with_store(File, Later, _, true, []),
                      refused(File, Cause)
                    )).

test(an_earlier_version_is_migrated, Values == [2]) :-
    notes(2, Later),
    with_file(File, ( with_notes(File, Old, note(Old, 1), []),
                      with_store(File, Later, _, true, [migrate(doubled)]),
                      with_store(File, Later, S, noted(S, Values), [])
                    )).

% FTS5 prepares statements of its own, and frees them itself.
test(closing_with_a_search_index, Run == run(0, "[[1]]", "")) :-
    with_file(File,
              ( format(atom(Goal), '~q',
                       [ ( use_module(library(trawl/store)),
                           with_store(File,
                                      format("", 1, 1, ["CREATE VIRTUAL TABLE t
                                                         USING fts5 (c)"]),
                                      S,
                                      ( store_run(S, "INSERT INTO t VALUES (1)",
                                                  []),
                                        store_rows(S, "SELECT c FROM t('1')",
                                                   [], Rows)
                                      ),
                                      []),
                           print(Rows)
                         )
                       ]),
                swipl(['-g', Goal, '-t', halt], Run,
                      [environment(['MALLOC_PERTURB_'=165])])
              )).

test(other_database, Cause == other_database("notebook")) :-
    with_file(File,
              ( with_store(File, format("", 0, 0, ["CREATE TABLE t (c)"]),
                           _, true, []),
                refused(File, Cause)
              )).

test(not_a_database, Cause == not_a_database) :-
    with_file(File, ( write_file(File, "http://a.test/feed\n"),
                      refused(File, Cause)
                    )).

test(damaged, [forall(member(Gap, ["", "garbage!"])), Cause == damaged]) :-
    with_file(File,
              ( fill(File),
                bytes(File, Bytes),
                sub_string(Bytes, 0, 16384, _, Start),
                ( Gap == "" -> End = "" ; sub_string(Bytes, 16392, _, 0, End) ),
                atomics_to_string([Start, Gap, End], Damaged),
                write_bytes(File, Damaged),
                refused(File, Cause)
              )).

test(writers_take_turns, Count == 20000) :-
    with_file(File,
              ( concurrent_forall(between(1, 4, _), fill(File), [threads(4)]),
                with_notes(File, S, noted(S, Values), [])
              )),
    length(Values, Count).

test(a_time_limit_ends_the_wait, Ball == time_limit_exceeded) :-
    Wait = with_notes(File, B, call_with_time_limit(0.05, note(B, 1)), []),
    catch(with_file(File, with_notes(File, A, store_transaction(A, Wait), [])),
          Ball, true).

test(exclusive, [ forall(member(Before, [true, fill(File)])),
                  error(store_error(busy))
                ]) :-
    Options = [exclusive(true), lock_timeout(0.02)],
    with_file(File,
              ( Before,
                with_notes(File, _, with_notes(File, _, true, Options), Options)
              )).

test(terms_of_format_1,
     forall(member(Term-Text,
                   [ item{by: author{name: ''}, tags: ['A b'], title: "é\n\""} -
                     "item{by:author{name:''},tags:['A b'],title:\"é\\n\\\"\"}",
                     job('http://a/?b', -1, [a-"s"], '[]', (a:-b)) -
                     "job('http://a/?b',-1,[-(a,\"s\")],'[]',:-(a,b))"
                   ]))) :-
    text_term(Text, Read),
    assertion(Read == Term),
    term_text(Term, Written),
    text_term(Written, Again),
    assertion(Again == Term).

:- end_tests(store).
