/* schedule.h: the round keys, for the devices that are given them in place of a key. */
#ifndef AESFLOW_BASE_SCHEDULE_H
#define AESFLOW_BASE_SCHEDULE_H

#include "base/key.h"

/* KeyExpansion (FIPS 197, 5.2): writes af_round_key_bytes(), of which round key r is block r. Wipe
 * them after use. */
void af_expand_key(uint8_t *round_keys, const aesflow_key *key);

/* KeyExpansionEIC (5.3.5), for the equivalent inverse cipher: the same, with InvMixColumns applied
 * to all but the first and the last. That cipher uses them from the last to the first. */
void af_expand_inverse_key(uint8_t *round_keys, const aesflow_key *key);

/* The S-box (FIPS 197, 5.1.1), computed without a table, in constant time. */
uint8_t af_sbox(uint8_t byte);

#endif
