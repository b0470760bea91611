#include "mpsse.h"

#include "frame.h"

#include <ftdi.h>
#include <inttypes.h>
#include <string.h>

enum {
    /* Least significant bit first, out on the falling edge, in on the rising one. */
    SHIFT_BYTES = MPSSE_DO_WRITE | MPSSE_DO_READ | MPSSE_LSB | MPSSE_WRITE_NEG,
    WRITE_BITS = MPSSE_DO_WRITE | MPSSE_BITMODE | MPSSE_LSB | MPSSE_WRITE_NEG,
    WRITE_TMS = MPSSE_WRITE_TMS | MPSSE_BITMODE | MPSSE_LSB | MPSSE_WRITE_NEG,
    BAD_OPCODE = 0xaa,
    BAD_OPCODE_REPLY = 0xfa,
    COMPLAINT_BYTES = 2, /* that reply, and the opcode */
    COMMAND_BYTES = 3,
    CHIP_SELECT = 0x08,
    TOP_HZ = 30000000,
    SAFE_HZ = 6000000,
    IDCODE_BYTES = 4,
    IDCODE_TRIES = 3,
    ECP5_ER1 = 0x32,
    ANSWER_TIMEOUT_MS = 1000
};

/* A command counts its clocks from 0. */
#define CLOCKS(count) ((count)-1)

/* Walks of the JTAG state machine, with TMS for each clock from bit 0. */
static const uint8_t reset_to_idle[] = {WRITE_TMS, CLOCKS(6), 0x1f};
static const uint8_t idle_to_shift_dr[] = {WRITE_TMS, CLOCKS(3), 0x01};
static const uint8_t idle_to_shift_ir[] = {WRITE_TMS, CLOCKS(4), 0x03};
static const uint8_t shift_to_idle[] = {WRITE_TMS, CLOCKS(3), 0x03};

static uint8_t *reserve(af_usb *usb, size_t len) {
    return usb->pipe.ops->reserve(&usb->pipe, len);
}

static void put(af_usb *usb, const uint8_t *command, size_t len) {
    memcpy(reserve(usb, len), command, len);
}

void af_mpsse_set_clock(af_usb *usb, uint32_t hz) {
    put(usb, (const uint8_t[]){TCK_DIVISOR, (uint8_t)(TOP_HZ / hz - 1), 0}, COMMAND_BYTES);
}

void af_mpsse_send_now(af_usb *usb) {
    *reserve(usb, 1) = SEND_IMMEDIATE;
}

uint8_t *af_mpsse_burst(af_usb *usb, const af_port *port, size_t len) {
    const uint8_t select[] = {SET_BITS_LOW, (uint8_t)(port->idle & ~CHIP_SELECT), port->outputs};
    const uint8_t deselect[] = {SET_BITS_LOW, port->idle, port->outputs};
    const uint8_t shift[] = {SHIFT_BYTES, (uint8_t)(len - 1), (uint8_t)((len - 1) >> 8)};
    const bool spi = port->link == AF_SPI;
    uint8_t *burst = reserve(usb, sizeof select + sizeof shift + len + sizeof deselect);
    uint8_t *data = burst + sizeof select + sizeof shift;
    memcpy(burst, spi ? select : idle_to_shift_dr, COMMAND_BYTES);
    memcpy(burst + sizeof select, shift, COMMAND_BYTES);
    memcpy(data + len, spi ? deselect : shift_to_idle, COMMAND_BYTES);
    return data;
}

/* Sends what is queued, reads up to the engine's complaint of BAD_OPCODE, and returns the len bytes
 * after it. Whatever comes before was left by an earlier program. */
static uint32_t read_answer(af_usb *usb, size_t len) {
    const uint64_t deadline = usb->pipe.now_ns + ANSWER_TIMEOUT_MS * AF_MS;
    uint8_t recent[COMPLAINT_BYTES + IDCODE_BYTES] = {0};
    uint8_t bytes[AF_USB_READ_BYTES];
    af_mpsse_send_now(usb);
    usb->pipe.ops->flush(&usb->pipe);
    while (!usb->pipe.fault && usb->pipe.now_ns < deadline) {
        size_t count;
        if (!usb->pipe.ops->take(&usb->pipe, bytes, &count)) {
            usb->pipe.ops->poll(&usb->pipe, true);
            continue;
        }
        const size_t newest = COMPLAINT_BYTES + len - 1;
        for (size_t i = 0; i < count; i++) {
            memmove(recent, recent + 1, newest);
            recent[newest] = bytes[i];
        }
        if (recent[0] == BAD_OPCODE_REPLY && recent[1] == BAD_OPCODE)
            return af_load_le(recent + COMPLAINT_BYTES, len);
    }
    if (!usb->pipe.fault)
        usb->pipe.fault = AF_STALLED;
    return 0;
}

static aesflow_err fail_idcode(const af_target *target, const af_port *port, uint32_t idcode) {
    const af_board *board = target->board;
    if (idcode == 0 || idcode == UINT32_MAX)
        return af_fail(AESFLOW_ERR_ABSENT,
                       "no FPGA answers on the JTAG port (IDCODE %08" PRIx32 "); %s", idcode,
                       port->hint ? port->hint : "check that the board has power");
    char advice[64] = "check which board and part it is";
    const af_board *other;
    for (size_t i = 0; (other = af_board_at(i)); i++)
        if (other->id == board->id && other->idcode == idcode) {
            *advice = '\0';
            af_append(advice, sizeof advice, "name it as %s", other->name);
        }
    return af_fail(AESFLOW_ERR_INCOMPATIBLE,
                   "the FPGA's IDCODE is %08" PRIx32 ", but that of %s is %08" PRIx32 "; %s",
                   idcode, board->name, board->idcode, advice);
}

void af_mpsse_select_register(af_usb *usb) {
    put(usb, reset_to_idle, COMMAND_BYTES);
    put(usb, idle_to_shift_ir, COMMAND_BYTES);
    /* Seven bits here; the eighth, a 0, leaves with the first clock of the walk. */
    put(usb, (const uint8_t[]){WRITE_BITS, CLOCKS(7), ECP5_ER1}, COMMAND_BYTES);
    put(usb, shift_to_idle, COMMAND_BYTES);
}

static uint32_t read_idcode(af_usb *usb, const af_port *port) {
    af_mpsse_set_clock(usb, SAFE_HZ);
    put(usb, reset_to_idle, COMMAND_BYTES);
    *reserve(usb, 1) = BAD_OPCODE;
    memset(af_mpsse_burst(usb, port, IDCODE_BYTES), 0, IDCODE_BYTES);
    return read_answer(usb, IDCODE_BYTES);
}

aesflow_err af_mpsse_start(af_usb *usb, const af_target *target, const af_port *port) {
    const uint8_t setup[] = {DIS_DIV_5,    DIS_ADAPTIVE, DIS_3_PHASE,  LOOPBACK_END,
                             SET_BITS_LOW, port->idle,   port->outputs};
    put(usb, setup, sizeof setup);
    if (port->link == AF_SPI) {
        *reserve(usb, 1) = BAD_OPCODE;
        (void)read_answer(usb, 0);
        return AESFLOW_OK;
    }
    /* No CRC covers the IDCODE, so a wrong one is believed only when it stays wrong. */
    uint32_t idcode = 0;
    for (unsigned tries = 0; tries < IDCODE_TRIES && idcode != target->board->idcode; tries++)
        idcode = read_idcode(usb, port);
    if (usb->pipe.fault)
        return AESFLOW_OK;
    if (idcode != target->board->idcode)
        return fail_idcode(target, port, idcode);
    af_mpsse_select_register(usb);
    return AESFLOW_OK;
}
