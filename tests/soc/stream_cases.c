/* stream_cases.c: packets through the stream ports, with the driver's keys and IVs. */
#include "packets.h"

#include <string.h>

enum { MOST_PACKETS = 18, DONE = AESFLOW_SOC_STATUS_DONE, FAILED = AESFLOW_SOC_STATUS_FAILED };

extern const aesflow_model_type aesflow_model_of_top_counter_128, aesflow_model_of_top_galois_128;

static packet packets[MOST_PACKETS];

static size_t least(size_t one, size_t other) {
    return one < other ? one : other;
}

static aesflow_soc_err queue_iv(bus *b, const packet *p) {
    return b->config->mode == AESFLOW_SOC_MODE_GCM
               ? aesflow_soc_queue_gcm(&b->soc, p->iv, p->header_len, p->decrypts)
               : aesflow_soc_queue_ctr(&b->soc, p->iv);
}

/* As many as the queue takes. Returns how many that is. */
static size_t queue_packets(bus *b, const aesflow_key *keys, size_t least_len, size_t most_len) {
    const size_t count = b->config->iv_depth + 2;
    for (packet *p = packets; p < packets + count; p++) {
        p->slot = (unsigned)rng_below(&b->random, b->config->key_slots);
        p->decrypts = chance(&b->random, ALWAYS / 2);
        packet_make(p, b, &keys[p->slot],
                    least_len + rng_below(&b->random, most_len - least_len + 1));
        assert_int_equal(queue_iv(b, p), AESFLOW_SOC_OK);
    }
    assert_int_equal(queue_iv(b, packets), AESFLOW_SOC_ERR_BUSY);
    return count;
}

typedef struct {
    size_t packet, at;
} place;

/* Gives `beat` all that goes with the bytes at that place. Returns the place after them. */
static place fill_beat(const bus *b, stream *beat, place from, const uint8_t *bytes, size_t len) {
    const size_t kept = least(b->config->width / 8, len - from.at);
    const unsigned keep = (1U << kept) - 1;
    memset(beat->data, 0, sizeof beat->data);
    memcpy(beat->data, bytes + from.at, kept);
    beat->keep[0] = (uint8_t)keep;
    beat->keep[1] = (uint8_t)(keep >> 8);
    beat->last = from.at + kept == len;
    beat->id = (uint8_t)packets[from.packet].slot;
    beat->user = (uint8_t)(from.packet % (1U << b->config->user_width));
    return beat->last ? (place){from.packet + 1, 0} : (place){from.packet, from.at + kept};
}

/* Sends the packets and checks their results, of which only number `bad` may be marked. No
 * interrupt may come before the first has left. */
static void move_packets(bus *b, size_t count, traffic pace, size_t bad) {
    stream *s = &b->ports.s, *m = &b->ports.m;
    place in = {0}, next_in = {0}, out = {0};
    for (const uint64_t start = b->cycles; out.packet < count;) {
        assert_true(b->cycles - start < 10 * PATIENCE);
        if (!s->valid && in.packet < count && chance(&b->random, pace.source)) {
            next_in = fill_beat(b, s, in, packets[in.packet].in, packets[in.packet].in_len);
            s->valid = true;
        }
        assert_false(b->ports.irq && out.packet == 0);
        m->ready = chance(&b->random, pace.sink);
        if (m->valid && m->ready) {
            stream due = *m;
            const size_t number = out.packet;
            out = fill_beat(b, &due, out, packets[number].out, packets[number].out_len);
            due.error = due.last ? number == bad : m->error;
            assert_memory_equal(m, &due, sizeof due);
        }
        const bool enters = s->valid && s->ready;
        bus_idle(b, 1);
        if (enters) {
            in = next_in;
            s->valid = false;
        }
    }
    m->ready = false;
}

static void load_keys(bus *b, aesflow_key *keys) {
    for (unsigned slot = 0; slot < b->config->key_slots; slot++) {
        keys[slot] = bus_load_key(b, slot);
    }
    bus_await(b, AESFLOW_SOC_STATUS_KEY_READY);
}

static uint32_t take_events(bus *b) {
    bus_idle(b, 2);
    return aesflow_soc_take_events(&b->soc) & (DONE | FAILED | AESFLOW_SOC_STATUS_REFUSED);
}

static void packets_meet_their_ivs_in_order_under_gaps_and_stalls(void **state) {
    bus *b = *state;
    aesflow_key keys[16];
    load_keys(b, keys);
    aesflow_soc_interrupt_on(&b->soc, DONE);
    for (unsigned round = 0; round < 8; round++) {
        const size_t count = queue_packets(b, keys, 0, 70);
        assert_false(b->ports.irq);
        move_packets(
            b, count,
            (traffic){.source = ALWAYS / (1 + round % 2), .sink = ALWAYS / (1 + round % 3)}, count);
        bus_idle(b, 2);
        assert_true(b->ports.irq);
        assert_int_equal(take_events(b), DONE);
    }
}

/* The cycles from the first beat in to the last beat out, for packets of whole beats, back to back.
 */
static uint64_t time_packets(bus *b, size_t count, size_t beats) {
    stream *s = &b->ports.s, *m = &b->ports.m;
    m->ready = true;
    bus_idle(b, PATIENCE);
    const uint64_t start = b->cycles;
    memset(s->keep, UINT8_MAX, sizeof s->keep);
    for (size_t sent = 0, ended = 0; ended < count; bus_idle(b, 1)) {
        assert_true(b->cycles - start < PATIENCE);
        s->valid = sent < count * beats;
        s->last = sent % beats == beats - 1;
        sent += s->valid && s->ready;
        ended += m->valid && m->last;
    }
    return b->cycles - start;
}

/* The bare core is never kept waiting: its IV of zeros is always valid. An empty slot takes as long
 * as any. */
static void the_front_end_costs_the_stream_no_cycle(void **state) {
    bus *b = *state;
    bus_config bare_config = *b->config;
    assert_int_equal(bare_config.width, 128);
    bare_config.model = bare_config.mode == AESFLOW_SOC_MODE_GCM
                            ? &aesflow_model_of_top_galois_128
                            : &aesflow_model_of_top_counter_128;
    bus bare;
    bus_power_up(&bare, &bare_config);
    *bare_config.model->port(bare.model.model, "iv_valid").bytes = 1;

    const size_t count = b->config->iv_depth + 2;
    static const packet zeros;
    for (size_t beats = 1; beats <= 3; beats++) {
        for (size_t n = 0; n < count; n++) {
            assert_int_equal(queue_iv(b, &zeros), AESFLOW_SOC_OK);
        }
        assert_int_equal(time_packets(b, count, beats), time_packets(&bare, count, beats));
    }
    pins_close(&bare.model);
}

static void a_bad_packet_is_marked_and_raises_failed(void **state) {
    bus *b = *state;
    aesflow_key keys[16];
    load_keys(b, keys);
    assert_int_equal(aesflow_soc_queue_gcm(&b->soc, packets[0].iv, 65536, false),
                     AESFLOW_SOC_ERR_LENGTH);
    const size_t count = queue_packets(b, keys, 20, 70);
    packets[1].slot = b->config->key_slots;
    memset(packets[1].out, 0, packets[1].out_len);
    move_packets(b, count, (traffic){.source = ALWAYS, .sink = ALWAYS / 2}, 1);
    assert_int_equal(take_events(b), DONE | FAILED);
}

/* Its only beat is then on offer, with m_error. */
static void send_to_an_empty_slot(bus *b) {
    packet *p = packets;
    *p = (packet){.decrypts = true};
    assert_int_equal(queue_iv(b, p), AESFLOW_SOC_OK);
    b->ports.s = (stream){.valid = true, .ready = b->ports.s.ready, .last = true};
    assert_true(b->ports.s.ready);
    bus_idle(b, 1);
    b->ports.s.valid = false;
    bus_idle(b, PATIENCE);
    assert_true(b->ports.m.valid && b->ports.m.last && b->ports.m.error);
}

static void no_event_comes_before_the_last_beat_is_taken(void **state) {
    bus *b = *state;
    send_to_an_empty_slot(b);
    assert_int_equal(take_events(b), 0);
    b->ports.m.ready = true;
    assert_int_equal(take_events(b), DONE | FAILED);
    assert_int_equal(take_events(b), 0);
}

static void a_reset_leaves_no_event_of_a_beat_that_leaves_with_it_or_just_before(void **state) {
    bus *b = *state;
    for (uint64_t lead = 0; lead < 3; lead++) {
        send_to_an_empty_slot(b);
        b->ports.m.ready = true;
        bus_idle(b, lead);
        bus_reset(b);
        b->ports.m.ready = false;
        bus_await(b, AESFLOW_SOC_STATUS_KEY_READY);
        assert_int_equal(take_events(b), 0);
    }
}

static void a_packet_that_stops_half_way_makes_the_driver_say_busy(void **state) {
    bus *b = *state;
    const aesflow_key key = bus_load_key(b, 0);
    assert_int_equal(queue_iv(b, packets), AESFLOW_SOC_OK);
    bus_await(b, AESFLOW_SOC_STATUS_KEY_READY);
    b->ports.s = (stream){.valid = true, .ready = b->ports.s.ready, .keep = {0xff, 0xff}};
    bus_idle(b, 2);
    b->ports.s.valid = false;
    bus_load_key(b, 0);
    assert_int_equal(aesflow_soc_load_key(&b->soc, 0, key.bytes, key.len), AESFLOW_SOC_ERR_BUSY);
    assert_int_equal(aesflow_soc_wipe(&b->soc), AESFLOW_SOC_OK);
    bus_load_key(b, 0);
}

int run_stream_cases(const bus_config *config) {
    const struct CMUnitTest tests[] = {
        BUS_TEST(packets_meet_their_ivs_in_order_under_gaps_and_stalls, bus_open_driver),
        BUS_TEST(a_bad_packet_is_marked_and_raises_failed, bus_open_driver),
        BUS_TEST(no_event_comes_before_the_last_beat_is_taken, bus_open_driver),
        BUS_TEST(a_reset_leaves_no_event_of_a_beat_that_leaves_with_it_or_just_before,
                 bus_open_driver),
        BUS_TEST(a_packet_that_stops_half_way_makes_the_driver_say_busy, bus_open_driver),
    };
    const struct CMUnitTest comparisons[] = {
        BUS_TEST(the_front_end_costs_the_stream_no_cycle, bus_open_driver)};
    return cmocka_run_group_tests_name(config->name, tests, NULL, NULL) +
           cmocka_run_group_tests_name("beside the bare core", comparisons, NULL, NULL);
}
