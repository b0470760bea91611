/* backend.c: deals batches to the lanes in turn, and collects them in the same order. */
#include "backend.h"

#include "base/block.h"
#include "base/error.h"
#include "base/thread.h"
#include "known_answers.h"

#include <stdio.h>
#include <stdlib.h>

/* A lone block, there and back, as measured on an H100 and on PoCL. */
#define GPU_ROUND_TRIP_SECONDS 30e-6
#define CPU_ROUND_TRIP_SECONDS 60e-6

enum {
    GPU_LANES = AF_CL_MAX_LANES,
    GPU_BATCH_BYTES = 4 << 20,
    /* A CPU shares its cores and its cache with the lanes. */
    CPU_LANES = 2,
    CPU_BATCH_BYTES = 512 << 10,
    /* ECB drains the lanes in every call, so a call should go round them more than once. */
    TURNS_PER_CALL = 2
};

static size_t lanes_for(const af_cl_target *target, const aesflow_options *options) {
    const size_t wanted = target->gpu ? GPU_LANES : CPU_LANES;
    const size_t cores = af_usable_cores();
    const size_t by_default = cores > CPU_LANES ? cores : CPU_LANES;
    return af_min(wanted, options->threads ? options->threads : by_default);
}

static size_t batch_bytes_for(const af_cl_target *target, size_t lanes) {
    size_t bytes = target->gpu ? GPU_BATCH_BYTES : CPU_BATCH_BYTES;
    while (bytes > AF_CL_LEAST_BATCH_BYTES && bytes * lanes >= target->buffer_bytes)
        bytes /= 2;
    return bytes;
}

static aesflow_err submit(void *self, const af_batch *batch) {
    af_cl_backend *backend = self;
    /* Batches that come one at a time, as in CBC, all go to the lane that already has their key. */
    if (backend->in_flight == 0)
        backend->oldest = 0;
    const size_t next_free = (backend->oldest + backend->in_flight) % backend->lane_count;
    af_cl_lane_submit(&backend->lanes[next_free], batch);
    backend->in_flight++;
    return AESFLOW_OK;
}

static aesflow_err wait_for_oldest(void *self) {
    af_cl_backend *backend = self;
    af_cl_lane *lane = &backend->lanes[backend->oldest];
    backend->oldest = (backend->oldest + 1) % backend->lane_count;
    backend->in_flight--;
    return af_cl_lane_wait(lane, backend->options);
}

static aesflow_err forget(void *self) {
    af_cl_backend *backend = self;
    aesflow_err err = AESFLOW_OK;
    for (size_t i = 0; !err && i < backend->lane_count; i++)
        err = af_cl_lane_wipe(&backend->lanes[i]);
    return err;
}

static void close_backend(void *self) {
    af_cl_backend *backend = self;
    for (size_t i = 0; i < backend->lane_count; i++)
        af_cl_lane_close(&backend->lanes[i]);
    af_cl_program_release(&backend->program);
    free(backend);
}

aesflow_err af_cl_open(af_backend *out, const af_cl_target *target, af_cl_source source,
                       af_cl_bench_op *bench, const aesflow_options *options) {
    const size_t lanes = lanes_for(target, options);
    const size_t batch_bytes = batch_bytes_for(target, lanes);
    const unsigned ciphers =
        source == AF_CL_TUNED ? AF_EVERY_CIPHER : af_cipher_bit(AESFLOW_KEY_BYTES, AESFLOW_ENCRYPT);

    af_cl_backend *backend = calloc(1, sizeof *backend);
    if (!backend)
        return af_fail_memory();
    /* The driver's memory is beyond a child's reach, and the backend's own holds no secret. */
    backend->ops = (af_backend_ops){.submit = submit,
                                    .wait = wait_for_oldest,
                                    .forget = forget,
                                    .bench = bench,
                                    .close = close_backend,
                                    .abandon = free};
    backend->options = options;
    aesflow_err err = af_cl_program_build(&backend->program, target, source);
    if (err) {
        free(backend);
        return err;
    }
    for (; backend->lane_count < lanes; backend->lane_count++) {
        err = af_cl_lane_open(&backend->lanes[backend->lane_count], &backend->program, batch_bytes);
        if (err) {
            close_backend(backend);
            return err;
        }
    }
    err = af_cl_check_known_answers(&backend->lanes[0], ciphers);
    if (err) {
        close_backend(backend);
        return err;
    }

    *out = (af_backend){.ops = &backend->ops,
                        .self = backend,
                        .ciphers = ciphers,
                        .batch_blocks = batch_bytes / AESFLOW_BLOCK_BYTES,
                        .depth = lanes,
                        .buffer_bytes = TURNS_PER_CALL * lanes * batch_bytes,
                        .round_trip_seconds =
                            target->gpu ? GPU_ROUND_TRIP_SECONDS : CPU_ROUND_TRIP_SECONDS,
                        .xors = true,
                        .takes_runs = true};
    snprintf(out->description, sizeof out->description, "OpenCL on %s", target->description);
    return AESFLOW_OK;
}
