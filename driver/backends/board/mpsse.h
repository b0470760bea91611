/* mpsse.h: the commands that make an FTDI's MPSSE engine the master of the spi and jtag links. */
#ifndef AESFLOW_MPSSE_H
#define AESFLOW_MPSSE_H

#include "usb.h"

/* Gets in step with the engine and sets the pins. For jtag it checks the IDCODE, and only then
 * selects the user register. As with af_link_start(), the caller also looks at the pipe's fault. */
aesflow_err af_mpsse_start(af_usb *usb, const af_target *target, const af_port *port);

/* Resets the JTAG port, from any state, and selects the user register. */
void af_mpsse_select_register(af_usb *usb);

/* hz is 30 MHz over a whole number. */
void af_mpsse_set_clock(af_usb *usb, uint32_t hz);

/* Queues one full-duplex burst, and returns the place of its len bytes. */
uint8_t *af_mpsse_burst(af_usb *usb, const af_port *port, size_t len);

/* Has the chip send what it has read without waiting for its latency timer. */
void af_mpsse_send_now(af_usb *usb);

#endif
