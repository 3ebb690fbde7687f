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

static bool fill(SafeList *list) {
    bool filled = safe_list_add_attribute(list, TAG_A, SLICE("href"), VALUE_LINK) &&
                  safe_list_add_attribute(list, TAG_B, SLICE("title"), VALUE_TEXT) &&
                  safe_list_add_attribute(list, TAG_IMG, SLICE("src"), VALUE_SOURCE) &&
                  safe_list_add_attribute(list, TAG_IMG, SLICE("srcset"), VALUE_SRCSET) &&
                  safe_list_add_scheme(list, SLICE("http"), VALUE_LINK) &&
                  safe_list_add_scheme(list, SLICE("mailto"), VALUE_LINK) &&
                  safe_list_add_scheme(list, SLICE("http"), VALUE_SOURCE);
    for (size_t i = 0; i < sizeof elements / sizeof *elements; i++)
        list->elements[elements[i]] = true;
    for (size_t i = 0; i < sizeof hidden / sizeof *hidden; i++)
        filled = filled && safe_list_add_hidden(list, slice_of(hidden[i]));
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
    assert(list->elements[element->tag]);
    for (size_t i = 0; i < element->attributes.count; i++) {
        HtmlAttribute attribute = element->attributes.items[i];
        ValueKind kind = safe_list_attribute(list, element->tag, attribute.name);
        assert(kind != VALUE_REFUSED);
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
                  (SafeBase){SLICE("http://a.test/b/c?d"), SLICE("http://a.test/e")});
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
