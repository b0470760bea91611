#include "steps.h"

#include <stdlib.h>

enum { MOST_PACKET_BYTES = 4 * BLOCK, SELDOM = ALWAYS / 12 };

int open_bench(void **state) {
    const top_config *config = *state;
    bench *b = malloc(sizeof *b);
    assert_non_null(b);
    *state = b;
    bench_open(b, config, rng_new(config->name), rng_new("secrets"));
    return 0;
}

int close_bench(void **state) {
    bench_close(*state);
    free(*state);
    return 0;
}

size_t last_slot(const bench *b) {
    return b->config->key_slots - 1;
}

size_t any_slot(bench *b) {
    return rng_below(&b->random, b->config->key_slots);
}

uint64_t digest_ports(const bench *b, uint64_t digest) {
    for (size_t i = 0; i < MOST_OUTPUT_BYTES; i++) {
        digest = rng_next(&(rng){digest ^ b->ports.shown[i]});
    }
    return digest;
}

void load_slot(bench *b, size_t slot) {
    bench_give_key(b, slot, NULL);
    add_blocks(b, slot, 1);
    bench_drain(b);
    bench_await(b, &b->out.key_ready, true);
}

void load_every_slot(bench *b) {
    for (size_t slot = 0; slot < last_slot(b); slot++) {
        bench_give_key(b, slot, NULL);
    }
    load_slot(b, last_slot(b));
}

void add_blocks(bench *b, size_t slot, size_t beats) {
    for (size_t bytes = 0; bytes < beats * b->beat_bytes; bytes += BLOCK) {
        unit *u = bench_add(b, slot, BLOCK);
        if (b->config->mode->has_tags) {
            set_gcm_ports(u, 0, ENCRYPT);
        }
    }
}

unit *add_unit(bench *b, size_t slot) {
    const bool state = b->config->mode->takes_states;
    return bench_add(b, slot, state ? BLOCK : rng_below(&b->random, MOST_PACKET_BYTES + 1));
}

unit *add_frame(bench *b, size_t slot, frame shape) {
    unit *u = bench_add(b, slot, shape.header + shape.text + (shape.decrypt ? TAG_BYTES : 0));
    set_gcm_ports(u, shape.header, shape.decrypt);
    return u;
}

void add_any_unit(bench *b) {
    rng *r = &b->random;
    const size_t slot = rng_below(r, chance(r, SELDOM) ? SLOT_NUMBERS : b->config->key_slots);
    unit *u = chance(r, SELDOM) ? bench_add(b, slot, rng_below(r, BLOCK)) : add_unit(b, slot);
    while (chance(r, SELDOM)) {
        u->in.kept[rng_below(r, u->in.size)] = false;
    }
}
