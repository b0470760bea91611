#include "link.h"

#include "frame.h"
#include "mpsse.h"

#include <ftdi.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

enum {
    MEGA = 1000000,
    SLOW_BAUD = 115200,
    BAUD_SLACK_PERCENT = 2, /* that a board's UART puts up with */
    BRIDGE_LATENCY_MS = 16, /* that of an FTDI chip under Linux, which is the longest */
    UART_READ_BYTES = 2048,
    HOST_TURN_MS = 1, /* from submitting a transfer to its start on the bus */
    MICROFRAMES = 8,  /* of high speed, in a frame of 1 ms */
    MPSSE_LATENCY_MS = 1,
    ALL_PINS = 0xff,
    FIFO_BYTE_NS = 25, /* USB, not the FIFO's 60 MHz, sets this */
    FIFO_LATENCY_MS = 1,
    /* The low bits of an FT232H's first EEPROM word say what its channel is. */
    EEPROM_CHANNEL_MASK = 0x0f,
    EEPROM_BLANK = 0xffff
};

/* Each window lasts 6 ms or more, several times the host's turn-round. The FIFO's batch puts its
 * keystream requests into one USB packet. */
static const af_link templates[] = {
    [AF_UART] = {.rates = {12 * MEGA, 6 * MEGA, 3 * MEGA, MEGA, SLOW_BAUD},
                 .rate_count = 5,
                 .batch_frames = 1,
                 .depth = 4},
    [AF_SPI] = {.clocked = true,
                .rates = {30 * MEGA, 15 * MEGA, 10 * MEGA, 6 * MEGA},
                .rate_count = 4,
                .batch_frames = 1,
                .depth = AF_MAX_DEPTH},
    [AF_JTAG] = {.clocked = true,
                 .rates = {15 * MEGA, 10 * MEGA, 6 * MEGA},
                 .rate_count = 3,
                 .batch_frames = 1,
                 .depth = AF_MAX_DEPTH},
    [AF_FIFO] = {.rates = {60 * MEGA},
                 .rate_count = 1,
                 .batch_frames = AF_MAX_BATCH_FRAMES,
                 .depth = AF_MAX_DEPTH},
};

void af_link_set_rate(af_link *link, size_t index) {
    link->rate_index = index;
    const uint32_t rate = link->rates[index];
    if (link->clocked) {
        af_mpsse_set_clock(link->usb, rate);
        link->pipe->byte_ns = CHAR_BIT * AF_SECOND / rate;
    } else if (link->port->link == AF_UART) {
        link->pipe->ops->set_baud(link->pipe, rate);
    }
}

bool af_link_is_slow(const af_link *link) {
    return link->rates[link->rate_index] == SLOW_BAUD;
}

bool af_link_is_throttled(const af_link *link) {
    return link->usb && af_find_chip_type(link->port->product)->high_speed &&
           link->usb->packet_bytes < AF_HIGH_SPEED_PACKET;
}

/* The end of a reply waits in the chip for its latency timer, unless MPSSE is told to send it. The
 * host hears of it when the bus's frame ends. */
uint64_t af_link_round_trip_ns(const af_link *link, size_t bytes) {
    const af_usb *usb = link->usb;
    const uint64_t line_ns = HOST_TURN_MS * AF_MS + bytes * link->pipe->byte_ns;
    if (!usb)
        return line_ns + BRIDGE_LATENCY_MS * AF_MS;
    const uint64_t timer_ns = link->clocked ? 0 : usb->tick_ns;
    const uint64_t frame_ns =
        usb->packet_bytes < AF_HIGH_SPEED_PACKET ? AF_MS : AF_MS / MICROFRAMES;
    return line_ns + timer_ns + frame_ns;
}

static void drop_rates_above(af_link *link, uint32_t top) {
    size_t kept = 0;
    for (size_t i = 0; i < link->rate_count; i++)
        if (link->rates[i] <= top)
            link->rates[kept++] = link->rates[i];
    link->rate_count = kept;
}

static void start_uart(af_link *link) {
    af_usb *usb = link->usb;
    drop_rates_above(link, af_find_chip_type(link->port->product)->top_baud);
    /* A full-speed port is slower than this UART: only the chip's buffer prevents overrun. */
    if (af_link_is_throttled(link))
        link->depth = 1;
    af_usb_check(usb, ftdi_set_line_property2(usb->ftdi, BITS_8, STOP_BIT_1, NONE, BREAK_OFF));
    af_usb_check(usb, ftdi_setflowctrl(usb->ftdi, SIO_DISABLE_FLOW_CTRL));
    /* No flush: opening has reset the chip, and the protocol skips whatever has come since. */
    af_link_set_rate(link, 0);
    af_usb_start_reads(usb, UART_READ_BYTES);
}

/* A round trip takes as long as 40 KB on this link, so the requests that drive no pin share one. */
static aesflow_err start_fifo(af_usb *usb) {
    af_usb_queue_control(usb, SIO_SET_BITMODE_REQUEST, BITMODE_RESET << 8);
    af_usb_queue_control(usb, SIO_SET_LATENCY_TIMER_REQUEST, FIFO_LATENCY_MS);
    af_usb_queue_control(usb, SIO_RESET_REQUEST, SIO_TCOFLUSH);
    af_usb_queue_control(usb, SIO_RESET_REQUEST, SIO_TCIFLUSH);
    const uint16_t word = af_usb_read_eeprom(usb);
    if (!usb->pipe.fault && (word & EEPROM_CHANNEL_MASK) != CHANNEL_IS_FIFO)
        return af_fail(AESFLOW_ERR_INCOMPATIBLE,
                       "the FT232H's EEPROM %s; set its channel to 245 FIFO with ftdi_eeprom "
                       "(cha_type=FIFO) or FT_PROG, and plug it in again",
                       word == EEPROM_BLANK ? "is blank or missing, so it is not set to FIFO"
                                            : "is not set to FIFO");
    af_usb_set_mode(usb, ALL_PINS, BITMODE_SYNCFF);
    usb->tick_ns = FIFO_LATENCY_MS * AF_MS;
    usb->pipe.byte_ns = FIFO_BYTE_NS;
    af_usb_start_reads(usb, AF_USB_READ_BYTES);
    return AESFLOW_OK;
}

static aesflow_err start_clocked(af_link *link, const af_target *target) {
    af_usb *usb = link->usb;
    af_usb_set_latency(usb, MPSSE_LATENCY_MS);
    af_usb_check(usb, ftdi_tcioflush(usb->ftdi));
    /* Every pin starts as an input, so that none is driven before its level is set. */
    af_usb_set_mode(usb, 0, BITMODE_MPSSE);
    af_usb_start_reads(usb, AF_BURST_BYTES);
    const aesflow_err err = af_mpsse_start(usb, target, link->port);
    if (!err)
        af_link_set_rate(link, 0);
    return err;
}

aesflow_err af_link_start(af_link *out, af_usb *usb, const af_target *target, const af_port *port) {
    *out = templates[port->link];
    out->pipe = &usb->pipe;
    out->usb = usb;
    out->port = port;
    if (port->link == AF_FIFO)
        return start_fifo(usb);
    af_usb_set_mode(usb, 0, BITMODE_RESET);
    if (out->clocked)
        return start_clocked(out, target);
    start_uart(out);
    return AESFLOW_OK;
}

/* A board could otherwise be found at one rate, and timed and described at another. */
static bool takes_baud(af_pipe *pipe, uint32_t baud) {
    const uint64_t wanted_ns = AF_UART_BITS * AF_SECOND / baud;
    const uint64_t slack_ns = wanted_ns * BAUD_SLACK_PERCENT / 100;
    pipe->ops->set_baud(pipe, baud);
    return pipe->byte_ns + slack_ns >= wanted_ns && pipe->byte_ns <= wanted_ns + slack_ns;
}

void af_link_start_serial(af_link *out, af_pipe *pipe, const af_port *port, uint32_t usual_baud) {
    const af_link *uart = &templates[AF_UART];
    *out = *uart;
    out->pipe = pipe;
    out->port = port;
    out->rate_count = 0;
    if (takes_baud(pipe, usual_baud))
        out->rates[out->rate_count++] = usual_baud;
    for (size_t i = 0; i < uart->rate_count; i++)
        if (uart->rates[i] != usual_baud && takes_baud(pipe, uart->rates[i]))
            out->rates[out->rate_count++] = uart->rates[i];
    /* With none, the search ends as it does on a silent port. */
    if (!out->rate_count)
        out->rates[out->rate_count++] = SLOW_BAUD;
    af_link_set_rate(out, 0);
}

uint8_t *af_link_reserve(af_link *link, size_t len, size_t filler) {
    const size_t total = len + filler;
    uint8_t *space = link->clocked ? af_mpsse_burst(link->usb, link->port, total)
                                   : link->pipe->ops->reserve(link->pipe, total);
    memset(space + len, AF_FILLER, filler);
    link->sent += total;
    return space;
}

void af_link_flush(af_link *link) {
    if (link->clocked && link->usb->staged)
        af_mpsse_send_now(link->usb);
    link->pipe->ops->flush(link->pipe);
}

void af_link_resync(af_link *link) {
    if (link->port->link == AF_JTAG)
        af_mpsse_select_register(link->usb);
    af_link_reserve(link, 0, AF_MAX_REQUEST_BYTES);
}

void af_link_rate_text(char out[AF_RATE_TEXT_BYTES], const af_link *link, size_t index) {
    const unsigned rate = link->rates[index];
    if (rate < MEGA)
        (void)snprintf(out, AF_RATE_TEXT_BYTES, "%u baud", rate);
    else
        (void)snprintf(out, AF_RATE_TEXT_BYTES, "%u %s", rate / MEGA,
                       link->port->link == AF_UART ? "Mbaud" : "MHz");
}
