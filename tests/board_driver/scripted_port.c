/* The serial port of script.h: a pseudo-terminal for its settings, whose bytes go straight to the
 * board. The linker sends the driver's system calls here. */
#include "script.h"

#include <asm/termbits.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <poll.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

int __real_ioctl(int fd, unsigned long request, ...);
int __wrap_ioctl(int fd, unsigned long request, ...);
int __real_poll(struct pollfd *fds, nfds_t count, int ms);
int __wrap_poll(struct pollfd *fds, nfds_t count, int ms);
ssize_t __real_read(int fd, void *bytes, size_t len);
ssize_t __wrap_read(int fd, void *bytes, size_t len);
ssize_t __real_write(int fd, const void *bytes, size_t len);
ssize_t __wrap_write(int fd, const void *bytes, size_t len);
int __real_glob64(const char *pattern, int flags, int (*failed)(const char *, int), glob_t *out);
int __wrap_glob64(const char *pattern, int flags, int (*failed)(const char *, int), glob_t *out);

static struct {
    int far;
    dev_t device; /* 0 until there is one */
    bool has_byte;
    uint8_t byte; /* the board's next */
} port;

const char *script_port(bool locked) {
    if (port.device)
        close(port.far);
    port.far = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_true(port.far >= 0 && (locked || unlockpt(port.far) == 0));
    const char *path = ptsname(port.far);
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    port.device = status.st_rdev;
    port.has_byte = false;
    return path;
}

static bool is_port(int fd) {
    struct stat status;
    return port.device && fstat(fd, &status) == 0 && status.st_rdev == port.device;
}

static bool call_fails(void) {
    if (!script_fails())
        return false;
    errno = script.port_errno ? script.port_errno : EIO;
    return true;
}

static bool board_has_byte(void) {
    if (!port.has_byte)
        port.has_byte = board_transmit(&port.byte);
    return port.has_byte;
}

int __wrap_ioctl(int fd, unsigned long request, ...) {
    va_list args;
    va_start(args, request);
    void *argument = va_arg(args, void *);
    va_end(args);
    if (!is_port(fd))
        return __real_ioctl(fd, request, argument);
    if (call_fails())
        return -1;
    if (request == TIOCGSID && script.own_terminal)
        return 0;
    if (request == TCSETS2 && script.fixed_baud) {
        struct termios2 settings = *(const struct termios2 *)argument;
        settings.c_cflag = (settings.c_cflag & ~(tcflag_t)CBAUD) | BOTHER;
        settings.c_ispeed = settings.c_ospeed = script.fixed_baud;
        return __real_ioctl(fd, request, &settings);
    }
    const int result = __real_ioctl(fd, request, argument);
    if (request == TIOCGEXCL && script.busy)
        *(int *)argument = 1;
    return result;
}

int __wrap_poll(struct pollfd *fds, nfds_t count, int ms) {
    if (count != 1 || !is_port(fds->fd))
        return __real_poll(fds, count, ms);
    if (call_fails())
        return -1;
    fds->revents = (short)((fds->events & POLLOUT) | (board_has_byte() ? POLLIN : 0));
    return fds->revents != 0;
}

ssize_t __wrap_read(int fd, void *bytes, size_t len) {
    if (!is_port(fd))
        return __real_read(fd, bytes, len);
    if (call_fails())
        return -1;
    size_t got = 0;
    for (; got < len && board_has_byte(); port.has_byte = false)
        ((uint8_t *)bytes)[got++] = port.byte;
    return (ssize_t)got;
}

/* As a kernel does, it takes only a part of a long write. */
ssize_t __wrap_write(int fd, const void *bytes, size_t len) {
    enum { MOST_BYTES = 3000 };
    if (!is_port(fd))
        return __real_write(fd, bytes, len);
    if (call_fails())
        return -1;
    const size_t taken = len < MOST_BYTES ? len : MOST_BYTES;
    for (size_t i = 0; i < taken; i++)
        board_receive(((const uint8_t *)bytes)[i]);
    return (ssize_t)taken;
}

/* The ports of the machine that runs the test stay out of it. */
int __wrap_glob64(const char *pattern, int flags, int (*failed)(const char *, int), glob_t *out) {
    (void)pattern;
    if (!script.listed_port)
        return GLOB_NOMATCH;
    return __real_glob64(script.listed_port, flags | GLOB_NOCHECK, failed, out);
}
