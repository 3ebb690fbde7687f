:- module(trawl_foreign,
          [ handle_close/1              % +Handle
          ]).
:- use_module(library(shlib), [load_foreign_library/2]).

/** <module> Load the C half of trawl

Each binding defines its predicates in the module that wraps it, so such a
module need only load this one.

The library is declared as a resource. That makes a saved state carry it,
however the state was compiled. The trawl command has it linked in.
*/

:- prolog_load_context(directory, Here),
   current_prolog_flag(arch, Arch),
   atomic_list_concat([Here, '/../../lib/', Arch, '/trawl4pl'], Library),
   absolute_file_name(Library, File, [file_type(executable), access(read)]),
   compile_aux_clauses([resource(trawl4pl, File)]).

:- dynamic loaded/0.
:- volatile loaded/0.

load_library :-
    loaded,
    !.
load_library :-
    install,
    assertz(loaded).

install :-
    current_predicate(install_linked_, Install),
    !,
    call(Install).
install :-
    Carried = 'res://trawl_foreign:trawl4pl',
    (   exists_file(Carried)
    ->  File = Carried
    ;   resource(trawl4pl, File)
    ),
    load_foreign_library(File, install_trawl4pl).

:- initialization(load_library, now).
:- initialization(load_library, restore_state).

%!  handle_close(+Handle:blob) is det.
%
%   Destroy the C object behind Handle. Closing twice does no harm; any
%   other use of a closed handle is an existence error.

handle_close(Handle) :-
    handle_close_(Handle).
