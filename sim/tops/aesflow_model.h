/* What every model of `make model` has in common. Each model's header holds a copy, and then gives
 * these calls with that model's own types. Use them as they are here to drive several
 * configurations with one piece of code.
 *
 * Ports     A model is a struct of its top's ports but for the clock: set `in`, tick, read `out`.
 *           A port is an array of bytes, with bits [7:0] in element 0, if it has over 32 bits or
 *           if a parameter gives its size. Bits past an input's size are ignored.
 * Threads   Use a model from one thread at a time. Models are independent of each other.
 * Secrets   A waveform shows the keys. Closing a model erases nothing: `wipe` does. */
#ifndef AESFLOW_MODEL_H
#define AESFLOW_MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* A port inside a model, least significant byte first. */
typedef struct {
    uint8_t *bytes;
    size_t bits;
} aesflow_model_port;

typedef struct {
    /* Powers a model up, with its inputs zero. Like the RTL, it then needs a cycle of rst. Returns
     * NULL if out of memory. */
    void *(*open)(void);

    /* Frees it. NULL is ignored. */
    void (*close)(void *model);

    /* Runs one cycle. The rising edge samples `in`, and `out` is then as that edge leaves it. */
    void (*tick)(void *model);

    /* Brings `out` up to date with `in`, with no edge. Of all our outputs only wb_ack needs it. */
    void (*settle)(void *model);

    /* The number of ticks so far. */
    uint64_t (*cycles)(const void *model);

    /* Writes the ports to `file` as a VCD from now on, at 10 ns a cycle, or with NULL stops. The
     * file stays the caller's, to check for errors and to close. */
    void (*trace)(void *model, FILE *file);

    /* Finds a port by its name. If there is none, `bytes` is NULL and `bits` is 0. */
    aesflow_model_port (*port)(void *model, const char *name);
} aesflow_model_type;

#endif
