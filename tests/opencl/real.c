#include "real.h"

#include "base/block.h"
#include "base/key.h"

#include <signal.h>
#include <stdlib.h>

const aesflow_options defaults = {.size = sizeof defaults};
af_cl_target real;

int find_real(void **state) {
    (void)state;
    signal(SIGHUP, SIG_IGN);
    assert_ok(af_cl_select(&real, &(af_name){.base = "opencl"}));
    return 0;
}

aesflow_device *open_on(const af_cl_target *target, af_cl_source source) {
    af_backend backend;
    aesflow_device *device = NULL;
    assert_ok(af_cl_open(&backend, target, source, NULL, &defaults));
    assert_ok(af_device_wrap(&device, &backend, &defaults));
    return device;
}

const af_cl_backend *inside(const aesflow_device *device) {
    return af_device_backend(device)->self;
}

/* The counter carries through three bytes, and ends near its wrap. */
void check_batch(aesflow_device *device, rng *r, af_batch batch) {
    const size_t bytes = batch.blocks * AESFLOW_BLOCK_BYTES;
    uint8_t *in = rng_bytes(r, bytes);
    uint8_t *expected = rng_bytes(r, bytes);
    batch.in = in;
    batch.out = rng_bytes(r, bytes);
    rng_fill(r, batch.counter, 12);
    hex_decode(batch.counter + 12, 4, "fefffff9");
    const oracle_cipher cipher = {.mode = batch.kind == AF_STATES ? "ECB" : "CTR",
                                  .key = batch.key,
                                  .iv = batch.counter,
                                  .direction = batch.direction};
    oracle_crypt(expected, &cipher, in, bytes);
    assert_ok(af_device_run(device, &batch));
    assert_bytes_equal(batch.out, expected, bytes);

    if (batch.kind == AF_KEYSTREAM) {
        batch.in = NULL;
        af_xor(expected, expected, in, bytes);
        assert_ok(af_device_run(device, &batch));
        assert_bytes_equal(batch.out, expected, bytes);
    }
    free(batch.out);
    free(expected);
    free(in);
}

/* Each key is the start of the next, and serves both directions, so a lane that took one for
 * another would show. */
void check_each_work(aesflow_device *device, rng *r, size_t blocks) {
    const aesflow_key longest = rng_key(r, AESFLOW_MAX_KEY_BYTES);
    for (size_t len = 16; len <= AESFLOW_MAX_KEY_BYTES; len += 8) {
        aesflow_key key;
        af_batch batch = {.key = af_set_key(&key, longest.bytes, len), .blocks = blocks};
        batch.kind = AF_STATES;
        check_batch(device, r, batch);
        batch.kind = AF_KEYSTREAM;
        check_batch(device, r, batch);
        if (inside(device)->program.source == AF_CL_NATURAL)
            break;
        batch.kind = AF_STATES;
        batch.direction = AESFLOW_DECRYPT;
        check_batch(device, r, batch);
        batch.direction = AESFLOW_ENCRYPT;
        check_batch(device, r, batch);
    }
}
