/* The events that the caller wants, waiting to become terms. The queue leaves out what the
 * settings do not select or keep, merges adjacent text and treats its white space.
 *
 * Start with `XmlQueue queue = {.settings = settings}`, and end with xml_queue_free(). */
#ifndef TRAWL_XML_QUEUE_H
#define TRAWL_XML_QUEUE_H

#include "text/buffer.h"
#include "xml/names.h"

typedef enum { XML_OPEN, XML_ATTRIBUTE, XML_TEXT, XML_INSTRUCTION, XML_CLOSE } XmlEventKind;

typedef struct {
    XmlEventKind kind;
    const XmlName *name; /* of an element that opens, or an attribute */
    size_t length;       /* of its text */
    uintptr_t prepared;  /* 0, for the use of whoever takes it */
} XmlEvent;

/* XmlEvents, and their texts end to end. A zeroed batch is empty; its owner ends with
 * xml_batch_free(). */
typedef struct {
    Buffer events, texts;
} XmlBatch;

/* What holds for the content of one element. */
typedef struct {
    XmlName *name;
    const KeepRule *rule;
    SpaceMode space;
    bool wanted;
    bool takes_text;
    bool is_mixed; /* an earlier element of this name has held text */
} XmlScope;

typedef struct {
    size_t events, texts;
} QueueMark;

typedef struct {
    const XmlSettings *settings;
    Buffer events, texts;
    size_t text_start; /* of the text that no event has yet */
    bool has_cdata;    /* that text has a CDATA section */
    bool just_opened;
    QueueMark ready; /* a selected element is held back until it is whole */
    XmlScope scope;
    Buffer outer_scopes;
} XmlQueue;

void xml_queue_free(XmlQueue *queue);

/* False if the element is to be skipped: then the queue hears no more of it, not even its end. */
bool xml_queue_open(XmlQueue *queue, XmlName *name);
void xml_queue_attribute(XmlQueue *queue, const XmlName *name, Slice value);
void xml_queue_instruction(XmlQueue *queue, Slice target, Slice data);
void xml_queue_close(XmlQueue *queue);

static inline void xml_queue_text(XmlQueue *queue, Slice text) {
    if (queue->scope.takes_text)
        buffer_append(&queue->texts, text);
}

static inline void xml_queue_note_cdata(XmlQueue *queue) {
    queue->has_cdata = true;
}

/* Whether memory ran out, so that events were lost. */
static inline bool xml_queue_failed(const XmlQueue *queue) {
    return queue->events.failed || queue->texts.failed || queue->outer_scopes.failed;
}

/* Moves the events that are ready into `batch`, in place of what it held. */
void xml_queue_take(XmlQueue *queue, XmlBatch *batch);
void xml_batch_free(XmlBatch *batch);

#endif
