/* backend.h: an OpenCL device behind the interface of device/backend.h: a ring of lanes. */
#ifndef AESFLOW_OPENCL_BACKEND_H
#define AESFLOW_OPENCL_BACKEND_H

#include "lane.h"

enum { AF_CL_MAX_LANES = 8 };

/* The `self` of the backend. */
typedef struct {
    af_backend_ops ops;
    af_cl_program program;
    const aesflow_options *options;
    af_cl_lane lanes[AF_CL_MAX_LANES];
    size_t lane_count;
    size_t oldest; /* the lane of the oldest batch in flight */
    size_t in_flight;
} af_cl_backend;

typedef aesflow_err af_cl_bench_op(void *self, aesflow_bench_fn *report, void *context);

/* As af_kind's open, for any target and either kernel. It ends with the known answers.
 * The benchmark is handed in, or is NULL, because it opens backends of its own. */
aesflow_err af_cl_open(af_backend *out, const af_cl_target *target, af_cl_source source,
                       af_cl_bench_op *bench, const aesflow_options *options);

#endif
