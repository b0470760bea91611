/* ECB and CBC beyond the device suite: padding, lengths, buffers and refusals. */
#include "fake_device.h"
#include "messages.h"

#include <stdlib.h>

static const aesflow_key key = {24, {1, 2, 3}};
static const uint8_t iv[16] = {4, 5, 6};

static fake_device fake;
static aesflow_device *device;

static int open_device(void **state) {
    (void)state;
    fake = (fake_device){.batch_blocks = 3, .depth = 2};
    device = fake_open(&fake, NULL);
    return 0;
}

static int close_device(void **state) {
    (void)state;
    aesflow_close(device);
    return 0;
}

/* Either mode behind one set of calls. */

static const char *const mode_names[] = {"ECB", "CBC"};
enum { MODES = COUNT(mode_names) };

typedef struct {
    aesflow_ecb *ecb;
    aesflow_cbc *cbc;
} either;

static oracle_cipher cipher_of(size_t index, aesflow_direction direction, bool pads) {
    return (oracle_cipher){mode_names[index], &key, iv, direction, pads};
}

static either start(const oracle_cipher *c) {
    const aesflow_padding padding = c->pads ? AESFLOW_PAD_PKCS7 : AESFLOW_PAD_NONE;
    either s = {0};
    if (strcmp(c->mode, "ECB") == 0)
        assert_ok(aesflow_ecb_start(&s.ecb, device, c->key, c->direction, padding));
    else
        assert_ok(aesflow_cbc_start(&s.cbc, device, c->key, c->iv, c->direction, padding));
    return s;
}

static aesflow_err update(either s, uint8_t *out, size_t *out_len, const uint8_t *in, size_t len) {
    return s.ecb ? aesflow_ecb_update(s.ecb, out, out_len, in, len)
                 : aesflow_cbc_update(s.cbc, out, out_len, in, len);
}

static aesflow_err final(either s, uint8_t *out, size_t *out_len) {
    return s.ecb ? aesflow_ecb_final(s.ecb, out, out_len) : aesflow_cbc_final(s.cbc, out, out_len);
}

static void free_stream(either s) {
    aesflow_ecb_free(s.ecb);
    aesflow_cbc_free(s.cbc);
}

/* Takes a message of at most 64 bytes, and returns what _final does. */
static aesflow_err end_of(const oracle_cipher *c, uint8_t last[16], size_t *last_len,
                          const uint8_t *in, size_t len) {
    uint8_t out[64];
    const either s = start(c);
    assert_ok(update(s, out, last_len, in, len));
    const aesflow_err err = final(s, last, last_len);
    free_stream(s);
    return err;
}

/* Padding */

static aesflow_err decrypt_ending(size_t index, uint8_t last[16], size_t *last_len,
                                  const uint8_t ending[16]) {
    uint8_t text[32] = {0};
    memcpy(text + 16, ending, 16);
    const oracle_cipher unpadded = cipher_of(index, AESFLOW_ENCRYPT, false);
    oracle_crypt(text, &unpadded, text, sizeof text);
    const oracle_cipher padded = cipher_of(index, AESFLOW_DECRYPT, true);
    return end_of(&padded, last, last_len, text, sizeof text);
}

static void check_bad_padding(size_t index, const uint8_t ending[16]) {
    static const uint8_t untouched[16];
    uint8_t last[16] = {0};
    size_t len = 1;
    assert_fails(decrypt_ending(index, last, &len, ending), AESFLOW_ERR_PADDING,
                 "bad padding: the key is wrong");
    assert_int_equal(len, 0);
    assert_bytes_equal(last, untouched, sizeof last);
}

static void only_1_to_16_are_padding(void **state) {
    (void)state;
    for (size_t index = 0; index < MODES; index++) {
        for (size_t value = 0; value < 256; value++) {
            uint8_t ending[16], last[16];
            size_t len;
            memset(ending, (int)value, sizeof ending);
            if (value < 1 || value > 16) {
                check_bad_padding(index, ending);
                continue;
            }
            assert_ok(decrypt_ending(index, last, &len, ending));
            assert_int_equal(len, 16 - value);
        }
    }
}

static void every_bit_of_the_padding_counts_and_none_before_it(void **state) {
    (void)state;
    for (size_t count = 1; count <= 16; count++) {
        /* The last byte is left alone, as another value there makes another padding. */
        for (size_t bit = 0; bit < (size_t)15 * 8; bit++) {
            uint8_t ending[16], last[16];
            size_t len;
            memset(ending, (int)count, sizeof ending);
            ending[bit / 8] ^= (uint8_t)(1 << bit % 8);
            if (bit / 8 >= 16 - count) {
                check_bad_padding(bit % MODES, ending);
                continue;
            }
            assert_ok(decrypt_ending(bit % MODES, last, &len, ending));
            assert_int_equal(len, 16 - count);
            assert_bytes_equal(last, ending, len);
        }
    }
}

static void bad_padding_ends_the_stream_and_spares_the_device(void **state) {
    (void)state;
    uint8_t text[16] = {0};
    size_t len;
    const oracle_cipher unpadded = cipher_of(1, AESFLOW_ENCRYPT, false);
    oracle_crypt(text, &unpadded, text, sizeof text);
    const oracle_cipher padded = cipher_of(1, AESFLOW_DECRYPT, true);
    const either s = start(&padded);
    assert_ok(update(s, text, &len, text, sizeof text));
    assert_fails(final(s, text, &len), AESFLOW_ERR_PADDING, "the key or the IV");
    assert_fails(final(s, text, &len), AESFLOW_ERR_ARGUMENT, "ended");
    assert_fails(update(s, text, &len, text, 1), AESFLOW_ERR_ARGUMENT, "ended");
    free_stream(s);
    assert_ok(end_of(&unpadded, text, &len, text, sizeof text));
}

/* Lengths */

static void a_partial_block_is_named_by_its_length_and_mode(void **state) {
    (void)state;
    static const uint8_t text[37];
    uint8_t last[16];
    size_t len;
    for (size_t index = 0; index < MODES; index++) {
        const oracle_cipher ciphers[] = {cipher_of(index, AESFLOW_ENCRYPT, false),
                                         cipher_of(index, AESFLOW_DECRYPT, false),
                                         cipher_of(index, AESFLOW_DECRYPT, true)};
        for (size_t i = 0; i < COUNT(ciphers); i++) {
            assert_fails(end_of(&ciphers[i], last, &len, text, 1), AESFLOW_ERR_LENGTH, "1 byte,");
            assert_fails(end_of(&ciphers[i], last, &len, text, 37), AESFLOW_ERR_LENGTH, "37 bytes");
            assert_non_null(strstr(aesflow_message(), mode_names[index]));
            assert_non_null(strstr(aesflow_message(), i == 0 ? "use padding" : "truncated"));
            assert_int_equal(len, 0);
        }
    }
}

static void an_empty_ciphertext_is_valid_only_without_padding(void **state) {
    (void)state;
    uint8_t last[16];
    size_t len;
    for (size_t index = 0; index < MODES; index++) {
        const oracle_cipher padded = cipher_of(index, AESFLOW_DECRYPT, true);
        const oracle_cipher unpadded = cipher_of(index, AESFLOW_DECRYPT, false);
        assert_fails(end_of(&padded, last, &len, NULL, 0), AESFLOW_ERR_LENGTH, "empty");
        assert_ok(end_of(&unpadded, last, &len, NULL, 0));
        assert_int_equal(len, 0);
    }
}

/* Buffers */

/* Each call writes where the last one stopped, which is behind its input by the bytes kept. */
static void check_one_buffer(rng *r, const oracle_cipher *c, size_t most_per_call) {
    enum { PLAIN_BYTES = 37 * 16 };
    uint8_t text[PLAIN_BYTES + 16], expected[sizeof text];
    size_t len = PLAIN_BYTES;
    rng_fill(r, text, len);
    if (c->direction == AESFLOW_DECRYPT)
        len = oracle_crypt(text, &(oracle_cipher){c->mode, c->key, c->iv, AESFLOW_ENCRYPT, c->pads},
                           text, len);
    const size_t expected_len = oracle_crypt(expected, c, text, len);

    const either s = start(c);
    size_t written = 0, count;
    for (size_t taken = 0; taken < len; written += count) {
        const size_t drawn = rng_below(r, most_per_call + 1);
        const size_t piece = drawn < len - taken ? drawn : len - taken;
        assert_ok(update(s, text + written, &count, text + taken, piece));
        taken += piece;
    }
    assert_ok(final(s, text + written, &count));
    free_stream(s);
    assert_int_equal(written + count, expected_len);
    assert_bytes_equal(text, expected, expected_len);
}

static void a_message_is_worked_through_one_buffer_in_place(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    for (size_t round = 0; round < 200; round++) {
        const aesflow_direction direction = round / MODES % 2 ? AESFLOW_DECRYPT : AESFLOW_ENCRYPT;
        const oracle_cipher cipher = cipher_of(round % MODES, direction, rng_below(&r, 2));
        check_one_buffer(&r, &cipher, (size_t)8 << rng_below(&r, 6));
    }
}

static void only_a_block_that_may_be_padded_is_kept_back(void **state) {
    (void)state;
    static const struct {
        bool pads;
        size_t written[4];
    } cases[] = {{false, {32, 0, 16, 16}}, {true, {16, 16, 0, 16}}};
    static const size_t calls[] = {32, 1, 15, 16};
    uint8_t text[32] = {0};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const oracle_cipher cipher = cipher_of(1, AESFLOW_DECRYPT, cases[i].pads);
        const either s = start(&cipher);
        for (size_t call = 0, len; call < COUNT(calls); call++) {
            assert_ok(update(s, text, &len, text, calls[call]));
            assert_int_equal(len, cases[i].written[call]);
        }
        free_stream(s);
    }
}

static void a_refused_call_leaves_the_chain_as_it_was(void **state) {
    (void)state;
    uint8_t text[64] = {0}, expected[32] = {0};
    size_t len;
    const oracle_cipher cipher = cipher_of(1, AESFLOW_ENCRYPT, false);
    oracle_crypt(expected, &cipher, expected, sizeof expected);
    const either s = start(&cipher);
    assert_ok(update(s, text, &len, text, 16));
    assert_fails(update(s, text + 31, &len, text, 32), AESFLOW_ERR_ARGUMENT, "overlap");
    assert_fails(update(s, NULL, &len, text, 32), AESFLOW_ERR_ARGUMENT, "NULL");
    assert_fails(update(s, text, NULL, text, 32), AESFLOW_ERR_ARGUMENT, "NULL");
    assert_fails(final(s, NULL, &len), AESFLOW_ERR_ARGUMENT, "aesflow_cbc_final");
    assert_ok(update(s, text + 16, &len, text + 16, 16));
    free_stream(s);
    assert_bytes_equal(text, expected, sizeof expected);
}

static void bad_arguments_start_nothing(void **state) {
    (void)state;
    aesflow_cbc *cbc = (aesflow_cbc *)&cbc;
    size_t len;
    assert_fails(aesflow_cbc_start(&cbc, device, &key, NULL, 0, 0), AESFLOW_ERR_ARGUMENT, "NULL");
    assert_null(cbc);
    assert_fails(aesflow_cbc_start(&cbc, device, NULL, iv, 0, 0), AESFLOW_ERR_ARGUMENT, "NULL");
    assert_fails(aesflow_cbc_start(&cbc, NULL, &key, iv, 1, 0), AESFLOW_ERR_ARGUMENT, "NULL");
    assert_fails(aesflow_cbc_start(NULL, device, &key, iv, 0, 0), AESFLOW_ERR_ARGUMENT, "NULL");
    assert_fails(aesflow_ecb_start(NULL, device, &key, 0, 0), AESFLOW_ERR_ARGUMENT, "NULL");
    assert_fails(aesflow_cbc_start(&cbc, device, &key, iv, 2, 0), AESFLOW_ERR_ARGUMENT,
                 "direction");
    assert_fails(aesflow_cbc_start(&cbc, device, &key, iv, 0, 2), AESFLOW_ERR_ARGUMENT, "padding");
    assert_fails(aesflow_cbc_update(NULL, NULL, &len, NULL, 0), AESFLOW_ERR_ARGUMENT, "NULL");
    aesflow_cbc_free(NULL);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_device, close_device)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(only_1_to_16_are_padding),
        TEST(every_bit_of_the_padding_counts_and_none_before_it),
        TEST(bad_padding_ends_the_stream_and_spares_the_device),
        TEST(a_partial_block_is_named_by_its_length_and_mode),
        TEST(an_empty_ciphertext_is_valid_only_without_padding),
        TEST(a_message_is_worked_through_one_buffer_in_place),
        TEST(only_a_block_that_may_be_padded_is_kept_back),
        TEST(a_refused_call_leaves_the_chain_as_it_was),
        TEST(bad_arguments_start_nothing),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
