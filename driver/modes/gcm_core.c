#include "modes/gcm_core.h"

#include "base/block.h"
#include "base/error.h"
#include "device/device.h"

#include <openssl/crypto.h>
#include <openssl/modes.h>
#include <string.h>

/* libcrypto cannot be stopped within a call, so it is given this much at a time. */
enum { SLICE_BYTES = 64 << 10 };

struct af_gcm {
    aesflow_device *device;
    aesflow_key key;
    uint8_t hash_key[AESFLOW_BLOCK_BYTES];
    af_ticket hash_key_ticket;
    GCM128_CONTEXT *context; /* made by the first af_gcm_begin() */

    af_keystream *keystream;
    af_counters counters;
    bool lacks_first_counter;                   /* a lone message that has not begun */
    uint8_t first_counter[AESFLOW_BLOCK_BYTES]; /* of a lone message: J0 in SP 800-38D */
    aesflow_err failure;
};

/* Only the last word steps, and it wraps without a carry (SP 800-38D, 6.2). */
static void counter_of_lone_block(const void *self, uint8_t counter[AESFLOW_BLOCK_BYTES],
                                  uint64_t block) {
    const af_gcm *gcm = self;
    af_counter_states(counter, gcm->first_counter, (uint32_t)block, 1);
}

/* H enciphers the zero block. As keystream, it costs a board no upload. */
static aesflow_err request_hash_key(af_gcm *gcm) {
    const af_batch batch = {
        .kind = AF_KEYSTREAM, .key = &gcm->key, .out = gcm->hash_key, .blocks = 1};
    return af_device_submit(gcm->device, &gcm->hash_key_ticket, &batch);
}

aesflow_err af_gcm_new(af_gcm **out, aesflow_device *device, const aesflow_key *key,
                       const af_counters *counters) {
    af_gcm *gcm = OPENSSL_zalloc(sizeof *gcm);
    if (!gcm)
        return af_fail_memory();
    const af_counters lone = {counter_of_lone_block, gcm, AF_ENDLESS_RUN};
    gcm->device = device;
    af_set_key(&gcm->key, key->bytes, key->len);
    gcm->counters = counters ? *counters : lone;
    gcm->lacks_first_counter = !counters;

    aesflow_err err = af_keystream_new(&gcm->keystream, device, key, gcm->counters);
    if (!err)
        err = request_hash_key(gcm);
    if (err)
        af_gcm_free(gcm);
    else
        *out = gcm;
    return err;
}

void af_gcm_free(af_gcm *gcm) {
    if (!gcm)
        return;
    af_keystream_free(gcm->keystream); /* which awaits the hash key too */
    CRYPTO_gcm128_release(gcm->context);
    OPENSSL_clear_free(gcm, sizeof *gcm);
}

uint64_t af_gcm_blocks(uint64_t text_bytes) {
    return 1 + af_blocks(text_bytes);
}

aesflow_err af_gcm_expect(af_gcm *gcm, uint64_t end) {
    return af_keystream_expect(gcm->keystream, end);
}

aesflow_err af_gcm_skip_to(af_gcm *gcm, const uint8_t **hash_key, uint64_t block) {
    *hash_key = gcm->hash_key;
    const aesflow_err err = af_device_await(gcm->device, gcm->hash_key_ticket);
    return err ? err : af_keystream_skip_to(gcm->keystream, block);
}

/* The keystream was fetched on a prediction of the counters, so each request is held against it. */
static aesflow_err check_prediction(const af_gcm *gcm, const uint8_t counter[AESFLOW_BLOCK_BYTES]) {
    uint8_t predicted[AESFLOW_BLOCK_BYTES];
    gcm->counters.of_block(gcm->counters.context, predicted, af_keystream_position(gcm->keystream));
    if (memcmp(predicted, counter, sizeof predicted) != 0)
        return af_fail(AESFLOW_ERR_SYSTEM, "libcrypto asked for GCM's blocks out of order; report "
                                           "this with its version");
    return AESFLOW_OK;
}

/* libcrypto's counter-mode callback. */
static void xor_blocks(const unsigned char *in, unsigned char *out, size_t blocks, const void *self,
                       const unsigned char counter[AESFLOW_BLOCK_BYTES]) {
    af_gcm *gcm = (af_gcm *)self;
    if (!gcm->failure)
        gcm->failure = check_prediction(gcm, counter);
    if (!gcm->failure)
        gcm->failure = af_keystream_xor(gcm->keystream, out, in, blocks);
    if (gcm->failure)
        memset(out, 0, blocks * AESFLOW_BLOCK_BYTES);
}

/* libcrypto's block callback. out may be in. */
static void encipher_block(const unsigned char in[AESFLOW_BLOCK_BYTES],
                           unsigned char out[AESFLOW_BLOCK_BYTES], const void *self) {
    static const uint8_t zeros[AESFLOW_BLOCK_BYTES];
    af_gcm *gcm = (af_gcm *)self;
    if (!gcm->context) {
        memcpy(out, gcm->hash_key, sizeof gcm->hash_key);
        return;
    }
    /* The first counter of a lone message is a hash of its IV, which only libcrypto knows. */
    if (gcm->lacks_first_counter)
        memcpy(gcm->first_counter, in, AESFLOW_BLOCK_BYTES);
    gcm->lacks_first_counter = false;
    xor_blocks(zeros, out, 1, gcm, in);
}

aesflow_err af_gcm_begin(af_gcm *gcm, const uint8_t *iv, size_t iv_len) {
    if (!gcm->context) {
        const aesflow_err err = af_device_await(gcm->device, gcm->hash_key_ticket);
        if (err)
            return err;
        gcm->context = CRYPTO_gcm128_new(gcm, encipher_block);
        if (!gcm->context)
            return af_fail_memory();
    }
    CRYPTO_gcm128_setiv(gcm->context, iv, iv_len);
    return gcm->failure;
}

/* Judges a slice by libcrypto's status and the callbacks' failure, and looks for a cancel. */
static aesflow_err after_slice(const af_gcm *gcm, int status) {
    if (status != 0)
        return af_fail(AESFLOW_ERR_LENGTH, "the data is too long for one GCM message; split it");
    return gcm->failure ? gcm->failure : af_device_check(gcm->device);
}

aesflow_err af_gcm_aad(af_gcm *gcm, const uint8_t *aad, size_t len) {
    aesflow_err err = AESFLOW_OK;
    for (size_t done = 0; !err && done < len; done += SLICE_BYTES) {
        const size_t count = af_min(len - done, SLICE_BYTES);
        err = after_slice(gcm, CRYPTO_gcm128_aad(gcm->context, aad + done, count));
    }
    return err;
}

typedef int crypt_fn(GCM128_CONTEXT *context, const unsigned char *in, unsigned char *out,
                     size_t len, ctr128_f xor_blocks);

static aesflow_err transform(af_gcm *gcm, crypt_fn *run, uint8_t *out, const uint8_t *in,
                             size_t len) {
    aesflow_err err = AESFLOW_OK;
    for (size_t done = 0; !err && done < len; done += SLICE_BYTES) {
        const size_t count = af_min(len - done, SLICE_BYTES);
        err = after_slice(gcm, run(gcm->context, in + done, out + done, count, xor_blocks));
    }
    return err;
}

aesflow_err af_gcm_encrypt(af_gcm *gcm, uint8_t *out, const uint8_t *in, size_t len) {
    return transform(gcm, CRYPTO_gcm128_encrypt_ctr32, out, in, len);
}

aesflow_err af_gcm_decrypt(af_gcm *gcm, uint8_t *out, const uint8_t *in, size_t len) {
    return transform(gcm, CRYPTO_gcm128_decrypt_ctr32, out, in, len);
}

void af_gcm_tag(af_gcm *gcm, uint8_t tag[AESFLOW_TAG_BYTES]) {
    CRYPTO_gcm128_tag(gcm->context, tag, AESFLOW_TAG_BYTES);
}

bool af_gcm_verify(af_gcm *gcm, const uint8_t *tag, size_t tag_len) {
    return CRYPTO_gcm128_finish(gcm->context, tag, tag_len) == 0;
}
