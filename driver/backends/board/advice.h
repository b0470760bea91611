/* advice.h: the `make load` lines that messages give. */
#ifndef AESFLOW_BOARD_ADVICE_H
#define AESFLOW_BOARD_ADVICE_H

#include "catalog.h"

/* A board, and the bitstream that it is running. */
typedef struct {
    const af_target *target;
    af_build build;
    uint32_t link_rate, clock_hz;
} af_running;

typedef struct {
    char text[AF_MESSAGE_BYTES / 2];
} af_advice;

/* How to get a bitstream with these options onto the board, or that it has no room for one. */
af_advice af_advise_build(af_running running, af_build needed);

/* What to do about wrong results. That is `usual`, unless the cipher has a fast clock. */
af_advice af_advise_on_errors(af_running running, const char *usual);

#endif
