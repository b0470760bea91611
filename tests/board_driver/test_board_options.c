/* Boards whose bitstreams were built with KEY_BITS or INVERSE. */
#include "device/device.h"
#include "steps.h"

#include <string.h>

static const struct build {
    unsigned key_bits;
    bool inverse;
    const char *described;
} builds[] = {
    {128, false, " 32-bit pipeline at "},
    {192, false, " 32-bit AES-192 pipeline at "},
    {256, false, " 32-bit AES-256 pipeline at "},
    {128, true, " 32-bit AES-128 pipeline and its inverse at "},
    {192, true, " 32-bit AES-192 pipeline and its inverse at "},
    {256, true, " 32-bit AES-256 pipeline and its inverse at "},
};
enum { BUILDS = COUNT(builds) };

static aesflow_device *board_with(const char *name, unsigned key_bits, bool inverse,
                                  bool no_verify) {
    aesflow_device *device;
    script_reset(name);
    script_options(key_bits, inverse);
    if (try_open(&device, name, no_verify))
        fail_msg("%s: %s", name, aesflow_message());
    return device;
}

/* Runs random states in place under a new key. Success means the right output. */
static aesflow_err run_states(aesflow_device *device, unsigned key_bits,
                              aesflow_direction direction) {
    static uint8_t states[DATA_BYTES / 4], expected[sizeof states];
    const aesflow_key key = rng_key(&script.random, key_bits / 8);
    const oracle_cipher cipher = {.mode = "ECB", .key = &key, .direction = direction};
    rng_fill(&script.random, states, sizeof states);
    oracle_crypt(expected, &cipher, states, sizeof states);
    const af_batch batch = {.kind = AF_STATES,
                            .key = &key,
                            .direction = direction,
                            .in = states,
                            .out = states,
                            .blocks = sizeof states / 16};
    const aesflow_err err = af_device_run(device, &batch);
    if (!err)
        assert_bytes_equal(states, expected, sizeof states);
    return err;
}

static void a_board_does_what_it_was_built_for_and_refuses_the_rest(void **state) {
    (void)state;
    for (const struct build *built = builds; built < builds + BUILDS; built++) {
        aesflow_device *device = board_with("ecp5-evn", built->key_bits, built->inverse, false);
        assert_contains(aesflow_describe(device), built->described);
        for (const struct build *job = builds; job < builds + BUILDS; job++) {
            const bool able = job->key_bits == built->key_bits && job->inverse <= built->inverse;
            const aesflow_direction direction = job->inverse ? AESFLOW_DECRYPT : AESFLOW_ENCRYPT;
            assert_int_equal(run_states(device, job->key_bits, direction),
                             able ? AESFLOW_OK : AESFLOW_ERR_UNSUPPORTED);
        }
        assert_string_equal(said, "");
        close_board(device);
        assert_false(script.has_key);
    }
}

static void forgetting_and_closing_leave_no_deciphered_block(void **state) {
    (void)state;
    for (const char *const *name = links; *name; name++) {
        aesflow_device *device = board_with(*name, 192, true, true);
        assert_int_equal(run_states(device, 192, AESFLOW_DECRYPT), AESFLOW_OK);
        assert_true(script.plaintext_in_queue && script.plaintext_in_buffer);
        af_device_forget(device);
        assert_false(script.plaintext_in_queue || script.plaintext_in_buffer || script.has_key);

        assert_int_equal(run_states(device, 192, AESFLOW_DECRYPT), AESFLOW_OK);
        close_board(device);
        assert_false(script.plaintext_in_queue || script.plaintext_in_buffer || script.has_key);
    }
}

static void a_link_that_fails_while_forgetting_is_not_taken_for_wiped(void **state) {
    (void)state;
    bool has_failed = true;
    for (unsigned call = 1; has_failed; call++) {
        aesflow_device *device = board_with("ecp5-evn", 128, true, true);
        assert_int_equal(run_states(device, 128, AESFLOW_DECRYPT), AESFLOW_OK);
        script.fail_call = script.calls + call;
        af_device_forget(device);
        has_failed = script.calls >= script.fail_call;
        script.fail_call = 0;
        if (script.plaintext_in_queue || script.plaintext_in_buffer) {
            assert_true(has_failed);
            assert_int_not_equal(run_states(device, 128, AESFLOW_ENCRYPT), AESFLOW_OK);
        }
        close_board(device);
    }
}

static void assert_advised(aesflow_device *device, unsigned key_bits, aesflow_direction direction,
                           const char *advice) {
    assert_int_equal(aesflow_check_cipher(device, key_bits / 8, direction),
                     AESFLOW_ERR_UNSUPPORTED);
    assert_contains(aesflow_message(), advice);
}

static void a_refusal_gives_the_line_that_loads_the_right_bitstream(void **state) {
    (void)state;
    aesflow_device *device = board_with("ulx3s-25f:fifo", 192, false, true);
    assert_advised(device, 128, AESFLOW_ENCRYPT, "'make load BOARD=ulx3s-25f LINK=fifo'");
    assert_advised(device, 128, AESFLOW_DECRYPT, " LINK=fifo INVERSE=yes'");
    assert_advised(device, 256, AESFLOW_DECRYPT, " LINK=fifo KEY_BITS=256 INVERSE=yes'");
    close_board(device);

    script_reset("icebreaker");
    script.baud = 3000000;
    device = open_board("icebreaker");
    assert_advised(device, 256, AESFLOW_ENCRYPT,
                   "'make load BOARD=icebreaker LINK=uart KEY_BITS=256 BAUD=3000000 FLASH=yes'");
    assert_advised(device, 128, AESFLOW_DECRYPT, "icebreaker has no room for INVERSE=yes");
    assert_null(strstr(aesflow_message(), "make load"));
    close_board(device);
}

static void a_board_that_falls_silent_is_to_be_loaded_with_the_same_options(void **state) {
    (void)state;
    aesflow_device *device = board_with("ulx3s-85f", 256, true, true);
    script.design = DESIGN_BLANK;
    assert_int_equal(run_states(device, 256, AESFLOW_DECRYPT), AESFLOW_ERR_IO);
    assert_contains(aesflow_message(), "'aesflow load --bits 256 --inverse ulx3s-85f:uart'");
    close_board(device);
}

static void options_of_a_later_release_are_ignored(void **state) {
    (void)state;
    script_reset("hx8k");
    script.identity[AT_OPTIONS] = 0xf0;
    aesflow_device *device = open_board("hx8k");
    assert_int_equal(work(device, 2), AESFLOW_OK);
    assert_int_equal(run_states(device, 128, AESFLOW_DECRYPT), AESFLOW_ERR_UNSUPPORTED);
    close_board(device);
}

static void a_wrong_block_of_either_pipeline_is_fatal(void **state) {
    (void)state;
    for (const struct build *built = builds; built < builds + BUILDS; built++) {
        for (uint64_t block = 1; block <= TEST_BLOCKS + (uint64_t)built->inverse; block++) {
            script_reset("ecp5-evn");
            script_options(built->key_bits, built->inverse);
            script.wrong_block = block;
            assert_refused("ecp5-evn", AESFLOW_ERR_CIPHER, "known-answer test");
        }
        aesflow_device *device = board_with("ecp5-evn", built->key_bits, built->inverse, false);
        const aesflow_direction direction = built->inverse ? AESFLOW_DECRYPT : AESFLOW_ENCRYPT;
        script.wrong_block = script.blocks + 300;
        assert_int_equal(run_states(device, built->key_bits, direction), AESFLOW_ERR_CIPHER);
        assert_contains(aesflow_message(), "wrong block: number 299 ");
        close_board(device);
    }
}

/* It starts while the board is being opened, when a key of the wrong size goes unanswered. */
static void damage_and_lost_keys_are_repaired_on_every_link(void **state) {
    (void)state;
    for (const char *const *name = links; *name; name++) {
        script_reset(*name);
        script_options(256, true);
        script.damage_one_in = 30000;
        script.lose_keys = 1;
        aesflow_device *device = open_board(*name);
        for (unsigned i = 0; i < 8; i++) {
            script.lose_keys = i % 3;
            assert_int_equal(run_states(device, 256, i % 2 ? AESFLOW_DECRYPT : AESFLOW_ENCRYPT),
                             AESFLOW_OK);
        }
        close_board(device);
    }
}

static void note_what(void *context, const char *what, uint64_t bytes, double seconds) {
    (void)context, (void)bytes, (void)seconds;
    af_append(said, sizeof said, "[%s]", what);
}

static void the_benchmark_times_and_checks_both_pipelines(void **state) {
    (void)state;
    aesflow_device *device = board_with("ecp5-evn", 192, true, true);
    assert_int_equal(aesflow_bench(device, note_what, NULL), AESFLOW_OK);
    assert_string_equal(said,
                        "[core on the board, without the link][its inverse, without the link]");
    script.wrong_block = script.blocks + AF_BENCH_BLOCKS + 7;
    assert_int_equal(aesflow_bench(device, note_what, NULL), AESFLOW_ERR_CIPHER);
    close_board(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_board_does_what_it_was_built_for_and_refuses_the_rest),
        cmocka_unit_test(forgetting_and_closing_leave_no_deciphered_block),
        cmocka_unit_test(a_link_that_fails_while_forgetting_is_not_taken_for_wiped),
        cmocka_unit_test(a_refusal_gives_the_line_that_loads_the_right_bitstream),
        cmocka_unit_test(a_board_that_falls_silent_is_to_be_loaded_with_the_same_options),
        cmocka_unit_test(options_of_a_later_release_are_ignored),
        cmocka_unit_test(a_wrong_block_of_either_pipeline_is_fatal),
        cmocka_unit_test(damage_and_lost_keys_are_repaired_on_every_link),
        cmocka_unit_test(the_benchmark_times_and_checks_both_pipelines),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
