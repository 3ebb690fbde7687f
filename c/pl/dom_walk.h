/* Walks a list of element(Name, Attributes, Children) terms and texts in document order, without
 * recursion. A walk holds term references, so it serves one call of a foreign predicate.
 *
 *     DomWalk walk;
 *     if (walk_start(&walk, content))
 *         while ((step = walk_next(&walk)) > WALK_END)
 *             if (step == WALK_ELEMENT && !walk_enter(&walk))
 *                 break;
 *     walk_free(&walk);
 */
#ifndef TRAWL_PL_DOM_WALK_H
#define TRAWL_PL_DOM_WALK_H

#include <SWI-Prolog.h>

#include "text/buffer.h"

typedef enum {
    WALK_FAULT, /* with an exception pending */
    WALK_END,
    WALK_ELEMENT,
    WALK_OTHER, /* text, or a processing instruction */
    WALK_LEAVE  /* the children of an element that was entered are done */
} WalkStep;

typedef struct {
    term_t item, rest; /* the item that was given last, and those after it */
    term_t spare;      /* for the caller */
} WalkLevel;

typedef struct {
    WalkLevel *level; /* the innermost of `levels`, until the next walk_enter() */
    size_t depth;
    Buffer levels; /* those past `depth` are kept for their references */
    functor_t element;
    unsigned steps;
} DomWalk;

bool walk_start(DomWalk *walk, term_t content);
void walk_free(DomWalk *walk);

/* Goes into the element that was given last. Otherwise its children are passed over. */
bool walk_enter(DomWalk *walk);

static inline WalkStep walk_next(DomWalk *walk) {
    const WalkLevel *level = walk->level;
    if (!(++walk->steps & 0xFFFF) && PL_handle_signals() < 0)
        return WALK_FAULT;
    if (PL_get_list(level->rest, level->item, level->rest))
        return PL_is_functor(level->item, walk->element) ? WALK_ELEMENT : WALK_OTHER;
    if (!walk->depth)
        return WALK_END;
    walk->depth--;
    walk->level--;
    return WALK_LEAVE;
}

#endif
