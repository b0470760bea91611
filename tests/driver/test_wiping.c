/* A freed key is nowhere in the process: heap, models and the stacks of all threads are searched.
 * It is built without sanitizers, whose shadow memory is too large to search. */
#include "base/key.h"
#include "base/schedule.h"
#include "messages.h"
#include "modes/gcm_batch.h"

#include <openssl/hmac.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { FILE_DATA_BYTES = 200000, TEXT_BYTES = 1 << 18, MAX_PRINTS = 320, KEY_MASK = 0x5a };

/* The test must not hold what it looks for. So a child works that out, and leaves the key masked,
 * and a fingerprint of each half of every secret block. */
typedef struct {
    uint8_t masked_key[AESFLOW_MAX_KEY_BYTES]; /* the shorter keys are its first bytes */
    uint64_t prints[MAX_PRINTS];
    size_t print_count;
    uint8_t file[2 * FILE_DATA_BYTES];
    size_t file_len;
    uint8_t cobblestone[FILE_DATA_BYTES]; /* the start of a file under the longest key */
} clues;
static clues *known;

static uint8_t text[TEXT_BYTES];
static const uint8_t zeros[AESFLOW_BLOCK_BYTES];

static uint64_t fingerprint(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word * UINT64_C(0x9e3779b97f4a7c15); /* odd, so no two words share one */
}

static void add_prints(const uint8_t *secret, size_t len) {
    for (size_t at = 0; at < len; at += sizeof(uint64_t))
        known->prints[known->print_count++] = fingerprint(secret + at);
}

/* Its round keys either way, and the zero block's cipher: GCM's hash key, and here CTR's first
 * keystream. */
static void add_key(const uint8_t *bytes, size_t len) {
    uint8_t round_keys[AF_MAX_ROUND_KEY_BYTES], hash_key[AESFLOW_BLOCK_BYTES];
    aesflow_key key;
    af_set_key(&key, bytes, len);
    af_expand_key(round_keys, &key);
    add_prints(round_keys, af_round_key_bytes(len));
    af_expand_inverse_key(round_keys, &key);
    add_prints(round_keys, af_round_key_bytes(len));
    oracle_crypt(hash_key, &(oracle_cipher){.mode = "ECB", .key = &key}, zeros, sizeof zeros);
    add_prints(hash_key, sizeof hash_key);
}

/* Also the key as HMAC pads it, and the content key as it lies in the words of SHA-512. */
static void add_cobblestone(const uint8_t bytes[AESFLOW_MAX_KEY_BYTES], rng *r) {
    enum { INNER_PAD = 0x36, OUTER_PAD = 0x5c, LAST_OF_WORD = 7 };
    uint8_t header[56], inner[AESFLOW_MAX_KEY_BYTES], outer[sizeof inner], swapped[sizeof inner];
    rng_fill(r, header, sizeof header);
    aesflow_key key;
    const oracle_cobblestone_input format = {.key = fill_key(&key, bytes, sizeof inner),
                                             .salt = header};
    const aesflow_key content_key = oracle_cobblestone_header(header, &format).key;
    for (size_t i = 0; i < key.len; i++) {
        inner[i] = bytes[i] ^ INNER_PAD;
        outer[i] = bytes[i] ^ OUTER_PAD;
        swapped[i] = content_key.bytes[i ^ LAST_OF_WORD];
    }
    add_key(content_key.bytes, content_key.len);
    add_prints(inner, sizeof inner);
    add_prints(outer, sizeof outer);
    add_prints(swapped, sizeof swapped);

    size_t len;
    memcpy(known->cobblestone, oracle_cobblestone(&len, &format, text, FILE_DATA_BYTES),
           sizeof known->cobblestone);
}

static void work_out_clues(void) {
    static const uint8_t info[] = "Content-Encoding: aes128gcm\0\1";
    uint8_t key[AESFLOW_MAX_KEY_BYTES], salt[16], extracted[32], content_key[32];
    rng r = rng_new(__func__);
    rng_fill(&r, key, sizeof key);
    rng_fill(&r, salt, sizeof salt);
    for (size_t i = 0; i < sizeof key; i++)
        known->masked_key[i] = key[i] ^ KEY_MASK;
    HMAC(EVP_sha256(), salt, sizeof salt, key, AESFLOW_KEY_BYTES, extracted, NULL);
    HMAC(EVP_sha256(), extracted, sizeof extracted, info, sizeof info - 1, content_key, NULL);
    for (size_t len = 16; len <= 32; len += 8)
        add_key(key, len);
    add_key(content_key, AESFLOW_KEY_BYTES);
    add_prints(extracted, sizeof extracted);

    const oracle_rfc8188_input format = {.key = key, .salt = salt, .record_size = 48};
    const uint8_t *file = oracle_rfc8188(&known->file_len, &format, text, FILE_DATA_BYTES);
    memcpy(known->file, file, known->file_len);
    add_cobblestone(key, &r);
}

static int set_up(void **state) {
    (void)state;
    known = mmap(NULL, sizeof *known, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert_true(known != MAP_FAILED);
    const pid_t child = fork();
    if (child == 0) {
        work_out_clues();
        _exit(0);
    }
    return status_of(child);
}

/* Searching */

static size_t count_in(const uint8_t *start, const uint8_t *end) {
    enum { SIEVE_BITS = 12, SIEVE_SHIFT = 64 - SIEVE_BITS };
    static bool sieve[1 << SIEVE_BITS];
    for (size_t i = 0; i < known->print_count; i++)
        sieve[known->prints[i] >> SIEVE_SHIFT] = true;
    size_t found = 0;
    for (const uint8_t *at = start; at + sizeof(uint64_t) <= end; at++) {
        const uint64_t print = fingerprint(at);
        for (size_t i = 0; print && sieve[print >> SIEVE_SHIFT] && i < known->print_count; i++)
            found += print == known->prints[i];
    }
    return found;
}

/* The pieces of secrets in all writable memory. */
static size_t count_secrets(bool says_where) {
    FILE *maps = fopen("/proc/self/maps", "r");
    assert_non_null(maps);
    size_t total = 0;
    for (char line[512]; fgets(line, sizeof line, maps);) {
        void *start, *end;
        char access[5];
        if (sscanf(line, "%p-%p %4s", &start, &end, access) != 3 || strcmp(access, "rw-p") != 0)
            continue;
        const size_t found = count_in(start, end);
        if (found && says_where)
            print_error("%zu in %s", found, line);
        total += found;
    }
    fclose(maps);
    return total;
}

/* Streams */

typedef struct {
    aesflow_ecb *ecb;
    aesflow_cbc *cbc;
    aesflow_ctr *ctr;
    aesflow_gcm *gcm;
    aesflow_rfc8188 *rfc8188;
    aesflow_file *cobblestone;
} any_stream;

static any_stream new_stream(aesflow_device *device, mode kind, size_t key_len) {
    static aesflow_key key;
    volatile uint8_t *unmasked = key.bytes; /* by bytes, so never in one register */
    key.len = key_len;
    for (size_t i = 0; i < key_len; i++)
        unmasked[i] = known->masked_key[i] ^ KEY_MASK;
    const aesflow_direction direction = direction_of(kind);
    const bool is_bare = key_len == AESFLOW_KEY_BYTES; /* those calls make one more copy */
    any_stream s = {0};
    if (kind == MODE_ECB && is_bare)
        assert_ok(aesflow_ecb_new(&s.ecb, device, key.bytes, AESFLOW_PAD_NONE));
    else if (kind == MODE_ECB || kind == MODE_ECB_DECRYPT)
        assert_ok(aesflow_ecb_start(&s.ecb, device, &key, direction, AESFLOW_PAD_NONE));
    else if (kind == MODE_CBC || kind == MODE_CBC_DECRYPT)
        assert_ok(aesflow_cbc_start(&s.cbc, device, &key, zeros, direction, AESFLOW_PAD_NONE));
    else if (kind == MODE_CTR)
        assert_ok(is_bare ? aesflow_ctr_new(&s.ctr, device, key.bytes, zeros, 0)
                          : aesflow_ctr_start(&s.ctr, device, &key, zeros, 0));
    else if (kind == MODE_GCM)
        assert_ok(is_bare ? aesflow_gcm_new(&s.gcm, device, key.bytes, zeros, 12)
                          : aesflow_gcm_start(&s.gcm, device, &key, zeros, 12));
    else if (kind == MODE_WRITE)
        assert_ok(is_bare
                      ? aesflow_rfc8188_writer(&s.rfc8188, device, key.bytes, drop_output, NULL)
                      : aesflow_file_writer(&s.cobblestone, device, &key, NULL, drop_output, NULL));
    else
        assert_ok(is_bare
                      ? aesflow_rfc8188_reader(&s.rfc8188, device, key.bytes, drop_output, NULL)
                      : aesflow_file_reader(&s.cobblestone, device, &key, NULL, drop_output, NULL));
    aesflow_wipe(&key, sizeof key);
    return s;
}

/* A 192-bit key has no file format. */
static mode end_of_modes(size_t key_len) {
    return key_len == 24 ? MODE_WRITE : MODE_COUNT;
}

/* Leaves the stream unfinished. Two long calls start the threads, and leave keystream in flight. */
static any_stream use_stream(aesflow_device *device, mode kind, size_t key_len, size_t len) {
    const any_stream s = new_stream(device, kind, key_len);
    const size_t past_a_chunk = 16384 + len / 4;
    for (size_t call = 0; call < 2; call++) {
        size_t written;
        memset(text, 0xff, len);
        if (s.ecb)
            assert_ok(aesflow_ecb_update(s.ecb, text, &written, text, len));
        else if (s.cbc)
            assert_ok(aesflow_cbc_update(s.cbc, text, &written, text, kind == MODE_CBC ? 32 : len));
        else if (s.ctr)
            assert_ok(aesflow_ctr_update(s.ctr, text, text, len));
        else if (s.gcm)
            assert_ok(aesflow_gcm_encrypt(s.gcm, text, text, len));
        else if (s.rfc8188)
            assert_ok(aesflow_rfc8188_update(s.rfc8188, known->file + call * (len / 4), len / 4));
        else
            assert_ok(aesflow_file_update(s.cobblestone, known->cobblestone + call * past_a_chunk,
                                          past_a_chunk));
    }
    return s;
}

static void free_stream(any_stream s) {
    aesflow_ecb_free(s.ecb);
    aesflow_cbc_free(s.cbc);
    aesflow_ctr_free(s.ctr);
    aesflow_gcm_free(s.gcm);
    aesflow_rfc8188_free(s.rfc8188);
    aesflow_file_free(s.cobblestone);
}

static void check_each_mode(unsigned threads, size_t len) {
    aesflow_device *device = sim_with_threads(threads);
    for (size_t key_len = 16; key_len <= 32; key_len += 8) {
        for (mode kind = MODE_ECB; kind < end_of_modes(key_len); kind++) {
            const any_stream s = use_stream(device, kind, key_len, len);
            /* The control. A writer's content key is unknown here, as it draws its own salt. */
            assert_true(kind == MODE_WRITE ||
                        count_secrets(false) >= af_round_key_bytes(key_len) / 8);
            free_stream(s);
            assert_int_equal(count_secrets(true), 0);
        }
    }
    aesflow_close(device);
}

static void a_short_messages_key_is_gone_once_it_is_freed(void **state) {
    (void)state;
    check_each_mode(1, 160);
}

static void a_long_messages_key_is_gone_from_every_thread(void **state) {
    (void)state;
    check_each_mode(3, TEXT_BYTES);
}

/* Each block comes out as the hash key, so that fills every entry of the model's queue. */
static void no_entry_of_the_queue_keeps_a_block(void **state) {
    (void)state;
    aesflow_device *device = sim_with_threads(1);
    for (size_t key_len = 16; key_len <= 32; key_len += 8) {
        const any_stream s = new_stream(device, MODE_ECB, key_len);
        size_t written;
        memset(text, 0, sizeof text);
        assert_ok(aesflow_ecb_update(s.ecb, text, &written, text, sizeof text));
        aesflow_wipe(text, sizeof text);
        free_stream(s);
        assert_int_equal(count_secrets(true), 0);
    }
    aesflow_close(device);
}

static void a_key_is_gone_while_another_stream_goes_on(void **state) {
    (void)state;
    enum { HALF = TEXT_BYTES / 2 };
    static uint8_t actual[TEXT_BYTES], expected[TEXT_BYTES];
    static const uint8_t other_key[AESFLOW_KEY_BYTES] = {1, 2, 3};
    aesflow_device *device = sim_with_threads(2);
    const any_stream s = use_stream(device, MODE_CTR, 16, TEXT_BYTES);
    aesflow_ctr *other;
    assert_ok(aesflow_ctr_new(&other, device, other_key, zeros, 0));
    assert_ok(aesflow_ctr_update(other, actual, actual, HALF - 100));
    assert_ok(aesflow_ctr_update(other, actual + HALF - 100, actual + HALF - 100, 100));
    free_stream(s);
    assert_int_equal(count_secrets(true), 0);

    assert_ok(aesflow_ctr_update(other, actual + HALF, actual + HALF, HALF));
    oracle_ctr(expected, other_key, zeros, expected, sizeof expected);
    assert_bytes_equal(actual, expected, sizeof expected);
    aesflow_ctr_free(other);
    aesflow_close(device);
}

static void check_in_a_child(aesflow_device *device, mode kind, size_t key_len) {
    const any_stream s = use_stream(device, kind, key_len, TEXT_BYTES);
    const pid_t child = fork();
    if (child == 0) {
        free_stream(s);
        const size_t after_free = count_secrets(true);
        aesflow_close(device);
        _exit(after_free != 0);
    }
    assert_int_equal(status_of(child), 0);
    free_stream(s);
}

static void a_child_that_frees_what_it_inherited_keeps_no_key(void **state) {
    (void)state;
    aesflow_device *device = sim_with_threads(3);
    for (mode kind = MODE_ECB; kind < MODE_COUNT; kind++)
        check_in_a_child(device, kind, kind < MODE_CTR ? 32 : 16);
    check_in_a_child(device, MODE_READ, 32);
    aesflow_close(device);
}

/* It derives all that a sound header gives, and never starts the device. */
static void a_reader_that_refuses_the_commitment_leaves_no_key(void **state) {
    (void)state;
    aesflow_device *device = sim_with_threads(1);
    uint8_t header[56];
    memcpy(header, known->cobblestone, sizeof header);
    header[sizeof header - 1] ^= 1;
    const any_stream s = new_stream(device, MODE_READ, 32);
    assert_int_equal(aesflow_file_update(s.cobblestone, header, sizeof header), AESFLOW_ERR_AUTH);
    free_stream(s);
    assert_int_equal(count_secrets(true), 0);
    aesflow_close(device);
}

/* Deep enough that the search's own frames do not overwrite it. */
__attribute__((noinline)) static void leave_key_on_the_stack(void) {
    uint8_t frame[6000];
    volatile uint8_t *deepest = frame;
    for (size_t i = 0; i < AESFLOW_KEY_BYTES; i++)
        deepest[i] = known->masked_key[i] ^ KEY_MASK;
    __asm__ volatile("" : : "r"(frame) : "memory"); /* or clang keeps only the bytes in use */
}

/* Whether a model or libcrypto leaves anything there depends on the compiler, so this test does. */
static void the_stack_below_a_caller_can_be_wiped(void **state) {
    (void)state;
    leave_key_on_the_stack();
    assert_true(count_secrets(false) > 0);
    af_wipe_stack();
    assert_int_equal(count_secrets(true), 0);
}

/* A device's thread does this work, and nothing else would wipe that thread's stack. */
static void a_batch_of_records_wipes_the_stack_that_it_ran_on(void **state) {
    (void)state;
    const af_gcm_messages one_block = {.in = zeros, .count = 1, .in_bytes = sizeof zeros};
    af_gcm_batch batch = {0};
    assert_ok(af_gcm_batch_prepare(&batch, zeros, &one_block));
    leave_key_on_the_stack();
    af_gcm_batch_work(&batch, text);
    assert_int_equal(count_secrets(true), 0);
    af_gcm_batch_free(&batch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_messages_key_is_gone_once_it_is_freed),
        cmocka_unit_test(a_long_messages_key_is_gone_from_every_thread),
        cmocka_unit_test(no_entry_of_the_queue_keeps_a_block),
        cmocka_unit_test(a_key_is_gone_while_another_stream_goes_on),
        cmocka_unit_test(a_child_that_frees_what_it_inherited_keeps_no_key),
        cmocka_unit_test(a_reader_that_refuses_the_commitment_leaves_no_key),
        cmocka_unit_test(the_stack_below_a_caller_can_be_wiped),
        cmocka_unit_test(a_batch_of_records_wipes_the_stack_that_it_ran_on),
    };
    return test_exit(cmocka_run_group_tests(tests, set_up, NULL));
}
