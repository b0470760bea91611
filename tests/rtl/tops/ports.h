/* ports.h: the ports of a top with key slots, as structs. */
#ifndef TOPS_PORTS_H
#define TOPS_PORTS_H

#include "rtl/pins.h"

enum { MOST_KEY_BYTES = 32, SLOT_NUMBERS = 16 };

/* What comes with a GCM IV follows it in `iv`. */
enum { GCM_IV_BYTES = 12, AAD_BYTES_AT = GCM_IV_BYTES, DECRYPT_AT = AAD_BYTES_AT + 2 };

typedef struct {
    bool valid, last;
    uint8_t id;
    uint16_t keep;
    uint64_t user;
    uint8_t data[BLOCK];
} beat;

typedef struct {
    bool valid, clear;
    uint8_t slot;
    uint8_t bytes[MOST_KEY_BYTES];
} key_offer;

typedef struct {
    bool rst, wipe, iv_valid, m_ready;
    key_offer key;
    uint8_t iv[BLOCK]; /* for aesflow_gcm, 12 bytes, then aad_bytes and decrypt */
    beat s;
} top_inputs;

typedef struct {
    bool key_ready, iv_ready, s_ready, m_error;
    beat m;
} top_outputs;

/* As pins_open(), for those two structs. */
void open_top(pins *p, const aesflow_model_type *type, rng *random);

#endif
