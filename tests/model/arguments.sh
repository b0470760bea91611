#!/bin/sh
# `make model` takes its arguments as people type them, and names what is wrong with the rest. No model
# is compiled.
set -eu
unset MAKEFLAGS MFLAGS MAKELEVEL
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    cat "$work/log" >&2
    echo "FAIL: $*" >&2
    exit 1
}

# As it is installed, and used in a folder with a header of the user's.
mkdir "$work/a copy" "$work/here"
cp -R rtl sim "$work/a copy"
cp mk/user-model.mk "$work/a copy/model.mk"
echo mine >"$work/here/aes.h"

# refuses MESSAGE ARGUMENT...
refuses() {
    message=$1
    shift
    ! BUILD=x86_64 make -C "$work/here" -f "$work/a copy/model.mk" model "$@" >"$work/log" 2>&1 ||
        fail "it takes $*"
    grep -qF -- "$message" "$work/log" || fail "it does not say '$message' for $*"
    [ "$(cat "$work"/here/*)" = mine ] || fail "it leaves output for $*"
}

refuses 'Set TOP to one of: aes128_ctr aes128_stream aesflow_axil aesflow_block aesflow_ctr aesflow_gcm aesflow_hold aesflow_wishbone'
refuses 'Set TOP' TOP=aesflow_round
refuses 'NAME must be a letter' TOP=aesflow_gcm NAME=../up
refuses 'NAME=int clashes' TOP=aesflow_gcm NAME=int
refuses 'NAME=aesflow clashes' TOP=aesflow_gcm NAME=aesflow
refuses "aes.h or libaes.a exists, and is not a model's" TOP=aesflow_gcm NAME=aes
refuses 'Cannot find no-such-cc' TOP=aesflow_gcm CC=no-such-cc
refuses 'Cannot find no-such-verilator' TOP=aesflow_gcm VERILATOR=no-such-verilator
refuses "aesflow_gcm has no parameter 'INVERSE'. It has WIDTH KEY_BITS" TOP=aesflow_gcm PARAMS=INVERSE=1
refuses "takes NAME=VALUE, not '32'" TOP=aesflow_gcm PARAMS=32
refuses 'sets WIDTH twice' TOP=aesflow_gcm 'PARAMS=WIDTH=8 WIDTH=32'
refuses 'WIDTH must be a whole number' TOP=aesflow_gcm PARAMS=WIDTH=-8
refuses 'WIDTH must be a whole number' TOP=aesflow_gcm PARAMS=WIDTH=
refuses 'TABLE_ROUNDS of aes128_ctr must be less than 1024' TOP=aes128_ctr PARAMS=TABLE_ROUNDS=1024
refuses 's_axis_tuser [USER_WIDTH-1:0] would have 0 bits' TOP=aesflow_gcm PARAMS=USER_WIDTH=0
refuses 'would have 99999 bits' TOP=aesflow_gcm PARAMS=USER_WIDTH=99999
refuses 'WIDTH must be 128, 32 or 8.' TOP=aesflow_hold PARAMS=WIDTH=64

for argument in TOP NAME PARAMS; do
    refuses '' TOP=aesflow_gcm "$argument=\$(shell touch $work/ran)'\"; touch $work/ran; \`touch $work/ran\`"
    [ ! -e "$work/ran" ] || fail "$argument reaches a shell"
done

# header_for PARAMS
header_for() {
    MODEL_NAME=it MODEL_PARAMS=$1 MODEL_FOLDER=$work MODEL_SOURCES=sim/tops \
        awk -f sim/tops/describe.awk rtl/aesflow_gcm.v 2>"$work/log" || fail "it refuses $1"
    cat "$work/it.h"
}

plain=$(header_for 'WIDTH=32 TABLE_ROUNDS=16383')
echo "$plain" | grep -q 'uint8_t s_axis_tdata\[4\]' || fail 'WIDTH does not reach the header'
for spelling in ' WIDTH = 32,  TABLE_ROUNDS = 0x3FFF ' "TABLE_ROUNDS=14'h3fff WIDTH=032" \
    "WIDTH=6'd32 TABLE_ROUNDS=14'b11_1111_1111_1111"; do
    [ "$(header_for "$spelling")" = "$plain" ] || fail "$spelling gives another model"
done
echo '[       OK ] make model reads its arguments'
