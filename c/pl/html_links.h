/* Links as link(URL, Tag, Rel, Text) terms. */
#ifndef TRAWL_PL_HTML_LINKS_H
#define TRAWL_PL_HTML_LINKS_H

#include <SWI-Prolog.h>

#include "html/links.h"

/* Scrapes a term page(UTF8, URL, Encoding). The result belongs to `*scraper`, which the caller
 * frees in any case; it is NULL with an exception pending. */
const HtmlPage *scrape_page(term_t page, term_t max_growth, HtmlScraperOptions options,
                            HtmlScraper **scraper);

/* Like a PL_ function, it gives false if the terms differ or with an exception pending. */
bool unify_links(term_t list, const HtmlLink *links, size_t count);

void install_html_links(void);

#endif
