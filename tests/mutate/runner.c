/* runner.c: linked into one of the project's test programs, runs it on a model with faults in it.
 *
 * The linker gives the program `watched` for each of its models, and sends its calls of cmocka
 * here. From the environment:
 *   FAULT         the fault to turn on (fault_switch.v)
 *   CASES         a glob for GROUP/TEST: the cases that suit the model's configuration
 *   OUTPUT_WORDS  the size of the model's output
 *   LIMIT         the evaluations after which a case counts as hung, or 0
 * The last line printed is one of
 *   result caught CASE
 *   result passed DIGEST MOST     a digest of every output, and the evaluations of the longest case
 */
#include "model.h"
#include "support.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

extern const model_type mutant;

static uint64_t output_words, limit;
static uint64_t digest, evaluations, most_evaluations;
static const char *running;

static const char *setting(const char *name) {
    const char *text = getenv(name);
    if (!text) {
        fprintf(stderr, "%s is not set: run this through tests/mutate/try.sh\n", name);
        _exit(2);
    }
    return text;
}

static void caught(const char *how) {
    printf("\nresult caught %s%s\n", running, how);
    fflush(stdout);
    _exit(0);
}

static void passed(void) {
    printf("\nresult passed %016" PRIx64 " %" PRIu64 "\n", digest, most_evaluations);
}

static void *create(const char *scope) {
    return mutant.create(scope);
}

static long long update(void *model, const model_word *in, model_word *out) {
    if (++evaluations == limit)
        caught(" (it hangs)");
    const long long result = mutant.update(model, in, out);
    for (size_t i = 0; i < output_words; i++) {
        rng mixer = {digest ^ out[i].bits};
        digest = rng_next(&mixer);
    }
    return result;
}

static void destroy(void *model) {
    mutant.destroy(model);
}

extern const model_type watched;
const model_type watched = {create, update, destroy};

typedef int group_runner(const char *group, const struct CMUnitTest *tests, size_t count,
                         CMFixtureFunction setup, CMFixtureFunction teardown);
group_runner run_group __asm__("__real__cmocka_run_group_tests");
group_runner run_until_failure __asm__("__wrap__cmocka_run_group_tests");

int run_until_failure(const char *group, const struct CMUnitTest *tests, size_t count,
                      CMFixtureFunction setup, CMFixtureFunction teardown) {
    if (!output_words) {
        setting("FAULT");
        output_words = strtoull(setting("OUTPUT_WORDS"), NULL, 10);
        limit = strtoull(setting("LIMIT"), NULL, 10);
        atexit(passed);
    }
    for (const struct CMUnitTest *test = tests; test < tests + count; test++) {
        char name[256];
        snprintf(name, sizeof name, "%s/%s", group, test->name);
        if (fnmatch(setting("CASES"), name, 0) != 0)
            continue;
        running = test->name;
        evaluations = 0;
        if (run_group(group, test, 1, setup, teardown) != 0)
            caught("");
        if (evaluations > most_evaluations)
            most_evaluations = evaluations;
    }
    return 0;
}
