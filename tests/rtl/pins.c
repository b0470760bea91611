#include "pins.h"

#include <limits.h>

/* Returns the bytes of all the ports together. */
static size_t join(pins *p, wires *joined, const pin *list) {
    size_t total = 0;
    for (; list->port; list++) {
        const aesflow_model_port port = p->type->port(p->model, list->port);
        if (port.bytes) {
            assert_true(joined->count < MOST_PINS);
            const size_t size = (port.bits + CHAR_BIT - 1) / CHAR_BIT;
            joined->each[joined->count].port = port.bytes;
            joined->each[joined->count].offset = list->offset;
            joined->each[joined->count++].size = size;
            total += size;
        }
    }
    return total;
}

void pins_open(pins *p, const aesflow_model_type *type, const pin *inputs, const pin *outputs,
               rng *random) {
    randomise_power_up(random);
    *p = (pins){.type = type, .model = type->open()};
    assert_non_null(p->model);
    join(p, &p->inputs, inputs);
    assert_in_range(join(p, &p->outputs, outputs), 1, MOST_OUTPUT_BYTES);
}

void pins_close(pins *p) {
    p->type->close(p->model);
}

/* Returns whether they are as they were. */
static bool read_outputs(pins *p, uint8_t *out) {
    uint8_t *shown = p->shown;
    bool still = true;
    for (size_t n = 0; n < p->outputs.count; n++) {
        const uint8_t *port = p->outputs.each[n].port;
        uint8_t *field = out + p->outputs.each[n].offset;
        for (size_t i = 0, size = p->outputs.each[n].size; i < size; i++) {
            still &= *shown == port[i];
            *shown++ = field[i] = port[i];
        }
    }
    return still;
}

bool pins_settle(pins *p, void *out, const void *in) {
    for (size_t n = 0; n < p->inputs.count; n++) {
        uint8_t *port = p->inputs.each[n].port;
        const uint8_t *field = (const uint8_t *)in + p->inputs.each[n].offset;
        for (size_t i = 0, size = p->inputs.each[n].size; i < size; i++) {
            port[i] = field[i];
        }
    }
    p->type->settle(p->model);
    return read_outputs(p, out) || p->type->cycles(p->model) == 0;
}

bool pins_cycle(pins *p, void *out, const void *in) {
    const bool still = pins_settle(p, out, in);
    p->type->tick(p->model);
    read_outputs(p, out);
    return still;
}
