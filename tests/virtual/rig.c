#include "rig.h"

#include "protocol.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

const char *const EACH_LINK[4] = {"icebreaker:uart", "hx8k:spi", "ecp5-evn:jtag", "ulx3s-85f:fifo"};

static char last_run[2048];
static int last_status;

bool on_a_board(void) {
    return getenv("VIRTUAL_BOARD_SOCKET") != NULL;
}

void rig_start(int argc, char **argv) {
    char path[PATH_MAX];
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    if (realpath(BUILD_DIR, path))
        setenv("BUILD", path, 1);
    if (realpath("/proc/self/exe", path))
        setenv("SELF", path, 1);
}

int rig_enter(void **state) {
    if (on_a_board())
        return 0;
    if (enter_folder(state) != 0)
        return -1;
    write_file("key", USER_KEY, strlen(USER_KEY));
    return 0;
}

int rig_leave(void **state) {
    return on_a_board() ? 0 : leave_folder(state);
}

const char *every_board(size_t i) {
    static const char *const boards[] = {BOARD_LINKS NULL};
    return boards[i];
}

bool has_link(const char *board, const char *link) {
    return strncmp(strchr(board, ':') + 1, link, strlen(link)) == 0;
}

const char *text(const char *format, ...) {
    static char buffers[16][512];
    static unsigned next;
    char *buffer = buffers[next++ % COUNT(buffers)];
    va_list arguments;
    va_start(arguments, format);
    assert_in_range(vsnprintf(buffer, sizeof *buffers, format, arguments), 0, sizeof *buffers - 1);
    va_end(arguments);
    return buffer;
}

int on_board(const char *board, const char *options, const char *line) {
    assert_null(strchr(line, '\''));
    const int len =
        snprintf(last_run, sizeof last_run,
                 "AESFLOW_DEVICE=%s exec \"$BUILD/virtual-board\" %s --stats --limit 100"
                 " %s -- bash -o pipefail -c '%s'",
                 board, board, options, line);
    assert_in_range(len, 1, sizeof last_run - 1);
    return last_status = finish(start(last_run, -1, NULL));
}

void check_run(bool holds, const char *condition, const char *file, int line) {
    if (holds)
        return;
    /* print_error() would cut a long text short. */
    fprintf(stderr, "%s\nexpected %s\ngot status %d and\n%s\n", last_run, condition, last_status,
            complained());
    _fail(file, line);
}

double counted(const char *name) {
    const char *found = strstr(complained(), text("%s=", name));
    assert_run(found != NULL);
    return found ? strtod(found + strlen(name) + 1, NULL) : 0;
}

bool said(const char *words) {
    return strstr(complained(), words) != NULL;
}

/* Returns NULL for a file that is not there. */
static uint8_t *read_file(size_t *len, const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    *len = (size_t)ftell(file);
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    uint8_t *bytes = malloc(*len + 1);
    assert_int_equal(fread(bytes, 1, *len, file), *len);
    fclose(file);
    return bytes;
}

bool output_is_right(const char *mode) {
    uint8_t key[16], iv[16];
    hex_decode(key, sizeof key, USER_KEY);
    hex_decode(iv, sizeof iv, IV);
    const oracle_cipher cbc = {.mode = "CBC", .key = KEY_128(key), .iv = iv, .pads = true};
    size_t len = 0, out_len = 0;
    uint8_t *plain = read_file(&len, "plain"), *out = read_file(&out_len, "out");
    uint8_t *expected = NULL;
    if (strcmp(mode, COBBLESTONE) == 0) {
        const oracle_cobblestone_input format = {.key = KEY_128(key), .salt = out, .context = ""};
        expected = out_len >= 24 ? oracle_cobblestone(&len, &format, plain, len) : NULL;
    } else if (strcmp(mode, GCM) != 0) {
        expected = malloc(len + 16);
        if (strcmp(mode, ECB) == 0)
            len = oracle_ecb_padded(expected, key, plain, len);
        else if (strcmp(mode, CBC) == 0)
            len = oracle_crypt(expected, &cbc, plain, len);
        else
            oracle_ctr(expected, key, iv, plain, len);
    } else if (out_len >= 16) {
        const oracle_rfc8188_input format = {.key = key, .salt = out, .record_size = 65536};
        expected = oracle_rfc8188(&len, &format, plain, len);
    }
    const bool right = out && expected && out_len == len && memcmp(out, expected, len) == 0;
    free(plain);
    free(out);
    free(expected);
    return right;
}

void encrypts(const char *board, const char *options, const char *mode, size_t len) {
    write_noise("plain", len);
    unlink("out");
    assert_run(on_board(board, options, text(ENCRYPT("%s"), mode)) == 0);
    assert_run(output_is_right(mode));
    assert_run(counted("resets") == 0);
}

void is_refused(const char *board, const char *options, const char *words) {
    unlink("out");
    assert_run(on_board(board, options, ENCRYPT(CTR)) == 1);
    check_run(said(words), words, __FILE__, __LINE__);
    assert_run(access("out", F_OK) != 0);
    assert_run(counted("resets") == 0);
}

int rerun(const char *test, const char *board, const char *options) {
    const int status = on_board(board, options, text("\"$SELF\" %s", test));
    assert_run(status != 0 || said("1 test(s)"));
    return status;
}

bool heard_bytes(const void *bytes, size_t len) {
    size_t heard_len = 0;
    uint8_t *heard = read_file(&heard_len, "heard");
    assert_non_null(heard);
    const bool found = memmem(heard, heard_len, bytes, len) != NULL;
    free(heard);
    return found;
}

bool heard_user_key(void) {
    uint8_t key[16];
    return heard_bytes(key, hex_decode(key, sizeof key, USER_KEY));
}

/* Walks the frames as docs/protocol.md has the board do it. */
const char *heard_ops(void) {
    static char ops[512];
    size_t len = 0, count = 0;
    uint8_t *heard = read_file(&len, "heard");
    assert_non_null(heard);
    for (size_t at = 0; at + 16 <= len;) {
        const uint8_t *header = heard + at;
        at += header[0] == 0xa5 ? 16 : 1;
        /* The CRC of any message followed by its own CRC. */
        if (header[0] != 0xa5 || crc32(0, header, 16) != 0x2144df1c || header[1] >= OP_END)
            continue;
        const size_t blocks = 1 + header[2] + 256U * header[3];
        at += payloads_of(header[1], blocks).request + 4;
        assert_true(count < sizeof ops - 1);
        if (at <= len)
            ops[count++] = (char)('0' + header[1]);
    }
    ops[count] = '\0';
    free(heard);
    return ops;
}

size_t heard_count(char op) {
    size_t count = 0;
    for (const char *each = heard_ops(); *each; each++)
        count += *each == op;
    return count;
}
