#include "build.h"

#include <limits.h>
#include <stdio.h>

static const struct {
    const char *before_bits, *inverse, *fast;
} spellings[] = {
    [AF_FOR_MAKE] = {" KEY_BITS=", " INVERSE=yes", " FAST=yes"},
    [AF_FOR_LOAD] = {" --bits ", " --inverse", " --fast"},
    [AF_IN_FILENAME] = {"-", "-inverse", "-fast"},
};

af_build_words af_spell_build(af_build build, af_build_spelling spelling) {
    const char *inverse = build.inverse ? spellings[spelling].inverse : "";
    const char *fast = build.fast ? spellings[spelling].fast : "";
    af_build_words words;
    if (build.key_len == AF_PLAIN_BUILD.key_len)
        (void)snprintf(words.text, sizeof words.text, "%s%s", inverse, fast);
    else
        (void)snprintf(words.text, sizeof words.text, "%s%zu%s%s", spellings[spelling].before_bits,
                       CHAR_BIT * build.key_len, inverse, fast);
    return words;
}
