/* Lays text out as one would read it: white space is collapsed, and markup asks for gaps. A gap is
 * written only when text follows it. A zeroed Flow is empty; its owner frees `text`. */
#ifndef TRAWL_HTML_FLOW_H
#define TRAWL_HTML_FLOW_H

#include <wchar.h>

#include "text/buffer.h"

/* Characters of one byte each, or wchar_t. */
typedef struct {
    const void *data;
    size_t length;
    bool is_wide;
} Characters;

typedef struct {
    size_t newlines, tabs;
    bool space;
    bool starts_cell; /* so it takes no more space or newlines */
} Gap;

typedef struct {
    Buffer text; /* wchar_t */
    Gap gap;
    size_t inner_lines; /* how many lines began other than with a cell */
} Flow;

/* A flow as it was at the start of a row or a cell. */
typedef struct {
    size_t length, inner_lines;
    Gap gap;
} FlowMark;

bool characters_are_blank(Characters text);

void flow_collapsed(Flow *flow, Characters text);
void flow_verbatim(Flow *flow, Characters text);

void flow_end_line(Flow *flow); /* unless it is empty */
void flow_break(Flow *flow);

FlowMark flow_open_row(Flow *flow);
void flow_close_row(Flow *flow, const FlowMark *row);

/* The second tells whether the next cell goes on the same line, and so `follows` this one. */
FlowMark flow_open_cell(Flow *flow, bool follows);
bool flow_close_cell(Flow *flow, const FlowMark *cell);

/* The text so far, trimmed. */
Characters flow_text(const Flow *flow);

#endif
