/* A board behind a serial port, and each way in which the port fails. */
#include "device/kinds.h"
#include "steps.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *on_port(const char *board, bool locked) {
    static char name[64];
    (void)snprintf(name, sizeof name, "%s@%s", board, script_port(locked));
    return name;
}

/* A healthy board of that kind, which `called` names. */
static const char *fresh_port(const char *board, const char *called) {
    script_reset(on_port(board, false));
    return on_port(called, false);
}

static void a_board_works_and_is_wiped(void **state) {
    (void)state;
    aesflow_device *device = open_board(fresh_port("icesugar", "icesugar"));
    assert_contains(aesflow_describe(device), "at 115200 baud");
    assert_int_equal(work(device, BLOCKS), AESFLOW_OK);
    close_board(device);
    assert_false(script.has_key);
}

static void a_wrong_name_or_path_is_refused(void **state) {
    (void)state;
    script_reset("hx8k");
    assert_refused("ecp5-evn@./port", AESFLOW_ERR_NAME, "has no uart link");
    assert_refused("upduino@./port", AESFLOW_ERR_NAME, "selects the flash");
    assert_refused("hx8k:spi@./port", AESFLOW_ERR_NAME, "only the link uart");
    assert_refused("serial", AESFLOW_ERR_NAME, "as in serial@/dev/ttyACM0");
    assert_refused("serial@./no such port", AESFLOW_ERR_ABSENT, "there is no serial port");
    assert_refused("serial@./.", AESFLOW_ERR_NAME, "is not a serial port");
    assert_refused(on_port("serial", true), AESFLOW_ERR_IO, "cannot open");
}

static void a_port_that_cannot_be_claimed_says_why(void **state) {
    (void)state;
    static const struct {
        int cause;
        aesflow_err err;
        const char *words;
    } cases[] = {{EACCES, AESFLOW_ERR_ACCESS, "dialout"},
                 {EBUSY, AESFLOW_ERR_BUSY, "is in use"},
                 {EINVAL, AESFLOW_ERR_NAME, "is not a serial port"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        aesflow_err err = AESFLOW_ERR_SYSTEM;
        for (unsigned call = 1; err == AESFLOW_ERR_SYSTEM; call++) {
            const char *name = fresh_port("hx8k", "hx8k");
            script.fail_call = call;
            script.port_errno = cases[i].cause;
            aesflow_device *device;
            err = try_open(&device, name, true);
        }
        assert_int_equal(err, cases[i].err);
        assert_contains(aesflow_message(), cases[i].words);
    }
    const char *name = fresh_port("hx8k", "hx8k");
    script.busy = true;
    assert_refused(name, AESFLOW_ERR_BUSY, "is in use");
    script.own_terminal = true;
    assert_refused(name, AESFLOW_ERR_NAME, "this program's terminal");
}

static void set_baud_up_to_3_million(af_pipe *pipe, uint32_t baud) {
    enum { TOP_BAUD = 3000000 };
    pipe->byte_ns = AF_UART_BITS * AF_SECOND / (baud < TOP_BAUD ? baud : TOP_BAUD);
}

static void a_serial_port_is_searched_only_at_rates_that_it_takes(void **state) {
    (void)state;
    static const uint32_t taken[] = {3000000, 1000000, 115200};
    af_pipe pipe = {.ops = &(const af_pipe_ops){.set_baud = set_baud_up_to_3_million}};
    af_link link;
    af_link_start_serial(&link, &pipe, &af_any_board.serial, 12000000);
    assert_int_equal(link.rate_count, COUNT(taken));
    assert_memory_equal(link.rates, taken, sizeof taken);
}

static void silence_is_reported_even_with_no_rate_to_try(void **state) {
    (void)state;
    const char *name = fresh_port("icesugar", "icesugar");
    script.design = DESIGN_BLANK;
    script.fixed_baud = 9600;
    assert_refused(name, AESFLOW_ERR_INCOMPATIBLE, "as docs/boards.md shows");
}

/* A call that is only interrupted must change nothing. */
static void any_call_may_fail(void **state) {
    (void)state;
    static const int causes[] = {EIO, EAGAIN};
    for (size_t i = 0; i < COUNT(causes); i++) {
        unsigned unplugged = 0, call = 0;
        do {
            const char *name = fresh_port("hx8k", "hx8k");
            script.fail_call = ++call;
            script.port_errno = causes[i];
            aesflow_device *device = NULL;
            aesflow_err err = try_open(&device, name, true);
            const bool opened = !err;
            if (opened)
                err = work(device, 300);
            assert_true(!opened || !err || causes[i] == EIO);
            unplugged += opened && err == AESFLOW_ERR_IO;
            close_board(device);
        } while (script.calls >= call);
        assert_true(unplugged > 0 || causes[i] == EAGAIN);
    }
}

static void a_forked_child_leaves_the_port_to_its_parent(void **state) {
    (void)state;
    aesflow_device *device = open_board(fresh_port("hx8k", "hx8k"));
    const unsigned calls = script.calls;
    (void)fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        aesflow_close(device);
        exit(script.calls != calls);
    }
    assert_int_equal(status_of(child), 0);
    assert_int_equal(work(device, 1), AESFLOW_OK);
    close_board(device);
}

static void a_wrong_fast_cipher_gets_the_next_slower_build(void **state) {
    (void)state;
    static const struct {
        const char *board, *called;
        uint32_t mhz;
        const char *words;
    } cases[] = {{"hx8k", "hx8k", 180, "FAST=yes MHZ=150 PORT=/dev/pts/"},
                 {"icesugar", "icesugar", 48, "'make bitstream BOARD=icesugar LINK=uart'"},
                 {"hx8k", "serial", 180, "180 MHz is too fast for this board"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *name = fresh_port(cases[i].board, cases[i].called);
        script_fast_clock(cases[i].mhz);
        script.wrong_block = 1;
        assert_refused(name, AESFLOW_ERR_CIPHER, cases[i].words);
    }
}

static void a_design_that_lacks_a_cipher_is_to_be_built_again(void **state) {
    (void)state;
    const char *name = fresh_port("hx8k", "serial");
    script_options(256, false);
    assert_work_fails(open_board(name), AESFLOW_ERR_UNSUPPORTED, "with other KEY_BITS");
}

static void note_name(void *context, const char *name, const char *description) {
    (void)context;
    (void)description;
    af_append(said, sizeof said, "%s\n", name);
}

static void listing_names_each_port(void **state) {
    (void)state;
    script_reset("hx8k");
    script.listed_port = "/dev/ttyACM77";
    *said = '\0';
    assert_int_equal(af_board_kind.list(note_name, NULL), AESFLOW_OK);
    assert_contains(said, "BOARD@/dev/ttyACM77\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_board_works_and_is_wiped),
        cmocka_unit_test(a_wrong_name_or_path_is_refused),
        cmocka_unit_test(a_port_that_cannot_be_claimed_says_why),
        cmocka_unit_test(a_serial_port_is_searched_only_at_rates_that_it_takes),
        cmocka_unit_test(silence_is_reported_even_with_no_rate_to_try),
        cmocka_unit_test(any_call_may_fail),
        cmocka_unit_test(a_forked_child_leaves_the_port_to_its_parent),
        cmocka_unit_test(a_wrong_fast_cipher_gets_the_next_slower_build),
        cmocka_unit_test(a_design_that_lacks_a_cipher_is_to_be_built_again),
        cmocka_unit_test(listing_names_each_port),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
