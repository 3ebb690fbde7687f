/* The hosts of http(s) URLs. */
#ifndef TRAWL_URL_HOST_H
#define TRAWL_URL_HOST_H

#include "text/buffer.h"

/* Appends a host as browsers write it: a name in lower-case ASCII, or an address in its one form.
 * False if the text is no host, or if out->failed. */
bool host_append(Buffer *out, Slice text);

/* Appends the registrable domain of a host that is in that form: example.co.uk for
 * www.example.co.uk. An address, or a name that has none, stands for itself. */
void host_append_domain(Buffer *out, Slice host);

#endif
