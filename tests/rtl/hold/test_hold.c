/* test_hold.c: aesflow_hold through its ports, at each width. Every cycle is checked. */
#include "rtl/pins.h"

#include <stdlib.h>
#include <string.h>

extern const aesflow_model_type aesflow_model_of_hold_128, aesflow_model_of_hold_32,
    aesflow_model_of_hold_8;

enum { RST = 1, WIPE = 2, S_ERROR = 4, S_VALID = 8, M_READY = 16 };
enum { MAX_BYTES = 61 }; /* as mk/gcm-tests.mk builds them */
enum { MOST_BEATS = 512, DROP_CYCLES = 2, IDS = 16 };

typedef struct {
    uint8_t data[BLOCK], keep[2], id, user;
    bool last;
} beat;

typedef struct {
    bool rst, wipe, s_error, s_valid, m_ready;
    beat offered;
} inputs;

typedef struct {
    const char *name;
    const aesflow_model_type *type;
    size_t beat_bytes;
} width;

typedef struct {
    pins ports;
    rng random;
    traffic pace;
    bool s_ready, m_valid, dropped;
    beat shown;

    /* A ring. Good packets lie from `left` up to `good`, and the open one up to `came`. */
    beat beats[MOST_BEATS];
    size_t left, good, came;
    uint32_t drops_due; /* bit n: in n cycles */
    uint64_t waits;     /* cycles in which a beat was refused */
} bench;

static const width *the_width;
static const beat zeros;

#define IN(field) offsetof(inputs, field)
#define OUT(field) offsetof(bench, field)
static const pin input_pins[] = {{"rst", IN(rst)},
                                 {"wipe", IN(wipe)},
                                 {"s_error", IN(s_error)},
                                 {"s_axis_tvalid", IN(s_valid)},
                                 {"s_axis_tdata", IN(offered.data)},
                                 {"s_axis_tkeep", IN(offered.keep)},
                                 {"s_axis_tlast", IN(offered.last)},
                                 {"s_axis_tid", IN(offered.id)},
                                 {"s_axis_tuser", IN(offered.user)},
                                 {"m_axis_tready", IN(m_ready)},
                                 {0}};
static const pin output_pins[] = {{"dropped", OUT(dropped)},
                                  {"s_axis_tready", OUT(s_ready)},
                                  {"m_axis_tvalid", OUT(m_valid)},
                                  {"m_axis_tdata", OUT(shown.data)},
                                  {"m_axis_tkeep", OUT(shown.keep)},
                                  {"m_axis_tlast", OUT(shown.last)},
                                  {"m_axis_tid", OUT(shown.id)},
                                  {"m_axis_tuser", OUT(shown.user)},
                                  {0}};

static void run_edge(bench *b, uint32_t flags, const beat *offered) {
    const inputs in = {.rst = flags & RST,
                       .wipe = flags & WIPE,
                       .s_error = flags & S_ERROR,
                       .s_valid = flags & S_VALID,
                       .m_ready = flags & M_READY,
                       .offered = *offered};
    assert_true(pins_cycle(&b->ports, b, &in));
}

static bool are_equal(const beat *one, const beat *other) {
    return memcmp(one, other, sizeof *one) == 0;
}

static void cycle(bench *b, uint32_t flags, const beat *offered) {
    const bool stops = flags & (RST | WIPE);
    const beat before = b->shown;
    if (chance(&b->random, b->pace.sink)) {
        flags |= M_READY;
        b->left += b->m_valid;
    }
    run_edge(b, flags, offered);
    b->drops_due >>= 1;
    if (stops) {
        b->left = b->good = b->came = b->drops_due = 0;
    }

    assert_int_equal(b->dropped, b->drops_due & 1);
    if (b->m_valid) {
        assert_true(b->left < b->good);
        assert_true(are_equal(&b->shown, &b->beats[b->left % MOST_BEATS]));
    } else if (!stops) {
        assert_true(are_equal(&b->shown, &before) || are_equal(&b->shown, &zeros));
    }
}

static beat random_beat(bench *b, size_t kept, bool is_last) {
    beat made = zeros;
    rng_fill(&b->random, made.data, the_width->beat_bytes);
    made.id = (uint8_t)rng_below(&b->random, IDS);
    made.user = (uint8_t)rng_below(&b->random, 2);
    made.last = is_last;
    for (size_t lane = 0; lane < kept; lane++) {
        made.keep[lane / 8] |= (uint8_t)(1U << lane % 8);
    }
    return made;
}

static void idle(bench *b, uint32_t flags) {
    const beat noise = random_beat(b, 1, chance(&b->random, ALWAYS / 2));
    cycle(b, flags, &noise);
}

/* Returns once the next cycle will take a beat. */
static void await_turn(bench *b, uint32_t flags, const beat *offered) {
    while (!chance(&b->random, b->pace.source)) {
        idle(b, 0);
    }
    for (size_t waited = 0; !b->s_ready; waited++) {
        assert_true(waited < PATIENCE);
        b->waits++;
        cycle(b, flags, offered);
    }
}

/* s_error means nothing on these, and each counts as whole whatever it keeps. */
static void send_whole_beats(bench *b, size_t count) {
    for (size_t n = 0; n < count; n++) {
        const size_t kept = chance(&b->random, ALWAYS / 4) ? 0 : the_width->beat_bytes;
        const beat next = random_beat(b, kept, false);
        const uint32_t flags = S_VALID | (chance(&b->random, ALWAYS / 2) ? S_ERROR : 0);
        await_turn(b, flags, &next);
        b->beats[b->came++ % MOST_BEATS] = next;
        cycle(b, flags, &next);
    }
}

static void send_last_beat(bench *b, beat last, bool is_marked, bool is_too_long) {
    const uint32_t flags = S_VALID | (is_marked ? S_ERROR : 0);
    await_turn(b, flags, &last);
    b->beats[b->came++ % MOST_BEATS] = last;
    if (is_marked || is_too_long) {
        b->came = b->good;
        b->drops_due |= 1U << DROP_CYCLES;
    }
    b->good = b->came;
    cycle(b, flags, &last);
}

static void send(bench *b, size_t bytes, bool is_marked) {
    /* A packet of whole beats may end in an empty one. */
    const size_t before_last = bytes > 0 && chance(&b->random, ALWAYS / 2) ? bytes - 1 : bytes;
    const size_t whole = before_last / the_width->beat_bytes;
    send_whole_beats(b, whole);
    const beat last = random_beat(b, bytes - whole * the_width->beat_bytes, true);
    send_last_beat(b, last, is_marked, bytes > MAX_BYTES);
}

static void drain(bench *b) {
    for (size_t waited = 0; b->left < b->good || b->drops_due; waited++) {
        assert_true(waited < PATIENCE);
        idle(b, 0);
    }
}

static void send_every_length(bench *b) {
    for (size_t bytes = 0; bytes <= MAX_BYTES + 2 * BLOCK; bytes++) {
        send(b, bytes, false);
        send(b, MAX_BYTES, bytes % 3 == 0);
        send(b, rng_below(&b->random, 3 * (size_t)MAX_BYTES), bytes % 2 == 0);
    }
    drain(b);
}

static void it_keeps_up_and_drops_only_what_is_marked_or_too_long(void **state) {
    bench *b = *state;
    send_every_length(b);
    assert_int_equal(b->waits, 0);
}

static void a_last_beat_with_holes_counts_up_to_its_highest_byte(void **state) {
    bench *b = *state;
    for (size_t lane = 0; lane < the_width->beat_bytes; lane++) {
        send_whole_beats(b, MAX_BYTES / the_width->beat_bytes);
        beat last = random_beat(b, 0, true);
        last.keep[lane / 8] = (uint8_t)(1U << lane % 8);
        send_last_beat(b, last, false, lane >= MAX_BYTES % the_width->beat_bytes);
    }
    drain(b);
}

static void gaps_and_a_slow_sink_lose_nothing(void **state) {
    bench *b = *state;
    b->pace.sink = ALWAYS / 8;
    send_every_length(b);
    assert_true(b->waits > 0);
    b->pace = (traffic){.source = ALWAYS / 2, .sink = ALWAYS / 2};
    send_every_length(b);
}

static void a_packet_is_offered_3_cycles_after_its_last_beat_even_to_a_stopped_sink(void **state) {
    bench *b = *state;
    b->pace.sink = 0;
    send(b, MAX_BYTES, false);
    for (size_t later = 1; later < 3; later++) {
        assert_false(b->m_valid);
        idle(b, 0);
    }
    assert_true(b->m_valid);
}

/* It cuts off a packet of each length, behind one that is leaving and one that is being dropped. */
static void assert_all_is_dropped_by(bench *b, uint32_t stop) {
    for (size_t beats = 0; beats <= MAX_BYTES / the_width->beat_bytes + 3; beats++) {
        send(b, MAX_BYTES, false);
        send(b, 1, true);
        send_whole_beats(b, beats);
        idle(b, stop | S_VALID);
        assert_false(b->s_ready);
        send(b, MAX_BYTES, false);
        drain(b);
    }
}

static void a_reset_drops_every_packet(void **state) {
    assert_all_is_dropped_by(*state, RST);
}

static void a_wipe_drops_every_packet(void **state) {
    assert_all_is_dropped_by(*state, WIPE);
}

static size_t cycles_until_open(bench *b) {
    size_t cycles = 0;
    for (; !b->s_ready; cycles++) {
        assert_true(cycles < PATIENCE);
        idle(b, 0);
    }
    return cycles;
}

static void a_wipe_clears_the_output_and_a_reset_starts_it_again(void **state) {
    bench *b = *state;
    idle(b, WIPE);
    const size_t whole_wipe = cycles_until_open(b);
    assert_true(whole_wipe > MAX_BYTES / the_width->beat_bytes);
    for (size_t head_start = 0; head_start + 1 < whole_wipe; head_start++) {
        send(b, MAX_BYTES, false);
        drain(b);
        idle(b, WIPE);
        for (size_t n = 0; n < head_start; n++) {
            idle(b, 0);
        }
        idle(b, RST);
        assert_int_equal(cycles_until_open(b), whole_wipe);
        assert_true(are_equal(&b->shown, &zeros));
    }
}

static int open_bench(void **state) {
    bench *b = calloc(1, sizeof *b);
    assert_non_null(b);
    b->random = rng_new("hold");
    b->pace = (traffic){.source = ALWAYS, .sink = ALWAYS};
    pins_open(&b->ports, the_width->type, input_pins, output_pins, &b->random);
    idle(b, RST);
    idle(b, 0);
    *state = b;
    return 0;
}

static int close_bench(void **state) {
    bench *b = *state;
    pins_close(&b->ports);
    free(b);
    return 0;
}

#define HOLD_TEST(test) cmocka_unit_test_setup_teardown(test, open_bench, close_bench)

int main(void) {
    static const width widths[] = {{"128", &aesflow_model_of_hold_128, 16},
                                   {"32", &aesflow_model_of_hold_32, 4},
                                   {"8", &aesflow_model_of_hold_8, 1}};
    const struct CMUnitTest tests[] = {
        HOLD_TEST(it_keeps_up_and_drops_only_what_is_marked_or_too_long),
        HOLD_TEST(a_last_beat_with_holes_counts_up_to_its_highest_byte),
        HOLD_TEST(gaps_and_a_slow_sink_lose_nothing),
        HOLD_TEST(a_packet_is_offered_3_cycles_after_its_last_beat_even_to_a_stopped_sink),
        HOLD_TEST(a_reset_drops_every_packet),
        HOLD_TEST(a_wipe_drops_every_packet),
        HOLD_TEST(a_wipe_clears_the_output_and_a_reset_starts_it_again),
    };
    int failures = 0;
    for (size_t n = 0; n < COUNT(widths); n++) {
        the_width = &widths[n];
        failures += cmocka_run_group_tests_name(the_width->name, tests, NULL, NULL);
    }
    return test_exit(failures);
}
