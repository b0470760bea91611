/* ports.c: carries the user's struct of ports to a Verilated model_top, and back. */
#include "tops/ports.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "A model's struct is copied to its ports word by word, which needs a little-endian machine."
#endif

enum { CLOCK_WORDS = 1 };

typedef struct {
    const ports_layout *layout;
    void *verilated;
    uint64_t cycles;
    trace waveform;
    model_word *in, *out;
    uint32_t users[]; /* the struct that the user has */
} instance;

static instance *instance_of(const void *model) {
    return (instance *)((const char *)model - offsetof(instance, users));
}

static size_t users_in_words(const ports_layout *layout) {
    return layout->in_words - CLOCK_WORDS;
}

void *ports_open(const ports_layout *layout) {
    const size_t words = layout->in_words + layout->out_words;
    instance *self = calloc(1, sizeof *self + words * sizeof *self->users);
    model_word *both = calloc(2 * words, sizeof *both); /* the ports, and the waveform's copy */
    if (!self || !both) {
        free(self);
        free(both);
        return NULL;
    }
    self->layout = layout;
    self->verilated = model_open(layout->verilated);
    self->in = both;
    self->out = both + layout->in_words;
    self->waveform = (trace){.top = layout->top,
                             .ports = layout->ports,
                             .port_count = layout->port_count,
                             .in = self->in,
                             .out = self->out,
                             .written_in = self->in + words,
                             .written_out = self->out + words};
    ports_settle(self->users);
    return self->users;
}

void ports_close(void *model) {
    if (!model) {
        return;
    }
    instance *self = instance_of(model);
    model_close(self->layout->verilated, self->verilated);
    free(self->in);
    free(self);
}

void ports_settle(void *model) {
    instance *self = instance_of(model);
    const ports_layout *layout = self->layout;
    uint32_t *users = self->users;
    for (size_t n = CLOCK_WORDS; n < layout->in_words; n++) {
        memcpy(&self->in[n].bits, users++, sizeof *users);
    }
    layout->verilated->update(self->verilated, self->in, self->out);
    for (size_t n = 0; n < layout->out_words; n++) {
        memcpy(users++, &self->out[n].bits, sizeof *users);
    }
}

void ports_tick(void *model) {
    instance *self = instance_of(model);
    if (self->waveform.file) {
        ports_settle(model);
        trace_sample(&self->waveform, self->cycles, false);
    }
    self->in[0].bits ^= 1;
    ports_settle(model);
    if (self->waveform.file) {
        trace_sample(&self->waveform, self->cycles, true);
    }
    self->cycles++;
}

uint64_t ports_cycles(const void *model) {
    return instance_of(model)->cycles;
}

void ports_trace(void *model, FILE *file) {
    trace_start(&instance_of(model)->waveform, file);
}

aesflow_model_port ports_find(void *model, const char *name) {
    instance *self = instance_of(model);
    const ports_layout *layout = self->layout;
    uint8_t *inputs = (uint8_t *)self->users;
    uint8_t *outputs = (uint8_t *)&self->users[users_in_words(layout)];
    for (const model_port *port = layout->ports; port < layout->ports + layout->port_count;
         port++) {
        if (strcmp(port->name, name) == 0) {
            const size_t byte = port->first_bit / CHAR_BIT;
            const size_t clock_bytes = CLOCK_WORDS * sizeof *self->users;
            uint8_t *bytes = port->is_output ? outputs + byte : inputs + (byte - clock_bytes);
            return (aesflow_model_port){bytes, port->bits};
        }
    }
    return (aesflow_model_port){NULL, 0};
}
