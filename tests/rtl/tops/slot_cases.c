/* slot_cases.c: which key a unit meets, and what a key may delay. */
#include "groups.h"
#include "steps.h"

enum { EVERY_SLOT = 0xffff, SEVERAL = 3 };

static void send_a_unit_to_every_slot_number(bench *b) {
    for (size_t slot = 0; slot < SLOT_NUMBERS; slot++) {
        bench_add(b, slot, BLOCK);
    }
    bench_drain(b);
}

static void a_key_fills_its_own_slot_and_one_past_the_last_is_ignored(void **state) {
    bench *b = *state;
    send_a_unit_to_every_slot_number(b);
    for (size_t slot = 0; slot < SLOT_NUMBERS; slot++) {
        bench_give_key(b, slot, NULL);
        send_a_unit_to_every_slot_number(b);
    }
}

static void key_clear_empties_its_own_slot_and_no_other(void **state) {
    bench *b = *state;
    load_every_slot(b);
    for (size_t slot = SLOT_NUMBERS; slot-- > 0;) {
        bench_offer_clear(b, slot);
        bench_await(b, &b->in.key.valid, false);
        send_a_unit_to_every_slot_number(b);
    }
    load_slot(b, 0);
}

/* In a gap, the ports show another slot's number. */
static void every_slot_serves_units_that_have_gaps(void **state) {
    bench *b = *state;
    load_every_slot(b);
    b->pace.source = ALWAYS / 3;
    for (size_t slot = 0; slot <= last_slot(b); slot++) {
        bench_add(b, slot, b->config->mode->takes_states ? BLOCK : 5 * BLOCK);
    }
    bench_drain(b);
}

/* Units go in from before the cycle that takes the key until after it, so the key meets each beat
 * of a unit in turn. A third of the runs empty the slot, and the next then finds it empty. */
static void a_key_or_a_clear_applies_from_the_cycle_after_it_is_taken(void **state) {
    bench *b = *state;
    const size_t offsets = BLOCK / b->beat_bytes + 4;
    for (size_t run = 0; run < SEVERAL * offsets; run++) {
        bench_await(b, &b->out.key_ready, true);
        add_blocks(b, last_slot(b), 2 * offsets);
        bench_run(b, run / SEVERAL);
        bench_offer_key(b, last_slot(b), NULL);
        b->in.key.clear = run % SEVERAL == 2;
        bench_cycle(b);
        assert_false(b->in.key.valid);
        bench_drain(b);
    }
}

/* A new key must not overtake the last unit of the old one, wherever that has got to. */
static void a_unit_in_flight_keeps_its_key(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    for (size_t offset = 0;; offset += 1 + offset / 4) {
        assert_true(offset < PATIENCE);
        bench_add(b, 0, BLOCK);
        bench_send(b);
        bench_run(b, offset);
        if (b->units_out == b->added) {
            return;
        }
        load_slot(b, 0);
    }
}

static void a_unit_for_a_slot_being_loaded_is_accepted_and_waits(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    bench_give_key(b, last_slot(b), NULL);
    const uint64_t begun = b->units_begun;
    bench_add(b, last_slot(b), BLOCK);
    bench_cycle(b);
    assert_int_equal(b->units_begun, begun + 1);
    add_unit(b, 0);
    add_unit(b, last_slot(b));
    bench_drain(b);
}

/* While a first beat waits, the ports show the next, which has another shape. */
static void a_short_or_faulty_unit_keeps_its_shape_while_it_waits(void **state) {
    bench *b = *state;
    for (size_t beats = 0; beats <= 2; beats++) {
        const size_t size = beats * b->beat_bytes < BLOCK ? beats * b->beat_bytes : BLOCK - beats;
        for (int clear = 0; clear <= 1; clear++) {
            bench_offer_key(b, 0, NULL);
            b->in.key.clear = clear;
            bench_await(b, &b->in.key.valid, false);
            bench_add(b, 0, size);
            bench_add(b, 0, BLOCK);
            bench_drain(b);
        }
    }
}

/* The second key is taken as soon as the core allows, with units still waiting for the first. */
static void units_between_two_keys_for_one_slot_meet_the_first(void **state) {
    bench *b = *state;
    for (size_t beats = 1; beats < 40; beats += 1 + beats / 2) {
        bench_give_key(b, 0, NULL);
        add_blocks(b, 0, beats);
        b->pace.sink = beats % 2 ? ALWAYS : ALWAYS / 10;
    }
    bench_drain(b);
}

static void an_open_unit_keeps_its_key_for_as_long_as_it_lasts(void **state) {
    bench *b = *state;
    const size_t size = b->config->mode->takes_states ? BLOCK : 5 * BLOCK;
    for (size_t beats = 1; beats * b->beat_bytes < size; beats *= 4) {
        for (int clear = 0; clear <= 1; clear++) {
            load_slot(b, last_slot(b));
            bench_add(b, last_slot(b), size);
            bench_reach(b, &b->beats_in, b->beats_in + beats);
            b->pace.source = 0;
            bench_offer_key(b, last_slot(b), NULL);
            b->in.key.clear = clear;
            bench_run(b, PATIENCE / 2);
            assert_false(b->in.key.valid);
            b->pace = FLOWING;
            add_unit(b, last_slot(b));
            bench_drain(b);
        }
    }
}

static void an_open_unit_does_not_delay_the_keys_of_other_slots(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    bench_add(b, 0, b->config->mode->takes_states ? BLOCK : 5 * BLOCK);
    bench_cycle(b);
    b->pace.source = 0;
    for (int key = 0; key < SEVERAL; key++) {
        bench_give_key(b, 1, NULL);
    }
    b->pace = FLOWING;
    add_unit(b, 1);
    bench_drain(b);
}

static void units_held_by_a_stopped_sink_keep_their_key(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    b->pace.sink = 0;
    add_blocks(b, 0, PATIENCE / 2);
    bench_run(b, PATIENCE / 2);
    assert_false(b->out.s_ready);
    bench_offer_key(b, 0, NULL);
    bench_run(b, PATIENCE / 2);
    b->pace = FLOWING;
    bench_drain(b);
}

static void a_held_key_valid_starves_neither_units_nor_keys(void **state) {
    static const uint16_t masks[] = {1, EVERY_SLOT};
    bench *b = *state;
    for (size_t i = 0; i < COUNT(masks); i++) {
        b->pace.key = ALWAYS;
        b->pace.key_slots = masks[i];
        const uint64_t keys = b->keys_in;
        while (b->keys_in < keys + 12) {
            add_unit(b, 0);
            bench_send(b);
            assert_true(b->cycles < 24 * PATIENCE);
        }
        bench_drain(b);
    }
}

int run_slot_cases(const top_config *config) {
    const struct CMUnitTest tests[] = {
        TOP_TEST(a_key_fills_its_own_slot_and_one_past_the_last_is_ignored),
        TOP_TEST(key_clear_empties_its_own_slot_and_no_other),
        TOP_TEST(every_slot_serves_units_that_have_gaps),
        TOP_TEST(a_key_or_a_clear_applies_from_the_cycle_after_it_is_taken),
        TOP_TEST(a_unit_in_flight_keeps_its_key),
        TOP_TEST(a_unit_for_a_slot_being_loaded_is_accepted_and_waits),
        TOP_TEST(a_short_or_faulty_unit_keeps_its_shape_while_it_waits),
        TOP_TEST(units_between_two_keys_for_one_slot_meet_the_first),
        TOP_TEST(units_held_by_a_stopped_sink_keep_their_key),
        TOP_TEST(a_held_key_valid_starves_neither_units_nor_keys),
    };
    /* A hash key is made between packets. */
    const struct CMUnitTest without_hash_keys[] = {
        TOP_TEST(an_open_unit_does_not_delay_the_keys_of_other_slots)};
    const struct CMUnitTest of_several_beats[] = {
        TOP_TEST(an_open_unit_keeps_its_key_for_as_long_as_it_lasts)};
    const bool has_single_beats = config->mode->takes_states && config->width == 128;
    int failed = RUN_TOP_TESTS(tests);
    failed += has_single_beats ? 0 : RUN_TOP_TESTS(of_several_beats);
    failed += config->mode->has_tags ? 0 : RUN_TOP_TESTS(without_hash_keys);
    return failed;
}
