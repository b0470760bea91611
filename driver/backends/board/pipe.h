/* pipe.h: bytes to and from a board, through an FTDI chip (usb.h) or a serial port (serial.h).
 *
 * Time is the link's, not the host's: it adds up the waits that ran out and the time that bytes
 * take. So a stopped process, a suspended laptop or a slow simulation does not run the clock ahead.
 */
#ifndef AESFLOW_PIPE_H
#define AESFLOW_PIPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How work on a link ended. The layers below the handshake set no message, so that tidying up
 * after a failure cannot replace the one that explains it. */
typedef enum {
    AF_DONE,
    AF_CANCELLED,
    AF_UNPLUGGED,
    AF_USB_FAILED,
    AF_STALLED, /* the chip or port takes or returns no more data */
    AF_SILENT,  /* no reply came */
    AF_GARBLED  /* replies came, but damaged */
} af_outcome;

/* In nanoseconds. */
#define AF_MS UINT64_C(1000000)
#define AF_SECOND (1000 * AF_MS)

enum {
    AF_PIPE_READ_BYTES = 16384,
    AF_UART_BITS = 10 /* of a byte, with its start and stop bit */
};

typedef struct af_pipe af_pipe;

typedef struct {
    /* Whether a few of the longest requests can be written without waiting. */
    bool (*has_room)(const af_pipe *pipe);
    /* Space for the next len bytes, which leave by flush() at the latest. */
    uint8_t *(*reserve)(af_pipe *pipe, size_t len);
    void (*flush)(af_pipe *pipe);
    /* Notes what has moved; if `block`, sleeps some tens of milliseconds at most for something to.
     * Returns whether anything did. */
    bool (*poll)(af_pipe *pipe, bool block);
    /* Copies out the oldest bytes that have come, which may be none, and advances the clock. out
     * has room for AF_PIPE_READ_BYTES. False once there is nothing more to take. */
    bool (*take)(af_pipe *pipe, uint8_t *out, size_t *len);
    /* For a UART, which must be idle. */
    void (*set_baud)(af_pipe *pipe, uint32_t baud);
    /* Wipes what has passed through the buffers. Nothing that is awaited may be on its way. */
    void (*wipe)(af_pipe *pipe);
} af_pipe_ops;

struct af_pipe {
    const af_pipe_ops *ops;
    af_outcome fault; /* the first failure; after one, nothing more is sent */
    uint64_t byte_ns; /* a byte's time on the link */
    uint64_t now_ns;
    uint64_t wrote_ns;     /* when writing last began or got on */
    size_t writes_pending; /* not 0 until the last byte has left the host */
};

#endif
