/* The tables of feed/vocabulary/, indexed by element, for trawl/feed/table.pl. Prolog fills the
 * index and reads the elements; this finds the rows that each name has, sorts them, and takes the
 * values that need no decision. */
#include <stdint.h>
#include <stdlib.h>

#include "pl/builder.h"
#include "pl/errors.h"
#include "pl/feed_values.h"
#include "pl/handle.h"
#include "pl/install.h"
#include "text/arena.h"

enum { BUCKETS = 512, LONGEST_NAME = 80, RANKS = 100, FEW_CANDIDATES = 32 };

/* A row, or the spelling of a namespace, which has only a name and a vocabulary. The atoms are kept
 * alive by the facts that they came from. */
typedef struct Entry {
    struct Entry *next;
    Slice name;
    atom_t vocabulary, record, role, key, choice;
    int order, number;
    UsualReader *usual; /* or NULL */
} Entry;

typedef struct {
    Entry *rows[BUCKETS], *namespaces[BUCKETS];
    Arena arena;
    atom_t own, foreign, attribute, read, unknown, xml, base;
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
                         .read = PL_new_atom("read"),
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

/* index_row_(+Index, +Local, +Vocabulary, +Record, +Role, +Key, +Choice, +Order, +Number, +Usual)
 */
static foreign_t index_row_(term_t handle, term_t local, term_t vocabulary, term_t record,
                            term_t role, term_t key, term_t choice, term_t order, term_t number,
                            term_t usual) {
    Index *index = get_handle(handle, &index_kind);
    Slice reader;
    if (!get_text(usual, &reader))
        return FALSE;
    Entry row = {.usual = usual_reader(reader)};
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

enum { SCRATCH_REFERENCES = 9 };

typedef struct {
    const Index *index;
    atom_t record, own, home;
    int64_t wanted;
    term_t scratch;
    term_t first_child, last_child; /* every second reference from the one up to the other */
    Buffer found;                   /* Candidates */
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

static bool search_children(Search *search, term_t rest) {
    term_t next = search->first_child = PL_new_term_refs(2);
    Name name;
    while (next && PL_get_list(rest, next, rest))
        if (PL_is_functor(next, search->index->element))
            next = get_name(next, search->scratch, &name) && search_child(search, name, next)
                       ? PL_new_term_refs(2)
                       : 0;
    search->last_child = next - 2;
    return next != 0;
}

/* Element-Use for each child that has not been read. */
static bool put_children(const Search *search, term_t list) {
    term_t pair = search->scratch;
    for (term_t child = search->last_child; child >= search->first_child; child -= 2) {
        atom_t use;
        if (!(PL_get_atom(child + 1, &use) && use == search->index->read) &&
            !(PL_cons_functor_v(pair, search->index->pair, child) &&
              PL_cons_list(list, pair, list)))
            return false;
    }
    return true;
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

/* An item has about ten, for which qsort() takes several times as long as insertion. */
static void sort_candidates(Candidate *found, size_t count) {
    if (count > FEW_CANDIDATES) {
        qsort(found, count, sizeof *found, compare_candidates);
        return;
    }
    for (size_t sorted = 1, place; sorted < count; sorted++) {
        Candidate next = found[sorted];
        for (place = sorted; place && compare_candidates(&found[place - 1], &next) > 0; place--)
            found[place] = found[place - 1];
        found[place] = next;
    }
}

static bool read_usual(const Search *search, const Candidate *candidate, term_t value) {
    term_t rest = search->scratch + 2, text = rest + 1;
    bool is_read;
    PL_STRINGS_MARK();
    is_read = candidate->row->usual && PL_get_arg(3, candidate->element, rest) &&
              PL_get_list(rest, text, rest) && PL_get_nil(rest) && PL_is_atomic(text) &&
              PL_put_variable(value) && candidate->row->usual(text, value);
    PL_STRINGS_RELEASE();
    return is_read;
}

/* Sorts the candidates. Where the best for a key is a usual case, Key-Value goes in `pairs`, and
 * that key's candidates are dropped. */
static bool put_usual_values(Search *search, term_t pairs) {
    Candidate *found = (Candidate *)search->found.data;
    size_t count = search->found.length / sizeof *found, kept = 0;
    sort_candidates(found, count);
    term_t pair = search->scratch;
    atom_t key = 0;
    bool is_filled = false;
    for (size_t i = 0; i < count; i++) {
        if (found[i].row->key != key) {
            key = found[i].row->key;
            is_filled = read_usual(search, &found[i], pair + 1);
            if (is_filled ? !(PL_put_atom(found[i].element + 1, search->index->read) &&
                              PL_put_atom(pair, key) &&
                              PL_cons_functor_v(pair, search->index->pair, pair) &&
                              PL_cons_list(pairs, pair, pairs))
                          : found[i].row->usual && PL_exception(0))
                return false;
        }
        if (!is_filled)
            found[kept++] = found[i];
    }
    search->found.length = kept * sizeof *found;
    return true;
}

static bool put_candidates(const Search *search, term_t list) {
    const Candidate *found = (const Candidate *)search->found.data;
    size_t count = search->found.length / sizeof *found;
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

/* candidates_(+Index, +Record, +Wanted, +Own, +Element, -Pairs, -Candidates, -Children): Wanted has
 * the bit Order // 100 of each key to fill, and bit 0 if Children are wanted, or else they are [].
 */
static foreign_t candidates_(term_t handle, term_t record, term_t wanted, term_t own,
                             term_t element, term_t pairs, term_t candidates, term_t children) {
    Search search = {.index = get_handle(handle, &index_kind),
                     .scratch = PL_new_term_refs(SCRATCH_REFERENCES)};
    term_t nodes = search.scratch + 5, known = nodes + 1, ranked = nodes + 2, unread = nodes + 3;
    Name name;
    if (!search.index || !search.scratch || !PL_get_atom_ex(record, &search.record) ||
        !PL_get_int64_ex(wanted, &search.wanted) || !PL_get_atom_ex(own, &search.own) ||
        !get_name(element, search.scratch, &name))
        return FALSE;
    search.home = name.namespace;
    bool done = PL_put_nil(known) && PL_put_nil(ranked) && PL_put_nil(unread) &&
                PL_get_arg(2, element, nodes) && search_attributes(&search, nodes) &&
                PL_get_arg(3, element, nodes) && search_children(&search, nodes) &&
                (!search.found.failed || raise_no_memory()) && put_usual_values(&search, known) &&
                put_candidates(&search, ranked) &&
                (!(search.wanted & 1) || put_children(&search, unread));
    buffer_free(&search.found);
    return done && PL_unify(pairs, known) && PL_unify(candidates, ranked) &&
           PL_unify(children, unread);
}

void install_feed_table(void) {
    DEFINE_PREDICATE("trawl_feed_table", new_index_, 1);
    DEFINE_PREDICATE("trawl_feed_table", index_namespace_, 3);
    DEFINE_PREDICATE("trawl_feed_table", index_row_, 10);
    DEFINE_PREDICATE("trawl_feed_table", vocabulary_, 3);
    DEFINE_PREDICATE("trawl_feed_table", candidates_, 8);
}
