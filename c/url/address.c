#include "url/address.h"

#include <arpa/inet.h>
#include <stdint.h>

enum { IPV6_PIECES = 8 };

static Slice without_final_dot(Slice host) {
    if (host.length && host.data[host.length - 1] == '.')
        host.length--;
    return host;
}

/* A decimal, 0x hexadecimal or 0 octal number, or -1. Past 32 bits it stops growing. */
static int64_t ipv4_number(Slice text) {
    if (!text.length)
        return -1;
    int radix = slice_starts_with_caseless(text, SLICE("0x")) ? 16 : text.data[0] == '0' ? 8 : 10;
    int64_t number = 0;
    for (size_t i = radix == 16 ? 2 : 0; i < text.length; i++) {
        int digit = ascii_hex_value(text.data[i]);
        if (digit < 0 || digit >= radix)
            return -1;
        if (number <= UINT32_MAX)
            number = number * radix + digit;
    }
    return number;
}

bool host_ends_in_number(Slice host) {
    host = without_final_dot(host);
    size_t start = host.length;
    bool digits = true;
    for (; start && host.data[start - 1] != '.'; start--)
        digits = digits && ascii_is_digit(host.data[start - 1]);
    return start < host.length && (digits || ipv4_number(slice_after(host, start)) >= 0);
}

static void append_number(Buffer *out, unsigned number, bool hexadecimal) {
    char digits[12];
    char *end = digits + sizeof digits, *start = end;
    unsigned base = hexadecimal ? 16 : 10;
    do
        *--start = "0123456789abcdef"[number % base];
    while (number /= base);
    buffer_append(out, slice_between(start, end));
}

/* Each number is a byte, but the last fills all the bytes that are left. */
static int64_t ipv4_value(Slice text) {
    int64_t address = 0;
    for (int bits = 32; bits > 0; bits -= 8) {
        const char *dot = memchr(text.data, '.', text.length);
        int64_t number = ipv4_number(dot ? slice_between(text.data, dot) : text);
        if (number < 0 || number >> (dot ? 8 : bits))
            break;
        if (!dot)
            return address | number;
        address |= number << (bits - 8);
        text = slice_between(dot + 1, slice_end(text));
    }
    return -1;
}

bool ipv4_append(Buffer *out, Slice text) {
    int64_t address = ipv4_value(without_final_dot(text));
    if (address < 0)
        return false;
    for (int shift = 24; shift >= 0; shift -= 8) {
        append_number(out, (unsigned)(address >> shift & 0xFF), false);
        if (shift)
            buffer_push(out, '.');
    }
    return true;
}

/* Not inet_ntop(), which writes some addresses with a dotted tail. */
static void append_pieces(Buffer *out, const uint16_t *pieces) {
    int gap = IPV6_PIECES, gap_length = 1;
    for (int i = 0, zeros = 0; i < IPV6_PIECES; i++) {
        zeros = pieces[i] ? 0 : zeros + 1;
        if (zeros > gap_length) {
            gap_length = zeros;
            gap = i + 1 - zeros;
        }
    }
    for (int i = 0; i < IPV6_PIECES; i++) {
        if (i == gap) {
            buffer_append(out, SLICE("::"));
            i += gap_length - 1;
            continue;
        }
        if (i > 0 && i != gap + gap_length)
            buffer_push(out, ':');
        append_number(out, ntohs(pieces[i]), true);
    }
}

bool ipv6_append(Buffer *out, Slice bracketed) {
    char text[INET6_ADDRSTRLEN] = {0};
    if (bracketed.length < 2 || bracketed.length - 2 >= sizeof text ||
        bracketed.data[bracketed.length - 1] != ']' || memchr(bracketed.data, 0, bracketed.length))
        return false;
    memcpy(text, bracketed.data + 1, bracketed.length - 2);
    uint16_t pieces[IPV6_PIECES];
    if (inet_pton(AF_INET6, text, pieces) != 1)
        return false;
    buffer_push(out, '[');
    append_pieces(out, pieces);
    buffer_push(out, ']');
    return true;
}
