/* The XML repair and the parser behind it. What is repaired parses strictly, with a note of what
 * was done; what is well-formed is left as it is. */
#undef NDEBUG
#include <assert.h>

#include "text/scan.h"
#include "xml/declaration.h"
#include "xml/repair.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const XmlLimits limits = {
    .nesting = 256, .attributes = 256, .expansion = 1 << 16, .names = 4096, .size = SIZE_MAX};

static size_t count_mends(const XmlRepair *repair) {
    size_t count = 0;
    for (size_t i = 0; i < MEND_COUNT; i++)
        count += repair->mends[i].count;
    return count;
}

/* Every element that opens also closes, and all text is valid. */
static void check_events(Slice text, SpaceMode space) {
    XmlSettings settings = {.namespaces = text.length % 2, .space = space, .limits = limits};
    XmlParser *parser = xml_parser_new(&settings);
    XmlBatch batch = {0};
    if (xml_parser_push(parser, text) && xml_parser_finish(parser)) {
        xml_parser_take(parser, &batch);
        const XmlEvent *events = (const XmlEvent *)batch.events.data;
        const char *at = buffer_slice(&batch.texts).data;
        long depth = 0;
        for (size_t i = 0; i < batch.events.length / sizeof *events; at += events[i++].length) {
            depth += (events[i].kind == XML_OPEN) - (events[i].kind == XML_CLOSE);
            assert(depth >= 0);
            assert(scan_utf8(at, at + events[i].length) == at + events[i].length);
        }
        assert(depth == 0 && at == slice_end(buffer_slice(&batch.texts)));
    }
    xml_batch_free(&batch);
    xml_parser_free(parser);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *bytes = (const char *)data;
    assert(xml_declared_encoding((Slice){bytes, size}).length <= size);

    Slice text = slice_between(bytes, scan_utf8(bytes, bytes + size));
    Slice whole = SLICE("item");
    XmlFaultKind fault = xml_check(text, limits);
    XmlRepair repair;
    RepairOutcome outcome = xml_repair(text, (Slices){&whole, 1}, limits, &repair);
    Slice repaired = buffer_slice(&repair.text);
    if (fault == FAULT_NONE)
        assert(outcome == REPAIR_DONE && slice_equal(repaired, text) && !count_mends(&repair));
    if (outcome == REPAIR_DONE) {
        XmlFaultKind left = xml_check(repaired, limits);
        assert(left == FAULT_NONE || left == FAULT_LIMIT);
        assert(count_mends(&repair) || slice_equal(repaired, text));
        check_events(repaired, (SpaceMode)(size % (SPACE_REMOVE + 1)));
    }
    buffer_free(&repair.text);
    return 0;
}
