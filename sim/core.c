/* core.c: drives the ports of a Verilated sim_core or sim_block. */
#include "core.h"

#include "cipher.h"
#include "trace.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { WORD_BITS = 32, WORD_BYTES = 4 };
enum { WIDE_WORDS = AESFLOW_SIM_BYTES / WORD_BYTES, MAX_KEY_WORDS = 8 };

/* Where each field starts in the two ports. The output has no key. */
enum {
    FLAGS = 0,
    DATA = FLAGS + 1,
    KEY = DATA + WIDE_WORDS,
    IN_WORDS = KEY + MAX_KEY_WORDS,
    OUT_WORDS = DATA + WIDE_WORDS
};

/* The flags that go in, and those that come out. Only sim_block has WIPE and M_ERROR. */
enum {
    TICK = 1 << 0,
    RST = 1 << 1,
    KEY_VALID = 1 << 2,
    S_VALID = 1 << 3,
    S_LAST = 1 << 4,
    M_READY = 1 << 5,
    WIPE = 1 << 6
};
enum { KEY_READY = 1 << 0, S_READY = 1 << 1, M_VALID = 1 << 2, M_LAST = 1 << 3, M_ERROR = 1 << 4 };

enum {
    /* Several times the longest wait of a healthy core: a drain and a key expansion at width 8. */
    PATIENCE_CYCLES = 4096,
    /* More states than the core's pipeline and queue hold together, at any width. */
    SCRUB_STATES = 256
};

/* The ports of aes128_stream, but for the clock. */
enum { PORT_COUNT = 12 };

struct aesflow_sim {
    model_word in[IN_WORDS];
    model_word out[OUT_WORDS];
    const model_type *type;
    void *model;
    size_t beat_bytes, key_bytes;
    bool can_wipe;
    uint64_t cycles;
    size_t beats_inside;
    bool has_key;
    bool settled; /* out reflects in */

    trace waveform;
    model_port ports[PORT_COUNT];
    model_word written_in[IN_WORDS], written_out[OUT_WORDS];
};

static inline uint32_t load_word(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline void store_word(uint8_t *bytes, uint32_t word) {
    bytes[0] = (uint8_t)word;
    bytes[1] = (uint8_t)(word >> 8);
    bytes[2] = (uint8_t)(word >> 16);
    bytes[3] = (uint8_t)(word >> 24);
}

/* size is that of a beat: one byte, or whole words. */
static inline void pack(model_word *words, const uint8_t *bytes, size_t size) {
    if (size == 1) {
        words[0].bits = bytes[0];
    }
    for (size_t i = 0; i < size / WORD_BYTES; i++) {
        words[i].bits = load_word(bytes + WORD_BYTES * i);
    }
}

static inline void unpack(uint8_t *bytes, const model_word *words, size_t size) {
    if (size == 1) {
        bytes[0] = (uint8_t)words[0].bits;
    }
    for (size_t i = 0; i < size / WORD_BYTES; i++) {
        store_word(bytes + WORD_BYTES * i, words[i].bits);
    }
}

static inline void set_flags(aesflow_sim *sim, uint32_t flags) {
    sim->in[FLAGS].bits = (sim->in[FLAGS].bits & TICK) | flags;
    sim->settled = false;
}

static inline void settle(aesflow_sim *sim) {
    sim->type->update(sim->model, sim->in, sim->out);
    sim->settled = true;
}

static inline uint32_t output_flags(aesflow_sim *sim) {
    if (!sim->settled) {
        settle(sim);
    }
    return sim->out[FLAGS].bits;
}

static inline void run_cycle(aesflow_sim *sim) {
    if (sim->waveform.file) {
        settle(sim);
        trace_sample(&sim->waveform, sim->cycles, false);
    }
    sim->in[FLAGS].bits ^= TICK;
    settle(sim);
    if (sim->waveform.file) {
        trace_sample(&sim->waveform, sim->cycles, true);
    }
    sim->cycles++;
}

static void drive(aesflow_sim *sim, uint32_t flags) {
    memset(&sim->in[DATA], 0, (IN_WORDS - DATA) * sizeof sim->in[0]);
    set_flags(sim, flags);
}

static void reset(aesflow_sim *sim) {
    drive(sim, RST);
    aesflow_sim_tick(sim);
    drive(sim, 0);
}

aesflow_sim_err core_open(aesflow_sim **out, const model_type *type, unsigned width) {
    aesflow_sim *sim = calloc(1, sizeof *sim);
    *out = sim;
    if (!sim) {
        return AESFLOW_SIM_ERR_MEMORY;
    }
    sim->type = type;
    sim->model = model_open(type);
    sim->beat_bytes = width / CHAR_BIT;
    sim->key_bytes = AESFLOW_SIM_BYTES;
    reset(sim);
    sim->cycles = 0;
    return AESFLOW_SIM_OK;
}

aesflow_sim_err core_open_block(aesflow_sim **out, const model_type *type, size_t key_bytes) {
    const aesflow_sim_err err = core_open(out, type, AESFLOW_SIM_BYTES * CHAR_BIT);
    if (err) {
        return err;
    }
    (*out)->key_bytes = key_bytes;
    (*out)->can_wipe = true;
    return AESFLOW_SIM_OK;
}

void aesflow_sim_set(aesflow_sim *sim, const aesflow_sim_inputs *in) {
    pack(&sim->in[KEY], in->key, AESFLOW_SIM_BYTES);
    pack(&sim->in[DATA], in->s_axis_tdata, sim->beat_bytes);
    uint32_t flags = 0;
    flags |= in->rst ? RST : 0U;
    flags |= in->key_valid ? KEY_VALID : 0U;
    flags |= in->s_axis_tvalid ? S_VALID : 0U;
    flags |= in->s_axis_tlast ? S_LAST : 0U;
    flags |= in->m_axis_tready ? M_READY : 0U;
    set_flags(sim, flags);
}

void aesflow_sim_tick(aesflow_sim *sim) {
    const uint32_t in = sim->in[FLAGS].bits;
    const uint32_t out = output_flags(sim);
    if (in & (RST | WIPE)) {
        sim->beats_inside = 0;
        sim->has_key = false;
    } else {
        const bool beat_enters = (in & S_VALID) && (out & S_READY);
        const bool beat_leaves = (in & M_READY) && (out & M_VALID);
        const bool key_enters = (in & KEY_VALID) && (out & KEY_READY);
        sim->beats_inside += beat_enters;
        sim->beats_inside -= beat_leaves;
        sim->has_key |= key_enters;
    }
    run_cycle(sim);
}

void aesflow_sim_get(aesflow_sim *sim, aesflow_sim_outputs *out) {
    const uint32_t flags = output_flags(sim);
    out->key_ready = flags & KEY_READY;
    out->s_axis_tready = flags & S_READY;
    out->m_axis_tvalid = flags & M_VALID;
    out->m_axis_tlast = flags & M_LAST;
    unpack(out->m_axis_tdata, &sim->out[DATA], AESFLOW_SIM_BYTES);
}

uint64_t aesflow_sim_cycles(const aesflow_sim *sim) {
    return sim->cycles;
}

static model_port flag_port(const char *name, bool is_output, uint32_t flag) {
    return (model_port){name, is_output, FLAGS * WORD_BITS + (size_t)__builtin_ctz(flag), 1};
}

void aesflow_sim_trace(aesflow_sim *sim, FILE *file) {
    const size_t beat_bits = sim->beat_bytes * CHAR_BIT;
    const model_port ports[PORT_COUNT] = {
        flag_port("rst", false, RST),
        flag_port("key_valid", false, KEY_VALID),
        flag_port("key_ready", true, KEY_READY),
        {"key", false, KEY * WORD_BITS, sim->key_bytes * CHAR_BIT},
        flag_port("s_axis_tvalid", false, S_VALID),
        flag_port("s_axis_tready", true, S_READY),
        {"s_axis_tdata", false, DATA * WORD_BITS, beat_bits},
        flag_port("s_axis_tlast", false, S_LAST),
        flag_port("m_axis_tvalid", true, M_VALID),
        flag_port("m_axis_tready", false, M_READY),
        {"m_axis_tdata", true, DATA * WORD_BITS, beat_bits},
        flag_port("m_axis_tlast", true, M_LAST),
    };
    memcpy(sim->ports, ports, sizeof ports);
    sim->waveform = (trace){.top = "aes128_stream",
                            .ports = sim->ports,
                            .port_count = PORT_COUNT,
                            .in = sim->in,
                            .out = sim->out,
                            .written_in = sim->written_in,
                            .written_out = sim->written_out};
    trace_start(&sim->waveform, file);
}

static bool wait_for(aesflow_sim *sim, uint32_t flag) {
    for (unsigned waited = 0; !(output_flags(sim) & flag); waited++) {
        if (waited == PATIENCE_CYCLES) {
            return false;
        }
        run_cycle(sim);
    }
    return true;
}

aesflow_sim_err aesflow_sim_load_key(aesflow_sim *sim, const uint8_t key[AESFLOW_SIM_BYTES]) {
    if (sim->beats_inside) {
        return AESFLOW_SIM_ERR_BUSY;
    }
    drive(sim, KEY_VALID);
    pack(&sim->in[KEY], key, sim->key_bytes);
    const bool taken = wait_for(sim, KEY_READY);
    aesflow_sim_tick(sim);
    drive(sim, 0);
    return taken && wait_for(sim, S_READY) ? AESFLOW_SIM_OK : AESFLOW_SIM_ERR_STUCK;
}

/* One evaluation a cycle: the core's outputs do not depend on the inputs of the same cycle, so
 * what an edge leaves on them is what the next edge sees. Inlined once for each beat size. */
static inline bool stream(aesflow_sim *sim, uint8_t *out, const uint8_t *in, size_t size,
                          size_t beat) {
    size_t sent = 0;
    size_t received = 0;
    unsigned waited = 0;
    while (received < size && waited < PATIENCE_CYCLES) {
        waited++;
        const uint32_t flags = sim->out[FLAGS].bits;
        if (sent == size) {
            set_flags(sim, M_READY);
        } else {
            pack(&sim->in[DATA], in + sent, beat);
            sent += flags & S_READY ? beat : 0;
        }
        if (flags & M_VALID) {
            if (flags & M_ERROR) {
                return false;
            }
            unpack(out + received, &sim->out[DATA], beat);
            received += beat;
            waited = 0;
        }
        run_cycle(sim);
    }
    return received == size;
}

aesflow_sim_err aesflow_sim_encrypt(aesflow_sim *sim, uint8_t *out, const uint8_t *in,
                                    size_t states) {
    if (sim->beats_inside) {
        return AESFLOW_SIM_ERR_BUSY;
    }
    if (!sim->has_key) {
        return AESFLOW_SIM_ERR_NO_KEY;
    }
    const size_t size = states * AESFLOW_SIM_BYTES;
    drive(sim, S_VALID | M_READY);
    settle(sim);
    const bool done = sim->beat_bytes == AESFLOW_SIM_BYTES
                          ? stream(sim, out, in, size, AESFLOW_SIM_BYTES)
                          : stream(sim, out, in, size, sim->beat_bytes);
    drive(sim, 0);
    return done ? AESFLOW_SIM_OK : AESFLOW_SIM_ERR_STUCK;
}

/* The model's memory is Verilator's, so it is wiped as a chip would be. */
aesflow_sim_err af_sim_wipe(aesflow_sim *sim) {
    drive(sim, WIPE);
    aesflow_sim_tick(sim);
    drive(sim, 0);
    return wait_for(sim, KEY_READY) ? AESFLOW_SIM_OK : AESFLOW_SIM_ERR_STUCK;
}

/* For aes128_stream, which has no `wipe`: a zero key replaces the round keys, and zero states push
 * the data out of every stage and FIFO entry. */
static void scrub(aesflow_sim *sim) {
    static const uint8_t zero_key[AESFLOW_SIM_BYTES];
    reset(sim);
    aesflow_sim_load_key(sim, zero_key);
    drive(sim, S_VALID | M_READY);
    const size_t beats = SCRUB_STATES * AESFLOW_SIM_BYTES / sim->beat_bytes;
    for (size_t i = 0; i < beats; i++) {
        run_cycle(sim);
    }
}

void aesflow_sim_close(aesflow_sim *sim) {
    if (!sim) {
        return;
    }
    /* The caller may have closed the file. */
    sim->waveform.file = NULL;
    explicit_bzero(sim->written_in, sizeof sim->written_in);
    explicit_bzero(sim->written_out, sizeof sim->written_out);
    if (sim->can_wipe) {
        af_sim_wipe(sim);
    } else {
        scrub(sim);
    }
    model_close(sim->type, sim->model);
    free(sim);
}

const char *aesflow_sim_strerror(aesflow_sim_err err) {
    switch (err) {
    case AESFLOW_SIM_OK:
        return "no error";
    case AESFLOW_SIM_ERR_WIDTH:
        return "the core has no such width: choose 128, 32 or 8";
    case AESFLOW_SIM_ERR_MEMORY:
        return "out of memory";
    case AESFLOW_SIM_ERR_NO_KEY:
        return "the core has had no key since reset: load one first";
    case AESFLOW_SIM_ERR_BUSY:
        return "states are still inside the core: take them from m_axis, or reset it";
    case AESFLOW_SIM_ERR_STUCK:
        return "the core stopped answering: if its Verilog was changed, run the core's tests";
    }
    return "unknown error";
}
