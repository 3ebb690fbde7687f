/* A page's links, and what else a crawler asks of it, straight from the tokenizer.
 *
 * A scraper owns all that it gives, until it is freed. Scrapers share nothing, so each may run on
 * any thread. */
#ifndef TRAWL_HTML_LINKS_H
#define TRAWL_HTML_LINKS_H

#include "html/tags.h"

typedef struct {
    Slice url;  /* absolute, with its fragment; as written, if relative in a page with no base */
    Slice rel;  /* lower-case words with one space between them */
    Slice text; /* of an `a`, on one line */
    HtmlTag tag;
} HtmlLink;

typedef struct {
    const HtmlLink *links; /* in document order */
    size_t link_count;
    const Slice *invalid; /* references that are no URL, and so not among the links */
    size_t invalid_count;
    const Slice *ids; /* what a fragment may name: each `id`, and the `name` of each `a` */
    size_t id_count;
    Slice base;        /* what the links were resolved against; empty if there is nothing */
    Slice title;       /* on one line */
    Slice robots;      /* the directives of <meta name=robots>, written as `rel` is */
    bool is_overgrown; /* the links reached the growth_bound, and the later ones are missing */
} HtmlPage;

/* Zeroed options ask for all the links of the markup. */
typedef struct {
    bool with_ids;
    /* A URL in CSS is a link of `style`, whose rel may be `import`. Image buttons, and the images
     * and scripts of SVG, have links too. */
    bool with_styles;
    bool is_style_sheet; /* the whole text is CSS */
    bool without_text;
    const bool *only_tags; /* by tag, whose attributes to read; must stay put */
    Slice agent;           /* a <meta> of this name counts as one named robots; must stay put */
    const char *encoding;  /* the page's, for the queries of its links; must stay put */

    /* A long base, or a long rel on a srcset, is repeated in each link. Together the links must
     * grow by fewer bytes than this, unless it is 0. */
    size_t growth_bound;
} HtmlScraperOptions;

typedef struct HtmlScraper HtmlScraper;

/* NULL if there is no memory. */
HtmlScraper *html_scraper_new(HtmlScraperOptions options);

/* Takes NULL. */
void html_scraper_free(HtmlScraper *scraper);

/* Reads the next chunk of valid UTF-8, which may end anywhere and need not outlive the call. False
 * if there is no memory. */
bool html_scraper_push(HtmlScraper *scraper, Slice chunk, bool last);

/* Resolves the links; call it once, after the last chunk. `url` is the page's own, or empty. NULL
 * if there is no memory. */
const HtmlPage *html_scraper_finish(HtmlScraper *scraper, Slice url);

#endif
