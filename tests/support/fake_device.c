#include "fake_device.h"

#include "base/block.h"
#include "base/error.h"

#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(claim) require(claim, #claim)

typedef struct {
    fake_device *fake;
    EVP_CIPHER_CTX *ciphers[AF_KEY_SIZES];
    uint64_t answered_batches, answered_blocks;
    uint8_t *scratch;
    af_batch queue[];
} backend_state;

static void require(bool holds, const char *claim) {
    if (holds)
        return;
    fprintf(stderr, "fake device: it is not true that %s\n", claim);
    abort();
}

static aesflow_err fake_submit(void *self, const af_batch *batch) {
    backend_state *state = self;
    fake_device *fake = state->fake;
    REQUIRE(fake->in_flight < fake->depth);
    REQUIRE(batch->blocks >= 1 && batch->blocks <= fake->batch_blocks);
    REQUIRE(!(fake->lacks & af_cipher_bit(batch->key->len, batch->direction)));
    if (batch->kind == AF_CHAINED) {
        REQUIRE(fake->xors && batch->direction == AESFLOW_DECRYPT);
        fake->xored_blocks += batch->blocks;
    }
    if (batch->kind == AF_KEYSTREAM) {
        REQUIRE(batch->direction == AESFLOW_ENCRYPT);
        REQUIRE(fake->xors || !batch->in);
        REQUIRE((uint64_t)af_load_be32(batch->counter + AF_NONCE_BYTES) + batch->blocks - 1 <=
                UINT32_MAX);
        fake->xored_blocks += batch->in ? batch->blocks : 0;
    }
    if (batch->kind == AF_RUNS) {
        REQUIRE(fake->takes_runs && batch->direction == AESFLOW_ENCRYPT);
        REQUIRE(!batch->in && !batch->out && batch->blocks % batch->runs.blocks_of_each == 0);
        fake->run_batches++;
    }
    fake->restarts += fake->in_flight++ == 0;
    fake->full_queues += fake->in_flight == fake->depth;
    fake->blocks += batch->blocks;
    state->queue[fake->batches++ % fake->depth] = *batch;
    return AESFLOW_OK;
}

static void encipher(backend_state *state, const af_batch *batch) {
    const size_t len = batch->blocks * 16;
    const bool counting = batch->kind == AF_KEYSTREAM;
    const bool xoring = counting && batch->in;
    const bool chaining = batch->kind == AF_CHAINED;
    uint8_t *out = xoring || chaining ? state->scratch : batch->out;
    if (counting)
        af_counter_states(out, batch->counter, 0, batch->blocks);
    int written;
    EVP_CIPHER_CTX *cipher = state->ciphers[af_key_size_index(batch->key->len)];
    const int encrypts = batch->direction == AESFLOW_ENCRYPT;
    REQUIRE(EVP_CipherInit_ex(cipher, NULL, NULL, batch->key->bytes, NULL, encrypts) == 1);
    REQUIRE(EVP_CipherUpdate(cipher, out, &written, counting ? out : batch->in, (int)len));
    if (xoring)
        af_xor(batch->out, batch->in, out, len);
    if (chaining)
        af_unchain(batch->out, out, batch->in, batch->before, batch->blocks);
}

/* Makes a batch of runs into one of their counters, in the scratch buffer. */
static void count_runs(const backend_state *state, af_batch *batch) {
    const af_runs *runs = &batch->runs;
    for (size_t n = 0; n < batch->blocks / runs->blocks_of_each; n++) {
        uint8_t counter[16];
        memcpy(counter, batch->counter, sizeof counter);
        af_nonce_xor(counter, runs->first + n);
        uint8_t *run = state->scratch + n * runs->blocks_of_each * 16;
        af_counter_states(run, counter, 0, runs->blocks_of_each);
    }
    batch->kind = AF_STATES;
    batch->in = batch->out = state->scratch;
}

static aesflow_err fake_wait(void *self) {
    backend_state *state = self;
    fake_device *fake = state->fake;
    REQUIRE(fake->in_flight > 0);
    fake->in_flight--;
    af_batch *batch = &state->queue[state->answered_batches++ % fake->depth];
    if (state->answered_batches == fake->lost_batch)
        return af_fail(fake->loss ? fake->loss : AESFLOW_ERR_IO, "the fake device was unplugged");

    const bool has_runs = batch->kind == AF_RUNS;
    if (has_runs)
        count_runs(state, batch);
    const uint64_t before = state->answered_blocks;
    state->answered_blocks += batch->blocks;
    if (state->answered_blocks > fake->idle_until)
        encipher(state, batch);
    if (fake->spoiled_block > before && fake->spoiled_block <= state->answered_blocks)
        for (size_t i = 0; i < 16; i++)
            batch->out[(fake->spoiled_block - before - 1) * 16 + i] ^= 0x10;
    if (has_runs)
        batch->runs.use(batch->runs.user, batch->out);
    return AESFLOW_OK;
}

static aesflow_err fake_forget(void *self) {
    fake_device *fake = ((backend_state *)self)->fake;
    REQUIRE(fake->in_flight == 0);
    fake->forgets++;
    return fake->cannot_forget ? af_fail(AESFLOW_ERR_IO, "the fake device kept a key") : AESFLOW_OK;
}

static aesflow_err fake_bench(void *self, aesflow_bench_fn *report, void *context) {
    const backend_state *state = self;
    REQUIRE(state->fake->in_flight == 0);
    report(context, "fake", state->fake->blocks * 16, 1);
    return AESFLOW_OK;
}

static void fake_advise(const void *self, char *text, size_t size, size_t key_len,
                        aesflow_direction direction) {
    if (((const backend_state *)self)->fake->advises)
        snprintf(text, size, "get one for %zu bytes, %s", key_len,
                 direction == AESFLOW_DECRYPT ? "backwards" : "forwards");
}

static void free_state(backend_state *state) {
    for (size_t i = 0; i < AF_KEY_SIZES; i++)
        EVP_CIPHER_CTX_free(state->ciphers[i]);
    free(state->scratch);
    free(state);
}

static void fake_close(void *self) {
    ((backend_state *)self)->fake->closes++;
    free_state(self);
}

static void fake_abandon(void *self) {
    ((backend_state *)self)->fake->abandons++;
    free_state(self);
}

aesflow_device *fake_open(fake_device *fake, const aesflow_options *options) {
    static const af_backend_ops ops = {.submit = fake_submit,
                                       .wait = fake_wait,
                                       .forget = fake_forget,
                                       .bench = fake_bench,
                                       .advise = fake_advise,
                                       .close = fake_close,
                                       .abandon = fake_abandon};
    backend_state *state = calloc(1, sizeof *state + fake->depth * sizeof state->queue[0]);
    REQUIRE(state != NULL);
    state->fake = fake;
    state->scratch = malloc(fake->batch_blocks * 16);
    REQUIRE(state->scratch != NULL);
    const EVP_CIPHER *const types[] = {EVP_aes_128_ecb(), EVP_aes_192_ecb(), EVP_aes_256_ecb()};
    for (size_t i = 0; i < AF_KEY_SIZES; i++) {
        state->ciphers[i] = EVP_CIPHER_CTX_new();
        REQUIRE(EVP_EncryptInit_ex(state->ciphers[i], types[i], NULL, NULL, NULL) == 1);
        EVP_CIPHER_CTX_set_padding(state->ciphers[i], 0);
    }

    const af_backend backend = {.ops = &ops,
                                .self = state,
                                .ciphers = AF_EVERY_CIPHER & ~fake->lacks,
                                .batch_blocks = fake->batch_blocks,
                                .depth = fake->depth,
                                .buffer_bytes = 1 << 20,
                                .xors = fake->xors,
                                .takes_runs = fake->takes_runs,
                                .description = "libcrypto, for tests"};
    aesflow_device *device = NULL;
    REQUIRE(af_device_wrap(&device, &backend, options) == AESFLOW_OK);
    return device;
}
