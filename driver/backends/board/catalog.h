/* catalog.h: what the driver knows of each board and chip. The boards' rows are made by
 * mk/board-driver.mk from each board's board.mk. */
#ifndef AESFLOW_CATALOG_H
#define AESFLOW_CATALOG_H

#include "base/error.h"
#include "build.h"
#include "device/name.h"

/* USB product ids under FTDI's vendor id. */
enum { AF_FT2232H = 0x6010, AF_FT4232H = 0x6011, AF_FT232H = 0x6014, AF_FT231X = 0x6015 };

enum { AF_CHIP_TYPES = 4 };

typedef struct {
    uint16_t product;
    const char *name;
    bool high_speed; /* else its packets are small on any port */
    uint32_t top_baud;
} af_chip_type;

typedef enum { AF_UART, AF_SPI, AF_JTAG, AF_FIFO } af_link_kind;

/* One way in which a link may be wired. Revisions of a board can differ in chip and channel. */
typedef struct {
    af_link_kind link;
    uint16_t product; /* 0 ends a list */
    char channel;     /* 'A' to 'D' */
    uint8_t idle;     /* MPSSE only: the low port's levels at rest, and which pins are outputs */
    uint8_t outputs;
    const char *hint; /* what else to check when nothing answers, or NULL */
} af_port;

/* How openFPGALoader reaches the FPGA through one kind of chip. */
typedef struct {
    uint16_t product;         /* 0 ends a list */
    const char *const *words; /* NULL ends them */
} af_loader;

typedef struct {
    const char *name;
    const char *series;   /* the name less its size; boards of one series share an id */
    uint8_t id;           /* as IDENTIFY reports it */
    uint32_t idcode;      /* 0 for a part without JTAG */
    const af_port *ports; /* link by link, the default first. None without an FTDI chip */
    uint32_t baud;        /* of its UART as it is usually built, or 0 if it has none */
    af_port serial;       /* that UART, through a serial port */
    const char *no_port;  /* why that way is closed, or NULL */
    const af_loader *loaders;
    const char *const *own_loader; /* without an FTDI chip: the words, or NULL if there is no way */
    const unsigned *fast_mhz;      /* the clocks that FAST=yes takes, fastest first; 0 ends them */
    const af_build *builds;        /* those that it has room for */
    const char *file_type;         /* the bitstream's extension */
    bool flash_only;               /* SRAM cannot be loaded */
    const char *sram_note;         /* what the user must know first, or NULL */
    const char *flash_note;        /* likewise */
} af_board;

/* A board and one of its links. */
typedef struct {
    const af_board *board;
    af_link_kind link;
    const char *port; /* the path of a serial port, in the af_name; NULL for the chip on USB */
    char name[128];   /* BOARD:LINK, and @PORT as far as it fits */
} af_target;

/* `serial`: any design that speaks the protocol on a serial port. It is not among the boards. */
extern const af_board af_any_board;

/* The index-th board, or NULL after the last. */
const af_board *af_board_at(size_t index);

bool af_board_takes(const af_board *board, af_build build);

/* Whether openFPGALoader can load it. */
static inline bool af_board_has_loader(const af_board *board) {
    return board->loaders->product || board->own_loader;
}

/* NULL for a chip that the driver does not know. */
const af_chip_type *af_find_chip_type(uint16_t product);

const char *af_link_name(af_link_kind link);

/* Looks up the board and link of a device name; AESFLOW_ERR_NAME lists the valid ones. */
aesflow_err af_find_target(af_target *out, const af_name *name);

#endif
