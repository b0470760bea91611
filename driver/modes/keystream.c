#include "modes/keystream.h"

#include "base/block.h"
#include "base/error.h"
#include "base/key.h"
#include "device/device.h"
#include "modes/block_buffer.h"

#include <openssl/crypto.h>
#include <string.h>

/* Guessing by 1/32 of the blocks used wastes at most 3% of a link's time when the message ends. */
enum { AHEAD_DIVISOR = 32 };

/* Runs much shorter than a batch are packed into one batch of states, as asking for each one's
 * keystream would cost more than sending its counters. */
enum { PACK_DIVISOR = 16, PACK_BELOW_BLOCKS = 8 };

/* One batch of keystream. */
typedef struct {
    af_block_buffer buffer;
    size_t blocks, used;
    af_ticket ticket;
} batch_slot;

struct af_keystream {
    aesflow_device *device;
    aesflow_key key;
    af_counters counters;
    size_t batch_blocks;
    bool packs_runs;

    uint64_t origin;    /* the number of the first block since the last skip, */
    uint64_t used;      /* of the next to use, */
    uint64_t requested; /* of the first that the device has not been asked for, */
    uint64_t certain;   /* and of the first that may never be used */
    uint64_t ahead;     /* how many blocks to ask for past `certain` */

    size_t slot_count, oldest, filled;
    batch_slot slots[]; /* a ring */
};

static size_t size_with(size_t slot_count) {
    return sizeof(af_keystream) + slot_count * sizeof(batch_slot);
}

aesflow_err af_keystream_new(af_keystream **out, aesflow_device *device, const aesflow_key *key,
                             af_counters counters) {
    const aesflow_err err = af_device_check(device);
    if (err)
        return err;
    const af_backend *backend = af_device_backend(device);
    /* One slot more than the depth keeps the queue full while the oldest is being used. */
    const size_t slot_count = backend->depth + 1;
    af_keystream *stream = OPENSSL_zalloc(size_with(slot_count));
    if (!stream)
        return af_fail_memory();
    stream->device = device;
    af_set_key(&stream->key, key->bytes, key->len);
    stream->counters = counters;
    stream->batch_blocks = backend->batch_blocks;
    stream->packs_runs = counters.run_blocks < PACK_BELOW_BLOCKS ||
                         counters.run_blocks < backend->batch_blocks / PACK_DIVISOR;
    stream->slot_count = slot_count;
    *out = stream;
    return AESFLOW_OK;
}

void af_keystream_free(af_keystream *stream) {
    if (!stream)
        return;
    af_device_forget(stream->device);
    af_wipe_stack();
    for (size_t i = 0; i < stream->slot_count; i++)
        af_block_buffer_free(&stream->slots[i].buffer);
    OPENSSL_clear_free(stream, size_with(stream->slot_count));
}

uint64_t af_keystream_position(const af_keystream *stream) {
    return stream->used;
}

/* Asking the device */

/* Writes the counter of a block, and returns how many from it on, up to `wanted`, a device can
 * count by itself. */
static size_t start_count(const af_keystream *stream, uint8_t counter[AESFLOW_BLOCK_BYTES],
                          uint64_t block, size_t wanted) {
    const af_counters *counters = &stream->counters;
    counters->of_block(counters->context, counter, block);
    const uint64_t left_in_run = counters->run_blocks - block % counters->run_blocks;
    const uint64_t left_to_wrap = (uint64_t)UINT32_MAX + 1 - af_load_be32(counter + AF_NONCE_BYTES);
    return af_min(left_in_run, af_min(left_to_wrap, wanted));
}

static void write_counters(const af_keystream *stream, uint8_t *states, size_t blocks) {
    for (size_t done = 0; done < blocks;) {
        uint8_t counter[AESFLOW_BLOCK_BYTES];
        const size_t count = start_count(stream, counter, stream->requested + done, blocks - done);
        af_counter_states(states + done * AESFLOW_BLOCK_BYTES, counter, 0, count);
        done += count;
    }
}

/* Asks for up to that many more blocks, in the next free slot. */
static aesflow_err request(af_keystream *stream, size_t blocks) {
    batch_slot *slot = &stream->slots[(stream->oldest + stream->filled) % stream->slot_count];
    af_batch batch = {.kind = AF_KEYSTREAM, .key = &stream->key, .blocks = blocks};
    if (!stream->packs_runs)
        batch.blocks = start_count(stream, batch.counter, stream->requested, blocks);
    aesflow_err err = af_block_buffer_reserve(&slot->buffer, batch.blocks);
    if (err)
        return err;
    batch.out = slot->buffer.bytes;
    if (stream->packs_runs) {
        write_counters(stream, slot->buffer.bytes, blocks);
        batch.kind = AF_STATES;
        batch.in = slot->buffer.bytes;
    }
    err = af_device_submit(stream->device, &slot->ticket, &batch);
    if (err)
        return err;
    slot->blocks = batch.blocks;
    slot->used = 0;
    stream->requested += batch.blocks;
    stream->filled++;
    return AESFLOW_OK;
}

static aesflow_err top_up(af_keystream *stream) {
    const uint64_t limit = stream->certain + stream->ahead;
    while (stream->filled < stream->slot_count && stream->requested < limit) {
        const size_t blocks = af_min(limit - stream->requested, stream->batch_blocks);
        /* A guess waits until it is worth a batch, or many short calls would each make one. */
        const bool is_guess = stream->requested >= stream->certain;
        const bool is_worth_a_batch = blocks == stream->batch_blocks || blocks >= stream->ahead / 2;
        if (is_guess && !is_worth_a_batch)
            break;
        const aesflow_err err = request(stream, blocks);
        if (err)
            return err;
    }
    return AESFLOW_OK;
}

aesflow_err af_keystream_expect(af_keystream *stream, uint64_t end) {
    if (end <= stream->certain)
        return AESFLOW_OK;
    stream->certain = end;
    stream->ahead = (stream->used - stream->origin) / AHEAD_DIVISOR;
    return top_up(stream);
}

aesflow_err af_keystream_skip_to(af_keystream *stream, uint64_t block) {
    /* The device must be done with a slot before it is filled again. */
    for (; stream->filled > 0; stream->filled--) {
        const aesflow_err err =
            af_device_await(stream->device, stream->slots[stream->oldest].ticket);
        if (err)
            return err;
        stream->oldest = (stream->oldest + 1) % stream->slot_count;
    }
    stream->origin = block;
    stream->used = block;
    stream->requested = block;
    stream->certain = block;
    stream->ahead = 0;
    return AESFLOW_OK;
}

/* Using what it answers */

/* Uses blocks that are certain or already requested, and refills each slot that it empties. */
static aesflow_err use(af_keystream *stream, uint8_t *out, const uint8_t *in, size_t blocks) {
    while (blocks) {
        batch_slot *slot = &stream->slots[stream->oldest];
        aesflow_err err = af_device_await(stream->device, slot->ticket);
        if (err)
            return err;
        const size_t count = af_min(slot->blocks - slot->used, blocks);
        const size_t len = count * AESFLOW_BLOCK_BYTES;
        af_xor(out, in, slot->buffer.bytes + slot->used * AESFLOW_BLOCK_BYTES, len);
        out += len;
        in += len;
        blocks -= count;
        slot->used += count;
        stream->used += count;
        if (slot->used == slot->blocks) {
            stream->oldest = (stream->oldest + 1) % stream->slot_count;
            stream->filled--;
            err = top_up(stream);
            if (err)
                return err;
        }
    }
    return AESFLOW_OK;
}

aesflow_err af_keystream_xor(af_keystream *stream, uint8_t *out, const uint8_t *in, size_t blocks) {
    const aesflow_err err = af_keystream_expect(stream, stream->used + blocks);
    return err ? err : use(stream, out, in, blocks);
}

aesflow_err af_keystream_xor_on_device(af_keystream *stream, uint8_t *out, const uint8_t *in,
                                       size_t blocks) {
    /* First use up what earlier calls fetched, without fetching more. */
    stream->certain = stream->used;
    stream->ahead = 0;
    size_t done = af_min(stream->requested - stream->used, blocks);
    aesflow_err err = use(stream, out, in, done);

    af_ticket ticket = 0;
    while (!err && done < blocks) {
        af_batch batch = {.kind = AF_KEYSTREAM,
                          .key = &stream->key,
                          .in = in + done * AESFLOW_BLOCK_BYTES,
                          .out = out + done * AESFLOW_BLOCK_BYTES};
        batch.blocks = start_count(stream, batch.counter, stream->used, blocks - done);
        err = af_device_submit(stream->device, &ticket, &batch);
        done += batch.blocks;
        stream->used += batch.blocks;
        stream->requested = stream->used;
    }
    return err ? err : af_device_await(stream->device, ticket);
}
