/* jobs.h: keys and requests for the rig, with what libcrypto makes of them. */
#ifndef TESTS_FW_JOBS_H
#define TESTS_FW_JOBS_H

#include "rig.h"

enum { MAX_BLOCKS = 256, KEY_ID = 0x1dccbbaa };

extern const uint8_t zeros[16 * MAX_BLOCKS];

typedef struct {
    aesflow_key value;
    uint32_t id;
    request frame;
} key;

/* A request with a random payload, and the blocks that should come of it. */
typedef struct {
    request frame;
    size_t length;
    uint8_t expected[16 * MAX_BLOCKS];
} job;

/* Each is of a random key. The second sends it as KEY_ID, and takes the reply. */
key queue_key(rig *r, uint32_t id);
key load_key(rig *r);

/* Each is the inverse operation, if the engine has it. */
uint8_t states_op(const rig *r);
uint8_t bench_op(const rig *r);

/* What the cipher of `op` makes of so many counter blocks. */
void keystream(uint8_t *out, uint8_t op, const key *k, const uint8_t counter[16], size_t blocks);

void queue_job(job *j, rig *r, uint8_t op, uint32_t blocks, const key *k);
void expect_job(rig *r, const job *j);

void expect_key_works(rig *r, const key *k);
/* Every operation under that id gets zeros, and the cipher stays idle. */
void expect_key_refused(rig *r, uint32_t id);

#endif
