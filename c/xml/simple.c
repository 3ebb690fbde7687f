/* Each read_ function takes one token and gives its end. It gives NULL, and has no effect, if the
 * token is not simple or not all there: either way the rest is held and tried with more text. */
#include "xml/simple.h"

#include <libxml/tree.h>
#include <stdlib.h>

#include "text/scan.h"
#include "text/utf8.h"
#include "xml/syntax.h"

enum { LONGEST_TOKEN = 1 << 20, MOST_ATTRIBUTES = 64, MOST_BINDINGS = 128, CACHED_NAMES = 256 };

/* libxml2 counts a few names of its own toward the limit. */
enum { SPARE_NAMES = 16 };

/* A name as it is written, and its parts. All are in the dictionary; the prefix may be NULL. */
typedef struct {
    Slice written;
    const char *prefix, *local;
} QName;

typedef struct {
    const char *prefix, *uri;
} Binding;

typedef struct {
    Slice name;
    size_t outer_bindings;
} OpenElement;

typedef struct {
    QName name;
    Slice value;
    bool is_literal; /* its value has no reference, tab or line end */
    const char *uri;
} Attribute;

struct SimpleXml {
    XmlQueue *queue;
    XmlNames *names;
    xmlDict *dictionary;
    const char *xml, *xmlns;
    Buffer held, value, open; /* `open` has an OpenElement for each level */
    size_t depth, skipped_depth;
    bool has_blank_start, has_markup, has_late_declaration, has_root, has_given_up;
    size_t binding_count, attribute_count;
    Binding bindings[MOST_BINDINGS];
    Attribute attributes[MOST_ATTRIBUTES];
    QName cache[CACHED_NAMES];
};

static const char *intern(SimpleXml *xml, Slice text) {
    const xmlChar *found =
        xmlDictLookup(xml->dictionary, (const xmlChar *)text.data, (int)text.length);
    xml->has_given_up |= !found || (size_t)xmlDictSize(xml->dictionary) + SPARE_NAMES >
                                       xml->queue->settings->limits.names;
    return (const char *)found;
}

static const char *after(const char *at, const char *end, Slice wanted) {
    return slice_starts_with(slice_between(at, end), wanted) ? at + wanted.length : NULL;
}

/* Where `wanted` first starts, or NULL. */
static const char *find(const char *at, const char *end, Slice wanted) {
    while ((at = memchr(at, wanted.data[0], (size_t)(end - at))) && !after(at, end, wanted))
        at++;
    return at;
}

/* Names and references */

static bool starts_name(Slice text) {
    return text.length && (ascii_is_alpha(*text.data) || *text.data == '_');
}

static bool is_name_byte(char c) {
    return (unsigned char)((c | ' ') - 'a') < 26 || (c >= '-' && c <= ':' && c != '/') || c == '_';
}

static bool split_name(SimpleXml *xml, Slice written, QName *name) {
    const char *colon = memchr(written.data, ':', written.length);
    Slice local = colon ? slice_between(colon + 1, slice_end(written)) : written;
    if (!starts_name(written) || !starts_name(local) || memchr(local.data, ':', local.length))
        return false;
    name->written = (Slice){intern(xml, written), written.length};
    name->prefix = colon ? intern(xml, slice_between(written.data, colon)) : NULL;
    name->local = colon ? intern(xml, local) : name->written.data;
    return !xml->has_given_up;
}

/* Something follows the name. */
static const char *read_name(SimpleXml *xml, const char *at, const char *end, QName *name) {
    const char *start = at;
    unsigned hash = 0;
    for (; at < end && is_name_byte(*at); at++)
        hash = hash * 33 + (unsigned char)*at;
    Slice written = slice_between(start, at);
    QName *cached = &xml->cache[hash % CACHED_NAMES];
    if (at == end || at == start ||
        (!slice_equal(cached->written, written) && !split_name(xml, written, cached)))
        return NULL;
    *name = *cached;
    return at;
}

static const char *read_number(const char *at, const char *end, uint32_t *character) {
    int base = at < end && *at == 'x' ? 16 : 10, digit;
    const char *start = at += base == 16;
    for (*character = 0;
         at < end && at - start < 7 && (digit = ascii_hex_value(*at)) >= 0 && digit < base; at++)
        *character = *character * (uint32_t)base + (uint32_t)digit;
    return xml_allows(*character) ? after(at, end, SLICE(";")) : NULL;
}

static inline const char *read_reference(const char *at, const char *end, uint32_t *character) {
    const char *stop;
    if ((stop = after(at, end, SLICE("&lt;"))))
        *character = '<';
    else if ((stop = after(at, end, SLICE("&gt;"))))
        *character = '>';
    else if ((stop = after(at, end, SLICE("&amp;"))))
        *character = '&';
    else if ((stop = after(at, end, SLICE("&quot;"))))
        *character = '"';
    else if ((stop = after(at, end, SLICE("&apos;"))))
        *character = '\'';
    else if ((stop = after(at, end, SLICE("&#"))))
        return read_number(stop, end, character);
    return stop;
}

/* Attributes */

static const char *read_value(const char *at, const char *end, Attribute *attribute) {
    at = after(xml_skip_space(at, end), end, SLICE("="));
    if (!at || (at = xml_skip_space(at, end)) == end || (*at != '"' && *at != '\''))
        return NULL;
    const char *close = memchr(at + 1, *at, (size_t)(end - at - 1));
    if (!close)
        return NULL;
    attribute->value = slice_between(++at, close);
    attribute->is_literal = true;
    for (uint32_t character; at && at < close;) {
        at = scan_until(at, end, (Stops){*close, '&', '<', '<'});
        if (at < close) {
            attribute->is_literal = false;
            at = read_reference(at, close, &character);
        }
    }
    return at ? close + 1 : NULL;
}

static bool has_control(Slice text) {
    unsigned char least = ' ';
    for (size_t i = 0; i < text.length; i++)
        least = (unsigned char)text.data[i] < least ? (unsigned char)text.data[i] : least;
    return least < ' ';
}

/* It lasts until the next call. */
static Slice value_of(SimpleXml *xml, const Attribute *attribute) {
    if (attribute->is_literal && !has_control(attribute->value))
        return attribute->value;
    xml->value.length = 0;
    for (const char *at = attribute->value.data, *end = slice_end(attribute->value); at < end;) {
        uint32_t character = 0;
        const char *next = *at == '&' ? read_reference(at, end, &character) : NULL;
        if (next)
            utf8_append(&xml->value, character);
        else if (!after(at, end, SLICE("\r\n")))
            buffer_push(&xml->value, (char)(xml_is_space(*at) ? ' ' : *at));
        at = next ? next : at + 1;
    }
    return buffer_slice(&xml->value);
}

/* Gives the place of the `>`, `/` or `?` that follows them. */
static const char *read_attributes(SimpleXml *xml, const char *at, const char *end) {
    for (xml->attribute_count = 0; at; xml->attribute_count++) {
        const char *next = xml_skip_space(at, end);
        if (next < end && (*next == '>' || *next == '/' || *next == '?'))
            return next;
        if (next == at || xml->attribute_count == MOST_ATTRIBUTES)
            break;
        Attribute *attribute = &xml->attributes[xml->attribute_count];
        at = read_name(xml, next, end, &attribute->name);
        at = at ? read_value(at, end, attribute) : NULL;
    }
    return NULL;
}

/* Namespaces. What follows gives false to give up. */

static bool bind(SimpleXml *xml, const char *prefix, Slice uri) {
    if (prefix == xml->xml || prefix == xml->xmlns || (prefix && !uri.length) ||
        slice_equal(uri, slice_of((const char *)XML_XML_NAMESPACE)) ||
        slice_equal(uri, SLICE("http://www.w3.org/2000/xmlns/")) ||
        xml->binding_count == MOST_BINDINGS)
        return false;
    xml->bindings[xml->binding_count++] = (Binding){prefix, uri.length ? intern(xml, uri) : NULL};
    return xml->binding_count <= xml->queue->settings->limits.attributes;
}

static bool bind_declared(SimpleXml *xml) {
    for (size_t i = 0; i < xml->attribute_count; i++) {
        const QName *name = &xml->attributes[i].name;
        if ((name->prefix ? name->prefix : name->local) == xml->xmlns &&
            !bind(xml, name->prefix ? name->local : NULL, value_of(xml, &xml->attributes[i])))
            return false;
    }
    return true;
}

static bool find_uri(const SimpleXml *xml, const char *prefix, const char **uri) {
    size_t i = xml->binding_count;
    while (i && xml->bindings[i - 1].prefix != prefix)
        i--;
    *uri = i ? xml->bindings[i - 1].uri : NULL;
    return i || !prefix || prefix == xml->xml || prefix == xml->xmlns;
}

static bool resolve_attributes(SimpleXml *xml) {
    for (Attribute *next = xml->attributes; next < xml->attributes + xml->attribute_count; next++) {
        next->uri = NULL;
        if (next->name.prefix && !find_uri(xml, next->name.prefix, &next->uri))
            return false;
        for (const Attribute *earlier = xml->attributes; earlier < next; earlier++)
            if (earlier->name.local == next->name.local && earlier->uri == next->uri)
                return false;
    }
    return true;
}

/* Elements */

static XmlName *name_of(SimpleXml *xml, const QName *written, const char *uri) {
    NameParts parts = {written->local, written->prefix, uri};
    XmlName *name = xml_names_find(xml->names, parts);
    if (name || xml->names->count >= xml->queue->settings->limits.names)
        return name;
    return xml_names_add(xml->names, parts, xml->queue->settings);
}

static bool queue_element(SimpleXml *xml, XmlName *name) {
    if (!xml_queue_open(xml->queue, name)) {
        xml->skipped_depth = xml->depth;
        return true;
    }
    for (size_t i = 0; i < xml->attribute_count; i++) {
        const Attribute *attribute = &xml->attributes[i];
        if (!(name = name_of(xml, &attribute->name, attribute->uri)))
            return false;
        xml_queue_attribute(xml->queue, name, value_of(xml, attribute));
    }
    return true;
}

static bool open_element(SimpleXml *xml, const QName *written) {
    const XmlLimits *limits = &xml->queue->settings->limits;
    OpenElement element = {written->written, xml->binding_count};
    const char *uri;
    buffer_append(&xml->open, (Slice){(const char *)&element, sizeof element});
    if (xml->open.failed || (xml->has_root && !xml->depth) || ++xml->depth > limits->nesting ||
        xml->attribute_count > limits->attributes || !bind_declared(xml) ||
        !resolve_attributes(xml) || !find_uri(xml, written->prefix, &uri))
        return false;
    xml->has_root = true;
    if (xml->skipped_depth)
        return true;
    XmlName *name = name_of(xml, written, uri);
    return name && queue_element(xml, name);
}

static const OpenElement *innermost(const SimpleXml *xml) {
    return (const OpenElement *)xml->open.data + xml->depth - 1;
}

static void close_element(SimpleXml *xml) {
    if (!xml->skipped_depth)
        xml_queue_close(xml->queue);
    else if (xml->skipped_depth == xml->depth)
        xml->skipped_depth = 0;
    xml->binding_count = innermost(xml)->outer_bindings;
    xml->open.length -= sizeof(OpenElement);
    xml->depth--;
}

static const char *read_start_tag(SimpleXml *xml, const char *at, const char *end) {
    QName name;
    if (!(at = read_name(xml, at, end, &name)) || !(at = read_attributes(xml, at, end)))
        return NULL;
    bool is_empty = *at == '/';
    if (!(at = after(at + is_empty, end, SLICE(">"))))
        return NULL;
    if (!open_element(xml, &name))
        xml->has_given_up = true;
    else if (is_empty)
        close_element(xml);
    return at;
}

static const char *read_end_tag(SimpleXml *xml, const char *at, const char *end) {
    if (!xml->depth || !(at = after(at, end, innermost(xml)->name)) ||
        !(at = after(xml_skip_space(at, end), end, SLICE(">"))))
        return NULL;
    close_element(xml);
    return at;
}

/* Text */

static bool takes_text(const SimpleXml *xml) {
    return !xml->skipped_depth && xml->queue->scope.takes_text;
}

/* Goes on to the next tag if it can, and else gives how far it came. */
static inline const char *read_text(const char *at, const char *end, Buffer *text) {
    for (;;) {
        const char *run = at, *next = NULL;
        at = scan_until(at, end, (Stops){'<', '&', '\r', ']'});
        if (text)
            buffer_append(text, slice_between(run, at));
        if (at == end || *at == '<')
            return at;
        uint32_t character = *at == '\r' ? '\n' : ']';
        if (*at == '&')
            next = read_reference(at, end, &character);
        else if (end - at >= 3 && !after(at, end, SLICE("]]>")))
            next = at + 1 + (at[0] == '\r' && at[1] == '\n');
        if (!next)
            return at;
        if (text && character < 0x80)
            buffer_push(text, (char)character);
        else if (text)
            utf8_append(text, character);
        at = next;
    }
}

static const char *read_cdata(SimpleXml *xml, const char *at, const char *end) {
    const char *close = xml->depth ? find(at, end, SLICE("]]>")) : NULL;
    if (!close)
        return NULL;
    if (!xml->skipped_depth)
        xml_queue_note_cdata(xml->queue);
    if (takes_text(xml)) {
        for (const char *stop; (stop = memchr(at, '\r', (size_t)(close - at))); at = stop + 1) {
            xml_queue_text(xml->queue, slice_between(at, stop));
            if (stop[1] != '\n')
                xml_queue_text(xml->queue, SLICE("\n"));
        }
        xml_queue_text(xml->queue, slice_between(at, close));
    }
    return close + SLICE("]]>").length;
}

/* Other markup */

static const char *read_comment(const char *at, const char *end) {
    at = find(at, end, SLICE("--"));
    return at ? after(at, end, SLICE("-->")) : NULL;
}

/* Whether the attribute at `*place` has this name, and then moves on. */
static bool declares(const SimpleXml *xml, size_t *place, Slice name, Slice *value) {
    if (*place == xml->attribute_count || !slice_equal(xml->attributes[*place].name.written, name))
        return false;
    *value = xml->attributes[(*place)++].value;
    return true;
}

static bool is_encoding_name(Slice name) {
    for (size_t i = 0; i < name.length; i++)
        if (!is_name_byte(name.data[i]) || name.data[i] == ':')
            return false;
    return name.length && ascii_is_alpha(*name.data);
}

static const char *read_declaration(SimpleXml *xml, const char *at, const char *end) {
    size_t place = 0;
    Slice value;
    bool is_sound =
        (at = read_attributes(xml, at, end)) && (at = after(at, end, SLICE("?>"))) &&
        declares(xml, &place, SLICE("version"), &value) && slice_equal(value, SLICE("1.0")) &&
        (!declares(xml, &place, SLICE("encoding"), &value) || is_encoding_name(value)) &&
        (!declares(xml, &place, SLICE("standalone"), &value) || slice_equal(value, SLICE("yes")) ||
         slice_equal(value, SLICE("no")));
    xml->has_late_declaration = xml->has_blank_start;
    return is_sound && place == xml->attribute_count ? at : NULL;
}

static const char *read_instruction(SimpleXml *xml, const char *at, const char *end) {
    QName target;
    if (!(at = read_name(xml, at, end, &target)) || target.prefix)
        return NULL;
    if (slice_equal_caseless(target.written, SLICE("xml")))
        return target.local == xml->xml && !xml->has_markup ? read_declaration(xml, at, end) : NULL;
    const char *close = find(at, end, SLICE("?>")), *data = xml_skip_space(at, end);
    if (!close || (data == at && close != at) || memchr(data, '\r', (size_t)(close - data)))
        return NULL;
    if (!xml->skipped_depth)
        xml_queue_instruction(xml->queue, target.written, slice_between(data, close));
    return close + SLICE("?>").length;
}

static const char *read_markup(SimpleXml *xml, const char *at, const char *end) {
    const char *inside;
    if (end - at < 2 || *at != '<')
        return NULL;
    if (at[1] == '/')
        return read_end_tag(xml, at + 2, end);
    if (at[1] == '?')
        return read_instruction(xml, at + 2, end);
    if (at[1] != '!')
        return read_start_tag(xml, at + 1, end);
    xml->has_given_up |= after(at, end, SLICE("<!DOCTYPE")) != NULL;
    if ((inside = after(at, end, SLICE("<![CDATA["))))
        return read_cdata(xml, inside, end);
    return (inside = after(at, end, SLICE("<!--"))) ? read_comment(inside, end) : NULL;
}

/* The document */

/* Gives what is left. */
static Slice read_tokens(SimpleXml *xml, Slice text) {
    const char *at = text.data, *end = slice_end(text);
    while (!xml->has_given_up) {
        if (!xml->depth)
            at = xml_skip_space(at, end);
        else if (takes_text(xml))
            at = read_text(at, end, &xml->queue->texts);
        else
            at = read_text(at, end, NULL);
        xml->has_blank_start |= !xml->has_markup && at != text.data;
        const char *next = read_markup(xml, at, end);
        if (!next)
            break;
        xml->has_markup = true;
        at = next;
    }
    return slice_between(at, end);
}

/* As xml_allows_all(), but by a loop that compilers vectorise. */
static bool allows_all(Slice text) {
    const unsigned char *bytes = (const unsigned char *)text.data;
    unsigned char found = 0;
    for (size_t i = 0; i < text.length; i++)
        found |= (bytes[i] < ' ') & (bytes[i] != '\t') & (bytes[i] != '\n') & (bytes[i] != '\r');
    return !found && !find(text.data, slice_end(text), SLICE("\xEF\xBF\xBE")) &&
           !find(text.data, slice_end(text), SLICE("\xEF\xBF\xBF"));
}

SimpleXml *simple_xml_new(XmlQueue *queue, XmlNames *names) {
    SimpleXml *xml = calloc(1, sizeof *xml);
    if (!xml || !(xml->dictionary = xmlDictCreate())) {
        free(xml);
        return NULL;
    }
    xml->queue = queue;
    xml->names = names;
    xml->xml = intern(xml, SLICE("xml"));
    xml->xmlns = intern(xml, SLICE("xmlns"));
    return xml;
}

void simple_xml_free(SimpleXml *xml) {
    if (!xml)
        return;
    xmlDictFree(xml->dictionary);
    buffer_free(&xml->held);
    buffer_free(&xml->value);
    buffer_free(&xml->open);
    free(xml);
}

bool simple_xml_push(SimpleXml *xml, Slice utf8) {
    Buffer *held = &xml->held;
    bool is_joined = held->length > 0;
    if (is_joined) {
        buffer_append(held, utf8);
        utf8 = buffer_slice(held);
    }
    xml->has_given_up |= !allows_all(utf8);
    Slice rest = read_tokens(xml, utf8);
    if (is_joined)
        buffer_consume(held, held->length - rest.length);
    else
        buffer_append(held, rest);
    xml->has_given_up |= held->length > LONGEST_TOKEN || held->failed || xml->value.failed ||
                         xml_queue_failed(xml->queue);
    return !xml->has_given_up;
}

bool simple_xml_finish(const SimpleXml *xml) {
    return !xml->has_given_up && xml->has_root && !xml->depth && !xml->held.length;
}

bool simple_xml_has_late_declaration(const SimpleXml *xml) {
    return xml->has_late_declaration;
}
