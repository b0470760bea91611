/* support.h: hex, seeded random numbers, the libcrypto oracle and NIST's files, for any test.
 * It includes cmocka, and a helper that cannot do its job fails the running test. */
#ifndef TEST_SUPPORT_H
#define TEST_SUPPORT_H

#include "aesflow.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Hex and text */

/* Returns the number of bytes, which must fit in `size`. */
size_t hex_decode(uint8_t *out, size_t size, const char *hex);
/* text needs room for 2 * len + 1. Returns text. */
char *hex_encode(char *text, const void *bytes, size_t len);

/* A failure shows the place of the first difference, and both values from there. */
#define assert_bytes_equal(actual, expected, len)                                                  \
    check_bytes(actual, expected, len, __FILE__, __LINE__)
#define assert_hex_equal(actual, len, hex) check_hex(actual, len, hex, __FILE__, __LINE__)
void check_bytes(const void *actual, const void *expected, size_t len, const char *file, int line);
void check_hex(const void *actual, size_t len, const char *hex, const char *file, int line);
void assert_contains(const char *text, const char *part);

/* Seeded random numbers */

typedef struct {
    uint64_t state;
} rng;

/* $SEED, or a fixed number. */
uint64_t test_seed(void);
/* The same stream for the same test_seed() and label; __func__ is a good label. */
rng rng_new(const char *label);
uint64_t rng_next(rng *r);
/* From 0 to bound - 1. */
size_t rng_below(rng *r, size_t bound);
void rng_fill(rng *r, void *out, size_t len);
/* Exactly len random bytes from malloc(), so that ASan sees any overrun. */
uint8_t *rng_bytes(rng *r, size_t len);

/* `return test_exit(cmocka_run_group_tests(...));` gives 0 or 1, and prints the seed with 1. */
int test_exit(int failures);

/* Children */

/* Waits for a forked child, and returns its wait status: 0 if it exited with 0. */
int status_of(pid_t child);

/* Keys */

/* A key object of 16 bare bytes, which lasts to the end of the enclosing block. */
#define KEY_128(bytes) fill_key(&(aesflow_key){0}, bytes, 16)
const aesflow_key *fill_key(aesflow_key *key, const uint8_t *bytes, size_t len);

aesflow_key rng_key(rng *r, size_t len);

/* The oracle: libcrypto's own AES. out may be in. */

typedef struct {
    const char *mode; /* "ECB", "CBC" or "CTR" */
    const aesflow_key *key;
    const uint8_t *iv;
    aesflow_direction direction;
    bool pads;
} oracle_cipher;
/* Returns the length of the output. out needs room for a block more than len if it pads. */
size_t oracle_crypt(uint8_t *out, const oracle_cipher *cipher, const uint8_t *in, size_t len);

/* These three encrypt with AES-128. */
void oracle_ecb(uint8_t *out, const uint8_t key[16], const uint8_t *in, size_t blocks);
/* With PKCS#7; returns the length, which is len / 16 * 16 + 16. */
size_t oracle_ecb_padded(uint8_t *out, const uint8_t key[16], const uint8_t *in, size_t len);
void oracle_ctr(uint8_t *out, const uint8_t key[16], const uint8_t iv[16], const uint8_t *in,
                size_t len);

typedef struct {
    const uint8_t *key;
    const uint8_t *iv; /* at most 128 bytes */
    size_t iv_len;
    const uint8_t *aad;
    size_t aad_len;
    size_t key_len; /* 0 is 16 */
} oracle_gcm_input;
void oracle_gcm(uint8_t *out, uint8_t tag[16], const oracle_gcm_input *gcm, const uint8_t *in,
                size_t len);

/* The oracle's files */

typedef struct {
    aesflow_key key;
    uint8_t nonce[12];
} oracle_record_keys;
/* Writes record or chunk number `index` of a file: len + 16 bytes. */
void oracle_record(uint8_t *out, const oracle_record_keys *keys, uint64_t index,
                   const uint8_t *plaintext, size_t len);

/* Writes record number `index` of an RFC 8188 file: len + 16 bytes. The plaintext is taken as it
 * is, delimiter and padding included, so it may be malformed. */
void oracle_rfc8188_record(uint8_t *out, const uint8_t key[16], const uint8_t salt[16],
                           uint64_t index, const uint8_t *plaintext, size_t len);

typedef struct {
    const uint8_t *key;
    const uint8_t *salt;
    uint32_t record_size;
    uint8_t id_len;
    size_t padding; /* zeros in each record; at most record_size - 18 */
    size_t key_len; /* 0 is 16 */
} oracle_rfc8188_input;
/* Returns a whole file from malloc(). */
uint8_t *oracle_rfc8188(size_t *file_len, const oracle_rfc8188_input *format, const uint8_t *data,
                        size_t len);

typedef struct {
    const aesflow_key *key;
    const uint8_t *salt; /* 24 bytes */
    const void *context;
    size_t context_len; /* at most 900 */
} oracle_cobblestone_input;
/* Writes the header, where the salt may lie already, and returns the keys of its chunks. */
oracle_record_keys oracle_cobblestone_header(uint8_t header[56],
                                             const oracle_cobblestone_input *format);
/* Returns a whole file from malloc(). */
uint8_t *oracle_cobblestone(size_t *file_len, const oracle_cobblestone_input *format,
                            const uint8_t *data, size_t len);

/* NIST response files */

typedef struct rsp_file rsp_file;

/* Opens $VECTORS/name, such as "ecb/ECBMMT128.rsp". Without VECTORS it says so and skips the test;
 * with it, a missing file is a failure. */
rsp_file *rsp_open(const char *name);
/* For a file that is not NIST's: the case is also skipped if the folder lacks it. */
rsp_file *rsp_open_optional(const char *name);
/* Moves to the next record, and returns false after the last. */
bool rsp_next(rsp_file *file);
/* The latest heading, without its brackets: "ENCRYPT". */
const char *rsp_section(const rsp_file *file);
/* Whether the record has this field, or this bare word ("FAIL"). */
bool rsp_has(const rsp_file *file, const char *field);
/* Decodes a field that must be there, and returns its length in bytes. */
size_t rsp_bytes(const rsp_file *file, const char *field, uint8_t *out, size_t size);
/* The line on which the record starts. */
size_t rsp_line(const rsp_file *file);
void rsp_close(rsp_file *file);

#endif
