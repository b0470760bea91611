#include "common.h"

#include "model.h"

#include <inttypes.h>
#include <string.h>

extern const model_type power_up;

bool chance(rng *r, unsigned in_a_thousand) {
    return rng_below(r, ALWAYS) < in_a_thousand;
}

void randomise_power_up(rng *r) {
    /* Verilator takes a seed of zero as a request for an unrepeatable one. */
    model_word in[3] = {{.bits = (uint32_t)rng_next(r) | 1}};
    model_word out[3];
    void *model = model_open(&power_up);
    power_up.update(model, in, out);
    in[1].bits = 1;
    power_up.update(model, in, out);
    model_close(&power_up, model);
}

void widen(range *r, uint64_t value) {
    r->least = r->text[0] && r->least < value ? r->least : value;
    r->most = r->most > value ? r->most : value;
    snprintf(r->text, sizeof r->text, r->least == r->most ? "%" PRIu64 : "%" PRIu64 " to %" PRIu64,
             r->least, r->most);
}

void assert_documented(const char *path, const char *row) {
    FILE *page = fopen(path, "r");
    assert_non_null(page);
    bool found = false;
    char line[MOST_ROW_BYTES];
    while (!found && fgets(line, sizeof line, page)) {
        line[strcspn(line, "\n")] = '\0';
        found = strcmp(line, row) == 0;
    }
    fclose(page);
    if (!found) {
        printf("%s\n", row); /* cmocka would cut a long one */
        fail_msg("%s lacks that row, which simulation gives", path);
    }
}
