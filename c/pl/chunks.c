#include "pl/chunks.h"

#include "pl/errors.h"
#include "pl/text.h"

enum { CHUNK_SIZE = 64 << 10 };

static size_t chunk_length(Slice rest) {
    if (rest.length <= CHUNK_SIZE)
        return rest.length;
    size_t length = CHUNK_SIZE;
    while (length > CHUNK_SIZE - 3 && (rest.data[length] & 0xC0) == 0x80)
        length--;
    return length;
}

static bool feed_chunks(term_t bytes, ChunkTaker take, void *context) {
    Buffer chunk = {0};
    Slice all;
    size_t offset = 0;
    bool fine;
    while ((fine = view_bytes(bytes, &all)) && offset < all.length) {
        Slice rest = slice_after(all, offset);
        chunk.length = 0;
        buffer_append(&chunk, (Slice){rest.data, chunk_length(rest)});
        offset += chunk.length;
        fine = (!chunk.failed || raise_no_memory()) && take(context, buffer_slice(&chunk)) &&
               PL_handle_signals() >= 0;
        if (!fine)
            break;
    }
    buffer_free(&chunk);
    return fine;
}

/* Gives false at the end, or with an exception pending. The string is taken off the stack again. */
static bool pull_chunk(term_t next, Buffer *chunk) {
    fid_t frame = PL_open_foreign_frame();
    if (!frame)
        return false;
    term_t arguments = PL_new_term_refs(2);
    Slice bytes;
    bool pulled = arguments && PL_put_term(arguments, next) &&
                  PL_call_predicate(NULL, PL_Q_PASS_EXCEPTION, PL_predicate("call", 2, "system"),
                                    arguments) &&
                  view_bytes(arguments + 1, &bytes);
    if (!pulled) {
        PL_close_foreign_frame(frame);
        return false;
    }
    chunk->length = 0;
    buffer_append(chunk, bytes);
    PL_discard_foreign_frame(frame);
    return !chunk->failed || raise_no_memory();
}

static bool pull_chunks(term_t next, ChunkTaker take, void *context) {
    Buffer chunk = {0};
    bool fine = true;
    while (fine && pull_chunk(next, &chunk))
        fine = take(context, buffer_slice(&chunk));
    buffer_free(&chunk);
    return fine && !PL_exception(0);
}

bool each_chunk(term_t text, ChunkTaker take, void *context) {
    return (PL_is_compound(text) ? pull_chunks : feed_chunks)(text, take, context);
}

/* Most pages are one chunk. Signals are handled between chunks, which may move the string. */
bool feed_page(term_t utf8, PageTaker take, void *context) {
    const size_t chunk_size = (size_t)2 << 20;
    Slice page;
    for (size_t offset = 0; view_bytes(utf8, &page); offset += chunk_size) {
        Slice rest = slice_after(page, offset);
        if (rest.length <= chunk_size)
            return take(context, rest, true);
        if (!take(context, (Slice){rest.data, chunk_size}, false) || PL_handle_signals() < 0)
            break;
    }
    return false;
}
