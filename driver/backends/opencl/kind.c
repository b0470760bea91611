/* kind.c: the device "opencl[:N]". A build without the OpenCL headers has absent.c instead. */
#include "backend.h"
#include "base/error.h"
#include "bench.h"
#include "device/kinds.h"

#include <stdio.h>

static const char *base(size_t index) {
    return index == 0 ? "opencl" : NULL;
}

static aesflow_err bench(void *self, aesflow_bench_fn *report, void *context) {
    static const size_t sizes[] = {32 << 20, AF_CL_MAX_BENCH_BYTES};
    const af_cl_backend *backend = self;
    const af_cl_target *target = &backend->program.target;
    if (!target->gpu)
        af_notice(backend->options, "this is no GPU, so the natural kernel may take minutes");
    aesflow_err err = AESFLOW_OK;
    for (size_t i = 0; !err && i < sizeof sizes / sizeof sizes[0]; i++)
        err = af_cl_bench(target, backend->options, sizes[i], report, context);
    return err;
}

static aesflow_err open_tuned(af_backend *out, const af_name *name,
                              const aesflow_options *options) {
    af_cl_target target;
    const aesflow_err err = af_cl_select(&target, name);
    return err ? err : af_cl_open(out, &target, AF_CL_TUNED, bench, options);
}

static aesflow_err list(aesflow_list_fn *found, void *context) {
    af_cl_targets targets;
    const aesflow_err err = af_cl_find(&targets);
    if (err)
        return err == AESFLOW_ERR_SYSTEM ? err : AESFLOW_OK; /* else there are none to use */
    const size_t preferred = af_cl_preferred(&targets);
    for (size_t i = 0; i < targets.count; i++) {
        char name[32];
        char description[AF_DESCRIPTION_BYTES];
        snprintf(name, sizeof name, "opencl:%zu", i);
        snprintf(description, sizeof description, "%s%s", targets.at[i].description,
                 i == preferred ? ", also plain opencl" : "");
        found(context, name, description);
    }
    return AESFLOW_OK;
}

const af_kind af_opencl_kind = {.base = base, .open = open_tuned, .list = list};
