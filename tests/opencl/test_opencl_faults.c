/* test_opencl_faults.c: an OpenCL device that gives wrong answers, fails or runs out of memory, at
 * open and in the benchmark. */
#include "backends/opencl/bench.h"
#include "backends/opencl/known_answers.h"
#include "real.h"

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
    for (size_t i = 0; i < COUNT(faults); i++) {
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_device_that_gets_any_cipher_wrong_is_refused_at_open),
        cmocka_unit_test(a_device_that_gets_a_nonce_wrong_is_refused_at_open),
        cmocka_unit_test(a_failed_command_is_reported_and_writes_nothing),
        cmocka_unit_test(running_out_of_memory_at_open_leaves_no_buffer),
        cmocka_unit_test(bench_reports_kernel_and_host_times_of_a_job_larger_than_the_device),
        cmocka_unit_test(bench_reports_no_figure_for_wrong_output),
    };
    return test_exit(cmocka_run_group_tests(tests, find_real, NULL));
}
