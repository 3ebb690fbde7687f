#include "html/stray.h"

#include "text/scan.h"

enum { LONGEST_TAG_NAME = 16 };

/* Each `last_` is where the last of its kind starts, or the start of the text. */
typedef struct {
    const SafeList *list;
    const char *start, *end;
    const char *last_bracket, *last_end_tag;
    const char *last_comment_end; /* NULL until it is needed */
} Prose;

static const char *last_of(const Prose *prose, Slice wanted) {
    for (const char *at = prose->end;
         (at = memrchr(prose->start, wanted.data[0], (size_t)(at - prose->start)));)
        if (slice_starts_with(slice_between(at, prose->end), wanted))
            return at;
    return prose->start;
}

static bool follows_word(const Prose *prose, const char *at) {
    while (at > prose->start && ascii_is_space(at[-1]))
        at--;
    return at > prose->start && at[-1] != '>';
}

static Slice name_at(const Prose *prose, const char *start) {
    const char *stop = start;
    while (stop < prose->end && (ascii_is_alnum(*stop) || *stop == '-'))
        stop++;
    return slice_between(start, stop);
}

static Slice lowered(Slice name, char lower[LONGEST_TAG_NAME]) {
    size_t length = name.length < LONGEST_TAG_NAME ? name.length : LONGEST_TAG_NAME;
    for (size_t i = 0; i < length; i++)
        lower[i] = ascii_lower(name.data[i]);
    return (Slice){lower, length};
}

/* At `<!` or `<?`. Word's `<!--[if` and `<![endif]>` are markup, whole or not. */
static bool is_stray_declaration(Prose *prose, const char *at) {
    Slice rest = slice_between(at, prose->end);
    if (slice_starts_with(rest, SLICE("<![CDATA[")))
        return follows_word(prose, at);
    if (slice_starts_with(rest, SLICE("<![")) || slice_starts_with(rest, SLICE("<!--[")))
        return false;
    if (slice_starts_with(rest, SLICE("<!--"))) {
        if (!prose->last_comment_end)
            prose->last_comment_end = last_of(prose, SLICE("-->"));
        return prose->last_comment_end <= at && follows_word(prose, at);
    }
    const char *stop = scan_until(at + 1, prose->end, (Stops){'<', '>', '>', '>'});
    return stop == prose->end || *stop == '<' ||
           (slice_starts_with_caseless(rest, SLICE("<!doctype")) && follows_word(prose, at));
}

/* A teaser may be cut in the middle of a real tag, which has an attribute or nothing more. */
static bool is_cut_tag(const Prose *prose, Slice name, const char *stop) {
    char lower[LONGEST_TAG_NAME];
    if (html_tag_named(lowered(name, lower)) == TAG_UNKNOWN)
        return false;
    if (stop < prose->end || name.data[-1] == '/')
        return true;
    Slice rest = slice_trim(slice_between(slice_end(name), prose->end));
    return slice_equal(rest, SLICE("...")) || slice_equal(rest, SLICE("…"));
}

/* As in vector<T> or "the <script> tag", which nothing closes. */
static bool is_mention(const Prose *prose, const char *at, Slice name) {
    char lower[LONGEST_TAG_NAME];
    Slice known = lowered(name, lower);
    return at > prose->last_end_tag && follows_word(prose, at) &&
           (html_tag_named(known) == TAG_UNKNOWN || safe_list_hides(prose->list, known));
}

static bool is_stray_tag(const Prose *prose, const char *at) {
    const char *stop = scan_until(at + 1, prose->end, (Stops){'<', '>', '=', '='});
    if (stop < prose->end && *stop == '<')
        return true;
    if (at < prose->last_end_tag && at < prose->last_bracket)
        return false;
    Slice name = name_at(prose, at + 1 + (at[1] == '/'));
    if (at >= prose->last_bracket)
        return !is_cut_tag(prose, name, stop);
    return *stop == '>' && stop[-1] != '/' && is_mention(prose, at, name);
}

static bool is_stray(Prose *prose, const char *at) {
    if (at + 1 == prose->end)
        return false;
    if (at[1] == '!' || at[1] == '?')
        return is_stray_declaration(prose, at);
    return (ascii_is_alpha(at[1]) || at[1] == '/') && is_stray_tag(prose, at);
}

/* The end of a tag such as <iframe src="a"/>, which HTML would leave open, or else NULL. */
static const char *empty_hidden_end(const Prose *prose, const char *at) {
    const char *stop = scan_until(at + 1, prose->end, (Stops){'<', '>', '>', '>'});
    char lower[LONGEST_TAG_NAME];
    bool is_empty = stop < prose->end && *stop == '>' && stop[-1] == '/';
    return is_empty && safe_list_hides(prose->list, lowered(name_at(prose, at + 1), lower))
               ? stop + 1
               : NULL;
}

Slice escape_stray_brackets(Buffer *escaped, const SafeList *list, Slice html) {
    if (!html.length)
        return html;
    Prose prose = {.list = list, .start = html.data, .end = slice_end(html)};
    prose.last_bracket = last_of(&prose, SLICE(">"));
    prose.last_end_tag = last_of(&prose, SLICE("</"));
    const char *copied = prose.start, *tag_end;
    for (const char *at = prose.start; (at = memchr(at, '<', (size_t)(prose.end - at))); at++)
        if (is_stray(&prose, at)) {
            buffer_append(escaped, slice_between(copied, at));
            buffer_append(escaped, SLICE("&lt;"));
            copied = at + 1;
        } else if ((tag_end = empty_hidden_end(&prose, at))) {
            buffer_append(escaped, slice_between(copied, tag_end));
            buffer_append(escaped, SLICE("</"));
            buffer_append(escaped, name_at(&prose, at + 1));
            buffer_push(escaped, '>');
            copied = tag_end;
        }
    if (copied == prose.start)
        return html;
    buffer_append(escaped, slice_between(copied, prose.end));
    return buffer_slice(escaped);
}
