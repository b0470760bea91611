/* common.h: what the tests of the core's tops share. */
#ifndef CORE_COMMON_H
#define CORE_COMMON_H

#include "support.h"

enum {
    BLOCK = 16,
    /* A healthy core of any configuration answers well within this many cycles. */
    PATIENCE = 2000
};

/* NIST SP 800-38A appendix F. */
#define SP_KEY "2b7e151628aed2a6abf7158809cf4f3c"
#define SP_PLAINTEXT                                                                               \
    "6bc1bee22e409f96e93d7e117393172aae2d8a571e03ac9c9eb76fac45af8e51"                             \
    "30c81c46a35ce411e5fbc1191a0a52eff69f2445df4f9b17ad2b417be66c3710"

/* Chances, in a thousand and each cycle, that the source offers a beat, that the sink is ready,
 * and that a new key is offered. */
typedef struct {
    unsigned source, sink, key;
} traffic;
enum { ALWAYS = 1000 };

bool chance(rng *r, unsigned in_a_thousand);

/* Models opened after this start with random values in every register and RAM. */
void randomise_power_up(rng *r);

/* The least and the most of some counts, and that as the docs write it. It starts as zeros. */
typedef struct {
    uint64_t least, most;
    char text[48];
} range;

void widen(range *r, uint64_t value);

/* Fails, and shows the row, unless a line of that page equals it. */
enum { MOST_ROW_BYTES = 2048 };
void assert_documented(const char *path, const char *row);

#endif
