#!/bin/sh
# model.sh FOLDER SIM_OBJECT: `make model` and its models, used with plain commands as docs/model.md gives
# them. Run it from the root of the repository. It works in FOLDER.
set -eu
unset MAKEFLAGS MFLAGS MAKELEVEL
work=$1
sim_object=$2
models=$work/model
log=$work/log
rm -rf "$work"
mkdir -p "$work"

fail() {
    cat "$log" >&2
    echo "FAIL: $claim: $1" >&2
    exit 1
}

model() {
    make model BUILD="$work" "$@" >"$log" 2>&1 || fail "make model $* fails"
}

# link PROGRAM ARGUMENT...
link() {
    program=$1
    shift
    ${CC:-cc} -std=c11 -Wall -Wextra -Werror -Isim -I"$models" -o "$work/$program" "$@" -lm -pthread \
        >"$log" 2>&1 || fail 'it does not build'
    ldd "$work/$program" >"$log"
    ! grep -q 'libstdc++' "$log" || fail 'it needs libstdc++'
}

# The answer is OpenSSL's.
twenty_lines_of_the_docs_seal_a_frame_and_leave_a_waveform() {
    model TOP=aesflow_gcm NAME=gcm
    link seal examples/seal_frame.c "$models/libgcm.a"
    (cd "$work" && ./seal) | od -An -v -tx1 | tr -d ' \n' >"$log"
    [ "$(cat "$log")" = 6865616470edb9bc05c283e69650b6b94e1262cfa9196535885879444551860b ] || fail 'wrong answer'
    [ -s "$work/seal.vcd" ] || fail 'there is no waveform'
    [ "$(wc -l <examples/seal_frame.c)" -le 20 ] || fail 'it is longer'
    awk '/^```/ { inside = $0 == "```c"; next } inside' docs/model.md |
        diff - examples/seal_frame.c >"$log" || fail 'docs/model.md shows other code'
}

a_library_exports_one_symbol() {
    nm --defined-only --extern-only "$models/libgcm.a" | grep ' [A-Za-z] ' >"$log"
    [ "$(awk '{ print $3 }' "$log")" = aesflow_model_of_gcm ] || fail 'it has others'
}

several_models_live_in_one_program() {
    NAME=of_this_machine model TOP=aesflow_wishbone PARAMS='MODE=1 WIDTH=8'
    model TOP=aesflow_hold PARAMS=WIDTH=8 NAME=narrow
    link several tests/model/several.c "$models"/*.a "$sim_object"
    (cd "$work" && ./several) >"$log" 2>&1 || fail 'it fails'
}

# replays VCD TOP SETTINGS
replays() {
    awk -v settings="$3" -f tests/model/replay.awk "rtl/$2.v" "$work/$1" >"$work/replay.v"
    iverilog -g2005 -o "$work/replay" -s replay "$work/replay.v" rtl/*.v >"$log" 2>&1 ||
        fail "$1 does not compile as a bench"
    vvp -n "$work/replay" | head -n 20 >"$log"
    grep -qE '^3000 times, [1-9][0-9]{2,} with data' "$log" && ! grep -q FAIL "$log"
}

each_waveform_is_the_rtl_cycle_for_cycle_in_another_simulator() {
    replays gcm.vcd aesflow_gcm '' || fail 'aesflow_gcm differs'
    replays hold.vcd aesflow_hold '.WIDTH(8)' || fail 'aesflow_hold differs'
    replays bus.vcd aesflow_wishbone '.MODE(1), .WIDTH(8)' || fail 'aesflow_wishbone differs'
    replays sim.vcd aes128_stream '.WIDTH(32), .TABLE_ROUNDS(1023)' || fail 'aesflow_sim.h differs'
    ! replays hold.vcd aesflow_hold '.WIDTH(8), .MAX_BYTES(3)' || fail 'another configuration passes too'
}

for claim in twenty_lines_of_the_docs_seal_a_frame_and_leave_a_waveform a_library_exports_one_symbol \
    several_models_live_in_one_program each_waveform_is_the_rtl_cycle_for_cycle_in_another_simulator; do
    $claim
    echo "[       OK ] $claim"
done
