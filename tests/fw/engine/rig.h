/* rig.h: a host at the byte ports of a Verilated fw_engine, written from docs/protocol.md.
 * Queue requests with rig_request(), move the bytes with one of the rig_run calls, and take the
 * replies in order with rig_reply(). Anything out of order fails the running cmocka test. */
#ifndef TESTS_FW_RIG_H
#define TESTS_FW_RIG_H

#include "model.h"
#include "protocol.h"
#include "support.h"

enum { STATUS_OK = 0, STATUS_BAD_CRC = 1, STATUS_NO_KEY = 2 };
enum { HEADER_BYTES = 12, PAYLOAD_AT = 16, LONGEST_REQUEST = 4116, BUFFER_BYTES = 512 };
enum { RIG_STREAM_BYTES = 1 << 17, MOST_ROUND_KEY_BYTES = 240 };

/* A model, and the parameters that mk/fw.mk gives it. */
typedef struct {
    const model_type *type;
    unsigned width, key_bits;
    bool inverse;
    double fast_ratio; /* cycles of the fast clock for one of the other, or 0 if it has none */
} engine;

typedef struct {
    uint8_t bytes[RIG_STREAM_BYTES];
    size_t length;
    size_t used; /* sent to the engine, or taken as replies */
} rig_stream;

/* One queued request. Its bytes may be changed until they are sent. */
typedef struct {
    uint8_t header[HEADER_BYTES];
    uint8_t *bytes;
    size_t length;
} request;

typedef struct {
    const engine *engine;
    void *model;
    uint8_t key_op; /* the one that the engine knows */
    size_t round_key_bytes;
    model_word in[3], out[3];
    rng random;
    uint32_t next_id;
    rig_stream requests, replies;
    size_t cycles, busy_cycles, traffic_cycles; /* since rig_reset() */
    size_t cipher_cycles;                       /* those in which the cipher was offered a beat */
    size_t input_changes;                       /* of the fast rounds' input */
    bool input_is_zero;
    double fast_ratio, fast_phase;
    size_t first_reply_cycle, last_reply_cycle; /* of the latest run */
    uint8_t round_keys[MOST_ROUND_KEY_BYTES];   /* as written to the cipher */
} rig;

rig *rig_open(const engine *e);
void rig_close(rig *r);
/* The shortest reset, after which both streams are empty. */
void rig_reset(rig *r);

/* `blocks` is n, or 1 for an operation without a count. */
request rig_request(rig *r, uint8_t op, uint32_t blocks, uint32_t key_id, const uint8_t *payload);
void rig_filler(rig *r, size_t count);
/* Makes a request's `check` and `crc` good again, after its header or payload was changed. */
void rig_seal(const request *q);

/* Each runs until all is sent and the engine has gone quiet. */
/* A link with back-pressure, whose two sides are willing in these percentages of cycles. */
void rig_run(rig *r, unsigned send_percent, unsigned take_percent);
/* A link that cannot stall the host: a byte every `send_period` and `take_period` cycles. */
void rig_run_uart(rig *r, unsigned send_period, unsigned take_period);
/* A byte each way in every slot of 4 cycles, or 6 with a fast clock, with random pauses, and filler
 * when there is none. */
void rig_run_slotted(rig *r);
/* Exactly this many cycles, both sides always willing. */
void rig_run_cycles(rig *r, size_t cycles);

/* Checks the next reply's header, CRCs and status, and returns its payload. */
const uint8_t *rig_reply(rig *r, const request *q, uint8_t status);
void rig_expect_no_reply(rig *r);
/* Reads a place of the request buffer. */
uint8_t rig_peek(rig *r, unsigned address);

#endif
