#include "formats/stream.h"

#include "base/error.h"

aesflow_err af_emit(const aesflow_file *file, af_span output) {
    if (output.len && !file->sink(file->sink_context, output.bytes, output.len))
        return af_fail(AESFLOW_ERR_CANCELLED, "the sink took no more output");
    return AESFLOW_OK;
}

aesflow_err af_flush(const aesflow_file *file) {
    return af_emit(file, af_records_take_output(file->records));
}

aesflow_err af_emit_series(const aesflow_file *file, af_span data, af_span suffix) {
    aesflow_err err = af_records_write_series(file->records, data, suffix);
    while (!err) {
        af_span record;
        err = af_records_take_sealed(file->records, &record);
        if (err || !record.bytes)
            break;
        err = af_emit(file, record);
    }
    return err;
}
