#include "port.h"

#include "options.h"
#include "virtual/wire.h"

#include <asm/termbits.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

const struct chip_type BRIDGE = {.name = "bridge", .channels = 1, .buffer_bytes = 2048};

#define FRAME MS
/* No one opens a port before the board has left reset. */
#define FIRST_FRAME (3 * MS)

enum { DATA_BITS = 8, TWO_STOP_BITS = 2 << 11, FLOW_RTS_CTS = 1 };

static struct {
    struct channel *bridge; /* NULL while there is no port */
    const char *path;
    int far, near; /* the terminal's two sides. The command opens the near one too */
    struct termios2 first;
    picos next_frame;
} port;

static struct termios2 settings(void) {
    struct termios2 now;
    if (ioctl(port.near, TCGETS2, &now) != 0)
        fail("cannot read the port's settings: %s", strerror(errno));
    return now;
}

void port_unplug(void) {
    if (!port.bridge)
        return;
    port.bridge = NULL;
    unlink(port.path);
    close(port.far);
}

void port_plug_in(struct channel *bridge, const char *path) {
    port.far = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    const char *name = port.far >= 0 && unlockpt(port.far) == 0 ? ptsname(port.far) : NULL;
    if (!name || (port.near = open(name, O_RDWR | O_NOCTTY | O_CLOEXEC)) < 0)
        fail("cannot make a pseudo-terminal: %s", strerror(errno));
    if (symlink(name, path) != 0 || setenv(WIRE_PORT_ENVIRONMENT, name, 1) != 0)
        fail("cannot make %s: %s", path, strerror(errno));
    port.bridge = bridge;
    port.path = path;
    port.next_frame = FIRST_FRAME;
    atexit(port_unplug);

    port.first = settings();
    if (!(port.first.c_lflag & ECHO && port.first.c_lflag & ICANON && port.first.c_iflag & IXON))
        fail("a new pseudo-terminal is not cooked here");
    if (options.busy)
        flock(port.near, LOCK_EX);
    if (options.no_permission)
        fchmod(port.near, 0);
}

/* A pseudo-terminal has always eight bits and no parity. The kernel does the rest of the cooking.
 */
static void follow_settings(void) {
    const struct termios2 now = settings();
    struct uart *uart = &port.bridge->uart;
    const double baud = now.c_ospeed * (1 + port.bridge->chip->baud_error);
    if (baud > 0)
        uart->bit_time = (picos)((double)SECOND / baud + 0.5);
    uart->format = now.c_cflag & CSTOPB ? DATA_BITS | TWO_STOP_BITS : DATA_BITS;
    uart->flow = (uint8_t)(now.c_cflag & CRTSCTS ? FLOW_RTS_CTS : 0);
}

static void send_to_board(struct buffer *out) {
    uint8_t bytes[MAX_BUFFER];
    const ssize_t len = read(port.far, bytes, buffer_room(out));
    for (ssize_t i = 0; i < len; i++)
        buffer_put(out, bytes[i]);
}

/* What the kernel has no room for waits in the bridge. */
static void send_to_host(struct buffer *in) {
    uint8_t bytes[MAX_BUFFER];
    struct buffer copy = *in;
    for (unsigned i = 0; i < in->count; i++)
        bytes[i] = buffer_take(&copy);
    const ssize_t len = in->count ? write(port.far, bytes, in->count) : 0;
    for (ssize_t i = 0; i < len; i++)
        buffer_take(in);
}

bool port_run(picos now) {
    if (!port.bridge || now < port.next_frame)
        return false;
    port.next_frame = now + FRAME;
    follow_settings();
    send_to_board(&port.bridge->out);
    send_to_host(&port.bridge->in);
    return true;
}

bool port_is_ready(unsigned events) {
    return poll(&(struct pollfd){.fd = port.near, .events = (short)events}, 1, 0) > 0;
}

void port_release(void) {
    if (port.bridge)
        ioctl(port.near, TIOCNXCL);
}

bool port_is_changed(void) {
    if (!port.bridge)
        return false;
    const struct termios2 now = settings();
    int exclusive = 0;
    ioctl(port.near, TIOCGEXCL, &exclusive);
    return exclusive || memcmp(&now, &port.first, sizeof now) != 0;
}
