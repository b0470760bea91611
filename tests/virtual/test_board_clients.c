/* Other people's programs run on the virtual board as they are: pyftdi and pyusb. */
#include "rig.h"

#define PYTHON(script) "\"$BUILD/venv/pyftdi/bin/python\" \"$SOURCE/tests/virtual/" script ".py\""
#define PYFTDI PYTHON("pyftdi_host") " %s >&2"

static void pyusb_reads_each_chips_descriptors(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"icebreaker", "", "FTDI|Dual RS232-HS|VB0001", "ftdi://ftdi:2232:VB0001/2"},
        {"ulx3s-12f", "", "FTDI|ULX3S FPGA v3.0.3|VB0001", "ftdi://ftdi:ft-x:VB0001/1"},
        {"ecpix5-85f", "--ft4232h", "FTDI|Quad RS232-HS|VB0001", "ftdi://ftdi:4232:VB0001/4"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_run(on_board(cases[i][0], cases[i][1], text(PYFTDI, "describe")) == 0);
        assert_run(said(cases[i][2]) && said(cases[i][3]));
    }
}

static void pyftdi_reads_in_one_thread_while_it_writes_in_another(void **state) {
    (void)state;
    assert_run(on_board("hx8k:uart", "", text(PYFTDI, "threads 2")) == 0);
    assert_run(said("20 replies"));
}

/* It gives the input in ECB, and then four blocks of keystream from a counter of zeros. */
static void a_host_written_from_the_page_works_on_every_chip_and_link(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"icebreaker:uart", "", "uart ftdi://::VB0001/2 12000000", "AESF board 1"},
        {"icebreaker:uart", "--fault flip=1e-3", "uart ftdi://::VB0001/2 12000000", "AESF board 1"},
        {"upduino:uart", "", "uart ftdi://::VB0001/1 12000000", "AESF board 6"},
        {"ulx3s-12f:uart", "", "uart ftdi://::VB0001/1 3000000", "AESF board 3"},
        {"ecpix5-45f:uart", "--ft4232h", "uart ftdi://::VB0001/3 12000000", "AESF board 4"},
        {"icebreaker:spi", "", "spi ftdi://::VB0001/1 80181b,80101b", "AESF board 1"},
        {"hx8k:spi", "", "spi ftdi://::VB0001/2 80080b,80000b", "AESF board 2"},
        {"ecp5-evn:jtag", "", "jtag ftdi://::VB0001/1 80080b", "AESF board 5"},
        {"ulx3s-85f:fifo", "", "fifo ftdi://::VB0002/1 -", "AESF board 3"},
    };
    write_noise("plain", 1024);
    succeeds("openssl enc -aes-128-ecb -nopad -K " USER_KEY " -in plain -out expected");
    succeeds(
        "head -c 64 /dev/zero | openssl enc -aes-128-ctr -K " USER_KEY " -iv %032d >> expected", 0);
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *line =
            text(PYTHON("protocol_host") " %s " USER_KEY " < plain | cmp - expected", cases[i][2]);
        assert_run(on_board(cases[i][0], cases[i][1], line) == 0);
        assert_run(said(cases[i][3]) && counted("detached") == 0);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        BOARD_TEST(pyusb_reads_each_chips_descriptors),
        BOARD_TEST(pyftdi_reads_in_one_thread_while_it_writes_in_another),
        BOARD_TEST(a_host_written_from_the_page_works_on_every_chip_and_link),
    };
    rig_start(argc, argv);
    return test_exit(cmocka_run_group_tests_name("board clients", tests, NULL, NULL));
}
