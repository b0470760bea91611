/* cipher_cases.c: what the engine computes, and under which key. */
#include "base/key.h"
#include "base/schedule.h"
#include "cases.h"
#include "jobs.h"

#include <string.h>

static void the_documented_example_holds(void **state) {
    rig *r = *state;
    uint8_t bytes[16], round_keys[AF_MAX_ROUND_KEY_BYTES];
    hex_decode(bytes, 16, "2b7e151628aed2a6abf7158809cf4f3c");
    af_expand_key(round_keys, KEY_128(bytes));
    const request load = rig_request(r, OP_KEY, 1, 0xddccbbaaU, round_keys);
    r->requests.length +=
        hex_decode(r->requests.bytes + r->requests.length, 56,
                   "a501000011223344000000002d48a09d2d48a09d"
                   "a504000014223344aabbccddb034e7d06bc1bee22e409f96e93d7e117393172a4428e378");
    rig_run(r, 100, 100);
    rig_reply(r, &load, STATUS_OK);
    const uint8_t *replies = r->replies.bytes + r->replies.used;
    if (r->engine->width == 8)
        assert_hex_equal(
            replies, 37,
            "5a01000011223344000000004839b9ab41455346010108000051250200020001006204dc05");
    assert_int_equal(replies[PAYLOAD_AT + 6], r->engine->width);
    assert_hex_equal(replies + PAYLOAD_AT + 7, 9, "000051250200020001");
    assert_hex_equal(replies + 37, 37,
                     "5a04000014223344aabbccddd545fee63ad77bb40d7a3660a89ecaf32466ef97005de2ddf0");
    assert_in_range(r->traffic_cycles, 1, r->cycles - 500);
}

static void the_identity_gives_the_options(void **state) {
    rig *r = *state;
    const request q = rig_request(r, OP_IDENTIFY, 1, 0, NULL);
    rig_run(r, 100, 100);
    assert_hex_equal(rig_reply(r, &q, STATUS_OK), 16,
                     r->engine->key_bits == 192 ? "41455346010120050051250200020000"
                                                : "41455346010108060051250200020000");
}

/* Each state follows its key, or a state of the other direction, as soon as the engine can. */
static void both_directions_share_a_key_and_take_turns(void **state) {
    static const uint8_t ops[] = {OP_INVERSE_STATES, OP_STATES, OP_INVERSE_STATES, OP_KEYSTREAM,
                                  OP_INVERSE_STATES};
    static job jobs[sizeof ops];
    rig *r = *state;
    for (unsigned percent = 100; percent > 0; percent -= 25) {
        const key k = queue_key(r, percent);
        for (size_t i = 0; i < sizeof ops; i++)
            queue_job(&jobs[i], r, ops[i], 1 + (uint32_t)rng_below(&r->random, 40), &k);
        rig_run(r, percent, 125 - percent);
        rig_reply(r, &k.frame, STATUS_OK);
        for (size_t i = 0; i < sizeof ops; i++)
            expect_job(r, &jobs[i]);
        rig_expect_no_reply(r);
    }
}

/* A host that knows only KEY must never get blocks under a part of a key schedule. */
static void a_key_of_another_size_is_neither_answered_nor_loaded(void **state) {
    static const uint8_t ops[] = {OP_KEY, OP_KEY_192, OP_KEY_256};
    rig *r = *state;
    const key k = load_key(r);
    for (size_t i = 0; i < sizeof ops; i++) {
        if (ops[i] == r->key_op)
            continue;
        rig_request(r, ops[i], 1, KEY_ID + 1, NULL);
        rig_filler(r, 16);
        expect_key_refused(r, KEY_ID + 1);
    }
    expect_key_works(r, &k);
}

static void mixed_requests_meet_their_own_keys_under_stalls(void **state) {
    static const unsigned percents[][2] = {{100, 100}, {100, 15}, {20, 100}, {60, 60}};
    static job jobs[8];
    rig *r = *state;
    for (size_t p = 0; p < 4; p++) {
        key keys[4];
        for (uint32_t i = 0; i < 8; i++) {
            if (i % 2 == 0)
                keys[i / 2] = queue_key(r, (uint32_t)rng_next(&r->random));
            const uint32_t blocks = i == p ? MAX_BLOCKS : 1 + (uint32_t)rng_below(&r->random, 20);
            queue_job(&jobs[i], r, (i + i / 2) % 2 ? states_op(r) : OP_KEYSTREAM, blocks,
                      &keys[i / 2]);
            rig_filler(r, rng_below(&r->random, 3));
        }
        rig_run(r, percents[p][0], percents[p][1]);
        for (size_t i = 0; i < 8; i++) {
            if (i % 2 == 0)
                rig_reply(r, &keys[i / 2].frame, STATUS_OK);
            expect_job(r, &jobs[i]);
        }
        rig_expect_no_reply(r);
    }
}

static void the_counter_carries_through_32_bits_and_no_further(void **state) {
    static const char *const counts[] = {"000000fe", "0000fffe", "00fffffe", "fffffffe",
                                         "7fffffff", "00ff00ff", "ffffffff", "1234feff"};
    rig *r = *state;
    const key k = load_key(r);
    for (size_t i = 0; i < 8; i++) {
        uint8_t counter[16], expected[64];
        memset(counter, 0xff, 12);
        hex_decode(counter + 12, 4, counts[i]);
        keystream(expected, OP_KEYSTREAM, &k, counter, 4);
        const request q = rig_request(r, OP_KEYSTREAM, 4, k.id, counter);
        rig_run(r, 100, 100);
        assert_bytes_equal(rig_reply(r, &q, STATUS_OK), expected, 64);
    }
}

static void only_the_loaded_key_id_opens_the_cipher(void **state) {
    rig *r = *state;
    expect_key_refused(r, 0);
    const key k = load_key(r);
    for (unsigned bit = 0; bit < 32; bit += r->engine->width == 128 ? 1 : 9)
        expect_key_refused(r, k.id ^ 1U << bit);
    expect_key_works(r, &k);
}

static void a_damaged_key_leaves_no_key(void **state) {
    rig *r = *state;
    const size_t crc = PAYLOAD_AT + r->round_key_bytes;
    const size_t places[] = {PAYLOAD_AT, 100, crc - 1, crc, crc + 1, crc + 2, crc + 3};
    for (size_t i = 0; i < 7; i++) {
        load_key(r);
        const key k = queue_key(r, KEY_ID);
        k.frame.bytes[places[i]] ^= (uint8_t)(1 << i);
        rig_run(r, 100, 100);
        rig_reply(r, &k.frame, STATUS_BAD_CRC);
        expect_key_refused(r, KEY_ID);
    }
}

static void a_wipe_clears_the_round_keys_and_the_request_buffer(void **state) {
    rig *r = *state;
    load_key(r);
    const request wipe = rig_request(r, OP_WIPE, 1, 0, NULL);
    rig_run(r, 100, 100);
    rig_reply(r, &wipe, STATUS_OK);
    assert_bytes_equal(r->round_keys, zeros, r->round_key_bytes);
    unsigned marks = 0;
    for (unsigned address = 0; address < BUFFER_BYTES; address++)
        marks += rig_peek(r, address) != 0;
    assert_in_range(marks, 0, 1); /* the wipe's own verdict */
    expect_key_refused(r, KEY_ID);
    expect_key_refused(r, 0);

    load_key(r);
    const request damaged = rig_request(r, OP_WIPE, 1, KEY_ID, NULL);
    memset(damaged.bytes + PAYLOAD_AT, 0x77, 512);
    rig_run(r, 100, 100);
    rig_reply(r, &damaged, STATUS_BAD_CRC);
    assert_bytes_equal(r->round_keys, zeros, r->round_key_bytes);
    expect_key_refused(r, KEY_ID);
}

int run_cipher_cases(void) {
    const struct CMUnitTest tests[] = {
        AT_EVERY_WIDTH(the_documented_example_holds),
        AT_EVERY_WIDTH(mixed_requests_meet_their_own_keys_under_stalls),
        AT_EVERY_WIDTH(the_counter_carries_through_32_bits_and_no_further),
        AT_EVERY_WIDTH(only_the_loaded_key_id_opens_the_cipher),
        AT(128, a_damaged_key_leaves_no_key),
        AT(128, a_wipe_clears_the_round_keys_and_the_request_buffer),
        AT(128, a_key_of_another_size_is_neither_answered_nor_loaded),
        WITH_OPTIONS(the_identity_gives_the_options),
        WITH_OPTIONS(both_directions_share_a_key_and_take_turns),
        WITH_OPTIONS(a_key_of_another_size_is_neither_answered_nor_loaded),
        WITH_OPTIONS(a_damaged_key_leaves_no_key),
        WITH_OPTIONS(a_wipe_clears_the_round_keys_and_the_request_buffer),
        WITH(192, mixed_requests_meet_their_own_keys_under_stalls),
        WITH(192, only_the_loaded_key_id_opens_the_cipher),
        FAST(mixed_requests_meet_their_own_keys_under_stalls),
        FAST(the_counter_carries_through_32_bits_and_no_further),
        FAST_AT(128, both_directions_share_a_key_and_take_turns),
        FAST_AT(32, a_wipe_clears_the_round_keys_and_the_request_buffer),
    };
    return cmocka_run_group_tests_name("cipher", tests, NULL, NULL);
}
