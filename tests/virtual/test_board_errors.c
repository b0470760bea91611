/* A board that cannot be used gets its own message, and every way out leaves it clean. */
#include "rig.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

/* The last request wiped the key, and the chip is back in the kernel's hands. */
static void assert_closed(void) {
    const char *ops = heard_ops();
    assert_run(ops[0] && ops[strlen(ops) - 1] == HEARD_WIPE);
    assert_run(counted("bit_mode") == 0 && counted("detached") == 0);
}

static void a_board_out_of_reach_says_why_and_what_to_do(void **state) {
    (void)state;
    write_noise("plain", 30000);
    for (size_t i = 0; i < COUNT(EACH_LINK); i++) {
        is_refused(EACH_LINK[i], "--absent", "no board found");
        assert_run(said("plug it in"));
        is_refused(EACH_LINK[i], "--no-permission", "no permission");
        assert_run(said("70-aesflow.rules"));
        is_refused(EACH_LINK[i], "--busy", "is busy");
        assert_run(said("close the program"));
        is_refused(EACH_LINK[i], "--at 15000:unplug", "was unplugged");
        assert_run(said("plug it in"));
        is_refused(EACH_LINK[i], "--at 15000:usb-error", "USB transfer");
    }
}

static void a_second_command_finds_the_board_busy(void **state) {
    (void)state;
    /* The first has the board once it has read more than a pipe holds, which it waits to finish. */
    assert_run(on_board("ulx3s-85f:fifo", "",
                        "{ head -c 100000 /dev/zero; aesflow selftest >&2; [ $? = 1 ]; } |"
                        " aesflow encrypt -k key " CTR " > out") == 0);
    assert_run(said("is busy"));
}

static void a_missing_bitstream_is_named_soon_and_without_spinning(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(EACH_LINK); i++) {
        is_refused(EACH_LINK[i], "--bitstream none", "does not answer");
        assert_run(said("aesflow load"));
        assert_run(counted("simulated_seconds") < 5);
        assert_run(counted("polls") < 100 + 5000 * counted("simulated_seconds"));
        assert_run(counted("bit_mode") == 0 && counted("detached") == 0);
    }
}

static void a_wrong_bitstream_is_refused_before_the_key(void **state) {
    (void)state;
    is_refused("icebreaker:uart", RECORD " --bitstream hx8k-uart", "wrong board");
    assert_run(said("aesflow load") && !heard_user_key());
    is_refused("icebreaker:uart", RECORD " --bitstream icebreaker-uart-version2",
               "protocol version 2");
    assert_run(said("aesflow load") && !heard_user_key());
}

static void the_other_links_bitstream_causes_no_contention(void **state) {
    (void)state;
    is_refused("hx8k:spi", "--bitstream hx8k-uart", "aesflow load");
    assert_run(counted("contention_ns") == 0);
    is_refused("hx8k:uart", "--bitstream hx8k-spi", "aesflow load");
    assert_run(counted("contention_ns") == 0);
    is_refused("ecp5-evn:jtag", "--bitstream ecp5-evn-fifo", "does not answer");
    is_refused("ecp5-evn:fifo", "--bitstream ecp5-evn-jtag", "does not answer");
}

static void each_links_own_trap_is_named(void **state) {
    (void)state;
    is_refused("icebreaker:spi", "--j29-open", "J29");
    is_refused("ecpix5-45f:jtag", RECORD " --idcode 0x81113043", "IDCODE is 81113043");
    assert_string_equal(heard_ops(), "");
    is_refused("ulx3s-85f:fifo", "--uart-eeprom", "EEPROM");
    assert_run(said("245 FIFO"));
}

static void slow_pads_bring_a_slower_clock_and_a_notice(void **state) {
    (void)state;
    encrypts("icebreaker:spi", "--pad-delay 22", ECB, 1000);
    assert_run(!said("falling back"));
    encrypts("icebreaker:spi", "--pad-delay 24", ECB, 1000);
    assert_run(said("falling back to 15 MHz"));
    encrypts("ecp5-evn:jtag", "--pad-delay 30", ECB, 1000);
    assert_run(said("falling back to 10 MHz"));
}

static void a_wrong_cipher_is_caught(void **state) {
    (void)state;
    const char *const modes[] = {ECB, CTR, GCM};
    const char *late = "--bitstream icebreaker-uart-flawed --at 5000:spoil";
    is_refused("icebreaker:uart", RECORD " --bitstream icebreaker-uart-flawed --at 0:spoil",
               "known-answer test");
    assert_run(!heard_user_key());
    write_noise("plain", 9000);
    for (size_t i = 0; i < COUNT(modes); i++) {
        assert_run(on_board("icebreaker:uart", text(RECORD " %s", late),
                            text(ENCRYPT("%s"), modes[i])) == 1);
        assert_run(said("wrong block") && access("out", F_OK) != 0);
        assert_closed();
    }
    /* The CRCs are good, so nothing else notices. */
    assert_run(on_board("icebreaker:uart", late, ENCRYPT(ECB) " --no-verify") == 0);
    assert_run(!output_is_right(ECB));
}

static void closing_wipes_the_key_and_gives_the_chip_back(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(EACH_LINK); i++) {
        encrypts(EACH_LINK[i], RECORD, CTR, 1000);
        assert_run(heard_user_key());
        assert_closed();
    }
    /* What the same checks see when nothing closes. */
    write_noise("plain", 30000);
    assert_run(on_board("hx8k:spi", RECORD " --at 20000:kill", ENCRYPT(ECB)) == 128 + SIGKILL);
    assert_run(heard_ops()[strlen(heard_ops()) - 1] != HEARD_WIPE);
    assert_run(counted("bit_mode") == 2 && counted("detached") == 1);
}

static void a_signal_still_closes_the_board(void **state) {
    (void)state;
    static const struct {
        const char *name;
        int number;
    } signals[] = {{"int", SIGINT}, {"term", SIGTERM}, {"hup", SIGHUP}};
    write_noise("plain", 30000);
    for (size_t i = 0; i < COUNT(EACH_LINK); i++) {
        for (size_t j = 0; j < COUNT(signals); j++) {
            const char *options = text(RECORD " --at %zu:%s", 12000 + 1500 * j, signals[j].name);
            assert_run(on_board(EACH_LINK[i], options, ENCRYPT(ECB)) == 128 + signals[j].number);
            assert_run(access("out", F_OK) != 0);
            assert_closed();
        }
        assert_run(on_board(EACH_LINK[i], RECORD,
                            "exec 3> >(:); wait $!; aesflow encrypt -k key -m ecb plain >&3") ==
                   128 + SIGPIPE);
        assert_closed();
    }
}

/* Every call up to the first queued reads, and then a sample. */
static void a_failing_libusb_call_is_survived_or_reported(void **state) {
    (void)state;
    encrypts("hx8k:spi", "", CTR, 100);
    const unsigned calls = (unsigned)counted("usb_calls");
    unsigned failures = 0;
    for (unsigned call = 1; call <= calls; call += call < 18 || call + 6 > calls ? 1 : 5) {
        unlink("out");
        const int status = on_board("hx8k:spi", text("--fail-call %u", call), ENCRYPT(CTR));
        assert_run(status == 0 ? output_is_right(CTR) : status == 1 && said("aesflow: "));
        failures += status != 0;
    }
    assert_true(failures > 15);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        BOARD_TEST(a_board_out_of_reach_says_why_and_what_to_do),
        BOARD_TEST(a_second_command_finds_the_board_busy),
        BOARD_TEST(a_missing_bitstream_is_named_soon_and_without_spinning),
        BOARD_TEST(a_wrong_bitstream_is_refused_before_the_key),
        BOARD_TEST(the_other_links_bitstream_causes_no_contention),
        BOARD_TEST(each_links_own_trap_is_named),
        BOARD_TEST(slow_pads_bring_a_slower_clock_and_a_notice),
        BOARD_TEST(a_wrong_cipher_is_caught),
        BOARD_TEST(closing_wipes_the_key_and_gives_the_chip_back),
        BOARD_TEST(a_signal_still_closes_the_board),
        BOARD_TEST(a_failing_libusb_call_is_survived_or_reported),
    };
    rig_start(argc, argv);
    return test_exit(cmocka_run_group_tests_name("board errors", tests, NULL, NULL));
}
