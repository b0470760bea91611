#include "device_suite.h"

#include "messages.h"

#include <stdlib.h>

/* SP 800-38A, F.1.1 and F.5.1. */
#define KEY "2b7e151628aed2a6abf7158809cf4f3c"
#define IV "f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff"
#define P1 "6bc1bee22e409f96e93d7e117393172a"
#define P2 "ae2d8a571e03ac9c9eb76fac45af8e51"
#define CTR_OF_P1_P2 "874d6191b620e3261bef6864990db6ce9806f66b7970fdff8617187bb9fffdff"

/* CBC encryption waits for each block, which on a virtual board is slow to simulate. */
enum { LONGEST_CHAIN = 100 };

static aesflow_device *device;
static size_t longest;
static size_t usual_key_len; /* the shortest that the device takes */

static size_t at_most(size_t limit, size_t len) {
    return len < limit ? len : limit;
}

static bool has_cipher(size_t key_len, aesflow_direction direction) {
    return aesflow_check_cipher(device, key_len, direction) == AESFLOW_OK;
}

/* A 192-bit key has no file format. */
static bool can_run(mode kind, size_t key_len) {
    return has_cipher(key_len, direction_of(kind)) && (kind != MODE_WRITE || key_len != 24);
}

/* Gives `check` a message in each mode and at each key size that the device has. */
static void for_each_kind(rng *r, size_t len, void (*check)(message *m, rng *r)) {
    for (size_t key_len = 16; key_len <= 32; key_len += 8) {
        /* The edges of batches are the same at every size, so one size is enough to reach them. */
        const size_t sized_len = key_len == usual_key_len || len < 1024 ? len : len / 4;
        for (mode kind = MODE_ECB; kind <= MODE_WRITE; kind++) {
            if (!can_run(kind, key_len))
                continue;
            const size_t fitting_len = kind == MODE_CBC ? at_most(LONGEST_CHAIN, len) : sized_len;
            message m = random_keyed_message(r, kind, key_len, fitting_len);
            check(&m, r);
            free(m.in);
        }
    }
}

static void check_known_answer(mode kind, const char *key, const char *iv, const char *in,
                               const char *answer) {
    uint8_t bytes[128];
    message m = {.mode = kind, .in = bytes, .len = hex_decode(bytes, sizeof bytes, in)};
    hex_decode(m.key, sizeof m.key, key);
    hex_decode(m.iv, sizeof m.iv, iv);
    collected out = {0};
    assert_ok(run_message(&out, device, &m));
    assert_hex_equal(out.bytes, out.len, answer);
    free(out.bytes);
}

static void check_block(const char *key_hex, aesflow_direction direction, const char *in,
                        const char *answer) {
    aesflow_key key;
    uint8_t block[16], last[16];
    key.len = hex_decode(key.bytes, sizeof key.bytes, key_hex);
    hex_decode(block, sizeof block, in);
    aesflow_ecb *ecb;
    const aesflow_err err = aesflow_ecb_start(&ecb, device, &key, direction, AESFLOW_PAD_NONE);
    if (!has_cipher(key.len, direction)) {
        assert_fails(err, AESFLOW_ERR_UNSUPPORTED, aesflow_describe(device));
        return;
    }
    assert_ok(err);
    size_t len;
    assert_ok(aesflow_ecb_update(ecb, block, &len, block, sizeof block));
    assert_hex_equal(block, len, answer);
    assert_ok(aesflow_ecb_final(ecb, last, &len));
    assert_int_equal(len, 0);
    aesflow_ecb_free(ecb);
}

static aesflow_ctr *open_ctr(const char *iv_hex, uint64_t offset) {
    uint8_t key[16], iv[16];
    hex_decode(key, sizeof key, KEY);
    hex_decode(iv, sizeof iv, iv_hex);
    aesflow_ctr *ctr;
    assert_ok(aesflow_ctr_new(&ctr, device, key, iv, offset));
    return ctr;
}

static void each_cipher_gives_the_published_answer_or_is_refused(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        /* FIPS 197, C.1 to C.3 */
        {"000102030405060708090a0b0c0d0e0f", "00112233445566778899aabbccddeeff",
         "69c4e0d86a7b0430d8cdb78070b4c55a"},
        {"000102030405060708090a0b0c0d0e0f1011121314151617", "00112233445566778899aabbccddeeff",
         "dda97ca4864cdfe06eaf70a0ec0d7191"},
        {"000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f",
         "00112233445566778899aabbccddeeff", "8ea2b7ca516745bfeafc49904b496089"},
        {KEY, P1, "3ad77bb40d7a3660a89ecaf32466ef97"},
        {"1f1e1d1c1b1a19181716151413121110", "ffeeddccbbaa99887766554433221100",
         "ecad5400be15fbaddedf35bc7fcccda5"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        check_block(cases[i][0], AESFLOW_ENCRYPT, cases[i][1], cases[i][2]);
        check_block(cases[i][0], AESFLOW_DECRYPT, cases[i][2], cases[i][1]);
    }
}

static void padded_ecb_of_nothing_is_one_block(void **state) {
    (void)state;
    check_known_answer(MODE_ECB, KEY, "", "", "a254be88e037ddd9d79fb6411c3f9df8");
}

static void ctr_takes_calls_of_any_size(void **state) {
    (void)state;
    static const size_t sizes[] = {5, 0, 11, 1, 15};
    uint8_t text[32];
    hex_decode(text, sizeof text, P1 P2);
    aesflow_ctr *ctr = open_ctr(IV, 0);
    for (size_t i = 0, done = 0; i < COUNT(sizes); done += sizes[i++]) {
        const size_t len = sizes[i];
        uint8_t *in = len ? memcpy(malloc(len), text + done, len) : NULL;
        uint8_t *out = len ? malloc(len) : NULL;
        assert_ok(aesflow_ctr_update(ctr, out, in, len));
        if (len)
            memcpy(text + done, out, len);
        free(in);
        free(out);
    }
    aesflow_ctr_free(ctr);
    assert_hex_equal(text, sizeof text, CTR_OF_P1_P2);
}

static void ctr_carries_through_all_128_bits(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"000000000000000000000000ffffffff", "6791ab9e2faeedef478d0e7c254011ae"},
        {"0000000000000000ffffffffffffffff", "dc0a3bc38609c26f6f2a63a39cf7ee93"},
        {"ffffffffffffffffffffffffffffffff", "7df76b0c1ab899b33e42f047b91b546f"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        uint8_t text[32] = {0};
        aesflow_ctr *ctr = open_ctr(cases[i][0], 0);
        assert_ok(aesflow_ctr_update(ctr, text, text, sizeof text));
        aesflow_ctr_free(ctr);
        assert_hex_equal(text + 16, 16, cases[i][1]);
    }
}

static void ctr_starts_at_any_byte(void **state) {
    (void)state;
    uint8_t text[11];
    hex_decode(text, sizeof text, "03ac9c9eb76fac45af8e51");
    aesflow_ctr *ctr = open_ctr(IV, 21);
    assert_ok(aesflow_ctr_update(ctr, text, text, sizeof text));
    aesflow_ctr_free(ctr);
    assert_hex_equal(text, sizeof text, "70fdff8617187bb9fffdff");
}

static void the_examples_of_rfc_8188_decrypt(void **state) {
    (void)state;
    static const char walrus[] = "4920616d207468652077616c727573"; /* "I am the walrus" */
    check_known_answer(MODE_READ, "caa76567eb587a67e88129afed6b393d", "",
                       "23506cc6d16db65bf7bbf3a8f78c679b0000100000f8d015b9bdaa160044b902916a9a19bb"
                       "e231908bdadcc101d4f0fe972f138638",
                       walrus);
    check_known_answer(MODE_READ, "04edd954fc549672ce45b5463296d3d5", "",
                       "b8d0a45a2358cca4e704df638b7faa5800000019026131ce1bc721cff827be03aa746628bf"
                       "1ca3baa4722458c40f2a05d45be48fa8503dd3c7239d4e114284a60cf74ac2d622a4bfb8",
                       walrus);
}

static void check_as_it_is(message *m, rng *r) {
    (void)r;
    check_message(device, m);
}

static void short_messages_equal_libcrypto_in_every_mode(void **state) {
    (void)state;
    static const size_t sizes[] = {0, 1, 16, 47, 257};
    rng r = rng_new(__func__);
    for (size_t i = 0; i < COUNT(sizes); i++)
        for_each_kind(&r, sizes[i], check_as_it_is);
}

/* The low 32 bits of CTR's counter wrap a third of the way in. */
static void check_across_a_wrap(message *m, rng *r) {
    (void)r;
    const uint32_t low = UINT32_MAX - (uint32_t)(m->len / 16 / 3);
    for (unsigned i = 0; m->mode == MODE_CTR && i < 4; i++)
        m->iv[15 - i] = (uint8_t)(low >> 8 * i);
    check_message(device, m);
}

static void long_messages_equal_libcrypto_in_every_mode(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    for_each_kind(&r, longest - 19, check_across_a_wrap);
}

static void check_in_random_calls(message *m, rng *r) {
    m->call_bytes = m->len / 4;
    m->random = r;
    check_message(device, m);
}

static void random_calls_equal_one_call(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    for_each_kind(&r, longest / 3, check_in_random_calls);
}

static void unaligned_buffers_work(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    const size_t blocks = longest / 16 / 4;
    const aesflow_key key = rng_key(&r, usual_key_len);
    uint8_t *in = rng_bytes(&r, 16 * blocks + 1);
    uint8_t *out = rng_bytes(&r, 16 * blocks + 3);
    aesflow_ecb *ecb;
    size_t len;
    assert_ok(aesflow_ecb_start(&ecb, device, &key, AESFLOW_ENCRYPT, AESFLOW_PAD_NONE));
    assert_ok(aesflow_ecb_update(ecb, out + 3, &len, in + 1, 16 * blocks));
    aesflow_ecb_free(ecb);
    oracle_crypt(in + 1, &(oracle_cipher){.mode = "ECB", .key = &key}, in + 1, 16 * blocks);
    assert_bytes_equal(out + 3, in + 1, 16 * blocks);
    free(out);
    free(in);
}

static void the_same_message_twice_is_the_same(void **state) {
    (void)state;
    check_known_answer(MODE_CTR, KEY, IV, P1 P2, CTR_OF_P1_P2);
    check_known_answer(MODE_CTR, KEY, IV, P1 P2, CTR_OF_P1_P2);
}

/* Each stream has keystream in flight while the other works, and when it is freed. */
static void interleaved_keys_are_each_as_if_alone(void **state) {
    (void)state;
    enum { STREAMS = 2, CALLS = 6 };
    rng r = rng_new(__func__);
    const size_t call_bytes = at_most(longest, 1 << 18) / 12 + 171;
    const size_t len = CALLS * call_bytes;
    const aesflow_key keys[STREAMS] = {
        rng_key(&r, usual_key_len),
        rng_key(&r, has_cipher(32, AESFLOW_ENCRYPT) ? 32 : usual_key_len)};
    uint8_t *in = rng_bytes(&r, len);
    uint8_t *expected = rng_bytes(&r, len);
    const uint8_t *iv = in;
    aesflow_ctr *ctr[STREAMS];
    uint8_t *out[STREAMS];
    for (size_t i = 0; i < STREAMS; i++) {
        out[i] = rng_bytes(&r, len);
        assert_ok(aesflow_ctr_start(&ctr[i], device, &keys[i], iv, 0));
    }
    for (size_t at = 0; at < len; at += call_bytes)
        for (size_t i = 0; i < STREAMS; i++)
            assert_ok(aesflow_ctr_update(ctr[i], out[i] + at, in + at, call_bytes));
    for (size_t i = 0; i < STREAMS; i++) {
        aesflow_ctr_free(ctr[i]);
        oracle_crypt(expected, &(oracle_cipher){.mode = "CTR", .key = &keys[i], .iv = iv}, in, len);
        assert_bytes_equal(out[i], expected, len);
        free(out[i]);
    }
    free(expected);
    free(in);
}

/* Keys that differ only in their length or their last byte, in both directions, with no stream
 * freed in between: a device must not take one for the one that it has loaded. */
static void like_keys_and_both_directions_may_alternate(void **state) {
    (void)state;
    enum { STREAMS = 3 * 2 * 2, TURNS = 2 };
    rng r = rng_new(__func__);
    const aesflow_key first = rng_key(&r, 32);
    aesflow_key keys[STREAMS];
    oracle_cipher ciphers[STREAMS];
    aesflow_ecb *ecb[STREAMS] = {0};
    for (size_t i = 0; i < STREAMS; i++) {
        static const bool is_changed[] = {false, false, true, true};
        static const aesflow_direction directions[] = {AESFLOW_ENCRYPT, AESFLOW_DECRYPT,
                                                       AESFLOW_DECRYPT, AESFLOW_ENCRYPT};
        keys[i] = first;
        keys[i].len = 16 + 8 * (i / 4);
        keys[i].bytes[keys[i].len - 1] ^= is_changed[i % 4];
        ciphers[i] =
            (oracle_cipher){.mode = "ECB", .key = &keys[i], .direction = directions[i % 4]};
        if (has_cipher(keys[i].len, ciphers[i].direction))
            assert_ok(aesflow_ecb_start(&ecb[i], device, &keys[i], ciphers[i].direction,
                                        AESFLOW_PAD_NONE));
    }
    for (size_t turn = 0; turn < (size_t)TURNS * STREAMS; turn++) {
        /* In order, and then at random. */
        const size_t i = turn < STREAMS ? turn : rng_below(&r, STREAMS);
        if (!ecb[i])
            continue;
        uint8_t text[32], expected[sizeof text];
        size_t len;
        rng_fill(&r, text, sizeof text);
        oracle_crypt(expected, &ciphers[i], text, sizeof text);
        assert_ok(aesflow_ecb_update(ecb[i], text, &len, text, sizeof text));
        assert_bytes_equal(text, expected, sizeof text);
    }
    for (size_t i = 0; i < STREAMS; i++)
        aesflow_ecb_free(ecb[i]);
}

static void it_describes_itself(void **state) {
    (void)state;
    assert_true(strlen(aesflow_describe(device)) > 0);
    assert_true(aesflow_buffer_size(device) > 0);
    assert_int_equal(aesflow_buffer_size(device) % 16, 0);
    assert_true(has_cipher(usual_key_len, AESFLOW_ENCRYPT));
}

int run_device_suite_on(aesflow_device *opened, const char *title, size_t max_bytes) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_describes_itself),
        cmocka_unit_test(each_cipher_gives_the_published_answer_or_is_refused),
        cmocka_unit_test(short_messages_equal_libcrypto_in_every_mode),
        cmocka_unit_test(long_messages_equal_libcrypto_in_every_mode),
        cmocka_unit_test(random_calls_equal_one_call),
        cmocka_unit_test(unaligned_buffers_work),
        cmocka_unit_test(interleaved_keys_are_each_as_if_alone),
        cmocka_unit_test(like_keys_and_both_directions_may_alternate),
    };
    const struct CMUnitTest examples_at_128_bits[] = {
        cmocka_unit_test(padded_ecb_of_nothing_is_one_block),
        cmocka_unit_test(ctr_takes_calls_of_any_size),
        cmocka_unit_test(ctr_carries_through_all_128_bits),
        cmocka_unit_test(ctr_starts_at_any_byte),
        cmocka_unit_test(the_examples_of_rfc_8188_decrypt),
        cmocka_unit_test(the_same_message_twice_is_the_same),
    };
    device = opened;
    longest = max_bytes < 64 ? 64 : max_bytes;
    usual_key_len = 16;
    while (usual_key_len < 32 && !has_cipher(usual_key_len, AESFLOW_ENCRYPT))
        usual_key_len += 8;
    print_message("%s: %s\n", title, aesflow_describe(device));
    int failures = cmocka_run_group_tests_name(title, tests, NULL, NULL);
    if (usual_key_len == 16)
        failures += cmocka_run_group_tests_name(title, examples_at_128_bits, NULL, NULL);
    return failures;
}

int run_device_suite(const char *name, size_t max_bytes) {
    aesflow_device *opened;
    if (aesflow_open(&opened, name, NULL) != AESFLOW_OK) {
        fprintf(stderr, "%s: %s\n", name, aesflow_message());
        return 1;
    }
    const int failures = run_device_suite_on(opened, name, max_bytes);
    aesflow_close(opened);
    return failures;
}
