#include "secret.h"

#include <ctype.h>
#include <string.h>

#include "key.h"

#define DIGITS "0123456789"
#define LOWER "abcdefghijklmnopqrstuvwxyz"
#define UPPER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define VOWELS "aeiouyAEIOUY"
#define HEX DIGITS "abcdefABCDEF"
#define BASE64_STANDARD DIGITS LOWER UPPER "+/"
#define BASE64_URL DIGITS LOWER UPPER "-_"
#define BASE64 BASE64_STANDARD "-_"

typedef struct {
    size_t bytes;
    const char *endings; /* of its base64, whose spare bits are zero */
    size_t least_noise;  /* in its base64: see noise_in(). Two thirds of random text are noise */
} key_looks;

static const key_looks keys[] = {
    {KEY_128_BYTES, "AQgw", 2},
    {KEY_192_BYTES, BASE64, 8},
    {KEY_256_BYTES, "AEIMQUYcgkosw048", 11},
};
#define KEY_COUNT (sizeof keys / sizeof keys[0])

/* What the command would take as a key is one, even if it spells words. */

static bool parses_as_key(const char *at, size_t len) {
    aesflow_key key;
    key_problem problem;
    const bool parses = key_parse_file(&key, &problem, (const uint8_t *)at, len);
    explicit_bzero(&key, sizeof key);
    return parses;
}

/* A run that stops inside a name, as "/usr/share/man/man1/pg" does at '_', goes by its looks. */
static bool a_run_parses_as_key(const char *word, const char *alphabet) {
    for (const char *at = word; *at; at += strcspn(at, alphabet)) {
        const size_t run = strspn(at, alphabet);
        const bool stops_inside_a_name = at[run] == '-' || at[run] == '_';
        if (!stops_inside_a_name && parses_as_key(at, run))
            return true;
        at += run;
    }
    return false;
}

/* Hex. A date is all digits and a word all letters, while a key keeps changing between the two. */

enum {
    WHOLE_KEY_DIGITS = 32,
    MOST_OF_A_KEY_DIGITS = 26,
    HALF_A_KEY_DIGITS = 15,
    LEAST_CHANGES = 4,
    MOST_SLIPS = 2
};

typedef struct {
    size_t digits;
    size_t changes; /* between a letter and a decimal digit */
    size_t slips;   /* what belongs to a name, or was mistyped */
    size_t marks;   /* what a key may be spelt with, but so may a date */
    char last_digit;
} hex_tally;

static void tally(hex_tally *sum, const char *at) {
    const unsigned char c = (unsigned char)*at;
    if (c == '0' && tolower((unsigned char)at[1]) == 'x')
        return;
    if (isxdigit(c)) {
        const bool changed = !isdigit(c) != !isdigit((unsigned char)sum->last_digit);
        sum->changes += sum->digits > 0 && changed;
        sum->digits++;
        sum->last_digit = *at;
    } else if (!strchr(" :,xX", c)) {
        const bool slip = isalpha(c) || c == '/';
        sum->slips += slip;
        sum->marks += !slip;
    }
}

static bool is_hex_key(const char *word) {
    hex_tally sum = {0};
    for (const char *at = word; *at; at++)
        tally(&sum, at);
    if (sum.digits >= WHOLE_KEY_DIGITS - MOST_SLIPS && sum.slips == 0)
        return true;
    const size_t doubts = sum.slips + sum.marks;
    return sum.digits >= HALF_A_KEY_DIGITS && doubts <= MOST_SLIPS &&
           sum.changes >= LEAST_CHANGES / 2 + doubts;
}

static bool starts_hex_key(const char *at) {
    hex_tally sum = {0};
    if (strspn(at, HEX) >= MOST_OF_A_KEY_DIGITS)
        return true;
    for (; *at && sum.slips <= MOST_SLIPS && sum.digits < WHOLE_KEY_DIGITS; at++)
        tally(&sum, at);
    return sum.digits >= MOST_OF_A_KEY_DIGITS && sum.changes >= LEAST_CHANGES;
}

/* Base64. Many a name is in its alphabet, but a name is made of words and numbers. */

enum { LEAST_WORD = 3, LONGEST_WORD = 20, MOST_CONSONANTS = 4, LEAST_NUMBER = 2 };
enum { MOST_OF_A_KEY_CHARACTERS = 18, LONGEST_KEY_CHARACTERS = BASE64_CHARACTERS(KEY_256_BYTES) };

static bool can_be_said(const char *letters, size_t len) {
    for (size_t at = 0; at + MOST_CONSONANTS < len; at++)
        if (strcspn(letters + at, VOWELS) > MOST_CONSONANTS)
            return false;
    return strcspn(letters, VOWELS) < len;
}

/* The length of a temporary folder's name, as Python makes them, or 0 if there is none. */
static size_t temporary_folder_at(const char *here) {
    const size_t len = strcspn(here, "/");
    return len == strlen("tmpXXXXXXXX") && strncmp(here, "tmp", strlen("tmp")) == 0 ? len : 0;
}

/* The length of the word, number or separator at text[at], or 0 if there is none. */
static size_t sense_at(const char *text, size_t at) {
    const char *here = text + at;
    const unsigned char before = at > 0 ? (unsigned char)here[-1] : ' ';
    if (strchr("/-_", *here))
        return before != (unsigned char)*here;
    const size_t folder = temporary_folder_at(here);
    if (folder > 0)
        return folder;
    const size_t digits = strspn(here, DIGITS);
    if (digits > 0)
        return digits >= LEAST_NUMBER || !isalnum((unsigned char)here[1]) ? digits : 0;

    const size_t capitals = strspn(here, UPPER);
    const size_t small = capitals <= 1 ? strspn(here + capitals, LOWER) : 0;
    const size_t letters = capitals + small;
    const bool stands_apart = !isalnum(before) && !isalpha((unsigned char)here[letters]);
    const bool is_word = small >= LEAST_WORD && can_be_said(here, letters);
    return (stands_apart && capitals <= LONGEST_WORD) || is_word ? letters : 0;
}

/* How many of the characters are in no word, number or separator. */
static size_t noise_in(const char *start, size_t len) {
    char text[LONGEST_KEY_CHARACTERS + 1] = "";
    memcpy(text, start, len);
    size_t noise = 0;
    for (size_t at = 0; at < len;) {
        const size_t sense = sense_at(text, at);
        noise += sense == 0;
        at += sense ? sense : 1;
    }
    explicit_bzero(text, sizeof text);
    return noise;
}

static bool is_noisy(const char *at, size_t len) {
    return noise_in(at, len) > len / 4;
}

/* A path takes more, as the names of temporary folders are noise too. */
static bool is_noisy_in_a_name(const char *at, size_t len) {
    const bool is_path = memchr(at, '/', len) != NULL;
    return is_path ? noise_in(at, len) > len / 2 : is_noisy(at, len);
}

/* Text with a key's very length and ending takes the least noise. */
static bool is_base64_key(const char *at, bool starts_run, const key_looks *key) {
    const size_t len = BASE64_CHARACTERS(key->bytes);
    const size_t run = strspn(at, BASE64);
    if (run < len || isalnum((unsigned char)at[len]) || !strchr(key->endings, at[len - 1]))
        return false;
    if (at[len] == '=')
        return true;
    if ((starts_run && run == len) || parses_as_key(at, len))
        return noise_in(at, len) >= key->least_noise;
    return is_noisy_in_a_name(at, len);
}

static bool starts_base64_key(const char *at, char before) {
    const size_t run = strspn(at, BASE64);
    const size_t len = run < LONGEST_KEY_CHARACTERS ? run : LONGEST_KEY_CHARACTERS;
    const bool is_folder_suffix = before == '.' && memchr(at, '/', len) && at[run] != '=';
    if (len < MOST_OF_A_KEY_CHARACTERS || is_folder_suffix) /* as mktemp(1) makes them */
        return false;
    for (size_t i = 0; i < KEY_COUNT; i++)
        if (is_base64_key(at, !strchr(BASE64, before), &keys[i]))
            return true;
    return is_noisy_in_a_name(at, len);
}

/* A word that is all base64 is no path for having a slash, unless it starts with one. */
static bool is_short_base64_key(const char *word) {
    const size_t len = strlen(word);
    const bool fits = len >= MOST_OF_A_KEY_CHARACTERS && len <= LONGEST_KEY_CHARACTERS;
    return fits && *word != '/' && strspn(word, BASE64_STANDARD) == len && is_noisy(word, len);
}

/* Raw bytes, as from $(cat KEYFILE), which drops any zeros and splits the rest at white space.
 * Half of random bytes are no text. */

enum { LEAST_PIECE_BYTES = 4, BYTES_PER_UNPRINTABLE = 3, MOST_UNPRINTABLE_IN_A_NAME = 5 };

static bool is_raw_key(const char *word) {
    text_reader text = text_of_string(word);
    const size_t len = text.left;
    size_t unprintable = 0;
    while (text.left > 0)
        unprintable += !text_is_printable(text_take(&text));
    if (unprintable > MOST_UNPRINTABLE_IN_A_NAME)
        return true;
    return len >= LEAST_PIECE_BYTES && unprintable > len / BYTES_PER_UNPRINTABLE;
}

bool looks_secret(const char *word) {
    if (parses_as_key(word, strlen(word)) || a_run_parses_as_key(word, BASE64_STANDARD) ||
        a_run_parses_as_key(word, BASE64_URL))
        return true;
    for (const char *at = word; *at; at++) {
        const unsigned char before = at > word ? (unsigned char)at[-1] : ' ';
        if (isxdigit((unsigned char)*at) && !isxdigit(before) && starts_hex_key(at))
            return true;
        if (!isalnum(before) && starts_base64_key(at, (char)before))
            return true;
    }
    return is_hex_key(word) || is_short_base64_key(word) || is_raw_key(word);
}

bool device_looks_secret(const char *name) {
    enum { LONGEST_BOARD_AND_LINK = 40 };
    const char *port = strstr(name, "@/dev/serial/by-id/");
    if (!port || port - name > LONGEST_BOARD_AND_LINK)
        return looks_secret(name);
    char board[LONGEST_BOARD_AND_LINK + 1] = "";
    memcpy(board, name, (size_t)(port - name));
    return looks_secret(board);
}

const char *unless_secret(const char *word) {
    return looks_secret(word) ? "(hidden: it looks like a key)" : word;
}
