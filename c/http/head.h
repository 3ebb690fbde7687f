/* The head of a response, gathered line by line. A zeroed Head is empty; its owner ends with
 * buffer_free() on its fields. */
#ifndef TRAWL_HTTP_HEAD_H
#define TRAWL_HTTP_HEAD_H

#include "text/buffer.h"

typedef struct {
    int status; /* 0 before the status line */
    bool is_whole;
    size_t size; /* of all the lines that were added */
    Buffer fields;
} Head;

/* The name is as Prolog writes it: content_type. Both end in NUL, and last as long as the head. */
typedef struct {
    Slice name, value;
} Field;

void head_clear(Head *head);

/* Interim responses (1xx), trailers and lines that are no field leave no trace. */
void head_add_line(Head *head, Slice line);

/* Moves a zeroed Field to the first, or any other to the next; false after the last. */
bool head_next(const Head *head, Field *field);

/* The first value of that name, or an empty one. */
Slice head_value(const Head *head, Slice name);

#endif
