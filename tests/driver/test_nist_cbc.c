/* test_nist_cbc [--monte-carlo]: every record of NIST's CBC files (AESAVS), in both sections,
 * through the sim device. The Monte Carlo files are 600,000 blocks that each wait for the last, so
 * they are run apart. */
#include "messages.h"

enum { MAX_BYTES = 160, KEY_SIZES = 3, MONTE_CARLO_BLOCKS = 1000 };

static aesflow_device *device;

/* The files of one kind, and their records at each key size. */
typedef struct {
    const char *name;
    size_t records[KEY_SIZES];
} file_kind;

typedef struct {
    aesflow_direction direction;
    aesflow_key key;
    uint8_t iv[16], in[MAX_BYTES], expected[MAX_BYTES];
    size_t len;
} record;

static record read_record(const rsp_file *file) {
    const bool encrypts = strcmp(rsp_section(file), "ENCRYPT") == 0;
    record r = {.direction = encrypts ? AESFLOW_ENCRYPT : AESFLOW_DECRYPT};
    r.key.len = rsp_bytes(file, "KEY", r.key.bytes, sizeof r.key.bytes);
    rsp_bytes(file, "IV", r.iv, sizeof r.iv);
    r.len = rsp_bytes(file, encrypts ? "PLAINTEXT" : "CIPHERTEXT", r.in, sizeof r.in);
    rsp_bytes(file, encrypts ? "CIPHERTEXT" : "PLAINTEXT", r.expected, sizeof r.expected);
    return r;
}

typedef void run_fn(aesflow_cbc *cbc, uint8_t *out, const record *r);

static void run_message_once(aesflow_cbc *cbc, uint8_t *out, const record *r) {
    size_t len;
    assert_ok(aesflow_cbc_update(cbc, out, &len, r->in, r->len));
    assert_int_equal(len, r->len);
}

/* AESAVS, 6.4.2: the second input is the IV, and each later one is the output before last. */
static void run_monte_carlo(aesflow_cbc *cbc, uint8_t *out, const record *r) {
    uint8_t in[16];
    memcpy(in, r->in, sizeof in);
    memcpy(out, r->iv, sizeof r->iv);
    for (size_t i = 0; i < MONTE_CARLO_BLOCKS; i++) {
        uint8_t previous[16];
        size_t len;
        memcpy(previous, out, sizeof previous);
        assert_ok(aesflow_cbc_update(cbc, out, &len, in, sizeof in));
        memcpy(in, previous, sizeof in);
    }
}

static void check_files(const file_kind *kind, run_fn *run) {
    for (size_t size = 0; size < KEY_SIZES; size++) {
        char name[32];
        snprintf(name, sizeof name, "cbc/CBC%s%zu.rsp", kind->name, 128 + 64 * size);
        rsp_file *file = rsp_open(name);
        size_t records = 0;
        for (; rsp_next(file); records++) {
            const record r = read_record(file);
            uint8_t out[MAX_BYTES];
            aesflow_cbc *cbc;
            assert_ok(aesflow_cbc_start(&cbc, device, &r.key, r.iv, r.direction, AESFLOW_PAD_NONE));
            run(cbc, out, &r);
            aesflow_cbc_free(cbc);
            if (memcmp(out, r.expected, r.len) != 0)
                print_error("%s, the record at line %zu\n", name, rsp_line(file));
            assert_bytes_equal(out, r.expected, r.len);
        }
        rsp_close(file);
        assert_int_equal(records, kind->records[size]);
    }
}

static void every_known_answer_matches(void **state) {
    (void)state;
    static const file_kind kinds[] = {{"GFSbox", {14, 12, 10}},
                                      {"KeySbox", {42, 48, 32}},
                                      {"VarKey", {256, 384, 512}},
                                      {"VarTxt", {256, 256, 256}}};
    for (size_t i = 0; i < COUNT(kinds); i++)
        check_files(&kinds[i], run_message_once);
}

static void every_message_of_many_blocks_matches(void **state) {
    (void)state;
    check_files(&(file_kind){"MMT", {20, 20, 20}}, run_message_once);
}

static void every_monte_carlo_record_matches(void **state) {
    (void)state;
    check_files(&(file_kind){"MCT", {200, 200, 200}}, run_monte_carlo);
}

static int open_sim(void **state) {
    (void)state;
    return aesflow_open(&device, "sim", NULL);
}

static int close_sim(void **state) {
    (void)state;
    aesflow_close(device);
    return 0;
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_known_answer_matches),
        cmocka_unit_test(every_message_of_many_blocks_matches),
    };
    const struct CMUnitTest slow_tests[] = {cmocka_unit_test(every_monte_carlo_record_matches)};
    if (argc == 1)
        return test_exit(cmocka_run_group_tests(tests, open_sim, close_sim));
    if (argc == 2 && strcmp(argv[1], "--monte-carlo") == 0)
        return test_exit(cmocka_run_group_tests(slow_tests, open_sim, close_sim));
    fputs("usage: test_nist_cbc [--monte-carlo]\n", stderr);
    return 2;
}
