/* test_opencl.c: what is special to the OpenCL device, on whichever one plain "opencl" means. Both
 * kernels also pass tests/driver/test_device.c. */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backends/opencl/backend.h"
#include "backends/opencl/bench.h"
#include "backends/opencl/known_answers.h"
#include "base/block.h"
#include "base/key.h"
#include "device/device.h"
#include "messages.h"
#include "support.h"

static const aesflow_options defaults = {.size = sizeof defaults};

/* The real device. Tests change a copy: its limits, to stand for another device, or a function,
 * which then calls the real one. */
static af_cl_target real;

static int find_real(void **state) {
    (void)state;
    signal(SIGHUP, SIG_IGN);
    assert_ok(af_cl_select(&real, &(af_name){.base = "opencl"}));
    return 0;
}

static aesflow_device *open_on(const af_cl_target *target, af_cl_source source) {
    af_backend backend;
    aesflow_device *device = NULL;
    assert_ok(af_cl_open(&backend, target, source, NULL, &defaults));
    assert_ok(af_device_wrap(&device, &backend, &defaults));
    return device;
}

static const af_cl_backend *inside(const aesflow_device *device) {
    return af_device_backend(device)->self;
}

/* The counter carries through three bytes, and ends near its wrap. */
static void check_batch(aesflow_device *device, rng *r, af_batch batch) {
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

/* Every cipher that the device has. Each key is the start of the next, and serves both directions,
 * so a lane that took one for another would show. The last is the longest. */
static void check_each_work(aesflow_device *device, rng *r, size_t blocks) {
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

static void check_sizes_and_close(aesflow_device *device) {
    static const size_t sizes[] = {1, 2, 15, 16, 17, 63, 65, 255, 256, 257, 1023, 1025, 2049, 4097};
    rng r = rng_new(__func__);
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++)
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

static void memory_that_a_fork_would_copy_holds_no_key_between_batches(void **state) {
    (void)state;
    af_cl_target on_the_host = real;
    aesflow_device *device = open_used(&on_the_host, false);
    for (size_t i = 0; i < af_device_backend(device)->depth; i++)
        assert_int_equal(key_bytes_in(&inside(device)->lanes[i]), 0);
    aesflow_close(device);
}

/* The kernel arguments that choose the cipher, as they were last set and as they must not be. */
enum { ROUNDS_ARGUMENT = 8, INVERSE_ARGUMENT = 9 };
typedef struct {
    cl_uint rounds;
    cl_uint inverse;
} kernel_cipher;
static _Thread_local kernel_cipher launched;
static kernel_cipher spoiled;
static size_t spoil_from_bytes;

static cl_int note_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    if (index == 0)
        launched = (kernel_cipher){.rounds = 10}; /* the natural kernel is given no other */
    if (index == ROUNDS_ARGUMENT)
        launched.rounds = *(const cl_uint *)value;
    if (index == INVERSE_ARGUMENT)
        launched.inverse = *(const cl_uint *)value;
    return real.cl.SetKernelArg(kernel, index, size, value);
}

static cl_int faulty_read(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                          size_t bytes, void *to, cl_uint waits, const cl_event *wait_list,
                          cl_event *done) {
    (void)blocking;
    const cl_int status = real.cl.EnqueueReadBuffer(queue, buffer, CL_TRUE, offset, bytes, to,
                                                    waits, wait_list, done);
    if (bytes >= spoil_from_bytes && launched.rounds == spoiled.rounds &&
        launched.inverse == spoiled.inverse)
        ((uint8_t *)to)[bytes - 1] ^= 1;
    return status;
}

/* A device on which reads of `bytes` or more come back wrong, for one cipher. */
static af_cl_target faulty(kernel_cipher cipher, size_t bytes) {
    af_cl_target target = real;
    target.cl.SetKernelArg = note_argument;
    target.cl.EnqueueReadBuffer = faulty_read;
    spoiled = cipher;
    spoil_from_bytes = bytes;
    return target;
}

static void a_device_that_gets_any_cipher_wrong_is_refused_at_open(void **state) {
    (void)state;
    static const struct {
        af_cl_source source;
        kernel_cipher cipher;
        const char *cause;
    } faults[] = {{AF_CL_NATURAL, {10, false}, "known-answer test of AES-128"},
                  {AF_CL_TUNED, {10, false}, "known-answer test of AES-128"},
                  {AF_CL_TUNED, {12, false}, "known-answer test of AES-192"},
                  {AF_CL_TUNED, {14, false}, "known-answer test of AES-256"},
                  {AF_CL_TUNED, {10, true}, "known-answer test of inverse AES-128"},
                  {AF_CL_TUNED, {12, true}, "known-answer test of inverse AES-192"},
                  {AF_CL_TUNED, {14, true}, "known-answer test of inverse AES-256"}};
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++) {
        const af_cl_target target = faulty(faults[i].cipher, 1);
        af_backend backend;
        assert_fails(af_cl_open(&backend, &target, faults[i].source, NULL, &defaults),
                     AESFLOW_ERR_CIPHER, faults[i].cause);
    }
}

/* The kernel argument that numbers a batch's runs, and which of its words gets a wrong value. */
enum { RUNS_ARGUMENT = 7, RUNS_WORDS = 3 };
static size_t wrong_word;

static cl_int spoil_runs(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    if (index != RUNS_ARGUMENT)
        return real.cl.SetKernelArg(kernel, index, size, value);
    cl_uint4 runs = *(const cl_uint4 *)value;
    runs.s[wrong_word] = 1;
    return real.cl.SetKernelArg(kernel, index, size, &runs);
}

static void a_device_that_gets_a_nonce_wrong_is_refused_at_open(void **state) {
    (void)state;
    af_cl_target target = real;
    target.cl.SetKernelArg = spoil_runs;
    for (wrong_word = 0; wrong_word < RUNS_WORDS; wrong_word++) {
        af_backend backend;
        assert_fails(af_cl_open(&backend, &target, AF_CL_TUNED, NULL, &defaults),
                     AESFLOW_ERR_CIPHER, "known-answer test of nonces");
    }
}

static bool commands_fail;

static cl_int faulty_wait(cl_uint count, const cl_event *events) {
    return commands_fail ? CL_OUT_OF_RESOURCES : real.cl.WaitForEvents(count, events);
}

static void check_failed_command(size_t blocks) {
    af_cl_target target = real;
    target.cl.WaitForEvents = faulty_wait;
    aesflow_device *device = open_on(&target, AF_CL_TUNED);
    commands_fail = true;
    const uint8_t zeros[32] = {0};
    uint8_t out[32] = {0};
    const af_batch batch = {
        .kind = AF_KEYSTREAM, .key = KEY_128(zeros), .out = out, .blocks = blocks};
    assert_fails(af_device_run(device, &batch), AESFLOW_ERR_IO, "error -5");
    assert_bytes_equal(out, zeros, sizeof out);
    aesflow_close(device);
    commands_fail = false;
}

static void a_failed_command_is_reported_and_writes_nothing(void **state) {
    (void)state;
    check_failed_command(1);
    check_failed_command(2);
}

static size_t buffers_allowed;
static size_t buffers_held;

static cl_mem ration_buffer(cl_context context, cl_mem_flags flags, size_t bytes, void *host,
                            cl_int *status) {
    if (buffers_held == buffers_allowed) {
        *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
        return NULL;
    }
    buffers_held++;
    return real.cl.CreateBuffer(context, flags, bytes, host, status);
}

static cl_int return_buffer(cl_mem buffer) {
    buffers_held--;
    return real.cl.ReleaseMemObject(buffer);
}

static void running_out_of_memory_at_open_leaves_no_buffer(void **state) {
    (void)state;
    af_cl_target target = real;
    target.cl.CreateBuffer = ration_buffer;
    target.cl.ReleaseMemObject = return_buffer;
    for (buffers_allowed = 0; buffers_allowed <= 6; buffers_allowed += 3) {
        af_backend backend;
        assert_fails(af_cl_open(&backend, &target, AF_CL_TUNED, NULL, &defaults),
                     AESFLOW_ERR_SYSTEM, "out of device memory");
        assert_int_equal(buffers_held, 0);
    }
}

enum { BENCH_BYTES = (1 << 20) + 48, BENCH_FIGURES = 10 };

static void count_figure(void *context, const char *what, uint64_t bytes, double seconds) {
    static const char *const rows[BENCH_FIGURES] = {"1 MiB, one CPU core (libcrypto), host to host",
                                                    "1 MiB, natural kernel, in device memory",
                                                    "1 MiB, natural kernel, host to host",
                                                    "1 MiB, tuned kernel, in device memory",
                                                    "1 MiB, tuned kernel, host to host",
                                                    "1 MiB, tuned, forward 192, in device memory",
                                                    "1 MiB, tuned, forward 256, in device memory",
                                                    "1 MiB, tuned, inverse 128, in device memory",
                                                    "1 MiB, tuned, inverse 192, in device memory",
                                                    "1 MiB, tuned, inverse 256, in device memory"};
    size_t *count = context;
    assert_in_range(*count, 0, BENCH_FIGURES - 1);
    assert_string_equal(what, rows[(*count)++]);
    assert_int_equal(bytes, BENCH_BYTES);
    assert_true(seconds > 0);
}

static void bench_reports_kernel_and_host_times_of_a_job_larger_than_the_device(void **state) {
    (void)state;
    af_cl_target target = real;
    target.buffer_bytes = 64 << 10;
    size_t count = 0;
    assert_ok(af_cl_bench(&target, &defaults, BENCH_BYTES, count_figure, &count));
    assert_int_equal(count, BENCH_FIGURES);
}

static void check_bench_stops(kernel_cipher wrong, const char *cause, size_t figures_before) {
    af_cl_target target = faulty(wrong, AF_CL_LEAST_BATCH_BYTES + 1); /* past the known answers */
    target.buffer_bytes = 64 << 10;
    size_t count = 0;
    assert_fails(af_cl_bench(&target, &defaults, BENCH_BYTES, count_figure, &count),
                 AESFLOW_ERR_CIPHER, cause);
    assert_int_equal(count, figures_before);
}

static void bench_reports_no_figure_for_wrong_output(void **state) {
    (void)state;
    check_bench_stops((kernel_cipher){10, false}, "natural kernel, in device memory", 1);
    check_bench_stops((kernel_cipher){12, false}, "forward 192, in device memory", 5);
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
        cmocka_unit_test(close_wipes_keys_and_data_from_every_buffer),
        cmocka_unit_test(freeing_a_stream_wipes_keys_and_data_from_every_buffer),
        cmocka_unit_test(a_wiped_key_is_loaded_again),
        cmocka_unit_test(a_short_key_leaves_nothing_of_a_longer_one),
        cmocka_unit_test(memory_that_a_fork_would_copy_holds_no_key_between_batches),
        cmocka_unit_test(lone_blocks_wake_no_thread_and_send_their_key_once),
        cmocka_unit_test(a_device_that_gets_any_cipher_wrong_is_refused_at_open),
        cmocka_unit_test(a_device_that_gets_a_nonce_wrong_is_refused_at_open),
        cmocka_unit_test(a_failed_command_is_reported_and_writes_nothing),
        cmocka_unit_test(running_out_of_memory_at_open_leaves_no_buffer),
        cmocka_unit_test(bench_reports_kernel_and_host_times_of_a_job_larger_than_the_device),
        cmocka_unit_test(bench_reports_no_figure_for_wrong_output),
        cmocka_unit_test(plain_opencl_prefers_a_card_then_any_gpu),
        cmocka_unit_test(bad_names_are_refused_with_the_cause),
        cmocka_unit_test(the_driver_is_left_no_signal_handler),
        cmocka_unit_test(a_child_is_refused_instead_of_hanging_in_the_parents_driver),
    };
    return test_exit(cmocka_run_group_tests(tests, find_real, NULL));
}
