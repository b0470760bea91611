#include "settings.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "files.h"
#include "input.h"
#include "message.h"
#include "secret.h"

typedef struct {
    char text[64];
} mode_list;

static bool is_any(const cipher_mode *mode) {
    (void)mode;
    return true;
}

static bool needs_iv(const cipher_mode *mode) {
    return mode->iv_rule != NULL;
}

static bool pads(const cipher_mode *mode) {
    return mode->pads;
}

static bool has_formats(const cipher_mode *mode) {
    return !mode->raw;
}

/* "ctr, cbc or ecb", of the modes that are wanted. */
static mode_list modes_that(bool (*wanted)(const cipher_mode *mode)) {
    mode_list list = {""};
    size_t left = 0;
    for (size_t i = 0; i < mode_count; i++)
        left += wanted(&modes[i]);
    for (size_t i = 0; i < mode_count; i++) {
        if (!wanted(&modes[i]))
            continue;
        left--;
        const size_t len = strlen(list.text);
        const char *joint = left > 0 ? ", " : " or ";
        snprintf(list.text + len, sizeof list.text - len, "%s%s", len ? joint : "", modes[i].name);
    }
    return list;
}

static int read_mode(cipher_settings *out, const arguments *args) {
    const cipher_mode *mode = args->mode ? mode_named(args->mode) : &modes[0];
    if (!mode)
        return misused("unknown mode '%s'; choose %s", unless_secret(args->mode),
                       modes_that(is_any).text);
    if (mode->raw && (args->format || args->context))
        return misused("%s is only for -m %s; %s is raw, with no header and no tag",
                       args->format ? "--format" : "--context", modes_that(has_formats).text,
                       mode->name);
    if (args->no_pad && !mode->pads)
        return misused("--no-pad is only for -m %s", modes_that(pads).text);
    if (args->iv && !needs_iv(mode))
        return misused("--iv is only for -m %s; %s takes no IV", modes_that(needs_iv).text,
                       mode->name);
    if (!args->iv && needs_iv(mode))
        return misused("-m %s needs --iv with 32 hex digits; %s", mode->name,
                       out->direction == AESFLOW_DECRYPT ? "give the one that encrypted the input"
                                                         : mode->iv_rule);
    key_problem problem;
    if (args->iv && !key_parse_iv(out->iv, &problem, args->iv))
        return misused("the IV %s", problem.text);
    out->mode = mode;
    out->no_pad = args->no_pad;
    return STATUS_DONE;
}

static int read_format(cipher_settings *out, const arguments *args) {
    out->format = args->format ? format_named(args->format) : NULL;
    if (args->format && !out->format)
        return misused("unknown format '%s'; choose rfc8188 or cobblestone",
                       unless_secret(args->format));
    out->context = args->context && *args->context ? args->context : NULL; /* empty is none */
    return STATUS_DONE;
}

/* Without --format the key's length picks one. Only Cobblestone takes a context. */
static int fit_format_to_key(cipher_settings *out) {
    const size_t bits = KEY_BITS(out->key.len);
    const file_format *usual = format_for_key(out->key.len);
    if (!usual)
        return misused("a %zu-bit key has no authenticated format; use a key of 128 or 256 bits, "
                       "or name a raw mode if that is what the data needs",
                       bits);
    if (out->context && out->format && !out->format->has_context)
        return misused("--context is only for --format cobblestone; %s has none",
                       out->format->title);
    if (out->context && !out->format && !usual->has_context)
        return misused("--context is Cobblestone's, and a %zu-bit key means %s; add --format "
                       "cobblestone, or use a 256-bit key",
                       bits, usual->title);
    if (!out->format)
        out->format = usual;
    return STATUS_DONE;
}

static bool identify(struct stat *file, const char *path) {
    return (is_standard_stream(path) ? fstat(STDIN_FILENO, file) : stat(path, file)) == 0;
}

/* This opens neither, as the second open of a FIFO would wait for ever. */
static int check_two_sources(const char *key_path, const char *input_path) {
    if (is_standard_stream(key_path) && is_standard_stream(input_path))
        return misused("the key and the data cannot both come from standard input");
    struct stat key;
    struct stat data;
    if (!identify(&key, key_path) || !identify(&data, input_path) || !same_file(&key, &data))
        return STATUS_DONE;
    /* A folder or /dev/null is no key, and reading it says so. */
    if (S_ISDIR(key.st_mode) || (S_ISCHR(key.st_mode) && !isatty(STDIN_FILENO)))
        return STATUS_DONE;
    return misused("the key and the data cannot both come from one %s; name another input",
                   is_pipe(&key) ? "pipe" : "file");
}

static int read_key_file(aesflow_key *out, struct stat *identity, const char *path) {
    input file;
    int status = input_open(&file, path, "key file");
    if (status)
        return looks_secret(path) ? failed("-k takes a file; -K takes hex digits or base64")
                                  : status;
    uint8_t content[KEY_FILE_LIMIT + 1];
    size_t len = 0;
    for (size_t got = 1; !status && got > 0; len += got)
        status = input_read(&file, content + len, sizeof content - len, &got);
    key_problem problem;
    if (!status && !key_parse_file(out, &problem, content, len))
        status = failed("the key file '%s' %s. 'aesflow keygen -o FILE' makes a key", file.name,
                        problem.text);
    if (!status && key_may_be_damaged_text(out, len))
        say("warning: the key file '%s' is read as %zu raw bytes, a %zu-bit key, but nearly all of "
            "them are text; if it is meant to be hex or base64, it is damaged",
            file.name, len, KEY_BITS(len));
    aesflow_wipe(content, sizeof content);
    *identity = file.identity;
    input_close(&file);
    return status;
}

static int read_key_word(aesflow_key *out, char *word) {
    key_problem problem;
    const bool good = key_parse_word(out, &problem, word);
    const bool is_file = !good && access(word, F_OK) == 0;
    memset(word, 'x', strlen(word)); /* out of the process list */
    if (good)
        return STATUS_DONE;
    return misused("the key given with -K %s%s", problem.text,
                   is_file ? ". For the file of that name, write -k" : "");
}

static int read_key(aesflow_key *out, struct stat *key_file, const arguments *args) {
    if (args->key_file && args->key)
        return misused("give the key once: -k KEYFILE or -K KEY");
    if (args->key)
        return read_key_word(out, args->key);
    if (!args->key_file)
        return misused("no key: give -k KEYFILE or -K KEY. 'aesflow keygen -o FILE' makes one");
    const int status = check_two_sources(args->key_file, args->operands[0]);
    return status ? status : read_key_file(out, key_file, args->key_file);
}

int settings_read(cipher_settings *out, struct stat *key_file, const arguments *args,
                  aesflow_direction direction) {
    *out = (cipher_settings){.direction = direction};
    int status = read_mode(out, args);
    if (!status)
        status = read_format(out, args);
    if (!status)
        status = read_key(&out->key, key_file, args);
    if (!status && has_formats(out->mode))
        status = fit_format_to_key(out);
    return status;
}
