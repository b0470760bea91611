/* usb.h: a byte pipe to one channel of an FTDI chip, with many transfers queued each way.
 *
 * libftdi opens the chip and sends its control requests. Its own bulk calls allow one read in
 * flight and wait without a deadline, so the data goes through libusb transfers on its handle.
 *
 * An idle chip sends a packet of status alone each period of its latency timer, which gives the
 * pipe its clock.
 */
#ifndef AESFLOW_USB_H
#define AESFLOW_USB_H

#include "chips.h"
#include "pipe.h"

enum { AF_HIGH_SPEED_PACKET = 512, AF_FULL_SPEED_PACKET = 64 };

enum {
    /* A short packet ends a transfer, so a window of replies may need many. */
    AF_USB_READS = 32,
    AF_USB_WRITES = 40,
    AF_USB_READ_BYTES = AF_PIPE_READ_BYTES,
    AF_USB_WRITE_BYTES = 17 * 1024 /* four of the longest requests */
};

struct af_usb;
struct libusb_transfer;

typedef struct {
    struct af_usb *usb;
    struct libusb_transfer *transfer;
    uint8_t *data;
    size_t dirty; /* bytes of data that have ever been used, and so need wiping */
    bool pending;
} af_usb_slot;

typedef struct af_usb {
    af_pipe pipe; /* first, so that either stands for the other */
    struct ftdi_context *ftdi;
    bool mode_is_reset;
    size_t packet_bytes;
    uint64_t tick_ns; /* the latency timer */

    size_t read_bytes, next_read, next_write, staged;
    uint64_t completions;
    af_usb_slot reads[AF_USB_READS], writes[AF_USB_WRITES];
} af_usb;

/* Claims a channel of the chosen chip. The choice must outlast the pipe. */
aesflow_err af_usb_open(af_usb **out, const af_choice *choice, char channel);

/* Drops all transfers, resets the bit mode, wipes the buffers and gives the kernel its serial
 * driver back. If libusb will not let go of a transfer, the choice's context is left to it. */
void af_usb_close(af_usb *usb, af_choice *choice);

/* In place of af_usb_close() in a forked child: wipes and frees the buffers, and calls no libusb.
 */
void af_usb_abandon(af_usb *usb);

/* Takes the result of a libftdi control call, and notes a failure in the pipe's fault. */
void af_usb_check(af_usb *usb, int result);

/* Sets the bit mode, unless something has failed: no pin is driven after half a set-up. */
void af_usb_set_mode(af_usb *usb, uint8_t outputs, uint8_t mode);

/* libftdi waits for each control request. These two, for use before any data, take one round trip
 * for several: the first queues a request of ftdi.h, and the second queues a read of the EEPROM's
 * first word, awaits them all, and returns that word. The chip gets them in order. */
void af_usb_queue_control(af_usb *usb, uint8_t request, uint16_t value);
uint16_t af_usb_read_eeprom(af_usb *usb);

/* Queues every read, each of `bytes`: a multiple of 512 up to AF_USB_READ_BYTES. */
void af_usb_start_reads(af_usb *usb, size_t bytes);

void af_usb_set_latency(af_usb *usb, uint64_t ms);

/* Drops the two status bytes that open each packet, and returns the bytes that remain. */
size_t af_strip_status(uint8_t *out, const uint8_t *in, size_t len, size_t packet_bytes);

#endif
