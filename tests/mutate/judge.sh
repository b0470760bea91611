#!/bin/sh
# judge.sh FOLDER SHARE SHARES: tries its share of the faults in FOLDER/faults, and prints a line for each:
#   NUMBER FAULT caught MUTANT CASE
#   NUMBER FAULT equal                prove.sh shows that it changes nothing, in every mutant that has it
#   NUMBER FAULT same                 it survived, and no output differed in any cycle
#   NUMBER FAULT differs              it survived, though some output did
# FOLDER/MUTANT/trial has the arguments of try.sh, a line each, and `healthy` its answer with no fault.
set -eu
folder=$1 share=$2 shares=$3
here=${0%/*}

# try MUTANT sets verdict and detail.
try() {
    read -r _ healthy longest <"$folder/$1/healthy"
    answer=$(xargs -d '\n' "$here/try.sh" "$number" $((2 * longest)) <"$folder/$1/trial")
    verdict=${answer%% *} detail="$1 ${answer#* }"
    case $answer in
    caught* | "passed $healthy "*) ;;
    *) survival=differs ;;
    esac
}

# is_equal MUTANT...
is_equal() {
    for mutant; do
        "$here/prove.sh" "$folder/$mutant" "$number" </dev/null || return 1
    done
}

# judge MUTANT...: the proof is quicker than the other mutants' tests, and the first one's are quicker still.
judge() {
    survival=same
    try "$1"
    if [ "$verdict" = passed ] && [ $survival = same ] && is_equal "$@"; then
        echo equal
        return
    fi
    while shift && [ $# -gt 0 ] && [ "$verdict" = passed ]; do try "$1"; done
    if [ "$verdict" = caught ]; then echo "caught $detail"; else echo $survival; fi
}

while read -r number name mutants; do
    [ $((number % shares)) = "$share" ] || continue
    # shellcheck disable=SC2086 # a list
    outcome=$(judge $mutants)
    echo "$number $name $outcome"
done <"$folder/faults"
