/* The usual forms of date, and the calendar, for trawl/date.pl and date/calendar.pl. */
#include "text/date.h"

#include "pl/install.h"
#include "pl/text.h"

/* The name in lower case, or 0. Fails for a name too long to be a zone's. */
static bool unify_zone(term_t term, const DateFields *date) {
    char name[4];
    if (!date->zone.length)
        return PL_unify_integer(term, 0);
    if (date->zone.length > sizeof name)
        return false;
    for (size_t i = 0; i < date->zone.length; i++)
        name[i] = ascii_lower(date->zone.data[i]);
    return unify_text(term, AS_ATOM, (Slice){name, date->zone.length});
}

/* standard_date_(+Text, -Clock, -Zone) is semidet. Clock is the Unix time if Zone, a name, is taken
 * for UTC, or `none` if there is no such time. Zone is 0 if the text names none. */
static foreign_t standard_date_(term_t written, term_t clock, term_t zone) {
    Slice text;
    DateFields date;
    int64_t seconds;
    return get_text(written, &text) && date_scan(text, &date) && unify_zone(zone, &date) &&
           (date_seconds(&date, &seconds) ? PL_unify_int64(clock, seconds)
                                          : PL_unify_atom_chars(clock, "none"));
}

/* unix_time_(+Year, +Month, +Day, +Hour, +Minute, +Second, +Offset, -Seconds) is semidet. */
static foreign_t unix_time_(term_t year, term_t month, term_t day, term_t hour, term_t minute,
                            term_t second, term_t offset, term_t result) {
    DateFields date = {0};
    int64_t seconds;
    return PL_get_integer(year, &date.year) && PL_get_integer(month, &date.month) &&
           PL_get_integer(day, &date.day) && PL_get_integer(hour, &date.hour) &&
           PL_get_integer(minute, &date.minute) && PL_get_integer(second, &date.second) &&
           PL_get_integer(offset, &date.offset) && date_seconds(&date, &seconds) &&
           PL_unify_int64(result, seconds);
}

void install_date(void) {
    DEFINE_PREDICATE("trawl_date", standard_date_, 3);
    DEFINE_PREDICATE("trawl_date_calendar", unix_time_, 8);
}
