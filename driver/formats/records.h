/* records.h: a message as a run of GCM records, which is what a file format has after its header.
 *
 * Record n, from 0, is sealed under the content key with the base nonce XOR n, has no associated
 * data, and ends in its tag. All have one size but the last, which may be shorter. Their keystream
 * is fetched ahead across records. How the key is derived, and how the end is marked, is the
 * format's business. One af_records either writes or reads.
 *
 * Where a call brings many whole records and the device has threads to lend, those records are a
 * series (modes/gcm_series.h), and are worked on several at once. All others take their turn on the
 * calling thread. The bytes and the errors are the same either way.
 */
#ifndef AESFLOW_FORMATS_RECORDS_H
#define AESFLOW_FORMATS_RECORDS_H

#include "base/block.h"

/* A reader must hold a whole record before it may release any of it. */
enum { AF_MAX_RECORD_MIB = 16, AF_MAX_RECORD_BYTES = AF_MAX_RECORD_MIB << 20 };

typedef struct {
    aesflow_key key;
    uint8_t nonce[AF_NONCE_BYTES];
} af_record_keys;

/* One that a call returns lies in the records' own memory, and lasts until the next call. */
typedef struct {
    const uint8_t *bytes;
    size_t len;
} af_span;

/* Splits off and returns the start of *from: `most` bytes, or all that it has. */
static inline af_span af_take(af_span *from, size_t most) {
    const af_span start = {from->bytes, af_min(most, from->len)};
    from->bytes += start.len;
    from->len -= start.len;
    return start;
}

typedef struct {
    size_t record_bytes;  /* with the tag, and more than that */
    uint64_t max_records; /* one more is AESFLOW_ERR_LENGTH */
    const char *noun;     /* what the format calls a record, for messages */
} af_record_layout;

typedef struct af_records af_records;

aesflow_err af_records_new(af_records **out, aesflow_device *device, const af_record_keys *keys,
                           af_record_layout layout);

/* Wipes them, and has the device forget their key. NULL is ignored. */
void af_records_free(af_records *records);

/* After any failure, before the input goes back to its owner: waits until no series reads it. It
 * leaves aesflow_message() alone. NULL is ignored. */
void af_records_stop(af_records *records);

/* How many have been sealed, or have been read and found good. */
uint64_t af_records_done(const af_records *records);

/* Starts to fetch the keystream for so many whole records from the current one on, and for the
 * tag and text_bytes (perhaps none) of the record after them. */
aesflow_err af_records_expect(af_records *records, uint64_t whole, uint64_t text_bytes);

/* Writing in turn: each call adds to the output, but af_records_take_output(), which empties it. */

/* Adds bytes in the clear, before the first record. */
aesflow_err af_records_write_header(af_records *records, const uint8_t *header, size_t len);
/* Adds text to the current record, which must have room for it. */
aesflow_err af_records_write(af_records *records, const uint8_t *text, size_t len);
/* Ends the current record with its tag. */
aesflow_err af_records_seal(af_records *records);
af_span af_records_take_output(af_records *records);

/* Writing a series */

/* Whether so many whole records are better as a series than in turn. */
bool af_records_suit_series(const af_records *records, uint64_t count);
/* Between records, with no output waiting: starts such a series. Each one's text is the next part
 * of the data and then the suffix. Both must last until every record has been taken. The whole
 * of the record after them is expected too. */
aesflow_err af_records_write_series(af_records *records, af_span data, af_span suffix);
/* Takes its next record. record->bytes is NULL once there is none. */
aesflow_err af_records_take_sealed(af_records *records, af_span *record);

/* Reading: text is released only after its tag has matched. */

/* Says that the next len bytes are about to be read, and starts to fetch their keystream. It fails
 * with AESFLOW_ERR_LENGTH if they take a record past AF_MAX_RECORD_BYTES. */
aesflow_err af_records_expect_input(af_records *records, size_t len);
/* Moves *input on, at most to the end of the current record. text->bytes stays NULL unless that
 * completes the record. Call it until the input is used up, as it may work ahead in all of it. */
aesflow_err af_records_read(af_records *records, af_span *text, af_span *input);
/* The bytes of the current record that have come. */
size_t af_records_pending(const af_records *records);
/* Reads those, which must include a tag, as a short last record. */
aesflow_err af_records_read_last(af_records *records, af_span *text);

#endif
