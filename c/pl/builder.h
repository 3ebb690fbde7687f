/* Builds a list of element(Name, Attributes, Children) terms and texts from a parser's events.
 *
 * A builder works in term references, so it serves one call of a foreign predicate, which must not
 * discard references or frames in between. It copies all text, which is valid UTF-8, and does not
 * recurse. Like PL_ functions, these give false or NULL with an exception pending, such as a stack
 * overflow; after that, only builder_free() may be called. */
#ifndef TRAWL_PL_BUILDER_H
#define TRAWL_PL_BUILDER_H

#include "pl/text.h"

typedef struct Builder Builder;

Builder *builder_new(TextType texts, TextType attribute_values);
void builder_free(Builder *builder); /* takes NULL too */

/* Opens an element. Its attributes come next, then its children. */
bool builder_open(Builder *builder, Slice name);
bool builder_attribute(Builder *builder, Slice name, Slice value);

/* The same for a name that is a term, such as URI:Local. */
bool builder_open_term(Builder *builder, term_t name);
bool builder_attribute_term(Builder *builder, term_t name, Slice value);

/* Each adds one child: the parser merges adjacent texts. */
bool builder_text(Builder *builder, Slice text);
bool builder_child(Builder *builder, term_t child);

bool builder_close(Builder *builder);

/* Unifies `list` with what stands at the top level. Every element must have been closed. */
bool builder_finish(Builder *builder, term_t list);

/* For the terms that a caller makes itself. */
functor_t functor_named(const char *name, size_t arity);

#endif
