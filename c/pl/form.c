/* Text and URLs in the encoding of a page, for trawl/form/encoding.pl. */
#include "pl/errors.h"
#include "pl/install.h"
#include "pl/text.h"
#include "url/query.h"

/* is_legacy_(+Encoding) is semidet. */
static foreign_t is_legacy_(term_t encoding) {
    Slice name;
    return get_text(encoding, &name) && encoding_is_legacy(name.data);
}

/* encoded_(+Encoding, +Text, -Bytes) */
static foreign_t encoded_(term_t encoding, term_t text, term_t result) {
    Slice name, utf8;
    if (!get_text(encoding, &name) || !get_text(text, &utf8))
        return FALSE;
    if (!encoding_is_legacy(name.data))
        return unify_bytes(result, utf8);
    Encoder *encoder = encoder_new(name.data, AS_REFERENCE);
    if (!encoder)
        return PL_domain_error("encoding", encoding);
    Buffer bytes = {0};
    encoder_append(encoder, &bytes, utf8);
    bool done = bytes.failed ? raise_no_memory() : unify_bytes(result, buffer_slice(&bytes));
    buffer_free(&bytes);
    encoder_free(encoder);
    return done;
}

/* resolve_in_page_(+Reference, +Base, +Encoding, -URL) is semidet. */
static foreign_t resolve_in_page_(term_t reference, term_t base, term_t encoding, term_t result) {
    Slice written, base_text, name;
    if (!get_text(reference, &written) || !get_text(base, &base_text) || !get_text(encoding, &name))
        return FALSE;
    Url base_url = {0}, url = {0};
    QueryEncoder encoder = {.encoding = name.data};
    url_parse(&base_url, base_text);
    bool done = url_resolve_in_page(&url, written, &base_url, &encoder)
                    ? unify_text(result, AS_ATOM, url_text(&url))
                    : url.text.failed && raise_no_memory();
    query_encoder_free(&encoder);
    url_free(&base_url);
    url_free(&url);
    return done;
}

void install_form(void) {
    DEFINE_PREDICATE("trawl_form_encoding", is_legacy_, 1);
    DEFINE_PREDICATE("trawl_form_encoding", encoded_, 3);
    DEFINE_PREDICATE("trawl_form_encoding", resolve_in_page_, 4);
}
