/* gcm_batch.h: the host's part in some whole GCM messages, given their keystream: the XOR and the
 * hash. Batches share nothing, so each may be worked on a thread of its own. */
#ifndef AESFLOW_MODES_GCM_BATCH_H
#define AESFLOW_MODES_GCM_BATCH_H

#include "modes/block_buffer.h"

#include <openssl/modes.h>

/* Messages of one length, with IVs of 12 bytes and no associated data, whose inputs lie end to end.
 * The input of one to be opened is its ciphertext and its tag. */
typedef struct {
    aesflow_direction direction;
    const uint8_t *in;
    size_t count;
    size_t in_bytes; /* of each */
    /* Sealing only: more plaintext, the same for each, that follows its input. */
    const uint8_t *suffix;
    size_t suffix_bytes;
} af_gcm_messages;

/* The length of each one's plaintext. */
size_t af_gcm_text_bytes(const af_gcm_messages *messages);

/* Start it zeroed, and do not move it. */
typedef struct {
    af_gcm_messages messages;
    const uint8_t *hash_key;
    GCM128_CONTEXT *context;
    const uint8_t *keystream; /* of the message in hand */
    af_block_buffer out;
    size_t good; /* the messages before the first wrong tag */
} af_gcm_batch;

/* Makes all that the work will need, so that it cannot fail. The hash key never changes. */
aesflow_err af_gcm_batch_prepare(af_gcm_batch *batch, const uint8_t hash_key[AESFLOW_BLOCK_BYTES],
                                 const af_gcm_messages *messages);

/* Seals or opens them, on any thread. The keystream has af_gcm_blocks() for each, in order. */
void af_gcm_batch_work(void *self, const uint8_t *keystream);

/* A message's ciphertext and tag, or its plaintext. NULL from the first wrong tag on. */
const uint8_t *af_gcm_batch_output(const af_gcm_batch *batch, size_t index);

/* Wipes what it has allocated. */
void af_gcm_batch_free(af_gcm_batch *batch);

#endif
