/* The parser of device names: an accepted name, written out again, means the same. */
#include "fuzz.h"

#include "device/kinds.h"

#include <stdio.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    af_name name, again;
    const aesflow_err err = af_parse_name(&name, text);
    free(text);
    if (err) {
        fuzz_require(err == AESFLOW_ERR_NAME && aesflow_message()[0]);
        return 0;
    }

    char selector[1 + sizeof name.port] = "";
    if (name.has_address)
        snprintf(selector, sizeof selector, "@%u/%u", name.bus, name.address);
    else if (name.serial[0])
        snprintf(selector, sizeof selector, "@%s", name.serial);
    else if (name.port[0])
        snprintf(selector, sizeof selector, "@%s", name.port);
    char written[2 * sizeof name];
    snprintf(written, sizeof written, "%s%s%s%s", name.base, name.variant[0] ? ":" : "",
             name.variant, selector);
    fuzz_require(af_parse_name(&again, written) == AESFLOW_OK);
    fuzz_require(memcmp(&name, &again, sizeof name) == 0);

    const af_kind *kind = NULL;
    const aesflow_err found = af_find_kind(&kind, name.base);
    fuzz_require(found == (kind ? AESFLOW_OK : AESFLOW_ERR_NAME));
    return 0;
}
