#include "device/device.h"

#include "base/block.h"
#include "base/error.h"
#include "base/fork.h"
#include "device/kinds.h"
#include "device/options.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_BUFFER_BYTES = 1 << 20 };

struct aesflow_device {
    af_backend backend;
    aesflow_options options;
    uint64_t owner;      /* the process that opened it */
    af_ticket submitted; /* the backend's batches are numbered from 1 */
    af_ticket answered;
    af_ticket forgotten; /* nothing of the batches up to this one is left on the device */
    aesflow_err failure; /* once it is set, the backend is gone */
    char message[AF_MESSAGE_BYTES];
};

/* Opening */

static aesflow_err allocate(aesflow_device **out, const aesflow_options *options) {
    aesflow_options copy;
    const aesflow_err err = af_copy_options(&copy, options);
    if (err)
        return err;
    *out = calloc(1, sizeof **out);
    if (!*out)
        return af_fail_memory();
    (*out)->options = copy;
    (*out)->owner = af_process_id();
    return AESFLOW_OK;
}

static aesflow_err open_backend(aesflow_device *device, const char *text) {
    af_name name;
    const af_kind *kind = NULL;
    aesflow_err err = af_parse_name(&name, text);
    if (!err)
        err = af_find_kind(&kind, name.base);
    if (!err)
        err = af_check_cancel(&device->options);
    return err ? err : kind->open(&device->backend, &name, &device->options);
}

aesflow_err aesflow_open(aesflow_device **out, const char *name, const aesflow_options *options) {
    if (!out)
        return af_fail_null(__func__);
    *out = NULL;
    const char *variable = name ? NULL : getenv("AESFLOW_DEVICE");
    const bool uses_variable = variable && *variable;
    if (!name)
        name = uses_variable ? variable : "sim";

    aesflow_device *device = NULL;
    aesflow_err err = allocate(&device, options);
    if (!err)
        err = open_backend(device, name);
    if (err) {
        free(device);
        if (err == AESFLOW_ERR_NAME && uses_variable)
            af_fail(err, "AESFLOW_DEVICE: %s", aesflow_message());
        return err;
    }
    *out = device;
    return AESFLOW_OK;
}

aesflow_err af_device_wrap(aesflow_device **out, const af_backend *backend,
                           const aesflow_options *options) {
    *out = NULL;
    const aesflow_err err = allocate(out, options);
    if (err)
        backend->ops->close(backend->self);
    else
        (*out)->backend = *backend;
    return err;
}

const af_backend *af_device_backend(const aesflow_device *device) {
    return &device->backend;
}

const char *aesflow_describe(const aesflow_device *device) {
    return device ? device->backend.description : "";
}

size_t aesflow_buffer_size(const aesflow_device *device) {
    return device ? device->backend.buffer_bytes : DEFAULT_BUFFER_BYTES;
}

double aesflow_round_trip(const aesflow_device *device) {
    return device ? device->backend.round_trip_seconds : 0;
}

/* What it can do */

static aesflow_err refuse_cipher(const aesflow_device *device, size_t key_len,
                                 aesflow_direction direction) {
    const af_backend *backend = &device->backend;
    char advice[AF_MESSAGE_BYTES / 2] = "use another device, such as sim";
    if (backend->ops->advise)
        backend->ops->advise(backend->self, advice, sizeof advice, key_len, direction);
    return af_fail(AESFLOW_ERR_UNSUPPORTED, "%s has no %sAES-%zu%s; %s", backend->description,
                   direction == AESFLOW_DECRYPT ? "inverse " : "", CHAR_BIT * key_len,
                   direction == AESFLOW_DECRYPT ? ", which decrypting ECB or CBC needs" : "",
                   advice);
}

aesflow_err af_device_check_cipher(const char *call, const aesflow_device *device, size_t key_len,
                                   aesflow_direction direction) {
    if (direction != AESFLOW_ENCRYPT && direction != AESFLOW_DECRYPT)
        return af_fail(AESFLOW_ERR_ARGUMENT,
                       "%s: unknown direction; use AESFLOW_ENCRYPT or AESFLOW_DECRYPT", call);
    const aesflow_err err = af_check_key_len(call, key_len);
    if (err)
        return err;
    if (device->failure)
        return af_fail(device->failure, "%s", device->message);
    if (device->backend.ciphers & af_cipher_bit(key_len, direction))
        return AESFLOW_OK;
    return refuse_cipher(device, key_len, direction);
}

aesflow_err aesflow_check_cipher(const aesflow_device *device, size_t key_len,
                                 aesflow_direction direction) {
    return device ? af_device_check_cipher(__func__, device, key_len, direction)
                  : af_fail_null(__func__);
}

/* Failing and closing */

static bool is_inherited(const aesflow_device *device) {
    return device->owner != af_process_id();
}

static aesflow_err fail_inherited(void) {
    return af_fail(AESFLOW_ERR_ARGUMENT,
                   "the device was opened before a fork; open another in the child");
}

/* Keeps the error that af_fail() was just given. Closing the backend at once wipes its keys early,
 * and frees every buffer in flight. */
static aesflow_err shut_down(aesflow_device *device, aesflow_err err) {
    snprintf(device->message, sizeof device->message, "%s", aesflow_message());
    device->failure = err;
    if (is_inherited(device))
        device->backend.ops->abandon(device->backend.self);
    else
        device->backend.ops->close(device->backend.self);
    return af_fail(err, "%s", device->message);
}

void aesflow_close(aesflow_device *device) {
    if (device && !device->failure)
        shut_down(device, AESFLOW_ERR_CANCELLED);
    free(device);
}

aesflow_err af_device_check(aesflow_device *device) {
    if (device->failure)
        return af_fail(device->failure, "%s", device->message);
    if (is_inherited(device))
        return fail_inherited();
    const aesflow_err err = af_check_cancel(&device->options);
    return err ? shut_down(device, err) : AESFLOW_OK;
}

/* Batches */

static aesflow_err wait_until(aesflow_device *device, af_ticket ticket) {
    while (device->answered < ticket) {
        aesflow_err err = device->backend.ops->wait(device->backend.self);
        if (!err)
            err = af_check_cancel(&device->options);
        if (err)
            return shut_down(device, err);
        device->answered++;
    }
    return AESFLOW_OK;
}

/* The blocks from `first` on, as many as the backend takes at once. */
static af_batch cut_piece(const af_backend *backend, const af_batch *batch, size_t first) {
    af_batch piece = *batch;
    piece.blocks = af_min(batch->blocks - first, backend->batch_blocks);
    if (piece.out)
        piece.out += first * AESFLOW_BLOCK_BYTES;
    if (piece.in)
        piece.in += first * AESFLOW_BLOCK_BYTES;

    if (batch->kind == AF_KEYSTREAM)
        af_counter_states(piece.counter, batch->counter, first, 1);
    return piece;
}

static bool can_take(const af_backend *backend, const af_batch *batch) {
    if (batch->kind == AF_CHAINED)
        return backend->xors && batch->blocks <= backend->batch_blocks;
    if (batch->kind == AF_RUNS)
        return backend->takes_runs && batch->blocks <= backend->batch_blocks;
    return batch->kind == AF_STATES || !batch->in || backend->xors;
}

aesflow_err af_device_submit(aesflow_device *device, af_ticket *ticket, const af_batch *batch) {
    const af_backend *backend = &device->backend;
    aesflow_err err = af_device_check(device);
    if (!err)
        err = af_device_check_cipher(__func__, device, batch->key->len, batch->direction);
    if (err)
        return err;
    if (!can_take(backend, batch))
        return shut_down(device,
                         af_fail(AESFLOW_ERR_INCOMPATIBLE,
                                 "this device cannot take such a batch; report this as a bug"));

    for (size_t first = 0; first < batch->blocks; first += backend->batch_blocks) {
        if (device->submitted - device->answered == backend->depth) {
            err = wait_until(device, device->answered + 1);
            if (err)
                return err;
        }
        const af_batch piece = cut_piece(backend, batch, first);
        err = backend->ops->submit(backend->self, &piece);
        if (err)
            return shut_down(device, err);
        device->submitted++;
    }
    *ticket = device->submitted;
    return AESFLOW_OK;
}

aesflow_err af_device_await(aesflow_device *device, af_ticket ticket) {
    const aesflow_err err = af_device_check(device);
    return err ? err : wait_until(device, ticket);
}

aesflow_err af_device_run(aesflow_device *device, const af_batch *batch) {
    af_ticket ticket = 0;
    const aesflow_err err = af_device_submit(device, &ticket, batch);
    return err ? err : wait_until(device, ticket);
}

static void forget(aesflow_device *device) {
    if (is_inherited(device)) {
        shut_down(device, fail_inherited());
        return;
    }
    /* A raised cancel flag is no reason to shut down a device that has nothing in flight. */
    if (wait_until(device, device->submitted) != AESFLOW_OK)
        return; /* it is shut down */
    device->forgotten = device->submitted;
    const aesflow_err err = device->backend.ops->forget(device->backend.self);
    if (err)
        shut_down(device, err);
}

void af_device_forget(aesflow_device *device) {
    if (device->failure || device->forgotten == device->submitted)
        return;
    char message[AF_MESSAGE_BYTES];
    snprintf(message, sizeof message, "%s", aesflow_message());
    forget(device);
    af_fail(AESFLOW_OK, "%s", message);
}

aesflow_err aesflow_bench(aesflow_device *device, aesflow_bench_fn *report, void *context) {
    if (!device || !report)
        return af_fail_null(__func__);
    aesflow_err err = af_device_await(device, device->submitted);
    if (err || !device->backend.ops->bench)
        return err;
    err = device->backend.ops->bench(device->backend.self, report, context);
    return err ? shut_down(device, err) : AESFLOW_OK;
}
