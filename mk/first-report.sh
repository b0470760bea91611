#!/bin/sh
# first-report.sh AESFLOW DEVICE ROUTE_LOG COMMAND...
# Prints all that a first report on a board needs. COMMAND builds and loads its bitstream. A step that
# fails is the news, so the next one runs all the same.
set -u
aesflow=$1
device=$2
route_log=$3
shift 3

# The self-test shows a published key, which a reader could take for the user's.
without_keys() {
    sed '/^ *key  /d'
}

step() {
    echo "Running $*" >&2
    printf '\n== %s\n' "$*"
    { "$@" 2>&1 </dev/null || echo "(exit status $?)"; } | without_keys
}

cat <<END
aesflow: a first report on $device

Please fill in:
  The board's revision, and the marking on its FPGA:
  Its jumpers:
  What the LED does:
  For the link fifo, the FT232H module and the length of the wires:
END

step git describe --always --dirty
step uname -srm
step "${YOSYS:-yosys}" -V
step openFPGALoader --Version
step lsusb
step lsusb -v -d 0403:
step "$@"
step "$aesflow" devices
step "$aesflow" selftest -v -d "$device"
step "$aesflow" bench -d "$device"
step cat "$route_log"
