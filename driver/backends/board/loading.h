/* loading.h: all that `aesflow load` needs to know of a board. No other header of this folder is
 * for the command. Each failure sets aesflow_message(). */
#ifndef AESFLOW_LOADING_H
#define AESFLOW_LOADING_H

#include "aesflow.h"

/* What the user asked for. */
typedef struct {
    const char *device;
    bool flash;
    /* The options that the bitstream was built with. With none of them it may have any. */
    unsigned key_bits;
    bool inverse, fast;
} af_loading_order;

enum { AF_LOADING_TEXT_BYTES = 128 };

/* The strings that it points to are static, but for the order's. */
typedef struct {
    af_loading_order order;
    const char *board;
    char file_name[AF_LOADING_TEXT_BYTES]; /* that make gives the bitstream */
    char settings[AF_LOADING_TEXT_BYTES];  /* with which make builds it: BOARD=... */
    const char *file_type;                 /* the bitstream's extension */
    const char *note; /* what the user must know before this kind of load, or NULL */
} af_loading;

/* The USB chip that configures the FPGA. One that is not FTDI's is left for the loader to find. */
typedef struct {
    const char *const *loader_words; /* what tells openFPGALoader of it; NULL ends them */
    bool alone;                      /* no other attached chip could be taken for it */
    uint8_t bus, address;
} af_loading_chip;

/* Fails with AESFLOW_ERR_NAME unless the device is a board, and with AESFLOW_ERR_ARGUMENT if that
 * cannot be loaded in this way, or with these options. It touches no hardware. */
aesflow_err af_loading_plan(af_loading *out, const af_loading_order *order);

/* Also checks that the chip may be opened. */
aesflow_err af_loading_find_chip(af_loading_chip *out, const af_loading *loading);

/* After the loader has run: succeeds if the board answers as it should, options included, within
 * the time that it may need to start. */
aesflow_err af_loading_check_start(const af_loading *loading, const volatile sig_atomic_t *cancel);

#endif
