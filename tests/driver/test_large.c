/* 4 GiB + 17 bytes through each mode: no count wraps. It is built without sanitizers, for speed. */
#include "fake_device.h"
#include "messages.h"

#include <openssl/evp.h>
#include <sys/mman.h>

#define BULK (UINT64_C(1) << 32)
enum { REST = 17, CALL = 1 << 16 };

static const uint8_t key[16] = {1, 2, 3};
static const uint8_t iv[16] = {4, 5, 6};
static const uint8_t zeros[CALL];
static uint8_t text[CALL];
static const fake_device fast = {.batch_blocks = 1024, .depth = 2};

/* The device skips the work for the bulk, which keeps a test cheap and its pages untouched. */
static fake_device idle_for_the_bulk(bool xors) {
    fake_device fake = fast;
    fake.xors = xors;
    fake.idle_until = BULK / 16;
    return fake;
}

static void check_end_of_ctr(const uint8_t *end) {
    uint8_t counter[16], expected[REST];
    memcpy(counter, iv, sizeof counter);
    counter[12] = 0x10; /* 2^28 blocks on */
    oracle_ctr(expected, key, counter, zeros, REST);
    assert_bytes_equal(end, expected, REST);
}

static void ctr_counts_past_4_gib_in_many_calls(void **state) {
    (void)state;
    fake_device fake = idle_for_the_bulk(false);
    aesflow_device *device = fake_open(&fake, NULL);
    aesflow_ctr *ctr;
    assert_ok(aesflow_ctr_new(&ctr, device, key, iv, 0));
    for (uint64_t done = 0; done < BULK; done += CALL)
        assert_ok(aesflow_ctr_update(ctr, text, zeros, CALL));
    assert_ok(aesflow_ctr_update(ctr, text, zeros, REST));
    check_end_of_ctr(text);
    aesflow_ctr_free(ctr);
    aesflow_close(device);
}

static uint8_t *map_whole_message(void) {
    void *bytes = BULK > SIZE_MAX ? MAP_FAILED
                                  : mmap(NULL, (size_t)(BULK + 32), PROT_READ | PROT_WRITE,
                                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (bytes == MAP_FAILED) {
        print_message("Skipped: this system has no 4 GiB of address space to spare.\n");
        skip();
    }
    return bytes;
}

static void ctr_takes_more_than_4_gib_in_one_call(void **state) {
    (void)state;
    uint8_t *bytes = map_whole_message();
    fake_device fake = idle_for_the_bulk(true);
    aesflow_device *device = fake_open(&fake, NULL);
    aesflow_ctr *ctr;
    assert_ok(aesflow_ctr_new(&ctr, device, key, iv, 0));
    assert_ok(aesflow_ctr_update(ctr, bytes, bytes, (size_t)(BULK + REST)));
    check_end_of_ctr(bytes + BULK);
    aesflow_ctr_free(ctr);
    aesflow_close(device);
    munmap(bytes, (size_t)(BULK + 32));
}

static void ecb_takes_more_than_4_gib_in_one_call(void **state) {
    (void)state;
    uint8_t *bytes = map_whole_message();
    fake_device fake = idle_for_the_bulk(false);
    aesflow_device *device = fake_open(&fake, NULL);
    aesflow_ecb *ecb;
    size_t len;
    assert_ok(aesflow_ecb_new(&ecb, device, key, AESFLOW_PAD_NONE));
    assert_ok(aesflow_ecb_update(ecb, bytes, &len, bytes, (size_t)(BULK + REST)));
    assert_int_equal(len, BULK + 16);
    oracle_ecb(text, key, zeros, 1);
    assert_bytes_equal(bytes + BULK, text, 16);
    assert_fails(aesflow_ecb_final(ecb, text, &len), AESFLOW_ERR_LENGTH, "4294967313 bytes");
    aesflow_ecb_free(ecb);
    aesflow_close(device);
    munmap(bytes, (size_t)(BULK + 32));
}

static void gcm_past_4_gib_has_libcryptos_tag(void **state) {
    (void)state;
    fake_device fake = fast;
    aesflow_device *device = fake_open(&fake, NULL);
    aesflow_gcm *gcm;
    EVP_CIPHER_CTX *oracle = EVP_CIPHER_CTX_new();
    assert_ok(aesflow_gcm_new(&gcm, device, key, iv, 12));
    assert_int_equal(EVP_EncryptInit_ex(oracle, EVP_aes_128_gcm(), NULL, key, iv), 1);
    int written;
    for (uint64_t done = 0; done <= BULK; done += CALL) {
        const int len = done < BULK ? CALL : REST;
        assert_ok(aesflow_gcm_encrypt(gcm, text, zeros, (size_t)len));
        assert_int_equal(EVP_EncryptUpdate(oracle, text, &written, zeros, len), 1);
    }
    uint8_t tag[16], expected[16];
    assert_ok(aesflow_gcm_tag(gcm, tag));
    assert_int_equal(EVP_EncryptFinal_ex(oracle, text, &written), 1);
    assert_true(EVP_CIPHER_CTX_ctrl(oracle, EVP_CTRL_GCM_GET_TAG, 16, expected) > 0);
    assert_bytes_equal(tag, expected, sizeof tag);
    EVP_CIPHER_CTX_free(oracle);
    aesflow_gcm_free(gcm);
    aesflow_close(device);
}

typedef struct {
    aesflow_rfc8188 *reader;
    uint64_t file_bytes, plain_bytes;
    uint8_t salt[16], last_tag[16];
} round_trip;

static bool take_plaintext(void *context, const void *data, size_t len) {
    ((round_trip *)context)->plain_bytes += len;
    return memcmp(data, zeros, len) == 0;
}

static bool take_file(void *context, const void *data, size_t len) {
    round_trip *trip = context;
    if (trip->file_bytes == 0)
        memcpy(trip->salt, data, sizeof trip->salt);
    if (len >= 16)
        memcpy(trip->last_tag, (const uint8_t *)data + len - 16, 16);
    trip->file_bytes += len;
    return aesflow_rfc8188_update(trip->reader, data, len) == AESFLOW_OK;
}

static void a_file_past_4_gib_is_written_and_read(void **state) {
    (void)state;
    fake_device fake = fast;
    aesflow_device *device = fake_open(&fake, NULL);
    round_trip trip = {0};
    aesflow_rfc8188 *writer;
    assert_ok(aesflow_rfc8188_reader(&trip.reader, device, key, take_plaintext, &trip));
    assert_ok(aesflow_rfc8188_writer(&writer, device, key, take_file, &trip));
    for (uint64_t done = 0; done <= BULK; done += CALL)
        assert_ok(aesflow_rfc8188_update(writer, zeros, done < BULK ? CALL : REST));
    assert_ok(aesflow_rfc8188_final(writer));
    assert_ok(aesflow_rfc8188_final(trip.reader));
    aesflow_rfc8188_free(writer);
    aesflow_rfc8188_free(trip.reader);
    aesflow_close(device);

    const uint64_t last = (BULK + REST) / 65519;
    const size_t last_len = (BULK + REST) % 65519;
    assert_int_equal(trip.plain_bytes, BULK + REST);
    assert_int_equal(trip.file_bytes, 21 + last * 65536 + last_len + 17);
    memset(text, 0, sizeof text);
    text[last_len] = 2;
    oracle_rfc8188_record(text, key, trip.salt, last, text, last_len + 1);
    assert_bytes_equal(trip.last_tag, text + last_len + 1, 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ctr_counts_past_4_gib_in_many_calls),
        cmocka_unit_test(ctr_takes_more_than_4_gib_in_one_call),
        cmocka_unit_test(ecb_takes_more_than_4_gib_in_one_call),
        cmocka_unit_test(gcm_past_4_gib_has_libcryptos_tag),
        cmocka_unit_test(a_file_past_4_gib_is_written_and_read),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
