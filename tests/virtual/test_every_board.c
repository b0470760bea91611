/* Every board and link gives the right answers, through the command and through the library. */
#include "messages.h"
#include "rig.h"

#include <stdlib.h>

static void every_board_equals_openssl_in_ecb_and_ctr(void **state) {
    (void)state;
    write_noise("plain", 4096);
    succeeds("openssl enc -aes-128-ecb -K " USER_KEY " -in plain -out ecb");
    succeeds("openssl enc -aes-128-ctr -K " USER_KEY " -iv " IV " -in plain -out ctr");
    for (size_t i = 0; every_board(i); i++) {
        assert_run(on_board(every_board(i), "",
                            ENCRYPT(ECB) " && cmp out ecb && " ENCRYPT(CTR) " && cmp out ctr") ==
                   0);
        assert_run(!said("aesflow:"));
        assert_run(counted("garbled") + counted("overruns") + counted("contention_ns") == 0);
        assert_run(counted("resets") == 0);
    }
}

static void each_width_works_in_the_configuration_that_ships(void **state) {
    (void)state;
    encrypts("icebreaker:uart", "--bitstream icebreaker-uart-shipped", ECB, 256);
    encrypts("hx8k:uart", "--bitstream hx8k-uart-shipped", ECB, 256);
    encrypts("ulx3s-12f:fifo", "--bitstream ulx3s-fifo-shipped", ECB, 256);
}

static void each_link_passes_the_suite_of_every_device(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(EACH_LINK); i++)
        assert_run(
            on_board(EACH_LINK[i], "", "\"$BUILD/tests/test_device\" $AESFLOW_DEVICE 5000") == 0);
}

static void ctr_and_gcm_keep_the_plaintext_off_the_cable(void **state) {
    (void)state;
    static const char secret[] = "the plain text of two blocks....";
    const char *const modes[] = {ECB, CTR, GCM};
    write_file("plain", secret, sizeof secret);
    for (size_t i = 0; i < COUNT(modes); i++) {
        assert_run(on_board("icebreaker:uart", RECORD, text(ENCRYPT("%s"), modes[i])) == 0);
        assert_run(output_is_right(modes[i]));
        assert_run(heard_bytes(secret, 16) == (i == 0));
    }
}

static void a_slower_bitstream_is_found(void **state) {
    (void)state;
    assert_run(on_board("icebreaker:uart", "--bitstream icebreaker-uart-1mbaud",
                        "aesflow selftest >&2") == 0);
    assert_run(said("at 1 Mbaud"));
}

static void an_ecpix5_with_an_ft4232h_works_on_both_links(void **state) {
    (void)state;
    encrypts("ecpix5-85f:uart", "--ft4232h", ECB, 5000);
    encrypts("ecpix5-85f:jtag", "--ft4232h", ECB, 5000);
}

static void a_full_speed_port_is_slower_but_right(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(EACH_LINK); i++) {
        encrypts(EACH_LINK[i], "--full-speed", ECB, 9000);
        assert_run(said("full-speed"));
    }
}

/* The seed sets the phase. A lost byte would be repaired, so no request may be repeated. */
static void each_crossing_works_at_other_clock_ratios_and_phases(void **state) {
    (void)state;
    static const struct {
        const char *board;
        double mhz[3];
    } crossings[] = {{"icebreaker:spi", {20.3, 30, 61}},
                     {"ecp5-evn:jtag", {10.1, 15, 47}},
                     {"ecp5-evn:fifo", {17, 60, 131}}};
    for (size_t i = 0; i < COUNT(crossings); i++) {
        for (size_t j = 0; j < COUNT(crossings[i].mhz); j++) {
            const char *options = text(RECORD " --clock %g --seed %zu", crossings[i].mhz[j], 2 + j);
            encrypts(crossings[i].board, options, ECB, 4000);
            assert_run(heard_count(HEARD_STATES) == 3); /* the test, the data and the padding */
        }
    }
}

static void note_rate(void *context, const char *what, uint64_t bytes, double seconds) {
    (void)what;
    double *best = context;
    if (*best < (double)bytes / seconds)
        *best = (double)bytes / seconds;
}

static void the_benchmark_shows_a_beat_a_clock(void **state) {
    (void)state;
    if (!on_a_board()) {
        for (size_t i = 0; i < COUNT(EACH_LINK); i++)
            assert_run(rerun(__func__, EACH_LINK[i], "") == 0);
        return;
    }
    aesflow_device *device;
    double rate = 0;
    assert_ok(aesflow_open(&device, NULL, NULL));
    assert_ok(aesflow_bench(device, note_rate, &rate));
    char *rest;
    const double bits = strtod(strrchr(aesflow_describe(device), ',') + 1, &rest);
    const double mhz = strtod(rest + strlen("-bit pipeline at"), NULL);
    assert_in_range((uint64_t)rate, (uint64_t)(bits / 8 * mhz * 0.99e6),
                    (uint64_t)(bits / 8 * mhz * 1e6));
    aesflow_close(device);
}

static void bench_gives_the_links_rate_in_simulated_time(void **state) {
    (void)state;
    assert_run(on_board("ulx3s-12f:uart", "", "aesflow bench > rates") == 0);
    succeeds("grep -cE ' 0.2[6-9] MB/s' rates | grep -qx 3");
    succeeds("grep -q 'rates are in simulated time' rates");

    /* No other command has its output added to. */
    assert_run(on_board("ulx3s-12f:uart", "", "aesflow selftest -v > report") == 0);
    assert_run(said("rates are in simulated time"));
    succeeds("! grep -q virtual-board report");

    /* Without -v it shows no time, so there is nothing to say. */
    assert_run(on_board("ulx3s-12f:uart", "", "aesflow selftest") == 0);
    assert_run(!said("simulated time"));

    /* The host's own devices keep the host's clock. */
    assert_run(on_board("ulx3s-12f:uart", "", "aesflow selftest -v -d sim") == 0);
    assert_run(!said("simulated time"));
}

/* Two round trips of libftdi's, two to set the chip up, one to reset it, and three exchanges that
 * each also wait for the latency timer. */
static void a_short_run_on_the_fifo_wastes_no_round_trip(void **state) {
    (void)state;
    encrypts("ulx3s-85f:fifo", "", CTR, 1);
    assert_run(counted("simulated_seconds") < 0.0125);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        BOARD_TEST(every_board_equals_openssl_in_ecb_and_ctr),
        BOARD_TEST(each_width_works_in_the_configuration_that_ships),
        BOARD_TEST(each_link_passes_the_suite_of_every_device),
        BOARD_TEST(ctr_and_gcm_keep_the_plaintext_off_the_cable),
        BOARD_TEST(a_slower_bitstream_is_found),
        BOARD_TEST(an_ecpix5_with_an_ft4232h_works_on_both_links),
        BOARD_TEST(a_full_speed_port_is_slower_but_right),
        BOARD_TEST(each_crossing_works_at_other_clock_ratios_and_phases),
        BOARD_TEST(the_benchmark_shows_a_beat_a_clock),
        BOARD_TEST(bench_gives_the_links_rate_in_simulated_time),
        BOARD_TEST(a_short_run_on_the_fifo_wastes_no_round_trip),
    };
    rig_start(argc, argv);
    return test_exit(cmocka_run_group_tests_name("every board", tests, NULL, NULL));
}
