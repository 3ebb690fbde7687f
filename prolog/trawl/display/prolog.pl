:- module(trawl_display_prolog,
          [ term_line/1                 % +Term
          ]).

/** <module> Prolog terms, one a line */

%!  term_line(+Term:any) is det.
%
%   Write Term and a full stop on one line, so that read/1 reads it back
%   whatever operators the reader has declared. A stream or other blob is
%   written as an atom.

term_line(Term) :-
    write_term(Term, [ quoted(true), spacing(next_argument), module(system),
                       blobs(portray), portray_goal(blob_atom),
                       numbervars(false), fullstop(true), nl(true)
                     ]).

blob_atom(Blob, _Options) :-
    format(atom(Name), "~w", [Blob]),
    writeq(Name).
