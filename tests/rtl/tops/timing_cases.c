/* timing_cases.c: the rate, and the cycle counts in docs/core.md. */
#include "groups.h"
#include "steps.h"

enum { MANY_BEATS = 1200 }; /* more than any core holds, and than two keys take to load */

static size_t beats_in_a_block(const bench *b) {
    return BLOCK / b->beat_bytes;
}

/* States that go round the first `slots` slots, or else one long packet. */
static void add_a_long_run(bench *b, size_t slots) {
    if (!b->config->mode->takes_states) {
        bench_add(b, slots - 1, MANY_BEATS * b->beat_bytes);
        return;
    }
    for (size_t i = 0; i < MANY_BEATS / beats_in_a_block(b); i++) {
        bench_add(b, i % slots, BLOCK);
    }
}

/* All that is queued goes in with no gap, and comes out with none. */
static void assert_a_beat_moves_every_cycle(bench *b) {
    bool coming_out = false;
    while (b->units_out < b->added) {
        assert_true(b->out.s_ready || b->units_in == b->added);
        assert_true(b->out.m.valid || !coming_out);
        coming_out = b->out.m.valid;
        if (!coming_out && b->units_in == b->added) {
            fail_msg("nothing has come out of %d beats", MANY_BEATS);
        }
        bench_cycle(b);
    }
}

/* The narrow widths work in state times, so each run starts at another phase of them. */
static void wait_for_phase(bench *b, size_t phase) {
    while (b->cycles % beats_in_a_block(b) != phase) {
        bench_cycle(b);
    }
}

static void a_beat_moves_every_cycle_with_another_slot_for_each_state(void **state) {
    bench *b = *state;
    load_every_slot(b);
    for (size_t phase = 0; phase < beats_in_a_block(b); phase++) {
        wait_for_phase(b, phase);
        add_a_long_run(b, b->config->key_slots);
        assert_a_beat_moves_every_cycle(b);
    }
}

/* The slot that is loaded has just been in use. With one slot, it is one that does not exist. */
static void a_beat_moves_every_cycle_while_another_slot_is_loaded_or_cleared(void **state) {
    bench *b = *state;
    const size_t other = b->config->key_slots == 1 ? 1 : last_slot(b);
    load_every_slot(b);
    for (unsigned clear = 0; clear <= ALWAYS; clear += ALWAYS) {
        if (b->config->mode->takes_states) {
            bench_add(b, other, BLOCK);
        }
        add_a_long_run(b, other);
        bench_cycle(b);
        const uint64_t keys = b->keys_in;
        b->pace.key = ALWAYS;
        b->pace.clear = clear;
        b->pace.key_slots = (uint16_t)(1U << other);
        assert_a_beat_moves_every_cycle(b);
        assert_true(b->keys_in >= keys + 2);
        b->pace = FLOWING;
        bench_await(b, &b->in.key.valid, false);
        load_slot(b, other);
    }
}

/* The recipe of docs/core.md: load the other slot, and name it once key_ready is high again. */
static void a_key_may_change_with_no_pause_by_way_of_a_spare_slot(void **state) {
    bench *b = *state;
    const size_t size = b->config->mode->takes_states ? BLOCK : 2 * BLOCK;
    size_t in_use = 0, spare = 1;
    load_slot(b, in_use);
    for (int change = 0; change < 4; change++) {
        bench_offer_key(b, spare, NULL);
        do {
            if (b->units_in == b->added) {
                bench_add(b, in_use, size);
            }
            assert_true(b->out.s_ready && b->cycles < 4 * PATIENCE);
            bench_cycle(b);
        } while (!b->out.key_ready);
        spare = in_use;
        in_use = 1 - spare;
    }
    bench_drain(b);
}

static void the_full_rate_returns_after_a_stall(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    if (b->config->mode->takes_states) {
        add_blocks(b, 0, 3 * MANY_BEATS);
    } else {
        bench_add(b, 0, 3 * MANY_BEATS * b->beat_bytes);
    }
    b->pace.sink = 0;
    bench_run(b, MANY_BEATS);
    b->pace = FLOWING;
    bench_run(b, MANY_BEATS);
    const uint64_t before = b->beats_out;
    bench_run(b, MANY_BEATS);
    assert_int_equal(b->beats_out - before, MANY_BEATS);
}

/* A packet takes the time of its blocks, and at least two cycles. */
static void packets_run_back_to_back(void **state) {
    enum { PACKETS = 100, LEAST_CYCLES = 2 };
    bench *b = *state;
    load_every_slot(b);
    for (size_t size = 1; size <= 5 * BLOCK; size += BLOCK - 1) {
        for (size_t packet = 0; packet < PACKETS; packet++) {
            bench_add(b, packet % b->config->key_slots, size);
        }
        const size_t cycles = (size + BLOCK - 1) / BLOCK * beats_in_a_block(b);
        bench_reach(b, &b->units_out, b->units_out + 1);
        while (b->units_out < b->added) {
            const uint64_t start = b->cycles;
            bench_reach(b, &b->units_out, b->units_out + 1);
            assert_int_equal(b->cycles - start, cycles < LEAST_CYCLES ? LEAST_CYCLES : cycles);
        }
    }
}

static uint64_t cycles_to_answer(bench *b) {
    add_blocks(b, 0, 1);
    const uint64_t cycles = bench_await(b, &b->out.m.valid, true);
    bench_drain(b);
    return cycles;
}

static void the_documented_cycle_counts_are_those_of_the_core(void **state) {
    bench *b = *state;
    const top_config *c = b->config;
    range latency = {0}, key_load = {0}, wipe = {0};

    /* The cycle after the one of reset is the first. */
    assert_true(1 + bench_await(b, &b->out.key_ready, true) <= 2);

    load_slot(b, 0);
    for (size_t phase = 0; phase < beats_in_a_block(b); phase++) {
        wait_for_phase(b, phase);
        widen(&latency, cycles_to_answer(b));

        wait_for_phase(b, phase);
        bench_give_key(b, 0, NULL);
        widen(&key_load, 1 + bench_await(b, &b->out.key_ready, true));
    }
    bench_wipe(b);
    widen(&wipe, 1 + bench_await(b, &b->out.key_ready, true));

    char row[256];
    snprintf(row, sizeof row, "| `%s`%s | %u | %u | %u | `14'h%04x` | %s | %s | %s |", c->mode->top,
             c->inverse ? ", inverse" : "", c->width, c->key_bits, c->key_slots, c->table_rounds,
             latency.text, key_load.text, wipe.text);
    assert_documented("docs/core.md", row);
}

int run_timing_cases(const top_config *config) {
    const struct CMUnitTest tests[] = {
        TOP_TEST(a_beat_moves_every_cycle_with_another_slot_for_each_state),
        TOP_TEST(a_beat_moves_every_cycle_while_another_slot_is_loaded_or_cleared),
        TOP_TEST(the_full_rate_returns_after_a_stall),
    };
    const struct CMUnitTest of_slots[] = {
        TOP_TEST(a_key_may_change_with_no_pause_by_way_of_a_spare_slot)};
    const struct CMUnitTest of_packets[] = {TOP_TEST(packets_run_back_to_back)};
    const struct CMUnitTest of_docs[] = {
        TOP_TEST(the_documented_cycle_counts_are_those_of_the_core)};
    int failed = 0;
    if (!config->mode->has_tags) { /* else gcm_timing_cases.c has the rates */
        failed += RUN_TOP_TESTS(tests);
        failed += config->key_slots == 1 ? 0 : RUN_TOP_TESTS(of_slots);
        failed += config->mode->takes_states ? 0 : RUN_TOP_TESTS(of_packets);
    }
    failed += config->matrix ? 0 : RUN_TOP_TESTS(of_docs);
    return failed;
}
