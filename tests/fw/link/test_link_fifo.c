/* The synchronous FIFO link, and the crossing by itself, at several clock ratios and phases. */
#include "bench.h"

enum { HALF_PERIOD_PS = 8333, CYCLES_A_BYTE_AT_MOST = 200 };
static const unsigned clocks_khz[] = {7000, 25000, 50000, 59900, 60002, 60100, 150000};
#define CLOCKS COUNT(clocks_khz)

static void host_cycle(bench *b, uint32_t pins) {
    bench_set(b, pins);
    bench_wait(b, HALF_PERIOD_PS);
    bench_set(b, pins | HOST_CLK);
    bench_wait(b, HALF_PERIOD_PS);
}

static void check_bus(uint32_t before, uint32_t now) {
    if (!(now & PIN_RD_N))
        assert_false((before | now) & PIN_OE_N);
    if (!(now & PIN_WR_N))
        assert_true(now & PIN_BUS_DRIVE);
    /* Neither side drives while the other does, or did a clock ago. */
    if ((before | now) & PIN_BUS_DRIVE)
        assert_true(before & now & PIN_OE_N);
}

typedef struct {
    size_t reads, writes;
    unsigned flag_percent; /* the chance that a flag is high in a cycle, whatever it was before */
    unsigned stop_percent; /* the chance that CLKOUT stops after a cycle */
    size_t turn_bytes;     /* if not 0, a flag also rises for a cycle after each so many bytes */
} plan;

/* Whether the flag of a direction that has moved `bytes` rises now. */
static bool ends_turn(const plan *p, size_t bytes, size_t *last_turn) {
    const bool ends = p->turn_bytes && bytes == *last_turn + p->turn_bytes;
    *last_turn = ends ? bytes : *last_turn;
    return ends;
}

/* Plays the chip until all has moved both ways, and returns the CLKOUT cycles that it took. */
static size_t run_chip(bench *b, plan p) {
    uint8_t bytes[BENCH_BYTES];
    size_t read = 0, written = 0, cycles = 0, read_turn = 0, write_turn = 0;
    uint32_t before = b->pins;
    rng_fill(b->random, bytes, p.reads);
    b->to_send_len = p.writes;
    for (unsigned quiet = 0; quiet < 20; quiet += read == p.reads && written == p.writes) {
        const uint32_t now = b->pins;
        const bool has =
            !ends_turn(&p, read, &read_turn) && read < p.reads && !bench_chance(b, p.flag_percent);
        const bool takes = !ends_turn(&p, written, &write_turn) && !bench_chance(b, p.flag_percent);
        const uint8_t bus = has && !(now & PIN_OE_N) ? bytes[read] : (uint8_t)rng_next(b->random);
        check_bus(before, now);
        if (has && !(now & PIN_RD_N))
            read++;
        if (takes && !(now & PIN_WR_N)) {
            assert_true(written < p.writes);
            assert_int_equal(now >> 8, b->to_send[written]);
            written++;
        }
        host_cycle(b, (uint32_t)bus << 8 | (has ? 0 : HOST_RXF_N) | (takes ? 0 : HOST_TXE_N));
        if (bench_chance(b, p.stop_percent))
            bench_wait_cycles(b, rng_below(b->random, 60));
        if (p.turn_bytes)
            assert_in_range(read + 2 * p.turn_bytes - written, 0, 4 * p.turn_bytes);
        before = now;
        assert_true(++cycles < CYCLES_A_BYTE_AT_MOST * (p.reads + p.writes));
    }
    bench_expect(b, bytes, p.reads);
    return cycles;
}

static void flags_may_rise_in_any_cycle_at_any_clock_ratio(void **state) {
    (void)state;
    const unsigned flag_percents[] = {0, 3, 20, 50};
    rng random = rng_new(__func__);
    for (size_t i = 0; i < 4 * CLOCKS; i++) {
        bench b;
        bench_open(&b, &random, UNIT_FIFO, clocks_khz[i / 4]);
        run_chip(&b, (plan){.reads = 400, .writes = 400, .flag_percent = flag_percents[i % 4]});
        bench_close(&b);
    }
}

static void slow_engine_and_stopping_clock_lose_nothing(void **state) {
    (void)state;
    rng random = rng_new(__func__);
    for (unsigned stop_percent = 0; stop_percent <= 4; stop_percent += 2) {
        bench b;
        bench_open(&b, &random, UNIT_FIFO, 50000);
        b.receive_percent = 3;
        b.send_percent = 10;
        run_chip(&b, (plan){.reads = 400, .writes = 400, .stop_percent = stop_percent});
        bench_close(&b);
    }
}

/* The chip's 40 MB/s, both ways together, is a byte in 1.5 cycles. */
static void bus_outruns_usb_one_way_and_both(void **state) {
    (void)state;
    const plan plans[] = {{.reads = 2000}, {.writes = 2000}, {.reads = 1000, .writes = 1000}};
    rng random = rng_new(__func__);
    for (size_t i = 0; i < COUNT(plans); i++) {
        bench b;
        bench_open(&b, &random, UNIT_FIFO, 50000);
        assert_in_range(run_chip(&b, plans[i]), 2000, 2600);
        bench_close(&b);
    }
}

/* Each flag is low again as soon as its turn has ended, and the engine keeps up with both. */
static void reads_and_writes_take_turns(void **state) {
    (void)state;
    rng random = rng_new(__func__);
    bench b;
    bench_open(&b, &random, UNIT_FIFO, 150000);
    run_chip(&b, (plan){.reads = 400, .writes = 400, .turn_bytes = 8});
    bench_close(&b);
}

static bool one_bit_at_most(uint32_t bits) {
    return (bits & (bits - 1)) == 0;
}

static void crossing_keeps_order_at_any_clock_ratio(void **state) {
    (void)state;
    const unsigned percents[][2] = {{ALWAYS, ALWAYS}, {ALWAYS, 20}, {20, ALWAYS}, {50, 50}};
    rng random = rng_new(__func__);
    for (size_t i = 0; i < 4 * CLOCKS; i++) {
        bench b;
        uint8_t bytes[100];
        rng_fill(&random, bytes, sizeof bytes);
        bench_open(&b, &random, UNIT_CROSSING, clocks_khz[i / 4]);
        b.receive_percent = percents[i % 4][1];
        for (size_t done = 0, cycles = 0; done < sizeof bytes; cycles++) {
            const bool valid = bench_chance(&b, percents[i % 4][0]), ready = b.pins & PIN_BIT;
            host_cycle(&b, (uint32_t)bytes[done] << 8 | (valid ? HOST_BIT : 0));
            done += valid && ready;
            assert_true(cycles < CYCLES_A_BYTE_AT_MOST * sizeof bytes);
        }
        bench_expect(&b, bytes, sizeof bytes);
        bench_close(&b);
    }
}

/* Simulation has no metastability, so this checks the rule that makes it harmless. */
static void crossing_counts_change_one_bit_at_a_time(void **state) {
    (void)state;
    rng random = rng_new(__func__);
    bench b;
    bench_open(&b, &random, UNIT_CROSSING, 50000);
    for (unsigned i = 0; i < 100; i++) {
        const uint32_t before = b.pins;
        host_cycle(&b, HOST_BIT);
        assert_true(one_bit_at_most((before ^ b.pins) >> 8 & 7));
        assert_true(one_bit_at_most((before ^ b.pins) >> 11 & 7));
    }
    assert_true(b.received_len > 16);
    bench_close(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flags_may_rise_in_any_cycle_at_any_clock_ratio),
        cmocka_unit_test(slow_engine_and_stopping_clock_lose_nothing),
        cmocka_unit_test(bus_outruns_usb_one_way_and_both),
        cmocka_unit_test(reads_and_writes_take_turns),
        cmocka_unit_test(crossing_keeps_order_at_any_clock_ratio),
        cmocka_unit_test(crossing_counts_change_one_bit_at_a_time),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
