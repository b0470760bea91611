/* register_cases.c: what each access does, be it right, wrong or early. */
#include "bus.h"

enum {
    WORD = 4,
    MAP_BYTES = 256,
    IV_BYTES = 16,
    KEY_READY = AESFLOW_SOC_STATUS_KEY_READY,
    IV_READY = AESFLOW_SOC_STATUS_IV_READY,
    IN_READY = AESFLOW_SOC_STATUS_IN_READY,
    REFUSED = AESFLOW_SOC_STATUS_REFUSED,
    WIPED = AESFLOW_SOC_STATUS_WIPED,
    CLOSED = AESFLOW_SOC_STATUS_CLOSED
};

static bool has_ivs(const bus *b) {
    return b->config->mode != AESFLOW_SOC_MODE_BLOCK;
}

static uint32_t idle_status(const bus *b) {
    return KEY_READY | (has_ivs(b) ? IV_READY : 0) | (b->config->window ? IN_READY : 0);
}

static bool was_refused(bus *b) {
    const bool refused = bus_read(b, AESFLOW_SOC_STATUS) & REFUSED;
    bus_write(b, AESFLOW_SOC_STATUS, REFUSED);
    return refused;
}

static bool takes(bus *b, unsigned offset, uint32_t value) {
    bus_write(b, offset, value);
    return !was_refused(b);
}

static void reset_and_wait(bus *b) {
    bus_reset(b);
    bus_await(b, KEY_READY);
}

/* Random words at every offset of a register but `omitted`. */
static void write_all_but(bus *b, unsigned first, unsigned bytes, unsigned omitted) {
    for (unsigned offset = first; offset < first + bytes; offset += WORD) {
        if (offset != omitted) {
            bus_write(b, offset, (uint32_t)rng_next(&b->random));
        }
    }
}

static void write_key(bus *b, unsigned omitted) {
    write_all_but(b, AESFLOW_SOC_KEY, b->config->key_bits / 8, omitted);
}

static void the_registers_say_what_was_built(void **state) {
    bus *b = *state;
    const bus_config *config = b->config;
    assert_int_equal(bus_read(b, AESFLOW_SOC_IDENTITY), AESFLOW_SOC_SIGNATURE);
    const uint32_t build = bus_read(b, AESFLOW_SOC_BUILD);
    assert_int_equal(AESFLOW_SOC_FIELD(build, AESFLOW_SOC_BUILD_MODE), config->mode);
    assert_int_equal(AESFLOW_SOC_FIELD(build, AESFLOW_SOC_BUILD_INVERSE), config->inverse);
    assert_int_equal(AESFLOW_SOC_FIELD(build, AESFLOW_SOC_BUILD_WINDOW), config->window);
    assert_int_equal(1U << AESFLOW_SOC_FIELD(build, AESFLOW_SOC_BUILD_IV_DEPTH_LOG2),
                     config->iv_depth);
    assert_int_equal(AESFLOW_SOC_FIELD(build, AESFLOW_SOC_BUILD_BEAT_BYTES), config->width / 8);
    assert_int_equal(AESFLOW_SOC_FIELD(build, AESFLOW_SOC_BUILD_KEY_BYTES), config->key_bits / 8);
    assert_int_equal(AESFLOW_SOC_FIELD(build, AESFLOW_SOC_BUILD_KEY_SLOTS), config->key_slots);
}

static void assert_as_new(bus *b) {
    assert_int_equal(bus_read(b, AESFLOW_SOC_STATUS), idle_status(b));
    assert_int_equal(bus_read(b, AESFLOW_SOC_LOADED), 0);
}

static void one_cycle_of_rst_starts_it_from_any_state(void **state) {
    const bus_config *config = ((bus *)*state)->config;
    for (int run = 0; run < 24; run++) {
        bus_close(state);
        *state = (void *)config;
        bus_open(state);
        bus *b = *state;
        assert_false(b->ports.irq || b->ports.wipe_out);
        bus_idle(b, 2);
        assert_as_new(b);
        assert_int_equal(bus_read(b, AESFLOW_SOC_IRQ_ENABLE), 0);
        assert_int_equal(b->wipes_out, 0);
    }
}

static void only_five_registers_read_back_and_no_key_or_iv_does(void **state) {
    bus *b = *state;
    write_key(b, 0);
    if (has_ivs(b)) {
        write_all_but(b, AESFLOW_SOC_IV, IV_BYTES, 0);
    }
    for (unsigned offset = 0; offset < MAP_BYTES; offset += WORD) {
        const bool reads = offset <= AESFLOW_SOC_LOADED && offset != AESFLOW_SOC_CONTROL;
        const uint32_t value = bus_read(b, offset);
        assert_int_equal(was_refused(b), !reads);
        assert_true(reads || value == 0);
    }
}

static bool takes_a_first_write(const bus *b, unsigned offset) {
    const bool is_key = offset - AESFLOW_SOC_KEY < b->config->key_bits / 8;
    const bool is_iv = offset - AESFLOW_SOC_IV < IV_BYTES - WORD;
    const bool is_window = offset == AESFLOW_SOC_IN_SLOT || offset == AESFLOW_SOC_IN_DATA ||
                           offset - AESFLOW_SOC_IN_LAST <= WORD * WORD;
    const bool is_always = offset >= AESFLOW_SOC_STATUS && offset <= AESFLOW_SOC_CONTROL;
    return is_always || is_key || (is_iv && has_ivs(b)) || (is_window && b->config->window);
}

static void a_write_to_no_register_or_of_part_of_a_word_is_refused(void **state) {
    bus *b = *state;
    for (unsigned offset = 0; offset < MAP_BYTES; offset += WORD) {
        reset_and_wait(b);
        for (unsigned strobes = 0; strobes < WHOLE_WORD; strobes++) {
            bus_write_lanes(b, offset, strobes % 2 ? UINT32_MAX : 0, (uint8_t)strobes);
            assert_true(was_refused(b));
        }
        assert_as_new(b);
        assert_int_equal(takes(b, offset, 0), takes_a_first_write(b, offset));
    }
}

static void only_its_command_loads_a_key_that_has_been_written(void **state) {
    bus *b = *state;
    for (unsigned offset = 0; offset < MAP_BYTES; offset += WORD) {
        reset_and_wait(b);
        write_key(b, 0);
        bus_write(b, offset, 0);
        assert_int_equal(bus_read(b, AESFLOW_SOC_LOADED), offset == AESFLOW_SOC_KEY_COMMAND);
    }
}

static void a_key_needs_all_its_words_afresh_and_a_slot_that_exists(void **state) {
    bus *b = *state;
    for (unsigned at = 0; at < b->config->key_bits / 8; at += WORD) {
        write_key(b, AESFLOW_SOC_KEY + at);
        assert_false(takes(b, AESFLOW_SOC_KEY_COMMAND, 0));
    }
    for (uint32_t slot = b->config->key_slots; slot <= AESFLOW_SOC_KEY_COMMAND_SLOT; slot *= 2) {
        write_key(b, 0);
        assert_false(takes(b, AESFLOW_SOC_KEY_COMMAND, slot));
        assert_false(takes(b, AESFLOW_SOC_KEY_COMMAND, 0));
    }
    for (uint32_t slot = b->config->key_slots; slot != 0; slot *= 2) {
        assert_false(takes(b, AESFLOW_SOC_IN_SLOT, slot));
    }
    write_key(b, 0);
    reset_and_wait(b);
    assert_false(takes(b, AESFLOW_SOC_KEY_COMMAND, 0));
    assert_as_new(b);

    write_key(b, 0);
    assert_true(takes(b, AESFLOW_SOC_KEY_COMMAND, 0));
    bus_await(b, KEY_READY);
    assert_false(takes(b, AESFLOW_SOC_KEY_COMMAND, 0));
}

static void the_very_next_access_sees_a_key_being_loaded(void **state) {
    bus *b = *state;
    b->dawdling = 0;
    write_key(b, 0);
    bus_write(b, AESFLOW_SOC_KEY_COMMAND, 0);
    assert_int_equal(bus_read(b, AESFLOW_SOC_LOADED), 1);
    assert_false(takes(b, AESFLOW_SOC_KEY, 0));
    assert_false(takes(b, AESFLOW_SOC_KEY_COMMAND, AESFLOW_SOC_KEY_COMMAND_CLEAR));

    bus_await(b, KEY_READY);
    bus_write(b, AESFLOW_SOC_KEY_COMMAND, AESFLOW_SOC_KEY_COMMAND_CLEAR);
    assert_false(bus_read(b, AESFLOW_SOC_STATUS) & KEY_READY);
}

static void loaded_follows_each_slot(void **state) {
    bus *b = *state;
    uint32_t loaded = 0;
    for (unsigned step = 0; step < 3 * b->config->key_slots; step++) {
        const unsigned slot = step < b->config->key_slots
                                  ? step
                                  : (unsigned)rng_below(&b->random, b->config->key_slots);
        if (loaded >> slot & 1) {
            assert_int_equal(aesflow_soc_clear_key(&b->soc, slot), AESFLOW_SOC_OK);
            assert_true(bus_read(b, AESFLOW_SOC_STATUS) & KEY_READY);
        } else {
            bus_load_key(b, slot);
        }
        loaded ^= 1U << slot;
        assert_int_equal(bus_read(b, AESFLOW_SOC_LOADED), loaded);
    }
    assert_false(was_refused(b));
}

static void an_iv_needs_all_its_words_afresh_and_room(void **state) {
    bus *b = *state;
    const unsigned last = AESFLOW_SOC_IV_LAST;
    for (unsigned omitted = AESFLOW_SOC_IV; omitted < last; omitted += WORD) {
        write_all_but(b, AESFLOW_SOC_IV, IV_BYTES, omitted);
        assert_true(was_refused(b));
    }
    write_all_but(b, AESFLOW_SOC_IV, IV_BYTES, last);
    reset_and_wait(b);

    /* One more waits at the queue's end, and one in the core. */
    for (unsigned queued = 0; queued < b->config->iv_depth + 2; queued++) {
        assert_true(bus_read(b, AESFLOW_SOC_STATUS) & IV_READY);
        assert_false(takes(b, last, 0));
        write_all_but(b, AESFLOW_SOC_IV, IV_BYTES, 0);
        assert_false(was_refused(b));
    }
    assert_false(bus_read(b, AESFLOW_SOC_STATUS) & IV_READY);
    assert_false(takes(b, AESFLOW_SOC_IV, 0));
}

static void the_interrupt_follows_each_enabled_bit_of_status(void **state) {
    bus *b = *state;
    for (int refusals = 0; refusals < 2; refusals++) {
        const uint32_t status = idle_status(b) | (refusals ? REFUSED : 0);
        assert_int_equal(bus_read(b, AESFLOW_SOC_STATUS), status);
        bus_check_interrupt(b);
        bus_read(b, AESFLOW_SOC_KEY);
        bus_write(b, AESFLOW_SOC_STATUS, ~(uint32_t)REFUSED);
    }
    aesflow_soc_interrupt_on(&b->soc, REFUSED);
    assert_true(aesflow_soc_take_events(&b->soc) & REFUSED);
    bus_idle(b, 1);
    assert_false(b->ports.irq);
}

static void assert_wipes(bus *b, bool by_port) {
    bus_load_key(b, 0);
    bus_read(b, AESFLOW_SOC_KEY);
    b->wipes_out = b->dawdling = 0;
    if (by_port) {
        b->wipe_at = b->cycles + 1;
        bus_idle(b, 1);
    } else {
        bus_write(b, AESFLOW_SOC_CONTROL, AESFLOW_SOC_CONTROL_WIPE);
    }
    assert_int_equal(bus_read(b, AESFLOW_SOC_LOADED), 0);
    assert_int_equal(bus_read(b, AESFLOW_SOC_STATUS), CLOSED | (by_port ? WIPED : 0));
    for (unsigned offset = AESFLOW_SOC_KEY_COMMAND; offset <= AESFLOW_SOC_IN_LAST; offset += WORD) {
        assert_false(takes(b, offset, 0));
    }

    /* A reset does not cut it short, and its end can interrupt. */
    bus_reset(b);
    bus_idle(b, 100);
    assert_true(takes(b, AESFLOW_SOC_IRQ_ENABLE, KEY_READY));
    assert_false(b->ports.irq);
    bus_await(b, KEY_READY);
    assert_true(b->ports.irq);
    assert_as_new(b);
    assert_int_equal(b->wipes_out, 1);
}

static void the_register_and_the_port_both_wipe_it(void **state) {
    bus *b = *state;
    assert_true(takes(b, AESFLOW_SOC_CONTROL, ~(uint32_t)AESFLOW_SOC_CONTROL_WIPE));
    assert_as_new(b);
    assert_wipes(b, false);
    assert_wipes(b, true);
    assert_int_equal(aesflow_soc_wipe(&b->soc), AESFLOW_SOC_OK);
    assert_int_equal(bus_read(b, AESFLOW_SOC_IRQ_ENABLE), KEY_READY);
}

/* wipe_out shows that the core was told once, which is what lets its erasure run. */
static void a_wipe_port_that_stays_high_wipes_once_keeps_it_closed_and_interrupts(void **state) {
    bus *b = *state;
    const uint64_t began = b->cycles;
    assert_int_equal(aesflow_soc_wipe(&b->soc), AESFLOW_SOC_OK);
    const uint64_t wipe_cycles = b->cycles - began;

    aesflow_soc_interrupt_on(&b->soc, WIPED);
    b->wipes_out = 0;
    b->holds_wipe = true;
    bus_idle(b, wipe_cycles + BLOCK);
    assert_true(b->ports.irq);
    assert_int_equal(bus_read(b, AESFLOW_SOC_STATUS), CLOSED | WIPED);
    b->holds_wipe = false;
    bus_idle(b, 2);
    assert_int_equal(aesflow_soc_take_events(&b->soc), idle_status(b) | WIPED);
    assert_as_new(b);
    assert_int_equal(b->wipes_out, 1);
}

/* The master fails any access that is not answered on time. */
static void no_access_however_wrong_or_early_hangs_the_bus(void **state) {
    bus *b = *state;
    for (int access = 0; access < 5000; access++) {
        const bool is_mapped = chance(&b->random, 900);
        const unsigned offset =
            (unsigned)rng_below(&b->random, is_mapped ? MAP_BYTES / 2 : MAP_BYTES);
        const uint32_t value = (uint32_t)rng_next(&b->random) >> rng_below(&b->random, 32);
        if (chance(&b->random, 2)) {
            bus_reset(b);
        } else if (chance(&b->random, 400)) {
            bus_read(b, offset);
        } else if (offset / WORD != AESFLOW_SOC_CONTROL / WORD || access > 4000) {
            bus_write(b, offset, value);
        }
    }
    assert_int_equal(aesflow_soc_init(&b->soc, BUS_BASE), AESFLOW_SOC_OK);
    assert_as_new(b);
    assert_false(b->ports.irq);
}

static void the_driver_refuses_what_was_not_built(void **state) {
    bus *b = *state;
    const bus_config *config = b->config;
    aesflow_soc elsewhere;
    assert_int_equal(aesflow_soc_init(&elsewhere, BUS_BASE + MAP_BYTES), AESFLOW_SOC_ERR_ABSENT);

    uint8_t bytes[2 * BLOCK] = {0};
    const uint64_t accesses = b->accesses;
    const size_t key_len = config->key_bits / 8;
    assert_int_equal(aesflow_soc_load_key(&b->soc, 0, bytes, key_len == 16 ? 32 : 16),
                     AESFLOW_SOC_ERR_BUILD);
    assert_int_equal(aesflow_soc_load_key(&b->soc, config->key_slots, bytes, key_len),
                     AESFLOW_SOC_ERR_SLOT);
    assert_int_equal(aesflow_soc_clear_key(&b->soc, config->key_slots), AESFLOW_SOC_ERR_SLOT);
    assert_int_equal(b->accesses, accesses);

    const aesflow_soc_frame frame = {.iv = bytes, .bytes = bytes, .len = BLOCK};
    const struct {
        unsigned mode;
        bool window;
        aesflow_soc_err err;
    } calls[] = {
        {AESFLOW_SOC_MODE_BLOCK, true, aesflow_soc_blocks(&b->soc, bytes, 0, bytes, BLOCK)},
        {AESFLOW_SOC_MODE_CTR, true, aesflow_soc_ctr(&b->soc, bytes, 0, bytes, bytes, BLOCK)},
        {AESFLOW_SOC_MODE_GCM, true, aesflow_soc_seal(&b->soc, bytes, &frame)},
        {AESFLOW_SOC_MODE_GCM, true, aesflow_soc_open(&b->soc, bytes, &frame)},
        {AESFLOW_SOC_MODE_CTR, false, aesflow_soc_queue_ctr(&b->soc, bytes)},
        {AESFLOW_SOC_MODE_GCM, false, aesflow_soc_queue_gcm(&b->soc, bytes, 0, false)},
    };
    for (size_t n = 0; n < COUNT(calls); n++) {
        const bool is_built = calls[n].mode == config->mode && calls[n].window == config->window;
        const aesflow_soc_err if_built = config->window ? AESFLOW_SOC_ERR_NO_KEY : AESFLOW_SOC_OK;
        assert_int_equal(calls[n].err, is_built ? if_built : AESFLOW_SOC_ERR_BUILD);
    }
    for (int err = AESFLOW_SOC_ERR_CUT_OFF; err <= AESFLOW_SOC_OK; err++) {
        assert_string_not_equal(aesflow_soc_strerror((aesflow_soc_err)err),
                                aesflow_soc_strerror((aesflow_soc_err)1));
    }
}

int run_register_cases(const bus_config *config) {
    const struct CMUnitTest tests[] = {
        BUS_TEST(the_registers_say_what_was_built, bus_open),
        BUS_TEST(one_cycle_of_rst_starts_it_from_any_state, bus_open),
        BUS_TEST(only_five_registers_read_back_and_no_key_or_iv_does, bus_open_driver),
        BUS_TEST(a_write_to_no_register_or_of_part_of_a_word_is_refused, bus_open),
        BUS_TEST(only_its_command_loads_a_key_that_has_been_written, bus_open_driver),
        BUS_TEST(a_key_needs_all_its_words_afresh_and_a_slot_that_exists, bus_open_driver),
        BUS_TEST(the_very_next_access_sees_a_key_being_loaded, bus_open_driver),
        BUS_TEST(loaded_follows_each_slot, bus_open_driver),
        BUS_TEST(the_interrupt_follows_each_enabled_bit_of_status, bus_open_driver),
        BUS_TEST(the_register_and_the_port_both_wipe_it, bus_open_driver),
        BUS_TEST(a_wipe_port_that_stays_high_wipes_once_keeps_it_closed_and_interrupts,
                 bus_open_driver),
        BUS_TEST(no_access_however_wrong_or_early_hangs_the_bus, bus_open),
        BUS_TEST(the_driver_refuses_what_was_not_built, bus_open_driver),
    };
    const struct CMUnitTest iv_tests[] = {
        BUS_TEST(an_iv_needs_all_its_words_afresh_and_room, bus_open_driver)};
    int failures = cmocka_run_group_tests_name(config->name, tests, NULL, NULL);
    if (config->mode != AESFLOW_SOC_MODE_BLOCK) {
        failures += cmocka_run_group_tests_name(config->name, iv_tests, NULL, NULL);
    }
    return failures;
}
