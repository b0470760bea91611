/* command.h: runs the sanitized command as a user would, each test in a folder of its own. */
#ifndef TESTS_COMMAND_H
#define TESTS_COMMAND_H

#include <sys/types.h>

#include "support.h"

/* SP 800-38A, appendix F. */
#define KEY "2b7e151628aed2a6abf7158809cf4f3c"
#define KEY_BASE64 "K34VFiiu0qar9xWICc9PPA"
#define KEY_192 "8e73b0f7da0e6452c810f32b809079e562f8ead2522c6b7b"
#define KEY_256 "603deb1015ca71be2b73aef0857d77811f352c073b6108d72d9810a30914dff4"
#define KEY_256_BASE64 "YD3rEBXKcb4rc67whX13gR81LAc7YQjXLZgQowkU3/Q"
#define IV "f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff"
#define CTR "-m ctr --iv " IV
#define CBC "-m cbc --iv " IV

/* The test starts in a new folder that holds `key` (KEY) and `plain` (PLAIN_BYTES of noise), with
 * aesflow on its PATH and $SOURCE naming the source tree. Nothing writes to the FIFO ../silence. */
#define COMMAND_TEST(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)
#define PLAIN_BYTES 1000
int enter_folder(void **state);
int leave_folder(void **state);

/* Starts a shell line with the given standard input (-1 for none). Its output and errors are kept.
 * `prepare`, unless NULL, runs in the child first. */
pid_t start(const char *line, int input, void (*prepare)(void));

/* Waits for it. Returns the exit status, or minus the signal that ended it. */
int finish(pid_t child);

/* What the last line printed. Valid until the next call of either. */
const char *printed(void);
const char *complained(void);

/* The line must exit 0 and leave standard error empty. */
void succeeds(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The line must exit with `status`, name `cause` on standard error, and show no part of a key
 * above. */
void refuses(int status, const char *cause, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Skips the test, and says what it lacks, unless the line exits 0. */
void needs(const char *what, const char *probe);

/* In each raw mode, the device must encrypt the file as `openssl enc` does under that hex key, and
 * decrypt what that wrote. It leaves the file `theirs`. */
void assert_raw_modes_equal_openssl(const char *device, const char *key, const char *file);

/* The folder must hold these names, in this order, and no others, hidden ones included. */
void assert_folder(const char *names);

void write_file(const char *path, const void *data, size_t len);
void write_noise(const char *path, size_t len);
void write_hex(const char *path, const char *hex);

/* Returns the master of a new terminal, whose other end is $TERMINAL. */
int open_terminal(void);

/* Reads until every writer has gone, or until `wanted` has appeared. */
const char *read_terminal(int master, const char *wanted);

/* For `prepare`: from now on the file system seems to lack O_TMPFILE. */
void deny_unnamed_files(void);

/* For `prepare`: from now on fsync() reports a failed disk. */
void fail_syncs(void);

/* For `prepare`: from now on sendfile() reports a failed disk, or kills its caller by SIGSYS. */
void fail_copies(void);
void kill_at_a_copy(void);

#endif
