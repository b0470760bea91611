/* link.h: the four links of docs/protocol.md behind one byte stream. Failures go to the pipe. */
#ifndef AESFLOW_LINK_H
#define AESFLOW_LINK_H

#include "usb.h"

enum { AF_MAX_RATES = 5, AF_MAX_BATCH_FRAMES = 8, AF_MAX_DEPTH = 8, AF_BURST_BYTES = 4096 };

typedef struct {
    af_pipe *pipe;
    af_usb *usb; /* the same, or NULL on a serial port */
    const af_port *port;
    bool clocked;                 /* the host clocks a byte in for each byte out: spi and jtag */
    uint32_t rates[AF_MAX_RATES]; /* baud or Hz, in the order to try */
    size_t rate_count;
    size_t rate_index;
    uint64_t sent;       /* bytes of the stream so far */
    size_t batch_frames; /* frames that are best sent together */
    size_t depth;        /* such batches that keep the link busy */
} af_link;

/* Puts the chip in the port's mode at its fastest rate, trusting nothing that was left in it, and
 * checks what can be checked without a bitstream. It returns only a failure that it has explained:
 * the caller also looks at the pipe's fault. */
aesflow_err af_link_start(af_link *out, af_usb *usb, const af_target *target, const af_port *port);

/* The same for a UART on a serial port, at the board's usual rate. */
void af_link_start_serial(af_link *out, af_pipe *pipe, const af_port *port, uint32_t usual_baud);

static inline bool af_link_has_room(const af_link *link) {
    return link->pipe->ops->has_room(link->pipe);
}

/* Whether the chip is a high-speed one on a full-speed port. */
bool af_link_is_throttled(const af_link *link);

static inline bool af_link_has_slower_rate(const af_link *link) {
    return link->rate_index + 1 < link->rate_count;
}

/* Whether the run of filler in af_link_resync() takes a noticeable time. */
bool af_link_is_slow(const af_link *link);

/* A UART must be idle for this; on a clocked link it takes its turn in the stream. */
void af_link_set_rate(af_link *link, size_t index);

/* Appends len bytes for the caller to write at once, and then `filler` bytes of filler. */
uint8_t *af_link_reserve(af_link *link, size_t len, size_t filler);
void af_link_flush(af_link *link);

/* Queues what leaves the board between frames, whatever state it is in. */
void af_link_resync(af_link *link);

/* Roughly how long a request and its reply, of so many bytes in all, take on an idle link. */
uint64_t af_link_round_trip_ns(const af_link *link, size_t bytes);

/* Such as "12 Mbaud", "115200 baud" or "30 MHz". */
enum { AF_RATE_TEXT_BYTES = 24 };
void af_link_rate_text(char out[AF_RATE_TEXT_BYTES], const af_link *link, size_t index);

#endif
