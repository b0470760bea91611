/* gcm_series.h: many whole GCM messages under one key, sealed or opened several at once.
 *
 * The IV of message n is a base nonce XOR n. A series is cut into batches, and the thread of the
 * device that fetches a batch's keystream also does its XOR and its hash. The outputs are then
 * taken one by one, in order.
 */
#ifndef AESFLOW_MODES_GCM_SERIES_H
#define AESFLOW_MODES_GCM_SERIES_H

#include "base/block.h"
#include "modes/gcm_batch.h"

typedef struct af_gcm_series af_gcm_series;

/* It does not use the device yet, and serves any number of series, one after the other. */
aesflow_err af_gcm_series_new(af_gcm_series **out, aesflow_device *device, const aesflow_key *key,
                              const uint8_t base_nonce[AF_NONCE_BYTES]);

/* Wipes it, and has the device forget its key. NULL is ignored. */
void af_gcm_series_free(af_gcm_series *series);

/* Whether the device can take so many messages of that length as a series, and gains by it. */
bool af_gcm_series_suits(const af_gcm_series *series, uint64_t count, size_t text_bytes);

/* Starts on messages that suit, of which the first has that number. Their input is in use until
 * the last output has been taken or the series is dropped, and the hash key for as long. */
void af_gcm_series_start(af_gcm_series *series, const uint8_t hash_key[AESFLOW_BLOCK_BYTES],
                         const af_gcm_messages *messages, uint64_t first);

/* The outputs that are still to be taken. */
size_t af_gcm_series_left(const af_gcm_series *series);

/* Takes the next, as af_gcm_batch_output() gives it. It lasts until the next call. */
aesflow_err af_gcm_series_take(af_gcm_series *series, const uint8_t **output);

/* Waits until the input is no longer in use. After that the series can only be freed. It leaves
 * aesflow_message() alone. */
void af_gcm_series_drop(af_gcm_series *series);

#endif
