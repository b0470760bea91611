/* Boards that were built with KEY_BITS or INVERSE, and jobs that a board was not built for. */
#include "messages.h"
#include "rig.h"

#include <string.h>
#include <unistd.h>

/* Between them they have every link, width and key size. */
static const struct build {
    const char *board, *model;
    int key_bits;
    bool inverse;
} builds[] = {
    {"icebreaker:spi", "icebreaker-spi-256", 256, false},
    {"hx8k:uart", "hx8k-uart-192", 192, false},
    {"ecp5-evn:jtag", "ecp5-evn-jtag-inverse", 128, true},
    {"ulx3s-12f:fifo", "ulx3s-fifo-192-inverse", 192, true},
};

static int on_build(const struct build *build, const char *options, const char *line) {
    return on_board(build->board, text("--bitstream %s %s", build->model, options), line);
}

static void write_key(int bits) {
    write_file("key", USER_KEY "101112131415161718191a1b1c1d1e1f", (size_t)bits / 4);
}

static void raw_modes_equal_openssl_both_ways(void **state) {
    (void)state;
    static const struct {
        const char *name, *our_iv, *their_iv;
        size_t len;
        bool needs_inverse;
    } modes[] = {{"ecb", "", "", 4500, true},
                 {"cbc", "--iv " IV, "-iv " IV, 300, true},
                 {"ctr", "--iv " IV, "-iv " IV, 4500, false}};
    for (const struct build *build = builds; build < builds + COUNT(builds); build++) {
        write_key(build->key_bits);
        for (size_t i = 0; i < COUNT(modes); i++) {
            write_noise("plain", modes[i].len);
            succeeds("openssl enc -aes-%d-%s -K $(cat key) %s -in plain -out expected",
                     build->key_bits, modes[i].name, modes[i].their_iv);
            const char *flags = text("-k key -m %s %s", modes[i].name, modes[i].our_iv);
            const char *line = text("aesflow encrypt %s plain | cmp - expected", flags);
            if (build->inverse || !modes[i].needs_inverse)
                line = text("%s && aesflow decrypt %s expected | cmp - plain", line, flags);
            assert_run(on_build(build, "", line) == 0);
            assert_run(!said("aesflow:"));
            assert_run(counted("garbled") + counted("overruns") + counted("contention_ns") == 0);
        }
    }
}

static void each_passes_the_selftest_and_the_suite_of_every_device(void **state) {
    (void)state;
    for (const struct build *build = builds; build < builds + COUNT(builds); build++) {
        assert_run(on_build(build, "",
                            "aesflow selftest >&2 &&"
                            " \"$BUILD/tests/test_device\" $AESFLOW_DEVICE 1000") == 0);
        assert_run(said(text("-bit AES-%d pipeline", build->key_bits)));
    }
}

static void a_job_that_the_bitstream_cannot_do_is_refused_before_the_key(void **state) {
    (void)state;
    is_refused("hx8k:uart", RECORD " --bitstream hx8k-uart-192",
               "'make load BOARD=hx8k LINK=uart'");
    assert_run(!heard_user_key());

    assert_run(on_board("ecp5-evn:jtag", RECORD, "aesflow decrypt -k key -m ecb -o out plain") ==
               1);
    assert_run(said("'make load BOARD=ecp5-evn LINK=jtag INVERSE=yes'"));
    assert_run(!heard_user_key() && access("out", F_OK) != 0);

    write_key(256);
    is_refused("icebreaker:spi", RECORD,
               "'make load BOARD=icebreaker LINK=spi KEY_BITS=256 FLASH=yes'");
    assert_run(!heard_user_key());
}

static void damage_is_repaired_while_decrypting(void **state) {
    (void)state;
    write_noise("plain", 40000);
    for (const struct build *build = builds; build < builds + COUNT(builds); build++) {
        if (!build->inverse)
            continue;
        write_key(build->key_bits);
        succeeds("openssl enc -aes-%d-cbc -K $(cat key) -iv " IV " -in plain -out cipher",
                 build->key_bits);
        assert_run(on_build(build, RECORD " --fault flip=0.00005",
                            "aesflow decrypt -k key -m cbc --iv " IV " cipher | cmp - plain") == 0);
        assert_run(counted("flipped") > 0);
        const char *ops = heard_ops();
        assert_run(ops[strlen(ops) - 1] == HEARD_WIPE);
    }
}

static void note_rate(void *context, const char *what, uint64_t bytes, double seconds) {
    (void)what;
    const double beat_a_clock = 16 * 15e6;
    assert_true((double)bytes / seconds > 0.99 * beat_a_clock);
    ++*(unsigned *)context;
}

static void both_pipelines_take_a_beat_a_clock(void **state) {
    (void)state;
    if (!on_a_board()) {
        assert_run(rerun(__func__, "ecp5-evn:jtag", "--bitstream ecp5-evn-jtag-inverse") == 0);
        return;
    }
    aesflow_device *device;
    unsigned rates = 0;
    assert_ok(aesflow_open(&device, NULL, NULL));
    assert_ok(aesflow_bench(device, note_rate, &rates));
    assert_int_equal(rates, 2);
    aesflow_close(device);
}

/* The job would take minutes, so it is stopped after its first blocks. */
static void a_long_cbc_encryption_is_announced_as_it_starts(void **state) {
    (void)state;
    write_noise("plain", 1 << 20);
    on_board("ulx3s-85f:uart", "--at 3000:term", ENCRYPT(CBC));
    assert_run(said("waits for each block"));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        BOARD_TEST(raw_modes_equal_openssl_both_ways),
        BOARD_TEST(each_passes_the_selftest_and_the_suite_of_every_device),
        BOARD_TEST(a_job_that_the_bitstream_cannot_do_is_refused_before_the_key),
        BOARD_TEST(damage_is_repaired_while_decrypting),
        BOARD_TEST(both_pipelines_take_a_beat_a_clock),
        BOARD_TEST(a_long_cbc_encryption_is_announced_as_it_starts),
    };
    rig_start(argc, argv);
    return test_exit(cmocka_run_group_tests_name("board builds", tests, NULL, NULL));
}
