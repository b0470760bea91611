#include "packets.h"

#include <string.h>

static void make_frame(packet *p, rng *random, const aesflow_key *key, size_t len) {
    uint8_t *plain = p->decrypts ? p->out : p->in;
    uint8_t *sealed = p->decrypts ? p->in : p->out;
    const size_t header = p->header_len = rng_below(random, len + 1);
    rng_fill(random, plain, len);
    memcpy(sealed, plain, header);
    const oracle_gcm_input gcm = {.key = key->bytes,
                                  .key_len = key->len,
                                  .iv = p->iv,
                                  .iv_len = AESFLOW_SOC_GCM_IV_BYTES,
                                  .aad = plain,
                                  .aad_len = header};
    oracle_gcm(sealed + header, sealed + len, &gcm, plain + header, len - header);
    p->in_len = p->decrypts ? len + BLOCK : len;
    p->out_len = p->decrypts ? len : len + BLOCK;
}

void packet_make(packet *p, bus *b, const aesflow_key *key, size_t len) {
    assert_true(len + BLOCK <= MOST_PACKET_BYTES);
    rng_fill(&b->random, p->iv, sizeof p->iv);
    if (b->config->mode == AESFLOW_SOC_MODE_GCM) {
        make_frame(p, &b->random, key, len);
        return;
    }
    const bool counts = b->config->mode == AESFLOW_SOC_MODE_CTR;
    const oracle_cipher cipher = {.mode = counts ? "CTR" : "ECB",
                                  .key = key,
                                  .iv = p->iv,
                                  .direction =
                                      b->config->inverse ? AESFLOW_DECRYPT : AESFLOW_ENCRYPT};
    p->in_len = p->out_len = counts ? len : len / BLOCK * BLOCK;
    rng_fill(&b->random, p->in, p->in_len);
    oracle_crypt(p->out, &cipher, p->in, p->in_len);
}
