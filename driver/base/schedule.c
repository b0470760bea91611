#include "base/schedule.h"

#include "base/block.h"

#include <string.h>

/* The field of FIPS 197, 4. No branch or address depends on an operand, as those come from keys. */

enum {
    REDUCTION = 0x1b,      /* x^8 = x^4 + x^3 + x + 1 */
    AFFINE_CONSTANT = 0x63 /* c in 5.1.1 */
};

/* All ones if that bit of the byte is set, and zero if not. */
static uint8_t mask_of_bit(uint8_t byte, unsigned bit) {
    return (uint8_t)(0 - ((byte >> bit) & 1));
}

static uint8_t xtime(uint8_t a) {
    return (uint8_t)((a << 1) ^ (REDUCTION & mask_of_bit(a, 7)));
}

static uint8_t multiply(uint8_t a, uint8_t b) {
    uint8_t product = 0;
    for (unsigned bit = 0; bit < 8; bit++) {
        product ^= a & mask_of_bit(b, bit);
        a = xtime(a);
    }
    return product;
}

/* The inverse is a^254, and 254 = 2 + 4 + ... + 128. */
static uint8_t invert(uint8_t a) {
    uint8_t inverse = 1;
    for (unsigned exponent = 2; exponent <= 128; exponent *= 2) {
        a = multiply(a, a);
        inverse = multiply(inverse, a);
    }
    return inverse;
}

uint8_t af_sbox(uint8_t byte) {
    /* The affine map adds four rotations; the bits shifted out of the byte fold back in. */
    const unsigned x = invert(byte);
    const unsigned sum = x ^ (x << 1) ^ (x << 2) ^ (x << 3) ^ (x << 4);
    return (uint8_t)(sum ^ (sum >> 8) ^ AFFINE_CONSTANT);
}

/* SubWord(), after rotating left by so many bytes. */
static void substitute(uint8_t out[AF_WORD_BYTES], const uint8_t in[AF_WORD_BYTES],
                       size_t rotation) {
    for (size_t i = 0; i < AF_WORD_BYTES; i++)
        out[i] = af_sbox(in[(i + rotation) % AF_WORD_BYTES]);
}

void af_expand_key(uint8_t *round_keys, const aesflow_key *key) {
    memcpy(round_keys, key->bytes, key->len);
    uint8_t rcon = 1;
    for (size_t at = key->len; at < af_round_key_bytes(key->len); at += AF_WORD_BYTES) {
        uint8_t *word = round_keys + at;
        const uint8_t *previous = word - AF_WORD_BYTES;
        const size_t phase = at % key->len;
        if (phase == 0) {
            substitute(word, previous, 1);
            word[0] ^= rcon;
            rcon = xtime(rcon);
        } else if (key->len == AESFLOW_MAX_KEY_BYTES && phase == key->len / 2) {
            substitute(word, previous, 0);
        } else {
            memcpy(word, previous, AF_WORD_BYTES);
        }
        af_xor(word, word, word - key->len, AF_WORD_BYTES);
    }
}

/* InvMixColumns (5.3.3) of one column. */
static void unmix(uint8_t column[AF_WORD_BYTES]) {
    static const uint8_t factors[AF_WORD_BYTES] = {0x0e, 0x0b, 0x0d, 0x09};
    uint8_t sums[AF_WORD_BYTES] = {0};
    for (size_t row = 0; row < AF_WORD_BYTES; row++)
        for (size_t i = 0; i < AF_WORD_BYTES; i++)
            sums[row] ^= multiply(factors[i], column[(row + i) % AF_WORD_BYTES]);
    memcpy(column, sums, sizeof sums);
    aesflow_wipe(sums, sizeof sums);
}

void af_expand_inverse_key(uint8_t *round_keys, const aesflow_key *key) {
    af_expand_key(round_keys, key);
    const size_t last = af_rounds(key->len) * AESFLOW_BLOCK_BYTES;
    for (size_t at = AESFLOW_BLOCK_BYTES; at < last; at += AF_WORD_BYTES)
        unmix(round_keys + at);
}
