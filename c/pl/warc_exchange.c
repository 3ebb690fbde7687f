/* Recorders and playbacks from terms, for trawl/http/archiving.pl. */
#include "pl/errors.h"
#include "pl/http.h"
#include "pl/text.h"
#include "pl/warc.h"
#include "warc/capture.h"

static Playback *get_stored(term_t term, time_t *date) {
    term_t stored = get_arguments(term, 2), place = stored ? get_arguments(stored + 1, 3) : 0;
    Slice name, head;
    char *path;
    int64_t offset;
    if (!place || !get_text(place, &name) || !PL_get_file_name(place + 1, &path, PL_FILE_OSPATH) ||
        !PL_get_int64_ex(place + 2, &offset) || !view_bytes(stored, &head))
        return NULL;
    return playback_at(name.data, path, (uint64_t)offset, head, date);
}

static Playback *get_missing(term_t term) {
    term_t missing = get_arguments(term, 1);
    Slice what;
    return missing && get_text(missing, &what) ? playback_missing(what.data) : NULL;
}

Playback *get_playback(term_t term, time_t *date) {
    size_t arity = 0;
    Playback *playback = PL_get_name_arity(term, NULL, &arity) && arity == 1
                             ? get_missing(term)
                             : get_stored(term, date);
    if (!playback && !PL_exception(0))
        raise_no_memory();
    return playback;
}

static Recorder *get_recorder(term_t term, WarcWriter *writer, CapturedRequest *request) {
    term_t capture = get_arguments(term, 3);
    int wants_all;
    if (!capture || !get_text(capture, &request->url) || !get_text(capture + 1, &request->head) ||
        !PL_get_bool_ex(capture + 2, &wants_all))
        return NULL;
    request->wants_all = wants_all;
    Recorder *recorder = capture_new(writer, request);
    if (!recorder)
        raise_no_memory();
    return recorder;
}

bool get_archiving(term_t term, WarcWriter *writer, bool has_body, Request *request) {
    term_t capture = get_arguments(term, 2), stored = capture + 1;
    CapturedRequest captured = {.has_body = has_body, .date = time(NULL)};
    if (!capture ||
        !(PL_is_atom(stored) || (request->playback = get_playback(stored, &captured.date))))
        return false;
    if (PL_is_atom(capture) || (request->recorder = get_recorder(capture, writer, &captured)))
        return true;
    if (request->playback)
        request->playback->free(request->playback);
    return false;
}
