:- module(trawl_store_terms,
          [ term_text/2,                % +Term, -Text
            text_term/2                 % +Text, -Term
          ]).

/** <module> Terms as they are stored

The text is one line, and does not depend on the flags or operators of the
program that writes or reads it.
*/

%!  term_text(+Term:term, -Text:string) is det.

term_text(Term, Text) :-
    format(string(Text), '~k', [Term]).

%!  text_term(+Text:text, -Term:term) is det.

text_term(Text, Term) :-
    read_term_from_atom(Text, Term, [module(system), double_quotes(string)]).
