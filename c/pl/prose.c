/* Safe HTML and plain lines, for trawl/prose.pl. */
#include "pl/prose.h"

#include <stdlib.h>

#include "html/plain.h"
#include "html/safe.h"
#include "pl/builder.h"
#include "pl/dom_walk.h"
#include "pl/errors.h"
#include "pl/handle.h"
#include "pl/install.h"
#include "pl/text.h"
#include "text/scan.h"

static void destroy_list(void *list) {
    safe_list_free(list);
    free(list);
}

static const HandleKind list_kind = {"allow_list", destroy_list};

static bool get_tag(term_t term, HtmlTag *tag) {
    Slice name;
    if (!get_text(term, &name))
        return false;
    *tag = html_tag_named(name);
    return *tag != TAG_UNKNOWN || PL_domain_error("html_element", term);
}

static bool get_kind(term_t term, ValueKind last, ValueKind *kind) {
    static const char *const names[] = {[VALUE_TEXT] = "text",
                                        [VALUE_LINK] = "link",
                                        [VALUE_SOURCE] = "source",
                                        [VALUE_SRCSET] = "srcset"};
    Slice name;
    if (!get_text(term, &name))
        return false;
    for (*kind = VALUE_TEXT; *kind <= last; ++*kind)
        if (slice_equal(name, slice_of(names[*kind])))
            return true;
    return PL_domain_error("value_kind", term);
}

static foreign_t new_list_(term_t handle) {
    return unify_handle(handle, &list_kind, calloc(1, sizeof(SafeList)));
}

static foreign_t allow_element_(term_t handle, term_t element) {
    SafeList *list = get_handle(handle, &list_kind);
    HtmlTag tag;
    if (!list || !get_tag(element, &tag))
        return FALSE;
    list->elements[tag] = true;
    return TRUE;
}

static bool add(SafeList *list, SafeName **names, term_t name, SafeName details) {
    return get_text(name, &details.name) &&
           (safe_list_add(list, names, details) || raise_no_memory());
}

static foreign_t allow_attribute_(term_t handle, term_t element, term_t attribute, term_t value) {
    SafeList *list = get_handle(handle, &list_kind);
    HtmlTag tag;
    SafeName details = {0};
    return list && get_tag(element, &tag) && get_kind(value, VALUE_SRCSET, &details.kind) &&
           add(list, &list->attributes[tag], attribute, details);
}

static foreign_t allow_lazy_(term_t handle, term_t element, term_t attribute, term_t target) {
    SafeList *list = get_handle(handle, &list_kind);
    HtmlTag tag;
    SafeName details = {0};
    return list && get_tag(element, &tag) && get_text(target, &details.target) &&
           add(list, &list->lazy[tag], attribute, details);
}

static foreign_t allow_lazy_hint_(term_t handle, term_t part) {
    SafeList *list = get_handle(handle, &list_kind);
    return list && add(list, &list->lazy_hints, part, (SafeName){0});
}

static foreign_t link_embed_(term_t handle, term_t element, term_t attribute) {
    SafeList *list = get_handle(handle, &list_kind);
    HtmlTag tag;
    return list && get_tag(element, &tag) &&
           add(list, &list->embeds[tag], attribute, (SafeName){0});
}

static foreign_t allow_math_element_(term_t handle, term_t element) {
    SafeList *list = get_handle(handle, &list_kind);
    return list && add(list, &list->math_elements, element, (SafeName){0});
}

static foreign_t allow_math_attribute_(term_t handle, term_t attribute) {
    SafeList *list = get_handle(handle, &list_kind);
    return list && add(list, &list->math_attributes, attribute, (SafeName){.kind = VALUE_TEXT});
}

static foreign_t allow_scheme_(term_t handle, term_t value, term_t scheme) {
    SafeList *list = get_handle(handle, &list_kind);
    ValueKind kind;
    return list && get_kind(value, VALUE_SOURCE, &kind) &&
           add(list, &list->schemes[kind], scheme, (SafeName){0});
}

static foreign_t hide_element_(term_t handle, term_t element) {
    SafeList *list = get_handle(handle, &list_kind);
    return list && add(list, &list->hidden, element, (SafeName){0});
}

/* One text in, and one out. */
typedef struct {
    term_t given;
    TextType type; /* of the result */
    Slice source;  /* in `in`, or in Prolog's own string until a term is made */
    Buffer in, out;
} Rewrite;

/* Text, or utf8(Bytes). */
static bool append_prose(Buffer *in, term_t given) {
    if (!PL_is_compound(given) || PL_is_pair(given))
        return append_text(in, given);
    term_t argument = PL_new_term_ref();
    Slice bytes;
    if (!argument || !PL_get_arg(1, given, argument) || !view_bytes(argument, &bytes))
        return false;
    buffer_append(in, bytes);
    return !in->failed || raise_no_memory();
}

static bool begin(Rewrite *rewrite, term_t given) {
    *rewrite = (Rewrite){.given = given, .type = AS_STRING};
    Slice *source = &rewrite->source;
    if (PL_get_string(given, (char **)&source->data, &source->length) &&
        scan_ascii(source->data, slice_end(*source)) == slice_end(*source))
        return true;
    bool done = append_prose(&rewrite->in, given);
    *source = buffer_slice(&rewrite->in);
    if (done)
        return true;
    buffer_free(&rewrite->in);
    return false;
}

/* Gives `part` of the output. A string that came through unchanged is its own result. */
static bool finish(Rewrite *rewrite, Slice part, term_t result) {
    bool done;
    if (rewrite->out.failed)
        done = raise_no_memory();
    else if (rewrite->type == AS_STRING && PL_is_string(rewrite->given) &&
             slice_equal(part, rewrite->source))
        done = PL_unify(result, rewrite->given);
    else
        done = unify_text(result, rewrite->type, part);
    buffer_free(&rewrite->in);
    buffer_free(&rewrite->out);
    return done;
}

static foreign_t safe_html_(term_t handle, term_t html, term_t base, term_t page, term_t site,
                            term_t safe) {
    const SafeList *list = get_handle(handle, &list_kind);
    SafeBase urls;
    Rewrite text;
    if (!list || !get_text(base, &urls.base) || !get_text(page, &urls.page) ||
        !get_text(site, &urls.site) || !begin(&text, html))
        return FALSE;
    safe_html(&text.out, list, text.source, urls);
    return finish(&text, slice_trim(buffer_slice(&text.out)), safe);
}

static foreign_t same_page_reference_(term_t reference) {
    Slice text;
    return get_text(reference, &text) && is_same_page_reference(text);
}

static foreign_t html_text_(term_t handle, term_t html, term_t line) {
    const SafeList *list = get_handle(handle, &list_kind);
    Rewrite text;
    if (!list || !begin(&text, html))
        return FALSE;
    safe_words(&text.out, list, text.source);
    return finish(&text, plain_line(&text.out), line);
}

enum { AS_WRITTEN = 0, IN_LOWER_CASE = 1, UNLESS_MARKUP = 2, UNLESS_BLANK = 4 };

/* It has a `<`, or a `&` that no space follows. */
static bool may_hold_markup(Slice text) {
    const char *at = text.data, *end = slice_end(text);
    while ((at = scan_until(at, end, (Stops){'<', '&', '&', '&'})) < end &&
           slice_starts_with(slice_between(at, end), SLICE("& ")))
        at++;
    return at < end;
}

/* Printable ASCII with single spaces between its words, as most short texts are. */
static bool is_plain_line(Slice text) {
    if (!text.length || text.data[0] == ' ' || text.data[text.length - 1] == ' ')
        return false;
    const unsigned char *bytes = (const unsigned char *)text.data;
    unsigned char found = bytes[0] < ' ' || bytes[0] > '~';
    for (size_t i = 1; i < text.length; i++)
        found |= (bytes[i] < ' ') | (bytes[i] > '~') | ((bytes[i] == ' ') & (bytes[i - 1] == ' '));
    return !found;
}

static bool one_line(term_t plain, term_t line, TextType type, unsigned flags) {
    Slice in;
    if (!(flags & IN_LOWER_CASE) && PL_get_string(plain, (char **)&in.data, &in.length) &&
        is_plain_line(in))
        return !(flags & UNLESS_MARKUP && may_hold_markup(in)) &&
               (type == AS_STRING ? PL_unify(line, plain)
                                  : PL_unify_atom_nchars(line, in.length, in.data));
    Rewrite text;
    if (!begin(&text, plain))
        return false;
    text.type = type;
    in = text.source;
    plain_append_words(&text.out, in);
    if ((flags & UNLESS_MARKUP && may_hold_markup(in)) ||
        (flags & UNLESS_BLANK && !plain_line(&text.out).length)) {
        buffer_free(&text.in);
        buffer_free(&text.out);
        return false;
    }
    for (size_t i = 0; flags & IN_LOWER_CASE && i < text.out.length; i++)
        text.out.data[i] = ascii_lower(text.out.data[i]);
    return finish(&text, plain_line(&text.out), line);
}

bool unify_token(term_t text, term_t atom) {
    return one_line(text, atom, AS_ATOM, UNLESS_BLANK);
}

bool unify_title_without_markup(term_t text, term_t line) {
    return one_line(text, line, AS_STRING, UNLESS_MARKUP | UNLESS_BLANK);
}

static foreign_t plain_line_(term_t plain, term_t line) {
    return one_line(plain, line, AS_STRING, AS_WRITTEN);
}

static foreign_t plain_atom_(term_t plain, term_t line) {
    return one_line(plain, line, AS_ATOM, AS_WRITTEN);
}

static foreign_t plain_keyword_(term_t plain, term_t line) {
    return one_line(plain, line, AS_ATOM, IN_LOWER_CASE);
}

static foreign_t line_without_markup_(term_t plain, term_t line) {
    return one_line(plain, line, AS_STRING, UNLESS_MARKUP);
}

static foreign_t atom_without_markup_(term_t plain, term_t line) {
    return one_line(plain, line, AS_ATOM, UNLESS_MARKUP);
}

static bool escape(term_t plain, term_t html, void (*append)(Buffer *, Slice), bool trim) {
    Rewrite text;
    if (!begin(&text, plain))
        return false;
    append(&text.out, text.source);
    Slice escaped = buffer_slice(&text.out);
    return finish(&text, trim ? slice_trim(escaped) : escaped, html);
}

static foreign_t escape_trimmed_(term_t plain, term_t html) {
    return escape(plain, html, plain_append_content, true);
}

static foreign_t escape_value_(term_t plain, term_t html) {
    return escape(plain, html, plain_append_value, false);
}

/* Markup from nodes. Each part passes through `in`. */

static bool take_part(Rewrite *html, term_t part) {
    bool done;
    html->in.length = 0;
    PL_STRINGS_MARK();
    done = append_prose(&html->in, part);
    PL_STRINGS_RELEASE();
    return done;
}

/* The local name of an element or an attribute. */
static bool take_name(Rewrite *html, term_t named, term_t name, bool *has_namespace) {
    if (!PL_get_arg(1, named, name))
        return PL_type_error("attribute", named);
    *has_namespace = PL_get_arg(2, name, name);
    return take_part(html, name);
}

/* Of the attributes that have a namespace, only xml:lang means anything in HTML. */
static bool write_attribute(Rewrite *html, term_t attribute, term_t part) {
    bool has_namespace = false;
    if (!take_name(html, attribute, part, &has_namespace))
        return false;
    if (has_namespace && !slice_equal(buffer_slice(&html->in), SLICE("lang")))
        return true;
    buffer_push(&html->out, ' ');
    buffer_append(&html->out, buffer_slice(&html->in));
    buffer_append(&html->out, SLICE("=\""));
    if (!PL_get_arg(2, attribute, part) || !take_part(html, part))
        return false;
    plain_append_value(&html->out, buffer_slice(&html->in));
    buffer_push(&html->out, '"');
    return true;
}

/* HTML takes </br> for a second break. It ignores other needless end tags. */
static bool write_tag(Rewrite *html, term_t element, bool is_start, term_t scratch) {
    term_t rest = scratch + 1, attribute = scratch + 2;
    bool has_namespace;
    if (!take_name(html, element, scratch, &has_namespace) || !PL_get_arg(2, element, rest))
        return false;
    if (!is_start && slice_equal_caseless(buffer_slice(&html->in), SLICE("br")))
        return true;
    buffer_append(&html->out, is_start ? SLICE("<") : SLICE("</"));
    buffer_append(&html->out, buffer_slice(&html->in));
    while (is_start && PL_get_list(rest, attribute, rest))
        if (!write_attribute(html, attribute, scratch))
            return false;
    buffer_push(&html->out, '>');
    return true;
}

static bool write_nodes(Rewrite *html, DomWalk *walk, term_t scratch) {
    functor_t instruction = functor_named("pi", 1);
    WalkStep step;
    while ((step = walk_next(walk)) > WALK_END) {
        term_t node = walk->level->item;
        if (step != WALK_OTHER) {
            if (!write_tag(html, node, step == WALK_ELEMENT, scratch) ||
                (step == WALK_ELEMENT && !walk_enter(walk)))
                return false;
        } else if (!PL_is_functor(node, instruction)) {
            if (!take_part(html, node))
                return false;
            plain_append_content(&html->out, buffer_slice(&html->in));
        }
    }
    return step == WALK_END;
}

static foreign_t nodes_html_(term_t nodes, term_t result) {
    Rewrite html = {0};
    DomWalk walk;
    term_t scratch = PL_new_term_refs(3);
    bool done = walk_start(&walk, nodes) && scratch && write_nodes(&html, &walk, scratch) &&
                (html.out.failed ? raise_no_memory()
                                 : unify_text(result, AS_STRING, buffer_slice(&html.out)));
    walk_free(&walk);
    buffer_free(&html.in);
    buffer_free(&html.out);
    return done;
}

void install_prose(void) {
    DEFINE_PREDICATE("trawl_prose", new_list_, 1);
    DEFINE_PREDICATE("trawl_prose", allow_element_, 2);
    DEFINE_PREDICATE("trawl_prose", allow_attribute_, 4);
    DEFINE_PREDICATE("trawl_prose", allow_lazy_, 4);
    DEFINE_PREDICATE("trawl_prose", allow_lazy_hint_, 2);
    DEFINE_PREDICATE("trawl_prose", link_embed_, 3);
    DEFINE_PREDICATE("trawl_prose", allow_math_element_, 2);
    DEFINE_PREDICATE("trawl_prose", allow_math_attribute_, 2);
    DEFINE_PREDICATE("trawl_prose", allow_scheme_, 3);
    DEFINE_PREDICATE("trawl_prose", hide_element_, 2);
    DEFINE_PREDICATE("trawl_prose", safe_html_, 6);
    DEFINE_PREDICATE("trawl_prose", same_page_reference_, 1);
    DEFINE_PREDICATE("trawl_prose", html_text_, 3);
    DEFINE_PREDICATE("trawl_prose", plain_line_, 2);
    DEFINE_PREDICATE("trawl_prose", plain_atom_, 2);
    DEFINE_PREDICATE("trawl_prose", plain_keyword_, 2);
    DEFINE_PREDICATE("trawl_prose", atom_without_markup_, 2);
    DEFINE_PREDICATE("trawl_prose", line_without_markup_, 2);
    DEFINE_PREDICATE("trawl_prose", escape_trimmed_, 2);
    DEFINE_PREDICATE("trawl_prose", nodes_html_, 2);
    DEFINE_PREDICATE("trawl_prose", escape_value_, 2);
}
