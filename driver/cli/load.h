/* load.h: puts a bitstream on a board with openFPGALoader. */
#ifndef CLI_LOAD_H
#define CLI_LOAD_H

#include <stdbool.h>

typedef struct {
    bool flash;
    unsigned key_bits; /* 128, 192 or 256, or 0 if none was given */
    bool inverse, fast;
} load_options;

/* Loads SRAM, or writes flash if asked. A NULL file is the one that was built or installed for the
 * device and the options. It succeeds only if the board then answers, and has those options; a file
 * that comes with none may have any. Reports its own failures, and returns an exit status. */
int load_bitstream(const char *device, const char *file, load_options options);

#endif
