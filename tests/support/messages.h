/* messages.h: whole messages through libaesflow's streams, in calls of chosen sizes. */
#ifndef TEST_MESSAGES_H
#define TEST_MESSAGES_H

#include "aesflow.h"
#include "support.h"

#include <string.h>

#define assert_ok(call) check_result(call, AESFLOW_OK, "", __FILE__, __LINE__)
/* The call fails with that code, and its message holds those words. */
#define assert_fails(call, code, words) check_result(call, code, words, __FILE__, __LINE__)
void check_result(aesflow_err actual, aesflow_err expected, const char *words, const char *file,
                  int line);

/* A growing array; start it zeroed, and free() its bytes. */
typedef struct {
    uint8_t *bytes;
    size_t len;
} collected;
/* An aesflow_sink_fn whose context is a `collected`. */
bool collect(void *context, const void *data, size_t len);

typedef enum {
    MODE_ECB, /* these four are padded */
    MODE_ECB_DECRYPT,
    MODE_CBC,
    MODE_CBC_DECRYPT,
    MODE_CTR,
    MODE_GCM, /* the IV is 12 bytes; the tag follows the ciphertext */
    MODE_WRITE,
    MODE_READ,
    MODE_COUNT
} mode;

/* The direction of the cipher that the mode asks of a device. */
aesflow_direction direction_of(mode kind);

typedef struct {
    mode mode;
    uint8_t key[AESFLOW_MAX_KEY_BYTES];
    size_t key_len; /* 0 is 16 */
    uint8_t iv[16];
    uint8_t *in;
    size_t len;
    size_t call_bytes; /* 0 makes it one call */
    rng *random;       /* if set, a call has from 0 to call_bytes bytes, and may be in place */

    /* For MODE_WRITE and MODE_READ. */
    aesflow_format format;
    const void *context;
    size_t context_len;
    aesflow_format *suspect; /* if set, gets the reader's other format, or AESFLOW_FORMAT_BY_KEY */
} message;

/* Appends the output to *out, and returns the first error. Every call gets buffers of its own, of
 * the exact size. */
aesflow_err run_message(collected *out, aesflow_device *device, const message *m);

/* Runs a message in any mode but MODE_READ, and holds its output against the oracle's. For
 * MODE_WRITE it then reads the file back. */
void check_message(aesflow_device *device, const message *m);

aesflow_device *sim_with_threads(unsigned threads);
/* A sink that takes everything, and keeps nothing. */
bool drop_output(void *context, const void *data, size_t len);

/* len random bytes under a random key and IV, or for the _DECRYPT modes their ciphertext; free()
 * its `in`. */
message random_keyed_message(rng *r, mode kind, size_t key_len, size_t len);

/* The same with a key of 16 bytes. */
message random_message(rng *r, mode kind, size_t len);

/* A MODE_READ message for the oracle's file of a MODE_WRITE one, under a random salt; free() its
 * `in`. */
message file_of(rng *r, const message *plain);

aesflow_key key_of(const message *m);

#endif
