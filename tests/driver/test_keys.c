/* Keys of each size: making and expanding them, and what a device that lacks a cipher says. */
#include "base/key.h"
#include "base/schedule.h"
#include "fake_device.h"
#include "messages.h"

#include <stdlib.h>

/* FIPS 197, appendix A: the round keys that follow the key itself, and the last. */
static void the_key_schedule_is_the_standard_one(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"2b7e151628aed2a6abf7158809cf4f3c", "a0fafe1788542cb123a339392a6c7605",
         "d014f9a8c9ee2589e13f0cc8b6630ca6"},
        {"8e73b0f7da0e6452c810f32b809079e562f8ead2522c6b7b", "fe0c91f72402f5a5ec12068e6c827f6b",
         "e98ba06f448c773c8ecc720401002202"},
        {"603deb1015ca71be2b73aef0857d77811f352c073b6108d72d9810a30914dff4",
         "9ba354118e6925afa51a8b5f2067fcde", "fe4890d1e6188d0b046df344706c631e"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        aesflow_key key;
        key.len = hex_decode(key.bytes, sizeof key.bytes, cases[i][0]);
        const size_t len = af_round_key_bytes(key.len);
        assert_int_equal(len, 176 + 32 * i);
        uint8_t *round_keys = malloc(len);
        af_expand_key(round_keys, &key);
        assert_bytes_equal(round_keys, key.bytes, key.len);
        assert_hex_equal(round_keys + key.len, 16, cases[i][1]);
        assert_hex_equal(round_keys + len - 16, 16, cases[i][2]);
        free(round_keys);
    }
}

/* FIPS 197, C.1: the equivalent inverse cipher's ik_sch in rounds 0, 1, 9 and 10. */
static void the_inverse_key_schedule_is_the_standard_one(void **state) {
    (void)state;
    aesflow_key key;
    uint8_t round_keys[11][16];
    key.len = hex_decode(key.bytes, sizeof key.bytes, "000102030405060708090a0b0c0d0e0f");
    af_expand_inverse_key((uint8_t *)round_keys, &key);
    assert_hex_equal(round_keys[10], 16, "13111d7fe3944a17f307a78b4d2b30c5");
    assert_hex_equal(round_keys[9], 16, "13aa29be9c8faff6f770f58000f7bf03");
    assert_hex_equal(round_keys[1], 16, "8c56dff0825dd3f9805ad3fc8659d7fd");
    assert_bytes_equal(round_keys[0], key.bytes, 16);
}

/* The first and last rows of FIPS 197's Table 4. */
static void the_sbox_is_the_standard_one(void **state) {
    (void)state;
    uint8_t box[256];
    for (unsigned i = 0; i < sizeof box; i++) {
        box[i] = af_sbox((uint8_t)i);
        assert_null(memchr(box, box[i], i));
    }
    assert_hex_equal(box, 16, "637c777bf26b6fc53001672bfed7ab76");
    assert_hex_equal(box + 240, 16, "8ca1890dbfe6426841992d0fb054bb16");
}

static void bare_keys_differ_and_can_be_wiped(void **state) {
    (void)state;
    uint8_t first[16] = {0}, second[16] = {0};
    assert_ok(aesflow_keygen(first));
    assert_ok(aesflow_keygen(second));
    assert_memory_not_equal(first, second, 8);
    assert_memory_not_equal(first + 8, second + 8, 8);
    aesflow_wipe(first, sizeof first);
    assert_hex_equal(first, sizeof first, "00000000000000000000000000000000");
}

static void a_generated_key_is_random_to_its_end_and_zero_beyond(void **state) {
    (void)state;
    static const uint8_t zeros[AESFLOW_MAX_KEY_BYTES];
    aesflow_key first, second;
    for (size_t len = 32; len >= 16; len -= 8) {
        assert_ok(aesflow_key_generate(&first, len));
        assert_ok(aesflow_key_generate(&second, len));
        assert_int_equal(first.len, len);
        for (size_t at = 0; at < len; at += 8)
            assert_memory_not_equal(first.bytes + at, second.bytes + at, 8);
        assert_bytes_equal(first.bytes + len, zeros, sizeof zeros - len);
    }
    assert_fails(aesflow_key_generate(NULL, 16), AESFLOW_ERR_ARGUMENT, "NULL");
}

/* Each mode that takes this direction fails so, and starts nothing. */
static void check_starts_fail(aesflow_device *device, const aesflow_key *key,
                              aesflow_direction direction, aesflow_err err, const char *words) {
    static const uint8_t iv[16];
    aesflow_ecb *ecb = (aesflow_ecb *)&ecb;
    aesflow_cbc *cbc = (aesflow_cbc *)&cbc;
    assert_fails(aesflow_check_cipher(device, key->len, direction), err, words);
    assert_fails(aesflow_ecb_start(&ecb, device, key, direction, AESFLOW_PAD_NONE), err, words);
    assert_fails(aesflow_cbc_start(&cbc, device, key, iv, direction, AESFLOW_PAD_NONE), err, words);
    assert_true(!ecb && !cbc);
    if (direction == AESFLOW_DECRYPT)
        return;
    aesflow_ctr *ctr = (aesflow_ctr *)&ctr;
    aesflow_gcm *gcm = (aesflow_gcm *)&gcm;
    assert_fails(aesflow_ctr_start(&ctr, device, key, iv, 0), err, words);
    assert_fails(aesflow_gcm_start(&gcm, device, key, iv, 12), err, words);
    assert_true(!ctr && !gcm);
}

static void other_lengths_are_refused(void **state) {
    (void)state;
    static const size_t lengths[] = {0, 8, 15, 17, 20, 31, 33, 40, 128, 256, SIZE_MAX - 7};
    fake_device fake = {.batch_blocks = 4, .depth = 2};
    aesflow_device *device = fake_open(&fake, NULL);
    for (size_t i = 0; i < COUNT(lengths); i++) {
        aesflow_key key = {.len = lengths[i]};
        assert_fails(aesflow_key_generate(&key, key.len), AESFLOW_ERR_ARGUMENT, "16, 24 or 32");
        check_starts_fail(device, &key, AESFLOW_ENCRYPT, AESFLOW_ERR_ARGUMENT, "16, 24 or 32");
    }
    assert_fails(aesflow_check_cipher(NULL, 16, AESFLOW_ENCRYPT), AESFLOW_ERR_ARGUMENT, "NULL");
    aesflow_close(device);
}

static void a_missing_cipher_is_named_and_the_others_go_on(void **state) {
    (void)state;
    static const struct {
        size_t key_len;
        aesflow_direction direction;
        const char *words;
    } ciphers[] = {{16, AESFLOW_ENCRYPT, "has no AES-128; use another device"},
                   {16, AESFLOW_DECRYPT, "has no inverse AES-128, which decrypting ECB or CBC"},
                   {24, AESFLOW_ENCRYPT, "has no AES-192"},
                   {24, AESFLOW_DECRYPT, "has no inverse AES-192"},
                   {32, AESFLOW_ENCRYPT, "has no AES-256"},
                   {32, AESFLOW_DECRYPT, "has no inverse AES-256"}};
    enum { COUNT = COUNT(ciphers) };
    rng r = rng_new(__func__);
    for (size_t missing = 0; missing < COUNT; missing++) {
        const aesflow_key key = {.len = ciphers[missing].key_len};
        const aesflow_direction direction = ciphers[missing].direction;
        fake_device fake = {
            .batch_blocks = 4, .depth = 2, .lacks = af_cipher_bit(key.len, direction)};
        aesflow_device *device = fake_open(&fake, NULL);
        check_starts_fail(device, &key, direction, AESFLOW_ERR_UNSUPPORTED, ciphers[missing].words);
        for (size_t i = 0; i < COUNT; i++) {
            const mode kind = ciphers[i].direction == AESFLOW_DECRYPT ? MODE_CBC_DECRYPT : MODE_GCM;
            const message m = random_keyed_message(&r, kind, ciphers[i].key_len, 50);
            if (i != missing)
                check_message(device, &m);
            free(m.in);
        }
        aesflow_close(device);
    }
}

static void a_backend_gives_its_own_advice_and_sees_no_batch_that_it_cannot_do(void **state) {
    (void)state;
    fake_device fake = {.batch_blocks = 4, .depth = 2, .lacks = AF_EVERY_CIPHER, .advises = true};
    aesflow_device *device = fake_open(&fake, NULL);
    const aesflow_key key = {.len = 24};
    check_starts_fail(device, &key, AESFLOW_DECRYPT, AESFLOW_ERR_UNSUPPORTED,
                      "needs; get one for 24 bytes, backwards");
    uint8_t out[16];
    const af_batch batch = {.kind = AF_KEYSTREAM, .key = &key, .out = out, .blocks = 1};
    assert_fails(af_device_run(device, &batch), AESFLOW_ERR_UNSUPPORTED, "24 bytes, forwards");
    assert_true(fake.batches == 0 && fake.closes == 0);
    aesflow_close(device);
}

/* Its backend is gone, and so cannot be asked for advice. */
static void a_failed_device_answers_with_its_failure(void **state) {
    (void)state;
    fake_device fake = {.batch_blocks = 4,
                        .depth = 2,
                        .lacks = af_cipher_bit(32, AESFLOW_ENCRYPT),
                        .advises = true,
                        .lost_batch = 1};
    aesflow_device *device = fake_open(&fake, NULL);
    collected out = {0};
    assert_fails(run_message(&out, device, &(message){.mode = MODE_GCM}), AESFLOW_ERR_IO, "");
    check_starts_fail(device, &(aesflow_key){.len = 32}, AESFLOW_ENCRYPT, AESFLOW_ERR_IO,
                      "unplugged");
    aesflow_close(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_key_schedule_is_the_standard_one),
        cmocka_unit_test(the_inverse_key_schedule_is_the_standard_one),
        cmocka_unit_test(the_sbox_is_the_standard_one),
        cmocka_unit_test(bare_keys_differ_and_can_be_wiped),
        cmocka_unit_test(a_generated_key_is_random_to_its_end_and_zero_beyond),
        cmocka_unit_test(other_lengths_are_refused),
        cmocka_unit_test(a_missing_cipher_is_named_and_the_others_go_on),
        cmocka_unit_test(a_backend_gives_its_own_advice_and_sees_no_batch_that_it_cannot_do),
        cmocka_unit_test(a_failed_device_answers_with_its_failure),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
