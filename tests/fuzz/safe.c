/* Safe content, parsed again, holds only what is allowed, and is written again just as it was. */
#include <assert.h>
#include <stdint.h>

#include "html/parser.h"
#include "html/plain.h"
#include "html/safe.h"
#include "text/scan.h"
#include "text/utf8.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* One element of each sort that the parser treats apart. */
static const HtmlTag elements[] = {
    TAG_A,       TAG_ADDRESS, TAG_B,        TAG_BLOCKQUOTE, TAG_BR,    TAG_CAPTION, TAG_COL,
    TAG_DD,      TAG_DIV,     TAG_COLGROUP, TAG_DL,         TAG_DT,    TAG_H1,      TAG_H2,
    TAG_HR,      TAG_I,       TAG_IMG,      TAG_LI,         TAG_P,     TAG_PRE,     TAG_RP,
    TAG_RT,      TAG_RUBY,    TAG_SOURCE,   TAG_SPAN,       TAG_TABLE, TAG_TBODY,   TAG_TD,
    TAG_SUMMARY, TAG_TFOOT,   TAG_TH,       TAG_THEAD,      TAG_TR,    TAG_UL,      TAG_WBR};
static const char *const hidden[] = {"script", "style", "template", "svg", "select"};
static const char *const math[] = {"math", "mi", "mtext", "mrow", "msup", "semantics"};

static bool add(SafeList *list, SafeName **names, const char *name, ValueKind kind) {
    return safe_list_add(list, names, (SafeName){.name = slice_of(name), .kind = kind});
}

static bool fill(SafeList *list) {
    SafeName lazy = {.name = SLICE("data-src"), .target = SLICE("src")};
    bool filled = add(list, &list->attributes[TAG_A], "href", VALUE_LINK) &&
                  add(list, &list->attributes[TAG_B], "title", VALUE_TEXT) &&
                  add(list, &list->attributes[TAG_IMG], "src", VALUE_SOURCE) &&
                  add(list, &list->attributes[TAG_IMG], "srcset", VALUE_SRCSET) &&
                  add(list, &list->math_attributes, "display", VALUE_TEXT) &&
                  add(list, &list->lazy_hints, "src", 0) &&
                  add(list, &list->embeds[TAG_IFRAME], "src", 0) &&
                  add(list, &list->embeds[TAG_EMBED], "src", 0) &&
                  add(list, &list->embeds[TAG_OBJECT], "data", 0) &&
                  add(list, &list->schemes[VALUE_LINK], "http", 0) &&
                  add(list, &list->schemes[VALUE_LINK], "mailto", 0) &&
                  add(list, &list->schemes[VALUE_SOURCE], "http", 0) &&
                  safe_list_add(list, &list->lazy[TAG_IMG], lazy);
    for (size_t i = 0; i < sizeof elements / sizeof *elements; i++)
        list->elements[elements[i]] = true;
    for (size_t i = 0; i < sizeof hidden / sizeof *hidden; i++)
        filled = filled && add(list, &list->hidden, hidden[i], 0);
    for (size_t i = 0; i < sizeof math / sizeof *math; i++)
        filled = filled && add(list, &list->math_elements, math[i], 0);
    return filled;
}

static void check_text(Slice text, bool one_line) {
    assert(scan_utf8(text.data, slice_end(text)) == slice_end(text));
    for (const char *at = text.data; at < slice_end(text);) {
        uint32_t character = utf8_next(&at);
        assert(character >= ' ' || (!one_line && (character == '\n' || character == '\t')));
        assert(character < 0x7F || character >= 0xA0);
    }
}

static void check_element(const SafeList *list, const HtmlNode *element) {
    bool is_math = element->space == NAMESPACE_MATHML;
    assert(is_math ? !!safe_list_find(list->math_elements, element->name)
                   : list->elements[element->tag]);
    assert(is_math || element->parent->space == NAMESPACE_HTML);
    for (size_t i = 0; i < element->attributes.count; i++) {
        HtmlAttribute attribute = element->attributes.items[i];
        const SafeName *allowed = safe_list_find(
            is_math ? list->math_attributes : list->attributes[element->tag], attribute.name);
        assert(allowed);
        ValueKind kind = allowed->kind;
        assert(kind == VALUE_TEXT || slice_starts_with(attribute.value, SLICE("http://")) ||
               (kind == VALUE_LINK && slice_starts_with(attribute.value, SLICE("mailto:"))));
    }
}

static void check_tree(const SafeList *list, Slice html) {
    HtmlParser *parser = html_parser_new(SLICE("div"), 0);
    assert(parser);
    HtmlStatus status = html_parser_push(parser, html, true);
    assert(status == HTML_OK);
    const HtmlNode *root = html_parser_root(parser);
    for (const HtmlNode *node = root->first_child; node; node = html_node_following(node, root))
        if (node->kind == HTML_ELEMENT)
            check_element(list, node);
    html_parser_free(parser);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = size ? (const char *)data : "";
    Slice html = slice_between(text, scan_utf8(text, text + size));
    SafeList list = {0};
    Buffer safe = {0}, again = {0}, line = {0};
    if (fill(&list)) {
        safe_html(&safe, &list, html,
                  (SafeBase){SLICE("http://a.test/b/c?d"), SLICE("http://a.test/e"),
                             SLICE("http://f.test/g")});
        check_text(buffer_slice(&safe), false);
        check_tree(&list, buffer_slice(&safe));
        safe_html(&again, &list, buffer_slice(&safe), (SafeBase){0});
        assert(slice_equal(buffer_slice(&safe), buffer_slice(&again)));

        safe_words(&line, &list, html);
        check_text(plain_line(&line), true);
        assert(!memmem(plain_line(&line).data, plain_line(&line).length, "  ", 2));
    }
    buffer_free(&safe);
    buffer_free(&again);
    buffer_free(&line);
    safe_list_free(&list);
    return 0;
}
