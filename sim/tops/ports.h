/* ports.h: the calls of aesflow_model.h, on a build of model_top.v. Not installed as a header. */
#ifndef SIM_TOPS_PORTS_H
#define SIM_TOPS_PORTS_H

#include "tops/aesflow_model.h"
#include "trace.h"

/* The user's struct is the model's `in` less its first word, which is the clock's, and then the
 * model's `out`. describe.awk lays them out, and writes this. */
typedef struct {
    const model_type *verilated;
    const char *top;
    const model_port *ports;
    size_t port_count;
    size_t in_words, out_words;
} ports_layout;

void *ports_open(const ports_layout *layout);
void ports_close(void *model);
void ports_tick(void *model);
void ports_settle(void *model);
uint64_t ports_cycles(const void *model);
void ports_trace(void *model, FILE *file);
aesflow_model_port ports_find(void *model, const char *name);

#endif
