/* Work on an open board, and each way in which that fails or recovers. */
#include "backends/board/usb.h"
#include "device/device.h"
#include "steps.h"

#include <sanitizer/lsan_interface.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void closing_wipes_the_key_and_gives_the_chip_back(void **state) {
    (void)state;
    for (const char *const *name = links; *name; name++) {
        aesflow_device *device = fresh_board(*name);
        assert_int_equal(work(device, BLOCKS), AESFLOW_OK);
        assert_int_equal(script.keys_loaded, 3);
        assert_string_equal(said, "");
        close_board(device);
        assert_true(script.reattaches && !script.has_key);
    }
}

enum { KEY, PLAINTEXT, CIPHERTEXT, SECRETS };

static unsigned secrets_in_heap(uint8_t secrets[SECRETS][16]) {
    unsigned count = 0;
    for (size_t i = 0; i < SECRETS; i++)
        count += heap_holds(secrets[i]);
    return count;
}

/* Opens the board with its model, and enciphers one secret under another. */
static aesflow_device *board_with_secrets(const char *name, uint8_t secrets[SECRETS][16]) {
    aesflow_device *device;
    script_reset(name);
    rng_fill(&script.random, secrets, SECRETS * sizeof *secrets);
    heap_watch();
    assert_int_equal(try_open(&device, name, false), AESFLOW_OK);
    const af_batch batch = {.kind = AF_STATES,
                            .key = KEY_128(secrets[KEY]),
                            .in = secrets[PLAINTEXT],
                            .out = secrets[CIPHERTEXT],
                            .blocks = 1};
    assert_int_equal(af_device_run(device, &batch), AESFLOW_OK);
    assert_int_equal(secrets_in_heap(secrets), SECRETS);
    return device;
}

static void forgetting_leaves_no_secret_and_a_working_board(void **state) {
    (void)state;
    for (const char *const *name = links; *name; name++) {
        uint8_t secrets[SECRETS][16];
        aesflow_device *device = board_with_secrets(*name, secrets);
        af_device_forget(device);
        assert_false(script.has_key);
        assert_int_equal(secrets_in_heap(secrets), 0);
        heap_unwatch();

        assert_int_equal(work(device, 300), AESFLOW_OK);
        af_device_forget(device);
        const unsigned requests = script.requests;
        close_board(device);
        assert_int_equal(script.requests, requests); /* there was nothing left to wipe */
    }
}

static void a_board_that_cannot_be_wiped_is_given_up(void **state) {
    (void)state;
    aesflow_device *device = fresh_board("hx8k");
    assert_int_equal(work(device, 2), AESFLOW_OK);
    script.unplugged = true;
    af_device_forget(device);
    assert_work_fails(device, AESFLOW_ERR_IO, "was unplugged");
}

static void a_child_wipes_its_memory_and_leaves_the_board_to_its_parent(void **state) {
    (void)state;
    uint8_t secrets[SECRETS][16];
    __lsan_disable(); /* the child must leave libusb's objects alone */
    aesflow_device *device = board_with_secrets("hx8k", secrets);
    __lsan_enable();
    const script_state before = script;
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        aesflow_close(device);
        const bool untouched = script.calls == before.calls && script.handles == before.handles &&
                               script.transfers == before.transfers && script.has_key;
        exit(untouched && secrets_in_heap(secrets) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    assert_int_equal(status_of(child), 0);
    close_board(device);
    assert_int_equal(secrets_in_heap(secrets), 0);
    heap_unwatch();
}

static void a_wrong_block_is_fatal(void **state) {
    (void)state;
    for (uint64_t block = 1; block <= TEST_BLOCKS; block++) {
        script_reset("hx8k");
        script.wrong_block = block;
        assert_refused("hx8k", AESFLOW_ERR_CIPHER, "known-answer test");
    }
    static const uint64_t blocks[] = {0, 255, 256, BLOCKS, 2 * BLOCKS - 1};
    for (size_t i = 0; i < COUNT(blocks); i++) {
        const char *name = i % 2 ? "hx8k" : "ecp5-evn:fifo";
        aesflow_device *device;
        char cause[64];
        script_reset(name);
        script.wrong_block = TEST_BLOCKS + blocks[i] + 1;
        assert_int_equal(try_open(&device, name, false), AESFLOW_OK);
        snprintf(cause, sizeof cause, "wrong block: number %u ", (unsigned)blocks[i]);
        assert_work_fails(device, AESFLOW_ERR_CIPHER, cause);
        assert_false(script.has_key);
    }
}

static void note_rate(void *context, const char *what, uint64_t bytes, double seconds) {
    (void)context;
    af_append(said, sizeof said, "%s: %.0f MB/s", what, (double)bytes / seconds / 1e6);
}

static void the_benchmark_is_checked_against_the_model(void **state) {
    (void)state;
    aesflow_device *device = fresh_board("hx8k:spi");
    assert_int_equal(aesflow_bench(device, note_rate, NULL), AESFLOW_OK);
    assert_contains(said, "200 MB/s"); /* 32 bits at 50 MHz */
    script.wrong_block = script.blocks + 40000;
    assert_int_equal(aesflow_bench(device, note_rate, NULL), AESFLOW_ERR_CIPHER);
    close_board(device);
    device = fresh_board("hx8k");
    script.hasty_bench = true;
    assert_int_equal(aesflow_bench(device, note_rate, NULL), AESFLOW_ERR_CIPHER);
    close_board(device);
    for (unsigned call = 1; call <= 2; call++) { /* no randomness, then no memory */
        device = fresh_board("hx8k");
        script.fail_call = script.calls + call;
        assert_int_equal(aesflow_bench(device, note_rate, NULL), AESFLOW_ERR_SYSTEM);
        close_board(device);
    }
}

static void damage_is_repaired_or_reported(void **state) {
    (void)state;
    for (const char *const *name = links; *name; name++) {
        aesflow_device *device = fresh_board(*name);
        script.damage_one_in = 30000;
        for (unsigned i = 0; i < 8; i++) {
            script.lose_keys = i % 3;
            script.interruptions = i;
            assert_int_equal(work(device, BLOCKS), AESFLOW_OK);
        }
        script.damage_one_in = 300;
        assert_work_fails(device, AESFLOW_ERR_IO, "keeps damaging data");
    }
}

static void a_glitch_on_the_jtag_port_is_survived(void **state) {
    (void)state;
    script_reset("ecp5-evn");
    script.idcode_glitches = 5;
    aesflow_device *device = open_board("ecp5-evn");
    script.user_register = false;
    assert_int_equal(work(device, 300), AESFLOW_OK);
    close_board(device);
}

/* Each keystream request holds the next ones up, and only two keys fit behind it. */
static void keys_that_change_with_every_batch_wait_their_turn(void **state) {
    (void)state;
    enum { BATCHES = 20 };
    aesflow_key keys[BATCHES];
    uint8_t out[BATCHES][16];
    aesflow_device *device = fresh_board("hx8k:spi");
    af_ticket ticket;
    for (size_t i = 0; i < BATCHES; i++) {
        keys[i] = rng_key(&script.random, 16);
        const af_batch batch = {.kind = AF_KEYSTREAM, .key = &keys[i], .out = out[i], .blocks = 1};
        assert_int_equal(af_device_submit(device, &ticket, &batch), AESFLOW_OK);
        if (i == 7)
            assert_int_equal(session_of(device)->request_count, 6);
    }
    assert_int_equal(af_device_await(device, ticket), AESFLOW_OK);
    for (size_t i = 0; i < BATCHES; i++) {
        uint8_t expected[16] = {0};
        oracle_ecb(expected, keys[i].bytes, expected, 1);
        assert_bytes_equal(out[i], expected, sizeof expected);
    }
    close_board(device);
}

static void a_batch_whose_check_is_cancelled_is_not_released(void **state) {
    (void)state;
    uint8_t out[16] = {0};
    aesflow_device *device;
    af_ticket ticket;
    script_reset("hx8k");
    assert_int_equal(try_open(&device, "hx8k", false), AESFLOW_OK);
    const af_batch batch = {
        .kind = AF_KEYSTREAM, .key = KEY_128(some_key), .out = out, .blocks = 1};
    assert_int_equal(af_device_submit(device, &ticket, &batch), AESFLOW_OK);
    assert_int_equal(af_session_await(session_of(device), session_of(device)->next_job), AF_DONE);
    cancel = 1;
    const af_backend *backend = af_device_backend(device);
    assert_int_equal(backend->ops->wait(backend->self), AESFLOW_ERR_CANCELLED);
    cancel = 0;
    assert_hex_equal(out, sizeof out, "00000000000000000000000000000000");
    close_board(device);
}

static void ids_may_wrap(void **state) {
    (void)state;
    aesflow_device *device = fresh_board("hx8k");
    af_session *session = session_of(device);
    session->request_id = UINT32_MAX - 3;
    session->key_id = UINT32_MAX;
    script.lose_keys = 1;
    assert_int_equal(work(device, BLOCKS), AESFLOW_OK);
    assert_true(session->request_id < 100 && session->key_id < 100);
    close_board(device);
}

static void a_board_that_is_lost_at_work_ends_the_wait(void **state) {
    (void)state;
    for (const char *const *name = links; *name; name++) {
        aesflow_device *device = fresh_board(*name);
        script.unplugged = true;
        assert_work_fails(device, AESFLOW_ERR_IO, "was unplugged");
        device = fresh_board(*name);
        script.design = DESIGN_BLANK;
        assert_work_fails(device, AESFLOW_ERR_IO, "stopped answering");
        device = fresh_board(*name);
        script.mute = true;
        assert_work_fails(device, AESFLOW_ERR_IO, "timed out");
    }
    aesflow_device *device = fresh_board("hx8k");
    script.design = DESIGN_REPLAY;
    assert_work_fails(device, AESFLOW_ERR_IO, "hx8k:uart");
    device = fresh_board("hx8k:spi");
    script.swallows = true;
    assert_work_fails(device, AESFLOW_ERR_IO, "timed out");
    assert_refused("hx8k:spi", AESFLOW_ERR_IO, "timed out");
}

static void cancelling_still_wipes_the_key(void **state) {
    (void)state;
    for (const char *const *name = links; *name; name++) {
        static uint8_t out[4096];
        aesflow_device *device = fresh_board(*name);
        af_ticket ticket;
        const af_batch batch = {
            .kind = AF_KEYSTREAM, .key = KEY_128(some_key), .out = out, .blocks = 256};
        assert_int_equal(af_device_submit(device, &ticket, &batch), AESFLOW_OK);
        cancel = 1;
        const af_backend *backend = af_device_backend(device);
        assert_int_equal(backend->ops->wait(backend->self), AESFLOW_ERR_CANCELLED);
        close_board(device);
        cancel = 0;
        assert_int_equal(script.keys_loaded, 2);
        assert_false(script.has_key);
    }
}

static void any_failing_call_is_survived(void **state) {
    (void)state;
    static const char *const names[] = {"hx8k@FT1", "ecp5-evn", "ecp5-evn:fifo"};
    for (size_t i = 0; i < COUNT(names); i++) {
        unsigned call = 0;
        unsigned failures = 0;
        do {
            aesflow_device *device;
            script_reset(names[i]);
            script.fail_call = ++call;
            (void)af_fail(AESFLOW_OK, "none");
            if (try_open(&device, names[i], true) || work(device, 2)) {
                assert_string_not_equal(aesflow_message(), "none");
                failures++;
            }
            close_board(device);
        } while (script.calls >= call);
        assert_true(failures > call * 3 / 4);
    }
}

static void transfers_that_cannot_be_cancelled_are_not_freed(void **state) {
    (void)state;
    script_reset("hx8k");
    __lsan_disable();
    aesflow_device *device = open_board("hx8k");
    __lsan_enable();
    script.mute = script.ignores_cancel = true;
    aesflow_close(device);
    assert_int_equal(script.transfers, AF_USB_READS + AF_USB_WRITES);
    assert_int_equal(script.contexts, 1);
}

/* The example of docs/protocol.md. */
static void frames_are_as_documented(void **state) {
    (void)state;
    uint8_t block[16];
    uint8_t frame[40];
    const af_header header = {AF_OP_STATES, 1, 0x44332214, 0xddccbbaa};
    hex_decode(block, sizeof block, "6bc1bee22e409f96e93d7e117393172a");
    af_write_request(frame, &header, block);
    assert_hex_equal(frame, af_request_bytes(&header),
                     "a504000014223344aabbccddb034e7d06bc1bee22e409f96e93d7e117393172a4428e378");
    const size_t len =
        hex_decode(frame, sizeof frame,
                   "5a04000014223344aabbccddd545fee63ad77bb40d7a3660a89ecaf32466ef97005de2ddf0");
    const af_scan scan = af_scan_replies(frame, len);
    assert_true(scan.kind == AF_SCAN_REPLY && af_same_header(&scan.header, &header));
    assert_hex_equal(scan.payload, scan.payload_bytes, "3ad77bb40d7a3660a89ecaf32466ef97");
    for (size_t bit = 0; bit < 8 * len; bit++) {
        frame[bit / 8] ^= (uint8_t)(1u << bit % 8);
        assert_int_not_equal(af_scan_replies(frame, len).kind, AF_SCAN_REPLY);
        frame[bit / 8] ^= (uint8_t)(1u << bit % 8);
    }
}

/* Packs len bytes as a chip does, which ends with a short packet even if that holds status only. */
static void check_stripping(size_t len, size_t packet_bytes) {
    uint8_t data[513];
    uint8_t packets[2 * 512];
    uint8_t stripped[sizeof packets];
    size_t size = 0;
    for (size_t i = 0; i <= len; i++) {
        if (size % packet_bytes == 0) {
            packets[size++] = 0xff;
            packets[size++] = 0xfe;
        }
        if (i < len)
            packets[size++] = data[i] = (uint8_t)(i % 251);
    }
    assert_int_equal(af_strip_status(stripped, packets, size, packet_bytes), len);
    assert_memory_equal(stripped, data, len);
}

static void status_bytes_are_stripped_on_both_sides_of_a_packets_end(void **state) {
    (void)state;
    for (size_t packet_bytes = 64; packet_bytes <= 512; packet_bytes *= 8) {
        check_stripping(0, packet_bytes);
        for (size_t i = 0; i < 5; i++) {
            check_stripping(61 + i, packet_bytes);
            check_stripping(509 + i, packet_bytes);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(status_bytes_are_stripped_on_both_sides_of_a_packets_end),
        cmocka_unit_test(closing_wipes_the_key_and_gives_the_chip_back),
        cmocka_unit_test(forgetting_leaves_no_secret_and_a_working_board),
        cmocka_unit_test(a_board_that_cannot_be_wiped_is_given_up),
        cmocka_unit_test(a_child_wipes_its_memory_and_leaves_the_board_to_its_parent),
        cmocka_unit_test(a_wrong_block_is_fatal),
        cmocka_unit_test(the_benchmark_is_checked_against_the_model),
        cmocka_unit_test(damage_is_repaired_or_reported),
        cmocka_unit_test(a_glitch_on_the_jtag_port_is_survived),
        cmocka_unit_test(keys_that_change_with_every_batch_wait_their_turn),
        cmocka_unit_test(a_batch_whose_check_is_cancelled_is_not_released),
        cmocka_unit_test(ids_may_wrap),
        cmocka_unit_test(a_board_that_is_lost_at_work_ends_the_wait),
        cmocka_unit_test(cancelling_still_wipes_the_key),
        cmocka_unit_test(any_failing_call_is_survived),
        cmocka_unit_test(transfers_that_cannot_be_cancelled_are_not_freed),
        cmocka_unit_test(frames_are_as_documented),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
