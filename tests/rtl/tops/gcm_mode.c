/* gcm_mode.c: what aesflow_gcm must make of a packet, by libcrypto. */
#include "modes.h"

#include <string.h>

void set_gcm_ports(unit *u, size_t aad_bytes, bool decrypt) {
    assert_true(aad_bytes <= UINT16_MAX);
    u->iv[AAD_BYTES_AT] = (uint8_t)aad_bytes;
    u->iv[AAD_BYTES_AT + 1] = (uint8_t)(aad_bytes >> 8);
    u->iv[DECRYPT_AT] = decrypt;
    u->is_signed = decrypt;
}

/* A packet's parts, in bytes. */
typedef struct {
    bool decrypt, too_short;
    size_t header, text;
} parts;

/* Every beat but the last counts as whole, even with a hole. */
static parts parts_of(const unit *u, const top_config *config) {
    size_t size = u->in.size - config->width / 8;
    while (size < u->in.size && u->in.kept[size]) {
        size++;
    }
    parts p = {.decrypt = u->iv[DECRYPT_AT]};
    p.too_short = p.decrypt && size < TAG_BYTES;
    const size_t body = p.too_short ? 0 : size - (p.decrypt ? TAG_BYTES : 0);
    const size_t aad_bytes = u->iv[AAD_BYTES_AT] | (size_t)u->iv[AAD_BYTES_AT + 1] << 8;
    p.header = aad_bytes < body ? aad_bytes : body;
    p.text = body - p.header;
    return p;
}

/* Writes the header, the text that results, and the ciphertext's tag. */
static void run_gcm(uint8_t *out, const unit *u, const parts *p, const aesflow_key *key) {
    const oracle_gcm_input gcm = {.key = key->bytes,
                                  .key_len = key->len,
                                  .iv = u->iv,
                                  .iv_len = GCM_IV_BYTES,
                                  .aad = u->in.bytes,
                                  .aad_len = p->header};
    uint8_t *text = out + p->header, *tag = text + p->text;
    memcpy(out, u->in.bytes, p->header);
    oracle_gcm(text, tag, &gcm, u->in.bytes + p->header, p->text);
    if (p->decrypt) { /* that gave the plaintext, but the wrong tag */
        lanes ciphertext = lanes_new(p->text + 1);
        oracle_gcm(ciphertext.bytes, tag, &gcm, text, p->text);
        lanes_free(&ciphertext);
    }
}

/* Either direction, mostly with a right tag, and a header that may be longer than the packet. */
static void draw(unit *u, size_t size, rng *random) {
    const size_t most_header = chance(random, ALWAYS / 10) ? UINT16_MAX : size % (4 * BLOCK);
    const size_t header = rng_below(random, most_header + 1);
    set_gcm_ports(u, header, chance(random, ALWAYS / 2));
    u->is_signed &= chance(random, ALWAYS * 3 / 4);
}

static void sign(unit *u, const aesflow_key *key, const top_config *config) {
    const parts p = parts_of(u, config);
    if (p.too_short) {
        return;
    }
    const size_t body = p.header + p.text;
    lanes opened = lanes_new(body + TAG_BYTES);
    run_gcm(opened.bytes, u, &p, key);
    memcpy(u->in.bytes + body, opened.bytes + body, TAG_BYTES);
    lanes_free(&opened);
}

static void answer(unit *u, const aesflow_key *key, const top_config *config) {
    const size_t beat_bytes = config->width / 8;
    const parts p = parts_of(u, config);
    const size_t body = p.header + p.text;
    const size_t size = body + (p.decrypt ? 0 : TAG_BYTES);
    const size_t beats = size ? (size + beat_bytes - 1) / beat_bytes : 1;
    const bool holed = has_a_hole(&u->in, beat_bytes);

    u->out = lanes_new(beats * beat_bytes);
    memset(u->out.kept, true, size);
    u->error = !key || holed || p.too_short;
    if (!key || p.too_short) {
        return;
    }

    lanes whole = lanes_new(body + TAG_BYTES);
    run_gcm(whole.bytes, u, &p, key);
    const size_t shown = holed ? bytes_before_the_first_missing(&u->in) : size;
    memcpy(u->out.bytes, whole.bytes, shown < size ? shown : size);
    u->error |= p.decrypt && memcmp(whole.bytes + body, u->in.bytes + body, TAG_BYTES) != 0;
    lanes_free(&whole);
}

const top_mode aesflow_gcm_mode = {.top = "aesflow_gcm",
                                   .takes_ivs = true,
                                   .has_tags = true,
                                   .draw = draw,
                                   .sign = sign,
                                   .answer = answer};
