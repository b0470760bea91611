/* timing_cases.c: the rate, and the cycle counts in docs/core.md. */
#include "cases.h"

static const traffic flowing = {ALWAYS, ALWAYS, 0};

/* The narrow widths work in fixed slots, so each measure is taken at every phase of them. */
static void wait_for_phase(bench *b, size_t phase) {
    while (b->cycles % b->beats != phase) {
        bench_cycle(b);
    }
}

static void a_beat_moves_every_clock_when_nothing_stalls(void **state) {
    enum { BEATS = 1200 }; /* more than twice what any core holds */
    bench *b = *state;
    bench_load_key(b);
    for (size_t phase = 0; phase < b->beats; phase++) {
        wait_for_phase(b, phase);
        bool started = false;
        for (int i = 0; i < BEATS; i++) {
            assert_true(b->out.s_axis_tready);
            assert_true(b->out.m_axis_tvalid || !started);
            started = b->out.m_axis_tvalid;
            bench_run(b, flowing, 1);
        }
        assert_true(started);
        bench_drain(b);
    }
}

static void the_full_rate_returns_after_a_stall(void **state) {
    bench *b = *state;
    bench_load_key(b);
    bench_run(b, (traffic){ALWAYS, 0, 0}, 1000);
    bench_run(b, flowing, 1000);
    const uint64_t before = b->beats_out;
    bench_run(b, flowing, 1000);
    assert_int_equal(b->beats_out - before, 1000);
}

static uint64_t cycles_until(bench *b, const bool *flag, traffic chances) {
    const uint64_t start = b->cycles;
    while (!*flag) {
        assert_true(b->cycles - start < PATIENCE);
        bench_run(b, chances, 1);
    }
    return b->cycles - start;
}

static void the_documented_cycle_counts_are_those_of_the_core(void **state) {
    const traffic silent = {0, ALWAYS, 0};
    bench *b = *state;
    range latency = {0}, first_key = {0}, key_change = {0};

    /* The cycle after the one of reset is the first. */
    assert_true(1 + cycles_until(b, &b->out.key_ready, silent) <= 2);

    for (size_t phase = 0; phase < b->beats; phase++) {
        bench_reset(b);
        bench_take_key(b);
        widen(&first_key, 1 + cycles_until(b, &b->out.s_axis_tready, silent));

        /* Reset restarts the slots, so the phase is counted from there. */
        bench_run(b, silent, phase);
        widen(&latency, cycles_until(b, &b->out.m_axis_tvalid, flowing));

        const uint64_t lost = b->cycles - b->beats_in;
        bench_offer_key(b);
        bench_send(b, 4 * b->beats);
        widen(&key_change, b->cycles - b->beats_in - lost);
    }
    assert_int_equal(latency.most - latency.least, b->beats - 1); /* or a phase was missed */

    char row[256];
    snprintf(row, sizeof row, "| %u | `10'h%03x` | %d | %s | %s | %s |", b->config->width,
             b->config->table_rounds, b->config->key_agile, latency.text, first_key.text,
             key_change.text);
    assert_documented("docs/core.md", row);
}

int run_timing_cases(const core_config *config) {
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_beat_moves_every_clock_when_nothing_stalls, config),
        BENCH_TEST(the_full_rate_returns_after_a_stall, config),
        BENCH_TEST(the_documented_cycle_counts_are_those_of_the_core, config),
    };
    return cmocka_run_group_tests_name(config->name, tests, NULL, NULL);
}
