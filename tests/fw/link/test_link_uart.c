/* The UART link, at a sample of the divisors that the boards have, from the least up. */
#include "bench.h"

enum { BYTES = 48, CLK_KHZ = 36000 };
static const unsigned divisors[] = {3, 5, 6, 10, 12, 15, 20, 36, 60};
#define UARTS COUNT(divisors)

/* Opens UART number n, and returns the bit time of a host whose rate is off by `percent`. */
static uint64_t open_uart(bench *b, rng *random, unsigned n, int percent) {
    bench_open(b, random, UNIT_FIRST_UART + n, CLK_KHZ);
    return b->period_ps * divisors[n] * 100 / (unsigned)(100 + percent);
}

static void hold(bench *b, bool level, uint64_t ps) {
    bench_set(b, level ? HOST_BIT : 0);
    bench_wait(b, ps);
}

static void send_byte(bench *b, uint8_t byte, uint64_t bit_ps) {
    const unsigned frame = 1U << 9 | (unsigned)byte << 1;
    for (unsigned bit = 0; bit < 10; bit++)
        hold(b, frame >> bit & 1, bit_ps);
}

/* Samples the middles of the host's bits, and returns in the middle of the stop bit. */
static uint8_t receive_byte(bench *b, uint64_t bit_ps, uint64_t *start_ps) {
    for (unsigned polls = 0; b->pins & PIN_BIT; polls++) {
        assert_true(polls < 64);
        bench_wait(b, bit_ps / 16);
    }
    *start_ps = b->now_ps;
    unsigned frame = 0;
    for (unsigned bit = 0; bit < 10; bit++) {
        bench_wait(b, bit ? bit_ps : bit_ps / 2);
        assert_true(b->pins & PIN_UART_DRIVE);
        frame |= (b->pins & PIN_BIT) << bit;
    }
    assert_int_equal(frame & (1U << 9 | 1), 1U << 9);
    return (uint8_t)(frame >> 1);
}

static void receiver_takes_two_percent_error_either_way(void **state) {
    (void)state;
    rng random = rng_new(__func__);
    for (unsigned n = 0; n < UARTS; n++) {
        for (int percent = -2; percent <= 2; percent += 2) {
            bench b;
            const uint64_t bit_ps = open_uart(&b, &random, n, percent);
            uint8_t bytes[BYTES] = {0x00, 0xff, 0x55, 0xaa, 0x80, 0x7f};
            rng_fill(&random, bytes + 6, BYTES - 6);
            for (size_t i = 0; i < BYTES; i++) {
                send_byte(&b, bytes[i], bit_ps);
                if (bench_chance(&b, 30))
                    bench_wait(&b, rng_below(&random, bit_ps));
            }
            bench_expect(&b, bytes, BYTES);
            bench_close(&b);
        }
    }
}

static void transmitter_leaves_no_gap_and_is_read_with_two_percent_error(void **state) {
    (void)state;
    rng random = rng_new(__func__);
    for (unsigned n = 0; n < UARTS; n++) {
        for (int percent = -2; percent <= 2; percent += 4) {
            bench b;
            const uint64_t bit_ps = open_uart(&b, &random, n, percent);
            uint64_t starts[BYTES];
            b.to_send_len = BYTES;
            for (size_t i = 0; i < BYTES; i++)
                assert_int_equal(receive_byte(&b, bit_ps, &starts[i]), b.to_send[i]);
            const uint64_t exact_ps = b.period_ps * divisors[n] * 10 * (BYTES - 1);
            assert_in_range(starts[BYTES - 1] - starts[0], exact_ps - bit_ps, exact_ps + bit_ps);
            bench_close(&b);
        }
    }
}

static void tx_pin_is_released_between_bytes(void **state) {
    (void)state;
    rng random = rng_new(__func__);
    bench b;
    uint64_t start_ps;
    const uint64_t bit_ps = open_uart(&b, &random, 0, 0);
    assert_int_equal(b.pins, PIN_BIT);
    b.to_send_len = 1;
    assert_int_equal(receive_byte(&b, bit_ps, &start_ps), b.to_send[0]);
    bench_wait(&b, bit_ps);
    assert_int_equal(b.pins, PIN_BIT);
    bench_close(&b);
}

static void break_and_glitch_deliver_nothing(void **state) {
    (void)state;
    rng random = rng_new(__func__);
    for (unsigned n = 0; n < UARTS; n++) {
        bench b;
        const uint64_t bit_ps = open_uart(&b, &random, n, 0);
        const uint8_t byte = 0xa5;
        hold(&b, false, 35 * bit_ps);
        hold(&b, true, bit_ps);
        hold(&b, false, b.period_ps);
        hold(&b, true, bit_ps);
        send_byte(&b, byte, bit_ps);
        bench_expect(&b, &byte, 1);
        bench_close(&b);
    }
}

static void reset_releases_the_tx_pin_and_drops_a_byte_begun_in_it(void **state) {
    (void)state;
    rng random = rng_new(__func__);
    bench b;
    const uint64_t bit_ps = open_uart(&b, &random, UARTS - 1, 0);
    b.to_send_len = BENCH_BYTES;
    bench_wait(&b, bit_ps / 2);
    assert_int_equal(b.pins, PIN_UART_DRIVE);
    b.locked = false;
    bench_wait_cycles(&b, 6);
    b.locked = true;
    for (unsigned cycle = 0; cycle < 1000; cycle++) {
        assert_int_equal(b.pins, PIN_BIT);
        bench_wait_cycles(&b, 1);
    }
    /* Its only falling edge comes in the last cycles of reset. */
    const uint8_t byte = 0x00;
    assert_true(b.rst);
    send_byte(&b, byte, bit_ps);
    assert_false(b.rst);
    bench_expect(&b, &byte, 0);
    bench_close(&b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(receiver_takes_two_percent_error_either_way),
        cmocka_unit_test(transmitter_leaves_no_gap_and_is_read_with_two_percent_error),
        cmocka_unit_test(tx_pin_is_released_between_bytes),
        cmocka_unit_test(break_and_glitch_deliver_nothing),
        cmocka_unit_test(reset_releases_the_tx_pin_and_drops_a_byte_begun_in_it),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
