#!/bin/sh
# first-report.sh BUILD: `make first-report` on a blank virtual board gathers every part of a report,
# and no key. It goes on when the board fails.
set -eu
# The inner make shares this build, so it keeps the outer one's variables, but none of its options.
MAKEFLAGS=$(printf '%s' "${MAKEFLAGS:-}" | sed -n 's/.* -- / -- /p')
unset MFLAGS MAKELEVEL
build=$1
report=$build/first-report.txt

has() {
    grep -qF -- "$1" "$report" || { echo "FAILED: $report lacks \"$1\"" >&2 && exit 1; }
}

gather() {
    "$build/virtual-board" hx8k "$@" -- make BUILD="$build" first-report BOARD=hx8k >/dev/null 2>&1
}

gather --blank-until "$build/bitstreams/hx8k-uart.bin"
for part in 'What the LED does' 'Yosys ' 'openFPGALoader v' 'Loading to CRAM' 'selftest passed: hx8k:uart' \
    'Lattice FTUSB' 'latency' 'core on the board' 'Max frequency'; do
    has "$part"
done
if grep -E '^ *key |2b7e151628aed2a6|000102030405060708' "$report"; then
    echo 'FAILED: the report holds a key' >&2
    exit 1
fi

gather --absent
for part in 'no board found' '(exit status' 'Max frequency'; do has "$part"; done
echo 'ok: a first report takes one command'
