#include "advice.h"

#include <string.h>

#include "message.h"
#include "text.h"

/* Enough that ciphertext is never text by chance. */
#define GLANCE_BYTES 32

#define LONG_JOB_SECONDS 2.0
#define BYTES_PER_KB 1e3

/* RFC 8188 has no magic number. Its header is a random salt, the record size and the length of a
 * key id, and the bytes after the salt are always the same in our files. */
enum { SALT_BYTES = 16, MOST_ZEROS_IN_A_SALT = 3, AFTER_SALT_BYTES = 5 };
static const uint8_t after_salt[][AFTER_SALT_BYTES] = {
    {0x00, 0x01, 0x00, 0x00, 0x00}, /* ours: 65,536 bytes, no key id */
    {0x00, 0x00, 0x10, 0x00, 0x00}, /* most other writers': 4,096 bytes */
};

static bool has_rfc8188_header(const advisor *advice) {
    /* Those five bytes are common in binary files, but there they follow more zeros. */
    size_t zeros = 0;
    for (size_t i = 0; i < SALT_BYTES; i++)
        zeros += advice->start[i] == 0;
    if (advice->settings->direction == AESFLOW_ENCRYPT && zeros > MOST_ZEROS_IN_A_SALT)
        return false;
    for (size_t i = 0; i < sizeof after_salt / sizeof after_salt[0]; i++)
        if (memcmp(advice->start + SALT_BYTES, after_salt[i], AFTER_SALT_BYTES) == 0)
            return true;
    return false;
}

static bool is_text(const advisor *advice) {
    for (text_encoding encoding = 0; encoding < TEXT_ENCODINGS; encoding++)
        if (text_is_plain((text_reader){advice->start, GLANCE_BYTES, encoding}))
            return true;
    return false;
}

static void warn_of_noise(const advisor *advice) {
    const char *mode = advice->settings->mode->name;
    if (has_rfc8188_header(advice))
        say("warning: '%s' has the header of an RFC 8188 file, as 'aesflow encrypt' writes, which "
            "-m %s "
            "turns into noise; to read it, decrypt without -m and --iv",
            advice->name, mode);
    else if (advice->settings->direction == AESFLOW_DECRYPT && is_text(advice))
        say("warning: '%s' is text, which -m %s turns into noise; if it is base64 or hex, decode "
            "it first",
            advice->name, mode);
}

/* Cobblestone's header is noise to all but its key, so a reader has to try it. */
static bool has_cobblestone_header(const advisor *advice) {
    const aesflow_file_options options = {.size = sizeof options,
                                          .format = AESFLOW_FORMAT_COBBLESTONE};
    aesflow_file *file;
    aesflow_err err = aesflow_file_reader(&file, advice->device, &advice->settings->key, &options,
                                          cipher_discard, NULL);
    if (!err)
        err = aesflow_file_update(file, advice->start, sizeof advice->start);
    aesflow_file_free(file);
    return err == AESFLOW_OK;
}

static void warn_of_cobblestone(const advisor *advice) {
    if (has_cobblestone_header(advice))
        say("warning: '%s' has the header of a Cobblestone file under this key, which -m %s turns "
            "into noise; to read it, decrypt with --format cobblestone and without -m and --iv",
            advice->name, advice->settings->mode->name);
}

static bool starts_with(const advisor *advice, const char *magic) {
    return advice->seen >= strlen(magic) && memcmp(advice->start, magic, strlen(magic)) == 0;
}

/* The second form is the first in base64. */
static bool is_password_file(const advisor *advice) {
    return starts_with(advice, "Salted__") || starts_with(advice, "U2FsdGVkX1");
}

/* Of a pipe, all that is known is what has come so far. */
static void tell_of_waiting(advisor *advice) {
    const double rate = AESFLOW_BLOCK_BYTES / aesflow_round_trip(advice->device);
    const uint64_t bytes = advice->size > advice->seen ? advice->size : advice->seen;
    const double seconds = (double)bytes / rate;
    if (advice->has_told_of_waiting || seconds < LONG_JOB_SECONDS)
        return;
    advice->has_told_of_waiting = true;
    say("%s encryption waits for each block, so this device does about %.1f kB/s, and '%s' will "
        "take %s %.0f seconds; gcm and ctr run at its full rate",
        advice->settings->mode->name, rate / BYTES_PER_KB, advice->name,
        advice->size ? "about" : "at least", seconds);
}

int advice_watch(advisor *advice, const uint8_t *data, size_t len) {
    const cipher_settings *settings = advice->settings;
    const uint64_t before = advice->seen;
    advice->seen += len;
    if (before < sizeof advice->start) {
        const size_t room = sizeof advice->start - (size_t)before;
        memcpy(advice->start + before, data, len < room ? len : room);
    }
    if (settings->direction == AESFLOW_DECRYPT && is_password_file(advice))
        return failed("'%s' was made by 'openssl enc' with a password (it starts with Salted__); "
                      "decrypt it with 'openssl enc -d'",
                      advice->name);
    if (settings->mode->raw && before < GLANCE_BYTES && advice->seen >= GLANCE_BYTES)
        warn_of_noise(advice);
    if (settings->mode->raw && before < ADVICE_BYTES && advice->seen >= ADVICE_BYTES)
        warn_of_cobblestone(advice);
    if (cipher_waits_for_each_block(settings) && aesflow_round_trip(advice->device) > 0)
        tell_of_waiting(advice);
    return STATUS_DONE;
}
