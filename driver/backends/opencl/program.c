/* program.c: compiles a kernel to the limits of a device, and launches it. */
#include "program.h"
#include "base/schedule.h"

#include "base/block.h"
#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const unsigned char job_source[] = {
#include "job.cl.inc"
};
static const unsigned char natural_source[] = {
#include "natural.cl.inc"
};
static const unsigned char tuned_source[] = {
#include "tuned.cl.inc"
};

enum {
    SBOX_ENTRIES = 256,
    TABLE_BYTES = SBOX_ENTRIES * AF_WORD_BYTES,
    BANKS = 32,
    /* The tables limit how many groups share a compute unit, so a GPU wants its groups large. */
    TUNED_GROUP = 1024,
    PLAIN_GROUP = 256,
    /* Work-items of the tuned kernel for each compute unit: twice what one holds at once. */
    UNIT_ITEMS = 2048,
    /* The natural kernel has no use for the last two arguments, the rounds and the direction. */
    TUNED_ARGUMENTS = 10,
    NATURAL_ARGUMENTS = 8
};

static size_t table_copies(const af_cl_target *target) {
    size_t copies = target->banked ? BANKS : 1;
    /* Never all of local memory: compilers take a few bytes for themselves. */
    while (copies > 1 && copies * TABLE_BYTES >= target->local_bytes)
        copies /= 2;
    return copies;
}

static size_t items_per_block(const af_cl_program *program) {
    return program->source == AF_CL_NATURAL ? AESFLOW_BLOCK_BYTES : 1;
}

static bool strides(const af_cl_program *program) {
    return program->source == AF_CL_TUNED && program->target.banked;
}

static cl_int compile(af_cl_program *program) {
    const af_cl_target *target = &program->target;
    const bool tuned = program->source == AF_CL_TUNED;
    const char *sources[] = {(const char *)job_source,
                             (const char *)(tuned ? tuned_source : natural_source)};
    const size_t lengths[] = {sizeof job_source,
                              tuned ? sizeof tuned_source : sizeof natural_source};
    char options[128];
    snprintf(options, sizeof options, "-w -DGROUP=%zu -DCOPIES=%zu -DSTATES=%d -DKEYSTREAM=%d%s",
             program->group_size, table_copies(target), AF_CL_STATES, AF_CL_KEYSTREAM,
             target->dp4a ? " -DNVIDIA_DP4A" : "");

    if (program->program)
        target->cl.ReleaseProgram(program->program);
    cl_int status = CL_SUCCESS;
    program->program =
        target->cl.CreateProgramWithSource(program->context, 2, sources, lengths, &status);
    if (status != CL_SUCCESS)
        return status;
    return target->cl.BuildProgram(program->program, 1, &target->id, options, NULL, NULL);
}

static aesflow_err fail_with_log(const af_cl_program *program) {
    const af_cl_target *target = &program->target;
    size_t size = 0;
    target->cl.GetProgramBuildInfo(program->program, target->id, CL_PROGRAM_BUILD_LOG, 0, NULL,
                                   &size);
    char *log = calloc(size + 1, 1);
    if (!log)
        return af_fail_memory();
    target->cl.GetProgramBuildInfo(program->program, target->id, CL_PROGRAM_BUILD_LOG, size, log,
                                   NULL);
    const aesflow_err err =
        af_fail(AESFLOW_ERR_INCOMPATIBLE,
                "the OpenCL driver of %s could not compile the kernel (%.500s); "
                "update the driver, or choose another device",
                target->description, log);
    free(log);
    return err;
}

/* In the largest group, a work-item of some GPUs (NVIDIA's before Turing) has too few registers for
 * the round keys. The rest would go to memory that we cannot wipe. Half the group has twice the
 * registers, which is enough. */
static cl_int check_no_spill(const af_cl_queue *queue) {
    const af_cl_target *target = &queue->program->target;
    cl_ulong spilled_bytes = 0;
    const cl_int status =
        target->cl.GetKernelWorkGroupInfo(queue->kernel, target->id, CL_KERNEL_PRIVATE_MEM_SIZE,
                                          sizeof spilled_bytes, &spilled_bytes, NULL);
    return spilled_bytes > 0 ? CL_OUT_OF_RESOURCES : status;
}

/* Runs one work-group on an empty job, for which any buffer will do. */
static cl_int try_launch(const af_cl_program *program) {
    const af_cl_job nothing = {.out = program->sbox,
                               .in = program->sbox,
                               .round_keys = program->sbox,
                               .key_len = AF_MIN_KEY_BYTES};
    af_cl_queue queue;
    cl_int status = af_cl_queue_open(&queue, program, 0);
    if (status == CL_SUCCESS && program->group_size == TUNED_GROUP)
        status = check_no_spill(&queue);
    if (status == CL_SUCCESS)
        status = af_cl_launch(&queue, &nothing, NULL);
    if (status == CL_SUCCESS)
        status = program->target.cl.Finish(queue.commands);
    af_cl_queue_close(&queue);
    return status;
}

/* Only a launch tells whether a group fits: NVIDIA's CL_KERNEL_WORK_GROUP_SIZE is 256 for kernels
 * that run, and run faster, with 1024. */
static aesflow_err compile_largest_group(af_cl_program *program) {
    cl_int status = CL_INVALID_WORK_GROUP_SIZE;
    for (size_t size = strides(program) ? TUNED_GROUP : PLAIN_GROUP;
         size >= items_per_block(program); size /= 2) {
        if (size > program->target.group_size)
            continue;
        program->group_size = size;
        status = compile(program);
        if (status == CL_BUILD_PROGRAM_FAILURE)
            return fail_with_log(program);
        if (status == CL_SUCCESS)
            status = try_launch(program);
        if (status != CL_INVALID_WORK_GROUP_SIZE && status != CL_INVALID_WORK_ITEM_SIZE &&
            status != CL_OUT_OF_RESOURCES)
            break;
    }
    return af_cl_check(status, "start the kernel");
}

aesflow_err af_cl_program_build(af_cl_program *out, const af_cl_target *target,
                                af_cl_source source) {
    uint8_t sbox[SBOX_ENTRIES];
    for (size_t i = 0; i < sizeof sbox; i++)
        sbox[i] = af_sbox((uint8_t)i);

    *out = (af_cl_program){.target = *target, .source = source};
    cl_int status = CL_SUCCESS;
    out->context = target->cl.CreateContext(NULL, 1, &target->id, NULL, NULL, &status);
    if (status == CL_SUCCESS)
        out->sbox =
            target->cl.CreateBuffer(out->context, CL_MEM_COPY_HOST_PTR, sizeof sbox, sbox, &status);
    aesflow_err err = af_cl_check(status, "open the device");
    if (!err)
        err = compile_largest_group(out);
    if (err)
        af_cl_program_release(out);
    return err;
}

void af_cl_program_release(af_cl_program *program) {
    af_cl_buffer_release(program, program->sbox);
    if (program->program)
        program->target.cl.ReleaseProgram(program->program);
    if (program->context)
        program->target.cl.ReleaseContext(program->context);
}

cl_int af_cl_queue_open(af_cl_queue *out, const af_cl_program *program,
                        cl_command_queue_properties properties) {
    const af_cl_api *cl = &program->target.cl;
    cl_int status = CL_SUCCESS;
    *out = (af_cl_queue){.program = program};
    out->commands =
        cl->CreateCommandQueue(program->context, program->target.id, properties, &status);
    if (status == CL_SUCCESS)
        out->kernel = cl->CreateKernel(program->program, "encipher", &status);
    return status;
}

void af_cl_queue_close(af_cl_queue *queue) {
    if (!queue->commands)
        return;
    const af_cl_api *cl = &queue->program->target.cl;
    cl->Finish(queue->commands);
    if (queue->kernel)
        cl->ReleaseKernel(queue->kernel);
    cl->ReleaseCommandQueue(queue->commands);
}

cl_mem af_cl_buffer(const af_cl_program *program, cl_mem_flags flags, size_t bytes,
                    cl_int *status) {
    if (*status != CL_SUCCESS)
        return NULL;
    return program->target.cl.CreateBuffer(program->context, flags, bytes, NULL, status);
}

void af_cl_buffer_release(const af_cl_program *program, cl_mem buffer) {
    if (buffer)
        program->target.cl.ReleaseMemObject(buffer);
}

static void reverse_blocks(uint8_t *blocks, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        uint8_t *low = blocks + i * AESFLOW_BLOCK_BYTES;
        uint8_t *high = blocks + (count - 1 - i) * AESFLOW_BLOCK_BYTES;
        uint8_t held[AESFLOW_BLOCK_BYTES];
        memcpy(held, low, sizeof held);
        memcpy(low, high, sizeof held);
        memcpy(high, held, sizeof held);
    }
}

void af_cl_schedule(uint8_t round_keys[AF_MAX_ROUND_KEY_BYTES], const aesflow_key *key,
                    aesflow_direction direction) {
    memset(round_keys, 0, AF_MAX_ROUND_KEY_BYTES);
    if (direction == AESFLOW_DECRYPT) {
        af_expand_inverse_key(round_keys, key);
        reverse_blocks(round_keys, af_rounds(key->len) + 1);
    } else {
        af_expand_key(round_keys, key);
    }
}

static size_t grid_size(const af_cl_program *program, size_t blocks) {
    size_t items = blocks > 0 ? blocks * items_per_block(program) : 1;
    if (strides(program))
        items = af_min(items, program->target.units * UNIT_ITEMS);
    const size_t groups = (items + program->group_size - 1) / program->group_size;
    return groups * program->group_size;
}

cl_int af_cl_launch(const af_cl_queue *queue, const af_cl_job *job, cl_event *done) {
    const af_cl_program *program = queue->program;
    const cl_uint blocks = (cl_uint)job->blocks;
    const cl_uint work = job->work;
    const cl_uint rounds = (cl_uint)af_rounds(job->key_len);
    const cl_uint inverse = job->direction == AESFLOW_DECRYPT;
    cl_uint4 counter;
    memcpy(&counter, job->counter, sizeof counter);
    counter.s[3] = af_load_be32(job->counter + AF_NONCE_BYTES); /* as a number, to be stepped */
    const cl_uint run_blocks = job->run_blocks ? (cl_uint)job->run_blocks : CL_UINT_MAX;
    const cl_uint4 runs = {{(cl_uint)job->first_run, (cl_uint)(job->first_run >> 32), run_blocks}};

    const struct {
        const void *value;
        size_t size;
    } arguments[TUNED_ARGUMENTS] = {
        {&job->out, sizeof(cl_mem)},        {&job->in, sizeof(cl_mem)},
        {&job->round_keys, sizeof(cl_mem)}, {&program->sbox, sizeof(cl_mem)},
        {&blocks, sizeof blocks},           {&work, sizeof work},
        {&counter, sizeof counter},         {&runs, sizeof runs},
        {&rounds, sizeof rounds},           {&inverse, sizeof inverse}};
    const cl_uint count = program->source == AF_CL_TUNED ? TUNED_ARGUMENTS : NATURAL_ARGUMENTS;
    for (cl_uint i = 0; i < count; i++) {
        const cl_int status = program->target.cl.SetKernelArg(queue->kernel, i, arguments[i].size,
                                                              arguments[i].value);
        if (status != CL_SUCCESS)
            return status;
    }
    const size_t grid = grid_size(program, job->blocks);
    return program->target.cl.EnqueueNDRangeKernel(queue->commands, queue->kernel, 1, NULL, &grid,
                                                   &program->group_size, 0, NULL, done);
}
