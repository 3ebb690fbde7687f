/* Text between Prolog and C, where it is always valid UTF-8. Like PL_ functions, these give false
 * with an exception pending. */
#ifndef TRAWL_PL_TEXT_H
#define TRAWL_PL_TEXT_H

#include <SWI-Prolog.h>

#include "text/buffer.h"

typedef enum { AS_ATOM = PL_ATOM, AS_STRING = PL_STRING } TextType;

/* Makes an atom or a string. Much faster than REP_UTF8, and it leaks no atom. */
bool put_text(term_t term, TextType type, Slice utf8);
bool unify_text(term_t term, TextType type, Slice utf8);

/* Prolog scans its stacks after every 10,000 atoms that C lets go of, which is quadratic while a
 * large term is being built. Hold them until it is done. A zeroed HeldAtoms holds none. */
typedef struct {
    Buffer atoms;
} HeldAtoms;

bool put_held_text(term_t term, TextType type, Slice utf8, HeldAtoms *held); /* which may be NULL */
void release_atoms(HeldAtoms *held);

/* Any Prolog text, as UTF-8 with a NUL after it; a lone surrogate becomes U+FFFD. It lasts until
 * the predicate returns: in a loop, bracket it with PL_STRINGS_MARK() and PL_STRINGS_RELEASE(). */
bool get_text(term_t term, Slice *utf8);

/* Appends the same, several times faster if it is a string that is not ASCII. */
bool append_text(Buffer *utf8, term_t term);

/* A string of bytes, in place. Prolog moves its strings, so the view lasts only until the next
 * call that makes a term or handles signals. */
bool view_bytes(term_t term, Slice *bytes);
bool unify_bytes(term_t term, Slice bytes);

#endif
