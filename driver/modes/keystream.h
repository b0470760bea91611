/* keystream.h: the enciphered counters of a message, fetched from a device ahead of their use.
 *
 * Blocks are numbered from 0 and used in order. A mode says how far its current call will reach,
 * and all of that is asked for at once, as deep as the device's queue. Past that point the stream
 * guesses, by a small part of what it has used already: a long message keeps the device busy
 * between calls, and a short one pays for no block that it does not use.
 */
#ifndef AESFLOW_MODES_KEYSTREAM_H
#define AESFLOW_MODES_KEYSTREAM_H

#include "aesflow.h"

#define AF_ENDLESS_RUN UINT64_MAX

/* Which counter each block enciphers. The blocks lie in runs of one length, and within a run each
 * counter is the last one with its final word stepped, unless that word wraps. */
typedef struct {
    void (*of_block)(const void *context, uint8_t counter[AESFLOW_BLOCK_BYTES], uint64_t block);
    const void *context; /* outlives the stream; not read until a block is expected */
    uint64_t run_blocks;
} af_counters;

typedef struct af_keystream af_keystream;

aesflow_err af_keystream_new(af_keystream **out, aesflow_device *device, const aesflow_key *key,
                             af_counters counters);

/* Wipes the stream, and has the device forget its key. NULL is ignored. */
void af_keystream_free(af_keystream *stream);

/* The number of the next block to be used. */
uint64_t af_keystream_position(const af_keystream *stream);

/* Says that every block before `end` will be used, and starts to fetch them. */
aesflow_err af_keystream_expect(af_keystream *stream, uint64_t end);

/* Moves on to a later block, and drops all that was fetched. It then guesses as a new stream does.
 */
aesflow_err af_keystream_skip_to(af_keystream *stream, uint64_t block);

/* out = in ^ the next blocks. out may be in. */
aesflow_err af_keystream_xor(af_keystream *stream, uint8_t *out, const uint8_t *in, size_t blocks);

/* The same, for a device that xors: the data goes to the device, and nothing is fetched ahead. */
aesflow_err af_keystream_xor_on_device(af_keystream *stream, uint8_t *out, const uint8_t *in,
                                       size_t blocks);

#endif
