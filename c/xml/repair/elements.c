/* The nesting of elements: what becomes of each tag that has no partner. */
#include "xml/html_names.h"
#include "xml/repair/writer.h"
#include "xml/syntax.h"

/* How far out an element is looked for, among unclosed ones, that a start tag would end. */
enum { LONGEST_SEARCH = 16 };

/* The flags are set only for a tag that has no partner. */
typedef struct {
    const Token *tag;
    size_t offset; /* of its start tag in the output */
    bool is_html;
    bool is_whole;    /* one of those that are dropped when cut short */
    bool holds_prose; /* it starts with text or HTML, so is a field rather than a record */
} Open;

typedef struct {
    Writer *writer;
    Slices whole;
    Buffer open;
} Nest;

static size_t depth_of(const Nest *nest) {
    return nest->open.length / sizeof(Open);
}

/* The root is at depth 1. */
static const Open *open_at(const Nest *nest, size_t depth) {
    return (const Open *)nest->open.data + depth - 1;
}

static const Open *innermost(const Nest *nest) {
    return open_at(nest, depth_of(nest));
}

static Slice local_name(const Token *tag) {
    const char *colon = memchr(tag->name.data, ':', tag->name.length);
    return colon ? slice_between(colon + 1, slice_end(tag->name)) : tag->name;
}

static bool is_named(const Token *tag, Slice name) {
    return slice_equal_caseless(tag->name, name);
}

static bool follows_text(const Nest *nest, const Token *token) {
    return !xml_is_blank(text_before(nest->writer->outline, token));
}

static bool starts_with_prose(const Nest *nest, const Token *tag) {
    const Token *next = tag + 1;
    return follows_text(nest, next) ||
           (next < nest->writer->outline->end &&
            (next->kind == TOKEN_CDATA || (opens_element(next) && html_kind_of(next->name))));
}

static void open_element(Nest *nest, const Token *tag) {
    Open open = {.tag = tag, .offset = nest->writer->out->length};
    if (tag->pairing != TAG_PAIRED) {
        open.is_html = html_kind_of(tag->name) != NOT_HTML;
        open.is_whole = slices_have(nest->whole, local_name(tag));
        open.holds_prose = tag->pairing == TAG_UNPAIRED && starts_with_prose(nest, tag);
    }
    buffer_append(&nest->open, (Slice){(const char *)&open, sizeof open});
    write_start_tag(nest->writer, tag, false);
}

static void close_element(Nest *nest) {
    write_end_tag(nest->writer, innermost(nest)->tag->name);
    nest->open.length -= sizeof(Open);
}

static void close_unclosed(Nest *nest) {
    note(nest->writer, MEND_OPEN_ELEMENT, innermost(nest)->tag->source.data);
    close_element(nest);
}

/* An unclosed element ends at the next of its name, as <p> and <item> do; and a field such as
 * <title> ends at the next tag that is not HTML. One that is cut short may be sound so far. */
static bool is_ended_by(const Open *open, const Token *tag) {
    bool is_same = is_named(open->tag, tag->name);
    if (open->tag->pairing == TAG_CUT)
        return is_same && open->is_whole;
    return is_same || (open->holds_prose && !open->is_html && !html_kind_of(tag->name));
}

static void close_ended(Nest *nest, const Token *tag) {
    for (size_t depth = depth_of(nest), searched = 0;
         depth > 1 && searched < LONGEST_SEARCH && open_at(nest, depth)->tag->pairing != TAG_PAIRED;
         depth--, searched++) {
        if (!is_ended_by(open_at(nest, depth), tag))
            continue;
        bool is_sibling = is_named(open_at(nest, depth)->tag, tag->name);
        while (depth_of(nest) >= depth)
            close_unclosed(nest);
        if (is_sibling)
            return;
    }
}

static bool has_any_value(const Nest *nest, const Token *tag) {
    for (size_t i = 0; i < tag->attribute_count; i++)
        if (attribute_of(nest->writer->outline, tag, i)->value.data)
            return true;
    return false;
}

/* An unpaired tag that is only text, as in `vector<T>` or `if a <b and c> d`. */
static bool is_text(const Nest *nest, const Token *tag) {
    const Open *parent = innermost(nest);
    if (tag->pairing != TAG_UNPAIRED || (parent->tag->pairing == TAG_UNPAIRED && !parent->is_html))
        return false;
    if (slice_equal_caseless(local_name(parent->tag), SLICE("title")))
        return true;
    return follows_text(nest, tag) && !has_any_value(nest, tag) &&
           (tag->attribute_count || !html_kind_of(tag->name));
}

/* An element that only points somewhere, such as <enclosure url="...">, has no content. */
static bool is_pointer(const Nest *nest, const Token *tag) {
    const Slice pointers[] = {SLICE("url"), SLICE("href"), SLICE("src"), SLICE("xmlUrl")};
    for (size_t i = 0; i < tag->attribute_count; i++)
        if (slices_have((Slices){pointers, sizeof pointers / sizeof *pointers},
                        attribute_of(nest->writer->outline, tag, i)->name))
            return !follows_text(nest, tag + 1);
    return false;
}

static bool is_void(const Nest *nest, const Token *tag) {
    if (tag->pairing == TAG_PAIRED)
        return false;
    HtmlKind kind = html_kind_of(tag->name);
    return kind == HTML_VOID ||
           (kind == NOT_HTML && tag->pairing == TAG_UNPAIRED && is_pointer(nest, tag));
}

/* The end tag of a field, misspelt or without its slash: <title>News</titel>. */
static bool ends_field(const Nest *nest, const Token *tag) {
    const Open *field = innermost(nest);
    if (tag->pairing != TAG_UNPAIRED || !field->holds_prose || field->is_html ||
        html_kind_of(tag->name))
        return false;
    return tag->kind == TOKEN_END || (is_named(field->tag, tag->name) && !tag->attribute_count &&
                                      !field->is_whole && !starts_with_prose(nest, tag));
}

static void start_tag(Nest *nest, const Token *tag) {
    close_ended(nest, tag);
    if (tag->kind == TOKEN_EMPTY) {
        write_start_tag(nest->writer, tag, true);
    } else if (is_void(nest, tag)) {
        note(nest->writer, MEND_OPEN_ELEMENT, tag->source.data);
        write_start_tag(nest->writer, tag, true);
    } else {
        open_element(nest, tag);
    }
}

static void end_tag(Nest *nest, const Token *tag) {
    if (tag->pairing != TAG_PAIRED) {
        note(nest->writer, MEND_STRAY_END_TAG, tag->source.data);
        return;
    }
    while (innermost(nest)->tag->pairing != TAG_PAIRED)
        close_unclosed(nest);
    const char *close = xml_skip_space(slice_end(tag->name), slice_end(tag->source));
    if (slice_equal(innermost(nest)->tag->name, tag->name) &&
        slice_equal(slice_between(close, slice_end(tag->source)), SLICE(">"))) {
        buffer_append(nest->writer->out, tag->source);
        nest->open.length -= sizeof(Open);
    } else {
        note(nest->writer, MEND_TAG, tag->source.data);
        close_element(nest);
    }
}

static void write_token(Nest *nest, const Token *token) {
    Writer *writer = nest->writer;
    switch (token->kind) {
    case TOKEN_START:
    case TOKEN_END:
        if (ends_field(nest, token))
            close_unclosed(nest);
        else if (is_text(nest, token))
            write_text(writer, token->source);
        else
            (token->kind == TOKEN_START ? start_tag : end_tag)(nest, token);
        break;
    case TOKEN_EMPTY:
        start_tag(nest, token);
        break;
    case TOKEN_CDATA:
    case TOKEN_OPEN_CDATA:
        write_cdata(writer, token);
        break;
    case TOKEN_COMMENT:
    case TOKEN_INSTRUCTION:
        write_aside(writer, token);
        break;
    case TOKEN_DECLARATION:
        note(writer, MEND_DECLARATION, token->source.data);
        break;
    case TOKEN_DOCTYPE:
        note(writer, MEND_DOCTYPE, token->source.data);
        break;
    case TOKEN_UNFINISHED:
        break;
    }
}

static void close_cut_short(Nest *nest) {
    note(nest->writer, MEND_CUT_SHORT, slice_end(slice_trim(nest->writer->outline->text)));
    for (size_t depth = 2; depth <= depth_of(nest); depth++)
        if (open_at(nest, depth)->is_whole) {
            nest->writer->out->length = open_at(nest, depth)->offset;
            nest->open.length = (depth - 1) * sizeof(Open);
        }
    while (depth_of(nest))
        close_element(nest);
}

const Token *write_root(Writer *writer, Slices whole) {
    const Outline *outline = writer->outline;
    const Token *token = outline->root;
    Nest nest = {.writer = writer, .whole = whole};
    if (token->kind == TOKEN_EMPTY)
        write_start_tag(writer, token, true);
    else
        open_element(&nest, token);
    for (token++; depth_of(&nest) && !nest.open.failed; token++) {
        write_text(writer, text_before(outline, token));
        if (token == outline->end) {
            close_cut_short(&nest);
            token = NULL;
            break;
        }
        write_token(&nest, token);
    }
    writer->out->failed |= nest.open.failed;
    buffer_free(&nest.open);
    return token;
}
