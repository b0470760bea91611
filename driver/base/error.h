/* error.h: how the library's parts fail, and what they tell the caller meanwhile.
 *
 * Private names, here and in every other header, start with af_. The shared library exports none.
 */
#ifndef AESFLOW_BASE_ERROR_H
#define AESFLOW_BASE_ERROR_H

#include "aesflow.h"

#define AF_PRINTF(text, first) __attribute__((format(printf, text, first)))

enum { AF_MESSAGE_BYTES = 1024 };

/* Sets this thread's aesflow_message() and returns err. Write "cause; next step", in lower case and
 * without a full stop. Control characters are escaped, and aesflow_message() may be an argument. */
aesflow_err af_fail(aesflow_err err, const char *format, ...) AF_PRINTF(2, 3);
aesflow_err af_fail_memory(void);
/* `call` names the public function that was given a NULL. */
aesflow_err af_fail_null(const char *call);

/* Adds to a message of `size` bytes in all, and cuts off what does not fit. */
void af_append(char *text, size_t size, const char *format, ...) AF_PRINTF(3, 4);

/* AESFLOW_ERR_CANCELLED, with its message, if the cancel flag is set; AESFLOW_OK otherwise. */
aesflow_err af_check_cancel(const aesflow_options *options);

/* Passes a line to the notice callback, if there is one. */
void af_notice(const aesflow_options *options, const char *format, ...) AF_PRINTF(2, 3);

#endif
