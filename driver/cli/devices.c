#include "devices.h"

#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "message.h"
#include "secret.h"
#include "signals.h"

static const char *device_name(const arguments *args) {
    const char *name = args->device ? args->device : getenv("AESFLOW_DEVICE");
    return name && *name ? name : "sim";
}

static void show_notice(void *context, const char *text) {
    (void)context;
    say("%s", text);
}

int device_open(aesflow_device **out, const arguments *args, unsigned threads) {
    const aesflow_options options = {.size = sizeof options,
                                     .threads = threads,
                                     .no_verify = args->no_verify,
                                     .cancel = signals_flag(),
                                     .notice = show_notice};
    const char *name = device_name(args);
    const aesflow_err err = aesflow_open(out, name, &options);
    const char *source = args->device ? "" : "AESFLOW_DEVICE: ";
    int (*const report)(const char *format, ...) = err == AESFLOW_ERR_NAME ? misused : failed;
    /* The library's message may quote a part of the name. */
    if (err && device_looks_secret(name))
        return report("%scannot open the device %s: %s; see 'aesflow devices'", source,
                      unless_secret(name), aesflow_strerror(err));
    if (err == AESFLOW_ERR_NAME)
        return misused("%s%s", source, aesflow_message());
    return library_status(err);
}

bool device_is_sim(const arguments *args) {
    return strcasecmp(device_name(args), "sim") == 0;
}

int library_status(aesflow_err err) {
    /* A cancel has its cause elsewhere: a signal, or a write that has been reported. */
    if (err == AESFLOW_ERR_CANCELLED)
        return STATUS_FAILED;
    return err ? failed("%s", aesflow_message()) : STATUS_DONE;
}

static void show_device(void *context, const char *name, const char *description) {
    (void)context;
    show("%-24s %s\n", name, description);
}

int command_devices(const arguments *args) {
    (void)args;
    return library_status(aesflow_list(show_device, NULL));
}
