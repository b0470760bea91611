/* test_macsec: examples/macsec, against frames that libcrypto protects. */
#include "half.h"

#include <string.h>

/* Sizes are without the FCS, so these are the frames of 64 to 1,518 bytes. */
enum { LEAST = 60, MOST = 1514, MOST_WITH_VLAN = MOST + 4 };
enum { ADDRESSES = 12, HEADER = 28, ICV = 16 };
enum { TYPE_AT = 12, CONTROL_AT = 14, SHORT_LENGTH_AT = 15, NUMBER_AT = 16, SCI_AT = 20 };

static const association FIRST = {
    .sci = 0x12153524c0895e81, .key = "sixteen byte key", .number = 2, .first_packet = 1};
static const association SECOND = {
    .sci = 0x12153524c0895e81, .key = "another good key", .number = 3, .first_packet = 1};

static void put_big_endian(uint8_t *out, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) {
        out[i] = (uint8_t)(value >> 8 * (size - 1 - i));
    }
}

static frame random_frame(half *h, size_t size) {
    frame plain = {.size = size};
    rng_fill(&h->random, plain.bytes, size);
    return plain;
}

/* IEEE 802.1AE clause 9. The ICV and the encryption are yet to come. */
static frame with_sectag(const frame *plain, const association *a, uint32_t number) {
    const size_t data = plain->size - ADDRESSES;
    frame tagged = {.size = HEADER + data};
    memcpy(tagged.bytes, plain->bytes, ADDRESSES);
    put_big_endian(tagged.bytes + TYPE_AT, 0x88e5, 2);
    tagged.bytes[CONTROL_AT] = 0x2c | a->number;
    tagged.bytes[SHORT_LENGTH_AT] = (uint8_t)(data < 48 ? data : 0);
    put_big_endian(tagged.bytes + NUMBER_AT, number, 4);
    put_big_endian(tagged.bytes + SCI_AT, a->sci, 8);
    memcpy(tagged.bytes + HEADER, plain->bytes + ADDRESSES, data);
    return tagged;
}

static frame sealed(frame f, const association *a) {
    uint8_t iv[12];
    put_big_endian(iv, a->sci, 8);
    memcpy(iv + 8, f.bytes + NUMBER_AT, 4);
    const oracle_gcm_input gcm = {
        .key = a->key, .iv = iv, .iv_len = sizeof iv, .aad = f.bytes, .aad_len = HEADER};
    oracle_gcm(f.bytes + HEADER, f.bytes + f.size, &gcm, f.bytes + HEADER, f.size - HEADER);
    f.size += ICV;
    return f;
}

static void add(frames *list, frame f) {
    assert_true(list->count < MOST_FRAMES);
    list->frames[list->count++] = f;
}

/* A frame that must get through, whichever way the half works. */
static void add_good(half *h, size_t size, const association *a, uint32_t number) {
    const frame plain = random_frame(h, size);
    const frame secure = sealed(with_sectag(&plain, a, number), a);
    add(&h->offered, h->receives ? secure : plain);
    add(&h->owed, h->receives ? plain : secure);
}

static frame random_tagged(half *h, size_t size, uint32_t number) {
    const frame plain = random_frame(h, size);
    return with_sectag(&plain, &FIRST, number);
}

static void wait_for_the_key(half *h) {
    half_give_key(h, &FIRST);
    half_drain(h);
}

/* The two ways share these. */

static void frames_of_every_length_pass_at_the_rate_of_the_wire(void **state) {
    half *h = *state;
    wait_for_the_key(h);
    for (size_t size = LEAST; size <= MOST; size++) {
        add_good(h, size, &FIRST, (uint32_t)(1 + size - LEAST));
    }
    half_drain(h);
    assert_int_equal(h->drops, 0);
    assert_int_equal(h->wire_waits, 0);
}

/* The longest frame goes first, since each must be whole before it can leave. */
static void frames_of_mixed_lengths_pass_at_the_rate_of_the_wire(void **state) {
    half *h = *state;
    wait_for_the_key(h);
    add_good(h, MOST_WITH_VLAN, &FIRST, 1);
    for (uint32_t number = 2; number < 600; number++) {
        const size_t spread = number < 200 ? 2 : number % 8 ? 40 : MOST - LEAST;
        add_good(h, LEAST + rng_below(&h->random, spread), &FIRST, number);
    }
    half_drain(h);
    assert_int_equal(h->drops, 0);
    assert_int_equal(h->wire_waits, 0);
}

static void a_slow_plain_side_loses_nothing(void **state) {
    half *h = *state;
    half_give_key(h, &FIRST);
    h->plain_pace = ALWAYS / 3;
    for (uint32_t number = 1; number < 40; number++) {
        add_good(h, LEAST + rng_below(&h->random, MOST - LEAST), &FIRST, number);
    }
    half_drain(h);
    assert_int_equal(h->drops, 0);
}

static void a_new_key_waits_for_the_frame_under_way_and_starts_its_own_numbers(void **state) {
    half *h = *state;
    wait_for_the_key(h);
    add_good(h, MOST, &FIRST, 1);
    add_good(h, LEAST, &SECOND, 1);
    add_good(h, LEAST, &SECOND, 2);
    while (h->offered.at < LEAST) {
        half_cycle(h);
    }
    half_give_key(h, &SECOND);
    half_drain(h);
    assert_int_equal(h->drops, 0);
}

static void a_key_that_stays_on_offer_never_sets_the_numbers_back(void **state) {
    half *h = *state;
    half_give_key(h, &FIRST);
    h->holds_key = true;
    for (uint32_t number = 1; number <= 3; number++) {
        add_good(h, LEAST, &FIRST, number);
        half_drain(h);
        assert_true(h->receives || h->next_number == number + 1);
    }
    /* Neither may give out the first frame again. */
    if (h->receives) {
        add(&h->offered, h->offered.frames[0]);
        half_drain(h);
    }
    half_reset(h);
    add(&h->offered, h->offered.frames[0]);
    half_drain(h);
}

/* Transmitting */

static void a_short_frame_is_padded_and_a_long_one_dropped(void **state) {
    half *h = *state;
    uint32_t number = 1;
    half_give_key(h, &FIRST);
    for (size_t size = 1; size < LEAST; size++) {
        frame plain = random_frame(h, size);
        add(&h->offered, plain);
        plain.size = LEAST;
        add(&h->owed, sealed(with_sectag(&plain, &FIRST, number++), &FIRST));
    }
    add(&h->offered, random_frame(h, MOST_WITH_VLAN + 1));
    add_good(h, LEAST, &FIRST, number + 1);
    half_drain(h);
    assert_int_equal(h->drops, 1);
}

static void it_stops_with_no_key_and_before_a_number_would_repeat(void **state) {
    half *h = *state;
    association old = FIRST;
    add(&h->offered, random_frame(h, LEAST));
    half_drain(h);
    assert_true(h->stopped && h->offered.done + h->offered.at == 0);
    old.first_packet = 0; /* which no frame may have */
    half_give_key(h, &old);
    half_drain(h);
    assert_true(h->stopped && h->offered.done + h->offered.at == 0);

    h->offered.count = 0;
    old.first_packet = UINT32_MAX - 1;
    add_good(h, LEAST, &old, UINT32_MAX - 1);
    add_good(h, LEAST, &old, UINT32_MAX);
    add_good(h, LEAST, &SECOND, 1);
    h->owed.count--;
    half_give_key(h, &old);
    half_drain(h);
    assert_true(h->stopped && h->offered.done == 2 && h->offered.at == 0);

    h->owed.count++;
    half_give_key(h, &SECOND);
    half_drain(h);
    assert_false(h->stopped);
}

/* Receiving */

static void a_replayed_or_older_frame_is_refused(void **state) {
    static const uint32_t refused[] = {0, 1, 6, 7};
    half *h = *state;
    half_give_key(h, &FIRST);
    add_good(h, LEAST, &FIRST, 7);
    add(&h->offered, h->offered.frames[0]);
    for (size_t i = 0; i < COUNT(refused); i++) {
        add(&h->offered, sealed(random_tagged(h, LEAST, refused[i]), &FIRST));
    }
    add_good(h, LEAST, &FIRST, 8);
    add_good(h, LEAST, &FIRST, UINT32_MAX);
    add(&h->offered, h->offered.frames[h->offered.count - 1]);
    add(&h->offered, h->offered.frames[0]);
    half_drain(h);
    assert_int_equal(h->drops, h->offered.count - h->owed.count);
}

/* Their numbers are high, and must not shut out the good frames between them. */
static void a_damaged_cut_or_foreign_frame_is_refused_and_changes_nothing(void **state) {
    enum { HIGH = 100000 };
    half *h = *state;
    uint32_t number = 1;
    half_give_key(h, &FIRST);
    const frame good = sealed(random_tagged(h, LEAST, HIGH), &FIRST);
    for (size_t at = 0; at < good.size; at++) {
        frame damaged = good, cut = good;
        damaged.bytes[at] ^= 1;
        cut.size = at ? at : 1;
        add(&h->offered, damaged);
        add(&h->offered, cut);
        add_good(h, LEAST, &FIRST, number++);
    }
    /* These have a right ICV. */
    for (size_t at = TYPE_AT; at < HEADER; at++) {
        frame foreign = random_tagged(h, LEAST, HIGH);
        foreign.bytes[at] ^= 1;
        if (at < NUMBER_AT || at >= SCI_AT) {
            add(&h->offered, sealed(foreign, &FIRST));
        }
    }
    add(&h->offered, sealed(random_tagged(h, ADDRESSES, HIGH), &FIRST));
    add(&h->offered, sealed(random_tagged(h, MOST_WITH_VLAN + 1, number++), &FIRST));
    add_good(h, LEAST, &FIRST, number);
    half_drain(h);
    assert_int_equal(h->drops, h->offered.count - h->owed.count);
}

static void a_peers_short_frames_pass_with_its_padding_or_without(void **state) {
    half *h = *state;
    uint32_t number = 1;
    half_give_key(h, &FIRST);
    for (size_t size = ADDRESSES + 1; size < LEAST; size++) {
        add_good(h, size, &FIRST, number++);
        add_good(h, size, &FIRST, number++);
        frame *padded = &h->offered.frames[h->offered.count - 1];
        padded->size = padded->size < LEAST ? LEAST : padded->size;
    }
    half_drain(h);
    assert_int_equal(h->drops, 0);
}

static void a_frame_with_a_wrong_short_length_is_refused(void **state) {
    half *h = *state;
    half_give_key(h, &FIRST);
    for (size_t size = ADDRESSES + 1; size <= LEAST + 1; size++) {
        for (unsigned bit = 0; bit < 8; bit++) {
            frame wrong = random_tagged(h, size, 1);
            wrong.bytes[SHORT_LENGTH_AT] ^= (uint8_t)(1U << bit);
            add(&h->offered, sealed(wrong, &FIRST));
        }
    }
    add_good(h, LEAST, &FIRST, 1);
    half_drain(h);
    assert_int_equal(h->drops, h->offered.count - 1);
}

/* Frame 2.2.1 of K. Randall, "MACsec GCM-AES Test Vectors" (2011), shows that the frames above are
 * laid out as the standard means. */
static void the_expected_frames_are_those_of_the_published_example(void **state) {
    (void)state;
    association a = FIRST;
    frame plain = {.size = LEAST};
    hex_decode(a.key, BLOCK, "ad7a2bd03eac835a6f620fdcb506b345");
    hex_decode(plain.bytes, LEAST,
               "d609b1f056637a0d46df998d08000f101112131415161718191a1b1c1d1e"
               "1f202122232425262728292a2b2c2d2e2f303132333435363738393a0002");
    const frame secure = sealed(with_sectag(&plain, &a, 0xb2c28465), &a);
    assert_hex_equal(secure.bytes + secure.size - ICV, ICV, "4f8d55e7d3f06fd5a13c0c29b9d5b880");
}

static int open_transmitter(void **state) {
    *state = half_open(false);
    return 0;
}

static int open_receiver(void **state) {
    *state = half_open(true);
    return 0;
}

static int close_half(void **state) {
    half_close(*state);
    return 0;
}

#define TRANSMITS(test)                                                                            \
    { "transmit: " #test, test, open_transmitter, close_half, NULL }
#define RECEIVES(test)                                                                             \
    { "receive: " #test, test, open_receiver, close_half, NULL }
#define BOTH(test) TRANSMITS(test), RECEIVES(test)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_expected_frames_are_those_of_the_published_example),
        BOTH(frames_of_every_length_pass_at_the_rate_of_the_wire),
        BOTH(frames_of_mixed_lengths_pass_at_the_rate_of_the_wire),
        BOTH(a_slow_plain_side_loses_nothing),
        BOTH(a_new_key_waits_for_the_frame_under_way_and_starts_its_own_numbers),
        BOTH(a_key_that_stays_on_offer_never_sets_the_numbers_back),
        TRANSMITS(a_short_frame_is_padded_and_a_long_one_dropped),
        TRANSMITS(it_stops_with_no_key_and_before_a_number_would_repeat),
        RECEIVES(a_replayed_or_older_frame_is_refused),
        RECEIVES(a_damaged_cut_or_foreign_frame_is_refused_and_changes_nothing),
        RECEIVES(a_peers_short_frames_pass_with_its_padding_or_without),
        RECEIVES(a_frame_with_a_wrong_short_length_is_refused),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
