#include "advice.h"

#include <inttypes.h>

enum { HZ_PER_MHZ = 1000000 };

#define SAY(advice, ...) af_append((advice)->text, sizeof(advice)->text, __VA_ARGS__)

/* The line keeps the link, and the UART's rate if that is not the board's usual one. */
static void say_make_line(af_advice *advice, af_running running, af_build build, unsigned mhz) {
    const af_board *board = running.target->board;
    const uint32_t rate = running.link_rate;
    SAY(advice, "'make %s BOARD=%s LINK=%s%s", af_board_has_loader(board) ? "load" : "bitstream",
        board->name, af_link_name(running.target->link), af_spell_build(build, AF_FOR_MAKE).text);
    if (mhz)
        SAY(advice, " MHZ=%u", mhz);
    /* A slower clock may not have the fastest rate, and make then takes the next. */
    if (running.target->link == AF_UART && rate != board->baud)
        SAY(advice, " BAUD=%" PRIu32, rate);
    if (af_board_has_loader(board) && running.target->port)
        SAY(advice, " PORT=%s", running.target->port);
    SAY(advice, "%s'", board->flash_only ? " FLASH=yes" : "");
}

af_advice af_advise_build(af_running running, af_build needed) {
    const af_board *board = running.target->board;
    af_advice advice = {""};
    if (board == &af_any_board) {
        SAY(&advice, "build the design with other KEY_BITS or INVERSE");
    } else if (!af_board_takes(board, needed)) {
        SAY(&advice, "%s has no room for%s, so use another device, such as sim", board->name,
            af_spell_build(needed, AF_FOR_MAKE).text);
    } else {
        SAY(&advice, "load a bitstream that has it, with ");
        say_make_line(&advice, running, needed, 0);
    }
    return advice;
}

af_advice af_advise_on_errors(af_running running, const char *usual) {
    af_advice advice = {""};
    if (!running.build.fast) {
        SAY(&advice, "%s", usual);
        return advice;
    }
    const unsigned mhz = running.clock_hz / HZ_PER_MHZ;
    const unsigned *slower = running.target->board->fast_mhz;
    while (*slower >= mhz && *slower)
        slower++;
    SAY(&advice, "the cipher's clock of %u MHz is too fast for this board; build a slower one",
        mhz);
    if (running.target->board == &af_any_board)
        return advice;
    af_build build = running.build;
    build.fast = *slower != 0;
    SAY(&advice, ", with ");
    say_make_line(&advice, running, build, *slower);
    return advice;
}
