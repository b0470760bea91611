/* test_engine.c: fw_engine keeps docs/protocol.md, at its ports. */
#include "cases.h"

extern const model_type engine_8, engine_32, engine_128;
extern const model_type engine_8_256_inverse, engine_32_192_inverse;
extern const model_type engine_8_fast, engine_32_fast, engine_128_inverse_fast;

engine plain_8 = {&engine_8, .width = 8, .key_bits = 128};
engine plain_32 = {&engine_32, .width = 32, .key_bits = 128};
engine plain_128 = {&engine_128, .width = 128, .key_bits = 128};
engine both_192 = {&engine_32_192_inverse, .width = 32, .key_bits = 192, .inverse = true};
engine both_256 = {&engine_8_256_inverse, .width = 8, .key_bits = 256, .inverse = true};
engine fast_8 = {&engine_8_fast, .width = 8, .key_bits = 128, .fast_ratio = 2};
engine fast_32 = {&engine_32_fast, .width = 32, .key_bits = 128, .fast_ratio = 1.5};
engine fast_128 = {&engine_128_inverse_fast, .width = 128, .key_bits = 128, .inverse = true,
                   .fast_ratio = 2.7};

int open_rig(void **state) {
    *state = rig_open(*state);
    return 0;
}

int close_rig(void **state) {
    rig_close(*state);
    return 0;
}

int main(void) {
    int failed = 0;
    failed += run_cipher_cases();
    failed += run_bench_cases();
    failed += run_framing_cases();
    failed += run_pace_cases();
    return test_exit(failed);
}
