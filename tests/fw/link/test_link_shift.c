/* The SPI and JTAG links, at several clock ratios and phases. Each test runs on both. */
#include "bench.h"

enum { BYTES = 200, FILLER = 0xff };

typedef struct {
    unsigned unit;
    uint64_t half_period_ps;
    unsigned slowest_khz; /* four times the byte rate */
    void (*enter)(bench *b);
    bool (*shift)(bench *b, bool bit);
    void (*leave)(bench *b);
} port;

enum { SPI_HALF_PS = 16667, JTAG_HALF_PS = 33333 };

static void spi_enter(bench *b) {
    bench_set(b, HOST_SELECT);
}

static bool spi_shift(bench *b, bool bit) {
    const uint32_t pins = HOST_SELECT | (bit ? HOST_BIT : 0);
    bench_set(b, pins);
    bench_wait(b, SPI_HALF_PS);
    const bool reply = b->pins & PIN_BIT;
    bench_set(b, pins | HOST_CLK);
    bench_wait(b, SPI_HALF_PS);
    bench_set(b, pins);
    return reply;
}

static void spi_leave(bench *b) {
    bench_set(b, 0);
}

/* One TCK cycle, in which JTAGG's outputs become `next`. They change together with the rising edge,
 * which is the hold hazard at its worst. */
static bool jtag_cycle(bench *b, uint32_t next) {
    bench_wait(b, JTAG_HALF_PS);
    const bool reply = b->pins & PIN_BIT;
    bench_set(b, next | HOST_CLK);
    bench_wait(b, JTAG_HALF_PS);
    bench_set(b, next);
    return reply;
}

static uint32_t any_bit(bench *b) {
    return bench_chance(b, 50) ? HOST_BIT : 0;
}

static void jtag_enter(bench *b) {
    jtag_cycle(b, any_bit(b));                          /* Select-DR */
    jtag_cycle(b, any_bit(b) | HOST_JCE);               /* Capture-DR */
    jtag_cycle(b, any_bit(b) | HOST_JCE | HOST_JSHIFT); /* Shift-DR */
}

static bool jtag_shift(bench *b, bool bit) {
    return jtag_cycle(b, HOST_JCE | HOST_JSHIFT | (bit ? HOST_BIT : 0));
}

static void jtag_leave(bench *b) {
    for (unsigned i = 0; i < 3; i++) /* Exit1-DR, with the extra bit; Update-DR; idle */
        jtag_cycle(b, any_bit(b));
}

static port spi = {UNIT_SPI, SPI_HALF_PS, 15000, spi_enter, spi_shift, spi_leave};
static port jtag = {UNIT_JTAG, JTAG_HALF_PS, 7500, jtag_enter, jtag_shift, jtag_leave};

static uint8_t exchange(bench *b, const port *p, uint8_t byte) {
    unsigned reply = 0;
    for (unsigned bit = 0; bit < 8; bit++)
        reply |= (unsigned)p->shift(b, byte >> bit & 1) << bit;
    return (uint8_t)reply;
}

/* Exchanges BYTES random bytes for the engine's, with pauses and reselections between them.
 * Returns how many fillers fell inside the engine's bytes. */
static size_t stream(bench *b, const port *p, size_t reply_len) {
    uint8_t bytes[BYTES], replies[BYTES];
    size_t got = 0, gaps = 0;
    rng_fill(b->random, bytes, BYTES);
    p->enter(b);
    for (size_t i = 0; i < BYTES; i++) {
        const uint8_t reply = exchange(b, p, bytes[i]);
        /* The pad's register is 0 until its first clock, so the very first bit is no data. */
        if (i > 0 && reply != FILLER)
            replies[got++] = reply;
        else if (got > 0 && got < reply_len)
            gaps++;
        b->to_send_len = reply_len;
        if (bench_chance(b, 10))
            bench_wait(b, rng_below(b->random, 40 * p->half_period_ps));
        if (bench_chance(b, 10)) {
            p->leave(b);
            p->enter(b);
        }
    }
    /* Still selected: the last byte must arrive with no further clock. */
    bench_expect(b, bytes, BYTES);
    assert_int_equal(got, reply_len);
    assert_bytes_equal(replies, b->to_send, reply_len);
    return gaps;
}

static void every_byte_crosses_without_a_gap_at_any_clock_ratio(void **state) {
    const port *p = *state;
    const unsigned clocks_khz[] = {p->slowest_khz, 15001, 24000, 29900, 30000, 36000, 100000};
    rng random = rng_new(__func__);
    for (size_t i = 0; i < 3 * COUNT(clocks_khz); i++) {
        bench b;
        bench_open(&b, &random, p->unit, clocks_khz[i / 3]);
        assert_int_equal(stream(&b, p, BYTES - 4), 0);
        bench_close(&b);
    }
}

static void filler_stands_in_for_a_slow_engine(void **state) {
    const port *p = *state;
    rng random = rng_new(__func__);
    bench b;
    bench_open(&b, &random, p->unit, p->slowest_khz);
    b.send_percent = 8;
    assert_true(stream(&b, p, BYTES / 8) > 0);
    bench_close(&b);
}

static void four_bytes_wait_for_a_stalled_engine_and_later_ones_are_lost(void **state) {
    const port *p = *state;
    rng random = rng_new(__func__);
    uint8_t bytes[6];
    rng_fill(&random, bytes, sizeof bytes);
    bench b;
    bench_open(&b, &random, p->unit, 24000);
    b.receive_percent = 0;
    p->enter(&b);
    for (size_t i = 0; i < sizeof bytes; i++)
        exchange(&b, p, bytes[i]);
    bench_expect(&b, bytes, 4);
    bench_close(&b);
}

static void reselecting_repairs_a_lost_clock(void **state) {
    const port *p = *state;
    rng random = rng_new(__func__);
    for (unsigned stray_bits = 1; stray_bits < 7; stray_bits++) {
        bench b;
        bench_open(&b, &random, p->unit, 24000);
        p->enter(&b);
        for (unsigned i = 0; i < stray_bits; i++)
            p->shift(&b, true);
        p->leave(&b);
        assert_int_equal(stream(&b, p, BYTES - 4), 0);
        bench_close(&b);
    }
}

/* A flash on the same SPI bus, or JTAGG's other register, which also raises JSHIFT. */
static void clocks_meant_for_others_move_nothing(void **state) {
    const port *p = *state;
    rng random = rng_new(__func__);
    bench b;
    bench_open(&b, &random, p->unit, 24000);
    for (unsigned i = 0; i < 43; i++)
        jtag_cycle(&b, any_bit(&b) | HOST_JSHIFT);
    assert_int_equal(stream(&b, p, BYTES - 4), 0);
    bench_close(&b);
}

#define ON(link, test)                                                                             \
    { .name = #link "_" #test, .test_func = (test), .initial_state = &(link) }

int main(void) {
    const struct CMUnitTest tests[] = {
        ON(spi, every_byte_crosses_without_a_gap_at_any_clock_ratio),
        ON(spi, filler_stands_in_for_a_slow_engine),
        ON(spi, four_bytes_wait_for_a_stalled_engine_and_later_ones_are_lost),
        ON(spi, reselecting_repairs_a_lost_clock),
        ON(spi, clocks_meant_for_others_move_nothing),
        ON(jtag, every_byte_crosses_without_a_gap_at_any_clock_ratio),
        ON(jtag, filler_stands_in_for_a_slow_engine),
        ON(jtag, four_bytes_wait_for_a_stalled_engine_and_later_ones_are_lost),
        ON(jtag, reselecting_repairs_a_lost_clock),
        ON(jtag, clocks_meant_for_others_move_nothing),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
