#include "command.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define HANG_SECONDS 120
#define CAPTURED_OUTPUT "../stdout"
#define CAPTURED_ERRORS "../stderr"

static char source[PATH_MAX];
static char folder[PATH_MAX];

static void set_environment(void) {
    char commands[PATH_MAX];
    char *path;
    assert_non_null(getcwd(source, sizeof source));
    assert_non_null(realpath(BUILD_DIR "/san", commands));
    assert_true(asprintf(&path, "%s:%s", commands, getenv("PATH")) > 0);
    setenv("PATH", path, 1);
    free(path);
    setenv("SOURCE", source, 1);
    setenv("LC_ALL", "C", 1);
    /* A sanitizer's finding must not pass for the command's own exit status 1. */
    setenv("ASAN_OPTIONS", "exitcode=99", 1);
    setenv("UBSAN_OPTIONS", "exitcode=99", 1);
    unsetenv("AESFLOW_DEVICE");
    umask(022);
}

int enter_folder(void **state) {
    (void)state;
    if (!source[0])
        set_environment();
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/aesflow-test-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(folder) || chdir(folder) != 0 || mkdir("work", 0700) != 0 || chdir("work") != 0)
        return -1;
    if (mkfifo("../silence", 0600) != 0)
        return -1;
    write_file("key", KEY "\n", sizeof KEY);
    write_noise("plain", PLAIN_BYTES);
    return 0;
}

static int remove_entry(const char *path, const struct stat *file, int type, struct FTW *place) {
    (void)file;
    (void)type;
    (void)place;
    return remove(path);
}

int leave_folder(void **state) {
    (void)state;
    return chdir(source) == 0 ? nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) : -1;
}

pid_t start(const char *line, int input, void (*prepare)(void)) {
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child > 0)
        return child;
    const int flags = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC;
    dup2(input >= 0 ? input : open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(open(CAPTURED_OUTPUT, flags, 0600), STDOUT_FILENO);
    dup2(open(CAPTURED_ERRORS, flags, 0600), STDERR_FILENO);
    /* Whoever started the tests may have had some ignored. */
    for (int number = SIGHUP; number <= SIGTERM; number++)
        signal(number, SIG_DFL);
    alarm(HANG_SECONDS);
    if (prepare)
        prepare();
    execlp("bash", "bash", "-o", "pipefail", "-c", line, (char *)NULL);
    _exit(127);
}

int finish(pid_t child) {
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

static const char *captured(const char *path) {
    static char text[8192];
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

const char *printed(void) {
    return captured(CAPTURED_OUTPUT);
}

const char *complained(void) {
    return captured(CAPTURED_ERRORS);
}

static bool shows_key(const char *text) {
    static const char *const parts[] = {"2b7e",   "28aed2", "K34V",   "qar9xW", "8e73b0",
                                        "522c6b", "603deb", "0914df", "YD3rE",  "QowkU3"};
    for (size_t i = 0; i < COUNT(parts); i++)
        if (strcasestr(text, parts[i]))
            return true;
    return false;
}

__attribute__((format(printf, 3, 0))) static void expect(int wanted, const char *cause,
                                                         const char *format, va_list args) {
    char line[1024];
    assert_in_range(vsnprintf(line, sizeof line, format, args), 1, sizeof line - 1);
    const int status = finish(start(line, -1, NULL));
    const char *errors = complained();
    const bool right_words = cause ? strstr(errors, cause) != NULL : errors[0] == '\0';
    if (status != wanted || !right_words || shows_key(errors))
        fail_msg("%s\nexpected status %d and \"%s\"\ngot status %d and \"%s\"", line, wanted,
                 cause ? cause : "", status, errors);
}

void succeeds(const char *format, ...) {
    va_list args;
    va_start(args, format);
    expect(0, NULL, format, args);
    va_end(args);
}

void refuses(int status, const char *cause, const char *format, ...) {
    va_list args;
    va_start(args, format);
    expect(status, cause, format, args);
    va_end(args);
}

void needs(const char *what, const char *probe) {
    if (finish(start(probe, -1, NULL)) == 0)
        return;
    print_message("Skipped: this needs %s.\n", what);
    skip();
}

void assert_raw_modes_equal_openssl(const char *device, const char *key, const char *file) {
    static const struct {
        const char *name, *ours, *theirs;
    } modes[] = {{"ctr", CTR, "-iv " IV}, {"cbc", CBC, "-iv " IV}, {"ecb", "-m ecb", ""}};
    const size_t bits = 4 * strlen(key);
    for (size_t i = 0; i < COUNT(modes); i++) {
        succeeds("openssl enc -aes-%zu-%s -K %s %s -in %s -out theirs", bits, modes[i].name, key,
                 modes[i].theirs, file);
        succeeds("aesflow encrypt -d %s -K %s %s %s | cmp - theirs", device, key, modes[i].ours,
                 file);
        succeeds("aesflow decrypt -d %s -K %s %s theirs | cmp - %s", device, key, modes[i].ours,
                 file);
    }
}

void assert_folder(const char *names) {
    char found[1024] = "";
    size_t len = 0;
    struct dirent **entries;
    const int count = scandir(".", &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && len < sizeof found)
            len += (size_t)snprintf(found + len, sizeof found - len, "%s%s", len ? " " : "", name);
        free(entries[i]);
    }
    free((void *)entries);
    assert_string_equal(found, names);
}

void write_file(const char *path, const void *data, size_t len) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_true(len == 0 || fwrite(data, len, 1, file) == 1);
    assert_int_equal(fclose(file), 0);
}

void write_noise(const char *path, size_t len) {
    rng noise = rng_new(path);
    uint8_t *data = rng_bytes(&noise, len);
    write_file(path, data, len);
    free(data);
}

void write_hex(const char *path, const char *hex) {
    uint8_t data[256];
    write_file(path, data, hex_decode(data, sizeof data, hex));
}

int open_terminal(void) {
    const int master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_true(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    setenv("TERMINAL", ptsname(master), 1);
    return master;
}

const char *read_terminal(int master, const char *wanted) {
    static char text[8192];
    size_t len = 0;
    text[0] = '\0';
    while (!(wanted && strstr(text, wanted)) &&
           poll(&(struct pollfd){.fd = master, .events = POLLIN}, 1, 60000) > 0) {
        const ssize_t got = read(master, text + len, sizeof text - 1 - len);
        if (got <= 0)
            break;
        len += (size_t)got;
        text[len] = '\0';
    }
    return text;
}

static void filter_calls(struct sock_filter *rules, unsigned short count) {
    const struct sock_fprog filter = {count, rules};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) != 0 ||
        prctl(PR_SET_SECCOMP, (long)SECCOMP_MODE_FILTER, &filter) != 0)
        _exit(126);
}

void deny_unnamed_files(void) {
    const uint32_t low_half = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 4 : 0;
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_openat, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2]) + low_half),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, O_TMPFILE & ~O_DIRECTORY, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EOPNOTSUPP),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    filter_calls(rules, COUNT(rules));
}

static void answer_call(uint32_t call, uint32_t answer) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, answer),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    filter_calls(rules, COUNT(rules));
}

void fail_syncs(void) {
    answer_call(SYS_fsync, SECCOMP_RET_ERRNO | EIO);
}

void fail_copies(void) {
    answer_call(SYS_sendfile, SECCOMP_RET_ERRNO | EIO);
}

void kill_at_a_copy(void) {
    answer_call(SYS_sendfile, SECCOMP_RET_KILL_PROCESS);
}
