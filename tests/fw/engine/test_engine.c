/* test_engine.c: fw_engine keeps docs/protocol.md, at its ports. */
#include <string.h>

#include "base/key.h"
#include "rig.h"

extern const model_type engine_8, engine_32, engine_128;
extern const model_type engine_8_256_inverse, engine_32_192_inverse;
extern const model_type engine_8_fast, engine_32_fast, engine_128_inverse_fast;

static engine plain_8 = {&engine_8, .width = 8, .key_bits = 128};
static engine plain_32 = {&engine_32, .width = 32, .key_bits = 128};
static engine plain_128 = {&engine_128, .width = 128, .key_bits = 128};
static engine both_192 = {&engine_32_192_inverse, .width = 32, .key_bits = 192, .inverse = true};
static engine both_256 = {&engine_8_256_inverse, .width = 8, .key_bits = 256, .inverse = true};
static engine fast_8 = {&engine_8_fast, .width = 8, .key_bits = 128, .fast_ratio = 2};
static engine fast_32 = {&engine_32_fast, .width = 32, .key_bits = 128, .fast_ratio = 1.5};
static engine fast_128 = {&engine_128_inverse_fast, .width = 128, .key_bits = 128, .inverse = true,
                          .fast_ratio = 2.7};

enum { MAX_BLOCKS = 256, KEY_ID = 0x1dccbbaa, MOST_LATENCY = 400, MOST_CROSSING = 20 };

static const uint8_t zeros[16 * MAX_BLOCKS];

typedef struct {
    aesflow_key value;
    uint32_t id;
    request frame;
} key;

static key queue_key(rig *r, uint32_t id) {
    key k = {.value = rng_key(&r->random, r->engine->key_bits / 8), .id = id};
    uint8_t round_keys[AF_MAX_ROUND_KEY_BYTES];
    af_expand_key(round_keys, &k.value);
    k.frame = rig_request(r, r->key_op, 1, id, round_keys);
    return k;
}

static key load_key(rig *r) {
    const key k = queue_key(r, KEY_ID);
    rig_run(r, 100, 100);
    rig_reply(r, &k.frame, STATUS_OK);
    return k;
}

/* A request with a random payload, and the blocks that should come of it. */
typedef struct {
    request frame;
    size_t length;
    uint8_t expected[16 * MAX_BLOCKS];
} job;

static void apply_cipher(uint8_t *out, uint8_t op, const key *k, const uint8_t *in, size_t blocks) {
    const bool inverse = op == OP_INVERSE_STATES || op == OP_INVERSE_BENCH;
    const oracle_cipher cipher = {
        .mode = "ECB", .key = &k->value, .direction = inverse ? AESFLOW_DECRYPT : AESFLOW_ENCRYPT};
    oracle_crypt(out, &cipher, in, 16 * blocks);
}

static void keystream(uint8_t *out, uint8_t op, const key *k, const uint8_t counter[16],
                      size_t blocks) {
    memcpy(out, counter, 16);
    for (uint8_t *block = out + 16; block < out + 16 * blocks; block += 16) {
        memcpy(block, block - 16, 16);
        for (int i = 15; i >= 12 && ++block[i] == 0;)
            i--;
    }
    apply_cipher(out, op, k, out, blocks);
}

/* The inverse operation, if the engine has it. */
static uint8_t states_op(const rig *r) {
    return r->engine->inverse ? OP_INVERSE_STATES : OP_STATES;
}

static uint8_t bench_op(const rig *r) {
    return r->engine->inverse ? OP_INVERSE_BENCH : OP_BENCH;
}

static void queue_job(job *j, rig *r, uint8_t op, uint32_t blocks, const key *k) {
    uint8_t payload[16 * MAX_BLOCKS];
    j->length = 16 * (size_t)blocks;
    rng_fill(&r->random, payload, j->length);
    j->frame = rig_request(r, op, blocks, k->id, payload);
    if (op == OP_KEYSTREAM)
        keystream(j->expected, op, k, payload, blocks);
    else
        apply_cipher(j->expected, op, k, payload, blocks);
}

static void expect_job(rig *r, const job *j) {
    assert_bytes_equal(rig_reply(r, &j->frame, STATUS_OK), j->expected, j->length);
}

static void expect_key_works(rig *r, const key *k) {
    job j;
    queue_job(&j, r, states_op(r), 2, k);
    rig_run(r, 100, 100);
    expect_job(r, &j);
    rig_expect_no_reply(r);
}

static void expect_key_refused(rig *r, uint32_t id) {
    uint8_t payload[48];
    rng_fill(&r->random, payload, sizeof payload);
    const size_t before = r->cipher_cycles;
    const request states = rig_request(r, states_op(r), 3, id, payload);
    const request counters = rig_request(r, OP_KEYSTREAM, 5, id, payload);
    const request bench = rig_request(r, bench_op(r), 65536, id, payload);
    rig_run(r, 100, 50);
    assert_bytes_equal(rig_reply(r, &states, STATUS_NO_KEY), zeros, 48);
    assert_bytes_equal(rig_reply(r, &counters, STATUS_NO_KEY), zeros, 80);
    assert_bytes_equal(rig_reply(r, &bench, STATUS_NO_KEY), zeros, 16);
    assert_int_equal(r->cipher_cycles, before);
}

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

static void expect_true_report(rig *r, const key *k, uint8_t op, uint32_t blocks) {
    static uint8_t stream[16 * 65536];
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
    const uint32_t lengths[] = {1, 2, 300, 600, 2000, r->engine->width == 128 ? 65536 : 3};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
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

static void reset_in_any_cycle_of_a_benchmark_stops_it(void **state) {
    enum { BLOCKS = 40, CYCLES = 200 };
    static const uint8_t counter[16];
    rig *r = *state;
    key k = load_key(r);
    for (size_t cycles = 0; cycles < CYCLES; cycles++) {
        rig_request(r, OP_BENCH, BLOCKS, k.id, counter);
        rig_run_cycles(r, cycles);
        rig_reset(r);
        k = load_key(r);
        expect_true_report(r, &k, OP_BENCH, 1);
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
    static job states, counters;
    rig *r = *state;
    /* From the end of the key's request to the end of the last reply. */
    for (size_t cycles = 190; cycles < 480; cycles++) {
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

static void the_filler_run_ends_a_request_cut_anywhere(void **state) {
    rig *r = *state;
    const key k = load_key(r);
    for (size_t kept = 1; kept < LONGEST_REQUEST; kept += kept < 18 || kept > 4110 ? 1 : 2046) {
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
    for (size_t i = 0; i < 3 * sizeof ratios / sizeof *ratios; i++) {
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

static int open_rig(void **state) {
    *state = rig_open(*state);
    return 0;
}

static int close_rig(void **state) {
    rig_close(*state);
    return 0;
}

#define AT(width, test)                                                                            \
    { #test " at width " #width, test, open_rig, close_rig, &plain_##width }
#define AT_EVERY_WIDTH(test) AT(8, test), AT(32, test), AT(128, test)
#define WITH(bits, test)                                                                           \
    { #test " with the inverse and " #bits " bits", test, open_rig, close_rig, &both_##bits }
#define WITH_OPTIONS(test) WITH(192, test), WITH(256, test)
#define FAST_AT(width, test)                                                                       \
    { #test " on a fast clock, " #width " wide", test, open_rig, close_rig, &fast_##width }
#define FAST(test) FAST_AT(8, test), FAST_AT(32, test), FAST_AT(128, test)

int main(void) {
    /* Framing does not depend on the width, so it is tested at the quickest. */
    const struct CMUnitTest tests[] = {
        AT_EVERY_WIDTH(the_documented_example_holds),
        AT_EVERY_WIDTH(mixed_requests_meet_their_own_keys_under_stalls),
        AT_EVERY_WIDTH(the_counter_carries_through_32_bits_and_no_further),
        AT_EVERY_WIDTH(a_benchmark_gives_the_digest_and_the_true_cycle_count),
        AT_EVERY_WIDTH(only_the_loaded_key_id_opens_the_cipher),
        AT_EVERY_WIDTH(reset_drops_the_key_and_every_frame),
        AT_EVERY_WIDTH(a_link_that_sends_in_every_slot_sees_no_gap),
        AT_EVERY_WIDTH(a_long_reply_moves_a_byte_a_clock),
        AT(128, a_damaged_key_leaves_no_key),
        AT(128, a_wipe_clears_the_round_keys_and_the_request_buffer),
        AT(128, reset_in_any_cycle_of_an_exchange_leaves_nothing_behind),
        AT(128, reset_in_any_cycle_of_a_benchmark_stops_it),
        AT(128, the_cycle_count_carries_out_of_its_low_byte_on_time),
        AT(128, a_refused_request_waits_for_a_slow_link),
        AT(128, an_unfinished_reply_starts_at_its_128th_byte),
        AT(128, a_damaged_header_does_nothing),
        AT(128, an_unknown_op_or_too_many_blocks_does_nothing),
        AT(128, any_damage_after_the_header_is_reported),
        AT(128, a_payload_under_another_header_is_reported),
        AT(128, the_filler_run_ends_a_request_cut_anywhere),
        AT(128, a_whole_buffer_of_requests_can_wait_behind_keystream),
        AT(128, a_sender_over_two_percent_fast_never_overflows),
        AT(128, a_key_of_another_size_is_neither_answered_nor_loaded),
        WITH_OPTIONS(the_identity_gives_the_options),
        WITH_OPTIONS(both_directions_share_a_key_and_take_turns),
        WITH_OPTIONS(a_key_of_another_size_is_neither_answered_nor_loaded),
        WITH_OPTIONS(a_benchmark_gives_the_digest_and_the_true_cycle_count),
        WITH_OPTIONS(a_damaged_key_leaves_no_key),
        WITH_OPTIONS(a_wipe_clears_the_round_keys_and_the_request_buffer),
        WITH_OPTIONS(a_link_that_sends_in_every_slot_sees_no_gap),
        WITH_OPTIONS(a_long_reply_moves_a_byte_a_clock),
        WITH(192, mixed_requests_meet_their_own_keys_under_stalls),
        WITH(192, only_the_loaded_key_id_opens_the_cipher),
        WITH(192, reset_drops_the_key_and_every_frame),
        WITH(192, an_unknown_op_or_too_many_blocks_does_nothing),
        FAST(the_crossing_works_at_any_ratio_and_phase),
        FAST(the_fast_rounds_get_a_still_input_when_idle_and_zeros_after_a_wipe),
        FAST(mixed_requests_meet_their_own_keys_under_stalls),
        FAST(the_counter_carries_through_32_bits_and_no_further),
        FAST(a_benchmark_gives_the_digest_and_the_true_cycle_count),
        FAST(reset_drops_the_key_and_every_frame),
        FAST(a_link_that_sends_in_every_slot_sees_no_gap),
        FAST_AT(32, reset_in_any_cycle_of_a_benchmark_stops_it),
        FAST_AT(128, both_directions_share_a_key_and_take_turns),
        FAST_AT(32, a_wipe_clears_the_round_keys_and_the_request_buffer),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
