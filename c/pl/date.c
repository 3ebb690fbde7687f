/* The usual forms of date, for trawl/date.pl. */
#include "text/date.h"

#include "pl/install.h"
#include "pl/text.h"

/* The name in lower case, or the offset. Fails for a name too long to be a zone's. */
static bool unify_zone(term_t term, const DateFields *date) {
    char name[4];
    if (!date->zone.length)
        return PL_unify_integer(term, date->offset);
    if (date->zone.length > sizeof name)
        return false;
    for (size_t i = 0; i < date->zone.length; i++)
        name[i] = ascii_lower(date->zone.data[i]);
    return unify_text(term, AS_ATOM, (Slice){name, date->zone.length});
}

/* standard_date_(+Text, -Year, -Month, -Day, -Hour, -Minute, -Second, -Zone) is semidet. */
static foreign_t standard_date_(term_t written, term_t year, term_t month, term_t day, term_t hour,
                                term_t minute, term_t second, term_t zone) {
    Slice text;
    DateFields date;
    return get_text(written, &text) && date_scan(text, &date) && unify_zone(zone, &date) &&
           PL_unify_integer(year, date.year) && PL_unify_integer(month, date.month) &&
           PL_unify_integer(day, date.day) && PL_unify_integer(hour, date.hour) &&
           PL_unify_integer(minute, date.minute) && PL_unify_integer(second, date.second);
}

void install_date(void) {
    DEFINE_PREDICATE("trawl_date", standard_date_, 8);
}
