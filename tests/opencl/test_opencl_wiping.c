/* test_opencl_wiping.c: what the OpenCL device leaves of keys and data in its buffers. */
#include <dlfcn.h>

#include "real.h"

enum { WATCHED_BYTES = 256 << 10, SBOX_BYTES = 256 };
static cl_context watched_context;
static size_t buffers_seen;
static size_t bytes_left_behind;

static size_t buffer_size(cl_mem buffer) {
    __typeof__(clGetMemObjectInfo) *get_info =
        dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), "clGetMemObjectInfo");
    size_t size = 0;
    get_info(buffer, CL_MEM_SIZE, sizeof size, &size, NULL);
    return size;
}

static size_t count_non_zero(const uint8_t *bytes, size_t len) {
    size_t count = 0;
    for (size_t i = 0; i < len; i++)
        count += bytes[i] != 0;
    return count;
}

static size_t non_zero_bytes_of(cl_mem buffer) {
    static uint8_t contents[WATCHED_BYTES];
    const size_t size = buffer_size(buffer);
    assert_in_range(size, 1, sizeof contents);
    cl_command_queue queue = real.cl.CreateCommandQueue(watched_context, real.id, 0, NULL);
    assert_int_equal(
        real.cl.EnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, contents, 0, NULL, NULL),
        CL_SUCCESS);
    real.cl.ReleaseCommandQueue(queue);
    return count_non_zero(contents, size);
}

/* Counts the non-zero bytes of each buffer as it is released, but for the S-box. */
static cl_int inspect_and_release(cl_mem buffer) {
    if (buffer_size(buffer) != SBOX_BYTES) {
        bytes_left_behind += non_zero_bytes_of(buffer);
        buffers_seen++;
    }
    return real.cl.ReleaseMemObject(buffer);
}

/* A device whose every lane has had a full batch, and then one of them a short one. */
static aesflow_device *open_used(af_cl_target *target, bool own_memory) {
    target->buffer_bytes = WATCHED_BYTES;
    target->own_memory = own_memory;
    aesflow_device *device = open_on(target, AF_CL_TUNED);
    const af_backend *backend = af_device_backend(device);
    watched_context = inside(device)->program.context;
    rng r = rng_new(__func__);
    check_each_work(device, &r, backend->depth * backend->batch_blocks);
    check_each_work(device, &r, 1);
    return device;
}

static size_t key_bytes_in(const af_cl_lane *lane) {
    return non_zero_bytes_of(lane->round_keys) +
           count_non_zero((const uint8_t *)lane->staged_key, sizeof *lane->staged_key);
}

static void close_wipes_keys_and_data_from_every_buffer(void **state) {
    (void)state;
    af_cl_target watched = real;
    watched.cl.ReleaseMemObject = inspect_and_release;
    aesflow_device *device = open_used(&watched, true);
    const size_t lanes = af_device_backend(device)->depth;
    aesflow_close(device);
    assert_int_equal(buffers_seen, 3 * lanes);
    assert_int_equal(bytes_left_behind, 0);
}

static void freeing_a_stream_wipes_keys_and_data_from_every_buffer(void **state) {
    (void)state;
    af_cl_target card = real;
    aesflow_device *device = open_used(&card, true);
    const af_backend *backend = af_device_backend(device);
    const af_cl_lane *lanes = inside(device)->lanes;
    aesflow_ecb *ecb;
    const uint8_t key[AESFLOW_KEY_BYTES] = {1};
    assert_ok(aesflow_ecb_new(&ecb, device, key, AESFLOW_PAD_NONE));
    assert_true(key_bytes_in(&lanes[0]) > 0);
    aesflow_ecb_free(ecb);

    const size_t batch_bytes = backend->batch_blocks * AESFLOW_BLOCK_BYTES;
    for (size_t i = 0; i < backend->depth; i++) {
        assert_int_equal(key_bytes_in(&lanes[i]), 0);
        assert_int_equal(non_zero_bytes_of(lanes[i].data), 0);
        assert_int_equal(count_non_zero(lanes[i].staged_data, batch_bytes), 0);
    }
    aesflow_close(device);
}

static void a_wiped_key_is_loaded_again(void **state) {
    (void)state;
    af_cl_target card = real;
    card.own_memory = true;
    aesflow_device *device = open_on(&card, AF_CL_TUNED);
    rng r = rng_new(__func__);
    const aesflow_key key = rng_key(&r, 24);
    const af_batch batch = {.kind = AF_STATES, .key = &key, .blocks = 3};
    check_batch(device, &r, batch);
    af_device_forget(device);
    check_batch(device, &r, batch);
    aesflow_close(device);
}

static void a_short_key_leaves_nothing_of_a_longer_one(void **state) {
    (void)state;
    af_cl_target card = real;
    aesflow_device *device = open_used(&card, true);
    rng r = rng_new(__func__);
    const aesflow_key key = rng_key(&r, 16);
    check_batch(device, &r, (af_batch){.kind = AF_STATES, .key = &key, .blocks = 1});
    const af_cl_lane *lane = &inside(device)->lanes[0];
    const af_cl_staged_key *staged = lane->staged_key;
    const size_t used = af_round_key_bytes(key.len);
    assert_in_range(non_zero_bytes_of(lane->round_keys), 1, used);
    assert_int_equal(count_non_zero(staged->round_keys + used, AF_MAX_ROUND_KEY_BYTES - used), 0);
    assert_int_equal(count_non_zero(staged->key.bytes + key.len, AESFLOW_MAX_KEY_BYTES - key.len),
                     0);
    aesflow_close(device);
}

static void memory_that_a_fork_would_copy_holds_no_key_between_batches(void **state) {
    (void)state;
    af_cl_target on_the_host = real;
    aesflow_device *device = open_used(&on_the_host, false);
    for (size_t i = 0; i < af_device_backend(device)->depth; i++)
        assert_int_equal(key_bytes_in(&inside(device)->lanes[i]), 0);
    aesflow_close(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(close_wipes_keys_and_data_from_every_buffer),
        cmocka_unit_test(freeing_a_stream_wipes_keys_and_data_from_every_buffer),
        cmocka_unit_test(a_wiped_key_is_loaded_again),
        cmocka_unit_test(a_short_key_leaves_nothing_of_a_longer_one),
        cmocka_unit_test(memory_that_a_fork_would_copy_holds_no_key_between_batches),
    };
    return test_exit(cmocka_run_group_tests(tests, find_real, NULL));
}
