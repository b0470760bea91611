/* rfc8188_writer.c: encrypts data as it comes. A full record stays open until the next byte, or the
 * end, tells which delimiter it needs. */
#include "base/key.h"
#include "formats/rfc8188.h"

enum { DATA_BYTES = AF_WRITTEN_RECORD_BYTES - AF_DELIMITER_BYTES - AESFLOW_TAG_BYTES };

typedef struct {
    aesflow_file file;
    size_t data_bytes; /* of the current record, so far */
} writer;

static aesflow_err end_record(writer *w, uint8_t delimiter) {
    aesflow_err err = af_records_write(w->file.records, &delimiter, AF_DELIMITER_BYTES);
    if (!err)
        err = af_records_seal(w->file.records);
    w->data_bytes = 0;
    return err ? err : af_flush(&w->file);
}

/* The last of len more bytes will have a delimiter after it, or more data. */
static aesflow_err expect_data(const writer *w, size_t len) {
    const uint64_t total = (uint64_t)w->data_bytes + len;
    const uint64_t closed_records = (total - 1) / DATA_BYTES;
    const uint64_t open_bytes = total - closed_records * DATA_BYTES;
    return af_records_expect(w->file.records, closed_records, open_bytes + AF_DELIMITER_BYTES);
}

static aesflow_err write_in_turn(writer *w, af_span input) {
    aesflow_err err = expect_data(w, input.len);
    while (!err && input.len) {
        if (w->data_bytes == DATA_BYTES) {
            err = end_record(w, AF_DELIMITER_MORE);
            continue;
        }
        const af_span piece = af_take(&input, DATA_BYTES - w->data_bytes);
        err = af_records_write(w->file.records, piece.bytes, piece.len);
        w->data_bytes += piece.len;
    }
    return err ? err : af_flush(&w->file);
}

/* A series lies between the current record and the one that has the last byte, which stays open. */
static aesflow_err write_data(aesflow_file *file, af_span input) {
    static const uint8_t more = AF_DELIMITER_MORE;
    writer *w = (writer *)file;
    af_span rest = input;
    const af_span head = af_take(&rest, DATA_BYTES - w->data_bytes);
    const size_t whole = rest.len > 0 ? (rest.len - 1) / DATA_BYTES : 0;
    if (!af_records_suit_series(file->records, whole))
        return write_in_turn(w, input);

    const af_span series = af_take(&rest, whole * DATA_BYTES);
    aesflow_err err = write_in_turn(w, head);
    if (!err)
        err = end_record(w, AF_DELIMITER_MORE);
    if (!err)
        err = af_emit_series(file, series, (af_span){&more, AF_DELIMITER_BYTES});
    return err ? err : write_in_turn(w, rest);
}

static aesflow_err write_end(aesflow_file *file) {
    writer *w = (writer *)file;
    const size_t text_bytes = w->data_bytes + AF_DELIMITER_BYTES;
    const aesflow_err err = af_records_expect(file->records, 0, text_bytes);
    return err ? err : end_record(w, AF_DELIMITER_LAST);
}

/* The header waits, and goes out with the first record. */
static aesflow_err write_header(aesflow_file *file) {
    uint8_t header[AF_RFC8188_HEADER_BYTES];
    af_store_be32(header + AF_RECORD_SIZE_AT, AF_WRITTEN_RECORD_BYTES);
    header[AF_KEY_ID_LENGTH_AT] = 0;
    aesflow_err err = af_random(header, AF_RFC8188_SALT_BYTES, "a salt");
    if (!err)
        err = af_rfc8188_start(file, header);
    aesflow_wipe(&file->key, sizeof file->key);
    return err ? err : af_records_write_header(file->records, header, sizeof header);
}

const af_file_ops af_rfc8188_writer = {sizeof(writer), write_header, write_data, write_end};
