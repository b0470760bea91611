#!/bin/sh
# try.sh FAULT LIMIT CASES OUTPUT_WORDS PROGRAM...: runs a mutant's programs with one fault on, or with 0
# none, until a case fails or outlasts LIMIT. runner.c says what the arguments mean. Prints one of
#   caught CASE
#   passed DIGEST LONGEST
set -eu
export FAULT="$1" LIMIT="$2" CASES="$3" OUTPUT_WORDS="$4"
shift 4
# The score must not depend on what else the caller has.
unset SEED VECTORS

fail() {
    echo "$*" >&2
    exit 1
}

digests='' longest=0
for program; do
    read -r word verdict detail <<END
$("$program" 2>&1 </dev/null | tail -n 1)
END
    [ "$word" = result ] || fail "$program broke down with fault $FAULT: $word $verdict $detail"
    if [ "$verdict" = caught ]; then
        echo "caught $detail"
        exit
    fi
    evaluations=${detail#* }
    [ "$evaluations" -gt 0 ] || fail "no case of $program matches $CASES"
    digests=$digests${detail% *}
    longest=$((evaluations > longest ? evaluations : longest))
done
echo "passed $digests $longest"
