#include "html/outline.h"

#include "html/parser.h"

typedef struct {
    uint32_t name; /* a hash, since the text does not stay */
    uint8_t tag, space, categories;
} ForeignElement;

size_t html_outline_foreign_depth(const HtmlOutline *outline) {
    return outline->foreign.length / sizeof(ForeignElement);
}

static const ForeignElement *foreign_at(const HtmlOutline *outline, size_t index) {
    return (const ForeignElement *)outline->foreign.data + index;
}

static const ForeignElement *current(const HtmlOutline *outline) {
    size_t depth = html_outline_foreign_depth(outline);
    return depth ? foreign_at(outline, depth - 1) : NULL;
}

static uint32_t caseless_hash(Slice name) {
    uint32_t hash = 0;
    for (size_t i = 0; i < name.length; i++)
        hash = hash * 16777619U + (unsigned char)ascii_lower(name.data[i]);
    return hash;
}

static void open_foreign(HtmlOutline *outline, const HtmlToken *token, HtmlNamespace space) {
    outline->space = space;
    if (token->is_self_closing)
        return;
    ForeignElement element = {caseless_hash(token->text), token->tag, space,
                              (uint8_t)html_foreign_categories(token, space)};
    if (html_outline_foreign_depth(outline) == HTML_MAX_DEPTH)
        outline->foreign.length -= sizeof element;
    buffer_append(&outline->foreign, (Slice){(const char *)&element, sizeof element});
}

static void break_out(HtmlOutline *outline) {
    const unsigned holds_html = IS_HTML_INTEGRATION_POINT | IS_TEXT_INTEGRATION_POINT;
    while (current(outline) && !(current(outline)->categories & holds_html))
        outline->foreign.length -= sizeof(ForeignElement);
}

static bool close_foreign(HtmlOutline *outline, const HtmlToken *token) {
    uint32_t name = caseless_hash(token->text);
    for (size_t index = html_outline_foreign_depth(outline); index--;) {
        if (foreign_at(outline, index)->name == name) {
            outline->foreign.length = index * sizeof(ForeignElement);
            return true;
        }
    }
    return false;
}

/* Whether a start tag sets the frameset-ok flag to "not ok". */
static bool is_content(const HtmlToken *token) {
    switch (token->tag) {
    case TAG_APPLET:
    case TAG_AREA:
    case TAG_BODY:
    case TAG_BR:
    case TAG_BUTTON:
    case TAG_DD:
    case TAG_DT:
    case TAG_EMBED:
    case TAG_HR:
    case TAG_IFRAME:
    case TAG_IMAGE:
    case TAG_IMG:
    case TAG_KEYGEN:
    case TAG_LI:
    case TAG_LISTING:
    case TAG_MARQUEE:
    case TAG_OBJECT:
    case TAG_PRE:
    case TAG_SELECT:
    case TAG_TABLE:
    case TAG_TEXTAREA:
    case TAG_WBR:
    case TAG_XMP:
        return true;
    case TAG_INPUT:
        return !slice_equal_caseless(html_token_attribute(token, SLICE("type")), SLICE("hidden"));
    default:
        return false;
    }
}

static inline void html_start_tag(HtmlOutline *outline, const HtmlToken *token) {
    outline->space = html_namespace_of(token->tag);
    if (outline->space != NAMESPACE_HTML) {
        open_foreign(outline, token, outline->space);
        return;
    }
    outline->unclosed[token->tag]++;
    outline->tokenizer.state = html_content_state(token->tag);
    if (!outline->has_content && !outline->unclosed[TAG_TEMPLATE]) {
        outline->has_content = is_content(token);
        outline->in_frameset = token->tag == TAG_FRAMESET;
    }
}

static inline bool html_end_tag(HtmlOutline *outline, HtmlTag tag) {
    bool was_open = outline->unclosed[tag];
    outline->unclosed[tag] -= was_open;
    return was_open;
}

/* The end tag of an HTML element closes the foreign ones inside it. */
static bool can_hold_foreign(HtmlTag tag) {
    return !html_tag_is(tag, IS_VOID) && tag != TAG_UNKNOWN && tag != TAG_HTML && tag != TAG_HEAD &&
           tag != TAG_BODY && tag != TAG_FORM;
}

static void foreign_tag(HtmlOutline *outline, const HtmlToken *token) {
    bool is_foreign = html_is_foreign_content(token, current(outline)->categories);
    if (is_foreign && html_breaks_out(token)) {
        break_out(outline);
        is_foreign = false;
    }
    if (token->kind == TOKEN_END_TAG) {
        if (!close_foreign(outline, token) && html_end_tag(outline, token->tag) &&
            can_hold_foreign(token->tag))
            break_out(outline);
    } else if (is_foreign) {
        open_foreign(outline, token, current(outline)->space);
    } else {
        html_start_tag(outline, token);
    }
}

static bool next_frame(HtmlOutline *outline, HtmlToken *token) {
    outline->tokenizer.allows_cdata = false;
    outline->foreign.length = 0;
    while (html_next_token(&outline->tokenizer, token)) {
        if (token->kind == TOKEN_START_TAG && token->tag == TAG_FRAME)
            return true;
        if (token->kind == TOKEN_START_TAG && token->tag == TAG_NOFRAMES)
            outline->tokenizer.state = STATE_RAWTEXT;
    }
    return false;
}

bool html_outline_next(HtmlOutline *outline, HtmlToken *token) {
    if (outline->in_frameset)
        return next_frame(outline, token);
    outline->tokenizer.allows_cdata = outline->foreign.length;
    if (!html_next_token(&outline->tokenizer, token))
        return false;
    if (token->kind == TOKEN_CHARACTERS) {
        if (!outline->has_content && !outline->unclosed[TAG_TEMPLATE])
            outline->has_content = token->place == IN_DATA && slice_trim(token->text).length;
    } else if (token->kind == TOKEN_START_TAG || token->kind == TOKEN_END_TAG) {
        if (outline->foreign.length)
            foreign_tag(outline, token);
        else if (token->kind == TOKEN_START_TAG)
            html_start_tag(outline, token);
        else
            html_end_tag(outline, token->tag);
    }
    return true;
}

bool html_outline_is_prose(const HtmlOutline *outline, const HtmlToken *token) {
    const ForeignElement *element = current(outline);
    return (token->place == IN_DATA || token->place == IN_CDATA) &&
           !(element && (element->tag == TAG_STYLE || element->tag == TAG_SCRIPT));
}

void html_outline_free(HtmlOutline *outline) {
    buffer_free(&outline->tokenizer.attributes);
    buffer_free(&outline->foreign);
}
