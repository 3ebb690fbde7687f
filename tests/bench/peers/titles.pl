/*  Prints the titles of the listed feeds with SWI-Prolog's own libraries.
*/
:- use_module(library(http/http_open)).
:- use_module(library(main)).
:- use_module(library(sgml)).
:- initialization(main, main).

main([List]) :-
    read_file_to_string(List, Text, []),
    split_string(Text, "\n", "", Lines),
    set_stream(user_output, buffer(full)),
    forall(( member(URL, Lines), URL \== "" ), show(URL)).

show(URL) :-
    setup_call_cleanup(http_open(URL, In, []),
                       load_xml(In, [element(rss, _, Children)], []),
                       close(In)),
    memberchk(element(channel, _, Channel), Children),
    memberchk(element(title, _, [Name]), Channel),
    format("*** ~w ***~n", [Name]),
    forall(( member(element(item, _, Item), Channel),
             memberchk(element(title, _, [Title]), Item)
           ),
           format("\t~w~n", [Title])),
    nl.
