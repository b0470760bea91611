/* wire.h: what the substitute libusb says to the launcher, which plays the kernel's part.
 *
 * Each libusb context has one stream socket. It sends a request and `length` bytes, then waits for
 * a reply and `length` bytes. Results and statuses are libusb's own numbers. */
#ifndef VIRTUAL_WIRE_H
#define VIRTUAL_WIRE_H

#include <errno.h>
#include <libusb.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/socket.h>

/* Holds the name of the launcher's socket in the abstract namespace. */
#define WIRE_ENVIRONMENT "VIRTUAL_BOARD_SOCKET"
/* Holds the path of the virtual serial port, if there is one. */
#define WIRE_PORT_ENVIRONMENT "VIRTUAL_BOARD_PORT"

enum { WIRE_MAX_DEVICES = 4, WIRE_MAX_LENGTH = 1 << 24 };

enum wire_op {
    WIRE_CALL,    /* a call that needs nothing from the launcher, but may be made to fail */
    WIRE_LIST,    /* gives a wire_device for each device */
    WIRE_OPEN,    /* gives a handle number */
    WIRE_CLOSE,   /* this and the rest, up to WIRE_SUBMIT, name a handle */
    WIRE_PRESENT, /* fails once the device is unplugged */
    WIRE_RESET,
    WIRE_HAS_DRIVER, /* value: the interface; these three are about the kernel's serial driver */
    WIRE_DETACH,
    WIRE_ATTACH,
    WIRE_CLAIM,   /* value: the interface; flag: detach the kernel's driver first */
    WIRE_RELEASE, /* value: the interface; flag: give it back to the kernel's driver */
    WIRE_SUBMIT,  /* value: the endpoint, or 0 with a setup packet; size: the buffer's */
    WIRE_CANCEL,
    WIRE_WAIT,      /* gives the oldest completion and its data, or a timeout; flag: do not block */
    WIRE_PORT_WAIT, /* value: the events of poll() on the serial port to wait for */
    WIRE_MISUSE     /* carries the text of a fault that only the substitute can see */
};

struct wire_request {
    uint32_t op, handle, value, flag, size, length;
    uint64_t transfer;
    uint64_t timeout_us; /* of a transfer, 0 is none */
};

struct wire_reply {
    int32_t result;
    uint32_t length;
    uint64_t transfer; /* with the next three, a completion */
    uint32_t status, actual;
    uint64_t more;   /* further completions are ready */
    uint64_t now_ns; /* simulated time */
};

struct wire_device {
    struct libusb_device_descriptor descriptor;
    uint16_t packet_bytes;
    uint8_t number, channels;
};

/* These two move all len bytes, or return false once the other end has gone. */
static inline bool wire_send(int socket, const void *data, size_t len) {
    for (size_t done = 0; done < len;) {
        const ssize_t n = send(socket, (const char *)data + done, len - done, MSG_NOSIGNAL);
        if (n < 0 && errno != EINTR)
            return false;
        done += n > 0 ? (size_t)n : 0;
    }
    return true;
}

static inline bool wire_receive(int socket, void *data, size_t len) {
    for (size_t done = 0; done < len;) {
        const ssize_t n = recv(socket, (char *)data + done, len - done, 0);
        if (n == 0 || (n < 0 && errno != EINTR))
            return false;
        done += n > 0 ? (size_t)n : 0;
    }
    return true;
}

#endif
