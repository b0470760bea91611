/* backend.h: the interface that each kind of device implements.
 *
 * A backend takes batches, several in flight, and answers them in order. The layer in device.h
 * wraps it in an aesflow_device, counts what is in flight and keeps the first error.
 */
#ifndef AESFLOW_DEVICE_BACKEND_H
#define AESFLOW_DEVICE_BACKEND_H

#include "base/key.h"

typedef enum {
    AF_STATES,    /* out[i] = E(in[i]), or D(in[i]) */
    AF_KEYSTREAM, /* out[i] = E(counter + i), XORed with in[i] unless in is NULL */
    AF_CHAINED,   /* out[i] = D(in[i]) ^ in[i - 1], as af_unchain() */
    AF_RUNS       /* keystream under many nonces, which goes to a function: no in, and no out */
} af_batch_kind;

/* Run n is the keystream from the batch's counter on, with af_nonce_xor() of first + n. */
typedef struct {
    size_t blocks_of_each; /* which divides those of the batch */
    uint64_t first;
    /* Called once with all of it, before the batch is answered, on any thread and beside the calls
     * of other batches. A batch that fails or is dropped may go without. */
    void (*use)(void *user, const uint8_t *keystream);
    void *user;
} af_runs;

/* The pointers stay valid, and the buffers untouched, until the batch is answered. They have any
 * alignment, and out is either in itself or apart from it. */
typedef struct {
    af_batch_kind kind;
    const aesflow_key *key;      /* use af_same_key(), not the pointer, to see a change */
    aesflow_direction direction; /* never AESFLOW_DECRYPT for keystream */
    const uint8_t *in;
    uint8_t *out;
    size_t blocks; /* at least 1 */
    /* Keystream and runs only. Its last word steps, big-endian, and never wraps within a batch. */
    uint8_t counter[AESFLOW_BLOCK_BYTES];
    uint8_t before[AESFLOW_BLOCK_BYTES]; /* chained only: the block ahead of in[0] */
    af_runs runs;                        /* runs only */
} af_batch;

/* A cipher is a key size and a direction. They are numbered from 0, and a set has a bit for each.
 */
enum { AF_CIPHERS = 2 * AF_KEY_SIZES, AF_EVERY_CIPHER = (1 << AF_CIPHERS) - 1 };

static inline size_t af_cipher_index(size_t key_len, aesflow_direction direction) {
    return 2 * af_key_size_index(key_len) + direction;
}

static inline unsigned af_cipher_bit(size_t key_len, aesflow_direction direction) {
    return 1U << af_cipher_index(key_len, direction);
}

/* All calls come from the thread that uses the device, and fail through af_fail(). After the first
 * failure, or a cancel, the layer calls close at once and nothing else ever again. */
typedef struct {
    /* Starts a batch of at most batch_blocks, with fewer than depth in flight. *batch itself lasts
     * only for the call. It may do the work now, but should not wait for earlier batches. */
    aesflow_err (*submit)(void *self, const af_batch *batch);
    /* Blocks until the oldest batch in flight (there is one) has its final, checked output. A long
     * wait polls af_check_cancel(). */
    aesflow_err (*wait)(void *self);
    /* With nothing in flight, erases every key on the device and on the host, and the data as far
     * as docs/library.md promises under "Secrets". More batches may follow. */
    aesflow_err (*forget)(void *self);
    /* Optional: aesflow_bench(), with nothing in flight. */
    aesflow_err (*bench)(void *self, aesflow_bench_fn *report, void *context);
    /* Optional: writes the next step for a user who needs a cipher that it lacks. The text follows
     * "DESCRIPTION has no AES-256; ". It does not touch the hardware. */
    void (*advise)(const void *self, char *text, size_t size, size_t key_len,
                   aesflow_direction direction);
    /* Drops any batches in flight, never to touch their buffers again; erases as forget does; frees
     * self. It does its work whatever the cancel flag says. */
    void (*close)(void *self);
    /* Takes the place of close in a forked child, where the threads are gone and the hardware is
     * still the parent's. It erases and frees only the child's own memory, and waits for nothing.
     */
    void (*abandon)(void *self);
} af_backend_ops;

enum { AF_DESCRIPTION_BYTES = 160 };

typedef struct {
    const af_backend_ops *ops;
    void *self;
    unsigned ciphers;    /* the set that it has; the layer sends it no batch of another */
    size_t batch_blocks; /* the largest batch, and the preferred one */
    size_t depth;        /* batches in flight that keep it busy; also the limit on reading ahead */
    size_t buffer_bytes; /* aesflow_buffer_size() */
    double round_trip_seconds; /* aesflow_round_trip() */
    /* It takes AF_CHAINED, and AF_KEYSTREAM with an input, which long CTR calls then use. If
     * not, it never sees the user's data in CTR or GCM. */
    bool xors;
    /* It takes AF_RUNS, which is worth while if it has a thread for each batch in flight. */
    bool takes_runs;
    char description[AF_DESCRIPTION_BYTES];
} af_backend;

#endif
