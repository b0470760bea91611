/* main.c: the aesflow command: picks the subcommand, and sets the process up for it. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "aesflow.h"
#include "commands.h"
#include "key.h"
#include "load.h"
#include "message.h"
#include "secret.h"
#include "signals.h"

static const char help[] =
    "Usage: aesflow keygen [--bits 128|192|256] [-o KEYFILE]\n"
    "       aesflow encrypt|decrypt (-k KEYFILE | -K KEY) [OPTION...] [IN]\n"
    "       aesflow devices | selftest [-v] [-d DEVICE] | bench [-d DEVICE]\n"
    "       aesflow load [--flash] [--bits N] [--inverse] [--fast] DEVICE [FILE]\n"
    "AES through a Verilog pipeline, simulated or on an FPGA board, or on a GPU.\n"
    "\n"
    "  -k KEYFILE      the key, in hex, base64 or raw; its length picks the cipher\n"
    "  -K KEY          the key itself, which other users of this machine can see\n"
    "  -o OUT          the output; IN and OUT default to -, the standard streams\n"
    "  --force         replace OUT if it exists\n"
    "  -m MODE         gcm (authenticated; the default), or raw ctr, cbc or ecb\n"
    "  --format NAME   gcm: rfc8188 (default for 128 bits) or cobblestone (for 256)\n"
    "  --context TEXT  cobblestone: bind the file to TEXT, which decrypt needs too\n"
    "  --iv HEX        ctr and cbc: the first counter or the IV, 32 hex digits\n"
    "  --no-pad        cbc and ecb: no PKCS#7 padding\n"
    "  -d DEVICE       sim (the default), opencl[:N] or BOARD[:LINK][@ID|@PORT]\n"
    "  --no-verify     do not check a board's blocks against the simulation\n"
    "\n"
    "Examples:\n"
    "  aesflow keygen --bits 256 -o my.key\n"
    "  aesflow encrypt -k my.key -o notes.aes notes.txt\n"
    "  aesflow decrypt -k my.key notes.aes | less\n"
    "Exit status: 0 done, 1 failed, 2 misused. See also: --version, man aesflow.\n";

static int command_help(const arguments *args) {
    (void)args;
    show("%s", help);
    return STATUS_DONE;
}

static int command_version(const arguments *args) {
    (void)args;
    show("aesflow %s\n", aesflow_version());
    return STATUS_DONE;
}

static int command_load(const arguments *args) {
    if (!args->operands[0])
        return misused("load: name the board, as in 'aesflow load icebreaker'");
    size_t key_bytes = 0;
    int status = arguments_key_bytes(&key_bytes, args);
    if (!status)
        status = load_bitstream(
            args->operands[0], args->operands[1],
            (load_options){args->flash, (unsigned)KEY_BITS(key_bytes), args->inverse, args->fast});
    return status ? status : command_selftest(&(arguments){.device = args->operands[0]});
}

typedef struct {
    const char *name;
    int (*run)(const arguments *args);
    const char *options; /* letters, as in arguments.h */
    int operands;
} command;

static const command commands[] = {
    {"keygen", command_keygen, "Bo", 0},
    {"encrypt", command_encrypt, "kKmTCIPdNoF", 1},
    {"decrypt", command_decrypt, "kKmTCIPdNoF", 1},
    {"devices", command_devices, "", 0},
    {"selftest", command_selftest, "vd", 0},
    {"bench", command_bench, "d", 0},
    {"load", command_load, "LBRS", 2},
    {"help", command_help, "", 1},
    {"--help", command_help, "", 1},
    {"-h", command_help, "", 1},
    {"version", command_version, "", 0},
    {"--version", command_version, "", 0},
};

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        fputs(help, stderr);
        return STATUS_MISUSED;
    }
    for (size_t i = 0; i < sizeof commands / sizeof commands[0]; i++) {
        const command *chosen = &commands[i];
        if (strcmp(argv[1], chosen->name) != 0)
            continue;
        arguments args;
        const int status =
            arguments_parse(&args, argc - 1, argv + 1, chosen->options, chosen->operands);
        if (status)
            return status;
        return args.help ? command_help(&args) : chosen->run(&args);
    }
    if (argv[1][0] == '-')
        return misused("the command comes first, as in 'aesflow encrypt -k KEYFILE'");
    return misused("unknown command '%s'", unless_secret(argv[1]));
}

/* Otherwise the next file opened would take a closed stream's place. Each stand-in is opened the
 * wrong way round, so that using it still fails. */
static bool hold_standard_streams(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        const int wrong_way = fd == STDIN_FILENO ? O_WRONLY : O_RDONLY;
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", wrong_way) != fd)
            return false;
    }
    return true;
}

int main(int argc, char **argv) {
    if (!hold_standard_streams())
        return cannot("open", "/dev/null");
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); /* a core file would hold the key */
    signals_catch();
    int status = dispatch(argc, argv);
    if (!status)
        status = shown_status();
    signals_deliver();
    return status;
}
