/* session.h: gets jobs done on a board, over a link that may damage, lose or repeat bytes.
 *
 * A job is one frame's work. The session sends it, after its key if the board may hold another,
 * keeps to the protocol's flow rules, and sends again whatever does not come back whole. A job's
 * output is written only from a reply that has passed every check.
 */
#ifndef AESFLOW_SESSION_H
#define AESFLOW_SESSION_H

#include "frame.h"
#include "link.h"

enum {
    AF_MAX_JOBS = AF_MAX_DEPTH * AF_MAX_BATCH_FRAMES,
    AF_MAX_REQUESTS = 2 * AF_MAX_JOBS + 2,
    /* With one byte in 100,000 damaged, this many failures in a row come once in 10^17 frames. */
    AF_MAX_FAILURES = 16
};

typedef enum { AF_JOB_UNSENT, AF_JOB_SENT, AF_JOB_DONE } af_job_state;

typedef struct {
    af_op op; /* any but those that load a key */
    uint32_t blocks;
    aesflow_key key;
    uint8_t counter[AESFLOW_BLOCK_BYTES]; /* of KEYSTREAM and the benchmarks */
    const uint8_t *in;                    /* states; they last until the job is done */
    uint8_t *out;                         /* the reply's payload, if it has one */
    uint64_t work_ns;                     /* how long the board may compute in silence */
    af_job_state state;
} af_job;

typedef struct {
    af_header header;
    af_job *job;  /* NULL for a key, or once the job is dropped */
    uint64_t end; /* link->sent after it */
} af_request;

typedef struct {
    af_link *link;
    const aesflow_options *options; /* NULL to ignore the cancel flag */
    unsigned max_failures;          /* of the oldest job, in a row */
    uint64_t stall_ns;              /* how long the chip may move no data */
    bool may_slow_down;             /* a clocked link that keeps failing may lower its clock */

    /* What has been seen, for the handshake to judge. */
    bool saw_echo, saw_noise;
    unsigned strays; /* replies that nothing awaited, since the last that something did */

    af_job jobs[AF_MAX_JOBS];
    uint64_t first_job, next_job; /* the oldest that is not done, and the next to be queued */
    af_request requests[AF_MAX_REQUESTS];
    size_t first_request, request_count;
    uint32_t request_id, key_id;
    bool key_sent; /* the board will have `key` as key_id when it comes to the next request */
    aesflow_key key;
    bool wiped;           /* af_session_wipe() has succeeded, and no key has been sent since */
    bool holds_plaintext; /* deciphered blocks may be in the board's queues */
    bool resync;          /* send the filler run before the next request */
    unsigned failures;
    unsigned silences; /* those of the failures in which nothing came */

    uint64_t received;    /* bytes of the stream so far */
    uint64_t received_ns; /* when the last one came */
    uint64_t heard;       /* `received` at the last sign of life */
    uint64_t heard_ns;
    af_scan partial; /* the last scan, which says whether a reply is coming in */
    size_t inbox_bytes;
    uint8_t inbox[AF_MAX_REPLY_BYTES + AF_PIPE_READ_BYTES];
} af_session;

/* Starts with random ids. The session holds keys: wipe it after use. */
aesflow_err af_session_init(af_session *session, af_link *link, const aesflow_options *options);

/* Queues a job, with fewer than AF_MAX_JOBS undone, and returns the mark to await it by. */
uint64_t af_session_queue(af_session *session, const af_job *job);

/* Sends what can be sent, without blocking. */
af_outcome af_session_push(af_session *session);

/* Blocks until the job of that mark and all before it are done. */
af_outcome af_session_await(af_session *session, uint64_t mark);

/* Drops every job, rids the board of its key and of any deciphered blocks, and wipes the host's
 * copies of all that has crossed the link. More jobs may follow. */
af_outcome af_session_wipe(af_session *session);

/* Forgets every job, and never touches their buffers again. */
void af_session_drop_jobs(af_session *session);

#endif
