/* The modes beyond the device suite: any shape of device, and the edges of CTR and GCM. */
#include "base/block.h"
#include "fake_device.h"
#include "messages.h"

#include <stdlib.h>

static const uint8_t key[16] = {1, 2, 3};
static const uint8_t iv[16] = {4, 5, 6};
static const fake_device board_shape = {.batch_blocks = 64, .depth = 16};

static fake_device fake;
static aesflow_device *device;

static int open_device(void **state) {
    (void)state;
    fake = board_shape;
    device = fake_open(&fake, NULL);
    return 0;
}

static int close_device(void **state) {
    (void)state;
    aesflow_close(device);
    return 0;
}

static void random_messages_equal_libcrypto_on_any_shape_of_device(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    for (size_t round = 0; round < 700; round++) {
        fake_device shape = {.batch_blocks = 1 + rng_below(&r, 40), .depth = 1 + rng_below(&r, 6)};
        shape.xors = rng_below(&r, 2);
        aesflow_device *shaped = fake_open(&shape, NULL);
        const mode kind = (mode)(round % MODE_READ);
        const size_t key_len = kind == MODE_WRITE ? 16 : 16 + 8 * rng_below(&r, 3);
        message m = random_keyed_message(&r, kind, key_len, rng_below(&r, 6000));
        const size_t ones = kind == MODE_CTR ? rng_below(&r, 16) : 0;
        memset(m.iv + 15 - ones, 0xff, ones);
        m.call_bytes = (size_t)4 << rng_below(&r, 11);
        m.random = &r;
        check_message(shaped, &m);
        free(m.in);
        aesflow_close(shaped);
    }
}

static void ctr_from_any_offset_continues_the_message(void **state) {
    (void)state;
    uint8_t whole[100] = {0};
    oracle_ctr(whole, key, iv, whole, sizeof whole);
    for (size_t offset = 0; offset < 50; offset++) {
        for (size_t first = 0; first < 35; first++) {
            uint8_t text[50] = {0};
            aesflow_ctr *ctr;
            assert_ok(aesflow_ctr_new(&ctr, device, key, iv, offset));
            assert_ok(aesflow_ctr_update(ctr, text, text, first));
            assert_ok(aesflow_ctr_update(ctr, text + first, text + first, sizeof text - first));
            aesflow_ctr_free(ctr);
            assert_bytes_equal(text, whole + offset, sizeof text);
        }
    }
}

static void ctr_takes_the_largest_offset(void **state) {
    (void)state;
    uint8_t start[16], counter[16], expected[48] = {0}, text[33] = {0};
    hex_decode(start, sizeof start, "00000000000000fff000000000000002");
    hex_decode(counter, sizeof counter, "00000000000001000000000000000001");
    oracle_ctr(expected, key, counter, expected, sizeof expected);
    aesflow_ctr *ctr;
    assert_ok(aesflow_ctr_new(&ctr, device, key, start, UINT64_MAX));
    assert_ok(aesflow_ctr_update(ctr, text, text, sizeof text));
    aesflow_ctr_free(ctr);
    assert_bytes_equal(text, expected + 15, sizeof text);
}

static void long_ctr_calls_go_to_a_device_that_xors(void **state) {
    (void)state;
    static const size_t calls[] = {5, 70000, 70001, (1 << 20) + 40, 3, 1 << 21, 999};
    fake_device gpu = {.batch_blocks = 30000, .depth = 3, .xors = true};
    aesflow_device *xoring = fake_open(&gpu, NULL);
    rng r = rng_new(__func__);
    const message m = random_message(&r, MODE_CTR, 4 << 20);
    uint8_t *expected = rng_bytes(&r, m.len);
    oracle_ctr(expected, m.key, m.iv, m.in, m.len);

    aesflow_ctr *ctr;
    size_t done = 0;
    assert_ok(aesflow_ctr_new(&ctr, xoring, m.key, m.iv, 0));
    for (size_t i = 0; i < COUNT(calls); done += calls[i++])
        assert_ok(aesflow_ctr_update(ctr, m.in + done, m.in + done, calls[i]));
    aesflow_ctr_free(ctr);
    assert_bytes_equal(m.in, expected, done);
    assert_true(gpu.xored_blocks * 16 > done / 10 * 9);
    free(expected);
    free(m.in);
    aesflow_close(xoring);
}

/* Gives the associated data and the text in two calls each, cut at random. */
static aesflow_gcm *run_gcm(rng *r, const oracle_gcm_input *input, bool encrypt, uint8_t *text,
                            size_t len) {
    aesflow_gcm *gcm;
    aesflow_key whole;
    fill_key(&whole, input->key, input->key_len);
    assert_ok(aesflow_gcm_start(&gcm, device, &whole, input->iv, input->iv_len));
    size_t cut = rng_below(r, input->aad_len + 1);
    assert_ok(aesflow_gcm_aad(gcm, input->aad, cut));
    assert_ok(aesflow_gcm_aad(gcm, input->aad + cut, input->aad_len - cut));
    cut = rng_below(r, len + 1);
    assert_ok((encrypt ? aesflow_gcm_encrypt : aesflow_gcm_decrypt)(gcm, text, text, cut));
    assert_ok((encrypt ? aesflow_gcm_encrypt : aesflow_gcm_decrypt)(gcm, text + cut, text + cut,
                                                                    len - cut));
    return gcm;
}

static void check_gcm(rng *r, const oracle_gcm_input *input, size_t len) {
    uint8_t plain[200], text[200], expected[200], tag[16], expected_tag[16];
    rng_fill(r, plain, len);
    oracle_gcm(expected, expected_tag, input, plain, len);

    aesflow_gcm *gcm = run_gcm(r, input, true, memcpy(text, plain, len), len);
    assert_ok(aesflow_gcm_tag(gcm, tag));
    aesflow_gcm_free(gcm);
    assert_bytes_equal(text, expected, len);
    assert_bytes_equal(tag, expected_tag, sizeof tag);

    gcm = run_gcm(r, input, false, text, len);
    assert_ok(aesflow_gcm_verify(gcm, tag, sizeof tag));
    aesflow_gcm_free(gcm);
    assert_bytes_equal(text, plain, len);

    tag[rng_below(r, 16)] ^= 1;
    gcm = run_gcm(r, input, false, expected, len);
    assert_fails(aesflow_gcm_verify(gcm, tag, sizeof tag), AESFLOW_ERR_AUTH, "tag");
    assert_fails(aesflow_gcm_verify(gcm, expected_tag, 16), AESFLOW_ERR_ARGUMENT, "ended");
    aesflow_gcm_free(gcm);
}

static void gcm_takes_any_iv_and_associated_data(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    uint8_t bytes[256];
    for (size_t iv_len = 1; iv_len <= 128; iv_len++) {
        rng_fill(&r, bytes, sizeof bytes);
        const oracle_gcm_input input = {
            bytes + 224, bytes, iv_len, bytes + 128, rng_below(&r, 100), 16 + 8 * (iv_len % 3)};
        check_gcm(&r, &input, rng_below(&r, 200));
    }
}

/* The field product of SP 800-38D, 6.3. out may be an operand. */
static void ghash_multiply(uint8_t out[16], const uint8_t x[16], const uint8_t y[16]) {
    uint8_t z[16] = {0}, v[16];
    memcpy(v, y, sizeof v);
    for (unsigned bit = 0; bit < 128; bit++) {
        if (x[bit / 8] >> (7 - bit % 8) & 1)
            af_xor(z, z, v, sizeof z);
        const bool reduce = v[15] & 1;
        for (size_t i = 15; i > 0; i--)
            v[i] = (uint8_t)(v[i] >> 1 | v[i - 1] << 7);
        v[0] = (uint8_t)(v[0] >> 1 ^ (reduce ? 0xe1 : 0));
    }
    memcpy(out, z, sizeof z);
}

/* A 16-byte IV gives the counter (IV * H + length) * H, which is solved here for the IV. */
static void gcm_wraps_its_counter_without_a_carry(void **state) {
    (void)state;
    uint8_t power[16] = {0}, inverse[16] = {0x80};
    oracle_ecb(power, key, power, 1);
    for (unsigned i = 0; i < 127; i++) { /* H^(2^128 - 2) */
        ghash_multiply(power, power, power);
        ghash_multiply(inverse, inverse, power);
    }
    uint8_t solved[16], third[16], text[48] = {0}, tag[16];
    hex_decode(solved, sizeof solved, "0102030405060708090a0b0cfffffffd");
    ghash_multiply(solved, solved, inverse);
    solved[15] ^= 128;
    ghash_multiply(solved, solved, inverse);

    const oracle_gcm_input input = {key, solved, sizeof solved, iv, 0, 16};
    oracle_gcm(text, tag, &input, text, sizeof text);
    hex_decode(third, sizeof third, "0102030405060708090a0b0c00000000");
    oracle_ecb(third, key, third, 1);
    assert_bytes_equal(text + 32, third, sizeof third);
    rng r = rng_new(__func__);
    for (size_t len = 30; len < 200; len += 13)
        check_gcm(&r, &input, len);
}

static void gcm_refuses_calls_out_of_order_and_goes_on(void **state) {
    (void)state;
    uint8_t text[20] = {0}, expected[20] = {0}, tag[16], expected_tag[16];
    aesflow_gcm *gcm;
    assert_fails(aesflow_gcm_new(&gcm, device, key, iv, 0), AESFLOW_ERR_ARGUMENT, "IV is empty");
    assert_null(gcm);
    assert_ok(aesflow_gcm_new(&gcm, device, key, iv, 12));
    for (size_t tag_len = 0; tag_len < 20; tag_len++)
        if (tag_len > 16 || (tag_len < 12 && tag_len != 4 && tag_len != 8))
            assert_fails(aesflow_gcm_verify(gcm, text, tag_len), AESFLOW_ERR_ARGUMENT, "a tag has");
    assert_ok(aesflow_gcm_encrypt(gcm, text, text, sizeof text));
    assert_fails(aesflow_gcm_aad(gcm, text, 1), AESFLOW_ERR_ARGUMENT, "out of order");
    assert_fails(aesflow_gcm_decrypt(gcm, text, text, 1), AESFLOW_ERR_ARGUMENT, "out of order");
    assert_fails(aesflow_gcm_verify(gcm, text, 16), AESFLOW_ERR_ARGUMENT, "out of order");
    assert_ok(aesflow_gcm_tag(gcm, tag));
    assert_fails(aesflow_gcm_encrypt(gcm, text, text, 1), AESFLOW_ERR_ARGUMENT, "ended");
    aesflow_gcm_free(gcm);
    oracle_gcm(expected, expected_tag, &(oracle_gcm_input){key, iv, 12, NULL, 0, 16}, expected, 20);
    assert_bytes_equal(tag, expected_tag, sizeof tag);
}

static void gcm_refuses_a_message_that_would_reuse_its_counters(void **state) {
    (void)state;
    const uint64_t rest = (UINT64_C(1) << 36) - 32 - 16;
    if (rest > SIZE_MAX)
        skip();
    uint8_t text[16] = {0};
    aesflow_gcm *gcm;
    assert_ok(aesflow_gcm_new(&gcm, device, key, iv, 12));
    assert_ok(aesflow_gcm_encrypt(gcm, text, text, sizeof text));
    assert_fails(aesflow_gcm_encrypt(gcm, text, text, (size_t)rest + 1), AESFLOW_ERR_LENGTH,
                 "2^36");
    aesflow_gcm_free(gcm);
}

static void null_and_overlapping_buffers_are_refused(void **state) {
    (void)state;
    uint8_t text[64] = {0};
    size_t len;
    aesflow_ecb *ecb;
    aesflow_ctr *ctr;
    aesflow_gcm *gcm;
    assert_fails(aesflow_ecb_new(&ecb, device, NULL, 0), AESFLOW_ERR_ARGUMENT, "NULL");
    assert_fails(aesflow_ecb_new(&ecb, device, key, 2), AESFLOW_ERR_ARGUMENT, "padding");
    assert_fails(aesflow_ctr_new(&ctr, NULL, key, iv, 0), AESFLOW_ERR_ARGUMENT, "NULL");
    assert_ok(aesflow_ecb_new(&ecb, device, key, AESFLOW_PAD_NONE));
    assert_ok(aesflow_ctr_new(&ctr, device, key, iv, 0));
    assert_ok(aesflow_gcm_new(&gcm, device, key, iv, 12));
    assert_fails(aesflow_ecb_update(ecb, NULL, &len, text, 32), AESFLOW_ERR_ARGUMENT, "NULL");
    assert_fails(aesflow_ctr_update(ctr, text, NULL, 1), AESFLOW_ERR_ARGUMENT, "NULL");
    assert_fails(aesflow_ecb_update(ecb, text + 31, &len, text, 32), AESFLOW_ERR_ARGUMENT,
                 "overlap");
    assert_fails(aesflow_ctr_update(ctr, text, text + 31, 32), AESFLOW_ERR_ARGUMENT, "overlap");
    assert_fails(aesflow_gcm_encrypt(gcm, text + 1, text, 32), AESFLOW_ERR_ARGUMENT, "overlap");
    assert_ok(aesflow_ctr_update(ctr, text, text + 32, 32));
    aesflow_ecb_free(ecb);
    aesflow_ctr_free(ctr);
    aesflow_gcm_free(gcm);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_device, close_device)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(random_messages_equal_libcrypto_on_any_shape_of_device),
        TEST(ctr_from_any_offset_continues_the_message),
        TEST(ctr_takes_the_largest_offset),
        TEST(long_ctr_calls_go_to_a_device_that_xors),
        TEST(gcm_takes_any_iv_and_associated_data),
        TEST(gcm_wraps_its_counter_without_a_carry),
        TEST(gcm_refuses_calls_out_of_order_and_goes_on),
        TEST(gcm_refuses_a_message_that_would_reuse_its_counters),
        TEST(null_and_overlapping_buffers_are_refused),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
