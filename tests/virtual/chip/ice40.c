#include "ice40.h"

enum { SYNC_WORD = 0x7eaa997e, CLOCKS_TO_WAKE = 49 };

struct ice40 *ice40_new(struct fpga *design, const char *file) {
    struct ice40 *ice40 = allocate(sizeof *ice40);
    *ice40 = (struct ice40){.sram = sram_new(design, SYNC_WORD, file),
                            .in_flash = file ? NULL : design,
                            .state = ICE40_BOOTED};
    return ice40;
}

static void enter_reset(struct ice40 *ice40) {
    ice40->state = ICE40_IN_RESET;
    ice40->clocks_since_full = 0;
    counters.resets++;
    sram_erase(&ice40->sram);
}

/* The select's level at this moment says where the bitstream is to come from. */
static void leave_reset(struct ice40 *ice40, bool selected) {
    ice40->state = selected ? ICE40_AWAITING_BITSTREAM : ICE40_BOOTED;
    if (!selected && ice40->in_flash)
        fpga_configure(ice40->in_flash);
}

static void clock_in(struct ice40 *ice40, bool selected, bool bit) {
    if (ice40->sram.state != SRAM_FULL) {
        if (selected)
            sram_take(&ice40->sram, bit);
    } else if (++ice40->clocks_since_full == CLOCKS_TO_WAKE && sram_start(&ice40->sram)) {
        ice40->state = ICE40_LOADED;
    }
}

void ice40_drive(struct ice40 *ice40, uint8_t low) {
    const bool reset = low & ICE40_CRESET_N;
    const bool selected = low & ICE40_SELECT_N;
    const bool clock_rises = ice40->low & ~low & ICE40_SCK;
    ice40->low = low;
    if (reset && ice40->state != ICE40_IN_RESET)
        enter_reset(ice40);
    else if (!reset && ice40->state == ICE40_IN_RESET)
        leave_reset(ice40, selected);
    else if (clock_rises && ice40->state == ICE40_AWAITING_BITSTREAM)
        clock_in(ice40, selected, !(low & ICE40_DATA));

    /* The flash would take a link's data as commands. */
    if (selected && ice40->state == ICE40_BOOTED)
        fail("the host selected the configuration flash (ADBUS4 low) without resetting the FPGA");
}

bool ice40_is_done(const struct ice40 *ice40) {
    return ice40->state == ICE40_LOADED || (ice40->state == ICE40_BOOTED && ice40->in_flash);
}
