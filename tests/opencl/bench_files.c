/* bench_files.c: both file formats, both ways, beside CTR on the same OpenCL device. It uses only
 * the public interface, and exits with 1 if a format misses its target.
 *
 *     bench_files [THREADS]
 *
 * A message is timed from its start to its _free, in calls of aesflow_buffer_size(). CTR works in
 * place, and a file's sink drops what it is given, so in both the output is written to memory once.
 */
#include "aesflow.h"

#include <limits.h>
#include <openssl/rand.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define TARGET_PERCENT 70.0
#define BYTES_PER_GB 1e9
#define NS_PER_SECOND 1e9

enum {
    MESSAGE_BYTES = 1 << 30,
    FILE_BYTES = MESSAGE_BYTES + MESSAGE_BYTES / 512, /* room for the header and the tags */
    ROUNDS = 9
};

typedef enum { CTR, ENCRYPT, DECRYPT, JOBS } job;

typedef struct {
    uint8_t *bytes;
    size_t len;
} buffer;

typedef struct {
    aesflow_device *device;
    aesflow_key key;
    buffer plain, file, scratch;
} bench;

static void require(bool holds, const char *problem) {
    if (holds)
        return;
    fprintf(stderr, "bench_files: %s\n", problem);
    exit(2);
}

static void check(aesflow_err err) {
    require(err == AESFLOW_OK, aesflow_message());
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / NS_PER_SECOND;
}

static bool drop(void *context, const void *data, size_t len) {
    (void)context, (void)data, (void)len;
    return true;
}

static bool append(void *context, const void *data, size_t len) {
    buffer *to = context;
    if (len > FILE_BYTES - to->len)
        return false;
    memcpy(to->bytes + to->len, data, len);
    to->len += len;
    return true;
}

static size_t call_bytes(const bench *b, size_t left) {
    const size_t most = aesflow_buffer_size(b->device);
    return left < most ? left : most;
}

static void run_ctr(const bench *b) {
    static const uint8_t iv[AESFLOW_BLOCK_BYTES];
    aesflow_ctr *ctr;
    check(aesflow_ctr_start(&ctr, b->device, &b->key, iv, 0));
    for (size_t done = 0, len; done < MESSAGE_BYTES; done += len) {
        uint8_t *text = b->scratch.bytes + done;
        len = call_bytes(b, MESSAGE_BYTES - done);
        check(aesflow_ctr_update(ctr, text, text, len));
    }
    aesflow_ctr_free(ctr);
}

static void run_file(const bench *b, job which, aesflow_sink_fn *sink, buffer *out) {
    const buffer in = which == ENCRYPT ? b->plain : b->file;
    aesflow_file *file;
    if (which == ENCRYPT)
        check(aesflow_file_writer(&file, b->device, &b->key, NULL, sink, out));
    else
        check(aesflow_file_reader(&file, b->device, &b->key, NULL, sink, out));
    for (size_t done = 0, len; done < in.len; done += len) {
        len = call_bytes(b, in.len - done);
        check(aesflow_file_update(file, in.bytes + done, len));
    }
    check(aesflow_file_final(file));
    aesflow_file_free(file);
}

/* Makes the file that DECRYPT reads, and sees that it holds the message. */
static void make_file(bench *b) {
    b->file.len = 0;
    b->scratch.len = 0;
    run_file(b, ENCRYPT, append, &b->file);
    run_file(b, DECRYPT, append, &b->scratch);
    require(b->scratch.len == b->plain.len &&
                memcmp(b->scratch.bytes, b->plain.bytes, b->plain.len) == 0,
            "a file did not give its message back");
}

static double measure_rate(const bench *b, job which) {
    const double start = seconds_now();
    if (which == CTR)
        run_ctr(b);
    else
        run_file(b, which, drop, NULL);
    return MESSAGE_BYTES / (seconds_now() - start) / BYTES_PER_GB;
}

static int compare_rates(const void *a, const void *b) {
    const double left = *(const double *)a;
    const double right = *(const double *)b;
    return (left > right) - (left < right);
}

/* Returns whether the format of that key meets the target, both ways. */
static bool bench_format(bench *b, const char *format, size_t key_len) {
    static const char *const names[JOBS] = {"ctr", "encrypting", "decrypting"};
    check(aesflow_key_generate(&b->key, key_len));
    make_file(b);

    /* The jobs take turns, so that they meet the same load. */
    double rates[JOBS][ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++)
        for (job which = CTR; which < JOBS; which++)
            rates[which][round] = measure_rate(b, which);

    bool all_met = true;
    printf("%s, %zu-bit key\n", format, CHAR_BIT * key_len);
    for (job which = CTR; which < JOBS; which++) {
        qsort(rates[which], ROUNDS, sizeof(double), compare_rates);
        const double median = rates[which][ROUNDS / 2];
        const double percent = 100 * median / rates[CTR][ROUNDS / 2];
        const bool met = percent >= TARGET_PERCENT;
        printf("  %-10s %6.2f GB/s (%5.2f to %5.2f)", names[which], median, rates[which][0],
               rates[which][ROUNDS - 1]);
        if (which != CTR)
            printf(" %4.0f%% of ctr, %s", percent, met ? "met" : "MISSED");
        printf("\n");
        all_met &= met;
    }
    return all_met;
}

int main(int argc, char **argv) {
    const unsigned threads = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 0;
    const aesflow_options options = {.size = sizeof options, .threads = threads};
    bench b = {.plain = {malloc(MESSAGE_BYTES), MESSAGE_BYTES},
               .file.bytes = malloc(FILE_BYTES),
               .scratch.bytes = malloc(FILE_BYTES)};
    require(b.plain.bytes && b.file.bytes && b.scratch.bytes, "out of memory; it needs 3 GiB");
    require(RAND_bytes(b.plain.bytes, MESSAGE_BYTES) == 1, "no random bytes");
    check(aesflow_open(&b.device, "opencl", &options));
    printf("%s\nThe median of %d messages of 1 GiB, and their range; the target is %.0f%%.\n",
           aesflow_describe(b.device), ROUNDS, TARGET_PERCENT);

    const bool rfc8188_met = bench_format(&b, "RFC 8188", AESFLOW_KEY_BYTES);
    const bool cobblestone_met = bench_format(&b, "Cobblestone", AESFLOW_MAX_KEY_BYTES);
    aesflow_close(b.device);
    free(b.plain.bytes);
    free(b.file.bytes);
    free(b.scratch.bytes);
    return rfc8188_met && cobblestone_met ? 0 : 1;
}
