/* gcm_core.h: libcrypto's GCM, with every AES block taken from a device.
 *
 * libcrypto asks for the hash key, and then for each message's counters in order: the tag mask
 * first. All but the hash key come from one keystream, which may span many messages. Its callbacks
 * cannot fail, so the core keeps the first error and each call here returns it.
 */
#ifndef AESFLOW_MODES_GCM_CORE_H
#define AESFLOW_MODES_GCM_CORE_H

#include "modes/keystream.h"

/* After an IV of 12 bytes, the last word of a message's first counter (SP 800-38D, 7.1). */
enum { AF_GCM_FIRST_COUNT = 1 };

typedef struct af_gcm af_gcm;

/* Asks for the hash key without waiting. `counters` foretells those of many messages, one after
 * the other. It is NULL for a lone message, whose IV gives them. */
aesflow_err af_gcm_new(af_gcm **out, aesflow_device *device, const aesflow_key *key,
                       const af_counters *counters);

/* Wipes it, and has the device forget its key. NULL is ignored. */
void af_gcm_free(af_gcm *gcm);

/* The blocks of keystream that a message takes: its tag mask, and then its text. */
uint64_t af_gcm_blocks(uint64_t text_bytes);

/* As af_keystream_expect(). A lone message must have begun. */
aesflow_err af_gcm_expect(af_gcm *gcm, uint64_t end);

/* Between messages: passes over those before that block, which are worked on elsewhere, and gives
 * the hash key for them. That lasts until af_gcm_free(). */
aesflow_err af_gcm_skip_to(af_gcm *gcm, const uint8_t **hash_key, uint64_t block);

/* One message: begin, any aad, any encrypt or any decrypt, and tag or verify. */
aesflow_err af_gcm_begin(af_gcm *gcm, const uint8_t *iv, size_t iv_len);
aesflow_err af_gcm_aad(af_gcm *gcm, const uint8_t *aad, size_t len);
aesflow_err af_gcm_encrypt(af_gcm *gcm, uint8_t *out, const uint8_t *in, size_t len);
aesflow_err af_gcm_decrypt(af_gcm *gcm, uint8_t *out, const uint8_t *in, size_t len);
void af_gcm_tag(af_gcm *gcm, uint8_t tag[AESFLOW_TAG_BYTES]);
bool af_gcm_verify(af_gcm *gcm, const uint8_t *tag, size_t tag_len);

#endif
