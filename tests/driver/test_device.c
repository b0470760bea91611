/* test_device [DEVICE [MAX_BYTES]]: the tests that every device passes. Without a name, it runs
 * them on sim and on fake devices in the shapes that the layer must serve. */
#include "device_suite.h"
#include "fake_device.h"
#include "support.h"

#include <stdlib.h>

static int run_on_fake(const char *title, fake_device fake, size_t max_bytes) {
    aesflow_device *device = fake_open(&fake, NULL);
    const int failures = run_device_suite_on(device, title, max_bytes);
    aesflow_close(device);
    return failures;
}

int main(int argc, char **argv) {
    char *end = NULL;
    const size_t max_bytes = argc > 2 ? strtoul(argv[2], &end, 10) : 1 << 20;
    if (argc > 3 || (end && (*end || max_bytes == 0))) {
        fputs("usage: test_device [DEVICE [MAX_BYTES]]\n", stderr);
        return 2;
    }
    if (argc > 1)
        return test_exit(run_device_suite(argv[1], max_bytes));

    const fake_device plain = {.batch_blocks = 1, .depth = 1};
    const fake_device board = {.batch_blocks = 63, .depth = 20};
    const fake_device gpu = {.batch_blocks = 100000, .depth = 3, .xors = true};
    fake_device wide_board = board;
    wide_board.lacks = AF_EVERY_CIPHER & ~af_cipher_bit(32, AESFLOW_ENCRYPT);
    int failures = run_device_suite("sim", max_bytes);
    failures += run_on_fake("one block at a time", plain, 1 << 14);
    failures += run_on_fake("shaped like a board", board, 1 << 18);
    failures += run_on_fake("with only AES-256, forward", wide_board, 1 << 14);
    failures += run_on_fake("shaped like a GPU", gpu, 4 << 20);
    return test_exit(failures);
}
