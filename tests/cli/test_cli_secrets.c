/* Which words are kept out of messages. */
#include <openssl/evp.h>
#include <stdio.h>
#include <string.h>

#include "cli/key.h"
#include "cli/secret.h"
#include "command.h"

static void keys_are_hidden_however_they_are_written(void **state) {
    (void)state;
    static const char *const words[] = {
        KEY,
        "2b7e151628aed2a6",
        "2b7e151628aed2a6abf7158809cf4f3",
        "2b7e1516z8aed2a6abf7l58809cf4f3c",
        "00000000000000000000000000000000",
        "00:01:02:03:04:05:06:07:08:09:10:11:12:13:14:15",
        "{0x2b, 0x7e, 0x15, 0x16, 0x28, 0xae, 0xd2, 0xa6, 0xabf71588, 0x09cf4f3c}",
        "\\x2b\\x7e\\x15\\x16\\x28\\xae\\xd2\\xa6\\xab\\xf7\\x15\\x88\\x09\\xcf\\x4f\\x3c",
        "[43, 126, 21, 22, 40, 174, 210, 166, 171, 247, 21, 136, 9, 207, 79, 60]",
        ("/home/user/" KEY ".txt"),
        ("key=" KEY),
        ("hx8k:uart@" KEY),
        "keys/2b:7e:15:16:28:ae:d2:a6:ab:f7:15:88:09:cf:4f:3c",
        KEY_BASE64,
        (KEY_BASE64 "=="),
        (" '" KEY_BASE64 "'\r"),
        ("./" KEY_BASE64),
        ("/home/user/" KEY_BASE64 ".txt"),
        ("--" KEY_BASE64),
        (KEY_BASE64 "_old"),
        ("hx8k@" KEY_BASE64),
        "K34VFiiu0qar9xWICc9PP",
        "K34VFiiu0qar9xWICc9PPB",
        "K34VFiiu/qarexWICcePP",
        "AAECAwQFBgcICQoLDA0ODw",
        "AAAAAAAAAAAAAAAAAAAAAA",
        "_____________________w",
        "/////////////////////w==",
        "yqdlZ-tYemfogSmv7Ws5PQ",
        "BO3ZVPxUlnLORbVGMpbT1Q",
        KEY_192,
        ("keys/" KEY_192 ".txt"),
        ("--key=0x" KEY_256),
        "603deb1015ca71be2b73aef0857d7781\n1f352c073b6108d72d9810a30914dff4",
        ("./" KEY_256_BASE64),
        ("base64:" KEY_256_BASE64 "="),
        "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA",
        "/////////////////////////////////////////w8",
        "\x8e\x73\xb0\xf7\xda\x0e\x64\x52\xc8\x10\xf3\x2b\x80\x90\x79\xe5\x62\xf8\xea\xd2",
        "/home/user/keys/\x60\x3d\xeb\x10\x15\xca\x71\xbe\x2b\x73\xae\xf0\x85\x7d\x77\x81\x1f",
        "\x14\xdf\xf4\x60",
        "AAECAwQFBgcICQoLDA0ODxAREhMUFRYX",
        "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8",
        "\x2b\x7e\x15\x16\x28\xae\xd2\xa6\xab\xf7\x15\x88\x09\xcf\x4f\x3c",
        "\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e\x0f",
    };
    for (size_t i = 0; i < COUNT(words); i++)
        if (!looks_secret(words[i]))
            fail_msg("word %zu is shown: %s", i, words[i]);
}

static void names_are_shown(void **state) {
    (void)state;
    static const char *const words[] = {
        "",
        "20241225143000.dat",
        "20241225143000123456",
        "data20241225143000.bak",
        "db-20241225143000.db",
        "20241225143000-20241226143000.dat",
        "2024-12-25T14:30:00+01:00.log",
        "IMG_20241225_143000.jpg",
        "2024/12/25/20241225143000.aes",
        "quarterly-report-2024-final-1.md",
        "/home/user/Documents/Reports/2024/Quarterly.pdf",
        "r\xe9sum\xe9 d\xe9taill\xe9 de l'\xe9quipe.odt",
        "application_server.log",
        "internal-documents-old",
        "QuarterlyReportSummary",
        "Documents/Reports/2024/Quarterly",
        "backup-2024-12-25-full.tar.gz",
        "linux-6.1.0-18-amd64_x86_64.tar.xz",
        "/tmp/tmp.7FOLcFPo5q/missing.txt",
        "/tmp/aesflow-test-Xy3kQp/work/out",
        "/usr/share/man/man1/pg_dump.1.gz",
        "/home/alice/backup/new-keys.tar",
        "/tmp/tmpq3x9k1zb/missing",
        "/tmp/tmp7_w2kq8z/out.aes",
        "ulx3s-85f:fifo@FT4X1ABC",
        "r\xe9sum\xe9 final.docx",
        "\xe6\x97\xa5\xe6\x9c\xac\xe8\xaa\x9e-notes.",
    };
    for (size_t i = 0; i < COUNT(words); i++)
        assert_string_equal(unless_secret(words[i]), words[i]);
}

static void what_would_be_taken_as_a_key_is_hidden_even_if_it_spells_words(void **state) {
    (void)state;
    static const char *const keys[] = {"application_server_log", "QuarterlyReportPreview",
                                       "Documents/Reports/Draw",
                                       "the_quarterly_report_of_the_sales_dept_news"};
    static const char *const surroundings[][2] = {
        {"", ""}, {"\xef\xbb\xbf", "\r\n"}, {"key=", ""}, {"hx8k@", ""}, {"", ".txt"}};
    for (size_t i = 0; i < COUNT(keys); i++) {
        aesflow_key key;
        key_problem problem;
        assert_true(key_parse_word(&key, &problem, keys[i]));
        for (size_t j = 0; j < COUNT(surroundings); j++) {
            char word[64];
            snprintf(word, sizeof word, "%s%s%s", surroundings[j][0], keys[i], surroundings[j][1]);
            if (!looks_secret(word))
                fail_msg("shown: %s", word);
        }
    }
    assert_true(looks_secret("keys/application_server_log/out"));
    assert_true(looks_secret("--QuarterlyReportPreview"));
    assert_true(looks_secret("sixteen raw \xff..."));
}

/* 192 bits in base64 are not taken as a key, so they go by looks, and may pass for a name. */
static void random_keys_of_each_size_are_hidden(void **state) {
    (void)state;
    enum { TRIALS = 3000, MOST_SHOWN = 6, LONGEST = 32 };
    rng noise = rng_new(__func__);
    for (size_t len = 16; len <= LONGEST; len += 8) {
        size_t shown = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            uint8_t key[LONGEST];
            char word[2 * LONGEST + 1];
            rng_fill(&noise, key, len);
            assert_true(looks_secret(hex_encode(word, key, len)));
            EVP_EncodeBlock((uint8_t *)word, key, (int)len);
            assert_true(!strchr(word, '=') || looks_secret(word));
            word[strcspn(word, "=")] = '\0';
            shown += !looks_secret(word);
        }
        assert_in_range(shown, 0, len == KEY_192_BYTES ? MOST_SHOWN : 0);
    }
}

static void random_keys_are_hidden_inside_a_path(void **state) {
    (void)state;
    enum { TRIALS = 1000, MOST_SHOWN = 2 };
    rng noise = rng_new(__func__);
    for (size_t len = KEY_128_BYTES; len <= KEY_256_BYTES; len *= 2) {
        size_t shown = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            uint8_t key[KEY_256_BYTES];
            char base64[2 * KEY_256_BYTES];
            char path[2 * sizeof base64];
            rng_fill(&noise, key, len);
            EVP_EncodeBlock((uint8_t *)base64, key, (int)len);
            base64[strcspn(base64, "=")] = '\0';
            snprintf(path, sizeof path, "/home/user/keys/%s/out.txt", base64);
            shown += !looks_secret(path);
        }
        assert_in_range(shown, 0, MOST_SHOWN);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_are_hidden_however_they_are_written),
        cmocka_unit_test(names_are_shown),
        cmocka_unit_test(what_would_be_taken_as_a_key_is_hidden_even_if_it_spells_words),
        cmocka_unit_test(random_keys_of_each_size_are_hidden),
        cmocka_unit_test(random_keys_are_hidden_inside_a_path),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
