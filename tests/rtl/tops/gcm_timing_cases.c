/* gcm_timing_cases.c: the rate of aesflow_gcm, and what a key may cost it. */
#include "groups.h"
#include "steps.h"

#include <string.h>

static size_t blocks_in(size_t bytes) {
    return (bytes + BLOCK - 1) / BLOCK;
}

static size_t state_time(const bench *b) {
    return BLOCK / b->beat_bytes;
}

/* A state time for each block and for the tag, and above width 8 one more. */
static size_t most_cycles(const bench *b, size_t header, size_t text) {
    const size_t spare = b->config->width > 8;
    return (blocks_in(header) + blocks_in(text) + 1 + spare) * state_time(b);
}

/* Queues frames of one size, each with a new IV, slot and direction. */
static void add_run(bench *b, size_t packets, size_t slots, size_t header, size_t text) {
    for (size_t packet = 0; packet < packets; packet++) {
        const bool decrypt = chance(&b->random, ALWAYS / 2);
        add_frame(b, packet % slots, (frame){header, text, decrypt});
    }
}

/* No credit may ever be short either, so the frames of all sizes make one unbroken run. */
static void packets_of_every_shape_run_back_to_back(void **state) {
    enum { MOST_HEADER = 2 * BLOCK + 1, MOST_TEXT = 3 * BLOCK + 1, EACH = 3, SLACK = 3 };
    bench *b = *state;
    load_every_slot(b);
    for (size_t header = 0; header <= MOST_HEADER; header++) {
        for (size_t text = 0; text <= MOST_TEXT; text++) {
            add_run(b, EACH, b->config->key_slots, header, text);
        }
        /* An IV is taken in the cycle after the packet before it has started. */
        const uint64_t first = b->added - EACH * (MOST_TEXT + 1);
        add_run(b, SLACK, 1, 0, 0);
        bench_reach(b, &b->ivs_in, first + 2);
        for (size_t packet = 0; packet < EACH * (MOST_TEXT + 1); packet++) {
            const uint64_t start = b->cycles;
            bench_reach(b, &b->ivs_in, b->ivs_in + 1);
            assert_in_range(b->cycles - start, 1, most_cycles(b, header, packet / EACH));
        }
    }
    bench_drain(b);
}

/* Sends three of a packet whose body has `size` bytes, and returns the cycles of the second. */
static uint64_t cycles_of(bench *b, size_t size, size_t aad_bytes, bool decrypt, bool pads) {
    enum { PACKETS = 3, SLACK = 2 };
    const size_t bytes = size + (decrypt ? TAG_BYTES : 0);
    const uint64_t first = b->added;
    for (size_t packet = 0; packet < PACKETS + SLACK; packet++) {
        unit *u = bench_add(b, 0, bytes + pads);
        set_gcm_ports(u, aad_bytes, decrypt);
        if (pads) {
            u->in.kept[bytes] = false;
        }
    }
    bench_reach(b, &b->ivs_in, first + PACKETS);
    const uint64_t start = b->cycles;
    bench_reach(b, &b->ivs_in, first + PACKETS + 1);
    return b->cycles - start;
}

static void a_header_cut_short_or_an_empty_last_beat_costs_no_more(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    for (size_t size = 0; size <= 2 * BLOCK; size++) {
        const bool decrypt = size % 2;
        for (size_t excess = 1; excess <= 2 * BLOCK; excess += 5) {
            assert_in_range(cycles_of(b, size, size + excess, decrypt, false), 1,
                            most_cycles(b, size, 0));
        }
        /* After a whole state, such a beat begins another. */
        for (size_t header = 0; header <= size && size % BLOCK != 0; header += 1 + size / 4) {
            assert_in_range(cycles_of(b, size, header, decrypt, true), 1,
                            most_cycles(b, header, size - header));
        }
    }
    bench_drain(b);
}

static void a_long_frame_moves_a_beat_every_cycle_even_after_a_stall(void **state) {
    enum { BEATS = 1200 }; /* more than any core holds */
    bench *b = *state;
    load_slot(b, 0);
    for (int decrypt = 0; decrypt <= 1; decrypt++) {
        add_frame(b, 0, (frame){13, 5 * BEATS * b->beat_bytes, decrypt});
        for (unsigned sink = ALWAYS, run = 0; run < 2; run++, sink = 0) {
            b->pace.sink = sink;
            bench_run(b, BEATS / 2);
            b->pace = FLOWING;
            bench_run(b, BEATS / 2);
            const uint64_t before = b->beats_out;
            bench_run(b, BEATS);
            assert_int_equal(b->beats_out - before, BEATS);
        }
        bench_drain(b);
    }
}

/* The least MACsec frames, 28 + 48 bytes, in slot 0. With one slot, the other does not exist. */
static uint64_t cycles_for_a_run(bench *b, bool loads_a_key) {
    enum { PACKETS = 200 };
    const uint64_t start = b->cycles;
    for (size_t packet = 0; packet < PACKETS; packet++) {
        add_frame(b, 0, (frame){28, 48, packet % 2});
    }
    if (loads_a_key) {
        bench_offer_key(b, 1, NULL);
    }
    bench_send(b);
    assert_true(b->out.key_ready);
    const uint64_t cycles = b->cycles - start;
    bench_drain(b);
    return cycles;
}

static void another_slots_key_costs_the_stream_at_most_32_state_times(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    const uint64_t undisturbed = cycles_for_a_run(b, false);
    assert_in_range(cycles_for_a_run(b, true), undisturbed, undisturbed + 32 * state_time(b));
    add_frame(b, 1, (frame){0, 12 * BLOCK, ENCRYPT});
    bench_drain(b);
}

/* The rate is a sawtooth, so the plot has the texts that fill a block and those a byte longer. */
static size_t next_corner(size_t text) {
    return text + (text % BLOCK == 0 ? 1 : BLOCK - 1);
}

static void the_plotted_rates_are_those_of_the_core(void **state) {
    enum { HEADER = 28, LEAST_TEXT = 48, MOST_TEXT = 1506, SLACK = 3 };
    bench *b = *state;
    load_slot(b, 0);
    const uint64_t first = b->added;
    for (size_t text = LEAST_TEXT; text <= MOST_TEXT; text = next_corner(text)) {
        add_frame(b, 0, (frame){HEADER, text, ENCRYPT});
    }
    add_run(b, SLACK, 1, 0, 0);
    bench_reach(b, &b->ivs_in, first + 2);

    char row[MOST_ROW_BYTES] = "points=\"";
    for (size_t text = LEAST_TEXT; text <= MOST_TEXT; text = next_corner(text)) {
        const uint64_t start = b->cycles;
        bench_reach(b, &b->ivs_in, b->ivs_in + 1);
        const size_t bytes = HEADER + text + TAG_BYTES, used = strlen(row);
        const double most_bytes = (double)((b->cycles - start) * b->beat_bytes);
        snprintf(row + used, sizeof row - used, "%zu,%.1f%c", bytes,
                 100 * (double)bytes / most_bytes, next_corner(text) > MOST_TEXT ? '"' : ' ');
    }
    bench_drain(b);
    assert_documented("docs/gcm-rate.svg", row);
}

int run_gcm_timing_cases(const top_config *config) {
    const struct CMUnitTest tests[] = {
        TOP_TEST(packets_of_every_shape_run_back_to_back),
        TOP_TEST(a_header_cut_short_or_an_empty_last_beat_costs_no_more),
        TOP_TEST(the_plotted_rates_are_those_of_the_core),
        TOP_TEST(a_long_frame_moves_a_beat_every_cycle_even_after_a_stall),
        TOP_TEST(another_slots_key_costs_the_stream_at_most_32_state_times),
    };
    return RUN_TOP_TESTS(tests);
}
