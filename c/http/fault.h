/* The ways in which an exchange goes wrong. */
#ifndef TRAWL_HTTP_FAULT_H
#define TRAWL_HTTP_FAULT_H

#include <curl/curl.h>

typedef enum {
    FAULT_NONE,
    FAULT_NO_MEMORY,
    FAULT_NO_DESCRIPTOR,
    FAULT_TOO_LARGE,
    FAULT_TOO_SLOW,
    FAULT_SILENCE,
    FAULT_PRIVATE_ADDRESS,
    FAULT_UNKNOWN_HOST,
    FAULT_NO_CONNECTION,
    FAULT_PROXY,
    FAULT_CERTIFICATE,
    FAULT_TLS,
    FAULT_CONNECTION_LOST,
    FAULT_CUT_SHORT,
    FAULT_ENCODING,
    FAULT_PROTOCOL,
    FAULT_NOT_ARCHIVED,
    FAULT_PART_ARCHIVED,
    FAULT_ARCHIVE_DAMAGED,
} Fault;

Fault fault_of(CURLcode code);

/* A static word in lower case, such as cut_short. */
const char *fault_name(Fault fault);

#endif
