/* known_answers.h: tests a kernel that has just been through a compiler that we have never met. */
#ifndef AESFLOW_OPENCL_KNOWN_ANSWERS_H
#define AESFLOW_OPENCL_KNOWN_ANSWERS_H

#include "lane.h"

/* What the lane's batches must have room for. */
enum { AF_CL_LEAST_BATCH_BYTES = 4 * AESFLOW_BLOCK_BYTES };

/* Tries each cipher of the set, and the nonces that the kernel makes for a file's records. The lane
 * must be idle, and is so afterwards. */
aesflow_err af_cl_check_known_answers(af_cl_lane *lane, unsigned ciphers);

#endif
