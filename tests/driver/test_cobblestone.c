/* Cobblestone's writer and reader: what they accept, what they refuse, and what they release. */
#include "fake_device.h"
#include "formats/records.h"
#include "messages.h"

#include <stdlib.h>

enum { SALT = 24, HEADER = 56, TAG = 16, DATA = 16384, CHUNK = DATA + TAG, LAST_DATA = 21 };

static const fake_device shape = {.batch_blocks = 256, .depth = 4};
static fake_device fake;
static aesflow_device *device;

static size_t key_len;       /* the cases run once for each */
static message plain, sound; /* two full chunks and a short one, and their file */

static message random_plain(rng *r, size_t len) {
    message m = random_keyed_message(r, MODE_WRITE, key_len, len);
    m.format = AESFLOW_FORMAT_COBBLESTONE;
    return m;
}

static int set_up(void **state) {
    (void)state;
    fake = shape;
    device = fake_open(&fake, NULL);
    rng r = rng_new(__func__);
    plain = random_plain(&r, 2 * DATA + LAST_DATA);
    plain.context = "a context";
    plain.context_len = strlen(plain.context);
    sound = file_of(&r, &plain);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    free(plain.in);
    free(sound.in);
    aesflow_close(device);
    return 0;
}

/* The file is refused with those words, after exactly so many sound chunks. */
static void check_refused(const message *file, aesflow_err code, const char *words, size_t chunks) {
    collected out = {0};
    assert_fails(run_message(&out, device, file), code, words);
    assert_int_equal(out.len, chunks * DATA);
    assert_bytes_equal(out.bytes, plain.in, out.len);
    free(out.bytes);
}

/* The same for other bytes under the sound file's key and context. It frees them. */
static void check_bytes_refused(collected bytes, const char *words, size_t chunks) {
    message file = sound;
    file.in = bytes.bytes;
    file.len = bytes.len;
    check_refused(&file, AESFLOW_ERR_AUTH, words, chunks);
    free(bytes.bytes);
}

static aesflow_file *open_stream(const message *m, aesflow_sink_fn *sink, void *sink_context) {
    const aesflow_key key = key_of(m);
    const aesflow_file_options options = {sizeof options, m->format, m->context, m->context_len};
    aesflow_file *file;
    if (m->mode == MODE_WRITE)
        assert_ok(aesflow_file_writer(&file, device, &key, &options, sink, sink_context));
    else
        assert_ok(aesflow_file_reader(&file, device, &key, &options, sink, sink_context));
    return file;
}

/* Sound files */

/* Python's `cryptography` 51 wrote these, under the key 00 01 02 ..., with byte i of the context
 * i % 251. The longest context is more than libcrypto's HKDF takes. */
static void another_writers_files_decrypt(void **state) {
    (void)state;
    static const struct {
        size_t key_len, context_len;
        const char *hex;
    } cases[] = {{16, 0,
                  "7a30acfa3008e10a46fbca71e90e4ca730652f3a29f367569967072aabdf81596d13f6b3f8511def"
                  "fa7a2729de078e3965be1f2926c664164359546c8b76327d88c39e7e37b29ba414cef44a1e"},
                 {32, 0,
                  "10ac0f3153c2d4c22ed64e8c3b6b203ff25d7d8451f6cb9146dbe82a1205e459aef333347241d400"
                  "de6b3162c0aa51e64875a4a573e989d3a813dd23f24b9a28826bf6d340c3c40fb23d42f95e"},
                 {16, 5,
                  "e5646498e3b0f16a6588e60270f683692726624b5619238eab91262e8b72ae35c7e6bf8efa4e0e65"
                  "c0e590cc9ab237e350887fb2a8cac617787024eb7170b49af4542715c9f5042a4798433c0c"},
                 {32, 100000,
                  "c941e6490afcf8f266c9abb9acf90469ebfb3023796138ba5f578490ab98ffaf88bdfc9a01610339"
                  "89a261db226e816084eee2a43599d29d7da857d55fd424d1a770d9a5a3a2e00cef6ea73dc4"}};
    static uint8_t counting[100000];
    for (size_t i = 0; i < sizeof counting; i++)
        counting[i] = (uint8_t)(i % 251);
    for (size_t i = 0; i < COUNT(cases); i++) {
        uint8_t bytes[HEADER + 5 + TAG];
        message m = {.mode = MODE_READ,
                     .key_len = cases[i].key_len,
                     .in = bytes,
                     .len = hex_decode(bytes, sizeof bytes, cases[i].hex),
                     .format = AESFLOW_FORMAT_COBBLESTONE,
                     .context = counting,
                     .context_len = cases[i].context_len};
        memcpy(m.key, counting, m.key_len);
        collected out = {0};
        assert_ok(run_message(&out, device, &m));
        assert_hex_equal(out.bytes, out.len, "68656c6c6f"); /* "hello" */
        free(out.bytes);
    }
}

static void both_ways_equal_the_oracle_around_chunk_boundaries(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    uint8_t context[300];
    rng_fill(&r, context, sizeof context);
    for (size_t chunks = 0; chunks < 3; chunks++) {
        for (size_t len = chunks ? chunks * DATA - 1 : 0; len <= chunks * DATA + 1; len++) {
            message m = random_plain(&r, len);
            check_message(device, &m);
            m.context = context;
            m.context_len = 1 + rng_below(&r, sizeof context);
            m.call_bytes = DATA;
            check_message(device, &m);
            m.call_bytes = (size_t)16 << rng_below(&r, 12);
            m.random = &r;
            check_message(device, &m);
            free(m.in);
        }
    }
}

static void the_chunks_number_reaches_a_second_byte_of_the_nonce(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    const message m = random_plain(&r, 257 * DATA);
    check_message(device, &m);
    free(m.in);
}

static void an_empty_message_has_72_bytes_and_a_new_salt(void **state) {
    (void)state;
    const message m = {
        .mode = MODE_WRITE, .key_len = key_len, .format = AESFLOW_FORMAT_COBBLESTONE};
    collected out = {0};
    assert_ok(run_message(&out, device, &m));
    assert_ok(run_message(&out, device, &m));
    assert_int_equal(out.len, 2 * 72);
    for (size_t at = 0; at < SALT; at += 8)
        assert_memory_not_equal(out.bytes + at, out.bytes + 72 + at, 8);
    free(out.bytes);
}

/* Damage */

static bool is_near_a_boundary(size_t at) {
    enum { NEAR = TAG + 2 };
    const size_t in_chunk = (at - HEADER) % CHUNK;
    return in_chunk < NEAR || in_chunk >= CHUNK - NEAR;
}

/* Every place in the header, in the last chunk and round each tag, and a sample of the rest. */
static bool is_worth_trying(size_t at, rng *r) {
    return at < HEADER || at >= HEADER + 2 * CHUNK || is_near_a_boundary(at) ||
           rng_below(r, 1000) == 0;
}

static void a_flipped_bit_is_found_in_its_own_chunk(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    for (size_t at = 0; at < sound.len; at++) {
        if (!is_worth_trying(at, &r))
            continue;
        const size_t chunk = at < HEADER ? 0 : (at - HEADER) / CHUNK;
        char words[64];
        snprintf(words, sizeof words, "chunk %zu fails authentication", chunk + 1);
        for (unsigned bit = 0; bit < 8; bit++) {
            if (at >= HEADER && bit != at % 8)
                continue;
            sound.in[at] ^= (uint8_t)(1 << bit);
            check_refused(&sound, AESFLOW_ERR_AUTH, at < HEADER ? "header" : words, chunk);
            sound.in[at] ^= (uint8_t)(1 << bit);
            /* The commitment has cleared the key. */
            assert_true(at < HEADER || !strstr(aesflow_message(), "key"));
        }
    }
}

static void a_cut_anywhere_is_called_one(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    message cut = sound;
    for (cut.len = 1; cut.len < sound.len; cut.len++) {
        if (!is_worth_trying(cut.len, &r))
            continue;
        const size_t body = cut.len < HEADER ? 0 : cut.len - HEADER;
        const bool has_tag = body % CHUNK >= TAG;
        check_refused(&cut, has_tag ? AESFLOW_ERR_AUTH : AESFLOW_ERR_FORMAT, "truncated",
                      body / CHUNK);
    }
    cut.len = 0;
    check_refused(&cut, AESFLOW_ERR_FORMAT, "even an empty message has 72 bytes", 0);
}

static void a_file_that_lost_its_empty_last_chunk_is_truncated(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    message whole_chunks = plain;
    whole_chunks.len = 2 * DATA;
    message file = file_of(&r, &whole_chunks);
    file.len -= TAG;
    check_refused(&file, AESFLOW_ERR_FORMAT, "truncated after a full chunk", 2);
    free(file.in);
}

static void trailing_bytes_are_rejected(void **state) {
    (void)state;
    enum { TO_FULL = DATA - LAST_DATA };
    /* A line ending, what fills the last chunk or nearly does, and a second file. */
    const size_t extras[] = {1, 2, TAG, TO_FULL - 1, TO_FULL, TO_FULL + TAG, sound.len};
    for (size_t i = 0; i < COUNT(extras); i++) {
        collected longer = {0};
        collect(&longer, sound.in, sound.len);
        collect(&longer, sound.in, extras[i]);
        check_bytes_refused(longer, "extended", 2);
    }
}

static void a_lost_or_an_inserted_byte_is_rejected(void **state) {
    (void)state;
    for (size_t chunk = 0; chunk < 3; chunk++) {
        const size_t at = HEADER + chunk * CHUNK + 5;
        for (size_t resume = at - 1; resume <= at + 1; resume += 2) {
            collected shifted = {0};
            collect(&shifted, sound.in, at);
            collect(&shifted, sound.in + resume, sound.len - resume);
            check_bytes_refused(shifted, "changed", chunk);
        }
    }
}

/* Digits are chunks of the sound file, and letters those of one with another salt. */
static void swapped_repeated_dropped_and_foreign_chunks_are_rejected(void **state) {
    (void)state;
    static const char *const orders[] = {"102", "0012", "0112", "02",  "12",
                                         "2",   "021",  "abc",  "0b2", "01c"};
    rng r = rng_new(__func__);
    const message other = file_of(&r, &plain);
    for (size_t i = 0; i < COUNT(orders); i++) {
        collected mixed = {0};
        collect(&mixed, sound.in, HEADER);
        for (const char *name = orders[i]; *name; name++) {
            const bool is_foreign = *name >= 'a';
            const size_t number = (size_t)(*name - (is_foreign ? 'a' : '0'));
            const uint8_t *chunk = (is_foreign ? other.in : sound.in) + HEADER + number * CHUNK;
            collect(&mixed, chunk, number == 2 ? LAST_DATA + TAG : CHUNK);
        }
        size_t in_order = 0;
        while (orders[i][in_order] == "012"[in_order])
            in_order++;
        check_bytes_refused(mixed, "fails authentication", in_order);
    }
    free(other.in);
}

/* It is refused on the header's last byte, and the device never sees a key. */
static void check_commitment_fails(const message *m, const char *words) {
    const uint64_t blocks = fake.blocks;
    aesflow_file *reader = open_stream(m, collect, NULL);
    assert_ok(aesflow_file_update(reader, m->in, HEADER - 1));
    assert_fails(aesflow_file_update(reader, m->in + HEADER - 1, 1), AESFLOW_ERR_AUTH, words);
    assert_false(aesflow_file_other_format(reader, NULL));
    aesflow_file_free(reader);
    assert_int_equal(fake.blocks, blocks);
}

static void a_wrong_key_fails_at_the_commitment(void **state) {
    (void)state;
    for (size_t at = 0; at < key_len; at++) {
        message m = sound;
        m.key[at] ^= 1;
        check_commitment_fails(&m, "the key is wrong");
    }
    /* HMAC pads its key with zeros, so only the name of the cipher tells these two apart. */
    rng r = rng_new(__func__);
    message padded = plain;
    memset(padded.key + 16, 0, 16);
    message m = file_of(&r, &padded);
    m.key_len = key_len == 16 ? 32 : 16;
    check_commitment_fails(&m, "the key is wrong");
    free(m.in);
}

static void a_wrong_context_fails_at_the_commitment(void **state) {
    (void)state;
    message m = sound;
    m.context = "A context";
    check_commitment_fails(&m, "the context is wrong");
    m = sound;
    m.context_len++; /* its terminating zero */
    check_commitment_fails(&m, "the context is wrong");
    m.context_len = 0;
    check_commitment_fails(&m, "needs a context");

    rng r = rng_new(__func__);
    message without = plain;
    without.context_len = 0;
    m = file_of(&r, &without);
    m.context_len = plain.context_len;
    check_commitment_fails(&m, "the key is right, but the input was encrypted with no context");
    free(m.in);
}

/* 2^38 chunks are out of a test's reach, so this gives the record layer a lower limit. */
static void a_message_stops_at_its_limit_of_chunks(void **state) {
    (void)state;
    enum { LIMIT = 3, BYTES = 1 + TAG };
    const af_record_keys keys = {.key = key_of(&plain)};
    af_record_layout layout = {.record_bytes = BYTES, .max_records = LIMIT, .noun = "chunk"};
    af_records *writer, *reader;
    assert_ok(af_records_new(&writer, device, &keys, layout));
    layout.max_records--;
    assert_ok(af_records_new(&reader, device, &keys, layout));
    for (size_t number = 1; number <= LIMIT; number++) {
        assert_ok(af_records_write(writer, plain.in, 1));
        assert_ok(af_records_seal(writer));
        af_span text, record = af_records_take_output(writer);
        if (number < LIMIT)
            assert_ok(af_records_read(reader, &text, &record));
        else
            assert_fails(af_records_read(reader, &text, &record), AESFLOW_ERR_LENGTH, "2 chunks");
    }
    assert_fails(af_records_seal(writer), AESFLOW_ERR_LENGTH, "limit of 3 chunks");
    af_records_free(writer);
    af_records_free(reader);
}

/* Streaming */

static bool count(void *context, const void *data, size_t len) {
    (void)data;
    *(size_t *)context += len;
    return true;
}

static void each_byte_leaves_as_soon_as_the_format_allows(void **state) {
    (void)state;
    size_t written = 0, released = 0;
    aesflow_file *writer = open_stream(&plain, count, &written);
    aesflow_file *reader = open_stream(&sound, count, &released);
    for (size_t taken = 1; taken <= DATA + 2; taken++) {
        assert_ok(aesflow_file_update(writer, plain.in + taken - 1, 1));
        assert_int_equal(written, HEADER + taken + taken / DATA * TAG);
    }
    for (size_t taken = 1; taken <= sound.len; taken++) {
        assert_ok(aesflow_file_update(reader, sound.in + taken - 1, 1));
        assert_int_equal(released, taken < HEADER ? 0 : (taken - HEADER) / CHUNK * DATA);
    }
    assert_ok(aesflow_file_final(reader));
    assert_int_equal(released, plain.len);
    aesflow_file_free(writer);
    aesflow_file_free(reader);
}

/* The last chunk's tag mask comes with the rest, even if that is all of the chunk. */
static void one_call_keeps_the_queue_full_and_wastes_no_block(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    for (size_t len = 5 * DATA; len <= 5 * DATA + 1; len++) {
        const message writing = random_plain(&r, len);
        const message ways[] = {writing, file_of(&r, &writing)};
        for (size_t i = 0; i < 2; i++) {
            const fake_device before = fake;
            collected out = {0};
            assert_ok(run_message(&out, device, &ways[i]));
            assert_int_equal(fake.restarts - before.restarts, 1);
            /* The hash key, six tag masks, and the data. */
            assert_int_equal(fake.blocks - before.blocks, 1 + 6 + (len + 15) / 16);
            free(out.bytes);
            free(ways[i].in);
        }
    }
}

/* The tests are built with ASan, whose allocator counts. */
size_t __sanitizer_get_current_allocated_bytes(void);

static bool note_peak(void *context, const void *data, size_t len) {
    (void)data, (void)len;
    size_t *peak = context;
    const size_t now = __sanitizer_get_current_allocated_bytes();
    *peak = now > *peak ? now : *peak;
    return true;
}

static void a_long_call_holds_one_chunk_and_the_queue(void **state) {
    (void)state;
    const size_t queue_bytes = (shape.depth + 1) * shape.batch_blocks * 16;
    enum { STRUCTS = 4096 };
    rng r = rng_new(__func__);
    const message writing = random_plain(&r, 20 * DATA);
    const message ways[] = {writing, file_of(&r, &writing)};
    for (size_t i = 0; i < 2; i++) {
        const size_t before = __sanitizer_get_current_allocated_bytes();
        size_t peak = 0;
        aesflow_file *file = open_stream(&ways[i], note_peak, &peak);
        assert_ok(aesflow_file_update(file, ways[i].in, ways[i].len));
        assert_ok(aesflow_file_final(file));
        aesflow_file_free(file);
        assert_in_range(peak - before, CHUNK, CHUNK + queue_bytes + STRUCTS);
        free(ways[i].in);
    }
}

static bool refuse(void *context, const void *data, size_t len) {
    return !count(context, data, len);
}

static void a_sink_can_stop_either_stream(void **state) {
    (void)state;
    const message ways[] = {plain, sound};
    for (size_t i = 0; i < 2; i++) {
        size_t offered = 0;
        aesflow_file *file = open_stream(&ways[i], refuse, &offered);
        assert_fails(aesflow_file_update(file, ways[i].in, ways[i].len), AESFLOW_ERR_CANCELLED,
                     "sink");
        assert_fails(aesflow_file_final(file), AESFLOW_ERR_ARGUMENT, "failed");
        aesflow_file_free(file);
        assert_int_equal(offered, ways[i].mode == MODE_WRITE ? HEADER + CHUNK : DATA);
    }
    check_message(device, &plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_writers_files_decrypt),
        cmocka_unit_test(both_ways_equal_the_oracle_around_chunk_boundaries),
        cmocka_unit_test(the_chunks_number_reaches_a_second_byte_of_the_nonce),
        cmocka_unit_test(an_empty_message_has_72_bytes_and_a_new_salt),
        cmocka_unit_test(a_flipped_bit_is_found_in_its_own_chunk),
        cmocka_unit_test(a_cut_anywhere_is_called_one),
        cmocka_unit_test(a_file_that_lost_its_empty_last_chunk_is_truncated),
        cmocka_unit_test(trailing_bytes_are_rejected),
        cmocka_unit_test(a_lost_or_an_inserted_byte_is_rejected),
        cmocka_unit_test(swapped_repeated_dropped_and_foreign_chunks_are_rejected),
        cmocka_unit_test(a_wrong_key_fails_at_the_commitment),
        cmocka_unit_test(a_wrong_context_fails_at_the_commitment),
        cmocka_unit_test(a_message_stops_at_its_limit_of_chunks),
        cmocka_unit_test(each_byte_leaves_as_soon_as_the_format_allows),
        cmocka_unit_test(one_call_keeps_the_queue_full_and_wastes_no_block),
        cmocka_unit_test(a_long_call_holds_one_chunk_and_the_queue),
        cmocka_unit_test(a_sink_can_stop_either_stream),
    };
    key_len = 16;
    int failures = cmocka_run_group_tests_name("Cobblestone-128", tests, set_up, tear_down);
    key_len = 32;
    failures += cmocka_run_group_tests_name("Cobblestone-256", tests, set_up, tear_down);
    return test_exit(failures);
}
