/* The parser of board replies, from USB packets to frames and identities. No fuzzer guesses a CRC,
 * so the first byte chooses whether the checks of whatever looks like a frame are put right first.
 */
#include "fuzz.h"
#include "protocol.h"

#include "backends/board/frame.h"
#include "backends/board/identity.h"
#include "backends/board/usb.h"

#include <string.h>
#include <zlib.h>

enum { SMALL_PACKETS = 1, MEND_HEADERS = 2, MEND_FRAMES = 4, PIECE_SHIFT = 3 };

static uint32_t crc_of(const uint8_t *frame, size_t len) {
    return (uint32_t)crc32(crc32(0, frame, 12), frame + 16, (uInt)len);
}

static void put_crc(uint8_t *at, uint32_t crc) {
    for (size_t i = 0; i < 4; i++)
        at[i] = (uint8_t)(crc >> 8 * i);
}

static void mend_crc(uint8_t *frame, size_t available) {
    const af_header header = {.op = (af_op)frame[1], .blocks = af_load_le(frame + 2, 2) + 1};
    const size_t total = af_reply_bytes(&header);
    if (total <= available)
        put_crc(frame + total - 4, crc_of(frame, total - 20));
}

static void mend(uint8_t *bytes, size_t len, bool frames) {
    for (size_t at = 0; at + 16 <= len; at++) {
        uint8_t *frame = bytes + at;
        if (*frame != 0x5a && *frame != 0xa5)
            continue;
        put_crc(frame + 12, crc_of(frame, 0));
        if (frames && af_is_operation(frame[1]))
            mend_crc(frame, len - at);
        at += 15;
    }
}

static size_t documented_payload_bytes(const af_header *header) {
    const unsigned op = header->op;
    return op < OP_END ? payloads_of(op, header->blocks).reply : 0;
}

/* The driver divides by the width and the clock, and picks rows of tables by the key's length. */
static void check_identity(const uint8_t *payload) {
    af_identity said;
    if (af_read_identity(&said, payload) != AF_IDENTITY_GOOD)
        return;
    const size_t key_len = said.build.key_len;
    fuzz_require(said.width > 0 && said.clock_hz > 0);
    fuzz_require(key_len == 16 || key_len == 24 || key_len == 32);
}

/* Scans as the session does, with `piece` bytes arriving at a time. Returns a hash of the frames
 * found and their places. */
static uint64_t scan_all(const uint8_t *bytes, size_t len, size_t piece) {
    uint64_t hash = 0;
    size_t used = 0;
    for (size_t arrived = 0; arrived < len;) {
        arrived += piece < len - arrived ? piece : len - arrived;
        for (;;) {
            const af_scan scan = af_scan_replies(bytes + used, arrived - used);
            fuzz_require(scan.used <= arrived - used);
            used += scan.used;
            if (scan.kind == AF_SCAN_NOTHING || scan.kind == AF_SCAN_PARTIAL)
                break;
            fuzz_require(scan.used > 0);
            hash = hash * 1000003 + used * 8 + scan.kind;
            if (scan.kind != AF_SCAN_REPLY)
                continue;
            const size_t covered = scan.payload_bytes + 1;
            fuzz_require(scan.payload_bytes <= AF_FRAME_BLOCKS * AESFLOW_BLOCK_BYTES);
            fuzz_require(scan.payload_bytes == documented_payload_bytes(&scan.header));
            fuzz_require(scan.payload + covered + 4 == bytes + used);
            fuzz_require(af_load_le(scan.payload + covered, 4) ==
                         crc_of(scan.payload - 16, covered));
            if (scan.header.op == AF_OP_IDENTIFY)
                check_identity(scan.payload);
        }
        fuzz_require(arrived - used < AF_MAX_REPLY_BYTES);
    }
    return hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 4)
        return 0;
    const uint8_t choices = data[0];
    const size_t packet = choices & SMALL_PACKETS ? 64 : 512;
    const size_t rest = (size - 1) % packet;
    const size_t len = (size - 1) / packet * (packet - 2) + (rest > 2 ? rest - 2 : 0);
    uint8_t *bytes = malloc(len);
    fuzz_require(af_strip_status(bytes, data + 1, size - 1, packet) == len);
    if (choices & MEND_HEADERS)
        mend(bytes, len, choices & MEND_FRAMES);
    fuzz_require(scan_all(bytes, len, len) ==
                 scan_all(bytes, len, (size_t)(choices >> PIECE_SHIFT) + 1));
    free(bytes);
    return 0;
}
