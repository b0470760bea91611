/* backend.c: a board as a device. A board that misses timing sends wrong data under a good CRC, so
 * the simulated pipeline works on each batch while the link does, and the two must agree. */
#include "connection.h"
#include "serial.h"

#include "base/block.h"
#include "device/device.h"
#include "device/kinds.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The reply to BENCH opens with these two. */
enum { DIGEST_BYTES = 4, CYCLES_BYTES = 4 };
enum { BLOCK_BITS = 8 * AESFLOW_BLOCK_BYTES };
/* So that a long path leaves room for the rest of a description. */
enum { NAME_COLUMNS = 80 };
enum { BUFFER_BYTES = 1 << 20, FIFO_BUFFER_BYTES = 4 << 20 };

/* A batch in flight. Its output waits in `got`, as `out` may be the input that a retry needs. */
typedef struct {
    uint8_t *out;
    size_t bytes;
    uint8_t *got;
    uint8_t *expected;
    uint64_t mark;
    af_ticket ticket;
} slot;

typedef struct {
    af_connection connection;
    const aesflow_options *options;
    aesflow_device *model; /* NULL until it is needed */
    uint8_t *buffers;
    size_t buffer_bytes;
    slot slots[AF_MAX_DEPTH];
    size_t depth;
    uint64_t submitted, answered; /* batches */
    uint64_t blocks_checked;
} board;

static aesflow_err open_model(board *b) {
    if (b->model)
        return AESFLOW_OK;
    /* One thread is many times faster than any link but the FIFO. */
    aesflow_options options = *b->options;
    if (b->connection.target.link != AF_FIFO)
        options.threads = 1;
    return aesflow_open(&b->model, "sim", &options);
}

static af_op op_for(const af_batch *batch) {
    if (batch->kind == AF_KEYSTREAM)
        return AF_OP_KEYSTREAM;
    return batch->direction == AESFLOW_DECRYPT ? AF_OP_INVERSE_STATES : AF_OP_STATES;
}

static aesflow_err board_submit(void *self, const af_batch *batch) {
    board *b = self;
    af_session *session = &b->connection.session;
    slot *s = &b->slots[b->submitted++ % b->depth];
    s->out = batch->out;
    s->bytes = batch->blocks * AESFLOW_BLOCK_BYTES;

    af_job job = {.op = op_for(batch), .key = *batch->key};
    for (size_t first = 0; first < batch->blocks; first += job.blocks) {
        const size_t left = batch->blocks - first;
        job.blocks = left < AF_FRAME_BLOCKS ? (uint32_t)left : AF_FRAME_BLOCKS;
        job.out = s->got + first * AESFLOW_BLOCK_BYTES;
        if (batch->kind == AF_STATES)
            job.in = batch->in + first * AESFLOW_BLOCK_BYTES;
        else
            af_counter_states(job.counter, batch->counter, first, 1);
        s->mark = af_session_queue(session, &job);
    }
    aesflow_wipe(&job.key, sizeof job.key);

    const aesflow_err err = af_explain(&b->connection, af_session_push(session));
    if (err || b->options->no_verify)
        return err;
    af_batch check = *batch;
    check.out = s->expected;
    return af_device_submit(b->model, &s->ticket, &check);
}

static aesflow_err verify(board *b, const slot *s) {
    static const char usual[] =
        "check its power and cooling, load the bitstream again, or use -d sim";
    const aesflow_err err = af_device_await(b->model, s->ticket);
    if (err)
        return err;
    for (size_t at = 0; at < s->bytes; at += AESFLOW_BLOCK_BYTES, b->blocks_checked++)
        if (memcmp(s->got + at, s->expected + at, AESFLOW_BLOCK_BYTES) != 0)
            return af_fail(AESFLOW_ERR_CIPHER,
                           "%s computed a wrong block: number %" PRIu64 " differs from the model, "
                           "so the FPGA may be missing timing; %s",
                           b->connection.target.name, b->blocks_checked,
                           af_advise_on_errors(af_running_on(&b->connection), usual).text);
    return AESFLOW_OK;
}

static aesflow_err board_wait(void *self) {
    board *b = self;
    const slot *s = &b->slots[b->answered++ % b->depth];
    aesflow_err err = af_explain(&b->connection, af_session_await(&b->connection.session, s->mark));
    if (!err && !b->options->no_verify)
        err = verify(b, s);
    if (!err)
        memcpy(s->out, s->got, s->bytes);
    return err;
}

/* What a benchmark should return for the job, by the model. */
static aesflow_err model_digest(board *b, uint8_t digest[DIGEST_BYTES], const af_job *job) {
    const size_t bytes = (size_t)job->blocks * AESFLOW_BLOCK_BYTES;
    uint8_t *states = malloc(bytes);
    if (!states)
        return af_fail_memory();
    af_counter_states(states, job->counter, 0, job->blocks);
    const af_batch batch = {.kind = AF_STATES,
                            .key = &job->key,
                            .direction =
                                job->op == AF_OP_INVERSE_BENCH ? AESFLOW_DECRYPT : AESFLOW_ENCRYPT,
                            .in = states,
                            .out = states,
                            .blocks = job->blocks};
    aesflow_err err = open_model(b);
    if (!err)
        err = af_device_run(b->model, &batch);
    memset(digest, 0, DIGEST_BYTES);
    for (size_t i = 0; !err && i < bytes; i++)
        digest[i % DIGEST_BYTES] ^= states[i];
    free(states);
    return err;
}

static aesflow_err time_pipeline(board *b, double *seconds, af_op op) {
    static const char usual[] = "check its power and cooling, and load the bitstream again";
    af_connection *c = &b->connection;
    const uint64_t least_cycles = (uint64_t)AF_BENCH_BLOCKS * BLOCK_BITS / c->width;
    const uint64_t least_ns = least_cycles * AF_SECOND / c->clock_hz;
    uint8_t reply[AESFLOW_BLOCK_BYTES];
    uint8_t digest[DIGEST_BYTES];
    af_job job = {.op = op, .blocks = AF_BENCH_BLOCKS, .out = reply, .work_ns = 2 * least_ns};
    /* A fresh key, so that the digest cannot be an old one. */
    job.key.len = c->build.key_len;
    aesflow_err err = af_random(job.key.bytes, job.key.len, "a key");
    if (!err)
        err = model_digest(b, digest, &job);
    if (!err)
        err = af_explain(c, af_session_await(&c->session, af_session_queue(&c->session, &job)));
    if (err)
        return err;
    const uint32_t cycles = af_load_le(reply + DIGEST_BYTES, CYCLES_BYTES);
    if (memcmp(reply, digest, DIGEST_BYTES) != 0 || cycles < least_cycles)
        return af_fail(AESFLOW_ERR_CIPHER,
                       "%s computed a wrong block at full rate: its digest or cycle count differs "
                       "from the model's; %s",
                       c->target.name, af_advise_on_errors(af_running_on(c), usual).text);
    *seconds = (double)cycles / c->clock_hz;
    return AESFLOW_OK;
}

static aesflow_err board_bench(void *self, aesflow_bench_fn *report, void *context) {
    static const struct {
        af_op op;
        const char *what;
    } pipelines[] = {{AF_OP_BENCH, "core on the board, without the link"},
                     {AF_OP_INVERSE_BENCH, "its inverse, without the link"}};
    board *b = self;
    const size_t count = b->connection.build.inverse ? 2 : 1;
    for (size_t i = 0; i < count; i++) {
        double seconds = 0;
        const aesflow_err err = time_pipeline(b, &seconds, pipelines[i].op);
        if (err)
            return err;
        report(context, pipelines[i].what, (uint64_t)AF_BENCH_BLOCKS * AESFLOW_BLOCK_BYTES,
               seconds);
    }
    return AESFLOW_OK;
}

static void board_advise(const void *self, char *text, size_t size, size_t key_len,
                         aesflow_direction direction) {
    const af_build needed = {.key_len = key_len, .inverse = direction == AESFLOW_DECRYPT};
    (void)snprintf(text, size, "%s",
                   af_advise_build(af_running_on(&((const board *)self)->connection), needed).text);
}

static aesflow_err board_forget(void *self) {
    board *b = self;
    aesflow_wipe(b->buffers, b->buffer_bytes);
    if (b->model)
        af_device_forget(b->model);
    return af_explain(&b->connection, af_session_wipe(&b->connection.session));
}

static void free_board(board *b) {
    aesflow_close(b->model);
    if (b->buffers)
        aesflow_wipe(b->buffers, b->buffer_bytes);
    free(b->buffers);
    free(b);
}

static void board_close(void *self) {
    board *b = self;
    af_disconnect(&b->connection);
    free_board(b);
}

static void board_abandon(void *self) {
    board *b = self;
    af_abandon_connection(&b->connection);
    free_board(b);
}

static aesflow_err allocate_slots(board *b, size_t batch_bytes) {
    b->depth = b->connection.link.depth;
    b->buffer_bytes = 2 * b->depth * batch_bytes;
    if (!(b->buffers = malloc(b->buffer_bytes)))
        return af_fail_memory();
    for (size_t i = 0; i < b->depth; i++) {
        b->slots[i].got = b->buffers + 2 * i * batch_bytes;
        b->slots[i].expected = b->slots[i].got + batch_bytes;
    }
    return AESFLOW_OK;
}

static unsigned ciphers_of(af_build build) {
    const unsigned inverse = build.inverse ? af_cipher_bit(build.key_len, AESFLOW_DECRYPT) : 0;
    return af_cipher_bit(build.key_len, AESFLOW_ENCRYPT) | inverse;
}

static double round_trip_seconds(const af_link *link) {
    const af_header lone = {.op = AF_OP_STATES, .blocks = 1};
    const size_t bytes = af_request_bytes(&lone) + af_reply_bytes(&lone);
    return (double)af_link_round_trip_ns(link, bytes) / AF_SECOND;
}

static void describe(char text[AF_DESCRIPTION_BYTES], const af_connection *c) {
    char rate[AF_RATE_TEXT_BYTES];
    af_link_rate_text(rate, &c->link, c->link.rate_index);
    af_append(text, AF_DESCRIPTION_BYTES, "%.*s at %s", NAME_COLUMNS, c->target.name, rate);
    if (c->usb)
        af_append(text, AF_DESCRIPTION_BYTES, " (%s, USB %u/%u)",
                  af_chip_name(c->choice.chip.product), c->choice.chip.bus, c->choice.chip.address);
    af_append(text, AF_DESCRIPTION_BYTES, ", %u-bit", c->width);
    if (c->build.inverse || c->build.key_len != AF_PLAIN_BUILD.key_len)
        af_append(text, AF_DESCRIPTION_BYTES, " AES-%zu", CHAR_BIT * c->build.key_len);
    af_append(text, AF_DESCRIPTION_BYTES, " pipeline%s at %.4g MHz",
              c->build.inverse ? " and its inverse" : "", c->clock_hz / 1e6);
}

static aesflow_err board_open(af_backend *out, const af_name *name,
                              const aesflow_options *options) {
    static const af_backend_ops ops = {.submit = board_submit,
                                       .wait = board_wait,
                                       .forget = board_forget,
                                       .bench = board_bench,
                                       .advise = board_advise,
                                       .close = board_close,
                                       .abandon = board_abandon};
    board *b = calloc(1, sizeof *b);
    if (!b)
        return af_fail_memory();
    b->options = options;
    const af_connection *c = &b->connection;
    aesflow_err err = af_connect(&b->connection, name, options);
    const size_t batch_blocks = c->link.batch_frames * AF_FRAME_BLOCKS;
    if (!err)
        err = allocate_slots(b, batch_blocks * AESFLOW_BLOCK_BYTES);
    if (!err && !options->no_verify)
        err = open_model(b);
    if (err) {
        board_close(b);
        return err;
    }
    *out = (af_backend){
        .ops = &ops,
        .self = b,
        .ciphers = ciphers_of(c->build),
        .batch_blocks = batch_blocks,
        .depth = b->depth,
        /* The link drains at the end of each call, so a call should last 100 ms or more. */
        .buffer_bytes = c->target.link == AF_FIFO ? FIFO_BUFFER_BYTES : BUFFER_BYTES,
        .round_trip_seconds = round_trip_seconds(&c->link)};
    describe(out->description, c);
    return AESFLOW_OK;
}

static const char *board_base(size_t index) {
    const af_board *row = af_board_at(index);
    if (row)
        return row->name;
    return af_board_at(index - 1) ? af_any_board.name : NULL; /* it follows the last */
}

static aesflow_err board_list(aesflow_list_fn *found, void *context) {
    const aesflow_err err = af_list_chips(found, context);
    af_list_serial_ports(found, context);
    return err;
}

const af_kind af_board_kind = {.base = board_base, .open = board_open, .list = board_list};
