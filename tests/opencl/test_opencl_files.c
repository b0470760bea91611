/* test_opencl_files.c: files whose records are hashed on the lanes' threads, on whichever device
 * plain "opencl" means. tests/driver/test_series.c has the cases that need no real thread. */
#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "real.h"

enum {
    BATCH_BYTES = 256 << 10, /* so a series' batch has two records, or seven chunks */
    RFC8188_DATA = 65519,
    COBBLESTONE_HEADER = 56,
    CHUNK_DATA = 16384,
    CHUNK = CHUNK_DATA + AESFLOW_TAG_BYTES,
    BATCH_CHUNKS = 7
};

static sig_atomic_t cancel;

/* Faults. Each count says which call from now fails, and 0 none. */

static atomic_int launches_to_failure;
static int threads_to_failure;

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *grid, const size_t *group, cl_uint waits,
                     const cl_event *wait_list, cl_event *done) {
    if (launches_to_failure > 0 && --launches_to_failure == 0)
        return CL_OUT_OF_RESOURCES;
    return real.cl.EnqueueNDRangeKernel(queue, kernel, dimensions, offset, grid, group, waits,
                                        wait_list, done);
}

int __real_af_start_thread(pthread_t *thread, void *(*run)(void *), void *argument);
int __wrap_af_start_thread(pthread_t *thread, void *(*run)(void *), void *argument);

int __wrap_af_start_thread(pthread_t *thread, void *(*run)(void *), void *argument) {
    if (threads_to_failure > 0 && --threads_to_failure == 0)
        return EAGAIN;
    return __real_af_start_thread(thread, run, argument);
}

/* Devices: the real one, with the lanes of a GPU and little memory. */

static aesflow_options options = {.size = sizeof options, .cancel = &cancel};

static aesflow_err open_backend(af_backend *out, unsigned threads) {
    af_cl_target target = real;
    target.gpu = true;
    target.buffer_bytes = threads * BATCH_BYTES + 1;
    target.cl.EnqueueNDRangeKernel = launch;
    options.threads = threads;
    return af_cl_open(out, &target, AF_CL_TUNED, NULL, &options);
}

static aesflow_device *open_with(unsigned threads) {
    af_backend backend;
    aesflow_device *device;
    assert_ok(open_backend(&backend, threads));
    assert_true(backend.takes_runs);
    assert_int_equal(backend.depth, threads);
    assert_int_equal(backend.batch_blocks * AESFLOW_BLOCK_BYTES, BATCH_BYTES);
    assert_ok(af_device_wrap(&device, &backend, &options));
    return device;
}

/* One call that ends within a byte of a batch for each lane, and then a message in random calls. */
static void check_format(aesflow_device *device, rng *r, size_t key_len, size_t round_bytes) {
    message m = random_keyed_message(r, MODE_WRITE, key_len, round_bytes - 1 + rng_below(r, 3));
    check_message(device, &m);
    free(m.in);

    m = random_keyed_message(r, MODE_WRITE, key_len, 1500000);
    m.random = r;
    m.call_bytes = 700000;
    check_message(device, &m);
    free(m.in);
}

static void any_number_of_threads_gives_the_oracles_bytes(void **state) {
    (void)state;
    static const unsigned counts[] = {1, 2, 3, AF_CL_MAX_LANES};
    rng r = rng_new(__func__);
    for (size_t i = 0; i < COUNT(counts); i++) {
        const unsigned threads = counts[i];
        aesflow_device *device = open_with(threads);
        check_format(device, &r, 16, (1 + 2 * threads) * RFC8188_DATA);
        check_format(device, &r, 32, (1 + BATCH_CHUNKS * threads) * CHUNK_DATA);
        aesflow_close(device);
    }
}

/* The other cases read one file on three lanes. */

enum { LANES = 3, CHUNKS = (LANES + 2) * BATCH_CHUNKS };

typedef struct {
    aesflow_device *device;
    message plain, file;
    collected out;
    pid_t child; /* -1 until there is one */
} reading;

static int start_reading(void **state) {
    static reading job;
    rng r = rng_new(__func__);
    cancel = 0;
    job = (reading){.device = open_with(LANES), .child = -1};
    job.plain = random_keyed_message(&r, MODE_WRITE, 32, CHUNKS * CHUNK_DATA);
    job.file = file_of(&r, &job.plain);
    *state = &job;
    return 0;
}

static int end_reading(void **state) {
    reading *job = *state;
    aesflow_close(job->device);
    free(job->plain.in);
    free(job->file.in);
    free(job->out.bytes);
    return 0;
}

static void check_released(const reading *job, size_t chunks) {
    assert_int_equal(job->out.len, chunks * CHUNK_DATA);
    if (chunks)
        assert_bytes_equal(job->out.bytes, job->plain.in, job->out.len);
}

static void a_damaged_chunk_at_each_place_of_a_batch_stops_the_reader_there(void **state) {
    reading *job = *state;
    for (size_t n = 0; n < 2 * BATCH_CHUNKS; n++) {
        char words[32];
        snprintf(words, sizeof words, "chunk %zu fails", n + 1);
        uint8_t *byte = job->file.in + COBBLESTONE_HEADER + n * CHUNK;
        *byte ^= 1;
        job->out.len = 0;
        assert_fails(run_message(&job->out, job->device, &job->file), AESFLOW_ERR_AUTH, words);
        check_released(job, n);
        *byte ^= 1;
    }
}

static void a_launch_that_fails_in_a_series_releases_only_earlier_batches(void **state) {
    reading *job = *state;
    enum { BEFORE_THE_SERIES = 2 }; /* the hash key, and the chunk after it */
    launches_to_failure = BEFORE_THE_SERIES + LANES + 1;
    assert_fails(run_message(&job->out, job->device, &job->file), AESFLOW_ERR_IO, "error -5");
    const size_t batches = job->out.len / (BATCH_CHUNKS * CHUNK_DATA);
    assert_in_range(batches, 0, LANES + 1);
    check_released(job, batches * BATCH_CHUNKS);
}

static aesflow_err read_into(reading *job, aesflow_sink_fn *sink) {
    const aesflow_key key = key_of(&job->file);
    aesflow_file *reader;
    aesflow_err err = aesflow_file_reader(&reader, job->device, &key, NULL, sink, job);
    if (!err)
        err = aesflow_file_update(reader, job->file.in, job->file.len);
    if (!err)
        err = aesflow_file_final(reader);
    aesflow_file_free(reader);
    return err;
}

static bool cancel_and_collect(void *context, const void *data, size_t len) {
    reading *job = context;
    cancel = 1;
    return collect(&job->out, data, len);
}

static void a_cancel_stops_busy_lanes(void **state) {
    reading *job = *state;
    assert_fails(read_into(job, cancel_and_collect), AESFLOW_ERR_CANCELLED, "cancelled");
    check_released(job, 1);
}

static bool fork_once_and_collect(void *context, const void *data, size_t len) {
    enum { PATIENCE_SECONDS = 60 };
    reading *job = context;
    if (job->child < 0)
        job->child = fork();
    if (job->child == 0)
        alarm(PATIENCE_SECONDS);
    return collect(&job->out, data, len);
}

static void a_child_of_busy_lanes_is_refused_and_its_parent_goes_on(void **state) {
    reading *job = *state;
    const aesflow_err err = read_into(job, fork_once_and_collect);
    if (job->child == 0)
        _exit(err != AESFLOW_ERR_ARGUMENT || job->out.len != CHUNK_DATA);
    assert_int_equal(status_of(job->child), 0);
    assert_ok(err);
    check_released(job, CHUNKS);
}

/* A series starts no thread, so this is the only time that one can be refused. */
static void a_lane_whose_thread_cannot_start_fails_the_open(void **state) {
    (void)state;
    af_backend backend;
    threads_to_failure = 2;
    assert_fails(open_backend(&backend, LANES), AESFLOW_ERR_SYSTEM, "cannot start a thread");
}

#define READING(name) cmocka_unit_test_setup_teardown(name, start_reading, end_reading)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_threads_gives_the_oracles_bytes),
        cmocka_unit_test(a_lane_whose_thread_cannot_start_fails_the_open),
        READING(a_damaged_chunk_at_each_place_of_a_batch_stops_the_reader_there),
        READING(a_launch_that_fails_in_a_series_releases_only_earlier_batches),
        READING(a_cancel_stops_busy_lanes),
        READING(a_child_of_busy_lanes_is_refused_and_its_parent_goes_on),
    };
    return test_exit(cmocka_run_group_tests(tests, find_real, NULL));
}
