/* aesflow_soc.h: the bare-metal driver of aesflow_axil and aesflow_wishbone. Compile aesflow_soc.c
 * with your firmware: it is freestanding C11, with no heap, no globals and no library.
 *
 *     const aesflow_soc_frame frame = {.iv = iv, .bytes = plain, .len = len, .header_len = 28};
 *     aesflow_soc aes;
 *     aesflow_soc_err err = aesflow_soc_init(&aes, 0x40000000);
 *     if (!err)
 *         err = aesflow_soc_load_key(&aes, 0, key, 16);
 *     if (!err)
 *         err = aesflow_soc_seal(&aes, sealed, &frame);
 *
 * Buffers     They may have any length and alignment. `out` may equal the input; otherwise the two
 *             must not overlap. A call that fails leaves `out` untouched if it had not begun, and
 *             else all zeros, also where that was the input.
 * Cut off     If a call never ends, because its task is killed, the next call on a buffer finds
 *             what it left, wipes the device and gives ERR_CUT_OFF.
 * Waiting     Calls poll until they are done, and every wait is bounded.
 * Threads     Use a device from one context at a time. Only aesflow_soc_interrupt_on() and
 *             aesflow_soc_take_events() may also be called from an interrupt handler.
 * The bus     The registers must be mapped as device memory: uncached, and accessed in order.
 * Secrets     The driver keeps no copy of a key, and the device gives none back. */
#ifndef AESFLOW_SOC_H
#define AESFLOW_SOC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define AESFLOW_SOC_CHECKED __attribute__((warn_unused_result))
#else
#define AESFLOW_SOC_CHECKED
#endif

enum {
    AESFLOW_SOC_BLOCK_BYTES = 16,
    AESFLOW_SOC_GCM_IV_BYTES = 12,
    AESFLOW_SOC_TAG_BYTES = 16,
    AESFLOW_SOC_MOST_HEADER_BYTES = 65535
};

typedef enum {
    AESFLOW_SOC_OK = 0,
    AESFLOW_SOC_ERR_ABSENT = -1, /* something else is at that address */
    AESFLOW_SOC_ERR_BUILD = -2,  /* it was built with another MODE, WINDOW or KEY_BITS */
    AESFLOW_SOC_ERR_SLOT = -3,   /* it has no such slot */
    AESFLOW_SOC_ERR_LENGTH = -4, /* the mode does not take that length */
    AESFLOW_SOC_ERR_NO_KEY = -5, /* the slot is empty */
    AESFLOW_SOC_ERR_TAG = -6,    /* the frame is not authentic */
    AESFLOW_SOC_ERR_BUSY = -7,   /* the device is not ready yet: try again */
    AESFLOW_SOC_ERR_CUT_OFF = -8 /* this packet or the last was lost. No slot has a key */
} aesflow_soc_err;

/* Returns a static string, never NULL. */
const char *aesflow_soc_strerror(aesflow_soc_err err);

/* The device */

typedef struct {
    uintptr_t base;
    uint32_t build; /* the register BUILD */
} aesflow_soc;

/* Checks that the device is at `base`, turns its interrupt off, and wipes it. To keep the keys that
 * a boot loader gave it, take over that program's aesflow_soc and do not call this. */
AESFLOW_SOC_CHECKED aesflow_soc_err aesflow_soc_init(aesflow_soc *soc, uintptr_t base);

/* Erases every key, IV and data bit in the device, and waits until that is done. */
AESFLOW_SOC_CHECKED aesflow_soc_err aesflow_soc_wipe(const aesflow_soc *soc);

/* Keys */

/* key_len must be the size that was built. The call waits for the key before this one, but not for
 * this one: a packet for the slot may follow at once. With stream ports, a packet that stops
 * half-way can hold a key up, and then the next call gives ERR_BUSY. */
AESFLOW_SOC_CHECKED aesflow_soc_err aesflow_soc_load_key(const aesflow_soc *soc, unsigned slot,
                                                         const uint8_t *key, size_t key_len);

/* Empties a slot, and waits until its key is erased. */
AESFLOW_SOC_CHECKED aesflow_soc_err aesflow_soc_clear_key(const aesflow_soc *soc, unsigned slot);

/* Buffers, if WINDOW is 1. Each call is for one MODE. */

typedef struct {
    unsigned slot;
    const uint8_t *iv;    /* 12 bytes. Never seal twice with one IV under one key */
    const uint8_t *bytes; /* the header, then the text, and in a sealed frame the tag */
    size_t len;           /* of all that */
    size_t header_len;    /* authenticated, and copied in the clear */
} aesflow_soc_frame;

/* AES-GCM. Writes the header, the ciphertext and the tag: len + 16 bytes. */
AESFLOW_SOC_CHECKED aesflow_soc_err aesflow_soc_seal(const aesflow_soc *soc, uint8_t *out,
                                                     const aesflow_soc_frame *frame);

/* Writes the header and the plaintext: len - 16 bytes. They are in `out` before the verdict, so let
 * nothing else read it during the call. After ERR_TAG no plaintext is left there. A frame too short
 * for its header and tag is refused with ERR_LENGTH. */
AESFLOW_SOC_CHECKED aesflow_soc_err aesflow_soc_open(const aesflow_soc *soc, uint8_t *out,
                                                     const aesflow_soc_frame *frame);

/* AES-CTR, either way, from a first counter block of 16 bytes. It gives no integrity. */
AESFLOW_SOC_CHECKED aesflow_soc_err aesflow_soc_ctr(const aesflow_soc *soc, uint8_t *out,
                                                    unsigned slot, const uint8_t *counter,
                                                    const uint8_t *in, size_t len);

/* The bare cipher, or its inverse if that was built. len is a multiple of 16. */
AESFLOW_SOC_CHECKED aesflow_soc_err aesflow_soc_blocks(const aesflow_soc *soc, uint8_t *out,
                                                       unsigned slot, const uint8_t *in,
                                                       size_t len);

/* IVs, if WINDOW is 0. Queue one for each packet that your DMA engine will send, in order. Neither
 * call waits: while the queue is full they give ERR_BUSY. If you abandon a packet or its IV, wipe
 * the device, or later packets will meet the wrong IVs. */

AESFLOW_SOC_CHECKED aesflow_soc_err aesflow_soc_queue_gcm(const aesflow_soc *soc, const uint8_t *iv,
                                                          size_t header_len, bool decrypt);
AESFLOW_SOC_CHECKED aesflow_soc_err aesflow_soc_queue_ctr(const aesflow_soc *soc,
                                                          const uint8_t *counter);

/* The interrupt */

/* It is high while any of these bits of STATUS is, from AESFLOW_SOC_STATUS_KEY_READY to _WIPED. A
 * READY bit stays high by itself, so a handler must turn it off here. */
void aesflow_soc_interrupt_on(const aesflow_soc *soc, uint32_t status_bits);

/* Returns STATUS, and clears the events that it shows: DONE, FAILED, REFUSED and WIPED. Like events
 * merge, so one bit may stand for several packets. */
uint32_t aesflow_soc_take_events(const aesflow_soc *soc);

/* Another way to the registers. If aesflow_soc.c is compiled with AESFLOW_SOC_OWN_BUS defined, it
 * calls these two of yours: to reach a bridge, or a model of `make model`. */
uint32_t aesflow_soc_bus_read(uintptr_t address);
void aesflow_soc_bus_write(uintptr_t address, uint32_t value);

/* The map. Registers are offsets in bytes, and their fields are masks; docs/soc.md describes them.
 */
enum {
    AESFLOW_SOC_IDENTITY = 0x00,
    AESFLOW_SOC_BUILD = 0x04,
    AESFLOW_SOC_BUILD_MODE = 0x3 << 0,
    AESFLOW_SOC_BUILD_INVERSE = 0x1 << 2,
    AESFLOW_SOC_BUILD_WINDOW = 0x1 << 3,
    AESFLOW_SOC_BUILD_IV_DEPTH_LOG2 = 0xf << 4,
    AESFLOW_SOC_BUILD_BEAT_BYTES = 0x1f << 8,
    AESFLOW_SOC_BUILD_KEY_BYTES = 0x3f << 16,
    AESFLOW_SOC_BUILD_KEY_SLOTS = 0x1f << 24,
    AESFLOW_SOC_STATUS = 0x08,
    AESFLOW_SOC_STATUS_KEY_READY = 0x1 << 0,
    AESFLOW_SOC_STATUS_IV_READY = 0x1 << 1,
    AESFLOW_SOC_STATUS_IN_READY = 0x1 << 2,
    AESFLOW_SOC_STATUS_OUT_READY = 0x1 << 3,
    AESFLOW_SOC_STATUS_DONE = 0x1 << 4,
    AESFLOW_SOC_STATUS_FAILED = 0x1 << 5,
    AESFLOW_SOC_STATUS_REFUSED = 0x1 << 6,
    AESFLOW_SOC_STATUS_WIPED = 0x1 << 7,
    AESFLOW_SOC_STATUS_CLOSED = 0x1 << 8,
    AESFLOW_SOC_STATUS_OUT_LAST = 0x1 << 9,
    AESFLOW_SOC_STATUS_OUT_ERROR = 0x1 << 10,
    AESFLOW_SOC_STATUS_USED = 0x1 << 11,
    AESFLOW_SOC_STATUS_OUT_BYTES = 0x7 << 12,
    AESFLOW_SOC_IRQ_ENABLE = 0x0c,
    AESFLOW_SOC_IRQ_ENABLE_MASK = 0xff << 0,
    AESFLOW_SOC_CONTROL = 0x10,
    AESFLOW_SOC_CONTROL_WIPE = 0x1 << 0,
    AESFLOW_SOC_LOADED = 0x14,
    AESFLOW_SOC_KEY_COMMAND = 0x18,
    AESFLOW_SOC_KEY_COMMAND_SLOT = 0xff << 0,
    AESFLOW_SOC_KEY_COMMAND_CLEAR = 0x1 << 8,
    AESFLOW_SOC_KEY = 0x20,
    AESFLOW_SOC_IV = 0x40,
    AESFLOW_SOC_IV_LAST = 0x4c,
    AESFLOW_SOC_IV_LAST_HEADER_BYTES = 0xffff << 0,
    AESFLOW_SOC_IV_LAST_DECRYPT = 0x1 << 16,
    AESFLOW_SOC_IN_SLOT = 0x50,
    AESFLOW_SOC_IN_DATA = 0x54,
    AESFLOW_SOC_OUT_DATA = 0x58,
    AESFLOW_SOC_IN_LAST = 0x60,
};
#define AESFLOW_SOC_SIGNATURE UINT32_C(0xae5f0001)
/* The end of the map. */

enum { AESFLOW_SOC_MODE_BLOCK, AESFLOW_SOC_MODE_CTR, AESFLOW_SOC_MODE_GCM };

/* A field as a number: AESFLOW_SOC_FIELD(soc.build, AESFLOW_SOC_BUILD_KEY_BYTES). */
#define AESFLOW_SOC_FIELD(value, mask) (((value) & (mask)) / ((mask) & -(mask)))

#ifdef __cplusplus
}
#endif
#endif
