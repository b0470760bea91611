/* fpga.h: a configured FPGA: a Verilated board top in a shared object, and its clock. */
#ifndef VIRTUAL_FPGA_H
#define VIRTUAL_FPGA_H

#include "model.h"
#include "run.h"

#include <stdio.h>

enum link { LINK_UART, LINK_SPI, LINK_JTAG, LINK_FIFO, LINKS };

/* The 32-bit words of the output of hdl/harness.v. */
enum { OUT_SENSE, OUT_PROBE, OUT_CLOCK_HZ, OUT_BAUD, OUT_WORDS };

/* The bits of its first input word, of OUT_SENSE (pins) and of OUT_PROBE (what only a model can
 * tell). */
enum {
    DRIVE_DATA = 0xff, /* the levels on xDBUS0 to 7 */
    DRIVE_RXF_N = 1 << 8,
    DRIVE_TXE_N = 1 << 9,
    DRIVE_JTCK = 1 << 10,
    DRIVE_JTDI = 1 << 11,
    DRIVE_JSHIFT = 1 << 12,
    DRIVE_JCE1 = 1 << 13,
    DRIVE_SPOIL = 1 << 14,      /* makes a -flawed model compute wrongly */
    DRIVE_CLKOUT = 1 << 15,     /* each change is one whole cycle */
    DRIVE_CLOCK = 1 << 16,      /* the same, for the system clock */
    DRIVE_FAST_CLOCK = 1 << 17, /* and for the cipher's own */

    SENSE_DATA = 0xff,
    SENSE_ENABLE_SHIFT = 8, /* eight bits: the FPGA drives that pin of xDBUS */
    SENSE_RD_N = 1 << 16,
    SENSE_WR_N = 1 << 17,
    SENSE_SIWU_N = 1 << 18,
    SENSE_OE_N = 1 << 19,
    SENSE_JTDO1 = 1 << 20,
    SENSE_STROBES = SENSE_RD_N | SENSE_WR_N | SENSE_SIWU_N | SENSE_OE_N,

    PROBE_BYTE = 0xff,
    PROBE_HEARD = 1 << 8,  /* the engine takes PROBE_BYTE at the next edge */
    PROBE_BUSY = 1 << 9,   /* the clock must run even if no pin moves */
    PROBE_AWAKE = 1 << 10, /* the engine is out of reset */
    PROBE_LINK_SHIFT = 11,
    PROBE_FAST_MHZ_SHIFT = 16 /* 0 if the cipher has no clock of its own */
};

struct fpga_settings {
    double clock_hz, fast_hz; /* 0: that of the design */
    bool never_skip;
    FILE *record; /* receives every byte that the engine takes, or NULL */
};

struct fpga {
    struct fpga_settings settings;
    enum link link;
    uint32_t baud;
    bool blank;
    uint32_t drive, sense, probe;
    picos period, next_edge;
    picos fast_period, next_fast_edge; /* NEVER without that clock */
    uint64_t age;                      /* cycles since configuration */
    unsigned quiet;                    /* cycles since anything happened */
    const model_type *type;
    void *model;
};

struct fpga *fpga_load(const char *path, const struct fpga_settings *settings);

/* Puts every register and RAM back as it is after configuration. */
void fpga_configure(struct fpga *fpga);

/* Leaves the FPGA blank, driving no pin, until fpga_configure(). */
void fpga_erase(struct fpga *fpga);

/* Sets inputs. The model sees them at its next clock edge or fpga_settle(), as set up in time. */
static inline void fpga_set(struct fpga *fpga, uint32_t mask, uint32_t levels) {
    const uint32_t changed = (fpga->drive ^ levels) & mask;
    fpga->drive ^= changed;
    if (changed)
        fpga->quiet = 0;
}

/* Evaluates the model now: for an input that may be a clock. */
void fpga_settle(struct fpga *fpga);

/* Whether clocks can be left out, as nothing will happen until an input changes. */
bool fpga_is_idle(const struct fpga *fpga);

/* Runs the system clock up to `until` and returns that time, or an earlier one if `sense` changed
 * then. */
picos fpga_run(struct fpga *fpga, picos until);

#endif
