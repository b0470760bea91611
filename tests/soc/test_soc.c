/* test_soc: the example firmware on the example SoC. This program is its host: it sends the frames,
 * and shows what the firmware prints. */
#include "rtl/common.h"
#include "soc_axil_128_32.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    WORD = 4,
    IV_BYTES = 12,
    MOST_FRAME_BYTES = 1536,
    MOST_KEY_BYTES = 32,
    MOST_CYCLES = 5000000
};

typedef struct {
    const char *bus;
    unsigned key_bits, width;
    const aesflow_model_type *model;
} soc_config;

/* As in mk/soc.mk. */
#define EACH_SOC(row)                                                                              \
    row(axil, 128, 32) row(axil, 192, 128) row(axil, 256, 8) row(wishbone, 128, 8)                 \
        row(wishbone, 192, 32) row(wishbone, 256, 128)
#define DECLARE_MODEL(bus, key_bits, width)                                                        \
    extern const aesflow_model_type aesflow_model_of_soc_##bus##_##key_bits##_##width;
#define ROW(bus, key_bits, width)                                                                  \
    {#bus, key_bits, width, &aesflow_model_of_soc_##bus##_##key_bits##_##width},
EACH_SOC(DECLARE_MODEL) /* NOLINT(readability-redundant-declaration): the header has the first */

typedef struct {
    uint8_t key[MOST_KEY_BYTES], iv[IV_BYTES];
    size_t key_len, header_len, len;
    uint8_t plain[MOST_FRAME_BYTES], sealed[MOST_FRAME_BYTES + BLOCK];
} frame;

static struct {
    uint32_t words[4096];
    size_t count, frames;
} script;

static char console[4096];

static void send_bytes(const void *bytes, size_t len) {
    const size_t words = (len + WORD - 1) / WORD;
    assert_true(script.count + words < sizeof script.words / WORD);
    memcpy(&script.words[script.count], bytes, len);
    script.count += words;
}

static void send(const frame *f) {
    const uint32_t lengths[] = {(uint32_t)f->key_len, (uint32_t)f->header_len, (uint32_t)f->len};
    send_bytes(lengths, sizeof lengths);
    send_bytes(f->key, f->key_len);
    send_bytes(f->iv, IV_BYTES);
    send_bytes(f->plain, f->len);
    send_bytes(f->sealed, f->len + BLOCK);
    script.frames++;
}

/* The SoC reads firmware.hex from the current folder as it powers up. */
static soc_axil_128_32 *power_up(const soc_config *config) {
    const int home = open(".", O_RDONLY);
    assert_int_equal(chdir(BUILD_DIR "/soc"), 0);
    soc_axil_128_32 *soc = config->model->open();
    assert_int_equal(fchdir(home), 0);
    close(home);
    assert_non_null(soc);
    return soc;
}

/* Runs the firmware on the frames that were sent, and returns its exit status. */
static int run(const soc_config *config) {
    soc_axil_128_32 *soc = power_up(config);
    size_t taken = 0, printed = 0;
    for (uint64_t cycle = 0; !soc->out.exits; cycle++) {
        assert_true(cycle < MOST_CYCLES && taken <= script.count + 1 &&
                    printed + 1 < sizeof console);
        soc->in.rst = cycle < 2;
        soc->in.host_word = taken < script.count ? script.words[taken] : 0;
        config->model->tick(soc);
        assert_false(soc->out.trapped);
        taken += soc->out.took_word;
        if (soc->out.prints) {
            console[printed++] = (char)soc->out.said;
        }
    }
    console[printed] = '\0';
    fputs(console, stdout);
    const int status = soc->out.said;
    config->model->close(soc);
    return status;
}

static int forget_frames(void **state) {
    (void)state;
    script.count = script.frames = 0;
    return 0;
}

static void assert_all_pass(const soc_config *config) {
    assert_int_equal(run(config), 0);
    size_t passed = 0;
    for (const char *at = console; (at = strstr(at, "rejected with an interrupt\n")); at++) {
        passed++;
    }
    assert_true(passed > 0);
    assert_int_equal(passed, script.frames);
}

static frame libcrypto_frame(const soc_config *config, size_t header_len, size_t len) {
    rng random = rng_new(config->bus);
    frame f = {.key_len = config->key_bits / 8, .header_len = header_len, .len = len};
    rng_fill(&random, f.key, f.key_len);
    rng_fill(&random, f.iv, IV_BYTES);
    rng_fill(&random, f.plain, len);
    memcpy(f.sealed, f.plain, header_len);
    const oracle_gcm_input gcm = {f.key, f.iv, IV_BYTES, f.plain, header_len, f.key_len};
    oracle_gcm(f.sealed + header_len, f.sealed + len, &gcm, f.plain + header_len, len - header_len);
    return f;
}

enum { MACSEC_HEADER = 28, LEAST_MACSEC = 76, MOST_MACSEC = 1530 };

/* In `console`, after a frame of that length. */
static double cycles_a_byte(unsigned len) {
    char start[32];
    snprintf(start, sizeof start, "%u bytes sealed in ", len);
    const char *line = strstr(console, start);
    assert_non_null(line);
    return strtod(line + strlen(start), NULL) / len;
}

/* The page gives those of width 32. Another compiler makes other code, so they may be a fifth out.
 */
static void assert_rates_are_documented(const soc_config *config) {
    char start[32], line[MOST_ROW_BYTES] = "";
    snprintf(start, sizeof start, "| `soc_%s` |", config->bus);
    FILE *page = fopen("docs/soc.md", "r");
    assert_non_null(page);
    while (strncmp(line, start, strlen(start)) != 0 && fgets(line, sizeof line, page)) {
    }
    fclose(page);

    const double rates[] = {cycles_a_byte(LEAST_MACSEC), cycles_a_byte(MOST_MACSEC)};
    printf("%s %.0f | %.0f |\n", start, rates[0], rates[1]);
    char *cell = line + strlen(start);
    for (size_t n = 0; n < 2; n++) {
        const double ratio = strtod(cell, &cell) / rates[n];
        assert_true(ratio > 0.8 && ratio < 1.2);
        cell += strlen(" |");
    }
}

static void the_firmware_agrees_with_libcrypto_on_frames_of_macsecs_sizes(void **state) {
    const soc_config *config = *state;
    const size_t lens[] = {LEAST_MACSEC, LEAST_MACSEC + 1, LEAST_MACSEC + 6,
                           config->width == 32 ? MOST_MACSEC : LEAST_MACSEC + 11};
    for (size_t n = 0; n < COUNT(lens); n++) {
        const frame f = libcrypto_frame(config, MACSEC_HEADER, lens[n]);
        send(&f);
    }
    assert_all_pass(config);
    if (config->width == 32) {
        assert_rates_are_documented(config);
    }
}

static void the_firmware_notices_a_wrong_answer(void **state) {
    frame f = libcrypto_frame(*state, 0, 0);
    f.sealed[0] ^= 1;
    send(&f);
    assert_int_equal(run(*state), 1);
    assert_non_null(strstr(console, "it is sealed wrongly"));
}

/* Sends every nth record that has the SoC's key size, a 96-bit IV and a whole tag. */
static void send_records(const soc_config *config, rsp_file *file, size_t every) {
    for (size_t fitting = 0; rsp_next(file);) {
        frame f;
        uint8_t iv[128];
        f.key_len = rsp_bytes(file, "Key", f.key, sizeof f.key);
        f.header_len = rsp_bytes(file, "AAD", f.plain, sizeof f.plain);
        const size_t room = sizeof f.plain - f.header_len;
        f.len = f.header_len + rsp_bytes(file, "PT", f.plain + f.header_len, room);
        memcpy(f.sealed, f.plain, f.header_len);
        rsp_bytes(file, "CT", f.sealed + f.header_len, room);
        const bool fits = f.key_len == config->key_bits / 8 &&
                          rsp_bytes(file, "IV", iv, sizeof iv) == IV_BYTES &&
                          rsp_bytes(file, "Tag", f.sealed + f.len, BLOCK) == BLOCK;
        if (fits && fitting++ % every == 0) {
            memcpy(f.iv, iv, IV_BYTES);
            send(&f);
        }
    }
    rsp_close(file);
}

static void the_firmware_passes_nist_records(void **state) {
    const soc_config *config = *state;
    char name[64];
    snprintf(name, sizeof name, "gcm/gcmEncryptExtIV%u.rsp", config->key_bits);
    send_records(config, rsp_open(name), 92);
    assert_all_pass(config);
}

static void the_firmware_passes_the_published_macsec_frames(void **state) {
    send_records(*state, rsp_open_optional("macsec/macsec-gcm-aes.txt"), 3);
    assert_all_pass(*state);
}

#define SOC_TEST(test)                                                                             \
    cmocka_unit_test_prestate_setup_teardown(test, forget_frames, NULL, (void *)config)

int main(void) {
    static const soc_config configs[] = {EACH_SOC(ROW)};
    int failures = 0;
    for (const soc_config *config = configs; config < configs + COUNT(configs); config++) {
        const struct CMUnitTest tests[] = {
            SOC_TEST(the_firmware_agrees_with_libcrypto_on_frames_of_macsecs_sizes),
            SOC_TEST(the_firmware_notices_a_wrong_answer),
            SOC_TEST(the_firmware_passes_nist_records),
        };
        const struct CMUnitTest macsec_tests[] = {
            SOC_TEST(the_firmware_passes_the_published_macsec_frames)};
        printf("soc_%s, with %u-bit keys at width %u:\n", config->bus, config->key_bits,
               config->width);
        failures += cmocka_run_group_tests(tests, NULL, NULL);
        /* MACsec has no 192-bit keys. */
        if (config->key_bits != 192) {
            failures += cmocka_run_group_tests(macsec_tests, NULL, NULL);
        }
    }
    return test_exit(failures);
}
