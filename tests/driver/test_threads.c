/* The library with threads, its own and its caller's, and in a child that it was forked into. */
#include "base/error.h"
#include "base/fork.h"
#include "device/device.h"
#include "messages.h"

#include <glob.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void output_is_the_same_for_any_number_of_threads(void **state) {
    (void)state;
    static const unsigned counts[] = {1, 2, 3, 8};
    static const mode kinds[] = {MODE_ECB, MODE_CBC_DECRYPT, MODE_CTR};
    for (size_t i = 0; i < COUNT(counts); i++) {
        rng r = rng_new(__func__);
        aesflow_device *device = sim_with_threads(counts[i]);
        for (size_t k = 0; k < COUNT(kinds); k++) {
            message m = random_message(&r, kinds[k], 900001);
            m.call_bytes = 700000;
            check_message(device, &m);
            free(m.in);
        }
        aesflow_close(device);
    }
}

static size_t count_threads(void) {
    glob_t tasks;
    assert_int_equal(glob("/proc/self/task/*", 0, NULL, &tasks), 0);
    const size_t count = tasks.gl_pathc;
    globfree(&tasks);
    return count;
}

/* Decryption is the control. Threads of earlier cases may still be leaving. */
static void cbc_encryption_hands_no_block_to_another_thread(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    const message plain = random_message(&r, MODE_CBC, 1 << 17);
    const message cipher = random_message(&r, MODE_CBC_DECRYPT, 1 << 19);
    for (unsigned naps = 0; count_threads() > 1; naps++) {
        assert_true(naps < 10000);
        usleep(1000);
    }
    aesflow_device *device = sim_with_threads(4);
    check_message(device, &plain);
    assert_int_equal(count_threads(), 1);
    check_message(device, &cipher);
    assert_true(count_threads() > 1);
    aesflow_close(device);
    free(plain.in);
    free(cipher.in);
}

/* The model is not built with ASan, so the test looks for late writes itself. */
static void a_closed_sim_leaves_its_batches_in_flight_alone(void **state) {
    (void)state;
    enum { BLOCKS = 40000 };
    static const uint8_t zeros[BLOCKS * 16];
    static uint8_t out[BLOCKS * 16];
    aesflow_device *device = sim_with_threads(3);
    const af_batch batch = {
        .kind = AF_KEYSTREAM, .key = KEY_128(zeros), .out = out, .blocks = BLOCKS};
    af_ticket ticket;
    assert_ok(af_device_submit(device, &ticket, &batch));
    aesflow_close(device);
    memset(out, 0, sizeof out);
    usleep(20000);
    assert_bytes_equal(out, zeros, sizeof out);
}

typedef struct {
    message m;
    collected out;
    aesflow_err err;
} errand;

static void *run_errand(void *argument) {
    errand *e = argument;
    aesflow_device *device;
    af_fail(AESFLOW_ERR_IO, "another thread's message");
    e->err = aesflow_open(&device, "sim", NULL);
    if (!e->err)
        e->err = run_message(&e->out, device, &e->m);
    aesflow_close(device);
    return NULL;
}

static void threads_have_their_own_devices_and_messages(void **state) {
    (void)state;
    enum { THREADS = 3 };
    rng r = rng_new(__func__);
    errand errands[THREADS];
    pthread_t threads[THREADS];
    af_fail(AESFLOW_ERR_IO, "mine");
    for (size_t i = 0; i < THREADS; i++) {
        errands[i] = (errand){.m = random_message(&r, MODE_CTR, 200000)};
        assert_int_equal(pthread_create(&threads[i], NULL, run_errand, &errands[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        const errand *e = &errands[i];
        pthread_join(threads[i], NULL);
        assert_ok(e->err);
        oracle_ctr(e->m.in, e->m.key, e->m.iv, e->m.in, e->m.len);
        assert_bytes_equal(e->out.bytes, e->m.in, e->m.len);
        free(e->out.bytes);
        free(e->m.in);
    }
    assert_string_equal(aesflow_message(), "mine");
}

/* Returns the exit status, and sends its own file's salt to the pipe. */
static int run_child(aesflow_device *inherited, aesflow_ctr *ctr, const message *m, int pipe_end) {
    uint8_t byte = 0;
    if (aesflow_ctr_update(ctr, &byte, &byte, 1) != AESFLOW_ERR_ARGUMENT ||
        !strstr(aesflow_message(), "fork"))
        return 1;
    aesflow_ctr_free(ctr);
    aesflow_close(inherited);
    aesflow_device *own;
    collected out = {0};
    if (aesflow_open(&own, "sim", NULL) || run_message(&out, own, m))
        return 2;
    return write(pipe_end, out.bytes, 16) == 16 ? 0 : 3;
}

static void a_forked_child_opens_its_own_device_and_draws_its_own_salt(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    const message m = random_message(&r, MODE_WRITE, 200000);
    aesflow_device *device = sim_with_threads(2);
    check_message(device, &m); /* the threads run, and the generator is seeded */
    aesflow_ctr *ctr;
    assert_ok(aesflow_ctr_new(&ctr, device, m.key, m.iv, 0));
    for (size_t i = 0; i < 2; i++) /* the second call ends on a batch, and leaves one in flight */
        assert_ok(aesflow_ctr_update(ctr, m.in, m.in, 1 << 16));

    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const pid_t child = fork();
    if (child == 0)
        _exit(run_child(device, ctr, &m, ends[1]));
    close(ends[1]);
    assert_int_equal(status_of(child), 0);

    uint8_t childs_salt[16];
    collected out = {0};
    assert_int_equal(read(ends[0], childs_salt, sizeof childs_salt), sizeof childs_salt);
    assert_ok(run_message(&out, device, &m));
    assert_memory_not_equal(out.bytes, childs_salt, sizeof childs_salt);
    close(ends[0]);
    free(out.bytes);
    free(m.in);
    aesflow_ctr_free(ctr);
    aesflow_close(device);
}

/* As a signal handler does that interrupts the library. */
static void a_thread_that_holds_forks_off_may_itself_fork(void **state) {
    (void)state;
    const uint64_t parent = af_process_id();
    af_fork_hold();
    af_fork_hold();
    const pid_t child = fork();
    af_fork_release();
    af_fork_release();
    if (child == 0) {
        alarm(30);
        const pid_t grandchild = fork(); /* which would wait for a hold that was not released */
        _exit(grandchild < 0 || af_process_id() == parent);
    }
    assert_int_equal(status_of(child), 0);
    assert_int_equal(af_process_id(), parent);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(output_is_the_same_for_any_number_of_threads),
        cmocka_unit_test(cbc_encryption_hands_no_block_to_another_thread),
        cmocka_unit_test(a_closed_sim_leaves_its_batches_in_flight_alone),
        cmocka_unit_test(threads_have_their_own_devices_and_messages),
        cmocka_unit_test(a_forked_child_opens_its_own_device_and_draws_its_own_salt),
        cmocka_unit_test(a_thread_that_holds_forks_off_may_itself_fork),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
