/* natural.cl: FIPS 197 as it is written, with one work-item for each byte of a state. It is the
 * baseline that tuned.cl is measured against, so it stays plain: AES-128, forward. GROUP is a
 * multiple of 16.
 *
 * In each step, i is the work-item's byte: row i % 4 of column i / 4.
 */

#define ROUNDS 10
#define ROUND_KEY_BYTES (STATE_BYTES * (ROUNDS + 1))

void sub_bytes(__local uchar *state, __local const uchar *sbox, uint i) {
    state[i] = sbox[state[i]];
}

void shift_rows(__local uchar *to, __local const uchar *from, uint i) {
    to[i] = from[(i + 4 * (i % 4)) % STATE_BYTES];
}

void mix_columns(__local uchar *to, __local const uchar *from, uint i) {
    __local const uchar *column = from + i / 4 * 4;
    const uchar a = column[i % 4];
    const uchar b = column[(i + 1) % 4];
    const uchar c = column[(i + 2) % 4];
    const uchar d = column[(i + 3) % 4];
    to[i] = xtime(a) ^ xtime(b) ^ b ^ c ^ d;
}

void add_round_key(__local uchar *state, __local const uchar *round_key, uint i) {
    state[i] ^= round_key[i];
}

uchar byte_of(uint4 block, uint i) {
    const uint word = i < 4 ? block.x : i < 8 ? block.y : i < 12 ? block.z : block.w;
    return (uchar)(word >> (8 * (i % 4)));
}

KERNEL encipher(__global uchar *out, __global const uchar *in, __constant uchar *host_round_keys,
                __constant uchar *host_sbox, uint blocks, uint work, uint4 counter, uint4 runs) {
    __local uchar states[GROUP];
    __local uchar workings[GROUP];
    __local uchar sbox[SBOX_ENTRIES];
    __local uchar round_keys[ROUND_KEY_BYTES];

    const uint item = (uint)get_local_id(0);
    const uint i = item % STATE_BYTES;
    const size_t at = get_global_id(0);
    const uint block = (uint)(at / STATE_BYTES);
    __local uchar *state = states + item / STATE_BYTES * STATE_BYTES;
    __local uchar *working = workings + item / STATE_BYTES * STATE_BYTES;

    for (uint n = item; n < SBOX_ENTRIES; n += GROUP)
        sbox[n] = host_sbox[n];
    for (uint n = item; n < ROUND_KEY_BYTES; n += GROUP)
        round_keys[n] = host_round_keys[n];

    /* Work-items past the end of the job run on, because all must reach each barrier. */
    const uchar data = block < blocks && work != KEYSTREAM ? in[at] : 0;
    state[i] = work == STATES ? data : byte_of(counter_block(counter, runs, block), i);
    barrier(CLK_LOCAL_MEM_FENCE);

    /* A barrier comes before each step that reads the bytes of other work-items. It also keeps
     * their next writes behind the reads of the step before. */
    add_round_key(state, round_keys, i);
    for (uint round = 1; round < ROUNDS; round++) {
        sub_bytes(state, sbox, i);
        barrier(CLK_LOCAL_MEM_FENCE);
        shift_rows(working, state, i);
        barrier(CLK_LOCAL_MEM_FENCE);
        mix_columns(state, working, i);
        add_round_key(state, round_keys + STATE_BYTES * round, i);
    }
    sub_bytes(state, sbox, i);
    barrier(CLK_LOCAL_MEM_FENCE);
    shift_rows(working, state, i);
    add_round_key(working, round_keys + STATE_BYTES * ROUNDS, i);

    if (block < blocks)
        out[at] = work == STATES ? working[i] : working[i] ^ data;
}
