#include "url/in_text.h"

#include "text/utf8.h"
#include "url/forms.h"

/* The length of the http:// or https:// at `at`, or 0. */
static size_t opening_length(const char *at, const char *end) {
    Slice rest = slice_between(at, end);
    return slice_starts_with_caseless(rest, SLICE("https://"))  ? sizeof "https://" - 1
           : slice_starts_with_caseless(rest, SLICE("http://")) ? sizeof "http://" - 1
                                                                : 0;
}

static const char *find_start(Slice text) {
    const char *end = slice_end(text);
    for (const char *at = text.data; at < end; at++) {
        at = memmem(at, (size_t)(end - at), "://", 3);
        if (!at)
            break;
        const char *word = at;
        while (word > text.data && ascii_is_alpha(word[-1]))
            word--;
        if (opening_length(word, end))
            return word;
    }
    return NULL;
}

/* Spaces, quotation marks and the punctuation of scripts that put no space after a URL. */
static bool ends_url(uint32_t c) {
    static const struct {
        uint32_t first, last;
    } ranges[] = {
        {0x007F, 0x00A0}, {0x00AB, 0x00AB}, {0x00BB, 0x00BB}, {0x2000, 0x200B}, {0x200E, 0x200F},
        {0x2014, 0x2015}, {0x2018, 0x202F}, {0x2039, 0x203A}, {0x205F, 0x206F}, {0x27E8, 0x27E9},
        {0x3000, 0x3002}, {0x3008, 0x3011}, {0x3014, 0x301B}, {0xFEFF, 0xFEFF}, {0xFF01, 0xFF01},
        {0xFF08, 0xFF09}, {0xFF0C, 0xFF0C}, {0xFF1A, 0xFF1B}, {0xFF1F, 0xFF1F}, {0xFFFD, 0xFFFD},
    };
    if (c < 0x7F)
        return c <= ' ' || c == '<' || c == '>' || c == '"' || c == '`' || c == '\\';
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges && c >= ranges[i].first; i++)
        if (c <= ranges[i].last)
            return true;
    return false;
}

typedef enum { IN_AUTHORITY, IN_PATH, PAST_PATH } Stage;

/* A separator parts a list of URLs; but a query may hold such a list, and a path a comma. */
static bool separates(const char *at, const char *end, Stage stage) {
    if (*at != ',' && *at != ';' && *at != '|')
        return false;
    return stage == IN_AUTHORITY || (stage == IN_PATH && opening_length(at + 1, end));
}

/* A closing bracket belongs to the URL only if the URL opened it. */
static const char *find_end(const char *at, const char *end, bool quoted) {
    Stage stage = IN_AUTHORITY;
    size_t depth = 0;
    for (const char *next = at; at < end; at = next) {
        uint32_t c = utf8_next(&next);
        if (ends_url(c) || separates(at, end, stage) ||
            (c == '\'' && (quoted || stage == IN_AUTHORITY)))
            break;
        if (c == '(' && stage == IN_AUTHORITY)
            break;
        if (c == '(' || c == '[' || c == '{')
            depth++;
        else if ((c == ')' || c == ']' || c == '}') && depth-- == 0)
            break;
        else if (c == '?' || c == '#')
            stage = PAST_PATH;
        else if (c == '/' && stage == IN_AUTHORITY)
            stage = IN_PATH;
    }
    return at;
}

bool url_next_in_text(Slice *text, Url *url) {
    const char *end = slice_end(*text);
    for (const char *start; (start = find_start(*text));) {
        bool quoted = start > text->data && start[-1] == '\'';
        const char *stop = find_end(start + opening_length(start, end), end, quoted);
        *text = slice_between(stop, end);
        while (strchr(".,;:!?'*|([{", stop[-1]))
            stop--;
        if (url_parse(url, slice_between(start, stop))) {
            url_drop_userinfo(url);
            return true;
        }
        if (url->text.failed)
            break;
    }
    return false;
}
