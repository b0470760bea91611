/* reset_cases.c: rst and wipe, as the ports show them. erasing.sh looks inside. */
#include "groups.h"
#include "steps.h"

typedef void interruption(bench *b);

/* The first units meet empty slots, and the last one a key. A unit, an IV or a key that outlasted
 * the interruption would show in them. Returns the cycles until the core took a beat. */
static uint64_t assert_as_new(bench *b) {
    b->pace = FLOWING;
    add_unit(b, 0);
    add_unit(b, last_slot(b));
    const uint64_t closed = bench_await(b, &b->out.s_ready, true);
    bench_send(b);
    bench_give_key(b, 0, NULL);
    bench_add(b, 0, BLOCK);
    bench_drain(b);
    return closed;
}

/* With no packet before it, a hash key is the first to meet what the interruption has left.
 * Returns the cycles until the core would take a beat. */
static uint64_t assert_takes_a_key_first(bench *b) {
    b->pace = FLOWING;
    bench_offer_key(b, 0, NULL);
    const uint64_t closed = bench_await(b, &b->out.s_ready, true);
    bench_await(b, &b->in.key.valid, false);
    bench_await(b, &b->out.key_ready, true);
    add_unit(b, 0);
    bench_drain(b);
    return closed;
}

static void one_cycle_of_rst_or_wipe_starts_the_core_from_any_state(void **state) {
    bench *b = *state;
    const uint64_t closed = assert_as_new(b);
    for (int run = 0; run < 18; run++) {
        pins_close(&b->ports);
        open_top(&b->ports, b->config->model, &b->random);
        if (run % 3 == 0) {
            bench_wipe(b);
            assert_as_new(b);
        } else {
            bench_reset(b);
            assert_int_equal(run % 3 == 1 ? assert_as_new(b) : assert_takes_a_key_first(b), closed);
        }
    }
}

static void assert_empties_every_slot(bench *b, interruption *interrupt) {
    load_every_slot(b);
    interrupt(b);
    for (size_t slot = 0; slot < SLOT_NUMBERS; slot++) {
        add_unit(b, slot);
    }
    bench_drain(b);
}

static void rst_and_wipe_empty_every_slot(void **state) {
    assert_empties_every_slot(*state, bench_reset);
    assert_empties_every_slot(*state, bench_wipe);
}

/* The offsets run through a key's load, with a second key waiting. Last comes a full queue. */
static void assert_drops_everything(bench *b, interruption *interrupt, size_t sparseness) {
    enum { MORE_STATES_THAN_FIT = 200 };
    interrupt(b);
    const uint64_t closed = assert_as_new(b);
    for (size_t offset = 0; offset < PATIENCE / 2; offset += 1 + offset / sparseness) {
        if (chance(&b->random, ALWAYS / 2)) {
            bench_offer_key(b, last_slot(b), NULL);
        }
        b->pace.sink = chance(&b->random, ALWAYS / 2) ? ALWAYS : ALWAYS / 10;
        b->pace.key = 2;
        b->pace.key_slots = 1;
        for (size_t cycle = 0; cycle < offset; cycle++) {
            if (b->added < b->units_in + 2) {
                add_any_unit(b);
            }
            bench_cycle(b);
        }
        interrupt(b);
        const bool key_first = chance(&b->random, ALWAYS / 2);
        assert_int_equal(key_first ? assert_takes_a_key_first(b) : assert_as_new(b), closed);
    }

    b->pace = FLOWING;
    for (size_t states = 0; states < MORE_STATES_THAN_FIT; states++) {
        bench_add(b, 0, BLOCK);
    }
    bench_fill(b);
    interrupt(b);
    assert_int_equal(assert_as_new(b), closed);
}

/* The matrix has time for every cycle that the first units take to pass at width 128. */
static void rst_at_any_cycle_drops_units_ivs_and_keys(void **state) {
    enum { QUICK = 8, THOROUGH = 128 };
    bench *b = *state;
    assert_drops_everything(b, bench_reset, b->config->matrix ? THOROUGH : QUICK);
}

static void wipe_early_or_late_drops_units_ivs_and_keys(void **state) {
    enum { SPARSE = 2 }; /* a wipe is long, and begins with the reset that has just been tested */
    assert_drops_everything(*state, bench_wipe, SPARSE);
}

/* Whatever the load was about to do, it must not mark the slot as full, nor spoil the next key. */
static void rst_at_any_cycle_of_a_load_leaves_the_slot_empty(void **state) {
    bench *b = *state;
    bench_give_key(b, last_slot(b), NULL);
    const uint64_t load = bench_await(b, &b->out.key_ready, true);
    for (size_t offset = 0; offset <= load + 2; offset++) {
        bench_give_key(b, last_slot(b), NULL);
        bench_run(b, offset);
        bench_reset(b);
        assert_as_new(b);
    }
}

static void a_long_rst_or_wipe_is_as_good_as_a_short_one(void **state) {
    bench *b = *state;
    for (int run = 0; run < 2; run++) {
        load_slot(b, 0);
        for (int cycle = 0; cycle < 40; cycle++) {
            bench_offer_key(b, 0, NULL);
            add_unit(b, 0);
            (run ? bench_wipe : bench_reset)(b);
        }
        assert_as_new(b);
    }
}

static void rst_or_wipe_during_a_wipe_starts_it_again(void **state) {
    bench *b = *state;
    const uint64_t reset_cycles = bench_await(b, &b->out.key_ready, true);
    bench_wipe(b);
    const uint64_t wipe_cycles = bench_await(b, &b->out.key_ready, true);
    const uint64_t offsets[] = {
        0, 1, 2, wipe_cycles / 2, wipe_cycles - 3, wipe_cycles - 2, wipe_cycles - 1};
    for (size_t i = 0; i < COUNT(offsets); i++) {
        const uint64_t offset = offsets[i];
        bench_wipe(b);
        bench_run(b, offset);
        bench_wipe(b);
        assert_int_equal(bench_await(b, &b->out.key_ready, true), wipe_cycles);

        bench_wipe(b);
        bench_run(b, offset);
        bench_reset(b);
        /* In the wipe's last two cycles all is erased, and only its own reset is left. */
        const bool is_done = offset >= wipe_cycles - 2;
        assert_int_equal(bench_await(b, &b->out.key_ready, true),
                         is_done ? reset_cycles : wipe_cycles);
        assert_as_new(b);
    }
}

/* Fills the queue, wipes the core, and returns a digest of its ports in the cycles after. They show
 * what is in the queue even while it is not valid. `past` decides all that comes before the wipe.
 */
static uint64_t shown_after_a_wipe(bench *b, const char *past) {
    enum { UNITS = 150, CYCLES = 1500 };
    bench_close(b);
    bench_open(b, b->config, rng_new(past), rng_new(past));
    load_slot(b, 0);
    add_blocks(b, 0, UNITS * BLOCK / b->beat_bytes);
    /* At the narrow widths, the wipe finds the core padding this one. */
    bench_add(b, any_slot(b), 1);
    bench_send(b);
    bench_cycle(b);
    bench_wipe(b);

    b->random = b->secrets = rng_new(__func__);
    bench_await(b, &b->out.key_ready, true);
    uint64_t shown = 0;
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        if (cycle % BLOCK == 0) {
            add_unit(b, 0);
        }
        bench_cycle(b);
        shown = digest_ports(b, shown);
    }
    return shown;
}

static void no_secret_and_no_trace_of_traffic_shows_after_a_wipe(void **state) {
    static const char *const pasts[] = {"a second", "a third", "a fourth"};
    const uint64_t shown = shown_after_a_wipe(*state, "one");
    for (size_t i = 0; i < COUNT(pasts); i++) {
        assert_int_equal(shown_after_a_wipe(*state, pasts[i]), shown);
    }
}

/* So a design may wire its reset to both. */
static void wipe_wins_over_rst_in_the_same_cycle(void **state) {
    bench *b = *state;
    bench_wipe(b);
    const uint64_t wipe_cycles = bench_await(b, &b->out.key_ready, true);
    b->in.rst = true;
    bench_wipe(b);
    b->in.rst = false;
    assert_int_equal(bench_await(b, &b->out.key_ready, true), wipe_cycles);
    assert_as_new(b);
}

int run_reset_cases(const top_config *config) {
    const struct CMUnitTest tests[] = {
        TOP_TEST(one_cycle_of_rst_or_wipe_starts_the_core_from_any_state),
        TOP_TEST(rst_and_wipe_empty_every_slot),
        TOP_TEST(rst_at_any_cycle_drops_units_ivs_and_keys),
        TOP_TEST(wipe_early_or_late_drops_units_ivs_and_keys),
        TOP_TEST(rst_at_any_cycle_of_a_load_leaves_the_slot_empty),
        TOP_TEST(a_long_rst_or_wipe_is_as_good_as_a_short_one),
        TOP_TEST(rst_or_wipe_during_a_wipe_starts_it_again),
        TOP_TEST(no_secret_and_no_trace_of_traffic_shows_after_a_wipe),
        TOP_TEST(wipe_wins_over_rst_in_the_same_cycle),
    };
    return RUN_TOP_TESTS(tests);
}
