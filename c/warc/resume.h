/* Where to go on with an archive whose writer may have been killed. */
#ifndef TRAWL_WARC_RESUME_H
#define TRAWL_WARC_RESUME_H

#include "warc/reader.h"

typedef struct {
    uint64_t size;   /* of the whole records, before any torn one */
    bool is_foreign; /* it is not packed as new records would be */
} Resumption;

/* Reads a file from its start. Gives false if it is damaged in a way that no kill explains. */
bool find_resumption(WarcReader *reader, bool is_gzip, Resumption *found);

/* Whether a file is sound and has no record but `warcinfo`, as when a run stopped at its start. */
bool is_unused(WarcReader *reader, bool is_gzip);

#endif
