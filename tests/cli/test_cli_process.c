/* The command as a process: signals, pipes and terminals. */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command.h"

#define PAST_A_PIPE 200000

typedef struct {
    pid_t child;
    int input;
} running;

/* Returns once the command has read more than a pipe holds, so it is in the midst of its work. */
static running start_midway(const char *line, void (*prepare)(void)) {
    static const uint8_t zeros[PAST_A_PIPE];
    int ends[2];
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    assert_true(fcntl(ends[0], F_SETPIPE_SZ, 4096) > 0);
    const running run = {start(line, ends[0], prepare), ends[1]};
    close(ends[0]);
    assert_int_equal(write(run.input, zeros, sizeof zeros), sizeof zeros);
    return run;
}

static void signal_leaves_the_target_as_it_was(void **state) {
    (void)state;
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGUSR1, SIGUSR2};
    succeeds("echo old > out");
    for (size_t i = 0; i < 2 * (COUNT(numbers)); i++) {
        const running run = start_midway("exec aesflow decrypt -k key " CTR " --force -o out",
                                         i % 2 ? deny_unnamed_files : NULL);
        if (i % 2)
            succeeds("ls .aesflow-* > /dev/null");
        kill(run.child, numbers[i / 2]);
        assert_int_equal(finish(run.child), -numbers[i / 2]);
        close(run.input);
        assert_string_equal(complained(), "");
        succeeds("echo old | cmp - out");
        assert_folder("key out plain");
    }
}

static void even_sigkill_leaves_no_partial_file(void **state) {
    (void)state;
    const int unnamed = open(".", O_TMPFILE | O_WRONLY, 0600);
    if (unnamed < 0)
        skip();
    close(unnamed);
    const running run = start_midway("exec aesflow decrypt -k key " CTR " -o out", NULL);
    kill(run.child, SIGKILL);
    assert_int_equal(finish(run.child), -SIGKILL);
    close(run.input);
    assert_folder("key plain");
}

static void nohup_is_honoured(void **state) {
    (void)state;
    const running run = start_midway("exec nohup aesflow encrypt -k key -o out", NULL);
    kill(run.child, SIGHUP);
    close(run.input);
    assert_int_equal(finish(run.child), 0);
    assert_folder("key out plain");
}

static void file_that_appears_meanwhile_is_not_replaced(void **state) {
    (void)state;
    for (int named = 0; named < 2; named++) {
        const running run =
            start_midway("exec aesflow encrypt -k key -o out", named ? deny_unnamed_files : NULL);
        write_file("out", "theirs", 6);
        close(run.input);
        assert_int_equal(finish(run.child), 1);
        assert_contains(complained(), "already exists");
        succeeds("grep -qx theirs out && rm out");
        assert_folder("key plain");
    }
}

static void key_leaves_the_process_list(void **state) {
    (void)state;
    const running run = start_midway("exec aesflow encrypt -K " KEY " -o out", NULL);
    succeeds("tr '\\0' ' ' < /proc/%d/cmdline", (int)run.child);
    assert_contains(printed(), "-K xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx -o");
    close(run.input);
    assert_int_equal(finish(run.child), 0);
}

static void closed_pipe_ends_it_quietly(void **state) {
    (void)state;
    succeeds("aesflow encrypt -k key /dev/zero | head -c 1 > /dev/null; test $? = 141");
}

static void closed_pipe_is_named_where_sigpipe_is_ignored(void **state) {
    (void)state;
    static const char *const ways[] = {"encrypt -k key plain", "keygen", "--help", "selftest -v"};
    for (size_t i = 0; i < COUNT(ways); i++)
        refuses(1, "'standard output': Broken pipe",
                "trap '' PIPE; exec > >(:); wait $!; aesflow %s", ways[i]);
}

/* Each limit stops another call. The leak checker would need descriptors of its own. */
static void lack_of_descriptors_is_named_or_overcome(void **state) {
    (void)state;
    static const char *const targets[] = {"new", "old", "/dev/stdout"};
    enum { FEWEST = 4, ENOUGH = 8 };
    succeeds(": > old");
    for (size_t i = 0; i < COUNT(targets); i++) {
        int status = 1;
        for (int limit = FEWEST; status != 0; limit++) {
            char line[256];
            assert_in_range(limit, FEWEST, ENOUGH);
            snprintf(line, sizeof line,
                     "for fd in {3..9}; do exec {fd}>&-; done; ulimit -n %d; "
                     "ASAN_OPTIONS=detect_leaks=0 exec aesflow encrypt -k key --force -o %s plain",
                     limit, targets[i]);
            status = finish(start(line, -1, NULL));
            if (status != 0)
                assert_contains(complained(), "Too many open files");
        }
    }
    succeeds("for f in new old; do aesflow decrypt -k key $f | cmp - plain || exit; done");
}

static void long_run_shows_progress_on_a_terminal_and_clears_it(void **state) {
    (void)state;
    const int master = open_terminal();
    succeeds("truncate -s 1T sparse");
    const pid_t child =
        start("exec aesflow encrypt -k key -o /dev/null sparse 2> $TERMINAL", -1, NULL);
    const char *shown = read_terminal(master, "]");
    kill(child, SIGINT);
    assert_int_equal(finish(child), -SIGINT);
    assert_contains(shown, "0%");
    assert_contains(shown, " MB/s ");
    assert_contains(shown, " left ");
    const char *rest = read_terminal(master, NULL);
    assert_true(strlen(rest) > 2);
    assert_string_equal(rest + strlen(rest) - 2, " \r");
    close(master);
}

static void progress_stays_out_of_files(void **state) {
    (void)state;
    const running run = start_midway("exec aesflow encrypt -k key -o out", NULL);
    poll(NULL, 0, 1200);
    assert_int_equal(write(run.input, "more", 4), 4);
    close(run.input);
    assert_int_equal(finish(run.child), 0);
    assert_string_equal(complained(), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(signal_leaves_the_target_as_it_was),
        COMMAND_TEST(even_sigkill_leaves_no_partial_file),
        COMMAND_TEST(nohup_is_honoured),
        COMMAND_TEST(file_that_appears_meanwhile_is_not_replaced),
        COMMAND_TEST(key_leaves_the_process_list),
        COMMAND_TEST(closed_pipe_ends_it_quietly),
        COMMAND_TEST(closed_pipe_is_named_where_sigpipe_is_ignored),
        COMMAND_TEST(lack_of_descriptors_is_named_or_overcome),
        COMMAND_TEST(long_run_shows_progress_on_a_terminal_and_clears_it),
        COMMAND_TEST(progress_stays_out_of_files),
    };
    signal(SIGPIPE, SIG_IGN); /* a command that dies early fails its test, not this program */
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
