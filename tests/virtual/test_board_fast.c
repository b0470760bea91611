/* Boards that were built with FAST=yes. tests/fw/engine has the crossing at more ratios. */
#include "rig.h"

#include <string.h>

/* Each width and each link. SPI leaves the cipher least time, so that has the slower S-boxes. */
static const struct build {
    const char *board, *model;
    double mhz, beat_bytes;
} builds[] = {
    {"icebreaker:spi", "icebreaker-spi-fast-shipped", 72, 1},
    {"hx8k:uart", "hx8k-uart-fast", 180, 4},
    {"ecp5-evn:fifo", "ecp5-evn-fifo-fast", 300, 16},
    {"ecp5-evn:jtag", "ecp5-evn-jtag-fast", 300, 16},
    {"hx8k:spi", "hx8k-spi-fast-shipped", 180, 4},
};

static void the_bench_gives_the_rate_of_the_fast_clock(void **state) {
    (void)state;
    for (const struct build *build = builds; build < builds + COUNT(builds); build++) {
        assert_run(
            on_board(build->board, text("--bitstream %s", build->model), "\"$SELF\" --rate") == 0);
        assert_run(said(text("pipeline at %g MHz", build->mhz)));
        const double most = build->mhz * 1e6 * build->beat_bytes;
        assert_run(counted("rate") > 0.99 * most && counted("rate") < most);
    }
}

static void note_rate(void *context, const char *what, uint64_t bytes, double seconds) {
    (void)context;
    (void)what;
    fprintf(stderr, "rate=%f\n", (double)bytes / seconds);
}

/* What `aesflow bench` ends with, less its long runs over the link. */
static int print_rate(void) {
    aesflow_device *device;
    aesflow_err err = aesflow_open(&device, NULL, NULL);
    if (!err)
        err = aesflow_bench(device, note_rate, NULL);
    fprintf(stderr, "%s\n", err ? aesflow_message() : aesflow_describe(device));
    aesflow_close(device);
    return err != AESFLOW_OK;
}

/* The seed sets the phases. A lost byte would be repaired, so no request may be repeated. */
static void the_link_keeps_up_at_the_fastest_and_slowest_clocks(void **state) {
    (void)state;
    static const struct {
        const struct build *build;
        double system_mhz, fast_mhz;
    } cases[] = {{&builds[0], 36, 72},  {&builds[0], 30, 60},  {&builds[0], 24, 48},
                 {&builds[1], 60, 180}, {&builds[1], 60, 90},  {&builds[2], 50, 300},
                 {&builds[2], 50, 264}, {&builds[2], 50, 100}, {&builds[3], 15, 300},
                 {&builds[3], 15, 100}, {&builds[4], 24, 180}, {&builds[4], 24, 90}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *options =
            text(RECORD " --bitstream %s --clock %g --fast-clock %g --seed %zu",
                 cases[i].build->model, cases[i].system_mhz, cases[i].fast_mhz, i);
        encrypts(cases[i].build->board, options, ECB, 4000);
        assert_run(heard_count(HEARD_STATES) == 3); /* the test, the data and the padding */
        encrypts(cases[i].build->board, options, CTR, 4000);
        assert_run(!said("aesflow:"));
    }
}

/* On this link, byte 1,200 comes after the known answers of opening, and before the benchmark ends.
 */
static void a_failed_digest_says_how_to_build_a_slower_clock(void **state) {
    (void)state;
    assert_run(on_board("hx8k:uart", "--bitstream hx8k-uart-fast-overclocked --at 1200:spoil",
                        "\"$SELF\" --rate") == 1);
    assert_run(said("its digest") && said("180 MHz is too fast for this board"));
    assert_run(said("'make load BOARD=hx8k LINK=uart FAST=yes MHZ=150'"));

    is_refused("hx8k:uart", "--bitstream hx8k-uart-fast-overclocked --at 0:spoil", "known-answer");
    assert_run(said("MHZ=150"));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        BOARD_TEST(the_bench_gives_the_rate_of_the_fast_clock),
        BOARD_TEST(the_link_keeps_up_at_the_fastest_and_slowest_clocks),
        BOARD_TEST(a_failed_digest_says_how_to_build_a_slower_clock),
    };
    if (argc > 1 && strcmp(argv[1], "--rate") == 0)
        return print_rate();
    rig_start(argc, argv);
    return test_exit(cmocka_run_group_tests_name("fast boards", tests, NULL, NULL));
}
