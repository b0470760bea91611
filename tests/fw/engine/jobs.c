/* jobs.c: keys and requests for the rig, with what libcrypto makes of them. */
#include "jobs.h"

#include "base/key.h"
#include "base/schedule.h"

#include <string.h>

const uint8_t zeros[16 * MAX_BLOCKS];

key queue_key(rig *r, uint32_t id) {
    key k = {.value = rng_key(&r->random, r->engine->key_bits / 8), .id = id};
    uint8_t round_keys[AF_MAX_ROUND_KEY_BYTES];
    af_expand_key(round_keys, &k.value);
    k.frame = rig_request(r, r->key_op, 1, id, round_keys);
    return k;
}

key load_key(rig *r) {
    const key k = queue_key(r, KEY_ID);
    rig_run(r, 100, 100);
    rig_reply(r, &k.frame, STATUS_OK);
    return k;
}

static void apply_cipher(uint8_t *out, uint8_t op, const key *k, const uint8_t *in, size_t blocks) {
    const bool inverse = op == OP_INVERSE_STATES || op == OP_INVERSE_BENCH;
    const oracle_cipher cipher = {
        .mode = "ECB", .key = &k->value, .direction = inverse ? AESFLOW_DECRYPT : AESFLOW_ENCRYPT};
    oracle_crypt(out, &cipher, in, 16 * blocks);
}

void keystream(uint8_t *out, uint8_t op, const key *k, const uint8_t counter[16], size_t blocks) {
    memcpy(out, counter, 16);
    for (uint8_t *block = out + 16; block < out + 16 * blocks; block += 16) {
        memcpy(block, block - 16, 16);
        for (int i = 15; i >= 12 && ++block[i] == 0;)
            i--;
    }
    apply_cipher(out, op, k, out, blocks);
}

uint8_t states_op(const rig *r) {
    return r->engine->inverse ? OP_INVERSE_STATES : OP_STATES;
}

uint8_t bench_op(const rig *r) {
    return r->engine->inverse ? OP_INVERSE_BENCH : OP_BENCH;
}

void queue_job(job *j, rig *r, uint8_t op, uint32_t blocks, const key *k) {
    uint8_t payload[16 * MAX_BLOCKS];
    j->length = 16 * (size_t)blocks;
    rng_fill(&r->random, payload, j->length);
    j->frame = rig_request(r, op, blocks, k->id, payload);
    if (op == OP_KEYSTREAM)
        keystream(j->expected, op, k, payload, blocks);
    else
        apply_cipher(j->expected, op, k, payload, blocks);
}

void expect_job(rig *r, const job *j) {
    assert_bytes_equal(rig_reply(r, &j->frame, STATUS_OK), j->expected, j->length);
}

void expect_key_works(rig *r, const key *k) {
    job j;
    queue_job(&j, r, states_op(r), 2, k);
    rig_run(r, 100, 100);
    expect_job(r, &j);
    rig_expect_no_reply(r);
}

void expect_key_refused(rig *r, uint32_t id) {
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
