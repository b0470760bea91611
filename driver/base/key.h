/* key.h: the sizes of keys, and making, comparing and wiping them. */
#ifndef AESFLOW_BASE_KEY_H
#define AESFLOW_BASE_KEY_H

#include "aesflow.h"

/* AES's keys have 16, 24 or 32 bytes, and take 10, 12 or 14 rounds (FIPS 197, table 3). */
enum {
    AF_MIN_KEY_BYTES = 16,
    AF_KEY_STEP_BYTES = 8,
    AF_KEY_SIZES = 3,
    AF_MAX_ROUNDS = 14,
    AF_MAX_ROUND_KEY_BYTES = (AF_MAX_ROUNDS + 1) * AESFLOW_BLOCK_BYTES
};

/* 0, 1 or 2: the row of a table that has one for each size. */
static inline size_t af_key_size_index(size_t key_len) {
    return (key_len - AF_MIN_KEY_BYTES) / AF_KEY_STEP_BYTES;
}

static inline size_t af_rounds(size_t key_len) {
    return key_len / 4 + 6;
}

static inline size_t af_round_key_bytes(size_t key_len) {
    return (af_rounds(key_len) + 1) * AESFLOW_BLOCK_BYTES;
}

/* Refuses any other length in the name of `call`. All below take only those three. */
aesflow_err af_check_key_len(const char *call, size_t key_len);

/* Fills *key, with zeros past its length, and returns it. If bytes is NULL, so is the result. */
const aesflow_key *af_set_key(aesflow_key *key, const uint8_t *bytes, size_t len);

/* Random bytes that no parent or child shares. `purpose` is for the message: "a key". */
aesflow_err af_random(uint8_t *out, size_t len, const char *purpose);

/* In a time that depends only on the lengths. A wiped key, of length 0, differs from any real one.
 */
bool af_same_key(const aesflow_key *a, const aesflow_key *b);

/* Wipes what the calls that have just returned left in registers, and on the stack below the
 * caller. */
void af_wipe_stack(void);

#endif
