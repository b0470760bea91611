#include "base/key.h"

#include "base/error.h"
#include "base/fork.h"

#include <openssl/crypto.h>
#include <openssl/rand.h>
#include <string.h>

/* libcrypto knows a forked child only by its PID. One in a new PID namespace can have its parent's,
 * and would draw its parent's salts. So the generator is seeded afresh from the system each time.
 */
aesflow_err af_random(uint8_t *out, size_t len, const char *purpose) {
    enum { PREDICTION_RESISTANCE = 1 };
    af_fork_hold();
    EVP_RAND_CTX *generator = RAND_get0_private(NULL);
    const bool is_seeded =
        generator && EVP_RAND_reseed(generator, PREDICTION_RESISTANCE, NULL, 0, NULL, 0) == 1;
    const bool is_drawn = is_seeded && RAND_priv_bytes(out, (int)len) == 1;
    af_wipe_stack();
    af_fork_release();
    if (!is_drawn)
        return af_fail(AESFLOW_ERR_SYSTEM,
                       "no random bytes for %s; see whether `openssl rand -hex 16` works on this "
                       "system",
                       purpose);
    return AESFLOW_OK;
}

aesflow_err aesflow_keygen(uint8_t key[AESFLOW_KEY_BYTES]) {
    return key ? af_random(key, AESFLOW_KEY_BYTES, "a key") : af_fail_null(__func__);
}

aesflow_err aesflow_key_generate(aesflow_key *key, size_t len) {
    if (!key)
        return af_fail_null(__func__);
    aesflow_err err = af_check_key_len(__func__, len);
    if (err)
        return err;
    aesflow_wipe(key, sizeof *key);
    err = af_random(key->bytes, len, "a key");
    if (!err)
        key->len = len;
    return err;
}

/* The message leaves the length out: in a struct that was filled wrongly, it could be key bytes. */
aesflow_err af_check_key_len(const char *call, size_t key_len) {
    if (key_len >= AF_MIN_KEY_BYTES && key_len <= AESFLOW_MAX_KEY_BYTES &&
        key_len % AF_KEY_STEP_BYTES == 0)
        return AESFLOW_OK;
    return af_fail(AESFLOW_ERR_ARGUMENT,
                   "%s: AES has no key of that length; give 16, 24 or 32, in bytes", call);
}

const aesflow_key *af_set_key(aesflow_key *key, const uint8_t *bytes, size_t len) {
    if (!bytes)
        return NULL;
    *key = (aesflow_key){.len = len};
    memcpy(key->bytes, bytes, len);
    return key;
}

bool af_same_key(const aesflow_key *a, const aesflow_key *b) {
    return a->len == b->len && CRYPTO_memcmp(a->bytes, b->bytes, a->len) == 0;
}

void aesflow_wipe(void *secret, size_t len) {
    if (secret)
        OPENSSL_cleanse(secret, len);
}

/* A key that stays in a vector register comes back onto the stack with the next signal, or the next
 * symbol that is bound lazily. GCC 11 and Clang 15 can clear the registers as a function returns.
 */
#if __has_attribute(zero_call_used_regs)
__attribute__((zero_call_used_regs("all")))
#endif
__attribute__((noinline)) static void
wipe_registers(void) {
    __asm__ volatile(""); /* or the call would be dropped */
}

/* More than a model of the core or libcrypto's HKDF uses. */
enum { USED_STACK_BYTES = 8192 };

__attribute__((noinline)) void af_wipe_stack(void) {
    uint8_t below[USED_STACK_BYTES];
    wipe_registers();
    aesflow_wipe(below, sizeof below);
}
