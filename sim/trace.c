/* trace.c: waveforms of a model's ports. A failed write shows in the stream's error flag. */
#include "trace.h"

#include <inttypes.h>

enum { WORD_BITS = 32, CYCLE_NS = 10 };

/* A signal's code may be any printable text. The clock has this one, and each port its number. */
#define CLOCK_CODE "c"

void trace_start(trace *t, FILE *file) {
    t->file = file;
    t->has_values = false;
    if (!file) {
        return;
    }
    fprintf(file, "$timescale 1ns $end\n$scope module %s $end\n", t->top);
    fputs("$var wire 1 " CLOCK_CODE " clk $end\n", file);
    for (size_t n = 0; n < t->port_count; n++) {
        const model_port *port = &t->ports[n];
        fprintf(file, "$var wire %zu p%zu %s", port->bits, n, port->name);
        if (port->bits > 1) {
            fprintf(file, " [%zu:0]", port->bits - 1);
        }
        fputs(" $end\n", file);
    }
    fputs("$upscope $end\n$enddefinitions $end\n", file);
}

static bool bit_of(const model_word *words, size_t bit) {
    return words[bit / WORD_BITS].bits >> bit % WORD_BITS & 1;
}

/* Returns whether `written` differed. */
static bool catch_up(model_word *written, const model_word *now, const model_port *port) {
    bool differed = false;
    for (size_t bit = port->first_bit; bit < port->first_bit + port->bits; bit++) {
        if (bit_of(written, bit) != bit_of(now, bit)) {
            written[bit / WORD_BITS].bits ^= UINT32_C(1) << bit % WORD_BITS;
            differed = true;
        }
    }
    return differed;
}

static void write_value(FILE *file, const model_word *words, const model_port *port) {
    const bool is_vector = port->bits > 1;
    fputs(is_vector ? "b" : "", file);
    for (size_t bit = port->bits; bit-- > 0;) {
        fputc('0' + bit_of(words, port->first_bit + bit), file);
    }
    fputs(is_vector ? " " : "", file);
}

void trace_sample(trace *t, uint64_t cycle, bool after_edge) {
    const uint64_t time = cycle * CYCLE_NS + (after_edge ? CYCLE_NS / 2 : 0);
    fprintf(t->file, "#%" PRIu64 "\n%d" CLOCK_CODE "\n", time, after_edge);
    for (size_t n = 0; n < t->port_count; n++) {
        const model_port *port = &t->ports[n];
        const model_word *now = port->is_output ? t->out : t->in;
        model_word *written = port->is_output ? t->written_out : t->written_in;
        if (catch_up(written, now, port) || !t->has_values) {
            write_value(t->file, now, port);
            fprintf(t->file, "p%zu\n", n);
        }
    }
    t->has_values = true;
}
