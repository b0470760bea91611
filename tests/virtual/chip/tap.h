/* tap.h: an ECP5's JTAG port (IEEE 1149.1), with the JTAGG primitive behind instruction ER1, and
 * the instructions of Lattice's TN1260 that load its SRAM. */
#ifndef VIRTUAL_TAP_H
#define VIRTUAL_TAP_H

#include "sram.h"

#define TAP_SHORTEST_PERIOD (40 * NS)

struct tap {
    uint32_t idcode;
    bool tdo;
    unsigned state;
    uint8_t instruction;
    uint32_t shifter;
    struct sram sram;
    bool programming, done; /* the status bits ISC_ENABLE and DONE */
};

/* With a file, the design runs only once that has been loaded. */
struct tap *tap_new(uint32_t idcode, struct fpga *design, const char *file);

/* The edges of TCK. `user` is the design behind JTAGG, or NULL if the bitstream has none. */
void tap_rise(struct tap *tap, struct fpga *user, bool tms, bool tdi);
void tap_fall(struct tap *tap, struct fpga *user);

#endif
