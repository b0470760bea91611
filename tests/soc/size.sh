#!/bin/sh
# size.sh FOLDER: a front end adds at most 1,000 LUTs to a narrow core, and about what docs/soc.md says.
# It is synthesised around a black box, with the parameters that make it largest.
set -eu
work=$1
mkdir -p "$work"

# luts FAMILY TOP WIDTH WINDOW IV_DEPTH
luts() {
    wide=
    [ "$1" != ecp5 ] || wide=-nowidelut
    "${YOSYS:-yosys}" -q -p "read_verilog -defer rtl/*.v;
        hierarchy -top $2 -chparam WIDTH $3 -chparam WINDOW $4 -chparam IV_DEPTH $5 \
            -chparam MODE 1 -chparam KEY_BITS 256 -chparam KEY_SLOTS 16;
        blackbox A:hdlname=\\aesflow_any_core; synth_$1 $wide -top $2; tee -q -o $work/cells.txt stat $2"
    tests/report/cells.sh luts "$work/cells.txt"
}

# row FAMILY NAME TOP WIDTH WINDOW IV_DEPTH
row() {
    count=$(luts "$1" "$3" "$4" "$5" "$6")
    head="| $2 | \`$3\` | $4 | $5 | $6 |"
    echo "$head $count |"
    documented=$(grep -F "$head" docs/soc.md | awk '{ print $(NF - 1) }')
    [ "$count" -le 1000 ] || { echo 'FAIL: that is over 1,000 LUTs' >&2 && exit 1; }
    # Another release of Yosys gives other counts.
    [ $((count * 100)) -le $((${documented:-0} * 125)) ] ||
        { echo 'FAIL: that is a quarter more than docs/soc.md says' >&2 && exit 1; }
}

row ecp5 ECP5 aesflow_axil 8 1 16
row ecp5 ECP5 aesflow_wishbone 32 0 16
row ice40 iCE40 aesflow_axil 32 1 4
row ice40 iCE40 aesflow_wishbone 8 1 2
