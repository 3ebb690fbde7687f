/* The tag names that mean something to the parser or its users, and their categories. */
#ifndef TRAWL_HTML_TAGS_H
#define TRAWL_HTML_TAGS_H

#include "text/slice.h"

/* The list below has those of HTML elements; foreign.h has those of the others. */
typedef enum {
    IS_SPECIAL = 1 << 0,
    IS_SCOPE = 1 << 1,       /* ends the search for an element "in scope" */
    IS_VOID = 1 << 2,        /* has no content and no end tag */
    IS_BLOCK = 1 << 3,       /* is shown apart from the text around it */
    IS_IMPLIED_END = 1 << 4, /* closed by "generate implied end tags" */
    IS_BREAKOUT = 1 << 5,    /* its start tag ends SVG and MathML */
    IS_HTML_INTEGRATION_POINT = 1 << 6,
    IS_TEXT_INTEGRATION_POINT = 1 << 7,
} HtmlCategory;

/* After a change, run tools/make_tables.py. */
#define HTML_TAGS(X)                                                                               \
    X(A, "a", 0)                                                                                   \
    X(ABBR, "abbr", 0)                                                                             \
    X(ACRONYM, "acronym", 0)                                                                       \
    X(ADDRESS, "address", IS_SPECIAL | IS_BLOCK)                                                   \
    X(ANNOTATION_XML, "annotation-xml", 0)                                                         \
    X(APPLET, "applet", IS_SPECIAL | IS_SCOPE)                                                     \
    X(AREA, "area", IS_SPECIAL | IS_VOID)                                                          \
    X(ARTICLE, "article", IS_SPECIAL | IS_BLOCK)                                                   \
    X(ASIDE, "aside", IS_SPECIAL | IS_BLOCK)                                                       \
    X(AUDIO, "audio", 0)                                                                           \
    X(B, "b", IS_BREAKOUT)                                                                         \
    X(BASE, "base", IS_SPECIAL | IS_VOID)                                                          \
    X(BASEFONT, "basefont", IS_SPECIAL | IS_VOID)                                                  \
    X(BDI, "bdi", 0)                                                                               \
    X(BDO, "bdo", 0)                                                                               \
    X(BGSOUND, "bgsound", IS_SPECIAL | IS_VOID)                                                    \
    X(BIG, "big", IS_BREAKOUT)                                                                     \
    X(BLOCKQUOTE, "blockquote", IS_SPECIAL | IS_BLOCK | IS_BREAKOUT)                               \
    X(BODY, "body", IS_SPECIAL | IS_BREAKOUT)                                                      \
    X(BR, "br", IS_SPECIAL | IS_VOID | IS_BREAKOUT)                                                \
    X(BUTTON, "button", IS_SPECIAL)                                                                \
    X(CANVAS, "canvas", 0)                                                                         \
    X(CAPTION, "caption", IS_SPECIAL | IS_SCOPE | IS_BLOCK)                                        \
    X(CENTER, "center", IS_SPECIAL | IS_BLOCK | IS_BREAKOUT)                                       \
    X(CITE, "cite", 0)                                                                             \
    X(CODE, "code", IS_BREAKOUT)                                                                   \
    X(COL, "col", IS_SPECIAL | IS_VOID)                                                            \
    X(COLGROUP, "colgroup", IS_SPECIAL)                                                            \
    X(DATA, "data", 0)                                                                             \
    X(DATALIST, "datalist", 0)                                                                     \
    X(DD, "dd", IS_SPECIAL | IS_BLOCK | IS_IMPLIED_END | IS_BREAKOUT)                              \
    X(DEL, "del", 0)                                                                               \
    X(DESC, "desc", 0)                                                                             \
    X(DETAILS, "details", IS_SPECIAL | IS_BLOCK)                                                   \
    X(DFN, "dfn", 0)                                                                               \
    X(DIALOG, "dialog", IS_BLOCK)                                                                  \
    X(DIR, "dir", IS_SPECIAL | IS_BLOCK)                                                           \
    X(DIV, "div", IS_SPECIAL | IS_BLOCK | IS_BREAKOUT)                                             \
    X(DL, "dl", IS_SPECIAL | IS_BLOCK | IS_BREAKOUT)                                               \
    X(DT, "dt", IS_SPECIAL | IS_BLOCK | IS_IMPLIED_END | IS_BREAKOUT)                              \
    X(EM, "em", IS_BREAKOUT)                                                                       \
    X(EMBED, "embed", IS_SPECIAL | IS_VOID | IS_BREAKOUT)                                          \
    X(FIELDSET, "fieldset", IS_SPECIAL | IS_BLOCK)                                                 \
    X(FIGCAPTION, "figcaption", IS_SPECIAL | IS_BLOCK)                                             \
    X(FIGURE, "figure", IS_SPECIAL | IS_BLOCK)                                                     \
    X(FONT, "font", 0)                                                                             \
    X(FOOTER, "footer", IS_SPECIAL | IS_BLOCK)                                                     \
    X(FOREIGNOBJECT, "foreignobject", 0)                                                           \
    X(FORM, "form", IS_SPECIAL | IS_BLOCK)                                                         \
    X(FRAME, "frame", IS_SPECIAL | IS_VOID)                                                        \
    X(FRAMESET, "frameset", IS_SPECIAL)                                                            \
    X(H1, "h1", IS_SPECIAL | IS_BLOCK | IS_BREAKOUT)                                               \
    X(H2, "h2", IS_SPECIAL | IS_BLOCK | IS_BREAKOUT)                                               \
    X(H3, "h3", IS_SPECIAL | IS_BLOCK | IS_BREAKOUT)                                               \
    X(H4, "h4", IS_SPECIAL | IS_BLOCK | IS_BREAKOUT)                                               \
    X(H5, "h5", IS_SPECIAL | IS_BLOCK | IS_BREAKOUT)                                               \
    X(H6, "h6", IS_SPECIAL | IS_BLOCK | IS_BREAKOUT)                                               \
    X(HEAD, "head", IS_SPECIAL | IS_BREAKOUT)                                                      \
    X(HEADER, "header", IS_SPECIAL | IS_BLOCK)                                                     \
    X(HGROUP, "hgroup", IS_SPECIAL | IS_BLOCK)                                                     \
    X(HR, "hr", IS_SPECIAL | IS_VOID | IS_BLOCK | IS_BREAKOUT)                                     \
    X(HTML, "html", IS_SPECIAL | IS_SCOPE)                                                         \
    X(I, "i", IS_BREAKOUT)                                                                         \
    X(IFRAME, "iframe", IS_SPECIAL)                                                                \
    X(IMAGE, "image", 0)                                                                           \
    X(IMG, "img", IS_SPECIAL | IS_VOID | IS_BREAKOUT)                                              \
    X(INPUT, "input", IS_SPECIAL | IS_VOID)                                                        \
    X(INS, "ins", 0)                                                                               \
    X(KBD, "kbd", 0)                                                                               \
    X(KEYGEN, "keygen", IS_SPECIAL | IS_VOID)                                                      \
    X(LABEL, "label", 0)                                                                           \
    X(LEGEND, "legend", IS_BLOCK)                                                                  \
    X(LI, "li", IS_SPECIAL | IS_BLOCK | IS_IMPLIED_END | IS_BREAKOUT)                              \
    X(LINK, "link", IS_SPECIAL | IS_VOID)                                                          \
    X(LISTING, "listing", IS_SPECIAL | IS_BLOCK | IS_BREAKOUT)                                     \
    X(MAIN, "main", IS_SPECIAL | IS_BLOCK)                                                         \
    X(MALIGNMARK, "malignmark", 0)                                                                 \
    X(MAP, "map", 0)                                                                               \
    X(MARK, "mark", 0)                                                                             \
    X(MARQUEE, "marquee", IS_SPECIAL | IS_SCOPE)                                                   \
    X(MATH, "math", 0)                                                                             \
    X(MENU, "menu", IS_SPECIAL | IS_BLOCK | IS_BREAKOUT)                                           \
    X(META, "meta", IS_SPECIAL | IS_VOID | IS_BREAKOUT)                                            \
    X(METER, "meter", 0)                                                                           \
    X(MGLYPH, "mglyph", 0)                                                                         \
    X(MI, "mi", 0)                                                                                 \
    X(MN, "mn", 0)                                                                                 \
    X(MO, "mo", 0)                                                                                 \
    X(MS, "ms", 0)                                                                                 \
    X(MTEXT, "mtext", 0)                                                                           \
    X(NAV, "nav", IS_SPECIAL | IS_BLOCK)                                                           \
    X(NOBR, "nobr", IS_BREAKOUT)                                                                   \
    X(NOEMBED, "noembed", IS_SPECIAL)                                                              \
    X(NOFRAMES, "noframes", IS_SPECIAL)                                                            \
    X(NOSCRIPT, "noscript", IS_SPECIAL)                                                            \
    X(OBJECT, "object", IS_SPECIAL | IS_SCOPE)                                                     \
    X(OL, "ol", IS_SPECIAL | IS_BLOCK | IS_BREAKOUT)                                               \
    X(OPTGROUP, "optgroup", IS_IMPLIED_END)                                                        \
    X(OPTION, "option", IS_BLOCK | IS_IMPLIED_END)                                                 \
    X(OUTPUT, "output", 0)                                                                         \
    X(P, "p", IS_SPECIAL | IS_BLOCK | IS_IMPLIED_END | IS_BREAKOUT)                                \
    X(PARAM, "param", IS_SPECIAL | IS_VOID)                                                        \
    X(PICTURE, "picture", 0)                                                                       \
    X(PLAINTEXT, "plaintext", IS_SPECIAL | IS_BLOCK)                                               \
    X(PRE, "pre", IS_SPECIAL | IS_BLOCK | IS_BREAKOUT)                                             \
    X(PROGRESS, "progress", 0)                                                                     \
    X(Q, "q", 0)                                                                                   \
    X(RB, "rb", IS_IMPLIED_END)                                                                    \
    X(RP, "rp", IS_IMPLIED_END)                                                                    \
    X(RT, "rt", IS_IMPLIED_END)                                                                    \
    X(RTC, "rtc", IS_IMPLIED_END)                                                                  \
    X(RUBY, "ruby", IS_BREAKOUT)                                                                   \
    X(S, "s", IS_BREAKOUT)                                                                         \
    X(SAMP, "samp", 0)                                                                             \
    X(SCRIPT, "script", IS_SPECIAL)                                                                \
    X(SEARCH, "search", IS_SPECIAL | IS_BLOCK)                                                     \
    X(SECTION, "section", IS_SPECIAL | IS_BLOCK)                                                   \
    X(SELECT, "select", IS_SPECIAL | IS_SCOPE)                                                     \
    X(SELECTEDCONTENT, "selectedcontent", 0)                                                       \
    X(SLOT, "slot", 0)                                                                             \
    X(SMALL, "small", IS_BREAKOUT)                                                                 \
    X(SOURCE, "source", IS_SPECIAL | IS_VOID)                                                      \
    X(SPAN, "span", IS_BREAKOUT)                                                                   \
    X(STRIKE, "strike", IS_BREAKOUT)                                                               \
    X(STRONG, "strong", IS_BREAKOUT)                                                               \
    X(STYLE, "style", IS_SPECIAL)                                                                  \
    X(SUB, "sub", IS_BREAKOUT)                                                                     \
    X(SUMMARY, "summary", IS_SPECIAL | IS_BLOCK)                                                   \
    X(SUP, "sup", IS_BREAKOUT)                                                                     \
    X(SVG, "svg", 0)                                                                               \
    X(TABLE, "table", IS_SPECIAL | IS_SCOPE | IS_BLOCK | IS_BREAKOUT)                              \
    X(TBODY, "tbody", IS_SPECIAL)                                                                  \
    X(TD, "td", IS_SPECIAL | IS_SCOPE | IS_BLOCK)                                                  \
    X(TEMPLATE, "template", IS_SPECIAL | IS_SCOPE)                                                 \
    X(TEXTAREA, "textarea", IS_SPECIAL)                                                            \
    X(TFOOT, "tfoot", IS_SPECIAL)                                                                  \
    X(TH, "th", IS_SPECIAL | IS_SCOPE | IS_BLOCK)                                                  \
    X(THEAD, "thead", IS_SPECIAL)                                                                  \
    X(TIME, "time", 0)                                                                             \
    X(TITLE, "title", IS_SPECIAL)                                                                  \
    X(TR, "tr", IS_SPECIAL | IS_BLOCK)                                                             \
    X(TRACK, "track", IS_SPECIAL | IS_VOID)                                                        \
    X(TT, "tt", IS_BREAKOUT)                                                                       \
    X(U, "u", IS_BREAKOUT)                                                                         \
    X(UL, "ul", IS_SPECIAL | IS_BLOCK | IS_BREAKOUT)                                               \
    X(VAR, "var", IS_BREAKOUT)                                                                     \
    X(VIDEO, "video", 0)                                                                           \
    X(WBR, "wbr", IS_SPECIAL | IS_VOID)                                                            \
    X(XMP, "xmp", IS_SPECIAL | IS_BLOCK)

typedef enum {
    TAG_UNKNOWN,
#define X(id, name, categories) TAG_##id,
    HTML_TAGS(X)
#undef X
        TAG_COUNT
} HtmlTag;

typedef struct {
    char name[16];
    unsigned char length;
    unsigned char categories;
} HtmlTagFacts;

extern const HtmlTagFacts html_tag_facts[TAG_COUNT];

/* The tag with this lower-case name, or TAG_UNKNOWN. */
HtmlTag html_tag_named(Slice name);

/* Static, with a NUL after it. */
static inline Slice html_tag_name(HtmlTag tag) {
    return (Slice){html_tag_facts[tag].name, html_tag_facts[tag].length};
}

/* Whether the tag is in any of the categories. */
static inline bool html_tag_is(HtmlTag tag, unsigned categories) {
    return html_tag_facts[tag].categories & categories;
}

#endif
