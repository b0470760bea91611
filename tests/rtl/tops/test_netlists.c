/* test_netlists [NAME]: the cases, on what Yosys makes of a configuration. */
#include "groups.h"
#include "top_rows.h"

#define DECLARE_NETLIST(name, ...) extern const aesflow_model_type aesflow_model_of_netlist_##name;
#define NETLIST(name, top, ...) {#name, &aesflow_model_of_netlist_##name, &top##_mode, __VA_ARGS__},

netlist_rows(DECLARE_NETLIST) static const top_config configs[] = {netlist_rows(NETLIST)};

int main(int argc, char **argv) {
    return run_configurations(configs, COUNT(configs), argc > 1 ? argv[1] : NULL);
}
