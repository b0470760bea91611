#include "connection.h"

#include "identity.h"
#include "known_answers.h"
#include "serial.h"

#include <stdio.h>

enum {
    /* Times that every rate is tried before the board is taken to have no bitstream. */
    SEARCH_ROUNDS = 3,
    /* Failures that the opening test may have at a clock while a slower one remains. */
    CLOCK_TEST_FAILURES = 3,
    CLOSE_FAILURES = 6,
    /* A FIFO that nothing reads takes no more data: that is how a missing bitstream looks. */
    FIFO_OPEN_STALL_MS = 250
};

/* The replies to one opening test. */
typedef struct {
    uint8_t identity[AF_IDENTITY_BYTES];
    af_answers answers;
} test_replies;

af_running af_running_on(const af_connection *c) {
    return (af_running){&c->target, c->build, c->link.rates[c->link.rate_index], c->clock_hz};
}

static const char *advice_on_damage(af_link_kind link) {
    if (link == AF_UART)
        return ", or a bitstream built with a lower BAUD";
    return link == AF_FIFO ? ", or shorter wires to the FT232H" : "";
}

aesflow_err af_explain(const af_connection *c, af_outcome outcome) {
    const char *name = c->target.name;
    switch (outcome) {
    case AF_DONE:
        return AESFLOW_OK;
    case AF_CANCELLED:
        return AESFLOW_ERR_CANCELLED; /* af_check_cancel() has set the message */
    case AF_UNPLUGGED:
        return af_fail(AESFLOW_ERR_IO, "%s was unplugged; plug it in and run the command again",
                       name);
    case AF_USB_FAILED:
        /* Linux reports a pulled cable as a failed transfer until it sees that the device left. */
        return af_fail(AESFLOW_ERR_IO,
                       "a USB transfer to %s failed, as if it were unplugged; check the cable, "
                       "plug it in again and run the command again",
                       name);
    case AF_STALLED:
        return af_fail(AESFLOW_ERR_IO,
                       "%s timed out: its USB chip moves no more data; plug it in again and run "
                       "the command again",
                       name);
    case AF_SILENT:
        return af_fail(
            AESFLOW_ERR_IO,
            "%s stopped answering; check its power and cable, and if it was reset, %s%s%s", name,
            c->remedy, c->build.fast ? ". Or else " : "",
            af_advise_on_errors(af_running_on(c), "").text);
    default:
        return af_fail(AESFLOW_ERR_IO,
                       "the link to %s keeps damaging data; try another cable or USB port%s", name,
                       advice_on_damage(c->target.link));
    }
}

static const char *cause_of_silence(const af_session *s) {
    if (s->saw_echo)
        return "only echoes what it is sent: it has the wrong bitstream";
    if (s->saw_noise)
        return "sends data that is not aesflow's: it has the wrong bitstream, or the link is "
               "damaging data";
    return "does not answer: it has no bitstream, or one for another link or design";
}

static aesflow_err fail_unanswered(const af_connection *c) {
    const char *hint = c->link.port->hint;
    return af_fail(AESFLOW_ERR_INCOMPATIBLE, "%s %s; %s%s%s", c->target.name,
                   cause_of_silence(&c->session), c->remedy, hint ? ", and " : "",
                   hint ? hint : "");
}

static const char *series_name(uint8_t id) {
    const af_board *board;
    for (size_t i = 0; (board = af_board_at(i)); i++)
        if (board->id == id)
            return board->series;
    return "an unknown board";
}

static void write_remedy(af_connection *c) {
    if (c->has_callers_remedy)
        return;
    const af_board *board = c->target.board;
    const af_build_words options = af_spell_build(c->build, AF_FOR_LOAD);
    if (af_board_has_loader(board))
        (void)snprintf(c->remedy, sizeof c->remedy, "run 'aesflow load%s%s %s'",
                       board->flash_only ? " --flash" : "", options.text, c->target.name);
    else
        (void)snprintf(c->remedy, sizeof c->remedy, "load its bitstream, as docs/boards.md shows");
}

static aesflow_err check_identity(af_connection *c, const uint8_t payload[AF_IDENTITY_BYTES]) {
    const char *name = c->target.name;
    af_identity said;
    const af_identity_verdict verdict = af_read_identity(&said, payload);
    if (verdict == AF_IDENTITY_OTHER_VERSION)
        return af_fail(AESFLOW_ERR_INCOMPATIBLE,
                       "the bitstream on %s speaks protocol version %u, and this aesflow version "
                       "%u, so it is another release's; %s",
                       name, said.version, AF_PROTOCOL_VERSION, c->remedy);
    if (verdict == AF_IDENTITY_NONSENSE)
        return af_fail(AESFLOW_ERR_INCOMPATIBLE,
                       "%s gives an identity that makes no sense: it has the wrong bitstream; %s",
                       name, c->remedy);

    c->identified = true;
    if (c->target.board != &af_any_board && said.board_id != c->target.board->id)
        return af_fail(AESFLOW_ERR_INCOMPATIBLE,
                       "wrong board or bitstream: %s says that it is %s; name that board, or %s",
                       name, series_name(said.board_id), c->remedy);
    c->build = said.build;
    c->width = said.width;
    c->clock_hz = said.clock_hz;
    write_remedy(c);
    return AESFLOW_OK;
}

static void queue_test(af_connection *c, af_answers *answers) {
    af_session_queue(&c->session, &(af_job){.op = AF_OP_WIPE});
    af_ask_forward(&c->session, answers, c->build.key_len);
}

/* One try at the present rate. *outcome says how the link behaved, and the result is an error only
 * for a board that answered wrongly. */
static aesflow_err run_test(af_connection *c, af_outcome *outcome, test_replies *replies) {
    af_session *s = &c->session;
    s->max_failures = 1;
    af_session_drop_jobs(s);
    const uint64_t identified =
        af_session_queue(s, &(af_job){.op = AF_OP_IDENTIFY, .out = replies->identity});
    /* A guess at the key size saves a round trip. A board ignores a key of another size. */
    const size_t guess = c->build.key_len;
    queue_test(c, &replies->answers);
    *outcome = af_session_await(s, identified);
    if (*outcome)
        return AESFLOW_OK;
    const aesflow_err err = check_identity(c, replies->identity);
    c->unloaded = err != AESFLOW_OK;
    if (err)
        return err;
    if (c->build.key_len != guess) {
        af_session_drop_jobs(s);
        queue_test(c, &replies->answers);
    }
    if (c->build.inverse)
        af_ask_inverse(s, &replies->answers, c->build.key_len);
    const bool can_fall_back = c->link.clocked && af_link_has_slower_rate(&c->link);
    s->max_failures = can_fall_back ? CLOCK_TEST_FAILURES : AF_MAX_FAILURES;
    *outcome = af_session_await(s, s->next_job);
    if (!*outcome && !af_answers_are_right(&replies->answers, c->build))
        return af_fail(
            AESFLOW_ERR_CIPHER, "%s failed the known-answer test: its cipher is wrong; %s",
            c->target.name,
            af_advise_on_errors(af_running_on(c),
                                "load the bitstream again, and report it if that does not help")
                .text);
    return AESFLOW_OK;
}

/* Tries each rate in turn, until the opening test passes. The very first try does without
 * the filler run, which a board that was closed properly does not need. */
static aesflow_err search(af_connection *c, af_outcome *outcome) {
    af_link *link = &c->link;
    test_replies replies;
    aesflow_err err = run_test(c, outcome, &replies);
    for (size_t tries = 0; tries < SEARCH_ROUNDS * link->rate_count; tries++) {
        if (err || (*outcome != AF_SILENT && *outcome != AF_GARBLED))
            break;
        /* A UART that has answered is at the right rate, and has had all its attempts. */
        if (c->identified && !(link->clocked && af_link_has_slower_rate(link)))
            break;
        /* Replies to an earlier run prove the rate, and may have crowded our request out. */
        const size_t next = (link->rate_index + 1) % link->rate_count;
        if (tries > 0 && !c->session.strays)
            af_link_set_rate(link, next);
        c->session.strays = 0;
        /* The test's own requests end any but the longest, and a board answers that as it comes. */
        c->session.resync = !af_link_is_slow(link) || c->session.received > 0;
        err = run_test(c, outcome, &replies);
    }
    af_session_drop_jobs(&c->session);
    return err;
}

static void report_compromises(const af_connection *c, const aesflow_options *options) {
    const af_link *link = &c->link;
    if (link->clocked && link->rate_index > 0) {
        char fastest[AF_RATE_TEXT_BYTES];
        char rate[AF_RATE_TEXT_BYTES];
        af_link_rate_text(fastest, link, 0);
        af_link_rate_text(rate, link, link->rate_index);
        af_notice(options, "%s failed its opening test at %s; falling back to %s", c->target.name,
                  fastest, rate);
    }
    if (af_link_is_throttled(link))
        af_notice(options, "%s is on a full-speed USB port; a high-speed one would be faster",
                  c->target.name);
}

/* *unanswered tells the one failure after which another channel is worth trying. */
static aesflow_err greet(af_connection *c, const aesflow_options *options, bool *unanswered) {
    af_session *s = &c->session;
    aesflow_err err = af_explain(c, c->link.pipe->fault);
    if (!err)
        err = af_session_init(s, &c->link, options);
    if (err)
        return err;
    const bool fifo = c->target.link == AF_FIFO;
    const uint64_t stall_ns = s->stall_ns;
    if (fifo)
        s->stall_ns = FIFO_OPEN_STALL_MS * AF_MS;
    af_outcome outcome;
    if ((err = search(c, &outcome)))
        return err;
    *unanswered = !c->identified && (outcome == AF_SILENT || outcome == AF_GARBLED ||
                                     (fifo && outcome == AF_STALLED));
    c->unloaded = *unanswered;
    if (outcome)
        return *unanswered ? fail_unanswered(c) : af_explain(c, outcome);
    s->stall_ns = stall_ns;
    s->max_failures = AF_MAX_FAILURES;
    s->may_slow_down = c->link.clocked;
    report_compromises(c, options);
    return AESFLOW_OK;
}

static aesflow_err connect_serial(af_connection *c, const aesflow_options *options) {
    const af_board *board = c->target.board;
    const aesflow_err err = af_serial_open(&c->serial, c->target.port);
    if (err)
        return err;
    bool unanswered;
    af_link_start_serial(&c->link, c->serial, &board->serial, board->baud);
    return greet(c, options, &unanswered);
}

static aesflow_err connect_channel(af_connection *c, const af_port *port,
                                   const aesflow_options *options, bool *unanswered) {
    aesflow_err err = af_usb_open(&c->usb, &c->choice, port->channel);
    if (!err)
        err = af_link_start(&c->link, c->usb, &c->target, port);
    return err ? err : greet(c, options, unanswered);
}

static aesflow_err connect_chip(af_connection *c, const aesflow_options *options) {
    const af_port *ports = c->target.board->ports;
    af_products products = {0};
    for (const af_port *port = ports; port->product; port++)
        if (port->link == c->target.link)
            af_add_product(&products, port->product);
    aesflow_err err = af_choose_chip(&c->choice, &c->target, &products, &c->name);
    if (err)
        return err;
    bool unanswered = true;
    for (const af_port *port = ports; port->product && unanswered; port++) {
        if (port->link != c->target.link || port->product != c->choice.chip.product)
            continue;
        af_usb_close(c->usb, &c->choice);
        c->usb = NULL;
        unanswered = c->unloaded = false;
        if (c->choice.ftdi)
            err = connect_channel(c, port, options, &unanswered);
    }
    return err;
}

aesflow_err af_connect(af_connection *c, const af_name *name, const aesflow_options *options) {
    c->name = *name;
    const aesflow_err err = af_find_target(&c->target, &c->name);
    if (err)
        return err;
    c->build = AF_PLAIN_BUILD;
    c->has_callers_remedy = *c->remedy != '\0';
    write_remedy(c);
    return c->target.port ? connect_serial(c, options) : connect_chip(c, options);
}

void af_disconnect(af_connection *c) {
    af_session *s = &c->session;
    if (c->identified) {
        s->options = NULL;
        s->may_slow_down = false;
        s->max_failures = CLOSE_FAILURES;
        (void)af_session_wipe(s);
    }
    if (c->serial)
        af_serial_close(c->serial);
    af_usb_close(c->usb, &c->choice);
    af_choice_free(&c->choice);
    aesflow_wipe(c, sizeof *c);
}

void af_abandon_connection(af_connection *c) {
    if (c->serial)
        af_serial_abandon(c->serial);
    else
        af_usb_abandon(c->usb);
    aesflow_wipe(c, sizeof *c);
}
