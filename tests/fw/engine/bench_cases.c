/* bench_cases.c: the engine's benchmark. */
#include "cases.h"
#include "jobs.h"

enum { MOST_LATENCY = 400, MOST_CROSSING = 20, MOST_BLOCKS = 65536 };

static void expect_true_report(rig *r, const key *k, uint8_t op, uint32_t blocks) {
    static uint8_t stream[16 * MOST_BLOCKS];
    uint8_t counter[16], expected[16] = {0};
    rng_fill(&r->random, counter, 16);
    const request q = rig_request(r, op, blocks, k->id, counter);
    r->busy_cycles = 0;
    rig_run(r, 100, 100);

    keystream(stream, op, k, counter, blocks);
    for (size_t at = 0; at < 16 * (size_t)blocks; at++)
        expected[at % 4] ^= stream[at];
    const uint8_t *report = rig_reply(r, &q, STATUS_OK);
    /* On a fast clock the engine is also busy while the run and its end cross. */
    size_t cycles = r->busy_cycles;
    if (r->fast_ratio > 0) {
        cycles = report[4] | (size_t)report[5] << 8 | (size_t)report[6] << 16;
        const size_t as_slow = (size_t)((double)cycles / r->fast_ratio);
        assert_in_range(r->busy_cycles, as_slow, as_slow + MOST_CROSSING);
    }
    for (size_t at = 0; at < 4; at++)
        expected[4 + at] = (uint8_t)(cycles >> 8 * at);
    assert_bytes_equal(report, expected, 16);
    const size_t beats = blocks * 128 / r->engine->width;
    assert_in_range(cycles, beats, beats + MOST_LATENCY);
}

static void a_benchmark_gives_the_digest_and_the_true_cycle_count(void **state) {
    rig *r = *state;
    const key k = load_key(r);
    expect_key_works(r, &k); /* which must not start the count */
    assert_int_equal(r->busy_cycles, 0);
    const uint32_t lengths[] = {1, 2, 300, 600, 2000, r->engine->width == 128 ? MOST_BLOCKS : 3};
    for (size_t i = 0; i < COUNT(lengths); i++)
        expect_true_report(r, &k, i % 2 ? OP_BENCH : bench_op(r), lengths[i]);
    expect_key_refused(r, k.id + 1); /* and the report does not leak into the zeros */
}

static void the_cycle_count_carries_out_of_its_low_byte_on_time(void **state) {
    enum { LOW_BYTE_CYCLES = 256 };
    rig *r = *state;
    const key k = load_key(r);
    for (uint32_t blocks = 1; blocks <= LOW_BYTE_CYCLES; blocks++)
        expect_true_report(r, &k, OP_BENCH, blocks);
}

/* At width 8 it fills every bit of the counts of beats and of cycles. */
static void the_longest_benchmark_runs_to_its_end(void **state) {
    rig *r = *state;
    const key k = load_key(r);
    expect_true_report(r, &k, OP_BENCH, MOST_BLOCKS);
}

static void reset_in_any_cycle_of_a_benchmark_stops_it(void **state) {
    enum { BLOCKS = 40, CYCLES = 200 };
    rig *r = *state;
    key k = load_key(r);
    for (size_t cycles = 0; cycles < CYCLES; cycles++) {
        rig_request(r, OP_BENCH, BLOCKS, k.id, zeros);
        rig_run_cycles(r, cycles);
        rig_reset(r);
        const request refused = rig_request(r, OP_BENCH, BLOCKS, k.id, zeros);
        rig_run(r, 100, 100);
        assert_bytes_equal(rig_reply(r, &refused, STATUS_NO_KEY), zeros, 16);
        k = load_key(r);
        expect_true_report(r, &k, OP_BENCH, 1);
    }
}

int run_bench_cases(void) {
    const struct CMUnitTest tests[] = {
        AT_EVERY_WIDTH(a_benchmark_gives_the_digest_and_the_true_cycle_count),
        AT(128, reset_in_any_cycle_of_a_benchmark_stops_it),
        AT(128, the_cycle_count_carries_out_of_its_low_byte_on_time),
        WITH_OPTIONS(a_benchmark_gives_the_digest_and_the_true_cycle_count),
        FAST(a_benchmark_gives_the_digest_and_the_true_cycle_count),
        FAST_AT(8, the_longest_benchmark_runs_to_its_end),
        FAST_AT(32, reset_in_any_cycle_of_a_benchmark_stops_it),
    };
    return cmocka_run_group_tests_name("bench", tests, NULL, NULL);
}
