/*  Writes bash completion from the command's own tables:

        swipl -p library=prolog tools/write_completion.pl -- FILE
*/
:- use_module(library(main), [main/0]).
:- use_module(library(trawl/cli/commands), [command/4, command_flag/2]).
:- initialization(main, main).

main([File]) :-
    setup_call_cleanup(tell(File), completion, told).

completion :-
    format('_trawl() {
    local command=${COMP_WORDS[1]} word=$2 previous=$3 words=
    [[ $command == -* ]] && command=read
    case $COMP_CWORD:$command:$previous:$word in~n'),
    forall(choice(Pattern, Words), print_choice(Pattern, Words)),
    format('    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _trawl trawl~n').

print_choice(Format-Arguments, Words) :-
    atomic_list_concat(Words, ' ', Text),
    format("    ~@) words='~w' ;;~n", [format(Format, Arguments), Text]).

%   choice(-Pattern, -Words): where Pattern matches, Words may follow.

choice('*:~w:~w:*'-[Command, Spelling], Values) :-
    command_flag(Command, Flag),
    flag{spelling: Spelling, type: oneof(Values)} :< Flag.
choice('*:~w:*:-*'-[Command], ['--help'|Spellings]) :-
    command(Command, _, _, _),
    findall(Spelling,
            ( command_flag(Command, Flag), Spelling = Flag.spelling ),
            Spellings).
choice('1:*'-[], Commands) :-
    findall(Command, command(Command, _, _, _), Commands).
