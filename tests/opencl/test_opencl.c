/* test_opencl.c: how the OpenCL device is chosen, and how its kernels fit it. Both kernels also
 * pass tests/driver/test_device.c. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "real.h"

typedef struct {
    const uint8_t *expected;
    size_t bytes;
    bool matched;
} runs_check;

static void compare_runs(void *user, const uint8_t *keystream) {
    runs_check *check = user;
    check->matched = memcmp(keystream, check->expected, check->bytes) == 0;
}

/* The runs' numbers carry from their low word into the high one. */
static void check_runs(aesflow_device *device, rng *r, size_t key_len, size_t blocks_of_each) {
    enum { RUNS = 7 };
    const aesflow_key key = rng_key(r, key_len);
    const size_t run_bytes = blocks_of_each * AESFLOW_BLOCK_BYTES;
    uint8_t *expected = calloc(RUNS, run_bytes);
    assert_non_null(expected);
    runs_check check = {expected, RUNS * run_bytes, false};
    af_batch batch = {.kind = AF_RUNS,
                      .key = &key,
                      .blocks = RUNS * blocks_of_each,
                      .runs = {blocks_of_each, UINT64_C(0x01020304fffffffd), compare_runs, &check}};
    rng_fill(r, batch.counter, 12);
    hex_decode(batch.counter + 12, 4, "00fffffe");
    for (size_t n = 0; n < RUNS; n++) {
        uint8_t iv[AESFLOW_BLOCK_BYTES];
        memcpy(iv, batch.counter, sizeof iv);
        for (unsigned i = 0; i < 8; i++)
            iv[11 - i] ^= (uint8_t)((batch.runs.first + n) >> 8 * i);
        uint8_t *run = expected + n * run_bytes;
        oracle_crypt(run, &(oracle_cipher){.mode = "CTR", .key = &key, .iv = iv}, run, run_bytes);
    }
    assert_ok(af_device_run(device, &batch));
    assert_true(check.matched);
    free(expected);
}

static void check_sizes_and_close(aesflow_device *device) {
    static const size_t sizes[] = {1, 2, 15, 16, 17, 63, 65, 255, 256, 257, 1023, 1025, 2049, 4097};
    rng r = rng_new(__func__);
    for (size_t i = 0; i < COUNT(sizes); i++)
        check_each_work(device, &r, sizes[i]);
    const size_t longest_key = inside(device)->program.source == AF_CL_NATURAL ? 16 : 32;
    check_runs(device, &r, 16, 2);
    check_runs(device, &r, longest_key, 513);
    aesflow_close(device);
}

static void natural_kernel_has_only_forward_aes_128(void **state) {
    (void)state;
    aesflow_device *device = open_on(&real, AF_CL_NATURAL);
    assert_ok(aesflow_check_cipher(device, 16, AESFLOW_ENCRYPT));
    assert_fails(aesflow_check_cipher(device, 16, AESFLOW_DECRYPT), AESFLOW_ERR_UNSUPPORTED,
                 "inverse");
    assert_fails(aesflow_check_cipher(device, 32, AESFLOW_ENCRYPT), AESFLOW_ERR_UNSUPPORTED,
                 "AES-256");
    aesflow_close(device);
}

static void natural_kernel_takes_sizes_that_do_not_fill_a_group(void **state) {
    (void)state;
    check_sizes_and_close(open_on(&real, AF_CL_NATURAL));
}

static void tuned_kernel_takes_sizes_that_do_not_fill_a_group(void **state) {
    (void)state;
    check_sizes_and_close(open_on(&real, AF_CL_TUNED));
}

static cl_ulong private_bytes;

static cl_int claim_private_bytes(cl_kernel kernel, cl_device_id id, cl_kernel_work_group_info name,
                                  size_t size, void *value, size_t *size_used) {
    const cl_int status = real.cl.GetKernelWorkGroupInfo(kernel, id, name, size, value, size_used);
    if (name == CL_KERNEL_PRIVATE_MEM_SIZE)
        *(cl_ulong *)value = private_bytes;
    return status;
}

static af_cl_target large_gpu(cl_ulong spilled_bytes) {
    af_cl_target large = real;
    large.banked = true;
    large.units = 1;
    large.group_size = 1024;
    large.local_bytes = 48 << 10;
    large.cl.GetKernelWorkGroupInfo = claim_private_bytes;
    private_bytes = spilled_bytes;
    return large;
}

/* This is how a GPU runs the kernel, which a CPU otherwise does not: replicated tables, and a grid
 * that strides over the job. */
static void tuned_kernel_runs_as_on_a_large_gpu(void **state) {
    (void)state;
    const af_cl_target large = large_gpu(0);
    aesflow_device *device = open_on(&large, AF_CL_TUNED);
    assert_int_equal(inside(device)->program.group_size, 1024);
    check_sizes_and_close(device);
}

static size_t largest_group;

/* Launches nothing, which spares PoCL the making of machine code. */
static cl_int note_group(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                         const size_t *offset, const size_t *grid, const size_t *group,
                         cl_uint waits, const cl_event *wait_list, cl_event *done) {
    (void)queue, (void)kernel, (void)dimensions, (void)offset, (void)grid;
    (void)waits, (void)wait_list, (void)done;
    if (*group > largest_group)
        largest_group = *group;
    return CL_SUCCESS;
}

static void a_group_that_would_spill_its_keys_is_halved(void **state) {
    (void)state;
    af_cl_target large = large_gpu(112);
    large.cl.EnqueueNDRangeKernel = note_group;
    af_cl_program program;
    assert_ok(af_cl_program_build(&program, &large, AF_CL_TUNED));
    assert_int_equal(program.group_size, 512);
    assert_int_equal(largest_group, 512);
    af_cl_program_release(&program);
}

static cl_int refuse_groups_over_64(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                    const size_t *offset, const size_t *grid, const size_t *group,
                                    cl_uint waits, const cl_event *wait_list, cl_event *done) {
    return *group > 64 ? CL_OUT_OF_RESOURCES
                       : real.cl.EnqueueNDRangeKernel(queue, kernel, dimensions, offset, grid,
                                                      group, waits, wait_list, done);
}

static void tuned_kernel_fits_a_small_gpu_that_overstates_its_groups(void **state) {
    (void)state;
    af_cl_target small = real;
    small.gpu = small.banked = true;
    small.dp4a = false;
    small.units = 1;
    small.group_size = 128;
    small.local_bytes = 16 << 10;
    small.buffer_bytes = 1 << 20;
    small.cl.EnqueueNDRangeKernel = refuse_groups_over_64;
    aesflow_device *device = open_on(&small, AF_CL_TUNED);
    const af_backend *backend = af_device_backend(device);
    assert_int_equal(inside(device)->program.group_size, 64);
    assert_true(backend->depth * backend->batch_blocks * AESFLOW_BLOCK_BYTES <= small.buffer_bytes);

    cl_ulong local_bytes = 0;
    real.cl.GetKernelWorkGroupInfo(inside(device)->lanes[0].queue.kernel, real.id,
                                   CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes, &local_bytes,
                                   NULL);
    assert_in_range(local_bytes, small.local_bytes / 2, small.local_bytes);

    rng r = rng_new(__func__);
    check_each_work(device, &r, backend->batch_blocks * (backend->depth + 1) + 1);
    check_sizes_and_close(device);
}

static _Thread_local size_t writes_of_this_thread;

static cl_int count_write(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                          size_t bytes, const void *from, cl_uint waits, const cl_event *wait_list,
                          cl_event *done) {
    writes_of_this_thread++;
    return real.cl.EnqueueWriteBuffer(queue, buffer, blocking, offset, bytes, from, waits,
                                      wait_list, done);
}

/* This is what CBC encryption asks for. */
static void lone_blocks_wake_no_thread_and_send_their_key_once(void **state) {
    (void)state;
    enum { BLOCKS = 10 };
    af_cl_target card = real;
    card.own_memory = true;
    card.cl.EnqueueWriteBuffer = count_write;
    aesflow_device *device = open_on(&card, AF_CL_TUNED);
    rng r = rng_new(__func__);
    const aesflow_key key = rng_key(&r, 32);
    writes_of_this_thread = 0;
    for (size_t i = 0; i < BLOCKS; i++)
        check_batch(device, &r, (af_batch){.kind = AF_STATES, .key = &key, .blocks = 1});
    assert_int_equal(writes_of_this_thread, 1 + BLOCKS);
    assert_true(aesflow_round_trip(device) > 0);
    aesflow_close(device);
}

static void plain_opencl_prefers_a_card_then_any_gpu(void **state) {
    (void)state;
    af_cl_targets found = {.at = {{.own_memory = true},
                                  {.gpu = true},
                                  {.gpu = true, .own_memory = true},
                                  {.gpu = true, .own_memory = true}}};
    const size_t expected[] = {0, 1, 2, 2};
    for (found.count = 1; found.count <= 4; found.count++)
        assert_int_equal(af_cl_preferred(&found), expected[found.count - 1]);
}

static void bad_names_are_refused_with_the_cause(void **state) {
    (void)state;
    aesflow_device *device = NULL;
    assert_fails(aesflow_open(&device, "opencl:gpu", NULL), AESFLOW_ERR_NAME, "opencl:N");
    assert_fails(aesflow_open(&device, "opencl@FT4X1", NULL), AESFLOW_ERR_NAME, "opencl:N");
    assert_fails(aesflow_open(&device, "opencl:4294967296", NULL), AESFLOW_ERR_ABSENT,
                 "no opencl:4294967296");
}

static void the_driver_is_left_no_signal_handler(void **state) {
    (void)state;
    aesflow_close(open_on(&real, AF_CL_TUNED));
    assert_true(signal(SIGHUP, SIG_DFL) == SIG_IGN);
    assert_true(signal(SIGTERM, SIG_DFL) == SIG_DFL);
}

static void a_child_is_refused_instead_of_hanging_in_the_parents_driver(void **state) {
    (void)state;
    aesflow_device *inherited = open_on(&real, AF_CL_TUNED);
    const pid_t child = fork();
    if (child == 0) {
        aesflow_device *device = NULL;
        alarm(60);
        aesflow_close(inherited);
        _exit(aesflow_open(&device, "opencl", NULL) != AESFLOW_ERR_ABSENT ||
              !strstr(aesflow_message(), "forked"));
    }
    assert_int_equal(status_of(child), 0);
    rng r = rng_new(__func__);
    check_each_work(inherited, &r, 3);
    aesflow_close(inherited);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(natural_kernel_has_only_forward_aes_128),
        cmocka_unit_test(natural_kernel_takes_sizes_that_do_not_fill_a_group),
        cmocka_unit_test(tuned_kernel_takes_sizes_that_do_not_fill_a_group),
        cmocka_unit_test(tuned_kernel_runs_as_on_a_large_gpu),
        cmocka_unit_test(a_group_that_would_spill_its_keys_is_halved),
        cmocka_unit_test(tuned_kernel_fits_a_small_gpu_that_overstates_its_groups),
        cmocka_unit_test(lone_blocks_wake_no_thread_and_send_their_key_once),
        cmocka_unit_test(plain_opencl_prefers_a_card_then_any_gpu),
        cmocka_unit_test(bad_names_are_refused_with_the_cause),
        cmocka_unit_test(the_driver_is_left_no_signal_handler),
        cmocka_unit_test(a_child_is_refused_instead_of_hanging_in_the_parents_driver),
    };
    return test_exit(cmocka_run_group_tests(tests, find_real, NULL));
}
