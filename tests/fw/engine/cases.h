/* cases.h: the groups of test_engine's cases, and the engines that each case can be run on. */
#ifndef TESTS_FW_CASES_H
#define TESTS_FW_CASES_H

#include "rig.h"

extern engine plain_8, plain_32, plain_128, both_192, both_256, fast_8, fast_32, fast_128;

/* cmocka's set-up and tear-down: a case's state is a rig on its engine. */
int open_rig(void **state);
int close_rig(void **state);

#define AT(width, test)                                                                            \
    { #test " at width " #width, test, open_rig, close_rig, &plain_##width }
#define AT_EVERY_WIDTH(test) AT(8, test), AT(32, test), AT(128, test)
#define WITH(bits, test)                                                                           \
    { #test " with the inverse and " #bits " bits", test, open_rig, close_rig, &both_##bits }
#define WITH_OPTIONS(test) WITH(192, test), WITH(256, test)
#define FAST_AT(width, test)                                                                       \
    { #test " on a fast clock, " #width " wide", test, open_rig, close_rig, &fast_##width }
#define FAST(test) FAST_AT(8, test), FAST_AT(32, test), FAST_AT(128, test)

/* Each returns how many failed. */
int run_cipher_cases(void);
int run_bench_cases(void);
int run_framing_cases(void);
int run_pace_cases(void);

#endif
