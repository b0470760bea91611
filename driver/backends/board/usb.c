#include "usb.h"

#include "base/fork.h"

#include <ftdi.h>
#include <libusb.h>
#include <stdlib.h>
#include <string.h>

enum {
    STATUS_BYTES = 2,
    EEPROM_WORD_BYTES = 2,
    /* For a request, with all the filler and commands that may come before it. */
    SPARE_WRITES = 4,
    MICROFRAME_NS = 125000,
    /* Longer than any latency timer that we set, so it runs out only if the chip is mute. */
    SLEEP_MS = 50,
    MOST_LATENCY_MS = 16,
    CONTROL_TIMEOUT_MS = 2000,
    CANCEL_TIMEOUT_MS = 2000,
    /* Results of ftdi_usb_open_dev(). */
    OPEN_FAILED = -4,
    CLAIM_FAILED = -5
};

static void set_fault(af_usb *usb, bool gone) {
    if (!usb->pipe.fault)
        usb->pipe.fault = gone ? AF_UNPLUGGED : AF_USB_FAILED;
}

void af_usb_check(af_usb *usb, int result) {
    if (result < 0)
        set_fault(usb, false);
}

void af_usb_set_mode(af_usb *usb, uint8_t outputs, uint8_t mode) {
    if (usb->pipe.fault)
        return;
    af_usb_check(usb, ftdi_set_bitmode(usb->ftdi, outputs, mode));
    usb->mode_is_reset = !usb->pipe.fault && mode == BITMODE_RESET;
}

static void LIBUSB_CALL on_completion(struct libusb_transfer *transfer) {
    af_usb_slot *slot = transfer->user_data;
    af_usb *usb = slot->usb;
    slot->pending = false;
    usb->completions++;
    if (!(transfer->endpoint & LIBUSB_ENDPOINT_IN)) {
        usb->pipe.writes_pending--;
        usb->pipe.wrote_ns = usb->pipe.now_ns;
    } else if (slot->dirty < (size_t)transfer->actual_length) {
        slot->dirty = (size_t)transfer->actual_length;
    }
    if (transfer->status != LIBUSB_TRANSFER_COMPLETED)
        set_fault(usb, transfer->status == LIBUSB_TRANSFER_NO_DEVICE);
}

/* For endpoint 0 the data is a setup packet, which gives the length. */
static bool submit(af_usb_slot *slot, int endpoint, size_t len) {
    af_usb *usb = slot->usb;
    if (usb->pipe.fault)
        return false;
    if (endpoint)
        libusb_fill_bulk_transfer(slot->transfer, usb->ftdi->usb_dev, (unsigned char)endpoint,
                                  slot->data, (int)len, on_completion, slot, 0);
    else
        libusb_fill_control_transfer(slot->transfer, usb->ftdi->usb_dev, slot->data, on_completion,
                                     slot, 0);
    const int status = libusb_submit_transfer(slot->transfer);
    if (status < 0)
        set_fault(usb, status == LIBUSB_ERROR_NO_DEVICE);
    slot->pending = status == 0;
    return slot->pending;
}

static bool allocate_slots(af_usb *usb, af_usb_slot *slots, size_t count, size_t bytes) {
    for (size_t i = 0; i < count; i++) {
        slots[i] =
            (af_usb_slot){.usb = usb, .transfer = libusb_alloc_transfer(0), .data = malloc(bytes)};
        if (!slots[i].transfer || !slots[i].data)
            return false;
    }
    return true;
}

static void free_slots(af_usb_slot *slots, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (slots[i].transfer)
            libusb_free_transfer(slots[i].transfer);
        free(slots[i].data);
    }
}

static void free_usb(af_usb *usb) {
    free_slots(usb->reads, AF_USB_READS);
    free_slots(usb->writes, AF_USB_WRITES);
    free(usb);
}

static aesflow_err fail_open(const af_choice *choice, char channel, int result) {
    const af_chip *chip = &choice->chip;
    if (result == CLAIM_FAILED)
        return af_fail(AESFLOW_ERR_BUSY,
                       "channel %c of the %s at USB %u/%u is busy; close the program that is using "
                       "it, such as another aesflow, openFPGALoader or OpenOCD",
                       channel, af_chip_name(chip->product), chip->bus, chip->address);
    const aesflow_err err = result == OPEN_FAILED ? af_check_access(choice) : AESFLOW_OK;
    if (err)
        return err;
    return af_fail(AESFLOW_ERR_IO, "cannot open the %s at USB %u/%u (%s); plug the board in again",
                   af_chip_name(chip->product), chip->bus, chip->address,
                   ftdi_get_error_string(choice->ftdi));
}

void af_usb_start_reads(af_usb *usb, size_t bytes) {
    usb->read_bytes = bytes;
    /* libftdi names the endpoints from the chip's side: out_ep is the one that we read. */
    for (size_t i = 0; i < AF_USB_READS; i++)
        submit(&usb->reads[i], usb->ftdi->out_ep, bytes);
}

static bool has_room(const af_pipe *pipe) {
    return pipe->writes_pending + SPARE_WRITES <= AF_USB_WRITES;
}

static void send_staged(af_usb *usb, int endpoint) {
    if (usb->staged && submit(&usb->writes[usb->next_write], endpoint, usb->staged)) {
        if (usb->pipe.writes_pending++ == 0)
            usb->pipe.wrote_ns = usb->pipe.now_ns;
        usb->next_write = (usb->next_write + 1) % AF_USB_WRITES;
    }
    usb->staged = 0;
}

static void flush(af_pipe *pipe) {
    af_usb *usb = (af_usb *)pipe;
    send_staged(usb, usb->ftdi->in_ep);
}

static uint8_t *reserve(af_pipe *pipe, size_t len) {
    af_usb *usb = (af_usb *)pipe;
    if (usb->staged + len > AF_USB_WRITE_BYTES)
        flush(pipe);
    af_usb_slot *slot = &usb->writes[usb->next_write];
    uint8_t *space = slot->data + usb->staged;
    usb->staged += len;
    if (slot->dirty < usb->staged)
        slot->dirty = usb->staged;
    return space;
}

static bool poll_transfers(af_pipe *pipe, bool block) {
    af_usb *usb = (af_usb *)pipe;
    const uint64_t before = usb->completions;
    struct timeval timeout = {.tv_usec = block ? SLEEP_MS * 1000 : 0};
    const int status = libusb_handle_events_timeout_completed(usb->ftdi->usb_ctx, &timeout, NULL);
    if (status == LIBUSB_ERROR_INTERRUPTED)
        return true;
    if (status < 0)
        set_fault(usb, status == LIBUSB_ERROR_NO_DEVICE);
    if (block && usb->completions == before)
        usb->pipe.now_ns += SLEEP_MS * AF_MS;
    return usb->completions != before;
}

void af_usb_queue_control(af_usb *usb, uint8_t request, uint16_t value) {
    libusb_fill_control_setup(reserve(&usb->pipe, LIBUSB_CONTROL_SETUP_SIZE),
                              FTDI_DEVICE_OUT_REQTYPE, request, value, (uint16_t)usb->ftdi->index,
                              0);
    send_staged(usb, 0);
}

uint16_t af_usb_read_eeprom(af_usb *usb) {
    uint8_t *setup = reserve(&usb->pipe, LIBUSB_CONTROL_SETUP_SIZE + EEPROM_WORD_BYTES);
    uint8_t *word = setup + LIBUSB_CONTROL_SETUP_SIZE;
    libusb_fill_control_setup(setup, FTDI_DEVICE_IN_REQTYPE, SIO_READ_EEPROM_REQUEST, 0, 0,
                              EEPROM_WORD_BYTES);
    memset(word, 0xff, EEPROM_WORD_BYTES);
    send_staged(usb, 0);
    const uint64_t deadline = usb->pipe.now_ns + CONTROL_TIMEOUT_MS * AF_MS;
    while (!usb->pipe.fault && usb->pipe.writes_pending) {
        if (usb->pipe.now_ns >= deadline)
            usb->pipe.fault = AF_STALLED;
        else
            poll_transfers(&usb->pipe, true);
    }
    return (uint16_t)(usb->pipe.fault ? 0 : word[0] | word[1] << 8);
}

size_t af_strip_status(uint8_t *out, const uint8_t *in, size_t len, size_t packet_bytes) {
    size_t kept = 0;
    for (size_t at = 0; at + STATUS_BYTES < len; at += packet_bytes) {
        const size_t packet = len - at < packet_bytes ? len - at : packet_bytes;
        const size_t data = packet - STATUS_BYTES;
        memcpy(out + kept, in + at + STATUS_BYTES, data);
        kept += data;
    }
    return kept;
}

/* The least time that a read with len bytes of data can have taken. */
static uint64_t time_of_read(const af_usb *usb, size_t len) {
    if (len == 0)
        return usb->tick_ns;
    const uint64_t busy_ns = len * usb->pipe.byte_ns;
    return busy_ns > MICROFRAME_NS ? busy_ns : MICROFRAME_NS;
}

/* The oldest finished read, which it queues again. */
static bool take(af_pipe *pipe, uint8_t *out, size_t *len) {
    af_usb *usb = (af_usb *)pipe;
    af_usb_slot *slot = &usb->reads[usb->next_read];
    if (usb->pipe.fault || slot->pending)
        return false;
    *len =
        af_strip_status(out, slot->data, (size_t)slot->transfer->actual_length, usb->packet_bytes);
    usb->pipe.now_ns += time_of_read(usb, *len);
    usb->next_read = (usb->next_read + 1) % AF_USB_READS;
    submit(slot, usb->ftdi->out_ep, usb->read_bytes);
    return true;
}

void af_usb_set_latency(af_usb *usb, uint64_t ms) {
    af_usb_check(usb, ftdi_set_latency_timer(usb->ftdi, (unsigned char)ms));
    usb->tick_ns = ms * AF_MS;
}

static void set_baud(af_pipe *pipe, uint32_t baud) {
    af_usb *usb = (af_usb *)pipe;
    af_usb_check(usb, ftdi_set_baudrate(usb->ftdi, (int)baud));
    pipe->byte_ns = AF_UART_BITS * AF_SECOND / baud;
    /* The timer must outlast the filling of a packet. Otherwise every packet is short and ends a
     * read, and a host that pauses runs out of queued reads. On the slowest line they last anyway.
     */
    const uint64_t filling_ns = usb->packet_bytes * pipe->byte_ns;
    const uint64_t margin_ns = filling_ns / 4;
    const uint64_t ms = (filling_ns + margin_ns) / AF_MS + 1;
    af_usb_set_latency(usb, ms < MOST_LATENCY_MS ? ms : MOST_LATENCY_MS);
}

static bool any_pending(const af_usb *usb) {
    for (size_t i = 0; i < AF_USB_READS; i++)
        if (usb->reads[i].pending)
            return true;
    return usb->pipe.writes_pending > 0;
}

/* Newest first, so that no later transfer starts in the place of one that was cancelled. */
static void cancel_slots(af_usb_slot *slots, size_t count, size_t next) {
    for (size_t i = count; i-- > 0;)
        if (slots[(next + i) % count].pending)
            (void)libusb_cancel_transfer(slots[(next + i) % count].transfer);
}

/* Spares the first `kept` bytes. */
static void wipe_slot(af_usb_slot *slot, size_t kept) {
    aesflow_wipe(slot->data + kept, slot->dirty - kept);
    slot->dirty = kept;
}

static void wipe(af_pipe *pipe) {
    af_usb *usb = (af_usb *)pipe;
    for (af_usb_slot *slot = usb->reads; slot < usb->reads + AF_USB_READS; slot++)
        wipe_slot(slot, 0);
    /* A write in flight can only be filler, and the commands that clock it. */
    for (af_usb_slot *slot = usb->writes; slot < usb->writes + AF_USB_WRITES; slot++)
        wipe_slot(slot, slot->pending ? (size_t)slot->transfer->length : 0);
}

static void wipe_slots(af_usb_slot *slots, size_t count) {
    for (size_t i = 0; i < count; i++)
        wipe_slot(&slots[i], 0);
}

aesflow_err af_usb_open(af_usb **out, const af_choice *choice, char channel) {
    static const af_pipe_ops ops = {has_room, reserve, flush, poll_transfers, take, set_baud, wipe};
    *out = NULL;
    af_usb *usb = calloc(1, sizeof *usb);
    if (!usb)
        return af_fail_memory();
    if (!allocate_slots(usb, usb->reads, AF_USB_READS, AF_USB_READ_BYTES) ||
        !allocate_slots(usb, usb->writes, AF_USB_WRITES, AF_USB_WRITE_BYTES)) {
        free_usb(usb);
        return af_fail_memory();
    }
    struct ftdi_context *ftdi = usb->ftdi = choice->ftdi;
    ftdi->module_detach_mode = AUTO_DETACH_REATACH_SIO_MODULE;
    ftdi->usb_read_timeout = ftdi->usb_write_timeout = CONTROL_TIMEOUT_MS;
    int result = ftdi_set_interface(ftdi, (enum ftdi_interface)(INTERFACE_A + (channel - 'A')));
    af_fork_hold();
    if (result == 0)
        result = ftdi_usb_open_dev(ftdi, choice->device);
    af_fork_release();
    if (result < 0) {
        free_usb(usb);
        return fail_open(choice, channel, result);
    }
    /* An H chip on a full-speed port has the small packets too. */
    const bool high_speed = ftdi->max_packet_size == AF_HIGH_SPEED_PACKET;
    usb->packet_bytes = high_speed ? AF_HIGH_SPEED_PACKET : AF_FULL_SPEED_PACKET;
    usb->tick_ns = AF_MS;
    usb->pipe.ops = &ops;
    *out = usb;
    return AESFLOW_OK;
}

/* The transfers are libusb's, and stay. */
static void abandon_slots(af_usb_slot *slots, size_t count, size_t bytes) {
    for (size_t i = 0; i < count; i++) {
        aesflow_wipe(slots[i].data, bytes);
        free(slots[i].data);
    }
}

void af_usb_abandon(af_usb *usb) {
    abandon_slots(usb->reads, AF_USB_READS, AF_USB_READ_BYTES);
    abandon_slots(usb->writes, AF_USB_WRITES, AF_USB_WRITE_BYTES);
    free(usb);
}

void af_usb_close(af_usb *usb, af_choice *choice) {
    if (!usb)
        return;
    cancel_slots(usb->writes, AF_USB_WRITES, usb->next_write);
    cancel_slots(usb->reads, AF_USB_READS, usb->next_read);
    const uint64_t deadline = usb->pipe.now_ns + CANCEL_TIMEOUT_MS * AF_MS;
    while (any_pending(usb) && usb->pipe.now_ns < deadline)
        poll_transfers(&usb->pipe, true);
    wipe_slots(usb->writes, AF_USB_WRITES);
    wipe_slots(usb->reads, AF_USB_READS);
    if (any_pending(usb)) {
        /* The kernel may yet write to these buffers: leaking them is the lesser harm. */
        *choice = (af_choice){0};
        return;
    }
    if (!usb->mode_is_reset)
        (void)ftdi_set_bitmode(usb->ftdi, 0, BITMODE_RESET);
    af_fork_hold();
    (void)ftdi_usb_close(usb->ftdi);
    af_fork_release();
    free_usb(usb);
}
