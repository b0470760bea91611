/* cobblestone_writer.c: encrypts data as it comes. A chunk is sealed as soon as it is full, since
 * the last one never is. */
#include "base/key.h"
#include "formats/cobblestone.h"

typedef struct {
    aesflow_file file;
    size_t data_bytes; /* of the current chunk, so far */
} writer;

/* The header waits, and goes out with the first chunk. */
static aesflow_err write_header(aesflow_file *file) {
    uint8_t header[AF_COBBLESTONE_HEADER_BYTES];
    uint8_t *salt = header;
    uint8_t *commitment = header + AF_COBBLESTONE_SALT_BYTES;
    aesflow_err err = af_random(salt, AF_COBBLESTONE_SALT_BYTES, "a salt");
    if (!err)
        err = af_cobblestone_commitment(commitment, &file->key, file->context, salt);
    if (!err)
        err = af_cobblestone_start(file, salt);
    aesflow_wipe(&file->key, sizeof file->key);
    return err ? err : af_records_write_header(file->records, header, sizeof header);
}

static aesflow_err end_chunk(aesflow_file *file) {
    ((writer *)file)->data_bytes = 0;
    const aesflow_err err = af_records_seal(file->records);
    return err ? err : af_flush(file);
}

static aesflow_err expect_data(const writer *w, size_t len) {
    const uint64_t total = (uint64_t)w->data_bytes + len;
    return af_records_expect(w->file.records, total / AF_CHUNK_DATA_BYTES,
                             total % AF_CHUNK_DATA_BYTES);
}

/* The input's keystream has been expected. */
static aesflow_err write_in_turn(aesflow_file *file, af_span input) {
    writer *w = (writer *)file;
    aesflow_err err = AESFLOW_OK;
    while (!err && input.len) {
        const af_span piece = af_take(&input, AF_CHUNK_DATA_BYTES - w->data_bytes);
        err = af_records_write(file->records, piece.bytes, piece.len);
        w->data_bytes += piece.len;
        if (!err && w->data_bytes == AF_CHUNK_DATA_BYTES)
            err = end_chunk(file);
    }
    return err ? err : af_flush(file);
}

/* A series lies between the current chunk and the one that stays open. */
static aesflow_err write_data(aesflow_file *file, af_span input) {
    const writer *w = (writer *)file;
    af_span rest = input;
    const af_span head = af_take(&rest, AF_CHUNK_DATA_BYTES - w->data_bytes);
    const size_t whole = rest.len / AF_CHUNK_DATA_BYTES;
    if (!af_records_suit_series(file->records, whole)) {
        const aesflow_err err = expect_data(w, input.len);
        return err ? err : write_in_turn(file, input);
    }

    const af_span series = af_take(&rest, whole * AF_CHUNK_DATA_BYTES);
    aesflow_err err = af_records_expect(file->records, 0, AF_CHUNK_DATA_BYTES);
    if (!err)
        err = write_in_turn(file, head);
    if (!err)
        err = af_emit_series(file, series, (af_span){NULL, 0});
    return err ? err : write_in_turn(file, rest);
}

const af_file_ops af_cobblestone_writer = {sizeof(writer), write_header, write_data, end_chunk};
