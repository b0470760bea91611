/* Finding and opening a board, and each way in which that fails. */
#include "device/kinds.h"
#include "steps.h"

#include <errno.h>
#include <string.h>

static void a_wrong_link_is_refused_with_the_right_ones(void **state) {
    (void)state;
    script_reset("hx8k");
    assert_refused("hx8k:jtag", AESFLOW_ERR_NAME, "use uart or spi");
    assert_refused("ecpix5-45f:spi", AESFLOW_ERR_NAME, "use uart or jtag");
}

static void a_board_out_of_reach_says_why(void **state) {
    (void)state;
    script_reset("hx8k");
    assert_refused("ulx3s-25f", AESFLOW_ERR_ABSENT, "needs an FT231X");
    assert_refused("hx8k@FT2", AESFLOW_ERR_ABSENT, "attached: hx8k:uart@FT1");
    assert_refused("hx8k@1/6", AESFLOW_ERR_ABSENT, "attached: hx8k:uart@FT1");
    script.busy = true;
    assert_refused("hx8k", AESFLOW_ERR_BUSY, "channel B of the FT2232H at USB 1/5 is busy");
    script.busy = false;
    script.chips[0].denied = true;
    assert_refused("hx8k", AESFLOW_ERR_ACCESS, "70-aesflow.rules");
    assert_refused("hx8k@FT1", AESFLOW_ERR_ACCESS, "70-aesflow.rules");
    script.no_usb = true;
    assert_refused("hx8k", AESFLOW_ERR_ABSENT, "USB is not available");
}

static void one_of_two_chips_must_be_named(void **state) {
    (void)state;
    script_reset("hx8k");
    script.chips[1] = (struct libusb_device){AF_FT2232H, 12, NULL, false};
    assert_refused("hx8k", AESFLOW_ERR_NAME, "hx8k:uart@FT1 (Dual?RS232), hx8k:uart@1/12");
    assert_int_equal(script.opened_address, 0);
    close_board(open_board("hx8k@1/12"));
    assert_int_equal(script.opened_address, 12);
    close_board(open_board("hx8k@FT1"));
    assert_int_equal(script.opened_address, 5);
    script.chips[1].serial = "FT1";
    assert_refused("hx8k@FT1", AESFLOW_ERR_NAME, "hx8k:uart@1/5");
}

static void note_device(void *context, const char *name, const char *description) {
    (void)context;
    af_append(said, sizeof said, "%s: %s\n", name, description);
}

static void listing_names_each_chip_and_claims_none(void **state) {
    (void)state;
    script_reset("ulx3s-45f:fifo");
    script.chips[1] = (struct libusb_device){AF_FT4232H, 7, "X", true};
    script.chips[2] = (struct libusb_device){0x6001, 8, "OTHER", false};
    *said = '\0';
    assert_int_equal(af_board_kind.list(note_device, NULL), AESFLOW_OK);
    script.no_usb = true;
    assert_int_equal(af_board_kind.list(note_device, NULL), AESFLOW_OK);
    assert_string_equal(said,
                        "BOARD@FT1: FT232H at USB 1/5, \"Dual?RS232\"; fits ulx3s-12f:fifo, "
                        "ulx3s-25f:fifo, ulx3s-45f:fifo, ulx3s-85f:fifo, ecp5-evn:fifo, upduino\n"
                        "BOARD@1/7: FT4232H at USB 1/7, no permission (install "
                        "70-aesflow.rules); fits ecpix5-45f, ecpix5-85f\n");
    assert_int_equal(script.opened_address, 0);
    assert_released();
}

static void running_out_of_descriptors_is_not_blamed_on_the_board(void **state) {
    (void)state;
    script_reset("hx8k");
    script.open_errno = EMFILE;
    assert_refused("hx8k", AESFLOW_ERR_SYSTEM, "too many open files");
    assert_refused("hx8k@FT1", AESFLOW_ERR_SYSTEM, "too many open files");
    script.usb_errno = ENFILE;
    assert_refused("hx8k", AESFLOW_ERR_SYSTEM, "too many open files");
    assert_int_equal(af_board_kind.list(note_device, NULL), AESFLOW_ERR_SYSTEM);
}

static void another_design_is_refused(void **state) {
    (void)state;
    for (const char *const *name = links; *name; name++) {
        script_reset(*name);
        script.design = DESIGN_BLANK;
        assert_refused(*name, AESFLOW_ERR_INCOMPATIBLE, "does not answer");
        assert_contains(aesflow_message(), strstr(*name, "icebreaker") ? "J29" : "'aesflow load ");
        script.design = DESIGN_ECHO;
        assert_refused(*name, AESFLOW_ERR_INCOMPATIBLE, "only echoes");
        script_reset(*name);
        script.design = DESIGN_CHATTER;
        assert_refused(*name, AESFLOW_ERR_INCOMPATIBLE, "data that is not aesflow's");
    }
    /* The advice is a command that works. */
    script_reset("icebreaker");
    script.identity[AT_VERSION] = 2;
    assert_refused("icebreaker", AESFLOW_ERR_INCOMPATIBLE,
                   "'aesflow load --flash icebreaker:uart'");
    script_reset("ecp5-evn:fifo");
    script.deaf = true;
    assert_refused("ecp5-evn:fifo", AESFLOW_ERR_INCOMPATIBLE, "FT232H's wiring");
}

static void a_wrong_identity_is_refused(void **state) {
    (void)state;
    static const struct {
        size_t offset;
        uint8_t value;
        const char *cause;
    } cases[] = {
        {AT_MAGIC, 'B', "makes no sense"},      {AT_VERSION, 2, "protocol version 2"},
        {AT_BOARD, 1, "that it is icebreaker"}, {AT_BOARD, 99, "an unknown board"},
        {AT_WIDTH, 0, "makes no sense"},        {AT_OPTIONS, 3, "makes no sense"},
        {AT_BUFFER_HIGH, 1, "makes no sense"},  {AT_MOST_BLOCKS_HIGH, 0, "makes no sense"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        script_reset("hx8k");
        script.identity[cases[i].offset] = cases[i].value;
        assert_refused("hx8k", AESFLOW_ERR_INCOMPATIBLE, cases[i].cause);
    }
}

static void the_idcode_and_the_eeprom_are_checked_first(void **state) {
    (void)state;
    script_reset("ecpix5-45f:jtag");
    assert_refused("ecpix5-85f:jtag", AESFLOW_ERR_INCOMPATIBLE, "name it as ecpix5-45f");
    assert_refused("ecp5-evn", AESFLOW_ERR_INCOMPATIBLE, "IDCODE is 81112043");
    script.idcode = UINT32_MAX;
    assert_refused("ecp5-evn", AESFLOW_ERR_ABSENT, "12 V");
    script.idcode = 0;
    assert_refused("ecpix5-45f:jtag", AESFLOW_ERR_ABSENT, "has power");
    assert_int_equal(script.requests, 0);
    script_reset("ecp5-evn:fifo");
    script.eeprom = 0x0010;
    assert_refused("ecp5-evn:fifo", AESFLOW_ERR_INCOMPATIBLE, "EEPROM is not set to FIFO");
    script.eeprom = 0xffff;
    assert_refused("ecp5-evn:fifo", AESFLOW_ERR_INCOMPATIBLE, "blank or missing");
    script.mute = true;
    assert_refused("ecp5-evn:fifo", AESFLOW_ERR_IO, "timed out");
}

static void the_baud_rate_and_the_channel_are_found(void **state) {
    (void)state;
    static const uint32_t rates[] = {12, 6, 3, 1};
    for (size_t i = 0; i < COUNT(rates); i++) {
        script_reset("ecpix5-85f");
        script.chips[0].product = AF_FT4232H;
        script.channel = i % 2 ? 'D' : 'C';
        script.baud = rates[i] * 1000000;
        aesflow_device *device = open_board("ecpix5-85f");
        char text[32];
        snprintf(text, sizeof text, " at %u Mbaud", rates[i]);
        assert_contains(aesflow_describe(device), text);
        assert_int_equal(work(device, 300), AESFLOW_OK);
        close_board(device);
    }
}

static void a_slower_clock_or_port_is_used_and_announced(void **state) {
    (void)state;
    /* Damage from the first byte, in the opening test's longest reply, and only after it. */
    static const size_t clean_bytes[] = {0, 40, 1000};
    for (size_t i = 0; i < COUNT(clean_bytes); i++) {
        script_reset("hx8k:spi");
        script.max_hz = 10000000;
        script.clean_bytes = clean_bytes[i];
        aesflow_device *device = open_board("hx8k:spi");
        assert_int_equal(work(device, 600), AESFLOW_OK);
        assert_contains(said, "falling back to 10 MHz");
        close_board(device);
    }
    script.max_hz = 1;
    script.clean_bytes = 40;
    assert_refused("hx8k:spi", AESFLOW_ERR_IO, "keeps damaging data");
    script_reset("hx8k");
    script.full_speed = true;
    aesflow_device *device = open_board("hx8k");
    assert_contains(said, "full-speed");
    assert_int_equal(work(device, 600), AESFLOW_OK);
    close_board(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_link_is_refused_with_the_right_ones),
        cmocka_unit_test(a_board_out_of_reach_says_why),
        cmocka_unit_test(one_of_two_chips_must_be_named),
        cmocka_unit_test(listing_names_each_chip_and_claims_none),
        cmocka_unit_test(running_out_of_descriptors_is_not_blamed_on_the_board),
        cmocka_unit_test(another_design_is_refused),
        cmocka_unit_test(a_wrong_identity_is_refused),
        cmocka_unit_test(the_idcode_and_the_eeprom_are_checked_first),
        cmocka_unit_test(the_baud_rate_and_the_channel_are_found),
        cmocka_unit_test(a_slower_clock_or_port_is_used_and_announced),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
