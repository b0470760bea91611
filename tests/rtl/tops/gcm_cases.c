/* gcm_cases.c: frames of every shape, and what GCM must refuse. */
#include "groups.h"
#include "steps.h"

#include <string.h>

/* The least MACsec frame. */
enum { HEADER = 28, TEXT = 48, FRAME = HEADER + TEXT + TAG_BYTES };

static const pace UNEVEN = {.source = 700, .iv = 700, .sink = 700};

static void every_header_length_meets_every_text_length(void **state) {
    enum { MOST_HEADER = 48, MOST_TEXT = 160 };
    bench *b = *state;
    load_every_slot(b);
    for (size_t header = 0; header <= MOST_HEADER; header++) {
        b->pace = header % 3 == 2 ? UNEVEN : FLOWING;
        for (size_t text = 0; text <= MOST_TEXT; text++) {
            add_frame(b, any_slot(b), (frame){header, text, ENCRYPT});
            add_frame(b, any_slot(b), (frame){header, text, DECRYPT});
        }
        bench_send(b);
    }
    bench_drain(b);
    assert_int_equal(b->errors_out, 0);
}

static void a_packet_no_longer_than_aad_bytes_is_all_header(void **state) {
    static const size_t excesses[] = {1, 2, 15, 16, 17, 32, UINT16_MAX - 3 * BLOCK};
    bench *b = *state;
    load_slot(b, 0);
    for (size_t size = 0; size <= 3 * BLOCK; size++) {
        for (size_t i = 0; i < COUNT(excesses); i++) {
            set_gcm_ports(bench_add(b, 0, size), size + excesses[i], ENCRYPT);
            set_gcm_ports(bench_add(b, 0, size + TAG_BYTES), size + excesses[i], DECRYPT);
        }
    }
    bench_drain(b);
    assert_int_equal(b->errors_out, 0);
}

/* Each is followed by text, which a header of any other length would run into. */
static void every_bit_of_aad_bytes_counts(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    for (size_t header = 1; header <= UINT16_MAX; header *= 2) {
        add_frame(b, 0, (frame){header, 2 * BLOCK, ENCRYPT});
    }
    bench_drain(b);
}

/* 2 MiB take the counter and the text's length past 16 bits. */
static void long_frames_are_right(void **state) {
    enum { JUMBO = 9000, HUGE = 2 << 20 };
    bench *b = *state;
    load_slot(b, 0);
    for (int decrypt = 0; decrypt <= 1; decrypt++) {
        b->pace = UNEVEN;
        add_frame(b, 0, (frame){HEADER, JUMBO - HEADER, decrypt});
        add_frame(b, 0, (frame){UINT16_MAX, BLOCK + 1, decrypt});
        bench_send(b);
        b->pace = FLOWING;
        if (b->config->matrix || b->config->width == 128) {
            add_frame(b, 0, (frame){HEADER + 1, HUGE + 1, decrypt});
        }
        bench_drain(b);
    }
    assert_int_equal(b->errors_out, 0);
}

/* The sums of the wide GHASH go round in 8 cycles, whether or not blocks come. */
static void a_pause_of_any_length_may_fall_anywhere(void **state) {
    enum { BLOCKS = 20, LONGEST_PAUSE = 19 };
    bench *b = *state;
    load_every_slot(b);
    for (size_t bytes = BLOCK; bytes < BLOCKS * BLOCK; bytes += BLOCK + 1) {
        for (size_t pause = 1; pause <= LONGEST_PAUSE; pause++) {
            add_frame(b, any_slot(b), (frame){HEADER, BLOCKS * BLOCK - HEADER, pause % 2});
            bench_reach(b, &b->beats_in, b->beats_in + bytes / b->beat_bytes);
            b->pace.source = 0;
            bench_run(b, pause);
            b->pace = FLOWING;
            bench_send(b);
        }
    }
    bench_drain(b);
    assert_int_equal(b->errors_out, 0);
}

/* Encrypts a frame, and gives what came out and its IV. */
static void seal(bench *b, uint8_t sealed[FRAME], uint8_t iv[GCM_IV_BYTES]) {
    unit *u = add_frame(b, 0, (frame){HEADER, TEXT, ENCRYPT});
    memcpy(iv, u->iv, GCM_IV_BYTES);
    u->result = sealed;
    bench_drain(b);
}

static unit *add_sealed(bench *b, const uint8_t sealed[FRAME], const uint8_t iv[GCM_IV_BYTES]) {
    unit *u = add_frame(b, 0, (frame){HEADER, TEXT, DECRYPT});
    memcpy(u->in.bytes, sealed, FRAME);
    memcpy(u->iv, iv, GCM_IV_BYTES);
    u->is_signed = false;
    return u;
}

static void every_flipped_bit_is_caught_and_the_next_frame_passes(void **state) {
    bench *b = *state;
    uint8_t sealed[FRAME], iv[GCM_IV_BYTES];
    load_slot(b, 0);
    seal(b, sealed, iv);
    const uint64_t errors = b->errors_out;
    for (size_t bit = 0; bit < 8 * (FRAME + GCM_IV_BYTES); bit++) {
        unit *u = add_sealed(b, sealed, iv);
        uint8_t *byte = bit / 8 < FRAME ? &u->in.bytes[bit / 8] : &u->iv[bit / 8 - FRAME];
        *byte ^= (uint8_t)(1U << bit % 8);
        add_sealed(b, sealed, iv);
    }
    bench_drain(b);
    assert_int_equal(b->errors_out - errors, 8 * (FRAME + GCM_IV_BYTES));
}

static void the_verdict_comes_at_the_same_time_whichever_tag_bit_is_wrong(void **state) {
    bench *b = *state;
    uint8_t sealed[FRAME], iv[GCM_IV_BYTES];
    load_slot(b, 0);
    seal(b, sealed, iv);
    uint64_t when_right = 0;
    for (int bit = -1; bit < 8 * TAG_BYTES; bit++) {
        bench_run(b, BLOCK - b->cycles % BLOCK);
        unit *u = add_sealed(b, sealed, iv);
        if (bit >= 0) {
            u->in.bytes[HEADER + TEXT + bit / 8] ^= (uint8_t)(1U << bit % 8);
        }
        const uint64_t start = b->cycles;
        bench_drain(b);
        when_right = bit < 0 ? b->cycles - start : when_right;
        assert_int_equal(b->cycles - start, when_right);
    }
}

static void a_packet_too_short_for_a_tag_comes_out_empty(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    const uint64_t errors = b->errors_out, beats = b->beats_out;
    for (size_t size = 0; size < TAG_BYTES; size++) {
        set_gcm_ports(bench_add(b, 0, size), size % 3, DECRYPT);
        add_frame(b, 0, (frame){0, 0, DECRYPT});
    }
    bench_drain(b);
    assert_int_equal(b->errors_out - errors, TAG_BYTES);
    assert_int_equal(b->beats_out - beats, 2 * TAG_BYTES);
}

/* The core puts zeros in the place of missing bytes, and here that would be right. */
static void a_tag_is_too_short_even_if_its_missing_byte_is_zero(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    unit *u = add_frame(b, 0, (frame){0, 0, DECRYPT});
    do {
        rng_fill(&b->secrets, u->iv, GCM_IV_BYTES);
        b->config->mode->sign(u, &b->slots[0], b->config);
    } while (u->in.bytes[TAG_BYTES - 1] != 0);
    u->in.kept[TAG_BYTES - 1] = false;
    bench_drain(b);
    assert_int_equal(b->errors_out, 1);
}

static void a_hole_in_any_part_gives_zeros_from_there_on(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    for (size_t header = 0; header <= 2 * BLOCK; header += 5) {
        for (size_t hole = 0; hole < header + 2 * BLOCK; hole++) {
            add_frame(b, 0, (frame){header, 2 * BLOCK + 3, ENCRYPT})->in.kept[hole] = false;
            add_frame(b, 0, (frame){header, BLOCK + 3, DECRYPT})->in.kept[hole] = false;
            add_frame(b, 0, (frame){header, BLOCK, hole % 2});
        }
    }
    bench_drain(b);
}

/* The two runs have different keys and IVs, and so different keystreams and expected tags. With no
 * text and wrong tags, nothing of those may come out, and so every output is the same, valid or
 * not. Then come texts that the core must refuse. */
static void no_keystream_or_expected_tag_ever_shows_on_the_ports(void **state) {
    static const char *const secrets[] = {"one", "another"};
    bench *b = *state;
    uint64_t shown[2] = {0};
    for (size_t run = 0; run < 2; run++) {
        rng secret = rng_new(secrets[run]);
        bench_close(b);
        bench_open(b, b->config, rng_new(__func__), rng_new("public"));
        bench_give_key(b, 0, rng_key(&secret, MOST_KEY_BYTES).bytes);
        for (size_t size = 0; size <= 3 * BLOCK; size++) {
            unit *unsigned_header = add_frame(b, 0, (frame){size, 0, DECRYPT});
            unsigned_header->is_signed = false;
            rng_fill(&secret, unsigned_header->iv, GCM_IV_BYTES);

            unit *holed = add_frame(b, 0, (frame){size + 1, 2 * BLOCK, ENCRYPT});
            holed->in.kept[size] = false;
            rng_fill(&secret, holed->iv, GCM_IV_BYTES);

            add_frame(b, SLOT_NUMBERS - 1, (frame){size, BLOCK + 1, ENCRYPT});
        }
        b->pace = UNEVEN;
        while (b->units_out < b->added) {
            assert_true(b->cycles < 20 * PATIENCE);
            bench_cycle(b);
            shown[run] = digest_ports(b, shown[run]);
        }
    }
    assert_int_equal(shown[0], shown[1]);
}

/* A byte in makes 17 out, and that is when the credits are most overdrawn. */
static void a_stopped_sink_loses_no_tag(void **state) {
    enum { PACKETS = 150 };
    bench *b = *state;
    load_slot(b, 0);
    for (size_t lead = 0; lead < 20; lead++) {
        add_frame(b, 0, (frame){0, lead * b->beat_bytes, ENCRYPT});
        for (size_t packet = 0; packet < PACKETS; packet++) {
            add_frame(b, 0, (frame){0, lead % 2, ENCRYPT});
        }
        bench_fill(b);
        b->pace = FLOWING;
        bench_drain(b);
    }
}

/* The key is taken at once, and the next when there have been gaps enough to make its hash key. */
static void a_hash_key_waits_for_an_open_packet(void **state) {
    bench *b = *state;
    load_slot(b, 0);
    add_frame(b, 0, (frame){HEADER, TEXT, ENCRYPT});
    bench_reach(b, &b->beats_in, b->beats_in + 1);
    b->pace.source = 0;
    bench_give_key(b, last_slot(b), NULL);
    bench_run(b, PATIENCE);
    assert_false(b->out.key_ready);
    b->pace = FLOWING;
    add_frame(b, last_slot(b), (frame){HEADER, 12 * BLOCK, DECRYPT});
    bench_drain(b);
    assert_true(b->out.key_ready);
}

int run_gcm_cases(const top_config *config) {
    const struct CMUnitTest tests[] = {
        TOP_TEST(every_header_length_meets_every_text_length),
        TOP_TEST(a_packet_no_longer_than_aad_bytes_is_all_header),
        TOP_TEST(every_bit_of_aad_bytes_counts),
        TOP_TEST(long_frames_are_right),
        TOP_TEST(a_pause_of_any_length_may_fall_anywhere),
        TOP_TEST(every_flipped_bit_is_caught_and_the_next_frame_passes),
        TOP_TEST(the_verdict_comes_at_the_same_time_whichever_tag_bit_is_wrong),
        TOP_TEST(a_packet_too_short_for_a_tag_comes_out_empty),
        TOP_TEST(a_tag_is_too_short_even_if_its_missing_byte_is_zero),
        TOP_TEST(a_hole_in_any_part_gives_zeros_from_there_on),
        TOP_TEST(no_keystream_or_expected_tag_ever_shows_on_the_ports),
        TOP_TEST(a_stopped_sink_loses_no_tag),
        TOP_TEST(a_hash_key_waits_for_an_open_packet),
    };
    return RUN_TOP_TESTS(tests);
}
