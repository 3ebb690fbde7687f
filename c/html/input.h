/* Joins chunks so that the tokenizer only ever deals with whole tokens (13.2.3.5).
 *
 * What a chunk leaves unfinished is held, and tried again once it has doubled. So a token of any
 * size, cut anywhere, costs linear time. A zeroed HtmlInput is empty; its owner frees `held`, and
 * checks it for failure. */
#ifndef TRAWL_HTML_INPUT_H
#define TRAWL_HTML_INPUT_H

#include "text/buffer.h"

typedef struct {
    Buffer held;
    size_t retry_length;
} HtmlInput;

/* Whether there is text worth tokenizing. If so, follow with html_input_hold(). */
static inline bool html_input_take(HtmlInput *input, Slice chunk, bool last, Slice *text) {
    if (!input->held.length) {
        *text = chunk.length ? chunk : SLICE("");
        return true;
    }
    buffer_append(&input->held, chunk);
    *text = buffer_slice(&input->held);
    return last || text->length >= input->retry_length;
}

/* Holds the last `count` bytes of the text that was taken. */
static inline void html_input_hold(HtmlInput *input, Slice text, size_t count) {
    if (input->held.length)
        buffer_consume(&input->held, text.length - count);
    else
        buffer_append(&input->held, slice_after(text, text.length - count));
    input->retry_length = 2 * count;
}

#endif
