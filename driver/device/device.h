/* device.h: the layer that orders batches on a backend, and keeps its first error. It serves the
 * modes, a board that checks itself against "sim", and tests. */
#ifndef AESFLOW_DEVICE_DEVICE_H
#define AESFLOW_DEVICE_DEVICE_H

#include "device/backend.h"

/* Makes a device of a backend that no kind opened, such as a test's. The device owns the backend
 * from here on, and closes it on failure too. options may be NULL. */
aesflow_err af_device_wrap(aesflow_device **out, const af_backend *backend,
                           const aesflow_options *options);

const af_backend *af_device_backend(const aesflow_device *device);

/* AESFLOW_OK if the device can take work: it has not failed, been cancelled or been inherited by a
 * forked child. Otherwise its error, with the message set again. */
aesflow_err af_device_check(aesflow_device *device);

/* aesflow_check_cipher(), in the name of `call`. Every batch is held to it. */
aesflow_err af_device_check_cipher(const char *call, const aesflow_device *device, size_t key_len,
                                   aesflow_direction direction);

/* Starts a batch of any size, whose counter does not wrap. It cuts the batch to the backend's size
 * and waits for older ones to make room. *ticket names the batch for af_device_await().
 *
 * Only a backend that xors takes keystream with an input, or a chained batch, and only one that
 * says so takes runs. The last two cannot be cut, so they must be small enough. */
typedef uint64_t af_ticket;
aesflow_err af_device_submit(aesflow_device *device, af_ticket *ticket, const af_batch *batch);

/* Blocks until that batch and all before it are answered. Ticket 0 names nothing. Once either call
 * has failed, the device uses no buffer of any batch. */
aesflow_err af_device_await(aesflow_device *device, af_ticket ticket);

/* Submits one batch and awaits it. */
aesflow_err af_device_run(aesflow_device *device, const af_batch *batch);

/* Awaits every batch, so that their buffers can be freed, and erases every key and all data that
 * the device holds. Streams that go on lose nothing, as each batch names its key. A device that
 * cannot do this is shut down, which erases too. It leaves aesflow_message() alone. */
void af_device_forget(aesflow_device *device);

#endif
