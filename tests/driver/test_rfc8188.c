/* The RFC 8188 writer and reader: what they accept, what they refuse, and what they release. */
#include "fake_device.h"
#include "messages.h"

#include <stdlib.h>

enum { HEADER = 21, SMALL_RECORD = 64, SMALL_DATA = SMALL_RECORD - 17 };

static const uint8_t key[16] = {1, 2, 3};
static const uint8_t salt[16] = {0x23, 0x50, 0x6c, 0xc6, 0xd1, 0x6d, 0xb6, 0x5b,
                                 0xf7, 0xbb, 0xf3, 0xa8, 0xf7, 0x8c, 0x67, 0x9b};
static fake_device fake = {.batch_blocks = 256, .depth = 4};
static aesflow_device *device;

static uint8_t data[4 * SMALL_DATA - 9];
static uint8_t *file; /* data, in four small records after a key id of ID bytes */
static size_t file_len;
enum { ID = 3, BODY = HEADER + ID };

static int set_up(void **state) {
    (void)state;
    device = fake_open(&fake, NULL);
    rng r = rng_new(__func__);
    rng_fill(&r, data, sizeof data);
    const oracle_rfc8188_input format = {key, salt, .record_size = SMALL_RECORD, .id_len = ID};
    file = oracle_rfc8188(&file_len, &format, data, sizeof data);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    free(file);
    aesflow_close(device);
    return 0;
}

/* Reads a file in one call. Whatever it releases must be the start of `data`. */
static aesflow_err read_file(const uint8_t *bytes, size_t len, size_t *released) {
    message m = {.mode = MODE_READ, .in = (uint8_t *)bytes, .len = len};
    memcpy(m.key, key, sizeof key);
    collected out = {0};
    const aesflow_err err = run_message(&out, device, &m);
    assert_in_range(out.len, 0, sizeof data);
    assert_bytes_equal(out.bytes, data, out.len);
    free(out.bytes);
    if (released)
        *released = out.len;
    return err;
}

static void the_writer_equals_the_oracle_around_record_boundaries(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    for (size_t records = 0; records < 3; records++) {
        for (size_t len = records ? records * 65519 - 1 : 0; len <= records * 65519 + 1; len++) {
            message m = random_message(&r, MODE_WRITE, len);
            check_message(device, &m);
            m.call_bytes = 65519;
            check_message(device, &m);
            free(m.in);
        }
    }
}

static void an_empty_message_has_38_bytes_and_a_new_salt(void **state) {
    (void)state;
    const message m = {.mode = MODE_WRITE};
    collected out = {0};
    assert_ok(run_message(&out, device, &m));
    assert_ok(run_message(&out, device, &m));
    assert_int_equal(out.len, 2 * 38);
    assert_memory_not_equal(out.bytes, out.bytes + 38, 16);
    free(out.bytes);
}

static void the_reader_takes_either_key_and_any_record_size_key_id_and_padding(void **state) {
    (void)state;
    static const uint32_t sizes[] = {18, 19, 32, 33, 64, 127, 1000, 4096, 1 << 24, UINT32_MAX};
    rng r = rng_new(__func__);
    for (size_t round = 0; round < 100; round++) {
        const uint32_t size = sizes[round % (COUNT(sizes))];
        const size_t len = rng_below(&r, size < 100 ? 300 : 9000);
        message m = random_keyed_message(&r, MODE_READ, rng_below(&r, 2) ? 16 : 32, len);
        m.format = AESFLOW_FORMAT_RFC8188;
        uint8_t *plain = m.in;
        memset(plain + len / 2, 0, round % 3 ? 0 : len - len / 2); /* data may look like padding */
        const oracle_rfc8188_input format = {m.key,
                                             m.iv,
                                             size,
                                             round ? (uint8_t)rng_next(&r) : 255,
                                             rng_below(&r, size < 500 ? size - 17 : 500),
                                             m.key_len};
        m.in = oracle_rfc8188(&m.len, &format, plain, len);
        m.call_bytes = (size_t)2 << rng_below(&r, 13);
        m.random = &r;
        collected out = {0};
        assert_ok(run_message(&out, device, &m));
        assert_int_equal(out.len, len);
        assert_bytes_equal(out.bytes, plain, len);
        free(out.bytes);
        free(m.in);
        free(plain);
    }
}

static void every_flipped_bit_outside_the_key_id_is_rejected(void **state) {
    (void)state;
    for (size_t at = 0; at < file_len; at++) {
        for (unsigned bit = 0; bit < 8; bit++) {
            size_t released;
            file[at] ^= (uint8_t)(1 << bit);
            const aesflow_err err = read_file(file, file_len, &released);
            file[at] ^= (uint8_t)(1 << bit);
            if (at >= HEADER && at < BODY) {
                assert_ok(err);
                continue;
            }
            assert_true(err == AESFLOW_ERR_AUTH || err == AESFLOW_ERR_FORMAT);
            assert_int_equal(released, at < BODY ? 0 : (at - BODY) / SMALL_RECORD * SMALL_DATA);
        }
    }
}

static void every_truncation_is_rejected(void **state) {
    (void)state;
    for (size_t len = 1; len < file_len; len++) {
        size_t released;
        const bool has_tag = len > BODY && (len - BODY) % SMALL_RECORD > 16;
        assert_fails(read_file(file, len, &released),
                     has_tag ? AESFLOW_ERR_AUTH : AESFLOW_ERR_FORMAT, "truncated");
        assert_int_equal(released, len < BODY ? 0 : (len - BODY) / SMALL_RECORD * SMALL_DATA);
    }
    assert_fails(read_file(file, 0, NULL), AESFLOW_ERR_FORMAT, "empty");
    assert_ok(read_file(file, file_len, NULL));
}

static void swapped_repeated_and_dropped_records_are_rejected(void **state) {
    (void)state;
    static const char *const orders[] = {"1023", "0213", "00123", "023", "123", "3"};
    for (size_t i = 0; i < COUNT(orders); i++) {
        collected mixed = {0};
        collect(&mixed, file, BODY);
        for (const char *digit = orders[i]; *digit; digit++) {
            const size_t at = BODY + (size_t)(*digit - '0') * SMALL_RECORD;
            collect(&mixed, file + at, *digit == '3' ? file_len - at : SMALL_RECORD);
        }
        assert_fails(read_file(mixed.bytes, mixed.len, NULL), AESFLOW_ERR_AUTH, "authentication");
        free(mixed.bytes);
    }
}

static void trailing_bytes_are_rejected(void **state) {
    (void)state;
    const oracle_rfc8188_input format = {key, salt, .record_size = SMALL_RECORD};
    for (size_t len = SMALL_DATA - 1; len <= SMALL_DATA;
         len++) { /* a short and a full last record */
        size_t whole;
        uint8_t *bytes = oracle_rfc8188(&whole, &format, data, len);
        uint8_t longer[4 * SMALL_RECORD] = {0};
        memcpy(longer, bytes, whole);
        free(bytes);
        for (size_t total = whole + 1; total <= sizeof longer; total++) {
            const aesflow_err err = read_file(longer, total, NULL);
            if (len == SMALL_DATA)
                assert_fails(err, AESFLOW_ERR_FORMAT, "trailing bytes");
            else
                assert_fails(err, AESFLOW_ERR_AUTH, "authentication");
        }
    }
}

static void a_bad_delimiter_under_a_good_tag_is_rejected(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"00", "delimiter"},    {"000000", "delimiter"},
                                           {"4103", "delimiter"},  {"4102ff00", "delimiter"},
                                           {"4101", "not marked"}, {"", "truncated"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        uint8_t bytes[BODY + SMALL_RECORD], plaintext[8];
        const size_t len = hex_decode(plaintext, sizeof plaintext, cases[i][0]);
        memcpy(bytes, file, BODY);
        oracle_rfc8188_record(bytes + BODY, key, salt, 0, plaintext, len);
        size_t released;
        assert_fails(read_file(bytes, BODY + len + 16, &released), AESFLOW_ERR_FORMAT, cases[i][1]);
        assert_int_equal(released, 0);
    }
}

static void a_wrong_key_releases_nothing(void **state) {
    (void)state;
    const message wrong_key = {.mode = MODE_READ, .in = file, .len = file_len};
    collected out = {0};
    assert_fails(run_message(&out, device, &wrong_key), AESFLOW_ERR_AUTH, "the key is wrong");
    assert_int_equal(out.len, 0);
}

static void a_record_size_too_small_for_any_data_is_rejected(void **state) {
    (void)state;
    uint8_t header[HEADER] = {0};
    for (header[HEADER - 2] = 0; header[HEADER - 2] < 18; header[HEADER - 2]++)
        assert_fails(read_file(header, HEADER, NULL), AESFLOW_ERR_FORMAT, "the least is 18");
}

static void a_record_may_have_16_mib_and_no_more(void **state) {
    (void)state;
    enum { LIMIT = 16 << 20 };
    const oracle_rfc8188_input format = {key, salt, .record_size = UINT32_MAX,
                                         .padding = LIMIT - 18};
    size_t len;
    uint8_t *bytes = oracle_rfc8188(&len, &format, data, 1);
    assert_int_equal(len, HEADER + LIMIT);
    for (size_t extra = 0; extra < 2; extra++) {
        collected out = {0};
        aesflow_rfc8188 *reader;
        assert_ok(aesflow_rfc8188_reader(&reader, device, key, collect, &out));
        assert_ok(aesflow_rfc8188_update(reader, bytes, len));
        if (extra)
            assert_fails(aesflow_rfc8188_update(reader, bytes, 1), AESFLOW_ERR_LENGTH, "16 MiB");
        else
            assert_ok(aesflow_rfc8188_final(reader));
        aesflow_rfc8188_free(reader);
        assert_int_equal(out.len, 1 - extra);
        free(out.bytes);
    }
    free(bytes);
}

/* The tests are built with ASan, whose allocator counts. */
size_t __sanitizer_get_current_allocated_bytes(void);

static void memory_follows_the_data_and_not_the_header(void **state) {
    (void)state;
    const oracle_rfc8188_input format = {key, salt, .record_size = 16 << 20};
    size_t len;
    uint8_t *bytes = oracle_rfc8188(&len, &format, data, sizeof data);
    const size_t before = __sanitizer_get_current_allocated_bytes();
    collected out = {0};
    aesflow_rfc8188 *reader;
    assert_ok(aesflow_rfc8188_reader(&reader, device, key, collect, &out));
    assert_ok(aesflow_rfc8188_update(reader, bytes, len));
    assert_ok(aesflow_rfc8188_final(reader));
    assert_in_range(__sanitizer_get_current_allocated_bytes(), before, before + 16384);
    aesflow_rfc8188_free(reader);
    free(out.bytes);
    free(bytes);
}

static bool refuse(void *context, const void *bytes, size_t len) {
    (void)bytes, (void)len;
    ++*(unsigned *)context;
    return false;
}

static void a_sink_can_stop_the_stream(void **state) {
    (void)state;
    unsigned calls = 0;
    aesflow_rfc8188 *reader;
    assert_ok(aesflow_rfc8188_reader(&reader, device, key, refuse, &calls));
    assert_fails(aesflow_rfc8188_update(reader, file, file_len), AESFLOW_ERR_CANCELLED, "sink");
    assert_fails(aesflow_rfc8188_final(reader), AESFLOW_ERR_ARGUMENT, "failed");
    aesflow_rfc8188_free(reader);
    assert_int_equal(calls, 1);
    assert_ok(read_file(file, file_len, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_writer_equals_the_oracle_around_record_boundaries),
        cmocka_unit_test(an_empty_message_has_38_bytes_and_a_new_salt),
        cmocka_unit_test(the_reader_takes_either_key_and_any_record_size_key_id_and_padding),
        cmocka_unit_test(every_flipped_bit_outside_the_key_id_is_rejected),
        cmocka_unit_test(every_truncation_is_rejected),
        cmocka_unit_test(swapped_repeated_and_dropped_records_are_rejected),
        cmocka_unit_test(trailing_bytes_are_rejected),
        cmocka_unit_test(a_bad_delimiter_under_a_good_tag_is_rejected),
        cmocka_unit_test(a_wrong_key_releases_nothing),
        cmocka_unit_test(a_record_size_too_small_for_any_data_is_rejected),
        cmocka_unit_test(a_record_may_have_16_mib_and_no_more),
        cmocka_unit_test(memory_follows_the_data_and_not_the_header),
        cmocka_unit_test(a_sink_can_stop_the_stream),
    };
    return test_exit(cmocka_run_group_tests(tests, set_up, tear_down));
}
