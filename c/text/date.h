/* The two forms of date that nearly all feeds use, taken apart. No field is checked for range. */
#ifndef TRAWL_TEXT_DATE_H
#define TRAWL_TEXT_DATE_H

#include "text/slice.h"

typedef struct {
    int year, month, day, hour, minute, second;
    int offset; /* minutes ahead of UTC, if there is no zone name */
    Slice zone; /* letters, in the text */
} DateFields;

/* 2024-03-05T21:15:00.250+01:00 (RFC 3339), or Tue, 05 Mar 2024 21:15:00 EST (RFC 822). False for
 * any other text. */
bool date_scan(Slice text, DateFields *date);

#endif
