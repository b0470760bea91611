/* secret.h: keeps a key that was typed in the wrong place out of messages. Whatever key.h would
 * accept is hidden. The rest goes by looks, as a key may be cut short, mistyped, run into other
 * text, or 192 bits in base64. */
#ifndef CLI_SECRET_H
#define CLI_SECRET_H

#include <stdbool.h>

bool looks_secret(const char *word);

/* The same for a device's name, where udev's path of a serial port may hold a long hex number. */
bool device_looks_secret(const char *name);

/* Returns the word, or a stand-in if it looks secret. */
const char *unless_secret(const char *word);

#endif
