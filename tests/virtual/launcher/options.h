/* options.h: the launcher's command line. */
#ifndef VIRTUAL_OPTIONS_H
#define VIRTUAL_OPTIONS_H

#include "virtual/chip/fpga.h"

enum { MAX_EVENTS = 8, EXIT_MISUSED = 2 };

/* Something that happens once, when the link has carried so many bytes. */
struct event {
    uint64_t bytes;
    enum {
        EVENT_SIGNAL,
        EVENT_PAUSE,
        EVENT_UNPLUG,
        EVENT_USB_ERROR,
        EVENT_CONFIGURE,
        EVENT_SPOIL
    } kind;
    unsigned value; /* the signal, or the milliseconds */
};

struct options {
    const char *board, *second, *bitstream, *record, *awaited;
    const char *port; /* what followed @ in the board's name */
    char **command;
    struct faults faults;
    struct event events[MAX_EVENTS];
    unsigned event_count;
    /* Whole numbers are held as doubles too, so that one parser serves them all. */
    double seed, limit_s, fail_call, latency_ms, bit_mode, idcode;
    double baud_error_percent, clock_mhz, fast_mhz, pad_delay_ns;
    bool stats, never_skip, absent, no_permission, busy, full_speed, ft4232h, uart_eeprom, j29_open;
};
extern struct options options;

/* Fills `options`, or exits. */
void options_parse(int argc, char **argv);

_Noreturn void misused(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
