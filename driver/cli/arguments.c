#include "arguments.h"

#include <ctype.h>
#include <getopt.h>
#include <stddef.h>
#include <string.h>

#include "key.h"
#include "message.h"
#include "secret.h"

/* '-' hands over operands in place, even under POSIXLY_CORRECT; ':' reports a missing value. */
static const char short_options[] = "-:k:K:m:d:o:vh";
static const struct option long_options[] = {
    {"iv", required_argument, NULL, OPTION_IV},
    {"format", required_argument, NULL, OPTION_FORMAT},
    {"context", required_argument, NULL, OPTION_CONTEXT},
    {"bits", required_argument, NULL, OPTION_BITS},
    {"no-pad", no_argument, NULL, OPTION_NO_PAD},
    {"no-verify", no_argument, NULL, OPTION_NO_VERIFY},
    {"force", no_argument, NULL, OPTION_FORCE},
    {"flash", no_argument, NULL, OPTION_FLASH},
    {"inverse", no_argument, NULL, OPTION_INVERSE},
    {"fast", no_argument, NULL, OPTION_FAST},
    {"help", no_argument, NULL, 'h'},
    /* Release 1.0.0 took these abbreviations, which getopt would now find ambiguous. */
    {"fo", no_argument, NULL, OPTION_FORCE},
    {"for", no_argument, NULL, OPTION_FORCE},
    {"i", required_argument, NULL, OPTION_IV},
    {NULL, 0, NULL, 0},
};
enum { OPERAND = 1, LONGEST_OPTION = 12 };

static int misused_option(const char *command, int letter, const char *problem) {
    for (const struct option *option = long_options; option->name; option++)
        if (option->val == letter)
            return misused("%s: --%s %s", command, option->name, problem);
    return misused("%s: -%c %s", command, letter, problem);
}

/* The advice for an option of `openssl enc`, or NULL. Otherwise -out would name the file "ut". */
static const char *respelling(const char *word) {
    static const char *const table[][2] = {{"-iv", "-iv as --iv"},
                                           {"-nopad", "-nopad as --no-pad"},
                                           {"-out", "-out as -o"},
                                           {"-in", "-in FILE as FILE"},
                                           {"--in", "--in FILE as FILE"}};
    for (size_t i = 0; i < sizeof table / sizeof table[0]; i++)
        if (strcmp(word, table[i][0]) == 0)
            return table[i][1];
    return NULL;
}

/* Where such a word stands for a value, the value was left out, as by an empty shell variable. */
static bool is_option(const char *word) {
    for (const struct option *option = long_options; option->name; option++)
        if (strncmp(word, "--", 2) == 0 && strcmp(word + 2, option->name) == 0)
            return true;
    return strlen(word) == 2 && word[0] == '-' && isalpha((unsigned char)word[1]) &&
           strchr(short_options, word[1]);
}

/* Shows no more of the word than its name: the rest could be a key. */
static int unknown_option(const char *command, const char *word) {
    const bool is_long = word[1] == '-';
    if (is_long && optopt)
        return misused_option(command, optopt, "takes no value");
    const size_t len = strspn(word, "-abcdefghijklmnopqrstuvwxyzK");
    const bool names_a_value = is_long && word[len] == '=' && len <= LONGEST_OPTION;
    if (!names_a_value && looks_secret(word))
        return misused("%s: unknown option %s", command, unless_secret(word));
    if (!is_long)
        return misused("%s: unknown option -%c", command, optopt);
    const int shown = len < LONGEST_OPTION ? (int)len : LONGEST_OPTION;
    return misused("%s: unknown option %.*s", command, shown, word);
}

static char **value_of(arguments *args, int letter) {
    switch (letter) {
    case 'k':
        return &args->key_file;
    case 'K':
        return &args->key;
    case 'm':
        return &args->mode;
    case 'd':
        return &args->device;
    case 'o':
        return &args->output;
    case OPTION_IV:
        return &args->iv;
    case OPTION_FORMAT:
        return &args->format;
    case OPTION_CONTEXT:
        return &args->context;
    case OPTION_BITS:
        return &args->bits;
    default:
        return NULL;
    }
}

/* `stands_alone` says that its value is a word of its own, and not as in --context=VALUE. */
static int take_option(arguments *args, const char *command, int letter, const char *accepted,
                       bool stands_alone) {
    if (letter != 'h' && !strchr(accepted, letter))
        return misused_option(command, letter, "is not an option of this command");
    char **value = value_of(args, letter);
    if (value && *value)
        return misused_option(command, letter, "is given twice");
    if (value && !*optarg && letter != OPTION_CONTEXT)
        return misused_option(command, letter, "has an empty value");
    if (value && stands_alone && is_option(optarg))
        return misused_option(command, letter, "needs a value");
    if (value)
        *value = optarg;
    args->no_pad |= letter == OPTION_NO_PAD;
    args->no_verify |= letter == OPTION_NO_VERIFY;
    args->force |= letter == OPTION_FORCE;
    args->flash |= letter == OPTION_FLASH;
    args->inverse |= letter == OPTION_INVERSE;
    args->fast |= letter == OPTION_FAST;
    args->verbose |= letter == 'v';
    args->help |= letter == 'h';
    return STATUS_DONE;
}

static int take_operand(arguments *args, const char *command, char *word, int operands) {
    for (int i = 0; i < operands; i++) {
        if (!args->operands[i]) {
            args->operands[i] = word;
            return STATUS_DONE;
        }
    }
    return misused("%s: too many arguments%s", command,
                   operands == 1 ? "; it reads one file, and -o names the output" : "");
}

int arguments_parse(arguments *args, int argc, char **argv, const char *accepted, int operands) {
    const char *command = argv[0];
    int status = STATUS_DONE;
    *args = (arguments){0};
    while (!status && !args->help) {
        const char *word = argv[optind];
        const int letter = getopt_long(argc, argv, short_options, long_options, NULL);
        if (letter == -1)
            break;
        if (letter == OPERAND)
            status = take_operand(args, command, optarg, operands);
        else if (respelling(word))
            status = misused("%s: write %s", command, respelling(word));
        else if (letter == ':')
            status = misused_option(command, optopt, "needs a value");
        else if (letter == '?')
            status = unknown_option(command, word);
        else
            status = take_option(args, command, letter, accepted, optarg == argv[optind - 1]);
    }
    for (; !status && !args->help && optind < argc; optind++)
        status = take_operand(args, command, argv[optind], operands);
    return status;
}

int arguments_key_bytes(size_t *key_bytes, const arguments *args) {
    if (!args->bits)
        return STATUS_DONE;
    *key_bytes = key_parse_bits(args->bits);
    if (*key_bytes == 0)
        return misused("--bits is 128, 192 or 256, not '%s'", unless_secret(args->bits));
    return STATUS_DONE;
}
