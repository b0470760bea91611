/* test_tops [NAME]: the cases, on the few configurations of the tops with key slots that meet
 * every value of every parameter. */
#include "groups.h"
#include "top_rows.h"

DEFINE_CONFIGS(quick_rows);

int main(int argc, char **argv) {
    return run_configurations(configs, COUNT(configs), argc > 1 ? argv[1] : NULL);
}
