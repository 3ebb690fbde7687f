/* Lexicons, and the pass that measures a page, for trawl/article/cues.pl and box.pl. */
#include <stdlib.h>

#include "html/plain.h"
#include "html/tags.h"
#include "pl/builder.h"
#include "pl/errors.h"
#include "pl/handle.h"
#include "pl/install.h"
#include "pl/text.h"
#include "text/lexicon.h"
#include "text/utf8.h"

enum { MAX_CUES = 64, MAX_LEXICONS = 16, MAX_DEPTH = 1024 };

/* Lexicons. Their values are the atoms of cues.pl, which its clauses keep alive. */

static void destroy_lexicon(void *lexicon) {
    lexicon_free(lexicon);
    free(lexicon);
}

static const HandleKind lexicon_kind = {"lexicon", destroy_lexicon};

static foreign_t new_lexicon_(term_t handle) {
    return unify_handle(handle, &lexicon_kind, calloc(1, sizeof(Lexicon)));
}

static foreign_t add_pattern_(term_t handle, term_t pattern, term_t cue) {
    Lexicon *lexicon = get_handle(handle, &lexicon_kind);
    Slice text;
    atom_t value;
    return lexicon && get_text(pattern, &text) && PL_get_atom_ex(cue, &value) &&
           (lexicon_add(lexicon, text, value) || raise_no_memory());
}

/* A set of cues has a bit for each, in the order in which they were first met. */
typedef uint64_t CueSet;

typedef struct {
    atom_t atoms[MAX_CUES];
    unsigned count;
} Cues;

static CueSet cue_set(Cues *cues, atom_t cue) {
    unsigned i = 0;
    while (i < cues->count && cues->atoms[i] != cue)
        i++;
    if (i == MAX_CUES)
        return 0;
    cues->atoms[i] = cue;
    cues->count += i == cues->count;
    return (CueSet)1 << i;
}

static CueSet find_cues(Cues *cues, const Lexicon *lexicon, Slice text) {
    CueSet set = 0;
    size_t offset = 0;
    for (atom_t cue; (cue = lexicon_next(lexicon, text, &offset));)
        set |= cue_set(cues, cue);
    return set;
}

static bool put_cues(term_t list, term_t spare, const Cues *cues, CueSet set) {
    bool fine = PL_put_nil(list);
    for (; fine && set; set &= set - 1)
        fine = PL_put_atom(spare, cues->atoms[__builtin_ctzll(set)]) &&
               PL_cons_list(list, spare, list);
    return fine;
}

/* find_cues_(+Lexicon, +Text, -Cues) */
static foreign_t find_cues_(term_t handle, term_t text, term_t found) {
    const Lexicon *lexicon = get_handle(handle, &lexicon_kind);
    term_t list = PL_new_term_refs(2);
    Cues cues = {0};
    Slice utf8;
    return lexicon && list && get_text(text, &utf8) &&
           put_cues(list, list + 1, &cues, find_cues(&cues, lexicon, utf8)) &&
           PL_unify(found, list);
}

/* Measures */

/* The arguments of a box, as box.pl describes them. */
enum {
    KIND,
    NAME,
    ATTRIBUTES,
    CUES,
    HOLDS,
    START,
    END,
    SIZE,
    LINKED,
    LINKS,
    STOPS,
    TEXT,
    CHILDREN
};
enum { BOX_ARITY = CHILDREN + 1 };

typedef enum { INLINE, PARAGRAPH, CONTAINER, KINDS } Kind;

/* Running totals: a box's measures are those at its end less those at its start. */
typedef struct {
    int64_t characters, size, linked, links, stops;
} Totals;

typedef struct {
    atom_t attribute;
    const Lexicon *lexicon;
} Lookup;

typedef struct {
    const Lexicon *tags;
    Lookup lookups[MAX_LEXICONS];
    size_t lookup_count;
    Cues cues;
    CueSet unseen, link;
    Totals totals;
    unsigned depth, open_links;
    Buffer text, scratch;
    term_t whole_text; /* unbound until the end */
    term_t arguments;  /* of the box that is being made */
    functor_t element, box;
    atom_t kinds[KINDS], anonymous, href;
} Pass;

typedef struct {
    Totals start;
    CueSet cues, holds;
    Kind kind;
} Measure;

static bool is_stop(uint32_t c) {
    return c == '.' || c == '!' || c == '?' || c == ',' || c == ';' || c == 0x60C || c == 0x61F ||
           c == 0x964 || c == 0x3001 || c == 0x3002 || c == 0xFF01 || c == 0xFF0C || c == 0xFF1F;
}

/* A Chinese, Japanese or Korean character says as much as several letters. */
static int size_of(uint32_t c) {
    if (c == ' ' || c == 0xA0 || c == 0x200B || c == 0x3000)
        return 0;
    return c > 0x3040 && c < 0xD7B0 ? 3 : 1;
}

static void count_text(Pass *pass, Slice text) {
    size_t before = pass->text.length;
    plain_append_words(&pass->text, text);
    Slice added = slice_after(buffer_slice(&pass->text), before);
    int64_t size = 0;
    for (const char *at = added.data, *end = slice_end(added); at < end;) {
        uint32_t c = utf8_next(&at);
        pass->totals.characters++;
        pass->totals.stops += is_stop(c) && (c >= 0x80 || at == end || *at == ' ');
        size += size_of(c);
    }
    pass->totals.size += size;
    pass->totals.linked += pass->open_links ? size : 0;
}

/* The text lasts until the next call. */
static bool view_text(Pass *pass, term_t term, Slice *text) {
    pass->scratch.length = 0;
    PL_STRINGS_MARK();
    pass->scratch.failed |= !append_text(&pass->scratch, term);
    PL_STRINGS_RELEASE();
    *text = buffer_slice(&pass->scratch);
    return !pass->scratch.failed;
}

static bool add_attribute_cues(Pass *pass, term_t attributes, CueSet *set) {
    term_t rest = PL_copy_term_ref(attributes), pair = PL_new_term_ref(), part = PL_new_term_ref();
    if (!rest || !pair || !part)
        return false;
    while (PL_get_list(rest, pair, rest)) {
        atom_t name;
        Slice value;
        if (!PL_get_arg(1, pair, part) || !PL_get_atom(part, &name))
            continue;
        *set |= name == pass->href ? pass->link : 0;
        for (size_t i = 0; i < pass->lookup_count; i++)
            if (pass->lookups[i].attribute == name) {
                if (!PL_get_arg(2, pair, part) || !view_text(pass, part, &value))
                    return false;
                *set |= find_cues(&pass->cues, pass->lookups[i].lexicon, value);
            }
    }
    PL_reset_term_refs(rest);
    return true;
}

/* `parts` is the name, the attributes and the children. */
static bool put_box(Pass *pass, term_t box, term_t parts, const Measure *measure, Totals end) {
    term_t a = pass->arguments;
    Totals start = measure->start;
    return put_cues(a + CUES, a, &pass->cues, measure->cues) &&
           put_cues(a + HOLDS, a, &pass->cues, measure->holds) &&
           PL_put_atom(a + KIND, pass->kinds[measure->kind]) && PL_put_term(a + NAME, parts) &&
           PL_put_term(a + ATTRIBUTES, parts + 1) && PL_put_term(a + CHILDREN, parts + 2) &&
           PL_put_int64(a + START, start.characters) && PL_put_int64(a + END, end.characters) &&
           PL_put_int64(a + SIZE, end.size - start.size) &&
           PL_put_int64(a + LINKED, end.linked - start.linked) &&
           PL_put_int64(a + LINKS, end.links - start.links) &&
           PL_put_int64(a + STOPS, end.stops - start.stops) &&
           PL_put_term(a + TEXT, pass->whole_text) && PL_cons_functor_v(box, pass->box, a);
}

/* A list that grows at its end, in three term references from `whole` on. */
typedef struct {
    term_t whole, tail, head;
} List;

static bool list_start(List *list, term_t references) {
    *list = (List){references, references + 1, references + 2};
    return PL_put_variable(list->whole) && PL_put_term(list->tail, list->whole);
}

static bool list_add(List *list, term_t item) {
    return PL_unify_list(list->tail, list->head, list->tail) && PL_unify(list->head, item);
}

/* The inline content since the last block. */
typedef struct {
    term_t parts; /* as put_box() takes them; the children are `items` */
    List items;
    Measure measure;
} Run;

static bool start_run(const Pass *pass, Run *run) {
    run->measure = (Measure){.start = pass->totals, .kind = PARAGRAPH};
    return list_start(&run->items, run->parts + 2);
}

/* Between blocks, a run that shows anything is a paragraph with no name. */
static bool end_run(Pass *pass, Run *run, Totals end, List *blocks) {
    if (end.size == run->measure.start.size && !run->measure.holds)
        return true;
    return PL_unify_nil(run->items.tail) && PL_put_atom(run->parts, pass->anonymous) &&
           PL_put_nil(run->parts + 1) &&
           put_box(pass, run->parts, run->parts, &run->measure, end) &&
           list_add(blocks, run->parts);
}

static bool measure_element(Pass *pass, term_t element, Measure *measure);

/* Replaces the nodes in `children` by texts and boxes. */
static bool measure_children(Pass *pass, term_t children, Measure *parent) {
    term_t child = PL_new_term_refs(9);
    Run run = {.parts = child + 4};
    List blocks;
    bool fine = child && list_start(&blocks, child + 1) && start_run(pass, &run);
    while (fine && PL_get_list(children, child, children)) {
        Totals before = pass->totals;
        Measure measure;
        Slice text;
        if (PL_is_atomic(child)) {
            if ((fine = view_text(pass, child, &text) && list_add(&run.items, child)))
                count_text(pass, text);
        } else if (PL_is_functor(child, pass->element) && pass->depth < MAX_DEPTH &&
                   (fine = measure_element(pass, child, &measure)) &&
                   !(measure.cues & pass->unseen)) {
            parent->holds |= measure.cues | measure.holds;
            if (measure.kind == INLINE) {
                run.measure.holds |= measure.cues | measure.holds;
                fine = list_add(&run.items, child);
            } else {
                parent->kind = CONTAINER;
                fine = end_run(pass, &run, before, &blocks) && list_add(&blocks, child) &&
                       start_run(pass, &run);
            }
        }
    }
    List *result = parent->kind == CONTAINER ? &blocks : &run.items;
    return fine && (result != &blocks || end_run(pass, &run, pass->totals, &blocks)) &&
           PL_unify_nil(result->tail) && PL_put_term(children, result->whole);
}

/* The words in a name such as <page-title> or <app:template> are not HTML's. */
static bool is_custom(Slice name) {
    for (size_t i = 0; i < name.length; i++)
        if (!ascii_is_alnum(name.data[i]))
            return true;
    return false;
}

/* Replaces `element` by its box, unless it is unseen. */
static bool measure_element(Pass *pass, term_t element, Measure *measure) {
    term_t parts = PL_new_term_refs(3);
    Slice name;
    if (!parts || !PL_get_arg(1, element, parts) || !PL_get_arg(2, element, parts + 1) ||
        !PL_get_arg(3, element, parts + 2) || !view_text(pass, parts, &name))
        return false;
    HtmlTag tag = html_tag_named(name);
    bool block = html_tag_is(tag, IS_BLOCK) || tag == TAG_BODY || tag == TAG_HTML;
    *measure = (Measure){.cues = is_custom(name) ? 0 : find_cues(&pass->cues, pass->tags, name),
                         .kind = block ? PARAGRAPH : INLINE};
    bool fine = true;
    if (!(measure->cues & pass->unseen)) {
        fine = add_attribute_cues(pass, parts + 1, &measure->cues);
        bool link = tag == TAG_A && measure->cues & pass->link;
        if (block || tag == TAG_BR)
            count_text(pass, SLICE(" "));
        measure->start = pass->totals;
        pass->totals.links += link;
        pass->open_links += link;
        pass->depth++;
        fine = fine && measure_children(pass, parts + 2, measure) &&
               put_box(pass, element, parts, measure, pass->totals);
        pass->depth--;
        pass->open_links -= link;
        if (block)
            count_text(pass, SLICE(" "));
    }
    PL_reset_term_refs(parts);
    return fine;
}

static bool get_lookups(Pass *pass, term_t pairs) {
    term_t rest = PL_copy_term_ref(pairs), pair = PL_new_term_ref(), part = PL_new_term_ref();
    while (pass->lookup_count < MAX_LEXICONS && PL_get_list(rest, pair, rest)) {
        Lookup *lookup = &pass->lookups[pass->lookup_count++];
        if (!PL_get_arg(1, pair, part) || !PL_get_atom_ex(part, &lookup->attribute) ||
            !PL_get_arg(2, pair, part) || !(lookup->lexicon = get_handle(part, &lexicon_kind)))
            return false;
    }
    return PL_get_nil_ex(rest);
}

/* Each of these names is in a clause too, which keeps its atom alive. */
static atom_t known_atom(const char *name) {
    atom_t atom = PL_new_atom(name);
    PL_unregister_atom(atom);
    return atom;
}

/* measure_(+Element, +TagLexicon, +AttributeLexicons, -Box) */
static foreign_t measure_(term_t root, term_t tags, term_t lookups, term_t box) {
    Pass pass = {
        .tags = get_handle(tags, &lexicon_kind),
        .whole_text = PL_new_term_ref(),
        .arguments = PL_new_term_refs(BOX_ARITY),
        .element = functor_named("element", 3),
        .box = functor_named("box", BOX_ARITY),
        .kinds = {known_atom("inline"), known_atom("paragraph"), known_atom("container")},
        .anonymous = known_atom(""),
        .href = known_atom("href"),
    };
    pass.unseen = cue_set(&pass.cues, known_atom("unseen"));
    pass.link = cue_set(&pass.cues, known_atom("link"));
    term_t element = PL_copy_term_ref(root);
    Measure measure;
    bool done =
        pass.tags && get_lookups(&pass, lookups) && measure_element(&pass, element, &measure) &&
        (!pass.text.failed || raise_no_memory()) &&
        unify_text(pass.whole_text, AS_ATOM, buffer_slice(&pass.text)) && PL_unify(box, element);
    buffer_free(&pass.text);
    buffer_free(&pass.scratch);
    return done;
}

void install_article(void) {
    DEFINE_PREDICATE("trawl_article_cues", new_lexicon_, 1);
    DEFINE_PREDICATE("trawl_article_cues", add_pattern_, 3);
    DEFINE_PREDICATE("trawl_article_cues", find_cues_, 3);
    DEFINE_PREDICATE("trawl_article_box", measure_, 4);
}
