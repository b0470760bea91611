#include "half.h"

#include <stdlib.h>

extern const aesflow_model_type aesflow_model_of_macsec_transmit, aesflow_model_of_macsec_receive;

#define AT(field) offsetof(half, field)
#define INPUTS(from, to)                                                                           \
    {                                                                                              \
        {"rst", AT(rst)}, {"key_valid", AT(shows_key)}, {"key", AT(keyed.key)},                    \
            {"sci", AT(keyed.sci)}, {"association", AT(keyed.number)},                             \
            {"first_number", AT(keyed.first_packet)}, {from "_tvalid", AT(in.valid)},              \
            {from "_tdata", AT(in.data)}, {from "_tlast", AT(in.last)},                            \
            {to "_tready", AT(out.ready)}, {                                                       \
            0                                                                                      \
        }                                                                                          \
    }
#define OUTPUTS(from, to)                                                                          \
    {                                                                                              \
        {"key_ready", AT(key_ready)}, {"number", AT(next_number)}, {"stopped", AT(stopped)},       \
            {"dropped", AT(dropped)}, {from "_tready", AT(in.ready)},                              \
            {to "_tvalid", AT(out.valid)}, {to "_tdata", AT(out.data)},                            \
            {to "_tlast", AT(out.last)}, {                                                         \
            0                                                                                      \
        }                                                                                          \
    }

static const struct {
    const aesflow_model_type *type;
    pin inputs[MOST_PINS], outputs[MOST_PINS];
} halves[] = {
    {&aesflow_model_of_macsec_transmit, INPUTS("plain", "secure"), OUTPUTS("plain", "secure")},
    {&aesflow_model_of_macsec_receive, INPUTS("secure", "plain"), OUTPUTS("secure", "plain")},
};

static void run_edge(half *h) {
    h->shows_key = h->key_valid || h->holds_key;
    pins_cycle(&h->ports, h, h);
    h->cycles++;
}

static bool at_last_byte(const frames *f) {
    return f->at + 1 == f->frames[f->done].size;
}

static void move_on(frames *f, bool is_wire) {
    const bool ends = at_last_byte(f);
    f->at = ends ? 0 : f->at + 1;
    f->done += ends;
    f->rest = ends && is_wire ? WIRE_GAP : 0;
}

static bool is_willing(half *h, frames *f, bool is_wire) {
    if (f->rest) {
        f->rest--;
        return false;
    }
    return is_wire || chance(&h->random, h->plain_pace);
}

void half_cycle(half *h) {
    frames *in = &h->offered, *out = &h->owed;
    h->in.valid = is_willing(h, in, h->receives) && in->done < in->count;
    h->in.data = h->in.valid ? in->frames[in->done].bytes[in->at] : 0;
    h->in.last = h->in.valid && at_last_byte(in);
    h->out.ready = is_willing(h, out, !h->receives);
    const bool key_moves = h->key_valid && h->key_ready;

    h->wire_waits += h->receives && h->in.valid && !h->in.ready;
    if (h->in.valid && h->in.ready) {
        move_on(in, h->receives);
    }

    if (h->out.valid) {
        assert_true(out->done < out->count);
        assert_int_equal(h->out.data, out->frames[out->done].bytes[out->at]);
        assert_int_equal(h->out.last, at_last_byte(out));
    } else if (!h->receives) {
        assert_int_equal(out->at, 0); /* a wire cannot pause inside a frame */
        h->wire_waits += h->out.ready && out->done > 0 && out->done < out->count;
    }
    if (h->out.valid && h->out.ready) {
        move_on(out, !h->receives);
    }

    h->drops += h->dropped;
    run_edge(h);
    h->key_valid &= !key_moves;
}

half *half_open(bool receives) {
    half *h = calloc(1, sizeof *h);
    assert_non_null(h);
    h->receives = receives;
    h->random = rng_new("macsec");
    h->plain_pace = ALWAYS;
    pins_open(&h->ports, halves[receives].type, halves[receives].inputs, halves[receives].outputs,
              &h->random);
    half_reset(h);
    return h;
}

void half_reset(half *h) {
    h->rst = true;
    h->in.valid = h->out.ready = false;
    run_edge(h);
    h->rst = false;
}

void half_close(half *h) {
    pins_close(&h->ports);
    free(h);
}

void half_give_key(half *h, const association *a) {
    half_cycle(h); /* key_valid must rise */
    h->keyed = *a;
    h->key_valid = true;
    for (size_t waited = 0; h->key_valid; waited++) {
        assert_true(waited < 10 * PATIENCE);
        half_cycle(h);
    }
}

void half_drain(half *h) {
    for (size_t quiet = 0; quiet < 4 * PATIENCE; quiet++) {
        const size_t done = h->offered.done + h->owed.done;
        half_cycle(h);
        quiet = h->offered.done + h->owed.done == done ? quiet : 0;
    }
    assert_int_equal(h->owed.done, h->owed.count);
}
