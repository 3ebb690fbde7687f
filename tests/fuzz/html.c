/* Any bytes make a sound tree, and where they are cut into chunks changes neither tree nor links.
 * The first byte picks the context of a fragment. */
#undef NDEBUG
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>

#include "html/charset.h"
#include "html/links.h"
#include "html/parser.h"
#include "text/buffer.h"
#include "text/decoder.h"
#include "text/scan.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MAX_COPIES = 20000 };

static void write_text(Buffer *out, Slice text) {
    assert(scan_utf8(text.data, slice_end(text)) == slice_end(text));
    assert(!text.length || !memchr(text.data, '\0', text.length));
    buffer_append(out, text);
    buffer_push(out, '\0');
}

static void write_node(Buffer *out, const HtmlNode *node, size_t depth) {
    assert(depth <= (size_t)4 * HTML_MAX_DEPTH);
    assert(!depth || node->text.length);
    buffer_push(out, (char)('0' + node->kind));
    write_text(out, node->text);
    for (size_t i = 0; i < node->attributes.count; i++) {
        HtmlAttribute attribute = node->attributes.items[i];
        assert(!html_attribute((HtmlAttributes){node->attributes.items, i}, attribute.name).data);
        write_text(out, attribute.name);
        write_text(out, attribute.value);
    }
    const HtmlNode *previous = NULL;
    for (const HtmlNode *child = node->first_child; child; previous = child, child = child->next) {
        assert(child->parent == node && child->previous == previous);
        write_node(out, child, depth + 1);
    }
    assert(node->last_child == previous);
    buffer_push(out, '/');
}

static void write_page(Buffer *out, const HtmlPage *page) {
    assert(page);
    write_text(out, page->base);
    write_text(out, page->title);
    write_text(out, page->robots);
    for (size_t i = 0; i < page->invalid_count; i++)
        write_text(out, page->invalid[i]);
    for (size_t i = 0; i < page->id_count; i++)
        write_text(out, page->ids[i]);
    for (size_t i = 0; i < page->link_count; i++) {
        HtmlLink link = page->links[i];
        assert(memchr(link.url.data, ':', link.url.length));
        assert(slice_trim(link.text).length == link.text.length);
        write_text(out, link.url);
        write_text(out, html_tag_name(link.tag));
        write_text(out, link.rel);
        write_text(out, link.text);
    }
}

/* Each chunk has memory of its own, so that a sanitizer sees a read outside it or after it. */
static Buffer results(Slice text, Slice context, size_t longest_chunk) {
    HtmlParser *parser = html_parser_new(context, MAX_COPIES);
    HtmlScraper *scraper =
        html_scraper_new((HtmlScraperOptions){.with_ids = true, .with_styles = true});
    assert(parser && scraper);
    if (text.length % 2)
        html_parser_number_forms(parser);
    HtmlStatus status = HTML_OK;
    for (bool last = false; !last;) {
        size_t length = 1 + (text.length * 2654435761U >> 7) % longest_chunk;
        last = length > text.length || longest_chunk == SIZE_MAX;
        length = last ? text.length : length;
        char *chunk = malloc(length + !length);
        assert(chunk);
        memcpy(chunk, text.data, length);
        if (status == HTML_OK)
            status = html_parser_push(parser, (Slice){chunk, length}, last);
        assert(html_scraper_push(scraper, (Slice){chunk, length}, last));
        free(chunk);
        text = slice_after(text, length);
    }
    Buffer out = {0};
    assert(status != HTML_NO_MEMORY);
    if (status == HTML_OK)
        write_node(&out, html_parser_root(parser), 0);
    write_page(&out, html_scraper_finish(scraper, SLICE("http://a.test/b/c")));
    html_parser_free(parser);
    html_scraper_free(scraper);
    return out;
}

static void check_charsets(Slice bytes) {
    Slice label;
    do {
        const char *from = bytes.data;
        assert(html_next_charset(&bytes, &label));
        assert(!label.length || (label.data > from && slice_end(label) < bytes.data));
    } while (label.length);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const contexts[] = {
        "div",   "table", "tr",     "td",        "select",   "template", "svg",
        "math",  "title", "script", "html",      "frameset", "colgroup", "caption",
        "tbody", "head",  "form",   "plaintext", "x-y",
    };
    if (!size)
        return 0;
    Slice context = slice_of(*data < sizeof contexts / sizeof *contexts ? contexts[*data] : "");
    Slice bytes = {(const char *)data + 1, size - 1}, text;
    check_charsets(bytes);

    Decoder *decoder = decoder_new("UTF-8");
    assert(decoder && decoder_push(decoder, bytes, true, &text));
    Buffer whole = results(text, context, SIZE_MAX);
    for (size_t longest_chunk = 1; longest_chunk <= 64; longest_chunk *= 8) {
        Buffer cut = results(text, context, longest_chunk);
        assert(slice_equal(buffer_slice(&whole), buffer_slice(&cut)));
        buffer_free(&cut);
    }
    buffer_free(&whole);
    decoder_free(decoder);
    return 0;
}
