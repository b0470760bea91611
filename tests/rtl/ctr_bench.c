#include "ctr_bench.h"

#include <inttypes.h>
#include <string.h>

#define AT(field) offsetof(ctr_bench, field)
static const pin inputs[] = {{"rst", AT(rst)},
                             {"key_valid", AT(key.valid)},
                             {"key", AT(key.bytes)},
                             {"iv_valid", AT(iv.valid)},
                             {"iv", AT(iv.bytes)},
                             {"s_axis_tvalid", AT(s.valid)},
                             {"s_axis_tdata", AT(s.data)},
                             {"s_axis_tkeep", AT(s.keep)},
                             {"s_axis_tlast", AT(s.last)},
                             {"m_axis_tready", AT(m_ready)},
                             {0}};
static const pin outputs[] = {{"key_ready", AT(key_ready)},   {"iv_ready", AT(iv_ready)},
                              {"s_axis_tready", AT(s_ready)}, {"m_axis_tvalid", AT(m.valid)},
                              {"m_axis_tdata", AT(m.data)},   {"m_axis_tkeep", AT(m.keep)},
                              {"m_axis_tlast", AT(m.last)},   {0}};

static void require(const ctr_bench *b, bool holds, const char *fault) {
    if (!holds) {
        fail_msg("%s, cycle %" PRIu64 ": %s", b->config->name, b->cycles, fault);
    }
}

static void run_edge(ctr_bench *b) {
    require(b, pins_cycle(&b->ports, b, b), "an output followed an input");
    b->cycles++;
}

void ctr_reset(ctr_bench *b) {
    b->rst = true;
    run_edge(b);
    b->rst = b->key.valid = b->iv.valid = b->s.valid = false;
    b->held_key.valid = b->held_iv.valid = false;
    b->beats_in = b->beats_out = 0;
    b->packet_size = b->packet_sent = b->keystream_used = b->result_size = 0;
}

void ctr_open(ctr_bench *b, const ctr_config *config, rng *seed) {
    memset(b, 0, sizeof *b);
    b->config = config;
    b->random.state = rng_next(seed);
    pins_open(&b->ports, config->model, inputs, outputs, &b->random);
    ctr_reset(b);
}

void ctr_close(ctr_bench *b) {
    pins_close(&b->ports);
}

static void fill(ctr_bench *b, uint8_t *out, const uint8_t *bytes, size_t size) {
    if (bytes) {
        memcpy(out, bytes, size);
    } else {
        rng_fill(&b->random, out, size);
    }
}

void ctr_offer(ctr_bench *b, ctr_word *word, const uint8_t *bytes) {
    assert_false(word->valid);
    fill(b, word->bytes, bytes, BLOCK);
    word->valid = true;
}

void ctr_begin(ctr_bench *b, const uint8_t *bytes, size_t size) {
    assert_int_equal(b->packet_sent, b->packet_size);
    assert_in_range(size, 1, CTR_MOST_BYTES);
    fill(b, b->packet, bytes, size);
    b->packet_size = size;
    b->packet_sent = 0;
}

static size_t next_beat_size(const ctr_bench *b) {
    const size_t left = b->packet_size - b->packet_sent;
    return left < BLOCK ? left : BLOCK;
}

/* Whatever does not count is random: idle buses, null bytes, and tkeep before the last beat. */
static void make_traffic(ctr_bench *b, traffic chances) {
    if (!b->s.valid) {
        const size_t size = next_beat_size(b);
        rng_fill(&b->random, b->s.data, BLOCK);
        b->s.keep = (uint16_t)rng_next(&b->random);
        b->s.last = b->s.keep & 1;
        if (size && chance(&b->random, chances.source)) {
            memcpy(b->s.data, b->packet + b->packet_sent, size);
            b->s.valid = true;
            b->s.last = b->packet_sent + size == b->packet_size;
            b->s.keep = (uint16_t)(b->s.last ? (1U << size) - 1 : b->s.keep);
        }
    }
    if (!b->key.valid) {
        rng_fill(&b->random, b->key.bytes, BLOCK);
        b->key.valid = chance(&b->random, chances.key);
    }
    if (!b->iv.valid) {
        rng_fill(&b->random, b->iv.bytes, BLOCK);
    }
    b->m_ready = chance(&b->random, chances.sink);
}

static void record_input(ctr_bench *b) {
    const size_t size = next_beat_size(b);
    if (b->keystream_used == 0) {
        memset(b->keystream, 0, b->packet_size);
        oracle_ctr(b->keystream, b->held_key.bytes, b->held_iv.bytes, b->keystream, b->packet_size);
    }
    require(b, b->beats_in - b->beats_out < CTR_BEATS, "beats go in and never out");
    ctr_beat *beat = &b->expected[b->beats_in++ % CTR_BEATS];
    *beat = (ctr_beat){.last = b->s.last, .keep = (uint16_t)((1U << size) - 1)};
    for (size_t i = 0; i < size; i++) {
        beat->data[i] = b->s.data[i] ^ b->keystream[b->keystream_used++];
    }
    b->packet_sent += size;
    if (b->s.last) {
        b->keystream_used = 0;
        b->held_iv.valid = false;
        b->packets_in++;
    }
}

static void check_output(ctr_bench *b) {
    const ctr_beat *beat = &b->expected[b->beats_out % CTR_BEATS];
    require(b, b->beats_out < b->beats_in, "m_axis_tvalid with no beat owed");
    require(b, b->m.last == beat->last, "wrong m_axis_tlast");
    require(b, b->m.keep == beat->keep, "wrong m_axis_tkeep");
    assert_bytes_equal(b->m.data, beat->data, BLOCK);
    if (b->m_ready) {
        b->result_size = b->result_whole ? 0 : b->result_size;
        for (size_t i = 0; b->m.keep >> i & 1; i++) {
            b->result[b->result_size++] = b->m.data[i];
        }
        b->result_whole = b->m.last;
        b->beats_out++;
    }
}

void ctr_cycle(ctr_bench *b, traffic chances) {
    make_traffic(b, chances);
    const bool beat_moves = b->s.valid && b->s_ready;
    const bool key_moves = b->key.valid && b->key_ready;
    const bool iv_moves = b->iv.valid && b->iv_ready;
    const bool stalled = b->m.valid && !b->m_ready;

    require(b, !b->s_ready || (b->held_key.valid && b->held_iv.valid),
            "s_axis_tready without a key and an IV");
    require(b, b->iv_ready != b->held_iv.valid, "iv_ready does not mean `no IV is held`");
    if (b->m.valid) {
        check_output(b);
    }
    /* Data first: a key does not apply to a packet that starts in its own cycle. */
    if (beat_moves) {
        record_input(b);
    }
    b->held_key = key_moves ? b->key : b->held_key;
    b->held_iv = iv_moves ? b->iv : b->held_iv;
    b->keys_in += key_moves;

    run_edge(b);
    require(b, !stalled || b->m.valid, "m_axis_tvalid fell while stalled");
    b->s.valid &= !beat_moves;
    b->key.valid &= !key_moves;
    b->iv.valid &= !iv_moves;
}

void ctr_finish(ctr_bench *b, traffic chances) {
    for (unsigned waited = 0; b->packet_sent < b->packet_size; waited++) {
        const uint64_t before = b->beats_in;
        require(b, waited < PATIENCE, "a beat is never taken");
        ctr_cycle(b, chances);
        waited = b->beats_in == before ? waited : 0;
    }
}

void ctr_drain(ctr_bench *b) {
    for (unsigned waited = 0; b->beats_out != b->beats_in; waited++) {
        require(b, waited < PATIENCE, "a beat never comes out");
        ctr_cycle(b, (traffic){0, ALWAYS, 0});
    }
}
