#include "html/flow.h"

#include "text/ascii.h"

static inline wchar_t character(Characters text, size_t index) {
    return text.is_wide ? ((const wchar_t *)text.data)[index]
                        : ((const unsigned char *)text.data)[index];
}

static inline bool is_space(wchar_t c) {
    return c <= ' ' && ascii_is_space((char)c);
}

static bool is_trimmed(wchar_t c) {
    return is_space(c) || c == 0xA0;
}

static size_t space_end(Characters text, size_t at) {
    while (at < text.length && is_space(character(text, at)))
        at++;
    return at;
}

bool characters_are_blank(Characters text) {
    return space_end(text, 0) == text.length;
}

/* Where the part of `text` starts that is not trimmed from the start of the whole. */
static size_t kept_start(const Flow *flow, Characters text) {
    size_t at = 0;
    while (!flow->text.length && at < text.length && is_trimmed(character(text, at)))
        at++;
    return at;
}

/* Writes the gap, and gives the place for `count` characters after it; or NULL. */
static wchar_t *write_gap(Flow *flow, size_t count) {
    Gap gap = flow->gap;
    if (!buffer_reserve(&flow->text, (gap.newlines + gap.tabs + 1 + count) * sizeof(wchar_t)))
        return NULL;
    wchar_t *out = (wchar_t *)(flow->text.data + flow->text.length);
    if (flow->text.length) {
        out = wmemset(out, '\n', gap.newlines) + gap.newlines;
        flow->inner_lines += gap.newlines && !gap.starts_cell;
        if (gap.space && !gap.newlines && !gap.tabs)
            *out++ = ' ';
    }
    flow->gap = (Gap){0};
    return wmemset(out, '\t', gap.tabs) + gap.tabs;
}

static void written_to(Flow *flow, const wchar_t *end) {
    flow->text.length = (size_t)((const char *)end - flow->text.data);
}

void flow_collapsed(Flow *flow, Characters text) {
    size_t at = space_end(text, kept_start(flow, text));
    flow->gap.space |= at > 0;
    wchar_t *out = at < text.length ? write_gap(flow, text.length - at) : NULL;
    if (!out)
        return;
    bool after_space = false;
    for (; at < text.length; at++) {
        wchar_t c = character(text, at);
        bool space = is_space(c);
        *out = space ? ' ' : c;
        out += !(space && after_space);
        after_space = space;
    }
    flow->gap.space = after_space;
    written_to(flow, out - after_space);
}

void flow_verbatim(Flow *flow, Characters text) {
    for (size_t at = kept_start(flow, text); at < text.length;) {
        if (character(text, at) == '\n') {
            flow_break(flow);
            at++;
            continue;
        }
        wchar_t *out = write_gap(flow, text.length - at);
        if (!out)
            return;
        while (at < text.length && character(text, at) != '\n')
            *out++ = character(text, at++);
        written_to(flow, out);
    }
}

void flow_end_line(Flow *flow) {
    if (!flow->gap.newlines)
        flow_break(flow);
}

void flow_break(Flow *flow) {
    flow->gap.newlines += !flow->gap.starts_cell;
}

static FlowMark mark(const Flow *flow) {
    return (FlowMark){flow->text.length, flow->inner_lines, flow->gap};
}

/* A row or a cell with no text leaves none of its own gaps. */
static bool undo_if_empty(Flow *flow, const FlowMark *start) {
    if (flow->text.length > start->length)
        return false;
    flow->gap = start->gap;
    return true;
}

FlowMark flow_open_row(Flow *flow) {
    flow_end_line(flow);
    return mark(flow);
}

void flow_close_row(Flow *flow, const FlowMark *row) {
    if (undo_if_empty(flow, row))
        return;
    flow->gap.tabs = 0;
    flow_end_line(flow);
}

FlowMark flow_open_cell(Flow *flow, bool follows) {
    flow->gap.tabs += follows;
    flow->gap.space = true; /* for a cell that is in no row */
    FlowMark cell = mark(flow);
    flow->gap.starts_cell = true;
    return cell;
}

/* A cell that holds several blocks lays out a page, not data: its last block keeps its own line. */
bool flow_close_cell(Flow *flow, const FlowMark *cell) {
    if (undo_if_empty(flow, cell))
        return true;
    if (flow->inner_lines == cell->inner_lines)
        flow->gap.newlines = 0;
    return !flow->gap.newlines;
}

Characters flow_text(const Flow *flow) {
    Characters text = {flow->text.data ? (const void *)flow->text.data : L"",
                       flow->text.length / sizeof(wchar_t), true};
    while (text.length && is_trimmed(character(text, text.length - 1)))
        text.length--;
    return text;
}
