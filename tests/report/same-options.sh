#!/bin/sh
# Fails unless a FuseSoC target and a page of the docs have the options of a row of `make report`.
# Usage: same-options.sh WORK_FOLDER SMALL_ADDER_BITS ROUTER_OPTIONS PAGE
set -eu
work=$1 small_adders="r:Y_WIDTH<=$2 %i" router=$3 page=$4

# expect TEXT FILE...
expect() {
    text=$1
    shift
    for file; do
        if ! grep -q -F -e "$text" "$file"; then
            echo "$file lacks '$text', which mk/report.mk has" >&2
            exit 1
        fi
    done
}

expect 'synth_ecp5 -nowidelut' "$work/edalize_yosys_procs.tcl" "$page"
expect "$small_adders" "$work/edalize_yosys_procs.tcl" "$page"
expect "$router" "$work/Makefile" "$page"
