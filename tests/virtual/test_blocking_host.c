/* A host that only writes and then reads, as docs/protocol.md describes one, with libftdi and no
 * driver. Within the page's limits it loses nothing; beyond them it fails as the page says. */
#include "base/key.h"
#include "base/schedule.h"
#include "rig.h"

#include <ftdi.h>
#include <libusb.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { FTDI_VENDOR = 0x0403, MEGA = 1000000 };
enum { REQUEST_SYNC = 0xa5, REPLY_SYNC = 0x5a, FILLER = 0xff };
enum { LOAD_KEY = 2, STATES = 4, KEYSTREAM = 5 };
enum { BLOCK = 16, MAX_BLOCKS = 256, HEADER = 12, CRC = 4, PAYLOAD_AT = HEADER + CRC };
enum { AT_LAST = 2, AT_REQUEST_ID = 4 };
enum { FILLER_AFTER = 16, LONGEST_REQUEST = 4116, REPLY_OVERHEAD = 21, STREAM_BYTES = 1 << 14 };
/* Longer than the longest reply takes to arrive, on the slowest link. */
enum { BUSY_MS = 20, WRITE_TIMEOUT_MS = 50 };
/* Reads in a row that bring nothing. The page's 100 ms are for a BENCH, and none runs here. */
enum { QUIET_READS = 3 };

typedef struct {
    const char *name;
    int product;
    size_t buffer;
} chip;

static const chip FT231X = {"FT231X", 0x6015, 512}, FT232H = {"FT232H", 0x6014, 1024},
                  FT4232H = {"FT4232H", 0x6011, 2048}, FT2232H = {"FT2232H", 0x6010, 4096};

typedef struct {
    const char *board, *options;
    const chip *chip;
    enum ftdi_interface channel;
    int baud;
    size_t most_states, most_keystream;
    const char *set_up, *before_burst, *after_burst; /* MPSSE commands */
} port;

#define SPI(idle, selected) "8a978d85860000" idle "aa87", selected, idle "87"
#define JTAG(idle) "8a978d85860100" idle "4b051f4b03031b06324b0203aa87", "4b0201", "4b020387"
#define NO_MPSSE NULL, NULL, NULL

static const port ports[] = {
    {"ulx3s-85f:uart", "", &FT231X, INTERFACE_A, 3 * MEGA, 30, 30, NO_MPSSE},
    {"upduino:uart", "", &FT232H, INTERFACE_A, 12 * MEGA, 62, 62, NO_MPSSE},
    {"ecpix5-85f:uart", "--ft4232h", &FT4232H, INTERFACE_C, 12 * MEGA, 126, 126, NO_MPSSE},
    {"icebreaker:uart", "", &FT2232H, INTERFACE_B, 12 * MEGA, 254, 254, NO_MPSSE},
    {"icebreaker:spi", "", &FT2232H, INTERFACE_A, 0, 256, 256, SPI("80181b", "80101b")},
    {"ecpix5-85f:jtag", "", &FT2232H, INTERFACE_A, 0, 256, 256, JTAG("80f8fb")},
    {"ecpix5-85f:jtag", "--ft4232h", &FT4232H, INTERFACE_A, 0, 256, 256, JTAG("80080b")},
    {"ulx3s-85f:fifo", "", &FT232H, INTERFACE_A, 0, 61, 256, NO_MPSSE},
};

typedef struct {
    const port *port;
    struct ftdi_context *ftdi;
    rng random;
    uint8_t key[BLOCK];
    uint8_t request[STREAM_BYTES]; /* the latest, and its filler */
    uint8_t heard[STREAM_BYTES];   /* since then, from the first sync */
    size_t heard_len;
} host;

/* The link */

static bool write_bytes(host *h, const uint8_t *bytes, size_t len) {
    return ftdi_write_data(h->ftdi, bytes, (int)len) == (int)len;
}

/* Reads until it has len bytes, or the chip is quiet. */
static size_t read_bytes(host *h, uint8_t *out, size_t len) {
    size_t done = 0;
    for (unsigned empty = 0; done < len && empty < QUIET_READS;) {
        const int got = ftdi_read_data(h->ftdi, out + done, (int)(len - done));
        assert_true(got >= 0);
        done += (size_t)got;
        empty = got ? 0 : empty + 1;
    }
    return done;
}

/* Reads up to len bytes into `heard`, and returns how many of them were not filler. */
static size_t hear(host *h, size_t len) {
    uint8_t bytes[STREAM_BYTES];
    size_t news = 0;
    len = read_bytes(h, bytes, len);
    for (size_t i = 0; i < len; i++) {
        news += bytes[i] != FILLER;
        if (h->heard_len || bytes[i] == REPLY_SYNC) {
            assert_true(h->heard_len < sizeof h->heard);
            h->heard[h->heard_len++] = bytes[i];
        }
    }
    return news;
}

static bool write_burst(host *h, const uint8_t *bytes, size_t len) {
    enum { SHIFT_BYTES = 0x39, COMMAND_ROOM = 8 };
    uint8_t burst[STREAM_BYTES + 3 * COMMAND_ROOM];
    size_t at = hex_decode(burst, COMMAND_ROOM, h->port->before_burst);
    burst[at++] = SHIFT_BYTES;
    burst[at++] = (uint8_t)(len - 1);
    burst[at++] = (uint8_t)((len - 1) >> 8);
    memcpy(burst + at, bytes, len);
    at += len;
    at += hex_decode(burst + at, COMMAND_ROOM, h->port->after_burst);
    return write_bytes(h, burst, at);
}

static bool is_clocked(const host *h) {
    return h->port->set_up != NULL;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* In one write or, on a clocked link, in bursts that fit the chip's buffer. */
static bool send_bytes(host *h, const uint8_t *bytes, size_t len) {
    if (!is_clocked(h))
        return write_bytes(h, bytes, len);
    for (size_t at = 0; at < len; at += h->port->chip->buffer) {
        const size_t piece = least(len - at, h->port->chip->buffer);
        assert_true(write_burst(h, bytes + at, piece));
        hear(h, piece);
    }
    return true;
}

static void hear_until_quiet(host *h) {
    if (!is_clocked(h)) {
        hear(h, STREAM_BYTES);
        return;
    }
    uint8_t filler[512];
    memset(filler, FILLER, sizeof filler);
    do
        assert_true(write_burst(h, filler, sizeof filler));
    while (hear(h, sizeof filler));
}

static void set_up_chip(host *h) {
    const port *p = h->port;
    assert_int_equal(ftdi_set_bitmode(h->ftdi, 0, BITMODE_RESET), 0);
    assert_int_equal(ftdi_set_latency_timer(h->ftdi, 1), 0);
    assert_int_equal(ftdi_tcioflush(h->ftdi), 0);
    if (is_clocked(h)) {
        uint8_t bytes[32];
        assert_int_equal(ftdi_set_bitmode(h->ftdi, 0, BITMODE_MPSSE), 0);
        assert_true(write_bytes(h, bytes, hex_decode(bytes, sizeof bytes, p->set_up)));
        assert_hex_equal(bytes, read_bytes(h, bytes, 2), "faaa");
    } else if (p->baud) {
        assert_int_equal(ftdi_set_line_property(h->ftdi, BITS_8, STOP_BIT_1, NONE), 0);
        assert_int_equal(ftdi_setflowctrl(h->ftdi, SIO_DISABLE_FLOW_CTRL), 0);
        assert_int_equal(ftdi_set_baudrate(h->ftdi, p->baud), 0);
    } else {
        assert_int_equal(ftdi_set_bitmode(h->ftdi, 0xff, BITMODE_SYNCFF), 0);
    }
}

static void clear_link(host *h) {
    uint8_t filler[LONGEST_REQUEST];
    memset(filler, FILLER, sizeof filler);
    for (size_t at = 0; at < sizeof filler; at += h->port->chip->buffer) {
        hear_until_quiet(h);
        assert_true(send_bytes(h, filler, least(sizeof filler - at, h->port->chip->buffer)));
    }
    hear_until_quiet(h);
}

/* Frames */

static void store_crc(uint8_t *out, uLong crc) {
    for (size_t i = 0; i < CRC; i++)
        out[i] = (uint8_t)(crc >> 8 * i);
}

/* Adds both CRCs to a header and the len bytes after its check, and returns the frame's length. */
static size_t seal(uint8_t *frame, size_t len) {
    const uLong check = crc32(0, frame, HEADER);
    store_crc(frame + HEADER, check);
    store_crc(frame + PAYLOAD_AT + len, crc32(check, frame + PAYLOAD_AT, (uInt)len));
    return PAYLOAD_AT + len + CRC;
}

/* Returns the length of the request with its filler. Every key has the id 0. */
static size_t make_request(host *h, uint8_t op, size_t blocks, const uint8_t *payload, size_t len) {
    memset(h->request, 0, HEADER);
    h->request[0] = REQUEST_SYNC;
    h->request[1] = op;
    h->request[AT_LAST] = (uint8_t)(blocks - 1);
    rng_fill(&h->random, h->request + AT_REQUEST_ID, sizeof(uint32_t));
    memcpy(h->request + PAYLOAD_AT, payload, len);
    const size_t end = seal(h->request, len);
    memset(h->request + end, FILLER, FILLER_AFTER);
    return end + FILLER_AFTER;
}

typedef enum { RIGHT_REPLY, WRONG_REPLY, WRITE_TIMED_OUT } outcome;

/* Sends the request, and is slow to read: the machine is busy. */
static outcome exchange(host *h, size_t request_len, const uint8_t *expected, size_t len) {
    h->heard_len = 0;
    if (!send_bytes(h, h->request, request_len))
        return WRITE_TIMED_OUT;
    struct timeval busy = {.tv_usec = 1000L * BUSY_MS};
    assert_int_equal(libusb_handle_events_timeout(h->ftdi->usb_ctx, &busy), 0);
    hear_until_quiet(h);

    uint8_t reply[STREAM_BYTES] = {0}; /* status 0 follows the payload */
    memcpy(reply, h->request, HEADER);
    reply[0] = REPLY_SYNC;
    memcpy(reply + PAYLOAD_AT, expected, len);
    const size_t reply_len = seal(reply, len + 1);
    const bool right = h->heard_len >= reply_len && memcmp(h->heard, reply, reply_len) == 0;
    return right ? RIGHT_REPLY : WRONG_REPLY;
}

static void load_key(host *h) {
    uint8_t round_keys[11 * AESFLOW_BLOCK_BYTES];
    rng_fill(&h->random, h->key, sizeof h->key);
    af_expand_key(round_keys, KEY_128(h->key));
    const size_t len = make_request(h, LOAD_KEY, 1, round_keys, sizeof round_keys);
    assert_int_equal(exchange(h, len, round_keys, 0), RIGHT_REPLY);
}

static outcome encipher(host *h, uint8_t op, size_t blocks) {
    uint8_t in[BLOCK * MAX_BLOCKS], out[BLOCK * MAX_BLOCKS] = {0};
    const size_t len = BLOCK * blocks;
    rng_fill(&h->random, in, len);
    if (op == STATES) {
        oracle_ecb(out, h->key, in, blocks);
    } else {
        in[BLOCK - sizeof(uint32_t)] = 0; /* the count must not wrap, where the oracle's carries */
        oracle_ctr(out, h->key, in, out, len);
    }
    return exchange(h, make_request(h, op, blocks, in, op == STATES ? len : BLOCK), out, len);
}

/* The tests. Each runs again on a board, for the port that $PORT numbers. */

static void run_on(const char *test, size_t index) {
    setenv("PORT", text("%zu", index), 1);
    assert_run(rerun(test, ports[index].board, ports[index].options) == 0);
}

static host *open_host(void) {
    static host h;
    const char *index = getenv("PORT");
    h.port = &ports[index ? strtoul(index, NULL, 10) : 0];
    h.random = rng_new("blocking host");
    assert_non_null(h.ftdi = ftdi_new());
    assert_int_equal(ftdi_set_interface(h.ftdi, h.port->channel), 0);
    assert_int_equal(ftdi_usb_open(h.ftdi, FTDI_VENDOR, h.port->chip->product), 0);
    h.ftdi->usb_write_timeout = WRITE_TIMEOUT_MS;
    set_up_chip(&h);
    return &h;
}

static void close_host(host *h) {
    assert_int_equal(ftdi_usb_close(h->ftdi), 0);
    ftdi_free(h->ftdi);
}

static void the_page_gives_these_sizes_and_limits(void **state) {
    (void)state;
    static char page[1 << 16];
    FILE *file = fopen("docs/protocol.md", "r");
    assert_non_null(file);
    assert_in_range(fread(page, 1, sizeof page, file), 1, sizeof page - 1);
    fclose(file);
    for (const port *p = ports; p < ports + COUNT(ports); p++) {
        const char *const rows[] = {
            text("| %s | `%x` | %zu |", p->chip->name, p->chip->product, p->chip->buffer),
            text("| `%s` | %s | %zu | %zu |", strchr(p->board, ':') + 1, p->chip->name,
                 p->most_states, p->most_keystream)};
        for (size_t i = 0; i < COUNT(rows); i++)
            if (!strstr(page, rows[i]))
                fail_msg("docs/protocol.md lacks the row\n%s", rows[i]);
    }
}

static void within_the_limits_nothing_is_lost(void **state) {
    (void)state;
    if (!on_a_board()) {
        for (size_t i = 0; i < COUNT(ports); i++) {
            run_on(__func__, i);
            assert_run(counted("overruns") == 0);
        }
        return;
    }
    host *h = open_host();
    load_key(h);
    assert_int_equal(encipher(h, STATES, h->port->most_states), RIGHT_REPLY);
    assert_int_equal(encipher(h, KEYSTREAM, h->port->most_keystream), RIGHT_REPLY);
    close_host(h);
}

static void on_a_uart_one_block_more_loses_the_end_of_the_reply(void **state) {
    (void)state;
    if (!on_a_board()) {
        for (size_t i = 0; i < COUNT(ports); i++) {
            if (!has_link(ports[i].board, "uart"))
                continue;
            run_on(__func__, i);
            const size_t reply_len = REPLY_OVERHEAD + BLOCK * (ports[i].most_keystream + 1);
            assert_run((size_t)counted("overruns") == reply_len - ports[i].chip->buffer);
        }
        return;
    }
    host *h = open_host();
    load_key(h);
    assert_int_equal(encipher(h, KEYSTREAM, h->port->most_keystream + 1), WRONG_REPLY);
    assert_int_equal(h->heard_len, h->port->chip->buffer);
    close_host(h);
}

static void on_the_other_links_too_long_a_write_times_out(void **state) {
    (void)state;
    if (!on_a_board()) {
        for (size_t i = 0; i < COUNT(ports); i++)
            if (!has_link(ports[i].board, "uart"))
                run_on(__func__, i);
        return;
    }
    host *h = open_host();
    if (is_clocked(h)) {
        memset(h->request, FILLER, sizeof h->request);
        assert_false(write_burst(h, h->request, 3 * h->port->chip->buffer));
    } else {
        load_key(h);
        assert_int_equal(encipher(h, STATES, MAX_BLOCKS), WRITE_TIMED_OUT);
    }
    close_host(h);
}

static void clearing_the_link_ends_what_a_killed_host_began(void **state) {
    (void)state;
    if (!on_a_board()) {
        for (size_t i = 0; i < COUNT(ports); i++)
            if (i == 0 || !has_link(ports[i - 1].board, strchr(ports[i].board, ':') + 1))
                run_on(__func__, i); /* the first port of each link */
        return;
    }
    /* It leaves a long reply unread, and a long request with only its header sent. */
    host *h = open_host();
    const uint8_t counter[BLOCK] = {0};
    assert_true(send_bytes(h, h->request, make_request(h, KEYSTREAM, MAX_BLOCKS, counter, BLOCK)));
    make_request(h, STATES, MAX_BLOCKS, counter, 0);
    assert_true(send_bytes(h, h->request, PAYLOAD_AT));
    close_host(h);

    h = open_host();
    clear_link(h);
    load_key(h);
    assert_int_equal(encipher(h, STATES, 1), RIGHT_REPLY);
    close_host(h);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_gives_these_sizes_and_limits),
        BOARD_TEST(within_the_limits_nothing_is_lost),
        BOARD_TEST(on_a_uart_one_block_more_loses_the_end_of_the_reply),
        BOARD_TEST(on_the_other_links_too_long_a_write_times_out),
        BOARD_TEST(clearing_the_link_ends_what_a_killed_host_began),
    };
    rig_start(argc, argv);
    return test_exit(cmocka_run_group_tests_name("blocking host", tests, NULL, NULL));
}
