/* The driver and the virtual board get their facts from the same files, so a wrong fact would pass
 * every test between the two. Here the released boards are held to values written down apart, from
 * the boards' schematics, Lattice's IDCODEs and the ids that flashed bitstreams report. */
#include "steps.h"

#include <string.h>

#define ICEBREAKER "uart 6010 B, spi 6010 A 18/1b"
#define HX8K "uart 6010 B, spi 6010 B 08/0b"
#define ULX3S "uart 6015 A, fifo 6014 A"
#define ECPIX5 "uart 6010 B, uart 6011 C, uart 6011 D, jtag 6010 A f8/fb, jtag 6011 A 08/0b"
#define ECP5_EVN "jtag 6010 A 08/0b, fifo 6014 A"

static const struct {
    const char *name;
    uint8_t id;
    uint32_t idcode;
    const char *ports; /* link, USB product, channel, and for MPSSE the idle levels and outputs */
} released[] = {
    {"icebreaker", 1, 0, ICEBREAKER},
    {"hx8k", 2, 0, HX8K},
    {"ulx3s-12f", 3, 0x21111043, ULX3S},
    {"ulx3s-25f", 3, 0x41111043, ULX3S},
    {"ulx3s-45f", 3, 0x41112043, ULX3S},
    {"ulx3s-85f", 3, 0x41113043, ULX3S},
    {"ecpix5-45f", 4, 0x81112043, ECPIX5},
    {"ecpix5-85f", 4, 0x81113043, ECPIX5},
    {"ecp5-evn", 5, 0x81113043, ECP5_EVN},
    {"upduino", 6, 0, "uart 6014 A"},
    {"alchitry-cu", 7, 0, "uart 6010 B"},
    {"icepi-zero", 8, 0x41111043, "uart 6015 A"},
    {"icesugar@/dev/port", 9, 0, ""},
    {"colorlight-i5@/dev/port", 10, 0x41111043, ""},
    {"colorlight-i9@/dev/port", 11, 0x41112043, ""},
};

static void the_released_boards_keep_their_ids_wiring_and_idcodes(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(released); i++) {
        af_name name;
        af_target target;
        assert_int_equal(af_parse_name(&name, released[i].name), AESFLOW_OK);
        assert_int_equal(af_find_target(&target, &name), AESFLOW_OK);
        assert_int_equal(target.board->id, released[i].id);
        assert_int_equal(target.board->idcode, released[i].idcode);

        char ports[256] = "";
        for (const af_port *port = target.board->ports; port->product; port++) {
            af_append(ports, sizeof ports, "%s%s %04x %c", *ports ? ", " : "",
                      af_link_name(port->link), port->product, port->channel);
            if (port->link == AF_SPI || port->link == AF_JTAG)
                af_append(ports, sizeof ports, " %02x/%02x", port->idle, port->outputs);
        }
        assert_string_equal(ports, released[i].ports);
    }
}

/* The line of the udev rule that holds these words. There must be just one. */
static const char *rule_with(const char *words) {
    static char found[512];
    char line[sizeof found];
    unsigned count = 0;
    FILE *file = fopen(UDEV_RULE, "r");
    assert_non_null(file);
    while (fgets(line, sizeof line, file)) {
        assert_null(strchr(line, '\\')); /* each rule is one line */
        if (*line != '#' && strstr(line, words) && ++count)
            memcpy(found, line, sizeof found);
    }
    fclose(file);
    assert_int_equal(count, 1);
    return found;
}

static void assert_covers_every_chip(const char *rule) {
    assert_contains(rule, "ATTR{idVendor}==\"0403\"");
    const af_board *board;
    for (size_t i = 0; (board = af_board_at(i)); i++) {
        for (const af_port *port = board->ports; port->product; port++) {
            char product[sizeof "ffff"];
            snprintf(product, sizeof product, "%04x", port->product);
            assert_contains(rule, product);
        }
    }
}

/* udev drops the whole of a rule that names a missing group or user. */
static void the_udev_rule_grants_every_chip_even_without_the_group(void **state) {
    (void)state;
    assert_covers_every_chip(rule_with("GROUP=\"plugdev\""));
    const char *console = rule_with("TAG+=\"uaccess\"");
    assert_covers_every_chip(console);
    assert_null(strstr(console, "GROUP"));
    assert_null(strstr(console, "OWNER"));
    assert_true(strcmp(strrchr(UDEV_RULE, '/') + 1, "73-seat-late.rules") < 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_released_boards_keep_their_ids_wiring_and_idcodes),
        cmocka_unit_test(the_udev_rule_grants_every_chip_even_without_the_group),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
