#!/bin/sh
# prove.sh FOLDER NUMBER: succeeds if SAT shows that the fault changes nothing. In each module that
# has it, for any inputs and from any state, the outputs, the next state and the inputs of every
# instance must all be as they are without it. Memories count as state.
# The status is 1 if the solver finds a difference, and 2 if it could not be asked.
set -eu
folder=$1 number=$2
script=$folder/prove-$number.ys

"${0%/*}/one-fault.sh" "$folder/plant.ys" "$number" | awk -v design="$folder/design.il" '
    { module = $5; $5 = "faulty"; plant[module] = plant[module] $0 "\n" }
    END {
        for (module in plant) {
            print "design -reset; read_rtlil", design
            print "copy", module, "healthy; copy", module, "faulty"
            print plant[module] "select healthy faulty; setattr -mod -unset keep_hierarchy"
            # A fault may leave a register or an instance unread, and the two must still match.
            print "memory_collect; memory_map; setattr -set keep 1 healthy/c:* faulty/c:*; opt_clean"
            # Only the cells are selected, or every named wire would have to match too.
            print "setattr -unset keep; expose -evert-dff -evert healthy/c:* faulty/c:*"
            print "select -clear; miter -equiv -flatten -make_assert healthy faulty both"
            print "opt_merge both; sat -verify -prove-asserts both"
        }
    }' > "$script"

log=${script%.ys}.log
if "${YOSYS:-yosys}" -s "$script" > "$log" 2>&1; then
    grep -q 'no model found: SUCCESS' "$log" && exit 0
elif grep -q 'proof did fail' "$log"; then
    exit 1
fi
exit 2
