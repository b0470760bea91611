/* The libftdi and libusb of script.h. Being part of the program, these hide the real ones. */
#include "script.h"

#include <errno.h>
#include <ftdi.h>
#include <libusb.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PENDING = 128, CLOCKED_BYTES = 1 << 20, PRODUCT_STRING = 2, SERIAL_STRING = 3 };

script_state script;

static struct {
    struct libusb_transfer *pending[MAX_PENDING];
    size_t pending_count;
    size_t head, tail; /* of clocked_in */
    bool wired;
    size_t packet_bytes;
} chip;
static uint8_t clocked_in[CLOCKED_BYTES];

void script_reset(const char *device) {
    af_name name;
    af_target target;
    assert_int_equal(af_parse_name(&name, device), AESFLOW_OK);
    assert_int_equal(af_find_target(&target, &name), AESFLOW_OK);
    const af_port *port = target.board->ports;
    while (port->link != target.link)
        port++;
    script = (script_state){.chips = {{port->product, 5, "FT1", false}},
                            .eeprom = 0x0011,
                            .idcode = target.board->idcode,
                            .random = rng_new(device)};
    hex_decode(script.identity, sizeof script.identity, "414553460100200080f0fa0200020001");
    script.identity[AT_BOARD] = target.board->id;
    memset(&chip, 0, sizeof chip);
    board_reset();
}

bool script_fails(void) {
    return ++script.calls == script.fail_call;
}

/* The linker sends the driver's calls for random ids here. */
aesflow_err __wrap_af_random(uint8_t *out, size_t len, const char *purpose);

aesflow_err __wrap_af_random(uint8_t *out, size_t len, const char *purpose) {
    rng_fill(&script.random, out, len);
    return script_fails() ? af_fail(AESFLOW_ERR_SYSTEM, "no randomness for %s", purpose)
                          : AESFLOW_OK;
}

/* Finding and opening */

struct ftdi_context *ftdi_new(void) {
    errno = script.usb_errno;
    struct ftdi_context *ftdi = script.no_usb || errno ? NULL : calloc(1, sizeof *ftdi);
    script.contexts += ftdi != NULL;
    return ftdi;
}

void ftdi_free(struct ftdi_context *ftdi) {
    script.contexts--;
    free(ftdi);
}

ssize_t libusb_get_device_list(libusb_context *ctx, libusb_device ***list) {
    (void)ctx;
    if (!(*list = calloc(SCRIPT_MAX_CHIPS + 1, sizeof(libusb_device *))))
        return LIBUSB_ERROR_NO_MEM;
    ssize_t count = 0;
    for (; script.chips[count].product; count++)
        (*list)[count] = &script.chips[count];
    return count;
}

void libusb_free_device_list(libusb_device **list, int unref_devices) {
    (void)unref_devices;
    free(list);
}

int libusb_get_device_descriptor(libusb_device *dev, struct libusb_device_descriptor *desc) {
    *desc = (struct libusb_device_descriptor){.idVendor = 0x0403,
                                              .idProduct = dev->product,
                                              .iProduct = PRODUCT_STRING,
                                              .iSerialNumber = dev->serial ? SERIAL_STRING : 0};
    return script_fails() ? LIBUSB_ERROR_IO : 0;
}

uint8_t libusb_get_bus_number(libusb_device *dev) {
    (void)dev;
    return SCRIPT_BUS;
}

uint8_t libusb_get_device_address(libusb_device *dev) {
    return dev->address;
}

int libusb_open(libusb_device *dev, libusb_device_handle **dev_handle) {
    errno = script.open_errno;
    if (dev->denied || errno || script_fails())
        return dev->denied ? LIBUSB_ERROR_ACCESS : LIBUSB_ERROR_IO;
    *dev_handle = (libusb_device_handle *)dev;
    script.handles++;
    return 0;
}

void libusb_close(libusb_device_handle *dev_handle) {
    (void)dev_handle;
    script.handles--;
}

int libusb_get_string_descriptor_ascii(libusb_device_handle *dev_handle, uint8_t desc_index,
                                       unsigned char *data, int length) {
    const libusb_device *dev = (const libusb_device *)dev_handle;
    const char *text = desc_index == SERIAL_STRING ? dev->serial : "Dual\033RS232";
    return script_fails() ? LIBUSB_ERROR_IO : snprintf((char *)data, (size_t)length, "%s", text);
}

int ftdi_set_interface(struct ftdi_context *ftdi, enum ftdi_interface interface) {
    ftdi->in_ep = 2 * (int)interface;
    ftdi->out_ep = 0x80 | (ftdi->in_ep - 1);
    chip.wired = !script.channel || script.channel == 'A' + (int)interface - INTERFACE_A;
    return 0;
}

int ftdi_usb_open_dev(struct ftdi_context *ftdi, struct libusb_device *dev) {
    if (script.busy)
        return -5;
    if (libusb_open(dev, &ftdi->usb_dev))
        return -4;
    chip.packet_bytes = script.full_speed || dev->product == AF_FT231X ? 64 : 512;
    ftdi->max_packet_size = (unsigned)chip.packet_bytes;
    script.opened_address = dev->address;
    script.reattaches = ftdi->module_detach_mode == AUTO_DETACH_REATACH_SIO_MODULE;
    return 0;
}

int ftdi_usb_close(struct ftdi_context *ftdi) {
    assert_int_equal(chip.pending_count, 0);
    libusb_close(ftdi->usb_dev);
    return 0;
}

const char *ftdi_get_error_string(struct ftdi_context *ftdi) {
    (void)ftdi;
    return "scripted failure";
}

/* Control requests */

static int control(const struct ftdi_context *ftdi) {
    assert_non_null(ftdi->usb_dev);
    return script.unplugged || script_fails() ? -1 : 0;
}

int ftdi_set_bitmode(struct ftdi_context *ftdi, unsigned char bitmask, unsigned char mode) {
    (void)bitmask;
    script.bit_mode = mode;
    script.user_register = false;
    return control(ftdi);
}

int ftdi_set_baudrate(struct ftdi_context *ftdi, int baudrate) {
    script.rate = (uint32_t)baudrate;
    return control(ftdi);
}

int ftdi_set_latency_timer(struct ftdi_context *ftdi, unsigned char latency) {
    assert_int_not_equal(latency, 0);
    return control(ftdi);
}

int ftdi_set_line_property2(struct ftdi_context *ftdi, enum ftdi_bits_type bits,
                            enum ftdi_stopbits_type sbit, enum ftdi_parity_type parity,
                            enum ftdi_break_type break_type) {
    assert_true(bits == BITS_8 && sbit == STOP_BIT_1 && parity == NONE && break_type == BREAK_OFF);
    return control(ftdi);
}

int ftdi_setflowctrl(struct ftdi_context *ftdi, int flowctrl) {
    assert_int_equal(flowctrl, SIO_DISABLE_FLOW_CTRL);
    return control(ftdi);
}

int ftdi_tcioflush(struct ftdi_context *ftdi) {
    chip.head = chip.tail;
    return control(ftdi);
}

/* One that came as a libusb transfer. */
static void run_control(uint8_t *setup) {
    if (setup[1] == SIO_SET_BITMODE_REQUEST)
        script.bit_mode = setup[3];
    if (setup[1] == SIO_READ_EEPROM_REQUEST) {
        assert_int_equal(setup[4] | setup[5], 0);
        setup[LIBUSB_CONTROL_SETUP_SIZE] = (uint8_t)script.eeprom;
        setup[LIBUSB_CONTROL_SETUP_SIZE + 1] = (uint8_t)(script.eeprom >> 8);
    }
}

/* Data */

static void clock_in(uint8_t byte) {
    clocked_in[chip.tail++ % CLOCKED_BYTES] = byte;
}

enum { FIRST_JTAG_BOARD = 3 };
/* The MPSSE's commands, by FTDI's AN 108. It answers one that it lacks with BAD_COMMAND and that
 * byte. */
enum {
    SHIFT_BYTES = 0x39,
    SET_DIVISOR = 0x86,
    SET_PINS = 0x80,
    WRITE_TMS = 0x4b,
    WRITE_BITS = 0x1b
};
enum { NO_COMMAND = 0xaa, BAD_COMMAND = 0xfa };

static void shift(const uint8_t *bytes, size_t len) {
    for (size_t i = 0; i < len; i++) {
        uint8_t byte = 0xff;
        if (script.identity[AT_BOARD] >= FIRST_JTAG_BOARD && !script.user_register) {
            byte = (uint8_t)(script.idcode >> 8 * (i % 4));
            byte ^= script.idcode_glitches && script.idcode_glitches--;
        } else {
            (void)board_transmit(&byte);
            board_receive(bytes[i]);
        }
        clock_in(byte);
    }
}

/* The driver never splits a command between transfers. */
static void run_mpsse(const uint8_t *at, const uint8_t *end) {
    while (at < end) {
        const uint8_t opcode = *at++;
        if (opcode == SHIFT_BYTES) {
            const size_t len = (size_t)(at[0] | at[1] << 8) + 1;
            shift(at + 2, len);
            at += 2 + len;
        } else if (opcode == SET_DIVISOR) {
            script.rate = 30000000u / (at[0] + 1u);
            at += 2;
        } else if (opcode == SET_PINS || opcode == WRITE_TMS || opcode == WRITE_BITS) {
            script.user_register |= opcode == WRITE_BITS;
            at += 2;
        } else if (opcode == NO_COMMAND) {
            clock_in(BAD_COMMAND);
            clock_in(opcode);
        }
    }
}

static void write_out(const uint8_t *bytes, size_t len) {
    if (script.swallows)
        return;
    if (script.bit_mode == BITMODE_MPSSE)
        run_mpsse(bytes, bytes + len);
    else if (chip.wired && (!script.baud || script.baud == script.rate))
        for (size_t i = 0; i < len; i++)
            board_receive(bytes[i]);
}

static bool next_byte(uint8_t *byte) {
    if (script.bit_mode != BITMODE_MPSSE)
        return board_transmit(byte);
    if (chip.head == chip.tail)
        return false;
    *byte = clocked_in[chip.head++ % CLOCKED_BYTES];
    return true;
}

/* The status bytes are both sync values, so any that entered the data would be noticed. */
static int read_in(uint8_t *bytes, size_t size) {
    size_t len = 0;
    do {
        if (len % chip.packet_bytes == 0) {
            bytes[len++] = 0x5a;
            bytes[len++] = 0xa5;
        }
    } while (next_byte(bytes + len) && ++len < size);
    return (int)len;
}

struct libusb_transfer *libusb_alloc_transfer(int iso_packets) {
    (void)iso_packets;
    struct libusb_transfer *transfer = calloc(1, sizeof *transfer);
    script.transfers += transfer != NULL;
    return transfer;
}

void libusb_free_transfer(struct libusb_transfer *transfer) {
    script.transfers--;
    free(transfer);
}

int libusb_submit_transfer(struct libusb_transfer *transfer) {
    if (script.unplugged || script_fails())
        return script.unplugged ? LIBUSB_ERROR_NO_DEVICE : LIBUSB_ERROR_IO;
    for (size_t i = 0; i < chip.pending_count; i++)
        assert_ptr_not_equal(chip.pending[i], transfer);
    transfer->status = LIBUSB_TRANSFER_COMPLETED;
    transfer->actual_length = 0;
    chip.pending[chip.pending_count++] = transfer;
    return 0;
}

int libusb_cancel_transfer(struct libusb_transfer *transfer) {
    if (!script.ignores_cancel)
        transfer->status = LIBUSB_TRANSFER_CANCELLED;
    return 0;
}

/* Whether the transfer ends now. Each wait finishes every write and the oldest read. */
static bool advance(struct libusb_transfer *transfer, bool waiting, bool *has_read) {
    const bool reading = transfer->endpoint & LIBUSB_ENDPOINT_IN;
    if (script.unplugged)
        transfer->status = LIBUSB_TRANSFER_NO_DEVICE;
    if (transfer->status != LIBUSB_TRANSFER_COMPLETED)
        return true;
    if (!waiting || script.mute || (reading ? *has_read : script.deaf && transfer->endpoint))
        return false;
    if (script_fails())
        transfer->status = LIBUSB_TRANSFER_ERROR;
    else if (!transfer->endpoint)
        run_control(transfer->buffer);
    else if (reading)
        transfer->actual_length = read_in(transfer->buffer, (size_t)transfer->length);
    else
        write_out(transfer->buffer, (size_t)transfer->length);
    *has_read |= reading;
    return true;
}

int libusb_handle_events_timeout_completed(libusb_context *ctx, struct timeval *tv,
                                           int *completed) {
    (void)ctx;
    if (completed)
        *completed = 0;
    const bool waiting = tv->tv_sec || tv->tv_usec;
    if ((script.waits += waiting) > 1000000)
        fail_msg("the driver waits without end");
    if (script.interruptions && script.interruptions--)
        return LIBUSB_ERROR_INTERRUPTED;
    if (script_fails())
        return LIBUSB_ERROR_IO;
    size_t kept = 0;
    bool has_read = false;
    for (size_t i = 0; i < chip.pending_count; i++) {
        struct libusb_transfer *transfer = chip.pending[i];
        if (advance(transfer, waiting, &has_read))
            transfer->callback(transfer);
        else
            chip.pending[kept++] = transfer;
    }
    chip.pending_count = kept;
    return 0;
}
