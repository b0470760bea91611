/* target.c: finds OpenCL devices and chooses among them. */
#include "target.h"

#include "base/error.h"
#include "base/key.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PLATFORMS = 16 };

/* From cl_nv_device_attribute_query; other drivers refuse these. */
enum { NVIDIA_CAPABILITY_MAJOR = 0x4000, NVIDIA_CAPABILITY_MINOR = 0x4001 };
/* The capability that brought the dp4a instruction. */
enum { DP4A_MAJOR = 6, DP4A_MINOR = 1 };

/* A property of four or eight bytes, or 0 if the device does not have it. */
static uint64_t number(const af_cl_target *target, cl_device_info property) {
    union {
        uint32_t narrow;
        uint64_t wide;
    } value = {.wide = 0};
    size_t size = 0;
    if (target->cl.GetDeviceInfo(target->id, property, sizeof value, &value, &size) != CL_SUCCESS)
        return 0;
    return size == sizeof value.narrow ? value.narrow : value.wide;
}

static void describe(af_cl_target *target, uint64_t type) {
    char name[256] = "";
    if (target->cl.GetDeviceInfo(target->id, CL_DEVICE_NAME, sizeof name - 1, name, NULL) !=
        CL_SUCCESS)
        strcpy(name, "unnamed");
    const char *other = type & CL_DEVICE_TYPE_CPU ? "CPU" : "accelerator";
    snprintf(target->description, sizeof target->description, "%.80s (%s, %zu compute units)",
             name + strspn(name, " "), target->gpu ? "GPU" : other, target->units);
}

/* Reads the limits of target->id, and says whether the kernels can run there. */
static bool survey(af_cl_target *target) {
    const uint64_t type = number(target, CL_DEVICE_TYPE);
    const uint64_t quarter = number(target, CL_DEVICE_GLOBAL_MEM_SIZE) / 4;
    const uint64_t largest = number(target, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    const uint64_t major = number(target, NVIDIA_CAPABILITY_MAJOR);
    const uint64_t minor = number(target, NVIDIA_CAPABILITY_MINOR);

    target->gpu = (type & CL_DEVICE_TYPE_GPU) != 0;
    target->own_memory = !number(target, CL_DEVICE_HOST_UNIFIED_MEMORY);
    target->banked = number(target, CL_DEVICE_LOCAL_MEM_TYPE) == CL_LOCAL;
    target->dp4a = major > DP4A_MAJOR || (major == DP4A_MAJOR && minor >= DP4A_MINOR);
    target->units = (size_t)number(target, CL_DEVICE_MAX_COMPUTE_UNITS);
    target->group_size = (size_t)number(target, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    target->local_bytes = number(target, CL_DEVICE_LOCAL_MEM_SIZE);
    target->buffer_bytes = largest < quarter ? largest : quarter;
    describe(target, type);
    return number(target, CL_DEVICE_AVAILABLE) && number(target, CL_DEVICE_COMPILER_AVAILABLE) &&
           number(target, CL_DEVICE_ENDIAN_LITTLE) && target->units > 0 &&
           target->buffer_bytes >= AF_MAX_ROUND_KEY_BYTES;
}

/* A platform that fails has no devices, and hides none of the others. */
static void add_platform(af_cl_targets *found, const af_cl_api *cl, cl_platform_id platform) {
    cl_device_id ids[AF_CL_MAX_TARGETS];
    cl_uint count = 0;
    if (cl->GetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, AF_CL_MAX_TARGETS, ids, &count) !=
        CL_SUCCESS)
        return;
    for (cl_uint i = 0; i < count && i < AF_CL_MAX_TARGETS; i++) {
        af_cl_target target = {.cl = *cl, .id = ids[i]};
        if (found->count < AF_CL_MAX_TARGETS && survey(&target))
            found->at[found->count++] = target;
    }
}

/* The signals below the real-time ones. */
enum { STANDARD_SIGNALS = 32 };
typedef struct {
    struct sigaction of[STANDARD_SIGNALS];
} handlers;

static handlers current_handlers(void) {
    handlers now = {0};
    for (int i = 1; i < STANDARD_SIGNALS; i++)
        sigaction(i, NULL, &now.of[i]);
    return now;
}

/* A driver built on LLVM takes over fifteen signals when it starts, ignored ones included. Merely
 * listing devices must not do that to a program. */
static void restore_handlers(const handlers *before) {
    const handlers now = current_handlers();
    for (int i = 1; i < STANDARD_SIGNALS; i++)
        if (now.of[i].sa_handler != before->of[i].sa_handler)
            sigaction(i, &before->of[i], NULL);
}

aesflow_err af_cl_find(af_cl_targets *found) {
    /* PoCL reports no devices to a second thread while the first is still starting it. A child that
     * might inherit this lock held is refused by af_cl_load(), and never comes to it. */
    static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;

    found->count = 0;
    af_cl_api cl;
    const aesflow_err err = af_cl_load(&cl);
    if (err)
        return err;

    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count = 0;
    pthread_mutex_lock(&starting);
    const handlers before = current_handlers();
    if (cl.GetPlatformIDs(MAX_PLATFORMS, platforms, &count) != CL_SUCCESS)
        count = 0;
    for (cl_uint i = 0; i < count && i < MAX_PLATFORMS; i++)
        add_platform(found, &cl, platforms[i]);
    restore_handlers(&before);
    pthread_mutex_unlock(&starting);

    if (found->count == 0)
        return af_fail(AESFLOW_ERR_ABSENT,
                       "no OpenCL %s was found; install your GPU's OpenCL driver, or "
                       "pocl-opencl-icd for the CPU, and check it with clinfo",
                       count == 0 ? "driver" : "device");
    return AESFLOW_OK;
}

typedef enum { NO_GPU, INTEGRATED_GPU, GRAPHICS_CARD } device_rank;

static device_rank rank(const af_cl_target *target) {
    if (!target->gpu)
        return NO_GPU;
    return target->own_memory ? GRAPHICS_CARD : INTEGRATED_GPU;
}

size_t af_cl_preferred(const af_cl_targets *found) {
    size_t best = 0;
    for (size_t i = 1; i < found->count; i++)
        if (rank(&found->at[i]) > rank(&found->at[best]))
            best = i;
    return best;
}

aesflow_err af_cl_select(af_cl_target *out, const af_name *name) {
    const char *digits = name->variant;
    if (af_has_selector(name) || digits[strspn(digits, "0123456789")])
        return af_fail(AESFLOW_ERR_NAME, "an OpenCL device is named opencl or opencl:N; "
                                         "'aesflow devices' gives the numbers");
    af_cl_targets found;
    const aesflow_err err = af_cl_find(&found);
    if (err)
        return err;
    const uint64_t index = digits[0] ? strtoull(digits, NULL, 10) : af_cl_preferred(&found);
    if (index >= found.count)
        return af_fail(AESFLOW_ERR_ABSENT,
                       "there is no opencl:%s, as the last is opencl:%zu; 'aesflow devices' lists "
                       "them",
                       digits, found.count - 1);
    *out = found.at[index];
    return AESFLOW_OK;
}
