/* arguments.h: the options and operands that follow a command's name. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include <stdbool.h>
#include <stddef.h>

#define MOST_OPERANDS 2

/* An option without a short form has a letter all the same, for use in `accepted` below. */
enum {
    OPTION_IV = 'I',
    OPTION_NO_PAD = 'P',
    OPTION_NO_VERIFY = 'N',
    OPTION_FORCE = 'F',
    OPTION_FLASH = 'L',
    OPTION_BITS = 'B',
    OPTION_INVERSE = 'R',
    OPTION_FAST = 'S',
    OPTION_FORMAT = 'T',
    OPTION_CONTEXT = 'C',
};

/* The strings are those of argv; NULL where not given. */
typedef struct {
    char *key_file;
    char *key;
    char *mode;
    char *iv;
    char *format;
    char *context;
    char *bits;
    char *device;
    char *output;
    char *operands[MOST_OPERANDS];
    bool no_pad;
    bool no_verify;
    bool force;
    bool flash;
    bool inverse;
    bool fast;
    bool verbose;
    bool help;
} arguments;

/* argv[0] is the command's name. It takes the options whose letters are in `accepted`, -h, and up
 * to `operands` other words, in any order. Reports misuse, and returns an exit status. */
int arguments_parse(arguments *args, int argc, char **argv, const char *accepted, int operands);

/* Sets *key_bytes to the size that --bits names, if it is given. Reports misuse, and returns an
 * exit status. */
int arguments_key_bytes(size_t *key_bytes, const arguments *args);

#endif
