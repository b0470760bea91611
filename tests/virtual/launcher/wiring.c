#include "wiring.h"

const struct board boards[] = {
#include "wiring_rows.h" /* which mk/virtual.mk makes from each board's board.mk */
    /* aesflow_serial, on no board */
    {.name = "serial",
     .models = "serial",
     .chips = (const struct chip_type *const[]){NULL},
     .ports = (const struct port[]){{0}}},
    {0}};

const char *const link_names[LINKS] = {
    [LINK_UART] = "uart", [LINK_SPI] = "spi", [LINK_JTAG] = "jtag", [LINK_FIFO] = "fifo"};

void wiring_list_boards(FILE *out) {
    for (const struct board *board = boards; board->name; board++) {
        fprintf(out, "  %-12s", board->name);
        for (const struct port *port = board->ports; port->chip; port++) {
            if (port == board->ports || port->link != port[-1].link)
                fprintf(out, " %s", link_names[port->link]);
        }
        fputs(*board->chips ? "\n" : " uart, with @PORT\n", out);
    }
}
