#include "base/block.h"

void af_counter_add(uint8_t counter[AESFLOW_BLOCK_BYTES], uint64_t blocks) {
    unsigned carry = 0;
    for (size_t i = AESFLOW_BLOCK_BYTES; i-- > 0;) {
        const unsigned sum = carry + counter[i] + (uint8_t)blocks;
        counter[i] = (uint8_t)sum;
        carry = sum >> 8;
        blocks >>= 8;
    }
}

void af_nonce_xor(uint8_t nonce[AF_NONCE_BYTES], uint64_t number) {
    for (size_t i = AF_NONCE_BYTES - 1; number != 0; i--) {
        nonce[i] ^= (uint8_t)number;
        number >>= 8;
    }
}

void af_counter_states(uint8_t *states, const uint8_t counter[AESFLOW_BLOCK_BYTES], size_t first,
                       size_t blocks) {
    uint8_t nonce[AF_NONCE_BYTES];
    memcpy(nonce, counter, sizeof nonce);
    uint32_t word = af_load_be32(counter + AF_NONCE_BYTES) + (uint32_t)first;
    for (size_t i = 0; i < blocks; i++) {
        uint8_t *state = states + i * AESFLOW_BLOCK_BYTES;
        memcpy(state, nonce, sizeof nonce);
        af_store_be32(state + AF_NONCE_BYTES, word++);
    }
}

/* A block at any address, as one operand. Compilers will not vectorise a byte loop whose buffers
 * may overlap. */
typedef uint8_t chunk __attribute__((vector_size(AESFLOW_BLOCK_BYTES), aligned(1), may_alias));

void af_xor(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t len) {
    size_t i = 0;
    for (; len - i >= sizeof(chunk); i += sizeof(chunk))
        *(chunk *)(out + i) = *(const chunk *)(a + i) ^ *(const chunk *)(b + i);
    for (; i < len; i++)
        out[i] = a[i] ^ b[i];
}

/* A page on, where a processor's own prefetching does not reach. */
enum { LINE_BYTES = 64, AHEAD_BYTES = 4096, FOR_READING = 0, INTO_SECOND_LEVEL = 2 };

/* The address may be past the buffer's end: a prefetch never faults. */
static void prefetch_after(const uint8_t *at) {
    __builtin_prefetch((const void *)((uintptr_t)at + AHEAD_BYTES), FOR_READING, INTO_SECOND_LEVEL);
}

void af_xor_ahead(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t len) {
    size_t line = 0;
    for (; len - line >= LINE_BYTES; line += LINE_BYTES) {
        prefetch_after(out + line);
        prefetch_after(a + line);
        prefetch_after(b + line);
        for (size_t i = line; i < line + LINE_BYTES; i += sizeof(chunk))
            *(chunk *)(out + i) = *(const chunk *)(a + i) ^ *(const chunk *)(b + i);
    }
    af_xor(out + line, a + line, b + line, len - line);
}

void af_unchain(uint8_t *out, const uint8_t *deciphered, const uint8_t *in,
                const uint8_t before[AESFLOW_BLOCK_BYTES], size_t blocks) {
    chunk previous = *(const chunk *)before;
    for (size_t at = 0; at < blocks * sizeof(chunk); at += sizeof(chunk)) {
        const chunk ciphertext = *(const chunk *)(in + at);
        *(chunk *)(out + at) = *(const chunk *)(deciphered + at) ^ previous;
        previous = ciphertext;
    }
}
