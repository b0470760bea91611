/* stream.h: what the writers and readers of every format have in common. */
#ifndef AESFLOW_FORMATS_STREAM_H
#define AESFLOW_FORMATS_STREAM_H

#include "formats/records.h"

/* One format's writer or reader. It has a struct of `size` bytes that starts with an aesflow_file,
 * and whose own fields start as zeros. */
typedef struct {
    size_t size;
    aesflow_err (*begin)(aesflow_file *file);                 /* optional */
    aesflow_err (*update)(aesflow_file *file, af_span input); /* which is not empty */
    aesflow_err (*final)(aesflow_file *file);
} af_file_ops;

struct aesflow_file {
    const af_file_ops *ops;
    aesflow_format format; /* never AESFLOW_FORMAT_BY_KEY */
    aesflow_device *device;
    aesflow_sink_fn *sink;
    void *sink_context;
    aesflow_key key;     /* the user's, until it has given the right content key */
    af_span context;     /* Cobblestone's: a copy */
    af_records *records; /* once the header is known */
    bool ended;
    aesflow_format suspect; /* what a reader that failed takes its input for; else `format` */
};

/* Hands any bytes to the sink. */
aesflow_err af_emit(const aesflow_file *file, af_span output);

/* Hands it what the records have written since the last time. */
aesflow_err af_flush(const aesflow_file *file);

/* Writes a series, as af_records_write_series(), and hands it each record. */
aesflow_err af_emit_series(const aesflow_file *file, af_span data, af_span suffix);

#endif
