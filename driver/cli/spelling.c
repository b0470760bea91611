#include "spelling.h"

#include <ctype.h>
#include <openssl/evp.h>
#include <string.h>

enum { DIGIT_BITS = 4, DIGIT_MASK = (1 << DIGIT_BITS) - 1 };

/* Base64 turns each three bytes into four characters. */
enum {
    GROUP_BYTES = 3,
    GROUP_CHARACTERS = 4,
    MOST_GROUPS = (SPELLING_MOST_BYTES + GROUP_BYTES - 1) / GROUP_BYTES
};

static bool is_one_of(uint32_t character, const char *set) {
    return character != 0 && character < TEXT_ASCII_END && strchr(set, (int)character);
}

/* -1 if it is no digit. */
static int hex_value(uint32_t character) {
    return character < TEXT_ASCII_END ? OPENSSL_hexchar2int((unsigned char)character) : -1;
}

static bool is_hex_separator(uint32_t character) {
    return text_is_blank(character) || is_one_of(character, ":,-");
}

/* Takes the next character only if it is in the set. */
static bool skip_one_of(text_reader *text, const char *set) {
    text_reader ahead = *text;
    if (ahead.left == 0 || !is_one_of(text_take(&ahead), set))
        return false;
    *text = ahead;
    return true;
}

static bool skip_0x(text_reader *text) {
    text_reader ahead = *text;
    if (!skip_one_of(&ahead, "0") || !skip_one_of(&ahead, "xX"))
        return false;
    *text = ahead;
    return true;
}

static void skip_blanks(text_reader *text) {
    text_reader ahead = *text;
    while (ahead.left > 0 && text_is_blank(text_take(&ahead)))
        *text = ahead;
}

static void add_digit(hex_spelling *out, int value) {
    if (out->digits < HEX_DIGITS(sizeof out->bytes)) {
        uint8_t *byte = &out->bytes[out->digits / 2];
        *byte = (uint8_t)(*byte << DIGIT_BITS | value);
    }
    out->digits++;
    if (out->lines == 1)
        out->first_line++;
}

void spelling_read_hex(hex_spelling *out, text_reader text) {
    size_t place = 0;
    bool starts_group = true;
    bool starts_line = true;
    *out = (hex_spelling){0};
    while (text.left > 0 && !out->stray) {
        if (starts_group && skip_0x(&text)) {
            place += strlen("0x");
            starts_group = false;
            continue;
        }
        const uint32_t character = text_take(&text);
        const int value = hex_value(character);
        if (character != TEXT_BYTE_ORDER_MARK)
            place++;
        if (value >= 0) {
            out->splits_a_byte |= starts_group && out->digits % 2 == 1;
            out->lines += starts_line;
            starts_line = false;
            add_digit(out, value);
        } else if (is_hex_separator(character)) {
            starts_line |= is_one_of(character, "\r\n");
        } else {
            out->stray = place;
        }
        starts_group = value < 0;
    }
}

static bool is_base64(uint32_t character) {
    return (character < TEXT_ASCII_END && isalnum((int)character)) || is_one_of(character, "+/-_");
}

static uint8_t in_standard_alphabet(uint32_t character) {
    if (character == '-')
        return '+';
    return character == '_' ? '/' : (uint8_t)character;
}

/* 'A' stands for six zero bits, so with it for padding, all after the last byte should be zero. */
static void decode_base64(base64_spelling *out, text_reader text) {
    uint8_t standard[MOST_GROUPS * GROUP_CHARACTERS];
    uint8_t bytes[MOST_GROUPS * GROUP_BYTES] = {0};
    for (size_t i = 0; i < sizeof standard; i++)
        standard[i] = i < out->characters ? in_standard_alphabet(text_take(&text)) : 'A';
    EVP_DecodeBlock(bytes, standard, sizeof standard);
    memcpy(out->bytes, bytes, sizeof out->bytes);
    out->spare_bits = bytes[BASE64_BYTES(out->characters)] != 0;
    explicit_bzero(standard, sizeof standard);
    explicit_bzero(bytes, sizeof bytes);
}

bool spelling_read_base64(base64_spelling *out, text_reader text) {
    *out = (base64_spelling){0};
    skip_blanks(&text);
    const text_reader start = text;
    bool standard = false;
    bool url_safe = false;
    for (text_reader ahead = text; ahead.left > 0; text = ahead) {
        const uint32_t character = text_take(&ahead);
        if (!is_base64(character))
            break;
        out->characters++;
        out->beyond_hex += hex_value(character) < 0 && !is_one_of(character, "xX-");
        standard |= is_one_of(character, "+/");
        url_safe |= is_one_of(character, "-_");
    }
    out->mixes_alphabets = standard && url_safe;

    size_t padding = 0;
    while (skip_one_of(&text, "="))
        padding++;
    const bool fills_group = (out->characters + padding) % GROUP_CHARACTERS == 0;
    out->bad_padding = padding > 0 && (padding >= GROUP_CHARACTERS || !fills_group);

    skip_blanks(&text);
    if (text.left > 0)
        return false;
    if (out->characters <= BASE64_CHARACTERS(sizeof out->bytes))
        decode_base64(out, start);
    return true;
}

void spelling_write_hex(char *text, const uint8_t *bytes, size_t len) {
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < len; i++) {
        *text++ = digits[bytes[i] >> DIGIT_BITS];
        *text++ = digits[bytes[i] & DIGIT_MASK];
    }
}
