#include "steps.h"

#include "device/device.h"

#include <string.h>

const char *const links[] = {"hx8k",     "ulx3s-12f",      "icebreaker:spi",
                             "ecp5-evn", "ulx3s-85f:fifo", NULL};

const uint8_t some_key[16] = {1, 2, 3};
char said[4096];
volatile sig_atomic_t cancel;

static void note(void *context, const char *text) {
    (void)context;
    af_append(said, sizeof said, "%s\n", text);
}

aesflow_err try_open(aesflow_device **out, const char *name, bool no_verify) {
    const aesflow_options options = {.size = sizeof options,
                                     .threads = 1,
                                     .no_verify = no_verify,
                                     .cancel = &cancel,
                                     .notice = note};
    *said = '\0';
    return aesflow_open(out, name, &options);
}

void assert_released(void) {
    assert_int_equal(script.contexts + script.handles + script.transfers + script.bit_mode, 0);
}

aesflow_device *open_board(const char *name) {
    aesflow_device *device;
    if (try_open(&device, name, true))
        fail_msg("%s: %s", name, aesflow_message());
    return device;
}

aesflow_device *fresh_board(const char *name) {
    script_reset(name);
    return open_board(name);
}

/* The connection is the first member of the backend. */
af_session *session_of(const aesflow_device *device) {
    return &((af_connection *)af_device_backend(device)->self)->session;
}

void close_board(aesflow_device *device) {
    aesflow_close(device);
    assert_released();
}

void assert_refused(const char *name, aesflow_err expected, const char *cause) {
    aesflow_device *device;
    assert_int_equal(try_open(&device, name, true), expected);
    assert_contains(aesflow_message(), cause);
    assert_released();
}

aesflow_err work(aesflow_device *device, size_t blocks) {
    static uint8_t states[DATA_BYTES], stream[DATA_BYTES], expected[2][DATA_BYTES];
    static const uint8_t other_key[16] = {4};
    const size_t len = blocks * 16;
    rng_fill(&script.random, states, len);
    oracle_ecb(expected[0], some_key, states, blocks);
    af_batch batch = {
        .kind = AF_STATES, .key = KEY_128(some_key), .in = states, .out = states, .blocks = blocks};
    af_ticket ticket;
    aesflow_err err = af_device_submit(device, &ticket, &batch);
    batch = (af_batch){
        .kind = AF_KEYSTREAM, .key = KEY_128(other_key), .out = stream, .blocks = blocks};
    if (err || (err = af_device_run(device, &batch)))
        return err;
    memset(expected[1], 0, len);
    oracle_ctr(expected[1], other_key, batch.counter, expected[1], len);
    assert_bytes_equal(states, expected[0], len);
    assert_bytes_equal(stream, expected[1], len);
    return AESFLOW_OK;
}

void assert_work_fails(aesflow_device *device, aesflow_err expected, const char *cause) {
    assert_int_equal(work(device, BLOCKS), expected);
    assert_contains(aesflow_message(), cause);
    close_board(device);
}
