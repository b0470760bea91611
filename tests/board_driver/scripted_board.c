/* The board of script.h: docs/protocol.md, a whole frame at a time, with libcrypto as its cipher.
 */
#include "protocol.h"
#include "script.h"

#include <string.h>
#include <zlib.h>

enum { KEY_SIZE_BITS = 3, INVERSE_BIT = 4, FAST_BIT = 8 };
enum { BAD_CRC = 1, NO_KEY = 2, QUEUE_BYTES = 1 << 21, FRAME_BYTES = 4200 };

static struct {
    uint8_t request[FRAME_BYTES], reply[FRAME_BYTES];
    size_t request_bytes, reply_bytes;
    aesflow_key key;
    uint8_t key_id[4];
    size_t head, tail;
} board;
static uint8_t queue[QUEUE_BYTES];

void board_reset(void) {
    memset(&board, 0, sizeof board);
}

void script_options(unsigned key_bits, bool inverse) {
    script.identity[AT_OPTIONS] = (uint8_t)((key_bits - 128) / 64 | (inverse ? INVERSE_BIT : 0));
    script.identity[AT_MOST_BLOCKS_HIGH] = key_bits == 128;
}

static size_t key_size(void) {
    return script.identity[AT_OPTIONS] & KEY_SIZE_BITS;
}

static bool is_key(uint8_t op) {
    return op == OP_KEY || op == OP_KEY_192 || op == OP_KEY_256;
}

static bool is_inverse(uint8_t op) {
    return op == OP_INVERSE_STATES || op == OP_INVERSE_BENCH;
}

static bool is_known(uint8_t op) {
    static const uint8_t own_key[] = {OP_KEY, OP_KEY_192, OP_KEY_256, 0};
    if (is_key(op))
        return op == own_key[key_size()];
    return !is_inverse(op) || script.identity[AT_OPTIONS] & INVERSE_BIT;
}

static void put32(uint8_t *bytes, unsigned long value) {
    for (size_t i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

void script_fast_clock(unsigned mhz) {
    script.identity[AT_OPTIONS] |= FAST_BIT;
    put32(script.identity + AT_CLOCK, mhz * 1000000UL);
}

static void put_crc(uint8_t *out, const uint8_t *frame, size_t len) {
    put32(out, crc32(crc32(0, frame, 12), frame + 16, (uInt)len));
}

static bool has_crc(const uint8_t *at, const uint8_t *frame, size_t len) {
    uint8_t crc[4];
    put_crc(crc, frame, len);
    return memcmp(at, crc, sizeof crc) == 0;
}

/* Returns how many copies of the byte get through. */
static unsigned damage(uint8_t *byte) {
    if (!script.damage_one_in || rng_below(&script.random, script.damage_one_in))
        return 1;
    const unsigned copies = (unsigned)rng_below(&script.random, 3);
    if (copies == 1)
        *byte ^= (uint8_t)(1u << rng_below(&script.random, 8));
    return copies;
}

static void send_byte(uint8_t byte) {
    for (unsigned copies = damage(&byte); copies > 0; copies--)
        queue[board.tail++ % QUEUE_BYTES] = byte;
    if (board.tail - board.head > QUEUE_BYTES)
        fail_msg("the driver does not read what it asks for");
}

static void send_reply(void) {
    const bool too_fast = script.max_hz && script.rate > script.max_hz;
    for (size_t i = 0; i < board.reply_bytes; i++)
        send_byte(too_fast && i >= script.clean_bytes ? board.reply[i] >> 1 : board.reply[i]);
}

static void encipher(uint8_t *out, const uint8_t *in, size_t blocks) {
    const aesflow_direction direction =
        is_inverse(board.request[1]) ? AESFLOW_DECRYPT : AESFLOW_ENCRYPT;
    oracle_crypt(out, &(oracle_cipher){.mode = "ECB", .key = &board.key, .direction = direction},
                 in, 16 * blocks);
    if (script.wrong_block > script.blocks && script.wrong_block <= script.blocks + blocks)
        out[(script.wrong_block - script.blocks) * 16 - 1] ^= 1;
    script.blocks += blocks;
}

static void make_keystream(uint8_t *out, const uint8_t *counter, size_t blocks) {
    memcpy(out, counter, 16);
    for (uint8_t *block = out + 16; block < out + blocks * 16; block += 16) {
        memcpy(block, block - 16, 16);
        for (size_t i = 15; i >= 12 && ++block[i] == 0; i--)
            continue;
    }
    encipher(out, out, blocks);
}

static void bench(uint8_t *out, const uint8_t *counter, size_t blocks) {
    static uint8_t stream[1 << 20];
    make_keystream(stream, counter, blocks);
    for (size_t i = 0; i < blocks * 16; i++)
        out[i % 4] ^= stream[i];
    put32(out + 4, script.hasty_bench ? 0 : blocks * 128 / script.identity[AT_WIDTH] + 50);
}

static size_t less_by(size_t left, size_t gone) {
    return left > gone ? left - gone : 0;
}

/* Later results push deciphered blocks out of the inverse pipeline's queue, and later replies out
 * of the buffer behind it. */
static void track_plaintext(uint8_t op, size_t blocks, size_t payload_bytes) {
    enum { QUEUE_BLOCKS = 128, BUFFER_BYTES = 512 };
    if (op == OP_INVERSE_STATES) {
        script.plaintext_in_queue = QUEUE_BLOCKS;
        script.plaintext_in_buffer = BUFFER_BYTES;
        return;
    }
    script.plaintext_in_queue = less_by(script.plaintext_in_queue, is_inverse(op) ? blocks : 0);
    script.plaintext_in_buffer = less_by(script.plaintext_in_buffer, payload_bytes);
}

static void serve(uint8_t op, size_t blocks, bool intact) {
    const uint8_t *in = board.request + 16;
    uint8_t *out = board.reply + 16;
    const bool sets_key = is_key(op) || op == OP_WIPE;
    const bool benchmarks = op == OP_BENCH || op == OP_INVERSE_BENCH;
    const size_t len = sets_key ? 0 : op == OP_IDENTIFY || benchmarks ? 16 : blocks * 16;
    const bool needs_key = op != OP_IDENTIFY && !sets_key;
    const bool keyed = script.has_key && memcmp(board.key_id, board.request + 8, 4) == 0;
    const uint8_t status = (intact ? 0 : BAD_CRC) | (needs_key && !keyed ? NO_KEY : 0);
    memset(out, 0, len);
    if (op == OP_IDENTIFY) {
        memcpy(out, script.identity, len);
    } else if (sets_key) {
        script.has_key = is_key(op) && intact;
        script.keys_loaded += script.has_key;
        fill_key(&board.key, in, 16 + 8 * key_size());
        memcpy(board.key_id, board.request + 8, sizeof board.key_id);
    } else if (!status) {
        (benchmarks ? bench : op == OP_KEYSTREAM ? make_keystream : encipher)(out, in, blocks);
        track_plaintext(op, blocks, len);
    }
    memcpy(board.reply, board.request, 12);
    board.reply[0] = 0x5a;
    put_crc(board.reply + 12, board.reply, 0);
    out[len] = status;
    put_crc(out + len + 1, board.reply, len + 1);
    board.reply_bytes = 16 + len + 5;
    script.requests++;
    send_reply();
}

static void parse(uint8_t byte) {
    const uint8_t *frame = board.request;
    if (board.request_bytes == 0 && byte != 0xa5)
        return;
    board.request[board.request_bytes++] = byte;
    if (board.request_bytes < 16)
        return;
    if (board.request_bytes == 16 && !(has_crc(frame + 12, frame, 0) && is_known(frame[1]))) {
        board.request_bytes = 0;
        return;
    }
    const uint8_t op = frame[1];
    const size_t blocks = (size_t)(frame[2] | frame[3] << 8) + 1;
    const size_t length = payloads_of(op, blocks).request;
    if (board.request_bytes < 16 + length + 4)
        return;
    board.request_bytes = 0;
    if (is_key(op) && script.lose_keys)
        script.lose_keys--;
    else
        serve(op, blocks, has_crc(frame + 16 + length, frame, length));
}

void board_receive(uint8_t byte) {
    if (script.design == DESIGN_ECHO)
        send_byte(byte);
    if (script.design != DESIGN_AESFLOW)
        return;
    for (unsigned copies = damage(&byte); copies > 0; copies--)
        parse(byte);
}

bool board_transmit(uint8_t *byte) {
    if (board.head == board.tail && script.design == DESIGN_CHATTER)
        send_byte((uint8_t)rng_next(&script.random));
    if (board.head == board.tail && script.design == DESIGN_REPLAY)
        send_reply();
    if (board.head == board.tail)
        return false;
    *byte = queue[board.head++ % QUEUE_BYTES];
    return true;
}
