/* The library around the modes: names, options, messages and keys. */

/* RAND_set_rand_method() is the one way to break randomness. */
#define OPENSSL_SUPPRESS_DEPRECATED

#include "base/error.h"
#include "cipher.h"
#include "device/device.h"
#include "device/name.h"
#include "messages.h"

#include <openssl/rand.h>
#include <stdlib.h>

static void names_are_taken_apart(void **state) {
    (void)state;
    af_name name;
    assert_ok(af_parse_name(&name, "ULX3S-85f:FIFO@FT4x 1:@"));
    assert_string_equal(name.base, "ulx3s-85f");
    assert_string_equal(name.variant, "fifo");
    assert_string_equal(name.serial, "FT4x 1:@");
    assert_false(name.has_address);
    assert_ok(af_parse_name(&name, "hx8k@003/019"));
    assert_string_equal(name.variant, "");
    assert_string_equal(name.serial, "");
    assert_true(name.has_address && name.bus == 3 && name.address == 19);
    assert_ok(af_parse_name(&name, "Serial@/dev/serial/by-path/pci-0:1@A"));
    assert_string_equal(name.port, "/dev/serial/by-path/pci-0:1@A");
    assert_false(name.has_address || name.serial[0]);
}

static void bad_names_are_refused_with_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"", "is empty"},
                                           {":uart", "empty part"},
                                           {"hx8k:", "empty part"},
                                           {"hx8k@", "nothing after"},
                                           {"hx8k:a:b", "character"},
                                           {"/dev/ttyUSB1", "character"},
                                           {"hx8k@1/", "BUS/ADDRESS that"},
                                           {"hx8k@1/256", "0 to 255"},
                                           {"hx8k@1/2/3", "0 to 255"},
                                           {"hx8k@\033[2J", "printable"},
                                           {"simm", "use one of sim"},
                                           {"sim:0", "just 'sim'"},
                                           {"serial@/dev/\033[2J", "control character"},
                                           {"sim@/dev/null", "just 'sim'"},
                                           {"sim@1/2", "just 'sim'"},
                                           {"2b7e151628aed2a6abf7158809cf4f3c", "too long"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        aesflow_device *device = (aesflow_device *)&device;
        assert_fails(aesflow_open(&device, cases[i][0], NULL), AESFLOW_ERR_NAME, cases[i][1]);
        assert_null(device);
        assert_null(strstr(aesflow_message(), "2b7e"));
    }
}

static void no_name_means_the_environment_and_then_sim(void **state) {
    (void)state;
    aesflow_device *device;
    setenv("AESFLOW_DEVICE", "nothing", 1);
    assert_fails(aesflow_open(&device, NULL, NULL), AESFLOW_ERR_NAME, "AESFLOW_DEVICE");
    aesflow_close(sim_with_threads(0));
    setenv("AESFLOW_DEVICE", "", 1);
    assert_ok(aesflow_open(&device, NULL, NULL));
    assert_non_null(strstr(aesflow_describe(device), "simulated"));
    aesflow_close(device);
}

static void options_of_a_later_version_work_while_they_are_unused(void **state) {
    (void)state;
    struct {
        aesflow_options known;
        uint64_t later;
    } options = {.known.size = sizeof options};
    aesflow_device *device;
    assert_ok(aesflow_open(&device, "sim", &options.known));
    aesflow_close(device);
    options.later = 1;
    assert_fails(aesflow_open(&device, "sim", &options.known), AESFLOW_ERR_ARGUMENT, "upgrade");
    options.known.size = 0;
    assert_fails(aesflow_open(&device, "sim", &options.known), AESFLOW_ERR_ARGUMENT, "sizeof");
    options.known = (aesflow_options){.size = sizeof options.known, .threads = 257};
    assert_fails(aesflow_open(&device, "sim", &options.known), AESFLOW_ERR_ARGUMENT, "256");
}

/* Each struct is allocated at its exact size, so that ASan sees a read past it. */
static aesflow_err open_with_first_bytes(aesflow_device **out, aesflow_options options,
                                         size_t size) {
    options.size = size;
    aesflow_options *older = memcpy(malloc(size), &options, size);
    const aesflow_err err = aesflow_open(out, "sim", older);
    free(older);
    return err;
}

static void options_of_an_older_version_get_the_defaults_for_the_rest(void **state) {
    (void)state;
    const sig_atomic_t raised = 1;
    const aesflow_options all = {.threads = 77, .cancel = &raised};
    aesflow_device *device;
    assert_ok(open_with_first_bytes(&device, all, offsetof(aesflow_options, threads)));
    assert_null(strstr(aesflow_describe(device), "77 threads"));
    aesflow_close(device);
    for (size_t size = offsetof(aesflow_options, no_verify);
         size <= offsetof(aesflow_options, cancel); size++) {
        assert_ok(open_with_first_bytes(&device, all, size));
        assert_non_null(strstr(aesflow_describe(device), "77 threads"));
        aesflow_close(device);
    }
    for (size_t size = offsetof(aesflow_options, cancel) + 1; size <= sizeof all; size++) {
        const bool cuts_a_pointer = size % sizeof(void *) != 0;
        assert_fails(open_with_first_bytes(&device, all, size),
                     cuts_a_pointer ? AESFLOW_ERR_ARGUMENT : AESFLOW_ERR_CANCELLED, "");
    }
}

/* The figure is counted here through the ports, as a user of the model would. */
static void sim_describes_its_latency(void **state) {
    (void)state;
    static const uint8_t key[AESFLOW_KEY_BYTES];
    aesflow_sim *model;
    assert_int_equal(af_sim_open_cipher(&model, sizeof key, false), AESFLOW_SIM_OK);
    assert_int_equal(aesflow_sim_load_key(model, key), AESFLOW_SIM_OK);
    uint8_t first[AESFLOW_BLOCK_BYTES] = {0}; /* which waits for the key */
    assert_int_equal(aesflow_sim_encrypt(model, first, first, 1), AESFLOW_SIM_OK);
    aesflow_sim_set(model, &(aesflow_sim_inputs){.s_axis_tvalid = true, .m_axis_tready = true});
    unsigned edges = 0;
    for (aesflow_sim_outputs out = {0}; !out.m_axis_tvalid; edges++) {
        aesflow_sim_tick(model);
        aesflow_sim_get(model, &out);
    }
    aesflow_sim_close(model);

    char expected[64];
    snprintf(expected, sizeof expected, "latency %u clock cycles", edges);
    aesflow_device *device = sim_with_threads(1);
    assert_non_null(strstr(aesflow_describe(device), expected));
    aesflow_close(device);
}

static void a_key_in_place_of_a_name_is_not_quoted(void **state) {
    (void)state;
    aesflow_device *device;
    assert_fails(aesflow_open(&device, "K34VFiiu0qar9xWICc9PPA", NULL), AESFLOW_ERR_NAME, "sim");
    assert_null(strcasestr(aesflow_message(), "K34V"));
}

static void a_cancel_stops_an_open(void **state) {
    (void)state;
    const sig_atomic_t flag = SIGINT;
    const aesflow_options options = {.size = sizeof options, .cancel = &flag};
    aesflow_device *device;
    assert_fails(aesflow_open(&device, "sim", &options), AESFLOW_ERR_CANCELLED, "cancelled");
}

static void keep_notice(void *context, const char *text) {
    collect(context, text, strlen(text) + 1);
}

static void messages_and_notices_hold_no_control_character(void **state) {
    (void)state;
    af_fail(AESFLOW_ERR_IO, "%s", "a\nb\x7f\xc2\x9b \xc2\xb5");
    af_fail(AESFLOW_ERR_IO, "1: %s", aesflow_message());
    assert_string_equal(aesflow_message(), "1: a\\x0ab\\x7f\\xc2\\x9b \xc2\xb5");

    char bells[2 * AF_MESSAGE_BYTES] = {0};
    memset(bells, '\a', sizeof bells - 1);
    collected notice = {0};
    af_notice(&(aesflow_options){.notice = keep_notice, .context = &notice}, "%s", bells);
    assert_in_range(notice.len, AF_MESSAGE_BYTES - 16, AF_MESSAGE_BYTES);
    assert_null(memchr(notice.bytes, '\a', notice.len));
    free(notice.bytes);
}

static void every_code_has_its_own_words(void **state) {
    (void)state;
    for (int a = AESFLOW_OK; a >= AESFLOW_ERR_UNSUPPORTED; a--)
        for (int b = a - 1; b >= AESFLOW_ERR_UNSUPPORTED - 1; b--)
            assert_string_not_equal(aesflow_strerror(a), aesflow_strerror(b));
}

/* The tests are built with ASan, whose allocator shows them each block as it is freed. */
int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void *, size_t),
                                              void (*on_free)(const volatile void *));
size_t __sanitizer_get_allocated_size(const volatile void *block);

static uint8_t secrets[3][16];
static bool watching;
static unsigned secrets_freed;

static void ignore_malloc(const volatile void *block, size_t size) {
    (void)block, (void)size;
}

static void look_for_secrets(const volatile void *block) {
    const size_t size = watching ? __sanitizer_get_allocated_size(block) : 0;
    for (size_t i = 0; size && i < COUNT(secrets); i++)
        secrets_freed += memmem((const void *)block, size, secrets[i], 15) != NULL;
}

static bool feed_reader(void *reader, const void *data, size_t len) {
    return aesflow_rfc8188_update(reader, data, len) == AESFLOW_OK;
}

static void freed_memory_holds_no_key_plaintext_or_keystream(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    rng_fill(&r, secrets, sizeof secrets);
    const uint8_t *key = secrets[0], *plain = secrets[1];
    uint8_t zeros[16] = {0}, out[16];
    oracle_ecb(secrets[2], key, zeros, 1); /* CTR's first keystream, and GCM's hash key */
    assert_true(__sanitizer_install_malloc_and_free_hooks(ignore_malloc, look_for_secrets));
    watching = true;

    /* The control: a copy that is not wiped is found. */
    uint8_t *volatile copy = malloc(sizeof secrets);
    assert_non_null(copy);
    memcpy(copy, secrets, sizeof secrets);
    free(copy);
    assert_true(secrets_freed > 0);
    secrets_freed = 0;

    aesflow_device *device = sim_with_threads(1);
    aesflow_ecb *ecb;
    aesflow_cbc *cbc;
    aesflow_ctr *ctr;
    aesflow_gcm *gcm;
    aesflow_rfc8188 *reader, *writer;
    size_t len;
    assert_ok(aesflow_rfc8188_reader(&reader, device, key, drop_output, NULL));
    assert_ok(aesflow_rfc8188_writer(&writer, device, key, feed_reader, reader));
    assert_ok(aesflow_rfc8188_update(writer, plain, 16));
    assert_ok(aesflow_rfc8188_final(writer));
    assert_ok(aesflow_rfc8188_final(reader));
    assert_ok(aesflow_ecb_new(&ecb, device, key, AESFLOW_PAD_PKCS7));
    assert_ok(aesflow_ecb_update(ecb, out, &len, plain, 15));
    oracle_ecb(out, key, plain, 1);
    assert_ok(
        aesflow_cbc_start(&cbc, device, KEY_128(key), zeros, AESFLOW_DECRYPT, AESFLOW_PAD_NONE));
    assert_ok(aesflow_cbc_update(cbc, out, &len, out, sizeof out));
    assert_ok(aesflow_gcm_new(&gcm, device, key, zeros, 12));
    assert_ok(aesflow_ctr_new(&ctr, device, key, zeros, 0));
    assert_ok(aesflow_ctr_update(ctr, out, plain, 5));
    aesflow_rfc8188_free(writer);
    aesflow_rfc8188_free(reader);
    aesflow_ecb_free(ecb);
    aesflow_cbc_free(cbc);
    aesflow_gcm_free(gcm);
    aesflow_ctr_free(ctr);
    aesflow_close(device);
    watching = false;
    assert_int_equal(secrets_freed, 0);
}

static int no_random_bytes(unsigned char *out, int len) {
    memset(out, 0, (size_t)len);
    return 0;
}

static void a_lack_of_randomness_is_fatal(void **state) {
    (void)state;
    static const RAND_METHOD broken = {.bytes = no_random_bytes};
    aesflow_device *device = sim_with_threads(1);
    uint8_t key[16];
    collected out = {0};
    RAND_set_rand_method(&broken);
    const aesflow_err keygen = aesflow_keygen(key);
    const aesflow_err writer = run_message(&out, device, &(message){.mode = MODE_WRITE});
    RAND_set_rand_method(NULL);
    assert_int_equal(keygen, AESFLOW_ERR_SYSTEM);
    assert_fails(writer, AESFLOW_ERR_SYSTEM, "no random bytes");
    assert_int_equal(out.len, 0);
    aesflow_close(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_taken_apart),
        cmocka_unit_test(bad_names_are_refused_with_the_cause),
        cmocka_unit_test(no_name_means_the_environment_and_then_sim),
        cmocka_unit_test(options_of_a_later_version_work_while_they_are_unused),
        cmocka_unit_test(options_of_an_older_version_get_the_defaults_for_the_rest),
        cmocka_unit_test(sim_describes_its_latency),
        cmocka_unit_test(a_key_in_place_of_a_name_is_not_quoted),
        cmocka_unit_test(a_cancel_stops_an_open),
        cmocka_unit_test(messages_and_notices_hold_no_control_character),
        cmocka_unit_test(every_code_has_its_own_words),
        cmocka_unit_test(freed_memory_holds_no_key_plaintext_or_keystream),
        cmocka_unit_test(a_lack_of_randomness_is_fatal),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
