/* rig.h: runs shell lines, and tests themselves, on a virtual board. */
#ifndef VIRTUAL_RIG_H
#define VIRTUAL_RIG_H

#include "cli/command.h"

/* Not KEY, which the driver's known-answer test has loaded before any user's key is due. */
#define USER_KEY "000102030405060708090a0b0c0d0e0f"

/* As COMMAND_TEST, but `key` holds USER_KEY. The first argument of the program, if any, picks tests
 * by a pattern. */
#define BOARD_TEST(test) cmocka_unit_test_setup_teardown(test, rig_enter, rig_leave)
void rig_start(int argc, char **argv);
int rig_enter(void **state);
int rig_leave(void **state);

/* One board for each link. */
extern const char *const EACH_LINK[4];

/* Every BOARD:LINK that has a bitstream, with @./port if it needs one, and NULL after the last. */
const char *every_board(size_t i);

bool has_link(const char *board, const char *link);

/* printf into one of sixteen buffers that take turns. */
const char *text(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Runs a shell line under `virtual-board BOARD --stats OPTIONS`, with BOARD as the default device,
 * and returns its status. */
int on_board(const char *board, const char *options, const char *line);

/* Fails, showing the last run, unless the condition holds. */
#define assert_run(condition) check_run(condition, #condition, __FILE__, __LINE__)
void check_run(bool holds, const char *condition, const char *file, int line);

/* One of the last run's statistics. */
double counted(const char *name);
/* Whether its standard error holds these words. */
bool said(const char *words);

/* The modes, as arguments of the command. */
#define ECB "-m ecb"
#define GCM "-m gcm"
#define COBBLESTONE "--format cobblestone"
/* Encrypts `plain` to `out` under USER_KEY. */
#define ENCRYPT(mode) "aesflow encrypt -k key --force -o out " mode " plain"

/* Whether `out` is `plain` under USER_KEY, by libcrypto. */
bool output_is_right(const char *mode);

/* Encrypts so many bytes of noise on the board, and expects the right output. */
void encrypts(const char *board, const char *options, const char *mode, size_t len);

/* The same, but expects status 1, these words and no output. */
void is_refused(const char *board, const char *options, const char *words);

/* For a test that calls libaesflow or libftdi itself. `if (!on_a_board())`, it calls rerun() with
 * __func__, which runs that test again in a process on the board and returns its status. */
bool on_a_board(void);
int rerun(const char *test, const char *board, const char *options);

/* With these options a run saves what the board's engine heard. */
#define RECORD "--record heard"
bool heard_bytes(const void *bytes, size_t len);
bool heard_user_key(void);
/* The ops of its whole requests with a good header, each added to '0'. */
enum { HEARD_IDENTIFY = '1', HEARD_WIPE = '3', HEARD_STATES = '4' };
const char *heard_ops(void);
size_t heard_count(char op);

#endif
