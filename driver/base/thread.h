/* thread.h: the threads that devices start. */
#ifndef AESFLOW_BASE_THREAD_H
#define AESFLOW_BASE_THREAD_H

#include <pthread.h>

/* As pthread_create(), but the thread blocks every signal: those are for the program's own threads,
 * whose system calls they must interrupt. */
int af_start_thread(pthread_t *thread, void *(*run)(void *), void *argument);

/* The processors that this process may use, which taskset and containers make fewer than all. */
size_t af_usable_cores(void);

#endif
