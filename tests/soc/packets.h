/* packets.h: random packets for a front end, with what libcrypto makes of them. */
#ifndef SOC_PACKETS_H
#define SOC_PACKETS_H

#include "bus.h"

enum { MOST_PACKET_BYTES = 5000 };

typedef struct {
    unsigned slot;
    uint8_t iv[BLOCK];
    size_t header_len; /* these two are for GCM */
    bool decrypts;
    size_t in_len, out_len;
    uint8_t in[MOST_PACKET_BYTES], out[MOST_PACKET_BYTES];
} packet;

/* Fills in the rest of `p` from its slot and direction. len leaves out a tag, and for the bare
 * cipher is rounded down to whole states. */
void packet_make(packet *p, bus *b, const aesflow_key *key, size_t len);

#endif
