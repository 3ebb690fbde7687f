:- module(trawl_cli_feed_list,
          [ reader_options/2,   % +Flags, -Options
            reading_options/2,  % +Flags, -Options
            make_folder_for/2,  % +Key, +Options
            feed_sources/4,     % +Operands, +Flags, -Sources, -Options
            with_names/2,       % +Options0, -Options
            with_list/3         % +Options, -List, :Goal
          ]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(filesex), [directory_file_path/3, make_directory_path/1]).
:- use_module(library(lists), [append/3, list_to_set/2, member/2]).
:- use_module(library(option), [option/2]).
:- use_module('../options', [option_value/3]).
:- use_module('../reader', [feed_subscriptions/3]).
:- use_module('../url/typed', [web_url/2]).
:- use_module(feed_messages, []).
:- use_module(operands, [operand_source/2, load_rules_option/2]).
:- use_module(report, [complain/1, note_failure/0, exit_status/1]).

/** <module> Which list, state file and rules a command line means
*/

:- meta_predicate with_list(+, -, 1).

%!  reader_options(+Flags:list, -Options:list) is det.
%
%   Options is Flags, completed by feeds(File) and state(File). If the list is
%   the one in the user's home, they also have home_rules(File).

reader_options(Flags, Options) :-
    once(places(Flags, Places)),
    append(Flags, Places, Options).

places(Flags, [state(State)]) :-
    option(feeds(List), Flags),
    usual_names(_, Name),
    (   option(global(true), Flags)
    ->  throw(usage(trawl(not_together('--global', '--feeds'))))
    ;   web_url(List, _)
    ->  State = Name
    ;   file_directory_name(List, Folder),
        directory_file_path(Folder, Name, State)
    ).
places(Flags, [feeds(List), state(State), home_rules(Rules)]) :-
    usual_names(ListName, StateName),
    home_file(config, ListName, List),
    home_file(config, 'rules.pl', Rules),
    home_file(data, StateName, State),
    (   option(global(true), Flags)
    ;   \+ access_file(ListName, exist),
        exists_file(List)
    ).
places(Flags, [feeds(List), state(State)]) :-
    usual_names(List, State),
    ( option(global(true), Flags) -> throw(trawl(no_home)) ; true ).

usual_names(List, State) :-
    option_value(feeds, [], List),
    option_value(reader:state, [], State).

% As the XDG Base Directory Specification has it.
home_file(Kind, Name, File) :-
    base_folder(Kind, Variable, Default),
    (   getenv(Variable, Base),
        is_absolute_file_name(Base)
    ->  true
    ;   getenv('HOME', Home),
        is_absolute_file_name(Home),
        directory_file_path(Home, Default, Base)
    ),
    atomic_list_concat([Base, trawl, Name], /, File).

base_folder(config, 'XDG_CONFIG_HOME', '.config').
base_folder(data,   'XDG_DATA_HOME',   '.local/share').

%!  make_folder_for(+Key:term, +Options:list) is det.
%
%   Make the folder of the option Key, if that is a file in the user's home.

make_folder_for(Key, Options) :-
    option_value(Key, Options, File),
    file_base_name(File, Name),
    (   base_folder(Kind, _, _),
        home_file(Kind, Name, File)
    ->  file_directory_name(File, Folder),
        make_directory_path(Folder)
    ;   true
    ).

%!  reading_options(+Flags:list, -Options:list) is det.
%
%   As reader_options/2, with the rules loaded.

reading_options(Flags, Options) :-
    reader_options(Flags, Placed),
    (   \+ option(rules(_), Placed),
        option(home_rules(File), Placed),
        exists_file(File)
    ->  Ruled = [rules(File)|Placed]
    ;   Ruled = Placed
    ),
    (   option(tag(_), Ruled), \+ option(rules(_), Ruled)
    ->  throw(usage(trawl(tag_without_rules)))
    ;   load_rules_option(Ruled, Options)
    ).

%!  feed_sources(+Operands:list(atom), +Options0:list, -Sources:list,
%!               -Options:list) is det.
%
%   Sources is Operands, or else the chosen feeds of the list, whose names are
%   then in Options.

feed_sources([], Options, Sources, [subscriptions(All)|Options]) :-
    with_list(Options, List, feed_subscriptions(List, All)),
    maplist(get_dict(url), All, URLs),
    list_to_set(URLs, Sources),
    (   Sources == [],
        exit_status(0),
        \+ ( option(feed(_), Options) ; option(folder(_), Options) )
    ->  option_value(feeds, Options, File),
        complain(trawl(empty_list(File)))
    ;   true
    ).
feed_sources([Operand|Operands], Options0, Sources, Options) :-
    (   member(Flag-Option, ['--feed'-feed(_), '--folder'-folder(_)]),
        option(Option, Options0)
    ->  throw(usage(trawl(not_together(Flag, 'a source'))))
    ;   maplist(operand_source, [Operand|Operands], Sources)
    ),
    % A state in this folder is still used after a list is made in the home.
    (   findall(File, member(state(File), Options0), [_]),
        option(home_rules(_), Options0),
        usual_names(_, Here),
        exists_file(Here)
    ->  Options = [state(Here)|Options0]
    ;   Options = Options0
    ).

%!  with_names(+Options0:list, -Options:list) is det.
%
%   Options has all the subscriptions of the list, if that is a file. What is
%   wrong with it is left to the commands that fetch.

with_names(Options0, Options) :-
    option_value(feeds, Options0, File),
    (   exists_file(File)
    ->  feed_subscriptions(file(File), All, [warnings(_)]),
        Options = [subscriptions(All)|Options0]
    ;   Options = Options0
    ).

%!  with_list(+Options:list, -List:source, :Goal:callable) is det.
%
%   Call Goal with the options for reading the user's List. A line of it that
%   is left out is a failure. --encoding is about the feeds, not the list.

with_list(Options, List, Goal) :-
    option_value(feeds, Options, File),
    ( File == (-) -> operand_source(File, List) ; List = File ),
    exclude(subsumes_term(encoding(_)), Options, Own),
    catch(call(Goal, [skipped(Count)|Own]),
          error(existence_error(source_sink, _), _),
          throw(trawl(no_list(File)))),
    ( Count > 0 -> note_failure ; true ).
