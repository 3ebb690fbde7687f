/* What the fast path for simple XML accepts, wherever it is cut, libxml2 reads to the same events.
 */
#include <assert.h>
#include <stdint.h>

#include "text/scan.h"
#include "xml/parser.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void describe(Buffer *out, const XmlBatch *batch) {
    const XmlEvent *events = (const XmlEvent *)batch->events.data;
    const char *text = buffer_slice(&batch->texts).data;
    for (size_t i = 0; i < batch->events.length / sizeof *events; text += events[i++].length) {
        buffer_push(out, (char)events[i].kind);
        if (events[i].name) {
            buffer_append(out, events[i].name->space);
            buffer_push(out, '\0');
            buffer_append(out, events[i].name->label);
            buffer_push(out, '\0');
        }
        buffer_append(out, (Slice){text, events[i].length});
    }
}

/* Frees the parser. */
static bool parse(XmlParser *parser, Slice text, size_t step, Buffer *out) {
    XmlBatch batch = {0};
    bool is_sound = true;
    for (size_t length; is_sound && text.length; text = slice_after(text, length)) {
        length = step < text.length ? step : text.length;
        while (length < text.length && (text.data[length] & 0xC0) == 0x80)
            length++;
        is_sound = xml_parser_push(parser, (Slice){text.data, length});
    }
    is_sound = is_sound && xml_parser_finish(parser) && !xml_parser_undeclared(parser).count &&
               !xml_parser_skipped_start(parser).count;
    xml_parser_take(parser, &batch);
    describe(out, &batch);
    xml_batch_free(&batch);
    xml_parser_free(parser);
    return is_sound;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Slice text = {(const char *)data, size}, kept = SLICE("title");
    if (!size || scan_utf8(text.data, slice_end(text)) < slice_end(text))
        return -1;
    KeepRule rule = {SLICE("item"), {&kept, 1}};
    XmlLimits loose = {100, 100, 1000, 1000, SIZE_MAX}, tight = {3, 3, 1000, 24, SIZE_MAX};
    XmlSettings settings = {.namespaces = size % 2,
                            .space = size % 3 ? SPACE_PRESERVE : SPACE_SGML,
                            .rules = &rule,
                            .rule_count = size % 5 == 0,
                            .limits = size % 7 ? loose : tight};
    Buffer fast = {0}, general = {0};
    xml_initialise();
    if (parse(xml_parser_new_simple(&settings), text, 1 + size % 61, &fast)) {
        bool is_sound = parse(xml_parser_new(&settings), text, size, &general);
        assert(is_sound && slice_equal(buffer_slice(&fast), buffer_slice(&general)));
    }
    buffer_free(&fast);
    buffer_free(&general);
    return 0;
}
