#!/bin/sh
# The header, the man page, the FuseSoC cores and the library's newest symbols name the same release.
set -eu
version=$(sed -n 's/^#define AESFLOW_VERSION "\(.*\)"/\1/p' driver/aesflow.h)

# says FILE TEXT
says() {
    grep -qF -- "$2" "$1" || { echo "FAILED: the release is $version, so $1 should say: $2" >&2 && exit 1; }
}

says driver/cli/aesflow.1 "\"aesflow $version\""
says aesflow.core "name: aesflow:ip:aes128:$version"
says examples/fusesoc/self_test.core "name: aesflow:examples:self_test:$version"
says mk/exports.map "AESFLOW_${version%.*} {"
echo "ok: everything names release $version"
