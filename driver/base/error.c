#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char message[AF_MESSAGE_BYTES];

/* Terminals obey C0, DEL, and C1, which in UTF-8 is a lead byte and one from a range. */
enum { DEL = 0x7f, C1_LEAD = 0xc2, C1_FIRST = 0x80, C1_LAST = 0x9f };

/* The bytes of the control character that the text starts with, or 0. */
static size_t control_bytes(const unsigned char *text) {
    if (text[0] == C1_LEAD && text[1] >= C1_FIRST && text[1] <= C1_LAST)
        return 2;
    return text[0] < ' ' || text[0] == DEL ? 1 : 0;
}

AF_PRINTF(2, 0)
static void format_line(char line[AF_MESSAGE_BYTES], const char *format, va_list args) {
    char raw[AF_MESSAGE_BYTES];
    vsnprintf(raw, sizeof raw, format, args);

    const size_t room = AF_MESSAGE_BYTES - sizeof "\\xc2\\x80";
    const unsigned char *next = (const unsigned char *)raw;
    size_t len = 0;
    while (*next && len <= room) {
        const size_t to_escape = control_bytes(next);
        if (to_escape == 0)
            line[len++] = (char)*next++;
        for (size_t i = 0; i < to_escape; i++)
            len += (size_t)snprintf(line + len, AF_MESSAGE_BYTES - len, "\\x%02x", *next++);
    }
    line[len] = '\0';
}

aesflow_err af_fail(aesflow_err err, const char *format, ...) {
    va_list args;
    va_start(args, format);
    format_line(message, format, args);
    va_end(args);
    return err;
}

aesflow_err af_fail_memory(void) {
    return af_fail(AESFLOW_ERR_SYSTEM, "out of memory; free some and try again");
}

aesflow_err af_fail_null(const char *call) {
    return af_fail(AESFLOW_ERR_ARGUMENT, "%s: an argument is NULL", call);
}

void af_append(char *text, size_t size, const char *format, ...) {
    const size_t used = strlen(text);
    va_list args;
    va_start(args, format);
    (void)vsnprintf(text + used, size - used, format, args);
    va_end(args);
}

aesflow_err af_check_cancel(const aesflow_options *options) {
    if (options->cancel && __atomic_load_n(options->cancel, __ATOMIC_RELAXED))
        return af_fail(AESFLOW_ERR_CANCELLED, "cancelled");
    return AESFLOW_OK;
}

void af_notice(const aesflow_options *options, const char *format, ...) {
    if (!options->notice)
        return;
    char line[AF_MESSAGE_BYTES];
    va_list args;
    va_start(args, format);
    format_line(line, format, args);
    va_end(args);
    options->notice(options->context, line);
}

const char *aesflow_message(void) {
    return message;
}

const char *aesflow_strerror(aesflow_err err) {
    switch (err) {
    case AESFLOW_OK:
        return "success";
    case AESFLOW_ERR_ARGUMENT:
        return "bad argument or order of calls";
    case AESFLOW_ERR_SYSTEM:
        return "out of a system resource";
    case AESFLOW_ERR_CANCELLED:
        return "cancelled";
    case AESFLOW_ERR_NAME:
        return "bad device name";
    case AESFLOW_ERR_ABSENT:
        return "device not found";
    case AESFLOW_ERR_ACCESS:
        return "no permission to use the device";
    case AESFLOW_ERR_BUSY:
        return "device busy";
    case AESFLOW_ERR_INCOMPATIBLE:
        return "device not set up for aesflow";
    case AESFLOW_ERR_IO:
        return "device lost or unreliable";
    case AESFLOW_ERR_CIPHER:
        return "the device computed a wrong block";
    case AESFLOW_ERR_LENGTH:
        return "unsupported length";
    case AESFLOW_ERR_AUTH:
        return "wrong key or changed data";
    case AESFLOW_ERR_FORMAT:
        return "malformed or truncated input";
    case AESFLOW_ERR_PADDING:
        return "bad padding";
    case AESFLOW_ERR_UNSUPPORTED:
        return "the device lacks this cipher";
    }
    return "unknown error";
}

const char *aesflow_version(void) {
    return AESFLOW_VERSION;
}
