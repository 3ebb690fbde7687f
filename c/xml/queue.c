#include "xml/queue.h"

#include "xml/space.h"

void xml_queue_free(XmlQueue *queue) {
    buffer_free(&queue->events);
    buffer_free(&queue->texts);
    buffer_free(&queue->outer_scopes);
}

/* The event takes the text that was added since the last one. */
static inline void add_event(XmlQueue *queue, XmlEventKind kind, const XmlName *name) {
    if (!buffer_reserve(&queue->events, sizeof(XmlEvent)))
        return;
    XmlEvent *event = (XmlEvent *)(queue->events.data + queue->events.length);
    *event = (XmlEvent){kind, name, queue->texts.length - queue->text_start, 0};
    queue->events.length += sizeof *event;
    queue->text_start = queue->texts.length;
    queue->just_opened = kind == XML_OPEN || kind == XML_ATTRIBUTE;
}

/* Gives the text's new length. Like load_xml/3, it takes blank text for mere layout until it has
 * learnt that elements of this name hold text. */
static size_t treat_space(XmlQueue *queue, char *text, size_t length, bool last) {
    const XmlScope *scope = &queue->scope;
    if (queue->has_cdata || !space_is_blank((Slice){text, length}))
        scope->name->has_held_text = true;
    else if (scope->name->holds_no_text || !scope->is_mixed)
        return 0;
    return space_apply(scope->space, text, length, (TextPlace){queue->just_opened, last});
}

static inline void end_text(XmlQueue *queue, bool last) {
    size_t length = queue->texts.length - queue->text_start;
    const XmlName *parent = queue->scope.name;
    if (length && parent && (queue->scope.space != SPACE_PRESERVE || parent->holds_no_text)) {
        length = treat_space(queue, queue->texts.data + queue->text_start, length, last);
        queue->texts.length = queue->text_start + length;
    }
    queue->has_cdata = false;
    if (length)
        add_event(queue, XML_TEXT, NULL);
}

bool xml_queue_open(XmlQueue *queue, XmlName *name) {
    XmlScope *scope = &queue->scope;
    if ((scope->rule && !xml_name_is_kept(name, scope->rule)) ||
        !buffer_reserve(&queue->outer_scopes, sizeof *scope))
        return false;
    end_text(queue, false);
    buffer_append(&queue->outer_scopes, (Slice){(const char *)scope, sizeof *scope});
    if (!scope->name)
        scope->space = queue->settings->space;
    scope->name = name;
    scope->rule = name->rule;
    scope->is_mixed = name->has_held_text;
    scope->wanted = scope->wanted || name->selected || !queue->settings->selects;
    scope->takes_text = scope->wanted && !name->rule;
    if (scope->wanted)
        add_event(queue, XML_OPEN, name);
    return true;
}

void xml_queue_attribute(XmlQueue *queue, const XmlName *name, Slice value) {
    if (name->is_xml_space)
        space_mode_named(value, &queue->scope.space);
    if (queue->scope.wanted) {
        buffer_append(&queue->texts, value);
        add_event(queue, XML_ATTRIBUTE, name);
    }
}

void xml_queue_instruction(XmlQueue *queue, Slice target, Slice data) {
    if (queue->scope.name ? !queue->scope.takes_text : queue->settings->selects)
        return;
    end_text(queue, false);
    buffer_append(&queue->texts, target);
    if (data.length)
        buffer_push(&queue->texts, ' ');
    buffer_append(&queue->texts, data);
    add_event(queue, XML_INSTRUCTION, NULL);
}

static void mark_ready(XmlQueue *queue) {
    if (!xml_queue_failed(queue))
        queue->ready = (QueueMark){queue->events.length, queue->text_start};
}

void xml_queue_close(XmlQueue *queue) {
    if (queue->scope.wanted) {
        end_text(queue, true);
        add_event(queue, XML_CLOSE, NULL);
    }
    queue->outer_scopes.length -= sizeof(XmlScope);
    memcpy(&queue->scope, queue->outer_scopes.data + queue->outer_scopes.length, sizeof(XmlScope));
    if (!queue->scope.wanted)
        mark_ready(queue);
}

/* The buffers change hands, so that only the rest is copied. */
static void move_front(Buffer *from, size_t length, Buffer *to) {
    to->length = 0;
    if (!length)
        return;
    Buffer full = *from;
    *from = *to;
    from->failed = full.failed;
    buffer_append(from, slice_after(buffer_slice(&full), length));
    *to = full;
    to->length = length;
}

void xml_queue_take(XmlQueue *queue, XmlBatch *batch) {
    if (!queue->settings->selects)
        mark_ready(queue);
    move_front(&queue->events, queue->ready.events, &batch->events);
    move_front(&queue->texts, queue->ready.texts, &batch->texts);
    queue->text_start -= queue->ready.texts;
    queue->ready = (QueueMark){0};
}

void xml_batch_free(XmlBatch *batch) {
    buffer_free(&batch->events);
    buffer_free(&batch->texts);
}
