#include "formats/records.h"

#include "base/error.h"
#include "modes/gcm_core.h"
#include "modes/gcm_series.h"

#include <inttypes.h>
#include <openssl/crypto.h>
#include <string.h>

struct af_records {
    af_gcm *gcm;
    af_gcm_series *series;
    uint8_t base_nonce[AF_NONCE_BYTES];
    af_record_layout layout;
    uint64_t record_blocks; /* of keystream */
    uint64_t done;          /* which is also the number of the current record */
    bool begun;             /* the GCM message of the current record */

    uint8_t *buffer; /* output that waits to be taken, or a record that has partly come */
    size_t capacity, held;
};

static void nonce_of_record(const af_records *records, uint8_t nonce[AF_NONCE_BYTES],
                            uint64_t number) {
    memcpy(nonce, records->base_nonce, AF_NONCE_BYTES);
    af_nonce_xor(nonce, number);
}

static void counter_of_block(const void *self, uint8_t counter[AESFLOW_BLOCK_BYTES],
                             uint64_t block) {
    const af_records *records = self;
    nonce_of_record(records, counter, block / records->record_blocks);
    const uint32_t place = (uint32_t)(block % records->record_blocks);
    af_store_be32(counter + AF_NONCE_BYTES, AF_GCM_FIRST_COUNT + place);
}

aesflow_err af_records_new(af_records **out, aesflow_device *device, const af_record_keys *keys,
                           af_record_layout layout) {
    af_records *records = OPENSSL_zalloc(sizeof *records);
    if (!records)
        return af_fail_memory();
    memcpy(records->base_nonce, keys->nonce, sizeof records->base_nonce);
    records->layout = layout;
    records->record_blocks = af_gcm_blocks(layout.record_bytes - AESFLOW_TAG_BYTES);

    const af_counters counters = {counter_of_block, records, records->record_blocks};
    aesflow_err err = af_gcm_new(&records->gcm, device, &keys->key, &counters);
    if (!err)
        err = af_gcm_series_new(&records->series, device, &keys->key, keys->nonce);
    if (err)
        af_records_free(records);
    else
        *out = records;
    return err;
}

void af_records_free(af_records *records) {
    if (!records)
        return;
    af_gcm_series_free(records->series);
    af_gcm_free(records->gcm);
    OPENSSL_clear_free(records->buffer, records->capacity);
    OPENSSL_clear_free(records, sizeof *records);
}

void af_records_stop(af_records *records) {
    if (records)
        af_gcm_series_drop(records->series);
}

uint64_t af_records_done(const af_records *records) {
    return records->done;
}

static aesflow_err expect(af_records *records, uint64_t whole, uint64_t further_blocks) {
    const uint64_t whole_blocks = (records->done + whole) * records->record_blocks;
    return af_gcm_expect(records->gcm, whole_blocks + further_blocks);
}

aesflow_err af_records_expect(af_records *records, uint64_t whole, uint64_t text_bytes) {
    return expect(records, whole, af_gcm_blocks(text_bytes));
}

static aesflow_err begin_record(af_records *records) {
    if (records->begun)
        return AESFLOW_OK;
    if (records->done == records->layout.max_records)
        return af_fail(AESFLOW_ERR_LENGTH,
                       "the message runs past the format's limit of %" PRIu64 " %ss; split it",
                       records->layout.max_records, records->layout.noun);
    records->begun = true;
    uint8_t nonce[AF_NONCE_BYTES];
    nonce_of_record(records, nonce, records->done);
    return af_gcm_begin(records->gcm, nonce, sizeof nonce);
}

static void end_record(af_records *records) {
    records->begun = false;
    records->done++;
}

/* Makes room for len more bytes. Memory follows the bytes that have come, never the size that a
 * header claims. Growing holds two copies for a moment, so the last step to the limit is a long
 * one, taken while the old copy is small. */
static aesflow_err make_room(af_records *records, size_t len) {
    enum { STEP = 2, LAST_STEP = 8 };
    const size_t needed = records->held + len;
    if (needed <= records->capacity)
        return AESFLOW_OK;
    const size_t factor = records->capacity >= AF_MAX_RECORD_BYTES / LAST_STEP ? LAST_STEP : STEP;
    const size_t largest = af_min(records->layout.record_bytes, AF_MAX_RECORD_BYTES);
    const size_t grown = af_min(records->capacity * factor, largest);
    const size_t capacity = grown > needed ? grown : needed;

    uint8_t *buffer = OPENSSL_clear_realloc(records->buffer, records->capacity, capacity);
    if (!buffer)
        return af_fail_memory();
    records->buffer = buffer;
    records->capacity = capacity;
    return AESFLOW_OK;
}

static aesflow_err hold(af_records *records, const uint8_t *bytes, size_t len) {
    const aesflow_err err = make_room(records, len);
    if (err)
        return err;
    memcpy(records->buffer + records->held, bytes, len);
    records->held += len;
    return AESFLOW_OK;
}

/* Series */

/* Near the format's limit the records take their turn, so that the right one fails. */
bool af_records_suit_series(const af_records *records, uint64_t count) {
    const size_t text_bytes = records->layout.record_bytes - AESFLOW_TAG_BYTES;
    return count < records->layout.max_records - records->done &&
           af_gcm_series_suits(records->series, count, text_bytes);
}

/* The record after a series mostly spans this call and the next. Its keystream is fetched now, or
 * each call would wait for its part with all the device's threads idle. */
static aesflow_err start_series(af_records *records, const af_gcm_messages *messages) {
    const uint64_t end = (records->done + messages->count) * records->record_blocks;
    const uint8_t *hash_key;
    aesflow_err err = af_gcm_skip_to(records->gcm, &hash_key, end);
    if (!err)
        err = af_gcm_expect(records->gcm, end + records->record_blocks);
    if (!err)
        af_gcm_series_start(records->series, hash_key, messages, records->done);
    return err;
}

static bool is_in_series(const af_records *records) {
    return af_gcm_series_left(records->series) > 0;
}

/* Writing */

aesflow_err af_records_write_header(af_records *records, const uint8_t *header, size_t len) {
    const aesflow_err err = make_room(records, len + records->layout.record_bytes);
    return err ? err : hold(records, header, len);
}

aesflow_err af_records_write(af_records *records, const uint8_t *text, size_t len) {
    aesflow_err err = make_room(records, len);
    if (!err)
        err = begin_record(records);
    if (!err)
        err = af_gcm_encrypt(records->gcm, records->buffer + records->held, text, len);
    if (!err)
        records->held += len;
    return err;
}

aesflow_err af_records_seal(af_records *records) {
    const aesflow_err err = begin_record(records);
    if (err)
        return err;
    uint8_t tag[AESFLOW_TAG_BYTES];
    af_gcm_tag(records->gcm, tag);
    end_record(records);
    return hold(records, tag, sizeof tag);
}

af_span af_records_take_output(af_records *records) {
    const af_span output = {records->buffer, records->held};
    records->held = 0;
    return output;
}

aesflow_err af_records_write_series(af_records *records, af_span data, af_span suffix) {
    const size_t data_bytes = records->layout.record_bytes - AESFLOW_TAG_BYTES - suffix.len;
    const af_gcm_messages messages = {.direction = AESFLOW_ENCRYPT,
                                      .in = data.bytes,
                                      .count = data.len / data_bytes,
                                      .in_bytes = data_bytes,
                                      .suffix = suffix.bytes,
                                      .suffix_bytes = suffix.len};
    return start_series(records, &messages);
}

aesflow_err af_records_take_sealed(af_records *records, af_span *record) {
    *record = (af_span){NULL, 0};
    if (!is_in_series(records))
        return AESFLOW_OK;
    const aesflow_err err = af_gcm_series_take(records->series, &record->bytes);
    if (err)
        return err;
    record->len = records->layout.record_bytes;
    end_record(records);
    return AESFLOW_OK;
}

/* Reading */

aesflow_err af_records_expect_input(af_records *records, size_t len) {
    const uint64_t known = (uint64_t)records->held + len;
    if (records->layout.record_bytes > AF_MAX_RECORD_BYTES && known > AF_MAX_RECORD_BYTES)
        return af_fail(AESFLOW_ERR_LENGTH, "a record is longer than the limit of %d MiB",
                       AF_MAX_RECORD_MIB);

    /* A series fetches its own keystream, and that of the record after it. */
    const uint64_t whole = known / records->layout.record_bytes;
    const uint64_t partly_held = records->held > 0 && whole > 0;
    if (af_records_suit_series(records, whole - partly_held))
        return expect(records, partly_held, 0);

    /* If the input ends here, the last bytes of a partial record are its tag. */
    const uint64_t partial = known % records->layout.record_bytes;
    const uint64_t blocks =
        partial < AESFLOW_TAG_BYTES ? 0 : af_gcm_blocks(partial - AESFLOW_TAG_BYTES);
    return expect(records, whole, blocks);
}

static aesflow_err fail_tag(const af_records *records, bool is_short) {
    return af_fail(AESFLOW_ERR_AUTH, "%s %" PRIu64 " fails authentication, so the input was %s",
                   records->layout.noun, records->done + 1,
                   is_short ? "truncated, extended or changed" : "changed or extended");
}

/* Decrypts one record into the buffer, where it may lie already. */
static aesflow_err open_record(af_records *records, af_span *text, af_span record) {
    const size_t len = record.len - AESFLOW_TAG_BYTES;
    records->held = 0;
    aesflow_err err = make_room(records, record.len);
    if (!err)
        err = begin_record(records);
    if (!err)
        err = af_gcm_decrypt(records->gcm, records->buffer, record.bytes, len);
    if (err)
        return err;
    if (!af_gcm_verify(records->gcm, record.bytes + len, AESFLOW_TAG_BYTES))
        return fail_tag(records, record.len < records->layout.record_bytes);
    end_record(records);
    *text = (af_span){records->buffer, len};
    return AESFLOW_OK;
}

aesflow_err af_records_read_last(af_records *records, af_span *text) {
    return open_record(records, text, (af_span){records->buffer, records->held});
}

/* Starts a series if the input, from a record's start on, suits one. */
static aesflow_err consider_series(af_records *records, af_span input) {
    if (is_in_series(records) || records->held > 0)
        return AESFLOW_OK;
    const af_gcm_messages messages = {.direction = AESFLOW_DECRYPT,
                                      .in = input.bytes,
                                      .count = input.len / records->layout.record_bytes,
                                      .in_bytes = records->layout.record_bytes};
    if (!af_records_suit_series(records, messages.count))
        return AESFLOW_OK;
    return start_series(records, &messages);
}

static aesflow_err read_from_series(af_records *records, af_span *text, af_span *input) {
    const uint8_t *plaintext;
    const aesflow_err err = af_gcm_series_take(records->series, &plaintext);
    if (err)
        return err;
    if (!plaintext)
        return fail_tag(records, false);
    end_record(records);
    af_take(input, records->layout.record_bytes);
    *text = (af_span){plaintext, records->layout.record_bytes - AESFLOW_TAG_BYTES};
    return AESFLOW_OK;
}

static aesflow_err read_in_turn(af_records *records, af_span *text, af_span *input) {
    const af_span piece = af_take(input, records->layout.record_bytes - records->held);
    if (piece.len == records->layout.record_bytes)
        return open_record(records, text, piece);

    const aesflow_err err = hold(records, piece.bytes, piece.len);
    if (err || records->held < records->layout.record_bytes)
        return err;
    return open_record(records, text, (af_span){records->buffer, records->held});
}

aesflow_err af_records_read(af_records *records, af_span *text, af_span *input) {
    *text = (af_span){NULL, 0};
    const aesflow_err err = consider_series(records, *input);
    if (err)
        return err;
    if (is_in_series(records))
        return read_from_series(records, text, input);
    return read_in_turn(records, text, input);
}

size_t af_records_pending(const af_records *records) {
    return records->held;
}
