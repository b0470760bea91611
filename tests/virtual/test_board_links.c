/* What has tripped the users of other USB devices, on every link that it can happen to. */
#include "messages.h"
#include "rig.h"

#include <stdlib.h>

static void check_length(aesflow_device *device, rng *r, mode kind, size_t len) {
    const message m = random_message(r, kind, len);
    check_message(device, &m);
    free(m.in);
}

/* A reply has 21 bytes and its blocks, so with the key's reply 9 and 93 blocks fill whole packets.
 * The chip sends a packet of status alone whenever the host waits. */
static void status_bytes_never_enter_the_data(void **state) {
    (void)state;
    if (!on_a_board()) {
        for (size_t i = 0; i < COUNT(EACH_LINK); i++) {
            assert_run(rerun(__func__, EACH_LINK[i], "") == 0);
            assert_run(rerun(__func__, EACH_LINK[i], "--full-speed") == 0);
        }
        assert_run(rerun(__func__, "ulx3s-12f:uart", "") == 0);
        return;
    }
    static const size_t blocks[] = {1, 2, 3, 9, 29, 30, 31, 93};
    rng r = rng_new(__func__);
    aesflow_device *device;
    assert_ok(aesflow_open(&device, NULL, NULL));
    for (size_t i = 0; i < 5; i++) {
        check_length(device, &r, MODE_CTR, 61 + i);
        check_length(device, &r, MODE_CTR, 509 + i);
    }
    for (size_t i = 0; i < COUNT(blocks); i++)
        check_length(device, &r, MODE_CTR, 16 * blocks[i]);
    aesflow_close(device);
}

static void a_baud_error_of_two_percent_and_a_pause_lose_nothing(void **state) {
    (void)state;
    const char *const boards[] = {"icebreaker:uart", "hx8k:uart", "ulx3s-12f:uart"};
    for (size_t i = 0; i < COUNT(boards); i++) {
        for (int percent = -2; percent <= 2; percent += 4) {
            encrypts(boards[i], text(RECORD " --baud-error %d --at 6000:pause=500", percent), ECB,
                     5 * 4096);
            assert_run(counted("overruns") == 0 && counted("garbled") == 0);
            assert_run(counted("simulated_seconds") > 0.5);
            /* The test, five frames and the padding: nothing was sent twice. */
            assert_run(heard_count(HEARD_STATES) == 7);
        }
    }
}

static void a_host_may_pause_on_any_link(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(EACH_LINK); i++) {
        encrypts(EACH_LINK[i], "--at 12000:pause=500", CTR, 40000);
        assert_run(counted("overruns") == 0 && counted("simulated_seconds") > 0.5);
    }
    /* An FT231X holds an eighth of one reply, so reads must be queued for all that was asked for.
     */
    encrypts("ulx3s-12f:uart", "--at 3000:pause=500", CTR, 24000);
    assert_run(counted("overruns") == 0 && counted("simulated_seconds") > 0.5);
}

static void a_latency_timer_or_bit_mode_left_behind_costs_nothing(void **state) {
    (void)state;
    const char *const left[] = {"--latency 1",  "--latency 255", "--bit-mode 1",
                                "--bit-mode 2", "--bit-mode 4",  "--bit-mode 0x40 --latency 255"};
    for (size_t i = 0; i < COUNT(EACH_LINK); i++) {
        encrypts(EACH_LINK[i], "--latency 16", CTR, 5000);
        const double usual = counted("simulated_seconds");
        for (size_t j = 0; j < COUNT(left); j++) {
            encrypts(EACH_LINK[i], left[j], CTR, 5000);
            assert_run(counted("simulated_seconds") < usual + 0.002);
        }
        encrypts(EACH_LINK[i], "--latency 255", CTR, 1);
        assert_run(counted("simulated_seconds") < 0.030);
    }
}

static void a_killed_run_leaves_nothing_for_the_next_key(void **state) {
    (void)state;
    const char *const modes[] = {ECB, CTR};
    write_noise("long", 100000);
    for (size_t i = 0; i < COUNT(EACH_LINK); i++) {
        for (size_t j = 0; j < COUNT(modes); j++) {
            const char *line = text("aesflow encrypt -K " IV " %s long > /dev/null;"
                                    " [ $? = 137 ] && " ENCRYPT("%s"),
                                    modes[j], modes[j]);
            assert_run(on_board(EACH_LINK[i], "--at 13001:kill", line) == 0);
            assert_run(output_is_right(modes[j]));
        }
    }
}

static void of_two_like_devices_neither_is_guessed_and_each_can_be_named(void **state) {
    (void)state;
    const char *two = "--second hx8k";
    assert_run(on_board("icebreaker:uart", two, ENCRYPT(CTR)) == 2 && said("more than one"));
    assert_run(said("@VB0001") && said("@1/3") && counted("bytes_out") == 0);
    assert_run(on_board("icebreaker:uart", two, "aesflow devices >&2") == 0);
    assert_run(said("@VB0001") && said("@1/3") && counted("bytes_out") == 0);

    const char *const names[] = {"icebreaker@VB0001", "icebreaker:uart@1/2", "hx8k@1/3"};
    for (size_t i = 0; i < COUNT(names); i++) {
        assert_run(on_board("icebreaker:uart", two, text(ENCRYPT(CTR) " -d %s", names[i])) == 0);
        assert_run(output_is_right(CTR));
    }
}

/* The second KEY request is the user's, after that of the known-answer test. Its header is damaged,
 * and then its payload. */
static void a_lost_key_frame_is_sent_again_with_the_data_behind_it(void **state) {
    (void)state;
    const char *const damage[] = {"--garble a5020000:2", "--garble 0a0b0c0d0e0f"};
    write_noise("plain", 9000);
    succeeds("openssl enc -aes-128-ecb -K " USER_KEY " -in plain -out expected");
    for (size_t i = 0; i < COUNT(EACH_LINK); i++) {
        for (size_t j = 0; j < COUNT(damage); j++) {
            assert_run(on_board(EACH_LINK[i], damage[j],
                                "aesflow encrypt --no-verify -m ecb -K " USER_KEY
                                " plain | cmp - expected") == 0);
            assert_run(counted("flipped") == 1);
        }
    }
}

/* The driver draws its first request and key ids from here (the program is linked with --wrap). */
aesflow_err __wrap_af_random(uint8_t *out, size_t len, const char *purpose);
aesflow_err __wrap_af_random(uint8_t *out, size_t len, const char *purpose) {
    (void)purpose;
    assert_int_equal(hex_decode(out, len, "f6fffffffdffffff"), len);
    return AESFLOW_OK;
}

static void request_and_key_ids_may_wrap(void **state) {
    (void)state;
    if (!on_a_board()) {
        for (size_t i = 0; i < COUNT(EACH_LINK); i++) {
            assert_run(rerun(__func__, EACH_LINK[i], RECORD) == 0);
            /* An id just short of the wrap, and a header's `last` of 0 before the id 1. */
            assert_run(heard_bytes("\xf8\xff\xff\xff", 4) && heard_bytes("\0\0\x01\0\0\0", 6));
        }
        return;
    }
    rng r = rng_new(__func__);
    aesflow_device *device;
    assert_ok(aesflow_open(&device, NULL, NULL));
    for (size_t i = 0; i < 8; i++)
        check_length(device, &r, MODE_CTR, 16);
    aesflow_close(device);
}

static void a_bitstream_that_only_echoes_is_refused_before_the_key(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(EACH_LINK); i++) {
        const char *const echoes[] = {"icebreaker-uart", "hx8k-spi", "ecp5-evn-jtag", "ulx3s-fifo"};
        is_refused(EACH_LINK[i], text(RECORD " --bitstream %s-echo", echoes[i]), "only echoes");
        assert_run(heard_count(HEARD_IDENTIFY) > 0 && !heard_user_key());
    }
}

/* Every run fails if the engine wakes within 100 cycles of configuration. Here the host is already
 * talking then, and in the second run it has loaded its key. */
static void nothing_is_accepted_while_block_ram_is_cold(void **state) {
    (void)state;
    const char *const boards[] = {"icebreaker:uart", "hx8k:spi"};
    for (size_t i = 0; i < COUNT(boards); i++) {
        encrypts(boards[i], "--at 1:configure", ECB, 1000);
        encrypts(boards[i], "--at 12000:configure", ECB, 12000);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        BOARD_TEST(status_bytes_never_enter_the_data),
        BOARD_TEST(a_baud_error_of_two_percent_and_a_pause_lose_nothing),
        BOARD_TEST(a_host_may_pause_on_any_link),
        BOARD_TEST(a_latency_timer_or_bit_mode_left_behind_costs_nothing),
        BOARD_TEST(a_killed_run_leaves_nothing_for_the_next_key),
        BOARD_TEST(of_two_like_devices_neither_is_guessed_and_each_can_be_named),
        BOARD_TEST(a_lost_key_frame_is_sent_again_with_the_data_behind_it),
        BOARD_TEST(request_and_key_ids_may_wrap),
        BOARD_TEST(a_bitstream_that_only_echoes_is_refused_before_the_key),
        BOARD_TEST(nothing_is_accepted_while_block_ram_is_cold),
    };
    rig_start(argc, argv);
    return test_exit(cmocka_run_group_tests_name("board links", tests, NULL, NULL));
}
