#include "http/head.h"

void head_clear(Head *head) {
    *head = (Head){.fields = {.data = head->fields.data, .capacity = head->fields.capacity}};
}

static int status_of(Slice line) {
    const char *space = memchr(line.data, ' ', line.length);
    Slice code = space ? slice_trim(slice_between(space, slice_end(line))) : SLICE("");
    int status = 0;
    for (size_t i = 0; i < 3 && i < code.length && ascii_is_digit(code.data[i]); i++)
        status = 10 * status + (code.data[i] - '0');
    return status;
}

static void add_field(Buffer *fields, Slice name, Slice value) {
    if (!buffer_reserve(fields, name.length + value.length + 2))
        return;
    for (size_t i = 0; i < name.length; i++)
        fields->data[fields->length++] =
            (char)(name.data[i] == '-' ? '_' : ascii_lower(name.data[i]));
    buffer_push(fields, '\0');
    buffer_append(fields, value);
    buffer_push(fields, '\0');
}

static void continue_field(Buffer *fields, Slice more) {
    if (!fields->length || !more.length || !buffer_reserve(fields, more.length + 1))
        return;
    fields->length--;
    if (fields->data[fields->length - 1])
        buffer_push(fields, ' ');
    buffer_append(fields, more);
    buffer_push(fields, '\0');
}

static void end_head(Head *head) {
    head->is_whole = head->status >= 200;
    if (!head->is_whole) {
        head->status = 0;
        head->fields.length = 0;
    }
}

void head_add_line(Head *head, Slice line) {
    head->size += line.length;
    if (head->is_whole || !line.length || memchr(line.data, '\0', line.length))
        return;
    const char *colon = memchr(line.data, ':', line.length);
    if (*line.data == '\r' || *line.data == '\n')
        end_head(head);
    else if (!head->status)
        head->status = status_of(line);
    else if (ascii_is_space(*line.data))
        continue_field(&head->fields, slice_trim(line));
    else if (colon && colon != line.data)
        add_field(&head->fields, slice_trim(slice_between(line.data, colon)),
                  slice_trim(slice_between(colon + 1, slice_end(line))));
}

bool head_next(const Head *head, Field *field) {
    Slice all = buffer_slice(&head->fields);
    const char *at = field->name.data ? slice_end(field->value) + 1 : all.data;
    if (at == slice_end(all))
        return false;
    field->name = slice_of(at);
    field->value = slice_of(slice_end(field->name) + 1);
    return true;
}

Slice head_value(const Head *head, Slice name) {
    for (Field field = {0}; head_next(head, &field);)
        if (slice_equal(field.name, name))
            return field.value;
    return SLICE("");
}
