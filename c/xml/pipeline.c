#include "xml/pipeline.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

enum { STAGES = 8, WELL_AHEAD = 3 };

typedef struct {
    Buffer input;
    XmlBatch batch;
    bool is_sound;
} Stage;

/* The stages form a ring. Those from `parsed` up to `put` are the worker's. */
struct XmlPipeline {
    XmlParser *parser;
    SpareWork spare;
    pthread_t worker;
    pthread_mutex_t lock; /* guards put, parsed and is_closing */
    pthread_cond_t changed;
    size_t put, parsed;
    _Atomic size_t taken;
    bool is_closing;
    Stage stages[STAGES];
};

static void advance(XmlPipeline *pipeline, size_t *counter) {
    pthread_mutex_lock(&pipeline->lock);
    ++*counter;
    pthread_mutex_unlock(&pipeline->lock);
    pthread_cond_signal(&pipeline->changed);
}

static Stage *next_to_parse(XmlPipeline *pipeline) {
    pthread_mutex_lock(&pipeline->lock);
    while (pipeline->parsed == pipeline->put && !pipeline->is_closing)
        pthread_cond_wait(&pipeline->changed, &pipeline->lock);
    Stage *stage = pipeline->is_closing ? NULL : &pipeline->stages[pipeline->parsed % STAGES];
    pthread_mutex_unlock(&pipeline->lock);
    return stage;
}

static void *work(void *argument) {
    XmlPipeline *pipeline = argument;
    for (Stage *stage; (stage = next_to_parse(pipeline)); advance(pipeline, &pipeline->parsed)) {
        stage->is_sound = xml_parser_push(pipeline->parser, buffer_slice(&stage->input));
        xml_parser_take(pipeline->parser, &stage->batch);
        if (pipeline->parsed - pipeline->taken >= WELL_AHEAD)
            pipeline->spare.prepare(pipeline->spare.context, &stage->batch);
    }
    pipeline->spare.end(pipeline->spare.context);
    return NULL;
}

/* Signals are for the threads that Prolog knows. */
static bool start_worker(XmlPipeline *pipeline) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(&pipeline->worker, NULL, work, pipeline) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

XmlPipeline *xml_pipeline_new(XmlParser *parser, SpareWork spare) {
    XmlPipeline *pipeline = malloc(sizeof *pipeline);
    if (!pipeline)
        return NULL;
    *pipeline = (XmlPipeline){.parser = parser,
                              .spare = spare,
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .changed = PTHREAD_COND_INITIALIZER};
    if (start_worker(pipeline))
        return pipeline;
    free(pipeline);
    return NULL;
}

void xml_pipeline_free(XmlPipeline *pipeline) {
    if (!pipeline)
        return;
    pthread_mutex_lock(&pipeline->lock);
    pipeline->is_closing = true;
    pthread_mutex_unlock(&pipeline->lock);
    pthread_cond_signal(&pipeline->changed);
    pthread_join(pipeline->worker, NULL);
    pthread_cond_destroy(&pipeline->changed);
    pthread_mutex_destroy(&pipeline->lock);
    for (size_t i = 0; i < STAGES; i++) {
        buffer_free(&pipeline->stages[i].input);
        xml_batch_free(&pipeline->stages[i].batch);
    }
    free(pipeline);
}

bool xml_pipeline_is_full(const XmlPipeline *pipeline) {
    return pipeline->put - pipeline->taken == STAGES;
}

bool xml_pipeline_put(XmlPipeline *pipeline, Slice utf8) {
    Buffer *input = &pipeline->stages[pipeline->put % STAGES].input;
    input->length = 0;
    buffer_append(input, utf8);
    if (input->failed)
        return false;
    advance(pipeline, &pipeline->put);
    return true;
}

const XmlBatch *xml_pipeline_take(XmlPipeline *pipeline, bool *is_sound) {
    if (pipeline->taken == pipeline->put)
        return NULL;
    pthread_mutex_lock(&pipeline->lock);
    while (pipeline->parsed == pipeline->taken)
        pthread_cond_wait(&pipeline->changed, &pipeline->lock);
    pthread_mutex_unlock(&pipeline->lock);
    const Stage *stage = &pipeline->stages[pipeline->taken++ % STAGES];
    *is_sound = stage->is_sound;
    return &stage->batch;
}
