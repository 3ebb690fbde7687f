/* Which addresses are on the public Internet. Nothing here touches the network. */
#ifndef TRAWL_HTTP_ADDRESS_H
#define TRAWL_HTTP_ADDRESS_H

#include <stdbool.h>
#include <sys/socket.h>

/* False for loopback, link-local, private and reserved addresses, and for an IPv6 address that
 * stands for such an IPv4 one. */
bool address_is_public(const struct sockaddr *address);

/* The same for a host in lower case, with or without brackets. A name is public unless only a
 * private network could know it. */
bool address_host_is_public(const char *host);

#endif
