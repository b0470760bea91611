#include "messages.h"

#include <stdlib.h>

void check_result(aesflow_err actual, aesflow_err expected, const char *words, const char *file,
                  int line) {
    if (actual == expected && strstr(aesflow_message(), words))
        return;
    print_error("%s:%d:\n  expected %s: %s\n  actual   %s: %s\n", file, line,
                aesflow_strerror(expected), words, aesflow_strerror(actual),
                actual ? aesflow_message() : "");
    _fail(file, line);
}

/* The array's capacity: a power of two, so that it need not be stored. */
static size_t capacity_for(size_t len) {
    size_t capacity = 1;
    while (capacity < len)
        capacity *= 2;
    return capacity;
}

bool collect(void *context, const void *data, size_t len) {
    collected *all = context;
    assert_true(len > 0);
    if (!all->bytes || capacity_for(all->len) < all->len + len) {
        uint8_t *grown = realloc(all->bytes, capacity_for(all->len + len));
        assert_non_null(grown);
        all->bytes = grown;
    }
    memcpy(all->bytes + all->len, data, len);
    all->len += len;
    return true;
}

aesflow_direction direction_of(mode kind) {
    return kind == MODE_ECB_DECRYPT || kind == MODE_CBC_DECRYPT ? AESFLOW_DECRYPT : AESFLOW_ENCRYPT;
}

aesflow_key key_of(const message *m) {
    aesflow_key key = {0};
    fill_key(&key, m->key, m->key_len ? m->key_len : 16);
    return key;
}

typedef struct {
    aesflow_ecb *ecb;
    aesflow_cbc *cbc;
    aesflow_ctr *ctr;
    aesflow_gcm *gcm;
    aesflow_file *file;
} any_stream;

static aesflow_err begin(any_stream *s, collected *out, aesflow_device *device, const message *m) {
    const aesflow_key key = key_of(m);
    const aesflow_direction direction = direction_of(m->mode);
    const aesflow_file_options options = {sizeof options, m->format, m->context, m->context_len};
    switch (m->mode) {
    case MODE_ECB:
    case MODE_ECB_DECRYPT:
        return aesflow_ecb_start(&s->ecb, device, &key, direction, AESFLOW_PAD_PKCS7);
    case MODE_CBC:
    case MODE_CBC_DECRYPT:
        return aesflow_cbc_start(&s->cbc, device, &key, m->iv, direction, AESFLOW_PAD_PKCS7);
    case MODE_CTR:
        return aesflow_ctr_start(&s->ctr, device, &key, m->iv, 0);
    case MODE_GCM:
        return aesflow_gcm_start(&s->gcm, device, &key, m->iv, 12);
    case MODE_WRITE:
        return aesflow_file_writer(&s->file, device, &key, &options, collect, out);
    default:
        return aesflow_file_reader(&s->file, device, &key, &options, collect, out);
    }
}

static aesflow_err update(const any_stream *s, collected *out, const uint8_t *data, size_t len,
                          bool in_place) {
    const size_t room = s->ecb || s->cbc ? (len + 15) / 16 * 16 : len;
    uint8_t *to = len ? malloc(room) : NULL;
    uint8_t *from = in_place || len == 0 ? to : malloc(len);
    if (len)
        memcpy(from, data, len);
    size_t written = s->file ? 0 : len;
    const aesflow_err err = s->ecb   ? aesflow_ecb_update(s->ecb, to, &written, from, len)
                            : s->cbc ? aesflow_cbc_update(s->cbc, to, &written, from, len)
                            : s->ctr ? aesflow_ctr_update(s->ctr, to, from, len)
                            : s->gcm ? aesflow_gcm_encrypt(s->gcm, to, from, len)
                                     : aesflow_file_update(s->file, from, len);
    if (!err && written)
        collect(out, to, written);
    if (from != to)
        free(from);
    free(to);
    return err;
}

static aesflow_err end(const any_stream *s, collected *out) {
    uint8_t last[16];
    size_t written = s->gcm ? sizeof last : 0;
    const aesflow_err err = s->ecb    ? aesflow_ecb_final(s->ecb, last, &written)
                            : s->cbc  ? aesflow_cbc_final(s->cbc, last, &written)
                            : s->gcm  ? aesflow_gcm_tag(s->gcm, last)
                            : s->file ? aesflow_file_final(s->file)
                                      : AESFLOW_OK;
    if (!err && written)
        collect(out, last, written);
    return err;
}

aesflow_err run_message(collected *out, aesflow_device *device, const message *m) {
    any_stream s = {0};
    aesflow_err err = begin(&s, out, device, m);
    const size_t most = m->call_bytes ? m->call_bytes : m->len;
    for (size_t done = 0; !err && done < m->len;) {
        size_t len = m->random ? rng_below(m->random, most + 1) : most;
        if (len > m->len - done)
            len = m->len - done;
        err = update(&s, out, m->in + done, len, m->random && rng_below(m->random, 2));
        done += len;
    }
    if (!err)
        err = end(&s, out);
    if (m->suspect && !aesflow_file_other_format(s.file, m->suspect))
        *m->suspect = AESFLOW_FORMAT_BY_KEY;
    aesflow_ecb_free(s.ecb);
    aesflow_cbc_free(s.cbc);
    aesflow_ctr_free(s.ctr);
    aesflow_gcm_free(s.gcm);
    aesflow_file_free(s.file);
    return err;
}

/* ECB, CBC or CTR by the oracle. out needs room for a block more than the message. */
static size_t oracle_output(uint8_t *out, const message *m, aesflow_direction direction) {
    static const char *const names[] = {[MODE_ECB] = "ECB",
                                        [MODE_ECB_DECRYPT] = "ECB",
                                        [MODE_CBC] = "CBC",
                                        [MODE_CBC_DECRYPT] = "CBC",
                                        [MODE_CTR] = "CTR"};
    const aesflow_key key = key_of(m);
    const oracle_cipher cipher = {names[m->mode], &key, m->iv, direction, .pads = true};
    return oracle_crypt(out, &cipher, m->in, m->len);
}

enum { LONGEST_SALT = 24 };

static collected oracle_file(const message *m, const uint8_t salt[LONGEST_SALT]) {
    const aesflow_key key = key_of(m);
    const bool by_key = m->format == AESFLOW_FORMAT_BY_KEY;
    collected file;
    if (by_key ? key.len == 16 : m->format == AESFLOW_FORMAT_RFC8188) {
        const oracle_rfc8188_input format = {
            .key = key.bytes, .key_len = key.len, .salt = salt, .record_size = 65536};
        file.bytes = oracle_rfc8188(&file.len, &format, m->in, m->len);
    } else {
        const oracle_cobblestone_input format = {&key, salt, m->context, m->context_len};
        file.bytes = oracle_cobblestone(&file.len, &format, m->in, m->len);
    }
    return file;
}

message file_of(rng *r, const message *plain) {
    uint8_t salt[LONGEST_SALT];
    rng_fill(r, salt, sizeof salt);
    const collected file = oracle_file(plain, salt);
    message m = *plain;
    m.mode = MODE_READ;
    m.in = file.bytes;
    m.len = file.len;
    return m;
}

/* A file is compared with the one that the oracle makes from the same salt. */
static collected expected_output(const message *m, const collected *actual) {
    collected expected = {.len = m->len};
    if (m->mode == MODE_WRITE) {
        assert_true(actual->len >= LONGEST_SALT);
        return oracle_file(m, actual->bytes);
    }
    expected.bytes = malloc(m->len + 16);
    assert_non_null(expected.bytes);
    if (m->mode == MODE_GCM) {
        const oracle_gcm_input gcm = {
            .key = m->key, .iv = m->iv, .iv_len = 12, .key_len = m->key_len};
        oracle_gcm(expected.bytes, expected.bytes + m->len, &gcm, m->in, m->len);
        expected.len += 16;
    } else {
        expected.len = oracle_output(expected.bytes, m, direction_of(m->mode));
    }
    return expected;
}

void check_message(aesflow_device *device, const message *m) {
    collected actual = {0};
    assert_ok(run_message(&actual, device, m));
    const collected expected = expected_output(m, &actual);
    assert_int_equal(actual.len, expected.len);
    assert_bytes_equal(actual.bytes, expected.bytes, expected.len);

    if (m->mode == MODE_WRITE) {
        message back = *m;
        back.mode = MODE_READ;
        back.in = actual.bytes;
        back.len = actual.len;
        collected plain = {0};
        assert_ok(run_message(&plain, device, &back));
        assert_int_equal(plain.len, m->len);
        assert_bytes_equal(plain.bytes, m->in, m->len);
        free(plain.bytes);
    }
    free(expected.bytes);
    free(actual.bytes);
}

message random_keyed_message(rng *r, mode kind, size_t key_len, size_t len) {
    message m = {.mode = kind, .key_len = key_len, .in = rng_bytes(r, len), .len = len};
    rng_fill(r, m.key, key_len);
    rng_fill(r, m.iv, sizeof m.iv);
    if (direction_of(kind) == AESFLOW_DECRYPT) {
        uint8_t *ciphertext = malloc(len / 16 * 16 + 16);
        assert_non_null(ciphertext);
        m.len = oracle_output(ciphertext, &m, AESFLOW_ENCRYPT);
        free(m.in);
        m.in = ciphertext;
    }
    return m;
}

message random_message(rng *r, mode kind, size_t len) {
    return random_keyed_message(r, kind, 16, len);
}

aesflow_device *sim_with_threads(unsigned threads) {
    const aesflow_options options = {.size = sizeof options, .threads = threads};
    aesflow_device *device;
    assert_ok(aesflow_open(&device, "sim", &options));
    return device;
}

bool drop_output(void *context, const void *data, size_t len) {
    (void)context, (void)data, (void)len;
    return true;
}
