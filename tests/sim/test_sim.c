/* test_sim: the public header of the C model, as the library ships it. */
#include "rtl/common.h"

#include "aesflow_sim.h"

#include <dirent.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The sanitizers' allocator interface. GCC has the functions, but not their header. */
int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void *, size_t),
                                              void (*on_free)(const volatile void *));
size_t __sanitizer_get_allocated_size(const volatile void *block);

enum { WIDTHS = 3 };
static const unsigned widths[WIDTHS] = {128, 32, 8};

static aesflow_sim *open_with_key(unsigned width, const uint8_t *key) {
    aesflow_sim *sim;
    assert_int_equal(aesflow_sim_open(&sim, width), AESFLOW_SIM_OK);
    assert_int_equal(aesflow_sim_cycles(sim), 0);
    assert_int_equal(aesflow_sim_load_key(sim, key), AESFLOW_SIM_OK);
    return sim;
}

static void every_width_gives_the_documented_answer(void **state) {
    (void)state;
    for (size_t w = 0; w < WIDTHS; w++) {
        uint8_t key[BLOCK], block[BLOCK];
        hex_decode(key, BLOCK, "1f1e1d1c1b1a19181716151413121110");
        hex_decode(block, BLOCK, "ffeeddccbbaa99887766554433221100");
        aesflow_sim *sim = open_with_key(widths[w], key);
        assert_int_equal(aesflow_sim_encrypt(sim, block, block, 1), AESFLOW_SIM_OK);
        assert_hex_equal(block, BLOCK, "ecad5400be15fbaddedf35bc7fcccda5");
        aesflow_sim_close(sim);
    }
}

static void other_widths_are_refused(void **state) {
    static const unsigned others[] = {0, 1, 16, 64, 129, 256};
    for (size_t i = 0; i < COUNT(others); i++) {
        aesflow_sim *sim = (aesflow_sim *)state;
        assert_int_equal(aesflow_sim_open(&sim, others[i]), AESFLOW_SIM_ERR_WIDTH);
        assert_null(sim);
        aesflow_sim_close(sim);
    }
    assert_non_null(strstr(aesflow_sim_strerror(AESFLOW_SIM_ERR_WIDTH), "128, 32 or 8"));
}

static void encrypt_equals_libcrypto_at_a_beat_a_cycle(void **state) {
    (void)state;
    static const size_t counts[] = {0, 1, 2, 63, 64, 65, 1000};
    rng r = rng_new(__func__);
    for (size_t w = 0; w < WIDTHS; w++) {
        uint8_t key[BLOCK] = {0};
        aesflow_sim *sim = open_with_key(widths[w], key);
        for (size_t i = 0; i < COUNT(counts); i++) {
            const size_t size = counts[i] * BLOCK;
            uint8_t *in = rng_bytes(&r, size), *out = rng_bytes(&r, size);
            rng_fill(&r, key, BLOCK);
            assert_int_equal(aesflow_sim_load_key(sim, key), AESFLOW_SIM_OK);
            const uint64_t start = aesflow_sim_cycles(sim);
            assert_int_equal(aesflow_sim_encrypt(sim, out, in, counts[i]), AESFLOW_SIM_OK);
            const uint64_t beats = size * 8 / widths[w];
            assert_in_range(aesflow_sim_cycles(sim) - start, beats, beats + 300);
            oracle_ecb(in, key, in, counts[i]);
            assert_bytes_equal(out, in, size);
            free(in);
            free(out);
        }
        aesflow_sim_close(sim);
    }
}

static void tick_with(aesflow_sim *sim, aesflow_sim_inputs in) {
    aesflow_sim_set(sim, &in);
    aesflow_sim_tick(sim);
}

static void the_helpers_refuse_a_core_that_is_busy_or_has_no_key(void **state) {
    (void)state;
    const uint8_t zeros[BLOCK] = {0};
    for (size_t w = 0; w < WIDTHS; w++) {
        uint8_t out[BLOCK] = {0};
        aesflow_sim *sim = open_with_key(widths[w], zeros);
        tick_with(sim, (aesflow_sim_inputs){.s_axis_tvalid = true});
        assert_int_equal(aesflow_sim_encrypt(sim, out, zeros, 1), AESFLOW_SIM_ERR_BUSY);
        assert_int_equal(aesflow_sim_load_key(sim, zeros), AESFLOW_SIM_ERR_BUSY);
        tick_with(sim, (aesflow_sim_inputs){.rst = true});
        assert_int_equal(aesflow_sim_encrypt(sim, out, zeros, 1), AESFLOW_SIM_ERR_NO_KEY);
        assert_bytes_equal(out, zeros, BLOCK);

        /* A key that came through the ports serves too, even while it is being expanded. */
        for (int i = 0; i < 3; i++) {
            tick_with(sim, (aesflow_sim_inputs){.key_valid = true});
        }
        assert_int_equal(aesflow_sim_encrypt(sim, out, zeros, 1), AESFLOW_SIM_OK);
        assert_hex_equal(out, BLOCK, "66e94bd4ef8a2c3b884cfa59ca342b2e");
        aesflow_sim_close(sim);
    }
}

enum { THREADS = 8, MODELS = 6, STATES = 40 };

typedef struct {
    aesflow_sim *sims[MODELS];
    uint8_t keys[MODELS][BLOCK];
    uint8_t data[MODELS][STATES * BLOCK];
    bool failed;
} workload;

/* Closes the models that another thread left, in a scattered order, opening one for each. Then it
 * runs the new ones in turn. */
static void *work(void *argument) {
    workload *w = argument;
    for (size_t i = 0; i < MODELS; i++) {
        const size_t m = (5 * i + w->keys[0][0]) % MODELS;
        aesflow_sim_close(w->sims[m]);
        w->failed |= aesflow_sim_open(&w->sims[m], widths[m % WIDTHS]) ||
                     aesflow_sim_load_key(w->sims[m], w->keys[m]);
    }
    for (size_t turn = 0; turn < 2 * MODELS && !w->failed; turn++) {
        uint8_t *half = w->data[turn % MODELS] + turn / MODELS * (STATES / 2) * BLOCK;
        w->failed |= aesflow_sim_encrypt(w->sims[turn % MODELS], half, half, STATES / 2) != 0;
    }
    return NULL;
}

static void models_on_many_threads_are_independent_and_close_in_any_order(void **state) {
    (void)state;
    static workload loads[THREADS], before[THREADS];
    rng r = rng_new(__func__);
    for (int round = 0; round < 3; round++) {
        pthread_t threads[THREADS];
        for (size_t t = 0; t < THREADS; t++) {
            rng_fill(&r, loads[t].keys, sizeof loads[t].keys);
            rng_fill(&r, loads[t].data, sizeof loads[t].data);
            before[t] = loads[t];
            assert_int_equal(pthread_create(&threads[t], NULL, work, &loads[t]), 0);
        }
        for (size_t t = 0; t < THREADS; t++) {
            assert_int_equal(pthread_join(threads[t], NULL), 0);
            assert_false(loads[t].failed);
            for (size_t m = 0; m < MODELS; m++) {
                oracle_ecb(before[t].data[m], before[t].keys[m], before[t].data[m], STATES);
                assert_bytes_equal(loads[t].data[m], before[t].data[m], STATES * BLOCK);
            }
        }
    }
    for (size_t i = 0; i < THREADS * MODELS; i++) {
        aesflow_sim_close(loads[i % THREADS].sims[i / THREADS]);
    }
}

static size_t count_threads(void) {
    DIR *tasks = opendir("/proc/self/task");
    assert_non_null(tasks);
    size_t count = 0;
    for (const struct dirent *task; (task = readdir(tasks));) {
        count += task->d_name[0] != '.';
    }
    closedir(tasks);
    return count;
}

static void a_model_starts_no_thread(void **state) {
    (void)state;
    const uint8_t key[BLOCK] = {0};
    aesflow_sim *sim = open_with_key(128, key);
    assert_int_equal(count_threads(), 1);
    aesflow_sim_close(sim);
}

static aesflow_sim *closed_at_exit;

static void close_at_exit(void) {
    aesflow_sim_close(closed_at_exit);
}

/* Handlers run in reverse, so this one follows whatever the first model ever opened registers. */
static void a_model_may_be_closed_by_an_exit_handler(void **state) {
    (void)state;
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        exit(atexit(close_at_exit) || aesflow_sim_open(&closed_at_exit, 8));
    }
    assert_int_equal(status_of(child), 0);
}

/* The blocks that a model allocates, and the secrets to look for in them. */
static struct {
    bool recording;
    const volatile void *blocks[256];
    size_t count;
    uint8_t secrets[3][BLOCK];
    size_t freed, found_when_freed;
} heap;

static size_t count_secrets(const volatile void *block) {
    size_t found = 0;
    for (size_t i = 0; i < sizeof heap.secrets; i += 4) {
        found += memmem((const void *)block, __sanitizer_get_allocated_size(block),
                        (const uint8_t *)heap.secrets + i, 4) != NULL;
    }
    return found;
}

static void on_malloc(const volatile void *block, size_t size) {
    (void)size;
    if (heap.recording && heap.count < COUNT(heap.blocks)) {
        heap.blocks[heap.count++] = block;
    }
}

static void on_free(const volatile void *block) {
    for (size_t i = 0; i < heap.count; i++) {
        if (heap.blocks[i] == block) {
            heap.blocks[i] = NULL;
            heap.found_when_freed += count_secrets(block);
            heap.freed++;
        }
    }
}

static void closing_leaves_no_key_or_data_in_memory(void **state) {
    (void)state;
    rng r = rng_new(__func__);
    assert_true(__sanitizer_install_malloc_and_free_hooks(on_malloc, on_free));
    for (size_t w = 0; w < WIDTHS; w++) {
        memset(&heap, 0, sizeof heap);
        rng_fill(&r, heap.secrets, sizeof heap.secrets);
        oracle_ecb(heap.secrets[2], heap.secrets[0], heap.secrets[1], 1);
        heap.recording = true;
        aesflow_sim *sim = open_with_key(widths[w], heap.secrets[0]);
        heap.recording = false;

        /* Fill every stage and the whole queue. */
        for (size_t at = 0; at < 1000 * widths[w] / 8; at += widths[w] / 8) {
            aesflow_sim_inputs in = {.s_axis_tvalid = true};
            memcpy(in.s_axis_tdata, heap.secrets[1] + at % BLOCK, widths[w] / 8);
            tick_with(sim, in);
        }
        size_t found = 0;
        for (size_t i = 0; i < heap.count; i++) {
            found += heap.blocks[i] ? count_secrets(heap.blocks[i]) : 0;
        }
        assert_true(found >= 8); /* the key and the ciphertext, or the search is blind */

        aesflow_sim_close(sim);
        assert_true(heap.freed >= 2);
        assert_int_equal(heap.found_when_freed, 0);
    }
    heap.count = 0;
}

/* The run of tests/model/model.sh checks a waveform against the RTL. This is about its file. */
static void a_waveform_starts_and_stops_at_any_cycle_and_the_file_is_the_callers(void **state) {
    (void)state;
    static const uint8_t key[BLOCK];
    aesflow_sim *sim = open_with_key(8, key);
    const uint64_t start = aesflow_sim_cycles(sim);
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    aesflow_sim_trace(sim, file);
    aesflow_sim_set(sim, &(aesflow_sim_inputs){.s_axis_tdata = {0xc1}});
    aesflow_sim_tick(sim);
    aesflow_sim_tick(sim);
    aesflow_sim_trace(sim, NULL);
    aesflow_sim_tick(sim);
    assert_int_equal(fflush(file), 0);

    char ending[64];
    const int length = snprintf(ending, sizeof ending, "1c\n#%" PRIu64 "0\n0c\n#%" PRIu64 "5\n1c\n",
                                start + 1, start + 1);
    assert_string_equal(text + size - length, ending);
    assert_non_null(strstr(text, "$var wire 8 p6 s_axis_tdata [7:0] $end\n"));
    assert_non_null(strstr(text, "\nb11000001 p6\n"));

    aesflow_sim_trace(sim, file);
    assert_int_equal(fclose(file), 0);
    free(text);
    aesflow_sim_close(sim);
}

int main(void) {
    /* The first two need a process that has had no model and no thread. */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_may_be_closed_by_an_exit_handler),
        cmocka_unit_test(a_model_starts_no_thread),
        cmocka_unit_test(models_on_many_threads_are_independent_and_close_in_any_order),
        cmocka_unit_test(every_width_gives_the_documented_answer),
        cmocka_unit_test(other_widths_are_refused),
        cmocka_unit_test(encrypt_equals_libcrypto_at_a_beat_a_cycle),
        cmocka_unit_test(the_helpers_refuse_a_core_that_is_busy_or_has_no_key),
        cmocka_unit_test(a_waveform_starts_and_stops_at_any_cycle_and_the_file_is_the_callers),
        cmocka_unit_test(closing_leaves_no_key_or_data_in_memory),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
