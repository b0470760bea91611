/* The default mode with a 128-bit key, and keygen, selftest and bench. */
#include <stdlib.h>
#include <string.h>

#include "command.h"

#define RECORD_DATA 65519

static void default_mode_reads_the_example_of_rfc_8188(void **state) {
    (void)state;
    write_hex("example", "23506cc6d16db65bf7bbf3a8f78c679b0000100000f8d015b9bdaa160044b902916a9a19b"
                         "be231908bdadcc101d4f0fe972f138638");
    succeeds("aesflow decrypt -K caa76567eb587a67e88129afed6b393d example");
    assert_string_equal(printed(), "I am the walrus");
    succeeds("aesflow decrypt -K yqdlZ-tYemfogSmv7Ws5PQ example");
    assert_string_equal(printed(), "I am the walrus");
}

static void default_mode_writes_64_kib_records_and_reads_them_back(void **state) {
    (void)state;
    static const size_t sizes[] = {0, 1, RECORD_DATA - 1, RECORD_DATA, RECORD_DATA + 1, 2500001};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        const size_t records = sizes[i] ? (sizes[i] + RECORD_DATA - 1) / RECORD_DATA : 1;
        write_noise("in", sizes[i]);
        succeeds("aesflow encrypt -k key in | tee sealed | aesflow decrypt -k key | cmp - in && "
                 "wc -c < sealed");
        assert_int_equal(strtoul(printed(), NULL, 10), 21 + sizes[i] + 17 * records);
    }
}

static void two_encryptions_have_different_salts(void **state) {
    (void)state;
    succeeds("aesflow encrypt -k key -o a plain && aesflow encrypt -k key -o b plain && "
             "! cmp -s -n 16 a b");
}

static void lack_of_randomness_is_fatal(void **state) {
    (void)state;
    static const char config[] = "openssl_conf=a\n[a]\nrandom=b\n[b]\nrandom=NO-SUCH-GENERATOR\n";
    write_file("config", config, strlen(config));
    refuses(1, "random", "OPENSSL_CONF=config aesflow encrypt -k key -o out plain");
    refuses(1, "random", "OPENSSL_CONF=config aesflow encrypt -K " KEY_256 " -o out plain");
    refuses(1, "random", "OPENSSL_CONF=config aesflow keygen --bits 256 -o out");
    assert_folder("config key plain");
}

static void damage_and_a_wrong_key_exit_1_and_leave_no_plaintext(void **state) {
    (void)state;
    static const char *const damage[] = {
        "head -c 0 sealed",
        "head -c 21 sealed",
        "head -c 65557 sealed",
        "head -c -1 sealed",
        "cat sealed key",
        ("head -c 21 sealed; tail -c +65558 sealed | head -c 65536;"
         "tail -c +22 sealed | head -c 65536; tail -c +131094 sealed"),
    };
    write_noise("in", 2 * RECORD_DATA + 100);
    succeeds("aesflow encrypt -k key -o sealed in");
    for (size_t i = 0; i < COUNT(damage); i++)
        refuses(1, "damaged: ", "{ %s; } > damaged; aesflow decrypt -k key -o out damaged",
                damage[i]);
    refuses(1, "key", "aesflow decrypt -K " IV " sealed");
    assert_string_equal(printed(), "");
    assert_folder("damaged in key plain sealed");
}

static void foreign_files_get_their_likely_cause(void **state) {
    (void)state;
    succeeds("openssl enc -aes-128-ctr -pbkdf2 -iter 1 -k secret -in plain -out salted");
    refuses(1, "with a password", "aesflow decrypt -k key salted");
    refuses(1, "with a password", "aesflow decrypt -k key " CTR " salted");
    refuses(1, "with a password", "base64 salted | aesflow decrypt -k key");
    refuses(1, "a raw mode", "aesflow encrypt -k key " CTR " plain | aesflow decrypt -k key");
}

static void advice_never_leads_to_noise(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"key is wrong", "aesflow decrypt -K " IV " sealed"},
        {"truncated", "head -c 30 sealed | aesflow decrypt -k key"},
        {"text", "base64 sealed | aesflow decrypt -k key"},
        {"text", "od -An -tx1 sealed | aesflow decrypt -k key"},
        {"text", "base64 sealed | iconv -t UTF-16 | aesflow decrypt -k key"},
    };
    succeeds("aesflow encrypt -k key -o sealed plain");
    for (size_t i = 0; i < COUNT(cases); i++) {
        refuses(1, cases[i][0], "%s", cases[i][1]);
        assert_null(strcasestr(complained(), "ctr"));
    }
}

static void keygen_makes_a_new_usable_key_of_the_size_asked_for(void **state) {
    (void)state;
    static const struct {
        const char *option;
        size_t digits;
    } sizes[] = {{"", 32}, {"--bits 128", 32}, {"--bits 192", 48}, {"--bits=256", 64}};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        succeeds("rm -f a; aesflow keygen %s -o a && aesflow keygen %s > b && cat b",
                 sizes[i].option, sizes[i].option);
        assert_int_equal(strspn(printed(), "0123456789abcdef"), sizes[i].digits);
        assert_string_equal(printed() + sizes[i].digits, "\n");
        succeeds(
            "[ $(head -c 16 a) != $(head -c 16 b) ] && [ $(tail -c 17 a) != $(tail -c 17 b) ]");
    }
    succeeds("aesflow keygen > a; aesflow encrypt -k a plain | aesflow decrypt -k a | cmp - plain");
}

static void selftest_shows_a_block_and_its_latency(void **state) {
    (void)state;
    succeeds("aesflow selftest -v");
    assert_contains(printed(), "in       00112233445566778899aabbccddeeff");
    assert_contains(printed(), "out      69c4e0d86a7b0430d8cdb78070b4c55a");
    assert_contains(printed(), "selftest passed");
    assert_contains(printed(), "ms there and back");
    succeeds("aesflow selftest -v -d SIM | grep -o '[0-9]* clock cycles'");
    assert_in_range(strtoul(printed(), NULL, 10), 10, 100);
}

static void selftest_covers_each_size_and_direction(void **state) {
    (void)state;
    succeeds("aesflow selftest -v | awk '$1 == \"ok\" { print $2, $3, $5 }' | sort -u | "
             "diff - <(printf '%%s\\n' {cbc,ctr,ecb}' '{128,192,256}' '{de,en}crypting "
             "'gcm '{128,256}' decrypting')");
}

static void bench_gives_each_mode_size_and_direction_a_rate(void **state) {
    (void)state;
    succeeds("aesflow bench | sed -nE 's| +[0-9.]*[1-9][0-9.]* MB/s$||p' | sort | "
             "diff - <(printf '%%s\\n' {gcm{,', 256-bit key'},ecb,cbc{,', decrypting'},"
             "{ctr,'ecb, decrypting'}{,', '{192,256}'-bit key'}}{,', one thread'} | sort)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(default_mode_reads_the_example_of_rfc_8188),
        COMMAND_TEST(default_mode_writes_64_kib_records_and_reads_them_back),
        COMMAND_TEST(two_encryptions_have_different_salts),
        COMMAND_TEST(lack_of_randomness_is_fatal),
        COMMAND_TEST(damage_and_a_wrong_key_exit_1_and_leave_no_plaintext),
        COMMAND_TEST(foreign_files_get_their_likely_cause),
        COMMAND_TEST(advice_never_leads_to_noise),
        COMMAND_TEST(keygen_makes_a_new_usable_key_of_the_size_asked_for),
        COMMAND_TEST(selftest_shows_a_block_and_its_latency),
        COMMAND_TEST(selftest_covers_each_size_and_direction),
        COMMAND_TEST(bench_gives_each_mode_size_and_direction_a_rate),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
