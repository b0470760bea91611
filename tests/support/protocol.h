/* protocol.h: the operations of docs/protocol.md, written from that page and not from the driver.
 */
#ifndef TEST_PROTOCOL_H
#define TEST_PROTOCOL_H

#include <stddef.h>

enum { OP_IDENTIFY = 1, OP_KEY, OP_WIPE, OP_STATES, OP_KEYSTREAM, OP_BENCH };
enum { OP_KEY_192 = 7, OP_KEY_256, OP_INVERSE_STATES, OP_INVERSE_BENCH, OP_END };

typedef struct {
    size_t request, reply;
} payload_sizes;

/* In bytes, for an operation below OP_END whose header counts so many blocks. */
static inline payload_sizes payloads_of(unsigned op, size_t blocks) {
    const size_t n_blocks = 16 * blocks;
    const payload_sizes sizes[OP_END] = {
        [OP_IDENTIFY] = {0, 16},
        [OP_KEY] = {176, 0},
        [OP_WIPE] = {512, 0},
        [OP_STATES] = {n_blocks, n_blocks},
        [OP_KEYSTREAM] = {16, n_blocks},
        [OP_BENCH] = {16, 16},
        [OP_KEY_192] = {208, 0},
        [OP_KEY_256] = {240, 0},
        [OP_INVERSE_STATES] = {n_blocks, n_blocks},
        [OP_INVERSE_BENCH] = {16, 16},
    };
    return sizes[op];
}

#endif
