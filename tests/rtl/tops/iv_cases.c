/* iv_cases.c: when an IV may come, and how the counter counts from it. */
#include "groups.h"
#include "steps.h"

#include <string.h>

enum { SEVERAL = 3 };

/* Runs with only one of the two sources, and then with both. */
static void lead_with(bench *b, pace first, size_t cycles) {
    add_unit(b, 0);
    add_unit(b, 0);
    b->pace = first;
    bench_run(b, cycles);
    b->pace = FLOWING;
    bench_drain(b);
}

static void an_iv_may_come_before_with_or_after_the_first_beat(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    for (size_t lead = 0; lead < 200; lead += 1 + lead / 8) {
        lead_with(b, (pace){.iv = ALWAYS, .sink = ALWAYS}, lead);
        lead_with(b, (pace){.source = ALWAYS, .sink = ALWAYS}, lead);
    }
}

static void a_first_beat_is_accepted_before_its_iv_and_keeps_its_key(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    const size_t sizes[] = {b->beat_bytes, 2 * BLOCK};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        b->pace.iv = 0;
        unit *u = bench_add(b, 0, sizes[i]);
        if (b->config->mode->has_tags) {
            set_gcm_ports(u, 0, ENCRYPT);
        }
        bench_cycle(b);
        assert_int_equal(b->units_begun, b->added);
        bench_give_key(b, 0, NULL);
        add_unit(b, 0);
        bench_run(b, PATIENCE);
        assert_false(b->out.m.valid);
        b->pace = FLOWING;
        bench_drain(b);
    }
}

static void an_iv_that_waits_for_its_packet_delays_no_key(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    b->pace.source = 0;
    for (int packet = 0; packet < SEVERAL; packet++) {
        add_unit(b, 0);
    }
    for (int cycle = 0; cycle < 100; cycle++) {
        bench_cycle(b);
        assert_true(b->out.key_ready);
    }
    assert_true(b->ivs_in > b->units_begun);
    for (int key = 0; key < SEVERAL; key++) {
        bench_give_key(b, 0, NULL);
    }
    b->pace = FLOWING;
    bench_drain(b);
}

static void a_packet_that_waits_for_its_iv_delays_no_other_slots_key(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    b->pace.iv = 0;
    bench_add(b, 0, 2 * BLOCK);
    bench_run(b, 100);
    assert_true(b->out.key_ready);
    for (int key = 0; key < SEVERAL; key++) {
        bench_give_key(b, 1, NULL);
    }
    b->pace = FLOWING;
    add_unit(b, 1);
    bench_drain(b);
}

/* A counter may look ahead for its carries, so the hard case is one just after a load. All bits
 * but one are set, so that a look-ahead that forgets any bit fails. With all set, it wraps. */
static void a_carry_stops_at_any_bit_however_soon_it_comes(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    for (unsigned zero_bit = 0; zero_bit <= 128; zero_bit++) {
        b->pace.source = zero_bit % 8 == 3 ? ALWAYS / 2 : ALWAYS;
        for (uint8_t steps_left = 0; steps_left < 4; steps_left++) {
            uint8_t *iv = bench_add(b, 0, (steps_left + 2U) * BLOCK)->iv;
            memset(iv, 0xff, BLOCK);
            iv[BLOCK - 1] -= steps_left;
            if (zero_bit < 128) {
                iv[zero_bit / 8] &= (uint8_t) ~(1U << zero_bit % 8);
            }
        }
        bench_send(b);
    }
    bench_drain(b);
}

/* The lowest byte wraps three times: with a carry of one byte, of all sixteen, and of one again. */
static void a_long_packet_counts_on_through_zero(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    hex_decode(bench_add(b, 0, 540 * BLOCK - 1)->iv, BLOCK, "fffffffffffffffffffffffffffffef0");
    bench_drain(b);
}

int run_iv_cases(const top_config *config) {
    const struct CMUnitTest tests[] = {
        TOP_TEST(an_iv_may_come_before_with_or_after_the_first_beat),
        TOP_TEST(a_first_beat_is_accepted_before_its_iv_and_keeps_its_key),
        TOP_TEST(an_iv_that_waits_for_its_packet_delays_no_key),
        TOP_TEST(a_packet_that_waits_for_its_iv_delays_no_other_slots_key),
    };
    const struct CMUnitTest of_whole_counters[] = {
        TOP_TEST(a_carry_stops_at_any_bit_however_soon_it_comes),
        TOP_TEST(a_long_packet_counts_on_through_zero),
    };
    if (!config->mode->takes_ivs) {
        return 0;
    }
    return RUN_TOP_TESTS(tests) + (config->mode->has_tags ? 0 : RUN_TOP_TESTS(of_whole_counters));
}
