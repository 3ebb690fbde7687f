#include "html/links.h"

#include <stdlib.h>

#include "html/css.h"
#include "html/input.h"
#include "html/outline.h"
#include "html/values.h"
#include "text/arena.h"
#include "url/forms.h"
#include "url/query.h"

/* The `a` whose text is being gathered. */
typedef struct {
    bool is_open;
    size_t link, tables, foreign_depth;
} Anchor;

struct HtmlScraper {
    HtmlScraperOptions options;
    HtmlInput input;
    HtmlOutline outline;
    HtmlPage page; /* until the end, its links and base are as written */
    Anchor anchor;
    QueryEncoder queries;
    bool in_title, in_style, failed;
    Buffer links, invalid, ids, style, text, words, robots, scratch;
    Arena arena;
};

static HtmlLink *links(const HtmlScraper *scraper) {
    return (HtmlLink *)scraper->links.data;
}

static size_t link_count(const HtmlScraper *scraper) {
    return scraper->links.length / sizeof(HtmlLink);
}

static Slice keep(HtmlScraper *scraper, Slice text) {
    Slice kept = text.length ? arena_copy(&scraper->arena, text) : SLICE("");
    scraper->failed |= !kept.data;
    return kept;
}

/* Decoded text lasts until more is decoded. */
static Slice decoded(HtmlScraper *scraper, const HtmlToken *token, Slice text,
                     HtmlTextPlace place) {
    return token->is_plain || !text.length ? text : html_decode(text, place, &scraper->scratch);
}

static Slice attribute(HtmlScraper *scraper, const HtmlToken *token, Slice name) {
    return decoded(scraper, token, html_token_attribute(token, name), IN_ATTRIBUTE);
}

/* Appends text with each run of white space as one space. Trim the line when it is whole. */
static void append_to_line(Buffer *line, Slice text) {
    if (!text.length || !buffer_reserve(line, text.length))
        return;
    char *out = line->data + line->length;
    bool after_space = !line->length || out[-1] == ' ';
    for (size_t i = 0; i < text.length; i++) {
        char c = text.data[i];
        bool is_space = ascii_is_space(c);
        *out = (char)(is_space ? ' ' : c);
        out += c && !(is_space && after_space);
        after_space = c ? is_space : after_space;
    }
    line->length = (size_t)(out - line->data);
}

static void append_words(Buffer *line, Slice text) {
    append_to_line(line, SLICE(" "));
    for (size_t i = 0; i < text.length; i++) {
        char c = (char)(text.data[i] == ',' ? ' ' : ascii_lower(text.data[i]));
        append_to_line(line, (Slice){&c, 1});
    }
}

static Slice take_line(HtmlScraper *scraper, Buffer *line) {
    Slice kept = keep(scraper, slice_trim(buffer_slice(line)));
    line->length = 0;
    return kept;
}

static void add_link(HtmlScraper *scraper, HtmlTag tag, Slice reference, Slice rel) {
    HtmlLink link = {keep(scraper, slice_trim(reference)), rel, SLICE(""), tag};
    buffer_append(&scraper->links, (Slice){(const char *)&link, sizeof link});
}

static void add_slice(Buffer *slices, Slice slice) {
    buffer_append(slices, (Slice){(const char *)&slice, sizeof slice});
}

/* Anchors */

static void end_anchor(HtmlScraper *scraper) {
    if (scraper->anchor.is_open)
        links(scraper)[scraper->anchor.link].text = take_line(scraper, &scraper->text);
    scraper->anchor.is_open = false;
}

static void begin_anchor(HtmlScraper *scraper) {
    scraper->anchor = (Anchor){
        .is_open = !scraper->options.without_text && !scraper->links.failed,
        .link = link_count(scraper) - 1,
        .tables = scraper->outline.unclosed[TAG_TABLE],
        .foreign_depth = html_outline_foreign_depth(&scraper->outline),
    };
}

/* An `a` that is never closed goes on through blocks, but not out of its cell or its SVG. */
static bool ends_anchor(const HtmlScraper *scraper, HtmlTag tag) {
    const Anchor *anchor = &scraper->anchor;
    size_t tables = scraper->outline.unclosed[TAG_TABLE];
    bool is_cell_edge = tag == TAG_TD || tag == TAG_TH || tag == TAG_TR || tag == TAG_CAPTION;
    return tag == TAG_A || tables < anchor->tables ||
           (is_cell_edge && tables && tables == anchor->tables) ||
           html_outline_foreign_depth(&scraper->outline) < anchor->foreign_depth;
}

static void follow_anchor(HtmlScraper *scraper, const HtmlToken *token) {
    if (token->kind == TOKEN_CHARACTERS) {
        if (html_outline_is_prose(&scraper->outline, token))
            append_to_line(&scraper->text, decoded(scraper, token, token->text, token->place));
    } else if (ends_anchor(scraper, token->tag)) {
        end_anchor(scraper);
    } else if (token->tag == TAG_BR || html_tag_is(token->tag, IS_BLOCK)) {
        append_to_line(&scraper->text, SLICE(" "));
    }
}

/* Where links are */

typedef enum { HYPERLINK, RESOURCE, SOURCE_SET } Syntax;

typedef struct {
    char name[12];
    Syntax syntax;
} LinkAttribute;

enum { MOST_LINK_ATTRIBUTES = 2 };

static const LinkAttribute link_attributes[TAG_COUNT][MOST_LINK_ATTRIBUTES] = {
    [TAG_A] = {{"href", HYPERLINK}},
    [TAG_AREA] = {{"href", HYPERLINK}},
    [TAG_LINK] = {{"href", RESOURCE}, {"imagesrcset", SOURCE_SET}},
    [TAG_IMG] = {{"src", RESOURCE}, {"srcset", SOURCE_SET}},
    [TAG_SOURCE] = {{"src", RESOURCE}, {"srcset", SOURCE_SET}},
    [TAG_VIDEO] = {{"src", RESOURCE}, {"poster", RESOURCE}},
    [TAG_AUDIO] = {{"src", RESOURCE}},
    [TAG_TRACK] = {{"src", RESOURCE}},
    [TAG_SCRIPT] = {{"src", RESOURCE}},
    [TAG_FRAME] = {{"src", RESOURCE}},
    [TAG_IFRAME] = {{"src", RESOURCE}},
    [TAG_EMBED] = {{"src", RESOURCE}},
    [TAG_OBJECT] = {{"data", RESOURCE}},
};

static Slice rel_of(HtmlScraper *scraper, const HtmlToken *token) {
    append_words(&scraper->words, attribute(scraper, token, SLICE("rel")));
    return take_line(scraper, &scraper->words);
}

/* An empty hyperlink leads to the page itself, but an empty resource is none. */
static void add_links(HtmlScraper *scraper, const HtmlToken *token, Slice written, Syntax syntax) {
    if (!written.data)
        return;
    Slice rel = rel_of(scraper, token), value = decoded(scraper, token, written, IN_ATTRIBUTE);
    if (syntax == SOURCE_SET)
        for (Slice url; (url = html_next_srcset_url(&value)).data;)
            add_link(scraper, token->tag, url, rel);
    else if (syntax == HYPERLINK || slice_trim(value).length)
        add_link(scraper, token->tag, value, rel);
    if (token->tag == TAG_A)
        begin_anchor(scraper);
}

static void read_links(HtmlScraper *scraper, const HtmlToken *token) {
    const LinkAttribute *wanted = link_attributes[token->tag];
    if (!*wanted->name || (scraper->options.only_tags && !scraper->options.only_tags[token->tag]))
        return;
    Slice values[MOST_LINK_ATTRIBUTES] = {html_token_attribute(token, slice_of(wanted[0].name))};
    if (*wanted[1].name)
        values[1] = html_token_attribute(token, slice_of(wanted[1].name));
    size_t first = values[0].data && values[1].data && values[1].data < values[0].data;
    add_links(scraper, token, values[first], wanted[first].syntax);
    add_links(scraper, token, values[!first], wanted[!first].syntax);
}

static Slice foreign_href(const HtmlToken *token) {
    Slice href = html_token_attribute(token, SLICE("href"));
    return href.data ? href : html_token_attribute(token, SLICE("xlink:href"));
}

static void read_foreign_anchor(HtmlScraper *scraper, const HtmlToken *token) {
    add_links(scraper, token, foreign_href(token), HYPERLINK);
    if (token->is_self_closing)
        end_anchor(scraper);
}

/* A <use> counts as an image. One that names a part of its own page loads nothing. */
static void read_svg_asset(HtmlScraper *scraper, HtmlToken *token) {
    if (slice_equal_caseless(token->text, SLICE("use")))
        token->tag = TAG_IMAGE;
    if (token->tag != TAG_IMAGE && token->tag != TAG_SCRIPT)
        return;
    Slice href = foreign_href(token);
    if (href.data && !slice_starts_with(slice_trim(href), SLICE("#")))
        add_links(scraper, token, href, RESOURCE);
}

static void read_image_button(HtmlScraper *scraper, const HtmlToken *token) {
    if (slice_equal_caseless(attribute(scraper, token, SLICE("type")), SLICE("image")))
        add_links(scraper, token, html_token_attribute(token, SLICE("src")), RESOURCE);
}

/* Styles */

static void add_style_links(HtmlScraper *scraper, Slice css) {
    CssScanner scanner = {.rest = css};
    while (css_next_url(&scanner))
        add_link(scraper, TAG_STYLE, buffer_slice(&scanner.url),
                 scanner.is_import ? SLICE("import") : SLICE(""));
    scraper->failed |= scanner.url.failed;
    buffer_free(&scanner.url);
}

static void end_style(HtmlScraper *scraper) {
    add_style_links(scraper, buffer_slice(&scraper->style));
    scraper->style.length = 0;
    scraper->in_style = false;
}

/* In SVG, the text of one <style> may be several tokens. */
static void follow_styles(HtmlScraper *scraper, const HtmlToken *token) {
    if (token->kind == TOKEN_CHARACTERS && scraper->in_style)
        buffer_append(&scraper->style, decoded(scraper, token, token->text, token->place));
    else if (token->kind != TOKEN_COMMENT && scraper->in_style)
        end_style(scraper);
    if (token->kind == TOKEN_START_TAG) {
        add_style_links(scraper, attribute(scraper, token, SLICE("style")));
        scraper->in_style = token->tag == TAG_STYLE &&
                            (scraper->outline.space == NAMESPACE_HTML || !token->is_self_closing);
    }
}

/* What a page says of itself. In a template it says nothing. */

static bool in_template(const HtmlScraper *scraper) {
    return scraper->outline.unclosed[TAG_TEMPLATE];
}

static void read_meta(HtmlScraper *scraper, const HtmlToken *token) {
    if (slice_equal_caseless(attribute(scraper, token, SLICE("http-equiv")), SLICE("refresh"))) {
        Slice url = html_refresh_url(attribute(scraper, token, SLICE("content")));
        if (url.data)
            add_link(scraper, TAG_META, url, SLICE(""));
    }
    Slice name = slice_trim(attribute(scraper, token, SLICE("name")));
    if (name.length && !in_template(scraper) &&
        (slice_equal_caseless(name, SLICE("robots")) ||
         slice_equal_caseless(name, scraper->options.agent)))
        append_words(&scraper->robots, attribute(scraper, token, SLICE("content")));
}

static void add_id(HtmlScraper *scraper, Slice id) {
    if (id.length)
        add_slice(&scraper->ids, keep(scraper, id));
}

/* A template is in the page, though its content is not. */
static void read_ids(HtmlScraper *scraper, const HtmlToken *token) {
    bool is_html = scraper->outline.space == NAMESPACE_HTML;
    if (scraper->outline.unclosed[TAG_TEMPLATE] > (is_html && token->tag == TAG_TEMPLATE))
        return;
    add_id(scraper, attribute(scraper, token, SLICE("id")));
    if (is_html && token->tag == TAG_A)
        add_id(scraper, attribute(scraper, token, SLICE("name")));
}

static void read_base(HtmlScraper *scraper, const HtmlToken *token) {
    Slice href = attribute(scraper, token, SLICE("href"));
    if (href.data && !scraper->page.base.data && !in_template(scraper))
        scraper->page.base = keep(scraper, href);
}

static void read_title(HtmlScraper *scraper, const HtmlToken *token) {
    append_to_line(&scraper->words, decoded(scraper, token, token->text, IN_RCDATA));
    scraper->page.title = take_line(scraper, &scraper->words);
    scraper->in_title = false;
}

/* A frameset takes the place of the body, and so of any anchor before it. */
static void drop_anchors(HtmlScraper *scraper) {
    end_anchor(scraper);
    size_t count = 0;
    while (count < link_count(scraper) && links(scraper)[count].tag != TAG_A)
        count++;
    scraper->links.length = count * sizeof(HtmlLink);
}

static void read_start_tag(HtmlScraper *scraper, HtmlToken *token) {
    if (scraper->options.with_ids)
        read_ids(scraper, token);
    if (scraper->outline.space != NAMESPACE_HTML) {
        if (token->tag == TAG_A)
            read_foreign_anchor(scraper, token);
        else if (scraper->options.with_styles && scraper->outline.space == NAMESPACE_SVG)
            read_svg_asset(scraper, token);
        return;
    }
    switch (token->tag) {
    case TAG_META:
        read_meta(scraper, token);
        break;
    case TAG_BASE:
        read_base(scraper, token);
        break;
    case TAG_TITLE:
        scraper->in_title = !scraper->page.title.data && !in_template(scraper);
        break;
    case TAG_FRAMESET:
        if (scraper->outline.in_frameset)
            drop_anchors(scraper);
        break;
    case TAG_INPUT:
        if (scraper->options.with_styles)
            read_image_button(scraper, token);
        break;
    case TAG_IMAGE:
        token->tag = TAG_IMG;
        read_links(scraper, token);
        break;
    default:
        read_links(scraper, token);
    }
}

static bool has_failed(const HtmlScraper *scraper) {
    return scraper->failed || scraper->input.held.failed || scraper->links.failed ||
           scraper->text.failed || scraper->words.failed || scraper->robots.failed ||
           scraper->invalid.failed || scraper->ids.failed || scraper->style.failed ||
           scraper->scratch.failed || html_outline_failed(&scraper->outline);
}

bool html_scraper_push(HtmlScraper *scraper, Slice chunk, bool last) {
    HtmlTokenizer *tokenizer = &scraper->outline.tokenizer;
    Slice text;
    if (scraper->options.is_style_sheet) {
        buffer_append(&scraper->style, chunk);
    } else if (html_input_take(&scraper->input, chunk, last, &text)) {
        html_tokenizer_read(tokenizer, text, last);
        for (HtmlToken token; html_outline_next(&scraper->outline, &token);) {
            if (scraper->anchor.is_open)
                follow_anchor(scraper, &token);
            if (scraper->options.with_styles)
                follow_styles(scraper, &token);
            if (token.kind == TOKEN_START_TAG)
                read_start_tag(scraper, &token);
            else if (scraper->in_title)
                read_title(scraper, &token);
        }
        html_input_hold(&scraper->input, text, html_tokenizer_unread(tokenizer));
    }
    return !has_failed(scraper);
}

/* Resolving waits for the end, since a <base> counts for the links before it too. */

static bool is_usable_base(const Url *url) {
    return !slice_equal(url_scheme(url), SLICE("data")) &&
           !slice_equal(url_scheme(url), SLICE("javascript"));
}

/* A link such as `../x` copies the base and then drops it. Past this length, that work counts as
 * growth, or it would have no bound. */
enum { LONG_BASE = 8192 };

/* With no base, a relative link is told from an invalid one by trying any base at all. */
static void resolve_links(HtmlScraper *scraper, const Url *base, Url *url) {
    HtmlPage *page = &scraper->page;
    size_t growth = 0, bound = scraper->options.growth_bound;
    Url anywhere = {0};
    if (!base->text.length)
        url_parse(&anywhere, SLICE("http://anywhere.invalid/"));
    for (size_t i = 0; i < link_count(scraper) && !page->is_overgrown; i++) {
        HtmlLink link = links(scraper)[i];
        if (url_resolve_in_page(url, link.url, base, &scraper->queries)) {
            url_drop_userinfo(url);
            if (base->text.length > LONG_BASE)
                growth += base->text.length - LONG_BASE;
            if (url->text.length > link.url.length)
                growth += url->text.length - link.url.length;
            link.url = keep(scraper, url_text(url));
        } else if (!url_resolve(url, link.url, &anywhere)) {
            add_slice(&scraper->invalid, link.url);
            continue;
        }
        links(scraper)[page->link_count++] = link;
        growth += link.rel.length;
        page->is_overgrown = bound && growth >= bound;
    }
    scraper->failed |= anywhere.text.failed;
    url_free(&anywhere);
}

const HtmlPage *html_scraper_finish(HtmlScraper *scraper, Slice url) {
    HtmlPage *page = &scraper->page;
    Url own = {0}, declared = {0}, resolved = {0};
    end_anchor(scraper);
    end_style(scraper);
    url_parse(&own, url);
    bool is_declared = page->base.data &&
                       url_resolve_in_page(&declared, page->base, &own, &scraper->queries) &&
                       is_usable_base(&declared);
    url_drop_userinfo(&declared);
    url_drop_userinfo(&own);
    const Url *base = is_declared ? &declared : &own;
    resolve_links(scraper, base, &resolved);
    page->links = links(scraper);
    page->invalid = (const Slice *)scraper->invalid.data;
    page->invalid_count = scraper->invalid.length / sizeof(Slice);
    page->ids = (const Slice *)scraper->ids.data;
    page->id_count = scraper->ids.length / sizeof(Slice);
    page->base = keep(scraper, url_text(base));
    page->title = page->title.data ? page->title : SLICE("");
    page->robots = take_line(scraper, &scraper->robots);
    scraper->failed |= own.text.failed || declared.text.failed || resolved.text.failed;
    url_free(&own);
    url_free(&declared);
    url_free(&resolved);
    return has_failed(scraper) ? NULL : page;
}

HtmlScraper *html_scraper_new(HtmlScraperOptions options) {
    HtmlScraper *scraper = calloc(1, sizeof *scraper);
    if (scraper) {
        scraper->options = options;
        scraper->queries.encoding = options.encoding;
    }
    return scraper;
}

void html_scraper_free(HtmlScraper *scraper) {
    if (!scraper)
        return;
    html_outline_free(&scraper->outline);
    buffer_free(&scraper->input.held);
    buffer_free(&scraper->links);
    buffer_free(&scraper->invalid);
    buffer_free(&scraper->ids);
    buffer_free(&scraper->style);
    buffer_free(&scraper->text);
    buffer_free(&scraper->words);
    buffer_free(&scraper->robots);
    buffer_free(&scraper->scratch);
    query_encoder_free(&scraper->queries);
    arena_free(&scraper->arena);
    free(scraper);
}
