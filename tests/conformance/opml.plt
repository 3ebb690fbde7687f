:- use_module(library(plunit)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(readutil)).
:- use_module(library(sgml)).
:- use_module(library(trawl/reader)).
:- use_module(library(trawl/reader/list)).
:- use_module(support(paths)).
:- use_module(support(programs)).

real_list(File) :-
    project_file('../shared/corpus/opml/*.opml', Pattern),
    expand_file_name(Pattern, Files),
    member(File, Files).

subscriptions(Source, Sorted) :-
    list_subscriptions(Source, Subscriptions, _, []),
    msort(Subscriptions, Sorted).

exported(File, Folder, Export) :-
    atom_concat(Folder, '/export.opml', Export),
    trawl([import, File], run(0, _, _), [cwd(Folder)]),
    trawl([export], run(0, OPML, ""), [cwd(Folder)]),
    write_file(Export, OPML).

newsboat_urls(Folder, OPML, URLs) :-
    atom_concat(Folder, '/urls', File),
    write_file(File, ""),
    run_program(path(newsboat), ['-u', File, '-c', 'cache.db', '-i', OPML],
                run(0, _, _), [cwd(Folder), environment(['HOME'=Folder])]),
    read_file_to_string(File, Text, [encoding(utf8)]),
    lines(Text, Lines),
    maplist(first_word, Lines, Words),
    sort(Words, URLs).

first_word(Line, Word) :-
    atomic_list_concat([Word|_], ' ', Line).

has_newsboat :-
    absolute_file_name(path(newsboat), _,
                       [access(execute), file_errors(fail)]).

:- begin_tests(opml_corpus, [condition(real_list(_))]).

test(every_url_name_and_folder_is_kept,
     [forall(real_list(File)), After == Before]) :-
    subscriptions(File, Before),
    Before \== [],
    with_folder(Folder, ( exported(File, Folder, Export),
                          load_xml(Export, _, [max_errors(0)]),
                          subscriptions(Export, After)
                        )).

test(newsboat_imports_the_export,
     [condition(has_newsboat), forall(real_list(File)), Taken == Given]) :-
    feed_list(File, URLs, [warnings(_)]),
    sort(URLs, Given),
    with_folder(Folder, ( exported(File, Folder, Export),
                          newsboat_urls(Folder, Export, Taken)
                        )).

:- end_tests(opml_corpus).
