#include "pl/xml_thread.h"

#include "pl/chunks.h"
#include "pl/errors.h"
#include "pl/text_cache.h"
#include "xml/pipeline.h"

enum { WORTH_A_THREAD = 512 << 10 };

/* The second thread's side. */

typedef struct {
    bool is_wanted;
    term_t term; /* in the thread's engine, once it has one */
    HeldAtoms held;
} AtomMaker;

static bool has_engine(AtomMaker *maker) {
    PL_thread_attr_t quiet = {.flags = PL_THREAD_NO_DEBUG};
    if (PL_thread_self() < 0 && PL_thread_attach_engine(&quiet) > 0)
        maker->term = PL_new_term_ref();
    return maker->term != 0;
}

/* Whatever is not made here is made in its turn, so a failure needs no report. */
static void make_atoms(void *context, XmlBatch *batch) {
    AtomMaker *maker = context;
    if (!maker->is_wanted || !has_engine(maker))
        return;
    XmlEvent *events = (XmlEvent *)batch->events.data;
    const char *text = buffer_slice(&batch->texts).data;
    for (size_t i = 0; i < batch->events.length / sizeof *events; text += events[i++].length)
        if (events[i].kind == XML_TEXT && events[i].length > LONGEST_CACHED_TEXT &&
            !(buffer_reserve(&maker->held.atoms, sizeof(atom_t)) &&
              put_held_text(maker->term, AS_ATOM, (Slice){text, events[i].length}, &maker->held) &&
              PL_get_atom(maker->term, &events[i].prepared)))
            return;
}

static void drop_engine(void *context) {
    (void)context;
    if (PL_thread_self() > 0)
        PL_thread_destroy_engine();
}

/* The calling thread's side. These give whether to go on. */

typedef struct {
    XmlPipeline *pipeline;
    XmlTerms *terms;
    bool is_sound;
} Caller;

static bool build(Caller *caller, const XmlBatch *batch) {
    return xml_terms_add(caller->terms, batch) && caller->is_sound;
}

static bool hand_over(void *context, Slice chunk) {
    Caller *caller = context;
    if (xml_pipeline_is_full(caller->pipeline) &&
        !build(caller, xml_pipeline_take(caller->pipeline, &caller->is_sound)))
        return false;
    return xml_pipeline_put(caller->pipeline, chunk) || raise_no_memory();
}

static bool catch_up(Caller *caller) {
    for (const XmlBatch *batch; (batch = xml_pipeline_take(caller->pipeline, &caller->is_sound));)
        if (!build(caller, batch))
            return false;
    return true;
}

ParseOutcome xml_parse_in_thread(XmlParser *parser, term_t text, XmlTerms *terms) {
    Slice bytes;
    if (PL_get_string(text, (char **)&bytes.data, &bytes.length) && bytes.length < WORTH_A_THREAD)
        return PARSE_NOT_STARTED;
    AtomMaker maker = {.is_wanted = terms->settings->texts == AS_ATOM};
    Caller caller = {xml_pipeline_new(parser, (SpareWork){make_atoms, drop_engine, &maker}), terms,
                     true};
    if (!caller.pipeline)
        return PARSE_NOT_STARTED;
    bool is_done = each_chunk(text, hand_over, &caller) && catch_up(&caller);
    xml_pipeline_free(caller.pipeline);
    release_atoms(&maker.held);
    return is_done ? PARSE_FINISHED : PARSE_STOPPED;
}
