:- module(test_paths,
          [ project_file/2,             % +Relative, -Absolute
            with_folder/2,              % -Folder, :Goal
            write_file/2,               % +File, +Text
            write_bytes/2               % +File, +Bytes
          ]).
:- use_module(library(filesex)).

:- meta_predicate with_folder(-, 0).

project_file(Relative, Absolute) :-
    module_property(test_paths, file(Here)),
    file_directory_name(Here, Support),
    absolute_file_name('../..', Root, [relative_to(Support)]),
    directory_file_path(Root, Relative, Absolute).

%   Call Goal once with a new, empty Folder, which is removed afterwards.

with_folder(Folder, Goal) :-
    tmp_file(trawl, Folder),
    setup_call_cleanup(make_directory(Folder),
                       once(Goal),
                       delete_directory_and_contents(Folder)).

write_file(File, Text) :-
    write_encoded(File, utf8, Text).

write_bytes(File, Bytes) :-
    write_encoded(File, octet, Bytes).

write_encoded(File, Encoding, Text) :-
    setup_call_cleanup(open(File, write, Out, [encoding(Encoding)]),
                       write(Out, Text),
                       close(Out)).
