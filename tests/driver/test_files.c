/* The calls for files: which format and cipher a key and the options lead to, and what is refused.
 */
#include "fake_device.h"
#include "messages.h"

#include <stdlib.h>

static fake_device fake;
static aesflow_device *device;

static void open_device(unsigned lacks) {
    aesflow_close(device);
    fake = (fake_device){.batch_blocks = 256, .depth = 4, .lacks = lacks};
    device = fake_open(&fake, NULL);
}

static int set_up(void **state) {
    (void)state;
    open_device(0);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    aesflow_close(device);
    device = NULL;
    return 0;
}

/* Neither a writer nor a reader is made. */
static void check_refused(const aesflow_key *key, const void *options, aesflow_err code,
                          const char *words) {
    aesflow_file *writer = (aesflow_file *)&fake, *reader = writer;
    assert_fails(aesflow_file_writer(&writer, device, key, options, collect, NULL), code, words);
    assert_fails(aesflow_file_reader(&reader, device, key, options, collect, NULL), code, words);
    assert_true(!writer && !reader);
}

/* The size of an empty file tells its format. */
static size_t empty_file_bytes(size_t key_len, const void *options) {
    collected out = {0};
    aesflow_file *writer;
    assert_ok(aesflow_file_writer(&writer, device, &(aesflow_key){.len = key_len}, options, collect,
                                  &out));
    assert_ok(aesflow_file_final(writer));
    aesflow_file_free(writer);
    free(out.bytes);
    return out.len;
}

static void the_key_picks_the_format_by_default(void **state) {
    (void)state;
    const aesflow_file_options defaults = {.size = sizeof defaults};
    assert_int_equal(empty_file_bytes(16, NULL), 38);
    assert_int_equal(empty_file_bytes(32, NULL), 72);
    assert_int_equal(empty_file_bytes(16, &defaults), 38);
    assert_int_equal(empty_file_bytes(32, &defaults), 72);
}

static void each_format_needs_its_own_cipher_and_no_other(void **state) {
    (void)state;
    static const struct {
        aesflow_format format;
        size_t key_len, cipher_len;
        const char *refusal;
    } cases[] = {{AESFLOW_FORMAT_BY_KEY, 16, 16, "AES-128"},
                 {AESFLOW_FORMAT_BY_KEY, 32, 32, "AES-256"},
                 {AESFLOW_FORMAT_RFC8188, 16, 16, "AES-128"},
                 {AESFLOW_FORMAT_RFC8188, 32, 16, "RFC 8188 uses AES-128"},
                 {AESFLOW_FORMAT_COBBLESTONE, 16, 16, "AES-128"},
                 {AESFLOW_FORMAT_COBBLESTONE, 32, 32, "AES-256"}};
    rng r = rng_new(__func__);
    for (size_t i = 0; i < COUNT(cases); i++) {
        const unsigned cipher = af_cipher_bit(cases[i].cipher_len, AESFLOW_ENCRYPT);
        message m = random_keyed_message(&r, MODE_WRITE, cases[i].key_len, 70000);
        m.format = cases[i].format;
        open_device(AF_EVERY_CIPHER & ~cipher);
        check_message(device, &m);
        free(m.in);

        open_device(cipher);
        const aesflow_key key = key_of(&m);
        const aesflow_file_options options = {.size = sizeof options, .format = m.format};
        check_refused(&key, &options, AESFLOW_ERR_UNSUPPORTED, cases[i].refusal);
    }
}

static void a_192_bit_key_has_no_format(void **state) {
    (void)state;
    aesflow_file_options options = {.size = sizeof options};
    for (; options.format <= AESFLOW_FORMAT_COBBLESTONE; options.format++)
        check_refused(&(aesflow_key){.len = 24}, &options, AESFLOW_ERR_ARGUMENT,
                      "a 192-bit key has no authenticated file format");
}

static void a_context_is_never_dropped_in_silence(void **state) {
    (void)state;
    aesflow_file_options options = {sizeof options, AESFLOW_FORMAT_BY_KEY, "x", 1};
    check_refused(&(aesflow_key){.len = 16}, &options, AESFLOW_ERR_ARGUMENT, "has no context");
    options.format = AESFLOW_FORMAT_RFC8188;
    check_refused(&(aesflow_key){.len = 32}, &options, AESFLOW_ERR_ARGUMENT, "has no context");
    options.context_len = 0;
    assert_int_equal(empty_file_bytes(32, &options), 38);
}

static void a_reader_keeps_its_own_key_and_context(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    message plain = random_keyed_message(&r, MODE_WRITE, 32, 10);
    plain.context_len = 7;
    uint8_t *context = rng_bytes(&r, plain.context_len);
    plain.context = context;
    const message file = file_of(&r, &plain);
    aesflow_key key = key_of(&file);
    const aesflow_file_options options = {sizeof options, file.format, context, file.context_len};
    collected out = {0};
    aesflow_file *reader;
    assert_ok(aesflow_file_reader(&reader, device, &key, &options, collect, &out));
    free(context);
    aesflow_wipe(&key, sizeof key);
    assert_ok(aesflow_file_update(reader, file.in, file.len));
    assert_ok(aesflow_file_final(reader));
    aesflow_file_free(reader);
    assert_int_equal(out.len, plain.len);
    free(out.bytes);
    free(file.in);
    free(plain.in);
}

static void later_options_are_taken_unless_they_ask_for_more(void **state) {
    (void)state;
    const aesflow_key key = {.len = 16};
    struct {
        aesflow_file_options known;
        size_t unknown;
    } later = {.known = {.size = sizeof later, .format = AESFLOW_FORMAT_COBBLESTONE}};
    assert_int_equal(empty_file_bytes(key.len, &later), 72);
    later.unknown = 1;
    check_refused(&key, &later, AESFLOW_ERR_ARGUMENT, "upgrade");
    later.known.size = 0;
    check_refused(&key, &later, AESFLOW_ERR_ARGUMENT, "options.size");
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    const aesflow_key key = {.len = 32};
    aesflow_file_options options = {.size = sizeof options, .context_len = 1};
    check_refused(NULL, NULL, AESFLOW_ERR_ARGUMENT, "NULL");
    check_refused(&(aesflow_key){.len = 256}, NULL, AESFLOW_ERR_ARGUMENT, "16, 24 or 32");
    check_refused(&key, &options, AESFLOW_ERR_ARGUMENT, "NULL");
    options =
        (aesflow_file_options){.size = sizeof options, .format = AESFLOW_FORMAT_COBBLESTONE + 1};
    check_refused(&key, &options, AESFLOW_ERR_ARGUMENT, "format is unknown");

    aesflow_file *file;
    assert_fails(aesflow_file_writer(NULL, device, &key, NULL, collect, NULL), AESFLOW_ERR_ARGUMENT,
                 "NULL");
    assert_fails(aesflow_file_writer(&file, NULL, &key, NULL, collect, NULL), AESFLOW_ERR_ARGUMENT,
                 "NULL");
    assert_fails(aesflow_file_writer(&file, device, &key, NULL, NULL, NULL), AESFLOW_ERR_ARGUMENT,
                 "NULL");
    assert_fails(aesflow_file_update(NULL, "", 0), AESFLOW_ERR_ARGUMENT, "aesflow_file_update");
    assert_fails(aesflow_file_final(NULL), AESFLOW_ERR_ARGUMENT, "aesflow_file_final");
    assert_false(aesflow_file_other_format(NULL, NULL));
    aesflow_file_free(NULL);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_key_picks_the_format_by_default),
        TEST(each_format_needs_its_own_cipher_and_no_other),
        TEST(a_192_bit_key_has_no_format),
        TEST(a_context_is_never_dropped_in_silence),
        TEST(a_reader_keeps_its_own_key_and_context),
        TEST(later_options_are_taken_unless_they_ask_for_more),
        TEST(bad_arguments_are_refused),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
