#!/bin/sh
# review.sh FOLDER INSPECTIONS PROOFS: copies the lines of judge.sh, but tries each fault that has survived
# in those of the inspections and the proofs that have it. One that they find becomes
#   NUMBER FAULT caught INSPECTION
#   NUMBER FAULT refuted PROOF
set -eu
folder=$1 inspections=$2 proofs=$3
FOUND=3

# is_found_by DESIGN...: sets `finder`.
is_found_by() {
    for finder; do
        work=$folder/$finder/$number
        "${0%/*}/one-fault.sh" "$folder/$finder/plant.ys" "$number" >"$work.ys"
        status=0
        [ ! -s "$work.ys" ] || sh "$folder/$finder/trial" "$work" "$work.ys" </dev/null >&2 || status=$?
        [ $status = 0 ] || [ $status = $FOUND ] || exit $status
        rm -rf "$work" "$work.ys"
        [ $status = 0 ] || return 0
    done
    return 1
}

while read -r number name verdict; do
    # shellcheck disable=SC2086 # lists
    case $verdict in
    same | differs)
        if is_found_by $inspections; then
            verdict="caught $finder"
        elif is_found_by $proofs; then
            verdict="refuted $finder"
        fi
        ;;
    esac
    echo "$number $name $verdict"
done
