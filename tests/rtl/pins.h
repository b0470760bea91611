/* pins.h: joins the fields of a bench's own structs to the ports of a model of `make model`, by
 * name, so that one bench drives every configuration. */
#ifndef CORE_PINS_H
#define CORE_PINS_H

#include "common.h"
#include "tops/aesflow_model.h"

/* A field has room for the widest port, and holds it least significant byte first. If the top has
 * no such port, the field is left alone. A list ends with {0}. */
typedef struct {
    const char *port;
    size_t offset;
} pin;

enum { MOST_PINS = 32, MOST_OUTPUT_BYTES = 64 };

typedef struct {
    struct {
        uint8_t *port;
        size_t offset, size;
    } each[MOST_PINS];
    size_t count;
} wires;

typedef struct {
    const aesflow_model_type *type;
    void *model;
    wires inputs, outputs;
    uint8_t shown[MOST_OUTPUT_BYTES]; /* every output after the last edge */
} pins;

/* The model starts with random values in every register and RAM. */
void pins_open(pins *p, const aesflow_model_type *type, const pin *inputs, const pin *outputs,
               rng *random);
void pins_close(pins *p);

/* Drives the inputs and reads the outputs, with no edge. Returns false if one has changed. */
bool pins_settle(pins *p, void *out, const void *in);

/* The same, and then runs a clock edge and reads the outputs again. */
bool pins_cycle(pins *p, void *out, const void *in);

#endif
