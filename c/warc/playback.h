/* The response in a record, played back. A function that makes one gives NULL for lack of memory.
 */
#ifndef TRAWL_WARC_PLAYBACK_H
#define TRAWL_WARC_PLAYBACK_H

#include "http/archiving.h"
#include "warc/reader.h"

/* Of the record that `reader` is at. The reader must outlast it. */
Playback *playback_of(WarcReader *reader);

/* Of the record at `offset` in a file, which errors call `name`. Unless `head` is empty, it stands
 * for the head of that response, as a revisit's does. *date becomes the record's, if it has one. */
Playback *playback_at(const char *name, const char *path, uint64_t offset, Slice head,
                      time_t *date);

/* Of a response that the archive lacks. */
Playback *playback_missing(const char *what);

/* Plays all of it into a reply that is expected, and frees it. */
void playback_into(Playback *playback, Reply *reply);

#endif
