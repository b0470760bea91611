/* trace.h: writes the ports of a model as a VCD (IEEE 1364 section 18). Not installed as a header.
 */
#ifndef SIM_TRACE_H
#define SIM_TRACE_H

#include "model.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Where a port of a top lies in its model's `in` or `out`. */
typedef struct {
    const char *name;
    bool is_output;
    size_t first_bit, bits;
} model_port;

typedef struct {
    /* The owner sets these once. */
    const char *top;
    const model_port *ports; /* all but the clock */
    size_t port_count;
    const model_word *in, *out;
    model_word *written_in, *written_out; /* as large, for what the file last said */

    FILE *file; /* NULL while there is no waveform */
    bool has_values;
} trace;

/* Begins a waveform in `file`, or with NULL ends it. */
void trace_start(trace *t, FILE *file);

/* Writes what has changed by the first half of a cycle, or by the second, after the rising edge. */
void trace_sample(trace *t, uint64_t cycle, bool after_edge);

#endif
