/* Which format and cipher a key and the options mean, and what a file of the other one is told. */
#include <stdlib.h>
#include <string.h>

#include "command.h"

#define LONG "-K " KEY_256

enum { COBBLESTONE_HEADER = 56, CHUNK = 16384, TAG = 16, RFC8188_HEADER = 21, DELIMITER = 1 };
enum {
    AS_RFC8188 = RFC8188_HEADER + PLAIN_BYTES + DELIMITER + TAG,
    AS_COBBLESTONE = COBBLESTONE_HEADER + PLAIN_BYTES + TAG
};

/* Written by Python's cryptography, under the key 00 01 ... 1f. */
static void long_key_reads_another_writer_s_cobblestone_in_any_spelling(void **state) {
    (void)state;
    static const char hex[] = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";
    static const char *const keys[] = {"-k raw", "-k <(base64 raw)", "-k <(od -An -tx1 -w8 raw)",
                                       "-K AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8"};
    write_hex("raw", hex);
    write_hex("example", "5d858a225715036c5a3ca46a6735a75796efb80a2a0ccf2d00dba5e1a2c56bdfc21006d4"
                         "55d1dfa8a2f367c8c66408e361c21b04a6fc7c26d29ff4b64aa6be7cb37abb120afcbbcc"
                         "f6d8cffccf");
    for (size_t i = 0; i < COUNT(keys); i++) {
        succeeds("aesflow decrypt %s example", keys[i]);
        assert_string_equal(printed(), "hello");
    }
}

static void key_picks_the_format_unless_one_is_named(void **state) {
    (void)state;
    static const struct {
        const char *options;
        size_t bytes;
    } cases[] = {
        {"-k key --format rfc8188", AS_RFC8188},
        {"-k key --format cobblestone", AS_COBBLESTONE},
        {LONG, AS_COBBLESTONE},
        {LONG " --format=Cobblestone", AS_COBBLESTONE},
        {LONG " --format RFC8188", AS_RFC8188},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        succeeds("aesflow encrypt %s plain | tee sealed | aesflow decrypt %s | cmp - plain && "
                 "wc -c < sealed",
                 cases[i].options, cases[i].options);
        assert_int_equal(strtoul(printed(), NULL, 10), cases[i].bytes);
    }
}

static void all_of_a_long_key_counts_in_either_format(void **state) {
    (void)state;
    static const char *const formats[] = {"rfc8188", "cobblestone"};
    for (size_t i = 0; i < COUNT(formats); i++) {
        succeeds("aesflow encrypt " LONG " --format %s plain > sealed", formats[i]);
        refuses(1, "key is wrong", "aesflow decrypt -K %.63s0 --format %s sealed", KEY_256,
                formats[i]);
        assert_null(strstr(complained(), "--format"));
        refuses(1, "key is wrong", "aesflow decrypt -K %.32s --format %s sealed", KEY_256,
                formats[i]);
    }
}

static void file_of_the_other_format_is_told_a_flag_that_works(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"-k key", "--format cobblestone"},
                                           {LONG, "--format rfc8188"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *key = cases[i][0];
        const char *flag = cases[i][1];
        succeeds("aesflow encrypt %s %s plain > sealed", key, flag);
        refuses(1, flag, "aesflow decrypt %s -o out sealed", key);
        succeeds("aesflow decrypt %s %s sealed | cmp - plain", key, flag);
    }
    refuses(1, "try --format rfc8188 without --context",
            "aesflow decrypt " LONG " --context a sealed");
    refuses(1, "try --format cobblestone",
            "aesflow encrypt " LONG " plain | aesflow decrypt " LONG " --format rfc8188");
    assert_folder("key plain sealed");
}

static void context_must_be_the_same_bytes(void **state) {
    (void)state;
    succeeds("aesflow encrypt " LONG " --context 'a caf\xc3\xa9' -o sealed plain");
    succeeds("aesflow decrypt " LONG " --context='a caf\xc3\xa9' sealed | cmp - plain");
    refuses(1, "needs a context", "aesflow decrypt " LONG " -o out sealed");
    refuses(1, "context is wrong", "aesflow decrypt " LONG " --context 'a cafe' -o out sealed");
    refuses(1, "context is wrong", "aesflow decrypt " LONG " --context " KEY " -o out sealed");
    assert_folder("key plain sealed");
    succeeds("aesflow encrypt -K " KEY " --context '' plain | aesflow decrypt -K " KEY
             " | cmp - plain");
    succeeds("aesflow encrypt " LONG " --context '' plain | aesflow decrypt " LONG
             " | cmp - plain");
    succeeds("aesflow encrypt " LONG " --context=--force plain | "
             "aesflow decrypt " LONG " --context=--force | cmp - plain");
}

static void damaged_cobblestone_gets_its_cause_and_leaves_no_plaintext(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"empty", "head -c 0 sealed"},
        {"truncated", "head -c 40 sealed"},
        {"truncated", "head -c 16456 sealed"}, /* the header and one chunk */
        {"truncated", "head -c -1 sealed"},
        {"extended", "cat sealed key"},
        {"text", "base64 sealed"},
    };
    write_noise("in", 2 * CHUNK + 1);
    succeeds("aesflow encrypt " LONG " -o sealed in");
    for (size_t i = 0; i < COUNT(cases); i++) {
        refuses(1, cases[i][0], "%s > damaged; aesflow decrypt " LONG " -o out damaged",
                cases[i][1]);
        assert_null(strstr(complained(), "--format"));
        assert_null(strstr(complained(), "raw"));
    }
    assert_folder("damaged in key plain sealed");
    refuses(1, "only a part", "head -c -1 sealed | aesflow decrypt " LONG " > part");
    succeeds("head -c %d in | cmp - part", 2 * CHUNK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(long_key_reads_another_writer_s_cobblestone_in_any_spelling),
        COMMAND_TEST(key_picks_the_format_unless_one_is_named),
        COMMAND_TEST(all_of_a_long_key_counts_in_either_format),
        COMMAND_TEST(file_of_the_other_format_is_told_a_flag_that_works),
        COMMAND_TEST(context_must_be_the_same_bytes),
        COMMAND_TEST(damaged_cobblestone_gets_its_cause_and_leaves_no_plaintext),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
