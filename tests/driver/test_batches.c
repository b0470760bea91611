/* How the modes use a device: every block comes from it, its queue stays full, little is wasted,
 * and its failure is the caller's. */
#include "fake_device.h"
#include "messages.h"

#include <stdlib.h>
#include <unistd.h>

static const fake_device board_shape = {.batch_blocks = 64, .depth = 16};
static const fake_device tiny_shape = {.batch_blocks = 3, .depth = 2};

/* For MODE_READ, a file that holds len bytes in records of the given size. */
static message make_message(rng *r, mode kind, size_t len, uint32_t record_size) {
    message m = random_message(r, kind, len);
    if (kind == MODE_READ) {
        const oracle_rfc8188_input format = {
            .key = m.key, .salt = m.iv, .record_size = record_size};
        uint8_t *file = oracle_rfc8188(&m.len, &format, m.in, len);
        free(m.in);
        m.in = file;
    }
    return m;
}

static aesflow_err run_on(fake_device *fake, collected *out, const message *m) {
    aesflow_device *device = fake_open(fake, NULL);
    const aesflow_err err = run_message(out, device, m);
    aesflow_close(device);
    assert_int_equal(fake->closes, 1);
    return err;
}

/* What a sound device is asked for. */
static fake_device usage(fake_device fake, const message *m) {
    collected out = {0};
    assert_ok(run_on(&fake, &out, m));
    free(out.bytes);
    return fake;
}

/* A writer's output has a new salt each time, so it is right if a sound reader restores it. */
static bool is_right(const collected *out, const message *m) {
    message reference = *m;
    if (m->mode == MODE_WRITE) {
        reference.mode = MODE_READ;
        reference.in = out->bytes;
        reference.len = out->len;
    }
    fake_device sound = board_shape;
    collected result = {0};
    const collected wanted = m->mode == MODE_WRITE ? (collected){m->in, m->len} : *out;
    const bool right = run_on(&sound, &result, &reference) == AESFLOW_OK &&
                       result.len == wanted.len && !memcmp(result.bytes, wanted.bytes, wanted.len);
    free(result.bytes);
    return right;
}

static void a_message_of_one_call_costs_only_its_own_blocks(void **state) {
    (void)state;
    /* 100 bytes are 7 blocks, and GCM adds the hash key and the tag mask. The file has two full
     * records of 1 + 3 blocks, and a last one of 1 + 1. */
    static const uint64_t blocks[MODE_COUNT] = {7, 7, 7, 7, 7, 9, 9, 11};
    rng r = rng_new(__func__);
    for (mode kind = MODE_ECB; kind < MODE_COUNT; kind++) {
        const message m = make_message(&r, kind, 100, 64);
        assert_int_equal(usage(board_shape, &m).blocks, blocks[kind]);
        free(m.in);
    }
}

static void no_block_bypasses_the_device(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    for (mode kind = MODE_ECB; kind < MODE_COUNT; kind++) {
        const message m = make_message(&r, kind, 300, 64);
        const uint64_t blocks = usage(tiny_shape, &m).blocks;
        assert_true(blocks >= 300 / 16 + 1);
        /* The block after the last is the control: spoiling it must change nothing. */
        for (uint64_t n = 1; n <= blocks + 1; n++) {
            fake_device fake = tiny_shape;
            fake.spoiled_block = n;
            collected out = {0};
            const bool unharmed = run_on(&fake, &out, &m) == AESFLOW_OK && is_right(&out, &m);
            assert_int_equal(unharmed, n > blocks);
            free(out.bytes);
        }
        free(m.in);
    }
}

static void the_loss_of_any_batch_fails_the_message(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    for (mode kind = MODE_ECB; kind < MODE_COUNT; kind++) {
        const message m = make_message(&r, kind, 300, 64);
        const uint64_t batches = usage(tiny_shape, &m).batches;
        for (uint64_t n = 1; n <= batches; n++) {
            fake_device fake = tiny_shape;
            fake.lost_batch = n;
            collected out = {0};
            assert_fails(run_on(&fake, &out, &m), AESFLOW_ERR_IO, "unplugged");
            free(out.bytes);
        }
        free(m.in);
    }
}

static void the_queue_stays_full_across_records(void **state) {
    (void)state;
    static const uint32_t record_sizes[] = {64, 4096, 65536};
    rng r = rng_new(__func__);
    for (size_t i = 0; i < COUNT(record_sizes); i++) {
        const message m =
            make_message(&r, i == 2 ? MODE_WRITE : MODE_READ, 200000, record_sizes[i]);
        assert_int_equal(usage(board_shape, &m).restarts, 1);
        free(m.in);
    }
}

static void cbc_decryption_keeps_the_queue_full(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    const message m = make_message(&r, MODE_CBC_DECRYPT, 200 * board_shape.batch_blocks * 16, 0);
    const fake_device used = usage(board_shape, &m);
    assert_int_equal(used.batches, 201); /* the last is the padding, in _final */
    assert_int_equal(used.restarts, 2);
    assert_int_equal(used.full_queues, 200 - (board_shape.depth - 1));

    fake_device gpu = board_shape;
    gpu.xors = true;
    gpu = usage(gpu, &m);
    assert_int_equal(gpu.full_queues, used.full_queues);
    assert_int_equal(gpu.xored_blocks, gpu.blocks);
    free(m.in);
}

static void the_queue_stays_full_across_calls_and_wastes_little(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    for (mode kind = MODE_CTR; kind < MODE_COUNT; kind++) {
        message m = make_message(&r, kind, 1 << 18, 4096);
        const uint64_t needed = usage(board_shape, &m).blocks;
        m.call_bytes = 8192;
        const fake_device used = usage(board_shape, &m);
        /* Of 32 calls, only the first few look ahead by less than a batch. */
        assert_in_range(used.restarts, 1, 6);
        assert_in_range(used.blocks, needed, needed + needed / 32);
        free(m.in);
    }
}

static void short_calls_and_short_records_share_batches(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    message calls = make_message(&r, MODE_CTR, 1 << 18, 0);
    calls.call_bytes = 16;
    const message records = make_message(&r, MODE_READ, 1 << 14, 18);
    assert_in_range(usage(board_shape, &calls).batches, 1, (1 << 14) / 16);
    assert_in_range(usage(board_shape, &records).batches, 1, (1 << 14) / 16);
    free(calls.in);
    free(records.in);
}

static void a_failed_device_is_closed_once_and_repeats_its_error(void **state) {
    (void)state;
    fake_device fake = tiny_shape;
    fake.lost_batch = 2;
    aesflow_device *device = fake_open(&fake, NULL);
    uint8_t text[200] = {0};
    aesflow_ctr *first, *second, *third;
    assert_ok(aesflow_ctr_new(&first, device, text, text, 0));
    assert_ok(aesflow_ctr_new(&second, device, text, text, 0));
    assert_ok(aesflow_ctr_update(first, text, text, 1));
    assert_fails(aesflow_ctr_update(second, text, text, sizeof text), AESFLOW_ERR_IO, "unplugged");
    assert_int_equal(fake.closes, 1);
    assert_fails(aesflow_keygen(NULL), AESFLOW_ERR_ARGUMENT, "NULL");
    assert_fails(aesflow_ctr_update(first, text, text, 1), AESFLOW_ERR_IO, "unplugged");
    assert_fails(aesflow_ctr_new(&third, device, text, text, 0), AESFLOW_ERR_IO, "unplugged");
    aesflow_ctr_free(first);
    aesflow_ctr_free(second);
    aesflow_close(device);
    assert_int_equal(fake.closes, 1);
}

static void a_device_that_runs_out_of_a_resource_has_failed(void **state) {
    (void)state;
    fake_device fake = tiny_shape;
    fake.lost_batch = 1;
    fake.loss = AESFLOW_ERR_SYSTEM;
    aesflow_device *device = fake_open(&fake, NULL);
    const message m = {.mode = MODE_GCM};
    collected out = {0};
    assert_fails(run_message(&out, device, &m), AESFLOW_ERR_SYSTEM, "unplugged");
    assert_int_equal(fake.closes, 1);
    assert_fails(run_message(&out, device, &m), AESFLOW_ERR_SYSTEM, "unplugged");
    aesflow_close(device);
}

static void freeing_a_stream_has_the_device_forget_once(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    for (mode kind = MODE_ECB; kind < MODE_COUNT; kind++) {
        message m = make_message(&r, kind, 30000, 64);
        m.call_bytes = 5000; /* so that keystream is in flight at the end */
        assert_int_equal(usage(board_shape, &m).forgets, 1);
        free(m.in);
    }
    const message unused = {.mode = MODE_CTR};
    assert_int_equal(usage(board_shape, &unused).forgets, 0);
}

static void a_device_that_cannot_forget_is_shut_down(void **state) {
    (void)state;
    fake_device fake = tiny_shape;
    fake.cannot_forget = true;
    aesflow_device *device = fake_open(&fake, NULL);
    uint8_t text[AESFLOW_BLOCK_BYTES] = {0};
    aesflow_ctr *ctr;
    assert_ok(aesflow_ctr_new(&ctr, device, text, text, 0));
    assert_ok(aesflow_ctr_update(ctr, text, text, sizeof text));
    assert_fails(aesflow_keygen(NULL), AESFLOW_ERR_ARGUMENT, "NULL");
    aesflow_ctr_free(ctr);
    assert_int_equal(fake.closes, 1);
    assert_non_null(strstr(aesflow_message(), "NULL"));
    assert_fails(aesflow_ctr_new(&ctr, device, text, text, 0), AESFLOW_ERR_IO, "kept a key");
    aesflow_close(device);
}

static void freeing_a_stream_at_rest_is_not_cancelled(void **state) {
    (void)state;
    sig_atomic_t flag = 0;
    fake_device fake = tiny_shape;
    aesflow_device *device =
        fake_open(&fake, &(aesflow_options){.size = sizeof(aesflow_options), .cancel = &flag});
    uint8_t text[AESFLOW_BLOCK_BYTES] = {0};
    aesflow_ctr *ctr;
    assert_ok(aesflow_ctr_new(&ctr, device, text, text, 0));
    assert_ok(aesflow_ctr_update(ctr, text, text, sizeof text));
    flag = 1;
    aesflow_ctr_free(ctr);
    assert_int_equal(fake.forgets, 1);
    assert_int_equal(fake.closes, 0);
    aesflow_close(device);
}

static void a_child_abandons_the_backend_and_never_closes_it(void **state) {
    (void)state;
    fake_device fake = tiny_shape;
    aesflow_device *device = fake_open(&fake, NULL);
    const pid_t child = fork();
    aesflow_close(device);
    if (child == 0)
        _exit(fake.abandons != 1 || fake.closes != 0);
    assert_int_equal(status_of(child), 0);
    assert_true(fake.abandons == 0 && fake.closes == 1);
}

static bool raise_flag(void *context, const void *data, size_t len) {
    (void)data, (void)len;
    ++*(sig_atomic_t *)context;
    return true;
}

static void a_cancel_stops_a_call_in_mid_course(void **state) {
    (void)state;
    sig_atomic_t flag = 0;
    const aesflow_options options = {.size = sizeof options, .cancel = &flag};
    fake_device fake = board_shape;
    aesflow_device *device = fake_open(&fake, &options);
    rng r = rng_new(__func__);
    const message m = make_message(&r, MODE_WRITE, 1 << 20, 0);
    aesflow_rfc8188 *writer;
    assert_ok(aesflow_rfc8188_writer(&writer, device, m.key, raise_flag, &flag));
    assert_fails(aesflow_rfc8188_update(writer, m.in, m.len), AESFLOW_ERR_CANCELLED, "cancelled");
    assert_int_equal(flag, 1);
    assert_int_equal(fake.closes, 1);
    aesflow_rfc8188_free(writer);
    aesflow_close(device);
    free(m.in);
}

static void keep_bytes(void *context, const char *what, uint64_t bytes, double seconds) {
    (void)what, (void)seconds;
    *(uint64_t *)context = bytes;
}

static void a_benchmark_waits_for_what_is_in_flight(void **state) {
    (void)state;
    fake_device fake = board_shape;
    aesflow_device *device = fake_open(&fake, NULL);
    uint8_t text[4096] = {0};
    aesflow_ctr *ctr;
    assert_ok(aesflow_ctr_new(&ctr, device, text, text, 0));
    for (size_t i = 0; i < 20; i++)
        assert_ok(aesflow_ctr_update(ctr, text, text, sizeof text));
    assert_true(fake.in_flight > 0);
    uint64_t bytes = 0;
    assert_ok(aesflow_bench(device, keep_bytes, &bytes));
    assert_int_equal(bytes, fake.blocks * 16);
    aesflow_ctr_free(ctr);
    aesflow_close(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_of_one_call_costs_only_its_own_blocks),
        cmocka_unit_test(no_block_bypasses_the_device),
        cmocka_unit_test(the_loss_of_any_batch_fails_the_message),
        cmocka_unit_test(the_queue_stays_full_across_records),
        cmocka_unit_test(cbc_decryption_keeps_the_queue_full),
        cmocka_unit_test(the_queue_stays_full_across_calls_and_wastes_little),
        cmocka_unit_test(short_calls_and_short_records_share_batches),
        cmocka_unit_test(a_failed_device_is_closed_once_and_repeats_its_error),
        cmocka_unit_test(a_device_that_runs_out_of_a_resource_has_failed),
        cmocka_unit_test(freeing_a_stream_has_the_device_forget_once),
        cmocka_unit_test(a_device_that_cannot_forget_is_shut_down),
        cmocka_unit_test(freeing_a_stream_at_rest_is_not_cancelled),
        cmocka_unit_test(a_child_abandons_the_backend_and_never_closes_it),
        cmocka_unit_test(a_cancel_stops_a_call_in_mid_course),
        cmocka_unit_test(a_benchmark_waits_for_what_is_in_flight),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
