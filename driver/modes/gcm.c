/* gcm.c: the public calls for one GCM message (SP 800-38D): their order and their limits. */
#include "base/error.h"
#include "base/key.h"
#include "modes/checks.h"
#include "modes/gcm_core.h"

#include <stdlib.h>

#define MAX_TEXT_BYTES ((UINT64_C(1) << 36) - 32) /* 2^39 - 256 bits (5.2.1.1) */

typedef enum { TAKING_AAD, ENCRYPTING, DECRYPTING, ENDED } stage;

struct aesflow_gcm {
    aesflow_device *device;
    af_gcm *core;
    stage stage;
    uint64_t text_bytes;
};

static aesflow_err start(const char *call, aesflow_gcm **out, aesflow_device *device,
                         const aesflow_key *key, const void *iv, size_t iv_len) {
    if (out)
        *out = NULL;
    if (iv_len == 0)
        return af_fail(AESFLOW_ERR_ARGUMENT, "%s: the IV is empty; 12 bytes are usual", call);
    if (!out || !iv)
        return af_fail_null(call);
    aesflow_err err = af_check_start(call, device, key, AESFLOW_ENCRYPT);
    if (err)
        return err;
    aesflow_gcm *gcm = malloc(sizeof *gcm);
    if (!gcm)
        return af_fail_memory();
    *gcm = (aesflow_gcm){.device = device, .stage = TAKING_AAD};
    err = af_gcm_new(&gcm->core, device, key, NULL);
    if (!err)
        err = af_gcm_begin(gcm->core, iv, iv_len);
    if (err)
        aesflow_gcm_free(gcm);
    else
        *out = gcm;
    return err;
}

aesflow_err aesflow_gcm_start(aesflow_gcm **out, aesflow_device *device, const aesflow_key *key,
                              const void *iv, size_t iv_len) {
    return start(__func__, out, device, key, iv, iv_len);
}

aesflow_err aesflow_gcm_new(aesflow_gcm **out, aesflow_device *device,
                            const uint8_t key[AESFLOW_KEY_BYTES], const void *iv, size_t iv_len) {
    aesflow_key copy;
    const aesflow_err err =
        start(__func__, out, device, af_set_key(&copy, key, AESFLOW_KEY_BYTES), iv, iv_len);
    aesflow_wipe(&copy, sizeof copy);
    return err;
}

/* Checks a call that belongs to the stage `wanted`. */
static aesflow_err check_stage(const char *call, const aesflow_gcm *gcm, stage wanted) {
    const aesflow_err err = af_check_stream(call, gcm->device, gcm->stage == ENDED);
    if (err || gcm->stage == TAKING_AAD || gcm->stage == wanted)
        return err;
    return af_fail(AESFLOW_ERR_ARGUMENT,
                   "%s: out of order; give any associated data, then either encrypt and tag, or "
                   "decrypt and verify",
                   call);
}

aesflow_err aesflow_gcm_aad(aesflow_gcm *gcm, const void *aad, size_t len) {
    if (!gcm || (!aad && len))
        return af_fail_null(__func__);
    aesflow_err err = check_stage(__func__, gcm, TAKING_AAD);
    if (err)
        return err;
    err = af_gcm_aad(gcm->core, aad, len);
    if (err)
        gcm->stage = ENDED;
    return err;
}

static aesflow_err transform(const char *call, aesflow_gcm *gcm, stage direction, void *out,
                             const void *in, size_t len) {
    if (!gcm)
        return af_fail_null(call);
    aesflow_err err = check_stage(call, gcm, direction);
    if (!err)
        err = af_check_buffers(call, out, len, in, len);
    if (err)
        return err;
    if (len > MAX_TEXT_BYTES - gcm->text_bytes) {
        gcm->stage = ENDED;
        return af_fail(AESFLOW_ERR_LENGTH, "a GCM message holds at most 2^36 - 32 bytes; use "
                                           "aesflow_file_writer() for longer data");
    }
    gcm->text_bytes += len;
    err = af_gcm_expect(gcm->core, af_gcm_blocks(gcm->text_bytes));
    if (!err)
        err = direction == ENCRYPTING ? af_gcm_encrypt(gcm->core, out, in, len)
                                      : af_gcm_decrypt(gcm->core, out, in, len);
    gcm->stage = err ? ENDED : direction;
    return err;
}

aesflow_err aesflow_gcm_encrypt(aesflow_gcm *gcm, void *out, const void *in, size_t len) {
    return transform(__func__, gcm, ENCRYPTING, out, in, len);
}

aesflow_err aesflow_gcm_decrypt(aesflow_gcm *gcm, void *out, const void *in, size_t len) {
    return transform(__func__, gcm, DECRYPTING, out, in, len);
}

aesflow_err aesflow_gcm_tag(aesflow_gcm *gcm, uint8_t tag[AESFLOW_TAG_BYTES]) {
    if (!gcm || !tag)
        return af_fail_null(__func__);
    const aesflow_err err = check_stage(__func__, gcm, ENCRYPTING);
    if (err)
        return err;
    gcm->stage = ENDED;
    af_gcm_tag(gcm->core, tag);
    return AESFLOW_OK;
}

/* 5.2.1.2: 96 to 128 bits, or 32 or 64 for special uses. */
static bool is_tag_length(size_t bytes) {
    return (bytes >= 12 && bytes <= AESFLOW_TAG_BYTES) || bytes == 4 || bytes == 8;
}

aesflow_err aesflow_gcm_verify(aesflow_gcm *gcm, const void *tag, size_t tag_len) {
    if (!gcm || !tag)
        return af_fail_null(__func__);
    if (!is_tag_length(tag_len))
        return af_fail(AESFLOW_ERR_ARGUMENT, "%s: a tag has 4, 8 or 12 to 16 bytes, not %zu",
                       __func__, tag_len);
    const aesflow_err err = check_stage(__func__, gcm, DECRYPTING);
    if (err)
        return err;
    gcm->stage = ENDED;
    if (!af_gcm_verify(gcm->core, tag, tag_len))
        return af_fail(AESFLOW_ERR_AUTH, "the tag does not match, so the key, the IV or the data "
                                         "is wrong; discard what was decrypted");
    return AESFLOW_OK;
}

void aesflow_gcm_free(aesflow_gcm *gcm) {
    if (!gcm)
        return;
    af_gcm_free(gcm->core);
    free(gcm);
}
