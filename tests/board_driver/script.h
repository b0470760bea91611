/* script.h: stand-ins for libftdi, libusb, a serial port and a board, which misbehave as a test
 * tells them to.
 *
 * They are for the driver's error paths, and cost almost no time. They are lenient and know nothing
 * of pins or timing: the virtual board is what shows that the driver works. */
#ifndef TESTS_SCRIPT_H
#define TESTS_SCRIPT_H

#include "backends/board/catalog.h"
#include "support.h"

/* Offsets in the reply to IDENTIFY. */
enum { AT_MAGIC = 0, AT_VERSION = 4, AT_BOARD, AT_WIDTH, AT_OPTIONS, AT_CLOCK };
enum { AT_BUFFER_HIGH = 13, AT_MOST_BLOCKS_HIGH = 15 };

enum { SCRIPT_MAX_CHIPS = 3, SCRIPT_BUS = 1 };

struct libusb_device {
    uint16_t product; /* 0 ends the list */
    uint8_t address;
    const char *serial;
    bool denied;
};

typedef enum { DESIGN_AESFLOW, DESIGN_BLANK, DESIGN_ECHO, DESIGN_CHATTER, DESIGN_REPLAY } design;

typedef struct {
    /* USB */
    struct libusb_device chips[SCRIPT_MAX_CHIPS + 1];
    bool no_usb, busy, full_speed;
    int usb_errno, open_errno; /* libusb cannot start, or open a chip, for this reason */
    bool unplugged;
    bool mute;     /* no transfer finishes */
    bool deaf;     /* no write finishes */
    bool swallows; /* writes finish, and nothing comes of them */
    bool ignores_cancel;
    unsigned fail_call; /* this call, counting from 1, fails; allocations count too */
    unsigned interruptions;
    uint16_t eeprom;
    uint32_t idcode;
    unsigned idcode_glitches; /* bytes of it to damage */
    bool user_register;       /* the JTAG port has ER1 selected */

    /* The serial port, which `busy` and fail_call concern too */
    int port_errno;          /* of the call that fails, if not EIO */
    bool own_terminal;       /* it is the program's controlling one */
    uint32_t fixed_baud;     /* the only rate that its driver has, if not 0 */
    const char *listed_port; /* the one in /dev, or NULL */

    /* The board */
    design design;
    char channel;         /* the only one that is wired, if not 0 */
    uint32_t baud;        /* the only rate that works, if not 0 */
    uint32_t max_hz;      /* above this clock, if not 0, ... */
    size_t clean_bytes;   /* ... a reply is damaged after this many bytes */
    uint8_t identity[16]; /* its options also decide which operations the board knows */
    uint64_t wrong_block; /* this one, counting from 1, has a bit flipped under a good CRC */
    bool hasty_bench;     /* it reports fewer cycles than are possible */
    size_t damage_one_in; /* bytes flipped, dropped or repeated, each way */
    unsigned lose_keys;   /* KEY requests to ignore */
    rng random;

    /* What happened */
    unsigned calls, contexts, handles, transfers, keys_loaded, requests;
    uint8_t opened_address, bit_mode;
    bool reattaches, has_key;
    uint32_t rate;
    uint64_t blocks, waits;
    size_t plaintext_in_queue, plaintext_in_buffer; /* the blocks and bytes yet to be replaced */
} script_state;

extern script_state script;

/* Starts afresh, with one healthy board that suits the device name, at address 5. */
void script_reset(const char *device);

/* Replaces the serial port that leads to the board, and returns its path. A locked one will not
 * open. */
const char *script_port(bool locked);

/* Gives the board a bitstream with these options. */
void script_options(unsigned key_bits, bool inverse);

/* Adds FAST=yes to them, at this clock. */
void script_fast_clock(unsigned mhz);

/* Between these two, the large blocks that are allocated outlast free(), and can be searched. */
void heap_watch(void);
bool heap_holds(const uint8_t bytes[AESFLOW_BLOCK_BYTES]);
void heap_unwatch(void);

/* Whether this call is the one that script.fail_call names. */
bool script_fails(void);

/* The board's side, for the stand-in chip. */
void board_reset(void);
void board_receive(uint8_t byte);
bool board_transmit(uint8_t *byte);

#endif
