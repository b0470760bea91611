#include "frame.h"

#include "base/key.h"

#include <string.h>
#include <zlib.h>

enum { REQUEST_SYNC = 0xa5, REPLY_SYNC = 0x5a };

/* The fields of a frame. */
enum {
    SYNC_AT = 0,
    OP_AT = 1,
    LAST_AT = 2, /* the count of blocks, less one */
    LAST_BYTES = 2,
    REQUEST_ID_AT = 4,
    KEY_ID_AT = 8,
    ID_BYTES = 4,
    HEADER_BYTES = 12,
    CRC_BYTES = 4,
    PAYLOAD_AT = HEADER_BYTES + CRC_BYTES,
    STATUS_BYTES = 1
};

enum { BLOCK = AESFLOW_BLOCK_BYTES };

#define SCHEDULE_BYTES(rounds) (((rounds) + 1) * BLOCK)

_Static_assert(AF_MAX_REQUEST_BYTES == PAYLOAD_AT + AF_FRAME_BLOCKS * BLOCK + CRC_BYTES, "frame.h");
_Static_assert(AF_MAX_REPLY_BYTES == AF_MAX_REQUEST_BYTES + STATUS_BYTES, "frame.h");

static const af_operation operations[] = {
    [AF_OP_IDENTIFY] = {.reply.fixed = BLOCK, .sends_zeros = true},
    [AF_OP_KEY] = {.request.fixed = SCHEDULE_BYTES(10), .loads_key = true},
    [AF_OP_WIPE] = {.request.fixed = AF_REQUEST_BUFFER_BYTES, .sends_zeros = true},
    [AF_OP_STATES] = {.request.per_block = BLOCK, .reply.per_block = BLOCK, .needs_key = true},
    [AF_OP_KEYSTREAM] = {.request.fixed = BLOCK,
                         .reply.per_block = BLOCK,
                         .needs_key = true,
                         .outlasts = true},
    [AF_OP_BENCH] = {.request.fixed = BLOCK,
                     .reply.fixed = BLOCK,
                     .needs_key = true,
                     .outlasts = true},
    [AF_OP_KEY_192] = {.request.fixed = SCHEDULE_BYTES(12), .loads_key = true},
    [AF_OP_KEY_256] = {.request.fixed = SCHEDULE_BYTES(14), .loads_key = true},
    [AF_OP_INVERSE_STATES] = {.request.per_block = BLOCK,
                              .reply.per_block = BLOCK,
                              .needs_key = true},
    [AF_OP_INVERSE_BENCH] = {.request.fixed = BLOCK,
                             .reply.fixed = BLOCK,
                             .needs_key = true,
                             .outlasts = true},
};

const af_operation *af_operation_of(af_op op) {
    return &operations[op];
}

bool af_is_operation(uint8_t code) {
    return code >= AF_OP_IDENTIFY && code < sizeof operations / sizeof *operations;
}

af_op af_key_op(size_t key_len) {
    static const af_op ops[AF_KEY_SIZES] = {AF_OP_KEY, AF_OP_KEY_192, AF_OP_KEY_256};
    return ops[af_key_size_index(key_len)];
}

uint32_t af_load_le(const uint8_t *bytes, size_t len) {
    uint32_t value = 0;
    while (len-- > 0)
        value = value << 8 | bytes[len];
    return value;
}

static void store_le(uint8_t *bytes, uint32_t value, size_t len) {
    for (size_t i = 0; i < len; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

static uint32_t header_crc(const uint8_t *frame) {
    return (uint32_t)crc32(0, frame, HEADER_BYTES);
}

/* Of the header and the `len` bytes that follow its check. */
static uint32_t frame_crc(const uint8_t *frame, size_t len) {
    return (uint32_t)crc32(header_crc(frame), frame + PAYLOAD_AT, (uInt)len);
}

static size_t request_payload_bytes(const af_header *header) {
    const af_operation *operation = &operations[header->op];
    return operation->request.fixed + operation->request.per_block * header->blocks;
}

static size_t reply_payload_bytes(const af_header *header) {
    const af_operation *operation = &operations[header->op];
    return operation->reply.fixed + operation->reply.per_block * header->blocks;
}

size_t af_request_bytes(const af_header *header) {
    return PAYLOAD_AT + request_payload_bytes(header) + CRC_BYTES;
}

size_t af_reply_bytes(const af_header *header) {
    return PAYLOAD_AT + reply_payload_bytes(header) + STATUS_BYTES + CRC_BYTES;
}

bool af_same_header(const af_header *a, const af_header *b) {
    return a->request_id == b->request_id && a->key_id == b->key_id && a->op == b->op &&
           a->blocks == b->blocks;
}

void af_write_request(uint8_t *out, const af_header *header, const uint8_t *payload) {
    const size_t len = request_payload_bytes(header);
    out[SYNC_AT] = REQUEST_SYNC;
    out[OP_AT] = (uint8_t)header->op;
    store_le(out + LAST_AT, header->blocks - 1, LAST_BYTES);
    store_le(out + REQUEST_ID_AT, header->request_id, ID_BYTES);
    store_le(out + KEY_ID_AT, header->key_id, ID_BYTES);
    store_le(out + HEADER_BYTES, header_crc(out), CRC_BYTES);
    if (operations[header->op].sends_zeros)
        memset(out + PAYLOAD_AT, 0, len);
    else
        memcpy(out + PAYLOAD_AT, payload, len);
    store_le(out + PAYLOAD_AT + len, frame_crc(out, len), CRC_BYTES);
}

static bool read_header(af_header *out, const uint8_t *frame) {
    if (!af_is_operation(frame[OP_AT]) ||
        af_load_le(frame + HEADER_BYTES, CRC_BYTES) != header_crc(frame))
        return false;
    *out = (af_header){.op = (af_op)frame[OP_AT],
                       .blocks = af_load_le(frame + LAST_AT, LAST_BYTES) + 1,
                       .request_id = af_load_le(frame + REQUEST_ID_AT, ID_BYTES),
                       .key_id = af_load_le(frame + KEY_ID_AT, ID_BYTES)};
    return af_reply_bytes(out) <= AF_MAX_REPLY_BYTES;
}

static void read_reply(af_scan *scan, const uint8_t *frame, size_t available) {
    const size_t total = af_reply_bytes(&scan->header);
    const size_t len = reply_payload_bytes(&scan->header);
    if (available < total) {
        scan->kind = AF_SCAN_PARTIAL;
        scan->missing = total - available;
    } else if (af_load_le(frame + total - CRC_BYTES, CRC_BYTES) !=
               frame_crc(frame, len + STATUS_BYTES)) {
        /* If bytes were lost, the next reply starts inside what was taken for this one. */
        scan->kind = AF_SCAN_DAMAGED;
        scan->used++;
    } else {
        scan->kind = AF_SCAN_REPLY;
        scan->used += total;
        scan->payload = frame + PAYLOAD_AT;
        scan->payload_bytes = len;
        scan->status = frame[PAYLOAD_AT + len];
    }
}

af_scan af_scan_replies(const uint8_t *bytes, size_t len) {
    af_scan scan = {.kind = AF_SCAN_NOTHING};
    for (; scan.used < len; scan.used++) {
        const uint8_t *frame = bytes + scan.used;
        const size_t available = len - scan.used;
        const bool sync = *frame == REPLY_SYNC || *frame == REQUEST_SYNC;
        if (sync && available < PAYLOAD_AT)
            break;
        if (!sync || !read_header(&scan.header, frame)) {
            scan.noise |= *frame != AF_FILLER && *frame != 0;
            continue;
        }
        if (*frame == REPLY_SYNC) {
            read_reply(&scan, frame, available);
        } else {
            scan.kind = AF_SCAN_ECHO;
            scan.used++;
        }
        break;
    }
    return scan;
}
