/* The command line: help, options, keys and IVs, and what a mistake is told. */
#include <string.h>

#include "aesflow.h"
#include "command.h"

static void help_fits_one_screen_and_has_examples(void **state) {
    (void)state;
    static const char *const ways[] = {"--help", "-h", "help", "encrypt -k key --help"};
    for (size_t i = 0; i < COUNT(ways); i++) {
        succeeds("aesflow %s", ways[i]);
        assert_contains(printed(), "Examples:");
    }
    size_t lines = 0;
    for (const char *at = printed(); *at; at += strcspn(at, "\n") + 1, lines++)
        assert_in_range(strcspn(at, "\n"), 0, 80);
    assert_in_range(lines, 1, 23);
    refuses(2, "Usage:", "aesflow");
}

static void version_is_that_of_the_header(void **state) {
    (void)state;
    succeeds("aesflow --version");
    assert_string_equal(printed(), "aesflow " AESFLOW_VERSION "\n");
    refuses(1, "No space left", "aesflow --version > /dev/full");
}

static void misuse_exits_2_and_names_the_mistake(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"unknown command 'encrpyt'", "encrpyt"},
        {"command comes first", "-k key encrypt"},
        {"no key", "encrypt plain"},
        {"give the key once", "encrypt -k key -K " KEY " plain"},
        {"-o is given twice", "encrypt -k key -o a -o b plain"},
        {"-o needs a value", "encrypt -k key plain -o"},
        {"-o has an empty value", "encrypt -k key -o '' plain"},
        {"--force takes no value", "encrypt -k key --force=no plain"},
        {"unknown option -z", "encrypt -z"},
        {"write -iv as --iv", "encrypt -k key -iv " IV},
        {"write -out as -o", "encrypt -k key -out plain"},
        {"write -in FILE as FILE", "encrypt -k key -in plain"},
        {"-o needs a value", "encrypt -k key -o --force plain"},
        {"-k needs a value", "encrypt -k -o out plain"},
        {"-o names the output", "encrypt -k key plain out"},
        {"write --in FILE as FILE", "encrypt -k key --in plain"},
        {"unknown mode 'xts'; choose gcm, ctr, cbc or ecb", "encrypt -k key -m xts plain"},
        {"with a new random one", "encrypt -k key -m cbc plain"},
        {"give the one that encrypted", "decrypt -k key -m cbc plain"},
        {"needs --iv", "encrypt -k key -m ctr plain"},
        {"gcm takes no IV", "encrypt -k key --iv " IV " plain"},
        {"ecb takes no IV", "encrypt -k key -m ecb --iv " IV " plain"},
        {"only for -m cbc or ecb", "encrypt -k key --no-pad plain"},
        {"unknown format 'age'; choose rfc8188 or cobblestone",
         "encrypt -k key --format age plain"},
        {"--format is only for -m gcm", "encrypt -k key -m ecb --format rfc8188 plain"},
        {"--context is only for -m gcm", "encrypt -K " KEY_256 " " CTR " --context a plain"},
        {"add --format cobblestone", "encrypt -k key --context a -o out plain"},
        {"RFC 8188 has none", "encrypt -K " KEY_256 " --format rfc8188 --context a plain"},
        {"--context needs a value", "encrypt -K " KEY_256 " --context --force plain"},
        {"192-bit key has no authenticated format", "encrypt -K " KEY_192 " -o out plain"},
        {"192-bit key has no", "decrypt -K " KEY_192 " --format cobblestone plain"},
        {"192-bit key has no", "encrypt -K " KEY_192 " --format rfc8188 plain"},
        {"--bits is 128, 192 or 256, not '32'", "keygen --bits 32 -o new"},
        {"not '256x'", "keygen --bits=256x"},
        {"--bits is not an option", "encrypt -k key --bits 256 plain"},
        {"both come from standard input", "encrypt -k - < key"},
        {"--force is not an option", "keygen --force -o key"},
        {"nosuch", "encrypt -k key -d nosuch -o out plain"},
        {"name the board", "load"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        refuses(2, cases[i][0], "aesflow %s", cases[i][1]);
    assert_folder("key plain");
}

static void bad_keys_and_ivs_are_refused_with_the_cause(void **state) {
    (void)state;
    static const int lengths[] = {4, 16, 31, 33, 47, 63};
    for (size_t i = 0; i < COUNT(lengths); i++) {
        refuses(2, "hex digits; it needs 32", "aesflow encrypt -K %.*s plain", lengths[i], KEY KEY);
        refuses(2, "the IV has", "aesflow encrypt -k key -m ctr --iv %.*s plain", lengths[i],
                KEY KEY);
    }
    refuses(2, "whatever the size of the key", "aesflow encrypt -K " KEY_256 " -m cbc --iv " IV IV);
    refuses(1, "two 128-bit keys or one 256-bit key",
            "cat key key > k; aesflow encrypt -k k plain");
    refuses(2, "For the file of that name, write -k", "aesflow encrypt -K key plain");
    refuses(2, "character 32 is not", "aesflow encrypt -K %.31sg plain", KEY);
    refuses(2, "character 32 is not", "aesflow encrypt -k key -m ctr --iv %.31sg plain", KEY);
    refuses(1, "'k' has 31 hex digits", "echo %.31s > k; aesflow encrypt -k k plain", KEY);
    refuses(1, "printable text", "printf 'YELLOW SUBMARINE' > k; aesflow encrypt -k k plain");
    refuses(1, "longer than 4096", "aesflow encrypt -k /dev/zero plain");
    refuses(1, "key file 'absent': No such file", "aesflow encrypt -k absent plain");
}

static void key_in_the_wrong_place_is_not_echoed(void **state) {
    (void)state;
    refuses(1, "-K takes hex", "aesflow encrypt -k " KEY " plain");
    refuses(2, "unknown option --key\n", "aesflow encrypt --key=" KEY " plain");
    refuses(2, "too many", "aesflow encrypt plain " KEY);
    refuses(2, "looks like a key", "aesflow " KEY);
    refuses(1, "-K takes hex", "aesflow encrypt -k $(sed 's/../&-/g; s/-$//' key) plain");
    refuses(1, "-K takes hex", "aesflow encrypt -k \"$(sed 's/../0X&\\t/g' key)\" plain");
    refuses(1, "-K takes hex", "aesflow encrypt -k $'\\xef\\xbb\\xbf%.31s\\r' plain", KEY);
    refuses(1, "'2031-01-02-030405-1'", "aesflow encrypt -k key 2031-01-02-030405-1");
    /* Digits 16 to 19 of KEY, read as a record size. */
    refuses(1, "text", "aesflow decrypt -K " IV " key");
    assert_null(strstr(complained(), "1633838647"));
}

static void key_is_not_echoed_from_any_place_in_any_spelling(void **state) {
    (void)state;
    static const char *const spellings[] = {KEY, KEY_BASE64, KEY_192, KEY_256, KEY_256_BASE64};
    static const struct {
        int status;
        const char *words;
    } places[] = {
        {1, "encrypt -k $K plain"},
        {1, "encrypt -k key $K"},
        {1, "encrypt -k key -o $K/out plain"},
        {2, "encrypt -k key -d $K plain"},
        {2, "encrypt -k key -d sim:$K plain"},
        {2, "encrypt -k key --$K plain"},
        {2, "encrypt -k key -m $K plain"},
        {2, "encrypt -k key --format $K plain"},
        {2, "keygen --bits $K"},
    };
    for (size_t i = 0; i < COUNT(spellings); i++)
        for (size_t j = 0; j < COUNT(places); j++)
            refuses(places[j].status, "looks like a key", "K=%s; aesflow %s", spellings[i],
                    places[j].words);
    refuses(2, "the IV is not", "aesflow encrypt -k key -m ctr --iv " KEY_BASE64 " plain");
    refuses(2, "looks like a key", "AESFLOW_DEVICE=" KEY_BASE64 " aesflow selftest");
    refuses(2, "name the board", "aesflow load " KEY_BASE64);
    succeeds(": > " KEY_BASE64);
    refuses(1, "already exists", "aesflow keygen -o " KEY_BASE64);
    refuses(1, "is empty", "aesflow encrypt -k " KEY_BASE64 " plain");
    refuses(1, "is empty", "aesflow decrypt -k key " KEY_BASE64);
    refuses(1, "'20241225143000.dat': No such", "aesflow encrypt -k 20241225143000.dat plain");
}

static void key_may_come_from_any_kind_of_file(void **state) {
    (void)state;
    write_hex("raw", KEY);
    succeeds("aesflow encrypt -K " KEY " -o sealed plain");
    succeeds("aesflow decrypt -k raw sealed | cmp - plain");
    succeeds("aesflow decrypt -k - sealed < key | cmp - plain");
    succeeds("aesflow decrypt -k <(iconv -t UTF-16 key) sealed | cmp - plain");
    succeeds("aesflow decrypt -k <(base64 raw) sealed | cmp - plain");
    succeeds("aesflow decrypt -k <(head -c 32 key) sealed | cmp - plain");
    refuses(0, "read as 32 raw bytes, a 256-bit key",
            "aesflow encrypt -k <(printf '\\xe9'; head -c 31 key) plain");
}

static void dash_is_the_standard_stream_and_options_may_follow_the_file(void **state) {
    (void)state;
    succeeds("POSIXLY_CORRECT=1 aesflow encrypt plain -k key -o - > ./-sealed");
    succeeds("aesflow decrypt - -k key < ./-sealed | cmp - plain");
    succeeds("aesflow decrypt -k key -- -sealed | cmp - plain");
    succeeds("aesflow decrypt -k key -o -opened ./-sealed && cmp ./-opened plain");
}

static void abbreviations_of_the_last_release_keep_their_meaning(void **state) {
    (void)state;
    succeeds(": > out; aesflow encrypt -k key -m ctr --i " IV " -o out --fo plain");
    succeeds("aesflow decrypt -k key " CTR " -o plain --for out");
}

static void environment_sets_the_default_device(void **state) {
    (void)state;
    refuses(2, "AESFLOW_DEVICE", "AESFLOW_DEVICE=nosuch aesflow selftest");
    succeeds("AESFLOW_DEVICE=nosuch aesflow selftest -d sim");
}

static void names_are_shown_as_text(void **state) {
    (void)state;
    refuses(1, "'a\\x1b[2J\\x0ab\\xc2\\x9b\\xff\\xe2\\x80\\xae\xc3\xa9'",
            "aesflow encrypt -k key $'a\\e[2J\\nb\\xc2\\x9b\\xff\\xe2\\x80\\xae\\xc3\\xa9'");
}

static void completion_offers_what_fits(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"de", "decrypt devices\n"},
        {"encrypt -m ", "gcm ctr cbc ecb\n"},
        {"decrypt --format ", "rfc8188 cobblestone\n"},
        {"keygen --bits 2", "256\n"},
        {"load --bits 256 --inverse ecp5-evn:j", "jtag\n"},
        {"encrypt --no-v", "--no-verify\n"},
        {"bench -d hx8k:s", "spi\n"},
        {"load --flash ecp5-evn:j", "jtag\n"},
        {"encrypt -K ", "\n"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        succeeds(
            ". \"$(dirname \"$(command -v aesflow)\")/../completion.bash\"; COMP_LINE='aesflow %s';"
            "COMP_POINT=${#COMP_LINE}; _aesflow; echo \"${COMPREPLY[*]}\"",
            cases[i][0]);
        assert_string_equal(printed(), cases[i][1]);
    }
}

static void manual_and_completion_name_every_option_of_the_help(void **state) {
    (void)state;
    succeeds("for option in $(aesflow --help | grep -oE '[ [(]--?[a-zA-Z][a-z-]*' | cut -c2-); do "
             "grep -qF -- \"${option//-/\\\\-}\" \"$SOURCE/driver/cli/aesflow.1\" || exit; "
             "grep -qE -- \"[ ']$option[ '\\\"]\" \"$SOURCE/driver/cli/completion.bash\" || exit; "
             "grep -qF -- \"$option\" \"$SOURCE/docs/command.md\" || exit; echo $option; done");
    assert_contains(printed(), "--no-verify");
}

static void every_mode_is_documented_completed_and_self_tested(void **state) {
    (void)state;
    succeeds(
        "cd \"$SOURCE\"; help=$(aesflow --help); examples=$(aesflow selftest -v);"
        "for mode in $(aesflow encrypt -m none 2>&1 | sed -n 's/.*choose//; s/,\\| or//gp'); do "
        "grep -qw $mode <<< $help && grep -q \"^ok  $mode \" <<< $examples && "
        "grep -qF \"fB$mode\" driver/cli/aesflow.1 && grep -qw $mode docs/command.md && "
        "grep -qw $mode driver/cli/completion.bash || exit; echo $mode; done");
    assert_contains(printed(), "ecb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        COMMAND_TEST(help_fits_one_screen_and_has_examples),
        COMMAND_TEST(version_is_that_of_the_header),
        COMMAND_TEST(misuse_exits_2_and_names_the_mistake),
        COMMAND_TEST(bad_keys_and_ivs_are_refused_with_the_cause),
        COMMAND_TEST(key_in_the_wrong_place_is_not_echoed),
        COMMAND_TEST(key_is_not_echoed_from_any_place_in_any_spelling),
        COMMAND_TEST(key_may_come_from_any_kind_of_file),
        COMMAND_TEST(dash_is_the_standard_stream_and_options_may_follow_the_file),
        COMMAND_TEST(abbreviations_of_the_last_release_keep_their_meaning),
        COMMAND_TEST(environment_sets_the_default_device),
        COMMAND_TEST(names_are_shown_as_text),
        COMMAND_TEST(completion_offers_what_fits),
        COMMAND_TEST(manual_and_completion_name_every_option_of_the_help),
        COMMAND_TEST(every_mode_is_documented_completed_and_self_tested),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
