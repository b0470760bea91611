#!/bin/sh
# inspect.sh FOLDER PLANT DESIGN TOP MODULE BENCH [NAME=VALUE]...: runs an Icarus bench, with those
# parameters, on DESIGN as the Yosys script PLANT leaves it. MODULE is print_state.c, built.
# SCENES has those of erasing.sh, if any.
# The status is 3 if the bench finds a fault, and any other but 0 if it could not be run.
set -eu
folder=$1 plant=$2 design=$3 top=$4 module=$5 source=$6
shift 6
bench=$(basename "$source" .v)
mkdir -p "$folder"

# The registers start at zero: a netlist's multiplexers keep an X that the source's `if` would drop.
"${YOSYS:-yosys}" -q -p "read_rtlil $design; script $plant; memory_collect; setundef -zero -init -params" \
    -p "opt_clean; write_verilog -noattr $folder/raw.v"

# Yosys has resolved the parameters, but the bench still sets them.
declarations=$(sed -n 's/^ *parameter .*\<\([A-Z_]\+\) *=.*/parameter \1 = 0;/p' "rtl/$top.v" | tr '\n' ' ')
awk -v top="$top" -v ending="$declarations" -f tests/mutate/fit.awk "$folder/raw.v" "$folder/raw.v" >"$folder/mutant.v"

for setting; do
    set -- "$@" "-P$bench.$setting"
    shift
done
iverilog -g2005 -o "$folder/bench.vvp" -s "$bench" -y rtl "$@" "$source" "$folder/mutant.v"

# A bench says why it fails. A simulator that has broken down does not.
give_verdict() {
    if grep -q -e 'FAIL: cycle' -e 'a secret stays' "$folder/log"; then exit 3; fi
    cat "$folder/log" >&2
    exit 1
}

for scene in $SCENES; do
    tests/rtl/tops/erasing.sh "$module" "$folder/bench.vvp" "$scene" >"$folder/log" 2>&1 || give_verdict
done
if [ -z "$SCENES" ]; then
    vvp -n "$folder/bench.vvp" >"$folder/log"
    grep -q '^PASS' "$folder/log" || give_verdict
fi
