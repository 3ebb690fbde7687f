/*  Runs the examples in the README and the docs, and follows their links.
*/
:- use_module(library(plunit)).
:- use_module(library(filesex)).
:- use_module(library(readutil)).
:- use_module(support(nginx)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(redis)).

page(File) :-
    member(Pattern, ['README.md', 'docs/*.md']),
    project_file(Pattern, Absolute),
    expand_file_name(Absolute, Files),
    member(File, Files).

page_text(File, Text) :-
    read_file_to_string(File, Text, [encoding(utf8)]).

block(Text, Language, Code) :-
    atomic_list_concat(Parts, '\n```', Text),
    nth0(Index, Parts, Part),
    Index mod 2 =:= 1,
    once(sub_atom(Part, Before, _, After, '\n')),
    sub_atom(Part, 0, Before, _, Language),
    sub_atom(Part, _, After, 0, Code).

replace(Old-New, Text0, Text) :-
    atomic_list_concat(Parts, Old, Text0),
    atomic_list_concat(Parts, New, Text).

%   The blocks of a page run in turn, in a folder with the files that they
%   speak of.

run_examples(File, Site, Redis) :-
    setenv(https_proxy, Site),          % so no link of a sample leaves loopback
    page_text(File, Written),
    atom_concat('http://', Host, Site),
    foldl(replace, [ 'https://example.org'-Site, 'example.org'-Host,
                     'redis://localhost:6379/0'-Redis
                   ],
          Written, Text),
    with_folder(Folder,
                ( forall(given_file(Site, Name, Content),
                         save(Folder, Name, Content)),
                  forall(block(Text, Language, Code),
                         run_block(Language, Code, Folder))
                )).

given_file(Site, 'feeds.txt', Text) :-
    format(string(Text), '~w/feeds/podcast.rss~n', [Site]).
given_file(Site, 'subscriptions.opml', Text) :-
    format(string(Text),
           '<opml><body><outline xmlUrl="~w/feeds/blog.atom"/></body></opml>',
           [Site]).
given_file(_, 'shop.pl', "scrape(Page, Page.title).").

save(Folder, Name, Text) :-
    directory_file_path(Folder, Name, File),
    write_file(File, Text).

% Queries must succeed, and clauses must load with nothing left undefined.
run_block(prolog, Code, Folder) :-
    !,
    forall(saved_as(Code, Name), save(Folder, Name, Code)),
    atomic_list_concat([ ':- encoding(utf8).', ':- use_module(library(trawl)).',
                         ':- style_check(-singleton).', Code, ''
                       ], '\n', Program),
    save(Folder, 'block.pl', Program),
    swipl([ '-q', '--on-warning=status', '--on-error=status',
            '-g', 'list_undefined([module_class([user])])', '-t', halt,
            'block.pl'
          ], Run, [cwd(Folder)]),
    assertion(Code-Run = _-run(0, _, _)).
% The sample site has a broken link, for which a crawl or a check exits with 1.
% curl deadlocks if ASan is preloaded.
run_block(sh, Code, Folder) :-
    !,
    project_file('.', Root),
    format(atom(Script),
           'trawl() { "~w/build/trawl" "$@" || [[ $?$1 =~~ ^1(crawl|check) ]]; }
            swipl() { command swipl -p "library=~w/prolog" "$@"; }
            curl() { env -u LD_PRELOAD curl "$@"; }
            ~w', [Root, Root, Code]),
    run_program(path(bash), ['-e', '-o', pipefail, '-c', Script], Run,
                [cwd(Folder)]),
    assertion(Code-Run = _-run(0, _, _)).
run_block(_, _, _).

saved_as(Code, Name) :-
    split_string(Code, "\n", "", [First|_]),
    string_concat("% ", Name, First),
    file_name_extension(_, pl, Name).

local_link(File, Target) :-
    page_text(File, Text),
    atomic_list_concat([_|Parts], '](', Text),
    member(Part, Parts),
    split_string(Part, ")#", "", [Target|_]),
    Target \== "",
    \+ contains(Target, "://").

:- begin_tests(manual).

test(examples, forall(page(File))) :-
    project_file('examples/site', Root),
    with_nginx(Root, Site, with_redis(Redis, run_examples(File, Site, Redis))).

test(links, all(File-Target == [])) :-
    page(File),
    local_link(File, Target),
    file_directory_name(File, Folder),
    directory_file_path(Folder, Target, Path),
    \+ access_file(Path, exist).

test(every_public_predicate_has_pldoc, Run == run(0, "", "")) :-
    swipl([ '-g', 'doc_collect(true), use_module(library(trawl)), \c
                   use_module(library(pldoc/doc_process))',
            '-g', 'module_property(trawl, exports(Exports)), \c
                   forall(( member(Name/Arity, Exports), \c
                            functor(Head, Name, Arity), \c
                            predicate_property(trawl:Head, imported_from(M)), \c
                            M \\== xpath, \c
                            \\+ doc_comment(M:Name/Arity, _, _, _) \c
                          ), writeln(Name/Arity))',
            '-t', halt
          ], Run, []).

:- end_tests(manual).
