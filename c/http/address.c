#include "http/address.h"

#include <arpa/inet.h>
#include <stdint.h>

#include "text/slice.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct {
    uint8_t prefix[16];
    unsigned bits;
} Block;

/* After IANA's registries of special-purpose addresses. */
static const Block PRIVATE_V4[] = {
    {{0}, 8},             /* this network */
    {{10}, 8},            /* private */
    {{100, 64}, 10},      /* behind a carrier's NAT */
    {{127}, 8},           /* loopback */
    {{169, 254}, 16},     /* link-local */
    {{172, 16}, 12},      /* private */
    {{192, 0, 0}, 24},    /* protocol assignments */
    {{192, 0, 2}, 24},    /* documentation */
    {{192, 168}, 16},     /* private */
    {{198, 18}, 15},      /* benchmarking */
    {{198, 51, 100}, 24}, /* documentation */
    {{203, 0, 113}, 24},  /* documentation */
    {{224}, 3},           /* multicast, reserved and broadcast */
};

static const Block GLOBAL_V6 = {{0x20}, 3};

static const Block PRIVATE_V6[] = {
    {{0x20, 0x01, 0x00}, 23},       /* protocol assignments, such as Teredo */
    {{0x20, 0x01, 0x0D, 0xB8}, 32}, /* documentation */
    {{0x3F, 0xFF, 0x00}, 20},       /* documentation */
};

/* Each is followed by an IPv4 address, which is where the packets go. */
static const Block CARRIERS_OF_V4[] = {
    {{[10] = 0xFF, 0xFF}, 96},      /* mapped */
    {{0x00, 0x64, 0xFF, 0x9B}, 96}, /* NAT64 */
    {{0x20, 0x02}, 16},             /* 6to4 */
};

static const char *const PRIVATE_DOMAINS[] = {".localhost", ".localdomain", ".local", ".internal",
                                              ".home.arpa"};

static const Block *find_block(const uint8_t *address, const Block *blocks, size_t count) {
    for (const Block *block = blocks; block < blocks + count; block++) {
        unsigned whole = block->bits / 8, rest = block->bits % 8;
        if (memcmp(address, block->prefix, whole) == 0 &&
            (address[whole] ^ block->prefix[whole]) >> (8 - rest) == 0)
            return block;
    }
    return NULL;
}

static bool v4_is_public(const uint8_t *address) {
    return !find_block(address, PRIVATE_V4, COUNT(PRIVATE_V4));
}

static bool v6_is_public(const uint8_t *address) {
    const Block *carrier = find_block(address, CARRIERS_OF_V4, COUNT(CARRIERS_OF_V4));
    if (carrier)
        return v4_is_public(address + carrier->bits / 8);
    return find_block(address, &GLOBAL_V6, 1) &&
           !find_block(address, PRIVATE_V6, COUNT(PRIVATE_V6));
}

bool address_is_public(const struct sockaddr *address) {
    switch (address->sa_family) {
    case AF_INET:
        return v4_is_public((const uint8_t *)&((const struct sockaddr_in *)address)->sin_addr);
    case AF_INET6:
        return v6_is_public(((const struct sockaddr_in6 *)address)->sin6_addr.s6_addr);
    default:
        return false;
    }
}

static bool name_is_public(Slice name) {
    while (name.length && name.data[name.length - 1] == '.')
        name.length--;
    for (size_t i = 0; i < COUNT(PRIVATE_DOMAINS); i++) {
        Slice domain = slice_of(PRIVATE_DOMAINS[i]);
        if (name.length >= domain.length &&
            slice_equal(slice_after(name, name.length - domain.length), domain))
            return false;
    }
    return memchr(name.data, '.', name.length) != NULL;
}

bool address_host_is_public(const char *host) {
    uint8_t address[16];
    if (!strchr(host, ':'))
        return inet_pton(AF_INET, host, address) == 1 ? v4_is_public(address)
                                                      : name_is_public(slice_of(host));
    char bare[INET6_ADDRSTRLEN] = "";
    host += *host == '[';
    size_t length = strcspn(host, "]");
    if (length < sizeof bare)
        memcpy(bare, host, length);
    return inet_pton(AF_INET6, bare, address) == 1 && v6_is_public(address);
}
