/* The real openFPGALoader, under `aesflow load`, hands real bitstreams to virtual FPGAs. */
#include "rig.h"

#include <string.h>

/* Its output holds zero bytes. */
#define LOADER(words) "openFPGALoader " words " | tr -d \"\\0\" >&2"

#define ICE40_FILE "\"$BUILD/bitstreams/hx8k-uart.bin\""
#define ECP5_FILE(part) "\"$BUILD/virtual/" part ".bit\""

/* Before version 0.12 it leaves out the IDCODE's top four bits. The Colorlight boards' probe is not
 * one of FTDI's, and has no model. */
static void each_ecp5_is_found_and_left_working(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"ulx3s-12f", "", "--board ulx3s", "1111043"},
        {"ulx3s-25f", "", "--board ulx3s", "1111043"},
        {"ulx3s-45f", "", "--board ulx3s", "1112043"},
        {"ulx3s-85f", "", "--board ulx3s", "1113043"},
        {"ecpix5-45f", "", "--board ecpix5", "1112043"},
        {"ecpix5-85f", "--ft4232h", "--cable ft4232", "1113043"},
        {"ecp5-evn", "", "--board ecp5_evn", "1113043"},
        {"icepi-zero", "", "--cable ft231X --pins=7:3:5:6", "1111043"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *line = text(LOADER("%s --detect") " && aesflow selftest", cases[i][2]);
        assert_run(on_board(cases[i][0], cases[i][1], line) == 0);
        assert_run(said(cases[i][3]) && said("ECP5"));
    }
    assert_run(on_board("hx8k", "", LOADER("--scan-usb")) == 0);
    assert_run(said("Lattice FTUSB Interface Cable"));
}

static const struct load {
    const char *board, *file;
    double least_bytes;
} loads[] = {{"hx8k", ICE40_FILE, 135000},
             {"ecpix5-45f", ECP5_FILE("LFE5UM5G-45F"), 100000},
             {"icepi-zero", ECP5_FILE("LFE5U-25F"), 90000}};

static void a_blank_board_answers_once_it_has_its_whole_bitstream(void **state) {
    (void)state;
    for (const struct load *load = loads; load < loads + COUNT(loads); load++) {
        const char *line =
            text("! aesflow selftest && aesflow load $AESFLOW_DEVICE %s >&2", load->file);
        assert_run(on_board(load->board, text("--blank-until %s", load->file), line) == 0);
        assert_run(said("does not answer") && said("selftest passed"));
        assert_run(counted("loaded_bytes") > load->least_bytes);
    }
}

/* The loader's own status is 0 for the iCE40. */
static void a_failed_start_is_called_one(void **state) {
    (void)state;
    for (const struct load *load = loads; load < loads + 2; load++) {
        succeeds(
            "cp %s damaged && printf x | dd of=damaged bs=1 seek=50000 conv=notrunc status=none",
            load->file);
        assert_run(on_board(load->board, text("--blank-until %s", load->file),
                            "aesflow load $AESFLOW_DEVICE damaged") == 1);
        assert_run(said("aesflow: the load failed") && !said("run 'aesflow load"));
        assert_run(counted("loaded_bytes") == 0);
    }
    assert_run(on_board("ecp5-evn", "", "aesflow load ecp5-evn " ECP5_FILE("LFE5U-25F")) == 1);
    assert_run(said("idcode") && said("the load failed"));
}

/* Without --blank-until no bitstream will do, as on an HX8K board with its jumpers as sold. */
static void a_load_that_does_not_take_names_the_jumpers(void **state) {
    (void)state;
    write_noise("design", 2000);
    assert_run(on_board("hx8k", "--second icebreaker", "aesflow load hx8k@VB0001 design") == 1);
    assert_run(said("Loading to CRAM") && counted("resets") > 0);
    const char *verdict = strstr(complained(), "aesflow: the load failed");
    assert_run(verdict && strstr(verdict, "J7 must be off"));

    /* No virtual board has a flash. The loader must get as far as resetting the FPGA for it. */
    static const char *const flash_only[] = {"icebreaker", "upduino", "alchitry-cu"};
    for (size_t i = 0; i < COUNT(flash_only); i++) {
        assert_run(on_board(flash_only[i], "", "aesflow load --flash $AESFLOW_DEVICE design") == 1);
        assert_run(said("the load failed") && counted("resets") > 0);
    }
}

static void a_board_that_the_loader_cannot_reach_says_what_does(void **state) {
    (void)state;
    write_noise("design", 2000);
    assert_run(on_board("icesugar@./port", "", "aesflow load $AESFLOW_DEVICE design") == 1);
    assert_run(said("copy the bitstream to the drive iCELink"));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        BOARD_TEST(each_ecp5_is_found_and_left_working),
        BOARD_TEST(a_blank_board_answers_once_it_has_its_whole_bitstream),
        BOARD_TEST(a_failed_start_is_called_one),
        BOARD_TEST(a_load_that_does_not_take_names_the_jumpers),
        BOARD_TEST(a_board_that_the_loader_cannot_reach_says_what_does),
    };
    rig_start(argc, argv);
    return test_exit(cmocka_run_group_tests_name("board loading", tests, NULL, NULL));
}
