#include "sram.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

enum { MOST_FILE_BYTES = 4 << 20 };

static void read_bitstream(struct sram *sram, const char *path) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        fail("cannot read %s: %s", path, strerror(errno));
    uint32_t word = 0;
    for (int byte; word != sram->sync_word; word = word << CHAR_BIT | (uint32_t)byte) {
        if ((byte = fgetc(file)) == EOF)
            fail("%s is no bitstream for this FPGA", path);
    }
    sram->wanted = allocate(MOST_FILE_BYTES);
    sram->wanted_bits = CHAR_BIT * fread(sram->wanted, 1, MOST_FILE_BYTES, file);
    fclose(file);
}

struct sram sram_new(struct fpga *design, uint32_t sync_word, const char *file) {
    struct sram sram = {.design = design, .sync_word = sync_word};
    if (file) {
        read_bitstream(&sram, file);
        sram_erase(&sram);
    }
    return sram;
}

void sram_erase(struct sram *sram) {
    sram->state = SRAM_SEEKING;
    sram->latest_bits = 0;
    sram->right_bits = 0;
    if (sram->design)
        fpga_erase(sram->design);
}

static bool wanted_bit(const struct sram *sram) {
    const size_t at = sram->right_bits;
    return sram->wanted[at / CHAR_BIT] >> (CHAR_BIT - 1 - at % CHAR_BIT) & 1;
}

void sram_take(struct sram *sram, bool bit) {
    if (sram->state == SRAM_SEEKING) {
        sram->latest_bits = sram->latest_bits << 1 | bit;
        if (sram->latest_bits == sram->sync_word)
            sram->state = sram->wanted_bits ? SRAM_FILLING : SRAM_SPOILED;
    } else if (sram->state == SRAM_FILLING) {
        if (bit != wanted_bit(sram))
            sram->state = SRAM_SPOILED;
        else if (++sram->right_bits == sram->wanted_bits)
            sram->state = SRAM_FULL;
    }
}

bool sram_start(struct sram *sram) {
    if (sram->state != SRAM_FULL || !sram->design)
        return false;
    counters.loaded_bytes += sram->right_bits / CHAR_BIT;
    fpga_configure(sram->design);
    return true;
}
