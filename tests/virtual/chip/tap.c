#include "tap.h"

enum { IDCODE = 0xe0, ER1 = 0x32, ER2 = 0x38 };
enum { ISC_ENABLE = 0xc6, ISC_DISABLE = 0x26, ISC_ERASE = 0x0e, BITSTREAM_BURST = 0x7a };
enum { READ_STATUS = 0x3c, CHECK_BUSY = 0xf0 };
enum { STATUS_DONE = 1 << 8, STATUS_ISC_ENABLE = 1 << 9, STATUS_CRC_ERROR = 3 << 23 };
#define PREAMBLE UINT32_C(0xffffbdb3)

enum {
    RESET,
    IDLE,
    SELECT_DR,
    CAPTURE_DR,
    SHIFT_DR,
    EXIT1_DR,
    PAUSE_DR,
    EXIT2_DR,
    UPDATE_DR,
    SELECT_IR,
    CAPTURE_IR,
    SHIFT_IR,
    EXIT1_IR,
    PAUSE_IR,
    EXIT2_IR,
    UPDATE_IR
};

/* The next state for TMS low and high. */
static const uint8_t next_state[][2] = {
    [RESET] = {IDLE, RESET},
    [IDLE] = {IDLE, SELECT_DR},
    [SELECT_DR] = {CAPTURE_DR, SELECT_IR},
    [CAPTURE_DR] = {SHIFT_DR, EXIT1_DR},
    [SHIFT_DR] = {SHIFT_DR, EXIT1_DR},
    [EXIT1_DR] = {PAUSE_DR, UPDATE_DR},
    [PAUSE_DR] = {PAUSE_DR, EXIT2_DR},
    [EXIT2_DR] = {SHIFT_DR, UPDATE_DR},
    [UPDATE_DR] = {IDLE, SELECT_DR},
    [SELECT_IR] = {CAPTURE_IR, RESET},
    [CAPTURE_IR] = {SHIFT_IR, EXIT1_IR},
    [SHIFT_IR] = {SHIFT_IR, EXIT1_IR},
    [EXIT1_IR] = {PAUSE_IR, UPDATE_IR},
    [PAUSE_IR] = {PAUSE_IR, EXIT2_IR},
    [EXIT2_IR] = {SHIFT_IR, UPDATE_IR},
    [UPDATE_IR] = {IDLE, SELECT_DR},
};

struct tap *tap_new(uint32_t idcode, struct fpga *design, const char *file) {
    struct tap *tap = allocate(sizeof *tap);
    *tap = (struct tap){.idcode = idcode,
                        .tdo = true,
                        .state = RESET,
                        .instruction = IDCODE,
                        .sram = sram_new(design, PREAMBLE, file),
                        .done = design && !file};
    return tap;
}

static void drive_jtagg(const struct tap *tap, struct fpga *user, bool tdi) {
    const bool shifting = tap->state == SHIFT_DR;
    uint32_t levels = tdi ? DRIVE_JTDI : 0;
    if (shifting && (tap->instruction == ER1 || tap->instruction == ER2))
        levels |= DRIVE_JSHIFT;
    if ((shifting || tap->state == CAPTURE_DR) && tap->instruction == ER1)
        levels |= DRIVE_JCE1;

    /* The hold hazard: logic on the rising edge gets the old outputs or the new, by chance. */
    const uint32_t outputs = DRIVE_JTDI | DRIVE_JSHIFT | DRIVE_JCE1;
    fpga_set(user, DRIVE_JTCK | (outputs & (uint32_t)noise()), DRIVE_JTCK | levels);
    fpga_settle(user);
    fpga_set(user, outputs, levels);
}

static uint32_t status(const struct tap *tap) {
    return (tap->done ? STATUS_DONE : 0U) | (tap->programming ? STATUS_ISC_ENABLE : 0U) |
           (tap->sram.state == SRAM_SPOILED ? STATUS_CRC_ERROR : 0U);
}

/* Every other instruction is taken for BYPASS, a register of one bit. The part is never busy. */
static bool has_long_register(const struct tap *tap) {
    return tap->instruction == IDCODE || tap->instruction == READ_STATUS ||
           tap->instruction == CHECK_BUSY;
}

static uint32_t capture(const struct tap *tap) {
    if (tap->instruction == IDCODE)
        return tap->idcode;
    return tap->instruction == READ_STATUS ? status(tap) : 0;
}

static void obey(struct tap *tap) {
    if (tap->instruction == ISC_ENABLE) {
        tap->programming = true;
    } else if (tap->instruction == ISC_ERASE && tap->programming) {
        tap->done = false;
        sram_erase(&tap->sram);
    } else if (tap->instruction == ISC_DISABLE && tap->programming) {
        tap->programming = false;
        tap->done = tap->done || sram_start(&tap->sram);
    }
}

void tap_rise(struct tap *tap, struct fpga *user, bool tms, bool tdi) {
    if (tap->state == SHIFT_DR && tap->instruction == BITSTREAM_BURST && tap->programming)
        sram_take(&tap->sram, tdi);
    if (tap->state == CAPTURE_IR)
        tap->shifter = 1;
    else if (tap->state == SHIFT_IR)
        tap->shifter = tap->shifter >> 1 | (uint32_t)tdi << 7;
    else if (tap->state == CAPTURE_DR)
        tap->shifter = capture(tap);
    else if (tap->state == SHIFT_DR)
        tap->shifter = tap->shifter >> 1 | (uint32_t)tdi << (has_long_register(tap) ? 31 : 0);
    tap->state = next_state[tap->state][tms];
    if (user)
        drive_jtagg(tap, user, tdi);
}

void tap_fall(struct tap *tap, struct fpga *user) {
    if (tap->state == RESET) {
        tap->instruction = IDCODE;
    } else if (tap->state == UPDATE_IR) {
        tap->instruction = (uint8_t)tap->shifter;
        obey(tap);
    }

    if (tap->state == SHIFT_DR && tap->instruction == ER1)
        tap->tdo = user && user->sense & SENSE_JTDO1;
    else if (tap->state == SHIFT_DR || tap->state == SHIFT_IR)
        tap->tdo = tap->shifter & 1;
    else
        tap->tdo = true; /* released, and pulled up */

    if (user) {
        fpga_set(user, DRIVE_JTCK, 0);
        fpga_settle(user);
    }
}
