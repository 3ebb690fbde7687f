#include "html/safe.h"

#include "html/parser.h"
#include "html/plain.h"
#include "html/stray.h"
#include "html/values.h"
#include "text/scan.h"
#include "url/url.h"

/* Deeper elements lose their tags, well before a parser would rearrange them. */
enum { MAX_DEPTH = HTML_MAX_DEPTH / 2 };

/* No more tags are written once the output has outgrown the input by this much. */
enum { GROWTH_FACTOR = 32, GROWTH_ALLOWANCE = 16 << 10 };

enum { MOST_LAZY_TARGETS = 4 };

typedef struct {
    Slice text; /* until the first reference needs it parsed */
    Url url;
} Base;

typedef struct {
    Buffer *out;
    const SafeList *list;
    size_t budget;
    size_t pre_start; /* where the content of the latest <pre> begins, or 0 */
    Base base, page, site;
    Url url;
} Writer;

/* Open elements that a start tag of the same sort would close. */
typedef enum { OPEN_P = 1, OPEN_A = 2, OPEN_LI = 4, OPEN_DD = 8 } Open;

/* Inside a token element, such as <mi>, a parser takes any tag for HTML. */
typedef enum { IN_HTML, IN_MATH, IN_MATH_TOKEN } Language;

/* Where a parser will stand when it reads the output this far. */
typedef struct {
    HtmlTag parent;
    unsigned open;
    unsigned depth; /* in the input */
    Language language;
    bool in_embed; /* in the fallback of an embed that has its link already */
} Place;

/* URLs */

/* A browser ignores controls and spaces in front, tabs and line ends anywhere, and a scheme that is
 * the base's own: `https:#top` is a fragment too. */
bool is_same_page_reference(Slice reference) {
    bool has_letters = false, has_scheme = false;
    for (size_t i = 0; i < reference.length; i++) {
        char next = reference.data[i];
        if (next == '#' || next == '?')
            break;
        if (next == ':' && has_letters && !has_scheme)
            has_scheme = true;
        else if (ascii_is_alnum(next) && !has_scheme)
            has_letters = true;
        else if ((unsigned char)next > ' ')
            return false;
    }
    return has_letters == has_scheme;
}

static const Url *parsed(Base *base) {
    if (base->text.length)
        url_parse(&base->url, base->text);
    base->text.length = 0;
    return &base->url;
}

static Base *base_for(Writer *writer, Slice reference) {
    if (is_same_page_reference(reference))
        return &writer->page;
    Slice trimmed = slice_trim(reference);
    bool has_site = writer->site.text.length || writer->site.url.text.length;
    return has_site && trimmed.length && trimmed.data[0] == '/' ? &writer->site : &writer->base;
}

static bool resolve(Writer *writer, Slice reference, ValueKind kind) {
    Base *base = base_for(writer, reference);
    return (kind == VALUE_LINK || slice_trim(reference).length) &&
           url_resolve(&writer->url, reference, parsed(base)) &&
           safe_list_find(writer->list->schemes[kind], url_scheme(&writer->url));
}

/* A refused URL took time as well, and the parser may have copied it many times. */
static void charge_refused(Writer *writer, Slice reference) {
    size_t spent = reference.length + writer->base.url.text.length + writer->page.url.text.length +
                   writer->site.url.text.length;
    writer->budget -= spent < writer->budget ? spent : writer->budget;
}

static bool write_url(Writer *writer, Slice reference, ValueKind kind) {
    if (!resolve(writer, reference, kind))
        return false;
    plain_append_value(writer->out, url_text(&writer->url));
    return true;
}

static bool is_descriptor(Slice text) {
    for (size_t i = 0; i < text.length; i++)
        if (!ascii_is_alnum(text.data[i]) && text.data[i] != '.' && text.data[i] != ' ')
            return false;
    return true;
}

static bool ends_in_comma(Slice url) {
    return url.length && url.data[url.length - 1] == ',';
}

static bool next_candidate(Slice *srcset, Slice *url, Slice *descriptor) {
    *url = html_next_srcset_url(srcset);
    if (!url->data)
        return false;
    Slice rest = slice_between(slice_end(*url), srcset->data);
    *descriptor = slice_starts_with(rest, SLICE(",")) ? SLICE("") : slice_trim(rest);
    return true;
}

static bool write_srcset(Writer *writer, Slice srcset) {
    Buffer *out = writer->out;
    Slice reference, descriptor;
    bool any = false;
    while (out->length < writer->budget && next_candidate(&srcset, &reference, &descriptor)) {
        if (!is_descriptor(descriptor) || !resolve(writer, reference, VALUE_SOURCE) ||
            ends_in_comma(url_text(&writer->url)))
            continue;
        if (any)
            buffer_append(out, SLICE(", "));
        plain_append_value(out, url_text(&writer->url));
        if (descriptor.length)
            buffer_push(out, ' ');
        buffer_append(out, descriptor);
        any = true;
    }
    return any;
}

/* Tags */

static bool write_value(Writer *writer, Slice value, ValueKind kind) {
    if (kind == VALUE_SRCSET)
        return write_srcset(writer, value);
    if (kind != VALUE_TEXT)
        return write_url(writer, value, kind);
    plain_append_value(writer->out, value);
    return true;
}

static bool write_attribute(Writer *writer, const SafeName *allowed, HtmlAttribute attribute) {
    allowed = safe_list_find(allowed, attribute.name);
    if (!allowed)
        return false;
    Buffer *out = writer->out;
    size_t start = out->length;
    buffer_push(out, ' ');
    buffer_append(out, attribute.name);
    buffer_append(out, SLICE("=\""));
    if (write_value(writer, attribute.value, allowed->kind)) {
        buffer_push(out, '"');
        return true;
    }
    out->length = start;
    charge_refused(writer, attribute.value);
    return false;
}

/* Scripts also keep flags and templates in such attributes: "true", "/a_{width}.png". */
static bool is_lazy_url(Slice value) {
    return value.length && !memchr(value.data, '{', value.length) &&
           (memchr(value.data, '/', value.length) || memchr(value.data, '.', value.length));
}

static bool is_placeholder(Slice source) {
    return !source.length || slice_starts_with_caseless(source, SLICE("data:")) ||
           slice_starts_with_caseless(source, SLICE("about:"));
}

static bool has_lazy_hint(const SafeList *list, Slice name) {
    for (const SafeName *hint = list->lazy_hints; hint; hint = hint->next)
        if (memmem(name.data, name.length, hint->name.data, hint->name.length))
            return slice_starts_with(name, SLICE("data-"));
    return false;
}

/* What stands in for a `src` that shows nothing, if anything does. A srcset has spaces. */
static Slice hinted_source(const SafeList *list, const HtmlNode *element) {
    if (is_placeholder(html_attribute(element->attributes, SLICE("src"))))
        for (size_t i = 0; i < element->attributes.count; i++) {
            HtmlAttribute attribute = element->attributes.items[i];
            if (is_lazy_url(attribute.value) && has_lazy_hint(list, attribute.name) &&
                !is_placeholder(attribute.value) &&
                !memchr(attribute.value.data, ' ', attribute.value.length))
                return attribute.value;
        }
    return SLICE("");
}

static bool is_among(const Slice *names, size_t count, Slice name) {
    for (size_t i = 0; i < count; i++)
        if (slice_equal(names[i], name))
            return true;
    return false;
}

/* A lazy attribute is written in place of its target, which holds only a placeholder. */
static void write_attributes(Writer *writer, const HtmlNode *element) {
    const SafeList *list = writer->list;
    const SafeName *allowed =
        element->space == NAMESPACE_MATHML ? list->math_attributes : list->attributes[element->tag];
    Slice filled[MOST_LAZY_TARGETS];
    size_t count = 0;
    for (const SafeName *lazy = list->lazy[element->tag]; lazy && count < MOST_LAZY_TARGETS;
         lazy = lazy->next) {
        Slice value = html_attribute(element->attributes, lazy->name);
        if (is_lazy_url(value) && !is_among(filled, count, lazy->target) &&
            write_attribute(writer, allowed, (HtmlAttribute){lazy->target, value}))
            filled[count++] = lazy->target;
    }
    Slice hinted = list->lazy[element->tag] && !count ? hinted_source(list, element) : SLICE("");
    if (hinted.length && write_attribute(writer, allowed, (HtmlAttribute){SLICE("src"), hinted}))
        filled[count++] = SLICE("src");
    for (size_t i = 0; i < element->attributes.count; i++)
        if (!is_among(filled, count, element->attributes.items[i].name))
            write_attribute(writer, allowed, element->attributes.items[i]);
}

static void write_start_tag(Writer *writer, const HtmlNode *element) {
    buffer_push(writer->out, '<');
    buffer_append(writer->out, element->name);
    write_attributes(writer, element);
    buffer_push(writer->out, '>');
    if (element->tag == TAG_PRE)
        writer->pre_start = writer->out->length;
}

static void write_end_tag(Writer *writer, const HtmlNode *element) {
    buffer_append(writer->out, SLICE("</"));
    buffer_append(writer->out, element->name);
    buffer_push(writer->out, '>');
}

/* A parser drops the line feed that follows <pre>, so one that is meant is written twice. */
static void write_text(Writer *writer, Slice text) {
    Buffer *out = writer->out;
    size_t start = out->length;
    plain_append_content(out, text);
    if (start && start == writer->pre_start && out->length > start && out->data[start] == '\n') {
        out->length = start;
        buffer_push(out, '\n');
        plain_append_content(out, text);
    }
}

/* Nesting. Taking an element away can bring together two that a parser would never nest, as with
 * the paragraphs of <p><button><p>. The inner one then loses its tags too. */

static bool is_heading(HtmlTag tag) {
    return tag >= TAG_H1 && tag <= TAG_H6;
}

static bool is_row_group(HtmlTag tag) {
    return tag == TAG_TBODY || tag == TAG_THEAD || tag == TAG_TFOOT;
}

static bool may_open(const Writer *writer, HtmlTag tag, Place place) {
    if (place.language != IN_HTML)
        return false;
    switch (tag) {
    case TAG_CAPTION:
    case TAG_COLGROUP:
    case TAG_TBODY:
    case TAG_THEAD:
    case TAG_TFOOT:
        return place.parent == TAG_TABLE;
    case TAG_COL:
        return place.parent == TAG_COLGROUP;
    case TAG_TR:
        return is_row_group(place.parent);
    case TAG_TD:
    case TAG_TH:
        return place.parent == TAG_TR;
    default:
        break;
    }
    return writer->out->length < writer->budget &&
           (place.depth < MAX_DEPTH || html_tag_is(tag, IS_VOID)) &&
           !(place.open & OPEN_P && html_tag_is(tag, IS_BLOCK)) &&
           !(place.open & OPEN_A && tag == TAG_A) && !(place.open & OPEN_LI && tag == TAG_LI) &&
           !(place.open & OPEN_DD && (tag == TAG_DD || tag == TAG_DT)) &&
           !(is_heading(place.parent) && is_heading(tag)) &&
           !(html_tag_is(place.parent, IS_IMPLIED_END) && (tag == TAG_RT || tag == TAG_RP));
}

static bool may_open_math(const Writer *writer, const HtmlNode *element, Place place) {
    return element->space == NAMESPACE_MATHML && writer->out->length < writer->budget &&
           place.depth < MAX_DEPTH && safe_list_find(writer->list->math_elements, element->name) &&
           (place.language == IN_MATH ||
            (place.language == IN_HTML && slice_equal(element->name, SLICE("math"))));
}

static unsigned open_inside(HtmlTag tag, unsigned open) {
    if (tag == TAG_TD || tag == TAG_TH || tag == TAG_CAPTION)
        return 0;
    if (tag == TAG_P)
        return open | OPEN_P;
    if (tag == TAG_A)
        return open | OPEN_A;
    if (html_tag_is(tag, IS_SPECIAL) && tag != TAG_DIV && tag != TAG_ADDRESS)
        open &= OPEN_P | OPEN_A;
    if (tag == TAG_LI)
        return open | OPEN_LI;
    return tag == TAG_DD || tag == TAG_DT ? open | OPEN_DD : open;
}

/* The tree */

static bool is_hidden(const SafeList *list, const HtmlNode *element) {
    return !list->elements[element->tag] && safe_list_hides(list, element->name);
}

static bool parts_words(const HtmlNode *element) {
    return html_tag_is(element->tag, IS_BLOCK) || element->tag == TAG_BR;
}

static bool is_lazy_image(const SafeList *list, const HtmlNode *node) {
    if (!node || node->tag != TAG_IMG)
        return false;
    for (const SafeName *lazy = list->lazy[TAG_IMG]; lazy; lazy = lazy->next)
        if (is_lazy_url(html_attribute(node->attributes, lazy->name)))
            return true;
    return hinted_source(list, node).length;
}

static bool is_blank(const HtmlNode *node) {
    return node && node->kind == HTML_TEXT && !slice_trim(node->text).length;
}

/* A lazy picture often has a second copy beside it, for browsers that run no scripts. */
static bool repeats_lazy_image(const SafeList *list, const HtmlNode *element) {
    if (element->tag != TAG_NOSCRIPT)
        return false;
    const HtmlNode *before = element->previous, *after = element->next;
    return is_lazy_image(list, is_blank(before) ? before->previous : before) ||
           is_lazy_image(list, is_blank(after) ? after->next : after);
}

static bool resolve_source(Writer *writer, Slice reference) {
    if (!reference.length || writer->out->length >= writer->budget)
        return false;
    if (resolve(writer, reference, VALUE_SOURCE))
        return true;
    charge_refused(writer, reference);
    return false;
}

/* Finds the URL of what a player or a frame would have shown. */
static bool resolve_embed(Writer *writer, const HtmlNode *element) {
    const SafeName *sources = writer->list->embeds[element->tag];
    for (const SafeName *source = sources; source; source = source->next)
        if (resolve_source(writer, html_attribute(element->attributes, source->name)))
            return true;
    return sources && resolve_source(writer, hinted_source(writer->list, element));
}

static void write_embed_link(Writer *writer, const HtmlNode *element, Place place) {
    Buffer *out = writer->out;
    Slice url = url_text(&writer->url), title = html_attribute(element->attributes, SLICE("title"));
    bool is_link = may_open(writer, TAG_A, place);
    buffer_push(out, ' ');
    if (is_link) {
        buffer_append(out, SLICE("<a href=\""));
        plain_append_value(out, url);
        buffer_append(out, SLICE("\">"));
    }
    plain_append_content(out, is_link && title.length && slice_trim(title).length ? title : url);
    buffer_append(out, is_link ? SLICE("</a> ") : SLICE(" "));
}

static void write_children(Writer *writer, const HtmlNode *parent, Place place);

static void write_with_tags(Writer *writer, const HtmlNode *element, Place inside) {
    write_start_tag(writer, element);
    if (html_tag_is(element->tag, IS_VOID))
        return;
    inside.parent = element->tag;
    inside.open = open_inside(element->tag, inside.open);
    write_children(writer, element, inside);
    write_end_tag(writer, element);
}

static void write_without_tags(Writer *writer, const HtmlNode *element, Place place) {
    if (!place.in_embed && resolve_embed(writer, element)) {
        write_embed_link(writer, element, place);
        place.in_embed = true;
    }
    if (is_hidden(writer->list, element) || repeats_lazy_image(writer->list, element))
        return;
    Slice gap = parts_words(element) ? SLICE(" ") : SLICE("");
    buffer_append(writer->out, gap);
    write_children(writer, element, place);
    buffer_append(writer->out, gap);
}

static void write_element(Writer *writer, const HtmlNode *element, Place place) {
    place.depth++;
    if (writer->list->elements[element->tag] && may_open(writer, element->tag, place)) {
        write_with_tags(writer, element, place);
    } else if (may_open_math(writer, element, place)) {
        place.language = element->categories & IS_TEXT_INTEGRATION_POINT ? IN_MATH_TOKEN : IN_MATH;
        write_with_tags(writer, element, place);
    } else {
        write_without_tags(writer, element, place);
    }
}

static void write_children(Writer *writer, const HtmlNode *parent, Place place) {
    for (const HtmlNode *node = parent->first_child; node; node = node->next)
        if (node->kind == HTML_TEXT)
            write_text(writer, node->text);
        else
            write_element(writer, node, place);
}

static void append_words(Buffer *line, const SafeList *list, const HtmlNode *parent) {
    for (const HtmlNode *node = parent->first_child; node; node = node->next)
        if (node->kind == HTML_TEXT) {
            plain_append_words(line, node->text);
        } else if (!is_hidden(list, node)) {
            Slice gap = parts_words(node) ? SLICE(" ") : SLICE("");
            plain_append_words(line, gap);
            append_words(line, list, node);
            plain_append_words(line, gap);
        }
}

/* Some feeds escape their CDATA marks too, and HTML would take what they enclose for a comment. */
static Slice without_cdata_marks(Slice html) {
    Slice whole = slice_trim(html), start = SLICE("<![CDATA["), end = SLICE("]]>");
    if (!slice_starts_with(whole, start))
        return html;
    Slice rest = slice_after(whole, start.length);
    if (rest.length < end.length || !slice_equal(slice_after(rest, rest.length - end.length), end))
        return html;
    return (Slice){rest.data, rest.length - end.length};
}

/* The parser that holds the tree, or NULL if the HTML is to be taken as text. */
static HtmlParser *parse(Buffer *out, const SafeList *list, Slice html) {
    if (scan_until(html.data, slice_end(html), (Stops){'<', '&', '\r', '\0'}) == slice_end(html))
        return NULL;
    Buffer escaped = {0};
    html = escape_stray_brackets(&escaped, list, html);
    HtmlParser *parser = escaped.failed ? NULL : html_parser_new(SLICE("div"), html.length);
    HtmlStatus status = parser ? html_parser_push(parser, html, true) : HTML_NO_MEMORY;
    buffer_free(&escaped);
    if (status == HTML_OK)
        return parser;
    out->failed |= status == HTML_NO_MEMORY;
    html_parser_free(parser);
    return NULL;
}

void safe_html(Buffer *out, const SafeList *list, Slice html, SafeBase base) {
    html = without_cdata_marks(html);
    HtmlParser *parser = parse(out, list, html);
    if (!parser) {
        plain_append_content(out, html);
        return;
    }
    Writer writer = {.out = out,
                     .list = list,
                     .budget = html.length * GROWTH_FACTOR + GROWTH_ALLOWANCE,
                     .base.text = base.base,
                     .page.text = base.page,
                     .site.text = base.site};
    buffer_reserve(out, html.length);
    write_children(&writer, html_parser_root(parser), (Place){.parent = TAG_DIV});
    out->failed |= writer.base.url.text.failed || writer.page.url.text.failed ||
                   writer.site.url.text.failed || writer.url.text.failed;
    url_free(&writer.base.url);
    url_free(&writer.page.url);
    url_free(&writer.site.url);
    url_free(&writer.url);
    html_parser_free(parser);
}

void safe_words(Buffer *line, const SafeList *list, Slice html) {
    html = without_cdata_marks(html);
    HtmlParser *parser = parse(line, list, html);
    if (parser)
        append_words(line, list, html_parser_root(parser));
    else
        plain_append_words(line, html);
    html_parser_free(parser);
}
