#include "reading.h"

#include "fake_device.h"

#include <string.h>

/* The sink. What is left of the verdict's data is what must still come. */
static bool compare(void *context, const void *data, size_t len) {
    verdict *left = context;
    fuzz_require(len > 0 && len <= left->len && memcmp(data, left->data, len) == 0);
    left->data += len;
    left->len -= len;
    return true;
}

void require_verdict(const reading *how, const uint8_t *file, size_t len, verdict expected) {
    static fake_device fake = {.batch_blocks = 25, .depth = 3};
    static aesflow_device *device;
    if (!device)
        device = fake_open(&fake, NULL);
    const size_t most = how->call_bytes ? how->call_bytes : len;
    aesflow_file *reader;
    aesflow_err err =
        aesflow_file_reader(&reader, device, how->key, &how->options, compare, &expected);
    for (size_t at = 0; !err && at < len; at += most)
        err = aesflow_file_update(reader, file + at, len - at < most ? len - at : most);
    if (!err)
        err = aesflow_file_final(reader);
    aesflow_format other;
    if (aesflow_file_other_format(reader, &other))
        fuzz_require(err && other != how->options.format);
    aesflow_file_free(reader);

    fuzz_require(expected.is_sound ? !err : err == AESFLOW_ERR_AUTH || err == AESFLOW_ERR_FORMAT);
    fuzz_require(expected.len == 0);
    fuzz_require(fake.in_flight == 0);
}

void require_refusal(const reading *how, const uint8_t *file, size_t len) {
    require_verdict(how, file, len, (verdict){.is_sound = false});
}
