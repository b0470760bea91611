/* steps.h: what the tests of the board device do again and again with the stand-ins of script.h. */
#ifndef TESTS_STEPS_H
#define TESTS_STEPS_H

#include "script.h"

#include "backends/board/connection.h"

enum { DATA_BYTES = 40000, BLOCKS = DATA_BYTES / 16, TEST_BLOCKS = 3 /* of the opening test */ };

extern const char *const links[]; /* a device for each link and packet size, then NULL */
extern const uint8_t some_key[16];
extern char said[4096]; /* the notices since the last open */
extern volatile sig_atomic_t cancel;

aesflow_err try_open(aesflow_device **out, const char *name, bool no_verify);

/* These must succeed. They leave the model out, as libcrypto checks the output anyway.
 * fresh_board() resets the script first. */
aesflow_device *open_board(const char *name);
aesflow_device *fresh_board(const char *name);

/* Nothing may stay open or allocated, and the bit mode must be reset. */
void assert_released(void);
void close_board(aesflow_device *device);

af_session *session_of(const aesflow_device *device);

/* Runs states in place, then keystream under another key. Success means the right output. */
aesflow_err work(aesflow_device *device, size_t blocks);

void assert_refused(const char *name, aesflow_err expected, const char *cause);
/* Closes the device too. */
void assert_work_fails(aesflow_device *device, aesflow_err expected, const char *cause);

#endif
