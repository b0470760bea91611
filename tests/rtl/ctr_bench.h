/* ctr_bench.h: a source, a sink and a scoreboard on the ports of aes128_ctr.
 * As in bench.h, every cycle is checked; each packet must equal libcrypto's AES-128-CTR. */
#ifndef CORE_CTR_BENCH_H
#define CORE_CTR_BENCH_H

#include "pins.h"

typedef struct {
    const char *name;
    const aesflow_model_type *model;
    unsigned table_rounds;
} ctr_config;

typedef struct {
    bool valid, last;
    uint16_t keep;
    uint8_t data[BLOCK];
} ctr_beat;

typedef struct {
    bool valid;
    uint8_t bytes[BLOCK];
} ctr_word;

enum { CTR_BEATS = 128, CTR_MOST_BYTES = 16384 };

typedef struct {
    const ctr_config *config;
    pins ports;
    rng random;

    /* The inputs of the next cycle. A valid falls once its word has moved. */
    bool rst, m_ready;
    ctr_word key, iv;
    ctr_beat s;
    /* The outputs that it will see. */
    bool key_ready, iv_ready, s_ready;
    ctr_beat m;

    uint64_t cycles, keys_in, packets_in, beats_in, beats_out;

    /* The packet that the source is sending. */
    uint8_t packet[CTR_MOST_BYTES];
    size_t packet_size, packet_sent;

    /* The scoreboard. */
    ctr_word held_key, held_iv;
    uint8_t keystream[CTR_MOST_BYTES];
    size_t keystream_used;
    ctr_beat expected[CTR_BEATS];
    /* What has come out of the latest packet. */
    uint8_t result[CTR_MOST_BYTES];
    size_t result_size;
    bool result_whole;
} ctr_bench;

/* Powers a core up in a random state, and gives it one cycle of reset. */
void ctr_open(ctr_bench *b, const ctr_config *config, rng *seed);
void ctr_close(ctr_bench *b);
void ctr_reset(ctr_bench *b);

/* Offers these 16 bytes, or random ones if NULL. */
void ctr_offer(ctr_bench *b, ctr_word *word, const uint8_t *bytes);
/* Gives the source a packet of these bytes, or of random ones if NULL. Its IV is offered apart. */
void ctr_begin(ctr_bench *b, const uint8_t *bytes, size_t size);

/* One cycle of that packet and of random keys. */
void ctr_cycle(ctr_bench *b, traffic chances);
/* Runs until the source has sent the packet. */
void ctr_finish(ctr_bench *b, traffic chances);
/* Runs until every beat has come out. */
void ctr_drain(ctr_bench *b);

#endif
