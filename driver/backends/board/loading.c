#include "loading.h"

#include "connection.h"

#include <limits.h>
#include <stdio.h>
#include <unistd.h>

/* A large ECP5 takes seconds to read its flash, and until then looks blank. A serial port takes a
 * moment to come back. */
enum { START_SECONDS = 10 };

static aesflow_err find_target(af_target *target, af_name *name, const char *device) {
    const aesflow_err err = af_parse_name(name, device);
    return err ? err : af_find_target(target, name);
}

static af_build build_of(const af_loading_order *order) {
    const size_t key_len = order->key_bits ? order->key_bits / CHAR_BIT : AF_PLAIN_BUILD.key_len;
    return (af_build){.key_len = key_len, .inverse = order->inverse, .fast = order->fast};
}

aesflow_err af_loading_plan(af_loading *out, const af_loading_order *order) {
    af_target target;
    af_name name;
    const aesflow_err err = find_target(&target, &name, order->device);
    if (err)
        return err;
    const af_board *board = target.board;
    const af_build build = build_of(order);
    if (!af_board_has_loader(board))
        return af_fail(AESFLOW_ERR_ARGUMENT, "openFPGALoader cannot load %s; %s", board->name,
                       board->flash_note ? board->flash_note : "use that board's own tool");
    if (!af_board_takes(board, build)) {
        const af_build_words flags = af_spell_build(build, AF_FOR_LOAD);
        return af_fail(AESFLOW_ERR_ARGUMENT,
                       "%s has no %s for%s; docs/boards.md lists the options of each board",
                       board->name, build.fast ? "bitstream" : "room", flags.text);
    }
    if (board->flash_only && !order->flash)
        return af_fail(AESFLOW_ERR_ARGUMENT,
                       "%s is wired to load only from its flash; add --flash (FLASH=yes with "
                       "make), which replaces the design stored there",
                       board->name);
    *out = (af_loading){.order = *order,
                        .board = board->name,
                        .file_type = board->file_type,
                        .note = order->flash ? board->flash_note : board->sram_note};
    const char *link = af_link_name(target.link);
    const af_build_words suffix = af_spell_build(build, AF_IN_FILENAME);
    const af_build_words options = af_spell_build(build, AF_FOR_MAKE);
    af_append(out->file_name, sizeof out->file_name, "%s-%s%s.%s", board->name, link, suffix.text,
              board->file_type);
    af_append(out->settings, sizeof out->settings, "BOARD=%s LINK=%s%s", board->name, link,
              options.text);
    return AESFLOW_OK;
}

static aesflow_err choose_chip(af_choice *out, const af_target *target, const af_name *name) {
    af_products products = {0};
    for (const af_loader *loader = target->board->loaders; loader->product; loader++)
        af_add_product(&products, loader->product);
    if (target->link != AF_FIFO && !target->port)
        return af_choose_chip(out, target, &products, name);

    /* The name's selector is for the link, and does not lead to this chip. */
    const aesflow_err err = af_choose_chip(out, target, &products, &(af_name){0});
    if (err != AESFLOW_ERR_NAME)
        return err;
    return af_fail(
        err, "more than one USB device could be the %s, and %s; unplug the other %s while loading",
        target->board->name,
        target->port ? "a serial port does not tell them apart"
                     : "a selector after ':fifo' names the FT232H",
        af_chip_name(products.ids[0]));
}

aesflow_err af_loading_find_chip(af_loading_chip *out, const af_loading *loading) {
    af_target target;
    af_name name;
    af_choice choice;
    aesflow_err err = find_target(&target, &name, loading->order.device);
    if (!err && target.board->own_loader) {
        *out = (af_loading_chip){target.board->own_loader, .alone = true};
        return AESFLOW_OK;
    }
    if (err || (err = choose_chip(&choice, &target, &name)))
        return err;
    const af_loader *loader = target.board->loaders;
    while (loader->product != choice.chip.product)
        loader++;
    *out = (af_loading_chip){loader->words, choice.alone, choice.chip.bus, choice.chip.address};
    err = af_check_access(&choice);
    af_choice_free(&choice);
    return err;
}

/* A load that failed in silence leaves the earlier bitstream, which may have other options. */
static aesflow_err check_options(af_connection *c, const af_loading_order *order) {
    const bool any_will_do = !order->key_bits && !order->inverse && !order->fast;
    if (any_will_do || af_same_build(c->build, build_of(order)))
        return AESFLOW_OK;
    c->unloaded = true;
    const af_build_words options = af_spell_build(c->build, AF_FOR_MAKE);
    return af_fail(AESFLOW_ERR_INCOMPATIBLE, "%s has a bitstream that was built with%s; %s",
                   c->target.name, *options.text ? options.text : " no option", c->remedy);
}

/* Opens the board and closes it again. *too_soon says that waiting might mend the failure. */
static aesflow_err try_board(bool *too_soon, const af_loading *loading, const af_name *name,
                             const aesflow_options *options) {
    /* The usual advice would be to run the command that has just failed. */
    af_connection connection = {0};
    (void)snprintf(
        connection.remedy, sizeof connection.remedy,
        "%s%scheck that the file is this release's bitstream for that board, link and options",
        loading->note ? loading->note : "", loading->note ? "; also " : "");
    aesflow_err err = af_connect(&connection, name, options);
    if (!err)
        err = check_options(&connection, &loading->order);
    /* A serial port goes while the loader has its chip, and takes a moment to come back. */
    *too_soon = connection.unloaded || (err == AESFLOW_ERR_ABSENT && connection.target.port);
    if (connection.unloaded)
        err = af_fail(err, "the load failed%s: %s",
                      connection.link.port->hint ? ", or the board cannot be reached" : "",
                      aesflow_message());
    af_disconnect(&connection);
    return err;
}

aesflow_err af_loading_check_start(const af_loading *loading, const volatile sig_atomic_t *cancel) {
    const aesflow_options options = {.size = sizeof options, .cancel = cancel};
    af_target target;
    af_name name;
    aesflow_err err = find_target(&target, &name, loading->order.device);
    const bool may_be_late =
        !err && (target.port || (loading->order.flash && target.board->idcode));
    bool too_soon = false;
    if (!err)
        err = try_board(&too_soon, loading, &name, &options);
    for (unsigned seconds = 0; too_soon && may_be_late && seconds < START_SECONDS; seconds++) {
        (void)sleep(1);
        err = try_board(&too_soon, loading, &name, &options);
    }
    return err;
}
