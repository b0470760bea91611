#include "options.h"

#include "wiring.h"

#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

struct options options = {.seed = 1, .latency_ms = 16, .pad_delay_ns = -1};

static const char usage[] =
    "Usage: virtual-board BOARD[:LINK][@PORT] [OPTION]... -- COMMAND...\n"
    "Runs COMMAND with a simulated board on its USB bus, and exits with its status; or with\n"
    "125 if it does something that real hardware would not forgive. With @PORT the board's\n"
    "UART is a serial port instead, at that path.\n"
    "\n"
    "  --stats                end standard error with counters and simulated_seconds=S\n"
    "  --seed N               the seed of every random choice (1)\n"
    "  --limit SECONDS        fail once this much simulated time has passed\n"
    "  --record FILE          save every byte that reaches the board's engine\n"
    "  --never-skip           clock the board even while it is idle\n"
    "Faults\n"
    "  --fault KIND=RATE      flip, drop, repeat or stall, with this chance for each byte\n"
    "  --garble HEX[:N]       damage these bytes, the Nth time that they go to the board\n"
    "  --at BYTES:EVENT       after so many link bytes: unplug, usb-error, pause=MS, kill,\n"
    "                         int, term, hup, configure or spoil\n"
    "  --fail-call N          make the Nth libusb call that can fail do so\n"
    "  --baud-error PERCENT   run the chip's UART this much faster\n"
    "  --clock MHZ            run the board's system clock at another rate\n"
    "  --fast-clock MHZ       the same for the cipher's own clock\n"
    "  --pad-delay NS         from a clock edge to MISO (14) or TDO (10)\n"
    "The state of things\n"
    "  --bitstream MODEL      a name such as hx8k-uart, a path, or none\n"
    "  --blank-until FILE     run it only once this bitstream has been loaded into SRAM\n"
    "  --second BOARD[:LINK]  plug in another board, with no serial number\n"
    "  --latency MS, --bit-mode N       as an earlier program left them\n"
    "  --absent, --no-permission, --busy, --full-speed\n"
    "  --ft4232h, --idcode N, --uart-eeprom, --j29-open\n"
    "\n"
    "Example: build/virtual-board icebreaker --stats -- build/aesflow selftest -d icebreaker\n"
    "\n"
    "Boards, each with its default link first:\n";

static const struct {
    const char *name;
    bool *flag;
    const char **text;
    double *number, low, high;
    bool fraction;
} plain[] = {
    {"--stats", .flag = &options.stats},
    {"--never-skip", .flag = &options.never_skip},
    {"--absent", .flag = &options.absent},
    {"--no-permission", .flag = &options.no_permission},
    {"--busy", .flag = &options.busy},
    {"--full-speed", .flag = &options.full_speed},
    {"--ft4232h", .flag = &options.ft4232h},
    {"--uart-eeprom", .flag = &options.uart_eeprom},
    {"--j29-open", .flag = &options.j29_open},
    {"--bitstream", .text = &options.bitstream},
    {"--second", .text = &options.second},
    {"--blank-until", .text = &options.awaited},
    {"--record", .text = &options.record},
    {"--seed", .number = &options.seed, 0, 0x1p53},
    {"--fail-call", .number = &options.fail_call, 1, 0x1p53},
    {"--latency", .number = &options.latency_ms, 1, 255},
    {"--bit-mode", .number = &options.bit_mode, 0, 255},
    {"--idcode", .number = &options.idcode, 1, UINT32_MAX},
    {"--limit", .number = &options.limit_s, 0.001, 1e6, true},
    {"--baud-error", .number = &options.baud_error_percent, -90, 900, true},
    {"--clock", .number = &options.clock_mhz, 1, 1000, true},
    {"--fast-clock", .number = &options.fast_mhz, 1, 1000, true},
    {"--pad-delay", .number = &options.pad_delay_ns, 0, 250, true},
};

void misused(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("virtual-board: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("; see virtual-board --help\n", stderr);
    va_end(arguments);
    exit(EXIT_MISUSED);
}

/* Reads a number that ends at the character `stop`. */
static double number(const char *option, const char *text, char stop, double low, double high,
                     bool fraction) {
    char *end;
    const double value = strtod(text, &end);
    if (end == text || *end != stop || !(value >= low && value <= high) ||
        (!fraction && value != (double)(uint64_t)value))
        misused("%s needs a %snumber from %.16g to %.16g", option, fraction ? "" : "whole ", low,
                high);
    return value;
}

/* The rest of text, if it starts with prefix. */
static const char *after(const char *prefix, const char *text) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static void parse_fault(const char *text) {
    const char *const kinds[] = {"flip=", "drop=", "repeat=", "stall="};
    struct faults *faults = &options.faults;
    double *const rates[] = {&faults->flip, &faults->drop, &faults->repeat, &faults->stall};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (after(kinds[i], text)) {
            *rates[i] = number("--fault", after(kinds[i], text), 0, 0, 1, true);
            return;
        }
    }
    misused("--fault takes flip=RATE, drop=RATE, repeat=RATE or stall=RATE");
}

static void parse_garble(const char *text) {
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (digits < 2 || digits > 16 || digits % 2 || (text[digits] && text[digits] != ':'))
        misused("--garble takes one to eight bytes in hex");
    options.faults.pattern = strtoull(text, NULL, 16);
    options.faults.pattern_bytes = (unsigned)digits / 2;
    options.faults.occurrence =
        text[digits] ? (uint64_t)number("--garble", text + digits + 1, 0, 1, 0x1p53, false) : 1;
}

static void parse_event(const char *text) {
    static const struct {
        const char *name;
        struct event event;
    } names[] = {
        {"unplug", {.kind = EVENT_UNPLUG}},
        {"usb-error", {.kind = EVENT_USB_ERROR}},
        {"configure", {.kind = EVENT_CONFIGURE}},
        {"spoil", {.kind = EVENT_SPOIL}},
        {"kill", {.kind = EVENT_SIGNAL, .value = SIGKILL}},
        {"int", {.kind = EVENT_SIGNAL, .value = SIGINT}},
        {"term", {.kind = EVENT_SIGNAL, .value = SIGTERM}},
        {"hup", {.kind = EVENT_SIGNAL, .value = SIGHUP}},
    };
    if (options.event_count == MAX_EVENTS)
        misused("there can be at most %d of --at", MAX_EVENTS);
    const char *name = strchr(text, ':');
    if (!name++)
        misused("--at takes BYTES:EVENT");
    struct event event = {.kind = EVENT_PAUSE};
    if (after("pause=", name)) {
        event.value = (unsigned)number("pause=", after("pause=", name), 0, 1, 1e6, false);
    } else {
        size_t i = 0;
        while (strcmp(name, names[i].name) != 0) {
            if (++i == sizeof names / sizeof *names)
                misused("--at has no event '%s'", name);
        }
        event = names[i].event;
    }
    event.bytes = (uint64_t)number("--at", text, ':', 0, 0x1p53, false);
    options.events[options.event_count++] = event;
}

/* Returns how many words the option took. */
static int parse_option(const char *name, const char *value) {
    void (*const parse)(const char *) = strcmp(name, "--fault") == 0    ? parse_fault
                                        : strcmp(name, "--garble") == 0 ? parse_garble
                                        : strcmp(name, "--at") == 0     ? parse_event
                                                                        : NULL;
    size_t i = 0;
    while (!parse && strcmp(name, plain[i].name) != 0) {
        if (++i == sizeof plain / sizeof *plain)
            misused("there is no option %s", name);
    }
    if (!parse && plain[i].flag) {
        *plain[i].flag = true;
        return 1;
    }
    if (!value || strcmp(value, "--") == 0)
        misused("%s needs a value", name);
    if (parse)
        parse(value);
    else if (plain[i].text)
        *plain[i].text = value;
    else
        *plain[i].number = number(name, value, 0, plain[i].low, plain[i].high, plain[i].fraction);
    return 2;
}

static void name_board(char *name) {
    options.board = strsep(&name, "@");
    options.port = name;
}

void options_parse(int argc, char **argv) {
    int i = 1;
    while (i < argc && strcmp(argv[i], "--") != 0) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            fputs(usage, stdout);
            wiring_list_boards(stdout);
            exit(0);
        }
        if (argv[i][0] == '-')
            i += parse_option(argv[i], argv[i + 1]);
        else if (!options.board)
            name_board(argv[i++]);
        else
            misused("put -- before the command");
    }
    if (!options.board)
        misused("name a board");
    if (i + 1 >= argc)
        misused("give a command after --");
    options.command = argv + i + 1;
}
