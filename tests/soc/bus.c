#include "bus.h"

#include <stdlib.h>

enum { MAP_BYTES = 256, MOST_POLLS = 10000 };

#define AT(field) offsetof(bus_ports, field)
static const pin inputs[] = {{"rst", AT(rst)},
                             {"wipe", AT(wipe)},
                             {"s_axil_awvalid", AT(aw_valid)},
                             {"s_axil_awaddr", AT(write_address)},
                             {"s_axil_wvalid", AT(w_valid)},
                             {"s_axil_wdata", AT(write_data)},
                             {"s_axil_wstrb", AT(strobes)},
                             {"s_axil_bready", AT(b_ready)},
                             {"s_axil_arvalid", AT(ar_valid)},
                             {"s_axil_araddr", AT(read_address)},
                             {"s_axil_rready", AT(r_ready)},
                             {"wb_cyc", AT(cyc)},
                             {"wb_stb", AT(stb)},
                             {"wb_we", AT(we)},
                             {"wb_adr", AT(word_address)},
                             {"wb_sel", AT(strobes)},
                             {"wb_dat_w", AT(write_data)},
                             {"s_axis_tvalid", AT(s.valid)},
                             {"s_axis_tdata", AT(s.data)},
                             {"s_axis_tkeep", AT(s.keep)},
                             {"s_axis_tlast", AT(s.last)},
                             {"s_axis_tid", AT(s.id)},
                             {"s_axis_tuser", AT(s.user)},
                             {"m_axis_tready", AT(m.ready)},
                             {0}};
static const pin outputs[] = {{"irq", AT(irq)},
                              {"wipe_out", AT(wipe_out)},
                              {"s_axil_awready", AT(aw_ready)},
                              {"s_axil_wready", AT(w_ready)},
                              {"s_axil_bvalid", AT(b_valid)},
                              {"s_axil_bresp", AT(b_response)},
                              {"s_axil_arready", AT(ar_ready)},
                              {"s_axil_rvalid", AT(r_valid)},
                              {"s_axil_rdata", AT(read_data)},
                              {"s_axil_rresp", AT(r_response)},
                              {"wb_dat_r", AT(read_data)},
                              {"wb_ack", AT(ack)},
                              {"s_axis_tready", AT(s.ready)},
                              {"m_axis_tvalid", AT(m.valid)},
                              {"m_axis_tdata", AT(m.data)},
                              {"m_axis_tkeep", AT(m.keep)},
                              {"m_axis_tlast", AT(m.last)},
                              {"m_axis_tid", AT(m.id)},
                              {"m_axis_tuser", AT(m.user)},
                              {"m_error", AT(m.error)},
                              {0}};

/* The one that the driver reaches. */
static bus *the_bus;

void bus_cycle(bus *b) {
    b->ports.wipe = ++b->cycles == b->wipe_at || b->holds_wipe;
    const bool still = pins_cycle(&b->model, &b->ports, &b->ports);
    assert_true(still || b->is_wishbone);
    b->wipes_out += b->ports.wipe_out;
    if (b->config->window) {
        assert_false(b->ports.s.ready || b->ports.m.valid);
    }
}

static bool dawdles(bus *b) {
    return chance(&b->random, b->dawdling);
}

/* What is not valid is noise. On Wishbone that includes one of cyc and stb. */
static void make_noise(bus *b) {
    bus_ports *p = &b->ports;
    const uint64_t noise = rng_next(&b->random);
    p->write_data = (uint32_t)noise;
    p->write_address = p->read_address = p->word_address = (uint8_t)(noise >> 32);
    p->strobes = noise >> 40 & 1 ? WHOLE_WORD : 0;
    p->we = noise >> 41 & 1;
    p->cyc = noise >> 42 & 1;
    p->stb = !p->cyc && noise >> 43 & 1;
    p->b_ready = noise >> 44 & 1;
    p->r_ready = noise >> 45 & 1;
}

void bus_idle(bus *b, uint64_t cycles) {
    for (uint64_t n = 0; n < cycles; n++) {
        make_noise(b);
        bus_cycle(b);
        assert_false(b->ports.ack || b->ports.b_valid || b->ports.r_valid);
        assert_int_equal(b->ports.read_data, 0);
    }
}

/* The master may be in mid-access. */
void bus_reset(bus *b) {
    bus_ports *p = &b->ports;
    make_noise(b);
    p->rst = p->cyc = p->stb = p->aw_valid = p->w_valid = p->ar_valid = true;
    bus_cycle(b);
    assert_false(p->ack || p->aw_ready || p->w_ready || p->b_valid || p->r_valid || p->read_data);
    p->rst = p->cyc = p->stb = p->aw_valid = p->w_valid = p->ar_valid = false;
}

static uint32_t wishbone_access(bus *b, unsigned offset, bool writes) {
    bus_ports *p = &b->ports;
    p->cyc = p->stb = true;
    p->we = writes;
    p->word_address = (uint8_t)(offset / sizeof(uint32_t));
    pins_settle(&b->model, p, p);
    assert_false(p->ack);
    bus_cycle(b);
    assert_true(p->ack);
    const uint32_t value = p->read_data;

    /* Now and then it gives up instead, which changes nothing but the acknowledge. */
    if (dawdles(b)) {
        *(dawdles(b) ? &p->cyc : &p->stb) = false;
        pins_settle(&b->model, p, p);
        assert_false(p->ack);
    }
    bus_cycle(b);
    p->cyc = p->stb = false;
    return value;
}

static void axil_write(bus *b, unsigned offset) {
    bus_ports *p = &b->ports;
    p->write_address = (uint8_t)offset;
    while (!p->aw_valid || !p->w_valid) {
        assert_false(p->aw_ready || p->w_ready || p->b_valid);
        p->aw_valid |= !dawdles(b);
        p->w_valid |= !dawdles(b);
        bus_cycle(b);
    }
    assert_true(p->aw_ready && p->w_ready && !p->b_valid);
    bus_cycle(b);
    do {
        assert_true(p->b_valid && p->b_response == 0 && !p->aw_ready && !p->w_ready);
        /* While the response waits, so must another write. */
        make_noise(b);
        p->b_ready = !dawdles(b);
        p->aw_valid = p->w_valid = !p->b_ready;
        bus_cycle(b);
    } while (!p->b_ready);
    assert_false(p->b_valid);
}

static uint32_t axil_read(bus *b, unsigned offset) {
    bus_ports *p = &b->ports;
    p->read_address = (uint8_t)offset;
    p->ar_valid = true;
    assert_true(p->ar_ready);
    bus_cycle(b);
    const uint32_t value = p->read_data;
    do {
        assert_true(p->r_valid && p->r_response == 0 && !p->ar_ready);
        assert_int_equal(p->read_data, value);
        /* While the response waits, so must another read. */
        make_noise(b);
        p->r_ready = !dawdles(b);
        p->ar_valid = !p->r_ready;
        bus_cycle(b);
    } while (!p->r_ready);
    assert_false(p->r_valid);
    return value;
}

static void begin_access(bus *b) {
    if (++b->accesses == b->reset_before) {
        bus_reset(b);
    }
    while (dawdles(b)) {
        bus_idle(b, 1);
    }
    make_noise(b);
}

uint32_t bus_read(bus *b, unsigned offset) {
    begin_access(b);
    return b->is_wishbone ? wishbone_access(b, offset, false) : axil_read(b, offset);
}

void bus_write_lanes(bus *b, unsigned offset, uint32_t value, uint8_t strobes) {
    begin_access(b);
    b->ports.write_data = value;
    b->ports.strobes = strobes;
    if (b->is_wishbone) {
        assert_int_equal(wishbone_access(b, offset, true), 0);
    } else {
        axil_write(b, offset);
    }
}

void bus_write(bus *b, unsigned offset, uint32_t value) {
    bus_write_lanes(b, offset, value, WHOLE_WORD);
}

uint32_t bus_await(bus *b, uint32_t status_bits) {
    for (unsigned polls = 0;; polls++) {
        assert_true(polls < MOST_POLLS);
        const uint32_t status = bus_read(b, AESFLOW_SOC_STATUS);
        if (status & status_bits) {
            return status;
        }
    }
}

void bus_check_interrupt(bus *b) {
    const uint32_t status = bus_read(b, AESFLOW_SOC_STATUS);
    for (uint32_t bit = 1; bit; bit <<= 1) {
        aesflow_soc_interrupt_on(&b->soc, bit);
        const uint32_t enabled = bit & AESFLOW_SOC_IRQ_ENABLE_MASK;
        assert_int_equal(bus_read(b, AESFLOW_SOC_IRQ_ENABLE), enabled);
        assert_int_equal(b->ports.irq, (status & enabled) != 0);
    }
}

/* Beside the device lies memory that reads as zero, and must not be written. */
uint32_t aesflow_soc_bus_read(uintptr_t address) {
    return address - BUS_BASE < MAP_BYTES ? bus_read(the_bus, (unsigned)(address - BUS_BASE)) : 0;
}

void aesflow_soc_bus_write(uintptr_t address, uint32_t value) {
    assert_true(address - BUS_BASE < MAP_BYTES);
    bus_write(the_bus, (unsigned)(address - BUS_BASE), value);
}

aesflow_key bus_load_key(bus *b, unsigned slot) {
    const aesflow_key key = rng_key(&b->random, b->config->key_bits / 8);
    assert_int_equal(aesflow_soc_load_key(&b->soc, slot, key.bytes, key.len), AESFLOW_SOC_OK);
    return key;
}

void bus_power_up(bus *b, const bus_config *config) {
    static uint64_t opened; /* so that each case has another power-up */
    *b = (bus){.config = config};
    b->random = rng_new(b->config->name);
    b->random.state += opened++;
    b->dawdling = ALWAYS / 8;
    pins_open(&b->model, b->config->model, inputs, outputs, &b->random);
    b->is_wishbone = b->config->model->port(b->model.model, "wb_ack").bytes != NULL;

    b->ports.rst = true;
    pins_cycle(&b->model, &b->ports, &b->ports);
    b->ports.rst = false;
}

int bus_open(void **state) {
    the_bus = malloc(sizeof *the_bus);
    assert_non_null(the_bus);
    bus_power_up(the_bus, *state);
    *state = the_bus;
    return 0;
}

int bus_open_driver(void **state) {
    bus_open(state);
    assert_int_equal(aesflow_soc_init(&the_bus->soc, BUS_BASE), AESFLOW_SOC_OK);
    return 0;
}

int bus_close(void **state) {
    bus *b = *state;
    pins_close(&b->model);
    free(b);
    return 0;
}
