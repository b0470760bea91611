#include "session.h"

#include "base/key.h"
#include "base/schedule.h"

#include <string.h>

enum {
    GUARD_FILLER = 16,
    /* A byte in 48 lets a UART that is 2% slower than ours keep up. */
    BLOCKS_PER_FILLER = 3,
    /* Patience on links that need no clock. It doubles with each failure, up to 16 times. */
    QUIET_MS = 20,
    MAX_DOUBLINGS = 4,
    STALL_MS = 3000,
    /* On a clocked link, in bytes: what a reply may lag its request, the gap between replies, the
     * wait after which a reply is lost, and the filler to keep queued (4 ms at 30 MHz). */
    LAG_BYTES = 384,
    GAP_BYTES = 48,
    QUIET_BYTES = 1024,
    QUEUED_BYTES = 16384,
    /* Far more replies than a killed host can leave behind. */
    MAX_STRAYS = 512,
    /* After this many failures in a row a job has the link to itself, which rules out overrun. */
    FAILURES_TO_GO_ALONE = 2,
    FAILURES_TO_SLOW_DOWN = 8,
    /* No fewer than a pipeline's queue holds, and than the buffer of replies does. */
    QUEUE_BLOCKS = 256,
    REPLY_BUFFER_BLOCKS = 32,
    /* libusb reaps at most so many transfers a call. */
    TRANSFERS_PER_REAP = 25,
    MAX_REAPS = (AF_USB_READS + AF_USB_WRITES) / TRANSFERS_PER_REAP + 2
};

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static af_job *job_at(af_session *s, uint64_t number) {
    return &s->jobs[number % AF_MAX_JOBS];
}

static af_request *request_at(af_session *s, size_t index) {
    return &s->requests[(s->first_request + index) % AF_MAX_REQUESTS];
}

aesflow_err af_session_init(af_session *s, af_link *link, const aesflow_options *options) {
    uint8_t random[sizeof s->request_id + sizeof s->key_id];
    const aesflow_err err = af_random(random, sizeof random, "the ids of a board's requests");
    if (err)
        return err;
    memset(s, 0, sizeof *s);
    s->link = link;
    s->options = options;
    s->max_failures = AF_MAX_FAILURES;
    s->stall_ns = STALL_MS * AF_MS;
    s->request_id = af_load_le(random, sizeof s->request_id);
    s->key_id = af_load_le(random + sizeof s->request_id, sizeof s->key_id);
    return AESFLOW_OK;
}

uint64_t af_session_queue(af_session *s, const af_job *job) {
    af_job *queued = job_at(s, s->next_job);
    *queued = *job;
    queued->state = AF_JOB_UNSENT;
    return ++s->next_job;
}

void af_session_drop_jobs(af_session *s) {
    for (size_t i = 0; i < s->request_count; i++)
        request_at(s, i)->job = NULL;
    s->first_job = s->next_job;
    s->failures = s->silences = 0;
}

/* Sending */

/* What follows a request whose reply outlasts it must fit the board's buffer. */
static bool board_has_room(af_session *s, const af_header *next) {
    if (s->link->port->link == AF_FIFO)
        return true;
    size_t waiting = af_request_bytes(next);
    for (size_t i = s->request_count; i-- > 0;) {
        const af_header *header = &request_at(s, i)->header;
        if (af_operation_of(header->op)->outlasts && waiting > AF_REQUEST_BUFFER_BYTES)
            return false;
        waiting += af_request_bytes(header);
    }
    return true;
}

static bool can_send(af_session *s, const af_header *header) {
    return s->request_count < AF_MAX_REQUESTS && af_link_has_room(s->link) &&
           board_has_room(s, header);
}

/* Filler makes each request last as long as its reply. */
static size_t filler_after(const af_link *link, const af_header *header) {
    if (header->op == AF_OP_IDENTIFY)
        return GUARD_FILLER + AESFLOW_BLOCK_BYTES;
    if (af_sends_states(header->op) && link->port->link == AF_UART)
        return GUARD_FILLER + (header->blocks + BLOCKS_PER_FILLER - 1) / BLOCKS_PER_FILLER;
    return GUARD_FILLER;
}

static void send_request(af_session *s, af_header header, const uint8_t *payload, af_job *job) {
    af_link *link = s->link;
    if (s->resync)
        af_link_resync(link);
    s->resync = false;
    header.request_id = s->request_id++;
    uint8_t *space = af_link_reserve(link, af_request_bytes(&header), filler_after(link, &header));
    af_write_request(space, &header, payload);
    *request_at(s, s->request_count++) = (af_request){header, job, link->sent};
}

/* Each attempt has a new key_id, so a late NO_KEY for an earlier one does not condemn it. */
static bool send_key(af_session *s, const aesflow_key *key) {
    const af_header header = {.op = af_key_op(key->len), .blocks = 1, .key_id = s->key_id + 1};
    if (!can_send(s, &header))
        return false;
    uint8_t round_keys[AF_MAX_ROUND_KEY_BYTES];
    af_expand_key(round_keys, key);
    send_request(s, header, round_keys, NULL);
    aesflow_wipe(round_keys, sizeof round_keys);
    s->key = *key;
    s->key_id = header.key_id;
    s->key_sent = true;
    s->wiped = false;
    return true;
}

static bool send_job(af_session *s, af_job *job) {
    const bool keyed = af_operation_of(job->op)->needs_key;
    if (keyed && !(s->key_sent && af_same_key(&s->key, &job->key)) && !send_key(s, &job->key))
        return false;
    const af_header header = {
        .op = job->op, .blocks = keyed ? job->blocks : 1, .key_id = keyed ? s->key_id : 0};
    if (!can_send(s, &header))
        return false;
    send_request(s, header, af_sends_states(job->op) ? job->in : job->counter, job);
    job->state = AF_JOB_SENT;
    if (job->op == AF_OP_WIPE)
        s->key_sent = false;
    if (job->op == AF_OP_INVERSE_STATES)
        s->holds_plaintext = true;
    return true;
}

/* Bytes of a clocked link that have been queued and have not come back. */
static uint64_t in_flight(const af_session *s) {
    return s->link->sent - (s->received < s->link->sent ? s->received : s->link->sent);
}

/* On a clocked link, sends just enough filler to bring in the replies that are due. */
static void clock_replies_in(af_session *s) {
    uint64_t due = LAG_BYTES;
    for (size_t i = 0; i < s->request_count; i++)
        due += af_reply_bytes(&request_at(s, i)->header) + GAP_BYTES;
    if (s->partial.kind == AF_SCAN_PARTIAL) {
        due += s->partial.missing;
        if (af_same_header(&s->partial.header, &request_at(s, 0)->header))
            due -= af_reply_bytes(&s->partial.header);
    }
    while (in_flight(s) < due && in_flight(s) < QUEUED_BYTES && af_link_has_room(s->link)) {
        const uint64_t lacking = due - in_flight(s);
        af_link_reserve(s->link, 0, lacking < AF_BURST_BYTES ? (size_t)lacking : AF_BURST_BYTES);
    }
}

static void send_all(af_session *s, bool awaiting) {
    for (uint64_t number = s->first_job; number < s->next_job; number++) {
        af_job *job = job_at(s, number);
        if ((job->state == AF_JOB_UNSENT && !send_job(s, job)) ||
            s->failures >= FAILURES_TO_GO_ALONE)
            break;
    }
    /* The next request of states clocks the last one's reply in, so filler waits until none comes.
     */
    if (s->link->clocked && s->request_count &&
        (awaiting || !af_sends_states(request_at(s, s->request_count - 1)->header.op)))
        clock_replies_in(s);
    af_link_flush(s->link);
}

/* Receiving */

static void count_failure(af_session *s, af_outcome kind) {
    af_link *link = s->link;
    s->silences += kind == AF_SILENT;
    s->failures++;
    const bool too_fast = kind == AF_GARBLED && s->failures >= FAILURES_TO_SLOW_DOWN;
    const bool can_slow_down = s->may_slow_down && af_link_has_slower_rate(link);
    if (!too_fast || !can_slow_down || !af_link_has_room(link))
        return;
    char rate[AF_RATE_TEXT_BYTES];
    af_link_set_rate(link, link->rate_index + 1);
    af_link_rate_text(rate, link, link->rate_index);
    af_notice(s->options, "the %s link keeps damaging data; falling back to %s",
              af_link_name(link->port->link), rate);
    s->failures = FAILURES_TO_GO_ALONE;
    s->silences = 0;
}

static af_request pop_request(af_session *s) {
    const af_request request = *request_at(s, 0);
    s->first_request = (s->first_request + 1) % AF_MAX_REQUESTS;
    s->request_count--;
    return request;
}

/* Gives up on the oldest request, and returns whether it was of the oldest job. */
static bool lose_request(af_session *s, bool key_missing) {
    const af_request request = pop_request(s);
    const bool was_key = af_operation_of(request.header.op)->loads_key;
    if ((key_missing || was_key) && request.header.key_id == s->key_id)
        s->key_sent = false;
    if (request.job)
        request.job->state = AF_JOB_UNSENT;
    return request.job && request.job == job_at(s, s->first_job);
}

static void finish_request(af_session *s, const af_scan *reply) {
    af_job *job = pop_request(s).job;
    if (!job)
        return;
    if (reply->payload_bytes)
        memcpy(job->out, reply->payload, reply->payload_bytes);
    job->state = AF_JOB_DONE;
    for (; s->first_job < s->next_job && job_at(s, s->first_job)->state == AF_JOB_DONE;
         s->first_job++)
        s->failures = s->silences = 0;
}

static void take_reply(af_session *s, const af_scan *reply) {
    size_t index = 0;
    while (index < s->request_count &&
           !af_same_header(&request_at(s, index)->header, &reply->header))
        index++;
    if (index == s->request_count) {
        s->strays += s->strays < MAX_STRAYS;
        return;
    }
    s->strays = 0;
    /* Replies come in order, so the requests before this one were lost. */
    bool failed = false;
    while (index-- > 0)
        failed |= lose_request(s, false);
    if (reply->kind == AF_SCAN_REPLY && reply->status == 0)
        finish_request(s, reply);
    else
        failed |= lose_request(s, (reply->status & AF_STATUS_NO_KEY) != 0);
    if (failed)
        count_failure(s, AF_GARBLED);
}

static void read_inbox(af_session *s) {
    size_t used = 0;
    af_scan scan;
    do {
        scan = af_scan_replies(s->inbox + used, s->inbox_bytes - used);
        used += scan.used;
        s->saw_noise |= scan.noise;
        s->saw_echo |= scan.kind == AF_SCAN_ECHO;
        if (scan.kind == AF_SCAN_REPLY || scan.kind == AF_SCAN_DAMAGED)
            take_reply(s, &scan);
        if (scan.kind != AF_SCAN_NOTHING && scan.kind != AF_SCAN_ECHO && s->strays < MAX_STRAYS) {
            s->heard = s->received;
            s->heard_ns = s->link->pipe->now_ns;
        }
    } while (scan.kind != AF_SCAN_NOTHING && scan.kind != AF_SCAN_PARTIAL);
    s->partial = scan;
    s->inbox_bytes -= used;
    memmove(s->inbox, s->inbox + used, s->inbox_bytes);
}

/* Takes in all that has come, so that every read is queued again before more is asked for. */
static void receive(af_session *s, bool block) {
    af_pipe *pipe = s->link->pipe;
    bool more = true;
    for (unsigned reaps = 0; more && reaps < MAX_REAPS; reaps++) {
        more = pipe->ops->poll(pipe, block && reaps == 0);
        size_t len;
        while (pipe->ops->take(pipe, s->inbox + s->inbox_bytes, &len)) {
            if (!len)
                continue;
            s->inbox_bytes += len;
            s->received += len;
            s->received_ns = pipe->now_ns;
            read_inbox(s);
        }
    }
}

/* Deadlines */

static bool is_stalled(const af_session *s) {
    const af_pipe *pipe = s->link->pipe;
    if (pipe->writes_pending)
        return pipe->now_ns - pipe->wrote_ns > s->stall_ns;
    return s->link->clocked && in_flight(s) &&
           pipe->now_ns - larger(pipe->wrote_ns, s->received_ns) > s->stall_ns;
}

static bool is_overdue(af_session *s) {
    if (!s->request_count)
        return false;
    const af_pipe *pipe = s->link->pipe;
    const af_request *oldest = request_at(s, 0);
    const uint64_t work_ns = job_at(s, s->first_job)->work_ns;
    /* A clocked board can speak only while the host clocks, so its silence is counted in bytes. */
    if (s->link->clocked) {
        const uint64_t patience =
            af_reply_bytes(&oldest->header) + QUIET_BYTES + work_ns / pipe->byte_ns;
        return s->received > larger(oldest->end, s->heard) + patience;
    }
    /* A write ends when the chip has it, up to a frame before the board does; and a reply with a
     * damaged header sounds like silence for as long again. */
    const unsigned doublings = s->failures < MAX_DOUBLINGS ? s->failures : MAX_DOUBLINGS;
    const uint64_t frame_ns = pipe->byte_ns * AF_MAX_REPLY_BYTES;
    const uint64_t patience_ns = (QUIET_MS * AF_MS << doublings) + 2 * frame_ns + work_ns;
    return !pipe->writes_pending &&
           pipe->now_ns - larger(pipe->wrote_ns, s->heard_ns) > patience_ns;
}

/* The board may be anywhere in a frame, and may not have its key. */
static void start_over(af_session *s) {
    const bool cut_short = s->partial.kind == AF_SCAN_PARTIAL;
    while (s->request_count)
        lose_request(s, true);
    s->key_sent = false;
    s->resync = true;
    s->inbox_bytes = 0;
    s->partial.kind = AF_SCAN_NOTHING;
    count_failure(s, cut_short ? AF_GARBLED : AF_SILENT);
}

af_outcome af_session_push(af_session *s) {
    receive(s, false);
    send_all(s, false);
    return s->link->pipe->fault;
}

af_outcome af_session_await(af_session *s, uint64_t mark) {
    af_pipe *pipe = s->link->pipe;
    if (s->first_job < mark)
        receive(s, false);
    while (!pipe->fault && s->first_job < mark) {
        if (s->options && af_check_cancel(s->options))
            return AF_CANCELLED;
        if (is_stalled(s))
            return pipe->fault = AF_STALLED;
        if (is_overdue(s))
            start_over(s);
        if (s->failures >= s->max_failures)
            return 2 * s->silences > s->failures ? AF_SILENT : AF_GARBLED;
        send_all(s, true);
        receive(s, true);
    }
    return pipe->fault;
}

/* Wiping */

static af_outcome wipe_key(af_session *s) {
    return af_session_await(s, af_session_queue(s, &(af_job){.op = AF_OP_WIPE}));
}

/* WIPE does not reach the queues behind the cipher, so results under a key of zeros take the place
 * of the deciphered blocks there. */
static af_outcome displace_plaintext(af_session *s) {
    uint8_t ignored[REPLY_BUFFER_BLOCKS * AESFLOW_BLOCK_BYTES];
    af_job job = {.op = AF_OP_INVERSE_BENCH, .blocks = QUEUE_BLOCKS, .out = ignored};
    job.key.len = s->key.len;
    af_session_queue(s, &job);
    job.op = AF_OP_KEYSTREAM;
    job.blocks = REPLY_BUFFER_BLOCKS;
    const af_outcome outcome = af_session_await(s, af_session_queue(s, &job));
    af_session_drop_jobs(s);
    if (outcome)
        return outcome;
    s->holds_plaintext = false;
    return wipe_key(s);
}

af_outcome af_session_wipe(af_session *s) {
    af_session_drop_jobs(s);
    if (s->wiped)
        return AF_DONE;
    /* The key goes first, as the link may not last. */
    af_outcome outcome = wipe_key(s);
    if (!outcome && s->holds_plaintext)
        outcome = displace_plaintext(s);
    if (outcome)
        return outcome;
    aesflow_wipe(&s->key, sizeof s->key);
    aesflow_wipe(s->jobs, sizeof s->jobs);
    aesflow_wipe(s->inbox + s->inbox_bytes, sizeof s->inbox - s->inbox_bytes);
    s->link->pipe->ops->wipe(s->link->pipe);
    s->wiped = true;
    return AF_DONE;
}
