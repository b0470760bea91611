#include "catalog.h"

#include <stdio.h>
#include <string.h>

static const af_chip_type chip_types[AF_CHIP_TYPES] = {
    {AF_FT2232H, "FT2232H", .high_speed = true, .top_baud = 12000000},
    {AF_FT4232H, "FT4232H", .high_speed = true, .top_baud = 12000000},
    {AF_FT232H, "FT232H", .high_speed = true, .top_baud = 12000000},
    {AF_FT231X, "FT231X", .high_speed = false, .top_baud = 3000000},
};

static const af_board boards[] = {
#include "catalog_rows.h"
};

const af_board af_any_board = {.name = "serial",
                               .ports = (const af_port[]){{0}},
                               .baud = 115200,
                               .serial = {.link = AF_UART},
                               .loaders = (const af_loader[]){{0}},
                               .fast_mhz = (const unsigned[]){0},
                               .builds = (const af_build[]){{0}}};

const af_chip_type *af_find_chip_type(uint16_t product) {
    for (size_t i = 0; i < AF_CHIP_TYPES; i++)
        if (chip_types[i].product == product)
            return &chip_types[i];
    return NULL;
}

const af_board *af_board_at(size_t index) {
    return index < sizeof boards / sizeof *boards ? &boards[index] : NULL;
}

bool af_board_takes(const af_board *board, af_build build) {
    for (const af_build *each = board->builds; each->key_len; each++)
        if (af_same_build(*each, build))
            return true;
    return false;
}

const char *af_link_name(af_link_kind link) {
    static const char *const names[] = {
        [AF_UART] = "uart", [AF_SPI] = "spi", [AF_JTAG] = "jtag", [AF_FIFO] = "fifo"};
    return names[link];
}

static aesflow_err find_link(af_target *out, const af_board *board, const char *wanted) {
    char known[64] = "";
    for (const af_port *port = board->ports; port->product; port++) {
        const char *link = af_link_name(port->link);
        if (!*wanted || strcmp(wanted, link) == 0) {
            *out = (af_target){.board = board, .link = port->link};
            af_append(out->name, sizeof out->name, "%s:%s", board->name, link);
            return AESFLOW_OK;
        }
        if (!strstr(known, link))
            af_append(known, sizeof known, "%s%s", *known ? " or " : "", link);
    }
    return af_fail(AESFLOW_ERR_NAME, "%s has no link '%s'; use %s", board->name, wanted, known);
}

static aesflow_err find_serial(af_target *out, const af_board *board, const af_name *name) {
    const char *uart = af_link_name(AF_UART);
    if (!board->baud)
        return af_fail(AESFLOW_ERR_NAME, "%s has no uart link, so no serial port leads to it",
                       board->name);
    if (board->no_port)
        return af_fail(AESFLOW_ERR_NAME,
                       "%s cannot be used through a serial port: %s; name just %s", board->name,
                       board->no_port, board->name);
    if (*name->variant && strcmp(name->variant, uart) != 0)
        return af_fail(AESFLOW_ERR_NAME, "a serial port carries only the link uart, not '%s'",
                       name->variant);
    if (!*name->port)
        return af_fail(AESFLOW_ERR_NAME,
                       "%s is reached through a serial port; name it, as in %s@/dev/ttyACM0",
                       board->name, board->name);
    *out = (af_target){.board = board, .link = AF_UART, .port = name->port};
    af_append(out->name, sizeof out->name, "%s:%s@%s", board->name, uart, name->port);
    return AESFLOW_OK;
}

static aesflow_err find_way(af_target *out, const af_board *board, const af_name *name) {
    const bool by_port = *name->port || !board->ports->product;
    return by_port ? find_serial(out, board, name) : find_link(out, board, name->variant);
}

aesflow_err af_find_target(af_target *out, const af_name *name) {
    if (strcmp(af_any_board.name, name->base) == 0)
        return find_way(out, &af_any_board, name);
    char known[AF_MESSAGE_BYTES] = "";
    const af_board *board;
    for (size_t i = 0; (board = af_board_at(i)); i++) {
        if (strcmp(board->name, name->base) == 0)
            return find_way(out, board, name);
        af_append(known, sizeof known, "%s%s", i ? ", " : "", board->name);
    }
    return af_fail(AESFLOW_ERR_NAME, "'%s' is not a board; name one of %s", name->base, known);
}
