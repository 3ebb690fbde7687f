/* Single pieces of markup. Each is copied if it is sound. */
#include "xml/repair/writer.h"
#include "xml/syntax.h"

static void write_gap(Writer *writer, Slice gap, bool is_required) {
    if (xml_is_blank(gap) && (gap.length || !is_required)) {
        buffer_append(writer->out, gap);
    } else {
        note(writer, MEND_TAG, gap.data);
        buffer_push(writer->out, ' ');
    }
}

static void write_attribute(Writer *writer, const TagAttribute *attribute) {
    if (attribute->quote) {
        buffer_append(writer->out, slice_between(attribute->name.data, attribute->value.data));
        write_value(writer, attribute->value, attribute->quote);
        buffer_push(writer->out, attribute->quote);
    } else {
        note(writer, MEND_QUOTES, attribute->name.data);
        buffer_append(writer->out, attribute->name);
        buffer_append(writer->out, SLICE("=\""));
        write_value(writer, attribute->value, '"');
        buffer_push(writer->out, '"');
    }
}

/* Gives the end of the last one. */
static const char *write_attributes(Writer *writer, const Token *tag) {
    const char *at = slice_end(tag->name);
    NameStack *seen = &writer->attribute_names;
    for (size_t i = 0; i < tag->attribute_count; i++) {
        const TagAttribute *attribute = attribute_of(writer->outline, tag, i);
        if (!is_readable_name(attribute->name)) {
            note(writer, MEND_TAG, attribute->name.data);
        } else if (name_stack_find(seen, attribute->name)) {
            note(writer, MEND_REPEATED_ATTRIBUTE, attribute->name.data);
        } else {
            name_stack_push(seen, attribute->name, i);
            write_gap(writer, slice_between(at, attribute->name.data), true);
            write_attribute(writer, attribute);
        }
        at = attribute->end;
    }
    while (name_stack_height(seen))
        name_stack_pop(seen);
    return at;
}

void write_start_tag(Writer *writer, const Token *tag, bool is_empty) {
    buffer_append(writer->out, slice_between(tag->source.data, slice_end(tag->name)));
    const char *at = write_attributes(writer, tag), *end = slice_end(tag->source);
    const char *close = xml_skip_space(at, end);
    buffer_append(writer->out, slice_between(at, close));
    if (!slice_equal(slice_between(close, end),
                     tag->kind == TOKEN_EMPTY ? SLICE("/>") : SLICE(">")))
        note(writer, MEND_TAG, close);
    buffer_append(writer->out, is_empty ? SLICE("/>") : SLICE(">"));
}

void write_end_tag(Writer *writer, Slice name) {
    buffer_append(writer->out, SLICE("</"));
    buffer_append(writer->out, name);
    buffer_push(writer->out, '>');
}

void write_cdata(Writer *writer, const Token *cdata) {
    bool is_cut_short = slice_end(cdata->source) == slice_end(writer->outline->text);
    if (cdata->kind == TOKEN_OPEN_CDATA && !is_cut_short)
        note(writer, MEND_OPEN_CDATA, cdata->source.data);
    if (cdata->kind == TOKEN_CDATA && xml_allows_all(cdata->name))
        buffer_append(writer->out, cdata->source);
    else
        write_literally(writer, cdata->name);
}

static bool is_sound_comment(Slice body) {
    return !memmem(body.data, body.length + 1, "--", 2); /* nor may it end in a hyphen */
}

static bool is_sound_instruction(Slice body) {
    size_t target = xml_name_at(body.data, slice_end(body)).length;
    return target && (target == body.length || xml_is_space(body.data[target]));
}

void write_aside(Writer *writer, const Token *token) {
    Slice body = token->name;
    if (xml_allows_all(body) &&
        (token->kind == TOKEN_COMMENT ? is_sound_comment(body) : is_sound_instruction(body)))
        buffer_append(writer->out, token->source);
    else
        note(writer, MEND_COMMENT, token->source.data);
}
