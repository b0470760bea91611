/* What a reader says of an input that it cannot read: the likely cause, the other format if it may
 * be that, and never a raw mode, which could write noise. */
#include "fake_device.h"
#include "messages.h"

#include <openssl/evp.h>
#include <stdlib.h>

enum { FILES = 40, MAX_DATA = 300, MAX_FILE = MAX_DATA + 72, HEADER_BYTES = 21 };

static fake_device fake;
static aesflow_device *device;
static aesflow_format reading; /* in the cases that are for any reader */

static int open_device(void **state) {
    (void)state;
    fake = (fake_device){.batch_blocks = 256, .depth = 4};
    device = fake_open(&fake, NULL);
    return 0;
}

static int close_device(void **state) {
    (void)state;
    aesflow_close(device);
    return 0;
}

/* A file with a random key, salt and length; free() its `in`. */
static message random_file(rng *r, uint32_t record_size, uint8_t id_len) {
    message m = random_message(r, MODE_READ, rng_below(r, MAX_DATA));
    uint8_t *data = m.in;
    const oracle_rfc8188_input format = {m.key, m.iv, .record_size = record_size, .id_len = id_len};
    m.in = oracle_rfc8188(&m.len, &format, data, m.len);
    free(data);
    return m;
}

static message file_in(rng *r, aesflow_format format, size_t key_len, const char *context) {
    message plain = random_keyed_message(r, MODE_WRITE, key_len, rng_below(r, MAX_DATA));
    plain.format = format;
    plain.context = context;
    plain.context_len = strlen(context);
    const message file = file_of(r, &plain);
    free(plain.in);
    return file;
}

static message our_file(rng *r) {
    return file_in(r, reading, rng_below(r, 2) ? 16 : 32, "");
}

/* The message has these words, and no raw mode's name; in one call, or in many. Returns the format
 * that the reader suspects, or AESFLOW_FORMAT_BY_KEY. */
static aesflow_format check_advice(message m, const char *words) {
    static const char *const raw_modes[] = {"ctr", "cbc", "ecb"};
    aesflow_format suspects[2];
    for (size_t way = 0; way < 2; way++) {
        m.call_bytes = 7 * way;
        m.suspect = &suspects[way];
        collected out = {0};
        const aesflow_err err = run_message(&out, device, &m);
        assert_true(err == AESFLOW_ERR_AUTH || err == AESFLOW_ERR_FORMAT);
        assert_fails(err, err, words);
        for (size_t i = 0; i < COUNT(raw_modes); i++)
            if (strcasestr(aesflow_message(), raw_modes[i]))
                fail_msg("it advises a raw mode: %s", aesflow_message());
        free(out.bytes);
    }
    assert_int_equal(suspects[0], suspects[1]);
    return suspects[0];
}

/* The same, where the other format would be no use. */
static void check_cause(message m, const char *words) {
    assert_int_equal(check_advice(m, words), AESFLOW_FORMAT_BY_KEY);
}

static void a_wrong_key_is_named(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    for (size_t i = 0; i < FILES; i++) {
        const bool is_ours = i % 2 || reading == AESFLOW_FORMAT_COBBLESTONE;
        message m = is_ours ? our_file(&r) : random_file(&r, 4096, (uint8_t)i);
        m.key[0] ^= 1;
        check_cause(m, "check the key");
        free(m.in);
    }
}

/* Ways in which a file becomes text. Each appends one byte's worth. */

static void as_hex(collected *text, uint8_t byte) {
    char digits[3];
    collect(text, hex_encode(digits, &byte, 1), 2);
}

static void as_spaced_hex(collected *text, uint8_t byte) {
    as_hex(text, byte);
    collect(text, byte % 4 ? " " : "\r\n", byte % 4 ? 1 : 2);
}

static void as_latin1_in_utf8(collected *text, uint8_t byte) {
    const uint8_t pair[] = {(uint8_t)(0xc0 | byte >> 6), (uint8_t)(0x80 | (byte & 0x3f))};
    collect(text, byte < 0x80 ? &byte : pair, byte < 0x80 ? 1 : 2);
}

static void with_replacement_characters(collected *text, uint8_t byte) {
    collect(text, byte < 0x80 ? (const void *)&byte : "\xef\xbf\xbd", byte < 0x80 ? 1 : 3);
}

static void as_latin1_in_utf16(collected *text, uint8_t byte) {
    if (text->len == 0)
        collect(text, "\xff\xfe", 2);
    collect(text, (const uint8_t[]){byte, 0}, 2);
}

static void check_is_called_text(message m, collected text) {
    m.in = text.bytes;
    m.len = text.len;
    check_cause(m, "the input is text");
    free(text.bytes);
}

static void a_file_that_was_converted_to_text_is_called_so(void **state) {
    (void)state;
    static void (*const ways[])(collected *, uint8_t) = {
        as_hex, as_spaced_hex, as_latin1_in_utf8, with_replacement_characters, as_latin1_in_utf16};
    rng r = rng_new(__func__);
    for (size_t i = 0; i < FILES; i++) {
        const message m = our_file(&r);
        collected text = {0};
        for (size_t at = 0; at < m.len; at++)
            ways[i % (COUNT(ways))](&text, m.in[at]);
        check_is_called_text(m, text);
        free(m.in);
    }
}

static void base64_in_any_wrapping_is_called_text(void **state) {
    (void)state;
    static const char *const openings[] = {"\n", "\xef\xbb\xbf", "-----BEGIN DATA-----\r\n",
                                           "{\"caf\xc3\xa9\": \"", "data:;base64,"};
    rng r = rng_new(__func__);
    for (size_t i = 0; i < FILES; i++) {
        const message m = our_file(&r);
        const char *opening = openings[i % (COUNT(openings))];
        uint8_t base64[2 * MAX_FILE];
        const size_t len = (size_t)EVP_EncodeBlock(base64, m.in, (int)m.len);
        collected bare = {0}, wrapped = {0}, wide = {0};
        for (size_t at = 0; at < len; at++)
            collect(&wide, (const uint8_t[]){0, base64[at], 0} + i % 2, 2); /* either byte order */
        collect(&bare, base64, len);
        collect(&wrapped, opening, strlen(opening));
        collect(&wrapped, base64, len);
        check_is_called_text(m, bare);
        check_is_called_text(m, wrapped);
        check_is_called_text(m, wide);
        free(m.in);
    }
}

static void rfc8188_cut_short_or_with_a_damaged_header_is_not_called_raw(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    message m = random_file(&r, 65536, 0);
    message cut = m;
    for (cut.len = 1; cut.len < m.len; cut.len++)
        check_cause(cut, "truncated");
    m.key[0] ^= 1; /* or a file of one record would pass with another record size */
    for (size_t at = 0; at < HEADER_BYTES; at++) {
        m.in[at] ^= 0xa5;
        check_cause(m, "");
        m.in[at] ^= 0xa5;
    }
    /* As when a line ending in the salt has lost a byte. */
    const message shifted = {.mode = MODE_READ, .in = m.in + 1, .len = m.len - 1};
    check_cause(shifted, "the encrypted file, unchanged");
    /* As when Notepad has saved it. */
    for (size_t at = 0; at < m.len; at++)
        m.in[at] = m.in[at] ? m.in[at] : ' ';
    check_cause(m, "the encrypted file, unchanged");
    free(m.in);
}

static void other_formats_are_not_called_raw(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"1f8b0800000000000003", "the encrypted file"},                       /* gzip */
        {"504b03041400000008", "the encrypted file"},                         /* zip */
        {"89504e470d0a1a0a0000000d494844520000028000", "the encrypted file"}, /* PNG */
        {"53616c7465645f5f", "openssl enc"},                                  /* "Salted__" */
        {"553246736447566b5831", "openssl enc"}}; /* the same in base64 */
    rng r = rng_new(__func__);
    for (size_t i = 0; i < COUNT(cases); i++) {
        message m = random_message(&r, MODE_READ, MAX_FILE);
        m.format = reading;
        hex_decode(m.in, m.len, cases[i][0]);
        check_cause(m, cases[i][1]);
        free(m.in);
    }
}

static void only_input_without_any_structure_may_be_raw(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    for (size_t i = 0; i < FILES; i++) {
        const message m = random_message(&r, MODE_READ, HEADER_BYTES + 10 * i);
        check_advice(m, "the output of a raw mode");
        free(m.in);
    }
}

/* Each format read as the other */

static void cobblestone_is_known_by_its_commitment(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    for (size_t i = 0; i < FILES; i++) {
        message m = file_in(&r, AESFLOW_FORMAT_COBBLESTONE, i % 2 ? 16 : 32, "");
        if (i < 2) { /* with a salt that passes for the header of RFC 8188 */
            const aesflow_key key = key_of(&m);
            hex_decode(m.in + 16, 5, "0001000000");
            oracle_cobblestone_header(m.in, &(oracle_cobblestone_input){.key = &key, .salt = m.in});
        }
        m.format = AESFLOW_FORMAT_RFC8188;
        assert_int_equal(check_advice(m, "the key is right, but the input is Cobblestone"),
                         AESFLOW_FORMAT_COBBLESTONE);
        free(m.in);
    }
}

static void cobblestone_under_another_key_or_a_context_is_suspected(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    for (size_t i = 0; i < FILES; i++) {
        const bool has_context = i % 2;
        message m =
            file_in(&r, AESFLOW_FORMAT_COBBLESTONE, i % 4 < 2 ? 16 : 32, has_context ? "c" : "");
        if (!has_context)
            m.key_len = m.key_len == 16 ? 32 : 16;
        m.format = AESFLOW_FORMAT_RFC8188;
        m.context_len = 0;
        assert_int_equal(check_advice(m, "it may be Cobblestone"), AESFLOW_FORMAT_COBBLESTONE);
        free(m.in);
    }
}

/* A long file fails in another way, as its salt reads as a record size of up to 4 GiB. */
static void cobblestone_is_known_past_the_limit_of_a_record(void **state) {
    (void)state;
    aesflow_format suspect;
    message m = {.mode = MODE_READ, .len = 17 << 20, .suspect = &suspect};
    m.in = calloc(1, m.len);
    const aesflow_key key = key_of(&m);
    memset(m.in, 0xa5, HEADER_BYTES);
    oracle_cobblestone_header(m.in, &(oracle_cobblestone_input){.key = &key, .salt = m.in});
    assert_fails(run_message(NULL, device, &m), AESFLOW_ERR_LENGTH, "the input is Cobblestone");
    assert_int_equal(suspect, AESFLOW_FORMAT_COBBLESTONE);
    free(m.in);
}

/* The shortest of them end within Cobblestone's header. */
static void rfc8188_of_any_writer_and_length_is_suspected(void **state) {
    (void)state;
    static const uint32_t sizes[] = {18, 4096, 65536, 100000, 1 << 20, 16 << 20, UINT32_MAX};
    static const uint8_t id_lens[] = {0, 2, 65};
    static const uint8_t data[HEADER_BYTES];
    rng r = rng_new(__func__);
    for (size_t i = 0; i < COUNT(sizes) * sizeof id_lens; i++) {
        for (size_t len = 0; len < sizeof data; len += 6) {
            message m = random_keyed_message(&r, MODE_READ, rng_below(&r, 2) ? 16 : 32, 0);
            const oracle_rfc8188_input format = {m.key, m.iv,
                                                 .record_size = sizes[i / sizeof id_lens],
                                                 .id_len = id_lens[i % sizeof id_lens]};
            free(m.in);
            m.in = oracle_rfc8188(&m.len, &format, data, len);
            m.format = AESFLOW_FORMAT_COBBLESTONE;
            const bool is_usual = format.record_size <= 65536;
            assert_int_equal(check_advice(m, is_usual ? "starts as RFC 8188 does" : ""),
                             AESFLOW_FORMAT_RFC8188);
            free(m.in);
        }
    }
}

int main(void) {
    const struct CMUnitTest of_any_reader[] = {
        cmocka_unit_test(a_wrong_key_is_named),
        cmocka_unit_test(a_file_that_was_converted_to_text_is_called_so),
        cmocka_unit_test(base64_in_any_wrapping_is_called_text),
        cmocka_unit_test(other_formats_are_not_called_raw),
    };
    const struct CMUnitTest others[] = {
        cmocka_unit_test(rfc8188_cut_short_or_with_a_damaged_header_is_not_called_raw),
        cmocka_unit_test(only_input_without_any_structure_may_be_raw),
        cmocka_unit_test(cobblestone_is_known_by_its_commitment),
        cmocka_unit_test(cobblestone_under_another_key_or_a_context_is_suspected),
        cmocka_unit_test(cobblestone_is_known_past_the_limit_of_a_record),
        cmocka_unit_test(rfc8188_of_any_writer_and_length_is_suspected),
    };
    int failures = 0;
    for (reading = AESFLOW_FORMAT_RFC8188; reading <= AESFLOW_FORMAT_COBBLESTONE; reading++)
        failures += cmocka_run_group_tests(of_any_reader, open_device, close_device);
    failures += cmocka_run_group_tests(others, open_device, close_device);
    return test_exit(failures);
}
