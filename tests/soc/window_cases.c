/* window_cases.c: buffers through the window, by the driver and by hand. */
#include "packets.h"

#include <stdlib.h>
#include <string.h>

enum {
    WORD = 4,
    DONE = AESFLOW_SOC_STATUS_DONE,
    FAILED = AESFLOW_SOC_STATUS_FAILED,
    REFUSED = AESFLOW_SOC_STATUS_REFUSED,
    EVENTS = DONE | FAILED | REFUSED
};

static const uint8_t zeros[MOST_PACKET_BYTES];

static bool is_gcm(const bus *b) {
    return b->config->mode == AESFLOW_SOC_MODE_GCM;
}

static aesflow_soc_err call_driver(bus *b, uint8_t *out, const packet *p, const uint8_t *in) {
    const aesflow_soc_frame frame = {p->slot, p->iv, in, p->in_len, p->header_len};
    switch (b->config->mode) {
    case AESFLOW_SOC_MODE_BLOCK:
        return aesflow_soc_blocks(&b->soc, out, p->slot, in, p->in_len);
    case AESFLOW_SOC_MODE_CTR:
        return aesflow_soc_ctr(&b->soc, out, p->slot, p->iv, in, p->in_len);
    default:
        return (p->decrypts ? aesflow_soc_open : aesflow_soc_seal)(&b->soc, out, &frame);
    }
}

/* Each buffer starts at any alignment, and ends where ASan guards it. The result must be the
 * packet's, or after a failure all zeros. */
static aesflow_soc_err run(bus *b, const packet *p) {
    const bool in_place = chance(&b->random, ALWAYS / 3);
    const size_t in_room = in_place && p->out_len > p->in_len ? p->out_len : p->in_len;
    const size_t in_skew = 1 + rng_below(&b->random, WORD),
                 out_skew = 1 + rng_below(&b->random, WORD);
    uint8_t *in_block = rng_bytes(&b->random, in_skew + in_room);
    uint8_t *out_block = rng_bytes(&b->random, out_skew + p->out_len);
    uint8_t *in = memcpy(in_block + in_skew, p->in, p->in_len);
    uint8_t *out = in_place ? in : out_block + out_skew;

    const aesflow_soc_err err = call_driver(b, out, p, in);
    if (err != AESFLOW_SOC_ERR_NO_KEY) {
        assert_bytes_equal(out, err ? zeros : p->out, p->out_len);
    }
    free(in_block);
    free(out_block);
    return err;
}

static uint32_t take_events(bus *b) {
    bus_idle(b, 2);
    return aesflow_soc_take_events(&b->soc) & EVENTS;
}

static void every_length_and_alignment_equals_libcrypto_in_every_slot(void **state) {
    bus *b = *state;
    aesflow_key keys[16];
    for (unsigned slot = 0; slot < b->config->key_slots; slot++) {
        keys[slot] = bus_load_key(b, slot);
    }
    for (size_t step = 0; step < 140; step++) {
        packet p = {.slot = (unsigned)rng_below(&b->random, b->config->key_slots),
                    .decrypts = step % 2};
        if (step % 16 == 0) {
            keys[p.slot] = bus_load_key(b, p.slot);
        }
        packet_make(&p, b, &keys[p.slot], step / 2);
        assert_int_equal(run(b, &p), AESFLOW_SOC_OK);
        const bool is_sent = p.in_len > 0 || b->config->mode != AESFLOW_SOC_MODE_BLOCK;
        assert_int_equal(take_events(b), is_sent ? DONE : 0);
    }
}

static void a_buffer_may_be_longer_than_the_cores_queue(void **state) {
    bus *b = *state;
    const aesflow_key key = bus_load_key(b, 0);
    for (int decrypts = 0; decrypts < 2; decrypts++) {
        packet p = {.decrypts = decrypts};
        packet_make(&p, b, &key, MOST_PACKET_BYTES - BLOCK - 1);
        b->dawdling = decrypts ? 0 : b->dawdling;
        assert_int_equal(run(b, &p), AESFLOW_SOC_OK);
    }
    assert_int_equal(take_events(b), DONE);
}

static void
after_a_bad_tag_the_buffer_holds_no_plaintext_and_the_next_frame_is_right(void **state) {
    bus *b = *state;
    const aesflow_key key = bus_load_key(b, 0);
    aesflow_soc_interrupt_on(&b->soc, FAILED);
    for (size_t len = 0; len < 40; len++) {
        packet p = {.decrypts = true};
        packet_make(&p, b, &key, len);
        const size_t at = rng_below(&b->random, p.in_len);
        p.in[at] ^= 1;
        assert_int_equal(run(b, &p), AESFLOW_SOC_ERR_TAG);
        assert_true(b->ports.irq);
        assert_int_equal(take_events(b), DONE | FAILED);
        p.in[at] ^= 1;
        assert_int_equal(run(b, &p), AESFLOW_SOC_OK);
        assert_false(b->ports.irq);
    }
}

static void a_refused_call_touches_nothing(void **state) {
    bus *b = *state;
    const aesflow_key key = bus_load_key(b, 0);
    packet good = {0};
    packet_make(&good, b, &key, BLOCK);
    const struct {
        unsigned mode, slot;
        bool decrypts;
        size_t in_len, header_len;
        aesflow_soc_err err;
    } calls[] = {
        {b->config->mode, b->config->key_slots, false, BLOCK, 0, AESFLOW_SOC_ERR_SLOT},
        {AESFLOW_SOC_MODE_BLOCK, 0, false, BLOCK + 1, 0, AESFLOW_SOC_ERR_LENGTH},
        {AESFLOW_SOC_MODE_GCM, 0, false, 4, 5, AESFLOW_SOC_ERR_LENGTH},
        {AESFLOW_SOC_MODE_GCM, 0, true, 15, 0, AESFLOW_SOC_ERR_LENGTH},
        {AESFLOW_SOC_MODE_GCM, 0, true, 20, 5, AESFLOW_SOC_ERR_LENGTH},
        {AESFLOW_SOC_MODE_GCM, 0, false, 70000, 65536, AESFLOW_SOC_ERR_LENGTH},
        {AESFLOW_SOC_MODE_GCM, 0, false, SIZE_MAX, 0, AESFLOW_SOC_ERR_LENGTH},
    };
    for (size_t n = 0; n < COUNT(calls); n++) {
        if (calls[n].mode == b->config->mode) {
            const packet p = {.slot = calls[n].slot,
                              .decrypts = calls[n].decrypts,
                              .in_len = calls[n].in_len,
                              .header_len = calls[n].header_len};
            assert_int_equal(call_driver(b, NULL, &p, NULL), calls[n].err);
        }
    }
    assert_int_equal(run(b, &good), AESFLOW_SOC_OK);
    assert_int_equal(aesflow_soc_clear_key(&b->soc, 0), AESFLOW_SOC_OK);
    assert_int_equal(call_driver(b, NULL, &good, NULL), AESFLOW_SOC_ERR_NO_KEY);
}

/* The port strikes around the call's first and last accesses, and once between. */
static void a_wipe_during_a_call_gives_an_error_and_never_wrong_data(void **state) {
    enum { EDGE_CYCLES = 9 };
    bus *b = *state;
    b->dawdling = 0;
    uint64_t call_cycles = 0;
    unsigned cut_off = 0;
    for (uint64_t step = 0; step <= EDGE_CYCLES; step++) {
        const aesflow_key key = bus_load_key(b, 0);
        packet p = {.decrypts = true};
        packet_make(&p, b, &key, 2 * BLOCK);
        bus_await(b, AESFLOW_SOC_STATUS_KEY_READY);
        bus_idle(b, BLOCK - b->cycles % BLOCK);

        const uint64_t began = b->cycles;
        if (step > 0) {
            b->wipe_at = began + (step == 1   ? EDGE_CYCLES
                                  : step == 2 ? call_cycles / 2
                                              : call_cycles - 2 * (step - 3));
        }
        const aesflow_soc_err err = run(b, &p);
        call_cycles = step == 0 ? b->cycles - began : call_cycles;
        assert_true(err == AESFLOW_SOC_OK || err == AESFLOW_SOC_ERR_CUT_OFF);
        cut_off += err == AESFLOW_SOC_ERR_CUT_OFF;
        bus_idle(b, 2 * BLOCK);
    }
    assert_true(cut_off >= 4);
}

static void a_reset_late_in_a_call_leaves_none_of_the_result(void **state) {
    bus *b = *state;
    b->dawdling = 0;
    const aesflow_key key = bus_load_key(b, 0);
    packet p = {.decrypts = true};
    packet_make(&p, b, &key, 8 * BLOCK);
    const uint64_t before = b->accesses;
    bus_await(b, AESFLOW_SOC_STATUS_KEY_READY);
    const uint64_t waiting = b->accesses - before;
    assert_int_equal(run(b, &p), AESFLOW_SOC_OK);
    b->reset_before = b->accesses + (b->accesses - before - waiting) - BLOCK;
    assert_int_equal(run(b, &p), AESFLOW_SOC_ERR_CUT_OFF);
}

/* By hand */

static void write_zero_iv(bus *b) {
    for (unsigned at = 0; at < BLOCK && b->config->mode != AESFLOW_SOC_MODE_BLOCK; at += WORD) {
        bus_write(b, AESFLOW_SOC_IV + at, 0);
    }
}

static void after_an_abandoned_call_the_next_does_not_take_its_iv_or_its_data(void **state) {
    bus *b = *state;
    for (int leaves_iv = 0; leaves_iv <= (b->config->mode != AESFLOW_SOC_MODE_BLOCK); leaves_iv++) {
        const aesflow_key key = bus_load_key(b, 0);
        packet p = {0};
        packet_make(&p, b, &key, BLOCK);
        assert_int_equal(run(b, &p), AESFLOW_SOC_OK);
        if (leaves_iv) {
            write_zero_iv(b);
        } else {
            bus_write(b, AESFLOW_SOC_IN_DATA, 0);
        }
        take_events(b);
        assert_int_equal(call_driver(b, NULL, &p, NULL), AESFLOW_SOC_ERR_CUT_OFF);
        assert_int_equal(call_driver(b, NULL, &p, NULL), AESFLOW_SOC_ERR_NO_KEY);
    }
}

/* A wider beat holds the first word, and with no IV a narrower core takes only one beat. */
static void input_in_the_window_keeps_its_key_and_its_slot(void **state) {
    bus *b = *state;
    for (int words = b->config->width == 32 ? 2 : 1; words > 0; words--) {
        bus_write(b, AESFLOW_SOC_IN_DATA, 0);
    }
    assert_false(bus_read(b, AESFLOW_SOC_STATUS) & (AESFLOW_SOC_STATUS_KEY_READY | REFUSED));
    bus_write(b, AESFLOW_SOC_IN_SLOT, 0);
    assert_int_equal(take_events(b), REFUSED);
    bus_write(b, AESFLOW_SOC_KEY_COMMAND, AESFLOW_SOC_KEY_COMMAND_CLEAR);
    assert_int_equal(take_events(b), REFUSED);
}

/* It goes to whichever slot IN_SLOT has. */
static void put_a_block(bus *b) {
    write_zero_iv(b);
    for (unsigned at = 0; at < BLOCK; at += WORD) {
        bus_await(b, AESFLOW_SOC_STATUS_IN_READY);
        bus_write(b, at + WORD < BLOCK ? AESFLOW_SOC_IN_DATA : AESFLOW_SOC_IN_LAST + WORD * WORD,
                  UINT32_MAX);
    }
}

/* Reads what put_a_block() gives, and fails unless it is that of an empty slot, or of a full one.
 */
static void get_its_result(bus *b, bool is_empty) {
    const uint32_t ending = AESFLOW_SOC_STATUS_OUT_LAST | AESFLOW_SOC_STATUS_OUT_ERROR;
    const uint32_t marks = is_empty ? ending : AESFLOW_SOC_STATUS_OUT_LAST;
    for (unsigned due = is_gcm(b) ? 2 * BLOCK : BLOCK; due > 0; due -= WORD) {
        const uint32_t status = bus_await(b, AESFLOW_SOC_STATUS_OUT_READY);
        assert_int_equal(status & ending, due == WORD ? marks : 0);
        assert_int_equal(AESFLOW_SOC_FIELD(status, AESFLOW_SOC_STATUS_OUT_BYTES), WORD);
        assert_int_equal(bus_read(b, AESFLOW_SOC_OUT_DATA) == 0, is_empty);
    }
    assert_false(bus_read(b, AESFLOW_SOC_STATUS) & (AESFLOW_SOC_STATUS_OUT_READY | ending));
}

static void an_empty_slot_gives_zeros_with_an_error_on_the_last_word(void **state) {
    bus *b = *state;
    put_a_block(b);
    get_its_result(b, true);
    assert_int_equal(bus_read(b, AESFLOW_SOC_STATUS) & EVENTS, DONE | FAILED);
    bus_check_interrupt(b);

    /* Each event is cleared by its own bit. */
    bus_write(b, AESFLOW_SOC_STATUS, FAILED);
    bus_check_interrupt(b);
    assert_int_equal(take_events(b), DONE);
}

static void a_result_that_waits_for_the_window_raises_no_event(void **state) {
    bus *b = *state;
    put_a_block(b);
    put_a_block(b);
    bus_idle(b, PATIENCE);
    take_events(b); /* those of the first, if the window has room for all of it */
    assert_int_equal(take_events(b), 0);
}

/* The driver asks LOADED first, so only a packet by hand shows what the core has. */
static void a_slot_is_the_one_that_was_named_until_a_clear_or_a_wipe(void **state) {
    bus *b = *state;
    const unsigned last = b->config->key_slots - 1;
    bus_load_key(b, last);
    bus_write(b, AESFLOW_SOC_IN_SLOT, last);
    for (int packets = 0; packets < 2; packets++) {
        put_a_block(b);
        get_its_result(b, false);
    }
    assert_int_equal(aesflow_soc_clear_key(&b->soc, last), AESFLOW_SOC_OK);
    put_a_block(b);
    get_its_result(b, true);

    assert_int_equal(aesflow_soc_wipe(&b->soc), AESFLOW_SOC_OK);
    bus_load_key(b, 0);
    put_a_block(b);
    get_its_result(b, false);
}

static void a_word_waits_through_every_other_read_and_interrupts(void **state) {
    enum { MAP_BYTES = 256 };
    bus *b = *state;
    bus_load_key(b, 0);
    put_a_block(b);
    bus_idle(b, PATIENCE);
    bus_check_interrupt(b);
    for (unsigned offset = 0; offset < MAP_BYTES; offset += WORD) {
        if (offset != AESFLOW_SOC_OUT_DATA) {
            bus_read(b, offset);
        }
    }
    bus_write(b, AESFLOW_SOC_OUT_DATA, 0);
    get_its_result(b, false);
}

static void a_word_too_many_is_refused_and_a_reset_drops_the_rest(void **state) {
    bus *b = *state;
    bus_load_key(b, 0);
    bus_write(b, AESFLOW_SOC_IN_SLOT, b->config->key_slots - 1);
    write_zero_iv(b);
    for (unsigned refusals = 0, words = 0; refusals < 200; words++) {
        assert_true(words < MOST_PACKET_BYTES);
        bus_write(b, AESFLOW_SOC_IN_DATA, words);
        refusals = aesflow_soc_take_events(&b->soc) & REFUSED ? refusals + 1 : 0;
    }
    const uint32_t ready = AESFLOW_SOC_STATUS_IN_READY | AESFLOW_SOC_STATUS_OUT_READY;
    assert_int_equal(bus_read(b, AESFLOW_SOC_STATUS) & ready, AESFLOW_SOC_STATUS_OUT_READY);
    bus_write(b, AESFLOW_SOC_IN_SLOT, 0);
    assert_true(take_events(b) & REFUSED);
    write_zero_iv(b);

    bus_reset(b);
    const aesflow_key key = bus_load_key(b, 0);
    packet p = {0};
    packet_make(&p, b, &key, BLOCK);
    assert_int_equal(run(b, &p), AESFLOW_SOC_OK);
}

int run_window_cases(const bus_config *config) {
    const struct CMUnitTest tests[] = {
        BUS_TEST(every_length_and_alignment_equals_libcrypto_in_every_slot, bus_open_driver),
        BUS_TEST(a_buffer_may_be_longer_than_the_cores_queue, bus_open_driver),
        BUS_TEST(a_reset_late_in_a_call_leaves_none_of_the_result, bus_open_driver),
        BUS_TEST(after_an_abandoned_call_the_next_does_not_take_its_iv_or_its_data,
                 bus_open_driver),
        BUS_TEST(input_in_the_window_keeps_its_key_and_its_slot, bus_open_driver),
        BUS_TEST(a_refused_call_touches_nothing, bus_open_driver),
        BUS_TEST(an_empty_slot_gives_zeros_with_an_error_on_the_last_word, bus_open_driver),
        BUS_TEST(a_result_that_waits_for_the_window_raises_no_event, bus_open_driver),
        BUS_TEST(a_slot_is_the_one_that_was_named_until_a_clear_or_a_wipe, bus_open_driver),
        BUS_TEST(a_word_waits_through_every_other_read_and_interrupts, bus_open_driver),
        BUS_TEST(a_word_too_many_is_refused_and_a_reset_drops_the_rest, bus_open_driver),
        BUS_TEST(a_wipe_during_a_call_gives_an_error_and_never_wrong_data, bus_open_driver),
    };
    const struct CMUnitTest gcm_tests[] = {
        BUS_TEST(after_a_bad_tag_the_buffer_holds_no_plaintext_and_the_next_frame_is_right,
                 bus_open_driver)};
    int failures = cmocka_run_group_tests_name(config->name, tests, NULL, NULL);
    if (config->mode == AESFLOW_SOC_MODE_GCM) {
        failures += cmocka_run_group_tests_name(config->name, gcm_tests, NULL, NULL);
    }
    return failures;
}
