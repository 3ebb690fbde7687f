:- use_module(library(plunit)).
:- use_module(library(trawl/html)).
:- use_module(support(paths)).
:- use_module(support(programs)).

compile("cc -D_GNU_SOURCE -Ic -o \"$0\" tests/html/chunks.c tests/fuzz/html.c \c
         c/html/*.c c/html/tree/*.c c/text/*.c c/url/*.c \c
         -licuuc -lidn2 -lpsl").

:- begin_tests(html_chunks).

test(cuts_change_neither_tree_nor_links, Run == run(0, "4000\n", "")) :-
    project_file('.', Root),
    project_file('tests/fuzz/html.dict', Dictionary),
    read_file_to_string(Dictionary, Words, []),
    compile(Command),
    with_folder(Folder,
                ( atom_concat(Folder, '/chunks', Program),
                  run_program(path(sh), ['-c', Command, Program],
                              run(0, _, _), [cwd(Root)]),
                  run_program(Program, [], Run, [input(Words)])
                )).

test(page_of_several_chunks, Length-Links == 5_000_000-[link(x, a, [], "y")]) :-
    format(string(Page), "<p>~*c<a href=x>y", [5_000_000, 0xE9]),
    html_read(string(Page), [element(p, [], [Text, _])], [fragment(div)]),
    atom_length(Text, Length),
    html_links(string(Page), Links, []).

:- end_tests(html_chunks).
