/* Holds seeded jumbles of the fuzzer's words to the fuzzer's properties. Reads the dictionary from
 * standard input, and prints how many jumbles passed. */
#include <stdint.h>
#include <stdio.h>

#include "text/buffer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MAX_WORDS = 256, LONGEST_WORD = 80, JUMBLES = 4000 };

static size_t random_below(uint64_t *seed, size_t limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (*seed >> 33) % limit;
}

static void append_word(Buffer *out, const char *line) {
    for (const char *at = line + 1; *at != '"'; at++) {
        if (at[0] == '\\' && at[1] == 'x') {
            buffer_push(out, (char)(ascii_hex_value(at[2]) * 16 + ascii_hex_value(at[3])));
            at += 3;
        } else {
            at += *at == '\\';
            buffer_push(out, *at);
        }
    }
}

int main(void) {
    char words[MAX_WORDS][LONGEST_WORD];
    size_t count = 0, passed = 0;
    while (count < MAX_WORDS && fgets(words[count], LONGEST_WORD, stdin))
        count++;
    Buffer input = {0};
    for (uint64_t seed = 1; count && passed < JUMBLES; passed++) {
        input.length = 0;
        buffer_push(&input, (char)random_below(&seed, 40));
        size_t length = passed % 400 ? random_below(&seed, 60) : 5000;
        while (length--)
            append_word(&input, words[random_below(&seed, count)]);
        LLVMFuzzerTestOneInput((const uint8_t *)input.data, input.length);
    }
    buffer_free(&input);
    printf("%zu\n", passed);
    return 0;
}
