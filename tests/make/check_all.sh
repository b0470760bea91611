#!/bin/sh
# `make check-all` reaches every slow test, and resumes only on the same tree and settings.
set -eu
. tests/support/make.sh
unset SEED VECTORS

# programs_of GOAL: the test programs that it would run.
programs_of() {
    make --dry-run BUILD="$work/build" MAKE=true VERILATOR=true PKG_CONFIG=true "$1" |
        grep -o 'NIST_SKIPS=[^ ]*' | sort -u
}
programs_of slow-tests >"$work/slow"
programs_of check-all | comm -13 - "$work/slow" >"$work/said"
[ -s "$work/slow" ] || fail 'there are no slow tests'
[ ! -s "$work/said" ] || fail 'no goal of check-all runs these'

# A stand-in for make, under which the second check does what the file `second` says.
cat >"$work/make" <<END
#!/bin/sh
echo "\$1 runs"
[ "\$1" = first ] || . "$work/second"
END
chmod +x "$work/make"
echo one >"$work/source"

check_all() {
    make BUILD="$work/build" MAKE="$work/make" all_checks='first second' checked_files="$work/source" \
        PACKAGES_check-all= check-all "$@" >"$work/said" 2>&1
}

echo false >"$work/second"
! check_all || fail 'check-all passed, though a check failed'
! check_all --ignore-errors || fail 'check-all ran with its errors ignored'
echo true >"$work/second"
check_all || fail 'check-all did not pass'
! said 'first runs' || fail 'check-all did not resume'
said 'second runs' || fail 'check-all took a failed check for passed'

check_all ONLY=up5k || fail 'check-all did not pass'
said 'first runs' || fail 'check-all resumed under other settings'

echo two >"$work/source"
echo "echo three >'$work/source'" >"$work/second"
! check_all || fail 'check-all passed on a tree that changed under it'
said 'first runs' || fail 'check-all resumed after an edit'
echo 'ok: check-all resumes only what has passed on this tree'
