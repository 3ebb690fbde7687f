/* What the parts of the WARC binding share. Like PL_ functions, these give false or NULL with an
 * exception pending. */
#ifndef TRAWL_PL_WARC_H
#define TRAWL_PL_WARC_H

#include <SWI-Prolog.h>

#include "warc/message.h"
#include "warc/playback.h"
#include "warc/writer.h"

/* error(warc_error(Fault, Offset), _), or what the reader's source raised. */
bool raise_damage(const WarcReader *reader);

/* error(Name(Cause), _), where Cause is the text of an errno. */
bool raise_errno(const char *name, int error);

WarcWriter *get_writer(term_t term);

/* Raises the error to which a writer has lost a record, if it has. It may be NULL. */
bool check_writer(const WarcWriter *writer);

/* From stored(Head, place(Name, Path, Offset)) or missing(What). See playback_at() for `date`. */
Playback *get_playback(term_t term, time_t *date);

/* Gives the request the recorder and playback of archiving(Capture, Stored), each of which may be
 * `none`. Capture is capture(URL, Head, WantsAll), and needs `writer`. */
bool get_archiving(term_t term, WarcWriter *writer, bool has_body, Request *request);

void install_warc_writer(void);

#endif
