/* The tables of feed/vocabulary/, indexed by element, for trawl/feed/table.pl. Prolog fills the
 * index and reads the elements; this only finds the rows that each name has, and sorts them. */
#include <stdint.h>
#include <stdlib.h>

#include "pl/builder.h"
#include "pl/errors.h"
#include "pl/handle.h"
#include "pl/install.h"
#include "text/arena.h"

enum { BUCKETS = 512, LONGEST_NAME = 80, RANKS = 100 };

/* A row, or the spelling of a namespace, which has only a name and a vocabulary. The atoms are kept
 * alive by the facts that they came from. */
typedef struct Entry {
    struct Entry *next;
    Slice name;
    atom_t vocabulary, record, role, key, choice;
    int order, number;
} Entry;

typedef struct {
    Entry *rows[BUCKETS], *namespaces[BUCKETS];
    Arena arena;
    atom_t own, foreign, attribute, unknown, xml, base;
    functor_t candidate, element, pair, rebased;
} Index;

static void destroy_index(void *index) {
    arena_free(&((Index *)index)->arena);
    free(index);
}

static const HandleKind index_kind = {"feed_index", destroy_index};

/* Empty for a name that no table can have. */
static Slice name_of(atom_t atom) {
    Slice name;
    name.data = PL_atom_nchars(atom, &name.length);
    return name.data && name.length < LONGEST_NAME ? name : SLICE("");
}

/* The same in any case. */
static size_t bucket_of(Slice name) {
    if (!name.length)
        return 0;
    size_t first = name.data[0] | ' ', middle = name.data[name.length / 2] | ' ';
    return (name.length * 67 + first * 7 + middle * 29 + (name.data[name.length - 1] | ' ')) %
           BUCKETS;
}

static bool has_name(const Entry *entry, Slice name) {
    return slice_equal(entry->name, name) || slice_equal_caseless(entry->name, name);
}

/* Filling the index */

/* new_index_(-Index) */
static foreign_t new_index_(term_t handle) {
    Index *index = malloc(sizeof *index);
    if (index)
        *index = (Index){.own = PL_new_atom("own"),
                         .foreign = PL_new_atom("foreign"),
                         .attribute = PL_new_atom("attribute"),
                         .unknown = PL_new_atom("unknown"),
                         .xml = PL_new_atom("xml"),
                         .base = PL_new_atom("base"),
                         .candidate = functor_named("candidate", 6),
                         .element = functor_named("element", 3),
                         .pair = functor_named("-", 2),
                         .rebased = functor_named("rebased", 1)};
    return unify_handle(handle, &index_kind, index);
}

static bool add_entry(Index *index, Entry **buckets, term_t name, Entry entry) {
    atom_t atom;
    if (!PL_get_atom_ex(name, &atom))
        return false;
    entry.name = name_of(atom);
    Entry **bucket = &buckets[bucket_of(entry.name)];
    entry.next = *bucket;
    Entry *kept = arena_allocate(&index->arena, sizeof entry);
    if (!kept)
        return raise_no_memory();
    *kept = entry;
    *bucket = kept;
    return true;
}

/* index_namespace_(+Index, +Spelling, +Vocabulary) */
static foreign_t index_namespace_(term_t handle, term_t spelling, term_t vocabulary) {
    Index *index = get_handle(handle, &index_kind);
    Entry entry = {0};
    return index && PL_get_atom_ex(vocabulary, &entry.vocabulary) &&
           add_entry(index, index->namespaces, spelling, entry);
}

/* index_row_(+Index, +Local, +Vocabulary, +Record, +Role, +Key, +Choice, +Order, +Number) */
static foreign_t index_row_(term_t handle, term_t local, term_t vocabulary, term_t record,
                            term_t role, term_t key, term_t choice, term_t order, term_t number) {
    Index *index = get_handle(handle, &index_kind);
    Entry row = {0};
    return index && PL_get_atom_ex(vocabulary, &row.vocabulary) &&
           PL_get_atom_ex(record, &row.record) && PL_get_atom_ex(role, &row.role) &&
           PL_get_atom_ex(key, &row.key) && PL_get_atom_ex(choice, &row.choice) &&
           PL_get_integer_ex(order, &row.order) && PL_get_integer_ex(number, &row.number) &&
           add_entry(index, index->rows, local, row);
}

/* Looking up */

/* 0 if there is none. */
static atom_t vocabulary_of(const Index *index, atom_t namespace) {
    Slice name = name_of(namespace);
    const Entry *entry = index->namespaces[bucket_of(name)];
    while (entry && !has_name(entry, name))
        entry = entry->next;
    return entry ? entry->vocabulary : 0;
}

/* vocabulary_(+Index, +Namespace, -Vocabulary) is semidet. */
static foreign_t vocabulary_(term_t handle, term_t namespace, term_t result) {
    const Index *index = get_handle(handle, &index_kind);
    atom_t atom;
    return index && PL_get_atom_ex(namespace, &atom) && (atom = vocabulary_of(index, atom)) &&
           PL_unify_atom(result, atom);
}

typedef struct {
    atom_t namespace, local; /* the first is 0 if there is none */
} Name;

typedef struct {
    const Entry *row;
    term_t element; /* and its Use, in the next reference */
    bool has_base;
} Candidate;

enum { SCRATCH_REFERENCES = 8 };

typedef struct {
    const Index *index;
    atom_t record, own, home;
    int64_t wanted;
    term_t scratch;
    Buffer found; /* Candidates */
} Search;

/* The name in the first argument of an element or an attribute. */
static bool get_name(term_t named, term_t scratch, Name *name) {
    name->namespace = 0;
    return PL_get_arg(1, named, scratch) &&
           (PL_get_atom(scratch, &name->local) ||
            (PL_get_arg(1, scratch, scratch + 1) && PL_get_atom(scratch + 1, &name->namespace) &&
             PL_get_arg(2, scratch, scratch + 1) && PL_get_atom(scratch + 1, &name->local)));
}

static bool has_base(const Search *search, term_t element) {
    term_t rest = search->scratch, attribute = rest + 1;
    Name name;
    if (PL_get_arg(2, element, rest))
        while (PL_get_list(rest, attribute, rest))
            if (get_name(attribute, attribute + 1, &name) && name.local == search->index->base &&
                name.namespace == search->index->xml)
                return true;
    return false;
}

/* Gives whether any row has the name, wanted or not. */
static bool add_candidates(Search *search, atom_t local, atom_t vocabulary, atom_t role,
                           term_t element) {
    Slice name = name_of(local);
    bool is_known = false, is_rebased = false;
    for (const Entry *row = search->index->rows[bucket_of(name)]; row; row = row->next) {
        if (row->vocabulary != vocabulary || row->record != search->record || row->role != role ||
            !has_name(row, name))
            continue;
        if (!is_known)
            is_rebased = role != search->index->attribute && has_base(search, element);
        is_known = true;
        if (search->wanted >> row->order / RANKS & 1) {
            Candidate next = {row, element, is_rebased};
            buffer_append(&search->found, (Slice){(const char *)&next, sizeof next});
        }
    }
    return is_known;
}

/* An attribute is read as an element that holds its value. */
static bool search_attributes(Search *search, term_t rest) {
    term_t attribute = search->scratch + 4, parts = search->scratch;
    Name name;
    while (PL_get_list(rest, attribute, rest)) {
        term_t element = PL_new_term_refs(2);
        if (!element || !get_name(attribute, parts, &name))
            return false;
        if (add_candidates(search, name.local, search->own, search->index->attribute, element) &&
            !(PL_get_arg(1, attribute, parts) && PL_put_nil(parts + 1) &&
              PL_get_arg(2, attribute, parts + 2) &&
              PL_cons_list(parts + 2, parts + 2, parts + 1) &&
              PL_cons_functor_v(element, search->index->element, parts)))
            return false;
    }
    return true;
}

/* A child in no namespace, or in that of its parent, is of the format's own vocabulary, whatever
 * the publisher has called that namespace. */
static bool search_child(Search *search, Name name, term_t child) {
    const Index *index = search->index;
    atom_t vocabulary = !name.namespace || name.namespace == search->home
                            ? search->own
                            : vocabulary_of(index, name.namespace);
    return add_candidates(search, name.local, vocabulary,
                          vocabulary == search->own ? index->own : index->foreign, child) ||
           PL_put_atom(child + 1, index->unknown);
}

/* Puts Element-Use for each child element in `children`, unless that is 0. */
static bool search_children(Search *search, term_t rest, term_t children) {
    term_t first = PL_new_term_refs(2), next = first, pair = search->scratch;
    Name name;
    while (next && PL_get_list(rest, next, rest))
        if (PL_is_functor(next, search->index->element))
            next = get_name(next, search->scratch, &name) && search_child(search, name, next)
                       ? PL_new_term_refs(2)
                       : 0;
    for (; children && next > first; next -= 2)
        if (!PL_cons_functor_v(pair, search->index->pair, next - 2) ||
            !PL_cons_list(children, pair, children))
            return false;
    return next != 0;
}

/* By key, then rank, then the order of the document, then that of the table. */
static int compare_candidates(const void *one, const void *other) {
    const Candidate *a = one, *b = other;
    if (a->row->order != b->row->order)
        return a->row->order - b->row->order;
    if (a->element != b->element)
        return a->element < b->element ? -1 : 1;
    return a->row->number - b->row->number;
}

static bool put_candidates(Search *search, term_t list) {
    Candidate *found = (Candidate *)search->found.data;
    size_t count = search->found.length / sizeof *found;
    if (count > 1)
        qsort(found, count, sizeof *found, compare_candidates);
    term_t key = search->scratch, choice = key + 1, order = key + 2, number = key + 3;
    while (count--) {
        const Candidate *next = &found[count];
        if (!PL_put_atom(key, next->row->key) || !PL_put_atom(choice, next->row->choice) ||
            !PL_put_integer(order, next->row->order) ||
            !PL_put_integer(number, next->row->number) ||
            (next->has_base && !PL_cons_functor(number, search->index->rebased, number)) ||
            !PL_cons_functor(key, search->index->candidate, key, choice, order, number,
                             next->element, next->element + 1) ||
            !PL_cons_list(list, key, list))
            return false;
    }
    return true;
}

/* candidates_(+Index, +Record, +Wanted, +Own, +Element, -Candidates, -Children): Wanted has the bit
 * Order // 100 of each key to fill, and bit 0 if Children are wanted, which are [] otherwise. */
static foreign_t candidates_(term_t handle, term_t record, term_t wanted, term_t own,
                             term_t element, term_t candidates, term_t children) {
    Search search = {.index = get_handle(handle, &index_kind),
                     .scratch = PL_new_term_refs(SCRATCH_REFERENCES)};
    term_t nodes = search.scratch + 5, ranked = nodes + 1, all = nodes + 2;
    Name name;
    if (!search.index || !search.scratch || !PL_get_atom_ex(record, &search.record) ||
        !PL_get_int64_ex(wanted, &search.wanted) || !PL_get_atom_ex(own, &search.own) ||
        !get_name(element, search.scratch, &name))
        return FALSE;
    search.home = name.namespace;
    bool done = PL_put_nil(ranked) && PL_put_nil(all) && PL_get_arg(2, element, nodes) &&
                search_attributes(&search, nodes) && PL_get_arg(3, element, nodes) &&
                search_children(&search, nodes, search.wanted & 1 ? all : 0) &&
                (!search.found.failed || raise_no_memory()) && put_candidates(&search, ranked);
    buffer_free(&search.found);
    return done && PL_unify(candidates, ranked) && PL_unify(children, all);
}

void install_feed_table(void) {
    DEFINE_PREDICATE("trawl_feed_table", new_index_, 1);
    DEFINE_PREDICATE("trawl_feed_table", index_namespace_, 3);
    DEFINE_PREDICATE("trawl_feed_table", index_row_, 9);
    DEFINE_PREDICATE("trawl_feed_table", vocabulary_, 3);
    DEFINE_PREDICATE("trawl_feed_table", candidates_, 7);
}
