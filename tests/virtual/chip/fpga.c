/* Loads and clocks a board model. */
#include "fpga.h"

#include <dlfcn.h>

enum {
    /* Longer than anything that the gateware does unseen, but for what shows on PROBE_BUSY. */
    QUIET_CYCLES = 2048,
    /* An iCE40's block RAM reads zero for this long after configuration. */
    COLD_CYCLES = 100
};

static void evaluate(struct fpga *fpga, model_word outputs[OUT_WORDS]) {
    const model_word inputs[3] = {{fpga->drive, 0}};
    fpga->type->update(fpga->model, inputs, outputs);
    if (outputs[OUT_SENSE].bits != fpga->sense)
        fpga->quiet = 0;
    fpga->sense = outputs[OUT_SENSE].bits;
    fpga->probe = outputs[OUT_PROBE].bits;
}

void fpga_settle(struct fpga *fpga) {
    model_word outputs[OUT_WORDS];
    if (!fpga->blank)
        evaluate(fpga, outputs);
}

void fpga_erase(struct fpga *fpga) {
    fpga->blank = true;
    fpga->sense = SENSE_STROBES;
    fpga->probe = 0;
}

static picos period_of(double asked_hz, double own_hz) {
    return (picos)((double)SECOND / (asked_hz > 0 ? asked_hz : own_hz) + 0.5);
}

void fpga_configure(struct fpga *fpga) {
    if (fpga->model)
        model_close(fpga->type, fpga->model);
    fpga->model = model_open(fpga->type);
    fpga->blank = false;
    fpga->drive &= ~(uint32_t)(DRIVE_CLOCK | DRIVE_FAST_CLOCK | DRIVE_CLKOUT);
    fpga->age = fpga->quiet = 0;

    model_word outputs[OUT_WORDS];
    evaluate(fpga, outputs);
    const double fast_hz = 1e6 * (fpga->probe >> PROBE_FAST_MHZ_SHIFT);
    fpga->period = period_of(fpga->settings.clock_hz, outputs[OUT_CLOCK_HZ].bits);
    fpga->fast_period = fast_hz > 0 ? period_of(fpga->settings.fast_hz, fast_hz) : NEVER;
    fpga->baud = outputs[OUT_BAUD].bits;
    fpga->link = (enum link)(fpga->probe >> PROBE_LINK_SHIFT & 3);
}

struct fpga *fpga_load(const char *path, const struct fpga_settings *settings) {
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        fail("%s; build that model with make", dlerror());
    struct fpga *fpga = allocate(sizeof *fpga);
    fpga->type = dlsym(library, "board_model");
    if (!fpga->type)
        fail("%s is not a board model", path);
    fpga->settings = *settings;
    fpga->drive = DRIVE_DATA | DRIVE_RXF_N | DRIVE_TXE_N;
    fpga_configure(fpga);
    fpga->next_edge = 1 + noise() % fpga->period;
    fpga->next_fast_edge = fpga->fast_period == NEVER ? NEVER : 1 + noise() % fpga->fast_period;
    return fpga;
}

bool fpga_is_idle(const struct fpga *fpga) {
    return fpga->blank || (fpga->quiet >= QUIET_CYCLES && !fpga->settings.never_skip);
}

static void skip_edges(picos *next, picos period, picos until) {
    if (*next <= until)
        *next += ((until - *next) / period + 1) * period;
}

/* No pin is on the fast clock, so its edges need to be run only before each of the other's. */
static void catch_up_fast_clock(struct fpga *fpga) {
    for (; fpga->next_fast_edge < fpga->next_edge; fpga->next_fast_edge += fpga->fast_period) {
        fpga->drive ^= DRIVE_FAST_CLOCK;
        fpga_settle(fpga);
    }
}

static void clock_once(struct fpga *fpga) {
    catch_up_fast_clock(fpga);
    if (fpga->probe & PROBE_HEARD && fpga->settings.record)
        fputc((int)(fpga->probe & PROBE_BYTE), fpga->settings.record);
    fpga->quiet = fpga->probe & PROBE_BUSY ? 0 : fpga->quiet + 1;
    fpga->drive ^= DRIVE_CLOCK;
    fpga_settle(fpga);
    fpga->next_edge += fpga->period;
    counters.cycles++;
    if (fpga->age++ < COLD_CYCLES && fpga->probe & PROBE_AWAKE)
        fail("the engine left reset while block RAM still reads zero");
}

picos fpga_run(struct fpga *fpga, picos until) {
    const uint32_t before = fpga->sense;
    while (fpga->next_edge <= until) {
        if (fpga_is_idle(fpga)) {
            skip_edges(&fpga->next_edge, fpga->period, until);
            skip_edges(&fpga->next_fast_edge, fpga->fast_period, until);
            break;
        }
        clock_once(fpga);
        if (fpga->sense != before)
            return fpga->next_edge - fpga->period;
    }
    return until;
}
