/* real.h: the device that plain "opencl" means, and checks of its work against the oracle. */
#ifndef TEST_OPENCL_REAL_H
#define TEST_OPENCL_REAL_H

#include "backends/opencl/backend.h"
#include "device/device.h"
#include "messages.h"

extern const aesflow_options defaults;

/* Tests change a copy: its limits, to stand for another device, or a function, which then calls the
 * real one. */
extern af_cl_target real;

/* A group's setup, which fills `real`. It first ignores SIGHUP, as nohup would. */
int find_real(void **state);

aesflow_device *open_on(const af_cl_target *target, af_cl_source source);
const af_cl_backend *inside(const aesflow_device *device);

/* The batch names the work, the key and the size. Its data and counter are drawn here. */
void check_batch(aesflow_device *device, rng *r, af_batch batch);

/* Every cipher that the device has. The last has the longest key. */
void check_each_work(aesflow_device *device, rng *r, size_t blocks);

#endif
