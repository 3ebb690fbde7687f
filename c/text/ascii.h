/* ASCII character classes. Unlike <ctype.h>, these ignore the locale and take any char. */
#ifndef TRAWL_TEXT_ASCII_H
#define TRAWL_TEXT_ASCII_H

#include <stdbool.h>

static inline bool ascii_is_space(char c) {
    return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f';
}

static inline bool ascii_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool ascii_is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static inline bool ascii_is_alpha(char c) {
    return (c >= 'a' && c <= 'z') || ascii_is_upper(c);
}

static inline bool ascii_is_alnum(char c) {
    return ascii_is_alpha(c) || ascii_is_digit(c);
}

static inline char ascii_lower(char c) {
    return (char)(ascii_is_upper(c) ? c + ('a' - 'A') : c);
}

/* The value of a hexadecimal digit, or -1. */
static inline int ascii_hex_value(char c) {
    if (ascii_is_digit(c))
        return c - '0';
    c = ascii_lower(c);
    return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

#endif
