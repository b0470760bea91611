/* bus.h: a master on either front end's bus, which is also the driver's way to it. It checks the
 * bus's rules in every cycle, and how soon each access is answered. */
#ifndef SOC_BUS_H
#define SOC_BUS_H

#include "aesflow_soc.h"
#include "rtl/pins.h"

/* A row of mk/configurations.mk. */
typedef struct {
    const char *name;
    const aesflow_model_type *model;
    unsigned width, key_bits, key_slots, user_width, table_rounds, mode, iv_depth;
    bool inverse, window;
} bus_config;

typedef struct {
    bool valid, ready, last, error;
    uint8_t id, user, keep[2], data[BLOCK];
} stream;

/* The ports of both buses. Wishbone's stand in the places of the nearest of AXI's. */
typedef struct {
    bool rst, wipe;
    bool aw_valid, w_valid, b_ready, ar_valid, r_ready, cyc, stb, we;
    uint8_t write_address, read_address, word_address, strobes;
    uint32_t write_data;

    bool irq, wipe_out;
    bool aw_ready, w_ready, b_valid, ar_ready, r_valid, ack;
    uint8_t b_response, r_response;
    uint32_t read_data;

    stream s, m;
} bus_ports;

typedef struct {
    const bus_config *config;
    pins model;
    bus_ports ports;
    bool is_wishbone;
    rng random;
    unsigned dawdling; /* the chance in a thousand that the master lets a cycle pass */
    uint64_t cycles, accesses, wipes_out;
    uint64_t wipe_at; /* the cycle in which the `wipe` port is to be high, or 0 */
    bool holds_wipe;
    uint64_t reset_before; /* the number of an access, or 0 */
    aesflow_soc soc;
} bus;

enum { BUS_BASE = 0x40000000, WHOLE_WORD = 0xf };

/* Powers a model up at random, and resets it. */
void bus_power_up(bus *b, const bus_config *config);

/* cmocka's fixtures. *state is a configuration, and becomes such a bus, which the driver then
 * reaches. */
int bus_open(void **state);
int bus_close(void **state);

/* The same, and then aesflow_soc_init(). */
int bus_open_driver(void **state);

void bus_cycle(bus *b);
void bus_idle(bus *b, uint64_t cycles);
void bus_reset(bus *b);

uint32_t bus_read(bus *b, unsigned offset);
void bus_write(bus *b, unsigned offset, uint32_t value);
void bus_write_lanes(bus *b, unsigned offset, uint32_t value, uint8_t strobes);

/* Polls STATUS until it has one of these bits, and returns it. */
uint32_t bus_await(bus *b, uint32_t status_bits);

/* Enables each bit in turn, and fails unless irq follows STATUS, which must be still. */
void bus_check_interrupt(bus *b);

/* Loads a random key through the driver, and returns it. */
aesflow_key bus_load_key(bus *b, unsigned slot);

/* Each runs the cases that suit the configuration, and returns how many failed. */
int run_register_cases(const bus_config *config);
int run_window_cases(const bus_config *config);
int run_stream_cases(const bus_config *config);

#define BUS_TEST(test, open)                                                                       \
    cmocka_unit_test_prestate_setup_teardown(test, open, bus_close, (void *)config)

#endif
