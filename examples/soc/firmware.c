/* firmware.c: the example SoC checks its aesflow against frames that its host sends. It seals each,
 * opens it, and must then reject it with one bit changed, which also raises the interrupt.
 *
 * For each frame the host sends these, every one padded to whole words: key_len, header_len and
 * len; the key; the IV; the frame; and the frame as it must be when sealed. A key_len of 0 ends
 * them. */
#include "aesflow_soc.h"

#define HOST (*(volatile uint32_t *)0x10000000)
#define CYCLES (*(volatile uint32_t *)0x10000004)

enum { AESFLOW_BASE = 0x40000000, MOST_FRAME_BYTES = 1536, MOST_KEY_BYTES = 32, SLOT = 0 };

static aesflow_soc aes;
static volatile uint32_t failures_seen;

static uint8_t key[MOST_KEY_BYTES], iv[AESFLOW_SOC_GCM_IV_BYTES];
static uint8_t plain[MOST_FRAME_BYTES], sealed[MOST_FRAME_BYTES + AESFLOW_SOC_TAG_BYTES];
static uint8_t room[1 + sizeof sealed];
static uint8_t *const result = room + 1; /* any alignment will do */

/* start.S calls these two. */
void on_interrupt(void);
int main(void);

void on_interrupt(void) {
    if (aesflow_soc_take_events(&aes) & AESFLOW_SOC_STATUS_FAILED) {
        failures_seen++;
    }
}

static void print(const char *text) {
    while (*text) {
        HOST = (uint8_t)*text++;
    }
}

static void print_number(uint32_t number) {
    if (number >= 10) {
        print_number(number / 10);
    }
    HOST = '0' + number % 10;
}

static void receive(uint8_t *bytes, size_t len) {
    uint32_t word = 0;
    for (size_t n = 0; n < len; n++) {
        word = n % sizeof word == 0 ? HOST : word >> 8;
        bytes[n] = (uint8_t)word;
    }
}

/* Whether `result` has these bytes, or with NULL, zeros. */
static bool result_is(const uint8_t *bytes, size_t len) {
    for (size_t n = 0; n < len; n++) {
        if (result[n] != (bytes ? bytes[n] : 0)) {
            return false;
        }
    }
    return true;
}

/* Each of these returns what went wrong, or NULL. */

static const char *check_sealing(const aesflow_soc_frame *frame) {
    const uint32_t began = CYCLES;
    const aesflow_soc_err err = aesflow_soc_seal(&aes, result, frame);
    const uint32_t cycles = CYCLES - began;
    if (err) {
        return aesflow_soc_strerror(err);
    }
    print_number((uint32_t)frame->len);
    print(" bytes sealed in ");
    print_number(cycles);
    print(" cycles: ");
    return result_is(sealed, frame->len + AESFLOW_SOC_TAG_BYTES) ? NULL : "it is sealed wrongly";
}

static const char *check_opening(const aesflow_soc_frame *frame) {
    const size_t plain_len = frame->len - AESFLOW_SOC_TAG_BYTES;
    failures_seen = 0;
    const aesflow_soc_err err = aesflow_soc_open(&aes, result, frame);
    if (err) {
        return aesflow_soc_strerror(err);
    }
    if (!result_is(plain, plain_len) || failures_seen != 0) {
        return "it is opened wrongly";
    }

    sealed[frame->len - 1] ^= 1;
    if (aesflow_soc_open(&aes, result, frame) != AESFLOW_SOC_ERR_TAG) {
        return "a bad tag is accepted";
    }
    if (!result_is(NULL, plain_len)) {
        return "a bad tag leaves plaintext";
    }
    return failures_seen == 1 ? NULL : "a bad tag raises no interrupt";
}

static const char *check_frame(size_t key_len) {
    const size_t header_len = HOST;
    const size_t len = HOST;
    if (key_len > sizeof key || len > sizeof plain) {
        return "the host's key or frame is too long";
    }
    receive(key, key_len);
    receive(iv, sizeof iv);
    receive(plain, len);
    receive(sealed, len + AESFLOW_SOC_TAG_BYTES);

    const aesflow_soc_err err = aesflow_soc_load_key(&aes, SLOT, key, key_len);
    if (err) {
        return aesflow_soc_strerror(err);
    }
    const char *fault = check_sealing(&(aesflow_soc_frame){SLOT, iv, plain, len, header_len});
    return fault ? fault
                 : check_opening(&(aesflow_soc_frame){SLOT, iv, sealed, len + AESFLOW_SOC_TAG_BYTES,
                                                      header_len});
}

static int fail(const char *fault) {
    print(fault);
    print("\n");
    return 1;
}

int main(void) {
    const aesflow_soc_err err = aesflow_soc_init(&aes, AESFLOW_BASE);
    if (err) {
        return fail(aesflow_soc_strerror(err));
    }
    aesflow_soc_interrupt_on(&aes, AESFLOW_SOC_STATUS_FAILED);

    for (size_t key_len = HOST; key_len != 0; key_len = HOST) {
        const char *fault = check_frame(key_len);
        if (fault) {
            return fail(fault);
        }
        print("right, opened, and a bad tag rejected with an interrupt\n");
    }
    return 0;
}
