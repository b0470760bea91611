/* No run of the command loses a file, or leaves half of one. */
#include <sys/socket.h>
#include <unistd.h>

#include "command.h"

static void existing_output_needs_force(void **state) {
    (void)state;
    refuses(1, "--force", "echo old > out; aesflow encrypt -k key -o out plain");
    succeeds("grep -qx old out && aesflow encrypt -k key --force -o out plain && "
             "aesflow decrypt -k key out | cmp - plain");
    assert_folder("key out plain");
}

static void keygen_never_replaces_a_file(void **state) {
    (void)state;
    refuses(1, "never replaces", "aesflow keygen -o key");
    refuses(1, "leads nowhere", "ln -s absent link; aesflow keygen -o link");
    succeeds("grep -qx " KEY " key");
    assert_folder("key link plain");
}

static void output_may_not_be_the_input_by_any_name(void **state) {
    (void)state;
    static const char *const ways[] = {
        "-o plain plain",  "-o ../work/./plain plain",
        "-o soft plain",   "-o plain soft",
        "-o hard plain",   "-o plain < plain",
        "plain >> plain",  "< hard >> soft",
        "plain 1<> plain", "-o /dev/stdout plain >> plain",
    };
    succeeds("cp plain copy; ln -s plain soft; ln plain hard");
    for (size_t i = 0; i < COUNT(ways); i++)
        refuses(1, "same file as the input", "aesflow encrypt -k key --force %s", ways[i]);
    succeeds("cmp plain copy && cmp hard copy");
}

static void key_file_is_never_replaced(void **state) {
    (void)state;
    static const char *const ways[] = {"-k key -o key", "-k key -o soft", "-k soft -o hard",
                                       "-k - -o key < key", "-k key >> key"};
    succeeds("ln -s key soft; ln key hard");
    for (size_t i = 0; i < COUNT(ways); i++)
        refuses(1, "is the key file", "aesflow encrypt --force plain %s", ways[i]);
    succeeds("echo " KEY " | cmp - key");
}

static void key_is_never_the_input(void **state) {
    (void)state;
    static const char *const ways[] = {
        "-k key key",
        "-k key < key",
        "-k soft hard",
        "-k - key < key",
        "-k /dev/stdin < key",
        "-k - /dev/stdin < key",
        "-k /dev/fd/4 /proc/self/fd/5 4< key 5< hard",
        "-k /dev/stdin < <(cat key)",
        "-k /dev/fd/4 4< <(cat key) <&4",
        "-k ../silence ../silence",
    };
    succeeds("ln -s key soft; ln key hard");
    for (size_t i = 0; i < COUNT(ways); i++)
        refuses(2, "cannot both come from one", "aesflow encrypt -o out %s", ways[i]);
    refuses(2, "cannot both come from one", "aesflow decrypt -k key " CTR " hard");
    refuses(1, "is empty", "aesflow encrypt -k /dev/null < /dev/null");
    assert_folder("hard key plain soft");
}

static void key_is_not_the_input_behind_a_pipe_either(void **state) {
    (void)state;
    write_hex("raw", KEY);
    refuses(2, "the key itself", "aesflow encrypt -k <(cat key) key");
    refuses(2, "the key itself", "aesflow encrypt -k raw <(cat raw)");
    refuses(2, "the key itself", "{ cat key; sleep 0.2; } | aesflow encrypt -k key " CTR);
    assert_string_equal(printed(), "");
    write_hex("long", KEY_256);
    refuses(2, "the key itself", "cat long | aesflow encrypt -k long");
    refuses(2, "the key itself", "base64 long | aesflow encrypt -k long " CBC);
    succeeds("{ cat key; sleep 0.2; cat plain; } | aesflow encrypt -k key | "
             "aesflow decrypt -k key | cmp - <(cat key plain)");
    succeeds("aesflow keygen | aesflow encrypt -k key -o another-key");
    succeeds("cat raw | aesflow encrypt -k raw -m ecb --no-pad -o test-vector");
}

static void unusable_paths_are_named(void **state) {
    (void)state;
    refuses(1, "input '.' is a folder", "aesflow encrypt -k key -o out .");
    refuses(1, "is a folder", "aesflow encrypt -k key -o out < .");
    refuses(1, "output '.' is a folder", "aesflow encrypt -k key --force -o . plain");
    refuses(1, "'absent': No such file", "aesflow encrypt -k key -o out absent");
    refuses(1, "'absent/out': No such file", "aesflow encrypt -k key -o absent/out plain");
    refuses(1, "'absent/': No such file", "aesflow encrypt -k key -o absent/ plain");
    refuses(1, "cannot read 'standard input': the descriptor is closed",
            "aesflow encrypt -k key -o out <&-");
    refuses(1, "the descriptor is closed", "aesflow encrypt -k key -o out /dev/stdin <&-");
    refuses(1, "cannot write 'standard output': the descriptor is closed",
            "aesflow encrypt -k key plain >&-");
    assert_folder("key plain");
}

static void longest_name_can_be_replaced(void **state) {
    (void)state;
    succeeds("name=$(printf %%0255d 0); : > $name; aesflow encrypt -k key --force -o $name plain &&"
             "test -s $name");
}

/* A socket whose peer closes with unread data gives its own data, and then ECONNRESET. */
static void read_error_is_not_the_end_of_the_input(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
    assert_int_equal(write(ends[0], "the first part", 14), 14);
    assert_int_equal(write(ends[1], "unread", 6), 6);
    close(ends[0]);
    assert_int_equal(finish(start("aesflow encrypt -k key -o out", ends[1], NULL)), 1);
    close(ends[1]);
    assert_contains(complained(), "cannot read");
    assert_folder("key plain");
}

static void failure_leaves_the_target_as_it_was(void **state) {
    (void)state;
    static const char *const failures[] = {
        "aesflow decrypt -k key --force -o out cut",
        "ulimit -f 16; aesflow decrypt -k key --force -o out sealed",
    };
    write_noise("in", 200000);
    succeeds("aesflow encrypt -k key -o sealed in && head -c -1 sealed > cut && echo old > out");
    for (size_t i = 0; i < 2 * (COUNT(failures)); i++) {
        assert_int_equal(finish(start(failures[i / 2], -1, i % 2 ? deny_unnamed_files : NULL)), 1);
        assert_contains(complained(), i / 2 ? "File too large" : "cut: ");
        succeeds("echo old | cmp - out");
        assert_folder("cut in key out plain sealed");
    }
    refuses(1, "No space left", "aesflow encrypt -k key -o /dev/full plain");
}

/* A disk takes writes into its cache, and reports their failure only when it is synced. */
static void failed_sync_fails_a_file_and_a_device(void **state) {
    (void)state;
    static const char *const lines[] = {"aesflow encrypt -k key --force -o out plain",
                                        "aesflow encrypt -k key -o /dev/null plain"};
    succeeds("echo old > out");
    for (size_t i = 0; i < COUNT(lines); i++) {
        assert_int_equal(finish(start(lines[i], -1, fail_syncs)), 1);
        assert_contains(complained(), "Input/output error");
    }
    succeeds("echo old | cmp - out");
    assert_folder("key out plain");
}

static void new_secrets_are_for_their_owner_only(void **state) {
    (void)state;
    static const char line[] =
        "rm -f k1 k2 sealed new; : > old; chmod 400 old; : > kept; chmod 640 kept;"
        "aesflow keygen -o k1 && aesflow keygen > k2 && aesflow encrypt -k key -o sealed plain &&"
        "aesflow decrypt -k key -o new sealed && aesflow decrypt -k key --force -o old sealed &&"
        "aesflow encrypt -k key --force -o kept plain && cmp new plain && cmp old plain &&"
        "stat --printf '%a ' k1 k2 new old sealed kept";
    for (int named = 0; named < 2; named++) {
        assert_int_equal(finish(start(line, -1, named ? deny_unnamed_files : NULL)), 0);
        assert_string_equal(printed(), "600 600 600 400 644 640 ");
        assert_folder("k1 k2 kept key new old plain sealed");
    }
}

static void link_stays_and_its_target_is_replaced(void **state) {
    (void)state;
    succeeds("mkdir far; : > far/target; ln -s far/target link;"
             "aesflow encrypt -k key --force -o link plain && test -L link &&"
             "aesflow decrypt -k key far/target | cmp - plain");
}

static void devices_and_fifos_are_written_directly(void **state) {
    (void)state;
    succeeds("mkfifo fifo; aesflow encrypt -k key -o fifo plain & "
             "aesflow decrypt -k key fifo | cmp - plain && wait $! && test -p fifo");
    succeeds("aesflow encrypt -k key -o /dev/null plain");
    succeeds("echo first > log; aesflow encrypt -k key " CTR " -o /dev/stdout plain >> log &&"
             "test $(wc -c < log) = %d",
             6 + PLAIN_BYTES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(existing_output_needs_force),
        COMMAND_TEST(keygen_never_replaces_a_file),
        COMMAND_TEST(output_may_not_be_the_input_by_any_name),
        COMMAND_TEST(key_file_is_never_replaced),
        COMMAND_TEST(key_is_never_the_input),
        COMMAND_TEST(key_is_not_the_input_behind_a_pipe_either),
        COMMAND_TEST(unusable_paths_are_named),
        COMMAND_TEST(longest_name_can_be_replaced),
        COMMAND_TEST(read_error_is_not_the_end_of_the_input),
        COMMAND_TEST(failure_leaves_the_target_as_it_was),
        COMMAND_TEST(failed_sync_fails_a_file_and_a_device),
        COMMAND_TEST(new_secrets_are_for_their_owner_only),
        COMMAND_TEST(link_stays_and_its_target_is_replaced),
        COMMAND_TEST(devices_and_fifos_are_written_directly),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
