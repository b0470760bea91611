#include "modes/gcm_series.h"

#include "base/error.h"
#include "device/device.h"
#include "modes/gcm_core.h"

#include <openssl/crypto.h>

/* Both are parts of the device's largest batch. */
enum {
    /* Longer batches are no faster, and every stream must allocate and wipe a ring of them. */
    BATCH_DIVISOR = 2,
    /* For a series no longer than this, waking the device's threads costs more than they save. */
    SERIES_DIVISOR = 8
};

typedef struct {
    af_gcm_batch batch;
    af_ticket ticket;
    size_t taken;
} batch_slot;

struct af_gcm_series {
    aesflow_device *device;
    aesflow_key key;
    uint8_t base_nonce[AF_NONCE_BYTES];
    const uint8_t *hash_key;

    af_gcm_messages waiting; /* those that are in no batch yet, */
    uint64_t first_waiting;  /* and the number of the first */
    size_t per_batch;
    size_t left;

    size_t slot_count, oldest, filled;
    batch_slot slots[]; /* a ring */
};

static size_t size_with(size_t slot_count) {
    return sizeof(af_gcm_series) + slot_count * sizeof(batch_slot);
}

aesflow_err af_gcm_series_new(af_gcm_series **out, aesflow_device *device, const aesflow_key *key,
                              const uint8_t base_nonce[AF_NONCE_BYTES]) {
    const af_backend *backend = af_device_backend(device);
    /* One slot more than the depth keeps the queue full while the oldest is being taken. */
    const size_t slot_count = backend->takes_runs ? backend->depth + 1 : 0;
    af_gcm_series *series = OPENSSL_zalloc(size_with(slot_count));
    if (!series)
        return af_fail_memory();
    series->device = device;
    af_set_key(&series->key, key->bytes, key->len);
    memcpy(series->base_nonce, base_nonce, sizeof series->base_nonce);
    series->slot_count = slot_count;
    *out = series;
    return AESFLOW_OK;
}

void af_gcm_series_free(af_gcm_series *series) {
    if (!series)
        return;
    af_device_forget(series->device);
    af_wipe_stack();
    for (size_t i = 0; i < series->slot_count; i++)
        af_gcm_batch_free(&series->slots[i].batch);
    OPENSSL_clear_free(series, size_with(series->slot_count));
}

static size_t most_per_batch(const af_backend *backend, size_t text_bytes) {
    return (size_t)(backend->batch_blocks / BATCH_DIVISOR / af_gcm_blocks(text_bytes));
}

bool af_gcm_series_suits(const af_gcm_series *series, uint64_t count, size_t text_bytes) {
    const af_backend *backend = af_device_backend(series->device);
    if (!backend->takes_runs || most_per_batch(backend, text_bytes) == 0)
        return false;
    return count * af_gcm_blocks(text_bytes) > backend->batch_blocks / SERIES_DIVISOR;
}

void af_gcm_series_start(af_gcm_series *series, const uint8_t hash_key[AESFLOW_BLOCK_BYTES],
                         const af_gcm_messages *messages, uint64_t first) {
    const af_backend *backend = af_device_backend(series->device);
    const size_t most = most_per_batch(backend, af_gcm_text_bytes(messages));
    const size_t share = (messages->count + backend->depth - 1) / backend->depth;
    series->hash_key = hash_key;
    series->waiting = *messages;
    series->first_waiting = first;
    series->per_batch = af_min(most, share); /* so that a short series has every thread too */
    series->left = messages->count;
}

size_t af_gcm_series_left(const af_gcm_series *series) {
    return series->left;
}

/* Hands the device the next batch, in the next free slot. */
static aesflow_err submit(af_gcm_series *series) {
    batch_slot *slot = &series->slots[(series->oldest + series->filled) % series->slot_count];
    af_gcm_messages messages = series->waiting;
    messages.count = af_min(messages.count, series->per_batch);
    const aesflow_err err = af_gcm_batch_prepare(&slot->batch, series->hash_key, &messages);
    if (err)
        return err;

    const size_t blocks_of_each = (size_t)af_gcm_blocks(af_gcm_text_bytes(&messages));
    af_batch batch = {.kind = AF_RUNS,
                      .key = &series->key,
                      .blocks = messages.count * blocks_of_each,
                      .runs = {.blocks_of_each = blocks_of_each,
                               .first = series->first_waiting,
                               .use = af_gcm_batch_work,
                               .user = &slot->batch}};
    memcpy(batch.counter, series->base_nonce, AF_NONCE_BYTES);
    af_store_be32(batch.counter + AF_NONCE_BYTES, AF_GCM_FIRST_COUNT);

    slot->taken = 0;
    series->filled++;
    series->waiting.in += messages.count * messages.in_bytes;
    series->waiting.count -= messages.count;
    series->first_waiting += messages.count;
    return af_device_submit(series->device, &slot->ticket, &batch);
}

aesflow_err af_gcm_series_take(af_gcm_series *series, const uint8_t **output) {
    aesflow_err err = AESFLOW_OK;
    while (!err && series->filled < series->slot_count && series->waiting.count > 0)
        err = submit(series);
    batch_slot *slot = &series->slots[series->oldest];
    if (!err)
        err = af_device_await(series->device, slot->ticket);
    if (err)
        return err;

    *output = af_gcm_batch_output(&slot->batch, slot->taken);
    slot->taken++;
    series->left--;
    if (slot->taken == slot->batch.messages.count) {
        series->oldest = (series->oldest + 1) % series->slot_count;
        series->filled--;
    }
    return AESFLOW_OK;
}

void af_gcm_series_drop(af_gcm_series *series) {
    if (series->filled > 0)
        af_device_forget(series->device);
}
