/* block.h: arithmetic on blocks, and on runs of them. */
#ifndef AESFLOW_BASE_BLOCK_H
#define AESFLOW_BASE_BLOCK_H

#include "aesflow.h"

#include <arpa/inet.h>
#include <string.h>

/* Devices and GCM step only the last word of a counter, which is big-endian. The rest is its nonce.
 */
enum { AF_WORD_BYTES = 4, AF_NONCE_BYTES = AESFLOW_BLOCK_BYTES - AF_WORD_BYTES };

static inline size_t af_min(uint64_t a, size_t b) {
    return a < b ? (size_t)a : b;
}

/* The blocks that len bytes reach into. */
static inline uint64_t af_blocks(uint64_t len) {
    return len / AESFLOW_BLOCK_BYTES + (len % AESFLOW_BLOCK_BYTES != 0);
}

static inline uint32_t af_load_be32(const uint8_t bytes[AF_WORD_BYTES]) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return ntohl(word);
}

static inline void af_store_be32(uint8_t bytes[AF_WORD_BYTES], uint32_t value) {
    const uint32_t word = htonl(value);
    memcpy(bytes, &word, sizeof word);
}

/* counter += blocks, in all 128 bits. */
void af_counter_add(uint8_t counter[AESFLOW_BLOCK_BYTES], uint64_t blocks);

/* nonce ^= number, which is big-endian and lies at its end. */
void af_nonce_xor(uint8_t nonce[AF_NONCE_BYTES], uint64_t number);

/* Writes the states counter + first, counter + first + 1, ... The last word wraps without a carry.
 */
void af_counter_states(uint8_t *states, const uint8_t counter[AESFLOW_BLOCK_BYTES], size_t first,
                       size_t blocks);

/* out = a ^ b; out may be a or b. */
void af_xor(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t len);

/* The same, for one piece of a long pass through memory with other work between the pieces. It asks
 * the cache for what follows in all three buffers, which then arrives during that work. */
void af_xor_ahead(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t len);

/* CBC's last step in decrypting: out[i] = deciphered[i] ^ in[i - 1], with `before` ahead of in[0].
 * out may be in. */
void af_unchain(uint8_t *out, const uint8_t *deciphered, const uint8_t *in,
                const uint8_t before[AESFLOW_BLOCK_BYTES], size_t blocks);

#endif
