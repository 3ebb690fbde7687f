/* Packed links and the sieve, for trawl/page/links.pl and crawl/sieve.pl. */
#include <stdlib.h>

#include "crawl/packed.h"
#include "crawl/sieve.h"
#include "html/values.h"
#include "pl/chunks.h"
#include "pl/errors.h"
#include "pl/handle.h"
#include "pl/html_links.h"
#include "pl/install.h"
#include "pl/text.h"
#include "url/forms.h"
#include "url/in_text.h"

/* ---- Packing ---- */

/* Takes the buffer. */
static bool unify_buffer(term_t term, Buffer *bytes) {
    bool unified = bytes->failed ? raise_no_memory() : unify_bytes(term, buffer_slice(bytes));
    buffer_free(bytes);
    return unified;
}

static bool put_atoms(term_t list, const Slice *texts, size_t count) {
    term_t head = PL_new_term_ref();
    HeldAtoms held = {0};
    bool fine = head && PL_put_nil(list);
    while (fine && count--)
        fine = put_held_text(head, AS_ATOM, texts[count], &held) && PL_cons_list(list, head, list);
    release_atoms(&held);
    return fine;
}

static bool unify_ids(term_t term, const HtmlPage *page) {
    term_t ids = PL_new_term_refs(2), invalid = ids + 1;
    return ids && put_atoms(ids, page->ids, page->id_count) &&
           put_atoms(invalid, page->invalid, page->invalid_count) &&
           PL_unify_term(term, PL_FUNCTOR_CHARS, "-", 2, PL_TERM, ids, PL_TERM, invalid);
}

static bool unify_facts(term_t facts, const HtmlPage *page) {
    term_t parts = PL_new_term_refs(3);
    return parts && put_text(parts, AS_STRING, page->title) &&
           put_text(parts + 1, AS_ATOM, page->base) &&
           put_text(parts + 2, AS_STRING, page->robots) &&
           PL_unify_term(facts, PL_FUNCTOR_CHARS, "html", 3, PL_TERM, parts, PL_TERM, parts + 1,
                         PL_TERM, parts + 2);
}

static bool unify_packed(term_t links, const HtmlPage *page) {
    Buffer packed = {0};
    for (size_t i = 0; i < page->link_count; i++)
        packed_append(&packed, &page->links[i]);
    return unify_buffer(links, &packed);
}

static bool get_tags(term_t list, bool *tags) {
    term_t rest = PL_copy_term_ref(list), tag = PL_new_term_ref();
    for (Slice name; rest && tag && PL_get_list(rest, tag, rest);) {
        if (!get_text(tag, &name))
            return false;
        tags[html_tag_named(name)] = true;
    }
    return rest && tag;
}

/* pack_html_(+Page, +Agent, +Tags, +WithStyles, +MaxGrowth, -html(Title, Base, Robots), ?Ids,
 *            -Packed), where Ids is bound if they are not wanted */
static foreign_t pack_html_(term_t written, term_t agent_term, term_t tag_list, term_t styles,
                            term_t max_growth, term_t facts, term_t ids, term_t links) {
    Slice agent;
    int with_styles;
    bool tags[TAG_COUNT] = {0}, is_bare = PL_is_list(tag_list);
    if (!get_text(agent_term, &agent) || !get_tags(tag_list, tags) ||
        !PL_get_bool_ex(styles, &with_styles))
        return FALSE;
    HtmlScraperOptions options = {.with_ids = PL_is_variable(ids),
                                  .with_styles = with_styles,
                                  .without_text = is_bare,
                                  .only_tags = is_bare ? tags : NULL,
                                  .agent = agent};
    HtmlScraper *scraper;
    const HtmlPage *page = scrape_page(written, max_growth, options, &scraper);
    bool done = page && unify_facts(facts, page) && unify_packed(links, page) &&
                (!options.with_ids || unify_ids(ids, page));
    html_scraper_free(scraper);
    return done;
}

/* pack_css_(+Page, +MaxGrowth, -Packed) */
static foreign_t pack_css_(term_t written, term_t max_growth, term_t links) {
    HtmlScraper *scraper;
    const HtmlPage *page =
        scrape_page(written, max_growth, (HtmlScraperOptions){.is_style_sheet = true}, &scraper);
    bool done = page && unify_packed(links, page);
    html_scraper_free(scraper);
    return done;
}

/* pack_text_(+UTF8, -Packed) */
static foreign_t pack_text_(term_t utf8, term_t links) {
    Slice text;
    if (!view_bytes(utf8, &text))
        return FALSE;
    Url url = {0};
    Buffer packed = {0};
    while (url_next_in_text(&text, &url))
        packed_append(&packed, &(HtmlLink){.url = url_text(&url), .tag = TAG_A});
    packed.failed |= url.text.failed;
    url_free(&url);
    return unify_buffer(links, &packed);
}

/* pack_refresh_(+Header, +URL, -Packed) */
static foreign_t pack_refresh_(term_t header, term_t page, term_t links) {
    Slice content, own;
    if (!get_text(header, &content) || !get_text(page, &own))
        return FALSE;
    Slice reference = html_refresh_url(content);
    Url base = {0}, url = {0};
    Buffer packed = {0};
    if (reference.data && url_parse(&base, own) && url_resolve(&url, reference, &base)) {
        url_drop_userinfo(&url);
        packed_append(&packed, &(HtmlLink){.url = url_text(&url), .tag = TAG_META});
    }
    packed.failed |= base.text.failed || url.text.failed;
    url_free(&base);
    url_free(&url);
    return unify_buffer(links, &packed);
}

/* ---- Unpacking ---- */

/* Those of the links that the sieve does not hold. */
static bool unpack(term_t packed_term, const Sieve *sieve, term_t list) {
    Slice view;
    if (!view_bytes(packed_term, &view))
        return false;
    Buffer copy = {0}, kept = {0};
    buffer_append(&copy, view); /* making terms moves the string */
    Slice packed = buffer_slice(&copy);
    for (HtmlLink link; packed_next(&packed, &link);)
        if (!sieve_holds(sieve, link.url))
            buffer_append(&kept, (Slice){(const char *)&link, sizeof link});

    bool done = copy.failed || kept.failed ? raise_no_memory()
                : !kept.length             ? PL_unify_nil(list)
                                           : unify_links(list, (const HtmlLink *)kept.data,
                                                         kept.length / sizeof(HtmlLink));
    buffer_free(&copy);
    buffer_free(&kept);
    return done;
}

/* unpack_links_(+Packed, -Links) */
static foreign_t unpack_links_(term_t packed, term_t links) {
    return unpack(packed, &(Sieve){0}, links);
}

/* ---- The sieve ---- */

static void destroy_sieve(void *sieve) {
    sieve_free(sieve);
    free(sieve);
}

static const HandleKind sieve_kind = {"sieve", destroy_sieve};

/* sieve_open_(-Sieve) */
static foreign_t sieve_open_(term_t handle) {
    return unify_handle(handle, &sieve_kind, calloc(1, sizeof(Sieve)));
}

/* sieve_add_(+Sieve, +URL) */
static foreign_t sieve_add_(term_t handle, term_t url_term) {
    Sieve *sieve = get_handle(handle, &sieve_kind);
    Slice url;
    if (!sieve || !get_text(url_term, &url))
        return FALSE;
    sieve_add(sieve, url);
    return TRUE;
}

/* sieve_clear_(+Sieve) */
static foreign_t sieve_clear_(term_t handle) {
    Sieve *sieve = get_handle(handle, &sieve_kind);
    if (sieve)
        sieve_free(sieve);
    return sieve != NULL;
}

/* sieve_links_(+Sieve, +Packed, -Links) */
static foreign_t sieve_links_(term_t handle, term_t packed, term_t links) {
    Sieve *sieve = get_handle(handle, &sieve_kind);
    return sieve && unpack(packed, sieve, links);
}

void install_crawl(void) {
    DEFINE_PREDICATE("trawl_page_links", pack_html_, 8);
    DEFINE_PREDICATE("trawl_page_links", pack_css_, 3);
    DEFINE_PREDICATE("trawl_page_links", pack_text_, 2);
    DEFINE_PREDICATE("trawl_page_links", pack_refresh_, 3);
    DEFINE_PREDICATE("trawl_page_links", unpack_links_, 2);
    DEFINE_PREDICATE("trawl_crawl_sieve", sieve_open_, 1);
    DEFINE_PREDICATE("trawl_crawl_sieve", sieve_add_, 2);
    DEFINE_PREDICATE("trawl_crawl_sieve", sieve_clear_, 1);
    DEFINE_PREDICATE("trawl_crawl_sieve", sieve_links_, 3);
}
