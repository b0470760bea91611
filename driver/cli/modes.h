/* modes.h: the tables of modes and formats, and any of them as a stream whose output goes to a
 * sink. */
#ifndef CLI_MODES_H
#define CLI_MODES_H

#include "aesflow.h"
#include "key.h"

typedef struct cipher_calls cipher_calls;

typedef struct {
    const char *name;
    bool raw;            /* no header and no tags: it turns any input into output, right or wrong */
    bool pads;           /* to whole blocks, unless told not to */
    bool chains;         /* encryption waits for each block */
    const char *iv_rule; /* what makes its IV safe; NULL if it takes none */
    const cipher_calls *calls;
} cipher_mode;

/* The first is the default. */
extern const cipher_mode modes[];
extern const size_t mode_count;

/* By its name in either case; NULL if there is none. */
const cipher_mode *mode_named(const char *name);

/* A format of the mode that is not raw. */
typedef struct {
    const char *name;
    const char *title;
    aesflow_format id;
    size_t usual_key_bytes; /* a key of this length means this format */
    bool has_context;
} file_format;

/* Each is NULL if there is none. */
const file_format *format_named(const char *name);
const file_format *format_for_key(size_t key_bytes);

typedef struct {
    const cipher_mode *mode;
    aesflow_direction direction;
    bool no_pad;
    aesflow_key key;
    uint8_t iv[AESFLOW_BLOCK_BYTES];
    const file_format *format; /* NULL in a raw mode */
    const char *context;       /* NULL for none */
} cipher_settings;

bool cipher_waits_for_each_block(const cipher_settings *settings);

/* The bytes to give each cipher_update(): enough for the full rate, and where it waits for each
 * block, no more than take a moment. A multiple of 16. */
size_t cipher_call_bytes(const aesflow_device *device, const cipher_settings *settings);

typedef struct {
    const cipher_calls *calls;
    union {
        aesflow_file *file;
        aesflow_ctr *ctr;
        aesflow_cbc *cbc;
        aesflow_ecb *ecb;
    };
    aesflow_sink_fn *sink;
    void *context;
    uint8_t last[AESFLOW_BLOCK_BYTES]; /* the end of a padded message, wiped with the stream */
} cipher;

/* A sink for output that is not wanted. */
bool cipher_discard(void *context, const void *data, size_t len);

/* AESFLOW_ERR_UNSUPPORTED if the device lacks the cipher. Call cipher_close() whatever this
 * returns. */
aesflow_err cipher_open(cipher *stream, aesflow_device *device, const cipher_settings *settings,
                        aesflow_sink_fn *sink, void *context);

/* Overwrites data, which needs room for len rounded up to a multiple of 16. */
aesflow_err cipher_update(cipher *stream, uint8_t *data, size_t len);

aesflow_err cipher_finish(cipher *stream);

/* After a failure to decrypt: another format that the input may be of, or NULL. */
const file_format *cipher_other_format(const cipher *stream);

void cipher_close(cipher *stream);

#endif
