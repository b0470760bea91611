# shellcheck shell=sh
# For the scripts that run make: a scratch folder, `work`, in whose file `said` they keep make's output.
unset MAKEFLAGS MFLAGS MAKELEVEL
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
: >"$work/said"

fail() {
    tail -n 5 "$work/said" >&2
    echo "FAILED: $*" >&2
    exit 1
}

said() {
    grep -qF -- "$1" "$work/said"
}
