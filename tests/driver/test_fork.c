/* A fork at any moment, and a child of any kind. It is built without sanitizers, as a child can
 * inherit the lock of ASan's allocator held. */
#include "messages.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { HANG_SECONDS = 30, SALT_BYTES = 16 };

static const uint8_t key[AESFLOW_KEY_BYTES] = {1, 2, 3};
static const uint8_t iv[AESFLOW_BLOCK_BYTES] = {4, 5, 6};

/* Every process here, and its libcrypto, believes that it is the first of a PID namespace. Real
 * namespaces would do the same, but most containers forbid them. */
pid_t getpid(void) {
    return 1;
}

/* As _Fork(), or a container's clone(): no fork handler runs. */
static pid_t fork_without_handlers(void) {
    return (pid_t)syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0);
}

typedef pid_t fork_fn(void);
static fork_fn *const ways_to_fork[] = {fork, fork_without_handlers};
enum { WAYS_TO_FORK = COUNT(ways_to_fork) };

static aesflow_device *open_sim(unsigned threads) {
    const aesflow_options options = {.size = sizeof options, .threads = threads};
    aesflow_device *device = NULL;
    return aesflow_open(&device, "sim", &options) == AESFLOW_OK ? device : NULL;
}

/* Writes an empty file of each format on a device of its own, which passes every lock that the
 * library has. */
static bool write_file(uint8_t salt[SALT_BYTES]) {
    aesflow_device *device = open_sim(1);
    collected file = {0};
    const message rfc8188 = {.mode = MODE_WRITE};
    const message cobblestone = {.mode = MODE_WRITE, .format = AESFLOW_FORMAT_COBBLESTONE};
    const bool done = device && !run_message(&file, device, &rfc8188) &&
                      !run_message(&file, device, &cobblestone);
    if (done)
        memcpy(salt, file.bytes, SALT_BYTES);
    free(file.bytes);
    aesflow_close(device);
    return done;
}

/* What another thread may be doing at the moment of a fork. */

static aesflow_device *busy_device;
static uint8_t busy_text[1 << 18];

static void open_and_close(void) {
    aesflow_close(open_sim(1));
}

static void draw_a_key(void) {
    uint8_t drawn[AESFLOW_KEY_BYTES];
    assert_ok(aesflow_keygen(drawn));
}

static void derive_a_key(void) {
    aesflow_rfc8188 *writer;
    assert_ok(aesflow_rfc8188_writer(&writer, busy_device, key, collect, NULL));
    aesflow_rfc8188_free(writer);
}

static void derive_cobblestones_key(void) {
    const aesflow_file_options options = {.size = sizeof options,
                                          .format = AESFLOW_FORMAT_COBBLESTONE};
    aesflow_file *writer;
    assert_ok(aesflow_file_writer(&writer, busy_device, KEY_128(key), &options, collect, NULL));
    aesflow_file_free(writer);
}

static void encipher_on_threads(void) {
    aesflow_ctr *ctr;
    assert_ok(aesflow_ctr_new(&ctr, busy_device, key, iv, 0));
    assert_ok(aesflow_ctr_update(ctr, busy_text, busy_text, sizeof busy_text));
    aesflow_ctr_free(ctr);
}

/* A thread makes its model of a cipher when it first meets that cipher. */
static void make_models_on_threads(void) {
    const aesflow_key long_key = {.len = 32};
    aesflow_device *device = open_sim(2);
    aesflow_ecb *ecb;
    size_t len;
    assert_ok(aesflow_ecb_start(&ecb, device, &long_key, AESFLOW_DECRYPT, AESFLOW_PAD_NONE));
    assert_ok(aesflow_ecb_update(ecb, busy_text, &len, busy_text, sizeof busy_text / 2));
    aesflow_ecb_free(ecb);
    aesflow_close(device);
}

static void (*chore)(void);
static atomic_bool stopping;
static atomic_uint chores_done;

static void *repeat_chore(void *unused) {
    for (; !stopping; chores_done++)
        chore();
    return unused;
}

static void fork_during(void (*other_threads_chore)(void)) {
    enum { FORKS = 30 };
    chore = other_threads_chore;
    stopping = false;
    busy_device = open_sim(2);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, repeat_chore, NULL), 0);

    int status = 0;
    for (unsigned i = 0; i < FORKS && status == 0; i++) {
        for (const unsigned before = chores_done; i > 0 && chores_done == before;)
            usleep(100); /* the first fork races with the first use of everything */
        const pid_t child = fork();
        if (child == 0) {
            uint8_t salt[SALT_BYTES];
            alarm(HANG_SECONDS);
            aesflow_close(busy_device);
            _exit(!write_file(salt));
        }
        status = status_of(child);
    }
    stopping = true;
    pthread_join(thread, NULL);
    aesflow_close(busy_device);
    assert_int_equal(status, 0);
}

static void a_fork_may_come_while_libcrypto_starts_or_derives_a_key(void **state) {
    (void)state;
    fork_during(derive_a_key);
    fork_during(derive_cobblestones_key);
}

static void a_fork_may_come_while_a_key_is_drawn(void **state) {
    (void)state;
    fork_during(draw_a_key);
}

static void a_fork_may_come_while_a_device_opens_or_closes(void **state) {
    (void)state;
    fork_during(open_and_close);
}

static void a_fork_may_come_while_the_models_run(void **state) {
    (void)state;
    fork_during(encipher_on_threads);
}

static void a_fork_may_come_while_threads_make_models(void **state) {
    (void)state;
    fork_during(make_models_on_threads);
}

/* What a child inherits. */

typedef struct {
    aesflow_device *device;
    aesflow_ecb *ecb;
    aesflow_cbc *cbc;
    aesflow_ctr *ctr;
    aesflow_gcm *gcm;
    aesflow_rfc8188 *writer;
    collected file;
} streams;

/* Each is left in mid-block, with keystream read ahead, so that it could go on without the device.
 */
static void begin_streams(streams *s) {
    enum { CALL_BYTES = 20001 };
    static uint8_t text[CALL_BYTES];
    *s = (streams){.device = open_sim(1)};
    assert_ok(aesflow_ecb_new(&s->ecb, s->device, key, AESFLOW_PAD_PKCS7));
    assert_ok(aesflow_cbc_start(&s->cbc, s->device, KEY_128(key), iv, AESFLOW_DECRYPT,
                                AESFLOW_PAD_PKCS7));
    assert_ok(aesflow_ctr_new(&s->ctr, s->device, key, iv, 0));
    assert_ok(aesflow_gcm_new(&s->gcm, s->device, key, iv, 12));
    assert_ok(aesflow_rfc8188_writer(&s->writer, s->device, key, collect, &s->file));
    for (size_t call = 0; call < 3; call++) {
        assert_ok(aesflow_ctr_update(s->ctr, text, text, sizeof text));
        assert_ok(aesflow_gcm_encrypt(s->gcm, text, text, sizeof text));
        assert_ok(aesflow_rfc8188_update(s->writer, text, sizeof text));
    }
}

static void free_streams(streams *s) {
    aesflow_ecb_free(s->ecb);
    aesflow_cbc_free(s->cbc);
    aesflow_ctr_free(s->ctr);
    aesflow_gcm_free(s->gcm);
    aesflow_rfc8188_free(s->writer);
    aesflow_close(s->device);
    free(s->file.bytes);
}

static bool is_refusal(aesflow_err err) {
    return err == AESFLOW_ERR_ARGUMENT && strstr(aesflow_message(), "fork");
}

static bool refuses_everything(const streams *s) {
    uint8_t text[AESFLOW_BLOCK_BYTES] = {0};
    size_t len;
    aesflow_ctr *another;
    return is_refusal(aesflow_ecb_update(s->ecb, text, &len, text, 1)) &&
           is_refusal(aesflow_ecb_final(s->ecb, text, &len)) &&
           is_refusal(aesflow_cbc_update(s->cbc, text, &len, text, 1)) &&
           is_refusal(aesflow_cbc_final(s->cbc, text, &len)) &&
           is_refusal(aesflow_ctr_update(s->ctr, text, text, 1)) &&
           is_refusal(aesflow_gcm_encrypt(s->gcm, text, text, 1)) &&
           is_refusal(aesflow_gcm_tag(s->gcm, text)) &&
           is_refusal(aesflow_rfc8188_update(s->writer, text, 1)) &&
           is_refusal(aesflow_rfc8188_final(s->writer)) &&
           is_refusal(aesflow_ctr_new(&another, s->device, key, iv, 0));
}

static void a_child_with_its_parents_pid_is_refused_the_parents_streams(void **state) {
    (void)state;
    streams s;
    begin_streams(&s);
    for (size_t way = 0; way < WAYS_TO_FORK; way++) {
        const pid_t child = ways_to_fork[way]();
        if (child == 0) {
            alarm(HANG_SECONDS);
            const bool refused = refuses_everything(&s);
            free_streams(&s);
            _exit(!refused);
        }
        assert_int_equal(status_of(child), 0);
    }
    assert_ok(aesflow_rfc8188_final(s.writer));
    free_streams(&s);
}

/* The child never uses the library, so nothing in its memory says that a fork has happened. */
static void a_grandchild_is_refused_them_too(void **state) {
    (void)state;
    streams s;
    begin_streams(&s);
    const pid_t child = fork_without_handlers();
    if (child == 0) {
        const pid_t grandchild = fork_without_handlers();
        _exit(grandchild == 0 ? !refuses_everything(&s) : status_of(grandchild) != 0);
    }
    assert_int_equal(status_of(child), 0);
    free_streams(&s);
}

static void a_child_with_its_parents_pid_draws_its_own_salt(void **state) {
    (void)state;
    uint8_t mine[SALT_BYTES], childs[SALT_BYTES];
    assert_true(write_file(mine)); /* the generator is seeded */
    for (size_t way = 0; way < WAYS_TO_FORK; way++) {
        int ends[2];
        assert_int_equal(pipe(ends), 0);
        const pid_t child = ways_to_fork[way]();
        if (child == 0)
            _exit(!write_file(childs) || write(ends[1], childs, SALT_BYTES) != SALT_BYTES);
        assert_int_equal(status_of(child), 0);
        assert_int_equal(read(ends[0], childs, SALT_BYTES), SALT_BYTES);
        assert_true(write_file(mine));
        assert_memory_not_equal(mine, childs, SALT_BYTES);
        close(ends[0]);
        close(ends[1]);
    }
}

typedef struct {
    unsigned calls;
    pid_t child;
} forking_sink;

static bool fork_at_first_output(void *context, const void *data, size_t len) {
    (void)data, (void)len;
    forking_sink *sink = context;
    if (sink->calls++ == 0)
        sink->child = fork();
    return true;
}

/* Short records share a batch, so the child has all the keystream that it would need. */
static void a_child_made_in_a_sink_gets_no_more_of_the_call(void **state) {
    (void)state;
    static const uint8_t data[100];
    const oracle_rfc8188_input format = {.key = key, .salt = iv, .record_size = 32};
    size_t len;
    uint8_t *file = oracle_rfc8188(&len, &format, data, sizeof data);
    aesflow_device *device = open_sim(1);
    forking_sink sink = {.child = -1};
    aesflow_rfc8188 *reader;
    assert_ok(aesflow_rfc8188_reader(&reader, device, key, fork_at_first_output, &sink));
    const aesflow_err err = aesflow_rfc8188_update(reader, file, len);
    if (sink.child == 0)
        _exit(!is_refusal(err) || sink.calls != 1);
    assert_int_equal(status_of(sink.child), 0);
    assert_ok(err);
    aesflow_rfc8188_free(reader);
    aesflow_close(device);
    free(file);
}

static void a_fork_may_come_after_dlclose(void **state) {
    (void)state;
    static const char path[] = BUILD_DIR "/libaesflow.so";
    void *library = dlopen(path, RTLD_NOW);
    assert_non_null(library);
    assert_int_equal(dlclose(library), 0);
    assert_non_null(dlopen(path, RTLD_NOW | RTLD_NOLOAD));
    const pid_t child = fork();
    if (child == 0)
        _exit(0);
    assert_int_equal(status_of(child), 0);
}

int main(void) {
    /* The first needs a process that has not used libcrypto. */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fork_may_come_while_libcrypto_starts_or_derives_a_key),
        cmocka_unit_test(a_fork_may_come_while_a_key_is_drawn),
        cmocka_unit_test(a_fork_may_come_while_a_device_opens_or_closes),
        cmocka_unit_test(a_fork_may_come_while_the_models_run),
        cmocka_unit_test(a_fork_may_come_while_threads_make_models),
        cmocka_unit_test(a_child_with_its_parents_pid_is_refused_the_parents_streams),
        cmocka_unit_test(a_grandchild_is_refused_them_too),
        cmocka_unit_test(a_child_with_its_parents_pid_draws_its_own_salt),
        cmocka_unit_test(a_child_made_in_a_sink_gets_no_more_of_the_call),
        cmocka_unit_test(a_fork_may_come_after_dlclose),
    };
    return test_exit(cmocka_run_group_tests(tests, NULL, NULL));
}
