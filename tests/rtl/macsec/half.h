/* half.h: one half of examples/macsec, between a source and a sink that checks every byte. The
 * secure side is a Gigabit wire: it moves a byte a cycle, and rests between frames. */
#ifndef MACSEC_HALF_H
#define MACSEC_HALF_H

#include "rtl/pins.h"

enum {
    MOST_FRAME_BYTES = 1600,
    MOST_FRAMES = 1500,
    WIRE_GAP = 4 + 12 + 8 /* the FCS, the gap between frames and the preamble */
};

typedef struct {
    size_t size;
    uint8_t bytes[MOST_FRAME_BYTES];
} frame;

typedef struct {
    frame frames[MOST_FRAMES];
    size_t count, done, at; /* `at` is a byte of frames[done] */
    unsigned rest;          /* cycles for which the wire is not free */
} frames;

typedef struct {
    uint64_t sci;
    uint8_t key[BLOCK];
    uint8_t number; /* of the association */
    uint32_t first_packet;
} association;

typedef struct {
    bool valid, ready, last;
    uint8_t data;
} byte_stream;

typedef struct {
    pins ports;
    bool receives, rst, key_valid;
    bool holds_key; /* key_valid stays high once the key is taken */
    rng random;
    association keyed;
    unsigned plain_pace; /* the chance in a thousand that the plain side will move a byte */

    /* The other ports. */
    byte_stream in, out;
    bool shows_key, key_ready, dropped, stopped;
    uint32_t next_number;

    frames offered, owed;
    uint64_t cycles, drops;
    uint64_t wire_waits; /* cycles in which the wire had bytes to come, but moved none */
} half;

/* Powers it up in a random state, and resets it. */
half *half_open(bool receives);
void half_close(half *h);

void half_reset(half *h);
void half_give_key(half *h, const association *a);
void half_cycle(half *h);
/* Runs until all that is owed has come out, and then until anything else would have. */
void half_drain(half *h);

#endif
