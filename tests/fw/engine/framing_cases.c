/* framing_cases.c: damaged, unknown and cut requests, and resets. Framing does not depend on the
 * width, so most of it is tested at the quickest. */
#include "cases.h"
#include "jobs.h"

#include <string.h>

static void reset_drops_the_key_and_every_frame(void **state) {
    rig *r = *state;
    for (size_t cycles = 5; cycles < 900; cycles += 97) {
        job j;
        const key k = queue_key(r, KEY_ID);
        queue_job(&j, r, cycles % 2 ? states_op(r) : OP_KEYSTREAM, 50, &k);
        rig_run_cycles(r, cycles);
        rig_reset(r);
        expect_key_refused(r, KEY_ID);
        rig_expect_no_reply(r);
    }
    const key k = load_key(r);
    expect_key_works(r, &k);
}

static void reset_in_any_cycle_of_an_exchange_leaves_nothing_behind(void **state) {
    enum { BEFORE = 50, AFTER = 280 };
    static job states, counters;
    rig *r = *state;
    load_key(r);
    const size_t keyed = r->last_reply_cycle;
    rig_reset(r);
    /* From the last bytes of the key to the end of the last reply. */
    for (size_t cycles = keyed - BEFORE; cycles < keyed + AFTER; cycles++) {
        key k = queue_key(r, KEY_ID);
        queue_job(&states, r, OP_STATES, 2, &k);
        queue_job(&counters, r, OP_KEYSTREAM, 2, &k);
        rig_run_cycles(r, cycles);
        rig_reset(r);
        k = queue_key(r, KEY_ID);
        queue_job(&states, r, OP_STATES, 1, &k);
        rig_run(r, 100, 100);
        rig_reply(r, &k.frame, STATUS_OK);
        expect_job(r, &states);
        rig_expect_no_reply(r);
    }
}

static void a_damaged_header_does_nothing(void **state) {
    rig *r = *state;
    const key k = load_key(r);
    for (unsigned bit = 0; bit < 8 * PAYLOAD_AT; bit++)
        for (unsigned op = OP_IDENTIFY; op <= OP_BENCH; op++) {
            rig_request(r, (uint8_t)op, 1, k.id, NULL).bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
            rig_filler(r, 16);
            if (r->requests.length > RIG_STREAM_BYTES / 2)
                rig_run(r, 100, 100);
        }
    expect_key_works(r, &k);
}

static bool is_known(const rig *r, unsigned op) {
    if (op == OP_KEY || op == OP_KEY_192 || op == OP_KEY_256)
        return op == r->key_op;
    return op >= OP_IDENTIFY && op <= (r->engine->inverse ? OP_INVERSE_BENCH : OP_BENCH);
}

static void an_unknown_op_or_too_many_blocks_does_nothing(void **state) {
    rig *r = *state;
    const key k = load_key(r);
    for (unsigned value = 0; value < 256; value++) {
        if (!is_known(r, value)) {
            const request q = rig_request(r, OP_IDENTIFY, 1, k.id, NULL);
            q.bytes[1] = (uint8_t)value;
            rig_seal(&q);
            rig_filler(r, 16);
        }
        for (unsigned i = 0; i < 2 && value > 0; i++) {
            const request q = rig_request(r, i ? states_op(r) : OP_KEYSTREAM, 1, k.id, NULL);
            q.bytes[3] = (uint8_t)value;
            rig_seal(&q);
            rig_filler(r, 16);
        }
    }
    expect_key_works(r, &k);
}

static void any_damage_after_the_header_is_reported(void **state) {
    rig *r = *state;
    const key k = load_key(r);
    for (unsigned bit = 0; bit < 8 * 20; bit++) {
        const unsigned op = OP_STATES + bit % 3;
        const request q = rig_request(r, (uint8_t)op, op == OP_STATES ? 1 : 3, k.id, NULL);
        q.bytes[PAYLOAD_AT + bit / 8] ^= (uint8_t)(1 << bit % 8);
        const size_t before = r->cipher_cycles;
        rig_run(r, 100, 100);
        const uint8_t *payload = rig_reply(r, &q, STATUS_BAD_CRC);
        if (op != OP_STATES) {
            assert_bytes_equal(payload, zeros, op == OP_BENCH ? 16 : 48);
            assert_int_equal(r->cipher_cycles, before);
        }
    }
    expect_key_works(r, &k);
}

static void a_payload_under_another_header_is_reported(void **state) {
    rig *r = *state;
    const key k = load_key(r);
    job first, second;
    queue_job(&first, r, OP_STATES, 2, &k);
    queue_job(&second, r, OP_STATES, 2, &k);
    /* As if an overrun had cut out exactly one frame's length. */
    memcpy(first.frame.bytes + PAYLOAD_AT, second.frame.bytes + PAYLOAD_AT, 36);
    rig_run(r, 100, 100);
    rig_reply(r, &first.frame, STATUS_BAD_CRC);
    expect_job(r, &second);
}

/* Every byte of the header, of the closing CRC and of two beside each, and one in the middle. */
static size_t next_cut(size_t kept) {
    enum { HEAD = PAYLOAD_AT + 2, MIDDLE = LONGEST_REQUEST / 2, TAIL = LONGEST_REQUEST - 4 - 2 };
    return kept == HEAD ? MIDDLE : kept == MIDDLE ? TAIL : kept + 1;
}

static void the_filler_run_ends_a_request_cut_anywhere(void **state) {
    rig *r = *state;
    const key k = load_key(r);
    for (size_t kept = 1; kept < LONGEST_REQUEST; kept = next_cut(kept)) {
        job cut, next;
        queue_job(&cut, r, OP_STATES, MAX_BLOCKS, &k);
        const bool whole_header = kept >= PAYLOAD_AT;
        const bool was_filler = cut.frame.bytes[kept] == 0xff;
        r->requests.length -= LONGEST_REQUEST - kept;
        rig_filler(r, LONGEST_REQUEST);
        queue_job(&next, r, OP_STATES, 1, &k);
        rig_run(r, 100, 100);
        if (was_filler) /* then the cut may not have changed anything */
            r->replies.used = r->replies.length - 37;
        else if (whole_header)
            rig_reply(r, &cut.frame, STATUS_BAD_CRC);
        expect_job(r, &next);
        rig_expect_no_reply(r);
    }
}

int run_framing_cases(void) {
    const struct CMUnitTest tests[] = {
        AT_EVERY_WIDTH(reset_drops_the_key_and_every_frame),
        AT(128, reset_in_any_cycle_of_an_exchange_leaves_nothing_behind),
        AT(128, a_damaged_header_does_nothing),
        AT(128, an_unknown_op_or_too_many_blocks_does_nothing),
        AT(128, any_damage_after_the_header_is_reported),
        AT(128, a_payload_under_another_header_is_reported),
        AT(128, the_filler_run_ends_a_request_cut_anywhere),
        FAST_AT(32, reset_in_any_cycle_of_an_exchange_leaves_nothing_behind),
        WITH(192, reset_drops_the_key_and_every_frame),
        WITH(192, an_unknown_op_or_too_many_blocks_does_nothing),
        FAST(reset_drops_the_key_and_every_frame),
    };
    return cmocka_run_group_tests_name("framing", tests, NULL, NULL);
}
