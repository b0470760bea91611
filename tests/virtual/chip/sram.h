/* sram.h: an FPGA's configuration memory. A model is not made from a bitstream, so it starts only
 * if what arrives is a given file: every bit from the sync word to the end. */
#ifndef VIRTUAL_SRAM_H
#define VIRTUAL_SRAM_H

#include "fpga.h"

struct sram {
    struct fpga *design; /* or NULL */
    uint32_t sync_word, latest_bits;
    uint8_t *wanted; /* what follows that word; NULL if no bitstream will do */
    size_t wanted_bits, right_bits;
    enum { SRAM_SEEKING, SRAM_FILLING, SRAM_SPOILED, SRAM_FULL } state;
};

/* With a file, the design is erased until that has been loaded. */
struct sram sram_new(struct fpga *design, uint32_t sync_word, const char *file);

void sram_erase(struct sram *sram);

/* The next bit of a bitstream, whose bytes come most significant bit first. */
void sram_take(struct sram *sram, bool bit);

/* Starts the design if it is all there, and says so. */
bool sram_start(struct sram *sram);

#endif
