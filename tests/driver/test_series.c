/* Files whose records are worked on several at once have the oracle's bytes, and fail as they do
 * when each record takes its turn. The fake device works as late as it may, so ASan sees a batch
 * that outlives its input. tests/opencl/test_opencl_files.c does the like on real threads. */
#include "fake_device.h"
#include "formats/records.h"
#include "messages.h"

#include <malloc.h>
#include <openssl/crypto.h>
#include <stdlib.h>

enum {
    RFC8188_HEADER = 21,
    RFC8188_DATA = 65519,
    COBBLESTONE_HEADER = 56,
    CHUNK_DATA = 16384,
    CHUNK = CHUNK_DATA + AESFLOW_TAG_BYTES,
    SMALL_RECORD = 50,
    SMALL_DATA = SMALL_RECORD - 1 - AESFLOW_TAG_BYTES,
    SMALL_RECORDS = 40
};

/* A batch has two of a writer's records, or seven chunks. */
static const fake_device wide = {.batch_blocks = 16384, .depth = 2, .takes_runs = true};
/* A batch has four small records. */
static const fake_device narrow = {.batch_blocks = 32, .depth = 3, .takes_runs = true};

/* libcrypto's allocator, which is the library's too */

static size_t allocations_to_failure; /* 0 for never */
static bool watches_frees;
static size_t frees_seen, frees_not_wiped;

static void *allocate(size_t size, const char *file, int line) {
    (void)line;
    const bool is_ours = file && (strstr(file, "driver/") || strstr(file, "gcm128"));
    if (is_ours && allocations_to_failure && --allocations_to_failure == 0)
        return NULL;
    return malloc(size);
}

static void *reallocate(void *block, size_t size, const char *file, int line) {
    (void)file, (void)line;
    return realloc(block, size);
}

static void release(void *block, const char *file, int line) {
    (void)file, (void)line;
    if (block && watches_frees) {
        const uint8_t *bytes = block;
        const size_t size = malloc_usable_size(block);
        frees_seen++;
        frees_not_wiped += bytes[0] != 0 || memcmp(bytes, bytes + 1, size - 1) != 0;
    }
    free(block);
}

/* Messages */

static message small_file(rng *r, message *plain, uint32_t record_size, size_t len) {
    *plain = random_message(r, MODE_READ, len);
    message m = *plain;
    const oracle_rfc8188_input format = {.key = m.key, .salt = m.iv, .record_size = record_size};
    m.in = oracle_rfc8188(&m.len, &format, plain->in, len);
    return m;
}

typedef struct {
    aesflow_err err;
    char words[512];
    collected out;
    fake_device fake;
} outcome;

static outcome run_on(fake_device shape, const message *m) {
    outcome result = {.fake = shape};
    aesflow_device *device = fake_open(&result.fake, NULL);
    result.err = run_message(&result.out, device, m);
    snprintf(result.words, sizeof result.words, "%s", result.err ? aesflow_message() : "");
    aesflow_close(device);
    return result;
}

/* The reader gives that code, after so much of the plaintext, in the words that it has in turn. */
static void check_read(fake_device shape, const message *file, aesflow_err expected,
                       const uint8_t *plain, size_t released) {
    const outcome together = run_on(shape, file);
    shape.takes_runs = false;
    const outcome in_turn = run_on(shape, file);
    assert_true(together.fake.run_batches > 0);
    assert_int_equal(together.err, expected);
    assert_string_equal(together.words, in_turn.words);
    assert_int_equal(together.out.len, released);
    assert_int_equal(in_turn.out.len, released);
    if (released)
        assert_bytes_equal(together.out.bytes, plain, released);
    free(together.out.bytes);
    free(in_turn.out.bytes);
}

/* The same bytes */

static void check_lengths(size_t key_len, size_t data_bytes, const size_t *counts, size_t number) {
    rng r = rng_new(__func__);
    fake_device fake = wide;
    aesflow_device *device = fake_open(&fake, NULL);
    for (size_t i = 0; i < number; i++) {
        for (size_t len = counts[i] * data_bytes - 1; len <= counts[i] * data_bytes + 1; len++) {
            const message m = random_keyed_message(&r, MODE_WRITE, key_len, len);
            check_message(device, &m);
            free(m.in);
        }
    }
    assert_true(fake.run_batches > 0);
    aesflow_close(device);
}

/* Each list has the shortest series, whole batches, one record more, and more than the ring. */
static void lengths_round_records_and_batches_give_the_oracles_bytes(void **state) {
    (void)state;
    static const size_t records[] = {2, 3, 4, 5, 6, 10};
    static const size_t chunks[] = {2, 3, 14, 15, 16, 30};
    check_lengths(16, RFC8188_DATA, records, COUNT(records));
    check_lengths(32, CHUNK_DATA, chunks, COUNT(chunks));
}

static void calls_cut_at_random_give_the_oracles_bytes_at_any_depth(void **state) {
    (void)state;
    static const size_t depths[] = {1, 2, 3, 8};
    rng r = rng_new(__func__);
    for (size_t i = 0; i < COUNT(depths); i++) {
        for (size_t key_len = 16; key_len <= 32; key_len += 16) {
            fake_device fake = wide;
            fake.depth = depths[i];
            aesflow_device *device = fake_open(&fake, NULL);
            message m = random_keyed_message(&r, MODE_WRITE, key_len, 2000000);
            m.random = &r;
            m.call_bytes = key_len == 16 ? 500000 : 200000;
            check_message(device, &m);
            assert_true(fake.run_batches > 0);
            aesflow_close(device);
            free(m.in);
        }
    }
}

/* Short calls leave keystream in flight, which the next series must pass over. */
static void any_record_size_is_read_in_any_calls(void **state) {
    (void)state;
    enum { LONGEST_IN_A_BATCH = 256 };
    rng r = rng_new(__func__);
    for (uint32_t size = 18; size <= LONGEST_IN_A_BATCH + 1; size++) {
        message plain;
        message m = small_file(&r, &plain, size, 100 * (size - 17) + rng_below(&r, size));
        m.random = &r;
        m.call_bytes = size * (8 + rng_below(&r, 30));
        const outcome result = run_on(narrow, &m);
        assert_ok(result.err);
        assert_int_equal(result.fake.run_batches > 0, size <= LONGEST_IN_A_BATCH);
        assert_int_equal(result.out.len, plain.len);
        assert_bytes_equal(result.out.bytes, plain.in, plain.len);
        free(result.out.bytes);
        free(plain.in);
        free(m.in);
    }
}

static void a_long_call_fills_the_queue_and_wastes_a_record_at_most(void **state) {
    (void)state;
    enum { CHUNKS = 100, CHUNK_BLOCKS = CHUNK / 16, HASH_KEY_BLOCKS = 1 };
    rng r = rng_new(__func__);
    message m = random_keyed_message(&r, MODE_WRITE, 32, CHUNKS * CHUNK_DATA);
    m.call_bytes = m.len / 2;
    message file = file_of(&r, &m);
    file.call_bytes = file.len / 2;
    const message *both[] = {&m, &file};
    for (size_t i = 0; i < 2; i++) {
        const outcome result = run_on(wide, both[i]);
        assert_ok(result.err);
        assert_int_equal(result.fake.blocks, HASH_KEY_BLOCKS + (CHUNKS + 1) * CHUNK_BLOCKS);
        assert_in_range(result.fake.restarts, 1, 3);
        free(result.out.bytes);
        free(both[i]->in);
    }
}

/* Bad input */

static void a_damaged_record_anywhere_stops_the_reader_there(void **state) {
    (void)state;
    static const size_t places[] = {0, SMALL_DATA, SMALL_RECORD - 1}; /* text, delimiter and tag */
    rng r = rng_new(__func__);
    message plain;
    const message m = small_file(&r, &plain, SMALL_RECORD, SMALL_RECORDS * SMALL_DATA);
    for (size_t n = 0; n < SMALL_RECORDS; n++) {
        for (size_t i = 0; i < COUNT(places); i++) {
            uint8_t *byte = m.in + RFC8188_HEADER + n * SMALL_RECORD + places[i];
            *byte ^= 1;
            check_read(narrow, &m, AESFLOW_ERR_AUTH, plain.in, n * SMALL_DATA);
            *byte ^= 1;
        }
    }
    free(plain.in);
    free(m.in);
}

/* The damage adds up, so a later record of the same batch or another is bad too. */
static void the_first_of_many_damaged_chunks_is_the_one_reported(void **state) {
    (void)state;
    enum { CHUNKS = 16 };
    rng r = rng_new(__func__);
    const message plain = random_keyed_message(&r, MODE_WRITE, 32, CHUNKS * CHUNK_DATA);
    const message m = file_of(&r, &plain);
    for (size_t n = CHUNKS; n-- > 0;) {
        m.in[COBBLESTONE_HEADER + n * CHUNK + rng_below(&r, CHUNK)] ^= 0x80;
        check_read(wide, &m, AESFLOW_ERR_AUTH, plain.in, n * CHUNK_DATA);
    }
    free(plain.in);
    free(m.in);
}

static void a_wrong_delimiter_under_a_good_tag_stops_the_reader_there(void **state) {
    (void)state;
    enum { LAST = 2, INVALID = 3 };
    rng r = rng_new(__func__);
    for (size_t n = 0; n + 1 < SMALL_RECORDS; n++) {
        message plain;
        const message m = small_file(&r, &plain, SMALL_RECORD, SMALL_RECORDS * SMALL_DATA);
        uint8_t text[SMALL_DATA + 1];
        memcpy(text, plain.in + n * SMALL_DATA, SMALL_DATA);
        for (int delimiter = LAST; delimiter <= INVALID; delimiter++) {
            text[SMALL_DATA] = (uint8_t)delimiter;
            uint8_t *record = m.in + RFC8188_HEADER + n * SMALL_RECORD;
            oracle_rfc8188_record(record, m.key, m.iv, n, text, sizeof text);
            const size_t good = delimiter == LAST ? n + 1 : n;
            check_read(narrow, &m, AESFLOW_ERR_FORMAT, plain.in, good * SMALL_DATA);
        }
        free(plain.in);
        free(m.in);
    }
}

static void no_series_passes_the_formats_limit(void **state) {
    (void)state;
    enum { LIMIT = 20 };
    const af_record_keys keys = {.key.len = 16};
    fake_device fake = narrow;
    aesflow_device *device = fake_open(&fake, NULL);
    af_records *records;
    assert_ok(
        af_records_new(&records, device, &keys, (af_record_layout){SMALL_RECORD, LIMIT, "record"}));
    assert_true(af_records_suit_series(records, LIMIT - 1));
    assert_false(af_records_suit_series(records, LIMIT + 1));
    af_records_free(records);
    aesflow_close(device);
}

/* Other failures */

/* A writer and a reader of each format, each with two series and a record in turn between them. */
enum { JOBS = 4, JOB_BYTES = 700000 };

static message make_job(rng *r, size_t job) {
    message m = random_keyed_message(r, MODE_WRITE, job % 2 ? 32 : 16, JOB_BYTES);
    m.call_bytes = JOB_BYTES * 3 / 5;
    if (job < JOBS / 2)
        return m;
    const message file = file_of(r, &m);
    free(m.in);
    return file;
}

/* All that a reader has released is right, however it failed. */
static void check_start_and_free(outcome failed, const outcome *sound, const message *m) {
    assert_true(failed.out.len <= sound->out.len);
    if (m->mode == MODE_READ && failed.out.len)
        assert_bytes_equal(failed.out.bytes, sound->out.bytes, failed.out.len);
    free(failed.out.bytes);
}

static void the_loss_of_any_batch_fails_the_message(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    for (size_t job = 0; job < JOBS; job++) {
        const message m = make_job(&r, job);
        const outcome sound = run_on(wide, &m);
        for (uint64_t n = 1; n <= sound.fake.batches; n++) {
            fake_device fake = wide;
            fake.lost_batch = n;
            const outcome failed = run_on(fake, &m);
            assert_int_equal(failed.err, AESFLOW_ERR_IO);
            assert_non_null(strstr(failed.words, "unplugged"));
            assert_int_equal(failed.fake.closes, 1);
            check_start_and_free(failed, &sound, &m);
        }
        free(sound.out.bytes);
        free(m.in);
    }
}

/* After many short calls, a series starts by waiting for the keystream that they fetched ahead. */
static void the_loss_of_a_batch_that_a_series_passes_over_fails_it(void **state) {
    (void)state;
    enum { SHORT_CALLS = 200 };
    rng r = rng_new(__func__);
    message plain;
    const message m = small_file(&r, &plain, SMALL_RECORD, 2 * SHORT_CALLS * SMALL_DATA);
    fake_device fake = narrow;
    aesflow_device *device = fake_open(&fake, NULL);
    collected out = {0};
    aesflow_file *reader;
    assert_ok(aesflow_file_reader(&reader, device, KEY_128(m.key), NULL, collect, &out));
    size_t done = 0;
    for (size_t end = RFC8188_HEADER; end < m.len / 2; end += SMALL_RECORD) {
        assert_ok(aesflow_file_update(reader, m.in + done, end - done));
        done = end;
    }
    assert_true(fake.in_flight > 0);
    fake.lost_batch = fake.batches;
    assert_fails(aesflow_file_update(reader, m.in + done, m.len - done), AESFLOW_ERR_IO,
                 "unplugged");
    assert_int_equal(fake.run_batches, 0);
    aesflow_file_free(reader);
    aesflow_close(device);
    free(out.bytes);
    free(plain.in);
    free(m.in);
}

static void the_failure_of_any_allocation_fails_the_message(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    for (size_t job = 0; job < JOBS; job++) {
        const message m = make_job(&r, job);
        allocations_to_failure = SIZE_MAX;
        const outcome sound = run_on(wide, &m);
        const size_t allocations = SIZE_MAX - allocations_to_failure;
        assert_true(allocations > 2 * (wide.depth + 1));
        for (size_t n = 1; n <= allocations; n++) {
            allocations_to_failure = n;
            const outcome failed = run_on(wide, &m);
            assert_int_equal(failed.err, AESFLOW_ERR_SYSTEM);
            assert_non_null(strstr(failed.words, "memory"));
            check_start_and_free(failed, &sound, &m);
        }
        free(sound.out.bytes);
        free(m.in);
    }
}

/* Sinks */

typedef struct {
    size_t calls;
    size_t last_call;     /* which refuses, or raises the flag */
    sig_atomic_t *cancel; /* if set */
} stopping_sink;

static bool stop_in_time(void *context, const void *data, size_t len) {
    (void)data, (void)len;
    stopping_sink *sink = context;
    if (++sink->calls != sink->last_call)
        return true;
    if (sink->cancel)
        *sink->cancel = 1;
    return sink->cancel != NULL;
}

static aesflow_file *start_job(aesflow_device *device, const message *m, aesflow_sink_fn *sink,
                               void *context) {
    const aesflow_key key = key_of(m);
    aesflow_file *file;
    if (m->mode == MODE_WRITE)
        assert_ok(aesflow_file_writer(&file, device, &key, NULL, sink, context));
    else
        assert_ok(aesflow_file_reader(&file, device, &key, NULL, sink, context));
    return file;
}

static void check_sink_stops(bool by_flag) {
    rng r = rng_new(__func__);
    for (size_t job = 0; job < JOBS; job++) {
        sig_atomic_t flag = 0;
        const aesflow_options options = {.size = sizeof options, .cancel = &flag};
        fake_device fake = wide;
        aesflow_device *device = fake_open(&fake, &options);
        const message m = make_job(&r, job);
        stopping_sink sink = {.last_call = 3, .cancel = by_flag ? &flag : NULL};
        aesflow_file *file = start_job(device, &m, stop_in_time, &sink);
        assert_fails(aesflow_file_update(file, m.in, m.len), AESFLOW_ERR_CANCELLED,
                     by_flag ? "cancelled" : "sink");
        free(m.in);
        assert_true(fake.run_batches > fake.depth);
        assert_int_equal(sink.calls, sink.last_call);
        assert_int_equal(fake.closes, by_flag);
        assert_true(by_flag || fake.in_flight == 0);
        aesflow_file_free(file);
        aesflow_close(device);
    }
}

static void a_refusal_leaves_no_batch_on_the_input(void **state) {
    (void)state;
    check_sink_stops(false);
}

static void a_cancel_releases_no_further_record(void **state) {
    (void)state;
    check_sink_stops(true);
}

typedef struct {
    aesflow_device *device;
    const message *other;
    collected out;
} busy_sink;

/* The other stream's end has the device forget all that it holds. */
static bool use_device_and_collect(void *context, const void *data, size_t len) {
    busy_sink *sink = context;
    collected ignored = {0};
    assert_ok(run_message(&ignored, sink->device, sink->other));
    free(ignored.bytes);
    return collect(&sink->out, data, len);
}

static void a_sink_may_run_another_series_on_the_same_device(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    message plain, other_plain;
    const message m = small_file(&r, &plain, SMALL_RECORD, SMALL_RECORDS * SMALL_DATA);
    const message other = small_file(&r, &other_plain, SMALL_RECORD, SMALL_RECORDS * SMALL_DATA);
    fake_device fake = narrow;
    busy_sink sink = {.device = fake_open(&fake, NULL), .other = &other};
    aesflow_file *reader = start_job(sink.device, &m, use_device_and_collect, &sink);
    assert_ok(aesflow_file_update(reader, m.in, m.len));
    assert_ok(aesflow_file_final(reader));
    assert_int_equal(sink.out.len, plain.len);
    assert_bytes_equal(sink.out.bytes, plain.in, plain.len);
    aesflow_file_free(reader);
    aesflow_close(sink.device);
    free(sink.out.bytes);
    free(other_plain.in);
    free(other.in);
    free(plain.in);
    free(m.in);
}

static void all_that_a_stream_frees_is_zeros(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    for (size_t job = 0; job < JOBS; job++) {
        fake_device fake = wide;
        aesflow_device *device = fake_open(&fake, NULL);
        const message m = make_job(&r, job);
        aesflow_file *file = start_job(device, &m, stop_in_time, &(stopping_sink){0});
        assert_ok(aesflow_file_update(file, m.in, m.len));
        frees_seen = 0;
        watches_frees = true;
        aesflow_file_free(file);
        watches_frees = false;
        assert_true(frees_seen > 2 * (fake.depth + 1));
        assert_int_equal(frees_not_wiped, 0);
        assert_int_equal(fake.forgets, 1);
        aesflow_close(device);
        free(m.in);
    }
}

int main(void) {
    if (!CRYPTO_set_mem_functions(allocate, reallocate, release))
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lengths_round_records_and_batches_give_the_oracles_bytes),
        cmocka_unit_test(calls_cut_at_random_give_the_oracles_bytes_at_any_depth),
        cmocka_unit_test(any_record_size_is_read_in_any_calls),
        cmocka_unit_test(a_long_call_fills_the_queue_and_wastes_a_record_at_most),
        cmocka_unit_test(a_damaged_record_anywhere_stops_the_reader_there),
        cmocka_unit_test(the_first_of_many_damaged_chunks_is_the_one_reported),
        cmocka_unit_test(a_wrong_delimiter_under_a_good_tag_stops_the_reader_there),
        cmocka_unit_test(no_series_passes_the_formats_limit),
        cmocka_unit_test(the_loss_of_any_batch_fails_the_message),
        cmocka_unit_test(the_loss_of_a_batch_that_a_series_passes_over_fails_it),
        cmocka_unit_test(the_failure_of_any_allocation_fails_the_message),
        cmocka_unit_test(a_refusal_leaves_no_batch_on_the_input),
        cmocka_unit_test(a_cancel_releases_no_further_record),
        cmocka_unit_test(a_sink_may_run_another_series_on_the_same_device),
        cmocka_unit_test(all_that_a_stream_frees_is_zeros),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
