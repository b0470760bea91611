/* aesflow_sim.h: a cycle-accurate model of the aes128_stream core, built from its Verilog.
 *
 * Set the ports, tick the clock, read the ports:
 *
 *     aesflow_sim_set(sim, &in);
 *     aesflow_sim_get(sim, &out);  // a word moves at the next tick if its valid and ready are set
 *     aesflow_sim_tick(sim);
 *
 * Bytes     Element 0 of an array is bits [7:0] of the port: the first two hex digits of a
 *           FIPS 197 example. A beat uses the first width / 8 elements of tdata.
 * Threads   Use a model from one thread at a time. Models are independent: open, run and close any
 *           number of them, on any threads, in any order, and in a child forked at any moment.
 * Secrets   The S-boxes are tables, so the model is not constant-time. */
#ifndef AESFLOW_SIM_H
#define AESFLOW_SIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define AESFLOW_SIM_API __attribute__((visibility("default")))
#else
#define AESFLOW_SIM_API
#endif

/* The size of a key and of a state. */
#define AESFLOW_SIM_BYTES 16

typedef struct aesflow_sim aesflow_sim;

typedef enum {
    AESFLOW_SIM_OK = 0,
    AESFLOW_SIM_ERR_WIDTH = -1,  /* the width is not 128, 32 or 8 */
    AESFLOW_SIM_ERR_MEMORY = -2, /* out of memory */
    AESFLOW_SIM_ERR_NO_KEY = -3, /* the core takes no data: it has had no key since reset */
    AESFLOW_SIM_ERR_BUSY = -4,   /* states sent through the ports are still inside the core */
    AESFLOW_SIM_ERR_STUCK = -5   /* the core stopped answering, which only broken Verilog does */
} aesflow_sim_err;

/* The input ports of aes128_stream, but for the clock. */
typedef struct {
    bool rst;
    bool key_valid;
    uint8_t key[AESFLOW_SIM_BYTES];
    bool s_axis_tvalid;
    uint8_t s_axis_tdata[AESFLOW_SIM_BYTES];
    bool s_axis_tlast;
    bool m_axis_tready;
} aesflow_sim_inputs;

/* The output ports. The elements of m_axis_tdata past width / 8 are zero. */
typedef struct {
    bool key_ready;
    bool s_axis_tready;
    bool m_axis_tvalid;
    uint8_t m_axis_tdata[AESFLOW_SIM_BYTES];
    bool m_axis_tlast;
} aesflow_sim_outputs;

/* Makes a model of aes128_stream #(.WIDTH(width), .TABLE_ROUNDS(10'h3ff)). It has had one cycle of
 * reset, and its inputs are zero. On success the caller owns *out until aesflow_sim_close(); on
 * failure *out is NULL. */
AESFLOW_SIM_API aesflow_sim_err aesflow_sim_open(aesflow_sim **out, unsigned width);

/* Overwrites the keys and data inside the model, and frees it. NULL is ignored. */
AESFLOW_SIM_API void aesflow_sim_close(aesflow_sim *sim);

/* Drives the input ports. They hold these values until they are next set. */
AESFLOW_SIM_API void aesflow_sim_set(aesflow_sim *sim, const aesflow_sim_inputs *in);

/* Runs one clock cycle: the rising edge samples the inputs. */
AESFLOW_SIM_API void aesflow_sim_tick(aesflow_sim *sim);

/* Reads the output ports as the next rising edge will see them. */
AESFLOW_SIM_API void aesflow_sim_get(aesflow_sim *sim, aesflow_sim_outputs *out);

/* The number of cycles run since aesflow_sim_open() returned. */
AESFLOW_SIM_API uint64_t aesflow_sim_cycles(const aesflow_sim *sim);

/* Writes the ports to `file` as a VCD from now on, at 10 ns a cycle, or with NULL stops. It shows
 * the keys. The file stays the caller's, to check for errors and to close. */
AESFLOW_SIM_API void aesflow_sim_trace(aesflow_sim *sim, FILE *file);

/* The next two calls drive the ports for you, and leave every input zero. They refuse to start
 * (AESFLOW_SIM_ERR_BUSY) while a state that you began through the ports has not come out whole. */

/* Offers the key, and ticks until the core has taken it and is ready for data. */
AESFLOW_SIM_API aesflow_sim_err aesflow_sim_load_key(aesflow_sim *sim,
                                                     const uint8_t key[AESFLOW_SIM_BYTES]);

/* Streams `states` states of 16 bytes through the core, a beat every clock, and ticks until the
 * last has come out. This is the fastest way to run the model. out may equal in; otherwise they
 * must not overlap. If the call is refused, out is untouched. */
AESFLOW_SIM_API aesflow_sim_err aesflow_sim_encrypt(aesflow_sim *sim, uint8_t *out,
                                                    const uint8_t *in, size_t states);

/* Returns a static string, never NULL. */
AESFLOW_SIM_API const char *aesflow_sim_strerror(aesflow_sim_err err);

#ifdef __cplusplus
}
#endif
#endif
