/* port.h: a serial port, as a pseudo-terminal whose far end is a bridge to the board's UART. */
#ifndef VIRTUAL_PORT_H
#define VIRTUAL_PORT_H

#include "virtual/chip/chip.h"

/* The bridge is a UART like any of FTDI's, but libusb does not see it. */
extern const struct chip_type BRIDGE;

/* Makes the port, cooked as Linux leaves a new one, and a link to it at `path`. */
void port_plug_in(struct channel *bridge, const char *path);
void port_unplug(void);

/* Moves bytes and settings between the two ends, once in each frame of the USB. Returns whether it
 * was time to. */
bool port_run(picos now);

/* Whether poll() on the port would give one of these events, or an error. */
bool port_is_ready(unsigned events);

/* What Linux does to a real port when its user is killed. */
void port_release(void);

/* Whether its settings differ from those that it began with, or it is still claimed. */
bool port_is_changed(void);

#endif
