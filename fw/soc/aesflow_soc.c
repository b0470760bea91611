/* aesflow_soc.c: the bare-metal driver. aesflow_soc.h is its manual. */
#include "aesflow_soc.h"

enum {
    WORD_BYTES = 4,
    /* A poll takes two cycles at least, and the longest wipe under 15,000. */
    PATIENCE_POLLS = 20000,
    EVENTS = AESFLOW_SOC_STATUS_DONE | AESFLOW_SOC_STATUS_FAILED | AESFLOW_SOC_STATUS_REFUSED |
             AESFLOW_SOC_STATUS_WIPED
};

/* SP 800-38D section 5.2.1.1. */
#define MOST_GCM_TEXT_BYTES ((UINT64_C(1) << 36) - 32)

/* Registers */

static inline uint32_t get(const aesflow_soc *soc, size_t offset) {
#ifdef AESFLOW_SOC_OWN_BUS
    return aesflow_soc_bus_read(soc->base + offset);
#else
    return *(volatile uint32_t *)(soc->base + offset);
#endif
}

static inline void put(const aesflow_soc *soc, size_t offset, uint32_t value) {
#ifdef AESFLOW_SOC_OWN_BUS
    aesflow_soc_bus_write(soc->base + offset, value);
#else
    *(volatile uint32_t *)(soc->base + offset) = value;
#endif
}

static inline uint32_t whole_word(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static void put_words(const aesflow_soc *soc, size_t offset, const uint8_t *bytes, size_t len) {
    for (size_t at = 0; at < len; at += WORD_BYTES) {
        put(soc, offset + at, whole_word(bytes + at));
    }
}

static aesflow_soc_err await(const aesflow_soc *soc, uint32_t status_bit) {
    for (unsigned polls = 0; polls < PATIENCE_POLLS; polls++) {
        if (get(soc, AESFLOW_SOC_STATUS) & status_bit) {
            return AESFLOW_SOC_OK;
        }
    }
    return AESFLOW_SOC_ERR_BUSY;
}

static bool is_built(const aesflow_soc *soc, uint32_t mode, bool window) {
    return AESFLOW_SOC_FIELD(soc->build, AESFLOW_SOC_BUILD_MODE) == mode &&
           AESFLOW_SOC_FIELD(soc->build, AESFLOW_SOC_BUILD_WINDOW) == window;
}

/* The device */

aesflow_soc_err aesflow_soc_init(aesflow_soc *soc, uintptr_t base) {
    soc->base = base;
    soc->build = 0;
    if (get(soc, AESFLOW_SOC_IDENTITY) != AESFLOW_SOC_SIGNATURE) {
        return AESFLOW_SOC_ERR_ABSENT;
    }
    soc->build = get(soc, AESFLOW_SOC_BUILD);
    aesflow_soc_interrupt_on(soc, 0);
    put(soc, AESFLOW_SOC_STATUS, EVENTS);
    return aesflow_soc_wipe(soc);
}

aesflow_soc_err aesflow_soc_wipe(const aesflow_soc *soc) {
    put(soc, AESFLOW_SOC_CONTROL, AESFLOW_SOC_CONTROL_WIPE);
    return await(soc, AESFLOW_SOC_STATUS_KEY_READY);
}

void aesflow_soc_interrupt_on(const aesflow_soc *soc, uint32_t status_bits) {
    put(soc, AESFLOW_SOC_IRQ_ENABLE, status_bits);
}

uint32_t aesflow_soc_take_events(const aesflow_soc *soc) {
    const uint32_t status = get(soc, AESFLOW_SOC_STATUS);
    put(soc, AESFLOW_SOC_STATUS, status & EVENTS);
    return status;
}

/* Keys */

static bool has_slot(const aesflow_soc *soc, unsigned slot) {
    return slot < AESFLOW_SOC_FIELD(soc->build, AESFLOW_SOC_BUILD_KEY_SLOTS);
}

static aesflow_soc_err check_key(const aesflow_soc *soc, unsigned slot) {
    if (!has_slot(soc, slot)) {
        return AESFLOW_SOC_ERR_SLOT;
    }
    return get(soc, AESFLOW_SOC_LOADED) >> slot & 1 ? AESFLOW_SOC_OK : AESFLOW_SOC_ERR_NO_KEY;
}

static aesflow_soc_err await_key_port(const aesflow_soc *soc, unsigned slot) {
    return has_slot(soc, slot) ? await(soc, AESFLOW_SOC_STATUS_KEY_READY) : AESFLOW_SOC_ERR_SLOT;
}

aesflow_soc_err aesflow_soc_load_key(const aesflow_soc *soc, unsigned slot, const uint8_t *key,
                                     size_t key_len) {
    if (key_len != AESFLOW_SOC_FIELD(soc->build, AESFLOW_SOC_BUILD_KEY_BYTES)) {
        return AESFLOW_SOC_ERR_BUILD;
    }
    const aesflow_soc_err err = await_key_port(soc, slot);
    if (err) {
        return err;
    }
    put_words(soc, AESFLOW_SOC_KEY, key, key_len);
    put(soc, AESFLOW_SOC_KEY_COMMAND, slot);
    /* A wipe may have come between the words. */
    return check_key(soc, slot);
}

aesflow_soc_err aesflow_soc_clear_key(const aesflow_soc *soc, unsigned slot) {
    const aesflow_soc_err err = await_key_port(soc, slot);
    if (err) {
        return err;
    }
    put(soc, AESFLOW_SOC_KEY_COMMAND, slot | AESFLOW_SOC_KEY_COMMAND_CLEAR);
    return await(soc, AESFLOW_SOC_STATUS_KEY_READY);
}

/* IVs */

static void put_gcm_iv(const aesflow_soc *soc, const uint8_t *iv, size_t header_len, bool decrypt) {
    put_words(soc, AESFLOW_SOC_IV, iv, AESFLOW_SOC_GCM_IV_BYTES);
    put(soc, AESFLOW_SOC_IV_LAST,
        (uint32_t)header_len | (decrypt ? AESFLOW_SOC_IV_LAST_DECRYPT : 0));
}

static aesflow_soc_err check_queue(const aesflow_soc *soc, uint32_t mode) {
    if (!is_built(soc, mode, false)) {
        return AESFLOW_SOC_ERR_BUILD;
    }
    return get(soc, AESFLOW_SOC_STATUS) & AESFLOW_SOC_STATUS_IV_READY ? AESFLOW_SOC_OK
                                                                      : AESFLOW_SOC_ERR_BUSY;
}

aesflow_soc_err aesflow_soc_queue_gcm(const aesflow_soc *soc, const uint8_t *iv, size_t header_len,
                                      bool decrypt) {
    if (header_len > AESFLOW_SOC_MOST_HEADER_BYTES) {
        return AESFLOW_SOC_ERR_LENGTH;
    }
    const aesflow_soc_err err = check_queue(soc, AESFLOW_SOC_MODE_GCM);
    if (!err) {
        put_gcm_iv(soc, iv, header_len, decrypt);
    }
    return err;
}

aesflow_soc_err aesflow_soc_queue_ctr(const aesflow_soc *soc, const uint8_t *counter) {
    const aesflow_soc_err err = check_queue(soc, AESFLOW_SOC_MODE_CTR);
    if (!err) {
        put_words(soc, AESFLOW_SOC_IV, counter, AESFLOW_SOC_BLOCK_BYTES);
    }
    return err;
}

/* The window */

typedef enum { GOOD, MARKED, LOST } outcome;

static void put_last_word(const aesflow_soc *soc, const uint8_t *bytes, size_t len) {
    uint32_t word = 0;
    for (size_t n = len; n-- > 0;) {
        word = word << 8 | bytes[n];
    }
    put(soc, AESFLOW_SOC_IN_LAST + WORD_BYTES * len, word);
}

/* Takes the word that `status` speaks of, if it is the `len` bytes that are still due. */
static outcome get_last_word(const aesflow_soc *soc, uint8_t *out, size_t len, uint32_t status) {
    if (len != AESFLOW_SOC_FIELD(status, AESFLOW_SOC_STATUS_OUT_BYTES)) {
        return LOST;
    }
    uint32_t word = get(soc, AESFLOW_SOC_OUT_DATA);
    for (size_t n = 0; n < len; n++, word >>= 8) {
        out[n] = (uint8_t)word;
    }
    return status & AESFLOW_SOC_STATUS_OUT_ERROR ? MARKED : GOOD;
}

/* The core's queue is finite, so results must be taken while the packet is still going in. */
static outcome exchange(const aesflow_soc *device, uint8_t *out, size_t out_len, const uint8_t *in,
                        size_t in_len) {
    /* A copy, which the compiler knows that `out` does not touch. */
    const aesflow_soc soc[] = {*device};
    bool is_sent = false;
    for (unsigned polls = 0; polls < PATIENCE_POLLS; polls++) {
        const uint32_t status = get(soc, AESFLOW_SOC_STATUS);
        if (status & AESFLOW_SOC_STATUS_OUT_LAST) {
            return get_last_word(soc, out, out_len, status);
        }
        if (status & AESFLOW_SOC_STATUS_OUT_READY) {
            if (out_len < WORD_BYTES) {
                return LOST;
            }
            const uint32_t word = get(soc, AESFLOW_SOC_OUT_DATA);
            out[0] = (uint8_t)word;
            out[1] = (uint8_t)(word >> 8);
            out[2] = (uint8_t)(word >> 16);
            out[3] = (uint8_t)(word >> 24);
            out += WORD_BYTES;
            out_len -= WORD_BYTES;
            polls = 0;
        }
        if (status & AESFLOW_SOC_STATUS_IN_READY) {
            if (in_len > WORD_BYTES) {
                put(soc, AESFLOW_SOC_IN_DATA, whole_word(in));
                in += WORD_BYTES;
                in_len -= WORD_BYTES;
            } else if (!is_sent) {
                put_last_word(soc, in, in_len);
                is_sent = true;
            }
        }
    }
    return LOST;
}

/* What is left of a packet must not become the start of the next, nor its IV the next one's. Only a
 * wipe drops them. */
static aesflow_soc_err give_up(const aesflow_soc *soc) {
    const aesflow_soc_err wiped = aesflow_soc_wipe(soc);
    (void)wiped; /* the next call waits for it, or finds no key */
    return AESFLOW_SOC_ERR_CUT_OFF;
}

static aesflow_soc_err begin_packet(const aesflow_soc *soc, uint32_t mode, unsigned slot) {
    if (!is_built(soc, mode, true)) {
        return AESFLOW_SOC_ERR_BUILD;
    }
    if (get(soc, AESFLOW_SOC_STATUS) & AESFLOW_SOC_STATUS_USED) {
        return give_up(soc);
    }
    const aesflow_soc_err err = check_key(soc, slot);
    if (!err) {
        put(soc, AESFLOW_SOC_IN_SLOT, slot);
    }
    return err;
}

/* Volatile, so that the compiler neither drops it nor calls a memset that may not exist. */
static void erase(volatile uint8_t *bytes, size_t len) {
    for (size_t n = 0; n < len; n++) {
        bytes[n] = 0;
    }
}

/* The verdict on a packet whose slot had a key when it began. */
static aesflow_soc_err end_packet(const aesflow_soc *soc, unsigned slot, outcome result,
                                  uint8_t *out, size_t out_len) {
    /* A wipe just before the last word was read would have made that word zero. */
    const bool was_cut_off = result == LOST || check_key(soc, slot) != AESFLOW_SOC_OK;
    if (result != GOOD || was_cut_off) {
        erase(out, out_len);
    }
    if (was_cut_off) {
        return give_up(soc);
    }
    put(soc, AESFLOW_SOC_STATUS, AESFLOW_SOC_STATUS_USED);
    return result == GOOD ? AESFLOW_SOC_OK : AESFLOW_SOC_ERR_TAG;
}

static aesflow_soc_err run_gcm(const aesflow_soc *soc, uint8_t *out, const aesflow_soc_frame *frame,
                               bool decrypt) {
    const size_t tag_in = decrypt ? AESFLOW_SOC_TAG_BYTES : 0;
    if (frame->header_len > AESFLOW_SOC_MOST_HEADER_BYTES ||
        frame->len < frame->header_len + tag_in) {
        return AESFLOW_SOC_ERR_LENGTH;
    }
    const uint64_t text_len = frame->len - frame->header_len - tag_in;
    if (text_len > MOST_GCM_TEXT_BYTES || frame->len > SIZE_MAX - AESFLOW_SOC_TAG_BYTES) {
        return AESFLOW_SOC_ERR_LENGTH;
    }
    const aesflow_soc_err err = begin_packet(soc, AESFLOW_SOC_MODE_GCM, frame->slot);
    if (err) {
        return err;
    }
    put_gcm_iv(soc, frame->iv, frame->header_len, decrypt);
    const size_t out_len =
        decrypt ? frame->len - AESFLOW_SOC_TAG_BYTES : frame->len + AESFLOW_SOC_TAG_BYTES;
    const outcome result = exchange(soc, out, out_len, frame->bytes, frame->len);
    return end_packet(soc, frame->slot, result, out, out_len);
}

aesflow_soc_err aesflow_soc_seal(const aesflow_soc *soc, uint8_t *out,
                                 const aesflow_soc_frame *frame) {
    return run_gcm(soc, out, frame, false);
}

aesflow_soc_err aesflow_soc_open(const aesflow_soc *soc, uint8_t *out,
                                 const aesflow_soc_frame *frame) {
    return run_gcm(soc, out, frame, true);
}

aesflow_soc_err aesflow_soc_ctr(const aesflow_soc *soc, uint8_t *out, unsigned slot,
                                const uint8_t *counter, const uint8_t *in, size_t len) {
    const aesflow_soc_err err = begin_packet(soc, AESFLOW_SOC_MODE_CTR, slot);
    if (err) {
        return err;
    }
    put_words(soc, AESFLOW_SOC_IV, counter, AESFLOW_SOC_BLOCK_BYTES);
    return end_packet(soc, slot, exchange(soc, out, len, in, len), out, len);
}

aesflow_soc_err aesflow_soc_blocks(const aesflow_soc *soc, uint8_t *out, unsigned slot,
                                   const uint8_t *in, size_t len) {
    if (len % AESFLOW_SOC_BLOCK_BYTES != 0) {
        return AESFLOW_SOC_ERR_LENGTH;
    }
    const aesflow_soc_err err = begin_packet(soc, AESFLOW_SOC_MODE_BLOCK, slot);
    if (err || len == 0) {
        return err;
    }
    return end_packet(soc, slot, exchange(soc, out, len, in, len), out, len);
}

const char *aesflow_soc_strerror(aesflow_soc_err err) {
    switch (err) {
    case AESFLOW_SOC_OK:
        return "no error";
    case AESFLOW_SOC_ERR_ABSENT:
        return "no aesflow at that address";
    case AESFLOW_SOC_ERR_BUILD:
        return "the device was built with another MODE, WINDOW or KEY_BITS";
    case AESFLOW_SOC_ERR_SLOT:
        return "the device has no such key slot";
    case AESFLOW_SOC_ERR_LENGTH:
        return "the mode does not take that length";
    case AESFLOW_SOC_ERR_NO_KEY:
        return "the slot is empty: load a key";
    case AESFLOW_SOC_ERR_TAG:
        return "the frame is not authentic";
    case AESFLOW_SOC_ERR_BUSY:
        return "the device is not ready yet: try again";
    case AESFLOW_SOC_ERR_CUT_OFF:
        return "a packet was cut off, and the device wiped: load the keys again";
    }
    return "unknown error";
}
