#!/bin/sh
# check-all.sh FOLDER FILES GOAL...: makes each goal that has not yet passed on these files and folders.
# A goal that passes leaves a stamp in FOLDER. That holds while the files, the commit, NIST's files in
# VECTORS and the text of CHECKED_SETTINGS stay the same.
set -eu
folder=$1 files=$2
shift 2

digest() {
    {
        printf '%s\n' "$CHECKED_SETTINGS"
        # One test installs from a clone, which has the commit and not the files.
        git rev-parse HEAD 2>/dev/null || :
        # shellcheck disable=SC2086 # a list
        find -H $files ${VECTORS:+"$VECTORS"} -type f -exec sha256sum {} + | LC_ALL=C sort
    } | sha256sum | cut -c 1-16
}

at_start=$(digest)
stamps=$folder/$at_start
mkdir -p "$stamps"

for goal; do
    [ ! -s "$stamps/$goal" ] || continue
    echo "== make $goal"
    started=$(date +%s)
    $MAKE "$goal"
    if [ "$(digest)" != "$at_start" ]; then
        echo 'The tree has changed during the run. Run make check-all again.' >&2
        exit 1
    fi
    echo "passed at $(date -u '+%F %R UTC'), in $(($(date +%s) - started)) s" >"$stamps/$goal"
done

for goal; do
    printf '  %-20s %s\n' "$goal" "$(cat "$stamps/$goal")"
done
echo "All $# checks have passed on this tree."
