/* Names in any case, for trawl/feed/elements.pl and outline.pl. */
#include "pl/install.h"
#include "pl/text.h"

enum { LONGEST_NAME = 64 };

/* False for a name with wide characters, which no table has. */
static bool get_name(term_t term, Slice *name) {
    return PL_get_atom_nchars(term, &name->length, (char **)&name->data);
}

/* lower_name_(+Name, -Lower). Only ASCII letters change, and only in a name that may be known. */
static foreign_t lower_name_(term_t name, term_t result) {
    Slice text;
    char lower[LONGEST_NAME];
    bool differs = false;
    if (get_name(name, &text) && text.length <= LONGEST_NAME)
        for (size_t i = 0; i < text.length; i++) {
            lower[i] = ascii_lower(text.data[i]);
            differs |= lower[i] != text.data[i];
        }
    return differs ? PL_unify_chars(result, PL_ATOM, text.length, lower) : PL_unify(result, name);
}

/* Leaves the local name in `name`. A namespace declaration has none. */
static bool get_local(term_t name, term_t scratch, Slice *local) {
    if (PL_get_arg(1, name, scratch)) {
        Slice space;
        if ((get_name(scratch, &space) && slice_equal(space, SLICE("xmlns"))) ||
            !PL_get_arg(2, name, name))
            return false;
    }
    return get_name(name, local);
}

/* attribute_(+Attributes, +Local, -Value) is semidet: the one of just that name, or else the first
 * in another case or namespace. */
static foreign_t attribute_(term_t attributes, term_t wanted, term_t value) {
    term_t rest = PL_copy_term_ref(attributes), pair = PL_new_term_refs(4);
    term_t name = pair + 1, scratch = pair + 2, found = pair + 3;
    Slice wanted_name, local;
    if (!rest || !pair || !get_name(wanted, &wanted_name))
        return FALSE;
    bool has_found = false;
    while (PL_get_list(rest, pair, rest) && PL_get_arg(1, pair, name)) {
        bool is_plain = PL_is_atom(name);
        if (!get_local(name, scratch, &local) || !slice_equal_caseless(local, wanted_name))
            continue;
        bool is_exact = is_plain && slice_equal(local, wanted_name);
        if (is_exact || !has_found)
            has_found = PL_get_arg(2, pair, found);
        if (is_exact)
            break;
    }
    return has_found && PL_unify(value, found);
}

/* The local part of the name in the first argument, or 0. */
static atom_t local_of(term_t named, term_t name) {
    atom_t local;
    bool is_found =
        PL_get_arg(1, named, name) &&
        (PL_get_atom(name, &local) || (PL_get_arg(2, name, name) && PL_get_atom(name, &local)));
    return is_found ? local : 0;
}

/* nests_(+Parts) is semidet: in some part(_, Element, _), a child has the name of Element. */
static foreign_t nests_(term_t parts) {
    term_t rest = PL_copy_term_ref(parts), item = PL_new_term_refs(5);
    term_t nodes = item + 1, node = item + 2, name = item + 3, own = item + 4;
    while (rest && item && PL_get_list(rest, item, rest) && PL_get_arg(2, item, item) &&
           PL_get_arg(1, item, own) && PL_get_arg(3, item, nodes))
        for (atom_t local = local_of(item, name); PL_get_list(nodes, node, nodes);)
            if (local_of(node, name) == local && PL_get_arg(1, node, name) &&
                PL_compare(name, own) == 0 && PL_get_arg(3, node, name))
                return TRUE;
    return FALSE;
}

void install_elements(void) {
    DEFINE_PREDICATE("trawl_feed_outline", nests_, 1);
    DEFINE_PREDICATE("trawl_feed_elements", lower_name_, 2);
    DEFINE_PREDICATE("trawl_feed_elements", attribute_, 3);
}
