/* connection.h: a board that has been found, identified and tested, and its end. */
#ifndef AESFLOW_CONNECTION_H
#define AESFLOW_CONNECTION_H

#include "advice.h"
#include "session.h"

typedef struct {
    af_name name;
    af_target target;
    af_choice choice;
    af_usb *usb; /* one of these two is open */
    af_pipe *serial;
    af_link link;
    af_session session;
    bool identified; /* it speaks our protocol, and so may hold a key */
    /* How to get the right bitstream onto the board, for messages. Unless the caller has written
     * one, af_connect() does. */
    char remedy[AF_MESSAGE_BYTES / 2];
    bool has_callers_remedy;
    bool unloaded;  /* af_connect() failed for want of that bitstream */
    af_build build; /* the plain one until the board has said otherwise */
    unsigned width;
    uint32_t clock_hz;
} af_connection;

/* *connection comes zeroed, but for `remedy`, and must not move. Call af_disconnect() whether or
 * not this succeeds. */
aesflow_err af_connect(af_connection *connection, const af_name *name,
                       const aesflow_options *options);

/* Wipes the board's key, releases the chip and wipes *connection. It leaves the message alone. */
void af_disconnect(af_connection *connection);

/* In its place in a forked child, where the board is still the parent's: wipes only memory. */
void af_abandon_connection(af_connection *connection);

af_running af_running_on(const af_connection *connection);

/* The error, with its message, for an outcome on a link that was working. */
aesflow_err af_explain(const af_connection *connection, af_outcome outcome);

#endif
