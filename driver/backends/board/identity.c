#include "identity.h"

#include "base/key.h"
#include "frame.h"

#include <string.h>

typedef struct {
    char magic[4];
    uint8_t version, board_id, width, options;
    uint8_t clock_hz[4], buffer_bytes[2], most_blocks[2];
} fields;
_Static_assert(sizeof(fields) == AF_IDENTITY_BYTES, "the fields have no padding");

/* The other bits of `options` are for what a later bitstream can also do, and are ignored. */
enum { OPTION_KEY_SIZE = 0x03, OPTION_INVERSE = 0x04, OPTION_FAST = 0x08 };

af_identity_verdict af_read_identity(af_identity *out, const uint8_t payload[AF_IDENTITY_BYTES]) {
    fields said;
    memcpy(&said, payload, sizeof said);
    const size_t key_size = said.options & OPTION_KEY_SIZE;
    *out = (af_identity){.version = said.version,
                         .board_id = said.board_id,
                         .width = said.width,
                         .clock_hz = af_load_le(said.clock_hz, sizeof said.clock_hz),
                         .build = {.key_len = AF_MIN_KEY_BYTES + key_size * AF_KEY_STEP_BYTES,
                                   .inverse = said.options & OPTION_INVERSE,
                                   .fast = said.options & OPTION_FAST}};
    if (memcmp(said.magic, "AESF", sizeof said.magic) != 0)
        return AF_IDENTITY_NONSENSE;
    if (said.version != AF_PROTOCOL_VERSION)
        return AF_IDENTITY_OTHER_VERSION;

    const uint32_t buffer_bytes = af_load_le(said.buffer_bytes, sizeof said.buffer_bytes);
    /* This counts blocks of AES-128, so a bitstream for longer keys has none. */
    const uint32_t most_blocks = af_load_le(said.most_blocks, sizeof said.most_blocks);
    const bool takes_whole_frames = key_size > 0 || most_blocks >= AF_FRAME_BLOCKS;
    const bool usable = out->width && out->clock_hz && key_size < AF_KEY_SIZES &&
                        buffer_bytes >= AF_REQUEST_BUFFER_BYTES && takes_whole_frames;
    return usable ? AF_IDENTITY_GOOD : AF_IDENTITY_NONSENSE;
}
