/* several.c: three models of `make model` and that of aesflow_sim.h in one program, as a user would
 * write it. They run in turn, and each leaves a waveform, which model.sh replays on the RTL. */
#include "aesflow_sim.h"
#include "aesflow_wishbone_model.h"
#include "gcm.h"
#include "narrow.h"

#include <stdlib.h>

enum {
    CYCLES = 1500,
    KEY_OFFSET = 0x20,
    KEY_COMMAND = 0x18,
    IV_OFFSET = 0x40,
    IN_LAST_4 = 0x70,
    STATUS = 0x08,
    OUT_DATA = 0x58
};

static uint32_t noise(void) {
    static uint32_t state = 197;
    state = state * 1664525 + 1013904223;
    return state >> 8 ^ state << 24;
}

static void fill(uint8_t *bytes, size_t size) {
    for (size_t n = 0; n < size; n++) {
        bytes[n] = (uint8_t)noise();
    }
}

static bool one_in(uint32_t chances) {
    return noise() % chances == 0;
}

static FILE *waveform(const char *path) {
    FILE *file = fopen(path, "w");
    if (!file) {
        exit(EXIT_FAILURE);
    }
    return file;
}

static void drive_gcm(gcm *core, uint64_t cycle) {
    core->in = (gcm_inputs){.rst = cycle == 0,
                            .key_valid = cycle == 4,
                            .iv_valid = true,
                            .aad_bytes = (uint16_t)(noise() % 40),
                            .decrypt = one_in(2),
                            .s_axis_tvalid = cycle > 4 && one_in(4),
                            .s_axis_tkeep = {0xff, 0xff},
                            .s_axis_tlast = one_in(3),
                            .s_axis_tuser = {one_in(2)},
                            .m_axis_tready = one_in(2)};
    fill(core->in.key, sizeof core->in.key);
    fill(core->in.iv, sizeof core->in.iv);
    fill(core->in.s_axis_tdata, sizeof core->in.s_axis_tdata);
}

static void drive_hold(narrow *hold, uint64_t cycle) {
    hold->in = (narrow_inputs){.rst = cycle == 0,
                               .s_axis_tvalid = one_in(2),
                               .s_axis_tdata = {(uint8_t)noise()},
                               .s_axis_tkeep = {1},
                               .s_axis_tlast = one_in(5),
                               .s_axis_tid = (uint8_t)noise(),
                               .s_error = one_in(3),
                               .m_axis_tready = one_in(2)};
}

/* A key, an IV and a word, and then reads. Each access takes two cycles. */
static void drive_bus(aesflow_wishbone_model *bus, uint64_t cycle) {
    static const uint8_t writes[] = {
        STATUS,      STATUS,    KEY_OFFSET,    KEY_OFFSET + 4, KEY_OFFSET + 8, KEY_OFFSET + 12,
        KEY_COMMAND, IV_OFFSET, IV_OFFSET + 4, IV_OFFSET + 8,  IV_OFFSET + 12, IN_LAST_4};
    const uint64_t access = cycle / 2;
    const bool is_write = access < sizeof writes;
    const uint8_t offset = is_write ? writes[access] : access % 2 ? STATUS : OUT_DATA;
    if (cycle % 2 == 0) {
        bus->in = (aesflow_wishbone_model_inputs){.rst = cycle == 0,
                                                  .wb_cyc = cycle > 0,
                                                  .wb_stb = true,
                                                  .wb_we = is_write,
                                                  .wb_adr = offset / 4,
                                                  .wb_sel = 0xf,
                                                  .wb_dat_w = offset == KEY_COMMAND ? 0 : noise()};
    }
}

static void drive_sim(aesflow_sim *sim, uint64_t cycle) {
    aesflow_sim_inputs in = {.rst = cycle == 0,
                             .key_valid = cycle == 4,
                             .s_axis_tvalid = one_in(2),
                             .s_axis_tlast = one_in(2),
                             .m_axis_tready = one_in(2)};
    fill(in.key, sizeof in.key);
    fill(in.s_axis_tdata, sizeof in.s_axis_tdata);
    aesflow_sim_set(sim, &in);
}

int main(void) {
    gcm *core = gcm_open();
    narrow *hold = narrow_open();
    aesflow_wishbone_model *bus = aesflow_wishbone_model_open();
    aesflow_sim *sim = NULL;
    if (!core || !hold || !bus || aesflow_sim_open(&sim, 32) != AESFLOW_SIM_OK) {
        return EXIT_FAILURE;
    }
    gcm_trace(core, waveform("gcm.vcd"));
    narrow_trace(hold, waveform("hold.vcd"));
    aesflow_wishbone_model_trace(bus, waveform("bus.vcd"));
    aesflow_sim_trace(sim, waveform("sim.vcd"));

    for (uint64_t cycle = 0; cycle < CYCLES; cycle++) {
        drive_gcm(core, cycle);
        drive_hold(hold, cycle);
        drive_bus(bus, cycle);
        drive_sim(sim, cycle);
        gcm_tick(core);
        narrow_tick(hold);
        aesflow_wishbone_model_tick(bus);
        aesflow_sim_tick(sim);
    }

    const aesflow_model_port found = aesflow_model_of_gcm.port(core, "aad_bytes");
    const bool finds =
        found.bytes == (uint8_t *)&core->in.aad_bytes && found.bits == 16 &&
        aesflow_model_of_gcm.port(core, "m_error").bytes == (uint8_t *)&core->out.m_error &&
        !aesflow_model_of_gcm.port(core, "clk").bytes;
    const bool counts = gcm_cycles(core) == CYCLES;
    gcm_close(core);
    narrow_close(hold);
    narrow_close(NULL);
    aesflow_wishbone_model_close(bus);
    aesflow_sim_close(sim);
    return finds && counts ? EXIT_SUCCESS : EXIT_FAILURE;
}
