/* The bindings. Each defines private predicates, whose names end in `_`, in the Prolog module that
 * wraps them. */
#ifndef TRAWL_PL_INSTALL_H
#define TRAWL_PL_INSTALL_H

#include <SWI-Prolog.h>

#define DEFINE_PREDICATE(module, function, arity)                                                  \
    PL_register_foreign_in_module(module, #function, arity, function, 0)

/* All of them. */
__attribute__((visibility("default"))) install_t install_trawl4pl(void);

void install_handles(void);
void install_bytes(void);
void install_parcel(void);
void install_socket(void);
void install_decoder(void);
void install_url(void);
void install_http(void);
void install_warc(void);
void install_xml(void);
void install_html(void);
void install_dom_candidates(void);
void install_dom_text(void);
void install_form(void);
void install_prose(void);
void install_date(void);
void install_elements(void);
void install_feed_table(void);
void install_feed_values(void);
void install_article(void);
void install_store(void);
void install_reader(void);
void install_crawl(void);
void install_display(void);
void install_pipe(void);

#endif
