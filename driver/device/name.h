/* name.h: device names, BASE[:VARIANT][@SELECTOR]. */
#ifndef AESFLOW_DEVICE_NAME_H
#define AESFLOW_DEVICE_NAME_H

#include "aesflow.h"

#include <limits.h>

typedef struct {
    char base[32];       /* "sim", "opencl", "ulx3s-85f" */
    char variant[16];    /* a link or an index; empty if not given */
    char serial[128];    /* empty if not given, or if the selector is another */
    char port[PATH_MAX]; /* likewise: a selector that starts with "/", "./" or "../" */
    bool has_address;
    uint8_t bus;
    uint8_t address;
} af_name;

static inline bool af_has_selector(const af_name *name) {
    return *name->serial || *name->port || name->has_address;
}

/* Checks the form, and lowers the case of BASE and VARIANT. The meaning is for the kind to check.
 */
aesflow_err af_parse_name(af_name *out, const char *text);

#endif
