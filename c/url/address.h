/* IP addresses as the hosts of URLs. */
#ifndef TRAWL_URL_ADDRESS_H
#define TRAWL_URL_ADDRESS_H

#include "text/buffer.h"

/* Whether a host's last label is a number, which makes the host an IPv4 address or an error. */
bool host_ends_in_number(Slice host);

/* Each appends the one form of an address, or gives false if the text is none. The text has been
 * read by the time anything is appended. */
bool ipv4_append(Buffer *out, Slice text);
bool ipv6_append(Buffer *out, Slice bracketed);

#endif
