/* known_answers.c: the examples of FIPS 197, put to a lane. */
#include "known_answers.h"

#include "base/block.h"
#include "base/error.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

/* From appendix C. Each key is the start of 00 01 02 ... 1f. */
static const uint8_t plaintext[AESFLOW_BLOCK_BYTES] = {
    0x00, 0x11, 0x22, 0x33, 0x44, 0x55, 0x66, 0x77, 0x88, 0x99, 0xaa, 0xbb, 0xcc, 0xdd, 0xee, 0xff};
static const uint8_t ciphertexts[AF_KEY_SIZES][AESFLOW_BLOCK_BYTES] = {
    {0x69, 0xc4, 0xe0, 0xd8, 0x6a, 0x7b, 0x04, 0x30, 0xd8, 0xcd, 0xb7, 0x80, 0x70, 0xb4, 0xc5,
     0x5a},
    {0xdd, 0xa9, 0x7c, 0xa4, 0x86, 0x4c, 0xdf, 0xe0, 0x6e, 0xaf, 0x70, 0xa0, 0xec, 0x0d, 0x71,
     0x91},
    {0x8e, 0xa2, 0xb7, 0xca, 0x51, 0x67, 0x45, 0xbf, 0xea, 0xfc, 0x49, 0x90, 0x4b, 0x49, 0x60,
     0x89}};

enum { RUN_BLOCKS = 2, RUNS = AF_CL_LEAST_BATCH_BYTES / AESFLOW_BLOCK_BYTES / RUN_BLOCKS };
enum { NAME_BYTES = 40 };

static aesflow_key example_key(size_t len) {
    aesflow_key key = {.len = len};
    for (size_t i = 0; i < len; i++)
        key.bytes[i] = (uint8_t)i;
    return key;
}

/* The wait is short. It cannot be cancelled, since the batch points into the caller's stack. */
static aesflow_err run(af_cl_lane *lane, const af_batch *batch) {
    const aesflow_options never_cancelled = {0};
    af_cl_lane_submit(lane, batch);
    return af_cl_lane_wait(lane, &never_cancelled);
}

static aesflow_err refuse(const af_cl_lane *lane, const char *test) {
    return af_fail(AESFLOW_ERR_CIPHER,
                   "%s failed its known-answer test of %s; update its OpenCL driver, or choose "
                   "another device",
                   lane->queue.program->target.description, test);
}

static aesflow_err check_cipher(af_cl_lane *lane, size_t key_len, aesflow_direction direction) {
    const aesflow_key key = example_key(key_len);
    const bool inverse = direction == AESFLOW_DECRYPT;
    const uint8_t *ciphertext = ciphertexts[af_key_size_index(key_len)];
    const uint8_t *expected = inverse ? plaintext : ciphertext;
    uint8_t answer[AESFLOW_BLOCK_BYTES] = {0};
    const af_batch batch = {.kind = AF_STATES,
                            .key = &key,
                            .direction = direction,
                            .in = inverse ? ciphertext : plaintext,
                            .out = answer,
                            .blocks = 1};
    const aesflow_err err = run(lane, &batch);
    if (err || memcmp(answer, expected, sizeof answer) == 0)
        return err;
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "%sAES-%zu", inverse ? "inverse " : "", CHAR_BIT * key_len);
    return refuse(lane, name);
}

static void keep_last_block(void *answer, const uint8_t *keystream) {
    memcpy(answer, keystream + AF_CL_LEAST_BATCH_BYTES - AESFLOW_BLOCK_BYTES, AESFLOW_BLOCK_BYTES);
}

/* A kernel that gave two records one nonce would still read its own files. Here the last counter
 * of the last run is the example's plaintext, and reaching that run's number takes a carry. */
static aesflow_err check_nonces(af_cl_lane *lane) {
    const uint64_t last_run = UINT64_C(0x0102030400000000);
    const aesflow_key key = example_key(AESFLOW_KEY_BYTES);
    uint8_t answer[AESFLOW_BLOCK_BYTES] = {0};
    af_batch batch = {.kind = AF_RUNS,
                      .key = &key,
                      .blocks = (size_t)RUNS * RUN_BLOCKS,
                      .runs = {.blocks_of_each = RUN_BLOCKS,
                               .first = last_run - (RUNS - 1),
                               .use = keep_last_block,
                               .user = answer}};
    memcpy(batch.counter, plaintext, AF_NONCE_BYTES);
    af_nonce_xor(batch.counter, last_run);
    const uint32_t last_word = af_load_be32(plaintext + AF_NONCE_BYTES);
    af_store_be32(batch.counter + AF_NONCE_BYTES, last_word - (RUN_BLOCKS - 1));

    const aesflow_err err = run(lane, &batch);
    if (err || memcmp(answer, ciphertexts[af_key_size_index(key.len)], sizeof answer) == 0)
        return err;
    return refuse(lane, "nonces");
}

aesflow_err af_cl_check_known_answers(af_cl_lane *lane, unsigned ciphers) {
    aesflow_err err = AESFLOW_OK;
    for (size_t len = AF_MIN_KEY_BYTES; len <= AESFLOW_MAX_KEY_BYTES; len += AF_KEY_STEP_BYTES) {
        if (!err && (ciphers & af_cipher_bit(len, AESFLOW_ENCRYPT)))
            err = check_cipher(lane, len, AESFLOW_ENCRYPT);
        if (!err && (ciphers & af_cipher_bit(len, AESFLOW_DECRYPT)))
            err = check_cipher(lane, len, AESFLOW_DECRYPT);
    }
    return err ? err : check_nonces(lane);
}
