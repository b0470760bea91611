/* program.h: one of the two kernels, compiled and sized for one device. */
#ifndef AESFLOW_OPENCL_PROGRAM_H
#define AESFLOW_OPENCL_PROGRAM_H

#include "base/key.h"
#include "target.h"

typedef enum {
    AF_CL_NATURAL, /* AES-128, forward */
    AF_CL_TUNED    /* every cipher */
} af_cl_source;

typedef struct {
    af_cl_target target;
    af_cl_source source;
    cl_context context;
    cl_program program;
    cl_mem sbox;
    size_t group_size;
} af_cl_program;

/* On failure there is nothing to release. */
aesflow_err af_cl_program_build(af_cl_program *out, const af_cl_target *target,
                                af_cl_source source);
void af_cl_program_release(af_cl_program *program);

/* An in-order queue, with the kernel object that goes with it. For one thread at a time. */
typedef struct {
    const af_cl_program *program;
    cl_command_queue commands;
    cl_kernel kernel;
} af_cl_queue;

/* Close the queue whether or not this succeeds. */
cl_int af_cl_queue_open(af_cl_queue *out, const af_cl_program *program,
                        cl_command_queue_properties properties);

/* Finishes what is queued first. A zeroed queue is ignored. */
void af_cl_queue_close(af_cl_queue *queue);

/* Makes a buffer unless *status is already an error, so that a run of calls needs one check. */
cl_mem af_cl_buffer(const af_cl_program *program, cl_mem_flags flags, size_t bytes, cl_int *status);

/* NULL is ignored. */
void af_cl_buffer_release(const af_cl_program *program, cl_mem buffer);

/* The round keys as the kernels take them: in the order of their use, and then zeros. */
void af_cl_schedule(uint8_t round_keys[AF_MAX_ROUND_KEY_BYTES], const aesflow_key *key,
                    aesflow_direction direction);

typedef enum {
    AF_CL_STATES,       /* out = E(in), or D(in) */
    AF_CL_KEYSTREAM,    /* out = E(counter); in is not read */
    AF_CL_KEYSTREAM_XOR /* out = E(counter) ^ in */
} af_cl_work;

typedef struct {
    af_cl_work work;
    cl_mem out;
    cl_mem in;         /* may be out */
    cl_mem round_keys; /* from af_cl_schedule(), for this length of key and this direction */
    size_t key_len;
    aesflow_direction direction;
    size_t blocks; /* fewer than 2^31 */
    uint8_t counter[AESFLOW_BLOCK_BYTES];
    /* Keystream in runs, as AF_RUNS has it. Zeros make it one run, of the counter as it is. */
    size_t run_blocks;
    uint64_t first_run;
} af_cl_job;

/* Queues the kernel. done may be NULL. */
cl_int af_cl_launch(const af_cl_queue *queue, const af_cl_job *job, cl_event *done);

#endif
