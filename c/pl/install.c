#include "pl/install.h"

install_t install_trawl4pl(void) {
    install_handles();
    install_bytes();
    install_parcel();
    install_socket();
    install_decoder();
    install_url();
    install_http();
    install_warc();
    install_xml();
    install_html();
    install_dom_candidates();
    install_dom_text();
    install_form();
    install_prose();
    install_date();
    install_elements();
    install_feed_table();
    install_feed_values();
    install_article();
    install_store();
    install_reader();
    install_crawl();
    install_display();
    install_pipe();
}
