/* The link scraper, for trawl/html.pl. */
#include "pl/html_links.h"

#include "pl/chunks.h"
#include "pl/errors.h"
#include "pl/install.h"
#include "pl/text.h"
#include "pl/text_cache.h"

/* A list is made from its end, so the words are taken from theirs. */
static bool put_words(term_t list, Slice words, TextCache *atoms) {
    bool fine = PL_put_nil(list);
    while (fine && words.length) {
        const char *space = memrchr(words.data, ' ', words.length);
        term_t word =
            cached_text(atoms, slice_between(space ? space + 1 : words.data, slice_end(words)));
        fine = word && PL_cons_list(list, word, list);
        words.length = space ? (size_t)(space - words.data) : 0;
    }
    return fine;
}

bool unify_links(term_t list, const HtmlLink *links, size_t count) {
    TextCache atoms = {.type = AS_ATOM};
    atom_t name = PL_new_atom("link");
    functor_t link = PL_new_functor(name, 4);
    PL_unregister_atom(name);
    term_t made = PL_new_term_refs(4), url = made + 1, rel = made + 2, text = made + 3, tag;
    bool fine = made && PL_put_nil(made);
    while (fine && count--)
        fine = put_text(url, AS_ATOM, links[count].url) &&
               put_words(rel, links[count].rel, &atoms) &&
               put_text(text, AS_STRING, links[count].text) &&
               (tag = cached_text(&atoms, html_tag_name(links[count].tag))) &&
               PL_cons_functor(url, link, url, tag, rel, text) && PL_cons_list(made, url, made);
    return fine && PL_unify(list, made);
}

static bool take_chunk(void *scraper, Slice chunk, bool last) {
    return html_scraper_push(scraper, chunk, last) || raise_no_memory();
}

static const HtmlPage *scrape(HtmlScraper *scraper, term_t utf8, Slice url, size_t max_growth) {
    if (!feed_page(utf8, take_chunk, scraper))
        return NULL;
    const HtmlPage *page = html_scraper_finish(scraper, url);
    if (!page)
        raise_no_memory();
    else if (page->is_overgrown)
        raise_limit("max_link_growth", max_growth);
    else
        return page;
    return NULL;
}

const HtmlPage *scrape_page(term_t page, term_t max_growth, HtmlScraperOptions options,
                            HtmlScraper **scraper) {
    term_t utf8 = PL_new_term_refs(3), url = utf8 + 1, encoding = utf8 + 2;
    Slice url_text, encoding_name;
    size_t limit;
    *scraper = NULL;
    if (!utf8 || !PL_get_arg(1, page, utf8) || !PL_get_arg(2, page, url) ||
        !PL_get_arg(3, page, encoding) || !get_text(url, &url_text) ||
        !get_text(encoding, &encoding_name) || !get_limit(max_growth, &limit))
        return NULL;
    options.encoding = encoding_name.data;
    options.growth_bound = limit == SIZE_MAX ? 0 : limit + 1;
    *scraper = html_scraper_new(options);
    return *scraper || raise_no_memory() ? scrape(*scraper, utf8, url_text, limit) : NULL;
}

/* html_links_(+Page, +MaxGrowth, -Links, -InvalidCount, -FirstInvalid) */
static foreign_t html_links_(term_t written, term_t max_growth, term_t links, term_t invalid_count,
                             term_t first_invalid) {
    HtmlScraper *scraper;
    const HtmlPage *page = scrape_page(written, max_growth, (HtmlScraperOptions){0}, &scraper);
    bool done =
        page && unify_links(links, page->links, page->link_count) &&
        PL_unify_uint64(invalid_count, page->invalid_count) &&
        unify_text(first_invalid, AS_STRING, page->invalid_count ? *page->invalid : SLICE(""));
    html_scraper_free(scraper);
    return done;
}

void install_html_links(void) {
    DEFINE_PREDICATE("trawl_html", html_links_, 5);
}
