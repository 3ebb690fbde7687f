/* The document as a whole: what comes before the root, the root, and what comes after. */
#include "xml/repair.h"

#include "xml/repair/writer.h"
#include "xml/syntax.h"

typedef struct {
    Writer writer;
    XmlSettings settings; /* select nothing: the parser is only asked for its verdict */
    bool keeps_doctype;
} Document;

/* Has libxml2 judge a declaration or a doctype. Gives the parser, or NULL if it is unsound. */
static XmlParser *parsed_prolog(const Document *document, Slice prolog) {
    XmlParser *parser = xml_parser_new(&document->settings);
    if (parser && xml_parser_push(parser, prolog) && xml_parser_push(parser, SLICE("<a/>")) &&
        xml_parser_finish(parser))
        return parser;
    xml_parser_free(parser);
    return NULL;
}

/* Its line ends stay, so that the parser's line numbers are those of the original. */
static void drop(Writer *writer, Slice text) {
    for (size_t i = 0; i < text.length; i++)
        if (text.data[i] == '\n')
            buffer_push(writer->out, '\n');
}

/* One place that is mended once, however many pieces it has. */
static void drop_junk(Writer *writer, Mend mend, Slice junk) {
    if (!writer->notes[mend].count)
        note(writer, mend, junk.data);
    drop(writer, junk);
}

static void write_declaration(Document *document, const Token *token) {
    Writer *writer = &document->writer;
    Slice text = writer->outline->text;
    if (token->source.data != text.data && token == writer->outline->start) {
        drop_junk(writer, MEND_BEFORE_START, (Slice){text.data, 0});
        drop(writer, token->source);
        return;
    }
    XmlParser *parser =
        token->source.data == text.data ? parsed_prolog(document, token->source) : NULL;
    if (parser)
        buffer_append(writer->out, token->source);
    else
        note(writer, MEND_DECLARATION, token->source.data);
    xml_parser_free(parser);
}

static void write_doctype(Document *document, const Token *token) {
    Writer *writer = &document->writer;
    if (document->keeps_doctype && (writer->doctype = parsed_prolog(document, token->source))) {
        buffer_append(writer->out, token->source);
    } else {
        note(writer, MEND_DOCTYPE, token->source.data);
        drop(writer, token->source);
    }
    document->keeps_doctype = false;
}

/* Writes what lies outside the root, from the text before `token` to the text before `end`. */
static void write_outside(Document *document, const Token *token, const Token *end, Mend junk) {
    Writer *writer = &document->writer;
    for (;; token++) {
        Slice text = text_before(writer->outline, token);
        const char *stray = xml_skip_space(text.data, slice_end(text));
        buffer_append(writer->out, slice_between(text.data, stray));
        if (stray < slice_end(text))
            drop_junk(writer, junk, slice_between(stray, slice_end(text)));
        if (token == end)
            return;
        bool in_prolog = token >= writer->outline->start && token < writer->outline->root;
        if (token->kind == TOKEN_COMMENT || token->kind == TOKEN_INSTRUCTION)
            write_aside(writer, token);
        else if (in_prolog && token->kind == TOKEN_DECLARATION)
            write_declaration(document, token);
        else if (in_prolog && token->kind == TOKEN_DOCTYPE)
            write_doctype(document, token);
        else
            drop_junk(writer, junk, token->source);
    }
}

static size_t line_of(Slice text, const char *place) {
    size_t line = 1;
    for (const char *at = text.data; (at = memchr(at, '\n', (size_t)(place - at))); at++)
        line++;
    return line;
}

/* Gives whether the result has a doctype. */
static bool write_document(const Outline *outline, Slices whole, XmlLimits limits,
                           bool keeps_doctype, XmlRepair *repair) {
    Document document = {{.outline = outline, .out = &repair->text},
                         {.selects = true, .limits = limits},
                         keeps_doctype};
    Writer *writer = &document.writer;
    repair->text.length = 0;
    write_outside(&document, outline->first, outline->root, MEND_BEFORE_START);
    const Token *after = write_root(writer, whole);
    if (after)
        write_outside(&document, after, outline->end, MEND_AFTER_ROOT);
    for (size_t i = 0; i < MEND_COUNT; i++) {
        Note noted = writer->notes[i];
        repair->mends[i] =
            (Tally){noted.count, noted.count ? line_of(outline->text, noted.first) : 0};
    }
    bool has_doctype = writer->doctype != NULL;
    repair->text.failed |= writer->attribute_names.entries.failed;
    xml_parser_free(writer->doctype);
    name_stack_free(&writer->attribute_names);
    return has_doctype;
}

static bool is_ill_formed(Slice text, XmlLimits limits) {
    XmlFaultKind fault = xml_check(text, limits);
    return fault != FAULT_NONE && fault != FAULT_LIMIT;
}

RepairOutcome xml_repair(Slice utf8, Slices whole, XmlLimits limits, XmlRepair *repair) {
    Outline outline;
    *repair = (XmlRepair){0};
    bool has_memory = outline_read(&outline, utf8);
    /* Whether the entities of a doctype are sound shows only where they are used. */
    if (has_memory && outline.root && write_document(&outline, whole, limits, true, repair) &&
        is_ill_formed(buffer_slice(&repair->text), limits))
        write_document(&outline, whole, limits, false, repair);
    outline_free(&outline);
    if (!has_memory || repair->text.failed)
        return REPAIR_NO_MEMORY;
    return outline.root ? REPAIR_DONE : REPAIR_NO_ROOT;
}
