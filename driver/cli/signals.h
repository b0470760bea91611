/* signals.h: turns the usual fatal signals into an orderly stop. A blocked system call
 * returns EINTR, the device is cancelled and closed, and then the signal takes its course. */
#ifndef CLI_SIGNALS_H
#define CLI_SIGNALS_H

#include <signal.h>
#include <stdbool.h>

/* Installs the handlers. A signal that the parent ignores, as under nohup, stays ignored,
 * but for SIGALRM, which the stop itself needs. */
void signals_catch(void);

bool signals_caught(void);

/* Non-zero once a signal is caught: the cancel flag for the library. */
const volatile sig_atomic_t *signals_flag(void);

/* If a signal was caught, ends the process by it. */
void signals_deliver(void);

#endif
