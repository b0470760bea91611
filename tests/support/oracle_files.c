/* oracle_files.c: both file formats, as their specifications give them. Each derives its keys in
 * another way than the library does. */
#include "support.h"

#include <openssl/hmac.h>
#include <openssl/kdf.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>

enum { NONCE_BYTES = 12, TAG_BYTES = 16 };

void oracle_record(uint8_t *out, const oracle_record_keys *keys, uint64_t index,
                   const uint8_t *plaintext, size_t len) {
    uint8_t nonce[NONCE_BYTES];
    memcpy(nonce, keys->nonce, sizeof nonce);
    for (unsigned i = 0; i < sizeof index; i++)
        nonce[NONCE_BYTES - 1 - i] ^= (uint8_t)(index >> 8 * i);
    const oracle_gcm_input gcm = {
        .key = keys->key.bytes, .key_len = keys->key.len, .iv = nonce, .iv_len = sizeof nonce};
    oracle_gcm(out, out + len, &gcm, plaintext, len);
}

/* RFC 8188 */

/* The header is a salt, the record size, and a key id after its length. */
enum { KEY_BYTES = 16, SALT_BYTES = 16, SIZE_BYTES = 4 };
enum { ID_LENGTH_AT = SALT_BYTES + SIZE_BYTES, ID_AT };
enum { DELIMITER = 1, LAST_DELIMITER = 2 };

/* HKDF spelled out as two HMACs, as the RFC shows it. */
static void derive(uint8_t *out, size_t len, const oracle_rfc8188_input *format,
                   const char *coding) {
    uint8_t secret[SHA256_DIGEST_LENGTH], derived[SHA256_DIGEST_LENGTH];
    char info[40];
    const int info_len = snprintf(info, sizeof info, "Content-Encoding: %s%c\x01", coding, 0);
    const size_t key_len = format->key_len ? format->key_len : KEY_BYTES;
    assert_non_null(
        HMAC(EVP_sha256(), format->salt, SALT_BYTES, format->key, key_len, secret, NULL));
    assert_non_null(HMAC(EVP_sha256(), secret, sizeof secret, (uint8_t *)info, (size_t)info_len,
                         derived, NULL));
    memcpy(out, derived, len);
}

static oracle_record_keys rfc8188_keys(const oracle_rfc8188_input *format) {
    oracle_record_keys keys = {.key.len = KEY_BYTES};
    derive(keys.key.bytes, keys.key.len, format, "aes128gcm");
    derive(keys.nonce, sizeof keys.nonce, format, "nonce");
    return keys;
}

void oracle_rfc8188_record(uint8_t *out, const uint8_t key[16], const uint8_t salt[16],
                           uint64_t index, const uint8_t *plaintext, size_t len) {
    const oracle_record_keys keys = rfc8188_keys(&(oracle_rfc8188_input){.key = key, .salt = salt});
    oracle_record(out, &keys, index, plaintext, len);
}

uint8_t *oracle_rfc8188(size_t *file_len, const oracle_rfc8188_input *format, const uint8_t *data,
                        size_t len) {
    const size_t overhead = 1 + format->padding + TAG_BYTES;
    assert_true(overhead < format->record_size);
    const size_t room = format->record_size - overhead;
    const size_t records = len ? 1 + (len - 1) / room : 1;
    *file_len = ID_AT + (size_t)format->id_len + len + records * overhead;
    uint8_t *file = calloc(1, *file_len);
    assert_non_null(file);

    memcpy(file, format->salt, SALT_BYTES);
    for (unsigned i = 0; i < SIZE_BYTES; i++)
        file[ID_LENGTH_AT - 1 - i] = (uint8_t)(format->record_size >> 8 * i);
    file[ID_LENGTH_AT] = format->id_len;
    memset(file + ID_AT, 'k', format->id_len);

    const oracle_record_keys keys = rfc8188_keys(format);
    uint8_t *record = file + ID_AT + format->id_len;
    for (size_t i = 0; i < records; i++) {
        const bool last = i + 1 == records;
        const size_t count = last ? len - i * room : room;
        if (count)
            memcpy(record, data + i * room, count);
        record[count] = last ? LAST_DELIMITER : DELIMITER;
        oracle_record(record, &keys, i, record, count + overhead - TAG_BYTES);
        record += count + overhead;
    }
    return file;
}

/* Cobblestone */

enum { LONG_SALT_BYTES = 24, COMMITMENT_BYTES = 32, CHUNK_BYTES = 16384 };
enum { HEADER_BYTES = LONG_SALT_BYTES + COMMITMENT_BYTES };

oracle_record_keys oracle_cobblestone_header(uint8_t header[56],
                                             const oracle_cobblestone_input *format) {
    const aesflow_key *key = format->key;
    char label[64];
    const int label_len =
        1 + snprintf(label, sizeof label, "c2sp.org/chunked-encryption@v1+AEAD_AES_%zu_GCM",
                     8 * key->len);
    uint8_t info[1024]; /* all that any libcrypto takes */
    const size_t info_len = (size_t)label_len + LONG_SALT_BYTES + format->context_len;
    assert_true(info_len <= sizeof info);
    memcpy(info, label, (size_t)label_len);
    memcpy(info + label_len, format->salt, LONG_SALT_BYTES);
    if (format->context_len)
        memcpy(info + label_len + LONG_SALT_BYTES, format->context, format->context_len);

    uint8_t derived[AESFLOW_MAX_KEY_BYTES + NONCE_BYTES + COMMITMENT_BYTES];
    size_t len = key->len + NONCE_BYTES + COMMITMENT_BYTES;
    EVP_PKEY_CTX *hkdf = EVP_PKEY_CTX_new_id(EVP_PKEY_HKDF, NULL);
    assert_int_equal(EVP_PKEY_derive_init(hkdf), 1);
    assert_int_equal(EVP_PKEY_CTX_set_hkdf_mode(hkdf, EVP_KDF_HKDF_MODE_EXPAND_ONLY), 1);
    assert_int_equal(EVP_PKEY_CTX_set_hkdf_md(hkdf, EVP_sha512()), 1);
    assert_int_equal(EVP_PKEY_CTX_set1_hkdf_key(hkdf, key->bytes, (int)key->len), 1);
    assert_int_equal(EVP_PKEY_CTX_add1_hkdf_info(hkdf, info, (int)info_len), 1);
    assert_int_equal(EVP_PKEY_derive(hkdf, derived, &len), 1);
    EVP_PKEY_CTX_free(hkdf);

    oracle_record_keys keys = {0};
    fill_key(&keys.key, derived, key->len);
    memcpy(keys.nonce, derived + key->len, NONCE_BYTES);
    memmove(header, format->salt, LONG_SALT_BYTES);
    memcpy(header + LONG_SALT_BYTES, derived + key->len + NONCE_BYTES, COMMITMENT_BYTES);
    return keys;
}

uint8_t *oracle_cobblestone(size_t *file_len, const oracle_cobblestone_input *format,
                            const uint8_t *data, size_t len) {
    const size_t chunks = len / CHUNK_BYTES + 1;
    *file_len = HEADER_BYTES + len + TAG_BYTES * chunks;
    uint8_t *file = malloc(*file_len);
    assert_non_null(file);
    const oracle_record_keys keys = oracle_cobblestone_header(file, format);
    for (size_t i = 0; i < chunks; i++) {
        const size_t count = i + 1 < chunks ? CHUNK_BYTES : len % CHUNK_BYTES;
        uint8_t *record = file + HEADER_BYTES + i * (CHUNK_BYTES + TAG_BYTES);
        oracle_record(record, &keys, i, count ? data + i * CHUNK_BYTES : NULL, count);
    }
    return file;
}
