#include "desk.h"

#include "options.h"
#include "port.h"
#include "wiring.h"

#include <limits.h>
#include <string.h>

struct desk desk;

enum { SPI_SELECT_N = 1 << 3, MISO_DELAY_NS = 14, TDO_DELAY_NS = 10 };

static const struct board *find_board(enum link *link, const char *name) {
    const size_t len = strcspn(name, ":");
    for (const struct board *board = boards; board->name; board++) {
        if (strlen(board->name) != len || strncmp(name, board->name, len) != 0)
            continue;
        *link = LINK_UART;
        if (!*board->chips && (!name[len] || strcmp(name + len + 1, link_names[*link]) == 0))
            return board;
        for (const struct port *port = board->ports; port->chip; port++) {
            *link = port->link;
            if (!name[len] || strcmp(name + len + 1, link_names[*link]) == 0)
                return board;
        }
        misused("%s has no link '%s'", board->name, name + len + 1);
    }
    misused("there is no board '%s'", name);
}

static const struct chip_type *find_ft4232h(const struct board *board) {
    for (const struct chip_type *const *chip = board->chips; *chip; chip++) {
        if (*chip == &FT4232H)
            return *chip;
    }
    misused("no revision of %s has an FT4232H", board->name);
}

/* The channel of that device which carries the link, with its pull-downs. */
static struct channel *wire_link(struct device *device, const struct board *board, enum link link) {
    for (const struct port *port = board->ports; port->chip; port++) {
        if (port->link != link || port->chip != device->chip.type)
            continue;
        struct channel *channel = &device->chip.channels[port->channel - 'A'];
        channel->pins.pulled_down = port->pulled_down;
        if (link == LINK_SPI && options.j29_open)
            channel->pins.cut = SPI_SELECT_N;
        return channel;
    }
    misused("%s has no wires for a %s bitstream", board->name, link_names[link]);
}

static struct device *add_device(const struct chip_type *type, const char *product,
                                 const char *serial) {
    struct device *device = &desk.devices[desk.count++];
    device->product = product ? product : type->factory_product;
    device->serial = serial;
    device->chip.type = type;
    device->chip.packet_bytes =
        type->high_speed && !options.full_speed ? HIGH_SPEED_PACKET : FULL_SPEED_PACKET;
    device->chip.baud_error = options.baud_error_percent / 100;
    return device;
}

static struct fpga *load(const char *models, const char *bitstream, FILE *record) {
    if (strcmp(bitstream, "none") == 0)
        return NULL;
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s.so", models, bitstream) >= (int)sizeof path)
        misused("the name of the bitstream is too long");
    const struct fpga_settings settings = {options.clock_mhz * 1e6, options.fast_mhz * 1e6,
                                           options.never_skip, record};
    return fpga_load(strchr(bitstream, '/') ? bitstream : path, &settings);
}

/* Channel A of a board's own chip configures the FPGA. */
static void wire_configuration(struct chip *chip, const struct board *board, struct fpga *fpga,
                               const char *awaited) {
    struct pins *port = &chip->channels[0].pins;
    if (board->family == FAMILY_ice40) {
        port->ice40 = ice40_new(fpga, awaited);
    } else {
        port->tap =
            tap_new(options.idcode > 0 ? (uint32_t)options.idcode : board->idcode, fpga, awaited);
        port->jtag = board->jtag;
    }
}

static void set_pad_delays(struct chip *chip) {
    for (unsigned i = 0; i < MAX_CHANNELS; i++) {
        struct pins *pins = &chip->channels[i].pins;
        const double usual_ns = pins->tap ? TDO_DELAY_NS : MISO_DELAY_NS;
        const double ns = options.pad_delay_ns < 0 ? usual_ns : options.pad_delay_ns;
        pins->pad_delay = (picos)(ns * (double)NS);
    }
}

/* The board's own chip stays on the bus, for its configuration port. */
static void plug_in_bridge(const struct board *board, enum link link, struct fpga *fpga) {
    if (link != LINK_UART)
        misused("a serial port carries only the link uart");
    if (*board->chips)
        wire_configuration(&add_device(board->chips[0], board->product, "VB0001")->chip, board,
                           fpga, options.awaited);
    desk.device = add_device(&BRIDGE, NULL, NULL);
    desk.channel = &desk.device->chip.channels[0];
    desk.channel->pins.fpga = desk.fpga = fpga;
    if (!options.absent)
        port_plug_in(desk.channel, options.port);
}

/* The options are about the first board, but for --full-speed and the like. */
static void plug_in(const char *name, const char *models, FILE *record, bool first) {
    enum link link;
    const struct board *board = find_board(&link, name);
    char usual[NAME_MAX];
    snprintf(usual, sizeof usual, "%s-%s", board->models, link_names[link]);
    struct fpga *fpga =
        load(models, first && options.bitstream ? options.bitstream : usual, record);

    if (first && options.port) {
        plug_in_bridge(board, link, fpga);
        return;
    }
    if (!*board->chips)
        misused("%s has only a serial port; name a path for it, as in %s@./port", name, name);

    const struct chip_type *type = first && options.ft4232h ? find_ft4232h(board) : board->chips[0];
    struct device *own = add_device(type, board->product, first ? "VB0001" : NULL);
    wire_configuration(&own->chip, board, fpga, first ? options.awaited : NULL);
    set_pad_delays(&own->chip);

    /* The fifo link has an FT232H of its own. */
    struct device *module = own;
    if (link == LINK_FIFO || (fpga && fpga->link == LINK_FIFO)) {
        module = add_device(&FT232H, NULL, first ? "VB0002" : NULL);
        module->chip.eeprom_word0 = options.uart_eeprom ? EEPROM_UART : EEPROM_FIFO;
    }

    if (fpga)
        wire_link(fpga->link == LINK_FIFO ? module : own, board, fpga->link)->pins.fpga = fpga;
    if (first) {
        desk.device = link == LINK_FIFO ? module : own;
        desk.channel = wire_link(desk.device, board, link);
        desk.fpga = fpga;
    }
}

void desk_plug_in(const char *models, FILE *record) {
    plug_in(options.board, models, record, true);
    for (unsigned i = 0; i < desk.count; i++)
        desk.devices[i].unplugged = options.absent;
    if (options.second)
        plug_in(options.second, models, NULL, false);
    for (unsigned i = 0; i < desk.count; i++)
        chip_power_on(&desk.devices[i].chip);
    desk.channel->latency_ms = (uint8_t)options.latency_ms;
    chip_set_bit_mode(desk.channel, (uint8_t)options.bit_mode, 0);
}
