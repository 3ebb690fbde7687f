/* The HTML parser, for trawl/html.pl, trawl/html/charset.pl and trawl/form/controls.pl. */
#include "html/charset.h"
#include "html/parser.h"
#include "pl/builder.h"
#include "pl/chunks.h"
#include "pl/errors.h"
#include "pl/html_links.h"
#include "pl/install.h"
#include "pl/text.h"

typedef struct {
    HtmlParser *parser;
    size_t max_copies;
    Builder *builder;
    Buffer run; /* text from several nodes in a row */
} Reading;

static bool take_chunk(void *context, Slice chunk, bool last) {
    Reading *reading = context;
    switch (html_parser_push(reading->parser, chunk, last)) {
    case HTML_OK:
        return true;
    case HTML_TOO_MANY_COPIES:
        return raise_limit("max_copies", reading->max_copies);
    default:
        return raise_no_memory();
    }
}

static bool build_text(Reading *reading, const HtmlNode *node) {
    bool continues = node->next && node->next->kind == HTML_TEXT;
    if (!continues && !reading->run.length)
        return builder_text(reading->builder, node->text);
    buffer_append(&reading->run, node->text);
    if (reading->run.failed)
        return raise_no_memory();
    if (continues)
        return true;
    Slice run = buffer_slice(&reading->run);
    reading->run.length = 0;
    return builder_text(reading->builder, run);
}

static bool open_element(Builder *builder, const HtmlNode *element) {
    bool fine = builder_open(builder, element->name);
    const HtmlAttribute *attributes = element->attributes.items;
    for (size_t i = 0; fine && i < element->attributes.count; i++)
        fine = builder_attribute(builder, attributes[i].name, attributes[i].value);
    return fine && (element->first_child || builder_close(builder));
}

static bool build_children(Reading *reading, const HtmlNode *root) {
    const HtmlNode *node = root->first_child;
    while (node) {
        if (!(node->kind == HTML_TEXT ? build_text(reading, node)
                                      : open_element(reading->builder, node)))
            return false;
        if (node->first_child) {
            node = node->first_child;
            continue;
        }
        for (; !node->next && node->parent != root; node = node->parent)
            if (!builder_close(reading->builder))
                return false;
        node = node->next;
    }
    return true;
}

static bool get_text_type(term_t term, TextType *type) {
    Slice name;
    bool done = get_text(term, &name);
    *type = done && slice_equal(name, SLICE("string")) ? AS_STRING : AS_ATOM;
    return done;
}

/* Takes the parser, which may be NULL. */
static bool read_page(Reading *reading, term_t utf8, TextType texts, TextType values, term_t dom) {
    bool done = (reading->parser || raise_no_memory()) && feed_page(utf8, take_chunk, reading) &&
                (reading->builder = builder_new(texts, values)) &&
                build_children(reading, html_parser_root(reading->parser)) &&
                builder_finish(reading->builder, dom);
    builder_free(reading->builder);
    buffer_free(&reading->run);
    html_parser_free(reading->parser);
    return done;
}

/* html_read_(+UTF8, +Context, +MaxCopies, +TextType, +ValueType, -DOM), where Context is '' for a
 * document. */
static foreign_t html_read_(term_t utf8, term_t context, term_t max_copies, term_t text_type,
                            term_t value_type, term_t dom) {
    TextType texts, values;
    Reading reading = {0};
    Slice name;
    if (!get_text(context, &name) || !get_limit(max_copies, &reading.max_copies) ||
        !get_text_type(text_type, &texts) || !get_text_type(value_type, &values))
        return FALSE;
    reading.parser = html_parser_new(name, reading.max_copies);
    return read_page(&reading, utf8, texts, values, dom);
}

/* numbered_forms_(+UTF8, +MaxCopies, -DOM): see html_parser_number_forms(). */
static foreign_t numbered_forms_(term_t utf8, term_t max_copies, term_t dom) {
    Reading reading = {0};
    if (!get_limit(max_copies, &reading.max_copies))
        return FALSE;
    reading.parser = html_parser_new(SLICE(""), reading.max_copies);
    if (reading.parser)
        html_parser_number_forms(reading.parser);
    return read_page(&reading, utf8, AS_STRING, AS_ATOM, dom);
}

/* next_charset_(+Bytes, +Offset, -Start, -Length, -Next) is semidet: where the next label is, and
 * where to look for another. */
static foreign_t next_charset_(term_t page, term_t from, term_t start, term_t length, term_t next) {
    size_t offset;
    Slice bytes, label;
    if (!PL_get_size_ex(from, &offset) || !view_bytes(page, &bytes) || offset >= bytes.length)
        return FALSE;
    Slice rest = slice_after(bytes, offset);
    if (!html_next_charset(&rest, &label))
        return raise_no_memory();
    return label.length && PL_unify_int64(start, label.data - bytes.data) &&
           PL_unify_uint64(length, label.length) &&
           PL_unify_uint64(next, bytes.length - rest.length);
}

void install_html(void) {
    DEFINE_PREDICATE("trawl_html", html_read_, 6);
    DEFINE_PREDICATE("trawl_form_controls", numbered_forms_, 3);
    DEFINE_PREDICATE("trawl_html_charset", next_charset_, 5);
    install_html_links();
}
