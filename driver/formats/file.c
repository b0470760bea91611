/* file.c: the public calls for files: their arguments, the choice of a format, and their order. */
#include "base/error.h"
#include "base/key.h"
#include "base/sized.h"
#include "formats/cobblestone.h"
#include "formats/rfc8188.h"
#include "modes/checks.h"

#include <openssl/crypto.h>

enum { BYTES_OF_128_BITS = 16, BYTES_OF_256_BITS = 32 };

static const af_file_ops *const ops_of[][2] = {
    [AESFLOW_FORMAT_RFC8188] =
        {[AESFLOW_ENCRYPT] = &af_rfc8188_writer, [AESFLOW_DECRYPT] = &af_rfc8188_reader},
    [AESFLOW_FORMAT_COBBLESTONE] = {
        [AESFLOW_ENCRYPT] = &af_cobblestone_writer, [AESFLOW_DECRYPT] = &af_cobblestone_reader}};

/* The arguments of the public function `call`, which makes a stream. */
typedef struct {
    const char *call;
    aesflow_direction direction;
    aesflow_device *device;
    const aesflow_key *key;
    const aesflow_file_options *options;
    aesflow_sink_fn *sink;
    void *sink_context;
} request;

/* Making a stream */

/* Copies the options, with the format settled, if they suit the key. */
static aesflow_err read_options(aesflow_file_options *out, const request *asked) {
    const size_t key_len = asked->key->len;
    aesflow_err err = af_copy_sized(out, sizeof *out, asked->options, sizeof *out);
    if (!err)
        err = af_check_key_len(asked->call, key_len);
    if (err)
        return err;
    if (!out->context && out->context_len)
        return af_fail_null(asked->call);
    if ((unsigned)out->format >= sizeof ops_of / sizeof *ops_of)
        return af_fail(AESFLOW_ERR_ARGUMENT,
                       "%s: the format is unknown; give one of aesflow_format", asked->call);
    if (key_len != BYTES_OF_128_BITS && key_len != BYTES_OF_256_BITS)
        return af_fail(AESFLOW_ERR_ARGUMENT, "a 192-bit key has no authenticated file format; use "
                                             "a key of 128 or 256 bits");

    if (out->format == AESFLOW_FORMAT_BY_KEY)
        out->format =
            key_len == BYTES_OF_128_BITS ? AESFLOW_FORMAT_RFC8188 : AESFLOW_FORMAT_COBBLESTONE;
    if (out->format == AESFLOW_FORMAT_RFC8188 && out->context_len)
        return af_fail(AESFLOW_ERR_ARGUMENT,
                       "RFC 8188 has no context; leave it out, or choose the Cobblestone format");
    return AESFLOW_OK;
}

/* A reader does not use its device until the header has come, but is refused as early as a writer.
 */
static aesflow_err check_device(const request *asked, aesflow_format format) {
    aesflow_err err = af_check_stream(asked->call, asked->device, false);
    if (err)
        return err;
    const size_t key_len = asked->key->len;
    const size_t cipher_len = format == AESFLOW_FORMAT_RFC8188 ? AF_RFC8188_KEY_BYTES : key_len;
    err = aesflow_check_cipher(asked->device, cipher_len, AESFLOW_ENCRYPT);
    if (err && cipher_len != key_len)
        return af_fail(err, "RFC 8188 uses AES-128 with a key of any length, and %s",
                       aesflow_message());
    return err;
}

static aesflow_err copy_context(aesflow_file *file, const aesflow_file_options *options) {
    if (options->context_len == 0)
        return AESFLOW_OK;
    uint8_t *copy = OPENSSL_malloc(options->context_len);
    if (!copy)
        return af_fail_memory();
    memcpy(copy, options->context, options->context_len);
    file->context = (af_span){copy, options->context_len};
    return AESFLOW_OK;
}

static aesflow_err new_file(aesflow_file **out, const request *asked) {
    if (out)
        *out = NULL;
    if (!out || !asked->device || !asked->key || !asked->sink)
        return af_fail_null(asked->call);
    aesflow_file_options options;
    aesflow_err err = read_options(&options, asked);
    if (!err)
        err = check_device(asked, options.format);
    if (err)
        return err;

    const af_file_ops *ops = ops_of[options.format][asked->direction];
    aesflow_file *file = OPENSSL_zalloc(ops->size);
    if (!file)
        return af_fail_memory();
    file->ops = ops;
    file->format = options.format;
    file->suspect = options.format;
    file->device = asked->device;
    file->sink = asked->sink;
    file->sink_context = asked->sink_context;
    af_set_key(&file->key, asked->key->bytes, asked->key->len);

    err = copy_context(file, &options);
    if (!err && ops->begin)
        err = ops->begin(file);
    if (err)
        aesflow_file_free(file);
    else
        *out = file;
    return err;
}

aesflow_err aesflow_file_writer(aesflow_file **out, aesflow_device *device, const aesflow_key *key,
                                const aesflow_file_options *options, aesflow_sink_fn *sink,
                                void *sink_context) {
    const request asked = {__func__, AESFLOW_ENCRYPT, device, key, options, sink, sink_context};
    return new_file(out, &asked);
}

aesflow_err aesflow_file_reader(aesflow_file **out, aesflow_device *device, const aesflow_key *key,
                                const aesflow_file_options *options, aesflow_sink_fn *sink,
                                void *sink_context) {
    const request asked = {__func__, AESFLOW_DECRYPT, device, key, options, sink, sink_context};
    return new_file(out, &asked);
}

/* Using it */

static aesflow_err update(const char *call, aesflow_file *file, const void *in, size_t len) {
    if (!file || (!in && len))
        return af_fail_null(call);
    aesflow_err err = af_check_stream(call, file->device, file->ended);
    if (err || len == 0)
        return err;
    file->ended = true; /* meanwhile too, which refuses a sink that calls back in */
    err = file->ops->update(file, (af_span){in, len});
    if (err)
        af_records_stop(file->records);
    file->ended = err != AESFLOW_OK;
    return err;
}

static aesflow_err finish(const char *call, aesflow_file *file) {
    if (!file)
        return af_fail_null(call);
    const aesflow_err err = af_check_stream(call, file->device, file->ended);
    if (err)
        return err;
    file->ended = true;
    return file->ops->final(file);
}

aesflow_err aesflow_file_update(aesflow_file *file, const void *in, size_t len) {
    return update(__func__, file, in, len);
}

aesflow_err aesflow_file_final(aesflow_file *file) {
    return finish(__func__, file);
}

bool aesflow_file_other_format(const aesflow_file *file, aesflow_format *format) {
    if (!file || file->suspect == file->format)
        return false;
    if (format)
        *format = file->suspect;
    return true;
}

void aesflow_file_free(aesflow_file *file) {
    if (!file)
        return;
    af_records_free(file->records);
    OPENSSL_clear_free((void *)file->context.bytes, file->context.len);
    OPENSSL_clear_free(file, file->ops->size);
}

/* The calls for 16 bare bytes of key. An aesflow_rfc8188 is an aesflow_file by another name. */

static aesflow_err new_rfc8188(aesflow_rfc8188 **out, request asked,
                               const uint8_t bare_key[AESFLOW_KEY_BYTES]) {
    if (!out)
        return af_fail_null(asked.call);
    aesflow_key key;
    asked.key = af_set_key(&key, bare_key, AESFLOW_KEY_BYTES);
    aesflow_file *file;
    const aesflow_err err = new_file(&file, &asked);
    aesflow_wipe(&key, sizeof key);
    *out = (aesflow_rfc8188 *)file;
    return err;
}

aesflow_err aesflow_rfc8188_writer(aesflow_rfc8188 **out, aesflow_device *device,
                                   const uint8_t key[AESFLOW_KEY_BYTES], aesflow_sink_fn *sink,
                                   void *context) {
    const request asked = {__func__, AESFLOW_ENCRYPT, device, .sink = sink,
                           .sink_context = context};
    return new_rfc8188(out, asked, key);
}

aesflow_err aesflow_rfc8188_reader(aesflow_rfc8188 **out, aesflow_device *device,
                                   const uint8_t key[AESFLOW_KEY_BYTES], aesflow_sink_fn *sink,
                                   void *context) {
    const request asked = {__func__, AESFLOW_DECRYPT, device, .sink = sink,
                           .sink_context = context};
    return new_rfc8188(out, asked, key);
}

aesflow_err aesflow_rfc8188_update(aesflow_rfc8188 *stream, const void *in, size_t len) {
    return update(__func__, (aesflow_file *)stream, in, len);
}

aesflow_err aesflow_rfc8188_final(aesflow_rfc8188 *stream) {
    return finish(__func__, (aesflow_file *)stream);
}

void aesflow_rfc8188_free(aesflow_rfc8188 *stream) {
    aesflow_file_free((aesflow_file *)stream);
}
