/* A board behind a serial port, which here is a pseudo-terminal that starts cooked. */
#include "rig.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define SLOW "icesugar@./port"
#define QUICK "icebreaker@./port"

enum { BYTE_VALUES = 256, UART_BITS = 10 };

static void assert_left_as_found(void) {
    const char *ops = heard_ops();
    assert_run(ops[0] && ops[strlen(ops) - 1] == HEARD_WIPE);
    assert_run(counted("port_changed") == 0);
}

/* A damaged frame would be sent again, so none may be. */
static void every_byte_value_passes_each_way_unharmed(void **state) {
    (void)state;
    uint8_t values[BYTE_VALUES];
    for (size_t i = 0; i < sizeof values; i++)
        values[i] = (uint8_t)i;
    write_file("values", values, sizeof values);
    succeeds("{ cat values; openssl enc -d -aes-128-ecb -nopad -K " USER_KEY
             " -in values; } > plain");
    assert_run(on_board(SLOW, RECORD, ENCRYPT(ECB) " --no-pad && tail -c 256 out | cmp - values") ==
               0);
    assert_run(heard_bytes(values, sizeof values));
    assert_run(heard_count(HEARD_STATES) == 2); /* the test and the data */
    assert_left_as_found();
}

static void any_baud_rate_is_found(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {QUICK, "icebreaker-uart", "icebreaker:uart@./port at 12 Mbaud"},
        {QUICK, "icebreaker-uart-1mbaud", "at 1 Mbaud"},
        {QUICK, "icebreaker-uart-115200baud", "at 115200 baud"},
        {"icebreaker", "icebreaker-uart-115200baud", "at 115200 baud (FT2232H"},
        {"serial@./port", "hx8k-uart", "serial:uart@./port at 12 Mbaud"},
        {"serial@./port", "serial-uart", "at 115200 baud, 32-bit"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_run(on_board(cases[i][0], text("--bitstream %s", cases[i][1]),
                            "aesflow selftest >&2") == 0);
        assert_run(said(cases[i][2]));
    }
}

/* Opening and closing are included. */
static void a_long_file_moves_at_nine_tenths_of_the_baud_rate(void **state) {
    (void)state;
    enum { BYTES = 64 << 10, BAUD = 115200 };
    const char *const modes[] = {ECB, GCM};
    for (size_t i = 0; i < COUNT(modes); i++) {
        encrypts(SLOW, "", modes[i], BYTES);
        const double share = (double)BYTES * UART_BITS / BAUD / counted("simulated_seconds");
        print_message("%s: %.1f%% of the baud rate, simulated\n", modes[i], 100 * share);
        assert_run(share >= 0.9 && share < 1);
    }
}

static void each_obstacle_has_its_own_message(void **state) {
    (void)state;
    write_noise("plain", 9000);
    is_refused(SLOW, "--absent", "there is no serial port ./port");
    is_refused(SLOW, "--busy", "./port is in use");
    is_refused(SLOW, "--at 6000:unplug", "was unplugged");
    is_refused(SLOW, "--bitstream none", "does not answer");
    assert_run(counted("simulated_seconds") < 5 && counted("port_changed") == 0);
    is_refused(SLOW, "--bitstream colorlight-i5-uart", "says that it is colorlight-i5");
    assert_run(counted("port_changed") == 0);

    /* Root may open anything, unless it gives that up. */
    const char *as_user = geteuid() == 0 ? "setpriv --bounding-set -all --inh-caps -all" : "";
    assert_run(on_board(SLOW, "--no-permission", text("%s aesflow selftest", as_user)) == 1);
    assert_run(said("no permission to use ./port") && said("dialout"));

    static const char *const misnamed[][2] = {
        {"icesugar@./plain", "./plain is not a serial port"},
        {"icesugar@./.", "is not a serial port"},
        {"serial@/dev/null", "/dev/null is not a serial port"},
        {"icesugar", "as in icesugar@/dev/ttyACM0"},
        {"serial@VB0001", "as in serial@/dev/ttyACM0"},
        {"hx8k:spi@./port", "carries only the link uart"},
        {"ecp5-evn@./port", "has no uart link"},
        {"upduino@./port", "selects the flash"},
    };
    for (size_t i = 0; i < COUNT(misnamed); i++) {
        assert_run(on_board(SLOW, "", text("aesflow selftest -d %s", misnamed[i][0])) == 2);
        assert_run(said(misnamed[i][1]));
    }
}

static void a_path_with_a_long_serial_number_is_not_taken_for_a_key(void **state) {
    (void)state;
#define BY_ID "@/dev/serial/by-id/usb-none_" USER_KEY "0123456789abcdef-if01"
    assert_run(on_board(SLOW, "", "aesflow selftest -d icesugar" BY_ID) == 1);
    assert_run(said("there is no serial port /dev/serial/by-id/"));
    assert_run(on_board(SLOW, "", "aesflow selftest -d " USER_KEY BY_ID) == 2);
    assert_run(said("hidden") && !said(USER_KEY));
}

/* Prints a sensor's reading every few milliseconds, until the port's last user has gone. */
static void chatter(int far) {
    enum { PAUSE_US = 4000, MOST_READINGS = 30000 };
    static const char reading[] = "512\r\n";
    uint8_t heard[1 << 16];
    for (unsigned i = 0; i < MOST_READINGS; i++) {
        if (read(far, heard, sizeof heard) < 0 && errno == EIO)
            return;
        if (write(far, reading, strlen(reading)) < 0 && errno == EIO)
            return;
        usleep(PAUSE_US);
    }
}

/* This runs in real time. The limit only tells a hang from an end. */
static void a_port_that_chatters_is_given_up(void **state) {
    (void)state;
    const int far = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    assert_true(far >= 0 && unlockpt(far) == 0);
    const int near = open(ptsname(far), O_RDWR | O_NOCTTY | O_CLOEXEC);
    const pid_t sensor = fork();
    assert_true(near >= 0 && sensor >= 0);
    if (sensor == 0) {
        close(near);
        chatter(far);
        _exit(0);
    }
    refuses(1, "is not aesflow's", "timeout 60 aesflow selftest -d serial@%s", ptsname(far));
    close(near);
    close(far);
    assert_int_equal(waitpid(sensor, NULL, 0), sensor);
}

static void a_second_command_finds_the_port_in_use(void **state) {
    (void)state;
    /* The first has the port once it has read more than a pipe holds, which it waits to finish. */
    assert_run(on_board(QUICK, "",
                        "{ head -c 70000 /dev/zero; aesflow selftest >&2; [ $? = 1 ]; } |"
                        " aesflow encrypt -k key " CTR " > out") == 0);
    assert_run(said("is in use"));
}

static void every_way_out_wipes_the_key_and_restores_the_port(void **state) {
    (void)state;
    static const struct {
        const char *name;
        int number;
    } signals[] = {{"int", SIGINT}, {"term", SIGTERM}, {"hup", SIGHUP}};
    write_noise("plain", 30000);
    for (size_t i = 0; i < COUNT(signals); i++) {
        const char *options = text(RECORD " --at 12000:%s", signals[i].name);
        assert_run(on_board(SLOW, options, ENCRYPT(ECB)) == 128 + signals[i].number);
        assert_left_as_found();
    }
    assert_run(
        on_board(QUICK, RECORD, "exec 3> >(:); wait $!; aesflow encrypt -k key -m ecb plain >&3") ==
        128 + SIGPIPE);
    assert_left_as_found();
    is_refused(QUICK, RECORD " --bitstream icebreaker-uart-flawed --at 5000:spoil", "wrong block");
    assert_left_as_found();

    /* What the same check sees when nothing closes. */
    assert_run(on_board(SLOW, "--at 12000:kill", ENCRYPT(ECB)) == 128 + SIGKILL);
    assert_run(counted("port_changed") == 1);
}

/* The board is then in the middle of a long request, or of its reply. */
static void the_command_after_a_killed_one_works(void **state) {
    (void)state;
    write_noise("plain", 9000);
    for (unsigned at = 700; at < 12000; at += 2750) {
        assert_run(on_board(SLOW, text("--at %u:kill", at),
                            ENCRYPT(ECB) "; [ $? = 137 ] && " ENCRYPT(ECB)) == 0);
        assert_run(output_is_right(ECB));
    }
}

static void it_passes_the_suite_of_every_device(void **state) {
    (void)state;
    assert_run(on_board(QUICK, "", "\"$BUILD/tests/test_device\" $AESFLOW_DEVICE 1000") == 0);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        BOARD_TEST(every_byte_value_passes_each_way_unharmed),
        BOARD_TEST(any_baud_rate_is_found),
        BOARD_TEST(a_long_file_moves_at_nine_tenths_of_the_baud_rate),
        BOARD_TEST(each_obstacle_has_its_own_message),
        BOARD_TEST(a_path_with_a_long_serial_number_is_not_taken_for_a_key),
        BOARD_TEST(a_port_that_chatters_is_given_up),
        BOARD_TEST(a_second_command_finds_the_port_in_use),
        BOARD_TEST(every_way_out_wipes_the_key_and_restores_the_port),
        BOARD_TEST(the_command_after_a_killed_one_works),
        BOARD_TEST(it_passes_the_suite_of_every_device),
    };
    rig_start(argc, argv);
    return test_exit(cmocka_run_group_tests_name("serial port", tests, NULL, NULL));
}
