#include "text/date.h"

enum { DAY = 86400, FARTHEST_ZONE = 14 * 60 };

/* Each of these takes what it reads from the front of `text`. */

static bool take(Slice *text, char wanted) {
    if (!text->length || text->data[0] != wanted)
        return false;
    *text = slice_after(*text, 1);
    return true;
}

static Slice take_run(Slice *text, bool (*belongs)(char)) {
    Slice run = {text->data, 0};
    while (run.length < text->length && belongs(text->data[run.length]))
        run.length++;
    *text = slice_after(*text, run.length);
    return run;
}

static bool take_number(Slice *text, size_t fewest, size_t most, int *number) {
    size_t count = 0;
    for (*number = 0; count < most && count < text->length && ascii_is_digit(text->data[count]);)
        *number = *number * 10 + text->data[count++] - '0';
    *text = slice_after(*text, count);
    return count >= fewest;
}

static bool take_month(Slice *text, int *month) {
    static const char names[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
    Slice name = take_run(text, ascii_is_alpha);
    for (size_t i = 0; name.length == 3 && i < 12; i++)
        if (memcmp(name.data, names + 3 * i, 3) == 0) {
            *month = (int)i + 1;
            return true;
        }
    return false;
}

static bool take_time(Slice *text, DateFields *date) {
    return take_number(text, 2, 2, &date->hour) && take(text, ':') &&
           take_number(text, 2, 2, &date->minute) &&
           (!take(text, ':') || take_number(text, 2, 2, &date->second));
}

static bool take_zone(Slice *text, DateFields *date) {
    int sign = take(text, '+') ? 1 : take(text, '-') ? -1 : 0, hours, minutes;
    if (!sign) {
        date->zone = take_run(text, ascii_is_alpha);
        return true;
    }
    if (!take_number(text, 2, 2, &hours))
        return false;
    take(text, ':');
    if (!take_number(text, 2, 2, &minutes) || minutes >= 60)
        return false;
    date->offset = sign * (hours * 60 + minutes);
    return true;
}

static bool take_rfc_3339_time(Slice *text, DateFields *date) {
    return (take(text, 'T') || take(text, ' ')) && take_time(text, date) &&
           (!(take(text, '.') || take(text, ',')) || take_run(text, ascii_is_digit).length);
}

static bool take_rfc_3339(Slice *text, DateFields *date) {
    return take_number(text, 4, 4, &date->year) && take(text, '-') &&
           take_number(text, 2, 2, &date->month) && take(text, '-') &&
           take_number(text, 2, 2, &date->day) && (!text->length || take_rfc_3339_time(text, date));
}

static bool take_rfc_822(Slice *text, DateFields *date) {
    return (!take_run(text, ascii_is_alpha).length ||
            (take(text, ',') && take_run(text, ascii_is_space).length)) &&
           take_number(text, 1, 2, &date->day) && take(text, ' ') &&
           take_month(text, &date->month) && take(text, ' ') &&
           take_number(text, 4, 4, &date->year) && take(text, ' ') && take_time(text, date);
}

bool date_scan(Slice text, DateFields *date) {
    text = slice_trim(text);
    *date = (DateFields){0};
    bool is_rfc_3339 = text.length > 4 && text.data[4] == '-';
    if (!(is_rfc_3339 ? take_rfc_3339 : take_rfc_822)(&text, date))
        return false;
    take(&text, ' ');
    return take_zone(&text, date) && !text.length;
}

static int days_in_month(int year, int month) {
    static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return days[month - 1] + (month == 2 && year % 4 == 0 && (year % 100 || year % 400 == 0));
}

/* Counting from March puts the leap day last. */
static int64_t days_since_1970(const DateFields *date) {
    int64_t year = date->year - (date->month <= 2), month = (date->month + 9) % 12;
    return year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + date->day -
           719469;
}

/* Programs that have no date to give write year 0 or 1. */
bool date_seconds(const DateFields *date, int64_t *seconds) {
    int64_t clock = ((int64_t)date->hour * 60 + date->minute) * 60 + date->second;
    if (date->year < 1000 || date->month < 1 || date->month > 12 || date->day < 1 ||
        date->day > days_in_month(date->year, date->month) || date->minute >= 60 ||
        date->second > 60 || clock > DAY || date->offset < -FARTHEST_ZONE ||
        date->offset > FARTHEST_ZONE)
        return false;
    *seconds = days_since_1970(date) * DAY + clock - (int64_t)date->offset * 60;
    return true;
}
