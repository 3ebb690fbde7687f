/* The two forms of date that nearly all feeds use, taken apart, and the calendar. */
#ifndef TRAWL_TEXT_DATE_H
#define TRAWL_TEXT_DATE_H

#include <stdint.h>

#include "text/slice.h"

typedef struct {
    int year, month, day, hour, minute, second;
    int offset; /* minutes ahead of UTC, if there is no zone name */
    Slice zone; /* letters, in the text */
} DateFields;

/* 2024-03-05T21:15:00.250+01:00 (RFC 3339), or Tue, 05 Mar 2024 21:15:00 EST (RFC 822). False for
 * any other text. No field is checked for range. */
bool date_scan(Slice text, DateFields *date);

/* The Unix time, whatever the zone's name. False for a day or a time that does not exist. */
bool date_seconds(const DateFields *date, int64_t *seconds);

#endif
