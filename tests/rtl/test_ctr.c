/* test_ctr: aes128_ctr through its ports. The bench checks every beat that these move. */
#include "configurations.h"
#include "ctr_bench.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The rows are those of mk/configurations.mk. */
#define DECLARE_MODEL(name, ...) extern const aesflow_model_type aesflow_model_of_top_##name;
#define ROW(name, ...) {#name, &aesflow_model_of_top_##name, __VA_ARGS__},
aes128_ctr_configurations(DECLARE_MODEL);

static const traffic flowing = {ALWAYS, ALWAYS, 0};
static const traffic silent = {0, ALWAYS, 0};

static int open_bench(void **state) {
    const ctr_config *config = *state;
    rng seed = rng_new(config->name);
    ctr_bench *b = malloc(sizeof *b);
    assert_non_null(b);
    ctr_open(b, config, &seed);
    *state = b;
    return 0;
}

static int close_bench(void **state) {
    ctr_close(*state);
    free(*state);
    return 0;
}

static void run(ctr_bench *b, traffic chances, size_t cycles) {
    for (size_t i = 0; i < cycles; i++) {
        ctr_cycle(b, chances);
    }
}

static void take_key(ctr_bench *b, const uint8_t *key) {
    ctr_offer(b, &b->key, key);
    for (unsigned waited = 0; b->key.valid; waited++) {
        assert_true(waited < PATIENCE);
        ctr_cycle(b, silent);
    }
}

static void send(ctr_bench *b, const uint8_t *iv, size_t size, traffic chances) {
    ctr_offer(b, &b->iv, iv);
    ctr_begin(b, NULL, size);
    ctr_finish(b, chances);
}

static void encrypt_under_sp_key(ctr_bench *b, const char *iv_hex, const uint8_t *data,
                                 size_t size) {
    uint8_t key[BLOCK], iv[BLOCK];
    hex_decode(key, BLOCK, SP_KEY);
    hex_decode(iv, BLOCK, iv_hex);
    take_key(b, key);
    ctr_offer(b, &b->iv, iv);
    ctr_begin(b, data, size);
    ctr_finish(b, flowing);
    ctr_drain(b);
    assert_int_equal(b->result_size, size);
}

static void sp_800_38a_appendix_f51_holds_from_a_random_power_up(void **state) {
    ctr_bench *b = *state;
    uint8_t data[4 * BLOCK];
    hex_decode(data, sizeof data, SP_PLAINTEXT);
    for (int i = 0; i < 12; i++) {
        rng seed = b->random;
        ctr_close(b);
        ctr_open(b, b->config, &seed);
        encrypt_under_sp_key(b, "f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff", data, sizeof data);
        assert_hex_equal(b->result, sizeof data,
                         "874d6191b620e3261bef6864990db6ce9806f66b7970fdff8617187bb9fffdff"
                         "5ae4df3edbd5d35e5b4f09020db03eab1e031dda2fbe03d1792170a0f3009cee");
    }
}

static void the_counter_carries_past_32_64_and_128_bits(void **state) {
    static const char *const cases[][2] = {
        {"000000000000000000000000ffffffff", "6791ab9e2faeedef478d0e7c254011ae"},
        {"0000000000000000ffffffffffffffff", "dc0a3bc38609c26f6f2a63a39cf7ee93"},
        {"ffffffffffffffffffffffffffffffff", "7df76b0c1ab899b33e42f047b91b546f"}};
    static const uint8_t zeros[2 * BLOCK];
    ctr_bench *b = *state;
    for (size_t i = 0; i < 3; i++) {
        encrypt_under_sp_key(b, cases[i][0], zeros, sizeof zeros);
        assert_hex_equal(b->result + BLOCK, BLOCK, cases[i][1]);
    }
}

/* The counter looks ahead for its carries, so the hard case is one just after a load. All bits
 * but one are set, so that a look-ahead that forgets any bit fails. */
static void a_carry_stops_at_any_bit_however_soon_it_comes(void **state) {
    ctr_bench *b = *state;
    take_key(b, NULL);
    for (unsigned zero_bit = 0; zero_bit <= 128; zero_bit++) {
        for (uint8_t steps_left = 0; steps_left < 4; steps_left++) {
            uint8_t iv[BLOCK];
            memset(iv, 0xff, BLOCK);
            iv[BLOCK - 1] -= steps_left;
            if (zero_bit < 128) {
                iv[zero_bit / 8] &= (uint8_t) ~(1U << zero_bit % 8);
            }
            send(b, iv, 6 * BLOCK, flowing);
            send(b, iv, 6 * BLOCK, (traffic){500, ALWAYS, 0});
        }
    }
    ctr_drain(b);
}

static void packets_of_1_byte_and_up_equal_libcrypto(void **state) {
    ctr_bench *b = *state;
    take_key(b, NULL);
    for (size_t size = 1; size <= 100; size++) {
        send(b, NULL, size, flowing);
    }
    /* Long enough for the lowest byte to wrap four times, the second with a longer carry. */
    uint8_t iv[BLOCK];
    hex_decode(iv, BLOCK, "0123456789abcdeffffffffffffffe80");
    send(b, iv, CTR_MOST_BYTES - 1, flowing);
    ctr_drain(b);
    assert_int_equal(b->result_size, CTR_MOST_BYTES - 1);
}

/* The bench gives every beat but the last a random tkeep. Here the bytes in its holes are zero. */
static void a_hole_in_tkeep_before_the_last_beat_comes_out_as_keystream(void **state) {
    static const uint8_t zeros[2 * BLOCK];
    ctr_bench *b = *state;
    encrypt_under_sp_key(b, "f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff", zeros, sizeof zeros);
    assert_hex_equal(b->result, BLOCK, "ec8cdf7398607cb0f2d21675ea9ea1e4");
}

static void no_data_moves_without_both_a_key_and_an_iv(void **state) {
    ctr_bench *b = *state;
    ctr_offer(b, &b->iv, NULL);
    ctr_begin(b, NULL, 20);
    run(b, flowing, 500);
    assert_int_equal(b->beats_in, 0);
    take_key(b, NULL);
    ctr_finish(b, flowing);

    ctr_begin(b, NULL, 20);
    run(b, flowing, 500);
    assert_int_equal(b->beats_in, 2);
    ctr_offer(b, &b->iv, NULL);
    ctr_finish(b, flowing);
    ctr_drain(b);
}

static void a_key_at_any_offset_changes_only_between_packets(void **state) {
    ctr_bench *b = *state;
    take_key(b, NULL);
    send(b, NULL, 1, flowing);
    for (size_t offset = 0; offset < 70; offset++) {
        ctr_offer(b, &b->iv, NULL);
        ctr_begin(b, NULL, offset % 2 ? 5 * BLOCK : 5 * BLOCK - 3);
        run(b, flowing, offset);
        ctr_offer(b, &b->key, NULL);
        ctr_cycle(b, flowing);
        assert_false(b->key.valid);
        ctr_finish(b, flowing);
        send(b, NULL, 2 * BLOCK, flowing);
    }
    ctr_drain(b);
}

static void a_held_key_valid_cannot_starve_data(void **state) {
    ctr_bench *b = *state;
    for (size_t size = 1; size < 80; size += 13) {
        send(b, NULL, size, (traffic){ALWAYS, ALWAYS, ALWAYS});
    }
    assert_true(b->keys_in >= b->packets_in);
    ctr_drain(b);
}

static void random_gaps_stalls_and_keys_lose_nothing(void **state) {
    static const unsigned rates[] = {ALWAYS, 900, 500, 100};
    ctr_bench *b = *state;
    take_key(b, NULL);
    for (size_t mix = 0; mix < 32; mix++) {
        const traffic chances = {rates[mix % 4], rates[mix / 4 % 4], mix < 16 ? 0 : 3};
        for (int packet = 0; packet < 16; packet++) {
            /* Half of the IVs come late, and half wait on the port through the packet before. */
            ctr_begin(b, NULL, 1 + rng_below(&b->random, 300));
            if (packet % 2 == 0) {
                run(b, chances, rng_below(&b->random, 4));
                ctr_offer(b, &b->iv, NULL);
                ctr_cycle(b, chances);
                ctr_offer(b, &b->iv, NULL);
            }
            ctr_finish(b, chances);
        }
    }
    ctr_drain(b);
    assert_true(b->keys_in > 10);
}

static void a_sink_stopped_for_10000_cycles_loses_nothing(void **state) {
    ctr_bench *b = *state;
    take_key(b, NULL);
    ctr_offer(b, &b->iv, NULL);
    ctr_begin(b, NULL, 4000);
    run(b, (traffic){ALWAYS, 0, 0}, 10000);
    assert_false(b->s_ready);
    ctr_finish(b, flowing);
    ctr_drain(b);
    assert_int_equal(b->result_size, 4000);
}

static void reset_drops_the_beats_the_key_and_the_iv(void **state) {
    ctr_bench *b = *state;
    for (size_t offset = 0; offset < 80; offset += offset < 8 ? 1 : 9) {
        take_key(b, NULL);
        send(b, NULL, 40, flowing);
        ctr_offer(b, &b->iv, NULL);
        ctr_begin(b, NULL, 2000);
        run(b, (traffic){ALWAYS, 500, 0}, offset);
        ctr_reset(b);
        /* What is on offer in the cycle of a reset counts for nothing either. */
        if (offset % 4 == 1) {
            ctr_offer(b, &b->iv, NULL);
            ctr_reset(b);
        }
        /* The bench fails if the core is ready on the strength of the key or IV that it had. */
        ctr_offer(b, offset % 2 ? &b->key : &b->iv, NULL);
        run(b, silent, 300);
        ctr_reset(b);
    }
    take_key(b, NULL);
    send(b, NULL, 40, flowing);
    ctr_drain(b);
}

/* A key waits for the open packet, so the second would never be loaded if that were still open. */
static void reset_ends_the_open_packet(void **state) {
    ctr_bench *b = *state;
    take_key(b, NULL);
    ctr_offer(b, &b->iv, NULL);
    ctr_begin(b, NULL, CTR_MOST_BYTES);
    run(b, flowing, 400);
    assert_in_range(b->packet_sent, 1, CTR_MOST_BYTES - 1);
    ctr_reset(b);
    for (int keys = 0; keys < 2; keys++) {
        take_key(b, NULL);
        run(b, silent, 400);
    }
    send(b, NULL, 40, flowing);
    ctr_drain(b);
}

static void reset_drops_a_key_at_any_cycle_of_its_expansion(void **state) {
    ctr_bench *b = *state;
    for (size_t offset = 0; !b->s_ready; offset++) {
        assert_true(offset < PATIENCE);
        ctr_reset(b);
        /* The bench fails if the core is now ready on the strength of the key that it had. */
        ctr_offer(b, &b->iv, NULL);
        run(b, silent, 8);
        take_key(b, NULL);
        run(b, silent, offset);
    }
}

/* The cycles without a beat while ten more packets of 100 beats go in. */
static uint64_t idle_cycles(ctr_bench *b) {
    const uint64_t before = b->cycles - b->beats_in;
    for (int i = 0; i < 10; i++) {
        send(b, NULL, 100 * BLOCK, flowing);
    }
    return b->cycles - b->beats_in - before;
}

static void the_documented_cycle_counts_are_those_of_the_core(void **state) {
    ctr_bench *b = *state;
    ctr_offer(b, &b->iv, NULL);
    take_key(b, NULL);
    const uint64_t key_taken = b->cycles;
    ctr_begin(b, NULL, 1);
    ctr_finish(b, flowing);
    const uint64_t beat_taken = b->cycles;
    ctr_drain(b);
    const uint64_t latency = b->cycles - beat_taken;

    const uint64_t gaps = idle_cycles(b);
    assert_int_equal(gaps, 10 * 2);
    ctr_offer(b, &b->key, NULL);
    const uint64_t key_change = idle_cycles(b) - gaps;

    char row[128];
    snprintf(row, sizeof row, "| `10'h%03x` | %" PRIu64 " | %" PRIu64 " | %" PRIu64 " |",
             b->config->table_rounds, latency, beat_taken - key_taken, key_change);
    assert_documented("docs/core.md", row);
}

#define CTR_TEST(test)                                                                             \
    cmocka_unit_test_prestate_setup_teardown(test, open_bench, close_bench, config)

int main(void) {
    ctr_config configs[] = {aes128_ctr_configurations(ROW)};
    int failed = 0;
    for (ctr_config *config = configs; config < configs + COUNT(configs); config++) {
        const struct CMUnitTest tests[] = {
            CTR_TEST(sp_800_38a_appendix_f51_holds_from_a_random_power_up),
            CTR_TEST(the_counter_carries_past_32_64_and_128_bits),
            CTR_TEST(a_carry_stops_at_any_bit_however_soon_it_comes),
            CTR_TEST(packets_of_1_byte_and_up_equal_libcrypto),
            CTR_TEST(a_hole_in_tkeep_before_the_last_beat_comes_out_as_keystream),
            CTR_TEST(no_data_moves_without_both_a_key_and_an_iv),
            CTR_TEST(a_key_at_any_offset_changes_only_between_packets),
            CTR_TEST(a_held_key_valid_cannot_starve_data),
            CTR_TEST(random_gaps_stalls_and_keys_lose_nothing),
            CTR_TEST(a_sink_stopped_for_10000_cycles_loses_nothing),
            CTR_TEST(reset_drops_the_beats_the_key_and_the_iv),
            CTR_TEST(reset_ends_the_open_packet),
            CTR_TEST(reset_drops_a_key_at_any_cycle_of_its_expansion),
            CTR_TEST(the_documented_cycle_counts_are_those_of_the_core),
        };
        print_message("aes128_ctr, %s:\n", config->name);
        failed += cmocka_run_group_tests_name(config->name, tests, NULL, NULL);
    }
    return test_exit(failed);
}
