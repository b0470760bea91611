/* A cancel stops a long call of any kind before it has touched much more memory. No clock is read:
 * one page of the buffer raises the flag when it is first touched, and a later one may not be. */
#include "fake_device.h"
#include "messages.h"

#include <stdlib.h>
#include <sys/mman.h>

enum {
    MIB = 1 << 20,
    GUARD_BYTES = 1 << 16, /* whole pages on any system */
    TRIGGER_AT = 1 * MIB,
    LIMIT_AT = 2 * MIB,
    CALL_BYTES = 4 * MIB
};

static const uint8_t key[AESFLOW_KEY_BYTES] = {1, 2, 3};
static const uint8_t iv[AESFLOW_BLOCK_BYTES] = {4, 5, 6};

static volatile sig_atomic_t flag, overran;
static uint8_t *buffer;
static fake_device fake;
static aesflow_device *device;

static void on_touch(int signal_number, siginfo_t *info, void *context) {
    (void)context;
    const uintptr_t at = (uintptr_t)info->si_addr - (uintptr_t)buffer;
    if (at >= CALL_BYTES) {
        signal(signal_number, SIG_DFL);
    } else if (at < LIMIT_AT) {
        flag = 1;
        mprotect(buffer + TRIGGER_AT, GUARD_BYTES, PROT_READ | PROT_WRITE);
    } else {
        overran = 1;
        mprotect(buffer + LIMIT_AT, CALL_BYTES - LIMIT_AT, PROT_READ | PROT_WRITE);
    }
}

static int open_device(void **state) {
    (void)state;
    const aesflow_options options = {.size = sizeof options, .cancel = &flag};
    flag = overran = 0;
    fake = (fake_device){.batch_blocks = 4096, .depth = 4};
    device = fake_open(&fake, &options);
    buffer = mmap(NULL, CALL_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return buffer == MAP_FAILED;
}

static int close_device(void **state) {
    (void)state;
    aesflow_close(device);
    return munmap(buffer, CALL_BYTES);
}

/* cmocka sets its own handler as each test starts, and restores the old one as it ends. */
static void set_traps(void) {
    const struct sigaction action = {.sa_sigaction = on_touch, .sa_flags = SA_SIGINFO};
    assert_int_equal(sigaction(SIGSEGV, &action, NULL), 0);
    assert_int_equal(mprotect(buffer + TRIGGER_AT, GUARD_BYTES, PROT_NONE), 0);
    assert_int_equal(mprotect(buffer + LIMIT_AT, CALL_BYTES - LIMIT_AT, PROT_NONE), 0);
}

static void check_stopped(aesflow_err err) {
    assert_fails(err, AESFLOW_ERR_CANCELLED, "cancelled");
    assert_false(overran);
    assert_int_equal(fake.closes, 1);
}

static void check_ecb(size_t held) {
    aesflow_ecb *ecb;
    size_t len;
    assert_ok(aesflow_ecb_new(&ecb, device, key, AESFLOW_PAD_NONE));
    assert_ok(aesflow_ecb_update(ecb, buffer, &len, buffer, held));
    set_traps();
    check_stopped(aesflow_ecb_update(ecb, buffer, &len, buffer, CALL_BYTES));
    aesflow_ecb_free(ecb);
}

static void ecb_stops(void **state) {
    (void)state;
    check_ecb(0);
}

static void ecb_stops_when_it_must_shift_the_data(void **state) {
    (void)state;
    check_ecb(5);
}

static void check_cbc(aesflow_direction direction) {
    aesflow_cbc *cbc;
    size_t len;
    assert_ok(aesflow_cbc_start(&cbc, device, KEY_128(key), iv, direction, AESFLOW_PAD_PKCS7));
    set_traps();
    check_stopped(aesflow_cbc_update(cbc, buffer, &len, buffer, CALL_BYTES));
    aesflow_cbc_free(cbc);
}

/* On a board each block takes milliseconds, so a whole batch of them would be too long. */
static void cbc_stops_encrypting_at_the_next_block(void **state) {
    (void)state;
    check_cbc(AESFLOW_ENCRYPT);
    assert_int_equal(fake.blocks, TRIGGER_AT / 16);
}

static void cbc_stops_decrypting(void **state) {
    (void)state;
    check_cbc(AESFLOW_DECRYPT);
}

static void ctr_stops(void **state) {
    (void)state;
    aesflow_ctr *ctr;
    assert_ok(aesflow_ctr_new(&ctr, device, key, iv, 0));
    set_traps();
    check_stopped(aesflow_ctr_update(ctr, buffer, buffer, CALL_BYTES));
    aesflow_ctr_free(ctr);
}

static aesflow_gcm *begin_gcm(void) {
    aesflow_gcm *gcm;
    assert_ok(aesflow_gcm_new(&gcm, device, key, iv, 12));
    set_traps();
    return gcm;
}

static void gcm_stops_encrypting(void **state) {
    (void)state;
    aesflow_gcm *gcm = begin_gcm();
    check_stopped(aesflow_gcm_encrypt(gcm, buffer, buffer, CALL_BYTES));
    aesflow_gcm_free(gcm);
}

static void gcm_stops_decrypting(void **state) {
    (void)state;
    aesflow_gcm *gcm = begin_gcm();
    check_stopped(aesflow_gcm_decrypt(gcm, buffer, buffer, CALL_BYTES));
    aesflow_gcm_free(gcm);
}

static void gcm_stops_in_its_associated_data(void **state) {
    (void)state;
    aesflow_gcm *gcm = begin_gcm();
    check_stopped(aesflow_gcm_aad(gcm, buffer, CALL_BYTES));
    aesflow_gcm_free(gcm);
}

static void the_writer_stops(void **state) {
    (void)state;
    collected out = {0};
    aesflow_rfc8188 *writer;
    assert_ok(aesflow_rfc8188_writer(&writer, device, key, collect, &out));
    set_traps();
    check_stopped(aesflow_rfc8188_update(writer, buffer, CALL_BYTES));
    aesflow_rfc8188_free(writer);
    free(out.bytes);
}

static void the_reader_stops_within_one_long_record(void **state) {
    (void)state;
    enum { HEADER_BYTES = 21 };
    const oracle_rfc8188_input format = {.key = key, .salt = iv, .record_size = 3 * MIB};
    size_t len;
    uint8_t *file = oracle_rfc8188(&len, &format, iv, 0);
    memcpy(buffer, file, HEADER_BYTES);
    free(file);
    aesflow_rfc8188 *reader;
    assert_ok(aesflow_rfc8188_reader(&reader, device, key, collect, NULL));
    set_traps();
    check_stopped(aesflow_rfc8188_update(reader, buffer, CALL_BYTES));
    aesflow_rfc8188_free(reader);
}

static void cobblestones_writer_stops(void **state) {
    (void)state;
    collected out = {0};
    aesflow_file *writer;
    assert_ok(aesflow_file_writer(&writer, device, &(aesflow_key){.len = 32}, NULL, collect, &out));
    set_traps();
    check_stopped(aesflow_file_update(writer, buffer, CALL_BYTES));
    aesflow_file_free(writer);
    free(out.bytes);
}

static void cobblestones_reader_stops(void **state) {
    (void)state;
    static const uint8_t salt[24];
    const oracle_cobblestone_input format = {.key = &(aesflow_key){.len = 32}, .salt = salt};
    size_t len;
    uint8_t *file = oracle_cobblestone(&len, &format, buffer, CALL_BYTES);
    memcpy(buffer, file, CALL_BYTES);
    free(file);
    collected out = {0};
    aesflow_file *reader;
    assert_ok(aesflow_file_reader(&reader, device, format.key, NULL, collect, &out));
    set_traps();
    check_stopped(aesflow_file_update(reader, buffer, CALL_BYTES));
    aesflow_file_free(reader);
    free(out.bytes);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_device, close_device)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(ecb_stops),
        TEST(ecb_stops_when_it_must_shift_the_data),
        TEST(cbc_stops_encrypting_at_the_next_block),
        TEST(cbc_stops_decrypting),
        TEST(ctr_stops),
        TEST(gcm_stops_encrypting),
        TEST(gcm_stops_decrypting),
        TEST(gcm_stops_in_its_associated_data),
        TEST(the_writer_stops),
        TEST(the_reader_stops_within_one_long_record),
        TEST(cobblestones_writer_stops),
        TEST(cobblestones_reader_stops),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
