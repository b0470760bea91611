/* modes.h: what each top must make of a unit, which is a state or a packet. The bench knows no more
 * of a top than this. */
#ifndef TOPS_MODES_H
#define TOPS_MODES_H

#include "ports.h"

typedef struct top_mode top_mode;

/* A row of mk/configurations.mk. */
typedef struct {
    const char *name;
    const aesflow_model_type *model;
    const top_mode *mode;
    unsigned width, key_bits, key_slots, user_width, table_rounds;
    bool inverse;
    bool matrix;      /* docs/core.md does not give its cycle counts */
    bool monte_carlo; /* it runs NIST's Monte Carlo file */
} top_config;

/* The byte lanes of a whole number of beats. */
typedef struct {
    size_t size;
    uint8_t *bytes;
    bool *kept;
} lanes;

typedef struct {
    uint8_t slot;
    uint64_t user;
    uint8_t iv[BLOCK]; /* all that comes with iv_valid, as in top_inputs */
    lanes in;
    bool last;      /* tlast of its last beat */
    bool is_signed; /* its tag is to be made right, for the key of the time that it is offered */

    /* What must come out. */
    lanes out;
    bool error;

    uint8_t *result; /* if set, gets the kept bytes that do come out */
} unit;

struct top_mode {
    const char *top;
    bool takes_ivs;
    bool takes_states; /* a unit ends after 16 lanes, with or without tlast */
    bool has_tags;
    /* If set, these finish a new unit, and one that is about to be offered under that key. */
    void (*draw)(unit *u, size_t size, rng *random);
    void (*sign)(unit *u, const aesflow_key *key, const top_config *config);
    /* Sets u->out and u->error. The key is NULL for an empty slot. */
    void (*answer)(unit *u, const aesflow_key *key, const top_config *config);
};

extern const top_mode aesflow_block_mode, aesflow_ctr_mode, aesflow_gcm_mode;

enum { TAG_BYTES = 16 };
/* Sets the aad_bytes and decrypt that come with a unit's IV. */
void set_gcm_ports(unit *u, size_t aad_bytes, bool decrypt);

/* All zeros, and none kept. */
lanes lanes_new(size_t size);
void lanes_free(lanes *l);
size_t bytes_before_the_first_missing(const lanes *l);
bool has_a_hole(const lanes *l, size_t beat_bytes);

#endif
