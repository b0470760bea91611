/* lane.c: moves batches through the device, on a thread of its own. */
#include "lane.h"

#include "base/block.h"
#include "base/error.h"
#include "base/key.h"
#include "base/thread.h"

#include <string.h>
#include <time.h>

enum { CANCEL_POLL_NS = 20000000, NS_PER_SECOND = 1000000000 };

static const af_cl_api *api_of(const af_cl_lane *lane) {
    return &lane->queue.program->target.cl;
}

/* Does not block: `from` must stay as it is until the queue has drained. */
static cl_int upload(const af_cl_lane *lane, cl_mem to, const uint8_t *from, size_t bytes,
                     cl_event *done) {
    return api_of(lane)->EnqueueWriteBuffer(lane->queue.commands, to, CL_FALSE, 0, bytes, from, 0,
                                            NULL, done);
}

/* The events of one batch's commands; NULL where there was no such command. */
enum { KEY_SENT, DATA_SENT, ENCIPHERED, DATA_FETCHED, STEPS };

/* clFinish() may succeed after a command has failed, and the pinned buffer would then still hold
 * the plaintext. Only the events tell. */
static cl_int finish(const af_cl_lane *lane, const cl_event steps[STEPS]) {
    const af_cl_api *cl = api_of(lane);
    cl_int status = cl->Finish(lane->queue.commands);
    for (size_t i = 0; i < STEPS; i++) {
        if (steps[i] && status == CL_SUCCESS)
            status = cl->WaitForEvents(1, &steps[i]);
        if (steps[i])
            cl->ReleaseEvent(steps[i]);
    }
    return status;
}

/* Keys go by way of the pinned buffer, which we can wipe; a driver's own staging we cannot. The
 * whole buffer is sent, so that a short key leaves nothing of a longer one. */
static cl_int load_key(af_cl_lane *lane, const af_batch *batch, cl_event *done) {
    af_cl_staged_key *staged = lane->staged_key;
    if (lane->has_key && staged->direction == batch->direction &&
        af_same_key(&staged->key, batch->key))
        return CL_SUCCESS;
    lane->has_key = true;
    af_set_key(&staged->key, batch->key->bytes, batch->key->len);
    staged->direction = batch->direction;
    af_cl_schedule(staged->round_keys, batch->key, batch->direction);
    af_wipe_stack();
    return upload(lane, lane->round_keys, staged->round_keys, sizeof staged->round_keys, done);
}

/* Zeroes the start of a staged buffer, and then the device's buffer from it. */
static cl_int erase(const af_cl_lane *lane, cl_mem buffer, uint8_t *staged, size_t bytes) {
    memset(staged, 0, bytes);
    cl_event steps[STEPS] = {NULL};
    const cl_int status = upload(lane, buffer, staged, bytes, &steps[DATA_SENT]);
    const cl_int outcome = finish(lane, steps);
    return status == CL_SUCCESS ? outcome : status;
}

static cl_int wipe_key(af_cl_lane *lane) {
    if (!lane->has_key)
        return CL_SUCCESS;
    lane->has_key = false;
    af_cl_staged_key *staged = lane->staged_key;
    aesflow_wipe(staged, sizeof *staged);
    return erase(lane, lane->round_keys, staged->round_keys, sizeof staged->round_keys);
}

static cl_int wipe_data(af_cl_lane *lane) {
    const size_t bytes = lane->used_bytes;
    lane->used_bytes = 0;
    return bytes ? erase(lane, lane->data, lane->staged_data, bytes) : CL_SUCCESS;
}

static cl_int wipe(af_cl_lane *lane) {
    const cl_int key_status = wipe_key(lane);
    const cl_int data_status = wipe_data(lane);
    return key_status == CL_SUCCESS ? data_status : key_status;
}

static af_cl_job job_of(const af_cl_lane *lane, const af_batch *batch) {
    af_cl_job job = {.work = AF_CL_STATES,
                     .out = lane->data,
                     .in = lane->data,
                     .round_keys = lane->round_keys,
                     .key_len = batch->key->len,
                     .direction = batch->direction,
                     .blocks = batch->blocks};
    if (batch->kind == AF_KEYSTREAM || batch->kind == AF_RUNS) {
        job.work = batch->in ? AF_CL_KEYSTREAM_XOR : AF_CL_KEYSTREAM;
        memcpy(job.counter, batch->counter, sizeof job.counter);
    }
    if (batch->kind == AF_RUNS) {
        job.run_blocks = batch->runs.blocks_of_each;
        job.first_run = batch->runs.first;
    }
    return job;
}

/* Takes the answer out of the pinned buffer. Chaining costs little more than the copy that it
 * replaces, and runs are used where they lie. */
static void deliver(const af_cl_lane *lane, const af_batch *batch) {
    if (batch->kind == AF_CHAINED)
        af_unchain(batch->out, lane->staged_data, batch->in, batch->before, batch->blocks);
    else if (batch->kind == AF_RUNS)
        batch->runs.use(batch->runs.user, lane->staged_data);
    else
        memcpy(batch->out, lane->staged_data, batch->blocks * AESFLOW_BLOCK_BYTES);
}

static cl_int encipher(af_cl_lane *lane, const af_batch *batch) {
    const size_t bytes = batch->blocks * AESFLOW_BLOCK_BYTES;
    const af_cl_job job = job_of(lane, batch);
    cl_event steps[STEPS] = {NULL};
    cl_int status = load_key(lane, batch, &steps[KEY_SENT]);
    if (lane->used_bytes < bytes)
        lane->used_bytes = bytes;
    if (status == CL_SUCCESS && batch->in) {
        memcpy(lane->staged_data, batch->in, bytes);
        status = upload(lane, lane->data, lane->staged_data, bytes, &steps[DATA_SENT]);
    }
    if (status == CL_SUCCESS)
        status = af_cl_launch(&lane->queue, &job, &steps[ENCIPHERED]);
    /* Not a blocking read: with NVIDIA's driver, that holds up the other lanes. */
    if (status == CL_SUCCESS)
        status =
            api_of(lane)->EnqueueReadBuffer(lane->queue.commands, lane->data, CL_FALSE, 0, bytes,
                                            lane->staged_data, 0, NULL, &steps[DATA_FETCHED]);
    const cl_int outcome = finish(lane, steps);
    if (status == CL_SUCCESS)
        status = outcome;
    /* Where the device's memory is the host's, a fork copies it, and the child cannot ask the
     * driver to wipe that copy. So there a key stays no longer than its batch. */
    if (status == CL_SUCCESS && !lane->queue.program->target.own_memory)
        status = wipe_key(lane);
    if (status == CL_SUCCESS)
        deliver(lane, batch);
    return status;
}

static void *serve(void *self) {
    af_cl_lane *lane = self;
    pthread_mutex_lock(&lane->lock);
    while (!lane->closing) {
        if (!lane->busy) {
            pthread_cond_wait(&lane->changed, &lane->lock);
            continue;
        }
        pthread_mutex_unlock(&lane->lock);
        const cl_int status = encipher(lane, &lane->batch);
        pthread_mutex_lock(&lane->lock);
        lane->status = status;
        lane->busy = false;
        pthread_cond_signal(&lane->changed);
    }
    pthread_mutex_unlock(&lane->lock);
    return NULL;
}

static cl_int allocate(af_cl_lane *lane, const af_cl_program *program, size_t batch_bytes) {
    const size_t pinned_bytes = batch_bytes + sizeof *lane->staged_key;
    cl_int status = af_cl_queue_open(&lane->queue, program, 0);
    lane->data = af_cl_buffer(program, CL_MEM_READ_WRITE, batch_bytes, &status);
    lane->round_keys = af_cl_buffer(program, CL_MEM_READ_ONLY, AF_MAX_ROUND_KEY_BYTES, &status);
    lane->pinned = af_cl_buffer(program, CL_MEM_ALLOC_HOST_PTR, pinned_bytes, &status);
    if (status == CL_SUCCESS)
        lane->staged_data = api_of(lane)->EnqueueMapBuffer(lane->queue.commands, lane->pinned,
                                                           CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                                           pinned_bytes, 0, NULL, NULL, &status);
    if (status == CL_SUCCESS)
        lane->staged_key = (af_cl_staged_key *)(lane->staged_data + batch_bytes);
    return status;
}

static aesflow_err start_thread(af_cl_lane *lane) {
    const int error = af_start_thread(&lane->thread, serve, lane);
    lane->running = error == 0;
    if (error)
        return af_fail(AESFLOW_ERR_SYSTEM, "cannot start a thread (%s); raise 'ulimit -u'",
                       strerror(error));
    return AESFLOW_OK;
}

aesflow_err af_cl_lane_open(af_cl_lane *lane, const af_cl_program *program, size_t batch_bytes) {
    *lane = (af_cl_lane){.lock = PTHREAD_MUTEX_INITIALIZER};
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&lane->changed, &monotonic);
    pthread_condattr_destroy(&monotonic);

    aesflow_err err = af_cl_check(allocate(lane, program, batch_bytes), "allocate its buffers");
    if (!err)
        err = start_thread(lane);
    if (err)
        af_cl_lane_close(lane);
    return err;
}

void af_cl_lane_submit(af_cl_lane *lane, const af_batch *batch) {
    if (batch->blocks == 1) {
        lane->status = encipher(lane, batch);
        return;
    }
    pthread_mutex_lock(&lane->lock);
    lane->batch = *batch;
    lane->busy = true;
    pthread_mutex_unlock(&lane->lock);
    pthread_cond_signal(&lane->changed);
}

static struct timespec next_poll(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    time.tv_nsec += CANCEL_POLL_NS;
    time.tv_sec += time.tv_nsec / NS_PER_SECOND;
    time.tv_nsec %= NS_PER_SECOND;
    return time;
}

aesflow_err af_cl_lane_wait(af_cl_lane *lane, const aesflow_options *options) {
    aesflow_err err = AESFLOW_OK;
    pthread_mutex_lock(&lane->lock);
    while (lane->busy && !err) {
        const struct timespec until = next_poll();
        pthread_cond_timedwait(&lane->changed, &lane->lock, &until);
        err = af_check_cancel(options);
    }
    const cl_int status = lane->status;
    pthread_mutex_unlock(&lane->lock);
    return err ? err : af_cl_check(status, "encipher a batch");
}

aesflow_err af_cl_lane_wipe(af_cl_lane *lane) {
    return af_cl_check(wipe(lane), "wipe its buffers");
}

void af_cl_lane_close(af_cl_lane *lane) {
    if (lane->running) {
        pthread_mutex_lock(&lane->lock);
        lane->closing = true;
        pthread_mutex_unlock(&lane->lock);
        pthread_cond_signal(&lane->changed);
        pthread_join(lane->thread, NULL);
    }
    wipe(lane); /* if that fails the device is lost, and has nothing left that we could wipe */
    if (lane->staged_data)
        api_of(lane)->EnqueueUnmapMemObject(lane->queue.commands, lane->pinned, lane->staged_data,
                                            0, NULL, NULL);
    af_cl_queue_close(&lane->queue);
    af_cl_buffer_release(lane->queue.program, lane->pinned);
    af_cl_buffer_release(lane->queue.program, lane->round_keys);
    af_cl_buffer_release(lane->queue.program, lane->data);
    pthread_cond_destroy(&lane->changed);
    pthread_mutex_destroy(&lane->lock);
}
