/* virtual-board: runs a command whose libusb leads to a simulated board (docs/contributing.md). */
#include "bus.h"
#include "kernel.h"
#include "options.h"
#include "port.h"

#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_HOSTS = 32 };

static struct host hosts[MAX_HOSTS]; /* a free one has no pid */
static pid_t command;

/* The folder of the substitute libusb and the models: virtual/ beside this program. */
static void find_folder(char folder[PATH_MAX]) {
    static const char name[] = "virtual";
    const ssize_t len = readlink("/proc/self/exe", folder, PATH_MAX - sizeof name);
    char *slash = len > 0 ? memrchr(folder, '/', (size_t)len) : NULL;
    if (!slash)
        fail("cannot find its own folder: %s", strerror(errno));
    memcpy(slash + 1, name, sizeof name);

    /* Without the substitute, the command would reach the real USB bus. */
    char *library;
    if (strpbrk(folder, ":;$"))
        fail("the library path cannot hold %s; build in a folder without ':', ';' or '$'", folder);
    if (asprintf(&library, "%s/libusb-1.0.so.0", folder) < 0 || access(library, R_OK) != 0)
        fail("there is no libusb-1.0.so.0 in %s; run make build/virtual-board", folder);
    free(library);
}

/* Listens under a name that the kernel picks, and tells the command's environment of it. */
static int start_listening(const char *folder) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    socklen_t size = sizeof address - 1;
    const int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0 || bind(fd, (struct sockaddr *)&address, sizeof address.sun_family) != 0 ||
        getsockname(fd, (struct sockaddr *)&address, &size) != 0 || listen(fd, MAX_HOSTS) != 0)
        fail("cannot make a socket: %s", strerror(errno));

    const char *old = getenv("LD_LIBRARY_PATH");
    char *path;
    if (asprintf(&path, "%s%s%s", folder, old && *old ? ":" : "", old ? old : "") < 0 ||
        setenv("LD_LIBRARY_PATH", path, 1) != 0 ||
        setenv(WIRE_ENVIRONMENT, address.sun_path + 1, 1) != 0)
        fail("out of memory");
    free(path);
    return fd;
}

static void stop_command(void) {
    if (command > 0) {
        kill(command, SIGKILL);
        waitpid(command, NULL, 0);
    }
}

/* Returns a descriptor for the signals that the launcher must outlive to see the command close. */
static int start_command(void) {
    sigset_t watched, before;
    sigemptyset(&watched);
    sigaddset(&watched, SIGCHLD);
    sigaddset(&watched, SIGINT);
    sigaddset(&watched, SIGTERM);
    sigaddset(&watched, SIGHUP);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &watched, &before);
    const int signals = signalfd(-1, &watched, SFD_CLOEXEC);
    if (signals < 0 || (command = fork()) < 0)
        fail("cannot start the command: %s", strerror(errno));
    if (command == 0) {
        sigprocmask(SIG_SETMASK, &before, NULL);
        execvp(options.command[0], options.command);
        const int cause = errno;
        fprintf(stderr, "virtual-board: cannot run %s: %s\n", options.command[0], strerror(cause));
        _exit(cause == ENOENT ? 127 : 126);
    }
    atexit(stop_command);
    return signals;
}

static void accept_host(int listener) {
    const int fd = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
    struct ucred peer;
    socklen_t size = sizeof peer;
    if (fd < 0)
        return;
    if (getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 || peer.uid != geteuid() ||
        peer.pid <= 0) {
        close(fd);
        return;
    }
    for (struct host *host = hosts; host < hosts + MAX_HOSTS; host++) {
        if (!host->pid) {
            *host = (struct host){.socket = fd, .pid = peer.pid};
            return;
        }
    }
    fail("more than %d libusb contexts are open", MAX_HOSTS);
}

/* Returns the command's status once it has ended, and otherwise -1. */
static int take_signal(int signals) {
    struct signalfd_siginfo info;
    int status;
    if (read(signals, &info, sizeof info) != sizeof info)
        return -1;
    /* What comes from the terminal has reached the command too. */
    if (info.ssi_signo != SIGCHLD && info.ssi_code != SI_KERNEL)
        kill(command, (int)info.ssi_signo);
    if (waitpid(command, &status, WNOHANG) != command)
        return -1;
    command = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static int serve(int listener, int signals) {
    for (int status = -1;;) {
        struct pollfd fds[2 + MAX_HOSTS] = {{signals, POLLIN, 0}, {listener, POLLIN, 0}};
        struct host *polled[MAX_HOSTS];
        nfds_t count = 0;
        for (struct host *host = hosts; host < hosts + MAX_HOSTS; host++) {
            if (host->pid) {
                fds[2 + count] = (struct pollfd){host->socket, POLLIN, 0};
                polled[count++] = host;
            }
        }
        if (poll(fds, 2 + count, -1) < 0 && errno != EINTR)
            fail("cannot wait for the command: %s", strerror(errno));
        for (nfds_t i = 0; i < count; i++) {
            if (fds[2 + i].revents && !kernel_serve(polled[i])) {
                kernel_drop(polled[i]);
                close(polled[i]->socket);
                polled[i]->pid = 0;
            }
        }
        if (fds[1].revents)
            accept_host(listener);
        if (fds[0].revents && (status = take_signal(signals)) >= 0)
            return status;
    }
}

static void print_stats(void) {
    const struct {
        const char *name;
        uint64_t value;
    } lines[] = {
        {"bytes_out", counters.bytes_out},
        {"bytes_in", counters.bytes_in},
        {"flipped", counters.flipped},
        {"dropped", counters.dropped},
        {"repeated", counters.repeated},
        {"stalls", counters.stalls},
        {"garbled", counters.garbled},
        {"overruns", counters.overruns},
        {"resets", counters.resets},
        {"contention_ns", counters.contention / NS},
        {"usb_calls", counters.usb_calls},
        {"polls", counters.polls},
        {"bit_mode", desk.channel->bit_mode},
        {"detached", kernel_detached_channels()},
        {"cycles", counters.cycles},
        {"port_changed", port_is_changed()},
        {"loaded_bytes", counters.loaded_bytes},
    };
    const size_t count = sizeof lines / sizeof *lines;
    for (size_t i = 0; i < count; i++) {
        const bool ends_line = i == count / 2 || i == count - 1;
        fprintf(stderr, "%s=%" PRIu64 "%c", lines[i].name, lines[i].value, ends_line ? '\n' : ' ');
    }
    fprintf(stderr, "simulated_seconds=%.6f\n", (double)bus_now() / (double)SECOND);
}

int main(int argc, char **argv) {
    options_parse(argc, argv);
    char folder[PATH_MAX];
    find_folder(folder);
    FILE *record = options.record ? fopen(options.record, "wbe") : NULL;
    if (options.record && !record)
        fail("cannot write %s: %s", options.record, strerror(errno));
    faults_start(&options.faults, (uint64_t)options.seed);
    desk_plug_in(folder, record);

    const int listener = start_listening(folder);
    const int status = serve(listener, start_command());
    if (record && (ferror(record) || fclose(record) != 0))
        fail("cannot write %s: %s", options.record, strerror(errno));
    if (options.stats)
        print_stats();
    return status;
}
