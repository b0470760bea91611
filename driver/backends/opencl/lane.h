/* lane.h: a thread that takes one batch at a time through the device.
 *
 *     caller's memory -> pinned buffer -> device, kernel -> pinned buffer -> caller's memory
 *
 * Lanes have a queue each, so the transfers of one overlap the kernel of another. They are threads
 * because of the two copies on the host: one core copies memory no faster than it runs AES-NI.
 * A batch of runs has neither copy, and the thread does its user's work instead.
 */
#ifndef AESFLOW_OPENCL_LANE_H
#define AESFLOW_OPENCL_LANE_H

#include "device/backend.h"
#include "program.h"

#include <pthread.h>

/* What a lane's round_keys buffer holds, and what that was made from. */
typedef struct {
    uint8_t round_keys[AF_MAX_ROUND_KEY_BYTES];
    aesflow_key key;
    aesflow_direction direction;
} af_cl_staged_key;

typedef struct {
    af_cl_queue queue;
    cl_mem data;
    cl_mem round_keys;
    /* Host memory that the device reaches directly, mapped for the life of the lane. */
    cl_mem pinned;
    uint8_t *staged_data;
    af_cl_staged_key *staged_key; /* valid if has_key */
    bool has_key;
    size_t used_bytes; /* the longest batch since the last wipe, which is how much to wipe */

    pthread_t thread;
    bool running;
    pthread_mutex_t lock; /* guards what follows */
    pthread_cond_t changed;
    af_batch batch;
    bool busy;
    bool closing;
    cl_int status;
} af_cl_lane;

/* On failure there is nothing to close. The lane must not move, nor outlive the program. */
aesflow_err af_cl_lane_open(af_cl_lane *lane, const af_cl_program *program, size_t batch_bytes);

/* Hands a batch to an idle lane. A lone block is done at once, on the calling thread: waking the
 * lane and being woken would take longer than the device does. */
void af_cl_lane_submit(af_cl_lane *lane, const af_batch *batch);

/* Blocks until the lane is idle or the call is cancelled. */
aesflow_err af_cl_lane_wait(af_cl_lane *lane, const aesflow_options *options);

/* Wipes an idle lane's keys and data from the device and the host. */
aesflow_err af_cl_lane_wipe(af_cl_lane *lane);

/* Lets a batch that has begun finish, and then wipes. */
void af_cl_lane_close(af_cl_lane *lane);

#endif
