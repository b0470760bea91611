/* aesflow.h: AES in ECB, CBC, CTR and GCM, with every block computed by a device of your choice:
 * the simulated Verilog pipeline, an FPGA board or a GPU.
 *
 * Errors     A call that can fail returns AESFLOW_OK or a negative code, and aesflow_message() then
 *            gives the cause and the next step. The library never prints, exits or installs a
 *            signal handler. Discard whatever a failed call wrote.
 * Ownership  Buffers stay the caller's, and none is used after the call returns. On failure a
 *            constructor sets *out to NULL; _free and _close ignore NULL. Free a device's streams
 *            before closing it.
 * Keys       A stream copies its key. _free wipes that copy, and all that the device has of it, so
 *            it waits for the device. A device that cannot do so fails, and wipes what it can.
 * Streams    Any number may share a device, each as if alone. Calls block, and take any length; a
 *            pointer may be NULL where its length is 0.
 * Failure    AESFLOW_ERR_ARGUMENT and _UNSUPPORTED change nothing. After any other error a stream
 *            can only be freed. Its device outlives AESFLOW_ERR_LENGTH, _AUTH, _FORMAT, _PADDING
 *            and a sink's refusal. After any other, _SYSTEM included, close the device too: if the
 *            fault was its own, or the cancel flag was set, it has shut down and repeats its error.
 * Threads    Use a device and its streams from one thread at a time. Devices are independent.
 * Fork       Any thread may fork at any moment. A child opens its own device. One that it inherits
 *            refuses work, and _free and _close wipe the child's copies of its keys.
 */
#ifndef AESFLOW_H
#define AESFLOW_H

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The library exports the functions that are marked, here and in aesflow_sim.h, and no others. */
#ifdef __GNUC__
#define AESFLOW_API __attribute__((visibility("default")))
#define AESFLOW_MUST_CHECK __attribute__((warn_unused_result))
#else
#define AESFLOW_API
#define AESFLOW_MUST_CHECK
#endif

#define AESFLOW_VERSION "1.1.0"

#define AESFLOW_KEY_BYTES 16 /* where a call takes a bare array, for AES-128 */
#define AESFLOW_MAX_KEY_BYTES 32
#define AESFLOW_BLOCK_BYTES 16
#define AESFLOW_TAG_BYTES 16

/* Errors */

typedef enum {
    AESFLOW_OK = 0,
    AESFLOW_ERR_ARGUMENT = -1,     /* a bad argument, or calls in the wrong order */
    AESFLOW_ERR_SYSTEM = -2,       /* no memory (a GPU's too), thread or randomness */
    AESFLOW_ERR_CANCELLED = -3,    /* by the cancel flag or by a sink */
    AESFLOW_ERR_NAME = -4,         /* not the name of a device, or of more than one */
    AESFLOW_ERR_ABSENT = -5,       /* the device, or the software that it needs, is not there */
    AESFLOW_ERR_ACCESS = -6,       /* no permission to use the device */
    AESFLOW_ERR_BUSY = -7,         /* another program has the device */
    AESFLOW_ERR_INCOMPATIBLE = -8, /* a missing or wrong bitstream, protocol or configuration */
    AESFLOW_ERR_IO = -9,           /* the device was lost, timed out or kept garbling data */
    AESFLOW_ERR_CIPHER = -10,      /* the device computed a wrong block */
    AESFLOW_ERR_LENGTH = -11,      /* the mode cannot take data of this length */
    AESFLOW_ERR_AUTH = -12,        /* a wrong key, or changed data */
    AESFLOW_ERR_FORMAT = -13,      /* not of the format, cut short, or with bytes after its end */
    AESFLOW_ERR_PADDING = -14,     /* the decrypted message does not end in PKCS#7 padding */
    AESFLOW_ERR_UNSUPPORTED = -15  /* the device lacks this key size, or the inverse cipher */
} aesflow_err;

/* A few words for the code: a static string, never NULL. */
AESFLOW_API const char *aesflow_strerror(aesflow_err err);

/* The cause of this thread's latest failure and what to do next, without a final newline. Never
 * NULL; it holds no key and no control character, and lasts until the thread's next call to
 * anything but _free, _close and _wipe. */
AESFLOW_API const char *aesflow_message(void);

/* The AESFLOW_VERSION that the library was built with. */
AESFLOW_API const char *aesflow_version(void);

/* Keys */

/* The length picks the cipher: 16, 24 or 32 bytes for AES-128, AES-192 or AES-256. Fill the struct
 * yourself or generate it, and aesflow_wipe() it when you are done. It will never grow. */
typedef struct {
    size_t len;
    uint8_t bytes[AESFLOW_MAX_KEY_BYTES];
} aesflow_key;

/* Each makes a key from the system's random generator. */
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_key_generate(aesflow_key *key, size_t len);
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_keygen(uint8_t key[AESFLOW_KEY_BYTES]);

/* Zeroes memory in a way that the compiler cannot drop. */
AESFLOW_API void aesflow_wipe(void *secret, size_t len);

/* Devices */

typedef struct aesflow_device aesflow_device;

/* Start from `aesflow_options options = {.size = sizeof options};`. Zero is every field's default,
 * and later versions only append fields, so the struct of an earlier header is accepted. */
typedef struct {
    size_t size;
    /* Threads that the device may keep busy, at most 256; 0 lets it choose. */
    unsigned threads;
    /* Do not check each block from a board against the simulated pipeline. */
    bool no_verify;
    /* Once *cancel is non-zero, calls on the device, aesflow_open() included, soon fail with
     * AESFLOW_ERR_CANCELLED. A signal handler may set it. It must outlive the device. */
    const volatile sig_atomic_t *cancel;
    /* Told of things that are not failures, such as a slower clock, on the calling thread. */
    void (*notice)(void *context, const char *text);
    void *context;
} aesflow_options;

/* Opens "sim", "opencl[:N]" or "BOARD[:LINK][@SERIAL, @BUS/ADDRESS or @/dev/PORT]". With a port,
 * the board "serial" is any design there. A NULL name is $AESFLOW_DEVICE, or "sim" if that is unset
 * or empty. options may be NULL. */
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_open(aesflow_device **out, const char *name,
                                                        const aesflow_options *options);

/* Wipes the keys that the device holds, and releases it. */
AESFLOW_API void aesflow_close(aesflow_device *device);

/* One line that says what the device is. It lasts until aesflow_close(). */
AESFLOW_API const char *aesflow_describe(const aesflow_device *device);

/* Decrypting ECB or CBC takes the inverse cipher. All else takes only the forward one, which is
 * AESFLOW_ENCRYPT to a device. */
typedef enum { AESFLOW_ENCRYPT = 0, AESFLOW_DECRYPT = 1 } aesflow_direction;

/* AESFLOW_OK if the device has that cipher for keys of key_len bytes. If not, this and any stream
 * that would need it are AESFLOW_ERR_UNSUPPORTED, and the message says how to get it. */
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_check_cipher(const aesflow_device *device,
                                                                size_t key_len,
                                                                aesflow_direction direction);

/* The bytes per call, a multiple of 16, at which the device reaches its full rate. */
AESFLOW_API size_t aesflow_buffer_size(const aesflow_device *device);

/* Roughly the seconds that the device takes to answer a lone block, as CBC encryption must wait for
 * each: milliseconds on a board. It is 0 for a device that computes on the calling thread. */
AESFLOW_API double aesflow_round_trip(const aesflow_device *device);

/* Calls found for each device present, without opening any. USB ids do not tell boards apart, so a
 * board's name has the word BOARD where its model belongs. The strings last for the callback. */
typedef void aesflow_list_fn(void *context, const char *name, const char *description);
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_list(aesflow_list_fn *found, void *context);

/* Runs the measurements that only the device can make (a board's core without its link, a GPU's
 * kernels), checks their output and reports each: `what` took `seconds` over `bytes`. A device may
 * have none. */
typedef void aesflow_bench_fn(void *context, const char *what, uint64_t bytes, double seconds);
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_bench(aesflow_device *device,
                                                         aesflow_bench_fn *report, void *context);

/* Modes. Each _start takes a key of any size, and each _new is that call for 16 bare bytes. */

/* ECB: equal blocks give equal output, and nothing is authenticated. */

typedef struct aesflow_ecb aesflow_ecb;
typedef enum { AESFLOW_PAD_PKCS7 = 0, AESFLOW_PAD_NONE = 1 } aesflow_padding;

AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_ecb_start(aesflow_ecb **out,
                                                             aesflow_device *device,
                                                             const aesflow_key *key,
                                                             aesflow_direction direction,
                                                             aesflow_padding padding);

/* Encrypts. */
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_ecb_new(aesflow_ecb **out,
                                                           aesflow_device *device,
                                                           const uint8_t key[AESFLOW_KEY_BYTES],
                                                           aesflow_padding padding);

/* Writes the whole blocks so far and keeps the rest. When decrypting with padding, it keeps a whole
 * block until a byte follows it. out needs room for len rounded up to a multiple of 16. It may be
 * in itself, or behind in by the bytes kept from earlier calls, but may not otherwise overlap it.
 */
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_ecb_update(aesflow_ecb *ecb, void *out,
                                                              size_t *out_len, const void *in,
                                                              size_t len);

/* Ends the message. With padding it writes the padded block, or when decrypting the 0 to 15 bytes
 * before the padding. Without padding it writes nothing.
 *
 * A ciphertext, or an unpadded plaintext, that ends in a partial block is AESFLOW_ERR_LENGTH, as is
 * an empty ciphertext that should be padded. Bad padding is AESFLOW_ERR_PADDING, in a time that
 * does not tell which byte was wrong. About one wrong key in 256 gives good padding. */
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_ecb_final(aesflow_ecb *ecb,
                                                             uint8_t out[AESFLOW_BLOCK_BYTES],
                                                             size_t *out_len);
AESFLOW_API void aesflow_ecb_free(aesflow_ecb *ecb);

/* CBC: its calls follow the rules of ECB's. Each message needs an IV that no one can predict.
 * Nothing is authenticated, and whoever can learn whether the padding of their own ciphertexts is
 * good can decrypt yours.
 *
 * Decryption runs at the device's full rate. Encryption waits for each block, and so takes
 * aesflow_round_trip() for every 16 bytes. */

typedef struct aesflow_cbc aesflow_cbc;

AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_cbc_start(
    aesflow_cbc **out, aesflow_device *device, const aesflow_key *key,
    const uint8_t iv[AESFLOW_BLOCK_BYTES], aesflow_direction direction, aesflow_padding padding);
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_cbc_update(aesflow_cbc *cbc, void *out,
                                                              size_t *out_len, const void *in,
                                                              size_t len);
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_cbc_final(aesflow_cbc *cbc,
                                                             uint8_t out[AESFLOW_BLOCK_BYTES],
                                                             size_t *out_len);
AESFLOW_API void aesflow_cbc_free(aesflow_cbc *cbc);

/* CTR: encrypts and decrypts, and authenticates nothing. Never reuse a counter under one key. */

typedef struct aesflow_ctr aesflow_ctr;

/* iv is the counter of the message's first block: 128 bits, big-endian, wrapping to zero. The
 * stream starts `offset` bytes into the message. */
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_ctr_start(aesflow_ctr **out,
                                                             aesflow_device *device,
                                                             const aesflow_key *key,
                                                             const uint8_t iv[AESFLOW_BLOCK_BYTES],
                                                             uint64_t offset);
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_ctr_new(aesflow_ctr **out,
                                                           aesflow_device *device,
                                                           const uint8_t key[AESFLOW_KEY_BYTES],
                                                           const uint8_t iv[AESFLOW_BLOCK_BYTES],
                                                           uint64_t offset);

/* Writes exactly len bytes. out may be in itself, but may not otherwise overlap it. */
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_ctr_update(aesflow_ctr *ctr, void *out,
                                                              const void *in, size_t len);
AESFLOW_API void aesflow_ctr_free(aesflow_ctr *ctr);

/* GCM (SP 800-38D): one message of up to 2^36 - 32 bytes. Never reuse an IV under one key.
 * The order is _start, any _aad, and either any _encrypt and _tag, or any _decrypt and _verify. */

typedef struct aesflow_gcm aesflow_gcm;

/* The IV has one byte or more; 12 is usual. */
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_gcm_start(aesflow_gcm **out,
                                                             aesflow_device *device,
                                                             const aesflow_key *key, const void *iv,
                                                             size_t iv_len);
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_gcm_new(aesflow_gcm **out,
                                                           aesflow_device *device,
                                                           const uint8_t key[AESFLOW_KEY_BYTES],
                                                           const void *iv, size_t iv_len);
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_gcm_aad(aesflow_gcm *gcm, const void *aad,
                                                           size_t len);

/* Each writes exactly len bytes. out may be in itself, but may not otherwise overlap it. Decrypted
 * bytes are not to be trusted, or acted on, until aesflow_gcm_verify() succeeds. */
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_gcm_encrypt(aesflow_gcm *gcm, void *out,
                                                               const void *in, size_t len);
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_gcm_decrypt(aesflow_gcm *gcm, void *out,
                                                               const void *in, size_t len);

/* Each ends the message. _verify compares the first tag_len bytes (4, 8 or 12 to 16) in constant
 * time; fix that length in your protocol, and never take it from the message. */
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_gcm_tag(aesflow_gcm *gcm,
                                                           uint8_t tag[AESFLOW_TAG_BYTES]);
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_gcm_verify(aesflow_gcm *gcm, const void *tag,
                                                              size_t tag_len);
AESFLOW_API void aesflow_gcm_free(aesflow_gcm *gcm);

/* Files: authenticated messages of any size, with no IV to manage. Use these unless something else
 * fixes the format. Input goes to _update, and output comes to a sink.
 *
 * On OpenCL the device's threads hash the records of a long call, several at once. The output and
 * the errors do not depend on that.
 *
 * Each format takes a key of 128 or 256 bits. One of 192 bits is AESFLOW_ERR_ARGUMENT. */

typedef struct aesflow_file aesflow_file;

typedef enum {
    AESFLOW_FORMAT_BY_KEY = 0,     /* RFC 8188 for a 128-bit key, Cobblestone for a 256-bit one */
    AESFLOW_FORMAT_RFC8188 = 1,    /* aes128gcm: the cipher is AES-128, however long the key */
    AESFLOW_FORMAT_COBBLESTONE = 2 /* c2sp.org/chunked-encryption, at the size of the key */
} aesflow_format;

/* Start from `aesflow_file_options options = {.size = sizeof options};`, as with a device's. */
typedef struct {
    size_t size;
    aesflow_format format;
    /* Cobblestone only: any bytes, which are not stored, and which the reader must be given too. */
    const void *context;
    size_t context_len;
} aesflow_file_options;

/* Takes all len bytes (never 0) and returns true, or returns false to stop the stream with
 * AESFLOW_ERR_CANCELLED. It runs on the calling thread. data lasts for the callback, which must not
 * use the same stream. */
typedef bool aesflow_sink_fn(void *context, const void *data, size_t len);

/* Encrypts under a fresh random salt. RFC 8188 gets records of 64 KiB, no key id and no padding.
 * options may be NULL. */
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err
aesflow_file_writer(aesflow_file **out, aesflow_device *device, const aesflow_key *key,
                    const aesflow_file_options *options, aesflow_sink_fn *sink, void *sink_context);

/* Decrypts. The sink sees a record only after its tag is checked, and the message is known to be
 * whole only when _final succeeds. RFC 8188 may have any record size, key id and padding, but a
 * record that runs past 16 MiB is AESFLOW_ERR_LENGTH. With Cobblestone, a wrong key or context is
 * AESFLOW_ERR_AUTH as soon as the 56 bytes of the header have come, before the device is used. */
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err
aesflow_file_reader(aesflow_file **out, aesflow_device *device, const aesflow_key *key,
                    const aesflow_file_options *options, aesflow_sink_fn *sink, void *sink_context);

AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_file_update(aesflow_file *file, const void *in,
                                                               size_t len);
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_file_final(aesflow_file *file);

/* True if the reader has failed on what may be a file of the other format, which it then puts in
 * *format unless that is NULL. A wrong guess is harmless: that reader fails too, with no output.
 * It leaves aesflow_message() alone. */
AESFLOW_API bool aesflow_file_other_format(const aesflow_file *file, aesflow_format *format);

AESFLOW_API void aesflow_file_free(aesflow_file *file);

/* The same calls for RFC 8188 alone, with 16 bare bytes of key. */

typedef struct aesflow_rfc8188 aesflow_rfc8188;

AESFLOW_API AESFLOW_MUST_CHECK aesflow_err
aesflow_rfc8188_writer(aesflow_rfc8188 **out, aesflow_device *device,
                       const uint8_t key[AESFLOW_KEY_BYTES], aesflow_sink_fn *sink, void *context);
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err
aesflow_rfc8188_reader(aesflow_rfc8188 **out, aesflow_device *device,
                       const uint8_t key[AESFLOW_KEY_BYTES], aesflow_sink_fn *sink, void *context);
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_rfc8188_update(aesflow_rfc8188 *stream,
                                                                  const void *in, size_t len);
AESFLOW_API AESFLOW_MUST_CHECK aesflow_err aesflow_rfc8188_final(aesflow_rfc8188 *stream);
AESFLOW_API void aesflow_rfc8188_free(aesflow_rfc8188 *stream);

#ifdef __cplusplus
}
#endif
#endif
