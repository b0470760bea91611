/* backend.c: the "sim" device: batches run through models of the Verilog pipeline.
 *
 * Each thread has its own models and takes whole batches from one queue. The caller's thread is one
 * of them: it works while it waits. The others start, or wake, only when there is a backlog. So a
 * short message never makes a thread, and CBC encryption hands no block to another.
 */
#include "models.h"

#include "base/block.h"
#include "base/error.h"
#include "base/thread.h"
#include "device/kinds.h"

#include <inttypes.h>
#include <openssl/crypto.h>
#include <stdio.h>

enum {
    BATCH_BLOCKS = 4096,    /* long enough that draining the pipeline after it costs about 1% */
    BATCHES_PER_THREAD = 4, /* so that no thread runs dry while the caller's is in a batch */
    BACKLOG_BLOCKS = 1024,  /* less work than this is not worth waking a thread for */
    MAX_DEFAULT_THREADS = 16,
    MAX_BUFFER_MIB = 4,
    MIB = 1 << 20
};

typedef struct {
    af_batch batch;
    aesflow_sim_err result;
    bool done;
} job;

typedef struct sim_device sim_device;

typedef struct {
    sim_device *device;
    af_models models;
    pthread_t thread;
} worker;

struct sim_device {
    worker *workers; /* the first is the caller's thread */
    size_t threads;  /* the most that may run, */
    size_t started;  /* and how many do */
    bool can_start_more;
    size_t depth;

    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t work_came, job_done;
    job *jobs; /* a ring of `depth` */
    uint64_t answered, claimed, submitted;
    size_t backlog_blocks; /* in the jobs not yet claimed */
    size_t sleeping;
    bool closing;
};

static aesflow_err check_model(aesflow_sim_err result) {
    if (result == AESFLOW_SIM_ERR_MEMORY)
        return af_fail_memory();
    if (result)
        return af_fail(AESFLOW_ERR_IO, "the model of the core failed (%s); report this as a bug",
                       aesflow_sim_strerror(result));
    return AESFLOW_OK;
}

/* Claims the next job and runs it. The lock is held before and after, but not meanwhile. */
static void run_next_job(worker *self) {
    sim_device *device = self->device;
    job *next = &device->jobs[device->claimed++ % device->depth];
    device->backlog_blocks -= next->batch.blocks;
    pthread_mutex_unlock(&device->lock);
    const aesflow_sim_err result = af_models_run(&self->models, &next->batch);
    pthread_mutex_lock(&device->lock);
    next->result = result;
    next->done = true;
    pthread_cond_signal(&device->job_done);
}

static void *work(void *argument) {
    worker *self = argument;
    sim_device *device = self->device;
    pthread_mutex_lock(&device->lock);
    while (!device->closing) {
        if (device->claimed < device->submitted) {
            run_next_job(self);
        } else {
            device->sleeping++;
            pthread_cond_wait(&device->work_came, &device->lock);
            device->sleeping--;
        }
    }
    pthread_mutex_unlock(&device->lock);
    return NULL;
}

/* If the system has no more to give, the threads that run already do all the work. */
static void start_worker(sim_device *device) {
    worker *next = &device->workers[device->started];
    next->device = device;
    if (af_start_thread(&next->thread, work, next) == 0)
        device->started++;
    else
        device->can_start_more = false;
}

static aesflow_err sim_submit(void *self, const af_batch *batch) {
    sim_device *device = self;
    pthread_mutex_lock(&device->lock);
    device->jobs[device->submitted++ % device->depth] = (job){.batch = *batch};
    device->backlog_blocks += batch->blocks;
    const bool has_backlog = device->backlog_blocks >= BACKLOG_BLOCKS;
    const bool short_handed = device->submitted - device->claimed > device->sleeping + 1;
    pthread_mutex_unlock(&device->lock);

    if (has_backlog)
        pthread_cond_signal(&device->work_came);
    if (has_backlog && short_handed && device->can_start_more && device->started < device->threads)
        start_worker(device);
    return AESFLOW_OK;
}

static aesflow_err sim_wait(void *self) {
    sim_device *device = self;
    pthread_mutex_lock(&device->lock);
    const job *oldest = &device->jobs[device->answered++ % device->depth];
    while (!oldest->done) {
        if (device->claimed < device->submitted)
            run_next_job(&device->workers[0]);
        else
            pthread_cond_wait(&device->job_done, &device->lock);
    }
    const aesflow_sim_err result = oldest->result;
    pthread_mutex_unlock(&device->lock);
    return check_model(result);
}

/* With nothing in flight the other threads sleep, so their models are the caller's to run. */
static aesflow_err sim_forget(void *self) {
    sim_device *device = self;
    aesflow_sim_err result = AESFLOW_SIM_OK;
    for (size_t i = 0; !result && i < device->started; i++)
        result = af_models_wipe(&device->workers[i].models);
    return check_model(result);
}

/* All that a forked child has of the device. */
static void sim_free(void *self) {
    sim_device *device = self;
    for (size_t i = 0; device->workers && i < device->threads; i++)
        af_models_close(&device->workers[i].models);
    OPENSSL_clear_free(device->workers, device->threads * sizeof *device->workers);
    OPENSSL_clear_free(device->jobs, device->depth * sizeof *device->jobs);
    OPENSSL_free(device);
}

static void sim_close(void *self) {
    sim_device *device = self;
    pthread_mutex_lock(&device->lock);
    device->closing = true;
    pthread_cond_broadcast(&device->work_came);
    pthread_mutex_unlock(&device->lock);
    for (size_t i = 1; i < device->started; i++)
        pthread_join(device->workers[i].thread, NULL);
    pthread_cond_destroy(&device->job_done);
    pthread_cond_destroy(&device->work_came);
    pthread_mutex_destroy(&device->lock);
    sim_free(device);
}

static sim_device *allocate(size_t threads) {
    sim_device *device = OPENSSL_malloc(sizeof *device);
    if (!device)
        return NULL;
    *device = (sim_device){.threads = threads,
                           .started = 1,
                           .can_start_more = true,
                           .depth = threads * BATCHES_PER_THREAD,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .work_came = PTHREAD_COND_INITIALIZER,
                           .job_done = PTHREAD_COND_INITIALIZER};
    device->workers = OPENSSL_zalloc(threads * sizeof *device->workers);
    device->jobs = OPENSSL_zalloc(device->depth * sizeof *device->jobs);
    if (!device->workers || !device->jobs) {
        sim_close(device);
        return NULL;
    }
    device->workers[0].device = device;
    return device;
}

static const char description[] = "the Verilog pipeline, simulated";

static aesflow_err sim_open(af_backend *out, const af_name *name, const aesflow_options *options) {
    static const af_backend_ops ops = {.submit = sim_submit,
                                       .wait = sim_wait,
                                       .forget = sim_forget,
                                       .close = sim_close,
                                       .abandon = sim_free};
    if (name->variant[0] || af_has_selector(name))
        return af_fail(AESFLOW_ERR_NAME, "sim has no link, index or selector; write just 'sim'");
    const size_t threads =
        options->threads ? options->threads : af_min(af_usable_cores(), MAX_DEFAULT_THREADS);
    sim_device *device = allocate(threads);
    if (!device)
        return af_fail_memory();
    uint64_t latency;
    const aesflow_err err = check_model(af_models_latency(&device->workers[0].models, &latency));
    if (err) {
        sim_close(device);
        return err;
    }
    /* ECB drains the queue in every call, so a call should hold many batches for each thread. */
    *out = (af_backend){.ops = &ops,
                        .self = device,
                        .ciphers = AF_EVERY_CIPHER,
                        .batch_blocks = BATCH_BLOCKS,
                        .depth = device->depth,
                        .buffer_bytes = af_min(threads, MAX_BUFFER_MIB) * MIB};
    snprintf(out->description, sizeof out->description,
             "%s on %zu thread%s, latency %" PRIu64 " clock cycles", description, threads,
             threads == 1 ? "" : "s", latency);
    return AESFLOW_OK;
}

static const char *sim_base(size_t index) {
    return index == 0 ? "sim" : NULL;
}

static aesflow_err sim_list(aesflow_list_fn *found, void *context) {
    found(context, "sim", description);
    return AESFLOW_OK;
}

const af_kind af_sim_kind = {.base = sim_base, .open = sim_open, .list = sim_list};
