/* rig.c: see rig.h. */
#include "rig.h"

#include <stdlib.h>
#include <string.h>

/* Word 0 of each port of engine_top.v. */
enum { IN_TICK = 1, IN_RESET = 2, IN_RX_VALID = 4, IN_TX_READY = 8, IN_FAST_TICK = 16 };
enum { OUT_RX_READY = 1, OUT_TX_VALID = 2, OUT_TRAFFIC = 4, OUT_BUSY = 8 };
enum { OUT_RK_WRITE = 16, OUT_CIPHER_VALID = 32, OUT_INPUT_SET = 64, OUT_INPUT_PARITY = 128 };
enum { FAST_RESET_CYCLES = 8 };

enum { FILLER = 0xff, REQUEST_SYNC = 0xa5, REPLY_SYNC = 0x5a };
/* Longer than the engine can work in silence without saying `busy`: a WIPE, or a full buffer. */
static unsigned quiet_cycles(const rig *r) {
    return r->fast_ratio > 0 ? 2000 : 700;
}

static uint32_t crc32_add(uint32_t crc, const uint8_t *bytes, size_t length) {
    crc = ~crc;
    for (size_t i = 0; i < length; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320U : 0);
    }
    return ~crc;
}

static void put32(uint8_t *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

static size_t block_count(const uint8_t *header) {
    return (size_t)(header[2] | header[3] << 8) + 1;
}

static size_t request_payload_bytes(const uint8_t *header) {
    return payloads_of(header[1], block_count(header)).request;
}

static size_t reply_payload_bytes(const uint8_t *header) {
    return payloads_of(header[1], block_count(header)).reply;
}

static size_t reply_bytes(const uint8_t *header) {
    return PAYLOAD_AT + reply_payload_bytes(header) + 5;
}

static uint8_t *append(rig_stream *stream, size_t count) {
    assert_true(count <= RIG_STREAM_BYTES - stream->length);
    stream->length += count;
    return stream->bytes + stream->length - count;
}

static bool output(const rig *r, uint32_t flag) {
    return (r->out[0].bits & flag) != 0;
}

static bool unsent(const rig *r) {
    return r->requests.used < r->requests.length;
}

static void fast_edge(rig *r) {
    const uint32_t before = r->out[0].bits;
    r->in[0].bits ^= IN_FAST_TICK;
    r->engine->type->update(r->model, r->in, r->out);
    r->input_changes += ((before ^ r->out[0].bits) & OUT_INPUT_PARITY) != 0;
    r->input_is_zero = !output(r, OUT_INPUT_SET);
}

/* The fast edges that fall before it come first. */
static void clock_edge(rig *r, uint32_t inputs) {
    r->in[0].bits = (r->in[0].bits & (IN_TICK | IN_FAST_TICK)) | inputs;
    r->fast_phase += r->fast_ratio;
    while (r->fast_phase >= 1) {
        r->fast_phase--;
        fast_edge(r);
    }
    r->in[0].bits ^= IN_TICK;
    r->engine->type->update(r->model, r->in, r->out);
}

/* One cycle. Returns whether anything happened in it. */
static bool cycle(rig *r, bool send, bool take) {
    const uint32_t before = r->out[0].bits;
    const bool sent = send && unsent(r) && output(r, OUT_RX_READY);
    const bool offered = output(r, OUT_TX_VALID);
    /* Beside a low rx_valid, a sync byte must mean nothing. */
    const uint32_t byte = send && unsent(r) ? r->requests.bytes[r->requests.used] : REQUEST_SYNC;

    if (offered && take) {
        *append(&r->replies, 1) = (uint8_t)(before >> 8);
        r->last_reply_cycle = r->cycles;
        if (r->first_reply_cycle == 0)
            r->first_reply_cycle = r->cycles;
    }
    if (output(r, OUT_RK_WRITE)) {
        assert_in_range(before >> 16 & 0xff, 0, r->round_key_bytes - 1);
        r->round_keys[before >> 16 & 0xff] = (uint8_t)(before >> 24);
    }
    r->cycles++;
    r->busy_cycles += output(r, OUT_BUSY);
    r->traffic_cycles += output(r, OUT_TRAFFIC);
    r->cipher_cycles += output(r, OUT_CIPHER_VALID);

    clock_edge(r, byte << 8 | (send && unsent(r) ? IN_RX_VALID : 0) | (take ? IN_TX_READY : 0));
    r->requests.used += sent;
    if (offered && !take)
        assert_int_equal(r->out[0].bits & (0xff00 | OUT_TX_VALID),
                         before & (0xff00 | OUT_TX_VALID));
    return sent || offered || output(r, OUT_BUSY);
}

static void begin_run(rig *r) {
    r->first_reply_cycle = 0;
    if (r->replies.used == r->replies.length)
        r->replies.used = r->replies.length = 0;
}

static void end_run(rig *r) {
    assert_false(unsent(r));
    r->requests.used = r->requests.length = 0;
}

rig *rig_open(const engine *e) {
    rig *r = calloc(1, sizeof *r);
    assert_non_null(r);
    r->engine = e;
    r->fast_ratio = e->fast_ratio;
    r->model = model_open(e->type);
    r->key_op = e->key_bits == 128 ? OP_KEY : e->key_bits == 192 ? OP_KEY_192 : OP_KEY_256;
    r->round_key_bytes = payloads_of(r->key_op, 1).request;
    r->random = rng_new("rig");
    r->next_id = 0xfffffff0U;
    r->engine->type->update(r->model, r->in, r->out);
    rig_reset(r);
    return r;
}

void rig_close(rig *r) {
    model_close(r->engine->type, r->model);
    free(r);
}

void rig_reset(rig *r) {
    for (int i = r->fast_ratio > 0 ? FAST_RESET_CYCLES : 1; i > 0; i--)
        clock_edge(r, IN_RESET);
    assert_false(output(r, OUT_RX_READY | OUT_TX_VALID | OUT_RK_WRITE));
    clock_edge(r, 0);
    r->requests.used = r->requests.length = r->replies.used = r->replies.length = 0;
    r->cycles = r->busy_cycles = r->traffic_cycles = r->cipher_cycles = 0;
}

void rig_seal(const request *q) {
    const uint32_t check = crc32_add(0, q->bytes, HEADER_BYTES);
    put32(q->bytes + HEADER_BYTES, check);
    put32(q->bytes + q->length - 4,
          crc32_add(check, q->bytes + PAYLOAD_AT, q->length - PAYLOAD_AT - 4));
}

request rig_request(rig *r, uint8_t op, uint32_t blocks, uint32_t key_id, const uint8_t *payload) {
    request q = {.header = {REQUEST_SYNC, op, (uint8_t)(blocks - 1), (uint8_t)((blocks - 1) >> 8)}};
    put32(q.header + 4, r->next_id++);
    put32(q.header + 8, key_id);
    const size_t payload_bytes = request_payload_bytes(q.header);
    q.length = PAYLOAD_AT + payload_bytes + 4;
    q.bytes = append(&r->requests, q.length);
    memcpy(q.bytes, q.header, HEADER_BYTES);
    if (payload)
        memcpy(q.bytes + PAYLOAD_AT, payload, payload_bytes);
    else
        memset(q.bytes + PAYLOAD_AT, 0, payload_bytes);
    rig_seal(&q);
    return q;
}

void rig_filler(rig *r, size_t count) {
    memset(append(&r->requests, count), FILLER, count);
}

void rig_run(rig *r, unsigned send_percent, unsigned take_percent) {
    begin_run(r);
    for (unsigned quiet = 0; quiet < quiet_cycles(r);) {
        const bool send = rng_below(&r->random, 100) < send_percent;
        const bool take = rng_below(&r->random, 100) < take_percent;
        quiet = cycle(r, send, take) ? 0 : quiet + 1;
    }
    end_run(r);
}

static void expect_room(const rig *r) {
    if (unsent(r) && !output(r, OUT_RX_READY))
        fail_msg("the request buffer overflowed at byte %zu", r->requests.used);
}

void rig_run_uart(rig *r, unsigned send_period, unsigned take_period) {
    begin_run(r);
    for (unsigned quiet = 0; quiet < quiet_cycles(r);) {
        const bool send = r->cycles % send_period == 0;
        if (send)
            expect_room(r);
        quiet = cycle(r, send, r->cycles % take_period == 0) ? 0 : quiet + 1;
    }
    end_run(r);
}

void rig_run_slotted(rig *r) {
    begin_run(r);
    const size_t slot_cycles = r->fast_ratio > 0 ? 6 : 4;
    size_t reply_start = r->replies.length;
    for (unsigned quiet = 0; quiet < quiet_cycles(r) / 4;) {
        const uint8_t *header = r->replies.bytes + reply_start;
        if (r->replies.length >= reply_start + HEADER_BYTES &&
            r->replies.length == reply_start + reply_bytes(header))
            reply_start = r->replies.length;
        if (r->replies.length != reply_start && !output(r, OUT_TX_VALID))
            fail_msg("a gap at byte %zu of a reply", r->replies.length - reply_start);

        const bool more = unsent(r) || output(r, OUT_TX_VALID) || output(r, OUT_BUSY);
        quiet = more ? 0 : quiet + 1;
        if (!unsent(r))
            rig_filler(r, 1);
        expect_room(r);
        cycle(r, true, true);
        /* A pause lets the cipher catch up, and so hides its latency from the next few slots. */
        for (size_t n = rng_below(&r->random, 300) == 0 ? 400 : slot_cycles - 1; n > 0; n--)
            cycle(r, false, false);
    }
    end_run(r);
}

void rig_run_cycles(rig *r, size_t cycles) {
    while (cycles-- > 0)
        cycle(r, true, true);
}

const uint8_t *rig_reply(rig *r, const request *q, uint8_t status) {
    const uint8_t *reply = r->replies.bytes + r->replies.used;
    const size_t payload_bytes = reply_payload_bytes(q->header);
    uint8_t crc[4];

    assert_in_range(reply_bytes(q->header), 0, r->replies.length - r->replies.used);
    r->replies.used += reply_bytes(q->header);
    assert_int_equal(reply[0], REPLY_SYNC);
    assert_bytes_equal(reply + 1, q->header + 1, HEADER_BYTES - 1);
    const uint32_t check = crc32_add(0, reply, HEADER_BYTES);
    put32(crc, check);
    assert_bytes_equal(reply + HEADER_BYTES, crc, 4);
    put32(crc, crc32_add(check, reply + PAYLOAD_AT, payload_bytes + 1));
    assert_bytes_equal(reply + PAYLOAD_AT + payload_bytes + 1, crc, 4);
    assert_int_equal(reply[PAYLOAD_AT + payload_bytes], status);
    return reply + PAYLOAD_AT;
}

void rig_expect_no_reply(rig *r) {
    assert_int_equal(r->replies.length - r->replies.used, 0);
}

uint8_t rig_peek(rig *r, unsigned address) {
    r->in[1].bits = address;
    r->engine->type->update(r->model, r->in, r->out);
    return (uint8_t)r->out[1].bits;
}
