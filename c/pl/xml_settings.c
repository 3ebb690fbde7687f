#include "pl/xml_settings.h"

#include "pl/errors.h"
#include "xml/space.h"

typedef bool (*ItemGetter)(term_t term, Arena *arena, void *item);

/* References to the arguments of a compound, in a row; or 0. */
static term_t arguments_of(term_t term, size_t arity) {
    term_t arguments = PL_new_term_refs((int)arity);
    for (size_t i = 0; arguments && i < arity; i++)
        if (!PL_get_arg(i + 1, term, arguments + i)) {
            (void)PL_type_error("compound", term);
            return 0;
        }
    return arguments;
}

/* An array of the list's items, or NULL. */
static void *get_array(term_t list, Arena *arena, ItemGetter get, size_t size, size_t *count) {
    if (PL_skip_list(list, 0, count) != PL_LIST) {
        (void)PL_type_error("list", list);
        return NULL;
    }
    char *items = arena_allocate(arena, *count * size);
    if (!items) {
        raise_no_memory();
        return NULL;
    }
    term_t head = PL_new_term_ref(), tail = PL_copy_term_ref(list);
    bool fine = head && tail;
    for (size_t i = 0; fine && PL_get_list(tail, head, tail); i++)
        fine = get(head, arena, items + i * size);
    return fine ? items : NULL;
}

static bool get_slice(term_t term, Arena *arena, void *item) {
    Slice *slice = item;
    bool fine;
    PL_STRINGS_MARK();
    fine =
        get_text(term, slice) && ((*slice = arena_copy(arena, *slice)).data || raise_no_memory());
    PL_STRINGS_RELEASE();
    return fine;
}

bool get_slices(term_t list, Arena *arena, Slices *slices) {
    slices->items = get_array(list, arena, get_slice, sizeof(Slice), &slices->count);
    return slices->items != NULL;
}

/* Parent-Children */
static bool get_rule(term_t term, Arena *arena, void *item) {
    KeepRule *rule = item;
    term_t parts = arguments_of(term, 2);
    return parts && get_slice(parts, arena, &rule->parent) &&
           get_slices(parts + 1, arena, &rule->children);
}

/* Space:Label, where Space may be unbound. */
static bool get_pattern(term_t term, Arena *arena, void *item) {
    NamePattern *pattern = item;
    term_t parts = arguments_of(term, 2);
    *pattern = (NamePattern){.any_space = parts && PL_is_variable(parts)};
    return parts && (pattern->any_space || get_slice(parts, arena, &pattern->space)) &&
           get_slice(parts + 1, arena, &pattern->label);
}

static bool is_atom(term_t term, const char *name) {
    char *text;
    return PL_get_atom_chars(term, &text) && strcmp(text, name) == 0;
}

/* `document`, or a list of patterns. */
static bool get_selection(term_t term, Arena *arena, XmlSettings *settings) {
    settings->selects = !is_atom(term, "document");
    if (settings->selects)
        settings->patterns =
            get_array(term, arena, get_pattern, sizeof(NamePattern), &settings->pattern_count);
    return !settings->selects || settings->patterns;
}

static bool get_space(term_t term, SpaceMode *mode) {
    Slice name;
    return get_text(term, &name) &&
           (space_mode_named(name, mode) || PL_domain_error("space", term));
}

/* Parents-Children */
static bool get_bulk(term_t term, Arena *arena, ReadSettings *settings) {
    term_t parts = arguments_of(term, 2);
    return parts && get_slices(parts, arena, &settings->bulk_parents) &&
           get_slices(parts + 1, arena, &settings->bulk_children);
}

static bool get_limits(term_t term, XmlLimits *limits) {
    term_t parts = arguments_of(term, 5);
    return parts && get_limit(parts, &limits->nesting) &&
           get_limit(parts + 1, &limits->attributes) && get_limit(parts + 2, &limits->expansion) &&
           get_limit(parts + 3, &limits->names) && get_limit(parts + 4, &limits->size);
}

bool get_xml_settings(term_t term, Arena *arena, ReadSettings *settings) {
    enum { SELECTION, DIALECT, SPACE, CDATA, ATTRIBUTE_VALUE, KEEP, BULK, LIMITS, ARITY };
    term_t parts = arguments_of(term, ARITY);
    if (!parts)
        return false;
    *settings = (ReadSettings){
        .parser.namespaces = is_atom(parts + DIALECT, "xmlns"),
        .texts = is_atom(parts + CDATA, "string") ? AS_STRING : AS_ATOM,
        .attribute_values = is_atom(parts + ATTRIBUTE_VALUE, "string") ? AS_STRING : AS_ATOM,
    };
    XmlSettings *parser = &settings->parser;
    parser->rules = get_array(parts + KEEP, arena, get_rule, sizeof(KeepRule), &parser->rule_count);
    return parser->rules && get_bulk(parts + BULK, arena, settings) &&
           get_selection(parts + SELECTION, arena, parser) &&
           get_space(parts + SPACE, &parser->space) && get_limits(parts + LIMITS, &parser->limits);
}
