/* The XML parser and repair, for the modules in trawl/xml/. */
#include <stdlib.h>

#include "pl/chunks.h"
#include "pl/errors.h"
#include "pl/handle.h"
#include "pl/install.h"
#include "pl/xml_settings.h"
#include "pl/xml_thread.h"
#include "xml/declaration.h"
#include "xml/repair.h"

typedef struct {
    XmlParser *parser;
    XmlBatch batch;
    ReadSettings settings;
    Arena arena; /* holds what the settings point to */
} Reading;

static void destroy_reading(void *object) {
    Reading *reading = object;
    xml_parser_free(reading->parser);
    xml_batch_free(&reading->batch);
    arena_free(&reading->arena);
    free(reading);
}

static const HandleKind parser_kind = {"xml_parser", destroy_reading};

static bool open_reading(term_t settings, XmlParser *make(const XmlSettings *), term_t handle) {
    Reading *reading = calloc(1, sizeof *reading);
    if (!reading)
        return raise_no_memory();
    if (get_xml_settings(settings, &reading->arena, &reading->settings) &&
        ((reading->parser = make(&reading->settings.parser)) || raise_no_memory()))
        return unify_handle(handle, &parser_kind, reading);
    destroy_reading(reading);
    return false;
}

/* xml_open_(+Settings, -Parser) */
static foreign_t xml_open_(term_t settings, term_t handle) {
    return open_reading(settings, xml_parser_new, handle);
}

/* xml_open_simple_(+Settings, -Parser) */
static foreign_t xml_open_simple_(term_t settings, term_t handle) {
    return open_reading(settings, xml_parser_new_simple, handle);
}

typedef struct {
    Reading *reading;
    XmlTerms terms;
} Push;

/* Makes terms of what has been parsed, and gives whether to go on. */
static bool build(Push *push, bool is_sound) {
    xml_parser_take(push->reading->parser, &push->reading->batch);
    return xml_terms_add(&push->terms, &push->reading->batch) && is_sound;
}

static bool parse_chunk(void *context, Slice chunk) {
    Push *push = context;
    return build(push, xml_parser_push(push->reading->parser, chunk));
}

/* Stops at a fault in the text, or with an exception pending. */
static void parse(Push *push, term_t text, bool last) {
    XmlParser *parser = push->reading->parser;
    ParseOutcome outcome = xml_parse_in_thread(parser, text, &push->terms);
    bool goes_on = outcome == PARSE_NOT_STARTED ? each_chunk(text, parse_chunk, push)
                                                : outcome == PARSE_FINISHED;
    if (goes_on && last)
        build(push, xml_parser_finish(parser));
}

/* xml_push_(+Parser, +Text, +IsLast, -Terms): Text is UTF-8, or a closure for each_chunk(). Terms
 * are the selected elements that are whole by now. A parser for the whole document takes it in one
 * push, and gives [] at a fault. */
static foreign_t xml_push_(term_t handle, term_t text, term_t is_last, term_t result) {
    Reading *reading = get_handle(handle, &parser_kind);
    int last;
    if (!reading || !PL_get_bool_ex(is_last, &last))
        return FALSE;
    Push push = {.reading = reading};
    if (xml_terms_start(&push.terms, &reading->settings))
        parse(&push, text, last);
    bool has_terms =
        reading->settings.parser.selects || (last && !xml_parser_fault(reading->parser)->kind);
    bool done = !PL_exception(0) &&
                (has_terms ? builder_finish(push.terms.builder, result) : PL_unify_nil(result));
    xml_terms_free(&push.terms);
    return done;
}

/* xml_fault_(+Parser, -Fault) is semidet: fault(Kind, Detail, Line, Column). A limit is raised. */
static foreign_t xml_fault_(term_t handle, term_t result) {
    static const char *const kinds[] = {
        [FAULT_EMPTY] = "empty",
        [FAULT_NO_ROOT] = "no_root",
        [FAULT_CUT_SHORT] = "cut_short",
        [FAULT_AFTER_ROOT] = "after_root",
        [FAULT_BARE_AMPERSAND] = "bare_ampersand",
        [FAULT_UNDEFINED_ENTITY] = "undefined_entity",
        [FAULT_ILL_FORMED] = "ill_formed",
        [FAULT_NOT_SIMPLE] = "not_simple",
    };
    Reading *reading = get_handle(handle, &parser_kind);
    const XmlFault *fault = reading ? xml_parser_fault(reading->parser) : NULL;
    if (!fault || fault->kind == FAULT_NONE)
        return FALSE;
    if (fault->kind == FAULT_NO_MEMORY)
        return raise_no_memory();
    if (fault->kind == FAULT_LIMIT)
        return raise_limit(fault->detail, fault->limit);
    term_t detail = PL_new_term_ref();
    return detail && put_text(detail, AS_ATOM, slice_of(fault->detail)) &&
           PL_unify_term(result, PL_FUNCTOR_CHARS, "fault", 4, PL_CHARS, kinds[fault->kind],
                         PL_TERM, detail, PL_INT64, (int64_t)fault->line, PL_INT64,
                         (int64_t)fault->column);
}

/* Adds xml_mended(Kind, Count, Line) to an open list, unless the count is 0. */
static bool add_warning(term_t tail, const char *kind, Tally tally) {
    term_t head = PL_new_term_ref();
    return head && (!tally.count ||
                    (PL_unify_list(tail, head, tail) &&
                     PL_unify_term(head, PL_FUNCTOR_CHARS, "xml_mended", 3, PL_CHARS, kind,
                                   PL_INT64, (int64_t)tally.count, PL_INT64, (int64_t)tally.line)));
}

/* xml_warnings_(+Parser, -Warnings) */
static foreign_t xml_warnings_(term_t handle, term_t warnings) {
    Reading *reading = get_handle(handle, &parser_kind);
    term_t tail = reading ? PL_copy_term_ref(warnings) : 0;
    return tail && add_warning(tail, "before_start", xml_parser_skipped_start(reading->parser)) &&
           add_warning(tail, "undeclared_prefix", xml_parser_undeclared(reading->parser)) &&
           PL_unify_nil(tail);
}

static bool unify_mends(term_t warnings, const XmlRepair *repair) {
#define AS_NAME(constant, name) #name,
    static const char *const names[] = {XML_MENDS(AS_NAME)};
    term_t tail = PL_copy_term_ref(warnings);
    for (size_t i = 0; tail && i < MEND_COUNT; i++)
        if (!add_warning(tail, names[i], repair->mends[i]))
            return false;
    return tail && PL_unify_nil(tail);
}

/* xml_repair_(+Settings, +Whole, +UTF8, -Repaired, -Warnings) is semidet: it fails for text that
 * holds no element. */
static foreign_t xml_repair_(term_t settings_term, term_t whole_term, term_t utf8, term_t repaired,
                             term_t warnings) {
    Arena arena = {0};
    XmlRepair repair = {0};
    ReadSettings settings;
    Slices whole;
    Slice text;
    bool done = get_xml_settings(settings_term, &arena, &settings) &&
                get_slices(whole_term, &arena, &whole) && view_bytes(utf8, &text);
    if (done) {
        RepairOutcome outcome = xml_repair(text, whole, settings.parser.limits, &repair);
        done = outcome == REPAIR_NO_MEMORY
                   ? raise_no_memory()
                   : outcome == REPAIR_DONE && unify_bytes(repaired, buffer_slice(&repair.text)) &&
                         unify_mends(warnings, &repair);
    }
    buffer_free(&repair.text);
    arena_free(&arena);
    return done;
}

/* xml_declared_(+Bytes, -Label) is semidet. */
static foreign_t xml_declared_(term_t bytes, term_t label) {
    term_t atom = PL_new_term_ref();
    Slice text;
    if (!atom || !view_bytes(bytes, &text))
        return FALSE;
    text = xml_declared_encoding(text);
    return text.length && put_text(atom, AS_ATOM, text) && PL_unify(label, atom);
}

void install_xml(void) {
    xml_initialise();
    DEFINE_PREDICATE("trawl_xml_parser", xml_open_, 2);
    DEFINE_PREDICATE("trawl_xml_parser", xml_open_simple_, 2);
    DEFINE_PREDICATE("trawl_xml_parser", xml_push_, 4);
    DEFINE_PREDICATE("trawl_xml_parser", xml_fault_, 2);
    DEFINE_PREDICATE("trawl_xml_parser", xml_warnings_, 2);
    DEFINE_PREDICATE("trawl_xml_parser", xml_repair_, 5);
    DEFINE_PREDICATE("trawl_xml_encoding", xml_declared_, 2);
}
