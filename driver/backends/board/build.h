/* build.h: the options that a bitstream is built with, and how a user spells them. */
#ifndef AESFLOW_BUILD_H
#define AESFLOW_BUILD_H

#include "aesflow.h"

typedef struct {
    size_t key_len; /* the only one that it takes; 0 ends a list */
    bool inverse;   /* it has the inverse pipeline beside the forward one */
    bool fast;      /* the cipher has a clock of its own */
} af_build;

/* With no option. */
#define AF_PLAIN_BUILD ((af_build){.key_len = AESFLOW_KEY_BYTES})

static inline bool af_same_build(af_build a, af_build b) {
    return a.key_len == b.key_len && a.inverse == b.inverse && a.fast == b.fast;
}

typedef enum {
    AF_FOR_MAKE,   /* " KEY_BITS=256 INVERSE=yes FAST=yes" */
    AF_FOR_LOAD,   /* " --bits 256 --inverse --fast" */
    AF_IN_FILENAME /* "-256-inverse-fast" */
} af_build_spelling;

typedef struct {
    char text[48];
} af_build_words;

/* The text is empty for the plain build. */
af_build_words af_spell_build(af_build build, af_build_spelling spelling);

#endif
