/* fake_device.h: a fast device made of libcrypto, which can be told to misbehave.
 * It aborts if the layer breaks the contract of backend.h, and it works as late as it may, in wait,
 * so that ASan sees a buffer that was freed too early. It needs no cmocka. */
#ifndef TEST_FAKE_DEVICE_H
#define TEST_FAKE_DEVICE_H

#include "device/device.h"

/* The caller fills the first part, and keeps the struct until the device is closed. */
typedef struct {
    size_t batch_blocks, depth;
    bool xors, takes_runs;
    unsigned lacks;         /* a set of ciphers */
    bool advises;           /* on those */
    uint64_t spoiled_block; /* flips a bit in each byte of this block, counted from 1; 0 for none */
    uint64_t lost_batch;    /* fails to answer this batch, counted from 1; 0 for none */
    aesflow_err loss;       /* with this code, or else AESFLOW_ERR_IO */
    bool cannot_forget;
    uint64_t idle_until; /* leaves the output of so many first blocks unwritten */

    uint64_t blocks, batches; /* submitted so far */
    uint64_t xored_blocks;
    uint64_t run_batches;
    uint64_t restarts;    /* batches that found none in flight: a link would have stood still */
    uint64_t full_queues; /* batches that took the last place in flight */
    size_t in_flight;
    unsigned forgets, closes, abandons;
} fake_device;

aesflow_device *fake_open(fake_device *fake, const aesflow_options *options);

#endif
