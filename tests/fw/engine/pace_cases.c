/* pace_cases.c: the engine behind links that cannot wait, and on a second clock. */
#include "cases.h"
#include "jobs.h"

#include <string.h>

static void a_refused_request_waits_for_a_slow_link(void **state) {
    rig *r = *state;
    const request q = rig_request(r, OP_STATES, MAX_BLOCKS, KEY_ID, NULL);
    rig_run(r, 100, 30);
    assert_bytes_equal(rig_reply(r, &q, STATUS_NO_KEY), zeros, sizeof zeros);
}

/* With no key, each byte of the request makes one byte of the reply. */
static void an_unfinished_reply_starts_at_its_128th_byte(void **state) {
    rig *r = *state;
    rig_request(r, OP_STATES, MAX_BLOCKS, KEY_ID, NULL);
    r->requests.length = 127;
    rig_run(r, 100, 100);
    rig_expect_no_reply(r);
    rig_filler(r, 1);
    rig_run(r, 100, 100);
    assert_int_equal(r->replies.length, 128);
}

static void a_link_that_sends_in_every_slot_sees_no_gap(void **state) {
    static const uint32_t lengths[] = {1, 7, 8, 9, 60, 2, MAX_BLOCKS, 6};
    static job jobs[8];
    rig *r = *state;
    key keys[2];
    for (size_t i = 0; i < 8; i++) {
        if (i % 4 == 0)
            keys[i / 4] = queue_key(r, KEY_ID + (uint32_t)i);
        queue_job(&jobs[i], r, i == 7 ? OP_KEYSTREAM : states_op(r), lengths[i], &keys[i / 4]);
        rig_filler(r, i == 3 ? 300 : 16);
    }
    rig_run_slotted(r);
    for (size_t i = 0; i < 8; i++) {
        if (i % 4 == 0)
            rig_reply(r, &keys[i / 4].frame, STATUS_OK);
        expect_job(r, &jobs[i]);
    }
}

static void a_whole_buffer_of_requests_can_wait_behind_keystream(void **state) {
    static job first, second;
    rig *r = *state;
    const key k = load_key(r);
    queue_job(&first, r, OP_KEYSTREAM, MAX_BLOCKS, &k);
    rig_filler(r, 1000);
    /* One long request leaves the most in the buffer. With the next, it is 8 bytes over the rule.
     */
    queue_job(&second, r, OP_STATES, 30, &k);
    const request third = rig_request(r, OP_IDENTIFY, 1, 0, NULL);
    rig_run_slotted(r);
    expect_job(r, &first);
    expect_job(r, &second);
    rig_reply(r, &third, STATUS_OK);
}

/* Without the key, too: a lost KEY request must not make the data behind it overflow. */
static void a_sender_over_two_percent_fast_never_overflows(void **state) {
    static job jobs[5];
    rig *r = *state;
    const key k = load_key(r), lost = {.value = k.value, .id = KEY_ID + 1};
    for (size_t i = 0; i < 5; i++) {
        queue_job(&jobs[i], r, OP_STATES, MAX_BLOCKS, i == 1 ? &lost : &k);
        rig_filler(r, 16 + (MAX_BLOCKS + 2) / 3);
    }
    rig_run_uart(r, 41, 42);
    for (size_t i = 0; i < 5; i++)
        if (i == 1)
            assert_bytes_equal(rig_reply(r, &jobs[i].frame, STATUS_NO_KEY), zeros, sizeof zeros);
        else
            expect_job(r, &jobs[i]);
}

static void a_long_reply_moves_a_byte_a_clock(void **state) {
    static job j;
    rig *r = *state;
    const key k = load_key(r);
    for (unsigned i = 0; i < 2; i++) {
        queue_job(&j, r, i ? states_op(r) : OP_KEYSTREAM, MAX_BLOCKS, &k);
        rig_run(r, 100, 100);
        expect_job(r, &j);
        assert_int_equal(r->last_reply_cycle - r->first_reply_cycle, LONGEST_REQUEST);
    }
}

/* Each run starts at another phase, and at the odd ratios the phase drifts through it. */
static void the_crossing_works_at_any_ratio_and_phase(void **state) {
    static const double ratios[] = {1, 1.003, 1.5, 2, 2.997, 6, 20};
    static job states, counters;
    rig *r = *state;
    for (size_t i = 0; i < 3 * COUNT(ratios); i++) {
        r->fast_ratio = ratios[i / 3];
        r->fast_phase = (double)rng_below(&r->random, 1000) / 1000;
        const key k = queue_key(r, KEY_ID);
        queue_job(&states, r, states_op(r), 1 + (uint32_t)rng_below(&r->random, 9), &k);
        queue_job(&counters, r, OP_KEYSTREAM, 1 + (uint32_t)rng_below(&r->random, 9), &k);
        rig_run(r, 100, i % 3 ? 100 : 30);
        rig_reply(r, &k.frame, STATUS_OK);
        expect_job(r, &states);
        expect_job(r, &counters);
    }
}

static void the_fast_rounds_get_a_still_input_when_idle_and_zeros_after_a_wipe(void **state) {
    static job j;
    rig *r = *state;
    const key k = load_key(r);
    queue_job(&j, r, OP_STATES, 60, &k);
    rig_run(r, 100, 100);
    assert_true(r->input_changes > 0);
    r->input_changes = 0;
    rig_request(r, OP_IDENTIFY, 1, 0, NULL);
    rig_run(r, 100, 100);
    assert_int_equal(r->input_changes, 0);

    memset(rig_request(r, OP_STATES, 1, k.id, NULL).bytes + PAYLOAD_AT, 0x5a, 16);
    rig_run(r, 100, 100);
    assert_false(r->input_is_zero);
    rig_request(r, OP_WIPE, 1, 0, NULL);
    rig_run(r, 100, 100);
    assert_true(r->input_is_zero);
}

int run_pace_cases(void) {
    const struct CMUnitTest tests[] = {
        AT_EVERY_WIDTH(a_link_that_sends_in_every_slot_sees_no_gap),
        AT_EVERY_WIDTH(a_long_reply_moves_a_byte_a_clock),
        AT(128, a_refused_request_waits_for_a_slow_link),
        AT(128, an_unfinished_reply_starts_at_its_128th_byte),
        AT(128, a_whole_buffer_of_requests_can_wait_behind_keystream),
        AT(128, a_sender_over_two_percent_fast_never_overflows),
        WITH_OPTIONS(a_link_that_sends_in_every_slot_sees_no_gap),
        WITH_OPTIONS(a_long_reply_moves_a_byte_a_clock),
        FAST(the_crossing_works_at_any_ratio_and_phase),
        FAST(the_fast_rounds_get_a_still_input_when_idle_and_zeros_after_a_wipe),
        FAST(a_link_that_sends_in_every_slot_sees_no_gap),
    };
    return cmocka_run_group_tests_name("pace", tests, NULL, NULL);
}
