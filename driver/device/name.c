/* name.c: the parser of device names. It quotes no text, which could be a misplaced key. */
#include "device/name.h"

#include "base/error.h"

#include <ctype.h>
#include <string.h>

static aesflow_err refuse(const char *cause) {
    return af_fail(AESFLOW_ERR_NAME,
                   "the device name %s; write sim, opencl[:N] or "
                   "BOARD[:LINK][@SERIAL, @BUS/ADDRESS or @/dev/PORT]",
                   cause);
}

/* Copies the word that ends at one of `stops`, in lower case, and moves *text past it. */
static aesflow_err take_word(char *word, size_t size, const char **text, const char *stops) {
    const size_t len = strcspn(*text, stops);
    if (len == 0)
        return refuse("has an empty part");
    if (len >= size)
        return refuse("has a part that is too long");
    for (size_t i = 0; i < len; i++) {
        const char c = (*text)[i];
        if (c >= 'A' && c <= 'Z')
            word[i] = (char)(c - 'A' + 'a');
        else if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-')
            word[i] = c;
        else
            return refuse("has a character that is not a letter, a digit or '-'");
    }
    *text += len;
    return AESFLOW_OK;
}

/* A decimal number as lsusb prints it, followed by `end`. */
static bool take_number(uint8_t *number, const char **text, char end) {
    enum { MAX_DIGITS = 3 };
    const size_t digits = strspn(*text, "0123456789");
    if (digits == 0 || digits > MAX_DIGITS || (*text)[digits] != end)
        return false;
    unsigned value = 0;
    for (size_t i = 0; i < digits; i++)
        value = value * 10 + (unsigned)((*text)[i] - '0');
    *number = (uint8_t)value;
    *text += digits + 1;
    return value <= UINT8_MAX;
}

static aesflow_err take_port(af_name *out, const char *text) {
    const size_t len = strlen(text);
    if (len >= sizeof out->port)
        return refuse("has a path that is too long");
    for (size_t i = 0; i < len; i++)
        if (iscntrl((unsigned char)text[i]))
            return refuse("has a path with a control character");
    memcpy(out->port, text, len);
    return AESFLOW_OK;
}

static aesflow_err take_selector(af_name *out, const char *text) {
    if (text[strspn(text, ".")] == '/')
        return take_port(out, text);
    if (strchr(text, '/')) {
        out->has_address = true;
        if (!take_number(&out->bus, &text, '/') || !take_number(&out->address, &text, '\0'))
            return refuse("has a BUS/ADDRESS that is not two numbers from 0 to 255");
        return AESFLOW_OK;
    }
    const size_t len = strlen(text);
    if (len == 0)
        return refuse("has nothing after '@'");
    if (len >= sizeof out->serial)
        return refuse("has a serial number that is too long");
    for (size_t i = 0; i < len; i++)
        if (text[i] < ' ' || text[i] > '~')
            return refuse("has a serial number that is not printable ASCII");
    memcpy(out->serial, text, len);
    return AESFLOW_OK;
}

aesflow_err af_parse_name(af_name *out, const char *text) {
    memset(out, 0, sizeof *out);
    if (*text == '\0')
        return refuse("is empty");
    aesflow_err err = take_word(out->base, sizeof out->base, &text, ":@");
    if (!err && *text == ':') {
        text++;
        err = take_word(out->variant, sizeof out->variant, &text, "@");
    }
    if (!err && *text == '@')
        err = take_selector(out, text + 1);
    return err;
}
