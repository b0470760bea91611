/* Data on its way: slow input, small records, open descriptors and terminals. */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command.h"

enum { PIECE_BYTES = 16, PAUSE_MS = 2, MOST_PIECES = 5000, SMALLEST_RECORD = 18 };

/* Returns a file from malloc() that holds one byte in each record. */
static uint8_t *in_smallest_records(size_t *file_len, const uint8_t *data, size_t len) {
    uint8_t key[16];
    hex_decode(key, sizeof key, KEY);
    const uint8_t salt[16] = {1, 2, 3};
    const oracle_rfc8188_input format = {.key = key, .salt = salt, .record_size = SMALLEST_RECORD};
    return oracle_rfc8188(file_len, &format, data, len);
}

static bool has_data(int fd, int timeout_ms) {
    return poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, timeout_ms) > 0;
}

/* The input never pauses for long, never fills a buffer and never ends. How soon the output comes
 * is for `make bench` to say. */
static void output_keeps_up_with_slow_input(void **state) {
    (void)state;
    static const char *const lines[] = {
        "exec aesflow encrypt -k key -o fifo",        "exec aesflow decrypt -k key -o fifo",
        "exec aesflow encrypt -k key -o fifo " CTR,   "exec aesflow decrypt -k key -o fifo " CTR,
        "exec aesflow encrypt -k key -o fifo -m ecb", "exec aesflow encrypt -k key -o fifo " CBC,
    };
    static const uint8_t zeros[MOST_PIECES];
    size_t len;
    uint8_t *sealed = in_smallest_records(&len, zeros, sizeof zeros);
    assert_int_equal(mkfifo("fifo", 0600), 0);
    for (size_t i = 0; i < COUNT(lines); i++) {
        int ends[2];
        assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
        const int output = open("fifo", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
        const pid_t child = start(lines[i], ends[0], NULL);
        close(ends[0]);
        size_t pieces = 0;
        for (; pieces < MOST_PIECES && !has_data(output, PAUSE_MS); pieces++)
            assert_int_equal(write(ends[1], sealed + pieces * PIECE_BYTES, PIECE_BYTES),
                             PIECE_BYTES);
        kill(child, SIGTERM);
        assert_int_equal(finish(child), -SIGTERM);
        assert_in_range(pieces, 1, MOST_PIECES - 1);
        close(ends[1]);
        close(output);
    }
    free(sealed);
}

/* The input then stays open and silent, so nothing but its own rules makes the command write. */
static void all_that_can_be_released_leaves_without_more_input(void **state) {
    (void)state;
    enum { HEADER = 56, CHUNK = 16384, TAG = 16, BLOCK = 16 };
    static const struct {
        const char *job;
        int fed, released;
    } cases[] = {
        {"encrypt", 5, HEADER + 5},
        {"decrypt", HEADER + CHUNK + TAG, CHUNK},
        {"encrypt " CBC, 2 * BLOCK + 5, 2 * BLOCK},
        {"decrypt " CBC, 2 * BLOCK, BLOCK}, /* the second block may be the padded one */
        {"decrypt -m ecb", 2 * BLOCK + 1, 2 * BLOCK},
        {"decrypt -m ecb --no-pad", 2 * BLOCK, 2 * BLOCK},
    };
    succeeds("head -c %d /dev/zero | aesflow encrypt -K " KEY_256 " -o sealed; mkfifo in out",
             2 * CHUNK);
    for (size_t i = 0; i < COUNT(cases); i++) {
        succeeds("aesflow %s -K " KEY_256 " < in > out 2> /dev/null & exec 4> in 5< out;"
                 "head -c %d sealed >&4; timeout 60 head -c %d <&5 | wc -c; kill $!; wait",
                 cases[i].job, cases[i].fed, cases[i].released);
        assert_int_equal(strtol(printed(), NULL, 10), cases[i].released);
    }
}

/* On this kind of socket each write arrives as one packet. */
static void small_records_share_their_writes(void **state) {
    (void)state;
    enum { RECORDS = 5000 };
    rng noise = rng_new(__func__);
    uint8_t *data = rng_bytes(&noise, RECORDS);
    size_t len;
    uint8_t *sealed = in_smallest_records(&len, data, RECORDS);
    write_file("sealed", sealed, len);
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends), 0);
    const pid_t child = start("aesflow decrypt -k key sealed >&0", ends[1], NULL);
    close(ends[1]);

    uint8_t got[RECORDS + 1];
    size_t total = 0;
    size_t writes = 0;
    for (ssize_t count; (count = read(ends[0], got + total, sizeof got - total)) > 0; writes++)
        total += (size_t)count;
    assert_int_equal(finish(child), 0);
    assert_int_equal(total, RECORDS);
    assert_bytes_equal(got, data, RECORDS);
    assert_in_range(writes, 1, RECORDS / 10);
    close(ends[0]);

    refuses(1, "only a part", "head -c -1 sealed | aesflow decrypt -k key > part");
    succeeds("test $(wc -c < part) = %d", RECORDS - 1);
    free(sealed);
    free(data);
}

static void open_descriptor_is_written_through(void **state) {
    (void)state;
    static const char *const names[] = {
        "/dev/fd/4",        "/dev/fd/4 --force", "/proc/self/fd/4", "/proc/thread-self/fd/4",
        "/proc/$$/fd/4",    "far/chain",         "fds/4",           "/dev/stdout >&4",
        "/dev/stderr 2>&4",
    };
    succeeds("aesflow encrypt -k key -o sealed plain; mkdir far; ln -s /dev/fd fds;"
             "ln -s /dev/fd/4 link; ln -s ../link far/chain; cat key plain key > expected");
    for (size_t i = 0; i < COUNT(names); i++)
        succeeds("rm -f f; exec 4<> f; cat key >&4; aesflow decrypt -k key sealed -o %s &&"
                 "cat key >&4 && cmp f expected",
                 names[i]);
    succeeds("cp key f; aesflow decrypt -k key -o /dev/fd/4 sealed 4>> f; cat key >> f;"
             "cmp f expected");
    succeeds("exec 4> gone; rm gone; aesflow decrypt -k key -o /dev/fd/4 sealed &&"
             "cmp /dev/fd/4 plain");
    succeeds("aesflow decrypt -k key -o >(cmp - plain) sealed && wait $!");
}

static void another_process_s_descriptor_is_appended_to(void **state) {
    (void)state;
    succeeds("aesflow encrypt -k key -o sealed plain; exec 4> f; cat key >&4;"
             "aesflow decrypt -k key -o /proc/$$/fd/4 sealed 4>&- && cat key plain | cmp - f");
    refuses(1, "only for reading",
            "exec 4< f; aesflow decrypt -k key -o /proc/$$/fd/4 sealed 4>&-; exit $?");
}

static void descriptor_that_cannot_take_it_is_refused(void **state) {
    (void)state;
    succeeds("echo old > f");
    refuses(1, "only for reading", "aesflow encrypt -k key --force -o /dev/fd/4 plain 4< f");
    /* The command's own files get these numbers. */
    for (int fd = 3; fd <= 5; fd++)
        refuses(1, "is closed", "aesflow encrypt -k key -o /dev/fd/%d plain %d>&-", fd, fd);
    refuses(1, "is the key file", "aesflow encrypt -k key -o /dev/fd/4 plain 4>> key");
    refuses(1, "never replaces", "aesflow keygen -o /dev/fd/4 4<> key");
    refuses(1, "never replaces", "aesflow keygen 1<> key");
    succeeds("echo old | cmp - f && echo " KEY " | cmp - key");
    succeeds("aesflow keygen -o /dev/fd/4 4> new && stat -c '%%a %%s' new");
    assert_string_equal(printed(), "600 33\n");
}

static void socket_is_read_by_its_descriptor_s_name(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
    assert_int_equal(write(ends[0], KEY, strlen(KEY)), strlen(KEY));
    close(ends[0]);
    const char *line = "aesflow encrypt -k /dev/stdin plain | aesflow decrypt -k key | cmp - plain";
    assert_int_equal(finish(start(line, ends[1], NULL)), 0);
    close(ends[1]);
}

static void ciphertext_stays_off_terminals(void **state) {
    (void)state;
    const int master = open_terminal();
    refuses(1, "terminal", "aesflow encrypt -k key plain > $TERMINAL");
    refuses(1, "terminal", "aesflow encrypt -k key -o $TERMINAL plain");
    refuses(2, "no input", "aesflow decrypt -k key < $TERMINAL");
    refuses(2, "cannot both", "aesflow encrypt -k /dev/stdin -o out < $TERMINAL");
    assert_string_equal(read_terminal(master, NULL), "");
    close(master);
}

#define TO_TERMINAL "aesflow encrypt -k key | aesflow decrypt -k key %s > $TERMINAL"

static void what_would_garble_a_terminal_is_refused(void **state) {
    (void)state;
    static const char *const texts[] = {
        "a\\0b",         "a\\e[2Jb",   "a\\016b",         "a\\xc2\\x9bb", "a\\x9bb",
        "caf\\xe9 noir", "\\xc0\\x9b", "\\xed\\xa0\\x80", "\\xe2\\x82",
    };
    const int master = open_terminal();
    for (size_t i = 0; i < COUNT(texts); i++)
        refuses(1, "-o - to show it", "printf '%s' | " TO_TERMINAL, texts[i], "");
    refuses(1, "garble", "cat plain | " TO_TERMINAL, "-o /dev/stdout");
    refuses(1, "garble", "aesflow decrypt -k key " CTR " plain > $TERMINAL");
    refuses(1, "garble", "head -c 32 plain | aesflow decrypt -k key " CBC " > $TERMINAL");
    assert_string_equal(read_terminal(master, NULL), "");
    succeeds("printf '\\e[1m\\xff' | " TO_TERMINAL, "-o -");
    assert_string_equal(read_terminal(master, NULL), "\x1b[1m\xff");
    close(master);
}

/* The euro sign arrives in two halves, and the escape after what has been shown. */
static void text_shows_on_a_terminal_as_far_as_it_is_text(void **state) {
    (void)state;
    const int master = open_terminal();
    succeeds(
        "printf '\\xef\\xbb\\xbfa\\tb\\f\\xe2\\x80\\xab\\xf0\\x9f\\x99\\x82\\r\\n' | " TO_TERMINAL,
        "");
    assert_string_equal(read_terminal(master, NULL), "\xef\xbb\xbf"
                                                     "a\tb\f\xe2\x80\xab\xf0\x9f\x99\x82\r\r\n");

    uint8_t key[16];
    uint8_t iv[16];
    uint8_t data[] = "1 \xe2\x82\xac.\x1b[2J";
    hex_decode(key, sizeof key, KEY);
    hex_decode(iv, sizeof iv, IV);
    oracle_ctr(data, key, iv, data, sizeof data);
    int ends[2];
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    const int held_open = open(getenv("TERMINAL"), O_WRONLY | O_NOCTTY | O_CLOEXEC);
    const pid_t child = start("aesflow decrypt -k key " CTR " > $TERMINAL", ends[0], NULL);
    close(ends[0]);
    assert_int_equal(write(ends[1], data, 4), 4);
    assert_string_equal(read_terminal(master, "1 "), "1 ");
    assert_int_equal(write(ends[1], data + 4, 2), 2);
    assert_string_equal(read_terminal(master, "."), "\xe2\x82\xac.");
    assert_int_equal(write(ends[1], data + 6, 4), 4);
    assert_int_equal(finish(child), 1);
    assert_contains(complained(), "the rest of the output");
    close(held_open);
    assert_string_equal(read_terminal(master, NULL), "");
    close(ends[1]);
    close(master);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(output_keeps_up_with_slow_input),
        COMMAND_TEST(all_that_can_be_released_leaves_without_more_input),
        COMMAND_TEST(small_records_share_their_writes),
        COMMAND_TEST(open_descriptor_is_written_through),
        COMMAND_TEST(another_process_s_descriptor_is_appended_to),
        COMMAND_TEST(descriptor_that_cannot_take_it_is_refused),
        COMMAND_TEST(socket_is_read_by_its_descriptor_s_name),
        COMMAND_TEST(ciphertext_stays_off_terminals),
        COMMAND_TEST(what_would_garble_a_terminal_is_refused),
        COMMAND_TEST(text_shows_on_a_terminal_as_far_as_it_is_text),
    };
    signal(SIGPIPE, SIG_IGN); /* a command that dies early fails its test, not this program */
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
