:- use_module(library(plunit)).
:- use_module(library(predicate_options)).
:- use_module(library(readutil)).
:- use_module(library(trawl)).
:- use_module(library(trawl/cli/arguments)).
:- use_module(library(trawl/cli/commands)).
:- use_module(library(trawl/messages)).
:- use_module(library(trawl/options)).
:- use_module(support(paths)).
:- use_module(support(servers)).

%   A row of a table in the manual whose first column is headed Option, as
%   the names that it is about and its cell under Default, or "".

manual_row(Names, Default) :-
    project_file('docs/*.md', Pattern),
    expand_file_name(Pattern, Files),
    member(File, Files),
    read_file_to_string(File, Page, [encoding(utf8)]),
    atomic_list_concat(Blocks, '\n\n', Page),
    member(Block, Blocks),
    split_string(Block, "\n", "", Lines),
    maplist([Line, Cells]>>split_string(Line, "|", " ", Cells), Lines, Table),
    Table = [Header, _|Rows],
    Header = ["", "Option"|_],
    member(Row, Rows),
    Row = ["", First|_],
    findall(Name, quoted_name(First, Name), Names),
    (   nth1(Column, Header, "Default")
    ->  nth1(Column, Row, Default)
    ;   Default = ""
    ).

quoted_name(Cell, Name) :-
    split_string(Cell, "`", "", Parts),
    nth0(Index, Parts, Quoted),
    Index mod 2 =:= 1,
    split_string(Quoted, "(", "", [Text|_]),
    split_string(Text, "-/", "", [_]),          % no flag or predicate
    atom_string(Name, Text).

%   The value that a cell states. Fails for one that describes it in words.

stated("none", inf).
stated(Cell, Value) :-
    split_string(Cell, "`", "", ["", Text, ""]),
    atom_string(Value, Text).
stated(Cell, Value) :-
    split_string(Cell, " ", "", [Grouped|Unit]),
    split_string(Grouped, ",", "", Groups),
    atomics_to_string(Groups, Digits),
    number_string(Number, Digits),
    ( Unit == ["MB"] -> Value is Number << 20 ; Value = Number ).

same_default(Name, Value) :-
    option(_, Name, _, Default, _),
    (   Default == (-)
    ;   format(atom(Text), '~w', [Default]),
        format(atom(Text), '~w', [Value])
    ).

:- begin_tests(options).

test(value, [ forall(member(Key-Options-Expected,
                            [ timeout-[]-30,
                              timeout-[timeout(1), timeout(2)]-1,
                              timeout-[timeout=1]-1,
                              max_size-[max_size(infinite)]-inf,
                              (xml:recover)-[]-false,
                              (feed:recover)-[]-true,
                              match-[]-[],
                              match-[match(a), limit(1), match(b)]-[a, b]
                            ])),
              Value == Expected
            ]) :-
    option_value(Key, Options, Value).
test(no_value, fail) :-
    option_value(base_url, [], _).
test(wrong_type, error(type_error(nonneg, inf))) :-
    option_value(retries, [retries(inf)], _).
test(misspelt_key, error(existence_error(option, time_out))) :-
    option_value(time_out, [], _).
test(values, Dict == options{base_url: none, delay: 0, state: a}) :-
    option_values([base_url, delay, crawl:state], [state(a)], Dict).

test(defaults_have_their_types,
     forall(( option(Group, Name, _, Default, _), Default \== (-) ))) :-
    Option =.. [Name, Default],
    option_value(Group:Name, [Option], _).

test(declared) :-
    current_predicate_options(trawl_html:html_read/3, 3, Options),
    memberchk(cdata(oneof([atom, string])), Options),
    memberchk(warnings(Type), Options),
    memberchk(Type, [-list, list]).     % 9.2 leaves out the mode

test(manual_agrees, Wrong == []) :-
    findall(Name-Cell, ( manual_row(Names, Cell), member(Name, Names) ), Rows),
    assertion(memberchk(timeout-"30", Rows)),
    findall(Name-Cell,
            ( member(Name-Cell, Rows),
              (   \+ option(_, Name, _, _, _)
              ;   stated(Cell, Value),
                  \+ same_default(Name, Value)
              )
            ),
            Wrong).

test(cannot_honour,
     [ forall(member(Goal-Expected,
         [ xml_read(S, _, [concurrency(2)])-
           "xml_read/3 cannot honour the option concurrency",
           xml_element(S, a, _, [max_time(1)])-
           "xml_element/4 cannot honour the option max_time",
           html_read(S, _, [space=remove])-
           "html_read/3 cannot honour the option space",
           html_read(S, _, [max_nesting(9)])-
           "html_read/3 cannot honour the option max_nesting",
           html_links(S, _, [host_concurrency(1)])-
           "html_links/3 cannot honour the option host_concurrency"
         ])),
       Text == Expected
     ]) :-
    S = string("<a/>"),
    Error = error(unsupported_option(_, _), _),
    catch(Goal, Error, true),
    message_text(Error, Text).

test(unknown_is_ignored, DOM == [element(a, [], [])]) :-
    xml_read(string("<a/>"), DOM, [syntax_errors(quiet), verbose]).

test(passed_on, Elements == [element(b, [], [])]) :-
    with_server(['/'-html("<a><b/></a>")], Base,
                findall(Element, xml_element(Base, b, Element, [max_size(99)]),
                        Elements)).

test(about_the_reply,
     [ forall(member(Goal, [ xml_read(URL, _), xml_element(URL, a, _),
                             html_read(URL, _), html_links(URL, _)
                           ])),
       Status-Final == 200-URL
     ]) :-
    with_server(['/a'-html("<a/>")], Base,
                ( atom_concat(Base, '/a', URL),
                  once(call(Goal, [status_code(Status), final_url(Final)]))
                )).

test(repeated_flags,
     Options == [ match(a), request_header('X-Key'='1: 2'), match(b),
                  max_size(inf), request_header('X-Key'='3')
                ]) :-
    command_line([ read, '--match', a, '--header', 'X-Key: 1: 2 ', '--match', b,
                   '--max-size=inf', '--max-size', inf, '--header=X-Key:3'
                 ], run(read, [], Options)).

test(every_listed_flag_has_a_syntax, Lacking == []) :-
    findall(Command-Listed,
            ( command(Command, _, _, Flags),
              member(Listed, Flags),
              \+ trawl_cli_flags:listed_flag(Listed, _)
            ),
            Lacking).

:- end_tests(options).
