/* ice40.h: an iCE40's configuration port, as Lattice's boards wire it to channel A (TN1248).
 *
 * The flash holds the design that the run began with, and cannot be written. */
#ifndef VIRTUAL_ICE40_H
#define VIRTUAL_ICE40_H

#include "sram.h"

enum {
    ICE40_SCK = 0x01,
    ICE40_DATA = 0x02,
    ICE40_SELECT_N = 0x10,
    ICE40_CDONE = 0x40,
    ICE40_CRESET_N = 0x80
};

struct ice40 {
    struct sram sram;
    struct fpga *in_flash; /* NULL if that is blank */
    enum { ICE40_BOOTED, ICE40_IN_RESET, ICE40_AWAITING_BITSTREAM, ICE40_LOADED } state;
    uint8_t low;
    unsigned clocks_since_full;
};

/* With a file, the flash is blank and the design runs once that has been loaded. */
struct ice40 *ice40_new(struct fpga *design, const char *file);

/* `low` has a bit for each pin that the chip drives low. */
void ice40_drive(struct ice40 *ice40, uint8_t low);

/* The level of CDONE. */
bool ice40_is_done(const struct ice40 *ice40);

#endif
