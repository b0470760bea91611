/* --force changes a file's content and nothing else, or is refused before any input is read. */
#include <signal.h>

#include "command.h"

/* Root without its capabilities meets the rules that any user does, and can still reach the test's
 * files. THEM is someone else. */
#define AS_USER "setpriv --bounding-set -all --inh-caps -all "
#define THEM "4321"

/* This input never ends, so a refusal that waited for it would never come. */
#define ENDLESS " 0<> ../silence"

#define DESCRIBE "stat -c '%%u %%g %%a %%h' out; getfacl -n out; getfattr -d -m - -e hex out"

static const char *const verbs[] = {"encrypt", "decrypt"};

static void needs_root(void) {
    needs("root", "test $UID = 0 && : > ../probe && chown " THEM " ../probe && " AS_USER "true");
}

static void needs_mounts(void) {
    needs_root();
    needs("a mount namespace", "mkdir ../mounted && unshare -m mount -t tmpfs none ../mounted");
}

static void needs_attributes(void) {
    needs("ACLs and extended attributes",
          ": > ../attributes; setfacl -m u:" THEM ":r ../attributes &&"
          "setfattr -n user.a -v b ../attributes");
}

/* `prepare` gives `out` its attributes, and `as` stands before the command. */
static void assert_only_content_changes(const char *prepare, const char *as) {
    for (size_t i = 0; i < COUNT(verbs); i++) {
        succeeds("rm -f out; umask 027; head -c 5000 /dev/zero > out;"
                 "%s && { " DESCRIBE "; } > ../before",
                 prepare);
        succeeds("%s aesflow %s -k key " CTR " --force -o out plain && "
                 "{ " DESCRIBE "; } | diff ../before - >&2 && ! ls -A | grep -F .aesflow- && "
                 "openssl enc -aes-128-ctr -K " KEY " -iv " IV " -in plain | cmp - out",
                 as, verbs[i]);
    }
}

static void mode_acl_and_extended_attributes_stay(void **state) {
    (void)state;
    needs_attributes();
    assert_only_content_changes("chmod 751 out", "");
    assert_only_content_changes("chmod 600 out; setfacl -m u:$UID:rw out", "");
    assert_only_content_changes(
        "setfattr -n user.a -v b out; setfattr -n user.empty out; chmod 440 out", "");
    assert_only_content_changes("chmod 644 out; setfacl -m u:" THEM ":rw out", "");
}

static void folder_gives_the_new_file_nothing_that_the_old_lacked(void **state) {
    (void)state;
    needs_attributes();
    succeeds("setfacl -d -m u:" THEM ":rw .");
    assert_only_content_changes("setfacl -b out; chmod 640 out", "");
    succeeds("aesflow encrypt -k key -o sealed plain && aesflow decrypt -k key -o new sealed &&"
             "aesflow keygen -o new.key && stat --printf '%%a ' new new.key");
    assert_string_equal(printed(), "600 600 ");
}

static void plaintext_is_not_left_for_everyone_to_read(void **state) {
    (void)state;
    succeeds("for verb in encrypt decrypt; do for mode in 644 664 755 640; do"
             "  : > out; chmod $mode out; aesflow $verb -k key " CTR " --force -o out plain;"
             "  stat --printf '%%a ' out; done; done");
    assert_string_equal(printed(), "644 664 755 640 600 600 700 640 ");
}

static void nor_is_plaintext_that_is_copied_into_the_old_file(void **state) {
    (void)state;
    needs_root();
    succeeds(": > out; chgrp " THEM " out;" AS_USER "aesflow decrypt -k key " CTR
             " --force -o out plain && stat --printf '%%g %%a' out");
    assert_string_equal(printed(), THEM " 600");
}

static void flags_stay(void **state) {
    (void)state;
    needs("chattr", ": > out; chattr +d out");
    succeeds("aesflow encrypt -k key --force -o out plain && lsattr -l out | grep -q No_Dump");
}

/* Backups such as those of `cp -al` rely on it. */
static void other_hard_links_keep_the_old_content(void **state) {
    (void)state;
    succeeds("echo old > out; chmod 440 out; ln out backup;"
             "aesflow encrypt -k key --force -o out plain && echo old | cmp - backup &&"
             "aesflow decrypt -k key out | cmp - plain");
}

static void owner_and_group_stay(void **state) {
    (void)state;
    needs_root();
    needs_attributes();
    assert_only_content_changes("chown " THEM ":" THEM " out; chmod 2750 out", "");
    succeeds("chgrp " THEM " .; chmod g+s .");
    assert_only_content_changes("chgrp 0 out", AS_USER);
}

static void labels_stay(void **state) {
    (void)state;
    static const char label[] = "setfattr -n trusted.a -v b out && setfattr -n security.a -v c out";
    succeeds(": > out");
    needs("CAP_SYS_ADMIN and extended attributes", label);
    assert_only_content_changes(label, "");
}

/* As with any write: the privilege was given to the old content. */
static void new_content_gets_no_privilege(void **state) {
    (void)state;
    needs_root();
    needs("file capabilities", ": > out; setfattr -n security.capability "
                               "-v 0x0100000200200000000000000000000000000000 out");
    succeeds("aesflow encrypt -k key --force -o out plain && "
             "! getfattr -m - out | grep capability");
    succeeds("chmod 4755 out;" AS_USER "aesflow encrypt -k key --force -o out plain; "
             "stat -c %%a out");
    assert_string_equal(printed(), "755\n");
}

static void user_keeps_what_only_root_could_give(void **state) {
    (void)state;
    needs_root();
    needs_attributes();
    assert_only_content_changes("chown " THEM " out; chmod 660 out", AS_USER);
    assert_only_content_changes("chgrp " THEM " out; chmod 640 out", AS_USER);
    assert_only_content_changes("setfattr -n user.a -v b out; chmod 200 out", AS_USER);
    assert_only_content_changes("setfattr -n user.a -v b out; setfacl -m u::r,u:1:r out", AS_USER);
}

static void copy_that_breaks_off_leaves_the_whole_result(void **state) {
    (void)state;
    static const char line[] = "exec " AS_USER "aesflow encrypt -k key --force -o out plain";
    static const char recover[] =
        "aesflow decrypt -k key .aesflow-* | cmp - plain && rm .aesflow-*";
    needs_root();
    succeeds("echo old > out; chgrp " THEM " out");
    assert_int_equal(finish(start(line, -1, fail_copies)), 1);
    assert_contains(complained(), "the whole result is beside it, in '.aesflow-");
    succeeds("%s", recover);
    assert_int_equal(finish(start(line, -1, kill_at_a_copy)), -SIGSYS);
    succeeds("%s", recover);
}

static void assert_refused_at_once(const char *cause, const char *prepare) {
    refuses(1, cause,
            "rm -rf box; mkdir box; echo old > box/out; %s;" AS_USER
            "aesflow encrypt -k key --force -o box/out" ENDLESS,
            prepare);
    succeeds("echo old | cmp - box/out && test $(ls -A box) = out");
}

static void what_a_user_may_not_replace_is_refused_at_once(void **state) {
    (void)state;
    needs_root();
    assert_refused_at_once("would lose its owner", "chown " THEM " box/out");
    assert_refused_at_once("choose one that you may write in", "chmod 555 box");
    assert_refused_at_once("another user's file in a sticky folder",
                           "chmod 1777 box; chmod 666 box/out; chown " THEM " box box/out");
    succeeds("aesflow encrypt -k key --force -o box/out plain");
    succeeds("chown 0 box/out;" AS_USER "aesflow encrypt -k key --force -o box/out plain");
}

/* Runs the line with a small file system of its own on `box`, which vanishes with it. */
static void assert_refused_in_a_box(const char *cause, const char *prepare, const char *words) {
    refuses(1, cause,
            "mkdir -p box; unshare -m bash -c 'mount -t tmpfs -o size=64k none box &&"
            "echo old > box/out && %s || exit 9; " AS_USER "aesflow encrypt -k key --force %s;"
            "status=$?; echo old | cmp - box/out && ! ls -A box | grep aesflow && exit $status;"
            "exit 9'",
            prepare, words);
}

static void mount_point_and_read_only_disk_are_refused_at_once(void **state) {
    (void)state;
    needs_mounts();
    assert_refused_in_a_box("is a mount point", ": > bound; mount --bind box/out bound",
                            "-o bound" ENDLESS);
    assert_contains(complained(), "the shell's '>'");
    assert_refused_in_a_box("Read-only file system", "mount -o remount,ro box",
                            "-o box/out" ENDLESS);
}

static void immutable_and_append_only_are_refused_at_once(void **state) {
    (void)state;
    needs_mounts();
    needs("chattr on tmpfs",
          "unshare -m sh -c 'mount -t tmpfs none ../mounted && chattr +i ../mounted'");
    assert_refused_in_a_box("it is immutable", "chattr +i box/out", "-o box/out" ENDLESS);
    assert_refused_in_a_box("it is append-only", "chattr +a box/out", "-o box/out" ENDLESS);
    assert_refused_in_a_box("folder is append-only", "chattr +a box", "-o box/out" ENDLESS);
    assert_refused_in_a_box("folder is immutable", "chattr +i box", "-o box/new" ENDLESS);
}

static void full_disk_loses_nothing(void **state) {
    (void)state;
    needs_mounts();
    assert_refused_in_a_box("it needs 1073741824 bytes", "truncate -s 1G big", "-o box/out big");
    /* There is room for the staged file, but not for its copy as well. */
    assert_refused_in_a_box("No space left", "chgrp " THEM " box/out; truncate -s 40000 big",
                            "-o box/out big");
}

static void what_no_one_could_write_is_refused_at_once(void **state) {
    (void)state;
    refuses(1, "name too long", "aesflow encrypt -k key -o $(printf 'n%%.0s' {0..255})" ENDLESS);
    refuses(1, "name too long", "aesflow encrypt -k key -o $(printf './%%.0s' {0..2047})n" ENDLESS);
    refuses(1, "Not a directory", "aesflow encrypt -k key -o plain/out" ENDLESS);
    refuses(1, "Too many levels", "ln -s loop loop; aesflow encrypt -k key -o loop" ENDLESS);
    refuses(1, "raise 'ulimit -f'",
            "truncate -s 1G big; ulimit -f 100; aesflow encrypt -k key -o out big");
    refuses(1, "has 1000 bytes", "aesflow encrypt -k key -m ecb --no-pad plain");
    assert_string_equal(printed(), "");
    assert_folder("big key loop plain");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(mode_acl_and_extended_attributes_stay),
        COMMAND_TEST(folder_gives_the_new_file_nothing_that_the_old_lacked),
        COMMAND_TEST(plaintext_is_not_left_for_everyone_to_read),
        COMMAND_TEST(nor_is_plaintext_that_is_copied_into_the_old_file),
        COMMAND_TEST(flags_stay),
        COMMAND_TEST(other_hard_links_keep_the_old_content),
        COMMAND_TEST(owner_and_group_stay),
        COMMAND_TEST(labels_stay),
        COMMAND_TEST(new_content_gets_no_privilege),
        COMMAND_TEST(user_keeps_what_only_root_could_give),
        COMMAND_TEST(copy_that_breaks_off_leaves_the_whole_result),
        COMMAND_TEST(what_a_user_may_not_replace_is_refused_at_once),
        COMMAND_TEST(mount_point_and_read_only_disk_are_refused_at_once),
        COMMAND_TEST(immutable_and_append_only_are_refused_at_once),
        COMMAND_TEST(full_disk_loses_nothing),
        COMMAND_TEST(what_no_one_could_write_is_refused_at_once),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
