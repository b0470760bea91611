/* `aesflow load`, with the chips of script.h and an openFPGALoader that only records its words. */
#include "steps.h"

#include "cli/load.h"
#include "cli/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* PATH holds nothing else, so the real one cannot be run. */
static const char loader[] = "#!/bin/sh\n"
                             "if [ \"$1\" = --Version ]; then\n"
                             "    echo \"openFPGALoader $LOADER_VERSION\"\n"
                             "    [ -n \"$LOADER_VERSION\" ]\n"
                             "    exit\n"
                             "fi\n"
                             "printf '[%s]' \"$@\" >words\n"
                             "case $LOADER_ENDING in\n"
                             "fail) exit 3 ;;\n"
                             "crash) kill -9 $$ ;;\n"
                             "say) printf \"$LOADER_OUTPUT\" >&2 ;;\n"
                             "hang) kill $PPID; PATH=/usr/bin:/bin; exec sleep 20 ;;\n"
                             "esac\n";

static char folder[PATH_MAX];
static char words[1024];
static char errors[2048];
static bool no_proc;
static unsigned pipes_left = UINT_MAX;
static unsigned seconds_slept, seconds_to_boot;

/* The linker sends these calls here. */
ssize_t __real_readlink(const char *path, char *text, size_t size);
ssize_t __wrap_readlink(const char *path, char *text, size_t size);
int __real_pipe2(int ends[2], int flags);
int __wrap_pipe2(int ends[2], int flags);
unsigned __wrap_sleep(unsigned seconds);

ssize_t __wrap_readlink(const char *path, char *text, size_t size) {
    if (!no_proc)
        return __real_readlink(path, text, size);
    errno = ENOENT;
    return -1;
}

int __wrap_pipe2(int ends[2], int flags) {
    if (pipes_left-- > 0)
        return __real_pipe2(ends, flags);
    errno = EMFILE;
    return -1;
}

unsigned __wrap_sleep(unsigned seconds) {
    seconds_slept += seconds;
    if (seconds_slept == seconds_to_boot)
        script.design = DESIGN_AESFLOW;
    return 0;
}

static void write_text(const char *path, const char *text) {
    const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0700);
    assert_int_equal(write(file, text, strlen(text)), strlen(text));
    close(file);
}

static void take_text(char *text, size_t size, const char *path) {
    memset(text, 0, size);
    const int file = open(path, O_RDONLY);
    if (file < 0)
        return;
    assert_true(read(file, text, size - 1) >= 0);
    close(file);
    unlink(path);
}

static int load_with(const char *device, const char *file, bool flash, unsigned key_bits,
                     bool inverse) {
    const int saved = dup(STDERR_FILENO);
    const int log = open("errors", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    dup2(log, STDERR_FILENO);
    const int status = load_bitstream(
        device, file, (load_options){.flash = flash, .key_bits = key_bits, .inverse = inverse});
    dup2(saved, STDERR_FILENO);
    close(saved);
    close(log);
    take_text(errors, sizeof errors, "errors");
    take_text(words, sizeof words, "words");
    assert_int_equal(script.contexts + script.handles, 0);
    return status;
}

static int load(const char *device, const char *file, bool flash) {
    return load_with(device, file, flash, 0, false);
}

static void assert_not_loaded(int status, const char *cause, const char *device, const char *file) {
    assert_int_equal(load(device, file, false), status);
    assert_contains(errors, cause);
    assert_string_equal(words, "");
}

static void each_board_gets_its_flags(void **state) {
    (void)state;
    static const struct {
        const char *device;
        uint16_t product;
        bool flash;
        const char *words;
    } cases[] = {
        {"icebreaker", AF_FT2232H, true,
         "[--board][ice40_generic][--write-flash][--file-type][bin]"},
        {"hx8k:spi", AF_FT2232H, false, "[--board][ice40_generic][--write-sram][--file-type][bin]"},
        {"ulx3s-25f", AF_FT231X, true, "[--board][ulx3s][--write-flash][--file-type][bit]"},
        {"ulx3s-85f:fifo@OTHER", AF_FT231X, false, "[--board][ulx3s][--write-sram]"},
        {"ecpix5-45f", AF_FT2232H, false, "[--board][ecpix5][--write-sram]"},
        {"ecpix5-85f:jtag", AF_FT4232H, false, "[--cable][ft4232][--write-sram]"},
        {"ecp5-evn", AF_FT2232H, false,
         "[--board][ecp5_evn][--write-sram][--file-type][bit][design]"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        script_reset(cases[i].device);
        /* The link may have a chip of its own. */
        if (strstr(cases[i].device, ":fifo"))
            script.chips[1] = (struct libusb_device){AF_FT232H, 6, "OTHER", false};
        script.chips[0].product = cases[i].product;
        assert_int_equal(load(cases[i].device, "design", cases[i].flash), 0);
        assert_contains(words, cases[i].words);
    }
}

static void a_board_with_no_ftdi_chip_has_its_own_loader_or_none(void **state) {
    (void)state;
    char device[PATH_MAX];
    (void)snprintf(device, sizeof device, "colorlight-i9@%s", script_port(false));
    script_reset(device);
    assert_int_equal(load(device, "design", false), 0);
    assert_contains(words, "[--board][colorlight-i9][--write-sram][--file-type][bit][design]");
    assert_not_loaded(1, "copy the bitstream to the drive", "icesugar@./port", "design");
    assert_int_equal(load("colorlight-i9@./gone", "design", false), 1);
    assert_contains(errors, "there is no serial port");
}

static void a_board_that_needs_flash_or_a_jumper_says_so(void **state) {
    (void)state;
    script_reset("icebreaker");
    assert_not_loaded(1, "add --flash", "icebreaker", "design");
    script_reset("ulx3s-85f");
    assert_int_equal(load("ulx3s-85f", "design", true), 0);
    assert_contains(errors, "DFU bootloader");
    script_reset("hx8k");
    assert_int_equal(load("hx8k", "design", false), 0);
    assert_contains(errors, "J7 must be off");
    assert_int_equal(load("hx8k", "design", true), 0);
    assert_contains(errors, "J7 must be on");
}

static void a_file_name_is_one_word_and_never_an_option(void **state) {
    (void)state;
    script_reset("hx8k");
    write_text("-f $(echo a) b;c", "x");
    assert_int_equal(load("hx8k", "-f $(echo a) b;c", false), 0);
    assert_contains(words, "[bin][./-f $(echo a) b;c]");
}

static void the_loader_is_told_which_of_two_chips_in_its_own_base(void **state) {
    (void)state;
    script_reset("hx8k");
    script.chips[1] = (struct libusb_device){AF_FT2232H, 26, "FT2", false};
    assert_not_loaded(1, "more than one", "hx8k", "design");
    assert_not_loaded(1, "unplug the other FT2232H", "ecp5-evn:fifo", "design");
    setenv("LOADER_VERSION", "v0.10.0", 1);
    assert_int_equal(load("hx8k@FT2", "design", false), 0);
    assert_contains(words, "[--busdev-num][0x1:0x1a]");
    setenv("LOADER_VERSION", "v0.12.0", 1);
    assert_int_equal(load("hx8k@1/26", "design", false), 0);
    assert_contains(words, "[--busdev-num][1:26]");
}

static void bad_input_never_reaches_the_loader(void **state) {
    (void)state;
    script_reset("hx8k");
    write_text("empty", "");
    assert_not_loaded(2, "is not a board", "sim", "design");
    assert_not_loaded(2, "has no link", "hx8k:fifo", "design");
    assert_not_loaded(2, "name the board", "2b7e151628aed2a6abf7158809cf4f3c", "design");
    assert_not_loaded(1, "No such file", "hx8k", "missing");
    assert_not_loaded(1, "not a regular file", "hx8k", ".");
    assert_not_loaded(1, "it is empty", "hx8k", "empty");
    assert_not_loaded(1, "no board found", "ulx3s-12f", "design");
    script.chips[0].denied = true;
    assert_not_loaded(1, "70-aesflow.rules", "hx8k", "design");
}

/* This program is $(BUILD)/tests/test_load, so its prefix is $(BUILD). */
static void the_bitstream_is_sought_beside_the_command_then_under_its_prefix(void **state) {
    (void)state;
    static const char *const folders[] = {"../../share", "../../share/aesflow",
                                          "../../share/aesflow/bitstreams", "../bitstreams"};
    static const char *const files[] = {"../../share/aesflow/bitstreams/hx8k-spi.bin",
                                        "../bitstreams/hx8k-spi.bin"};
    script_reset("hx8k");
    for (size_t i = 0; i < 4; i++)
        (void)mkdir(folders[i], 0777);
    assert_not_loaded(1, "make bitstream BOARD=hx8k LINK=uart", "hx8k", NULL);
    for (size_t i = 0; i < 2; i++) {
        write_text(files[i], "x");
        assert_int_equal(load("hx8k:spi", NULL, false), 0);
        assert_contains(words, files[i] + strlen("../"));
        assert_true((strstr(words, "/../share/") != NULL) == (i == 0));
    }
    unlink(files[0]);
    unlink(files[1]);
    for (size_t i = 4; i-- > 0;)
        rmdir(folders[i]);
}

static void the_options_name_the_bitstream_and_how_to_build_it(void **state) {
    (void)state;
    script_reset("ulx3s-25f");
    assert_int_equal(load_with("ulx3s-25f", NULL, false, 256, true), 1);
    assert_contains(errors, "no bitstream ulx3s-25f-uart-256-inverse.bit ");
    assert_contains(errors, "'make bitstream BOARD=ulx3s-25f LINK=uart KEY_BITS=256 INVERSE=yes'");
    assert_int_equal(load_with("ulx3s-25f:fifo", NULL, false, 0, true), 1);
    assert_contains(errors, "no bitstream ulx3s-25f-fifo-inverse.bit ");
    assert_int_equal(load_with("ulx3s-25f", NULL, false, 128, false), 1);
    assert_contains(errors, "no bitstream ulx3s-25f-uart.bit ");

    script_reset("hx8k");
    assert_int_equal(load_with("hx8k", "design", false, 0, true), 1);
    assert_contains(errors, "hx8k has no room for --inverse");
    assert_string_equal(words, "");
}

static void a_failing_or_missing_loader_is_reported(void **state) {
    (void)state;
    script_reset("hx8k");
    setenv("LOADER_ENDING", "fail", 1);
    assert_int_equal(load("hx8k", "design", false), 1);
    assert_contains(errors, "the load failed: openFPGALoader failed (exit status 3)");
    setenv("LOADER_ENDING", "crash", 1);
    assert_int_equal(load("hx8k", "design", false), 1);
    assert_contains(errors, "openFPGALoader failed (signal 9)");
    unsetenv("LOADER_ENDING");
    assert_int_equal(rename("openFPGALoader", "elsewhere"), 0);
    assert_not_loaded(1, "the package is openfpgaloader", "hx8k", "design");
    assert_int_equal(rename("elsewhere", "openFPGALoader"), 0);
    assert_int_equal(chmod("openFPGALoader", 0600), 0);
    assert_not_loaded(1, "Permission denied\n", "hx8k", "design");
    assert_int_equal(chmod("openFPGALoader", 0700), 0);
}

static void a_loader_that_is_too_old_is_not_used(void **state) {
    (void)state;
    script_reset("hx8k");
    setenv("LOADER_VERSION", "v0.9.0", 1);
    assert_not_loaded(1, "is version 0.9; install 0.10 or later", "hx8k", "design");
    setenv("LOADER_VERSION", "v1.0.0", 1);
    assert_int_equal(load("hx8k", "design", false), 0);
}

/* The last line of what the command said. */
static const char *verdict(void) {
    const char *found = strstr(errors, "aesflow: the load failed");
    assert_non_null(found);
    assert_null(strstr(found, "run 'aesflow load"));
    return found;
}

/* The board still answers here, with the design that it had before. */
static void a_loader_that_complains_has_failed_whatever_its_status(void **state) {
    (void)state;
    static const char *const complaints[] = {
        "Wait for\\0 CDONE FAIL\\n", "%0300d\\r\\033[31mFAIL\\033[0m", "Read ID failed\\n",
        "Error: block protection is set\\nWait for CDONE DONE\\n", "wait: Error\\n"};
    script_reset("hx8k");
    setenv("LOADER_ENDING", "say", 1);
    for (size_t i = 0; i < COUNT(complaints); i++) {
        setenv("LOADER_OUTPUT", complaints[i], 1);
        assert_int_equal(load("hx8k", "design", false), 1);
        assert_contains(verdict(), "J7 must be off");
    }
    setenv("LOADER_OUTPUT", "Parse file DONE\\nWait for CDONE DONE\\n", 1);
    assert_int_equal(load("hx8k", "design", false), 0);
    assert_contains(errors, "Wait for CDONE DONE\n");
    unsetenv("LOADER_ENDING");
}

static void a_board_without_the_design_afterwards_was_not_loaded(void **state) {
    (void)state;
    script_reset("hx8k");
    script.design = DESIGN_BLANK;
    assert_int_equal(load("hx8k", "design", false), 1);
    assert_contains(verdict(), "J7 must be off");
    assert_int_equal(load("hx8k", "design", true), 1);
    assert_contains(verdict(), "J7 must be on");
    assert_int_equal(load("icebreaker:spi", "design", true), 1);
    assert_contains(verdict(), "J29");

    script_reset("hx8k");
    assert_int_equal(load("icebreaker", "design", true), 1);
    assert_contains(verdict(), "says that it is hx8k");

    /* This one is not the load's fault. */
    script.busy = true;
    assert_int_equal(load("hx8k", "design", false), 1);
    assert_contains(errors, "is busy");
    assert_null(strstr(errors, "the load failed"));
}

/* As after a load that did nothing and said nothing. */
static void a_board_with_other_options_afterwards_was_not_loaded(void **state) {
    (void)state;
    script_reset("ecp5-evn");
    assert_int_equal(load_with("ecp5-evn", "design", false, 192, false), 1);
    assert_contains(verdict(), "built with no option");
    script_options(192, true);
    assert_int_equal(load_with("ecp5-evn", "design", false, 192, false), 1);
    assert_contains(verdict(), "built with KEY_BITS=192 INVERSE=yes");
    assert_int_equal(load_with("ecp5-evn", "design", false, 192, true), 0);
    assert_int_equal(load("ecp5-evn", "design", false), 0);
}

static void an_ecp5_is_given_up_to_ten_seconds_to_read_its_flash(void **state) {
    (void)state;
    static const struct { unsigned to_boot, slept, status; } cases[] = {{3, 3, 0}, {60, 10, 1}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        script_reset("ulx3s-85f");
        script.design = DESIGN_BLANK;
        seconds_slept = 0;
        seconds_to_boot = cases[i].to_boot;
        assert_int_equal(load("ulx3s-85f", "design", true), cases[i].status);
        assert_int_equal(seconds_slept, cases[i].slept);
    }
}

static void without_proc_the_bitstream_must_be_named(void **state) {
    (void)state;
    script_reset("hx8k");
    no_proc = true;
    assert_not_loaded(1, "name the bitstream file", "hx8k", NULL);
    assert_int_equal(load("hx8k", "design", false), 0);
    no_proc = false;
}

static void one_of_two_chips_is_not_loaded_without_the_loaders_version(void **state) {
    (void)state;
    script_reset("hx8k");
    script.chips[1] = (struct libusb_device){AF_FT2232H, 26, "FT2", false};
    for (unsigned pipes = 0; pipes < 2; pipes++) {
        pipes_left = pipes;
        assert_not_loaded(1, strerror(EMFILE), "hx8k@FT2", "design");
    }
    setenv("LOADER_VERSION", "", 1);
    assert_not_loaded(1, "cannot tell the version", "hx8k@FT2", "design");
}

/* While SIGCHLD is ignored, the system discards the status of a child. */
static void a_loader_whose_status_is_lost_does_not_count_as_success(void **state) {
    (void)state;
    script_reset("hx8k");
    signal(SIGCHLD, SIG_IGN);
    const int status = load("hx8k", "design", false);
    signal(SIGCHLD, SIG_DFL);
    assert_int_equal(status, 1);
    assert_contains(errors, "cannot wait for openFPGALoader");
}

/* Last, as a caught signal silences every later message. */
static void a_signal_stops_the_loader(void **state) {
    (void)state;
    script_reset("hx8k");
    signals_catch();
    setenv("LOADER_ENDING", "hang", 1);
    assert_int_equal(load("hx8k", "design", false), 1);
    assert_true(signals_caught());
    alarm(0);
}

static int enter_folder(void **state) {
    (void)state;
    char name[] = BUILD_DIR "/tests/load-XXXXXX";
    if (!mkdtemp(name) || !realpath(name, folder) || chdir(folder) || setenv("PATH", ".", 1))
        return -1;
    write_text("openFPGALoader", loader);
    write_text("design", "x");
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static int leave_folder(void **state) {
    (void)state;
    return chdir("..") || nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_board_gets_its_flags),
        cmocka_unit_test(a_board_with_no_ftdi_chip_has_its_own_loader_or_none),
        cmocka_unit_test(a_board_that_needs_flash_or_a_jumper_says_so),
        cmocka_unit_test(a_file_name_is_one_word_and_never_an_option),
        cmocka_unit_test(the_loader_is_told_which_of_two_chips_in_its_own_base),
        cmocka_unit_test(bad_input_never_reaches_the_loader),
        cmocka_unit_test(the_bitstream_is_sought_beside_the_command_then_under_its_prefix),
        cmocka_unit_test(the_options_name_the_bitstream_and_how_to_build_it),
        cmocka_unit_test(a_failing_or_missing_loader_is_reported),
        cmocka_unit_test(a_loader_that_is_too_old_is_not_used),
        cmocka_unit_test(a_loader_that_complains_has_failed_whatever_its_status),
        cmocka_unit_test(a_board_without_the_design_afterwards_was_not_loaded),
        cmocka_unit_test(a_board_with_other_options_afterwards_was_not_loaded),
        cmocka_unit_test(an_ecp5_is_given_up_to_ten_seconds_to_read_its_flash),
        cmocka_unit_test(without_proc_the_bitstream_must_be_named),
        cmocka_unit_test(one_of_two_chips_is_not_loaded_without_the_loaders_version),
        cmocka_unit_test(a_loader_whose_status_is_lost_does_not_count_as_success),
        cmocka_unit_test(a_signal_stops_the_loader),
    };
    return test_exit(cmocka_run_group_tests(tests, enter_folder, leave_folder));
}
