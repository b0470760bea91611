#include "support.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char digits[] = "0123456789abcdef";

static unsigned digit_value(char c) {
    const char *found = strchr(digits, tolower((unsigned char)c));
    assert_non_null(found);
    return (unsigned)(found - digits);
}

size_t hex_decode(uint8_t *out, size_t size, const char *hex) {
    const size_t len = strlen(hex) / 2;
    if (hex[2 * len] != '\0' || len > size)
        fail_msg("'%s' is not hex of up to %zu whole bytes", hex, size);
    for (size_t i = 0; i < len; i++)
        out[i] = (uint8_t)(digit_value(hex[2 * i]) << 4 | digit_value(hex[2 * i + 1]));
    return len;
}

char *hex_encode(char *text, const void *bytes, size_t len) {
    const uint8_t *byte = bytes;
    for (size_t i = 0; i < len; i++) {
        text[2 * i] = digits[byte[i] >> 4];
        text[2 * i + 1] = digits[byte[i] & 15];
    }
    text[2 * len] = '\0';
    return text;
}

void check_bytes(const void *actual, const void *expected, size_t len, const char *file, int line) {
    enum { SHOWN = 32 };
    const uint8_t *got = actual;
    const uint8_t *wanted = expected;
    if (len == 0 || memcmp(got, wanted, len) == 0)
        return;
    size_t at = 0;
    while (got[at] == wanted[at])
        at++;
    const size_t shown = len - at < SHOWN ? len - at : SHOWN;
    char text[2 * SHOWN + 1];
    print_error("%s:%d: from byte %zu of %zu\n", file, line, at, len);
    print_error("  expected %s\n", hex_encode(text, wanted + at, shown));
    print_error("  actual   %s\n", hex_encode(text, got + at, shown));
    _fail(file, line);
}

void check_hex(const void *actual, size_t len, const char *hex, const char *file, int line) {
    _assert_int_equal(len, strlen(hex) / 2, file, line);
    uint8_t *expected = malloc(len + 1);
    assert_non_null(expected);
    check_bytes(actual, expected, hex_decode(expected, len, hex), file, line);
    free(expected);
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("expected \"%s\" in \"%s\"", part, text);
}
