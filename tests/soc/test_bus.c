/* test_bus [NAME]: the front ends through their buses, and the bare-metal driver on them. */
#include "bus.h"
#include "bus_rows.h"

#include <string.h>

#define DECLARE_MODEL(name, ...) extern const aesflow_model_type aesflow_model_of_top_##name;
#define ROW(name, ...) {#name, &aesflow_model_of_top_##name, __VA_ARGS__},
bus_rows(DECLARE_MODEL);
static const bus_config configs[] = {bus_rows(ROW)};

int main(int argc, char **argv) {
    int failures = 0;
    bool found = false;
    for (const bus_config *config = configs; config < configs + COUNT(configs); config++) {
        if (argc > 1 && strcmp(argv[1], config->name) != 0) {
            continue;
        }
        found = true;
        failures += run_register_cases(config);
        failures += config->window ? run_window_cases(config) : run_stream_cases(config);
    }
    if (!found) {
        fprintf(stderr, "No configuration is named %s.\n", argv[1]);
    }
    return test_exit(failures + !found);
}
