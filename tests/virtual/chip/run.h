/* run.h: what every part of one run shares: time, chance, the counters and the way to fail. */
#ifndef VIRTUAL_RUN_H
#define VIRTUAL_RUN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Simulated time, in picoseconds. */
typedef uint64_t picos;
#define NS UINT64_C(1000)
#define US (1000 * NS)
#define MS (1000 * US)
#define SECOND (1000 * MS)
#define NEVER UINT64_MAX

static inline uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

enum { EXIT_STRICT = 125 };

struct counters {
    uint64_t bytes_out, bytes_in; /* on the link, before any fault */
    uint64_t flipped, dropped, repeated, stalls;
    uint64_t garbled, overruns, resets, cycles, usb_calls, polls, loaded_bytes;
    picos contention;
};
extern struct counters counters;

/* Ends the run with EXIT_STRICT, for something that real hardware would not forgive. */
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* calloc that fails the run. */
void *allocate(size_t size);

/* The chance of each fault for each byte, and one planted flip. */
struct faults {
    double flip, drop, repeat, stall;
    uint64_t pattern;       /* flip the last of these bytes on their way to the board... */
    unsigned pattern_bytes; /* 0: never */
    uint64_t occurrence;    /* ...the nth time that they pass */
};
void faults_start(const struct faults *faults, uint64_t seed);

/* Seeded chance for the things that vary on a healthy link: phases, gaps and races. */
uint64_t noise(void);

/* Counts a byte that crosses the link and may flip a bit of it. Returns how many times it arrives:
 * 0, 1 or 2. */
enum direction { TO_BOARD, TO_HOST };
unsigned faults_cross(uint8_t *byte, enum direction direction);

/* How long the host is to stall because of the bytes since the last call; mostly 0. */
picos faults_take_stall(void);

#endif
