/* bench.h: sources, a sink and a scoreboard on the ports of a top that has key slots.
 *
 * A case only arranges traffic. In every cycle the bench fails the case unless:
 *   - the beat on offer is the next one owed, with the key that its slot had before the cycle in
 *     which the unit's first beat was accepted, and stays on offer until it is taken;
 *   - no output has followed an input of the same cycle;
 *   - no handshake is up just after a reset, or during a wipe.
 * Whatever does not count is random: idle buses, bytes that are not kept, the key that comes with
 * key_clear, and tid and tuser after a unit's first beat. */
#ifndef TOPS_BENCH_H
#define TOPS_BENCH_H

#include "modes.h"

/* Chances, in a thousand and each cycle, that a source with something to send offers it, that the
 * sink is ready, and that a random key is offered. */
typedef struct {
    unsigned source, iv, sink, key;
    unsigned clear;     /* of those keys, how many come with key_clear */
    uint16_t key_slots; /* a mask of the slots that they name */
} pace;

#define FLOWING ((pace){.source = ALWAYS, .iv = ALWAYS, .sink = ALWAYS})

enum { MOST_UNITS = 4096 };

typedef struct {
    const top_config *config;
    size_t beat_bytes;
    pins ports;
    rng random;  /* decides all that may change the timing */
    rng secrets; /* gives keys, IVs, data and tuser */
    pace pace;

    top_inputs in;   /* of the next cycle; a valid falls once its word has moved */
    top_outputs out; /* what that cycle will see */

    uint64_t cycles, beats_in, beats_out, keys_in, errors_out;
    uint64_t handshakes; /* a digest of every cycle's */

    /* A ring, and how many of its units have reached each stage. */
    unit units[MOST_UNITS];
    uint64_t added, ivs_in, units_begun, units_in, units_out;
    size_t lanes_in, lanes_out; /* of the units that are under way */

    aesflow_key slots[SLOT_NUMBERS]; /* of no length if empty */
    bool wiping;
    uint64_t wipe_began;
} bench;

/* Powers a core up in a random state, and gives it one cycle of rst. The pace is FLOWING. */
void bench_open(bench *b, const top_config *config, rng random, rng secrets);
void bench_close(bench *b);

/* Queues a unit of `size` random bytes. The case may change it until the next cycle. */
unit *bench_add(bench *b, size_t slot, size_t size);
/* Offers this key, or a random one if NULL. It must be the only one on offer. */
void bench_offer_key(bench *b, size_t slot, const uint8_t *key);
void bench_offer_clear(bench *b, size_t slot);

void bench_cycle(bench *b);
void bench_run(bench *b, size_t cycles);
/* Each of these is one cycle, which drops all that is queued or on offer. */
void bench_reset(bench *b);
void bench_wipe(bench *b);

/* The functions below fail if they must wait for longer than a healthy core could make them. */

/* Runs until the flag, which is in b->in or b->out, has that value. Returns the cycles. */
uint64_t bench_await(bench *b, const bool *flag, bool value);
/* Runs until the counter, which is in *b, has reached that value. */
void bench_reach(bench *b, const uint64_t *counter, uint64_t value);

/* Offers the key, and returns in the cycle after it is taken. */
void bench_give_key(bench *b, size_t slot, const uint8_t *key);
/* Runs until every unit has gone in. */
void bench_send(bench *b);
/* Stops the sink, and runs until the core holds all that it can. More must be queued than that. */
void bench_fill(bench *b);
/* Runs until every unit has come out, and has used up its IV. */
void bench_drain(bench *b);

#endif
