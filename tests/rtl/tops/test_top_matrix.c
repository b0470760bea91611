/* test_top_matrix [NAME]: the cases, on every width, key size, direction and form of S-box. */
#include "groups.h"
#include "top_rows.h"

DEFINE_CONFIGS(slow_rows);

int main(int argc, char **argv) {
    return run_configurations(configs, COUNT(configs), argc > 1 ? argv[1] : NULL);
}
