#include "bench.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_WIPE_CYCLES = 16000 };

static void require(const bench *b, bool holds, const char *fault) {
    if (!holds) {
        fail_msg("%s, cycle %" PRIu64 ", unit %" PRIu64 ": %s", b->config->name, b->cycles,
                 b->units_out, fault);
    }
}

static unit *numbered(bench *b, uint64_t number) {
    return &b->units[number % MOST_UNITS];
}

static uint64_t random_user(bench *b) {
    return rng_next(&b->secrets) >> (64 - b->config->user_width);
}

static uint16_t keep_of(const bench *b, const lanes *l, size_t first) {
    uint16_t keep = 0;
    for (size_t i = 0; i < b->beat_bytes; i++) {
        keep |= (uint16_t)(l->kept[first + i] << i);
    }
    return keep;
}

static void retire_unit(bench *b) {
    unit *u = numbered(b, b->units_out++);
    lanes_free(&u->in);
    lanes_free(&u->out);
    b->lanes_out = 0;
}

/* The sources */

unit *bench_add(bench *b, size_t slot, size_t size) {
    assert_true(b->added - b->units_out < MOST_UNITS);
    assert_true(size <= BLOCK || !b->config->mode->takes_states);
    const size_t beats = size ? (size + b->beat_bytes - 1) / b->beat_bytes : 1;
    unit *u = numbered(b, b->added++);
    *u = (unit){.slot = (uint8_t)slot, .user = random_user(b), .last = true};
    rng_fill(&b->secrets, u->iv, BLOCK);
    u->in = lanes_new(beats * b->beat_bytes);
    rng_fill(&b->secrets, u->in.bytes, u->in.size);
    memset(u->in.kept, true, size);
    if (b->config->mode->takes_states && u->in.size == BLOCK) {
        u->last = chance(&b->random, ALWAYS / 2);
    }
    if (b->config->mode->draw) {
        b->config->mode->draw(u, size, &b->random);
    }
    return u;
}

void bench_offer_key(bench *b, size_t slot, const uint8_t *key) {
    assert_false(b->in.key.valid);
    b->in.key = (key_offer){.valid = true, .slot = (uint8_t)slot};
    rng_fill(&b->secrets, b->in.key.bytes, MOST_KEY_BYTES);
    if (key) {
        memcpy(b->in.key.bytes, key, b->config->key_bits / 8);
    }
}

void bench_offer_clear(bench *b, size_t slot) {
    bench_offer_key(b, slot, NULL);
    b->in.key.clear = true;
}

static void drive_key(bench *b) {
    bench_offer_key(b, rng_below(&b->random, SLOT_NUMBERS), NULL);
    b->in.key.valid = chance(&b->random, b->pace.key);
    b->in.key.clear = chance(&b->random, b->in.key.valid ? b->pace.clear : ALWAYS / 2);
    while (b->in.key.valid && !(b->pace.key_slots >> b->in.key.slot & 1)) {
        b->in.key.slot = (uint8_t)rng_below(&b->random, SLOT_NUMBERS);
    }
}

static void drive_iv(bench *b) {
    b->in.iv_valid = b->ivs_in < b->added && chance(&b->random, b->pace.iv);
    if (b->in.iv_valid) {
        memcpy(b->in.iv, numbered(b, b->ivs_in)->iv, BLOCK);
    } else {
        rng_fill(&b->secrets, b->in.iv, BLOCK);
    }
}

static void drive_beat(bench *b) {
    beat *s = &b->in.s;
    s->valid = b->units_in < b->added && chance(&b->random, b->pace.source);
    s->last = chance(&b->random, ALWAYS / 2);
    s->id = (uint8_t)rng_below(&b->random, SLOT_NUMBERS);
    s->keep = (uint16_t)rng_next(&b->random);
    s->user = random_user(b);
    rng_fill(&b->secrets, s->data, BLOCK);
    if (!s->valid) {
        return;
    }
    unit *u = numbered(b, b->units_in);
    if (b->lanes_in == 0 && u->is_signed && b->slots[u->slot].len) {
        b->config->mode->sign(u, &b->slots[u->slot], b->config);
    }
    memcpy(s->data, u->in.bytes + b->lanes_in, b->beat_bytes);
    s->keep = keep_of(b, &u->in, b->lanes_in);
    s->last = u->last && b->lanes_in + b->beat_bytes == u->in.size;
    if (b->lanes_in == 0) {
        s->id = u->slot;
        s->user = u->user;
    }
}

/* What is on offer stays so. */
static void drive(bench *b) {
    if (!b->in.key.valid) {
        drive_key(b);
    }
    if (!b->in.iv_valid && b->config->mode->takes_ivs) {
        drive_iv(b);
    }
    if (!b->in.s.valid) {
        drive_beat(b);
    }
    b->in.m_ready = chance(&b->random, b->pace.sink);
}

/* The scoreboard */

static void record_beat(bench *b) {
    unit *u = numbered(b, b->units_in);
    if (b->lanes_in == 0) {
        const aesflow_key *key = &b->slots[u->slot];
        b->config->mode->answer(u, key->len ? key : NULL, b->config);
        b->units_begun++;
    }
    b->beats_in++;
    b->lanes_in += b->beat_bytes;
    if (b->lanes_in == u->in.size) {
        b->lanes_in = 0;
        b->units_in++;
    }
}

static void record_key(bench *b) {
    const key_offer *key = &b->in.key;
    if (key->slot < b->config->key_slots) {
        fill_key(&b->slots[key->slot], key->bytes, key->clear ? 0 : b->config->key_bits / 8);
    }
    b->keys_in++;
}

static void check_offered_beat(bench *b) {
    require(b, b->units_out < b->units_begun, "m_axis_tvalid with no beat owed");
    const unit *u = numbered(b, b->units_out);
    const beat *m = &b->out.m;
    const bool ends_unit = b->lanes_out + b->beat_bytes == u->out.size;
    require(b, m->id == u->slot, "wrong m_axis_tid");
    require(b, m->user == u->user, "wrong m_axis_tuser");
    require(b, m->keep == keep_of(b, &u->out, b->lanes_out), "wrong m_axis_tkeep");
    require(b, m->last == (ends_unit && u->last), "wrong m_axis_tlast");
    require(b, b->out.m_error == (ends_unit && u->error), "wrong m_error");
    if (memcmp(m->data, u->out.bytes + b->lanes_out, b->beat_bytes) != 0) {
        char actual[2 * BLOCK + 1], expected[2 * BLOCK + 1];
        print_error("From byte %zu: expected %s, got %s\n", b->lanes_out,
                    hex_encode(expected, u->out.bytes + b->lanes_out, b->beat_bytes),
                    hex_encode(actual, m->data, b->beat_bytes));
        require(b, false, "wrong m_axis_tdata");
    }
}

static void take_beat(bench *b) {
    const unit *u = numbered(b, b->units_out);
    for (size_t i = 0; u->result && i < b->beat_bytes && b->out.m.keep >> i & 1; i++) {
        u->result[b->lanes_out + i] = b->out.m.data[i];
    }
    b->errors_out += b->out.m_error;
    b->beats_out++;
    b->lanes_out += b->beat_bytes;
    if (b->lanes_out == u->out.size) {
        require(b, b->units_out < b->units_in, "a unit ends before its last beat has gone in");
        retire_unit(b);
    }
}

static unsigned handshakes_of(const top_outputs *out) {
    return (unsigned)(out->key_ready << 3 | out->iv_ready << 2 | out->s_ready << 1 | out->m.valid);
}

static void run_edge(bench *b) {
    require(b, pins_cycle(&b->ports, &b->out, &b->in), "an output followed an input");
    b->cycles++;
    rng digest = {b->handshakes ^ handshakes_of(&b->out)};
    b->handshakes = rng_next(&digest);
}

void bench_cycle(bench *b) {
    drive(b);
    const bool beat_moves = b->in.s.valid && b->out.s_ready;
    const bool key_moves = b->in.key.valid && b->out.key_ready;
    const bool iv_moves = b->in.iv_valid && b->out.iv_ready;
    const bool stalled = b->out.m.valid && !b->in.m_ready;

    if (b->out.m.valid) {
        check_offered_beat(b);
    }
    if (b->out.m.valid && b->in.m_ready) {
        take_beat(b);
    }
    /* Beats first: a key does not apply to a unit that begins in its own cycle. */
    if (beat_moves) {
        record_beat(b);
    }
    if (key_moves) {
        record_key(b);
    }
    b->ivs_in += iv_moves;

    run_edge(b);
    require(b, !stalled || b->out.m.valid, "m_axis_tvalid fell while stalled");
    b->wiping &= !b->out.key_ready;
    if (b->wiping) {
        require(b, !handshakes_of(&b->out), "a handshake is up during a wipe");
        require(b, b->cycles - b->wipe_began < MOST_WIPE_CYCLES, "a wipe never ends");
    }
    b->in.s.valid &= !beat_moves;
    b->in.key.valid &= !key_moves;
    b->in.iv_valid &= !iv_moves;
}

void bench_run(bench *b, size_t cycles) {
    for (size_t i = 0; i < cycles; i++) {
        bench_cycle(b);
    }
}

/* Resets */

static void drop_everything(bench *b) {
    while (b->units_out < b->added) {
        retire_unit(b);
    }
    b->ivs_in = b->units_begun = b->units_in = b->added;
    b->lanes_in = 0;
    b->in.s.valid = b->in.key.valid = b->in.iv_valid = false;
    memset(b->slots, 0, sizeof b->slots);
}

/* The traffic goes on in that cycle, and counts for nothing. */
static void pulse(bench *b, bool *input) {
    drive(b);
    *input = true;
    run_edge(b);
    *input = false;
    require(b, !handshakes_of(&b->out), "a handshake is up in the cycle after rst or wipe");
    drop_everything(b);
}

void bench_reset(bench *b) {
    pulse(b, &b->in.rst);
    b->wipe_began = b->cycles; /* one that is under way starts again */
}

void bench_wipe(bench *b) {
    pulse(b, &b->in.wipe);
    b->wiping = true;
    b->wipe_began = b->cycles;
}

void bench_open(bench *b, const top_config *config, rng random, rng secrets) {
    memset(b, 0, sizeof *b);
    b->config = config;
    b->beat_bytes = config->width / 8;
    b->random = random;
    b->secrets = secrets;
    b->pace = FLOWING;
    open_top(&b->ports, config->model, &b->random);
    bench_reset(b);
}

void bench_close(bench *b) {
    drop_everything(b);
    pins_close(&b->ports);
}

/* Waiting */

uint64_t bench_await(bench *b, const bool *flag, bool value) {
    const uint64_t start = b->cycles;
    for (unsigned waited = 0; *flag != value; waited += !b->wiping) {
        require(b, waited < PATIENCE, "a handshake never comes");
        bench_cycle(b);
    }
    return b->cycles - start;
}

void bench_reach(bench *b, const uint64_t *counter, uint64_t value) {
    for (unsigned waited = 0; *counter < value; waited += !b->wiping) {
        const uint64_t beats = b->beats_in + b->beats_out;
        require(b, waited < PATIENCE, "the stream has stopped");
        bench_cycle(b);
        waited = b->beats_in + b->beats_out == beats ? waited : 0;
    }
}

void bench_give_key(bench *b, size_t slot, const uint8_t *key) {
    bench_offer_key(b, slot, key);
    bench_await(b, &b->in.key.valid, false);
}

void bench_send(bench *b) {
    bench_reach(b, &b->units_in, b->added);
}

void bench_fill(bench *b) {
    uint64_t before = 0;
    b->pace.sink = 0;
    do {
        before = b->beats_in;
        bench_run(b, PATIENCE / 4);
    } while (before != b->beats_in);
    assert_true(b->units_in < b->added);
    assert_true(b->out.m.valid && !b->out.s_ready);
}

void bench_drain(bench *b) {
    bench_reach(b, &b->units_out, b->added);
    if (b->config->mode->takes_ivs) {
        bench_reach(b, &b->ivs_in, b->added);
    }
}
