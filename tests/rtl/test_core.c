/* test_core [--all] [NAME]: runs the cases on each configuration of aes128_stream, or on one.
 * --all also runs the Monte Carlo file on those that take long over it. */
#include "cases.h"
#include "configurations.h"

#include <string.h>

/* The rows are those of mk/configurations.mk. */
#define DECLARE_MODEL(name, ...) extern const model_type core_##name;
#define ROW(name, ...) {#name, &core_##name, __VA_ARGS__},
aes128_stream_configurations(DECLARE_MODEL);
static const core_config configs[] = {aes128_stream_configurations(ROW)};

int main(int argc, char **argv) {
    const bool all = argc > 1 && strcmp(argv[1], "--all") == 0;
    const char *only = argv[1 + all];
    int failed = 0;
    bool found = false;
    for (const core_config *c = configs; c < configs + COUNT(configs); c++) {
        if (only && strcmp(only, c->name) != 0) {
            continue;
        }
        found = true;
        print_message("aes128_stream, %s:\n", c->name);
        failed += run_vector_cases(c, all || c->key_agile || c->model == &core_128_table);
        failed += run_port_cases(c);
        failed += run_timing_cases(c);
    }
    if (!found) {
        print_error("There is no configuration named %s; mk/configurations.mk lists them.\n", only);
        return 2;
    }
    return test_exit(failed);
}
