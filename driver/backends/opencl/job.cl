/* job.cl: what both kernels are asked to do. It is compiled in front of each, and the host defines
 * GROUP (the work-group size) and the values of STATES and KEYSTREAM (af_cl_work in program.h).
 *
 * Words are little-endian, so byte 0 of a state is the low byte of its first word. in and out may
 * be one buffer. The grid may be larger than the job.
 */

#define STATE_BYTES 16
#define SBOX_ENTRIES 256

#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void

uchar xtime(uchar b) {
    return (uchar)((b << 1) ^ ((b >> 7) * 0x1b));
}

uint big_endian(uint number) {
    return as_uint(as_uchar4(number).wzyx);
}

/* The index-th counter block. The blocks lie in runs of runs.z, which are numbered from the 64 bits
 * of runs.x (low) and runs.y. A run's number is XORed into the end of the nonce, and the last word,
 * which the host passes as a number, counts within the run. */
uint4 counter_block(uint4 counter, uint4 runs, uint index) {
    const uint run = index / runs.z;
    const uint place = index - run * runs.z;
    const uint low = runs.x + run;
    const uint carry = low < run;
    counter.y ^= big_endian(runs.y + carry);
    counter.z ^= big_endian(low);
    counter.w = big_endian(counter.w + place);
    return counter;
}
