#include "load.h"

#include "backends/board/loading.h"
#include "message.h"
#include "secret.h"
#include "signals.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define LOADER "openFPGALoader"

enum { PATH_BYTES = PATH_MAX + 2 * AF_LOADING_TEXT_BYTES, MAX_WORDS = 32, LINE_BYTES = 256 };
/* The oldest version of the loader that will do is 0.10. Versions are 1000 * major + minor. */
enum { VERSION_UNKNOWN = -1, VERSION_0_10 = 10, VERSIONS_PER_MAJOR = 1000 };

/* Finding the bitstream */

static int check_file(const char *path) {
    struct stat status;
    const char *problem = stat(path, &status) || access(path, R_OK) ? strerror(errno)
                          : !S_ISREG(status.st_mode)                ? "not a regular file"
                          : status.st_size == 0                     ? "it is empty"
                                                                    : NULL;
    return problem ? failed("cannot load %s: %s; name a bitstream that 'make bitstream' built",
                            unless_secret(path), problem)
                   : STATUS_DONE;
}

/* Looks beside the command, which is where a build leaves them, and then under its prefix. */
static int find_file(char path[PATH_BYTES], const af_loading *loading) {
    static const char *const folders[] = {"bitstreams", "../share/aesflow/bitstreams",
                                          "../share/aesflow"};
    char home[PATH_MAX] = "";
    char *slash = readlink("/proc/self/exe", home, sizeof home - 1) > 0 ? strrchr(home, '/') : NULL;
    if (!slash)
        return failed("cannot tell where aesflow is installed; name the bitstream file");
    *slash = '\0';
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        (void)snprintf(path, PATH_BYTES, "%s/%s/%s", home, folders[i], loading->file_name);
        if (access(path, F_OK) == 0)
            return STATUS_DONE;
    }
    return failed("no bitstream %s in %s/%s or %s/%s; build it with 'make bitstream %s', choose "
                  "another with --bits, --inverse or --fast, or name a file",
                  loading->file_name, home, folders[0], home, folders[1], loading->settings);
}

/* Running the loader */

/* What has been read of its output. */
typedef struct {
    bool shown; /* it is copied to standard error */
    char line[LINE_BYTES];
    size_t line_bytes;
    int version;
    bool complained;
} transcript;

/* It exits with 0 after several failures, as when an iCE40 does not start or a flash refuses to be
 * written. Then only these words tell. */
static bool is_complaint(const char *line) {
    static const char *const complaints[] = {"FAIL", "Error: ", ": Error", "Read ID failed"};
    for (size_t i = 0; i < sizeof complaints / sizeof *complaints; i++)
        if (strstr(line, complaints[i]))
            return true;
    return false;
}

static void read_version(transcript *output) {
    static const char prefix[] = LOADER " v";
    if (strncmp(output->line, prefix, strlen(prefix)) != 0)
        return;
    char *rest;
    const uint8_t major = (uint8_t)strtoul(output->line + strlen(prefix), &rest, 10);
    if (*rest == '.')
        output->version = VERSIONS_PER_MAJOR * major + (uint8_t)strtoul(rest + 1, NULL, 10);
}

static void end_line(transcript *output) {
    output->line[output->line_bytes] = '\0';
    output->line_bytes = 0;
    output->complained |= is_complaint(output->line);
    read_version(output);
}

static void take_output(transcript *output, const char *bytes, size_t len) {
    for (const char *c = bytes; c < bytes + len; c++) {
        if (*c == '\0') /* version 0.10 pads some numbers with these */
            continue;
        if (output->shown)
            (void)fputc(*c, stderr);
        if (*c == '\n' || *c == '\r')
            end_line(output);
        else if (output->line_bytes < LINE_BYTES - 1)
            output->line[output->line_bytes++] = *c;
    }
    (void)fflush(stderr);
}

/* Starts it without a shell, with both its outputs on one descriptor. Returns 0 or an errno. */
static int start_loader(pid_t *child, const char *const words[], int output) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (!error) {
        error = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
        if (!error)
            error = posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
        if (!error)
            error = posix_spawnp(child, LOADER, &actions, NULL, (char *const *)words, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    return error;
}

/* Reads until it has closed its output, or stops it if the command is told to stop. */
static void follow_loader(transcript *output, pid_t child, int input) {
    char bytes[LINE_BYTES];
    ssize_t len;
    while (!signals_caught() && (len = read(input, bytes, sizeof bytes)) != 0)
        take_output(output, bytes, len < 0 ? 0 : (size_t)len);
    end_line(output);
    if (signals_caught())
        kill(child, SIGTERM);
}

/* *ending is as waitpid() gives it. */
static int run_loader(int *ending, transcript *output, const char *const words[]) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC))
        return failed("cannot run " LOADER ": %s", strerror(errno));
    pid_t child = 0;
    const int error = start_loader(&child, words, ends[1]);
    close(ends[1]);
    if (!error)
        follow_loader(output, child, ends[0]);
    close(ends[0]);
    if (error)
        return failed("cannot run " LOADER ": %s%s", strerror(error),
                      error == ENOENT ? "; install it (the package is openfpgaloader)" : "");
    if (TEMP_FAILURE_RETRY(waitpid(child, ending, 0)) < 0)
        return failed("cannot wait for " LOADER ": %s", strerror(errno));
    return STATUS_DONE;
}

static int check_version(int *version, const af_loading_chip *chip) {
    transcript output = {.version = VERSION_UNKNOWN};
    int ending = 0;
    if (run_loader(&ending, &output, (const char *const[]){LOADER, "--Version", NULL}))
        return STATUS_FAILED;
    *version = output.version;
    if (*version != VERSION_UNKNOWN && *version < VERSION_0_10)
        return failed("the " LOADER " on PATH is version 0.%d; install 0.10 or later", *version);
    /* A wrong guess at how it reads an address could load another board. */
    if (*version == VERSION_UNKNOWN && !chip->alone)
        return failed("cannot tell the version of " LOADER ", and so how to name one of several "
                      "boards to it; unplug the others while loading");
    return STATUS_DONE;
}

static int judge_load(const af_loading *loading, int ending, bool complained) {
    const bool exited = WIFEXITED(ending);
    const int number = exited ? WEXITSTATUS(ending) : WTERMSIG(ending);
    if (number == 0 && !complained)
        return STATUS_DONE;
    char how[64] = "reported an error";
    if (number != 0)
        (void)snprintf(how, sizeof how, "failed (%s %d)", exited ? "exit status" : "signal",
                       number);
    return failed("the load failed: " LOADER
                  " %s; see its output above, and check the board's name "
                  "and that no other program is using it%s%s",
                  how, loading->note ? "; " : "", loading->note ? loading->note : "");
}

static int load_file(const af_loading *loading, const af_loading_chip *chip, int version,
                     const char *path) {
    const char *words[MAX_WORDS] = {LOADER};
    size_t count = 1;
    for (const char *const *word = chip->loader_words; *word; word++)
        words[count++] = *word;
    words[count++] = loading->order.flash ? "--write-flash" : "--write-sram";
    /* Without the type, it silently skips an iCE40 file that has no extension. */
    words[count++] = "--file-type";
    words[count++] = loading->file_type;

    /* Version 0.10 can read these numbers as hexadecimal, and later ones only as decimal. */
    char address[sizeof "0xff:0xff"];
    (void)snprintf(address, sizeof address, version == VERSION_0_10 ? "0x%x:0x%x" : "%u:%u",
                   chip->bus, chip->address);
    if (!chip->alone) {
        words[count++] = "--busdev-num";
        words[count++] = address;
    }
    char operand[PATH_BYTES + sizeof "./"];
    (void)snprintf(operand, sizeof operand, "%s%s", *path == '-' ? "./" : "", path);
    words[count] = operand;

    transcript output = {.shown = true};
    int ending = 0;
    if (run_loader(&ending, &output, words))
        return STATUS_FAILED;
    return judge_load(loading, ending, output.complained);
}

int load_bitstream(const char *device, const char *file, load_options options) {
    if (device_looks_secret(device))
        return misused(
            "load: the device's name looks like a key; name the board, as in 'aesflow load hx8k'");
    /* A file that is named may have any options, but one that is sought has those of its name. */
    if (!file && !options.key_bits)
        options.key_bits = CHAR_BIT * AESFLOW_KEY_BYTES;
    const af_loading_order order = {.device = device,
                                    .flash = options.flash,
                                    .key_bits = options.key_bits,
                                    .inverse = options.inverse,
                                    .fast = options.fast};
    af_loading loading;
    const aesflow_err err = af_loading_plan(&loading, &order);
    if (err == AESFLOW_ERR_NAME)
        return misused("load: %s", aesflow_message());
    if (err)
        return failed("%s", aesflow_message());

    char found[PATH_BYTES];
    const char *path = file ? file : found;
    if ((!file && find_file(found, &loading)) || check_file(path))
        return STATUS_FAILED;
    af_loading_chip chip;
    if (af_loading_find_chip(&chip, &loading))
        return failed("%s", aesflow_message());
    int version;
    if (check_version(&version, &chip))
        return STATUS_FAILED;

    if (loading.note)
        say("%s: %s", loading.board, loading.note);
    if (load_file(&loading, &chip, version, path))
        return STATUS_FAILED;
    if (af_loading_check_start(&loading, signals_flag()))
        return failed("%s", aesflow_message());
    return STATUS_DONE;
}
