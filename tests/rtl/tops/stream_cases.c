/* stream_cases.c: units of every shape, healthy and faulty, under gaps and stalls. */
#include "groups.h"
#include "steps.h"

#include <string.h>

static size_t longest(const bench *b) {
    return b->config->mode->takes_states ? BLOCK : 3 * BLOCK;
}

/* In aesflow_block, all but the longest are faulty. */
static void a_unit_may_end_at_any_byte_and_the_next_is_right(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    for (size_t size = 0; size <= longest(b); size++) {
        bench_add(b, 0, size);
        bench_add(b, 0, BLOCK);
    }
    for (size_t size = 0; size <= longest(b); size++) {
        bench_add(b, 0, size);
    }
    bench_drain(b);
}

/* With the empty beat alone, it is an empty packet. */
static void a_last_beat_may_keep_nothing(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    for (size_t size = b->beat_bytes; size <= longest(b); size += b->beat_bytes) {
        unit *u = bench_add(b, 0, size);
        memset(u->in.kept + size - b->beat_bytes, false, b->beat_bytes);
        bench_add(b, 0, BLOCK);
    }
    bench_drain(b);
}

static void a_hole_at_any_byte_spoils_only_its_own_unit(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    for (size_t hole = 0; hole < longest(b); hole++) {
        bench_add(b, 0, longest(b))->in.kept[hole] = false;
        bench_add(b, 0, BLOCK);
        /* This one runs to the end, so the beats after its first are empty. */
        memset(bench_add(b, 0, longest(b))->in.kept + hole, false, longest(b) - hole);
        bench_add(b, 0, BLOCK);
    }
    bench_drain(b);
}

static void a_unit_of_any_length_for_an_empty_slot_comes_out_as_zeros(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    for (size_t size = 0; size <= longest(b); size++) {
        bench_add(b, 1 + size % (SLOT_NUMBERS - 1), size);
        bench_add(b, 0, BLOCK);
    }
    bench_drain(b);
}

/* One-beat units are the most that a queue can be asked to hold. */
static void a_stopped_sink_loses_nothing(void **state) {
    /* Far more than any core holds, even if many GCM packets come out shorter than they went in. */
    enum { BEATS = 2400 };
    bench *b = *state;
    const size_t sizes[] = {b->beat_bytes, BLOCK};
    load_slot(b, 0);
    for (size_t i = 0; i < 2; i++) {
        for (size_t bytes = 0; bytes < BEATS * b->beat_bytes; bytes += sizes[i]) {
            bench_add(b, 0, sizes[i]);
        }
        bench_fill(b);
        b->pace = FLOWING;
        bench_drain(b);
    }
}

static void run_every_mix_of_paces(bench *b, size_t cycles_each) {
    static const unsigned rates[] = {ALWAYS, 900, 500, 100};
    load_every_slot(b);
    for (size_t mix = 0; mix < 32; mix++) {
        b->pace = (pace){.source = rates[mix % 4],
                         .iv = rates[rng_below(&b->random, 4)],
                         .sink = rates[mix / 4 % 4],
                         .key = mix < 16 ? 0 : 5,
                         .clear = ALWAYS / 8,
                         .key_slots = (uint16_t)((2U << b->config->key_slots) - 1)};
        for (const uint64_t end = b->cycles + cycles_each; b->cycles < end;) {
            add_any_unit(b);
            bench_reach(b, &b->units_in, b->added - 1);
        }
    }
    bench_drain(b);
}

static void random_gaps_stalls_faults_and_keys_lose_nothing(void **state) {
    bench *b = *state;
    run_every_mix_of_paces(b, 1000);
    assert_true(b->keys_in > b->config->key_slots + 8);
}

static void no_handshake_depends_on_a_key_or_a_data_bit(void **state) {
    static const char *const secrets[] = {"one", "another"};
    bench *b = *state;
    uint64_t handshakes[2];
    for (size_t run = 0; run < 2; run++) {
        bench_close(b);
        bench_open(b, b->config, rng_new(__func__), rng_new(secrets[run]));
        run_every_mix_of_paces(b, 100);
        handshakes[run] = b->handshakes;
    }
    assert_int_equal(handshakes[0], handshakes[1]);
}

int run_stream_cases(const top_config *config) {
    const struct CMUnitTest tests[] = {
        TOP_TEST(a_unit_may_end_at_any_byte_and_the_next_is_right),
        TOP_TEST(a_last_beat_may_keep_nothing),
        TOP_TEST(a_hole_at_any_byte_spoils_only_its_own_unit),
        TOP_TEST(a_unit_of_any_length_for_an_empty_slot_comes_out_as_zeros),
        TOP_TEST(a_stopped_sink_loses_nothing),
        TOP_TEST(random_gaps_stalls_faults_and_keys_lose_nothing),
        TOP_TEST(no_handshake_depends_on_a_key_or_a_data_bit),
    };
    return RUN_TOP_TESTS(tests);
}
