#include "modes/gcm_batch.h"

#include "base/block.h"
#include "base/error.h"
#include "base/fork.h"
#include "base/key.h"
#include "modes/gcm_core.h"

size_t af_gcm_text_bytes(const af_gcm_messages *messages) {
    if (messages->direction == AESFLOW_DECRYPT)
        return messages->in_bytes - AESFLOW_TAG_BYTES;
    return messages->in_bytes + messages->suffix_bytes;
}

/* A message's keystream is this long, and so is the room for its output: a block for its tag, and
 * those of its text. */
static size_t blocks_of_each(const af_gcm_messages *messages) {
    return (size_t)af_gcm_blocks(af_gcm_text_bytes(messages));
}

static size_t offset_of(const af_gcm_batch *batch, size_t index) {
    return index * blocks_of_each(&batch->messages) * AESFLOW_BLOCK_BYTES;
}

/* libcrypto's callbacks. The device has applied the IV, so only a counter's last word matters. */

static const uint8_t *keystream_at(const af_gcm_batch *batch,
                                   const uint8_t counter[AESFLOW_BLOCK_BYTES]) {
    const size_t block = af_load_be32(counter + AF_NONCE_BYTES) - AF_GCM_FIRST_COUNT;
    return batch->keystream + block * AESFLOW_BLOCK_BYTES;
}

static void xor_blocks(const unsigned char *in, unsigned char *out, size_t blocks, const void *self,
                       const unsigned char counter[AESFLOW_BLOCK_BYTES]) {
    af_xor_ahead(out, in, keystream_at(self, counter), blocks * AESFLOW_BLOCK_BYTES);
}

/* While it makes its context, libcrypto asks for the hash key. */
static void encipher_block(const unsigned char in[AESFLOW_BLOCK_BYTES],
                           unsigned char out[AESFLOW_BLOCK_BYTES], const void *self) {
    const af_gcm_batch *batch = self;
    const uint8_t *block = batch->context ? keystream_at(batch, in) : batch->hash_key;
    memcpy(out, block, AESFLOW_BLOCK_BYTES);
}

aesflow_err af_gcm_batch_prepare(af_gcm_batch *batch, const uint8_t hash_key[AESFLOW_BLOCK_BYTES],
                                 const af_gcm_messages *messages) {
    batch->messages = *messages;
    batch->hash_key = hash_key;
    batch->good = 0;
    if (!batch->context)
        batch->context = CRYPTO_gcm128_new(batch, encipher_block);
    if (!batch->context)
        return af_fail_memory();
    return af_block_buffer_reserve(&batch->out, messages->count * blocks_of_each(messages));
}

void af_gcm_batch_free(af_gcm_batch *batch) {
    CRYPTO_gcm128_release(batch->context);
    af_block_buffer_free(&batch->out);
}

/* libcrypto refuses only a text past GCM's limit, which no device's batch can hold. */

static void seal(const af_gcm_batch *batch, uint8_t *out, const uint8_t *in) {
    const af_gcm_messages *messages = &batch->messages;
    uint8_t *suffix = out + messages->in_bytes;
    uint8_t *tag = suffix + messages->suffix_bytes;
    CRYPTO_gcm128_encrypt_ctr32(batch->context, in, out, messages->in_bytes, xor_blocks);
    CRYPTO_gcm128_encrypt_ctr32(batch->context, messages->suffix, suffix, messages->suffix_bytes,
                                xor_blocks);
    CRYPTO_gcm128_tag(batch->context, tag, AESFLOW_TAG_BYTES);
}

static bool opens(const af_gcm_batch *batch, uint8_t *out, const uint8_t *in) {
    const size_t len = af_gcm_text_bytes(&batch->messages);
    CRYPTO_gcm128_decrypt_ctr32(batch->context, in, out, len, xor_blocks);
    return CRYPTO_gcm128_finish(batch->context, in + len, AESFLOW_TAG_BYTES) == 0;
}

/* Returns how many are good. It is not inlined, so that its frame is below the one that wipes. */
__attribute__((noinline)) static size_t work_each(af_gcm_batch *batch, const uint8_t *keystream) {
    static const uint8_t any_iv[AF_NONCE_BYTES];
    const af_gcm_messages *messages = &batch->messages;
    for (size_t i = 0; i < messages->count; i++) {
        const uint8_t *in = messages->in + i * messages->in_bytes;
        uint8_t *out = batch->out.bytes + offset_of(batch, i);
        batch->keystream = keystream + offset_of(batch, i);
        CRYPTO_gcm128_setiv(batch->context, any_iv, sizeof any_iv);
        if (messages->direction == AESFLOW_ENCRYPT)
            seal(batch, out, in);
        else if (!opens(batch, out, in))
            return i;
    }
    return messages->count;
}

void af_gcm_batch_work(void *self, const uint8_t *keystream) {
    af_gcm_batch *batch = self;
    af_fork_hold(); /* a child could not wipe this thread's stack */
    batch->good = work_each(batch, keystream);
    af_wipe_stack();
    af_fork_release();
}

const uint8_t *af_gcm_batch_output(const af_gcm_batch *batch, size_t index) {
    return index < batch->good ? batch->out.bytes + offset_of(batch, index) : NULL;
}
