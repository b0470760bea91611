/* tuned.cl: whole states for each work-item, by 16 look-ups a round in a table of SubBytes and
 * MixColumns. It takes any number of rounds, and either direction: the equivalent inverse cipher
 * (FIPS 197, 5.3.5) has the same steps with another table.
 *
 * Local memory holds COPIES of the table (a power of two), interleaved word by word, and work-item
 * n reads only copy n % COPIES. With a copy for each of 32 banks, no two lanes ever share a bank.
 * That leaves room for one table; the other three rows are rotations of it.
 *
 * A GPU has time for about two integer instructions a look-up, so the address arithmetic decides
 * the speed.
 */

#define MAX_ROUNDS 14
#define ENTRY_BYTES (4u * COPIES)

#ifdef NVIDIA_DP4A
/* A dot product of bytes selects, scales and offsets in one instruction, and runs on the
 * multiplier, which is otherwise idle. */
uint entry_offset(uint column, uint row, uint copy_offset) {
    uint offset;
    asm("dp4a.u32.u32 %0, %1, %2, %3;"
        : "=r"(offset)
        : "r"(column), "r"(ENTRY_BYTES << (8 * row)), "r"(copy_offset));
    return offset;
}
#else
/* In bytes and with an OR, this is a shift and one logic instruction; an array index is more. */
uint entry_offset(uint column, uint row, uint copy_offset) {
    return (((column >> (8 * row)) & 0xffu) * ENTRY_BYTES) | copy_offset;
}
#endif

#define ENTRY(column, row)                                                                         \
    (*(__local const uint *)((__local const uchar *)table + entry_offset(column, row, copy_offset)))

/* ShiftRows is the choice of columns: row r comes from the r-th argument. */
#define MIXED(a, b, c, d)                                                                          \
    (ENTRY(a, 0) ^ rotate(ENTRY(b, 1), 8u) ^ rotate(ENTRY(c, 2), 16u) ^ rotate(ENTRY(d, 3), 24u))

/* The last round has no MixColumns, and takes the S-box from the middle bytes of an entry. */
#define UNMIXED(a, b, c, d)                                                                        \
    (((ENTRY(a, 0) >> 8) & 0x000000ffu) | (ENTRY(b, 1) & 0x0000ff00u) |                            \
     (ENTRY(c, 2) & 0x00ff0000u) | ((ENTRY(d, 3) << 8) & 0xff000000u))

/* No factor of InvMixColumns is 1, but their sum is. So the bytes of an entry add up to the inverse
 * S-box, which then needs no table of its own. */
#define INVERSE_UNMIXED(a, b, c, d)                                                                \
    (sum_of_bytes(ENTRY(a, 0)) | sum_of_bytes(ENTRY(b, 1)) << 8 |                                  \
     sum_of_bytes(ENTRY(c, 2)) << 16 | sum_of_bytes(ENTRY(d, 3)) << 24)

#define ROUND(COLUMN, s, round_key)                                                                \
    ((uint4)(COLUMN(s.x, s.y, s.z, s.w), COLUMN(s.y, s.z, s.w, s.x), COLUMN(s.z, s.w, s.x, s.y),   \
             COLUMN(s.w, s.x, s.y, s.z)) ^                                                         \
     (round_key))

uint sum_of_bytes(uint word) {
    const uint pairs = word ^ (word >> 16);
    return (pairs ^ (pairs >> 8)) & 0xffu;
}

/* With the columns in the order 0, 3, 2, 1, ShiftRows is InvShiftRows. The inverse keeps its states
 * and round keys so, and a second call puts them back. */
uint4 oriented(uint4 block, bool inverse) {
    return inverse ? block.xwzy : block;
}

/* MixColumns of a column that has only row 0: the byte times 02, 01, 01 and 03. */
uint mixed(uint x1) {
    const uint x2 = xtime(x1);
    return x2 | x1 << 8 | x1 << 16 | (x2 ^ x1) << 24;
}

/* InvMixColumns of the same: times 0e, 09, 0d and 0b. */
uint inverse_mixed(uint x1) {
    const uint x2 = xtime(x1);
    const uint x4 = xtime(x2);
    const uint x8 = xtime(x4);
    return (x8 ^ x4 ^ x2) | (x8 ^ x1) << 8 | (x8 ^ x4 ^ x1) << 16 | (x8 ^ x2 ^ x1) << 24;
}

/* The inverse's table is written where the S-box points, which inverts the S-box. */
void fill_table(__local uint *table, __constant uchar *sbox, bool inverse) {
    for (uint n = (uint)get_local_id(0); n < SBOX_ENTRIES * COPIES; n += GROUP) {
        const uint byte = n / COPIES;
        const uint copy = n % COPIES;
        if (inverse)
            table[sbox[byte] * COPIES + copy] = inverse_mixed(byte);
        else
            table[byte * COPIES + copy] = mixed(sbox[byte]);
    }
}

/* round_keys has MAX_ROUNDS + 1 blocks, in the order of their use. */
KERNEL encipher(__global uint4 *out, __global const uint4 *in, __constant uint4 *round_keys,
                __constant uchar *sbox, uint blocks, uint work, uint4 counter, uint4 runs,
                uint rounds, uint inverse) {
    __local uint table[SBOX_ENTRIES * COPIES];
    fill_table(table, sbox, inverse);
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint copy_offset = 4 * ((uint)get_local_id(0) % COPIES);

    /* These stay in registers as long as every index is a constant, so the rounds are written out.
     * Reading a round key in each round would cost a fifth of the speed. They are oriented here,
     * not on the host, as NVIDIA's compiler then keeps them in registers that a warp shares. */
    uint4 keys[MAX_ROUNDS];
#pragma unroll
    for (uint round = 0; round < MAX_ROUNDS; round++)
        keys[round] = oriented(round_keys[round], inverse);
    const uint4 last_key = oriented(round_keys[rounds], inverse);

    /* A small grid strides over a large job, so that the table is filled seldom. Each block is read
     * one turn early, so that the rounds of the one before hide the wait. */
    const uint stride = (uint)get_global_size(0);
    const uint first = (uint)get_global_id(0);
    const uint readable = work == KEYSTREAM ? 0 : blocks;
    uint4 next = first < readable ? in[first] : 0;
    for (uint block = first; block < blocks; block += stride) {
        const uint4 data = next;
        if (block + stride < readable)
            next = in[block + stride];

        uint4 s = work == STATES ? oriented(data, inverse) : counter_block(counter, runs, block);
        s ^= keys[0];
        s = ROUND(MIXED, s, keys[1]);
        s = ROUND(MIXED, s, keys[2]);
        s = ROUND(MIXED, s, keys[3]);
        s = ROUND(MIXED, s, keys[4]);
        s = ROUND(MIXED, s, keys[5]);
        s = ROUND(MIXED, s, keys[6]);
        s = ROUND(MIXED, s, keys[7]);
        s = ROUND(MIXED, s, keys[8]);
        s = ROUND(MIXED, s, keys[9]);
        if (rounds > 10) {
            s = ROUND(MIXED, s, keys[10]);
            s = ROUND(MIXED, s, keys[11]);
        }
        if (rounds > 12) {
            s = ROUND(MIXED, s, keys[12]);
            s = ROUND(MIXED, s, keys[13]);
        }
        if (inverse)
            s = oriented(ROUND(INVERSE_UNMIXED, s, last_key), true);
        else
            s = ROUND(UNMIXED, s, last_key);
        out[block] = work == STATES ? s : s ^ data;
    }
}
