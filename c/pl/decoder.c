/* The decoder, for trawl/source/encoding.pl and labels.pl. */
#include "text/decoder.h"

#include <errno.h>

#include "pl/errors.h"
#include "pl/handle.h"
#include "pl/install.h"
#include "pl/text.h"

static void destroy_decoder(void *decoder) {
    decoder_free(decoder);
}

static const HandleKind decoder_kind = {"decoder", destroy_decoder};

/* encoding_id_(+Name, -Id) is semidet. */
static foreign_t encoding_id_(term_t name, term_t result) {
    Slice text;
    const char *id = get_text(name, &text) ? encoding_id(text.data) : NULL;
    return id && unify_text(result, AS_ATOM, slice_of(id));
}

/* decoder_open_(+Encoding, -Decoder) is semidet: it fails for an encoding that ICU lacks. */
static foreign_t decoder_open_(term_t encoding, term_t handle) {
    Slice name;
    if (!get_text(encoding, &name))
        return FALSE;
    Decoder *decoder = decoder_new(name.data);
    return (decoder || errno != EINVAL) && unify_handle(handle, &decoder_kind, decoder);
}

/* decoder_push_(+Decoder, +Bytes, +IsLast, -UTF8) */
static foreign_t decoder_push_(term_t handle, term_t chunk, term_t is_last, term_t result) {
    Decoder *decoder = get_handle(handle, &decoder_kind);
    Slice bytes, utf8;
    int last;
    if (!decoder || !PL_get_bool_ex(is_last, &last) || !view_bytes(chunk, &bytes))
        return FALSE;
    if (!decoder_push(decoder, bytes, last, &utf8))
        return raise_no_memory();
    return utf8.data == bytes.data ? PL_unify(result, chunk) : unify_bytes(result, utf8);
}

/* decoder_faults_(+Decoder, -Count) */
static foreign_t decoder_faults_(term_t handle, term_t count) {
    Decoder *decoder = get_handle(handle, &decoder_kind);
    return decoder && PL_unify_uint64(count, decoder_faults(decoder));
}

void install_decoder(void) {
    DEFINE_PREDICATE("trawl_source_labels", encoding_id_, 2);
    DEFINE_PREDICATE("trawl_source_encoding", decoder_open_, 2);
    DEFINE_PREDICATE("trawl_source_encoding", decoder_push_, 4);
    DEFINE_PREDICATE("trawl_source_encoding", decoder_faults_, 2);
}
