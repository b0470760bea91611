#!/bin/sh
# Make would have the same rules and run the same commands if it read the areas backwards, and it reads every file in mk/.
set -eu
. tests/support/make.sh

# dry_run ARGUMENT...: make calls these three even in a dry run, so `true` stands in for them.
dry_run() {
    make --dry-run BUILD="$work/build" MAKE=true VERILATOR=true PKG_CONFIG=true "$@"
}

value_of() {
    dry_run --eval "show: ; \$($1)" show | tr -s ' ' '\n'
}

# Lists grow in the order of the areas, so a line's words may come in any order. Each is printed
# beside the line's first word, which is a target or a program.
words() {
    tr "';=" '   ' | awk '{ for (i = 2; i <= NF; i++) print $1, $i }' | sort
}

# The commands, with continued lines joined, and then each target's prerequisites.
plan() {
    dry_run --print-data-base all check-all bitstreams install bench fuzz demo "$@" >"$work/raw"
    sed -e '/^# Make data base/,$d' -e ':join' -e '/\\$/{N;s/\\\n//;b join' -e '}' "$work/raw" | words
    sed '1,/^# Files/d' "$work/raw" | grep '^[^#[:space:]]*: ' | words
}

read_files=$(value_of MAKEFILE_LIST)
for file in mk/*.mk; do
    [ "$(echo "$read_files" | grep -cxF "$file")" = 1 ] || fail "make must read $file just once"
done

plan >"$work/forwards"
plan AREAS="$(value_of AREAS | tac | tr '\n' ' ')" >"$work/backwards"
diff "$work/forwards" "$work/backwards" >"$work/changes" || {
    head -n 30 "$work/changes" >&2
    fail 'an area uses a variable of another too early: these words depend on their order'
}
echo 'ok: the order of the areas is free'
