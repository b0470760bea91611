/* The substitute libusb: simulated time for a program that waits on the virtual serial port.
 *
 * As with clock.c, the dynamic linker finds this poll() before libc's. A wait on that port alone
 * lets the launcher run the board; any other is the kernel's. */
#include "context.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

enum { MS_PER_SECOND = 1000, US_PER_MS = 1000, NS_PER_MS = 1000000 };

static bool is_the_port(int fd) {
    const char *path = getenv(WIRE_PORT_ENVIRONMENT);
    struct stat port, opened;
    return path && stat(path, &port) == 0 && fstat(fd, &opened) == 0 && S_ISCHR(opened.st_mode) &&
           opened.st_rdev == port.st_rdev;
}

static int ask_kernel(struct pollfd *fds, nfds_t count, int ms) {
    const struct timespec timeout = {ms / MS_PER_SECOND, (long)(ms % MS_PER_SECOND) * NS_PER_MS};
    return ppoll(fds, count, ms < 0 ? NULL : &timeout, NULL);
}

/* Returns false if a signal came. Each wait has its own context, which a fork cannot then share. */
static bool run_board(short events, int ms) {
    libusb_context *context;
    if (libusb_init(&context) != 0)
        return true;
    const struct wire_request request = {.op = WIRE_PORT_WAIT,
                                         .value = (uint32_t)events,
                                         .timeout_us =
                                             ms < 0 ? UINT64_MAX : (uint64_t)ms * US_PER_MS};
    const int result = context_ask(context, NULL, request, NULL);
    libusb_exit(context);
    return result != LIBUSB_ERROR_INTERRUPTED;
}

/* It has another name here, as glibc declares that poll() reads nothing from `fds`. */
int our_poll(struct pollfd *fds, nfds_t count, int ms) __asm__("poll");

int our_poll(struct pollfd *fds, nfds_t count, int ms) {
    if (ms == 0 || count != 1 || !is_the_port(fds->fd))
        return ask_kernel(fds, count, ms);
    if (!run_board(fds->events, ms)) {
        errno = EINTR;
        return -1;
    }
    return ask_kernel(fds, count, 0);
}
