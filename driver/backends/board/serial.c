#include "serial.h"

#include "base/error.h"

/* Linux's own termios, since libc's has no rate above 4 Mbaud. */
#include <asm/termbits.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    OUTBOX_BYTES = 48 * 1024,
    /* For a request, with all the filler that may come before it. */
    SPARE_BYTES = 12 * 1024,
    /* No kernel and bridge hold more between them. */
    MOST_BACKLOG_BYTES = 32 * 1024,
    /* A bridge hands bytes over once in a USB frame, so a wait that they end counts as one. No
     * wait is much longer, or a port that chatters would hold the clock back. */
    FRAME_MS = 1,
    SLEEP_MS = 2 * FRAME_MS
};

typedef struct {
    af_pipe pipe; /* first, so that either stands for the other */
    int fd;
    struct termios2 found, raw;
    bool readable;
    uint64_t waited_ns;  /* for the bytes that are readable */
    uint64_t sent_by_ns; /* when the line will have carried all that the kernel has taken */
    size_t unsent;
    uint8_t outbox[OUTBOX_BYTES];
} serial_port;

/* A port whose bridge has left the bus gives an error, or reads as ended. */
static void note_failure(serial_port *port) {
    if (!port->pipe.fault)
        port->pipe.fault = AF_UNPLUGGED;
}

static bool must_wait(ssize_t result) {
    return result < 0 && (errno == EAGAIN || errno == EINTR);
}

/* The kernel takes bytes long before it sends them, so the pipe counts them as pending until then.
 */
static void pass_time(serial_port *port, uint64_t ns) {
    af_pipe *pipe = &port->pipe;
    const bool was_sending = pipe->now_ns < port->sent_by_ns;
    pipe->now_ns += ns;
    if (was_sending)
        pipe->wrote_ns = pipe->now_ns;
    pipe->writes_pending = port->unsent || pipe->now_ns < port->sent_by_ns;
}

static void add_backlog(serial_port *port, size_t len) {
    const af_pipe *pipe = &port->pipe;
    const uint64_t start = port->sent_by_ns > pipe->now_ns ? port->sent_by_ns : pipe->now_ns;
    const uint64_t end = start + len * pipe->byte_ns;
    const uint64_t latest = pipe->now_ns + MOST_BACKLOG_BYTES * pipe->byte_ns;
    port->sent_by_ns = end < latest ? end : latest;
}

static bool has_room(const af_pipe *pipe) {
    return ((const serial_port *)pipe)->unsent + SPARE_BYTES <= OUTBOX_BYTES;
}

static uint8_t *reserve(af_pipe *pipe, size_t len) {
    serial_port *port = (serial_port *)pipe;
    if (!pipe->writes_pending)
        pipe->wrote_ns = pipe->now_ns;
    pipe->writes_pending = 1;
    port->unsent += len;
    return port->outbox + port->unsent - len;
}

static void flush(af_pipe *pipe) {
    serial_port *port = (serial_port *)pipe;
    if (!port->unsent || pipe->fault)
        return;
    const ssize_t written = write(port->fd, port->outbox, port->unsent);
    if (written < 0) {
        if (!must_wait(written))
            note_failure(port);
        return;
    }
    port->unsent -= (size_t)written;
    memmove(port->outbox, port->outbox + written, port->unsent);
    add_backlog(port, (size_t)written);
}

static bool poll_port(af_pipe *pipe, bool block) {
    serial_port *port = (serial_port *)pipe;
    struct pollfd watch = {.fd = port->fd, .events = port->unsent ? POLLIN | POLLOUT : POLLIN};
    const int ready = poll(&watch, 1, block ? SLEEP_MS : 0);
    if (ready == 0 && block)
        pass_time(port, SLEEP_MS * AF_MS);
    if (ready < 0 && !must_wait(ready))
        note_failure(port);
    if (ready <= 0)
        return false;
    if (watch.revents & POLLOUT)
        flush(pipe);
    port->readable = watch.revents & ~POLLOUT; /* read() says what an error is */
    port->waited_ns = block ? FRAME_MS * AF_MS : 0;
    return true;
}

static bool take(af_pipe *pipe, uint8_t *out, size_t *len) {
    serial_port *port = (serial_port *)pipe;
    if (!port->readable || pipe->fault)
        return false;
    port->readable = false;
    const ssize_t got = read(port->fd, out, AF_PIPE_READ_BYTES);
    if (got <= 0) {
        if (!must_wait(got))
            note_failure(port);
        return false;
    }
    *len = (size_t)got;
    const uint64_t line_ns = *len * pipe->byte_ns;
    pass_time(port, line_ns > port->waited_ns ? line_ns : port->waited_ns);
    return true;
}

/* A driver that lacks the rate refuses it or takes another, which byte_ns then shows. */
static void set_baud(af_pipe *pipe, uint32_t baud) {
    serial_port *port = (serial_port *)pipe;
    port->raw.c_ispeed = port->raw.c_ospeed = baud;
    if (ioctl(port->fd, TCSETS2, &port->raw) < 0 && errno != EINVAL)
        note_failure(port);
    (void)ioctl(port->fd, TCFLSH, TCIFLUSH);
    struct termios2 taken;
    if (ioctl(port->fd, TCGETS2, &taken) == 0 && taken.c_ospeed)
        baud = taken.c_ospeed;
    pipe->byte_ns = AF_UART_BITS * AF_SECOND / baud;
}

static void wipe(af_pipe *pipe) {
    serial_port *port = (serial_port *)pipe;
    aesflow_wipe(port->outbox + port->unsent, OUTBOX_BYTES - port->unsent);
}

static aesflow_err fail_not_a_port(const char *path) {
    return af_fail(AESFLOW_ERR_NAME,
                   "%s is not a serial port; name one such as /dev/ttyACM0, from 'aesflow devices'",
                   path);
}

static aesflow_err fail_open(const char *path, int cause) {
    switch (cause) {
    case ENOENT:
    case ENOTDIR:
    case ENODEV:
    case ENXIO:
        return af_fail(AESFLOW_ERR_ABSENT,
                       "there is no serial port %s; plug the board in with a cable that carries "
                       "data, and check with 'aesflow devices'",
                       path);
    case EACCES:
    case EPERM:
        return af_fail(AESFLOW_ERR_ACCESS,
                       "no permission to use %s; join the group that owns it, which is usually "
                       "dialout, and log in again",
                       path);
    case EBUSY:
    case EWOULDBLOCK:
        return af_fail(AESFLOW_ERR_BUSY,
                       "%s is in use; close the program that has it, such as a terminal or another "
                       "aesflow",
                       path);
    case ENOTTY:
        return fail_not_a_port(path);
    default:
        return af_fail(AESFLOW_ERR_IO, "cannot open %s: %s", path, strerror(cause));
    }
}

/* Programs claim a port in either of two ways, and root may open one in spite of the second. */
static aesflow_err claim(serial_port *port, const char *path) {
    int exclusive = 0;
    pid_t session;
    if (ioctl(port->fd, TCGETS2, &port->found) < 0)
        return fail_open(path, errno == EINVAL ? ENOTTY : errno);
    if (ioctl(port->fd, TIOCGSID, &session) == 0)
        return af_fail(AESFLOW_ERR_NAME, "%s is this program's terminal; name the board's port",
                       path);
    if (flock(port->fd, LOCK_EX | LOCK_NB) < 0 || ioctl(port->fd, TIOCGEXCL, &exclusive) < 0)
        return fail_open(path, errno);
    if (exclusive)
        return fail_open(path, EBUSY);
    return ioctl(port->fd, TIOCEXCL) < 0 ? fail_open(path, errno) : AESFLOW_OK;
}

aesflow_err af_serial_open(af_pipe **out, const char *path) {
    static const af_pipe_ops ops = {has_room, reserve, flush, poll_port, take, set_baud, wipe};
    *out = NULL;
    struct stat status;
    if (stat(path, &status) < 0)
        return fail_open(path, errno);
    if (!S_ISCHR(status.st_mode))
        return fail_not_a_port(path);
    serial_port *port = calloc(1, sizeof *port);
    if (!port)
        return af_fail_memory();
    port->pipe.ops = &ops;
    port->fd = open(path, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    const aesflow_err err = port->fd < 0 ? fail_open(path, errno) : claim(port, path);
    if (err) {
        af_serial_abandon(&port->pipe);
        return err;
    }
    port->raw = (struct termios2){.c_cflag = BOTHER | CS8 | CREAD | CLOCAL, .c_cc = {[VMIN] = 1}};
    *out = &port->pipe;
    return AESFLOW_OK;
}

void af_serial_abandon(af_pipe *pipe) {
    serial_port *port = (serial_port *)pipe;
    if (port->fd >= 0)
        (void)close(port->fd);
    aesflow_wipe(port, sizeof *port);
    free(port);
}

void af_serial_close(af_pipe *pipe) {
    const serial_port *port = (const serial_port *)pipe;
    /* With echo back on, bytes that were left unread would go to the board. */
    (void)ioctl(port->fd, TCFLSH, TCIOFLUSH);
    (void)ioctl(port->fd, TCSETS2, &port->found);
    (void)ioctl(port->fd, TIOCNXCL);
    (void)flock(port->fd, LOCK_UN); /* a forked child may still have it open */
    af_serial_abandon(pipe);
}

void af_list_serial_ports(aesflow_list_fn *found, void *context) {
    glob_t ports;
    if (glob("/dev/tty{ACM,USB}*", GLOB_BRACE, NULL, &ports) != 0)
        return;
    for (size_t i = 0; i < ports.gl_pathc; i++) {
        char name[sizeof "BOARD@/dev/ttyACM1000"];
        (void)snprintf(name, sizeof name, "BOARD@%s", ports.gl_pathv[i]);
        found(context, name, "a serial port; may lead to a board's uart link");
    }
    globfree(&ports);
}
