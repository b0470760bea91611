#include "modes.h"

#include <string.h>
#include <strings.h>

/* Where each block is waited for, a call lasts about this long, so output and progress keep up. */
#define CALL_SECONDS 0.05
/* For a device that answers faster than this, or gives no figure. */
#define LEAST_ROUND_TRIP_SECONDS 50e-6

struct cipher_calls {
    aesflow_err (*open)(cipher *stream, aesflow_device *device, const cipher_settings *settings);
    aesflow_err (*update)(cipher *stream, uint8_t *data, size_t len);
    aesflow_err (*finish)(cipher *stream); /* NULL if nothing is ever held back */
    void (*close)(cipher *stream);
};

static aesflow_err emit(const cipher *stream, const uint8_t *data, size_t len) {
    if (len > 0 && !stream->sink(stream->context, data, len))
        return AESFLOW_ERR_CANCELLED;
    return AESFLOW_OK;
}

static aesflow_padding padding_of(const cipher_settings *settings) {
    return settings->no_pad ? AESFLOW_PAD_NONE : AESFLOW_PAD_PKCS7;
}

/* GCM, in either format */

static aesflow_err file_open(cipher *stream, aesflow_device *device,
                             const cipher_settings *settings) {
    const aesflow_file_options options = {
        .size = sizeof options,
        .format = settings->format->id,
        .context = settings->context,
        .context_len = settings->context ? strlen(settings->context) : 0,
    };
    if (settings->direction == AESFLOW_DECRYPT)
        return aesflow_file_reader(&stream->file, device, &settings->key, &options, stream->sink,
                                   stream->context);
    return aesflow_file_writer(&stream->file, device, &settings->key, &options, stream->sink,
                               stream->context);
}

static aesflow_err file_update(cipher *stream, uint8_t *data, size_t len) {
    return aesflow_file_update(stream->file, data, len);
}

static aesflow_err file_finish(cipher *stream) {
    return aesflow_file_final(stream->file);
}

static void file_close(cipher *stream) {
    aesflow_file_free(stream->file);
}

static const cipher_calls file = {file_open, file_update, file_finish, file_close};

/* CTR */

static aesflow_err ctr_open(cipher *stream, aesflow_device *device,
                            const cipher_settings *settings) {
    return aesflow_ctr_start(&stream->ctr, device, &settings->key, settings->iv, 0);
}

static aesflow_err ctr_update(cipher *stream, uint8_t *data, size_t len) {
    const aesflow_err err = aesflow_ctr_update(stream->ctr, data, data, len);
    return err ? err : emit(stream, data, len);
}

static void ctr_close(cipher *stream) {
    aesflow_ctr_free(stream->ctr);
}

static const cipher_calls ctr = {ctr_open, ctr_update, NULL, ctr_close};

/* CBC */

static aesflow_err cbc_open(cipher *stream, aesflow_device *device,
                            const cipher_settings *settings) {
    return aesflow_cbc_start(&stream->cbc, device, &settings->key, settings->iv,
                             settings->direction, padding_of(settings));
}

static aesflow_err cbc_update(cipher *stream, uint8_t *data, size_t len) {
    size_t whole;
    const aesflow_err err = aesflow_cbc_update(stream->cbc, data, &whole, data, len);
    return err ? err : emit(stream, data, whole);
}

static aesflow_err cbc_finish(cipher *stream) {
    size_t len;
    const aesflow_err err = aesflow_cbc_final(stream->cbc, stream->last, &len);
    return err ? err : emit(stream, stream->last, len);
}

static void cbc_close(cipher *stream) {
    aesflow_cbc_free(stream->cbc);
}

static const cipher_calls cbc = {cbc_open, cbc_update, cbc_finish, cbc_close};

/* ECB */

static aesflow_err ecb_open(cipher *stream, aesflow_device *device,
                            const cipher_settings *settings) {
    return aesflow_ecb_start(&stream->ecb, device, &settings->key, settings->direction,
                             padding_of(settings));
}

static aesflow_err ecb_update(cipher *stream, uint8_t *data, size_t len) {
    size_t whole;
    const aesflow_err err = aesflow_ecb_update(stream->ecb, data, &whole, data, len);
    return err ? err : emit(stream, data, whole);
}

static aesflow_err ecb_finish(cipher *stream) {
    size_t len;
    const aesflow_err err = aesflow_ecb_final(stream->ecb, stream->last, &len);
    return err ? err : emit(stream, stream->last, len);
}

static void ecb_close(cipher *stream) {
    aesflow_ecb_free(stream->ecb);
}

static const cipher_calls ecb = {ecb_open, ecb_update, ecb_finish, ecb_close};

/* The tables */

const cipher_mode modes[] = {
    {"gcm", .calls = &file},
    {"ctr", .raw = true, .iv_rule = "never use one twice with a key", .calls = &ctr},
    {"cbc", .raw = true, .pads = true, .chains = true,
     .iv_rule = "encrypt each message with a new random one", .calls = &cbc},
    {"ecb", .raw = true, .pads = true, .calls = &ecb},
};
const size_t mode_count = sizeof modes / sizeof modes[0];

const cipher_mode *mode_named(const char *name) {
    for (size_t i = 0; i < mode_count; i++)
        if (strcasecmp(name, modes[i].name) == 0)
            return &modes[i];
    return NULL;
}

static const file_format formats[] = {
    {"rfc8188", "RFC 8188", AESFLOW_FORMAT_RFC8188, KEY_128_BYTES, .has_context = false},
    {"cobblestone", "Cobblestone", AESFLOW_FORMAT_COBBLESTONE, KEY_256_BYTES, .has_context = true},
};
static const size_t format_count = sizeof formats / sizeof formats[0];

const file_format *format_named(const char *name) {
    for (size_t i = 0; i < format_count; i++)
        if (strcasecmp(name, formats[i].name) == 0)
            return &formats[i];
    return NULL;
}

const file_format *format_for_key(size_t key_bytes) {
    for (size_t i = 0; i < format_count; i++)
        if (formats[i].usual_key_bytes == key_bytes)
            return &formats[i];
    return NULL;
}

/* Any mode */

bool cipher_waits_for_each_block(const cipher_settings *settings) {
    return settings->mode->chains && settings->direction == AESFLOW_ENCRYPT;
}

size_t cipher_call_bytes(const aesflow_device *device, const cipher_settings *settings) {
    const size_t buffer_bytes = aesflow_buffer_size(device);
    if (!cipher_waits_for_each_block(settings))
        return buffer_bytes;
    const double stated = aesflow_round_trip(device);
    const double seconds = stated > LEAST_ROUND_TRIP_SECONDS ? stated : LEAST_ROUND_TRIP_SECONDS;
    const size_t blocks = 1 + (size_t)(CALL_SECONDS / seconds);
    const size_t bytes = blocks * AESFLOW_BLOCK_BYTES;
    return bytes < buffer_bytes ? bytes : buffer_bytes;
}

bool cipher_discard(void *context, const void *data, size_t len) {
    (void)context;
    (void)data;
    (void)len;
    return true;
}

aesflow_err cipher_open(cipher *stream, aesflow_device *device, const cipher_settings *settings,
                        aesflow_sink_fn *sink, void *context) {
    *stream = (cipher){.calls = settings->mode->calls, .sink = sink, .context = context};
    return stream->calls->open(stream, device, settings);
}

aesflow_err cipher_update(cipher *stream, uint8_t *data, size_t len) {
    return stream->calls->update(stream, data, len);
}

aesflow_err cipher_finish(cipher *stream) {
    return stream->calls->finish ? stream->calls->finish(stream) : AESFLOW_OK;
}

const file_format *cipher_other_format(const cipher *stream) {
    aesflow_format other;
    if (stream->calls != &file || !aesflow_file_other_format(stream->file, &other))
        return NULL;
    for (size_t i = 0; i < format_count; i++)
        if (formats[i].id == other)
            return &formats[i];
    return NULL;
}

void cipher_close(cipher *stream) {
    stream->calls->close(stream);
    aesflow_wipe(stream, sizeof *stream);
}
