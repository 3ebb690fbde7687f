/* The text of a tree, for trawl/dom/text.pl, which says how each element is laid out. */
#include "html/flow.h"
#include "pl/dom_walk.h"
#include "pl/errors.h"
#include "pl/install.h"

typedef enum { INLINE, BLOCK, PREFORMATTED, ROW, CELL, LINE_BREAK, FOREIGN, HIDDEN, XML } Layout;

static const char *const layout_names[] = {"inline",     "block",   "preformatted", "row", "cell",
                                           "line_break", "foreign", "hidden",       "xml"};

typedef enum { IN_FLOW, IN_FOREIGN, IN_PREFORMATTED } Mode;

typedef struct {
    Layout layout;
    Mode mode;        /* of its children */
    bool has_sibling; /* its next cell or field follows another */
    FlowMark start;
} Box;

enum { KNOWN_NAMES = 128 };

typedef struct {
    atom_t local;
    bool is_qualified;
    unsigned char usual, foreign; /* Layout */
} KnownName;

typedef struct {
    DomWalk walk;
    Flow flow;
    Box box;
    Buffer outer_boxes;
    term_t name, list, head;
    KnownName known[KNOWN_NAMES];
} Reading;

/* Valid until Prolog next runs or makes a term. Any other item has no characters. */
static Characters characters_of(term_t item) {
    Characters text = {0};
    PL_blob_t *type;
    if (PL_get_blob(item, (void **)&text.data, &text.length, &type)) {
        if (!(type->flags & PL_BLOB_TEXT))
            return (Characters){0};
        text.is_wide = type->flags & PL_BLOB_WCHAR;
        text.length /= text.is_wide ? sizeof(wchar_t) : 1;
    } else if (!PL_get_string(item, (char **)&text.data, &text.length)) {
        text.is_wide =
            PL_get_wchars(item, &text.length, (wchar_t **)&text.data, CVT_STRING | BUF_ALLOW_STACK);
        if (!text.is_wide && !PL_get_nchars(item, &text.length, (char **)&text.data, CVT_NUMBER))
            return (Characters){0};
    }
    return text;
}

static bool get_layout(term_t term, unsigned char *layout) {
    char *name;
    if (PL_get_atom_chars(term, &name))
        for (*layout = 0; *layout <= XML; ++*layout)
            if (!strcmp(name, layout_names[*layout]))
                return true;
    return PL_domain_error("layout", term);
}

static bool ask_layouts(term_t name, KnownName *known) {
    fid_t frame = PL_open_foreign_frame();
    if (!frame)
        return false;
    term_t arguments = PL_new_term_refs(3);
    bool done = arguments && PL_put_term(arguments, name) &&
                PL_call_predicate(NULL, PL_Q_PASS_EXCEPTION | PL_Q_NODEBUG,
                                  PL_predicate("layouts", 3, "trawl_dom_text"), arguments) &&
                get_layout(arguments + 1, &known->usual) &&
                get_layout(arguments + 2, &known->foreign);
    PL_close_foreign_frame(frame);
    return done;
}

/* Prolog is asked about a name once, unless another has taken its place since. */
static const KnownName *look_up(Reading *reading, term_t element) {
    atom_t local;
    _PL_get_arg(1, element, reading->name);
    bool is_qualified = !PL_get_atom(reading->name, &local);
    if (is_qualified &&
        !(PL_get_arg(2, reading->name, reading->head) && PL_get_atom(reading->head, &local))) {
        PL_type_error("element_name", reading->name);
        return NULL;
    }
    KnownName *known = &reading->known[(local * 0x9E3779B97F4A7C15U >> 40) % KNOWN_NAMES];
    if (known->local == local && known->is_qualified == is_qualified)
        return known;
    *known = (KnownName){.local = local, .is_qualified = is_qualified};
    return ask_layouts(reading->name, known) ? known : NULL;
}

static bool has_own_text(const Reading *reading, term_t element) {
    _PL_get_arg(3, element, reading->list);
    while (PL_get_list(reading->list, reading->head, reading->list))
        if (!characters_are_blank(characters_of(reading->head)))
            return true;
    return false;
}

static bool open_box(Reading *reading, Layout layout) {
    Box box = {.layout = layout, .mode = reading->box.mode};
    if (layout == BLOCK || layout == PREFORMATTED)
        flow_end_line(&reading->flow);
    else if (layout == ROW)
        box.start = flow_open_row(&reading->flow);
    else if (layout == CELL)
        box.start = flow_open_cell(&reading->flow, reading->box.has_sibling);
    if (layout == FOREIGN || layout == PREFORMATTED)
        box.mode = layout == FOREIGN ? IN_FOREIGN : IN_PREFORMATTED;
    buffer_append(&reading->outer_boxes, (Slice){(const char *)&reading->box, sizeof box});
    reading->box = box;
    return (!reading->outer_boxes.failed || raise_no_memory()) && walk_enter(&reading->walk);
}

static void close_box(Reading *reading) {
    Box box = reading->box;
    reading->outer_boxes.length -= sizeof box;
    memcpy(&reading->box, reading->outer_boxes.data + reading->outer_boxes.length, sizeof box);
    if (box.layout == BLOCK || box.layout == PREFORMATTED)
        flow_end_line(&reading->flow);
    else if (box.layout == ROW)
        flow_close_row(&reading->flow, &box.start);
    else if (box.layout == CELL)
        reading->box.has_sibling = flow_close_cell(&reading->flow, &box.start);
}

static bool read_element(Reading *reading, term_t element) {
    const KnownName *known = look_up(reading, element);
    if (!known)
        return false;
    Box *outer = &reading->box;
    Layout layout = outer->mode == IN_FOREIGN ? known->foreign : known->usual;
    if (layout == XML && (outer->mode != IN_FLOW || has_own_text(reading, element)))
        layout = INLINE;
    if (outer->layout == XML) {
        if (outer->has_sibling)
            flow_end_line(&reading->flow);
        outer->has_sibling = layout != CELL; /* whose line needs no tab */
    }
    if (layout == LINE_BREAK)
        flow_break(&reading->flow);
    return layout == LINE_BREAK || layout == HIDDEN || open_box(reading, layout);
}

static bool read_content(Reading *reading) {
    WalkStep step;
    while ((step = walk_next(&reading->walk)) > WALK_END) {
        term_t item = reading->walk.level->item;
        if (step == WALK_LEAVE)
            close_box(reading);
        else if (step == WALK_OTHER && reading->box.mode == IN_PREFORMATTED)
            flow_verbatim(&reading->flow, characters_of(item));
        else if (step == WALK_OTHER)
            flow_collapsed(&reading->flow, characters_of(item));
        else if (!read_element(reading, item))
            return false;
    }
    return step == WALK_END && (!reading->flow.text.failed || raise_no_memory());
}

/* content_text_(+Content, -String) */
static foreign_t content_text_(term_t content, term_t string) {
    term_t references = PL_new_term_refs(3);
    Reading reading = {.name = references, .list = references + 1, .head = references + 2};
    bool done = references && walk_start(&reading.walk, content) && read_content(&reading);
    Characters text = flow_text(&reading.flow);
    done = done && PL_unify_wchars(string, PL_STRING, text.length, text.data);
    walk_free(&reading.walk);
    buffer_free(&reading.flow.text);
    buffer_free(&reading.outer_boxes);
    return done;
}

void install_dom_text(void) {
    DEFINE_PREDICATE("trawl_dom_text", content_text_, 2);
}
