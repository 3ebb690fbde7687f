/* What the parts of the WARC binding share. Like PL_ functions, these give false or NULL with an
 * exception pending. */
#ifndef TRAWL_PL_WARC_H
#define TRAWL_PL_WARC_H

#include <SWI-Prolog.h>

#include "warc/message.h"
#include "warc/writer.h"

/* error(warc_error(Fault, Offset), _), or what the reader's source raised. */
bool raise_damage(const WarcReader *reader);

/* error(Name(Cause), _), where Cause is the text of an errno. */
bool raise_errno(const char *name, int error);

WarcWriter *get_writer(term_t term);

void install_warc_writer(void);

#endif
