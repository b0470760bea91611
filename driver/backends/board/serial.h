/* serial.h: a pipe through a serial port of the operating system. */
#ifndef AESFLOW_SERIAL_H
#define AESFLOW_SERIAL_H

#include "aesflow.h"
#include "pipe.h"

/* Takes the port for itself, and makes it raw 8N1 without flow control. Set a baud rate next. */
aesflow_err af_serial_open(af_pipe **out, const char *path);

/* Drops what is on its way, gives the port its settings back, and wipes the buffers. */
void af_serial_close(af_pipe *pipe);

/* In its place in a forked child, where the port is still the parent's. */
void af_serial_abandon(af_pipe *pipe);

/* The ports of USB serial bridges. It opens none. */
void af_list_serial_ports(aesflow_list_fn *found, void *context);

#endif
