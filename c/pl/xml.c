/* The XML parser and repair, for the modules in trawl/xml/. */
#include <stdlib.h>

#include "pl/chunks.h"
#include "pl/errors.h"
#include "pl/handle.h"
#include "pl/install.h"
#include "pl/xml_settings.h"
#include "pl/xml_terms.h"
#include "xml/declaration.h"
#include "xml/pipeline.h"
#include "xml/repair.h"

enum { WORTH_A_THREAD = 512 << 10 };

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

/* xml_open_(+Settings, -Parser) */
static foreign_t xml_open_(term_t settings, term_t handle) {
    Reading *reading = calloc(1, sizeof *reading);
    if (!reading)
        return raise_no_memory();
    if (get_xml_settings(settings, &reading->arena, &reading->settings) &&
        ((reading->parser = xml_parser_new(&reading->settings.parser)) || raise_no_memory()))
        return unify_handle(handle, &parser_kind, reading);
    destroy_reading(reading);
    return FALSE;
}

typedef struct {
    XmlParser *parser;
    XmlPipeline *pipeline;
    XmlBatch *batch;
    XmlTerms terms;
    bool is_sound; /* false after a fault in the text, as opposed to an exception */
    bool has_thrown;
} Push;

/* Gives whether to go on. */
static bool build(Push *push, const XmlBatch *batch) {
    push->has_thrown = !xml_terms_add(&push->terms, batch);
    return push->is_sound && !push->has_thrown;
}

static bool parse_here(void *context, Slice chunk) {
    Push *push = context;
    push->is_sound = xml_parser_push(push->parser, chunk);
    xml_parser_take(push->parser, push->batch);
    return build(push, push->batch);
}

static bool parse_ahead(void *context, Slice chunk) {
    Push *push = context;
    if (xml_pipeline_is_full(push->pipeline) &&
        !build(push, xml_pipeline_take(push->pipeline, &push->is_sound)))
        return false;
    return xml_pipeline_put(push->pipeline, chunk) || raise_no_memory();
}

static bool catch_up(Push *push) {
    for (const XmlBatch *batch; (batch = xml_pipeline_take(push->pipeline, &push->is_sound));)
        if (!build(push, batch))
            return false;
    return true;
}

static bool parse_text(Push *push, term_t text) {
    bool is_pulled = PL_is_compound(text);
    bool (*each_chunk)(term_t, ChunkTaker, void *) = is_pulled ? pull_chunks : feed_chunks;
    Slice bytes;
    if (!is_pulled && !view_bytes(text, &bytes))
        return false;
    if (is_pulled || bytes.length >= WORTH_A_THREAD)
        push->pipeline = xml_pipeline_new(push->parser, xml_terms_spare_work(&push->terms));
    if (!push->pipeline)
        return each_chunk(text, parse_here, push);
    bool goes_on = each_chunk(text, parse_ahead, push) && catch_up(push);
    xml_pipeline_free(push->pipeline);
    return goes_on;
}

static bool parse_end(Push *push) {
    push->is_sound = xml_parser_finish(push->parser);
    xml_parser_take(push->parser, push->batch);
    return build(push, push->batch);
}

/* xml_push_(+Parser, +Text, +IsLast, -Terms): Text is UTF-8, or a closure for pull_chunks(). Terms
 * are the selected elements that are whole by now. A parser for the whole document takes it in one
 * push, and gives [] at a fault. */
static foreign_t xml_push_(term_t handle, term_t text, term_t is_last, term_t result) {
    Reading *reading = get_handle(handle, &parser_kind);
    int last;
    if (!reading || !PL_get_bool_ex(is_last, &last))
        return FALSE;
    const ReadSettings *settings = &reading->settings;
    Push push = {.parser = reading->parser,
                 .batch = &reading->batch,

                 .is_sound = true};
    bool went_on = xml_terms_start(&push.terms, settings) && parse_text(&push, text) &&
                   (!last || parse_end(&push));
    bool done = (went_on || (!push.is_sound && !push.has_thrown)) &&
                (settings->parser.selects || (last && !xml_parser_fault(push.parser)->kind)
                     ? builder_finish(push.terms.builder, result)
                     : PL_unify_nil(result));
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
    return tail && add_warning(tail, "undeclared_prefix", xml_parser_undeclared(reading->parser)) &&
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
    DEFINE_PREDICATE("trawl_xml_parser", xml_push_, 4);
    DEFINE_PREDICATE("trawl_xml_parser", xml_fault_, 2);
    DEFINE_PREDICATE("trawl_xml_parser", xml_warnings_, 2);
    DEFINE_PREDICATE("trawl_xml_parser", xml_repair_, 5);
    DEFINE_PREDICATE("trawl_xml_encoding", xml_declared_, 2);
}
